//! The lenses above functions. A size is computed only when the editor resolves its lens.

use carbon_lower::generic_parameters;
use carbon_semantics::pool::{EntityKind, Name};
use carbon_semantics::{Db, functions, location_in};
use carbon_workspace::views::{Options, Reason, Size, Subject, View, Work};
use ls_types::{CodeLens, CodeLensParams, Command, Range, TextDocumentIdentifier};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::view::plan_at;
use super::{OPEN_COMMAND, Views};
use crate::Result;
use crate::routing::parse;
use crate::snapshot::{self, Snapshot};

const SHOW_COMMAND: &str = "carbon-analyzer.showCodeView";
const RUN_COMMAND: &str = "carbon-analyzer.run";
const DEBUG_COMMAND: &str = "carbon-analyzer.debug";

/// What a lens carries until it is resolved.
#[derive(Deserialize, Serialize)]
struct Data {
    document: TextDocumentIdentifier,
    version: i32,
    is_generic: bool,
}

impl Views {
    pub async fn lenses(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        let settings = self.settings();
        let document = params.text_document;
        if settings.lenses == Some(false) {
            return Ok(None);
        }
        snapshot::read(&self.shared, &document.uri.clone(), move |it| lenses(it, &document, settings.plugin)).await
    }

    pub async fn resolve_lens(&self, lens: CodeLens) -> Result<CodeLens> {
        let Some(data) = lens.data.clone() else { return Ok(lens) };
        let Data { document, version, is_generic } = parse(data)?;
        let settings = self.settings();
        let position = lens.range.start;
        let options = Options {
            view: Some(View::Assembly),
            specific: None,
            loops: None,
            remarks: None,
            cycles: None,
            ..settings.options
        };

        // Lenses take turns from the start, so that a screenful of them keeps at most one thread busy.
        let worker = self.lens_worker.lock_arc().await;
        self.require_version(&document.uri, version)?;
        let chosen = options.clone();
        let plan = move |it: &Snapshot| {
            let mut setup = options.clone().resolve(&it.config)?;
            setup.style.positions = false;
            plan_at(it, position, &setup).map(|(subject, _, plan)| (prefix(&subject), plan.work))
        };
        let target = |config: &_| chosen.target(config);
        // A generic's specifics may be anywhere in the workspace.
        let planned = match is_generic {
            true => snapshot::read_workspace_for_target(&self.shared, &document.uri, target, plan).await?,
            false => snapshot::read_for_target(&self.shared, &document.uri, target, plan).await?,
        };
        let title = match planned {
            Some(Ok((prefix, Work::ForWorker(request)))) => {
                let key = self.sizes.key(&request);
                let size = match self.sizes.get(key) {
                    Some(known) => known,
                    None => {
                        let listings = self.on_worker(worker, |worker| worker.compile(request)).await?;
                        listings.ok().and_then(|listings| self.sizes.insert(key, listings.first().and_then(Size::of)))
                    }
                };
                size.map(|size| format!("{prefix}{size}"))
            }
            Some(Err(failure)) if failure.reason == Reason::Source => Some("no code".to_owned()),
            Some(Err(failure)) if failure.reason == Reason::Specific => Some("generic, and not called".to_owned()),
            _ => None,
        };
        let command = if settings.plugin { SHOW_COMMAND } else { OPEN_COMMAND };
        let argument = json!({ "textDocument": document, "position": position, "view": View::Assembly });
        let command =
            Command::new(title.unwrap_or_else(|| "assembly".to_owned()), command.to_owned(), Some(vec![argument]));
        Ok(CodeLens { command: Some(command), ..lens })
    }
}

/// Says which specific of a generic the size is of.
fn prefix(subject: &Subject) -> String {
    match (&subject.specific, subject.specifics.len()) {
        (None, _) => String::new(),
        (Some(specific), ..2) => format!("for {specific}: "),
        (Some(specific), count) => format!("for {specific}, of {count} specifics: "),
    }
}

fn lenses(snapshot: &Snapshot, document: &TextDocumentIdentifier, has_plugin: bool) -> Vec<CodeLens> {
    let db = &snapshot.db;
    let pool = snapshot.db.pool();
    let mut lenses = Vec::new();
    for file in snapshot.files() {
        for &function in functions(db, file) {
            let key = pool.key(function);
            let Some(definition) = location_in(db, file, function).and_then(|location| location.definition) else {
                continue;
            };
            if key.kind != EntityKind::Function {
                continue;
            }
            let start = snapshot.text.position(definition.start());
            let range = Range::new(start, start);
            if has_plugin && key.name == Name::Run && key.parent == Some(pool.namespace(None, Name::Main)) {
                for (title, command) in [("Run", RUN_COMMAND), ("Debug", DEBUG_COMMAND)] {
                    let arguments = Some(vec![json!({ "textDocument": document })]);
                    let command = Some(Command::new(title.to_owned(), command.to_owned(), arguments));
                    lenses.push(CodeLens { range, command, data: None });
                }
            }
            let is_generic = !generic_parameters(db, file, function).is_empty();
            let data = json!(Data { document: document.clone(), version: snapshot.version, is_generic });
            lenses.push(CodeLens { range, command: None, data: Some(data) });
        }
    }
    lenses
}
