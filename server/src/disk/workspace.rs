//! Which files belong to a workspace.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::gitignore::Gitignore;
use ignore::{IncrementalIgnore, WalkBuilder};

use super::is_carbon;
use crate::{config, toolchain};

/// A folder that holds one of these is the root of a workspace.
const ROOT_MARKERS: [&str; 2] = [config::FILE_NAME, ".git"];

/// The files and folders that a configuration leaves out of its workspace.
#[derive(Clone, Debug, Default)]
pub struct Excludes(Option<Arc<Gitignore>>);

impl Excludes {
    pub fn new(patterns: Gitignore) -> Excludes {
        Excludes(Some(Arc::new(patterns)))
    }

    fn name(&self, path: &Path, is_folder: bool) -> bool {
        self.0.as_ref().is_some_and(|patterns| patterns.matched(path, is_folder).is_ignore())
    }

    /// A toolchain is left out whatever the patterns say.
    fn leave_out(&self, path: &Path, is_folder: bool) -> bool {
        self.name(path, is_folder) || is_folder && toolchain::is_unpacked_at(path)
    }

    /// Whether they name the file or a folder above it.
    pub fn cover(&self, file: &Path) -> bool {
        let Some(root) = self.0.as_ref().map(|patterns| patterns.path()) else { return false };
        let mut inside = file.ancestors().take_while(|path| path.starts_with(root) && *path != root);
        inside.any(|path| self.name(path, path != file))
    }
}

/// Where imports are looked for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Workspace {
    pub root: PathBuf,
    pub has_subfolders: bool,
}

/// What a workspace holds, in path order. Left out is what is hidden, excluded, named by a `.gitignore` or `.ignore`,
/// behind a link to a folder (as Bazel's output is), or part of a toolchain.
#[derive(Default)]
pub struct Listing {
    pub files: Vec<PathBuf>,
    /// Folders that cannot be listed, and `.carbon` links that lead nowhere.
    pub unreadable: Vec<PathBuf>,
}

impl Workspace {
    pub fn tree(root: &Path) -> Workspace {
        Workspace { root: root.to_owned(), has_subfolders: true }
    }

    /// The workspace of the files in `folder`, which the user may have reached through `named_folder`.
    pub fn of_folder(folder: &Path, named_folder: Option<&Path>) -> Workspace {
        let is_root = |folder: &&Path| ROOT_MARKERS.iter().any(|marker| folder.join(marker).exists());
        match folder.ancestors().find(is_root).or(named_folder) {
            Some(root) => Workspace::tree(root),
            None => Workspace { root: folder.to_owned(), has_subfolders: false },
        }
    }

    fn walk(&self) -> WalkBuilder {
        let mut walk = WalkBuilder::new(&self.root);
        walk.max_depth((!self.has_subfolders).then_some(1)).git_global(false);
        // A `.gitignore` also counts in an export without `.git`, but one above a repository never does.
        walk.require_git(self.root.ancestors().any(|folder| folder.join(".git").exists()));
        walk
    }

    pub fn filter<'a>(&'a self, excludes: &'a Excludes) -> Filter<'a> {
        Filter { workspace: self, excludes, ignore_files: self.walk().build_matchers().remove(0) }
    }

    pub fn list(&self, excludes: &Excludes) -> Listing {
        let (mut walk, excludes) = (self.walk(), excludes.clone());
        walk.filter_entry(move |entry| {
            !excludes.leave_out(entry.path(), entry.file_type().is_some_and(|it| it.is_dir()))
        });
        let mut listing = Listing::default();
        for entry in walk.build() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    listing.unreadable.extend(unreadable_path(error));
                    continue;
                }
            };
            let Some(kind) = entry.file_type() else { continue };
            if is_carbon(entry.path()) && (kind.is_file() || entry.path().is_file()) {
                listing.files.push(entry.into_path());
            } else if is_carbon(entry.path()) && !entry.path().exists() {
                listing.unreadable.push(entry.into_path());
            }
        }
        listing.files.sort_unstable();
        listing
    }
}

/// Tells of single paths what [`Workspace::list`] would do with them. It reads each ignore file once.
pub struct Filter<'a> {
    workspace: &'a Workspace,
    excludes: &'a Excludes,
    ignore_files: IncrementalIgnore,
}

impl Filter<'_> {
    pub fn lists(&mut self, file: &Path) -> bool {
        is_carbon(file) && file.parent().is_some_and(|folder| self.reaches(folder)) && self.passes(file, false)
    }

    /// Whether the files in a folder are listed.
    pub fn reaches(&mut self, folder: &Path) -> bool {
        let root = &self.workspace.root;
        let mut below_root = folder.ancestors().take_while(|folder| folder != root);
        folder.starts_with(root) && below_root.all(|folder| !folder.is_symlink() && self.passes(folder, true))
    }

    /// For an entry of a folder that it [reaches](Self::reaches).
    pub fn passes(&mut self, path: &Path, is_folder: bool) -> bool {
        let Ok(relative) = path.strip_prefix(&self.workspace.root) else { return false };
        (self.workspace.has_subfolders || !is_folder)
            && !self.ignore_files.matched(relative, is_folder).is_ignore()
            && !self.excludes.leave_out(path, is_folder)
    }
}

/// `None` for a fault in an ignore file, which Git passes over too.
fn unreadable_path(error: ignore::Error) -> Option<PathBuf> {
    match error {
        ignore::Error::WithDepth { err, .. } => unreadable_path(*err),
        ignore::Error::WithPath { path, err } if err.is_io() && path.is_dir() => Some(path),
        _ => None,
    }
}
