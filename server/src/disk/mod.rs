//! Finds, reads and writes files on this machine's disk.

mod rewrite;
mod walk;

use std::fs::{self, FileType};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use carbon_workspace::files::{self, Contents, MAX_FILE_SIZE};
use carbon_workspace::scope::Entry;

pub use self::rewrite::{FileId, rewrite};
pub use self::walk::{Filter, list};
use crate::host::Native;

pub fn read(path: &Path) -> io::Result<Contents> {
    files::read(&Native, path)
}

/// Stops at the limit, however much it holds.
pub fn read_stdin() -> io::Result<Contents> {
    let mut bytes = Vec::new();
    io::stdin().lock().take(MAX_FILE_SIZE as u64 + 1).read_to_end(&mut bytes)?;
    Contents::decode(&bytes)
}

pub fn read_bytes(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let file = fs::File::open(path)?;
    let size = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
    if size > limit {
        return Err(ErrorKind::FileTooLarge.into());
    }
    // A pipe holds more than its size says.
    let mut bytes = Vec::with_capacity(size);
    file.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit { Err(ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
}

pub fn entry_of(file_type: FileType) -> Entry {
    if file_type.is_dir() {
        Entry::Folder
    } else if file_type.is_file() {
        Entry::File
    } else {
        Entry::Other
    }
}

/// Another server may be at the same work, so the folder appears whole or not at all.
pub fn write_folder(folder: &Path, files: &[(&Path, &str)]) -> io::Result<()> {
    let parent = folder.parent().unwrap_or(folder);
    fs::create_dir_all(parent)?;
    let draft = tempfile::tempdir_in(parent)?;
    for (path, text) in files {
        write_read_only(&draft.path().join(path), text)?;
    }
    fs::rename(draft.path(), folder).or_else(|error| if folder.is_dir() { Ok(()) } else { Err(error) })
}

fn write_read_only(path: &Path, text: &str) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    fs::write(path, text)?;
    let mut permissions = fs::metadata(path)?.permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions)
}
