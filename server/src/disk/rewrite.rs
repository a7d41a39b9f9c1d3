//! Changes a user's file in its text, and in nothing else.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

/// It is equal for all the names and links of one file.
#[derive(PartialEq, Eq, Hash)]
pub enum FileId {
    #[cfg(unix)]
    Inode {
        device: u64,
        number: u64,
    },
    Path(PathBuf),
}

impl FileId {
    pub fn of(path: &Path) -> FileId {
        #[cfg(unix)]
        if let Ok(metadata) = path.metadata() {
            use std::os::unix::fs::MetadataExt;
            return FileId::Inode { device: metadata.dev(), number: metadata.ino() };
        }
        FileId::Path(dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned()))
    }
}

/// Replaces a file's text `old` by `new`. Its owner, permissions, extended attributes and links stay.
///
/// Where a new file can have all of those, it takes the place of the old one in one step.
pub fn rewrite(path: &Path, old: &str, new: &str) -> Result<()> {
    let replace = || {
        let real = dunce::canonicalize(path)?;
        let metadata = real.metadata()?;
        ensure!(metadata.is_file(), "it is no regular file");
        ensure!(!metadata.permissions().readonly(), "it is read-only");
        let successor = successor(&real, &metadata, new);
        ensure!(fs::read(&real)? == old.as_bytes(), "it has changed since it was read");
        // A file that is mounted by itself can't be replaced.
        if successor.is_none_or(|successor| successor.persist(&real).is_err()) {
            overwrite(&real, old.as_bytes(), new.as_bytes())?;
        }
        Ok(())
    };
    replace().with_context(|| format!("cannot write `{}`", path.display()))
}

/// A file beside `original` that differs from it only in its text, if there can be one.
fn successor(original: &Path, metadata: &fs::Metadata, text: &str) -> Option<NamedTempFile> {
    let mut draft = NamedTempFile::new_in(original.parent()?).ok()?;
    draft.write_all(text.as_bytes()).ok()?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        fchown(draft.as_file(), Some(metadata.uid()), Some(metadata.gid())).ok()?;
        if metadata.nlink() > 1 || attributes(original) != attributes(draft.path()) {
            return None;
        }
    }
    draft.as_file().set_permissions(metadata.permissions()).ok()?;
    draft.as_file().sync_data().ok()?;
    Some(draft)
}

/// Access lists and security labels are among them.
#[cfg(unix)]
fn attributes(path: &Path) -> std::collections::BTreeSet<(Option<Vec<u8>>, std::ffi::OsString)> {
    xattr::list(path).into_iter().flatten().map(|name| (xattr::get(path, &name).ok().flatten(), name)).collect()
}

/// The file grows first, so that a full disk shows before any of the old text is gone.
fn overwrite(path: &Path, old: &[u8], new: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    let mut write = |text: &[u8], present: usize| {
        let (start, growth) = text.split_at(present.min(text.len()));
        file.seek(SeekFrom::Start(start.len() as u64))?;
        file.write_all(growth)?;
        file.rewind()?;
        file.write_all(start)?;
        file.set_len(text.len() as u64)?;
        file.sync_data()
    };
    write(new, old.len()).inspect_err(|_| _ = write(old, old.len()))
}
