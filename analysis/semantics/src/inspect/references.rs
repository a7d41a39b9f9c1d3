//! The names in the source, and what each refers to.

use carbon_syntax::{TextRange, TextSize};

use super::recorded::{Record, record_at, recorded_outline, records_in};
use super::{Meaning, Role, Symbol};
use crate::base::db::{Db, File};
use crate::base::pool::EntityId;
use crate::base::span::{Origin, Span};
use crate::check::{NameRecord, Referent};

/// A name in the source, and what it refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reference {
    /// One token.
    pub range: TextRange,
    /// What it refers to.
    pub symbol: Symbol,
    /// Whether it declares, reads or writes that.
    pub role: Role,
    /// Its type and value there.
    pub meaning: Meaning,
    /// The function whose body holds it.
    pub within: Option<EntityId>,
}

/// The name or operator that holds the character at `offset`, or else the name that ends there.
pub fn reference_at(db: &dyn Db, file: File, offset: TextSize) -> Option<Reference> {
    let record = record_at(db, file, offset);
    let position = record.position(offset);
    let around = record.names.iter().rev().filter(|name| name.span.contains(position));
    // In `a+b`, a cursor after `a` is more likely meant for that than for the operator.
    let name = around.min_by_key(|name| (name.role == Role::Implied, name.span.end == position))?;
    record.locate(name)
}

/// The references that touch `range`, in source order.
pub fn references_in(db: &dyn Db, file: File, range: TextRange) -> Vec<Reference> {
    let mut found = Vec::new();
    for record in records_in(db, file, range) {
        let start = record.position(range.start());
        let end = record.position(range.end());
        found.extend(record.references(|span| span.end >= start && span.start <= end));
    }
    found.retain(|reference| reference.range.intersect(range).is_some());
    in_source_order(found)
}

/// The references at the tokens that start at `offsets`, which must be sorted. Only the bodies that hold one of them
/// are checked.
pub fn references_where(db: &dyn Db, file: File, offsets: &[TextSize]) -> Vec<Reference> {
    references_and_errors_where(db, file, offsets).0
}

/// Like [`references_where`], and also tells whether one of those bodies has an error.
pub fn references_and_errors_where(db: &dyn Db, file: File, offsets: &[TextSize]) -> (Vec<Reference>, bool) {
    let source = file.source(db);
    let mut bodies: Vec<_> = offsets.iter().map(|&offset| source.body_at_file_offset(offset)).collect();
    bodies.sort_unstable();
    bodies.dedup();
    let record = |body| match body {
        Some(index) => Record::of_body(db, file, index),
        None => Some(Record::of_outline(db, file)),
    };
    let mut has_errors = false;
    let mut found = Vec::new();
    for record in bodies.into_iter().filter_map(record) {
        has_errors |= record.has_errors;
        found.extend(record.references(|span| offsets.binary_search(&record.range(span).start()).is_ok()));
    }
    (in_source_order(found), has_errors)
}

fn in_source_order(mut found: Vec<Reference>) -> Vec<Reference> {
    found.sort_by_key(|reference| reference.range.start());
    found.dedup_by_key(|reference| reference.range.start());
    found
}

impl Record<'_> {
    /// The latest first, since that one counts where a name was checked twice.
    fn references(&self, is_wanted: impl Fn(Span) -> bool) -> impl Iterator<Item = Reference> {
        self.names.iter().rev().filter(move |name| is_wanted(name.span)).filter_map(|name| self.locate(name))
    }

    fn locate(&self, &NameRecord { span, referent, role, meaning, within }: &NameRecord) -> Option<Reference> {
        let db = self.db;
        let file = self.file;
        let symbol = match (referent, self.function) {
            (Referent::Symbol(symbol), _) => symbol,
            (Referent::Binding { declaration, .. }, Some(_)) if declaration.start > 0 => {
                Symbol::Local { file, declaration: self.range(declaration) }
            }
            (Referent::Binding { name, index, mut declaration }, function) => {
                let outline = recorded_outline(db, file);
                if let Some(function) = function {
                    declaration = *outline.recorder.contexts.get(&function)?.get(index)?;
                }
                match outline.owners.get(&declaration) {
                    Some(&owner) => Symbol::Parameter { owner, name },
                    None => Symbol::Local { file, declaration: Origin::Outline(0).range(db, file, declaration) },
                }
            }
        };
        Some(Reference { range: self.range(span), symbol, role, meaning, within })
    }
}
