//! The bits that every value of an integer has.

use std::ops;

use super::Bounds;

const SIGN: u64 = 1 << 63;

/// Of the low 64 bits of an integer's two's complement. So they don't depend on its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KnownBits {
    /// A mask of those that are always 0.
    pub zeros: u64,
    /// A mask of those that are always 1.
    pub ones: u64,
}

fn low_mask(count: u32) -> u64 {
    u64::MAX.unbounded_shr(64 - count.min(64))
}

impl KnownBits {
    pub(crate) const NONE: KnownBits = KnownBits { zeros: 0, ones: 0 };

    pub(crate) fn exactly(int: i128) -> KnownBits {
        KnownBits { zeros: !(int as u64), ones: int as u64 }
    }

    /// The leading bits in which all the integers agree.
    pub(crate) fn shared_by(bounds: Bounds) -> KnownBits {
        let differing = 128 - (bounds.least ^ bounds.greatest).leading_zeros();
        KnownBits::exactly(bounds.least).only(!low_mask(differing))
    }

    pub(crate) fn multiple_of_power(trailing_zeros: u32) -> KnownBits {
        KnownBits { zeros: low_mask(trailing_zeros), ones: 0 }
    }

    /// A mask of those that never change.
    pub fn known(self) -> u64 {
        self.zeros | self.ones
    }

    fn only(self, mask: u64) -> KnownBits {
        KnownBits { zeros: self.zeros & mask, ones: self.ones & mask }
    }

    /// Only the unbroken run of known bits at the low end.
    pub(crate) fn trailing(self) -> KnownBits {
        self.only(low_mask(self.known().trailing_ones()))
    }

    pub(crate) fn trailing_zeros(self) -> u32 {
        self.zeros.trailing_ones()
    }

    pub(crate) fn join(self, other: KnownBits) -> KnownBits {
        KnownBits { zeros: self.zeros & other.zeros, ones: self.ones & other.ones }
    }

    /// `None` if they contradict each other.
    pub(crate) fn meet(self, other: KnownBits) -> Option<KnownBits> {
        let both = KnownBits { zeros: self.zeros | other.zeros, ones: self.ones | other.ones };
        (both.zeros & both.ones == 0).then_some(both)
    }

    /// Leaves out of some bounds what can't have these bits. They must be within `i64` or `u64`.
    pub(crate) fn tighten(self, bounds: Bounds) -> Option<Bounds> {
        let allowed = if bounds.least >= 0 {
            Bounds { least: self.ones.into(), greatest: (!self.zeros).into() }
        } else {
            let least = self.ones | SIGN & !self.zeros;
            let greatest = !self.zeros & (!SIGN | self.ones);
            Bounds { least: (least as i64).into(), greatest: (greatest as i64).into() }
        };
        let Bounds { least, greatest } = bounds.overlap(allowed)?;
        let mask = self.trailing().known();
        let up = self.ones.wrapping_sub(least as u64) & mask;
        let down = (greatest as u64).wrapping_sub(self.ones) & mask;
        bounds.overlap(Bounds { least: least + i128::from(up), greatest: greatest - i128::from(down) })
    }

    /// The bits after conversion to the type whose range is `whole`.
    pub(crate) fn wrapped(self, whole: Bounds) -> KnownBits {
        let spare = 64 - whole.width();
        self.shifted_left(spare).shifted_right(spare, whole)
    }

    pub(crate) fn shifted_left(self, distance: u32) -> KnownBits {
        KnownBits { zeros: self.zeros << distance | low_mask(distance), ones: self.ones << distance }
    }

    /// As in the type whose range is `whole`.
    pub(crate) fn shifted_right(self, distance: u32, whole: Bounds) -> KnownBits {
        if whole.is_signed() {
            KnownBits { zeros: (self.zeros as i64 >> distance) as u64, ones: (self.ones as i64 >> distance) as u64 }
        } else {
            KnownBits { zeros: !(!self.zeros >> distance), ones: self.ones >> distance }
        }
    }

    /// A bit of the sum is known if those of the operands are, and the least and the greatest sum carry alike into it.
    fn sum(self, other: KnownBits, carry: u64) -> KnownBits {
        let greatest = (!self.zeros).wrapping_add(!other.zeros).wrapping_add(carry);
        let least = self.ones.wrapping_add(other.ones).wrapping_add(carry);
        let never_carried = !(greatest ^ self.zeros ^ other.zeros);
        let always_carried = least ^ self.ones ^ other.ones;
        KnownBits::exactly(least.into()).only(self.known() & other.known() & (never_carried | always_carried))
    }
}

impl ops::Not for KnownBits {
    type Output = KnownBits;

    fn not(self) -> KnownBits {
        KnownBits { zeros: self.ones, ones: self.zeros }
    }
}

impl ops::BitAnd for KnownBits {
    type Output = KnownBits;

    fn bitand(self, other: KnownBits) -> KnownBits {
        KnownBits { zeros: self.zeros | other.zeros, ones: self.ones & other.ones }
    }
}

impl ops::BitOr for KnownBits {
    type Output = KnownBits;

    fn bitor(self, other: KnownBits) -> KnownBits {
        !(!self & !other)
    }
}

impl ops::BitXor for KnownBits {
    type Output = KnownBits;

    fn bitxor(self, other: KnownBits) -> KnownBits {
        self & !other | !self & other
    }
}

impl ops::Add for KnownBits {
    type Output = KnownBits;

    fn add(self, other: KnownBits) -> KnownBits {
        self.sum(other, 0)
    }
}

impl ops::Sub for KnownBits {
    type Output = KnownBits;

    fn sub(self, other: KnownBits) -> KnownBits {
        self.sum(!other, 1)
    }
}
