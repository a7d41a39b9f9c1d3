//! What is at a position. The body or the declaration pass around it is checked again, with a recorder attached, so
//! that little needs to be kept for an editor's sake.

mod among_locals;
mod completion;
pub mod known;
mod recorded;
mod references;
mod relations;

use carbon_syntax::{TextRange, TextSize};

pub use self::completion::candidates_at;
pub(crate) use self::recorded::kept_record;
use self::recorded::{record_at, records_in};
pub use self::references::{Reference, reference_at, references_and_errors_where, references_in, references_where};
pub use self::relations::*;
use crate::base::db::{Db, File};
use crate::base::pool::{EntityId, EntityKind};
pub use crate::check::{
    Candidate, CandidateSource, Candidates, Expectation, Item, LocalKind, Meaning, Node, Occurrence, Role, Symbol,
    Target,
};
use crate::check::{file_declarations, location_in};

/// The smallest expression or declared name that holds the character at `offset`, or else ends there.
pub fn occurrence_at(db: &dyn Db, file: File, offset: TextSize) -> Option<Occurrence> {
    let record = record_at(db, file, offset);
    let position = record.position(offset);
    let around = record.occurrences.iter().rev().filter(|it| it.range.contains(position));
    around.min_by_key(|it| (it.range.end == position, it.range.end - it.range.start)).map(|it| record.occurrence(it))
}

/// Every occurrence that touches `range`, one for each span. They are in source order, each before its parts.
pub fn occurrences_in(db: &dyn Db, file: File, range: TextRange) -> Vec<Occurrence> {
    let mut found = Vec::new();
    for record in records_in(db, file, range) {
        let start = record.position(range.start());
        let end = record.position(range.end());
        let near = record.occurrences.iter().rev().filter(|it| it.range.end >= start && it.range.start <= end);
        let located = near.map(|it| record.occurrence(it));
        found.extend(located.filter(|it| it.range.intersect(range).is_some()));
    }
    found.sort_by_key(|it| (it.range.start(), std::cmp::Reverse(it.range.end())));
    found.dedup_by_key(|it| it.range);
    found
}

/// That of the expression that has exactly this range.
pub fn meaning_of(db: &dyn Db, file: File, range: TextRange) -> Option<Meaning> {
    occurrences_in(db, file, range).into_iter().find(|it| it.range == range).map(|it| it.meaning)
}

/// What is expected of the expressions in the body, or else in the declarations, around `offset`.
pub fn expectations_around(db: &dyn Db, file: File, offset: TextSize) -> Vec<Expectation> {
    let record = record_at(db, file, offset);
    let locate = |&Expectation { ty, expression, reported_at }| Expectation {
        ty,
        expression: record.range(expression),
        reported_at: record.range(reported_at),
    };
    let mut found: Vec<_> = record.expectations.values().map(locate).collect();
    found.sort_by_key(|it| (it.expression.start(), std::cmp::Reverse(it.expression.end())));
    found
}

/// The innermost function whose definition holds `offset`.
pub fn function_at(db: &dyn Db, file: File, offset: TextSize) -> Option<EntityId> {
    let functions =
        file_declarations(db, file).functions.iter().filter(|&&it| db.pool().key(it).kind == EntityKind::Function);
    let ranges = functions.filter_map(|&function| Some((location_in(db, file, function)?.definition?, function)));
    ranges.filter(|(range, _)| range.contains_inclusive(offset)).min_by_key(|(range, _)| range.len()).map(|(_, it)| it)
}
