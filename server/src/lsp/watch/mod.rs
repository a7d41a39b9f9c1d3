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
use std::sync::mpsc::{Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use carbon_handlers::{Background, Hint, ProjectId};

use self::events::Watcher;
use self::follower::Follower;
use self::tree::Tree;

/// How often stamps are compared unasked.
const INTERVAL: Duration = Duration::from_millis(500);

/// A save or a checkout is many events, and files are half written in between.
const SETTLING_TIME: Duration = Duration::from_millis(30);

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
                Hint::Asked(number) => {
                    round.is_everywhere = true;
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

pub fn follow_disk(session: &Background, hinter: Sender<Hint>, hints: &Receiver<Hint>) {
    let mut followers = HashMap::new();
    let mut watcher = Watcher::new(hinter);
    let mut scheduled = Instant::now() + INTERVAL;
    loop {
        let round = Round::next(hints, &mut scheduled);
        // A panic has been logged already, and later changes still matter.
        if catch_unwind(AssertUnwindSafe(|| look(session, &round, &mut followers, &mut watcher))).is_err() {
            followers.clear();
        }
        if let Some(report) = round.report {
            session.mark_followed(report);
        }
    }
}

fn look(session: &Background, round: &Round, followers: &mut HashMap<ProjectId, Follower>, watcher: &mut Watcher) {
    let projects = session.interests(|id| followers.get(&id).is_some_and(Follower::has_workspace));
    let count = followers.len();
    let mut folders = Vec::new();
    followers.retain(|id, _| projects.contains_key(id));
    let has_lost_project = followers.len() < count;
    for (id, interests) in projects {
        let news = followers.entry(id).or_default().look(interests, round, &mut folders);
        session.take_news(id, news);
    }
    if has_lost_project || !folders.is_empty() {
        let watched_by_editor = session.folders_watched_by_editor();
        let is_ours = |tree: &&Tree| !watched_by_editor.iter().any(|folder| tree.workspace.root.starts_with(folder));
        watcher.watch(followers.values().flat_map(Follower::trees).filter(is_ours), &folders);
    }
}
