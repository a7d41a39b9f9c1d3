//! What LLVM tells about a listing: why the code is as it is, and how fast.

use serde::{Deserialize, Serialize};

use crate::Position;

/// A decision of the optimizer.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Remark {
    /// The loop or the call that it is about, or what in a loop is to blame.
    pub position: Position,
    /// It says what was not done, and why.
    pub is_missed: bool,
    /// For the user.
    pub message: String,
}

/// A loop of a listing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Loop {
    /// The line of the label at which each round starts.
    pub header: usize,
    /// The loop around it, by its index.
    pub parent: Option<usize>,
    /// The lines of its code, without those of the loops inside it.
    pub lines: Vec<usize>,
    /// How long a round takes, if that was asked for.
    pub estimate: Option<Estimate>,
}

/// How long some instructions take, by the scheduling model of a CPU.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Estimate {
    /// In hundredths of a cycle.
    pub centicycles: u64,
    /// How many were run.
    pub instructions: usize,
    /// What keeps them from being faster, if they run again and again.
    pub bottleneck: Option<Bottleneck>,
    /// Some are calls, whose callees are not counted.
    pub has_calls: bool,
}

/// What limits the speed of a loop.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bottleneck {
    /// Instructions wait for the results of others. Otherwise a round would take so many hundredths of a cycle.
    Latency(u64),
    /// The model has these names for the units that are busy all the time.
    Units(Vec<String>),
    /// The CPU starts only so many operations in a cycle.
    Width(u32),
}
