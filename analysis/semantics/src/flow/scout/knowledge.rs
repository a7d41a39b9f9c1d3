//! What the scout keeps of one value.

use crate::flow::machine::value::Bounds;

/// The most that the machine might know of a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Knowledge {
    Nothing,
    /// A range that takes in all these integers.
    Covers(Bounds),
    /// Anything in one round of a loop, but nothing that holds for all rounds.
    EachRound,
    Anything,
}

use Knowledge::*;

impl Knowledge {
    /// For a value that may come from either of two places.
    pub(super) fn or(self, other: Knowledge) -> Knowledge {
        match (self, other) {
            (EachRound, EachRound) => EachRound,
            (Nothing, only) | (only, Nothing) => only.lasting(),
            (Covers(one), Covers(other)) => one.overlap(other).map_or(Anything, Covers),
            _ => Anything,
        }
    }

    /// For a value that is stored or computed with, and so may outlive its round.
    pub(super) fn lasting(self) -> Knowledge {
        if self == EachRound { Anything } else { self }
    }

    /// The integers that are sure to be possible, given the range of the type.
    pub(super) fn possible(self, whole: Option<Bounds>) -> Option<Bounds> {
        match self {
            Nothing => whole,
            Covers(bounds) => Some(bounds),
            EachRound | Anything => None,
        }
    }

    pub(super) fn may_be_exact(self) -> bool {
        self != Nothing && !matches!(self, Covers(bounds) if bounds.least < bounds.greatest)
    }
}
