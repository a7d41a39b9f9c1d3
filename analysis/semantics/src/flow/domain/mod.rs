//! What is known of an integer of at most 64 bits: an interval and some of its bits. The survey and the machine both
//! compute with this.

mod bits;
mod bounds;
mod operator;

use std::cmp::Ordering;

use carbon_builtins::lowering::Comparison;

pub use self::bits::KnownBits;
pub use self::bounds::Bounds;
pub(crate) use self::operator::{Operator, divides, shifts};

/// The integers within some bounds that have certain bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Integers {
    /// No value is outside these.
    pub bounds: Bounds,
    /// What every value has, as 64 bits of two's complement.
    pub bits: KnownBits,
}

impl Integers {
    pub(crate) fn exactly(int: i128) -> Integers {
        Integers { bounds: Bounds::exactly(int), bits: KnownBits::exactly(int) }
    }

    pub(crate) fn within(bounds: Bounds) -> Integers {
        Integers { bounds, bits: KnownBits::shared_by(bounds) }
    }

    /// Lets the bounds and the bits tighten each other. `None` if no integer has both.
    pub(crate) fn new(bounds: Bounds, bits: KnownBits) -> Option<Integers> {
        let bits = bits.meet(KnownBits::shared_by(bounds))?;
        let bounds = bits.tighten(bounds)?;
        Some(Integers { bounds, bits: bits.meet(KnownBits::shared_by(bounds))? })
    }

    /// The value, if there is only one.
    pub fn single(&self) -> Option<i128> {
        self.bounds.single()
    }

    pub(crate) fn contains(&self, int: i128) -> bool {
        self.bounds.contains(int) && self.bits.meet(KnownBits::exactly(int)).is_some()
    }

    pub(crate) fn covers(&self, other: &Integers) -> bool {
        self.join(other) == *self
    }

    /// A set that covers both.
    pub(crate) fn join(&self, other: &Integers) -> Integers {
        Integers { bounds: self.bounds.hull(other.bounds), bits: self.bits.join(other.bits) }
    }

    /// `None` if they have no integer in common.
    pub(crate) fn meet(&self, other: &Integers) -> Option<Integers> {
        Integers::new(self.bounds.overlap(other.bounds)?, self.bits.meet(other.bits)?)
    }

    /// Those of these integers for which the comparison with one of `other` can hold.
    pub(crate) fn satisfying(&self, comparison: Comparison, other: &Integers) -> Option<Integers> {
        let Bounds { least, greatest } = self.bounds;
        let allowed = match comparison {
            Comparison::Equal => return self.meet(other),
            Comparison::NotEqual => match other.single() {
                Some(excluded) if excluded == least => Bounds { least: least + 1, greatest },
                Some(excluded) if excluded == greatest => Bounds { least, greatest: greatest - 1 },
                _ => self.bounds,
            },
            Comparison::Less => Bounds { least, greatest: other.bounds.greatest - 1 },
            Comparison::LessOrEqual => Bounds { least, greatest: other.bounds.greatest },
            Comparison::Greater => Bounds { least: other.bounds.least + 1, greatest },
            Comparison::GreaterOrEqual => Bounds { least: other.bounds.least, greatest },
        };
        match self.bounds.overlap(allowed)? {
            bounds if bounds == self.bounds => Some(*self),
            bounds => Integers::new(bounds, self.bits),
        }
    }

    /// The outcome of a comparison, if all values give the same.
    pub(crate) fn decide(&self, comparison: Comparison, other: &Integers) -> Option<bool> {
        let may_be_equal = self.bounds.overlap(other.bounds).is_some() && self.bits.meet(other.bits).is_some();
        let orderings = [
            (self.bounds.least < other.bounds.greatest, Ordering::Less),
            (may_be_equal, Ordering::Equal),
            (self.bounds.greatest > other.bounds.least, Ordering::Greater),
        ];
        let mut outcomes = orderings.into_iter().filter(|it| it.0).map(|(_, it)| comparison.holds(Some(it)));
        let first = outcomes.next()?;
        outcomes.all(|outcome| outcome == first).then_some(first)
    }
}

pub(crate) fn is_equality(comparison: Comparison) -> bool {
    matches!(comparison, Comparison::Equal | Comparison::NotEqual)
}

/// The comparison of integers that holds exactly when this one doesn't.
pub(crate) fn negated(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Equal => Comparison::NotEqual,
        Comparison::NotEqual => Comparison::Equal,
        Comparison::Less => Comparison::GreaterOrEqual,
        Comparison::LessOrEqual => Comparison::Greater,
        Comparison::Greater => Comparison::LessOrEqual,
        Comparison::GreaterOrEqual => Comparison::Less,
    }
}

/// The same comparison with its operands swapped.
pub(crate) fn mirrored(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Equal | Comparison::NotEqual => comparison,
        Comparison::Less => Comparison::Greater,
        Comparison::LessOrEqual => Comparison::GreaterOrEqual,
        Comparison::Greater => Comparison::Less,
        Comparison::GreaterOrEqual => Comparison::LessOrEqual,
    }
}
