//! A listing of a workspace that is kept up to date by reading only the folders that have changed.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use carbon_workspace::scope::{Entry, Excludes, Workspace, is_carbon};

use super::stamp::Stamp;
use crate::disk::Filter;

/// Each decides what is listed in and below its folder.
const IGNORE_FILES: [&str; 3] = [".gitignore", ".ignore", ".git/info/exclude"];

/// A larger tree takes several rounds to look at.
const PATHS_PER_ROUND: usize = 4000;

pub struct Tree {
    pub workspace: Workspace,
    excludes: Excludes,
    /// Each is followed by those below it.
    folders: BTreeMap<PathBuf, Folder>,
    /// Those of the folders above the root.
    outer_rules: Rules,
    /// Where the next round goes on, unless it starts at the root.
    next_in_turn: Option<PathBuf>,
}

struct Folder {
    stamp: Stamp,
    rules: Rules,
    subfolders: HashSet<PathBuf>,
    /// Its Carbon files, and such links even if they lead nowhere yet.
    files: HashMap<PathBuf, Stamp>,
}

/// A folder that must be read.
struct Visit {
    path: PathBuf,
    /// The rules above it have changed, so all below it must be read too.
    has_new_rules: bool,
}

impl Visit {
    fn with_new_rules(path: PathBuf) -> Visit {
        Visit { path, has_new_rules: true }
    }
}

/// The ignore files of some folders.
struct Rules(Vec<(PathBuf, Stamp)>);

#[derive(Default)]
pub struct Changes {
    /// Those that are new, changed or no longer listed.
    pub files: Vec<PathBuf>,
    /// Those that were read or dropped.
    pub folders: Vec<PathBuf>,
}

/// In a linked worktree, `.git` is a file that leads to the repository, whose rules apply.
fn worktree_rules(folder: &Path) -> Option<PathBuf> {
    let own = folder.join(std::fs::read_to_string(folder.join(".git")).ok()?.strip_prefix("gitdir:")?.trim());
    let common = std::fs::read_to_string(own.join("commondir")).ok()?;
    Some(own.join(common.trim()).join("info/exclude"))
}

impl Rules {
    fn of<'a>(folders: impl IntoIterator<Item = &'a Path>) -> Rules {
        let mut found = Vec::new();
        for folder in folders {
            // A repository counts even without its file, because the rules above it end there.
            let is_present =
                |name: &&str| folder.join(name.split('/').next().unwrap_or(name)).symlink_metadata().is_ok();
            let paths = IGNORE_FILES.into_iter().filter(is_present).map(|name| folder.join(name));
            let paths = paths.chain(worktree_rules(folder));
            found.extend(paths.map(|path| (path.clone(), Stamp::before_reading(&path))));
        }
        Rules(found)
    }

    fn are_outdated(&self) -> bool {
        self.0.iter().any(|(path, stamp)| stamp.is_outdated(path))
    }

    fn differ_from(&self, newer: &Rules) -> bool {
        self.are_outdated() || !self.0.iter().map(|it| &it.0).eq(newer.0.iter().map(|it| &it.0))
    }
}

impl Tree {
    /// All of its files are among the `changes`.
    pub fn read(workspace: Workspace, excludes: Excludes, changes: &mut Changes) -> Tree {
        let root = workspace.root.clone();
        let outer_rules = Rules::of(workspace.root.ancestors().skip(1));
        let mut tree = Tree { workspace, excludes, folders: BTreeMap::new(), outer_rules, next_in_turn: None };
        tree.read_folders(vec![Visit::with_new_rules(root)], changes);
        tree
    }

    pub fn lists(&self, file: &Path) -> bool {
        file.parent().and_then(|folder| self.folders.get(folder)).is_some_and(|folder| folder.files.contains_key(file))
    }

    /// Each, with whether it holds a Carbon file.
    pub fn folders(&self) -> impl ExactSizeIterator<Item = (&PathBuf, bool)> {
        self.folders.iter().map(|(path, folder)| (path, !folder.files.is_empty()))
    }

    /// The folders that a change at one of `paths` can concern.
    pub fn folders_around(&self, paths: &HashSet<PathBuf>) -> BTreeSet<PathBuf> {
        let parents = paths.iter().filter_map(|path| self.folders.get_key_value(path.parent()?));
        let below = paths
            .iter()
            .flat_map(|path| self.folders.range(path.clone()..).take_while(move |it| it.0.starts_with(path)));
        parents.chain(below).map(|(path, _)| path.clone()).collect()
    }

