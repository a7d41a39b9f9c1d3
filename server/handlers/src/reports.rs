//! The changes to files that the editor reports. A request sees all those that came before it.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::mpsc::Sender;

use carbon_workspace::host::Host;
use carbon_workspace::scope::{Excludes, Workspace};
use futures::channel::oneshot;
use ls_types::notification::{DidChangeWatchedFiles, Notification};
use ls_types::{Registration, RegistrationParams, WatchKind};
use parking_lot::Mutex;
use serde_json::json;

use crate::session::{Interests, News, Shared};

/// Where a watcher is to look.
pub enum Hint {
    /// From the watcher's own events. With no paths, a workspace has just been read and can be followed.
    Seen(Vec<PathBuf>),
    /// From the editor, with the number of its report.
    Reported(Vec<PathBuf>, u64),
    /// From a command that must see all of the disk as it is now. It counts as a report.
    Asked(u64),
    /// Events were lost.
    Anywhere,
}

pub struct Reports {
    watcher: Option<Sender<Hint>>,
    counts: Mutex<Counts>,
}

#[derive(Default)]
struct Counts {
    /// How many reports have gone to the watcher.
    reported: u64,
    /// How many of them have taken effect.
    followed: u64,
    /// Each is dropped when so many have.
    waiting: Vec<(u64, oneshot::Sender<()>)>,
}

impl Reports {
    pub fn new(watcher: Option<Sender<Hint>>) -> Reports {
        Reports { watcher, counts: Mutex::default() }
    }

    /// Has a workspace that was just read followed without delay.
    pub fn wake_watcher(&self) {
        if let Some(watcher) = &self.watcher {
            _ = watcher.send(Hint::Seen(Vec::new()));
        }
    }

    pub fn are_pending(&self) -> bool {
        let counts = self.counts.lock();
        counts.followed < counts.reported
    }

    pub fn mark_followed(&self, report: u64) {
        let mut counts = self.counts.lock();
        counts.followed = report;
        counts.waiting.retain(|&(due, _)| due > report);
    }

    /// Waits until all that has changed on disk so far has taken effect, reported or not. A script that writes a file
    /// and runs the program is faster than any watcher.
    pub async fn catch_up_with_disk(&self) {
        self.send(Hint::Asked);
        self.catch_up().await;
    }

    /// Gives the watcher, if there is one, the next report.
    fn send(&self, hint: impl FnOnce(u64) -> Hint) {
        if let Some(watcher) = &self.watcher {
            let mut counts = self.counts.lock();
            counts.reported += 1;
            _ = watcher.send(hint(counts.reported));
        }
    }

    /// Waits until what the editor has reported so far has taken effect.
    pub async fn catch_up(&self) {
        let dropped = {
            let counts = &mut *self.counts.lock();
            if counts.followed >= counts.reported {
                return;
            }
            let (sender, receiver) = oneshot::channel();
            counts.waiting.push((counts.reported, sender));
            receiver
        };
        _ = dropped.await;
    }
}

/// What the editor is asked to report. It tells of a folder that comes or goes, but not of the files in it.
pub fn registration() -> RegistrationParams {
    let edited =
        ["**/*.{carbon,h,hh,hpp,hxx,inc}", "**/{.gitignore,.ignore,carbon-analyzer.toml,compile_commands.json}"];
    let mut watchers = Vec::from(edited.map(|glob| json!({ "globPattern": glob, "kind": WatchKind::Change })));
    watchers.push(json!({ "globPattern": "**/*", "kind": WatchKind::Create | WatchKind::Delete }));
    let method = DidChangeWatchedFiles::METHOD.to_owned();
    let register_options = Some(json!({ "watchers": watchers }));
    RegistrationParams { registrations: vec![Registration { id: method.clone(), method, register_options }] }
}

/// Passes a report to the watcher, or follows it at once if there is none.
pub fn take(shared: &Shared, paths: Vec<PathBuf>) {
    if shared.reports.watcher.is_some() {
        return shared.reports.send(|number| Hint::Reported(paths, number));
    }
    shared.rehome_if_outdated();
    let projects = shared.session.lock().interests(|_| false);
    for (id, interests) in projects {
        let news = news_of(&*shared.host, interests, &paths);
        if !news.is_empty() {
            shared.change(|session| session.take_news(id, news));
        }
    }
}

/// Reads a project's files that are at or below one of `paths`.
fn news_of(host: &dyn Host, interests: Interests, paths: &[PathBuf]) -> News {
    let Interests { basis, files, stored_files, .. } = interests;
    if basis.is_outdated() {
        return News::Restart;
    }
    let list = |(workspace, excludes): &(Workspace, Excludes)| host.list(workspace, excludes).files;
    let core = files.core.folder().map(|folder| (Workspace::tree(folder), Excludes::default()));
    let in_workspace: HashSet<_> = files.workspace.iter().flat_map(list).collect();
    let in_core: HashSet<_> = core.iter().flat_map(list).collect();
    let known = in_workspace.iter().chain(&in_core).chain(&stored_files).chain(&files.named);
    let touched = known.filter(|file| paths.iter().any(|path| file.starts_with(path))).cloned().collect();
    let files = files.read(host, touched, |path| in_workspace.contains(path), |path| in_core.contains(path));
    News::Changed { files, has_new_cpp: false }
}
