//! All that one project has read from the disk.

use std::any::Any;
use std::collections::HashSet;
use std::path::PathBuf;
use std::time::SystemTime;

use carbon_handlers::{Interests, News};
use carbon_workspace::project::Core;
use carbon_workspace::scope::{Excludes, Workspace};

use super::Round;
use super::headers::Readings;
use super::probes::Probes;
use super::tree::{Changes, Tree};
use crate::cpp::Headers;
use crate::host::Native;

#[derive(Default)]
pub struct Follower {
    /// The workspace, once the project has read it.
    sources: Option<Tree>,
    /// The folder of the `Core` that was found, even if the project could not use it.
    core: Option<Tree>,
    /// The files that the configuration or a test names.
    named: HashSet<PathBuf>,
    named_probes: Probes,
    readings: Readings,
}

impl Follower {
    pub fn trees(&self) -> impl Iterator<Item = &Tree> {
        self.sources.iter().chain(&self.core)
    }

    pub fn has_workspace(&self) -> bool {
        self.sources.is_some()
    }

    /// Adds the folders that it reads or drops to `folders`.
    pub fn look(&mut self, interests: Interests, round: &Round, folders: &mut Vec<PathBuf>) -> News {
        let mut changes = Changes::default();
        let mut core_changes = Changes::default();
        let found_core = interests.basis.core.as_ref();
        let core_folder =
            found_core.and_then(Core::folder).map(|folder| (Workspace::tree(folder), Excludes::default()));
        follow_tree(&mut self.core, core_folder, round, &mut core_changes);
        follow_tree(&mut self.sources, interests.files.workspace.clone(), round, &mut changes);
        folders.extend(changes.folders.into_iter().chain(core_changes.folders));

        let has_other_core = !core_changes.files.is_empty() && interests.basis.usable_core() != interests.files.core;
        if has_other_core || interests.basis.is_outdated() {
            return News::Restart;
        }
        let mut touched: HashSet<_> = changes.files.into_iter().chain(interests.stored_files).collect();
        if found_core == Some(&interests.files.core) {
            touched.extend(core_changes.files);
        }
        touched.extend(self.changed_among(&interests.files.named));
        let is_in_workspace = |path: &PathBuf| self.sources.as_ref().is_some_and(|tree| tree.lists(path));
        let is_in_core = |path: &PathBuf| self.core.as_ref().is_some_and(|tree| tree.lists(path));
        let files = interests.files.read(&Native, touched, is_in_workspace, is_in_core);
        let headers = (&*interests.clang as &dyn Any).downcast_ref::<Headers>();
        News::Changed { files, has_new_cpp: headers.is_some_and(|headers| self.readings.forget_outdated(headers)) }
    }

    /// One that is new to it may have changed since the project read it.
    fn changed_among(&mut self, named: &[PathBuf]) -> Vec<PathBuf> {
        self.named_probes.take_changed().iter().for_each(|path| _ = self.named.remove(path));
        let changed: Vec<_> = named.iter().filter(|&path| self.named.insert(path.clone())).cloned().collect();
        changed.iter().for_each(|path| _ = self.named_probes.add(path, SystemTime::now()));
        changed
    }
}

fn follow_tree(tree: &mut Option<Tree>, wanted: Option<(Workspace, Excludes)>, round: &Round, changes: &mut Changes) {
    match tree {
        Some(tree) => {
            let folders = round.folders_of(tree);
            tree.look_at(folders, changes);
        }
        None => *tree = wanted.map(|(workspace, excludes)| Tree::read(workspace, excludes, changes)),
    }
}
