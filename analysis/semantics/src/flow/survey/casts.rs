//! Conversions of integers to types that may not hold them.

use carbon_builtins::lowering::BinaryOp;

use super::Survey;
use super::arithmetic::Operation;
use super::fact::{Evidence, Int};
use super::findings::Suspicion;
use crate::base::kinds;
use crate::flow::domain::Bounds;
use crate::flow::machine::trial::Event;

/// Whether the value spans just the bits of the type whose range is `to`, read with the other sign or with either.
fn is_same_bits(value: Bounds, to: Bounds) -> bool {
    let half = 1 << (to.width() - 1);
    let either = Bounds { least: -half, greatest: 2 * half - 1 };
    either.covers(value) && if to.is_signed() { value.greatest == either.greatest } else { value.least == either.least }
}

impl Survey<'_, '_, '_> {
    /// Dropping high bits is normal code, unless a guard shows that the value was meant to be kept.
    pub(super) fn check_cast(&mut self, operation: &Operation<'_>, value: &Int, result: &Int, to: Bounds) {
        let Some(from) = operation.operator.operand_bounds[0] else { return };
        if to.width() > from.width() {
            return self.check_widening(operation);
        }
        let bounds = value.bounds();
        let is_always_zero = bounds.single().is_none() && result.set.single() == Some(0);
        if to.covers(bounds) || is_always_zero {
            return;
        }
        let is_narrowing = to.width() < from.width();
        if is_narrowing && (from.is_signed() || operation.lhs.source.is_input) {
            self.may_be_invalid(operation.lhs);
        }
        // A loop fills bytes with its counter on purpose, but hardly with just one value too many.
        let is_stated = |evidence, excess| match evidence {
            Evidence::Guard => is_narrowing || excess == 1 && to.is_signed(),
            Evidence::Loop => is_narrowing && excess == 1,
            _ => false,
        };
        let is_above = bounds.greatest > to.greatest && is_stated(value.high, bounds.greatest - to.greatest);
        let is_below = bounds.least < to.least && is_narrowing && is_stated(value.low, to.least - bounds.least);
        let is_outside = is_narrowing
            && (bounds.least > to.greatest && value.low == Evidence::Guard
                || bounds.greatest < to.least && value.high == Evidence::Guard);
        let Operation { id, operator, .. } = *operation;
        let span = self.body[id].span;
        if !is_above && !is_below && !is_outside {
            return self.check_mask(operation, value, to);
        }
        if is_same_bits(bounds, to) || self.context.resolver.takes_a_piece(self.body, id) {
            return;
        }
        let ty = operator.result_type;
        if is_outside {
            self.warn(kinds::ValueChangingCast, span, |_| {
                format!("`{ty}` can't hold this value, which is {bounds} here")
            });
        } else {
            let least = if is_below { to.least } else { i128::MIN };
            let greatest = if is_above { to.greatest } else { i128::MAX };
            let event = Event::Exceeds(Bounds { least, greatest });
            self.doubt(Suspicion::LossyCast { to: ty, whole: to }, id, event, span, Some(bounds));
        }
    }

    /// `(w & 0xFFF) as u8` keeps less than its mask says.
    fn check_mask(&mut self, operation: &Operation<'_>, value: &Int, to: Bounds) {
        let kept = Bounds::below(1_i128 << to.width());
        let Some(maker) = operation.lhs.maker else { return };
        // `w & ^3` clears low bits, and says nothing of the high ones.
        let keeps_top =
            operation.operator.operand_bounds[0].is_some_and(|from| value.bounds().greatest > from.greatest / 2);
        if value.high == Evidence::Mask
            && value.bounds().greatest > kept.greatest
            && !keeps_top
            && let Some(mask) = self.context.resolver.as_binary(self.body, maker.id)
            && match mask.op {
                BinaryOp::And | BinaryOp::SignedRem | BinaryOp::UnsignedRem => {
                    !self.context.resolver.takes_a_piece(self.body, operation.id)
                }
                // `((w & 0xFFF0) >> 4) as u8`
                BinaryOp::ShiftRight => {
                    self.context.resolver.as_binary(self.body, mask.lhs).is_some_and(|it| it.op == BinaryOp::And)
                }
                _ => false,
            }
        {
            let suspicion = Suspicion::WideMask { mask, to: operation.operator.result_type, whole: to };
            let event = Event::Exceeds(Bounds { least: i128::MIN, ..kept });
            self.doubt(suspicion, mask.id, event, self.body[operation.id].span, Some(value.bounds()));
        }
    }
}
