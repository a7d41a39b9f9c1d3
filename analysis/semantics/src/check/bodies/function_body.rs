//! Checking the body of a function or thunk, whether in a query of its own or inside the declaration pass.

use carbon_syntax::{BodyText, ast};

use super::Checker;
use super::context::{BodyContext, CheckedBody};
use super::pattern::{Pattern, PatternKind};
use crate::base::db::{Db, File};
use crate::base::ir::{Body, Category, ExprKind, Obstacle, Stmt};
use crate::base::kinds;
use crate::base::pool::{FormKind, Name, Val};
use crate::base::report::Report;
use crate::base::span::Span;
use crate::check::env::Env;
use crate::check::operations::ir::{ExprIds, FunctionState, OpenBody};
use crate::check::queries::BodyInput;
use crate::check::recording::Recorder;
use crate::check::solver::checking::Checking;
use crate::check::solver::reports::Mark;
use crate::check::solver::{Premises, Solver};

/// Checks a body that the declaration pass left out.
pub(crate) fn deferred_body(
    db: &dyn Db,
    file: File,
    input: &BodyInput,
    recorder: Option<&mut Recorder>,
) -> (CheckedBody, Vec<Report>) {
    body_in(&Env::of_body(db, file, Some(input.context.function)), input, recorder)
}

/// Checks a body as one that sees `env`.
pub(crate) fn body_in(env: &Env<'_>, input: &BodyInput, recorder: Option<&mut Recorder>) -> (CheckedBody, Vec<Report>) {
    let tree = input.text.as_ref().map(BodyText::parse);
    let mut solver = Solver::new(env.fork());
    let dialect = solver.dialect;
    for error in tree.iter().flat_map(|tree| tree.errors()).filter(|error| error.applies_to(dialect)) {
        solver.reports.push(error.into());
    }
    let has_syntax_errors = solver.reports.since(Mark::START).iter().any(Report::is_fault);
    let written = tree.as_ref().map(|tree| ast::FunctionBody::Block(tree.block()));
    let body = Checker::new(&mut solver, recorder).function_body(&input.context, written, has_syntax_errors);
    (body, solver.reports.take_all())
}

