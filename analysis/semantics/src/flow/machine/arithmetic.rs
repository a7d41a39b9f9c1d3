//! Builtins on numbers. The registry defines them all; small integers take a shorter way, and so do their ranges.

use carbon_builtins::lowering::{BinaryOp, Conversion};
use carbon_builtins::{Abbreviated, Fault, IBig, IntType, Lowering, ScalarType, Value as Operand, kinds as errors};
use smallvec::SmallVec;

use super::code::Operation;
use super::constants::words;
use super::value::Value;
use super::{Evaluated, Machine};
use crate::base::kinds;
use crate::flow::domain::{Bounds, Integers, Operator};
use crate::flow::faults::{Failure, certain_fault, limit, symbol};
use crate::flow::lossy::{FLOAT_DIVISION_BY_ZERO, loss};

/// What a call into the registry costs, in steps.
const REGISTRY_STEPS: u64 = 4;

/// The result, unless the registry must decide it, as it does every fault.
#[inline(always)]
fn small_result(operator: &Operator, lhs: i128, rhs: i128) -> Option<Value> {
    let op = match operator.lowering {
        Lowering::Binary(op) => op,
        Lowering::IntCompare(comparison) => return Some(Value::Bool(comparison.holds(Some(lhs.cmp(&rhs))))),
        Lowering::Convert(Conversion::IntToInt) => return Value::from_int(operator.result_bounds?.wrap(lhs)),
        _ => return None,
    };
    let whole = operator.result_bounds?;
    let is_signed = whole.is_signed();
    let is_distance = || Bounds::below(whole.width()).contains(rhs);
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
        if self.trial.is_some() {
            self.watch_operation(operation, lhs, rhs)?;
        }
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
        self.note_comparison(operator.lowering, &values);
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
                    self.warn(kind, operation.site, message);
                }
                let result = self.result(result);
                Ok(self.follow_precision(operation, &values, &operands, result))
            }
            (None, None) => Ok(Value::Unknown),
        }
    }

    fn registry_fault(&mut self, operation: &Operation, fault: Fault, operands: &[Operand]) -> Evaluated {
        let Operation { ref operator, site, .. } = *operation;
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
        let culprit = if is_overflow { exact.as_ref() } else { operands.last() };
        let is_below = matches!(culprit, Some(Operand::Int(int, _)) if *int < IBig::ZERO);
        let message = match (operator.lowering, operands, exact, operator.result_type) {
            (Lowering::Binary(BinaryOp::SignedRem), ..) => fault.message,
            (lowering, [.., last], Some(Operand::Int(exact, _)), ScalarType::Int(ty)) if is_overflow => {
                let written = match (lowering, operands) {
                    (Lowering::Binary(op), [lhs, _]) => format!("{lhs} {} {last}", symbol(op)),
                    _ => format!("-({last})"),
                };
                format!("`{written}` is {}, which overflows {}", Abbreviated(&exact), limit(ty, &exact))
            }
            _ => fault.message,
        };
        self.fail(Failure { kind, is_below }, site, message)
    }

    fn operate_on_ranges(&mut self, operation: &Operation, values: [Value; 2]) -> Evaluated {
        let Operation { ref operator, site, .. } = *operation;
        let [lhs, rhs] = [0, 1].map(|side| self.ranges.within(values[side], operator.operand_bounds[side]));
        if let Some((failure, message)) = certain_fault(operator, lhs.map(|it| it.bounds), rhs.map(|it| it.bounds)) {
            return self.fail(failure, site, message);
        }
        if operator.lowering == Lowering::Binary(BinaryOp::FloatDiv)
            && self.wants_warnings()
            && matches!(self.operand(values[1], None), Some(Operand::Float(divisor)) if divisor.is_zero())
        {
            self.warn(kinds::NonFiniteResult, site, FLOAT_DIVISION_BY_ZERO.to_owned());
        }
        let (Some(lhs), Some(rhs)) = (lhs, rhs) else { return Ok(Value::Unknown) };
        if let Lowering::IntCompare(comparison) = operator.lowering {
            return Ok(lhs.decide(comparison, &rhs).map_or(Value::Unknown, Value::Bool));
        }
        Ok(match operator.results(&lhs, &rhs, operator.exact_bounds(lhs.bounds, rhs.bounds)) {
            Some(set) if Some(set) != operator.result_bounds.map(Integers::within) => self.ranges.value(set),
            _ => Value::Unknown,
        })
    }
}
