//! Builtins on numbers. The registry defines them all; small integers take a shorter way, and so do their ranges.

use std::cmp::Ordering;

use carbon_builtins::lowering::{BinaryOp, Comparison, Conversion, UnaryOp};
use carbon_builtins::{Abbreviated, Fault, IBig, IntType, Lowering, ScalarType, Value as Operand, kinds as errors};
use smallvec::SmallVec;

use super::code::{Node, Operation, Operator};
use super::constants::words;
use super::value::{Bounds, Cause, Value};
use super::{Evaluated, Machine};
use crate::base::kinds;
use crate::flow::lossy::{loss, symbol};

/// What a call into the registry costs, in steps.
const REGISTRY_STEPS: u64 = 4;

/// The result, unless the registry must decide it, as it does every fault.
#[inline(always)]
fn small_result(operator: &Operator, lhs: i128, rhs: i128) -> Option<Value> {
    let op = match operator.lowering {
        Lowering::Binary(op) => op,
        Lowering::IntCompare(comparison) => return Some(Value::Bool(comparison.holds(Some(lhs.cmp(&rhs))))),
        Lowering::Convert(Conversion::IntToInt) => return Value::from_int(operator.bounds[2]?.wrap(lhs)),
        _ => return None,
    };
    let whole = operator.bounds[2]?;
    let is_signed = whole.least < 0;
    let is_distance = || (0..128 - (whole.greatest - whole.least).leading_zeros() as i128).contains(&rhs);
    let exact = match op {
        BinaryOp::Add => lhs + rhs,
        BinaryOp::Sub => lhs - rhs,
        BinaryOp::Mul => lhs.wrapping_mul(rhs),
        BinaryOp::SignedDiv if is_signed => (lhs as i64).checked_div(rhs as i64)?.into(),
        BinaryOp::SignedRem if is_signed && rhs != -1 => (lhs as i64).checked_rem(rhs as i64)?.into(),
        BinaryOp::UnsignedDiv if !is_signed => (lhs as u64).checked_div(rhs as u64)?.into(),
        BinaryOp::UnsignedRem if !is_signed => (lhs as u64).checked_rem(rhs as u64)?.into(),
        BinaryOp::And => lhs & rhs,
        BinaryOp::Or => lhs | rhs,
        BinaryOp::Xor => lhs ^ rhs,
        BinaryOp::ShiftLeft if is_distance() => whole.wrap(lhs << rhs),
        BinaryOp::ShiftRight if is_distance() => lhs >> rhs,
        _ => return None,
    };
    match is_signed {
        true => whole.contains(exact).then_some(Value::Int(exact as i64)),
        false => Value::from_int(exact & whole.greatest),
    }
}

/// The exact results, as if the type had no limits.
fn result_bounds(op: BinaryOp, lhs: Bounds, rhs: Bounds) -> Option<Bounds> {
    let corners = |apply: fn(i128, i128) -> Option<i128>| {
        let pairs = [lhs.least, lhs.greatest].into_iter().flat_map(|lhs| [(lhs, rhs.least), (lhs, rhs.greatest)]);
        pairs.map(|(lhs, rhs)| apply(lhs, rhs).map(Bounds::exactly)).reduce(|one, other| Some(one?.hull(other?)))?
    };
    let natural = |greatest| Some(Bounds { least: 0, greatest });
    match op {
        BinaryOp::Add => corners(i128::checked_add),
        BinaryOp::Sub => corners(i128::checked_sub),
        BinaryOp::Mul => corners(i128::checked_mul),
        BinaryOp::SignedDiv | BinaryOp::UnsignedDiv if !rhs.contains(0) => corners(i128::checked_div),
        BinaryOp::SignedRem | BinaryOp::UnsignedRem if rhs.least > 0 => Some(Bounds {
            least: lhs.least.clamp(1 - rhs.greatest, 0),
            greatest: lhs.greatest.clamp(0, rhs.greatest - 1),
        }),
        BinaryOp::And => natural([lhs, rhs].iter().filter(|it| it.least >= 0).map(|it| it.greatest).min()?),
        BinaryOp::Or | BinaryOp::Xor if lhs.least >= 0 && rhs.least >= 0 => {
            natural((lhs.greatest.max(rhs.greatest) as u128 + 1).next_power_of_two() as i128 - 1)
        }
        BinaryOp::ShiftLeft if rhs.least >= 0 && rhs.greatest < 64 => corners(|lhs, rhs| lhs.checked_mul(1 << rhs)),
        BinaryOp::ShiftRight if rhs.least >= 0 && rhs.greatest < 64 => corners(|lhs, rhs| Some(lhs >> rhs)),
        _ => None,
    }
}

