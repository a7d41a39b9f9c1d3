//! Reading all of a workspace, which checking the open files may never have needed.

use std::sync::atomic::{AtomicU32, Ordering};

use carbon_workspace::scope::Workspace;
use ls_types::notification::Progress as ProgressNotification;
use ls_types::request::WorkDoneProgressCreate;
use ls_types::*;

use crate::Outbox;
use crate::session::{Session, Shared};
use crate::snapshot::Outcome;

/// Shows in the editor until it is dropped.
pub struct Progress {
    token: ProgressToken,
    outbox: Outbox,
}

impl Progress {
    pub fn begin(session: &Session, title: &str, workspace: &Workspace) -> Option<Progress> {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        if !session.configuration.client.takes_progress {
            return None;
        }
        let token = ProgressToken::String(format!("load-{}", COUNT.fetch_add(1, Ordering::Relaxed)));
        session.outbox.request::<WorkDoneProgressCreate>(WorkDoneProgressCreateParams { token: token.clone() });
        let progress = Progress { token, outbox: session.outbox.clone() };
        let message = workspace.root.file_name().map(|name| name.to_string_lossy().into_owned());
        let begin = WorkDoneProgressBegin { title: title.to_owned(), message, percentage: Some(0), cancellable: None };
        progress.send(WorkDoneProgress::Begin(begin));
        Some(progress)
    }

    fn report(&self, percentage: u32) {
        let report = WorkDoneProgressReport { percentage: Some(percentage), ..WorkDoneProgressReport::default() };
        self.send(WorkDoneProgress::Report(report));
    }

    fn send(&self, progress: WorkDoneProgress) {
        let token = self.token.clone();
        let value = ProgressParamsValue::WorkDone(progress);
        self.outbox.notify::<ProgressNotification>(ProgressParams { token, value });
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.send(WorkDoneProgress::End(WorkDoneProgressEnd::default()));
    }
}

/// The folders are walked without the session's lock, so typing goes on meanwhile.
pub fn load(shared: &Shared, workspace: &Workspace) {
    let session = shared.session.lock();
    let Some(excludes) = session.excludes_if_unloaded(workspace) else { return };
    let _progress = Progress::begin(&session, "Loading", workspace);
    drop(session);

    let files = shared.host.list(workspace, &excludes).files;
    shared.change(|session| session.add_listing(workspace, files));
    shared.reports.wake_watcher();
}

/// Loads and indexes a workspace, so that the first search finds that done.
pub fn prepare(shared: &Shared, workspace: &Workspace) {
    load(shared, workspace);
    let progress = Progress::begin(&shared.session.lock(), "Indexing", workspace);
    let mut done = 0;
    loop {
        let Some(snapshot) = shared.session.lock().workspace_snapshot(workspace) else { return };
        let outcome = snapshot.run(|snapshot| {
            let files = snapshot.all_files();
            let percentage = |count: usize| (count * 10 / files.len() * 10) as u32;
            for &file in files.iter().skip(done) {
                carbon_ide::index_file(&snapshot.db, file);
                done += 1;
                if let Some(progress) = &progress
                    && percentage(done) > percentage(done - 1)
                {
                    progress.report(percentage(done));
                }
            }
        });
        if !matches!(outcome, Outcome::Interrupted) {
            return;
        }
    }
}
