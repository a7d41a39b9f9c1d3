//! Real literals, which are exact until they are converted.

use std::f64::consts::LOG2_10;
use std::fmt;

use dashu_int::ops::{BitTest, DivRem, UnsignedAbs};
use dashu_int::{IBig, Sign, UBig};

use super::decimal;
use super::float::{Float, FloatFormat, Rounded};
use super::int::{Abbreviated, IntType, MAX_INT_WIDTH, parse_int};

/// What the exponent of a real literal raises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Base {
    /// That of a hexadecimal literal: `0x1.8p3`.
    Two,
    /// That of a decimal literal: `1.5e3`.
    Ten,
}

/// `mantissa` × `base`^`exponent`. Equality is of these parts, so `1.0` and `1.00` differ.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Real {
    /// The digits as an integer: 15 for `1.5`.
    pub mantissa: IBig,
    /// What `exponent` raises.
    pub base: Base,
    /// The power that scales the mantissa: -1 for `1.5`.
    pub exponent: IBig,
}

impl Real {
    /// Reads the parts of a literal: `0x1.8p-3` is `(16, "1", "8", "-3")`, and `2.5` is `(10, "2", "5", "")`.
    ///
    /// The exponent is decimal, with an optional sign. It scales by ten in radix 10, and by two in radix 2, 8 or 16.
    /// Any part may hold `_`. `None` for another radix, or a bad digit.
    pub fn parse(radix: u32, whole: &str, fraction: &str, exponent: &str) -> Option<Real> {
        let (base, exponent_per_digit) = match radix {
            10 => (Base::Ten, 1),
            2 | 8 | 16 => (Base::Two, radix.ilog2() as usize),
            _ => return None,
        };
        let written_exponent = match exponent.strip_prefix('-') {
            Some(digits) => -parse_int(10, digits)?,
            None if exponent.is_empty() => IBig::ZERO,
            None => parse_int(10, exponent.strip_prefix('+').unwrap_or(exponent))?,
        };
        let mantissa = parse_int(radix, &[whole, fraction].concat())?;
        let fraction_digits = fraction.bytes().filter(|&byte| byte != b'_').count();
        Some(Real { mantissa, base, exponent: written_exponent - IBig::from(fraction_digits * exponent_per_digit) })
    }

    /// The same number, exactly.
    pub fn from_int(value: IBig) -> Real {
        Real { mantissa: value, base: Base::Ten, exponent: IBig::ZERO }
    }

    /// The exact sum. `None` if it needs more bits than a literal may have.
    pub fn checked_add(&self, other: &Real) -> Option<Real> {
        if self.mantissa.is_zero() || other.mantissa.is_zero() {
            return Some(if self.mantissa.is_zero() { other } else { self }.clone());
        }
        let [lhs, rhs] = self.in_common_base(other)?;
        let exponent = (&lhs.exponent).min(&rhs.exponent).clone();
        let radix = if lhs.base == Base::Two { 2 } else { 10 };
        let aligned = |real: &Real| times_power(&real.mantissa, radix, &(&real.exponent - &exponent));
        Real { mantissa: aligned(&lhs)? + aligned(&rhs)?, base: lhs.base, exponent }.within_limit()
    }

    /// The exact product. `None` if it needs more bits than a literal may have.
    pub fn checked_mul(&self, other: &Real) -> Option<Real> {
        let [lhs, rhs] = self.in_common_base(other)?;
        Real { mantissa: lhs.mantissa * rhs.mantissa, base: lhs.base, exponent: lhs.exponent + rhs.exponent }
            .within_limit()
    }

    fn within_limit(self) -> Option<Real> {
        (self.mantissa.bit_len() <= MAX_INT_WIDTH as usize).then_some(self)
    }

    fn in_common_base(&self, other: &Real) -> Option<[Real; 2]> {
        if self.base == other.base {
            Some([self.clone(), other.clone()])
        } else {
            Some([self.decimal()?, other.decimal()?])
        }
    }

    /// Every binary fraction has a finite decimal form: 2^-n is 5^n × 10^-n.
    fn decimal(&self) -> Option<Real> {
        let (mantissa, exponent) = match (self.base, self.exponent.sign()) {
            (Base::Ten, _) => return Some(self.clone()),
            (Base::Two, Sign::Positive) => (times_power(&self.mantissa, 2, &self.exponent)?, IBig::ZERO),
            (Base::Two, Sign::Negative) => (times_power(&self.mantissa, 5, &-&self.exponent)?, self.exponent.clone()),
        };
        Some(Real { mantissa, base: Base::Ten, exponent })
    }

