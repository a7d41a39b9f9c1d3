//! Completing a call with the default values of its parameters.

use super::Builder;
use super::ir::ExprIds;
use crate::base::entity::ParamDefault;
use crate::base::ir::{Category, ExprId, ExprKind};
use crate::base::pool::{FormKind, Head, Val, Vals};
use crate::base::span::Span;
use crate::check::generics::deduce::Deduction;
use crate::check::generics::signature::Signature;

impl Builder<'_, '_> {
    /// The specific that a call names, and all its arguments. A default can mention what the others let be deduced.
    #[cold]
    pub(super) fn complete_call(
        &mut self,
        mut function: Val,
        mut signature: Signature,
        written: &[ExprId],
        span: Span,
    ) -> Option<(Val, Signature, ExprIds)> {
        let pool = self.pool;
        let header = self.header(signature.entity)?;
        let forms = pool.operands(signature.params);
        let mut args = self.with_defaults(&header.defaults, forms, written, pool.operands(function), span);
        if let Some(params) = signature.undeduced
            && args.len() == forms.len()
        {
            let ignored = pool.form(FormKind::Value, &[Val::UNIT_TYPE]);
            let deduces = |position: usize| {
                position < written.len() || pool.form_kind(forms[position]) == Some(FormKind::Generic)
            };
            let forms: Vals = (0..forms.len()).map(|at| if deduces(at) { forms[at] } else { ignored }).collect();
            let deduction = Deduction::new(pool, params, pool.operands(function));
            let all = self.deduce_call(signature.entity, deduction, &forms, &args, span)?;
            function = pool.of(Head::Function(signature.entity), &all);
            signature = self.signature_for_call(function, span)?;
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
        let value = self.solver.substitute(value, generic_args);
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
