//! Reading all of a workspace, which checking the open files may never have needed.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::Receiver;

use tower_lsp_server::ls_types::notification::Progress as ProgressNotification;
use tower_lsp_server::ls_types::request::WorkDoneProgressCreate;
use tower_lsp_server::ls_types::*;

use super::session::{Session, Shared};
use super::snapshot::Outcome;
use super::transport::Outbox;
use crate::disk::Workspace;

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

    fn send(&self, progress: WorkDoneProgress) {
        let (token, value) = (self.token.clone(), ProgressParamsValue::WorkDone(progress));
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

    let files = workspace.list(&excludes).files;
    shared.change(|session| session.add_listing(workspace, files));
    shared.disk.wake();
}

/// Loads and indexes each workspace that arrives, so that the first search finds that done.
pub fn prepare_workspaces(shared: &Shared, workspaces: &Receiver<Workspace>) {
    for workspace in workspaces {
        load(shared, &workspace);
        let progress = Progress::begin(&shared.session.lock(), "Indexing", &workspace);
        let mut done = 0;
        loop {
            let Some(snapshot) = shared.session.lock().workspace_snapshot(&workspace) else { break };
            let outcome = snapshot.run(|snapshot| {
                let files = snapshot.all_files();
                for &file in files.iter().skip(done) {
                    carbon_ide::index_file(&snapshot.db, file);
                    done += 1;
                    let [before, now] = [done - 1, done].map(|count| (count * 10 / files.len() * 10) as u32);
                    if let Some(progress) = progress.as_ref().filter(|_| now > before) {
                        progress.send(WorkDoneProgress::Report(WorkDoneProgressReport {
                            percentage: Some(now),
                            ..Default::default()
                        }));
                    }
                }
            });
            if !matches!(outcome, Outcome::Interrupted) {
                break;
            }
        }
    }
}
