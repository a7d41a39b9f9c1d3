//! Operations that have a value, but hardly the one that was meant. None has a fix, because only the author knows
//! whether the number or its type is wrong.

use carbon_builtins::lowering::{BinaryOp, Conversion};
use carbon_builtins::{Abbreviated, Base, Float, IBig, IntType, Lowering, Real, Value as Operand};
use carbon_diagnostics::Kind;
use smallvec::SmallVec;

use super::Resolver;
use super::exact::Exact;
use super::faults::symbol;
use super::resolver::Target;
use super::written::Binary;
use crate::base::ir::{Body, Expr, ExprId, ExprKind};
use crate::base::kinds;
use crate::base::pool::{Head, Val};
use crate::base::report::Report;

pub(super) const FLOAT_DIVISION_BY_ZERO: &str = "dividing by zero gives an infinity or a NaN";

fn is_finite(float: Float) -> bool {
    !float.is_nan() && !float.is_infinite()
}

fn whole_value(float: Float) -> Option<IBig> {
    Some(float.to_real()?.to_int(IntType::Literal)?.value)
}

/// The exact value, or if that is very long, enough of it to differ from a literal of so many digits.
fn stored_value(float: Float, written_digits: usize) -> Option<String> {
    const MAX_EXACT_DIGITS: usize = 30;
    let digits = MAX_EXACT_DIGITS.max(written_digits);
    let rounded = float.to_digits(digits)?;
    let is_exact = significant_digits(&float.to_digits(usize::MAX)?).len() <= digits;
    Some(if is_exact { rounded.to_string() } else { format!("about {rounded}") })
}

fn significant_digits(decimal: &Real) -> String {
    decimal.mantissa.to_string().trim_start_matches('-').trim_end_matches('0').to_owned()
}

/// Whether converting a known integer loses it. Taking the low bits of an unsigned one is normal code, and so is reading
/// the bits of a negative one as unsigned.
pub(super) fn is_lossy_cast(source: &IBig, from: IntType, to: IntType) -> bool {
    let is_same_bits = *source < IBig::ZERO && IntType::signed(to.width()).contains(source);
    from.is_signed() && !to.contains(source) && !is_same_bits
}

/// A sample is scaled by such a number, as in `x / (0xFFFF_FFFF as f32)`, whose last digits don't matter.
fn is_greatest_of_type(int: &IBig) -> bool {
    [15, 16, 31, 32, 63, 64].into_iter().any(|bits| *int == (IBig::ONE << bits) - 1)
}

pub(super) fn loss(lowering: Lowering, operands: &[Operand], result: &Operand) -> Option<(&'static Kind, String)> {
    match (operands, result) {
        ([Operand::Int(source, from)], Operand::Int(_, to)) if lowering == Lowering::Convert(Conversion::IntToInt) => {
            let message = || format!("`{to}` can't hold the `{from}` {}, which becomes {result}", operands[0]);
            is_lossy_cast(source, *from, *to).then(|| (kinds::ValueChangingCast, message()))
        }
        ([source @ Operand::Int(int, _)], &Operand::Float(float)) if matches!(lowering, Lowering::Convert(_)) => {
            let stored = whole_value(float).filter(|stored| stored != int && !is_greatest_of_type(int))?;
            Some((
                kinds::PrecisionLoss,
                format!("`{}` can't hold {source}, which becomes {}", float.format, Abbreviated(&stored)),
            ))
        }
        (&[Operand::Float(source)], &Operand::Float(float)) if source.format != float.format => {
            let is_lost = is_finite(source) && !source.is_zero() && (float.is_infinite() || float.is_zero());
            is_lost.then(|| (kinds::FloatNarrowing, narrowing(source.spelled(), float)))
        }
        (&[Operand::Float(lhs), Operand::Float(rhs)], &Operand::Float(float)) if is_finite(lhs) && is_finite(rhs) => {
            let Lowering::Binary(op) = lowering else { return None };
            if !is_finite(float) {
                let what = if float.is_nan() { "a NaN" } else { infinity(float) };
                return Some((
                    kinds::NonFiniteResult,
                    format!("`{} {} {}` is {what} in `{}`", lhs.spelled(), symbol(op), rhs.spelled(), float.format),
                ));
            }
            let addend = match op {
                BinaryOp::FloatAdd => rhs,
                BinaryOp::FloatSub => -rhs,
                _ => return None,
            };
            let (kept, lost) = if float == lhs { (lhs, rhs) } else { (rhs, lhs) };
            let is_absorbed = (float == lhs || float == addend) && !lhs.is_zero() && !rhs.is_zero();
            let message = || {
                let [lost, kept] = [lost, kept].map(Float::spelled);
                format!("{lost} has no effect beside {kept}, because `{}` has too few digits", float.format)
            };
            is_absorbed.then(|| (kinds::AbsorbedAddend, message()))
        }
        _ => None,
    }
}

fn infinity(float: Float) -> &'static str {
    if float.is_negative() { "minus infinity" } else { "infinity" }
}

fn narrowing(source: String, float: Float) -> String {
    let result = if float.is_zero() { "zero" } else { infinity(float) };
    format!("`{}` can't hold {source}, which becomes {result}", float.format)
}