/// The range of an operation's results, as if its type had no limits.
pub(crate) fn exact_bounds(operator: &Operator, lhs: Option<Bounds>, rhs: Option<Bounds>) -> Option<Bounds> {
    match operator.lowering {
        Lowering::Binary(op) if reads_as_typed(op, operator) => result_bounds(op, lhs?, rhs?),
        Lowering::Unary(UnaryOp::Negate) => result_bounds(BinaryOp::Sub, Bounds::exactly(0), lhs?),
        Lowering::Convert(Conversion::IntToInt) => lhs,
        _ => None,
    }
}

pub(crate) fn can_overflow(lowering: Lowering) -> bool {
    matches!(lowering, Lowering::Binary(BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul))
}

/// The outcome, if all values within the bounds give the same.
pub(crate) fn decide(comparison: Comparison, lhs: Bounds, rhs: Bounds) -> Option<bool> {
    let orderings = [
        (lhs.least < rhs.greatest, Ordering::Less),
        (lhs.overlap(rhs).is_some(), Ordering::Equal),
        (lhs.greatest > rhs.least, Ordering::Greater),
    ];
    let mut outcomes = orderings.into_iter().filter(|it| it.0).map(|(_, it)| comparison.holds(Some(it)));
    let first = outcomes.next()?;
    outcomes.all(|outcome| outcome == first).then_some(first)
}

/// Names the limit that an exact result is beyond.
fn limit(ty: IntType, is_negative: bool) -> String {
    let magnitude = IBig::ONE << (ty.width() as usize - 1);
    let (which, limit) = if is_negative { ("least", -magnitude) } else { ("greatest", magnitude - 1) };
    format!("`{ty}`, whose {which} value is {}", Abbreviated(&limit))
}

impl Machine<'_, '_> {
    pub(crate) fn operate(&mut self, operation: &Operation) -> Evaluated {
        self.meter.charge(1);
        let operator = &*operation.operator;
        let (first, rhs) = match &operation.operands[..] {
            [lhs, rhs] => (self.evaluate(lhs)?, self.evaluate(rhs)?),
            [operand] => (self.evaluate(operand)?, Value::Int(0)),
            _ => return self.give_up("a builtin with this many operands can't be run"),
        };
        let lhs = if operator.assigns { self.load(first) } else { first };
        let small = match (lhs.int(), rhs.int()) {
            (Some(lhs), Some(rhs)) if self.frame.depth > 0 || operation.operands.len() == 2 => {
                small_result(operator, lhs, rhs)
            }
            _ => None,
        };
        let result = match small {
            Some(result) => result,
            None => self.operate_slowly(operation, [lhs, rhs])?,
        };
        if operator.assigns {
            self.store(first, result);
            return Ok(Value::Unknown);
        }
        Ok(result)
    }

    #[inline(never)]
    fn operate_slowly(&mut self, operation: &Operation, values: [Value; 2]) -> Evaluated {
        let operator = &*operation.operator;
        let Some(evaluate) = operator.evaluate else {
            return Ok(match values[0] {
                Value::Null | Value::Place(_) => Value::Bool(values[0] == Value::Null),
                _ => Value::Unknown,
            });
        };
        let known = values.iter().zip(&operator.operand_types).map(|(&value, &ty)| self.operand(value, ty));
        let Some(operands) = known.collect::<Option<SmallVec<[Operand; 2]>>>() else {
            return self.operate_on_ranges(operation, values);
        };
        let size = operands.iter().map(words).sum::<usize>() as u64;
        self.meter.charge(REGISTRY_STEPS + size * size.isqrt() / 8);
        if size > 16 && self.frame.depth == 0 && self.meter.allowance() == 0 {
            return Ok(Value::Unknown);
        }
        let outcome = evaluate.call(&operands, operator.result_type);
        match (outcome.faults.into_iter().next(), outcome.value) {
            (Some(fault), _) => self.registry_fault(operation, fault, &operands),
            (None, Some(result)) => {
                if self.wants_warnings()
                    && let Some((kind, message)) = loss(operator.lowering, &operands, &result)
                {
                    self.warn(kind, operation.span, message);
                }
                Ok(self.result(result))
            }
            (None, None) => Ok(Value::Unknown),
        }
    }

    fn registry_fault(&mut self, operation: &Operation, fault: Fault, operands: &[Operand]) -> Evaluated {
        let Operation { ref operator, span, .. } = *operation;
        let is_overflow =
            [errors::CompileTimeIntegerOverflow, errors::CompileTimeIntegerNegateOverflow].contains(&fault.kind);
        let kind = match operator.lowering {
            _ if is_overflow => kinds::SignedOverflow,
            Lowering::Binary(BinaryOp::ShiftLeft | BinaryOp::ShiftRight) => kinds::ShiftOutOfRange,
            Lowering::Binary(_) => kinds::DivisionByZero,
            Lowering::StringByte => kinds::IndexOutOfBounds,
            Lowering::Convert(Conversion::FloatToInt) => kinds::ValueChangingCast,
            Lowering::Convert(_) => kinds::FloatNarrowing,
            _ => return self.give_up(fault.message),
        };
        // The same builtin gives the exact result when its operands are literals.
        let exact = operator.evaluate.and_then(|it| it.call(operands, ScalarType::Int(IntType::Literal)).value);
        let message = match (operator.lowering, operands, exact, operator.result_type) {
            (Lowering::Binary(BinaryOp::SignedRem), ..) => fault.message,
            (lowering, [.., last], Some(Operand::Int(exact, _)), ScalarType::Int(ty)) if is_overflow => {
                let written = match (lowering, operands) {
                    (Lowering::Binary(op), [lhs, _]) => format!("{lhs} {} {last}", symbol(op)),
                    _ => format!("-({last})"),
                };
                format!("`{written}` is {}, which overflows {}", Abbreviated(&exact), limit(ty, exact < IBig::ZERO))
            }
            _ => fault.message,
        };
        self.fail(kind, span, message)
    }

