//! The open documents, and the editor's configuration.

mod disk;
mod projects;
mod views;

use std::collections::{HashMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use carbon_syntax::Outline;
use parking_lot::{Condvar, Mutex};
use serde_json::Value;
use tower_lsp_server::ls_types::notification::PublishDiagnostics;
use tower_lsp_server::ls_types::request::{CodeLensRefresh, InlayHintRefreshRequest, SemanticTokensRefresh};
use tower_lsp_server::ls_types::{Diagnostic, PublishDiagnosticsParams, TextDocumentContentChangeEvent, Uri};

pub use self::disk::{Interests, News};
use self::projects::OpenProject;
pub use self::projects::ProjectId;
pub use self::views::Status;
use super::capabilities::Client;
use super::options::Options;
use super::text::Text;
use super::transport::Outbox;
use super::uri::document_path;
use super::watch::Disk;
use crate::disk::Workspace;
use crate::settings::Settings;

/// A write holds the lock while it waits for all snapshots to be dropped. So whoever has one must not take the lock.
pub struct Shared {
    pub session: Mutex<Session>,
    /// Signals that documents may be waiting for diagnostics.
    pub has_changed: Condvar,
    pub disk: Disk,
}

impl Shared {
    pub fn new(session: Session, disk: Disk) -> Shared {
        Shared { session: Mutex::new(session), has_changed: Condvar::new(), disk }
    }

    pub fn change<T>(&self, change: impl FnOnce(&mut Session) -> T) -> T {
        let result = change(&mut self.session.lock());
        self.has_changed.notify_one();
        result
    }
}

#[derive(Default)]
pub struct Configuration {
    pub client: Client,
    pub options: Options,
    /// The folders that the editor has open.
    pub folders: Vec<PathBuf>,
}

impl Configuration {
    fn settings(&self) -> Settings {
        self.options.settings(&self.folders)
    }

    /// Those in which the editor reports changes.
    pub fn watched_folders(&self) -> &[PathBuf] {
        if self.client.watches_files { &self.folders } else { &[] }
    }
}

pub struct Session {
    pub configuration: Configuration,
    pub outbox: Outbox,
    pub documents: HashMap<PathBuf, Document>,
    /// The documents whose diagnostics may be out of date, the most urgent first.
    pub unchecked: VecDeque<PathBuf>,
    /// The client asks for diagnostics itself, so none are pushed.
    pub is_pulling: bool,
    projects: HashMap<Workspace, OpenProject>,
    /// That of the document that was opened or edited last, unless that is in the copy of `Core`.
    latest_workspace: Option<Workspace>,
    to_prepare: Sender<Workspace>,
}

pub struct Document {
    pub uri: Uri,
    pub version: i32,
    text: Text,
    workspace: Workspace,
    /// The outlines that all bodies were last checked against.
    pub checked_outlines: Vec<Outline>,
    /// What the client has for this version.
    pub published: Option<Vec<Diagnostic>>,
}

impl Session {
    pub fn new(outbox: Outbox, to_prepare: Sender<Workspace>) -> Session {
        let (configuration, documents, unchecked, is_pulling, projects, latest_workspace) = Default::default();
        Session { configuration, outbox, documents, unchecked, is_pulling, projects, latest_workspace, to_prepare }
    }

    pub fn open(&mut self, uri: Uri, version: i32, contents: &str) {
        let path = document_path(&uri);
        let workspace = self.documents.get(&path).map_or_else(|| self.workspace_of(&path), |it| it.workspace.clone());
        if super::core_copy::path_in_copy(&path).is_none() {
            self.latest_workspace = Some(workspace.clone());
        }
        let text = Text::new(contents, self.configuration.client.encoding);
        let document = Document { uri, version, text, workspace, checked_outlines: Vec::new(), published: None };
        self.documents.insert(path.clone(), document);
        self.join_project(&path, contents.into());
        self.check_first(path);
    }

    pub fn edit(&mut self, uri: &Uri, version: i32, changes: &[TextDocumentContentChangeEvent]) {
        let path = document_path(uri);
        let Some(document) = self.documents.get_mut(&path) else { return };
        changes.iter().for_each(|change| document.text.apply(change));
        (document.version, document.published) = (version, None);
        let (workspace, contents) = (document.workspace.clone(), document.text.contents());
        self.update_project(&workspace, |project| project.edit(&path, contents));
        self.check_first(path);
    }

    pub fn close(&mut self, uri: &Uri) {
        let path = document_path(uri);
        let Some(Document { uri, workspace, .. }) = self.documents.remove(&path) else { return };
        self.outbox.notify::<PublishDiagnostics>(PublishDiagnosticsParams::new(uri, Vec::new(), None));
        self.update_project(&workspace, |project| project.close(&path));
        self.drop_idle_projects();
    }

    /// Takes settings from the editor. Bad ones are reported, and change nothing.
    pub fn configure(&mut self, changes: &Value) {
        match self.configuration.options.with(changes) {
            Ok(options) => self.reconfigure(|configuration| configuration.options = options),
            Err(error) => self.outbox.show_error(format!("the settings are ignored: {error}")),
        }
    }

    pub fn change_folders(&mut self, added: Vec<PathBuf>, removed: &[PathBuf]) {
        self.reconfigure(|configuration| {
            configuration.folders.retain(|folder| !removed.contains(folder));
            configuration.folders.extend(added);
        });
    }

    fn reconfigure(&mut self, change: impl FnOnce(&mut Configuration)) {
        let old = self.configuration.settings();
        change(&mut self.configuration);
        let new = self.configuration.settings();
        if (old.language, old.core) != (new.language, new.core) {
            self.projects.clear();
        }
        self.rehome_documents();
    }

    /// Has the editor ask again for colours, hints and lenses, which it otherwise does only for the document being edited.
    pub fn refresh_decorations(&self) {
        if self.configuration.client.refreshes_colours {
            self.outbox.request::<SemanticTokensRefresh>(());
        }
        if self.configuration.client.refreshes_hints {
            self.outbox.request::<InlayHintRefreshRequest>(());
        }
        if self.configuration.client.refreshes_lenses {
            self.outbox.request::<CodeLensRefresh>(());
        }
    }

    /// `None` unless the document is open.
    pub fn version_of(&self, path: &Path) -> Option<i32> {
        self.documents.get(path).map(|document| document.version)
    }

    pub fn check_first(&mut self, path: PathBuf) {
        self.unchecked.retain(|other| *other != path);
        self.unchecked.push_front(path);
    }
}
