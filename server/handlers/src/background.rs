//! The work that no message asks for: checking the open documents, indexing workspaces and following their files.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use crate::session::{Interests, News, ProjectId, Shared};
use crate::{diagnostics, loading};

/// A session's background work. A clone is of the same session.
#[derive(Clone)]
pub struct Background {
    shared: Arc<Shared>,
}

impl Background {
    pub(crate) fn new(shared: Arc<Shared>) -> Background {
        Background { shared }
    }

    /// For a host with one thread: checks a document, indexes a workspace, or else checks a closed file. Tells whether
    /// there was any of that to do.
    pub fn step(&self) -> bool {
        if diagnostics::publish_next(&self.shared) {
            return true;
        }
        let Ok(workspace) = self.shared.to_prepare.lock().try_recv() else {
            return diagnostics::publish_next_closed(&self.shared);
        };
        loading::prepare(&self.shared, &workspace);
        true
    }

    /// Checks the open documents as they change, and then the closed files. It takes a thread for good.
    pub fn check_forever(&self) {
        diagnostics::publish_forever(&self.shared);
    }

    /// Loads and indexes the editor's folders, so that the first search finds that done. It takes a thread for good.
    pub fn index_forever(&self) {
        for workspace in self.shared.to_prepare.lock().iter() {
            loading::prepare(&self.shared, &workspace);
        }
    }

    /// What a watcher is to follow for each project, once every document is in the right one. The closed files are
    /// listed only for those whose workspace it does not follow yet.
    pub fn interests(&self, follows_workspace: impl Fn(ProjectId) -> bool) -> HashMap<ProjectId, Interests> {
        self.shared.rehome_if_outdated();
        self.shared.session.lock().interests(follows_workspace)
    }

    /// The folders in which the editor reports changes itself.
    pub fn folders_watched_by_editor(&self) -> Vec<PathBuf> {
        self.shared.session.lock().configuration.watched_folders().to_vec()
    }

    /// Brings a project up to date with what a watcher has found.
    pub fn take_news(&self, project: ProjectId, news: News) {
        if !news.is_empty() {
            self.shared.change(|session| session.take_news(project, news));
        }
    }

    /// Says that the editor's reports up to this one have taken effect.
    pub fn mark_followed(&self, report: u64) {
        self.shared.change(|_| self.shared.reports.mark_followed(report));
    }
}