    fn operate_on_ranges(&mut self, operation: &Operation, values: [Value; 2]) -> Evaluated {
        let Operation { ref operator, span, .. } = *operation;
        let [lhs, rhs] = [0, 1].map(|side| self.ranges.bounds(values[side]).or(operator.bounds[side]));
        match (operator.lowering, rhs, operator.result_type) {
            (Lowering::Binary(op), Some(Bounds { least: 0, greatest: 0 }), _) if divides(op) => {
                return self.fail(kinds::DivisionByZero, span, "the divisor is zero".to_owned());
            }
            (Lowering::Binary(BinaryOp::ShiftLeft | BinaryOp::ShiftRight), Some(distance), ScalarType::Int(ty))
                if distance.overlap(Bounds { least: 0, greatest: i128::from(ty.width()) - 1 }).is_none() =>
            {
                let message = format!(
                    "shift distance {distance} is out of range for `{ty}`, which allows 0 to {}",
                    ty.width() - 1
                );
                return self.fail(kinds::ShiftOutOfRange, span, message);
            }
            (Lowering::Binary(BinaryOp::FloatDiv), ..) if self.wants_warnings() => {
                if matches!(self.operand(values[1], None), Some(Operand::Float(divisor)) if divisor.is_zero()) {
                    self.warn(kinds::NonFiniteResult, span, "dividing by zero gives an infinity or a NaN".to_owned());
                }
            }
            _ => {}
        }
        let cause = self.ranges.cause(&values);
        if let (Lowering::IntCompare(comparison), Some(lhs), Some(rhs)) = (operator.lowering, lhs, rhs) {
            return Ok(self.compare_ranges(operation, comparison, [lhs, rhs], cause));
        }
        let exact = exact_bounds(operator, lhs, rhs);
        let (Some(exact), Some(whole), ScalarType::Int(ty)) = (exact, operator.bounds[2], operator.result_type) else {
            return Ok(Value::Unknown);
        };
        if exact != whole && whole.covers(exact) {
            return Ok(self.ranges.value(exact, cause));
        }
        if can_overflow(operator.lowering) && ty.is_signed() && whole.overlap(exact).is_none() {
            let message = format!("the result is {exact}, which overflows {}", limit(ty, exact.least < 0));
            return self.fail(kinds::SignedOverflow, span, message);
        }
        Ok(Value::Unknown)
    }

    fn compare_ranges(
        &mut self,
        operation: &Operation,
        comparison: Comparison,
        sides: [Bounds; 2],
        cause: Cause,
    ) -> Value {
        let Some(outcome) = decide(comparison, sides[0], sides[1]) else { return Value::Unknown };
        // A name for a limit may well be set to where it has no effect.
        let is_range = |side: usize| sides[side].least != sides[side].greatest;
        let is_named_limit = |side: usize| !is_range(side) && !matches!(operation.operands[side], Node::Value(_));
        if self.wants_warnings() && cause == Cause::Arithmetic && !is_named_limit(0) && !is_named_limit(1) {
            let describe = |side: usize| {
                let name = ["left", "right"][side];
                let bounds = sides[side];
                let ty =
                    operation.operator.operand_types[side].filter(|_| Some(bounds) == operation.operator.bounds[side]);
                let ty = ty.map(|ty| format!("a `{ty}`, ")).unwrap_or_default();
                format!("the {name} side is {ty}{}{bounds}", if is_range(side) { "from " } else { "" })
            };
            let message = format!("this is always `{outcome}`: {}, and {}", describe(0), describe(1));
            self.warn(kinds::ConstantComparison, operation.span, message);
        }
        Value::Bool(outcome)
    }
}

pub(crate) fn divides(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::SignedDiv | BinaryOp::UnsignedDiv | BinaryOp::SignedRem | BinaryOp::UnsignedRem)
}

/// A division can be declared to read the bits of its operands with the other signedness.
fn reads_as_typed(op: BinaryOp, operator: &Operator) -> bool {
    let is_signed = operator.bounds[2].is_some_and(|whole| whole.least < 0);
    !divides(op) || matches!(op, BinaryOp::SignedDiv | BinaryOp::SignedRem) == is_signed
}