    /// Rounds to the nearest float, ties to even.
    pub fn to_float(&self, format: FloatFormat) -> Rounded<Float> {
        let round = |magnitude: &UBig, exponent| Float::round(format, self.is_negative(), magnitude, exponent);
        if self.mantissa.is_zero() {
            return round(&UBig::ZERO, 0);
        }
        // Outside these limits all values round alike, so a power of two can stand in.
        let size = self.approximate_log2();
        if size > format.max_exponent() + 4 || size < format.least_exponent() - 4 {
            return round(&UBig::ONE, size.clamp(format.least_exponent() - 4, format.max_exponent() + 4));
        }
        // Divide to a few more bits than the format has, then mark any remainder in one further bit.
        let exponent = size - i64::from(format.precision()) - 6;
        let (quotient, inexact) = self.scaled_magnitude(-exponent);
        round(&((quotient << 1) + u8::from(inexact)), exponent - 1)
    }

    /// Rounds toward zero. `None` if the result is out of the type's range.
    pub fn to_int(&self, ty: IntType) -> Option<Rounded<IBig>> {
        let size = self.approximate_log2();
        if self.mantissa.is_zero() || size < -4 {
            return Some(Rounded { value: IBig::ZERO, inexact: !self.mantissa.is_zero() });
        }
        if size > i64::from(ty.width()) + 4 {
            return None;
        }
        let (magnitude, inexact) = self.scaled_magnitude(0);
        let value = IBig::from_parts(self.mantissa.sign(), magnitude);
        ty.contains(&value).then_some(Rounded { value, inexact })
    }

    fn is_negative(&self) -> bool {
        self.mantissa.sign() == Sign::Negative
    }

    /// The exponent, cut off far beyond where any mantissa could bring the value back into a type's range.
    fn clamped_exponent(&self) -> i64 {
        const LIMIT: i64 = 1 << 40;
        let beyond = if self.exponent.sign() == Sign::Negative { -LIMIT } else { LIMIT };
        i64::try_from(&self.exponent).unwrap_or(beyond).clamp(-LIMIT, LIMIT)
    }

    /// The binary logarithm of the magnitude, to within two. Range checks use it, so that no giant power is computed.
    pub(super) fn approximate_log2(&self) -> i64 {
        let scale = match self.base {
            Base::Two => self.clamped_exponent(),
            Base::Ten => (self.clamped_exponent() as f64 * LOG2_10) as i64,
        };
        self.mantissa.bit_len() as i64 + scale
    }

    /// The whole part of the magnitude × 2^`twos`, and whether there is a fraction too.
    fn scaled_magnitude(&self, twos: i64) -> (UBig, bool) {
        let exponent = self.clamped_exponent();
        let fives = if self.base == Base::Ten { exponent } else { 0 };
        scale((&self.mantissa).unsigned_abs(), twos + exponent, fives)
    }
}

impl std::ops::Neg for &Real {
    type Output = Real;

    fn neg(self) -> Real {
        Real { mantissa: -&self.mantissa, ..self.clone() }
    }
}

/// `value` × `radix`^`power`. `None`, before any work, if the power alone is too large for a literal.
fn times_power(value: &IBig, radix: u8, power: &IBig) -> Option<IBig> {
    let power = u32::try_from(power).ok()?;
    (f64::from(power) * f64::from(radix).log2() <= f64::from(MAX_INT_WIDTH))
        .then(|| value * IBig::from(radix).pow(power as usize))
}

/// The whole part of `value` × 2^`twos` × 5^`fives`, and whether there is a fraction too.
pub(super) fn scale(value: UBig, twos: i64, fives: i64) -> (UBig, bool) {
    let factor = |twos: i64, fives: i64| UBig::from(5u8).pow(fives.max(0) as usize) << twos.max(0) as usize;
    let (quotient, remainder) = (value * factor(twos, fives)).div_rem(factor(-twos, -fives));
    (quotient, !remainder.is_zero())
}

/// A Carbon literal of the same value, unless the mantissa is so long that it is abbreviated.
impl fmt::Display for Real {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MAX_BITS_IN_FULL: usize = 1024;
        let Some(trailing_zeros) = self.mantissa.trailing_zeros() else { return f.write_str("0.0") };
        if self.mantissa.bit_len() > MAX_BITS_IN_FULL {
            let base = if self.base == Base::Two { 2 } else { 10 };
            return write!(f, "{} * {base}^{}", Abbreviated(&self.mantissa), Abbreviated(&self.exponent));
        }
        if self.is_negative() {
            f.write_str("-")?;
        }
        let magnitude = (&self.mantissa).unsigned_abs();
        if self.base == Base::Ten {
            return decimal::write(f, &magnitude.to_string(), &self.exponent);
        }
        let fraction_bits = magnitude.bit_len() - 1 - trailing_zeros;
        let exponent = &self.exponent + IBig::from(magnitude.bit_len() - 1);
        let padding = fraction_bits.max(1).next_multiple_of(4) - fraction_bits;
        let digits = format!("{:X}", (magnitude >> trailing_zeros) << padding);
        write!(f, "0x1.{}p{}", &digits[1..], Abbreviated(&exponent))
    }
}
