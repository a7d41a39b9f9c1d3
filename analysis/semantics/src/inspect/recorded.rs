//! Checking a body or a file's declarations again, with a recorder attached.

use std::ops::Deref;
use std::sync::Arc;

use carbon_syntax::ast::{AstNode, Decl, ImplDecl, NamePart};
use carbon_syntax::{Outline, TextRange, TextSize};
use rustc_hash::FxHashMap;

use super::{Occurrence, Role, Symbol};
use crate::base::db::{Db, File, outline};
use crate::base::pool::EntityId;
use crate::base::report::Report;
use crate::base::span::{Origin, Span};
use crate::check::{self, CheckedBody, FunctionBody, Recorder, Referent, body_input, file_declarations};

/// What was recorded of one body, or of all that is outside the bodies that were cut out.
pub(super) struct Record<'db> {
    pub db: &'db dyn Db,
    pub file: File,
    /// The function of a body.
    pub function: Option<EntityId>,
    origin: Origin,
    recorder: Arc<Recorder>,
}

impl Deref for Record<'_> {
    type Target = Recorder;

    fn deref(&self) -> &Recorder {
        &self.recorder
    }
}

impl<'db> Record<'db> {
    pub(super) fn of_outline(db: &'db dyn Db, file: File) -> Self {
        let recorder = recorded_outline(db, file).recorder.clone();
        Record { db, file, function: None, origin: Origin::Outline(0), recorder }
    }

    /// `index` counts the bodies that were cut out. `None` if the body is that of no function.
    pub(super) fn of_body(db: &'db dyn Db, file: File, index: usize) -> Option<Self> {
        let function = function_of_body(db, file, index)?;
        let recorder = match kept_record(db, file, function) {
            Some(kept) => kept.recorder.clone(),
            None => RecordedBody::new(db, file, function)?.recorder,
        };
        let origin = Origin::File(file.source(db).bodies()[index].range.start().into());
        Some(Record { db, file, function: Some(function), origin, recorder })
    }

    pub(super) fn range(&self, span: Span) -> TextRange {
        self.origin.range(self.db, self.file, span)
    }

    pub(super) fn occurrence(&self, &Occurrence { range, meaning, node }: &Occurrence<Span>) -> Occurrence {
        Occurrence { range: self.range(range), meaning, node }
    }

    /// An offset of the file, as the spans count. One beyond the end is the end.
    pub(super) fn position(&self, offset: TextSize) -> i32 {
        let offset = offset.min(TextSize::of(&**self.file.source(self.db).text()));
        match self.origin {
            Origin::File(start) => u32::from(offset) as i32 - start as i32,
            Origin::Outline(_) => u32::from(self.file.source(self.db).file_to_outline(offset)) as i32,
        }
    }
}

pub(super) fn record_at(db: &dyn Db, file: File, offset: TextSize) -> Record<'_> {
    let body = file.source(db).body_at_file_offset(offset).and_then(|index| Record::of_body(db, file, index));
    body.unwrap_or_else(|| Record::of_outline(db, file))
}

/// The records that can hold something within `range`.
pub(super) fn records_in(db: &dyn Db, file: File, range: TextRange) -> impl Iterator<Item = Record<'_>> {
    let bodies = file.source(db).bodies();
    let first = bodies.partition_point(|body| body.range.end() < range.start());
    let touched = first..bodies.partition_point(|body| body.range.start() <= range.end());
    let is_inside_one = touched
        .clone()
        .any(|index| bodies[index].range.start() < range.start() && range.end() < bodies[index].range.end());
    let outside = (!is_inside_one).then(|| Record::of_outline(db, file));
    outside.into_iter().chain(touched.filter_map(move |index| Record::of_body(db, file, index)))
}

pub(super) fn function_of_body(db: &dyn Db, file: File, index: usize) -> Option<EntityId> {
    placeholders(db, file).get(&file.source(db).bodies()[index].outline_offset.into()).copied()
}

/// The function of each body that was cut out, by the offset of its placeholder.
#[salsa::tracked]
fn placeholders(db: &dyn Db, file: File) -> FxHashMap<u32, EntityId> {
    let placed = |(&function, body): (&EntityId, &FunctionBody)| match body {
        FunctionBody::Deferred { context, offset, .. } if !context.is_thunk() => Some((*offset, function)),
        _ => None,
    };
    file_declarations(db, file).bodies.iter().filter_map(placed).collect()
}

pub(crate) struct RecordedBody {
    recorder: Arc<Recorder>,
    pub checked: CheckedBody,
}

impl RecordedBody {
    fn new(db: &dyn Db, file: File, function: EntityId) -> Option<RecordedBody> {
        let mut recorder = Recorder::default();
        let (checked, reports) = check::deferred_body(db, file, &body_input(db, file, function)?, Some(&mut recorder));
        recorder.has_errors = reports.iter().any(Report::is_error);
        Some(RecordedBody { recorder: Arc::new(recorder), checked })
    }
}

/// `None` for a body that is quick to check again.
pub(crate) fn kept_record(db: &dyn Db, file: File, function: EntityId) -> Option<&RecordedBody> {
    const MIN_BYTES: usize = 8 << 10;
    body_input(db, file, function)?.text.filter(|text| text.len() >= MIN_BYTES)?;
    recorded_body(db, file, function).as_ref()
}

#[salsa::tracked(no_eq, lru = 4)]
fn recorded_body(db: &dyn Db, file: File, function: EntityId) -> Option<RecordedBody> {
    RecordedBody::new(db, file, function)
}

pub(super) struct RecordedOutline {
    pub recorder: Arc<Recorder>,
    /// By the place where each parameter is declared, the entity that it belongs to.
    pub owners: FxHashMap<Span, EntityId>,
}

/// It is kept for the files that were asked about last, and survives edits inside their bodies.
#[salsa::tracked(no_eq, lru = 16)]
pub(super) fn recorded_outline(db: &dyn Db, file: File) -> RecordedOutline {
    let outline = outline(db, file);
    let mut recorder = Recorder::default();
    check::declaration_pass(db, file, outline, Some(&mut recorder));
    let owners = parameter_owners(outline, &recorder);
    RecordedOutline { recorder: Arc::new(recorder), owners }
}

fn parameter_owners(outline: &Outline, recorder: &Recorder) -> FxHashMap<Span, EntityId> {
    let mut entities = FxHashMap::default();
    let mut bindings = Vec::new();
    for name in &recorder.names {
        match name.referent {
            Referent::Symbol(Symbol::Entity(entity)) => _ = entities.insert(name.span, entity),
            Referent::Binding { .. } if name.role == Role::Declaration => bindings.push(name.span),
            _ => {}
        }
    }
    bindings.sort_unstable();
    let mut owners = FxHashMap::default();
    for node in outline.node().descendants() {
        let of_part = NamePart::cast(node).and_then(|part| Some((part.name()?.range(), part.range())));
        let of_impl = || {
            let decl = ImplDecl::cast(node)?;
            Some((Decl::Impl(decl).introducer()?.range(), decl.forall_params()?.range()))
        };
        let Some((name, parameters)) = of_part.or_else(of_impl) else { continue };
        let (Some(&owner), parameters) = (entities.get(&name.into()), Span::from(parameters)) else { continue };
        let from_first = &bindings[bindings.partition_point(|span| span.start < parameters.start)..];
        owners.extend(from_first.iter().take_while(|span| span.end <= parameters.end).map(|&span| (span, owner)));
    }
    owners
}
