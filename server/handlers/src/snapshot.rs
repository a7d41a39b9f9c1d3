//! Work on one version of a document, which the next edit interrupts.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use carbon_lir::Target;
use carbon_semantics::salsa::{self, CancellationToken, Database as _};
use carbon_semantics::{Cancelled, Database, File, Program};
use carbon_syntax::{TextRange, TextSize};
use carbon_workspace::config::Config;
use carbon_workspace::findings::Finding;
use carbon_workspace::host::Host;
use carbon_workspace::parallel::{self, describe_panic};
use carbon_workspace::project::Document;
use carbon_workspace::scope::Workspace;
use carbon_workspace::test_files::TestFile;
use ls_types::error_codes::CONTENT_MODIFIED;
use ls_types::{Position, Range, Uri};

use crate::capabilities::Client;
use crate::loading;
use crate::session::{Session, Shared};
use crate::text::Text;
use crate::uri::document_path;
use crate::{Error, Result};

pub struct Snapshot {
    pub host: Arc<dyn Host>,
    pub db: Database,
    /// That of the workspace. A split test has another.
    pub program: Program,
    /// `None` for a request about the whole workspace.
    pub document: Option<Document>,
    pub config: Arc<Config>,
    pub client: Client,
    pub text: Text,
    pub version: i32,
    /// The URI and version of each file that is open.
    pub open: HashMap<File, (Uri, i32)>,
}

/// Only for work that [`read_workspace`] runs.
impl carbon_ide::Threads for Snapshot {
    fn map_files<T: Send>(&self, db: &Database, files: &[File], work: impl Fn(&Database, File) -> T + Sync) -> Vec<T> {
        parallel::map_files(&*self.host, db, files, work)
    }
}

pub enum Outcome<T> {
    Done(T),
    Interrupted,
    /// What to tell the user of a panic.
    Failed(String),
}

impl Snapshot {
    /// The document's diagnostics, as the user is to see them.
    pub fn findings(&self) -> Vec<Finding> {
        self.document.as_ref().map_or_else(Vec::new, |document| document.findings(&self.db, &self.config))
    }

    /// `None` unless the document is in the format of the toolchain's tests.
    pub fn test_file(&self) -> Option<TestFile<'_>> {
        TestFile::of(&self.db, self.document.as_ref()?)
    }

    /// The document's one file, or those of the parts of a split test.
    pub fn files(&self) -> Vec<File> {
        self.document.iter().flat_map(Document::files).collect()
    }

    /// Those of the whole workspace, with its `Core`.
    pub fn all_files(&self) -> Vec<File> {
        self.program.files(&self.db).to_vec()
    }

    pub fn file_at(&self, offset: TextSize) -> Option<File> {
        self.document.as_ref()?.file_at(offset)
    }

    pub fn at(&self, position: Position) -> Option<(File, TextSize)> {
        let offset = self.text.offset(position);
        Some((self.file_at(offset)?, offset))
    }

    /// What `range` covers of each file, from the one that it starts in.
    pub fn parts_of(&self, range: Range) -> impl Iterator<Item = (File, TextRange)> {
        let range = self.text.text_range(range);
        let whole = |file: File| TextRange::up_to(TextSize::of(&**file.source(&self.db).text()));
        self.files().into_iter().filter_map(move |file| Some((file, whole(file).intersect(range)?)))
    }

    /// Takes the snapshot, so that the caller cannot go on holding it.
    pub fn run<T>(self, work: impl FnOnce(&Snapshot) -> T) -> Outcome<T> {
        let is_cancelled = || Cancelled::catch(AssertUnwindSafe(|| self.db.unwind_if_revision_cancelled())).is_err();
        match catch_unwind(AssertUnwindSafe(|| work(&self))) {
            Ok(result) => Outcome::Done(result),
            Err(panic) => match panic.downcast_ref() {
                Some(Cancelled::Local | Cancelled::PendingWrite) => Outcome::Interrupted,
                // A thread that this one waited for has unwound, because of an edit or of a panic.
                Some(_) if is_cancelled() => Outcome::Interrupted,
                _ => Outcome::Failed(describe_panic(&*panic)),
            },
        }
    }
}

/// A cancelled request's future is dropped, and this stops its thread too.
struct CancelOnDrop(CancellationToken);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// Answers a request from the version of the document that it was made for. `None` if no workspace has the document.
pub async fn read<T: Send + 'static>(
    shared: &Shared,
    uri: &Uri,
    work: impl Fn(&Snapshot) -> T + Send + Sync + 'static,
) -> Result<Option<T>> {
    read_for_target(shared, uri, |_| None, work).await
}