    /// The next share of its folders.
    pub fn folders_in_turn(&mut self) -> Vec<PathBuf> {
        let mut rest = self.folders.range(self.next_in_turn.take().unwrap_or_default()..).peekable();
        let mut share = Vec::new();
        let mut cost = 0;
        while let Some((path, folder)) = rest.next_if(|_| cost < PATHS_PER_ROUND) {
            cost += 1 + folder.files.len();
            share.push(path.clone());
        }
        self.next_in_turn = rest.next().map(|(path, _)| path.clone());
        share
    }

    /// Finds what has changed in these folders.
    pub fn look_at(&mut self, folders: BTreeSet<PathBuf>, changes: &mut Changes) {
        let mut outdated = Vec::new();
        for path in folders {
            let Some(folder) = self.folders.get_mut(&path) else { continue };
            for (file, stamp) in folder.files.iter_mut().filter(|(file, stamp)| stamp.is_outdated(file)) {
                *stamp = Stamp::before_reading(file);
                changes.files.push(file.clone());
            }
            if folder.stamp.is_outdated(&path) || folder.rules.are_outdated() {
                outdated.push(Visit { path, has_new_rules: false });
            }
        }
        let outer_rules = Rules::of(self.workspace.root.ancestors().skip(1));
        if self.outer_rules.differ_from(&outer_rules) {
            self.outer_rules = outer_rules;
            outdated.push(Visit::with_new_rules(self.workspace.root.clone()));
        }
        if !outdated.is_empty() {
            self.read_folders(outdated, changes);
        }
    }

    fn read_folders(&mut self, folders: Vec<Visit>, changes: &mut Changes) {
        let workspace = self.workspace.clone();
        let excludes = self.excludes.clone();
        for visit in folders {
            // It may have gone with a folder above it.
            if visit.path != workspace.root && !self.folders.contains_key(&visit.path) {
                continue;
            }
            // The filter reads a folder's ignore files when it first needs them, which must be after they are stamped.
            let mut filter = Filter::new(&workspace, &excludes);
            let is_reached = filter.reaches(&visit.path);
            let mut pending = self.read_folder(visit, is_reached.then_some(&mut filter), changes);
            while let Some(visit) = pending.pop() {
                pending.extend(self.read_folder(visit, Some(&mut filter), changes));
            }
        }
    }

    /// Gives the subfolders that must be read too. With no `filter`, nothing in the folder is listed.
    fn read_folder(
        &mut self,
        Visit { path, has_new_rules }: Visit,
        filter: Option<&mut Filter>,
        changes: &mut Changes,
    ) -> Vec<Visit> {
        let stamp = Stamp::before_reading(&path);
        let rules = Rules::of([&*path]);
        let (has_new_rules, mut old_subfolders, mut old_files) = match self.folders.remove(&path) {
            Some(old) => (has_new_rules || old.rules.differ_from(&rules), old.subfolders, old.files),
            None => (true, HashSet::new(), HashMap::new()),
        };
        let mut subfolders = HashSet::new();
        let mut files = HashMap::new();
        let mut pending = Vec::new();
        if let Some(filter) = filter {
            for entry in path.read_dir().into_iter().flatten().flatten() {
                let child = entry.path();
                let is_folder = entry.file_type().is_ok_and(|it| it.is_dir());
                if is_folder && !has_new_rules && old_subfolders.remove(&child) {
                    subfolders.insert(child);
                } else if is_folder && filter.passes(&child, Entry::Folder) {
                    old_subfolders.remove(&child);
                    subfolders.insert(child.clone());
                    pending.push(Visit::with_new_rules(child));
                } else if !is_folder && is_carbon(&child) && filter.passes(&child, Entry::File) {
                    let stamp = old_files.remove(&child).unwrap_or_else(|| {
                        changes.files.push(child.clone());
                        Stamp::before_reading(&child)
                    });
                    files.insert(child, stamp);
                }
            }
        }
        changes.files.extend(old_files.into_keys());
        self.drop_folders(old_subfolders.into_iter().collect(), changes);
        changes.folders.push(path.clone());
        self.folders.insert(path, Folder { stamp, rules, subfolders, files });
        pending
    }

    fn drop_folders(&mut self, mut paths: Vec<PathBuf>, changes: &mut Changes) {
        while let Some(path) = paths.pop() {
            let Some(folder) = self.folders.remove(&path) else { continue };
            paths.extend(folder.subfolders);
            changes.files.extend(folder.files.into_keys());
            changes.folders.push(path);
        }
    }
}
