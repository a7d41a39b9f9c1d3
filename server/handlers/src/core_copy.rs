//! The bundled `Core` as read-only files in the host's cache, so that any editor can open them.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use carbon_semantics::{Database, File};
use carbon_workspace::files::CONFIG_NAME;
use carbon_workspace::host::Host;
use carbon_workspace::project::is_bundled;

/// The folder that has a copy of the `Core` that holds `file`. Each file is below it at its own path.
pub fn folder_for(host: &dyn Host, db: &Database, file: File) -> Result<PathBuf> {
    let bundled = file.program(db).files(db).iter().filter(|&&file| is_bundled(db, file));
    let mut files: Vec<_> = bundled.map(|&it| (Path::new(relative_path(db, it)), &**it.source(db).text())).collect();
    files.push((Path::new(CONFIG_NAME), "core = \".\"\n"));
    let mut hasher = DefaultHasher::new();
    files.hash(&mut hasher);
    let cache = host.cache_folder().context("there is no cache folder")?;
    let folder = cache.join(format!("core-{:016x}", hasher.finish()));
    if !host.is_folder(&folder) {
        host.write_folder(&folder, &files).with_context(|| format!("cannot create `{}`", folder.display()))?;
    }
    Ok(folder)
}

/// The path of a bundled file within its package.
pub fn relative_path(db: &Database, file: File) -> &str {
    file.path(db).split_once('/').map_or("", |(_, inside)| inside)
}

/// If `path` is in a copy, its path within the package.
pub fn path_in_copy<'a>(host: &dyn Host, path: &'a Path) -> Option<&'a Path> {
    let mut inside = path.strip_prefix(host.cache_folder()?).ok()?.components();
    inside.next().map(|_| inside.as_path())
}
