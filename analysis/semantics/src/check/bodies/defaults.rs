//! The default values of parameters, where they are declared.

use carbon_syntax::ast::{self, NameKind};

use super::Checker;
use super::pattern::{Pattern, PatternKind};
use crate::base::entity::ParamDefault;
use crate::base::pool::{FormKind, Val};
use crate::check::operations::category::Goal;
use crate::check::solver::checking::Checking;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DefaultValue {
    Given(Val),
    /// `_`, which stands for that of the first declaration.
    Repeated,
}

impl<'a> Checker<'_, 'a> {
    pub(super) fn default_value_of(&mut self, written: Option<ast::Expr<'a>>, form: Val) -> DefaultValue {
        if matches!(written, Some(ast::Expr::Name(it)) if it.name().kind() == NameKind::Underscore) {
            return DefaultValue::Repeated;
        }
        let source = self.optional_expr(written, self.here());
        let span = self.builder.at(source).span;
        let is_ref = self.pool.form_kind(form) == Some(FormKind::Ref);
        let goal = if is_ref { Goal::DurableRef } else { Goal::Value };
        let converted = self.builder.convert(source, self.pool.type_of_form(form), goal, span);
        // A conversion that must run is made at each call.
        let value = if is_ref {
            self.builder.at(converted).constant
        } else {
            self.builder.constant_value(converted).or(self.builder.constant_value(source))
        };
        DefaultValue::Given(value.unwrap_or_else(|| {
            report!(self, EvalRequiresConstantValue, span, "a default value must be a constant");
            Val::ERROR
        }))
    }

    /// The defaults of a list of parameters, in which those without one must come first.
    pub(crate) fn defaults_of(&mut self, params: &[Pattern]) -> Box<[ParamDefault]> {
        if !params.iter().any(|param| param.default.is_some() || matches!(param.kind, PatternKind::Tuple(_))) {
            return Box::default();
        }
        let mut defaults = Vec::new();
        let mut first = None;
        for param in params {
            let value = param.default.map(|it| if let DefaultValue::Given(value) = it { value } else { Val::ERROR });
            let elements = if let PatternKind::Tuple(it) = &param.kind { self.defaults_of(it) } else { Box::default() };
            let default = defaults.push_mut(ParamDefault { value, elements });
            if let Some(first) = first
                && !default.is_optional()
            {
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
    pub(crate) fn require_given_defaults(&mut self, params: &[Pattern]) {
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
}
