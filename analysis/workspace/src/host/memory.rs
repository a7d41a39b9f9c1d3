//! A host that needs nothing of the system.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::ops::{Bound, Range};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use anyhow::bail;
use carbon_cpp::{Poll, Reader, Request, Session, Unavailable};
use carbon_lir::{Answer, Target, Task};
use parking_lot::Mutex;

use super::{Clang, Host, Job, Llvm, TemporaryFolder};
use crate::scope::{Entry, Excludes, Listing, Workspace, is_carbon, virtual_root, without_dots};
use crate::settings::Settings;

/// The scheme of the files that it is asked to write.
const OWN_SCHEME: &str = "carbon-analyzer-files";

/// Files in memory, one thread, no clock, and neither Clang nor LLVM. It reads no `.gitignore`.
///
/// A clone shares the files.
#[derive(Clone, Default)]
pub struct MemoryHost {
    /// A folder exists as long as a file is below it.
    files: Arc<Mutex<BTreeMap<PathBuf, Vec<u8>>>>,
}

impl MemoryHost {
    /// Creates or replaces a file.
    pub fn set(&self, path: &Path, contents: impl Into<Vec<u8>>) {
        self.files.lock().insert(without_dots(path), contents.into());
    }

    /// Removes a file, or a folder with all that is in it.
    pub fn remove(&self, path: &Path) {
        let path = without_dots(path);
        self.files.lock().retain(|file, _| !file.starts_with(&path));
    }

    /// Visits the files at or below `path`, in order.
    fn below<T>(&self, path: &Path, visit: impl FnOnce(&mut dyn Iterator<Item = &PathBuf>) -> T) -> T {
        let files = self.files.lock();
        let from_path = files.range::<Path, _>((Bound::Included(path), Bound::Unbounded));
        visit(&mut from_path.map(|(file, _)| file).take_while(|file| file.starts_with(path)))
    }
}

impl Host for MemoryHost {
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        match self.files.lock().get(&without_dots(path)) {
            None => Err(ErrorKind::NotFound.into()),
            Some(bytes) if bytes.len() > limit => Err(ErrorKind::FileTooLarge.into()),
            Some(bytes) => Ok(bytes.clone()),
        }
    }

    fn read_start(&self, path: &Path, len: usize) -> io::Result<Vec<u8>> {
        let files = self.files.lock();
        let bytes = files.get(&without_dots(path)).ok_or(ErrorKind::NotFound)?;
        Ok(bytes[..len.min(bytes.len())].to_vec())
    }

    fn entry(&self, path: &Path) -> Option<Entry> {
        let path = without_dots(path);
        self.below(&path, |files| files.next().map(|first| if *first == path { Entry::File } else { Entry::Folder }))
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.entry(path).map(|_| without_dots(path)).ok_or(ErrorKind::NotFound.into())
    }

    fn children(&self, folder: &Path) -> Vec<PathBuf> {
        let child = |file: &PathBuf| Some(folder.join(file.strip_prefix(folder).ok()?.components().next()?));
        self.below(folder, |files| files.filter_map(child).collect::<BTreeSet<_>>()).into_iter().collect()
    }

    fn list(&self, workspace: &Workspace, excludes: &Excludes) -> Listing {
        let is_listed = |file: &&PathBuf| self.lists(workspace, excludes, file);
        let files = self.below(&workspace.root, |files| files.filter(is_listed).cloned().collect());
        Listing { files, unreadable: Vec::new() }
    }

    fn lists(&self, workspace: &Workspace, excludes: &Excludes, file: &Path) -> bool {
        let Ok(inside) = file.strip_prefix(&workspace.root) else { return false };
        let is_hidden = inside.iter().any(|name| name.as_encoded_bytes().starts_with(b"."));
        let is_reached = workspace.has_subfolders || inside.components().count() == 1;
        is_carbon(file) && is_reached && !is_hidden && !excludes.cover(file)
    }

    fn write(&self, path: &Path, text: &str) -> io::Result<()> {
        self.set(path, text);
        Ok(())
    }

    fn write_folder(&self, folder: &Path, files: &[(&Path, &str)]) -> io::Result<()> {
        self.files.lock().extend(files.iter().map(|&(path, text)| (folder.join(path), text.into())));
        Ok(())
    }

    fn cache_folder(&self) -> Option<PathBuf> {
        Some(virtual_root(OWN_SCHEME, "").join("cache"))
    }

    fn temporary_folder(&self) -> io::Result<TemporaryFolder> {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let name = format!("temporary-{}", COUNT.fetch_add(1, Ordering::Relaxed));
        Ok(Box::new(Temporary { host: self.clone(), path: virtual_root(OWN_SCHEME, "").join(name) }))
    }

    fn find_program(&self, _: &str) -> Option<PathBuf> {
        None
    }

    fn in_parallel(&self, count: usize, _: usize, work: &(dyn Fn(Range<usize>) + Sync)) {
        work(0..count);
    }

    fn spawn(&self, job: Job) {
        job();
    }

    fn threads(&self) -> usize {
        1
    }

    fn deadline(&self, _: Duration) -> Option<Instant> {
        None
    }

    fn clang(&self, _: &Settings, _: Option<&Path>) -> Arc<dyn Clang> {
        Arc::new(Absent)
    }

    fn llvm(&self, _: Duration) -> Box<dyn Llvm> {
        Box::new(Absent)
    }
}

struct Temporary {
    host: MemoryHost,
    path: PathBuf,
}

impl AsRef<Path> for Temporary {
    fn as_ref(&self) -> &Path {
        &self.path
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        self.host.remove(&self.path);
    }
}

/// Stands in for Clang and LLVM, and says that they are missing.
struct Absent;

impl Clang for Absent {
    fn reader(self: Arc<Self>, _: Option<Target>) -> Arc<dyn Reader> {
        self
    }

    fn forget_passing_failures(&self) -> bool {
        false
    }
}

impl Reader for Absent {
    fn read(&self, _: &str, _: &Request, _: Poll) -> Result<Arc<dyn Session>, Unavailable> {
        Err("Clang comes only with the installed program".to_owned())
    }

    fn headers_in(&self, _: &str, _: &str, _: bool) -> Vec<String> {
        Vec::new()
    }
}

impl Llvm for Absent {
    fn ask(&mut self, _: Task) -> anyhow::Result<Answer> {
        bail!("LLVM comes only with the installed program")
    }
}
