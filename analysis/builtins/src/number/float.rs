//! IEEE 754 binary floats, computed in software so that every host gets the same bits.

use std::cmp::Ordering;
use std::{fmt, ops};

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, Sign, UBig};
use rustc_apfloat::Float as _;
use rustc_apfloat::ieee::{Double, Half, Quad, Single};

use super::decimal;
use super::real::{Base, Real};

/// An IEEE 754 binary format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FloatFormat {
    /// Half precision: 11 significant bits.
    F16,
    /// Single precision: 24 significant bits.
    F32,
    /// Double precision: 53 significant bits.
    F64,
    /// Quadruple precision: 113 significant bits.
    F128,
}

/// Evaluates `$body` with `$ieee` naming the software float type of a format.
macro_rules! with_ieee_type {
    ($format:expr, $ieee:ident => $body:expr) => {
        match $format {
            FloatFormat::F16 => with_ieee_type!(Half as $ieee => $body),
            FloatFormat::F32 => with_ieee_type!(Single as $ieee => $body),
            FloatFormat::F64 => with_ieee_type!(Double as $ieee => $body),
            FloatFormat::F128 => with_ieee_type!(Quad as $ieee => $body),
        }
    };
    ($ty:ident as $ieee:ident => $body:expr) => {{
        type $ieee = $ty;
        $body
    }};
}

impl FloatFormat {
    /// Every format, the narrowest first.
    pub const ALL: [FloatFormat; 4] = [FloatFormat::F16, FloatFormat::F32, FloatFormat::F64, FloatFormat::F128];

    /// The format of `fN`, if there is one for that `N`.
    pub fn from_width(width: u32) -> Option<FloatFormat> {
        Self::ALL.into_iter().find(|format| format.width() == width)
    }

    /// The number of bits in the encoding.
    pub fn width(self) -> u32 {
        with_ieee_type!(self, Ieee => Ieee::BITS as u32)
    }

    /// The number of significant bits, counting the implicit one.
    pub fn precision(self) -> u32 {
        with_ieee_type!(self, Ieee => Ieee::PRECISION as u32)
    }

    /// Every finite value is below 2 to the power of one more than this.
    pub(super) fn max_exponent(self) -> i64 {
        with_ieee_type!(self, Ieee => Ieee::MAX_EXP.into())
    }

    /// The smallest positive value is 2 to this power.
    pub(super) fn least_exponent(self) -> i64 {
        2 - self.max_exponent() - i64::from(self.precision())
    }

    fn sign_bit(self) -> u128 {
        1 << (self.width() - 1)
    }

    fn infinity_bits(self) -> u128 {
        self.sign_bit() - (1 << (self.precision() - 1))
    }
}

impl fmt::Display for FloatFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "f{}", self.width())
    }
}

/// Equality is of bits, as constants need: a NaN equals itself, and the two zeros differ. See [`Float::compare`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Float {
    /// How `bits` is to be read.
    pub format: FloatFormat,
    /// The encoding, in the low bits.
    pub bits: u128,
}

/// The result of a conversion that may not keep the value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rounded<T> {
    /// The result, after any rounding.
    pub value: T,
    /// Whether it differs from what was converted.
    pub inexact: bool,
}

impl Rounded<Float> {
    /// Whether a finite value became infinite.
    pub fn overflowed(&self) -> bool {
        self.inexact && self.value.is_infinite()
    }
}

impl Float {
    /// For messages. A whole number is exact, since the zeros that would pad the shortest decimal read as digits: the
    /// largest `f16` is 65504.0, and not 65500.0.
    pub fn spelled(self) -> String {
        let shortest = self.to_string();
        if shortest.ends_with("0.0") { self.exact_decimal().unwrap_or(shortest) } else { shortest }
    }

    /// The float that is nearest to an integer, ties to even.
    pub fn from_int(value: &IBig, format: FloatFormat) -> Rounded<Float> {
        Float::round(format, value.sign() == Sign::Negative, &value.unsigned_abs(), 0)
    }

    /// Rounds `magnitude` × 2^`exponent` to the nearest float, ties to even.
    pub(super) fn round(format: FloatFormat, negative: bool, magnitude: &UBig, exponent: i64) -> Rounded<Float> {
        let signed = |bits| Float::with_sign(format, negative, bits);
        let Some(trailing_zeros) = magnitude.trailing_zeros() else {
            return Rounded { value: signed(0), inexact: false };
        };
        let top = magnitude.bit_len() as i64 + exponent - 1;
        if top > format.max_exponent() {
            return Rounded { value: signed(format.infinity_bits()), inexact: true };
        }
        let fraction_bits = format.precision() - 1;
        let last_place = (top - i64::from(fraction_bits)).max(format.least_exponent());
        let dropped = (last_place - exponent).max(0) as usize;
        let padding = (exponent - last_place).max(0) as usize;
        let kept = u128::try_from((magnitude >> dropped) << padding).expect("at most 113 bits are kept");
        let inexact = trailing_zeros < dropped;
        let round_up = inexact && magnitude.bit(dropped - 1) && (trailing_zeros < dropped - 1 || kept % 2 == 1);
        // The implicit bit, and any carry out of rounding, add themselves to the exponent field.
        let exponent_field = ((last_place - format.least_exponent()) as u128) << fraction_bits;
        Rounded { value: signed(exponent_field + kept + u128::from(round_up)), inexact }
    }

