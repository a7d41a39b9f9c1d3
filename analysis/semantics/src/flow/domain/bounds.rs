//! Intervals of integers.

use std::fmt;

use carbon_builtins::IntType;

/// An inclusive range of integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// The lower end.
    pub least: i128,
    /// The upper end.
    pub greatest: i128,
}

impl Bounds {
    pub(crate) fn exactly(int: i128) -> Bounds {
        Bounds { least: int, greatest: int }
    }

    /// From 0 up to `end`, which is left out.
    pub(crate) fn below(end: impl Into<i128>) -> Bounds {
        Bounds { least: 0, greatest: end.into() - 1 }
    }

    /// `None` for a type of more than 64 bits, whose values only the builtin registry computes with.
    pub fn of_type(ty: IntType) -> Option<Bounds> {
        let IntType::Sized { signed, width: width @ ..=64 } = ty else { return None };
        let limit = 1 << (width - u32::from(signed));
        Some(Bounds { least: if signed { -limit } else { 0 }, greatest: limit - 1 })
    }

    /// The number of bits of the type whose range this is.
    #[inline]
    pub(crate) fn width(self) -> u32 {
        128 - (self.greatest - self.least).leading_zeros()
    }

    /// Whether the type whose range this is has a sign.
    #[inline]
    pub(crate) fn is_signed(self) -> bool {
        self.least < 0
    }

    #[inline]
    pub(crate) fn single(self) -> Option<i128> {
        (self.least == self.greatest).then_some(self.least)
    }

    #[inline]
    pub(crate) fn contains(self, int: i128) -> bool {
        self.least <= int && int <= self.greatest
    }

    pub(crate) fn covers(self, other: Bounds) -> bool {
        self.least <= other.least && other.greatest <= self.greatest
    }

    pub(crate) fn hull(self, other: Bounds) -> Bounds {
        Bounds { least: self.least.min(other.least), greatest: self.greatest.max(other.greatest) }
    }

    pub(crate) fn overlap(self, other: Bounds) -> Option<Bounds> {
        let common = Bounds { least: self.least.max(other.least), greatest: self.greatest.min(other.greatest) };
        (common.least <= common.greatest).then_some(common)
    }

    /// The integer with the same low bits in the type whose range this is.
    #[inline]
    pub(crate) fn wrap(self, int: i128) -> i128 {
        (int.wrapping_sub(self.least) & (self.greatest - self.least)) + self.least
    }

    /// Bounds on what each of `exact` wraps to in the type whose range this is.
    pub(crate) fn wrap_all(self, exact: Bounds) -> Bounds {
        let wrapped = Bounds { least: self.wrap(exact.least), greatest: self.wrap(exact.greatest) };
        let stays_whole = exact.greatest.checked_sub(exact.least) == Some(wrapped.greatest - wrapped.least);
        if stays_whole { wrapped } else { self }
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Bounds { least, greatest } = self;
        if least == greatest { write!(f, "{least}") } else { write!(f, "{least} to {greatest}") }
    }
}
