//! The code of the function at a position.

use std::collections::HashMap;
use std::sync::Arc;

use carbon_lower::SourceMap;
use carbon_semantics::FileRange;
use carbon_semantics::inspect::function_at;
use carbon_semantics::pool::EntityId;
use carbon_semantics::{File, location_in};
use carbon_syntax::TextRange;
use carbon_workspace::host::Host;
use carbon_workspace::project::is_bundled;
use carbon_workspace::views::{Code, Failure, HintKind, Options, Plan, Reason, Row, Setup, Size, Subject, Work};
use ls_types::{Location, Position, Range, TextDocumentIdentifier, Uri};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::cpp::CppLocator;
use super::{Views, not_open, rejection};
use crate::locator::Locator;
use crate::snapshot::{self, Snapshot};
use crate::text::Text;
use crate::uri::document_path;
use crate::{Error, Result};

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Params {
    pub text_document: TextDocumentIdentifier,
    pub position: Position,
    #[serde(flatten)]
    pub options: Options,
}

#[derive(Deserialize)]
pub struct DiffParams {
    #[serde(flatten)]
    left: Params,
    against: Options,
}

#[derive(Serialize)]
pub struct CodeView {
    #[serde(flatten)]
    about: About,
    pub configuration: String,
    language: &'static str,
    text: String,
    lines: Vec<Option<Source>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<Size>,
    hints: Vec<SourceHint>,
    jumps: Vec<(usize, usize)>,
}

#[derive(PartialEq, Serialize)]
struct SourceHint {
    location: Location,
    kind: HintKind,
    message: String,
}

#[derive(Serialize)]
pub struct CodeDiff {
    left: CodeView,
    right: CodeView,
    unified: CodeView,
}

#[derive(Clone, Serialize)]
pub struct About {
    pub function: String,
    range: Range,
    version: i32,
    specifics: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    specific: Option<String>,
    pub notes: Vec<String>,
}

#[derive(Serialize)]
struct Source {
    range: Range,
    #[serde(skip_serializing_if = "Option::is_none")]
    inlined: Option<Location>,
}

/// A place that needs no snapshot. Few places outlive the optimizer, so each is converted only when it is shown.
#[derive(Clone)]
pub struct Located {
    /// `None` in the bundled `Core`.
    pub(super) document: Option<Arc<(Uri, Text)>>,
    pub range: TextRange,
    pub is_in_viewed_file: bool,
}

impl Located {
    pub fn location(&self) -> Option<Location> {
        self.document.as_deref().map(|(uri, text)| Location::new(uri.clone(), text.range(self.range)))
    }
}

pub struct Shown {
    pub about: About,
    pub setup: Setup,
    pub code: Code<Located>,
    /// The text of the document.
    pub source: Arc<str>,
}

struct Prepared {
    about: About,
    setup: Setup,
    work: Work,
    sources: SourceMap<Located>,
    cpp: CppLocator,
    source: Arc<str>,
}

impl Shown {
    pub fn to_protocol(&self) -> CodeView {
        self.view_of(&self.code, self.setup.syntax().language)
    }

    /// Every line of this and of `other`, marked as in a unified diff.
    pub fn diff(&self, host: &dyn Host, other: &Shown) -> CodeView {
        self.view_of(&self.code.diff(host, &other.code), "diff")
    }

    fn view_of(&self, code: &Code<Located>, language: &'static str) -> CodeView {
        let source = |Row { places, .. }: &Row<Located>| {
            let outermost = places.iter().rposition(|place| place.is_in_viewed_file)?;
            let inlined = places[..outermost].iter().find_map(Located::location);
            Some(Source { range: places[outermost].location()?.range, inlined })
        };
        let about = self.about.clone();
        let configuration = code.title.clone();
        let lines = code.lines.iter().map(source).collect();
        let mut hints = Vec::<SourceHint>::new();
        for (hint, location) in code.hints.iter().filter_map(|hint| Some((hint, hint.place.location()?))) {
            let is_on_its_line = |it: &&SourceHint| {
                it.location.uri == location.uri && it.location.range.start.line == location.range.start.line
            };
            if !hints.iter().filter(is_on_its_line).any(|it| it.message == hint.message) {
                hints.push(SourceHint { location, kind: hint.kind, message: hint.message.clone() });
            }
        }
        CodeView {
            about,
            configuration,
            language,
            text: code.text(),
            lines,
            size: code.size,
            hints,
            jumps: code.jumps(),
        }
    }
}

impl Views {
    pub(super) async fn view(&self, Params { text_document, position, options }: Params) -> Result<Shown> {
        self.view_of(text_document.uri, options, move |it| function_at_position(it, position)).await
    }

