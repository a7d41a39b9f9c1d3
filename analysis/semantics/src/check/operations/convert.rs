//! Conversions of type and of category.

use carbon_diagnostics::Kind;

use super::Builder;
use super::category::Goal;
use crate::base::diagnostic::Detail;
use crate::base::ir::{Category, Expr, ExprId, ExprKind};
use crate::base::kinds;
use crate::base::pool::{Head, Name, Val};
use crate::base::span::Span;
use crate::check::cpp;
use crate::check::env::Env;
use crate::check::generics::complete::Holding;
use crate::check::generics::core::Operation;
use crate::check::solver::checking::Checking;

impl Builder<'_, '_> {
    /// Errors are reported at `span`, except those that are about the source alone.
    #[inline(always)]
    pub(crate) fn convert(&mut self, source: ExprId, ty: Val, goal: Goal, span: Span) -> ExprId {
        let expr = &self.body.ir[source];
        let is_plain = !matches!(expr.kind, ExprKind::RefTag(_)) && goal != Goal::RefParam { needs_tag: true };
        if expr.ty == ty && is_plain && goal.accepts(expr.category) && !ty.is_singleton_type() {
            return source;
        }
        self.convert_fully(source, ty, goal, span)
    }

    fn convert_fully(&mut self, mut source: ExprId, ty: Val, goal: Goal, span: Span) -> ExprId {
        self.record_conversion(source, ty, span);
        let expr = self.at(source);
        if expr.ty.is_error() || ty.is_error() || !self.require_value(source) {
            return self.error(expr.span);
        }
        match (expr.kind, goal) {
            (ExprKind::RefTag(inner), Goal::RefParam { .. }) => source = inner,
            (ExprKind::RefTag(_), _) => source = self.without_ref_tag(source),
            (_, Goal::RefParam { needs_tag: true }) => {
                report!(self, RefParamNoRefTag, expr.span, "the argument of a `ref` parameter must be marked `ref`");
            }
            _ => {}
        }
        if expr.ty == ty && goal.accepts(expr.category) {
            return source;
        }
        let mut holding = Holding::Copy;
        if !self.pool.is_type_of_types(ty) {
            let kind = match goal {
                Goal::Value => kinds::IncompleteTypeInValueConversion,
                _ => kinds::IncompleteTypeInConversion,
            };
            match self.solver.require_complete(ty, kind, "the result of this conversion", span) {
                Some(facts) => holding = facts.holding,
                None => return self.error(expr.span),
            }
        }
        if expr.ty != ty || expr.category == Category::Mixed {
            source = self.convert_type(source, ty, goal, holding, span);
        }
        self.adjust_category(source, goal, holding, span)
    }

    #[inline(never)]
    fn convert_type(&mut self, source: ExprId, ty: Val, goal: Goal, holding: Holding, span: Span) -> ExprId {
        if let Some(converted) = self.convert_by_language(source, ty, goal, span) {
            return converted;
        }
        let converted = self.convert_by_interface(source, ty, goal, span);
        // `n as i64` is a value, which has no object to change and must be copied to initialize one.
        match self.at(converted).category {
            Category::Init if goal.is_explicit() && holding.is_copy() => {
                self.recategorize(converted, ExprKind::ValueOfInit, Category::Value)
            }
            _ => converted,
        }
    }

    /// Reports a `ref` where no `ref` parameter takes it, as in `ref n = 1;`.
    #[inline]
    pub(crate) fn without_ref_tag(&mut self, id: ExprId) -> ExprId {
        let Expr { kind: ExprKind::RefTag(inner), span, .. } = self.at(id) else { return id };
        report!(self, RefTagNoRefParam, span, "`ref` is only for the argument of a `ref` parameter");
        inner
    }

    /// Namespaces, functions and unbound fields are names of things, not values.
    #[inline]
    pub(crate) fn require_value(&mut self, source: ExprId) -> bool {
        !self.type_at(source).is_singleton_type() || self.require_named_value(source)
    }

    fn require_named_value(&mut self, source: ExprId) -> bool {
        let expr = self.at(source);
        let (Head::Singleton, &[named]) = self.pool.term(expr.ty) else { return true };
        let what = match self.pool.head(named) {
            _ if matches!(expr.kind, ExprKind::BoundMethod { .. }) => return true,
            Head::Namespace(_) => "a namespace",
            &Head::Function(function) if function.is_cpp() => return true,
            &Head::Function(function) if self.pool.key(function).name != Name::Lambda => "a function",
            Head::Field { .. } => "a field with no object",
            _ => return true,
        };
        report!(self, UseOfNonExprAsValue, expr.span, "`{}` is {what}, not a value", self.show(named));
        false
    }

