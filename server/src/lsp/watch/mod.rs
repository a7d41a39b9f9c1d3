//! Keeps the projects equal to the disk.
//!
//! All that a project has read or looked for has a stamp, and a change is whatever outdates one. A watcher says where to
//! compare them at once. Since none sees everything, such as the far end of a link or a folder that the editor excludes,
//! all the stamps are also compared in turn. The disk is read without the session's lock, so typing goes on meanwhile.

mod events;
mod follower;
mod headers;
mod probes;
mod stamp;
mod tree;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use tokio::sync::watch;

use self::events::Watcher;
pub use self::events::registration;
use self::follower::Follower;
use self::tree::Tree;
use super::session::{ProjectId, Session, Shared};

/// How often stamps are compared unasked.
const INTERVAL: Duration = Duration::from_millis(500);

/// A save or a checkout is many events, and files are half written in between.
const SETTLING_TIME: Duration = Duration::from_millis(30);

pub enum Hint {
    /// From our own watcher.
    Seen(Vec<PathBuf>),
    /// From the editor, with the number of its report.
    Reported(Vec<PathBuf>, u64),
    /// Our watcher has lost events.
    Anywhere,
}

/// The way to the thread that follows the disk.
pub struct Disk {
    hints: Sender<Hint>,
    /// How many reports the editor has made, and how many of them have taken effect.
    reported: AtomicU64,
    followed: watch::Sender<u64>,
}

impl Disk {
    pub fn new() -> (Disk, Receiver<Hint>) {
        let (hints, receiver) = mpsc::channel();
        (Disk { hints, reported: AtomicU64::new(0), followed: watch::Sender::new(0) }, receiver)
    }

    pub fn report(&self, paths: Vec<PathBuf>) {
        _ = self.hints.send(Hint::Reported(paths, self.reported.fetch_add(1, Ordering::Relaxed) + 1));
    }

    /// Has a workspace that was just read followed without delay.
    pub fn wake(&self) {
        _ = self.hints.send(Hint::Seen(Vec::new()));
    }

    pub fn is_behind_reports(&self) -> bool {
        *self.followed.borrow() < self.reported.load(Ordering::Relaxed)
    }

    /// Waits until what the editor has reported so far has taken effect.
    pub async fn catch_up(&self) {
        let due = self.reported.load(Ordering::Relaxed);
        _ = self.followed.subscribe().wait_for(|&followed| followed >= due).await;
    }
}

/// Where to look this time.
#[derive(Default)]
struct Round {
    hinted: HashSet<PathBuf>,
    is_everywhere: bool,
    is_scheduled: bool,
    /// The number of the last report that it covers.
    report: Option<u64>,
}

impl Round {
    fn next(hints: &Receiver<Hint>, scheduled: &mut Instant) -> Round {
        let first = hints.recv_timeout(scheduled.saturating_duration_since(Instant::now())).ok();
        // An editor has waited already.
        if let Some(Hint::Seen(_) | Hint::Anywhere) = first {
            thread::sleep(SETTLING_TIME);
        }
        let mut round = Round { is_scheduled: Instant::now() >= *scheduled, ..Round::default() };
        if round.is_scheduled {
            *scheduled = Instant::now() + INTERVAL;
        }
        for hint in first.into_iter().chain(hints.try_iter()) {
            match hint {
                Hint::Seen(paths) => round.hinted.extend(paths),
                Hint::Reported(paths, number) => {
                    round.hinted.extend(paths);
                    round.report = Some(number);
                }
                Hint::Anywhere => round.is_everywhere = true,
            }
        }
        round
    }

    fn folders_of(&self, tree: &mut Tree) -> BTreeSet<PathBuf> {
        let mut folders = tree.folders_around(&self.hinted);
        if self.is_everywhere {
            folders.extend(tree.folders().map(|(path, _)| path.clone()));
        } else if self.is_scheduled {
            folders.extend(tree.folders_in_turn());
        }
        folders
    }
}

pub fn follow_disk(shared: &Shared, hints: &Receiver<Hint>) {
    let (mut followers, mut watcher) = (HashMap::new(), Watcher::new(shared.disk.hints.clone()));
    let mut scheduled = Instant::now() + INTERVAL;
    loop {
        let round = Round::next(hints, &mut scheduled);
        // A panic has been logged already, and later changes still matter.
        if catch_unwind(AssertUnwindSafe(|| look(shared, &round, &mut followers, &mut watcher))).is_err() {
            followers.clear();
        }
        if let Some(report) = round.report {
            shared.change(|_| shared.disk.followed.send_replace(report));
        }
    }
}

fn look(shared: &Shared, round: &Round, followers: &mut HashMap<ProjectId, Follower>, watcher: &mut Watcher) {
    let homes = shared.session.lock().homes();
    if homes.are_outdated() {
        shared.change(Session::rehome_documents);
    }
    let (projects, watched_by_editor) = {
        let session = shared.session.lock();
        let projects = session.interests(|id| followers.get(&id).is_some_and(Follower::has_workspace));
        (projects, session.configuration.watched_folders().to_vec())
    };
    let (count, mut folders) = (followers.len(), Vec::new());
    followers.retain(|id, _| projects.contains_key(id));
    let has_lost_project = followers.len() < count;
    for (id, interests) in projects {
        let news = followers.entry(id).or_default().look(interests, round, &mut folders);
        if !news.is_empty() {
            shared.change(|session| session.take_news(id, news));
        }
    }
    if has_lost_project || !folders.is_empty() {
        let is_ours = |tree: &&Tree| !watched_by_editor.iter().any(|folder| tree.workspace.root.starts_with(folder));
        watcher.watch(followers.values().flat_map(Follower::trees).filter(is_ours), &folders);
    }
}
