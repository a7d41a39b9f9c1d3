//! Integer types, and the reading and printing of integers.

use std::fmt;

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, Sign, UBig};

/// The widest integer type, and the limit on a `Core.IntLiteral`.
pub const MAX_INT_WIDTH: u32 = 1 << 23;

/// The primitive type of an integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IntType {
    /// `Core.IntLiteral`, which is signed and has up to [`MAX_INT_WIDTH`] bits.
    Literal,
    /// The width is from 1 to [`MAX_INT_WIDTH`]; see [`crate::check_int_width`].
    Sized {
        /// Whether it is `iN`, and not `uN`.
        signed: bool,
        /// The `N`: how many bits it has.
        width: u32,
    },
}

impl IntType {
    /// `iN`
    pub const fn signed(width: u32) -> IntType {
        IntType::Sized { signed: true, width }
    }

    /// `uN`
    pub const fn unsigned(width: u32) -> IntType {
        IntType::Sized { signed: false, width }
    }

    /// Whether it has negative values, as a literal does.
    pub fn is_signed(self) -> bool {
        !matches!(self, IntType::Sized { signed: false, .. })
    }

    /// How many bits it has. For a literal, that is the most that one may have.
    pub fn width(self) -> u32 {
        match self {
            IntType::Literal => MAX_INT_WIDTH,
            IntType::Sized { width, .. } => width,
        }
    }

    /// Whether `value` is in the type's range.
    pub fn contains(self, value: &IBig) -> bool {
        let width = self.width() as usize;
        if self.is_signed() {
            signed_width(value) <= width
        } else {
            value.sign() == Sign::Positive && value.bit_len() <= width
        }
    }

    /// The value of this type that has the same low bits.
    pub fn wrap(self, value: IBig) -> IBig {
        if self.contains(&value) {
            return value;
        }
        let width = self.width() as usize;
        let mask = IBig::from(UBig::ones(width));
        let low_bits = value & &mask;
        if self.is_signed() && low_bits.bit_len() == width { low_bits | !mask } else { low_bits }
    }
}

impl fmt::Display for IntType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            IntType::Literal => f.write_str("Core.IntLiteral"),
            IntType::Sized { signed, width } if width % 8 == 0 => {
                write!(f, "{}{width}", if signed { 'i' } else { 'u' })
            }
            IntType::Sized { signed, width } => write!(f, "Core.{}({width})", if signed { "Int" } else { "UInt" }),
        }
    }
}

/// The width of the narrowest signed type that holds the value.
pub(crate) fn signed_width(value: &IBig) -> usize {
    1 + if value.sign() == Sign::Negative { (!value).bit_len() } else { value.bit_len() }
}

/// Reads digits without a sign or prefix, skipping `_`. `None` if there are none, or one is not of this radix.
pub fn parse_int(radix: u32, digits: &str) -> Option<IBig> {
    let is_digits = digits.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let has_digit = digits.bytes().any(|byte| byte != b'_');
    (is_digits && has_digit).then(|| IBig::from_str_radix(digits, radix).ok()).flatten()
}

/// Prints an integer in decimal, or only its two ends and its size if it is huge.
pub struct Abbreviated<'a>(pub &'a IBig);

impl Abbreviated<'_> {
    const MAX_BITS_IN_FULL: usize = 512;
    /// Finding the leading decimal digits of anything longer is too slow for a hover.
    const MAX_BITS_IN_DECIMAL: usize = 1 << 15;
    const DIGITS_AT_EACH_END: usize = 16;
}

impl fmt::Display for Abbreviated<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bits = self.0.bit_len();
        if bits <= Self::MAX_BITS_IN_FULL {
            return write!(f, "{}", self.0);
        }
        let sign = if self.0.sign() == Sign::Negative { "-" } else { "" };
        let magnitude = self.0.unsigned_abs();
        let shown = Self::DIGITS_AT_EACH_END;
        if bits <= Self::MAX_BITS_IN_DECIMAL {
            let digits = magnitude.to_string();
            write!(f, "{sign}{}…{} ({} digits)", &digits[..shown], &digits[digits.len() - shown..], digits.len())
        } else {
            let head = &magnitude >> (4 * (bits.div_ceil(4) - shown));
            let tail = magnitude & UBig::ones(4 * shown);
            write!(f, "{sign}0x{head:X}…{tail:0shown$X} ({bits} bits)")
        }
    }
}
