//! Operations that have no value, whichever of their possible operands they get.

use carbon_builtins::lowering::{BinaryOp, UnaryOp};
use carbon_builtins::{Abbreviated, IBig, IntType, Lowering, ScalarType};
use carbon_diagnostics::Kind;

use super::domain::{Bounds, Operator, divides, shifts};
use crate::base::kinds;
use crate::base::pool::{EntityId, Pool, Val};
use crate::base::report::Report;
use crate::base::span::Span;

/// The way in which an operation has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Failure {
    pub kind: &'static Kind,
    /// The index, the distance or the result is too low, and not too high.
    pub is_below: bool,
}

impl Failure {
    pub const DIVISION_BY_ZERO: Failure = Failure { kind: kinds::DivisionByZero, is_below: false };

    /// For an index, a distance or a result that is outside its valid range, which holds 0.
    pub fn outside(kind: &'static Kind, value: Bounds) -> Failure {
        Failure { kind, is_below: value.greatest < 0 }
    }
}

/// How the source spells an operator.
pub(super) fn symbol(op: BinaryOp) -> &'static str {
    match op {
        BinaryOp::Add | BinaryOp::FloatAdd => "+",
        BinaryOp::Sub | BinaryOp::FloatSub => "-",
        BinaryOp::Mul | BinaryOp::FloatMul => "*",
        BinaryOp::SignedDiv | BinaryOp::UnsignedDiv | BinaryOp::FloatDiv => "/",
        BinaryOp::SignedRem | BinaryOp::UnsignedRem => "%",
        BinaryOp::And => "&",
        BinaryOp::Or => "|",
        BinaryOp::Xor => "^",
        BinaryOp::ShiftLeft => "<<",
        BinaryOp::ShiftRight => ">>",
    }
}

/// Names the limit that an exact result is beyond.
pub(super) fn limit(ty: IntType, exact: &IBig) -> String {
    let magnitude = IBig::ONE << (ty.width() as usize - 1);
    let (which, limit) = if *exact < IBig::ZERO { ("least", -magnitude) } else { ("greatest", magnitude - 1) };
    format!("`{ty}`, whose {which} value is {}", Abbreviated(&limit))
}

/// The fault that each of these operands leads to. An operand that is `None` may be anything.
pub(super) fn certain_fault(
    operator: &Operator,
    lhs: Option<Bounds>,
    rhs: Option<Bounds>,
) -> Option<(Failure, String)> {
    let ScalarType::Int(ty) = operator.result_type else { return None };
    match (operator.lowering, rhs) {
        (Lowering::Binary(op), Some(divisor)) if divides(op) && divisor.single() == Some(0) => {
            return Some((Failure::DIVISION_BY_ZERO, "the divisor is zero".to_owned()));
        }
        (Lowering::Binary(op), Some(distance)) if shifts(op) => {
            let valid = Bounds::below(ty.width());
            let message = || format!("shift distance {distance} is out of range for `{ty}`, which allows {valid}");
            return distance
                .overlap(valid)
                .is_none()
                .then(|| (Failure::outside(kinds::ShiftOutOfRange, distance), message()));
        }
        _ if !operator.can_overflow() => return None,
        _ => {}
    }
    let lhs = lhs?;
    let rhs = if operator.lowering == Lowering::Unary(UnaryOp::Negate) { lhs } else { rhs? };
    let exact = operator.exact_bounds(lhs, rhs)?;
    let message = || format!("the result is {exact}, which overflows {}", limit(ty, &exact.least.into()));
    operator
        .result_bounds?
        .overlap(exact)
        .is_none()
        .then(|| (Failure::outside(kinds::SignedOverflow, exact), message()))
}

/// The indexes of an array, whose length is `None` if it is generic.
pub(super) fn valid_indexes(length: Option<u64>) -> Bounds {
    Bounds::below(length.map_or(i128::MAX, i128::from))
}

pub(super) fn out_of_bounds(pool: &Pool, array: Val, length: Option<u64>, index: Bounds) -> String {
    let last = length.and_then(|length| length.checked_sub(1)).map(|last| format!(", whose last index is {last}"));
    format!("index {index} is out of bounds for `{}`{}", pool.show(array), last.unwrap_or_default())
}

/// A fault at the end of a chain of calls, the outermost first, as a warning at the first call.
pub(super) fn fault_in_call(
    pool: &Pool,
    kind: &'static Kind,
    span: Span,
    message: String,
    chain: &[EntityId],
) -> Report {
    /// A recursion may be far longer.
    const MAX_SHOWN: usize = 6;
    // An operator is the language to its users, so `Core`'s function for it is not worth naming.
    let is_operator = |function: &&EntityId| function.is_in_core() && pool.key(**function).name.is_well_known();
    let mut chain: Vec<_> = chain.iter().filter(|function| !is_operator(function)).copied().collect();
    chain.dedup();
    let Some(&innermost) = chain.last() else { return Report::new(kind, Some(span), message) };
    let mut report = Report::new(kind, Some(span), format!("in `{}`, {message}", pool.show_entity(innermost)));
    if chain.len() > 1 {
        let mut names: Vec<_> = chain.iter().map(|&function| format!("`{}`", pool.show_entity(function))).collect();
        if names.len() > MAX_SHOWN {
            names.splice(MAX_SHOWN - 1..names.len() - 1, ["…".to_owned()]);
        }
        report.note(format!("the calls are {}", names.join(" → ")));
    }
    report.label(innermost, "the fault is in this function");
    report
}
