//! Classic mistakes that are right for some callers: the warnings of the group `suspicious`.

use carbon_builtins::lowering::{BinaryOp, Comparison};
use carbon_builtins::{Float, IntType, ScalarType};

use super::Survey;
use super::arithmetic::Operation;
use super::fact::{Content, Fact};
use super::findings::Suspicion;
use crate::base::ir::ExprId;
use crate::base::kinds;
use crate::flow::domain::Bounds;
use crate::flow::lossy::zero_quotient;
use crate::flow::machine::trial::Event;
use crate::flow::written::{Binary, are_alike, unwrapped, written_conversion};

fn is_division(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::SignedDiv | BinaryOp::UnsignedDiv)
}

fn is_whole(float: Float) -> bool {
    float.to_real().and_then(|real| real.to_int(IntType::Literal)).is_some_and(|rounded| !rounded.inexact)
}

impl Survey<'_, '_, '_> {
    /// The operation that made a value, if it may have wrapped around or dropped a remainder.
    fn lossy_maker(&mut self, value: &Fact) -> Option<Binary> {
        let maker = value.maker.filter(|maker| maker.may_lose)?;
        self.context.resolver.as_binary(self.body, maker.id)
    }

    fn has_constant_operand(&self, binary: Binary) -> bool {
        self.body[binary.lhs].constant.is_some() || self.body[binary.rhs].constant.is_some()
    }

    /// `(a * b) as i64` has overflowed before it is widened.
    pub(super) fn check_widening(&mut self, operation: &Operation<'_>) {
        let Operation { id, operator, args, lhs, .. } = *operation;
        let (Some(inner), Some(whole)) = (self.lossy_maker(lhs), operator.operand_bounds[0]) else { return };
        let is_direct = inner.id == unwrapped(self.body, args[0]);
        let to_integer = matches!(operator.result_type, ScalarType::Int(_));
        let is_large = |survey: &Self, operand: ExprId| {
            let constant = survey.body[operand].constant.and_then(|it| survey.context.resolver.pool.as_int(it));
            constant.is_some_and(|it| *it >= (1_u64 << (whole.width() / 2 + 2).min(63)).into())
        };
        let is_suspect = match inner.op {
            BinaryOp::Mul if whole.is_signed() => true,
            // A hash is meant to wrap around, and so is what has been given a name of an unsigned type.
            BinaryOp::Mul => is_direct && !is_large(self, inner.lhs) && !is_large(self, inner.rhs),
            BinaryOp::ShiftLeft => is_direct && to_integer,
            // The difference of two readings of a timer is right even if it wraps around.
            BinaryOp::Sub if !whole.is_signed() => false,
            BinaryOp::Add | BinaryOp::Sub => is_direct && to_integer && !self.has_constant_operand(inner),
            _ => false,
        };
        if is_suspect {
            let suspicion = Suspicion::WidenedLate { inner, conversion: id };
            let distances = Bounds::below(whole.width());
            let span = self.body[if is_direct { written_conversion(self.body, id) } else { id }].span;
            self.doubt(suspicion, inner.id, Event::Exceeds(whole), span, Some(distances));
        }
    }

    /// `(x / n) as f32` has lost its fraction before it is converted.
    pub(super) fn check_made_float(&mut self, operation: &Operation<'_>) {
        let Operation { id, args, lhs, .. } = *operation;
        let Some(quotient) = self.lossy_maker(lhs).filter(|it| is_division(it.op)) else {
            return self.check_widening(operation);
        };
        if self.context.resolver.uses_remainder(self.body, quotient) {
            return;
        }
        let span = self.body[id].span;
        if lhs.single() == Some(0) {
            let text = self.subject.text(self.context.resolver.checker.db, self.body[quotient.id].span);
            let (kind, message) = zero_quotient(&format!("`{text}`"));
            self.warn(kind, span, |_| message);
        } else if quotient.id == unwrapped(self.body, args[0]) {
            self.doubt(
                Suspicion::IntegerQuotient { quotient, conversion: id },
                quotient.id,
                Event::Remainder,
                span,
                None,
            );
        }
    }

    /// `(lo + hi) / 2`, and `x / 1000 * 3300`.
    #[inline]
    pub(super) fn check_order_of_operators(&mut self, operation: &Operation<'_>, op: BinaryOp) {
        let may_lose = |operand: &Fact| operand.maker.is_some_and(|maker| maker.may_lose);
        match op {
            BinaryOp::Mul if self.traces.has_divided && (may_lose(operation.lhs) || may_lose(operation.rhs)) => {
                self.check_divided_first(operation);
            }
            BinaryOp::SignedDiv | BinaryOp::UnsignedDiv => {
                self.traces.has_divided = true;
                if operation.rhs.single() == Some(2) {
                    self.check_midpoint(operation);
                }
            }
            BinaryOp::ShiftRight if operation.rhs.single() == Some(1) => self.check_midpoint(operation),
            _ => {}
        }
    }

    fn check_midpoint(&mut self, operation: &Operation<'_>) {
        let Operation { id, operator, lhs, .. } = *operation;
        if let Some(sum @ Binary { op: BinaryOp::Add, .. }) = self.lossy_maker(lhs)
            && !self.has_constant_operand(sum)
            && let Some(whole) = operator.result_bounds
        {
            let event = Event::Exceeds(Bounds { least: i128::MIN, ..whole });
            self.doubt(Suspicion::Midpoint { sum, half: id }, sum.id, event, self.body[id].span, None);
        }
    }

    fn check_divided_first(&mut self, operation: &Operation<'_>) {
        let &[lhs, rhs] = operation.args else { return };
        let sides = [(lhs, operation.lhs), (rhs, operation.rhs)];
        for [(operand, fact), (factor, factor_fact)] in [sides, [sides[1], sides[0]]] {
            if let Some(quotient) = self.lossy_maker(fact)
                && is_division(quotient.op)
                && quotient.id == unwrapped(self.body, operand)
                // `x / 8 * 8` rounds down.
                && !are_alike(self.body, quotient.rhs, factor)
                && !self.context.resolver.uses_remainder(self.body, quotient)
            {
                let product = Binary { id: operation.id, op: BinaryOp::Mul, lhs, rhs };
                let span = self.body[operation.id].span;
                return self.doubt(
                    Suspicion::DividedFirst { quotient, product, factor: factor_fact.single() },
                    quotient.id,
                    Event::Remainder,
                    span,
                    None,
                );
            }
        }
    }

    pub(super) fn check_float_equality(&mut self, operation: &Operation<'_>, comparison: Comparison) {
        let Operation { id, operator, args, lhs, rhs } = *operation;
        let (Comparison::Equal | Comparison::NotEqual, Some(ScalarType::Float(format))) =
            (comparison, operator.operand_types[0])
        else {
            return;
        };
        let known = |fact: &Fact| if let Content::Float(float) = fact.content { Some(float) } else { None };
        let is_meant = |own: &Fact, other: &Fact| {
            // A value that was stored as 1.0 is still 1.0.
            known(own).is_some_and(|it| it.is_zero() || it.is_infinite() || other.maker.is_none() && is_whole(it))
        };
        // `x != x` asks for a NaN.
        if is_meant(lhs, rhs) || is_meant(rhs, lhs) || are_alike(self.body, args[0], args[1]) {
            return;
        }
        self.warn(kinds::FloatEquality, self.body[id].span, |_| {
            let value = known(rhs).or(known(lhs)).unwrap_or_else(|| Float::from_int(&1.into(), format).value);
            let neighbour = Float { bits: value.bits + 1, ..value };
            format!("this compares floats exactly, and one rounding makes {neighbour} of {value}")
        });
    }
}
