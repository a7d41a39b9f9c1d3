//! What requests get to see of the session.

use std::collections::HashMap;
use std::path::Path;

use carbon_lir::Target;
use carbon_semantics::File;
use carbon_syntax::Dialect;
use carbon_workspace::config::Config;
use carbon_workspace::project::{Core, Document, Twin, is_bundled, path_of};
use carbon_workspace::scope::Workspace;
use ls_types::Location;
use serde::Serialize;

use super::Session;
use crate::core_copy;
use crate::snapshot::Snapshot;
use crate::text::Text;
use crate::uri::uri_of;

/// How a document is being checked.
#[derive(Serialize)]
pub struct Status {
    dialect: &'static str,
    /// `bundled` or a folder.
    core: Option<String>,
    target: String,
    /// The first one in `carbon-analyzer.toml`.
    #[serde(skip_serializing_if = "Option::is_none")]
    mistake: Option<Mistake>,
}

#[derive(Serialize)]
struct Mistake {
    message: String,
    location: Location,
}

impl Session {
    /// That of an open document, or one that has read the file from the disk.
    pub fn workspace_holding(&self, path: &Path) -> Option<&Workspace> {
        let of_closed_file = || {
            let holders = self.projects.iter().filter(|(_, open)| open.project.document(path).is_some());
            holders.map(|(workspace, _)| workspace).max_by_key(|workspace| &workspace.root)
        };
        let of_document = || self.documents.get(path).map(|document| &document.workspace);
        self.bundled_original(path).map(|(workspace, _)| workspace).or_else(of_document).or_else(of_closed_file)
    }

    /// A file in the copy of `Core` stands for the bundled one of the workspace that the user came from, so that its
    /// uses there can be found.
    fn bundled_original(&self, path: &Path) -> Option<(&Workspace, File)> {
        let workspace = self.latest_workspace.as_ref()?;
        let inside = core_copy::path_in_copy(&*self.host, path)?;
        let project = &self.projects.get(workspace)?.project;
        let db = project.db();
        let is_original =
            |&file: &File| is_bundled(db, file) && Path::new(core_copy::relative_path(db, file)) == inside;
        let file = project.program().files(db).iter().copied().find(is_original)?;
        let is_unchanged = self.documents.get(path).is_none_or(|it| it.text.contents() == *file.source(db).text());
        is_unchanged.then_some((workspace, file))
    }

    /// It must go straight to a running thread, because the next edit waits until it is dropped.
    pub fn snapshot(&self, path: &Path) -> Option<Snapshot> {
        let workspace = self.workspace_holding(path)?;
        let project = &self.projects.get(workspace)?.project;
        let original = self.bundled_original(path).map(|(_, file)| path_of(project.db(), file));
        let document = project.document(original.unwrap_or(path))?;
        let (text, version) = match self.documents.get(path) {
            Some(open) => (open.text.clone(), open.version),
            None => (
                Text::of_closed_file(document.whole.source(project.db()).text(), self.configuration.client.encoding),
                0,
            ),
        };
        Some(Snapshot { document: Some(document), text, version, ..self.workspace_snapshot(workspace)? })
    }

    /// Like [`Self::snapshot`], with C++ read for the target that `choose` finds in the configuration.
    pub fn snapshot_for_target(&self, path: &Path, choose: impl Fn(&Config) -> Option<Target>) -> Option<Snapshot> {
        let checked = self.snapshot(path)?;
        let project = &self.projects.get(self.workspace_holding(path)?)?.project;
        let on_twin = |twin: &Twin| {
            let whole = *twin.files.get(&checked.document.as_ref().filter(|it| it.is_ordinary())?.whole)?;
            let open = checked.open.iter().filter_map(|(file, it)| Some((*twin.files.get(file)?, it.clone())));
            Some((twin.db.clone(), twin.program, Some(Document::ordinary(whole)), open.collect()))
        };
        Some(match choose(&checked.config).and_then(|target| project.with_twin(&target, on_twin)?) {
            Some((db, program, document, open)) => Snapshot { db, program, document, open, ..checked },
            None => checked,
        })
    }

    /// A snapshot that is about no document.
    pub fn workspace_snapshot(&self, workspace: &Workspace) -> Option<Snapshot> {
        let open = self.projects.get(workspace)?;
        let client = self.configuration.client;
        let documents = self.documents.iter().filter(|(_, document)| document.workspace == *workspace);
        let mut versions = HashMap::new();
        for (path, document) in documents {
            let files =
                open.project.document(path).into_iter().flat_map(|it| Vec::from_iter(it.files().chain([it.whole])));
            versions.extend(files.map(|file| (file, (document.uri.clone(), document.version))));
        }
        Some(Snapshot {
            host: self.host.clone(),
            db: open.project.db().clone(),
            program: open.project.program(),
            document: None,
            config: open.config.clone(),
            client,
            text: Text::new("", client.encoding),
            version: 0,
            open: versions,
        })
    }

    pub fn status(&self, path: &Path) -> Option<Status> {
        let open = self.projects.get(&self.documents.get(path)?.workspace)?;
        let project = &open.project;
        let db = open.project.db();
        let program = project.document(path)?.files().next().map_or(project.program(), |file| file.program(db));
        Some(Status {
            dialect: if program.options(db).dialect == Dialect::Nightly { "nightly" } else { "2026-06" },
            core: match project.core() {
                Core::Bundled => Some("bundled".to_owned()),
                Core::Folder(folder, _) => Some(folder.display().to_string()),
                Core::OwnFiles => None,
            },
            target: open.config.default_target().to_string(),
            mistake: open.config.mistakes.first().and_then(|remark| {
                let location = Location::new(uri_of(&remark.path)?, super::unopened::range_of(remark));
                Some(Mistake { message: remark.message.clone(), location })
            }),
        })
    }
}
