//! Which closed files are yet to be checked, and what the client has been told of them.

use std::collections::{HashMap, HashSet, VecDeque};
use std::path::{Path, PathBuf};

use carbon_semantics::salsa::CancellationToken;
use carbon_workspace::scope::Workspace;
use ls_types::notification::PublishDiagnostics;
use ls_types::{Diagnostic, PublishDiagnosticsParams};

use super::Session;
use crate::options::ClosedFiles;
use crate::uri::uri_of;

/// A pass over the closed files of each workspace, which starts again after every change to that.
#[derive(Default)]
pub struct Sweeps {
    by_workspace: HashMap<Workspace, Sweep>,
    /// Stops the step that is under way.
    pub running: Option<CancellationToken>,
}

#[derive(Default)]
struct Sweep {
    stage: Stage,
    /// The files that are reported on, with or without problems.
    followed: HashSet<PathBuf>,
}

#[derive(Default)]
enum Stage {
    #[default]
    Outdated,
    Choosing,
    /// The first of these is next, or under way.
    Checking(VecDeque<PathBuf>),
}

/// The next thing to do for a workspace.
pub enum Step {
    /// Find the files to report on.
    Choose {
        scope: ClosedFiles,
        followed: HashSet<PathBuf>,
        editor_folders: Vec<PathBuf>,
    },
    Check(PathBuf),
}

impl Sweeps {
    pub fn has_outdated(&self) -> bool {
        self.by_workspace.values().any(|sweep| matches!(sweep.stage, Stage::Outdated))
    }

    /// Lets the outdated sweeps start again.
    pub fn resume(&mut self) {
        let outdated = self.by_workspace.values_mut().filter(|sweep| matches!(sweep.stage, Stage::Outdated));
        outdated.for_each(|sweep| sweep.stage = Stage::Choosing);
    }

    /// Makes way for an open document, which may be in another workspace.
    pub(super) fn interrupt(&mut self) {
        self.running.take().inspect(|token| token.cancel());
    }

    pub(super) fn outdate(&mut self, workspace: &Workspace) {
        self.by_workspace.entry(workspace.clone()).or_default().stage = Stage::Outdated;
    }
}

impl Session {
    pub fn next_sweep_step(&self) -> Option<(Workspace, Step)> {
        self.sweeps.by_workspace.iter().find_map(|(workspace, sweep)| {
            let step = match &sweep.stage {
                Stage::Outdated => return None,
                Stage::Choosing => Step::Choose {
                    scope: if self.checked.contains(workspace) {
                        ClosedFiles::Workspace
                    } else {
                        self.configuration.options.closed_files
                    },
                    followed: sweep.followed.clone(),
                    editor_folders: self.configuration.folders.clone(),
                },
                Stage::Checking(queue) => Step::Check(queue.front()?.clone()),
            };
            Some((workspace.clone(), step))
        })
    }

    /// Takes the outcome of [`Step::Choose`], unless the workspace has changed meanwhile.
    pub fn follow_closed_files(&mut self, workspace: &Workspace, mut files: Vec<PathBuf>) {
        let Some(sweep) = self.sweeps.by_workspace.get_mut(workspace) else { return };
        if !matches!(sweep.stage, Stage::Choosing) {
            return;
        }
        let before = std::mem::replace(&mut sweep.followed, files.iter().cloned().collect());
        let dropped: Vec<_> = before.difference(&sweep.followed).cloned().collect();
        // What is on screen is mended first.
        files.sort_by_key(|path| !self.closed_problems.contains_key(path));
        sweep.stage = Stage::Checking(files.into());
        dropped.iter().for_each(|path| self.forget_closed_problems(path));
    }

    /// Takes the outcome of [`Step::Check`], unless the workspace has changed meanwhile.
    pub fn finish_closed_file(&mut self, workspace: &Workspace, diagnostics: Vec<Diagnostic>) {
        if let Some(Sweep { stage: Stage::Checking(queue), .. }) = self.sweeps.by_workspace.get_mut(workspace)
            && let Some(path) = queue.pop_front()
        {
            self.publish_closed(&path, diagnostics);
        }
    }

    /// Takes what a check of the whole workspace has found, which a sweep then keeps current.
    pub fn report_checked_file(&mut self, path: &Path, diagnostics: Vec<Diagnostic>) {
        if !self.documents.contains_key(path)
            && let Some(workspace) = self.workspace_holding(path).cloned()
        {
            self.publish_closed(path, diagnostics);
            self.sweeps.outdate(&workspace);
            self.sweeps.by_workspace.entry(workspace).or_default().followed.insert(path.to_owned());
        }
    }

    /// Withdraws what was reported of the workspaces that no longer have a project.
    pub(super) fn drop_idle_sweeps(&mut self) {
        let idle = self.sweeps.by_workspace.extract_if(|workspace, _| !self.projects.contains_key(workspace));
        for path in Vec::from_iter(idle.flat_map(|(_, sweep)| sweep.followed)) {
            self.forget_closed_problems(&path);
        }
    }

    fn publish_closed(&mut self, path: &Path, diagnostics: Vec<Diagnostic>) {
        if self.closed_problems.remove(path).unwrap_or_default() != diagnostics
            && let Some(uri) = uri_of(path)
        {
            self.outbox.notify::<PublishDiagnostics>(PublishDiagnosticsParams::new(uri, diagnostics.clone(), None));
        }
        if !diagnostics.is_empty() {
            self.closed_problems.insert(path.to_owned(), diagnostics);
        }
    }

    pub(super) fn forget_closed_problems(&mut self, path: &Path) {
        self.publish_closed(path, Vec::new());
    }
}
