//! Searches a workspace's folders as Git would.

use std::path::{Path, PathBuf};

use carbon_workspace::host::Host;
use carbon_workspace::scope::{Entry, Excludes, Listing, Workspace, is_carbon};
use carbon_workspace::toolchain;
use ignore::{IncrementalIgnore, WalkBuilder};

use super::entry_of;
use crate::host::Native;

/// A toolchain is left out whatever the patterns say.
fn is_left_out(excludes: &Excludes, path: &Path, entry: Entry) -> bool {
    excludes.name(path, entry) || entry == Entry::Folder && toolchain::is_unpacked_at(&Native, path)
}

fn walk(workspace: &Workspace) -> WalkBuilder {
    let mut walk = WalkBuilder::new(&workspace.root);
    walk.max_depth((!workspace.has_subfolders).then_some(1)).git_global(false);
    // A `.gitignore` also counts in an export without `.git`, but one above a repository never does.
    walk.require_git(workspace.root.ancestors().any(|folder| folder.join(".git").exists()));
    walk
}

pub fn list(workspace: &Workspace, excludes: &Excludes) -> Listing {
    let mut walk = walk(workspace);
    let excludes = excludes.clone();
    walk.filter_entry(move |it| !is_left_out(&excludes, it.path(), it.file_type().map_or(Entry::Other, entry_of)));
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

/// Tells of single paths what [`list`] would do with them. It reads each ignore file once.
pub struct Filter<'a> {
    workspace: &'a Workspace,
    excludes: &'a Excludes,
    ignore_files: IncrementalIgnore,
}

impl<'a> Filter<'a> {
    pub fn new(workspace: &'a Workspace, excludes: &'a Excludes) -> Filter<'a> {
        Filter { workspace, excludes, ignore_files: walk(workspace).build_matchers().remove(0) }
    }

    pub fn lists(&mut self, file: &Path) -> bool {
        is_carbon(file) && file.parent().is_some_and(|folder| self.reaches(folder)) && self.passes(file, Entry::File)
    }

    /// What [`list`] would find directly in a folder.
    pub fn list_folder(&mut self, folder: &Path) -> Vec<PathBuf> {
        let mut files = if self.reaches(folder) { Native.children(folder) } else { Vec::new() };
        files.retain(|file| is_carbon(file) && self.passes(file, Entry::File) && file.is_file());
        files
    }

    /// Whether the files in a folder are listed.
    pub fn reaches(&mut self, folder: &Path) -> bool {
        let root = &self.workspace.root;
        let mut below_root = folder.ancestors().take_while(|folder| folder != root);
        folder.starts_with(root) && below_root.all(|folder| !folder.is_symlink() && self.passes(folder, Entry::Folder))
    }

    /// For an entry of a folder that it [reaches](Self::reaches).
    pub fn passes(&mut self, path: &Path, entry: Entry) -> bool {
        let Ok(relative) = path.strip_prefix(&self.workspace.root) else { return false };
        let is_folder = entry == Entry::Folder;
        (self.workspace.has_subfolders || !is_folder)
            && !self.ignore_files.matched(relative, is_folder).is_ignore()
            && !is_left_out(self.excludes, path, entry)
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
