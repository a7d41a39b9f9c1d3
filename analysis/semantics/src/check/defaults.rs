//! The default values of parameters.

use carbon_syntax::ast::{self, NameKind};

use super::Checker;
use super::builder::ExprIds;
use super::call::Signature;
use super::convert::Goal;
use super::deduce::Deduction;
use super::pattern::{Pattern, PatternKind};
use crate::base::entity::ParamDefault;
use crate::base::ir::{Category, ExprId, ExprKind};
use crate::base::pool::{FormKind, Head, Val, Vals};
use crate::base::span::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DefaultValue {
    Given(Val),
    /// `_`, which stands for that of the first declaration.
    Repeated,
}

impl<'a> Checker<'a> {
    pub(super) fn default_value_of(&mut self, written: Option<ast::Expr<'a>>, form: Val) -> DefaultValue {
        if matches!(written, Some(ast::Expr::Name(it)) if it.name().kind() == NameKind::Underscore) {
            return DefaultValue::Repeated;
        }
        let source = self.optional_expr(written, self.here);
        let (span, is_ref) = (self.at(source).span, self.pool.form_kind(form) == Some(FormKind::Ref));
        let goal = if is_ref { Goal::DurableRef } else { Goal::Value };
        let converted = self.convert(source, self.pool.type_of_form(form), goal, span);
        // A conversion that must run is made at each call.
        let value = if is_ref {
            self.at(converted).constant
        } else {
            self.constant_value(converted).or(self.constant_value(source))
        };
        DefaultValue::Given(value.unwrap_or_else(|| {
            report!(self, EvalRequiresConstantValue, span, "a default value must be a constant");
            Val::ERROR
        }))
    }

    /// The defaults of a list of parameters, in which those without one must come first.
    pub(super) fn defaults_of(&mut self, params: &[Pattern]) -> Box<[ParamDefault]> {
        if !params.iter().any(|param| param.default.is_some() || matches!(param.kind, PatternKind::Tuple(_))) {
            return Box::default();
        }
        let mut defaults = Vec::new();
        let mut first = None;
        for param in params {
            let value = param.default.map(|it| if let DefaultValue::Given(value) = it { value } else { Val::ERROR });
            let elements = if let PatternKind::Tuple(it) = &param.kind { self.defaults_of(it) } else { Box::default() };
            let default = defaults.push_mut(ParamDefault { value, elements });
            if let Some(first) = first.filter(|_| !default.is_optional()) {
                report!(self, RequiredPatternDefaultValueMissing, param.span, "this parameter needs a default value")
                    .label(first, "it follows this one, which has one");
                default.value = Some(Val::ERROR);
            }
            first = first.or(value.map(|_| param.span));
        }
        if defaults.iter().all(|default| *default == ParamDefault::default()) {
            Box::default()
        } else {
            defaults.into()
        }
    }

    /// Reports each `= _` of a first declaration.
    pub(super) fn require_given_defaults(&mut self, params: &[Pattern]) {
        for param in params {
            if param.default == Some(DefaultValue::Repeated) {
                let message = "`_` repeats the default value of an earlier declaration, and there is none";
                report!(self, UnspecifiedDefaultValue, param.span, "{message}");
            }
            if let PatternKind::Tuple(elements) = &param.kind {
                self.require_given_defaults(elements);
            }
        }
    }

    pub(super) fn substitute_defaults(&mut self, defaults: &[ParamDefault], args: &[Val]) -> Box<[ParamDefault]> {
        let substitute = |default: &ParamDefault| ParamDefault {
            value: default.value.map(|value| self.substitute(value, args)),
            elements: self.substitute_defaults(&default.elements, args),
        };
        defaults.iter().map(substitute).collect()
    }

    /// The specific that a call names, and all its arguments. A default can mention what the others let be deduced.
    #[cold]
    pub(super) fn complete_call(
        &mut self,
        mut function: Val,
        mut signature: Signature,
        written: &[ExprId],
        span: Span,
    ) -> Option<(Val, Signature, ExprIds)> {
        let (pool, header) = (self.pool, self.header(signature.entity)?);
        let forms = pool.operands(signature.params);
        let mut args = self.with_defaults(&header.defaults, forms, written, pool.operands(function), span);
        if let Some(params) = signature.undeduced.filter(|_| args.len() == forms.len()) {
            let ignored = pool.form(FormKind::Value, &[Val::UNIT_TYPE]);
            let deduces = |position: usize| {
                position < written.len() || pool.form_kind(forms[position]) == Some(FormKind::Generic)
            };
            let forms: Vals = (0..forms.len()).map(|at| if deduces(at) { forms[at] } else { ignored }).collect();
            let deduction = Deduction::new(pool, params, pool.operands(function));
            let all = self.deduce_call(signature.entity, deduction, &forms, &args, span)?;
            function = pool.of(Head::Function(signature.entity), &all);
            signature = self.signature(function, span)?;
            args = self.with_defaults(&header.defaults, pool.operands(signature.params), written, &all, span);
        }
        Some((function, signature, args))
    }

    /// The arguments with those that were left out. They stay as written if a parameter without a default lacks one.
    pub(super) fn with_defaults(
        &mut self,
        defaults: &[ParamDefault],
        forms: &[Val],
        written: &[ExprId],
        generic_args: &[Val],
        span: Span,
    ) -> ExprIds {
        if !defaults.get(written.len()..).is_some_and(|rest| rest.iter().all(ParamDefault::is_optional)) {
            return written.into();
        }
        let complete = |(position, (default, &form)): (usize, (&ParamDefault, &Val))| {
            let given = match (written.get(position).map(|&it| (it, self.at(it))), default.value) {
                (Some((_, expr)), _)
                    if let ExprKind::Literal(elements) = expr.kind
                        && !default.elements.is_empty()
                        && *self.pool.head(expr.ty) == Head::TupleType =>
                {
                    self.items(elements)
                }
                (Some((argument, _)), _) => return argument,
                (None, Some(value)) => return self.default_argument(value, form, generic_args, span),
                (None, None) => ExprIds::new(),
            };
            let elements = self.with_defaults(&default.elements, self.pool.operands(form), &given, generic_args, span);
            self.tuple_literal(&elements, written.get(position).map_or(span, |&it| self.at(it).span))
        };
        defaults.iter().zip(forms).enumerate().map(complete).collect()
    }

    fn default_argument(&mut self, value: Val, form: Val, generic_args: &[Val], span: Span) -> ExprId {
        let value = self.substitute(value, generic_args);
        match self.pool.form_kind(form) {
            Some(FormKind::Var) => {
                self.add_folded(ExprKind::Constant, self.pool.type_of(value), Category::Init, Some(value), span)
            }
            Some(FormKind::Ref) => {
                let ty = self.pool.type_of_form(form);
                let object = self.named_value(value, ty, span);
                self.add(ExprKind::RefTag(object), self.type_at(object), Category::DurableRef, span)
            }
            _ => self.constant(value, span),
        }
    }
}
