//! The number that a float stands for: what the same operations would give if nothing were ever rounded.

use carbon_builtins::lowering::{BinaryOp, Conversion, UnaryOp};
use carbon_builtins::{Base, Float, IBig, Lowering, Real, UBig, Value as Operand};
use dashu_ratio::RBig;

use super::Resolver;
use super::faults::symbol;
use super::resolver::Target;
use crate::base::ir::{Body, ExprId, ExprKind};

/// A longer numerator and denominator are not worth their time. This holds the whole range of `f64`.
const MAX_WORDS: usize = 40;
const MAX_EXPONENT: usize = 1200;
/// Cancellation is a fault if it leaves a result further off than this.
const TOLERATED_PERCENT: u8 = 1;
const SHOWN_DIGITS: usize = 25;
const ERROR_DIGITS: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Exact(RBig);

/// How far a float is from the exact result of the arithmetic that made it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Precision {
    /// The exact result, in decimal.
    pub exact: Real,
    /// The exact result has more digits than `exact` shows.
    pub is_cut_short: bool,
    /// The float minus the exact result, to three digits.
    pub error: Real,
    /// The same in units of the float's last place.
    pub ulps: Real,
}

fn magnitude(number: &RBig) -> RBig {
    if *number < RBig::ZERO { -number } else { number.clone() }
}

fn power(radix: u8, exponent: isize) -> RBig {
    let power = RBig::from(UBig::from(radix).pow(exponent.unsigned_abs()));
    if exponent < 0 { RBig::ONE / power } else { power }
}

/// Rounded to so many significant digits.
fn decimal(number: &RBig, digits: usize) -> Real {
    let length = |text: String| text.trim_start_matches('-').len() as isize;
    let mut scale = length(number.numerator().to_string()) - length(number.denominator().to_string());
    scale += isize::from(magnitude(number) >= power(10, scale));
    let exponent = if number.is_zero() { 0 } else { scale - digits as isize };
    Real { mantissa: (number / power(10, exponent)).round(), base: Base::Ten, exponent: exponent.into() }
}

impl Exact {
    fn of_real(real: &Real) -> Option<Exact> {
        let exponent = isize::try_from(&real.exponent).ok().filter(|it| it.unsigned_abs() <= MAX_EXPONENT)?;
        Some(Exact(RBig::from(real.mantissa.clone()) * power(if real.base == Base::Two { 2 } else { 10 }, exponent)))
    }

    /// A number as it is stored. An infinity or a NaN is none.
    pub fn of(operand: &Operand) -> Option<Exact> {
        match operand {
            Operand::Int(int, _) => Some(Exact(int.clone().into())),
            Operand::Float(float) => Exact::of_real(&float.to_real()?),
            Operand::Real(real) => Exact::of_real(real),
            _ => None,
        }
    }

    /// What a builtin whose result is a float would give without rounding.
    pub fn apply(lowering: Lowering, operands: &[Exact]) -> Option<Exact> {
        let result = match (lowering, operands) {
            (Lowering::Binary(BinaryOp::FloatAdd), [lhs, rhs]) => &lhs.0 + &rhs.0,
            (Lowering::Binary(BinaryOp::FloatSub), [lhs, rhs]) => &lhs.0 - &rhs.0,
            (Lowering::Binary(BinaryOp::FloatMul), [lhs, rhs]) => &lhs.0 * &rhs.0,
            (Lowering::Binary(BinaryOp::FloatDiv), [lhs, rhs]) if !rhs.0.is_zero() => &lhs.0 / &rhs.0,
            (Lowering::Unary(UnaryOp::FloatNegate), [operand]) => -&operand.0,
            (Lowering::Convert(Conversion::FloatToFloat | Conversion::IntToFloat), [operand])
            | (Lowering::CompileTimeOnly, [operand]) => operand.0.clone(),
            _ => return None,
        };
        let words = result.numerator().as_sign_words().1.len() + result.denominator().as_words().len();
        (words * size_of_val(&IBig::ONE.as_sign_words().1[0]) <= MAX_WORDS * 8).then_some(Exact(result))
    }

    fn error_of(&self, float: Float) -> Option<RBig> {
        Some(Exact::of(&Operand::Float(float))?.0 - &self.0)
    }

    pub fn is_stored_as(&self, float: Float) -> bool {
        self.error_of(float).is_some_and(|error| error.is_zero())
    }

    /// The error in percent, if it is beyond what is tolerated. Code that computes an exact zero, as Kahan's
    /// `(t - x) - y` does, wants just the rounding error.
    fn excess(&self, float: Float) -> Option<RBig> {
        if self.0.is_zero() {
            return None;
        }
        let percent = magnitude(&(self.error_of(float)? / &self.0)) * RBig::from(100);
        (percent > RBig::from(TOLERATED_PERCENT)).then_some(percent)
    }

    pub fn is_far_from(&self, float: Float) -> bool {
        self.excess(float).is_some()
    }

    /// Describes a sum or a difference that is far off, although its operands are not.
    pub fn cancellation(
        &self,
        lowering: Lowering,
        operands: &[Operand],
        exact: &[Exact],
        sum: Float,
    ) -> Option<String> {
        let Lowering::Binary(op @ (BinaryOp::FloatAdd | BinaryOp::FloatSub)) = lowering else { return None };
        let &[Operand::Float(lhs), Operand::Float(rhs)] = operands else { return None };
        let percent = decimal(&self.excess(sum)?, 2).to_string();
        if exact[0].is_far_from(lhs) || exact[1].is_far_from(rhs) {
            return None;
        }
        Some(format!(
            "the digits of `{} {} {}` cancel: it gives {}, which is {}% off the exact {}",
            lhs.spelled(),
            symbol(op),
            rhs.spelled(),
            sum.spelled(),
            percent.trim_end_matches(".0"),
            decimal(&self.0, 8)
        ))
    }

    pub fn precision_of(&self, float: Float) -> Option<Precision> {
        let error = self.error_of(float)?;
        let last_place = float.fields().power? - i64::from(float.format.precision() - 1);
        let exact = decimal(&self.0, SHOWN_DIGITS);
        Some(Precision {
            is_cut_short: Exact::of_real(&exact).as_ref() != Some(self),
            exact,
            ulps: decimal(&(&error / power(2, last_place as isize)), ERROR_DIGITS),
            error: decimal(&error, ERROR_DIGITS),
        })
    }
}

impl Resolver<'_> {
    /// What a constant would be if the checker had not rounded while folding it.
    pub(super) fn exact_constant(&mut self, body: &Body, id: ExprId) -> Option<Exact> {
        self.exact_constant_within(body, id, 64)
    }

    fn exact_constant_within(&mut self, body: &Body, id: ExprId, depth: u32) -> Option<Exact> {
        let stored = self.checker.operand(body[id].constant?)?;
        let call = super::written::unwrapped(body, id);
        let (Operand::Float(_), ExprKind::Call { function, args }) = (&stored, body[call].kind) else {
            return Exact::of(&stored);
        };
        let Target::Operator(operator) = self.target_of_call(body, call, function, &[]) else {
            return Exact::of(&stored);
        };
        let depth = depth.checked_sub(1)?;
        let operands = body[args].iter().map(|&arg| self.exact_constant_within(body, arg, depth));
        Exact::apply(operator.lowering, &operands.collect::<Option<Vec<_>>>()?)
    }
}
