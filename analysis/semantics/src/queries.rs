//! The queries that check a file: one declaration pass, one query per body, and a last one that joins their reports.

use std::sync::Arc;

use carbon_diagnostics::Kind;
use carbon_syntax::{BodyText, Outline, SyntaxError, TextRange, TextSize};
use rustc_hash::FxHashMap;

use crate::check::{self, BodyContext, CheckedBody, Checker, Obligations, SharedMemo};
use crate::cpp::{self, HeaderPlace};
use crate::db::{Db, File, Program};
use crate::declarations::{Answer, Declarations, FunctionBody, Question};
use crate::diagnostic::{Place, Report, Span};
use crate::flow::{self, Subject};
use crate::ir::Body;
use crate::libraries::{core_files, imports};
use crate::pool::EntityId;

/// An edit inside a body leaves this equal, which is what spares the declaration pass.
#[salsa::tracked]
pub(crate) fn outline(db: &dyn Db, file: File) -> Outline {
    file.source(db).outline().clone()
}

#[salsa::tracked]
pub(crate) fn declarations(db: &dyn Db, file: File) -> Declarations {
    let mut checker = Checker::for_declarations(db, file);
    checker.check_file(outline(db, file));
    checker.into_declarations()
}

/// What an open file's declarations say to the body of `viewpoint`, or with none, at the end of the file.
#[salsa::tracked]
pub(crate) fn answer(db: &dyn Db, file: File, viewpoint: Option<EntityId>, question: Question) -> Answer {
    let declarations = declarations(db, file);
    declarations.answer(question, declarations.moment_of(viewpoint))
}

/// A cache of what depends on `Core` alone. Any change to `Core` makes a new one, and reruns all who used it.
#[salsa::tracked(no_eq)]
pub(crate) fn shared_memo(db: &dyn Db, program: Program) -> SharedMemo {
    program.options(db);
    for &file in core_files(db, program) {
        file.source(db);
    }
    SharedMemo::default()
}

#[derive(PartialEq, Eq)]
pub(crate) struct BodyInput {
    pub context: Arc<BodyContext>,
    /// A thunk has none.
    pub text: Option<BodyText>,
}

#[salsa::tracked]
pub(crate) fn body_input(db: &dyn Db, file: File, function: EntityId) -> Option<BodyInput> {
    let FunctionBody::Deferred { context, offset, .. } = declarations(db, file).bodies.get(&function)? else {
        return None;
    };
    let source = file.source(db);
    let index = source.body_at_outline_offset(TextSize::new(*offset)).filter(|_| !context.is_thunk());
    Some(BodyInput { context: context.clone(), text: index.map(|index| source.bodies()[index].text.clone()) })
}

/// What checking a body leaves behind.
#[derive(Default, PartialEq, Eq)]
pub(crate) struct BodyVerdict {
    pub reports: Vec<Report>,
    pub obligations: Obligations,
    /// The IR, if its values may deserve warnings. Any other is dropped, because few bodies' IR is ever asked for.
    suspect: Option<Box<Body>>,
}

#[salsa::tracked]
pub(crate) fn check_body(db: &dyn Db, file: File, function: EntityId) -> BodyVerdict {
    let Some(input) = body_input(db, file, function) else { return BodyVerdict::default() };
    let (body, reports) = check::deferred_body(db, file, input, None);
    let suspect = flow::may_have_warnings(db, file, &body.ir).then(|| Box::new(body.ir.compacted()));
    BodyVerdict { reports, obligations: body.obligations, suspect }
}

/// The warnings about values in a function, or with none, in the file's initializers. They are apart from
/// [`check_body`] because they depend on the bodies that this one calls.
#[salsa::tracked(returns(deref))]
fn value_warnings(db: &dyn Db, file: File, function: Option<EntityId>) -> Vec<Report> {
    let warnings = |body| Subject { file, body, args: &[], is_initializer: function.is_none() }.warnings(db);
    let unscouted = |body| if flow::may_have_warnings(db, file, body) { warnings(body) } else { Vec::new() };
    match function {
        None => unscouted(&declarations(db, file).initializer.ir),
        Some(function) => match &check_body(db, file, function).suspect {
            Some(body) => warnings(body),
            None => checked_body(db, file, function).as_ref().map_or_else(Vec::new, |body| unscouted(&body.ir)),
        },
    }
}