    /// The code of the function that `choose` finds in a document.
    pub(super) async fn view_of(
        &self,
        uri: Uri,
        options: Options,
        choose: impl Fn(&Snapshot) -> Result<Function, Failure> + Send + Sync + 'static,
    ) -> Result<Shown> {
        let options = options.or(self.settings().options);
        let chosen = options.clone();
        // A generic's specifics may be anywhere in the workspace.
        let target = |config: &_| chosen.target(config);
        let prepare = move |it: &Snapshot| prepare(it, &options, &choose);
        let prepared = snapshot::read_workspace_for_target(&self.shared, &uri, target, prepare).await?;
        let Prepared { mut about, setup, work, sources, mut cpp, source } = prepared.ok_or_else(not_open)??;
        let listing = match work {
            Work::Done(listing) => Arc::new(listing),
            Work::ForWorker(request) => {
                let key = self.listings.key(&request);
                match self.listings.get(key) {
                    Some(known) => known,
                    None => {
                        let worker = self.worker.lock_arc().await;
                        // Typing is faster than LLVM, so requests that have waited are often out of date.
                        self.require_version(&uri, about.version)?;
                        let failed = |error| rejection(&Failure::of_worker(&format!("`{}`", about.function), error));
                        let mut listings =
                            self.on_worker(worker, |worker| worker.compile(request)).await?.map_err(failed)?;
                        self.listings.insert(key, Arc::new(listings.pop().unwrap_or_default()))
                    }
                }
            }
        };
        about.notes.extend_from_slice(&listing.notes);
        let code = Code::new(&listing, &sources, &setup, |line| cpp.locate(&*self.shared.host, &source, line));
        Ok(Shown { code, about, setup, source })
    }

    pub async fn code_view(&self, params: Params) -> Result<CodeView> {
        self.view(params).await.map(|shown| shown.to_protocol())
    }

    pub async fn diff(&self, params: DiffParams) -> Result<CodeDiff> {
        let other =
            Params { options: params.against.compared_with(params.left.options.clone()), ..params.left.clone() };
        let (left, right) = futures::try_join!(self.view(params.left), self.view(other))?;
        let unified = left.diff(&*self.shared.host, &right);
        Ok(CodeDiff { left: left.to_protocol(), right: right.to_protocol(), unified })
    }

    pub(super) fn require_version(&self, uri: &Uri, version: i32) -> Result<()> {
        let current = self.shared.session.lock().documents.get(&document_path(uri)).map(|document| document.version);
        if current.is_none_or(|current| current == version) { Ok(()) } else { Err(Error::content_modified()) }
    }
}

/// A function that has a definition.
#[derive(Clone, Copy)]
pub struct Function {
    pub file: File,
    pub entity: EntityId,
    definition: TextRange,
}

impl Function {
    pub fn new(snapshot: &Snapshot, file: File, entity: EntityId) -> Option<Function> {
        Some(Function { file, entity, definition: location_in(&snapshot.db, file, entity)?.definition? })
    }
}

pub fn function_at_position(snapshot: &Snapshot, position: Position) -> Result<Function, Failure> {
    let at = |(file, offset)| Function::new(snapshot, file, function_at(&snapshot.db, file, offset)?);
    snapshot.at(position).and_then(at).ok_or_else(outside_functions)
}

pub fn outside_functions() -> Failure {
    Failure::new(Reason::NoFunction, "the cursor is not inside the definition of a function")
}

/// The function at `position`, and how to get its code.
pub fn plan_at(snapshot: &Snapshot, position: Position, setup: &Setup) -> Result<(Subject, Range, Plan), Failure> {
    plan(snapshot, function_at_position(snapshot, position)?, setup)
}

fn plan(snapshot: &Snapshot, function: Function, setup: &Setup) -> Result<(Subject, Range, Plan), Failure> {
    let subject = Subject::new(&snapshot.db, function.file, function.entity, setup)?;
    let plan = subject.plan(&snapshot.db, setup, &snapshot.config)?;
    Ok((subject, snapshot.text.range(function.definition), plan))
}

/// The protocol's error, which points to the first of the failure's errors.
pub fn located_rejection(snapshot: &Snapshot, failure: Failure) -> Error {
    let mut error = rejection(&failure);
    let first = failure.errors.first().and_then(|(file, error)| Some((*file, error.marked_range()?)));
    let (Some((file, range)), Some(data)) = (first, &mut error.data) else { return error };
    let mut locator = Locator::new(snapshot);
    if let Some(location) = locator.location(carbon_semantics::FileRange { file, range }) {
        data["location"] = json!(location);
    }
    let range = locator.range(file, range);
    let mut place = format!("line {}", range.start.line + 1);
    if snapshot.files().contains(&file) {
        data["range"] = json!(range);
    } else {
        place += &format!(" of {}", file.path(&snapshot.db));
    }
    Error { message: format!("{} ({place})", error.message), ..error }
}

fn prepare(
    snapshot: &Snapshot,
    options: &Options,
    choose: impl Fn(&Snapshot) -> Result<Function, Failure>,
) -> Result<Prepared> {
    let rejected = |failure| located_rejection(snapshot, failure);
    let setup = options.clone().resolve(&snapshot.config).map_err(rejected)?;
    let planned = choose(snapshot).and_then(|function| plan(snapshot, function, &setup));
    let (subject, range, Plan { work, sources, notes }) = planned.map_err(rejected)?;
    let db = &snapshot.db;
    let mut locator = Locator::new(snapshot);
    let mut documents = HashMap::new();
    let locate = |&FileRange { file, range }: &FileRange| {
        let is_in_viewed_file = file == subject.file;
        let document = || (is_in_viewed_file || !is_bundled(db, file)).then(|| locator.document(file).map(Arc::new))?;
        Located { document: documents.entry(file).or_insert_with(document).clone(), range, is_in_viewed_file }
    };
    let sources = sources[0].convert(locate);
    let cpp = CppLocator::new(snapshot, subject.file);
    let source = subject.file.source(db).text().clone();
    let Subject { name: function, specifics, specific, .. } = subject;
    let about = About { function, range, version: snapshot.version, specifics, specific, notes };
    Ok(Prepared { about, setup, work, sources, cpp, source })
}
