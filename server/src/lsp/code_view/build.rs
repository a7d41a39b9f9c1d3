//! Builds the program that the editor holds, for a plugin to run.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use carbon_diagnostics::Severity;
use carbon_lir::Request;
use serde::{Deserialize, Serialize};
use tokio::sync::Mutex;
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::TextDocumentIdentifier;

use super::view::located_rejection;
use super::{Views, not_open, on_worker, rejection, tool_failed};
use crate::lsp::snapshot::{self, Snapshot};
use crate::lsp::uri::disk_path;
use crate::worker::{self, Failure, Options, Reason, Worker};

const PATIENCE: Duration = Duration::from_secs(600);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Params {
    text_document: TextDocumentIdentifier,
    #[serde(flatten)]
    options: Options,
}

#[derive(Serialize)]
pub struct Build {
    program: PathBuf,
    args: Vec<PathBuf>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cwd: Option<PathBuf>,
}

impl Views {
    pub(super) async fn build(&self, Params { text_document, options }: Params) -> Result<Build> {
        // An earlier build may still be running.
        let folder = tempfile::tempdir_in(self.folder()?)
            .map_err(|error| tool_failed(format!("cannot make a folder: {error}")))?;
        let (path, options) = (folder.path().join("program"), options.for_running());
        let (executable, chosen) = (path.clone(), options.clone());
        let prepare = move |it: &Snapshot| {
            request(it, options.clone(), &executable).map_err(|failure| located_rejection(it, failure))
        };
        let request =
            snapshot::read_workspace_for_target(&self.shared, &text_document.uri, |it| chosen.target(it), prepare)
                .await?
                .ok_or_else(not_open)??;
        let worker = Arc::new(Mutex::new(Worker::new(PATIENCE))).lock_owned().await;
        let linked = on_worker(worker, |worker| worker.link(request, path)).await?;
        let (program, args) = linked.map_err(|error| rejection(&Failure::of_worker("the program", error), None))?;
        _ = folder.keep();
        let cwd = disk_path(&text_document.uri).and_then(|file| Some(file.parent()?.to_owned()));
        Ok(Build { program, args, cwd })
    }
}

fn request(snapshot: &Snapshot, options: Options, path: &Path) -> std::result::Result<Request, Failure> {
    let (db, roots, setup) = (&snapshot.db, snapshot.files(), options.resolve(&snapshot.config)?);
    for file in worker::files_with_code(db, &roots) {
        if let Some(error) =
            carbon_semantics::diagnostics(db, file).iter().find(|it| it.kind.severity == Severity::Error)
        {
            let failure = Failure::new(Reason::Source, format!("the program has an error: {}", error.message));
            return Err(Failure { errors: vec![(file, error.clone())], ..failure });
        }
    }
    worker::executable(db, &roots, path.to_owned(), &setup, &snapshot.config)
}
