//! Where a project's `Core` comes from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use carbon_semantics::{Database, File};
use carbon_syntax::ast::NameKind;
use carbon_syntax::{Dialect, Header, parse_header};

use super::Text;
use crate::host::Host;
use crate::scope::{Excludes, Workspace};
use crate::settings::{CoreSource, Settings};
use crate::{files, toolchain};

/// Stands where a folder would in the paths of the bundled `Core`.
const BUNDLED_FOLDER: &str = "<Core>/";

/// The `Core` package that a project has settled on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Core {
    /// Our own, which is part of this program.
    Bundled,
    /// The files below a folder.
    Folder(PathBuf, Origin),
    /// None is loaded. The program's own files may declare one.
    OwnFiles,
}

/// How the folder of a [`Core`] was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A flag or a setting names it.
    Setting,
    /// It is `core` in the workspace's root.
    Workspace,
    /// It is part of an official toolchain, in the workspace or on `PATH`.
    Toolchain,
}

impl Core {
    /// The one that the settings name, or else the first that a search finds.
    pub fn find(host: &dyn Host, settings: &Settings) -> Result<Core> {
        Ok(match &settings.core {
            CoreSource::Bundled => Core::Bundled,
            CoreSource::OwnFiles => Core::OwnFiles,
            CoreSource::Folder(folder) => {
                ensure!(host.is_folder(folder), "`{}` is no folder, so it cannot hold `Core`", folder.display());
                Core::Folder(host.real_path(folder)?, Origin::Setting)
            }
            CoreSource::Auto => {
                let root = if settings.whole_program { None } else { settings.root.as_deref() };
                let installed =
                    || toolchain::installed_core(host).map(|folder| Core::Folder(folder, Origin::Toolchain));
                root.and_then(|root| Core::of_workspace(host, root)).or_else(installed).unwrap_or(Core::Bundled)
            }
        })
    }

    /// The workspace's own, or that of a toolchain that is unpacked in it.
    pub fn of_workspace(host: &dyn Host, root: &Path) -> Option<Core> {
        let own = Some(root.join("core")).filter(|folder| has_prelude(host, folder));
        let own = own.map(|folder| Core::Folder(folder, Origin::Workspace));
        own.or_else(|| toolchain::core_below(host, root).map(|folder| Core::Folder(folder, Origin::Toolchain)))
    }

    /// `None` unless it is read from files.
    pub fn folder(&self) -> Option<&Path> {
        if let Core::Folder(folder, _) = self { Some(folder) } else { None }
    }

    /// Whether the file is part of this `Core`, and came with a toolchain.
    pub(super) fn is_installed_with(&self, path: &Path) -> bool {
        matches!(self, Core::Folder(folder, Origin::Toolchain) if path.starts_with(folder))
    }

    /// Only the bundled one has a form for each dialect.
    pub(super) fn read(&self, host: &dyn Host, dialect: Dialect) -> Result<Vec<Text>> {
        match self {
            Core::Bundled => Ok(bundled(dialect)),
            Core::Folder(folder, _) => read_folder(host, folder),
            Core::OwnFiles => Ok(Vec::new()),
        }
    }

    /// Whether a file that a search has come upon is of another `Core` than this one.
    pub(super) fn has_rival(&self, path: &Path, text: &str) -> bool {
        *self != Core::OwnFiles && !self.folder().is_some_and(|folder| path.starts_with(folder)) && declares_core(text)
    }
}

/// Whether the file is of the bundled `Core`, and so has no path on the host.
pub fn is_bundled(db: &Database, file: File) -> bool {
    file.path(db).starts_with(BUNDLED_FOLDER)
}

pub(super) fn bundled(dialect: Dialect) -> Vec<Text> {
    in_bundled_folder(carbon_core::files(dialect))
}

/// The libraries over the extension builtins, which go with any `Core`.
pub(super) fn extensions(dialect: Dialect) -> Vec<Text> {
    in_bundled_folder(carbon_core::extensions(dialect))
}

fn in_bundled_folder(files: Vec<(&str, Arc<str>)>) -> Vec<Text> {
    files.into_iter().map(|(path, text)| (format!("{BUNDLED_FOLDER}{path}").into(), text)).collect()
}

pub(super) fn declares_core(text: &str) -> bool {
    is_of_core(&parse_header(text))
}

pub(super) fn is_of_core(header: &Header) -> bool {
    let package = header.packaging.as_ref().and_then(|packaging| packaging.package.as_ref());
    package.is_some_and(|package| package.kind == NameKind::Core)
}

fn has_prelude(host: &dyn Host, folder: &Path) -> bool {
    let prelude = folder.join("prelude.carbon");
    host.is_file(&prelude) && files::read(host, &prelude).is_ok_and(|contents| declares_core(&contents.text))
}

fn read_folder(host: &dyn Host, folder: &Path) -> Result<Vec<Text>> {
    let mut texts = Vec::new();
    for path in host.list(&Workspace::tree(folder), &Excludes::default()).files {
        let text = files::read(host, &path).with_context(|| format!("cannot read `{}`", path.display()))?.text;
        texts.extend(declares_core(&text).then_some((path, text)));
    }
    ensure!(!texts.is_empty(), "no file in `{}` declares the package `Core`", folder.display());
    Ok(texts)
}
