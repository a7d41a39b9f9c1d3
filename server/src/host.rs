//! This machine as a [`Host`]: its disk, its cores, and child processes for Clang and LLVM.

use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use carbon_lir::Target;
use carbon_workspace::host::{Clang, Host, Job, Llvm, TemporaryFolder};
use carbon_workspace::scope::{Entry, Excludes, Listing, Workspace};
use carbon_workspace::settings::Settings;
use rayon::iter::ParallelIterator;
use tempfile::TempDir;

use crate::cpp::Headers;
use crate::cpp::flags::Flags;
use crate::disk::{self, Filter};
use crate::worker::Worker;

/// Queries recurse on the native stack. Only the pages that a thread touches take memory.
pub const STACK_SIZE: usize = 256 << 20;

pub struct Native;

impl Native {
    /// Call it before any analysis, which needs the pool's large stacks.
    pub fn start_pool(&self) -> anyhow::Result<()> {
        Ok(rayon::ThreadPoolBuilder::new().stack_size(STACK_SIZE).build_global()?)
    }

    /// A thread that can run analysis.
    pub fn thread(&self, name: &str) -> thread::Builder {
        thread::Builder::new().name(name.to_owned()).stack_size(STACK_SIZE)
    }
}

impl Host for Native {
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        disk::read_bytes(path, limit)
    }

    fn read_start(&self, path: &Path, len: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(len);
        fs::File::open(path)?.take(len as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn entry(&self, path: &Path) -> Option<Entry> {
        path.metadata().ok().map(|metadata| disk::entry_of(metadata.file_type()))
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        dunce::canonicalize(path)
    }

    fn children(&self, folder: &Path) -> Vec<PathBuf> {
        folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect()
    }

    fn list(&self, workspace: &Workspace, excludes: &Excludes) -> Listing {
        disk::list(workspace, excludes)
    }

    fn lists(&self, workspace: &Workspace, excludes: &Excludes, file: &Path) -> bool {
        Filter::new(workspace, excludes).lists(file)
    }

    fn write(&self, path: &Path, text: &str) -> io::Result<()> {
        fs::write(path, text)
    }

    fn write_folder(&self, folder: &Path, files: &[(&Path, &str)]) -> io::Result<()> {
        disk::write_folder(folder, files)
    }

    fn cache_folder(&self) -> Option<PathBuf> {
        // `dirs` reads the variable on Linux alone.
        let chosen = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|folder| folder.is_absolute());
        Some(chosen.or_else(dirs::cache_dir)?.join(env!("CARGO_PKG_NAME")))
    }

    fn temporary_folder(&self) -> io::Result<TemporaryFolder> {
        Ok(Box::new(TempDir::with_prefix("carbon-analyzer-")?))
    }

    fn find_program(&self, name: &str) -> Option<PathBuf> {
        which::which(name).ok()
    }

    fn in_parallel(&self, count: usize, shortest: usize, work: &(dyn Fn(Range<usize>) + Sync)) {
        let halve = |range: Range<usize>| {
            let middle = range.start + range.len() / 2;
            if range.len() / 2 < shortest { (range, None) } else { (range.start..middle, Some(middle..range.end)) }
        };
        rayon::iter::split(0..count, halve).for_each(work);
    }

    fn spawn(&self, job: Job) {
        // The language server's jobs can wait for long, and must not keep a thread of the pool from analysis.
        match tokio::runtime::Handle::try_current() {
            Ok(runtime) => _ = runtime.spawn_blocking(job),
            Err(_) => rayon::spawn(job),
        }
    }

    fn threads(&self) -> usize {
        rayon::current_num_threads()
    }

    fn deadline(&self, patience: Duration) -> Option<Instant> {
        Some(Instant::now() + patience)
    }

    fn clang(&self, settings: &Settings, core: Option<&Path>) -> Arc<dyn Clang> {
        Headers::new(Flags::new(settings, core))
    }

    fn llvm(&self, patience: Duration) -> Box<dyn Llvm> {
        Box::new(Worker::new(patience))
    }
}

impl Clang for Headers {
    fn reader(self: Arc<Self>, target: Option<Target>) -> Arc<dyn carbon_cpp::Reader> {
        Headers::reader(&self, target)
    }

    fn forget_passing_failures(&self) -> bool {
        Headers::forget_passing_failures(self)
    }
}
