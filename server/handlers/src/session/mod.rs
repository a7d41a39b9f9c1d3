//! The open documents, and the editor's configuration.

mod disk;
mod headers;
mod projects;
mod sweeps;
mod unopened;
mod views;

use std::collections::{HashMap, HashSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use async_lock::Semaphore;
use carbon_syntax::Outline;
use carbon_workspace::host::Host;
use carbon_workspace::scope::{Workspace, is_cpp};
use carbon_workspace::settings::Settings;
use ls_types::notification::{Notification, PublishDiagnostics};
use ls_types::request::{CodeLensRefresh, InlayHintRefreshRequest, SemanticTokensRefresh};
use ls_types::{Diagnostic, PublishDiagnosticsParams, TextDocumentContentChangeEvent, Uri};
use parking_lot::{Condvar, Mutex};
use serde_json::Value;

pub use self::disk::{Basis, Interests, News};
use self::projects::OpenProject;
pub use self::projects::{ProjectId, workspace_of};
pub use self::sweeps::Step;
use self::sweeps::Sweeps;
pub use self::views::Status;
use crate::Outbox;
use crate::capabilities::Client;
use crate::core_copy;
use crate::options::Options;
use crate::reports::{Hint, Reports};
use crate::text::Text;
use crate::turns::Turns;
use crate::uri::document_path;

/// A write holds the lock while it waits for all snapshots to be dropped. So whoever has one must not take the lock.
pub struct Shared {
    pub host: Arc<dyn Host>,
    pub outbox: Outbox,
    pub session: Mutex<Session>,
    /// Signals that documents may be waiting for diagnostics.
    pub has_changed: Condvar,
    pub reports: Reports,
    pub turns: Turns,
    /// These can run for many seconds, so they must leave turns for the other requests.
    pub evaluations: Semaphore,
    /// The workspaces that are yet to be loaded and indexed.
    pub to_prepare: Mutex<Receiver<Workspace>>,
}

impl Shared {
    pub fn new(host: Arc<dyn Host>, outbox: Outbox, watcher: Option<Sender<Hint>>) -> Shared {
        let (sender, to_prepare) = mpsc::channel();
        Shared {
            session: Mutex::new(Session::new(host.clone(), outbox.clone(), sender)),
            has_changed: Condvar::new(),
            reports: Reports::new(watcher),
            turns: Turns::new(&*host),
            evaluations: Semaphore::new(2),
            to_prepare: Mutex::new(to_prepare),
            host,
            outbox,
        }
    }

    /// Moves the documents around which a workspace's marker has come or gone. The files are read without the lock.
    pub fn rehome_if_outdated(&self) {
        let homes = self.session.lock().homes();
        if homes.are_outdated(&*self.host) {
            self.change(Session::rehome_documents);
        }
    }

    pub fn change<T>(&self, change: impl FnOnce(&mut Session) -> T) -> T {
        let mut session = self.session.lock();
        let result = change(&mut session);
        session.publish_configurations();
        drop(session);
        self.has_changed.notify_one();
        result
    }
}

/// Tells a plugin that the last view or status that it was given may no longer hold.
enum Changed {}

impl Notification for Changed {
    type Params = ();
    const METHOD: &'static str = "carbon-analyzer/changed";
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
    host: Arc<dyn Host>,
    pub configuration: Configuration,
    pub outbox: Outbox,
    pub documents: HashMap<PathBuf, Document>,
    /// The documents whose diagnostics may be out of date, the most urgent first.
    pub unchecked: VecDeque<PathBuf>,
    /// The client asks for diagnostics itself, so none are pushed.
    pub is_pulling: bool,
    /// The client has asked for a view or a status since it was last told of a change.
    pub awaits_change: bool,
    pub sweeps: Sweeps,
    projects: HashMap<Workspace, OpenProject>,
    /// The workspaces that the user has had checked in full.
    checked: HashSet<Workspace>,
    /// What the client has for closed files.
    closed_problems: HashMap<PathBuf, Vec<Diagnostic>>,
    headers: headers::Headers,
    /// What the client has for each `carbon-analyzer.toml`.
    configurations: HashMap<PathBuf, Vec<Diagnostic>>,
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
    fn new(host: Arc<dyn Host>, outbox: Outbox, to_prepare: Sender<Workspace>) -> Session {
        Session {
            host,
            configuration: Configuration::default(),
            outbox,
            documents: HashMap::new(),
            unchecked: VecDeque::new(),
            is_pulling: false,
            awaits_change: false,
            sweeps: Sweeps::default(),
            projects: HashMap::new(),
            checked: HashSet::new(),
            closed_problems: HashMap::new(),
            headers: Default::default(),
            configurations: HashMap::new(),
            latest_workspace: None,
            to_prepare,
        }
    }

    pub fn open(&mut self, uri: Uri, version: i32, contents: &str) {
        let path = document_path(&uri);
        if is_cpp(&path) {
            return self.open_header(path, contents);
        }
        let workspace = self.documents.get(&path).map_or_else(|| self.workspace_of(&path), |it| it.workspace.clone());
        if core_copy::path_in_copy(&*self.host, &path).is_none() {
            self.latest_workspace = Some(workspace.clone());
        }
        let text = Text::new(contents, self.configuration.client.encoding);
        let document = Document { uri, version, text, workspace, checked_outlines: Vec::new(), published: None };
        self.documents.insert(path.clone(), document);
        self.forget_closed_problems(&path);
        self.join_project(&path, contents.into());
        self.check_first(path);
    }

    pub fn edit(&mut self, uri: &Uri, version: i32, changes: &[TextDocumentContentChangeEvent]) {
        let path = document_path(uri);
        let Some(document) = self.documents.get_mut(&path) else { return self.edit_header(&path, changes) };
        changes.iter().for_each(|change| document.text.apply(change));
        document.version = version;
        document.published = None;
        let workspace = document.workspace.clone();
        let contents = document.text.contents();
        self.update_project(&workspace, |project| project.edit(&path, contents));
        self.check_first(path);
    }

    pub fn close(&mut self, uri: &Uri) {
        let path = document_path(uri);
        let Some(Document { uri, workspace, .. }) = self.documents.remove(&path) else {
            return self.close_header(&path);
        };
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
        self.projects.keys().for_each(|workspace| self.sweeps.outdate(workspace));
        self.rehome_documents();
        self.announce_change();
    }

    /// One notice is enough until the client has asked again.
    fn announce_change(&mut self) {
        if std::mem::take(&mut self.awaits_change) {
            self.outbox.notify::<Changed>(());
        }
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
        self.sweeps.interrupt();
        self.unchecked.retain(|other| *other != path);
        self.unchecked.push_front(path);
    }
}
