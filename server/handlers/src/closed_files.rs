//! Checks the closed files that an edit may have broken, one at a time, while no open document waits.
//!
//! Their diagnostics are always pushed. If `workspace/diagnostic` were offered, Neovim would answer a refresh with that
//! request alone, and so keep stale diagnostics in its open buffers; and VS Code would poll every two seconds.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use carbon_semantics::inspect::dependents;
use carbon_semantics::salsa::{self, Database as _};
use carbon_semantics::{Db, File, has_missing_imports};
use carbon_workspace::project::{is_bundled, path_of};
use carbon_workspace::scope::Workspace;

use crate::diagnostics;
use crate::options::ClosedFiles;
use crate::session::{Session, Shared, Step, workspace_of};
use crate::snapshot::{Outcome, Snapshot};

/// It must go straight to [`run`], because it holds a snapshot.
pub struct Job {
    workspace: Workspace,
    step: Step,
    snapshot: Snapshot,
}

pub fn next_job(session: &mut Session) -> Option<Job> {
    session.settle_dialects();
    loop {
        let (workspace, step) = session.next_sweep_step()?;
        let snapshot = match &step {
            Step::Choose { .. } => session.workspace_snapshot(&workspace),
            Step::Check(path) => session.snapshot(path),
        };
        match (snapshot, step) {
            (Some(snapshot), step) => {
                session.sweeps.running = Some(snapshot.db.cancellation_token());
                return Some(Job { workspace, step, snapshot });
            }
            (None, Step::Choose { .. }) => session.follow_closed_files(&workspace, Vec::new()),
            (None, Step::Check(_)) => session.finish_closed_file(&workspace, Vec::new()),
        }
    }
}

/// A step that is interrupted stays the next one.
pub fn run(shared: &Shared, Job { workspace, step, snapshot }: Job) {
    match step {
        Step::Choose { scope, followed, editor_folders } => {
            let choose = |it: &Snapshot| {
                let mut paths = Vec::from_iter(in_scope(it, scope, &followed).map(|file| path_of(&it.db, file).into()));
                keep_own(it, &workspace, &editor_folders, &mut paths);
                paths
            };
            let files = match snapshot.run(choose) {
                Outcome::Done(files) => files,
                Outcome::Failed(_) => Vec::new(),
                Outcome::Interrupted => return,
            };
            shared.session.lock().follow_closed_files(&workspace, files);
        }
        Step::Check(path) => {
            let pool_size = snapshot.db.pool().size();
            // Attached throughout, because the token is reset whenever the outermost query returns.
            let outcome = snapshot.run(|it| salsa::attach(&it.db, || diagnostics::diagnostics(it)));
            let mut session = shared.session.lock();
            let diagnostics = match outcome {
                Outcome::Done(diagnostics) => diagnostics,
                Outcome::Failed(message) => vec![diagnostics::failure(message)],
                Outcome::Interrupted => return,
            };
            session.allow_for_first_check(&workspace, path, pool_size);
            session.finish_closed_file(&workspace, diagnostics);
        }
    }
}

/// The closed files of the program that are to be reported on, given those that were `followed` so far.
fn in_scope(snapshot: &Snapshot, scope: ClosedFiles, followed: &HashSet<PathBuf>) -> impl Iterator<Item = File> {
    let Snapshot { db, open, .. } = snapshot;
    let mut importers = HashSet::new();
    if scope == ClosedFiles::Importers {
        importers.extend(open.keys().flat_map(|&file| dependents(db, file)));
    }
    // Renaming an open library breaks just those files that no longer count as its importers.
    let was_cut_off =
        move |file| !open.is_empty() && followed.contains(path_of(db, file)) && has_missing_imports(db, file);
    let is_wanted = move |file: File| match scope {
        ClosedFiles::None => false,
        ClosedFiles::Importers => importers.contains(&file) || was_cut_off(file),
        ClosedFiles::Workspace => true,
    };
    let files = snapshot.all_files().into_iter();
    files.filter(move |&file| is_wanted(file) && !open.contains_key(&file) && !is_bundled(db, file))
}

/// Leaves out a `Core` from elsewhere, and the workspaces inside this one, which have their own settings.
fn keep_own(snapshot: &Snapshot, workspace: &Workspace, editor_folders: &[PathBuf], paths: &mut Vec<PathBuf>) {
    let mut by_folder = HashMap::new();
    paths.retain(|path| {
        let is_own = || workspace_of(&*snapshot.host, path, editor_folders) == *workspace;
        *by_folder.entry(path.parent().map(Path::to_owned)).or_insert_with(is_own)
    });
}
