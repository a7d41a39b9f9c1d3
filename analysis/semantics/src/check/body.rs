//! Checking the body of a function or thunk, whether in a query of its own or inside the declaration pass.

use carbon_syntax::{BodyText, ast, parse_body};

use super::builder::{BodyBuilder, ExprIds, FunctionState};
use super::convert::Goal;
use super::pattern::{Pattern, PatternKind};
use super::scope::{NamedScope, Scopes};
use super::{Checker, Obligations, Recorder};
use crate::base::db::{Db, File};
use crate::base::ir::{Body, Category, ExprId, ExprKind, Stmt};
use crate::base::kinds;
use crate::base::pool::{EntityId, FormKind, Head, Name, Val};
use crate::base::report::Report;
use crate::base::span::Span;
use crate::check::queries::BodyInput;
use crate::check::recording::facts::Meaning;

/// All that a body needs to know of the declaration that it belongs to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BodyContext {
    pub(super) function: EntityId,
    pub(super) scopes: Scopes,
    /// The bindings from this one on are the function's own parameters.
    pub(super) first_binding: usize,
    pub(super) enclosing_impls: Vec<EntityId>,
    pub(super) params: Vec<Pattern>,
    pub(super) result: Option<Val>,
    /// The type in `result` is a placeholder, until the body has given one.
    pub(super) deduces_result: bool,
    /// The return clause, or for a thunk, the function that it calls.
    pub(super) span: Span,
    pub(super) is_thunk: bool,
    pub(super) has_syntax_errors: bool,
}

impl BodyContext {
    pub(crate) fn is_thunk(&self) -> bool {
        self.is_thunk
    }

    pub(crate) fn is_generic(&self) -> bool {
        !self.scopes.generic_params.is_empty()
    }

    pub(super) fn is_template(&self) -> bool {
        self.scopes.generic_params.iter().any(|param| param.is_template())
    }