/// The typed IR of a function or thunk that `file` defines.
#[salsa::tracked]
pub(crate) fn checked_body(db: &dyn Db, file: File, function: EntityId) -> Option<Arc<CheckedBody>> {
    match body_input(db, file, function) {
        Some(input) => Some(Arc::new(check::deferred_body(db, file, input, None).0)),
        None => match declarations(db, file).bodies.get(&function)? {
            FunctionBody::Checked(body) => Some(body.clone()),
            FunctionBody::Deferred { .. } => None,
        },
    }
}

/// What only the end of the file can tell of a body. With no function, the body is the file's initializers.
#[salsa::tracked(returns(deref))]
fn check_obligations(db: &dyn Db, file: File, function: Option<EntityId>) -> Vec<Report> {
    let mut checker = Checker::after_file(db, file);
    match function {
        None => checker.discharge(&declarations(db, file).initializer.obligations),
        Some(function) => {
            if let Some(obligations) = checker.obligations_of(function) {
                checker.discharge(&obligations);
            }
        }
    }
    checker.into_reports()
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub kind: &'static Kind,
    /// `None` for the file as a whole.
    pub range: Option<TextRange>,
    pub message: String,
    pub labels: Vec<Label>,
    pub notes: Vec<String>,
    pub fix: Option<Fix>,
    /// For an error of Clang's, which is reported at an import, its real place.
    pub in_header: Option<Box<HeaderPlace>>,
}

impl Diagnostic {
    pub fn new(kind: &'static Kind, range: Option<TextRange>, message: String) -> Diagnostic {
        Diagnostic { kind, range, message, labels: Vec::new(), notes: Vec::new(), fix: None, in_header: None }
    }
}

/// An edit of the diagnostic's file that removes its cause and doesn't change what the program does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix<Range = TextRange> {
    pub title: String,
    pub range: Range,
    pub replacement: String,
}

/// Another place that bears on a diagnostic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub file: File,
    pub range: TextRange,
    pub text: String,
}

impl From<&SyntaxError> for Diagnostic {
    fn from(error: &SyntaxError) -> Diagnostic {
        let fix = error.respelling().map(Fix::from);
        Diagnostic { fix, ..Diagnostic::new(error.kind, Some(error.range), error.message.clone()) }
    }
}

/// All of a file's diagnostics, in source order.
#[salsa::tracked(returns(deref))]
pub fn diagnostics(db: &dyn Db, file: File) -> Vec<Diagnostic> {
    let (source, declarations) = (file.source(db), declarations(db, file));
    let mut located = Vec::new();
    let mut add = |origin: Origin, reports: &[Report]| {
        located.extend(reports.iter().map(|report| (report.subject, origin.locate(db, file, report))));
    };
    add(Origin::Outline(0), &imports(db, file).reports);
    add(Origin::Outline(0), &declarations.reports);
    if declarations.initializer.obligations.are_due() {
        add(Origin::Outline(0), check_obligations(db, file, None));
    }
    add(Origin::Outline(0), value_warnings(db, file, None));
    let mut is_checked = vec![false; source.bodies().len()];
    for &function in &declarations.functions {
        let (origin, obligations) = match &declarations.bodies[&function] {
            FunctionBody::Checked(body) => {
                add(Origin::Outline(0), value_warnings(db, file, Some(function)));
                (Origin::Outline(0), &body.obligations)
            }
            FunctionBody::Deferred { context, offset, .. } => {
                let origin = match source.body_at_outline_offset(TextSize::new(*offset)) {
                    Some(index) if !context.is_thunk() => {
                        is_checked[index] = true;
                        Origin::File(source.bodies()[index].range.start().into())
                    }
                    _ => Origin::Outline(*offset),
                };
                let verdict = check_body(db, file, function);
                add(origin, &verdict.reports);
                if verdict.suspect.is_some() {
                    add(origin, value_warnings(db, file, Some(function)));
                }
                (origin, &verdict.obligations)
            }
        };
        if obligations.are_due() {
            add(origin, check_obligations(db, file, Some(function)));
        }
    }

    // Some bodies belong to no function that the declaration pass could make sense of.
    let dialect = file.program(db).options(db).dialect;
    let mut syntax_errors = source.outline().errors().to_vec();
    syntax_errors.iter_mut().for_each(|error| error.range = source.outline_range_to_file(error.range));
    for (body, _) in source.bodies().iter().zip(is_checked).filter(|(_, is_checked)| !is_checked) {
        let moved = |error: &SyntaxError| SyntaxError { range: error.range + body.range.start(), ..error.clone() };
        syntax_errors.extend(body.text.parse().errors().iter().map(moved));
    }
    located.extend(syntax_errors.iter().filter(|error| error.applies_to(dialect)).map(|error| (None, error.into())));

    located.extend(cpp::diagnostics(db, file).into_iter().map(|diagnostic| (None, diagnostic)));

    located.sort_by_key(|(_, diagnostic)| diagnostic.range.map(TextRange::start));
    let mut first_places = FxHashMap::default();
    located.retain(|(subject, diagnostic)| {
        subject.is_none_or(|subject| *first_places.entry(subject).or_insert(diagnostic.range) == diagnostic.range)
    });
    let mut diagnostics: Vec<_> = located.into_iter().map(|(_, diagnostic)| diagnostic).collect();
    diagnostics.dedup();
    diagnostics
}

