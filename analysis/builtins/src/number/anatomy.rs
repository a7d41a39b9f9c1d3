//! What a float really holds: its fields, its exact decimal value, and how far that is from what was written.

use std::fmt;

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};

use super::decimal;
use super::float::Float;
use super::real::{Base, Real};

/// An exact value with more significant digits is shown by its two ends.
const MAX_EXACT_DIGITS: usize = 120;
const DIGITS_AT_EACH_END: usize = 24;
const ERROR_DIGITS: usize = 3;

/// The three fields of a float's IEEE 754 encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FloatFields {
    /// The sign bit.
    pub is_negative: bool,
    /// As stored, with its bias.
    pub exponent: u32,
    /// The power of two that the exponent stands for. An infinity or a NaN has none.
    pub power: Option<i64>,
    /// The significand, without its implicit leading bit.
    pub fraction: u128,
}

/// A float minus the number that it stands for, to three significant digits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoundingError {
    /// The difference itself.
    pub absolute: Real,
    /// In units of the float's last place. `None` if the number is vanishingly far below the least float.
    pub ulps: Option<Real>,
}

impl Float {
    /// Takes the encoding apart.
    pub fn fields(self) -> FloatFields {
        let fraction_bits = self.format.precision() - 1;
        FloatFields {
            is_negative: self.is_negative(),
            exponent: (self.magnitude_bits() >> fraction_bits) as u32,
            power: self.finite_parts().map(|(_, last_place)| last_place + i64::from(fraction_bits)),
            fraction: self.bits & ((1 << fraction_bits) - 1),
        }
    }

    /// Every digit of a finite value, or the two ends of very many.
    pub fn exact_decimal(self) -> Option<String> {
        let exact = self.to_decimal()?;
        if self.is_zero() {
            return Some(self.to_string());
        }
        let sign = if self.is_negative() { "-" } else { "" };
        let digits = (&exact.mantissa).unsigned_abs().to_string();
        let significant = digits.trim_end_matches('0');
        if significant.len() <= MAX_EXACT_DIGITS {
            return Some(format!("{sign}{}", fmt::from_fn(|f| decimal::write(f, &digits, &exact.exponent))));
        }
        let head = &digits[1..DIGITS_AT_EACH_END];
        let tail = &significant[significant.len() - DIGITS_AT_EACH_END..];
        let place = exact.exponent + IBig::from(digits.len() - 1);
        Some(format!("{sign}{}.{head}…{tail}e{place} ({} digits)", &digits[..1], significant.len()))
    }

    /// A finite value, rounded to so many significant decimal digits.
    pub fn to_digits(self, digits: usize) -> Option<Real> {
        Some(rounded(self.to_decimal()?, digits))
    }

    /// `None` unless this is the finite float that `written` rounds to.
    pub fn error_from(self, written: &Real) -> Option<RoundingError> {
        let (_, last_place) = self.finite_parts()?;
        if written.to_float(self.format).value.compare(self)?.is_ne() {
            return None;
        }
        // The exponent of such a number may be too large to compute with.
        if written.mantissa.is_zero() || written.approximate_log2() < last_place - 64 {
            let absolute = Real { mantissa: -&written.mantissa, ..written.clone() };
            return Some(RoundingError { absolute, ulps: None });
        }
        let absolute = difference(self.to_decimal()?, in_decimal(written.clone())?)?;
        let ulps = times_power_of_two(absolute.clone(), -last_place);
        Some(RoundingError { absolute: rounded(absolute, ERROR_DIGITS), ulps: Some(rounded(ulps, ERROR_DIGITS)) })
    }

    fn to_decimal(self) -> Option<Real> {
        in_decimal(self.to_real()?)
    }
}

fn in_decimal(real: Real) -> Option<Real> {
    match real.base {
        Base::Ten => Some(real),
        Base::Two => Some(times_power_of_two(Real::from_int(real.mantissa), real.exponent.try_into().ok()?)),
    }
}

fn times_power_of_two(decimal: Real, power: i64) -> Real {
    let steps = power.unsigned_abs() as usize;
    if power >= 0 {
        return Real { mantissa: decimal.mantissa << steps, ..decimal };
    }
    Real { mantissa: decimal.mantissa * IBig::from(5).pow(steps), base: Base::Ten, exponent: decimal.exponent + power }
}

fn difference(lhs: Real, rhs: Real) -> Option<Real> {
    let exponent = (&lhs.exponent).min(&rhs.exponent).clone();
    let aligned = |it: Real| Some(it.mantissa * IBig::from(10).pow((it.exponent - &exponent).try_into().ok()?));
    Some(Real { mantissa: aligned(lhs)? - aligned(rhs)?, base: Base::Ten, exponent })
}

/// Ties go away from zero.
fn rounded(decimal: Real, digits: usize) -> Real {
    let (sign, magnitude) = decimal.mantissa.into_parts();
    let dropped = magnitude.to_string().len().saturating_sub(digits);
    let unit = UBig::from(10u8).pow(dropped);
    let mantissa = IBig::from_parts(sign, (magnitude + (&unit >> 1)) / unit);
    Real { mantissa, base: Base::Ten, exponent: decimal.exponent + dropped }
}