    fn with_sign(format: FloatFormat, negative: bool, magnitude_bits: u128) -> Float {
        Float { format, bits: magnitude_bits | if negative { format.sign_bit() } else { 0 } }
    }

    pub(super) fn magnitude_bits(self) -> u128 {
        self.bits & (self.format.sign_bit() - 1)
    }

    /// Whether the sign bit is set, as it also is in `-0.0`.
    pub fn is_negative(self) -> bool {
        self.bits & self.format.sign_bit() != 0
    }

    /// Whether it is `0.0` or `-0.0`.
    pub fn is_zero(self) -> bool {
        self.magnitude_bits() == 0
    }

    /// Whether it is an infinity of either sign.
    pub fn is_infinite(self) -> bool {
        self.magnitude_bits() == self.format.infinity_bits()
    }

    /// Whether it is a NaN, quiet or signalling.
    pub fn is_nan(self) -> bool {
        self.magnitude_bits() > self.format.infinity_bits()
    }

    /// The magnitude of a finite value, as a mantissa and a power of two.
    pub(super) fn finite_parts(self) -> Option<(UBig, i64)> {
        let bits = self.magnitude_bits();
        let fraction_bits = self.format.precision() - 1;
        let scale = (bits >> fraction_bits).saturating_sub(1);
        let mantissa = bits - (scale << fraction_bits);
        (bits < self.format.infinity_bits()).then(|| (mantissa.into(), self.format.least_exponent() + scale as i64))
    }

    /// The exact value. `None` for an infinity or a NaN.
    pub fn to_real(self) -> Option<Real> {
        let (magnitude, exponent) = self.finite_parts()?;
        let mantissa = IBig::from_parts(Sign::from(self.is_negative()), magnitude);
        Some(Real { mantissa, base: Base::Two, exponent: exponent.into() })
    }

    /// The nearest float of another format. A NaN becomes a quiet one, and loses its payload.
    pub fn convert(self, format: FloatFormat) -> Rounded<Float> {
        if let Some((magnitude, exponent)) = self.finite_parts() {
            return Float::round(format, self.is_negative(), &magnitude, exponent);
        }
        let quiet_bit = u128::from(self.is_nan()) << (format.precision() - 2);
        Rounded {
            value: Float::with_sign(format, self.is_negative(), format.infinity_bits() | quiet_bit),
            inexact: false,
        }
    }

    /// The IEEE 754 ordering: the zeros are equal, and a NaN is unordered.
    pub fn compare(self, other: Float) -> Option<Ordering> {
        let format = self.format.max(other.format);
        let lhs = self.bits_in(format);
        let rhs = other.bits_in(format);
        with_ieee_type!(format, Ieee => Ieee::from_bits(lhs).partial_cmp(&Ieee::from_bits(rhs)))
    }

    fn bits_in(self, format: FloatFormat) -> u128 {
        if format == self.format { self.bits } else { self.convert(format).value.bits }
    }
}

macro_rules! binary_operators {
    ($($operator:ident $method:ident),*) => {$(
        /// Rounds to the wider operand's format, ties to even.
        impl ops::$operator for Float {
            type Output = Float;

            fn $method(self, other: Float) -> Float {
                let format = self.format.max(other.format);
let lhs = self.bits_in(format);
let rhs = other.bits_in(format);
                let bits = with_ieee_type!(format, Ieee => {
                    Ieee::from_bits(lhs).$method(Ieee::from_bits(rhs)).value.to_bits()
                });
                Float { format, bits }
            }
        }
    )*};
}

binary_operators!(Add add, Sub sub, Mul mul, Div div);

impl ops::Neg for Float {
    type Output = Float;

    fn neg(self) -> Float {
        Float { format: self.format, bits: self.bits ^ self.format.sign_bit() }
    }
}

/// The shortest decimal that converts back to the same bits, spelt as a Carbon literal; or `inf`, `-inf` or `nan`.
impl fmt::Display for Float {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_nan() {
            return f.write_str("nan");
        }
        if self.is_negative() {
            return write!(f, "-{}", -*self);
        }
        match decimal::shortest(*self) {
            Some(real) => real.fmt(f),
            None => f.write_str("inf"),
        }
    }
}