    /// An impl's function may return another type than its interface promises, or return it by reference.
    pub(super) fn expect_result(&mut self, result: ExprId, ty: Val, span: Span) -> ExprId {
        let expr = self.at(result);
        if expr.ty == ty || expr.ty.is_error() {
            return result;
        }
        self.nested(|builder| builder.convert(result, ty, Goal::Init, span)).unwrap_or_else(|| self.error(span))
    }

    /// `let n: i64 = small;` calls `small.(Core.ImplicitAs(i64).Convert)()`.
    fn convert_by_interface(&mut self, source: ExprId, ty: Val, goal: Goal, span: Span) -> ExprId {
        let from = self.type_at(source);
        if let Some(postponed) = self.postponed_conversion(source, ty, goal, span) {
            return postponed;
        }
        if (from.is_symbolic() || ty.is_symbolic()) && self.solver.is_observed_equal(from, ty) {
            return self.retype(source, ty);
        }
        let interface = match goal {
            Goal::As => Name::As,
            Goal::UnsafeAs => Name::UnsafeAs,
            _ => Name::ImplicitAs,
        };
        let operation = Operation { interface, function: Name::Convert, self_type: from, argument: Some(ty) };
        if goal != Goal::UnsafeAs
            && !operation.is_universal()
            && let Some(function) = cpp::conversion(self, source, ty, goal.is_explicit(), span)
        {
            let converted = self.nested(|builder| builder.call_operator(function, &[source], span));
            return converted.map(|result| self.expect_result(result, ty, span)).unwrap_or_else(|| self.error(span));
        }
        let primitive = self.apply_primitive(operation, [source], span);
        let Some(result) = primitive.or_else(|| self.call_conversion(operation, source, ty, span)) else {
            return self.error(span);
        };
        if !goal.is_explicit() {
            self.body.ir.implicit_conversions.push((source, result));
        }
        self.expect_result(result, ty, span)
    }

    /// `None` if there is no function to call.
    #[inline(never)]
    fn call_conversion(&mut self, operation: Operation, source: ExprId, ty: Val, span: Span) -> Option<ExprId> {
        let from = operation.self_type;
        let how = match operation.interface {
            Name::As => "with `as`",
            Name::UnsafeAs => "with `unsafe as`",
            _ => "implicitly",
        };
        let to_type = self.pool.is_type_of_types(ty);
        let kind: &'static Kind =
            if to_type { kinds::ConversionFailureNonTypeToFacet } else { kinds::ConversionFailure };
        let describe = |env: &Env<'_>| match ty {
            Val::TYPE => format!("a type is needed here, but this is a value of type `{}`", env.show(from)),
            _ => format!("`{}` can't be converted to `{}` {how}", env.show(from), env.show(ty)),
        };
        let reported = self.reports().mark();
        let function = self.solver.resolve_or_report(operation, span, Some((kind, &describe)));
        if function.is_none() && self.reports().any_since(reported) {
            self.suggest_cast(operation, ty);
        }
        Some(self.call_operator(function?, &[source], span))
    }

    /// Adds to the report of a failed conversion the cast that would make it.
    #[cold]
    fn suggest_cast(&mut self, failed: Operation, to: Val) {
        let from = failed.self_type;
        let casts = [(Name::As, "as"), (Name::UnsafeAs, "unsafe as")];
        let cast =
            casts.into_iter().find(|&(interface, _)| self.solver.is_available(Operation { interface, ..failed }));
        let is_adaptation = self.solver.adapted_by(from) == Some(to) || self.solver.adapted_by(to) == Some(from);
        let Some(report) = self.solver.reports.latest() else { return };
        if let Some((_, words)) = cast {
            report.note(format!("`{words} {}` converts it explicitly", self.pool.show(to)));
        }
        if is_adaptation || matches!(cast, Some((Name::As, _))) {
            report.detail = Some(Detail::NeedsAs { from, to });
        }
    }

    /// The conversions that need no impl. `None` if none applies.
    fn convert_by_language(&mut self, source: ExprId, ty: Val, goal: Goal, span: Span) -> Option<ExprId> {
        let from = self.type_at(source);
        if self.pool.is_type_of_types(ty) {
            return self.convert_to_facet(source, ty, goal, span);
        }
        // The commonest conversion by far, and never one of the language's own unless to an adapter.
        if from == Val::INT_LITERAL && !goal.is_explicit() && matches!(self.pool.head(ty), Head::Class(_)) {
            return None;
        }
        if from != ty
            && let Some(converted) = self.convert_compatible(source, ty, goal)
        {
            return Some(converted);
        }
        if cpp::class_of(self.pool, ty).is_some() && !cpp::is_empty_aggregate(self, ty, from) {
            return None;
        }
        self.convert_aggregate(source, ty, goal).or_else(|| self.convert_pointer(source, ty, goal))
    }
}