impl<'a> Checker<'_, 'a> {
    pub(crate) fn function_body(
        &mut self,
        context: &BodyContext,
        written: Option<ast::FunctionBody<'a>>,
        has_syntax_errors: bool,
    ) -> CheckedBody {
        let depth = self.scopes.depth();
        let first_report = self.reports().mark();
        self.scopes.reopen(&context.scopes);
        let has_syntax_errors = has_syntax_errors || context.has_syntax_errors;
        let function = FunctionState {
            entity: context.function,
            result: context.result,
            deducing: match context.result {
                Some(form) if context.deduces_result => self.pool.form_kind(form),
                _ => None,
            },
            first_binding: context.first_binding,
            is_partly_unchecked: has_syntax_errors,
        };
        let body = OpenBody {
            function: Some(function),
            nesting: self.builder.body.nesting + 1,
            // A loop around a local function counts for its `break`, but one around a lambda does not.
            loops: if self.pool.key(context.function).name == Name::Lambda { 0 } else { self.builder.body.loops },
            has_known_facets: self.builder.body.has_known_facets,
            has_bare_var_self: self
                .scopes
                .nearest(Name::SelfValue)
                .is_some_and(|it| self.scopes.bindings[it].is_bare_var_self),
            ir: Body::for_text(written.map_or(0, |written| written.range().len().into())),
            ..OpenBody::default()
        };
        let outer = std::mem::replace(&mut self.builder.body, body);
        let premises =
            Premises { enclosing_impls: context.enclosing_impls.clone(), is_in_function: true, ..Premises::default() };
        let outer_premises = std::mem::replace(&mut self.solver().premises, premises);
        let outer_obligations = std::mem::take(&mut self.solver().obligations);
        self.builder.solver.forget_answers();
        self.set_here(context.span);

        self.check_result_type(context.span);
        match written {
            Some(written) => self.written_body(context, written),
            None => self.thunk_body(context),
        }
        self.leave_scopes(depth);
        if context.is_template() {
            self.settle_dependent_errors(first_report);
        }

        self.solver().premises = outer_premises;
        let mut obligations = std::mem::replace(&mut self.solver().obligations, outer_obligations);
        self.builder.solver.forget_answers();
        let OpenBody { mut ir, function, .. } = std::mem::replace(&mut self.builder.body, outer);
        let has_faults = has_syntax_errors || self.reports().since(first_report).iter().any(Report::is_fault);
        if has_faults {
            ir.obstruct(Obstacle::Errors);
        }
        obligations.has_faults = has_faults && context.is_template();
        if context.is_generic() {
            obligations.note_constants(&ir);
        }
        CheckedBody { ir, obligations, result: function.and_then(|function| function.result), template: None }
    }

    pub(super) fn check_result_type(&mut self, span: Span) {
        let (ty, category) = self.result_of(self.builder.body.function.and_then(|function| function.result));
        let kinds = [kinds::IncompleteTypeInFunctionReturnType, kinds::AbstractTypeInFunctionReturnType];
        if category == Category::Init
            && ty != Val::UNIT_TYPE
            && !self.builder.solver.require_concrete(ty, kinds, "this function's result", span)
        {
            let erroneous = self.pool.form(FormKind::Var, &[Val::ERROR]);
            self.builder.body.function.iter_mut().for_each(|function| function.result = Some(erroneous));
        }
    }

    fn written_body(&mut self, context: &BodyContext, written: ast::FunctionBody<'a>) {
        self.scopes.bindings[context.first_binding..]
            .iter_mut()
            .for_each(|binding| binding.is_watched = binding.kind != crate::check::recording::facts::LocalKind::Alias);
        let mut count = 0;
        context.params.iter().for_each(|param| self.bind_parameter(param, &mut count));
        self.scopes.push(None);
        match written {
            ast::FunctionBody::Block(block) => {
                self.statements(block);
                self.end_of_body(Span::from(block.range()).last());
            }
            ast::FunctionBody::Terse(terse) => self.terse_body(terse),
            ast::FunctionBody::Placeholder(_) | ast::FunctionBody::Builtin(_) => {}
        }
    }

    fn bind_parameter(&mut self, pattern: &Pattern, count: &mut u32) {
        match &pattern.kind {
            PatternKind::Tuple(elements) => elements.iter().for_each(|element| self.bind_parameter(element, count)),
            _ if self.pool.form_kind(pattern.form) == Some(FormKind::Generic) => {}
            PatternKind::Var(inner) => {
                let storage = self.builder.parameter(pattern.form, count, pattern.span);
                self.match_pattern(inner, storage);
            }
            PatternKind::Address(inner) => {
                let object = self.builder.parameter(pattern.form, count, pattern.span);
                let ty = self.pool.type_of_form(inner.form);
                let address = self.builder.add(ExprKind::AddressOf(object), ty, Category::Value, pattern.span);
                self.bind(inner, address);
            }
            PatternKind::Struct(_) => {
                let value = self.builder.parameter(pattern.form, count, pattern.span);
                self.match_pattern(pattern, value);
            }
            _ => {
                let value = self.builder.parameter(pattern.form, count, pattern.span);
                self.bind(pattern, value);
            }
        }
    }

    fn thunk_body(&mut self, context: &BodyContext) {
        let Some(thunk) = self.function(context.function) else { return };
        let span = context.span;
        let mut count = 0;
        let args: ExprIds = self
            .pool
            .operands(thunk.params())
            .iter()
            .map(|&form| self.builder.thunk_argument(form, &mut count, span))
            .collect();
        let call = self.builder.forward(thunk.forwards_to.unwrap_or(Val::ERROR), thunk.has_self, &args, span);
        match self.builder.body.function.and_then(|function| function.result) {
            Some(form) => {
                let result = self.builder.convert_result(call, form, span);
                self.builder.destroy_and_return(Stmt::Return(Some(result), span));
            }
            None => {
                self.builder.discard(call);
                self.builder.destroy_from(0);
            }
        }
    }
}
