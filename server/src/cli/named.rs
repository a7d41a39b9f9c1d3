//! The files that a command names, each with its workspace and configuration.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result, ensure};
use carbon_workspace::config::Config;
use carbon_workspace::files::{Contents, workspace_of_folder};
use carbon_workspace::host::Host;
use carbon_workspace::project::Core;
use carbon_workspace::scope::Workspace;

use crate::disk;
use crate::host::Native;

const STDIN_NAME: &str = "stdin.carbon";

/// A file that the command line names, by itself or through a folder.
pub struct Named {
    /// As the user spelled it.
    pub name: PathBuf,
    /// Its folder is a real path, so that a file is the same one however it is reached.
    pub path: PathBuf,
    pub home: Arc<Home>,
    /// Its text comes from stdin, and the file need not exist.
    pub is_stdin: bool,
}

// The files of a command that can also read stdin. Clap would show a doc comment as that of the command.
#[derive(clap::Args)]
pub struct Paths {
    /// Files, folders to search for `.carbon` files, or `-` for stdin [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Read stdin, and take it for the text of this file
    #[arg(long, value_name = "FILE")]
    stdin_filename: Option<PathBuf>,
}

impl Paths {
    pub fn files(&self) -> Result<Vec<Named>> {
        let is_dash = |path: &PathBuf| path.as_os_str() == "-";
        if self.stdin_filename.is_none() && !self.paths.iter().any(is_dash) {
            return if self.paths.is_empty() { files(&[".".into()]) } else { files(&self.paths) };
        }
        ensure!(self.paths.iter().all(is_dash), "stdin and files cannot be given together");
        let name = self.stdin_filename.as_deref().unwrap_or(Path::new(STDIN_NAME));
        Ok(vec![Named { is_stdin: true, ..Finder::default().file(name)? }])
    }
}

/// A workspace with its configuration.
pub struct Home {
    pub workspace: Workspace,
    pub config: Config,
    /// It has a configuration or a `Core` of its own, so its files cannot share a project with others.
    pub stands_apart: bool,
}

impl Named {
    pub fn read(&self) -> io::Result<Contents> {
        if self.is_stdin { disk::read_stdin() } else { disk::read(&self.name) }
    }
}

/// Each file once, in the order of `names`.
pub fn files(names: &[PathBuf]) -> Result<Vec<Named>> {
    let mut finder = Finder::default();
    let mut named = Vec::new();
    for name in names {
        let (_, found) = finder.path(name)?;
        ensure!(!found.is_empty(), "`{}` holds no `.carbon` file, or only ignored and excluded ones", name.display());
        named.extend(found);
    }
    let mut seen = HashSet::new();
    named.retain(|file| seen.insert(file.path.clone()));
    Ok(named)
}

/// Keeps the files that a search of their own workspace finds, and of the current one if that holds them too.
pub fn drop_excluded(files: &mut Vec<Named>) -> Result<()> {
    let current = std::env::current_dir().context("cannot read the current folder")?;
    let outer = Finder::default().home(&current, Some(&current))?;
    let finds = |home: &Home, path: &Path| {
        !path.starts_with(&home.workspace.root) || Native.lists(&home.workspace, &home.config.settings.excludes, path)
    };
    let is_found = |file: &Named| {
        // Rewriting a link changes what it leads to.
        let target = dunce::canonicalize(&file.path).unwrap_or_else(|_| file.path.clone());
        [&file.path, &target].into_iter().all(|path| finds(&file.home, path) && finds(&outer, path))
    };
    // Without a name, stdin is no file of the workspace.
    files.retain(|file| file.is_stdin && file.name == Path::new(STDIN_NAME) || is_found(file));
    Ok(())
}

/// The workspace of a file or folder, and the files there that belong to it, if any.
pub fn home_and_files(name: &Path) -> Result<(Arc<Home>, Vec<Named>)> {
    let (home, mut files) = Finder::default().path(name)?;
    files.retain(|file| Arc::ptr_eq(&file.home, &home));
    Ok((home, files))
}

/// For a command that names no file.
pub fn current_home() -> Result<Arc<Home>> {
    Finder::default().home(&std::env::current_dir().context("cannot read the current folder")?, None)
}

/// The path without the current folder at its start.
pub fn from_current_folder(path: &Path) -> &Path {
    static CURRENT: LazyLock<PathBuf> = LazyLock::new(|| std::env::current_dir().unwrap_or_default());
    path.strip_prefix(&*CURRENT).ok().filter(|rest| !rest.as_os_str().is_empty()).unwrap_or(path)
}

fn unreadable(name: &Path) -> String {
    format!("cannot read `{}`", name.display())
}

/// Looks at each folder and each configuration once.
#[derive(Default)]
struct Finder {
    real_paths: HashMap<PathBuf, PathBuf>,
    workspaces: HashMap<(PathBuf, Option<PathBuf>), Workspace>,
    homes: HashMap<Workspace, Arc<Home>>,
}

impl Finder {
    fn home(&mut self, folder: &Path, named_folder: Option<&Path>) -> Result<Arc<Home>> {
        let key = (folder.to_owned(), named_folder.map(Path::to_owned));
        let workspace =
            self.workspaces.entry(key).or_insert_with(|| workspace_of_folder(&Native, folder, named_folder));
        if !self.homes.contains_key(workspace) {
            let config = Config::load(&Native, &workspace.root)?;
            let stands_apart = config.path.is_some() || Core::of_workspace(&Native, &workspace.root).is_some();
            let home = Home { workspace: workspace.clone(), config, stands_apart };
            self.homes.insert(workspace.clone(), Arc::new(home));
        }
        Ok(self.homes[workspace].clone())
    }

    fn path(&mut self, name: &Path) -> Result<(Arc<Home>, Vec<Named>)> {
        if name.metadata().with_context(|| unreadable(name))?.is_dir() {
            self.folder(name)
        } else {
            self.file(name).map(|file| (file.home.clone(), vec![file]))
        }
    }

    fn file(&mut self, name: &Path) -> Result<Named> {
        let absolute = std::path::absolute(name)?;
        let (folder, file_name) = absolute.parent().zip(absolute.file_name()).with_context(|| unreadable(name))?;
        let real_path = || dunce::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
        let folder = self.real_paths.entry(folder.to_owned()).or_insert_with(real_path).clone();
        Ok(Named {
            name: name.to_owned(),
            path: folder.join(file_name),
            home: self.home(&folder, None)?,
            is_stdin: false,
        })
    }

    fn folder(&mut self, name: &Path) -> Result<(Arc<Home>, Vec<Named>)> {
        let folder = dunce::canonicalize(name).with_context(|| unreadable(name))?;
        let outer = self.home(&folder, Some(&folder))?;
        let listing = Native.list(&Workspace::tree(&folder), &outer.config.settings.excludes);
        let mut named = Vec::new();
        for path in listing.files.into_iter().chain(listing.unreadable) {
            let home = self.home(path.parent().unwrap_or(&folder), Some(&folder))?;
            // A workspace inside this one has excludes of its own.
            if Arc::ptr_eq(&home, &outer) || !home.config.settings.excludes.cover(&path) {
                named.push(Named { name: name.join(path.strip_prefix(&folder)?), path, home, is_stdin: false });
            }
        }
        Ok((outer, named))
    }
}