/// Like [`read`], with C++ read for the target that `choose` gives. With none, it is read as for the diagnostics.
pub async fn read_for_target<T: Send + 'static>(
    shared: &Shared,
    uri: &Uri,
    choose: impl Fn(&Config) -> Option<Target>,
    work: impl Fn(&Snapshot) -> T + Send + Sync + 'static,
) -> Result<Option<T>> {
    let path = document_path(uri);
    let version = shared.session.lock().version_of(&path);
    shared.reports.catch_up().await;
    // Attached for the whole request, because the token is reset whenever the outermost query returns.
    let work = move |it: &Snapshot| salsa::attach(&it.db, || work(it));
    run_until_done(shared, |session| session.snapshot_for_target(&path, &choose), version, Arc::new(work)).await
}

/// Like [`read`], once all of the document's workspace is loaded. The work may use other threads and databases.
pub async fn read_workspace<T: Send + 'static>(
    shared: &Arc<Shared>,
    uri: &Uri,
    work: impl Fn(&Snapshot) -> T + Send + Sync + 'static,
) -> Result<Option<T>> {
    read_workspace_for_target(shared, uri, |_| None, work).await
}

/// Is to [`read_workspace`] as [`read_for_target`] is to [`read`].
pub async fn read_workspace_for_target<T: Send + 'static>(
    shared: &Arc<Shared>,
    uri: &Uri,
    choose: impl Fn(&Config) -> Option<Target>,
    work: impl Fn(&Snapshot) -> T + Send + Sync + 'static,
) -> Result<Option<T>> {
    let path = document_path(uri);
    let version = shared.session.lock().version_of(&path);
    shared.reports.catch_up().await;
    let workspace = shared.session.lock().workspace_holding(&path).cloned();
    if let Some(workspace) = workspace {
        load(shared, workspace).await?;
    }
    run_until_done(shared, |session| session.snapshot_for_target(&path, &choose), version, Arc::new(work)).await
}

pub async fn read_each_workspace<T: Send + 'static>(
    shared: &Arc<Shared>,
    work: impl Fn(&Snapshot) -> T + Send + Sync + 'static,
) -> Result<Vec<T>> {
    let mut results = Vec::new();
    let work = Arc::new(work);
    shared.reports.catch_up().await;
    for workspace in shared.change(Session::all_workspaces) {
        load(shared, workspace.clone()).await?;
        results.extend(read_loaded(shared, &workspace, work.clone()).await?);
    }
    Ok(results)
}

/// Works on a workspace as far as it has been loaded.
pub async fn read_loaded<T: Send + 'static>(
    shared: &Shared,
    workspace: &Workspace,
    work: Arc<impl Fn(&Snapshot) -> T + Send + Sync + 'static>,
) -> Result<Option<T>> {
    run_until_done(shared, |session| session.workspace_snapshot(workspace), None, work).await
}

/// Like [`read`], but it starts again after an edit.
pub async fn read_latest<T: Send + 'static>(shared: &Shared, uri: &Uri, work: fn(&Snapshot) -> T) -> Result<Option<T>> {
    loop {
        match read(shared, uri, work).await {
            Err(error) if error.code == CONTENT_MODIFIED => {}
            outcome => return outcome,
        }
    }
}

pub async fn load(shared: &Arc<Shared>, workspace: Workspace) -> Result<()> {
    if shared.session.lock().excludes_if_unloaded(&workspace).is_none() {
        return Ok(());
    }
    let for_thread = shared.clone();
    shared.turns.wait().await.run(&*shared.host, move || loading::load(&for_thread, &workspace)).await
}

async fn run_until_done<T: Send + 'static>(
    shared: &Shared,
    take_snapshot: impl Fn(&Session) -> Option<Snapshot>,
    mut version: Option<i32>,
    work: Arc<impl Fn(&Snapshot) -> T + Send + Sync + 'static>,
) -> Result<Option<T>> {
    loop {
        // A snapshot must not wait, so the turn comes first.
        let turn = shared.turns.wait().await;
        let snapshot = {
            let mut session = shared.session.lock();
            session.settle_dialects();
            take_snapshot(&session)
        };
        let Some(snapshot) = snapshot else { return Ok(None) };
        if *version.get_or_insert(snapshot.version) != snapshot.version {
            return Err(Error::content_modified());
        }
        let _cancel = CancelOnDrop(snapshot.db.cancellation_token());
        let work = work.clone();
        match turn.run(&*shared.host, move || snapshot.run(&*work)).await? {
            Outcome::Done(result) => return Ok(Some(result)),
            Outcome::Failed(message) => return Err(Error::internal(message)),
            // The edit may have been to another file.
            Outcome::Interrupted => {}
        }
    }
}
