//! Where a run is: in which call, and on which path through the subject.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::memory::{Changes, Checkpoint};
use super::value::{Address, Value};
use crate::base::db::File;
use crate::base::ir::ExprId;
use crate::base::pool::EntityId;
use crate::base::report::Report;
use crate::flow::faults::Failure;
use crate::flow::resolver::Callee;

/// The running function.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The address of its first slot.
    pub slots: Address,
    /// The object for its result, and then the result.
    pub result: Value,
    /// How many calls are under way.
    pub depth: u32,
    /// Estimates the use of the native stack, in nodes.
    pub nesting: u32,
}

impl Frame {
    pub const SUBJECT: Frame = Frame { slots: 0, result: Value::Unknown, depth: 0, nesting: 0 };
}

/// The paths through the subject, which is the only body that may take both sides of a condition.
#[derive(Default)]
pub(super) struct PathState {
    /// The cells below this are the subject's names.
    pub subject_slots: Address,
    /// The loops around the current statement, the innermost last.
    pub loops: Vec<RoundEnds>,
    /// How many paths have left a block early.
    pub exits: u32,
    /// How many of those have left the subject.
    pub returns: u32,
    /// The round of the innermost loop that is being unrolled. Values then hold for that round only.
    pub round: Option<u64>,
    /// This round might not get here.
    pub is_in_doubt: bool,
    /// Only a loop's condition is wanted, and the state is thrown away.
    pub is_probing: bool,
}

/// The ways in which one round of a loop in the subject can end.
pub(super) struct RoundEnds {
    pub start: Checkpoint,
    pub leaving: Vec<Changes>,
    pub repeating: Vec<Changes>,
}

#[derive(Default)]
pub(super) struct Globals {
    /// Those that have been asked for.
    pub values: FxHashMap<EntityId, Value>,
    /// The file and the statement of the initializer that is running. Later globals have no value yet.
    pub initializing: Option<(File, usize)>,
}

/// The warnings of a run.
#[derive(Default)]
pub(super) struct Findings {
    pub are_wanted: bool,
    /// Each with the expression that it is about.
    pub reports: Vec<(ExprId, Report)>,
    /// A warning was held back, because it is not certain from one round of a loop.
    pub has_withheld: bool,
}

/// An operation without a value, which has stopped a callee.
pub(super) struct Fault {
    pub failure: Failure,
    /// The operation, and then each call that led to it, up to the subject's.
    pub sites: Vec<ExprId>,
    /// What the last of those calls.
    pub callee: Option<Arc<Callee>>,
}