    /// Makes every span count from `origin`, so that the context stays equal when the declaration moves.
    pub(super) fn rebase(&mut self, origin: i32) {
        self.span = self.span.shifted(-origin);
        self.params.iter_mut().for_each(|param| param.change_all(&mut |it| it.span = it.span.shifted(-origin)));
        for (index, binding) in self.scopes.bindings.iter_mut().enumerate() {
            let rebased = |span: Span| if index < self.first_binding { Span::default() } else { span.shifted(-origin) };
            (binding.span, binding.name_span) = (rebased(binding.span), rebased(binding.name_span));
            binding.reachable_use = binding.reachable_use.map(rebased);
            if index < self.first_binding {
                (binding.is_mentioned, binding.reachable_use) = (false, None);
            }
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct CheckedBody {
    pub ir: Body,
    pub obligations: Obligations,
    /// The result form, as written or deduced.
    pub(super) result: Option<Val>,
    /// For a template that the declaration pass checked, what checking it again needs: its body's offset, too.
    pub(super) template: Option<(BodyContext, i32)>,
}

/// Checks a body that the declaration pass left out.
pub(crate) fn deferred_body(
    db: &dyn Db,
    file: File,
    input: &BodyInput,
    recorder: Option<&mut Recorder>,
) -> (CheckedBody, Vec<Report>) {
    let tree = input.text.as_ref().map(BodyText::parse);
    let mut checker = Checker::seeing(db, file, Some(input.context.function));
    checker.recorder = recorder;
    for error in tree.iter().flat_map(|tree| tree.errors()).filter(|error| error.applies_to(checker.dialect)) {
        checker.reports.push(error.into());
    }
    let has_syntax_errors = checker.reports.iter().any(Report::is_fault);
    let body = checker.function_body(
        &input.context,
        tree.as_ref().map(|tree| ast::FunctionBody::Block(tree.block())),
        has_syntax_errors,
    );
    (body, checker.reports)
}

/// Checks an expression that is in no file. The reports' spans are offsets in it. Unless it is a constant or the name
/// of something that is no value, the last statement of the IR discards it as a value or a reference.
pub(crate) fn lone_expression(db: &dyn Db, file: File, expression: &str) -> (Option<Meaning>, Vec<Report>, Body) {
    const OPENING: &str = "{(";
    let tree = parse_body(&format!("{OPENING}{expression}\n);}}"));
    let mut checker = Checker::after_file(db, file);
    checker.scopes.push(Some(NamedScope::namespace(checker.unit.root)));
    checker.body.function = Some(FunctionState {
        entity: checker.unit.root,
        result: None,
        deducing: None,
        first_binding: 0,
        has_syntax_errors: true,
    });
    let statements: Vec<_> = tree.block().statements().collect();
    let mut meaning = None;
    match (tree.errors().iter().find(|error| error.applies_to(checker.dialect)), &statements[..]) {
        (Some(error), _) => {
            // The user has not written what closes the expression here.
            let is_past_end = usize::from(error.range.start()) > OPENING.len() + expression.len();
            let message = if is_past_end { "the expression is unfinished".to_owned() } else { error.message.clone() };
            checker.report(error.kind, error.range.into(), message);
        }
        (None, [ast::Stmt::Expr(statement)]) => {
            let inner = statement
                .expr()
                .map(|whole| if let ast::Expr::Paren(it) = whole { it.expr().unwrap_or(whole) } else { whole });
            if let Some((id, target)) = inner.map(|inner| checker.expr_with_target(inner)) {
                let found = meaning.insert(checker.meaning_of(id, target));
                if found.value.is_none() && *checker.pool.head(found.ty) != Head::Singleton {
                    let value = checker.convert_category(id, Goal::ValueOrRef);
                    checker.emit(Stmt::Discard(value));
                }
            }
        }
        _ => {
            _ = checker.report(
                carbon_syntax::kinds::ExpectedExpr,
                Span::default(),
                "expected one expression".to_owned(),
            )
        }
    }
    checker.body.ir.exprs.iter_mut().for_each(|expr| expr.span = expr.span.shifted(-(OPENING.len() as i32)));
    let mut reports = checker.reports;
    reports.iter_mut().for_each(|report| {
        report.span = report.span.filter(|_| !report.is_in_outline).map(|span| span.shifted(-(OPENING.len() as i32)))
    });
    (
        meaning.filter(|meaning| !meaning.ty.is_error() && !reports.iter().any(Report::is_error)),
        reports,
        checker.body.ir,
    )
}

impl<'a> Checker<'a> {
    pub(super) fn function_body(
        &mut self,
        context: &BodyContext,
        written: Option<ast::FunctionBody<'a>>,
        has_syntax_errors: bool,
    ) -> CheckedBody {
        let (depth, first_report) = (self.scopes.depth(), self.reports.len());
        self.scopes.reopen(&context.scopes);
        let has_syntax_errors = has_syntax_errors || context.has_syntax_errors;
        let function = FunctionState {
            entity: context.function,
            result: context.result,
            deducing: context.result.filter(|_| context.deduces_result).and_then(|form| self.pool.form_kind(form)),
            first_binding: context.first_binding,
            has_syntax_errors,
        };
        let builder = BodyBuilder {
            function: Some(function),
            nesting: self.body.nesting + 1,
            // A loop around a local function counts for its `break`, but one around a lambda does not.
            loops: if self.pool.key(context.function).name == Name::Lambda { 0 } else { self.body.loops },
            has_known_facets: self.body.has_known_facets,
            ..BodyBuilder::default()
        };
        let outer = std::mem::replace(&mut self.body, builder);
        let outer_impls = std::mem::replace(&mut self.enclosing_impls, context.enclosing_impls.clone());
        self.local_memo.invalidate();
        self.here = context.span;

        self.check_result_type(context.span);
        match written {
            Some(written) => self.written_body(context, written),
            None => self.thunk_body(context),
        }
        self.leave_scopes(depth);
        if context.is_template() {
            self.settle_dependent_errors(first_report);
        }

        self.enclosing_impls = outer_impls;
        self.local_memo.invalidate();
        let BodyBuilder { mut ir, mut obligations, function, .. } = std::mem::replace(&mut self.body, outer);
        let has_faults = has_syntax_errors || self.reports[first_report..].iter().any(Report::is_fault);
        ir.has_errors |= has_faults;
        obligations.has_faults = has_faults && context.is_template();
        if context.is_generic() {
            obligations.note_constants(&ir);
        }
        CheckedBody { ir, obligations, result: function.and_then(|function| function.result), template: None }
    }

    pub(super) fn check_result_type(&mut self, span: Span) {
        let (ty, category) = self.result_of(self.body.function.and_then(|function| function.result));
        let kinds = [kinds::IncompleteTypeInFunctionReturnType, kinds::AbstractTypeInFunctionReturnType];
        if category == Category::Init
            && ty != Val::UNIT_TYPE
            && !self.require_concrete(ty, kinds, "this function's result", span)
        {
            let erroneous = self.pool.form(FormKind::Var, &[Val::ERROR]);
            self.body.function.iter_mut().for_each(|function| function.result = Some(erroneous));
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

    fn parameter(&mut self, form: Val, count: &mut u32, span: Span) -> ExprId {
        let (category, ty) = self.parameter_category(form);
        if let Some(facts) = self.require_complete(ty, kinds::IncompleteTypeInFunctionParam, "this parameter", span)
            && self.pool.form_kind(form) == Some(FormKind::Var)
        {
            self.require_not_abstract(ty, facts, kinds::AbstractTypeInVarPattern, "this parameter", span);
        }
        *count += 1;
        self.add(ExprKind::Parameter(*count - 1), ty, category, span)
    }

    fn bind_parameter(&mut self, pattern: &Pattern, count: &mut u32) {
        match &pattern.kind {
            PatternKind::Tuple(elements) => elements.iter().for_each(|element| self.bind_parameter(element, count)),
            _ if self.pool.form_kind(pattern.form) == Some(FormKind::Generic) => {}
            PatternKind::Var(inner) => {
                let storage = self.parameter(pattern.form, count, pattern.span);
                self.match_pattern(inner, storage);
            }
            PatternKind::Address(inner) => {
                let object = self.parameter(pattern.form, count, pattern.span);
                let ty = self.pool.type_of_form(inner.form);
                let address = self.add(ExprKind::AddressOf(object), ty, Category::Value, pattern.span);
                self.bind(inner, address);
            }
            PatternKind::Struct(_) => {
                let value = self.parameter(pattern.form, count, pattern.span);
                self.match_pattern(pattern, value);
            }
            _ => {
                let value = self.parameter(pattern.form, count, pattern.span);
                self.bind(pattern, value);
            }
        }
    }

    fn thunk_body(&mut self, context: &BodyContext) {
        let Some(thunk) = self.function(context.function) else { return };
        let (span, mut count) = (context.span, 0);
        let args: ExprIds = self
            .pool
            .operands(thunk.params())
            .iter()
            .map(|&form| self.thunk_argument(form, &mut count, span))
            .collect();
        let call = self.forward(thunk.forwards_to.unwrap_or(Val::ERROR), thunk.has_self, &args, span);
        match self.body.function.and_then(|function| function.result) {
            Some(form) => {
                let result = self.convert_result(call, form, span);
                self.destroy_and_return(Stmt::Return(Some(result)));
            }
            None => {
                self.discard(call);
                self.destroy_from(0);
            }
        }
    }

    fn thunk_argument(&mut self, form: Val, count: &mut u32, span: Span) -> ExprId {
        match self.pool.term(form) {
            (Head::Form(FormKind::Generic), &[param]) => self.constant(param, span),
            (Head::Form(FormKind::Tuple), forms) => {
                let elements: ExprIds = forms.iter().map(|&form| self.thunk_argument(form, count, span)).collect();
                self.tuple_literal(&elements, span)
            }
            _ => self.parameter(form, count, span),
        }
    }
}
