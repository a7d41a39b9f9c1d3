//! The system's events, which say where to look at once. They may miss anything, so nothing rests on them.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::mpsc::Sender;

use carbon_handlers::Hint;
use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::tree::Tree;

/// The system has a limited number of watches for all of a user's programs.
const MAX_WATCHES: usize = 1024;

/// Our own watcher, for where the editor has none.
pub struct Watcher {
    hints: Sender<Hint>,
    backend: Option<RecommendedWatcher>,
    watched: HashSet<PathBuf>,
}

impl Watcher {
    pub fn new(hints: Sender<Hint>) -> Watcher {
        Watcher { hints, backend: None, watched: HashSet::new() }
    }

    /// Watches these trees and no others. Of a large one, it takes only the root and the folders that hold Carbon files.
    /// A folder that was `read_again` may be another one of the same name.
    pub fn watch<'a>(&mut self, trees: impl Iterator<Item = &'a Tree>, read_again: &[PathBuf]) {
        let worth_watching = |tree: &'a Tree| {
            let is_small = tree.folders().len() <= MAX_WATCHES;
            tree.folders().filter(move |&(path, has_files)| is_small || has_files || *path == tree.workspace.root)
        };
        let wanted: HashSet<_> =
            trees.flat_map(worth_watching).map(|(path, _)| path.clone()).take(MAX_WATCHES).collect();
        if self.backend.is_none() && !wanted.is_empty() {
            self.backend = self.start().ok();
        }
        let Some(backend) = &mut self.backend else { return };
        self.watched.difference(&wanted).for_each(|folder| _ = backend.unwatch(folder));
        read_again.iter().for_each(|folder| _ = self.watched.remove(folder));
        wanted.difference(&self.watched).for_each(|folder| _ = backend.watch(folder, RecursiveMode::NonRecursive));
        self.watched = wanted;
    }

    fn start(&self) -> notify::Result<RecommendedWatcher> {
        let hints = self.hints.clone();
        let forward = move |event: notify::Result<Event>| {
            let paths = event.ok().filter(|event| !event.need_rescan()).map(|event| event.paths);
            _ = hints.send(paths.map_or(Hint::Anywhere, Hint::Seen));
        };
        RecommendedWatcher::new(forward, Config::default().with_event_kinds(EventKindMask::CORE))
    }
}