/// What a span counts from.
#[derive(Clone, Copy)]
pub(crate) enum Origin {
    Outline(u32),
    File(u32),
}

impl Origin {
    pub(crate) fn range(self, db: &dyn Db, file: File, span: Span) -> TextRange {
        let (Origin::Outline(base) | Origin::File(base)) = self;
        let at = |offset| TextSize::new(base.saturating_add_signed(offset));
        let range = TextRange::new(at(span.start), at(span.end.max(span.start)));
        match self {
            Origin::Outline(_) => file.source(db).outline_range_to_file(range),
            Origin::File(_) => range,
        }
    }

    pub(crate) fn locate(self, db: &dyn Db, file: File, report: &Report) -> Diagnostic {
        let label = |(place, text): &(Place, String)| {
            let (file, range) = match *place {
                Place::Span(span) => (file, self.range(db, file, span)),
                Place::Entity(entity) => location(db, entity).map(|location| (location.file, location.name))?,
            };
            Some(Label { file, range, text: text.clone() })
        };
        Diagnostic {
            kind: report.kind,
            range: report
                .span
                .map(|span| if report.is_in_outline { Origin::Outline(0) } else { self }.range(db, file, span)),
            message: report.message.clone(),
            labels: report.labels.iter().filter_map(label).collect(),
            notes: report.notes.clone(),
            in_header: None,
            fix: report.fix.clone().map(|Fix { title, range, replacement }| Fix {
                title,
                range: self.range(db, file, range),
                replacement,
            }),
        }
    }
}

/// Where an entity is declared, in file offsets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    pub file: File,
    pub name: TextRange,
    pub declaration: TextRange,
    /// Its definition, if that is in this file.
    pub definition: Option<TextRange>,
}

/// The first declaration of anything but a namespace.
pub fn location(db: &dyn Db, entity: EntityId) -> Option<Location> {
    location_in(db, db.pool().key(entity).file?, entity)
}

/// The entity's first declaration in `file`.
pub fn location_in(db: &dyn Db, file: File, entity: EntityId) -> Option<Location> {
    let site = declarations(db, file).sites.get(&entity)?;
    let range = |span| Origin::Outline(0).range(db, file, span);
    let (name, declaration, definition) = (range(site.name), range(site.declaration), site.definition.map(range));
    Some(Location { file, name, declaration, definition })
}

/// The functions that a file defines with a body, and its thunks, in order.
pub fn functions(db: &dyn Db, file: File) -> &[EntityId] {
    &declarations(db, file).functions
}

/// Checks one of [`functions`] ahead of [`diagnostics`], so that threads can share the bodies of a large file.
pub fn prepare_body(db: &dyn Db, file: File, function: EntityId) {
    if check_body(db, file, function).suspect.is_some() {
        value_warnings(db, file, Some(function));
    }
}
