//! Calls of C++ functions. The overload that C++ would choose takes its arguments by Carbon's rules.

use std::sync::Arc;

use carbon_cpp::{Decl, Function, Type, Unit};

use super::overloads::{Resolution, is_scalar, takes_scalars};
use crate::base::db::{Db, File};
use crate::base::entity::{self, Entity, Header};
use crate::base::ir::{Category, ExprId, ExprKind};
use crate::base::pool::{EntityId, EntityKind, FormKind, Head, Val, Vals};
use crate::base::span::Span;
use crate::base::{cpp, kinds};
use crate::check::env::Env;
use crate::check::operations::Builder;
use crate::check::operations::ir::ExprIds;
use crate::check::solver::Solver;

const MAX_CANDIDATES_SHOWN: usize = 4;

/// The Carbon declaration of one overload, for lowering its calls.
#[salsa::tracked]
pub(crate) fn function_entity(db: &dyn Db, file: File, overload: EntityId) -> Option<Arc<Entity>> {
    let (pool, key) = (db.pool(), db.pool().key(overload));
    let declarations =
        (key.kind == EntityKind::Function && key.disambiguator > 0).then(|| cpp::declarations(db, file, overload))?;
    let (params, result) =
        Solver::new(Env::before_file(db, file)).cpp_forms(cpp::unit(db, file)?, declarations.first()?.function()?);
    let header = Header {
        generic_params: Val::EMPTY_LIST,
        implicit: None,
        explicit: Some(pool.list(&params)),
        names: Box::default(),
        defaults: Box::default(),
        ownership: Default::default(),
    };
    let (dispatch, evaluation, access) = Default::default();
    let function =
        entity::Function { header, has_self: false, result, dispatch, evaluation, access, forwards_to: None };
    Some(Arc::new(Entity::Function(function)))
}

impl Solver<'_> {
    /// Those of the parameters, and that of the result.
    fn cpp_forms(&mut self, unit: &Unit, function: &Function) -> (Vals, Option<Val>) {
        let pool = self.pool;
        let parameter = |ty: &Type| match ty {
            Type::Reference { to, is_rvalue: false } if !to.without_const().1 => {
                pool.form(FormKind::Ref, &[self.cpp_type(unit, to)])
            }
            Type::Reference { to, .. } => pool.form(FormKind::Value, &[self.cpp_type(unit, to.without_const().0)]),
            _ => pool.form(FormKind::Value, &[self.cpp_type(unit, ty.without_const().0)]),
        };
        let parameters = function.parameters.iter().map(|it| &it.ty).map(parameter).collect();
        let result = match &function.result {
            Type::Void => None,
            Type::Reference { to, .. } => Some(pool.form(FormKind::Ref, &[self.cpp_type(unit, to)])),
            ty => Some(pool.form(FormKind::Var, &[self.cpp_type(unit, ty)])),
        };
        (parameters, result)
    }
}

impl Builder<'_, '_> {
    pub(crate) fn call_cpp(&mut self, set: EntityId, object: Option<ExprId>, args: &[ExprId], span: Span) -> ExprId {
        let declarations = cpp::declarations(self.db, self.file, set);
        let functions: Option<Vec<_>> = declarations.iter().map(|decl| decl.function()).collect();
        let (Some(unit), Some(functions)) = (cpp::unit(self.db, self.file), functions.filter(|it| !it.is_empty()))
        else {
            return self.error(span);
        };
        // The arguments of a template may be types, and values for which C++ needs no type.
        if functions.iter().all(|it| !it.is_template) && !args.iter().all(|&arg| self.require_cpp_argument(arg)) {
            return self.error(span);
        }
        let (problem, shown): (_, &[&Decl]) = match self.resolve_cpp_call(unit, &functions, object, args) {
            _ if unit.is_partial && functions.len() > 1 => return self.error(span),
            Resolution::Unknown => return self.error(span),
            Resolution::NoneViable if unit.is_partial => return self.error(span),
            Resolution::NoneViable => ("has no overload that takes these arguments", &declarations),
            Resolution::Ambiguous => ("has several overloads that suit these arguments equally well", &declarations),
            Resolution::Chosen(index) if functions[index].is_deleted => {
                ("is deleted for these arguments", &declarations[index..=index])
            }
            Resolution::Chosen(index) => {
                let key = self.pool.key(set);
                let overload =
                    key.parent.map_or(set, |it| cpp::entity(self.pool, it, key.kind, key.name, index as u32 + 1));
                return self.call_overload(unit, overload, functions[index], args, span);
            }
        };
        let (name, closing) = (self.pool.show_entity(set), span.last());
        let candidates = shown.iter().take(MAX_CANDIDATES_SHOWN).map(|decl| format!("a candidate is `{}`", decl.text));
        report!(self, CppInteropParseError, closing, "`{name}` {problem}").notes.extend(candidates);
        self.error(span)
    }

    fn require_cpp_argument(&mut self, arg: ExprId) -> bool {
        let expr = self.at(arg);
        let (ty, _) = self.unqualified(expr.ty);
        match self.cpp_number_type(arg, ty) {
            Some(Type::Int { bits, .. }) if ![8, 16, 32, 64, 128].contains(&bits) => {
                if ty == Val::INT_LITERAL {
                    report!(self, IntTooLargeForCppType, expr.span, "no integer type of C++ can hold this literal");
                }
                report!(self, CppCallArgTypeNotSupported, expr.span, "C++ has no type for this `{}`", self.show(ty));
                false
            }
            _ => true,
        }
    }

    fn call_overload(
        &mut self,
        unit: &Unit,
        overload: EntityId,
        function: &Function,
        args: &[ExprId],
        span: Span,
    ) -> ExprId {
        let (forms, result) = self.solver.cpp_forms(unit, function);
        let (ty, category) = self.result_of(result);
        let kinds = [kinds::IncompleteTypeInFunctionReturnType, kinds::AbstractTypeInFunctionReturnType];
        // An abstract class is constructed as the base of another.
        if category == Category::Init
            && !function.is_constructor
            && !self.solver.require_concrete(ty, kinds, "the result of this call", span)
        {
            return self.error(span);
        }
        let converted: ExprIds =
            forms.iter().zip(args).map(|(&form, &arg)| self.convert_argument(form, arg, true)).collect();
        // The compiler would evaluate it, and libclang can't.
        if function.is_constexpr && converted.iter().all(|&arg| self.at(arg).constant.is_some()) {
            return self.error(span);
        }
        let takes_scalars = takes_scalars(function) && forms.len() == args.len();
        let gives_scalar = is_scalar(&function.result) || function.result == Type::Void;
        if function.symbol.is_none() || function.is_variadic || !takes_scalars || !gives_scalar {
            return self.opaque_cpp(ty, category, span);
        }
        let (function, args) = (self.pool.of(Head::Function(overload), &[]), self.list(&converted));
        self.add(ExprKind::Call { function, args }, ty, category, span)
    }
}