/// `is_written` says that the digits are the user's, and not the result of arithmetic on literals.
fn literal_loss(literal: &Real, float: Float, is_written: bool) -> Option<(&'static Kind, String)> {
    let shown = || Operand::Real(literal.clone()).to_string();
    if !is_finite(float) {
        return Some((kinds::FloatNarrowing, narrowing(shown(), float)));
    }
    if float.is_zero() {
        return (!literal.mantissa.is_zero()).then(|| (kinds::LiteralUnderflow, narrowing(shown(), float)));
    }
    if !is_written {
        return None;
    }
    let is_kept = match literal.base {
        Base::Two => !literal.to_float(float.format).inexact,
        Base::Ten => {
            // Any decimal of so few digits comes back from a normal float.
            let safe_digits = (f64::from(float.format.precision() - 1) * std::f64::consts::LOG10_2) as usize;
            let is_normal = float.fields().exponent != 0;
            let is_short = |limit: i64| i64::try_from(&literal.mantissa).is_ok_and(|it| it.abs() < limit);
            is_normal && is_short(10_i64.saturating_pow(safe_digits as u32)) || {
                let digits = significant_digits(literal);
                significant_digits(&float.to_digits(digits.len())?) == digits
            }
        }
    };
    if is_kept {
        return None;
    }
    let stored = stored_value(float, significant_digits(literal).len())?;
    Some((
        kinds::ExcessDigits,
        format!("`{}` can't keep all the digits of {}; it holds {stored}", float.format, shown()),
    ))
}

/// An integer quotient of 0 that is made a float.
pub(super) fn zero_quotient(quotient: &str) -> (&'static Kind, String) {
    (kinds::ZeroQuotient, format!("{quotient} is 0, because it divides integers before it becomes a float"))
}

impl Resolver<'_> {
    /// The warning about a call that the checker has folded.
    pub(super) fn lossy_constant(&mut self, body: &Body, id: ExprId) -> Option<Report> {
        let call = &body[id];
        let (ExprKind::Call { function, args }, Some(result)) = (call.kind, call.constant) else { return None };
        let args = &body[args];
        let source = &body[*args.first()?];
        // An integer literal is never cut short in silence.
        let may_lose = match self.pool.head(result) {
            Head::Float(_) => true,
            Head::Int(_) => args.len() == 1 && source.ty != Val::INT_LITERAL,
            _ => false,
        };
        if !may_lose {
            return None;
        }
        let Target::Operator(operator) = self.target_of_call(body, id, function, &[]) else { return None };
        let result = self.checker.operand(result)?;
        let operands = args.iter().map(|&it| self.checker.operand(body[it].constant?));
        let operands = operands.collect::<Option<SmallVec<[_; 2]>>>()?;
        let report = |(kind, message), span| Report::new(kind, Some(span), message);
        match (&operands[..], &result) {
            ([Operand::Real(literal)], &Operand::Float(float)) => {
                Some(report(literal_loss(literal, float, is_written(body, source))?, source.span))
            }
            ([Operand::Int(..)], Operand::Float(_)) if let Some(lost) = self.lost_fraction(body, args[0]) => {
                Some(report(lost, source.span))
            }
            _ => match loss(operator.lowering, &operands, &result) {
                Some((kind, _)) if kind == kinds::ValueChangingCast && self.takes_a_piece(body, id) => None,
                Some(lost) => Some(report(lost, call.span)),
                None => {
                    let (&Operand::Float(float), &[lhs, rhs]) = (&result, args) else { return None };
                    let exact = [self.exact_constant(body, lhs)?, self.exact_constant(body, rhs)?];
                    let sum = Exact::apply(operator.lowering, &exact)?;
                    let message = sum.cancellation(operator.lowering, &operands, &exact, float)?;
                    Some(report((kinds::Cancellation, message), call.span))
                }
            },
        }
    }

    /// For a constant that is made a float, as in `(1 / 2) as f32`.
    fn lost_fraction(&mut self, body: &Body, id: ExprId) -> Option<(&'static Kind, String)> {
        let division = self.as_binary(body, id)?;
        let Binary { op: BinaryOp::SignedDiv | BinaryOp::UnsignedDiv, lhs, rhs, .. } = division else { return None };
        if self.uses_remainder(body, division) {
            return None;
        }
        let [Some(lhs), Some(rhs), Some(quotient)] = [lhs, rhs, id].map(|it| self.pool.as_int(body[it].constant?))
        else {
            return None;
        };
        let written = format!("`{} / {}`", Abbreviated(lhs), Abbreviated(rhs));
        if quotient * rhs == *lhs {
            None
        } else if quotient.is_zero() {
            Some(zero_quotient(&written))
        } else {
            let quotient = Abbreviated(quotient);
            Some((
                kinds::IntegerQuotient,
                format!("{written} is {quotient}, and has lost its fraction before it becomes a float"),
            ))
        }
    }
}

/// A literal, or its negation.
fn is_written(body: &Body, expr: &Expr) -> bool {
    match expr.kind {
        ExprKind::ValueOfInit(inner) => is_written(body, &body[inner]),
        ExprKind::Call { args, .. } => matches!(body[args], [only] if body[only].kind == ExprKind::Constant),
        kind => kind == ExprKind::Constant,
    }
}
