//! The one way to the world outside. The native program implements it, and so does [`MemoryHost`].

mod llvm;
mod memory;

use std::any::Any;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use carbon_lir::Target;

pub use self::llvm::{Llvm, Runnable};
pub use self::memory::MemoryHost;
use crate::scope::{Entry, Excludes, Listing, Workspace};
use crate::settings::Settings;

/// Work for another thread.
pub type Job = Box<dyn FnOnce() + Send>;

/// A folder that is removed when this is dropped.
pub type TemporaryFolder = Box<dyn AsRef<Path> + Send + Sync>;

/// Files, threads, Clang and LLVM.
pub trait Host: Send + Sync {
    /// A file's bytes. It fails with [`io::ErrorKind::FileTooLarge`] if there are more than `limit`.
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>>;

    /// No more than the first `len` of them.
    fn read_start(&self, path: &Path, len: usize) -> io::Result<Vec<u8>>;

    /// What the path leads to, if anything. Links are followed.
    fn entry(&self, path: &Path) -> Option<Entry>;

    /// The path without links and dots.
    fn real_path(&self, path: &Path) -> io::Result<PathBuf>;

    /// All that is directly in a folder.
    fn children(&self, folder: &Path) -> Vec<PathBuf>;

    /// The Carbon files of a workspace.
    fn list(&self, workspace: &Workspace, excludes: &Excludes) -> Listing;

    /// Whether [`Host::list`] would take `file`, if that existed.
    fn lists(&self, workspace: &Workspace, excludes: &Excludes, file: &Path) -> bool;

    /// Creates or replaces a file in one of our own folders.
    fn write(&self, path: &Path, text: &str) -> io::Result<()>;

    /// Makes a folder of read-only files, given by their paths within it. It appears whole or not at all.
    fn write_folder(&self, folder: &Path, files: &[(&Path, &str)]) -> io::Result<()>;

    /// Where things are kept between runs.
    fn cache_folder(&self) -> Option<PathBuf>;

    /// A new, empty folder.
    fn temporary_folder(&self) -> io::Result<TemporaryFolder>;

    /// Where a program of this name is installed.
    fn find_program(&self, name: &str) -> Option<PathBuf>;

    /// Calls `work` with ranges that together cover `0..count`, on as many threads as there are, and waits for them.
    /// It makes no range shorter than `shortest` by splitting.
    fn in_parallel(&self, count: usize, shortest: usize, work: &(dyn Fn(Range<usize>) + Sync));

    /// Runs `job` on another thread, or at once if there is no other.
    fn spawn(&self, job: Job);

    /// How many threads can run at a time.
    fn threads(&self) -> usize;

    /// The moment that is `patience` from now. `None` if there is no clock.
    fn deadline(&self, patience: Duration) -> Option<Instant>;

    /// Clang, for one project. `core` is the folder of its `Core`, beside which a toolchain has its C++ library.
    fn clang(&self, settings: &Settings, core: Option<&Path>) -> Arc<dyn Clang>;

    /// An LLVM of the caller's own, which gives up on a task after `patience`.
    fn llvm(&self, patience: Duration) -> Box<dyn Llvm>;
}

/// Reads the C++ of one project, and remembers it.
pub trait Clang: Any + Send + Sync {
    /// With no target, it reads for the one that the flags name, or else for the host.
    fn reader(self: Arc<Self>, target: Option<Target>) -> Arc<dyn carbon_cpp::Reader>;

    /// Drops the failures that another try may not meet, and tells whether there were any.
    fn forget_passing_failures(&self) -> bool;
}

impl dyn Host + '_ {
    /// Whether the path leads to a regular file.
    pub fn is_file(&self, path: &Path) -> bool {
        self.entry(path) == Some(Entry::File)
    }

    /// Whether the path leads to a folder.
    pub fn is_folder(&self, path: &Path) -> bool {
        self.entry(path) == Some(Entry::Folder)
    }

    /// Whether the path leads anywhere.
    pub fn exists(&self, path: &Path) -> bool {
        self.entry(path).is_some()
    }
}
