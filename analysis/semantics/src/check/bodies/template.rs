//! Checking the body of a template, generically and again for each specific.

use std::sync::Arc;

use carbon_syntax::ast::{self, AstNode};
use carbon_syntax::{BodyText, TextSize};

use super::Checker;
use super::context::{BodyContext, CheckedBody};
use crate::base::db::{Db, File, outline};
use crate::base::ir::Obstacle;
use crate::base::kinds;
use crate::base::pool::{Head, Val, Vals};
use crate::base::report::Report;
use crate::base::span::Span;
use crate::check::env::Env;
use crate::check::env::declarations::{Answer, Declarations, Question};
use crate::check::queries::body_input;
use crate::check::scopes::BindingState;
use crate::check::solver::Solver;
use crate::check::solver::checking::Checking;
use crate::check::solver::reports::Mark;

/// The body of a template for one `Function` term. It is still generic in the parameters that are not `template`.
#[derive(PartialEq, Eq)]
pub(crate) struct Instantiation {
    pub body: Arc<CheckedBody>,
    pub errors: Vec<Report>,
}

pub(crate) fn instantiate(
    db: &dyn Db,
    file: File,
    function: Val,
    guest: Option<(File, &Declarations)>,
) -> Option<Instantiation> {
    let (&Head::Function(entity), args) = db.pool().term(function) else { return None };
    let input = if guest.is_none() { body_input(db, file, entity) } else { None };
    let tree = input.as_ref().map(|input| (&input.context, input.text.as_ref().map(BodyText::parse)));
    let mut solver = Solver::new(Env::with_guest(db, file, guest));
    let mut checker = Checker::new(&mut solver, None);
    let (mut context, written) = match (&tree, checker.ask(file, Question::CheckedBody(entity))) {
        (Some((context, tree)), _) => {
            (BodyContext::clone(context), tree.as_ref().map(|it| ast::FunctionBody::Block(it.block())))
        }
        (None, Answer::CheckedBody(body)) => {
            let (mut context, offset) = body.template.clone()?;
            if context.deduces_result && !checker.solver().has_postponed_result(entity) {
                context.result = checker.function(entity)?.result;
                context.deduces_result = false;
            }
            let found = outline(db, file).node().token_at(TextSize::new(offset as u32))?;
            (context, Some(ast::FunctionBody::cast(found.ancestors[0])?))
        }
        _ => return None,
    };
    checker.bind_template_params(&mut context, args);
    let has_syntax_errors = tree
        .iter()
        .flat_map(|it| &it.1)
        .flat_map(|tree| tree.errors())
        .any(|it| it.applies_to(checker.dialect) && it.fix.is_none());
    let body = Arc::new(checker.function_body(&context, written, has_syntax_errors));
    Some(Instantiation { body, errors: solver.reports.take_all().into_iter().filter(Report::is_fault).collect() })
}

impl Checker<'_, '_> {
    fn bind_template_params(&mut self, context: &mut BodyContext, given: &[Val]) {
        let mut args = Vals::new();
        for (param, &arg) in context.scopes.generic_params.iter_mut().zip(given) {
            let is_template = matches!(self.pool.head(*param), Head::Param { template: true, .. });
            *param = if is_template { arg } else { self.builder.solver.substitute(*param, &args) };
            args.push(*param);
        }
        self.builder.body.has_known_facets = true;
        let mut bind = |val: &mut Val| *val = self.builder.solver.substitute(*val, &args);
        context.result.iter_mut().for_each(&mut bind);
        for binding in &mut context.scopes.bindings {
            bind(&mut binding.ty);
            if let BindingState::Constant(value) = &mut binding.state {
                bind(value);
            }
        }
        for frame in &mut context.scopes.frames {
            frame.members.values_mut().flat_map(|it| [&mut it.ty, &mut it.value]).for_each(&mut bind);
            if let Some(named) = &mut frame.named {
                [&mut named.params]
                    .into_iter()
                    .chain(&mut named.self_type)
                    .chain(&mut named.implements)
                    .for_each(&mut bind);
            }
        }
        for param in &mut context.params {
            param.change_all(&mut |pattern| bind(&mut pattern.form));
        }
    }

    /// Deals with the body's errors about an expression with an operand that depends on a template parameter. Where
    /// templates are instantiated they are withdrawn, and each specific will tell: `x + 1` is no error in
    /// `fn F[template T: type](x: T)`, but is one in `F(true)`.
    ///
    /// This is decided afterwards, from the operands in the IR, so that no rule of the checker has to know of templates.
    pub(super) fn settle_dependent_errors(&mut self, first_report: Mark) {
        const INDEPENDENT: &[&carbon_diagnostics::Kind] = &[
            kinds::UnusedButUsed,
            kinds::ReturnStatementDisallowExpr,
            kinds::ReturnExprWithReturnedVar,
            kinds::CallArgCountMismatch,
        ];
        let exprs = self
            .builder
            .body
            .ir
            .exprs
            .iter()
            .filter(|it| it.ty.is_template() || it.constant.is_some_and(Val::is_template));
        let mut starts: Vec<_> = exprs.map(|expr| expr.span.start).collect();
        starts.sort_unstable();
        let has_operand =
            |span: Span| starts.get(starts.partition_point(|&it| it < span.start)).is_some_and(|&it| it < span.end);
        let is_dependent = |report: &Report| {
            report.is_fault() && !INDEPENDENT.contains(&report.kind) && report.span.is_some_and(has_operand)
        };
        let dependent = self.reports_mut().withdraw(first_report, is_dependent);
        if !dependent.is_empty() {
            self.builder.body.ir.obstruct(Obstacle::AwaitsSpecific);
        }
        if self.features().instantiates_templates {
            return;
        }
        for report in dependent {
            self.reports_mut().push(report);
            self.note_limitation(
                "only lets member access and the conversion of a `let` or an argument wait for a template's argument",
                "bind the value with `let` and a known type first, or constrain the parameter by an interface",
            );
        }
    }
}
