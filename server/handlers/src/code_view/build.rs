//! Builds the program that the editor holds, for a plugin to run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use carbon_lir::Request;
use carbon_lower::Instrumentation;
use carbon_workspace::host::Runnable;
use carbon_workspace::project::path_of;
use carbon_workspace::scope::split_virtual;
use carbon_workspace::views::{self, Failure, Options};
use ls_types::{TextDocumentIdentifier, Uri};
use serde::{Deserialize, Serialize};

use super::view::located_rejection;
use super::{Views, not_open, rejection};
use crate::Result;
use crate::locator::Locator;
use crate::snapshot::{self, Snapshot};
use crate::turns::on_thread;

const PATIENCE: Duration = Duration::from_secs(600);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Params {
    text_document: TextDocumentIdentifier,
    #[serde(default)]
    checked: bool,
    #[serde(default)]
    debug_info: bool,
    #[serde(flatten)]
    options: Options,
}

#[derive(Serialize)]
pub struct Build {
    /// That of the file with `Run`.
    name: String,
    program: PathBuf,
    args: Vec<PathBuf>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cwd: Option<PathBuf>,
    /// `program` itself, unless that is an emulator.
    executable: PathBuf,
    /// By the names that the reports of a checked program have for them.
    sources: BTreeMap<String, Uri>,
}

impl Views {
    pub async fn build(&self, Params { text_document, checked, debug_info, options }: Params) -> Result<Build> {
        self.shared.reports.catch_up_with_disk().await;
        let folder = self.new_folder()?;
        let path = (*folder).as_ref().join("program");
        let options = options.for_running(debug_info);
        let executable = path.clone();
        let chosen = options.clone();
        let prepare = move |it: &Snapshot| {
            let how = Instrumentation { checks: checked, debug_info, ..Instrumentation::default() };
            request(it, options.clone(), how, &executable).map_err(|failure| located_rejection(it, failure))
        };
        let (root, request) =
            snapshot::read_workspace_for_target(&self.shared, &text_document.uri, |it| chosen.target(it), prepare)
                .await?
                .ok_or_else(not_open)??;
        let host = self.shared.host.clone();
        let executable = path.clone();
        let link = move || {
            let (mut llvm, machine) = (host.llvm(PATIENCE), request.machine.clone());
            llvm.compile(request).and_then(|_| llvm.runnable(&*host, machine, path))
        };
        let linked = on_thread(&*self.shared.host, link).await?;
        let Runnable { program, arguments } =
            linked.map_err(|error| rejection(&Failure::of_worker("the program", error)))?;
        self.builds.lock().push(folder);
        Ok(Build { name: root.name, program, args: arguments, cwd: root.folder, executable, sources: root.sources })
    }
}

/// The file with `Run`, and the others of its program.
struct Root {
    name: String,
    folder: Option<PathBuf>,
    sources: BTreeMap<String, Uri>,
}

fn request(
    snapshot: &Snapshot,
    options: Options,
    mut how: Instrumentation,
    path: &Path,
) -> Result<(Root, Request), Failure> {
    let db = &snapshot.db;
    let roots = views::roots_of(db, &snapshot.files())?;
    let setup = options.resolve(&snapshot.config)?;
    views::require_no_errors(db, &roots)?;
    let folder = path_of(db, roots[0]).parent().filter(|folder| folder.has_root() && split_virtual(folder).is_none());
    how.folder = folder.map(Path::to_owned).unwrap_or_default();
    let request = views::executable(&*snapshot.host, db, &roots, path.to_owned(), &setup, &how, &snapshot.config)?;
    let mut locator = Locator::new(snapshot);
    let source =
        |file: carbon_semantics::File| Some((how.name_of(file.path(db)).to_owned(), locator.document(file)?.0));
    let sources = views::files_with_code(db, &roots).into_iter().filter_map(source).collect();
    let root = Root { name: views::file_name(db, roots[0]).to_owned(), folder: folder.map(Path::to_owned), sources };
    Ok((root, request))
}
