//! Which files belong to a workspace.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use ignore::gitignore::Gitignore;

/// Where imports are looked for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Workspace {
    /// A folder, or a lone buffer that is a workspace to itself.
    pub root: PathBuf,
    /// Otherwise only the files directly in `root` belong to it.
    pub has_subfolders: bool,
}

impl Workspace {
    /// All that is in and below `root`.
    pub fn tree(root: &Path) -> Workspace {
        Workspace { root: root.to_owned(), has_subfolders: true }
    }

    /// Whether there can be files to find. A lone buffer has none around it.
    pub fn is_folder(&self) -> bool {
        // On wasm32, no path `is_absolute`.
        self.root.has_root()
    }
}

/// What a workspace holds, in path order. Left out is what is hidden, excluded, named by a `.gitignore` or `.ignore`,
/// behind a link to a folder (as Bazel's output is), or part of a toolchain.
#[derive(Default)]
pub struct Listing {
    /// Its `.carbon` files.
    pub files: Vec<PathBuf>,
    /// Folders that cannot be listed, and `.carbon` links that lead nowhere.
    pub unreadable: Vec<PathBuf>,
}

/// The files and folders that a configuration leaves out of its workspace.
#[derive(Clone, Debug, Default)]
pub struct Excludes(Option<Arc<Gitignore>>);

/// What a path leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// A regular file.
    File,
    /// A folder.
    Folder,
    /// A pipe, a device or the like.
    Other,
}

impl Excludes {
    pub(crate) fn new(patterns: Gitignore) -> Excludes {
        Excludes(Some(Arc::new(patterns)))
    }

    /// Whether they name this very file or folder.
    pub fn name(&self, path: &Path, entry: Entry) -> bool {
        self.0.as_ref().is_some_and(|patterns| patterns.matched(path, entry == Entry::Folder).is_ignore())
    }

    /// Whether they name the file or a folder above it.
    pub fn cover(&self, file: &Path) -> bool {
        let Some(root) = self.0.as_ref().map(|patterns| patterns.path()) else { return false };
        let mut inside = file.ancestors().take_while(|path| path.starts_with(root) && *path != root);
        inside.any(|path| self.name(path, if path == file { Entry::File } else { Entry::Folder }))
    }
}

/// Whether the name ends in `.carbon`.
pub fn is_carbon(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "carbon")
}

/// The root of a file system that is not the disk. `vscode-vfs://github/a.carbon` has the path
/// `/<vscode-vfs:github>/a.carbon`, so its files have folders and neighbours like any others.
pub fn virtual_root(scheme: &str, authority: &str) -> PathBuf {
    format!("/<{scheme}:{authority}>").into()
}

/// The scheme and authority of the [`virtual_root`] that `path` is in, and the rest of the path.
pub fn split_virtual(path: &Path) -> Option<(&str, &str, &Path)> {
    let mut components = path.components();
    let (Component::RootDir, Component::Normal(first)) = (components.next()?, components.next()?) else { return None };
    let (scheme, authority) = first.to_str()?.strip_prefix('<')?.strip_suffix('>')?.split_once(':')?;
    Some((scheme, authority, components.as_path()))
}

/// `path` and the folders above it, up to the root of its own file system.
pub fn ancestors(path: &Path) -> impl Iterator<Item = &Path> {
    let is_virtual = split_virtual(path).is_some();
    path.ancestors().filter(move |folder| !is_virtual || folder.parent().is_some())
}

/// Resolves `.` and `..` by the text alone, whether or not the path exists.
pub fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => _ = plain.pop(),
            other => plain.push(other),
        }
    }
    plain
}

/// Whether the path has the ending of a header or of a source of C++.
pub fn is_cpp(path: &Path) -> bool {
    const ENDINGS: [&str; 10] = ["h", "hh", "hpp", "hxx", "h++", "H", "inc", "cpp", "cc", "cxx"];
    path.extension().is_some_and(|own| ENDINGS.iter().any(|ending| own == *ending))
}
