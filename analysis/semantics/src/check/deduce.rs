//! Deduction of generic arguments, for calls and for impl matching.

use smallvec::{SmallVec, smallvec};

use super::Checker;
use super::call::Signature;
use super::convert::Goal;
use super::facet::Unmet;
use crate::base::entity::Impl;
use crate::base::ir::{ExprId, ExprKind};
use crate::base::kinds;
use crate::base::pool::{EntityId, FormKind, Head, Pool, Val, Vals};
use crate::base::span::Span;

#[derive(Clone, Copy)]
enum Slot {
    Empty,
    /// Fixed by an enclosing scope.
    Given(Val),
    Deduced(Val),
    /// The argument of an explicit generic parameter.
    Written(ExprId),
}

pub(super) struct Deduction<'a> {
    pool: &'a Pool,
    params: &'a [Val],
    slots: SmallVec<[Slot; 4]>,
    /// The first parameter to get two values, and those values.
    conflict: Option<(Val, Val, Val)>,
}

impl<'a> Deduction<'a> {
    pub(super) fn new(pool: &'a Pool, params: Val, given: &[Val]) -> Self {
        let params = pool.operands(params);
        let mut slots = smallvec![Slot::Empty; params.len()];
        slots.iter_mut().zip(given).for_each(|(slot, &value)| *slot = Slot::Given(value));
        Deduction { pool, params, slots, conflict: None }
    }

    /// Deduces what it can from the shape of `argument`. A difference in shape is no error.
    pub(super) fn unify(&mut self, pattern: Val, argument: Val) {
        if !pattern.is_symbolic() {
            return;
        }
        let pool = self.pool;
        let ((head, operands), (argument_head, argument_operands)) = (pool.term(pattern), pool.term(argument));
        match *head {
            Head::Param { index, .. } => match self.slots.get(index as usize) {
                Some(Slot::Empty) => {
                    self.slots[index as usize] = Slot::Deduced(argument);
                    self.unify(pool.type_of(pattern), pool.type_of(argument));
                }
                Some(&Slot::Deduced(earlier)) if earlier != argument && !earlier.is_error() && !argument.is_error() => {
                    self.conflict.get_or_insert((pattern, earlier, argument));
                }
                _ => {}
            },
            Head::Facet { .. } => {}
            _ if head.is_opaque() => {}
            Head::Aggregate if *pool.head(pool.type_of(pattern)) != Head::TupleType => {}
            _ if argument.is_error() => operands.iter().for_each(|&operand| self.unify(operand, argument)),
            _ if head == argument_head && operands.len() == argument_operands.len() => {
                let same_field = |(&a, &b): (&Val, &Val)| pool.head(a) == pool.head(b);
                if *head != Head::StructType || operands.iter().zip(argument_operands).all(same_field) {
                    operands
                        .iter()
                        .zip(argument_operands)
                        .for_each(|(&pattern, &argument)| self.unify(pattern, argument));
                }
            }
            _ => {}
        }
    }

    pub(super) fn is_complete(&self) -> bool {
        !self.slots.iter().any(|slot| matches!(slot, Slot::Empty))
    }
}

/// Each symbolic type in `pattern`, with what stands in its place in `argument`.
fn counterparts(pool: &Pool, pattern: Val, argument: Val, into: &mut Vec<(Val, Val)>) {
    let ((head, operands), (argument_head, argument_operands)) = (pool.term(pattern), pool.term(argument));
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

pub(super) enum Mismatch {
    Shape,
    Unmet(Unmet),
}

impl<'a> Checker<'a> {
    /// The arguments with which an impl is exactly the query, as a list.
    pub(super) fn match_impl(&mut self, header: &Impl, self_type: Val, interface: Val) -> Result<Val, Mismatch> {
        let mut deduction = Deduction::new(self.pool, header.generic_params, &[]);
        deduction.unify(header.self_type, self_type);
        deduction.unify(header.interface, interface);
        if deduction.conflict.is_some() {
            return Err(Mismatch::Shape);
        }
        let attempt = self.silently(|checker| {
            let mut args = Vals::new();
            for (&param, slot) in deduction.params.iter().zip(&deduction.slots) {
                let Slot::Deduced(value) = *slot else { return Err(Mismatch::Shape) };
                let (ty, value_type) =
                    (checker.substitute(checker.pool.type_of(param), &args), checker.pool.type_of(value));
                args.push(if checker.pool.is_type_of_types(ty) && checker.pool.is_type_of_types(value_type) {
                    checker.satisfies(value, ty).map_err(Mismatch::Unmet)?;
                    value
                } else {
                    checker.convert_constant(value, ty, checker.here).ok_or(Mismatch::Shape)?
                });
            }
            let is_equal = checker.substitute(header.self_type, &args) == self_type
                && checker.substitute(header.interface, &args) == interface;
            if is_equal { Ok(checker.pool.list(&args)) } else { Err(Mismatch::Shape) }
        });
        attempt.unwrap_or(Err(Mismatch::Shape))
    }

    /// Converts a constant implicitly. Gives `None` if the result is not a constant.
    pub(super) fn convert_constant(&mut self, value: Val, ty: Val, span: Span) -> Option<Val> {
        if self.pool.type_of(value) == ty {
            return Some(value);
        }
        let source = self.constant(value, span);
        let converted = self.convert(source, ty, Goal::Value, span);
        self.constant_value(converted)
    }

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
        let (pool, given) = (self.pool, self.pool.operands(function).len());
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
            let (facet_type, reported) = (pool.type_of(part), self.reports.len());
            if pool.is_facet_type(facet_type) && !facet_type.is_symbolic() && !pool.mentions_cpp(ty) {
                let source = self.constant(ty, span);
                self.convert(source, facet_type, Goal::Value, span);
            }
            if self.reports.len() > reported {
                let wanted = self.substitute(part, pool.operands(function));
                let what = format!("deduces `{}` again from the argument", self.show(part));
                self.note_limitation(&what, &format!("convert the argument first, with `as {}`", self.show(wanted)));
            }
            self.reports.len() == reported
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
        let describe =
            |checker: &Self| format!("the type of `{}` is not valid with these arguments", checker.show(param));
        let ty =
            self.wrapping(kinds::SubstitutingGenericParamType, span, describe, |it| it.substitute(declared, earlier));
        let was_constant = self.at(source).constant.is_some();
        let first = self.reports.len();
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
        for report in &mut self.reports[first..] {
            report.label(callee, format!("`{}` is a parameter of this", self.pool.show(param)));
        }
        value
    }
}
