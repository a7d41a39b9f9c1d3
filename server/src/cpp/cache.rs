//! What is kept between runs. A file there is written whole and then renamed, and may vanish at any time.

use std::fs::{self, File};
use std::hash::Hash;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, SystemTime};

use carbon_workspace::host::Host;
use serde::{Deserialize, Serialize};
use tempfile::TempPath;
use xxhash_rust::xxh3::Xxh3Default;

use crate::host::Native;

/// Room for some thirty precompiled headers of the standard library.
const MAX_BYTES: u64 = 512 << 20;
/// What even the smallest file counts for, so that their number is bounded too.
const LEAST_BYTES: u64 = 128 << 10;

/// The variables by which Clang is found, or finds headers.
const ENVIRONMENT: [&str; 4] = ["LIBCLANG_PATH", "CPATH", "CPLUS_INCLUDE_PATH", "SDKROOT"];

pub fn digest(value: &impl Hash) -> u128 {
    let mut hasher = Xxh3Default::new();
    value.hash(&mut hasher);
    hasher.digest128()
}

/// `None` if there is no place for one.
pub fn folder() -> Option<PathBuf> {
    let folder = Native.cache_folder()?.join("cpp");
    fs::create_dir_all(&folder).ok().map(|()| folder)
}

/// The place for what this very program makes of `key`.
pub fn path(key: &impl Hash, ending: &str) -> Option<PathBuf> {
    static MAKER: LazyLock<u128> = LazyLock::new(|| {
        let program = std::env::current_exe().ok().and_then(|path| Stamp::of(&path));
        digest(&(program, ENVIRONMENT.map(std::env::var_os)))
    });
    Some(folder()?.join(format!("{:032x}.{ending}", digest(&(*MAKER, key)))))
}

/// One in the cache, where it is trimmed even if the process is killed, or else among the system's.
pub fn temporary_file(suffix: &str) -> io::Result<TempPath> {
    let mut builder = tempfile::Builder::new();
    builder.suffix(suffix);
    let file = folder().and_then(|folder| builder.tempfile_in(folder).ok());
    Ok(file.map_or_else(|| builder.tempfile(), Ok)?.into_temp_path())
}

/// Gives the file, at its end.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<File> {
    let folder = path.parent().unwrap_or(path);
    let mut file = tempfile::Builder::new().append(true).tempfile_in(folder)?;
    file.write_all(bytes)?;
    Ok(file.persist(path)?)
}

/// Marks a file as used, and tells whether it is there.
pub fn touch(path: &Path) -> bool {
    File::open(path).map(|file| _ = file.set_modified(SystemTime::now())).is_ok()
}

/// Removes the files that have been unused for longest, until the rest fit.
pub fn trim() {
    if let Some(folder) = folder() {
        trim_to(&folder, MAX_BYTES);
    }
}

fn trim_to(folder: &Path, limit: u64) {
    let describe = |entry: fs::DirEntry| {
        let metadata = entry.metadata().ok()?;
        Some((metadata.modified().ok()?, metadata.len().max(LEAST_BYTES), entry.path()))
    };
    let mut files: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().filter_map(describe).collect();
    files.sort_unstable();
    let mut total = 0;
    for (_, size, path) in files.into_iter().rev() {
        total += size;
        if total > limit {
            _ = fs::remove_file(path);
        }
    }
}

/// The state of the files that something was made from, and of those that were looked for in vain.
#[derive(Clone, Hash, Serialize, Deserialize)]
pub struct Stamps(Vec<(PathBuf, Option<Stamp>)>);

#[derive(Clone, Copy, PartialEq, Hash, Serialize, Deserialize)]
pub struct Stamp {
    size: u64,
    modified: Duration,
    /// Unlike the other time, no program can set it back.
    changed: Duration,
    inode: u64,
}

impl Stamps {
    /// `None` if one of the files may have changed since `start`, when the reading began.
    pub fn take(paths: impl IntoIterator<Item = PathBuf>, start: SystemTime) -> Option<Stamps> {
        let start = start.duration_since(SystemTime::UNIX_EPOCH).ok()?;
        let mut stamps: Vec<_> = paths.into_iter().map(|path| (path.clone(), Stamp::of(&path))).collect();
        stamps.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        stamps.iter().filter_map(|(_, stamp)| *stamp).all(|stamp| stamp.is_before(start)).then_some(Stamps(stamps))
    }

    pub fn are_current(&self) -> bool {
        self.0.iter().all(|(path, stamp)| Stamp::of(path) == *stamp)
    }

    /// Those of the files that exist.
    pub fn present(&self) -> Vec<(&Path, Stamp)> {
        self.0.iter().filter_map(|(path, stamp)| Some((path.as_path(), (*stamp)?))).collect()
    }

    pub fn covers(&self, path: &Path) -> bool {
        self.0.iter().any(|(own, _)| own == path)
    }

    pub fn joined(mut self, other: Stamps) -> Stamps {
        self.0.extend(other.0);
        self
    }
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Stamp> {
        let metadata = fs::metadata(path).ok()?;
        let modified = metadata.modified().ok()?.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        #[cfg(unix)]
        let (changed, inode) = {
            use std::os::unix::fs::MetadataExt;
            (Duration::new(metadata.ctime().max(0) as u64, metadata.ctime_nsec() as u32), metadata.ino())
        };
        #[cfg(not(unix))]
        let (changed, inode) = (modified, 0);
        Some(Stamp { size: metadata.len(), modified, changed, inode })
    }

    /// A second change within one tick of the file system's clock would leave the same stamp.
    fn is_before(self, moment: Duration) -> bool {
        let tick = Duration::from_millis(if self.changed.subsec_nanos() == 0 { 2000 } else { 20 });
        self.changed + tick < moment
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn trimming_keeps_the_files_that_were_used_last() {
        let folder = tempfile::tempdir().unwrap();
        for (name, seconds) in [("old", 1), ("new", 3), ("used", 0), ("middle", 2)] {
            let file = File::create(folder.path().join(name)).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(seconds)).unwrap();
        }
        assert!(touch(&folder.path().join("used")));
        trim_to(folder.path(), 2 * LEAST_BYTES);
        let is_kept = ["old", "middle", "new", "used"].map(|name| folder.path().join(name).exists());
        assert_eq!(is_kept, [false, false, true, true]);
    }
}
