//! The generic arguments of a call: deduced from the others, or written, and converted to their types.

use super::Builder;
use super::category::Goal;
use crate::base::ir::{ExprId, ExprKind};
use crate::base::kinds;
use crate::base::pool::{EntityId, FormKind, Head, Pool, Val, Vals};
use crate::base::span::Span;
use crate::check::env::Env;
use crate::check::generics::deduce::{Deduction, Slot};
use crate::check::generics::signature::Signature;
use crate::check::solver::checking::Checking;

/// Each symbolic type in `pattern`, with what stands in its place in `argument`.
fn counterparts(pool: &Pool, pattern: Val, argument: Val, into: &mut Vec<(Val, Val)>) {
    let (head, operands) = pool.term(pattern);
    let (argument_head, argument_operands) = pool.term(argument);
    if head.is_opaque() {
        into.push((pattern, argument));
    } else if pattern.is_symbolic()
        && !pool.is_facet_type(pattern)
        && !pool.is_large(pattern)
        && (head, operands.len()) == (argument_head, argument_operands.len())
    {
        operands.iter().zip(argument_operands).for_each(|(&part, &other)| counterparts(pool, part, other, into));
    }
}

impl<'a> Builder<'_, 'a> {
    /// All the generic arguments of `callee`, which has these parameters, or `None` after an error.
    pub(super) fn deduce_call(
        &mut self,
        callee: EntityId,
        mut deduction: Deduction<'a>,
        forms: &[Val],
        args: &[ExprId],
        span: Span,
    ) -> Option<Vals> {
        for (&form, &argument) in forms.iter().zip(args) {
            self.deduce_from_argument(&mut deduction, form, argument);
        }
        if let Some((param, first, second)) = deduction.conflict {
            let [param, first, second] = [param, first, second].map(|val| self.show(val));
            report!(self, DeductionInconsistent, span, "`{param}` is deduced as both `{first}` and `{second}`")
                .label(callee, "the generic");
            return None;
        }
        let mut values = Vals::new();
        for (&param, &slot) in deduction.params.iter().zip(&deduction.slots) {
            let value = match slot {
                Slot::Given(value) => value,
                Slot::Empty => {
                    if !param.is_error() && !forms.iter().any(|&form| self.pool.type_of_form(form).is_error()) {
                        report!(
                            self,
                            DeductionIncomplete,
                            span,
                            "the arguments don't determine `{}`",
                            self.show(param)
                        )
                        .label(callee, "the generic");
                    }
                    return None;
                }
                Slot::Deduced(value) => {
                    let source = self.constant(value, span);
                    self.generic_argument(callee, param, source, &values, false, span)
                }
                Slot::Written(source) => self.generic_argument(callee, param, source, &values, true, span),
            };
            if value.is_error() {
                return None;
            }
            values.push(value);
        }
        Some(values)
    }

    /// The 2026-06 compiler also looks for the parameters of enclosing generics in the arguments, and converts what it
    /// finds to their facet types: with `class Box(T:! I) { fn Put(self, x: T); }`, `box.Put(1)` needs a literal to be
    /// an `I`. Gives false after an error.
    pub(super) fn deduce_again(&mut self, function: Val, signature: Signature, args: &[ExprId], span: Span) -> bool {
        let pool = self.pool;
        let given = self.pool.operands(function).len();
        if given == 0 || !self.features().has_june_limitations {
            return true;
        }
        let Some(declared) = self.function(signature.entity) else { return true };
        let mut found = Vec::new();
        let forms = pool.operands(declared.params()).iter().zip(pool.operands(signature.params));
        for ((&generic, &specific), &argument) in forms.zip(args) {
            if pool.type_of_form(specific) != self.type_at(argument) {
                counterparts(pool, pool.type_of_form(generic), self.type_at(argument), &mut found);
            }
        }
        let is_deduced = |part: Val| matches!(*pool.head(part), Head::Param { index, .. } if index as usize >= given);
        found.into_iter().filter(|&(part, _)| !is_deduced(part)).all(|(part, ty)| {
            let facet_type = pool.type_of(part);
            let reported = self.reports().mark();
            if pool.is_facet_type(facet_type) && !facet_type.is_symbolic() {
                let source = self.constant(ty, span);
                self.convert(source, facet_type, Goal::Value, span);
            }
            if self.reports().any_since(reported) {
                let wanted = self.solver.substitute(part, pool.operands(function));
                let what = format!("deduces `{}` again from the argument", self.show(part));
                self.note_limitation(&what, &format!("convert the argument first, with `as {}`", self.show(wanted)));
            }
            !self.reports().any_since(reported)
        })
    }

    fn deduce_from_argument(&mut self, deduction: &mut Deduction<'a>, form: Val, argument: ExprId) {
        let pool = self.pool;
        match (pool.term(form), self.at(argument).kind) {
            ((Head::Form(FormKind::Generic), &[param]), _) => {
                deduction.unify(pool.type_of(param), self.type_at(argument));
                if let Head::Param { index, .. } = *pool.head(param) {
                    deduction.slots[index as usize] = Slot::Written(argument);
                }
            }
            ((Head::Form(FormKind::Tuple), forms), ExprKind::Literal(elements)) => {
                for (&form, element) in forms.iter().zip(self.items(elements)) {
                    self.deduce_from_argument(deduction, form, element);
                }
            }
            _ => deduction.unify(pool.type_of_form(form), self.type_at(argument)),
        }
    }

    fn generic_argument(
        &mut self,
        callee: EntityId,
        param: Val,
        source: ExprId,
        earlier: &[Val],
        is_written: bool,
        span: Span,
    ) -> Val {
        let declared = self.pool.type_of(param);
        let describe = |env: &Env<'_>| format!("the type of `{}` is not valid with these arguments", env.show(param));
        let ty = self.wrapping(kinds::SubstitutingGenericParamType, span, describe, |builder| {
            builder.solver.substitute(declared, earlier)
        });
        let was_constant = self.at(source).constant.is_some();
        let first = self.reports().mark();
        // A function's name is no value, but it is a constant.
        let is_named_constant = was_constant && self.type_at(source) == ty;
        let converted = if is_named_constant { source } else { self.convert(source, ty, Goal::Value, span) };
        let value = self.constant_value(converted).unwrap_or_else(|| {
            let name = self.show(param);
            if is_written && !(was_constant && declared.is_symbolic()) {
                report!(self, CompTimeArgumentNotConstant, span, "the argument for `{name}` is not a constant");
            } else {
                report!(
                    self,
                    RuntimeConversionDuringCompTimeDeduction,
                    span,
                    "converting the value of `{name}` to `{}` doesn't give a constant",
                    self.show(ty)
                );
            }
            Val::ERROR
        });
        let pool = self.pool;
        for report in self.reports_mut().since_mut(first) {
            report.label(callee, format!("`{}` is a parameter of this", pool.show(param)));
        }
        value
    }
}
