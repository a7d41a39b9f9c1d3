//! The code that joins the two languages: thunks for Carbon to call, and entries for C++ to call.

use std::sync::Arc;

use carbon_cpp::{Answer, Context, Query, Question};

use super::classes::inherited_facts;
use super::export::{hash, path_of};
use super::types::export;
use super::{Exporter, Mentions, exposure};
use crate::base::cpp::{self, Exports, Function, Item};
use crate::base::db::{Db, File};
use crate::base::ir::{Category, ExprKind, Stmt};
use crate::base::pool::{EntityId, Head, Val};
use crate::check::bodies::context::CheckedBody;
use crate::check::operations::Builder;
use crate::check::operations::category::Goal;
use crate::check::operations::ir::{ExprIds, FunctionState};
use crate::check::solver::Solver;

/// The C++ that one file's unit needs for some code.
pub struct Glue {
    /// What its C++ can reach of Carbon.
    pub exports: Exports,
    file: File,
    context: Context,
    declarations: String,
    thunks: String,
}

/// It is the same in every run.
pub fn thunk_symbol(db: &dyn Db, function: &Function) -> String {
    let definition = function.callee.thunk.definition("");
    format!("__carbon_thunk_{}", hash(&format!("{}{definition}", function.file.path(db))))
}

impl Glue {
    pub(crate) fn of(solver: &mut Solver, functions: &[EntityId], classes: &[Val]) -> Glue {
        let db = solver.db;
        let pool = solver.pool;
        let file = solver.file;
        let seen = exposure(solver).unwrap_or_default();
        let mut exporter = Exporter::new(solver);
        classes.iter().for_each(|&class| exporter.add_class(class));
        let mut thunks = Vec::new();
        for &entity in functions {
            if let Some(Item::Function(function)) = pool.cpp_item(entity) {
                function.exports.iter().for_each(|&class| exporter.add_class(class));
                thunks.push(function.callee.thunk.definition(&thunk_symbol(db, function)));
            }
        }
        // Then an edit that only moves calls leaves it as it was.
        thunks.sort_unstable();
        thunks.dedup();
        let (declarations, mut exports) = exporter.finish();
        exports.extend(&seen.exports);
        Glue { exports, file, context: seen.context.clone(), declarations, thunks: thunks.concat() }
    }

    /// How C++ spells one of the classes of the exports, if it has a definition there.
    pub fn spelling_of(&self, db: &dyn Db, class: Val) -> Option<String> {
        let solver = Solver::after_file(db, self.file);
        Some(export(&solver, class, &mut Mentions::default())?.spelling())
    }

    /// The answer has the bitcode. `before` stands ahead of all Carbon's declarations, and `after` at the very end.
    pub fn compile(&self, db: &dyn Db, before: &str, after: &str) -> Arc<Answer> {
        let mut context = self.context.0.to_vec();
        if let Some(first) = context.first_mut() {
            first.insert_str(0, before);
        }
        let question = Question::Code([&self.exports.definitions, &self.thunks, after].concat());
        cpp::ask(
            db,
            self.file,
            &Query { context: Context(context.into()), exports: self.declarations.clone(), question },
        )
    }
}

/// The symbol that the C++ ABI gives the vtable of a Carbon class whose base is a dynamic class of C++.
pub(crate) fn vtable_symbol(solver: &mut Solver, class: Val) -> Option<String> {
    let pool = solver.pool;
    inherited_facts(solver, class).filter(|facts| facts.is_dynamic)?;
    let chain: Vec<_> = std::iter::successors(Some(class), |&class| solver.base_of(class)).collect();
    let overrides = |ty: &&Val| {
        pool.head(**ty)
            .entity()
            .and_then(|it| solver.class_definition(it))
            .is_some_and(|it| !it.cpp_overrides.is_empty())
    };
    let names: String =
        path_of(pool, *chain.iter().find(overrides)?).iter().map(|name| format!("{}{name}", name.len())).collect();
    Some(format!("_ZTVN{names}E"))
}

/// The body of an [`Item::Entry`], and the file whose outline its spans are in.
pub(crate) fn entry_body(solver: &mut Solver, entry: EntityId) -> Option<(File, Arc<CheckedBody>)> {
    let pool = solver.pool;
    let &Item::Entry(target, forms) = pool.cpp_item(entry)? else { return None };
    let entity = pool.head(target).entity()?;
    let file = pool.key(entity).file?;
    let span = solver.declarations_of(file).sites.get(&entity)?.name;
    let count = pool.operands(solver.function(entity)?.params()).len();
    let mut builder = Builder::new(solver, None);
    builder.body.function = Some(FunctionState::without_result(entry));
    let mut parameter =
        |(&form, number)| builder.add(ExprKind::Parameter(number), pool.type_of_form(form), Category::DurableRef, span);
    let parameters: ExprIds = pool.operands(forms.params).iter().zip(0..).map(&mut parameter).collect();
    let (result, arguments) = parameters.split_at(parameters.len().checked_sub(count)?);
    let mut call = builder.call_operator(target, arguments, span);
    match *result {
        [target] => {
            let ty = builder.type_at(target);
            let expr = builder.at(call);
            if expr.category.is_ref() && *pool.head(ty) == Head::Pointer && expr.ty != ty {
                call = builder.add(ExprKind::AddressOf(call), ty, Category::Value, span);
            }
            let init = builder.convert(call, ty, Goal::Init, span);
            builder.emit(Stmt::Assign { target, init });
        }
        _ => builder.discard(call),
    }
    Some((file, Arc::new(CheckedBody { ir: builder.body.ir, ..CheckedBody::default() })))
}
