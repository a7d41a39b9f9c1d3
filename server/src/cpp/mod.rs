//! Reads the C++ that Carbon files import. `docs/cpp.md` describes it.
//!
//! libclang can crash or hang, so each translation unit is parsed by a child process. The result is kept until one of
//! its headers changes.

pub mod allow_list;
mod child;
mod database;
pub mod extract;
pub mod flags;

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock, Weak};
use std::thread;
use std::time::Duration;

use carbon_cpp::{Reader, Request, Unavailable, Unit};
use carbon_lir::Target;
use parking_lot::Mutex;

use self::child::{Failure, Job};
pub use self::child::{SUBCOMMAND, answer_parent};
use self::flags::Flags;

/// How soon a waiting query gives way to an edit.
const POLL_INTERVAL: Duration = Duration::from_millis(2);

/// Empty while the child is at work, which stops if the slot is dropped.
type Slot = OnceLock<Result<Arc<Unit>, Failure>>;

pub struct Headers(AssertUnwindSafe<Mutex<State>>);

struct State {
    flags: Flags,
    /// The latest job of each Carbon file, for each target.
    by_owner: HashMap<(String, Option<Target>), Arc<Slot>>,
    /// Files that import the same share it.
    by_job: HashMap<Job, Weak<Slot>>,
    /// Each with the folder of its request.
    unwatched: Vec<(PathBuf, Weak<Slot>)>,
}

struct TargetReader {
    headers: Arc<Headers>,
    target: Option<Target>,
}

impl Headers {
    pub fn new(flags: Flags) -> Arc<Headers> {
        let (by_owner, by_job, unwatched) = Default::default();
        Arc::new(Headers(AssertUnwindSafe(Mutex::new(State { flags, by_owner, by_job, unwatched }))))
    }

    /// With no target, it reads for the one that the flags name, or else for the host.
    pub fn reader(self: &Arc<Self>, target: Option<Target>) -> Arc<dyn Reader> {
        Arc::new(TargetReader { headers: self.clone(), target })
    }

    /// The folders in which a change can matter to what has been read since the last call.
    pub fn new_folders(&self) -> Vec<PathBuf> {
        let (mut state, mut folders) = (self.0.lock(), Vec::new());
        state.unwatched.retain(|(folder, slot)| {
            let Some(slot) = slot.upgrade() else { return false };
            let headers = slot.get().and_then(|answer| answer.as_ref().ok()).into_iter().flat_map(|unit| &unit.files);
            folders
                .extend(headers.filter_map(|header| Path::new(header).parent()).chain([&**folder]).map(Path::to_owned));
            slot.get().is_none()
        });
        if !folders.is_empty() {
            folders.extend(state.flags.sources().iter().filter_map(|source| Some(source.parent()?.to_owned())));
        }
        folders.sort_unstable();
        folders.dedup();
        folders.retain(|folder| folder.is_absolute() && folder.is_dir());
        folders
    }

    /// Drops what these changes outdate, and tells whether there was any.
    pub fn forget(&self, changed: &[PathBuf]) -> bool {
        let mut state = self.0.lock();
        let has_new_flags = state.flags.reload_after(changed);
        let may_be_header = |path: &PathBuf| !crate::disk::is_carbon(path);
        state.forget(|slot| match slot.get() {
            _ if has_new_flags => true,
            Some(Ok(unit)) if !unit.is_partial => {
                unit.files.iter().any(|it| changed.iter().any(|path| path == Path::new(it)))
            }
            // A header that was missing may be there now.
            _ => changed.iter().any(may_be_header),
        })
    }

    /// Drops the failures that another try may not meet, and tells whether there were any.
    pub fn forget_passing_failures(&self) -> bool {
        self.0.lock().forget(|slot| matches!(slot.get(), Some(Err(Failure { is_passing: true, .. }))))
    }

    fn slot(&self, owner: &str, request: &Request, target: Option<&Target>) -> Arc<Slot> {
        let mut state = self.0.lock();
        let invocation = state.flags.for_folder(Path::new(&request.folder), target);
        let job = Job { request: request.clone(), invocation };
        let slot = state.by_job.get(&job).and_then(Weak::upgrade).unwrap_or_else(|| {
            let slot = Arc::new(Slot::new());
            let wanted = Arc::downgrade(&slot);
            state.by_job.retain(|_, slot| slot.strong_count() > 0);
            state.by_job.insert(job.clone(), wanted.clone());
            state.unwatched.push((request.folder.clone().into(), wanted.clone()));
            thread::spawn(move || {
                let answer = child::ask(&job, || wanted.strong_count() > 0);
                wanted.upgrade().map(|slot| slot.set(answer))
            });
            slot
        });
        state.by_owner.insert((owner.to_owned(), target.cloned()), slot.clone());
        slot
    }
}

impl State {
    fn forget(&mut self, is_outdated: impl Fn(&Slot) -> bool) -> bool {
        let count = self.by_owner.len();
        self.by_owner.retain(|_, slot| !is_outdated(slot));
        self.by_job.retain(|_, slot| slot.upgrade().is_some_and(|slot| !is_outdated(&slot)));
        self.by_owner.len() < count
    }
}

impl Reader for TargetReader {
    fn read(&self, owner: &str, request: &Request, poll: &dyn Fn()) -> Result<Arc<Unit>, Unavailable> {
        let slot = self.headers.slot(owner, request, self.target.as_ref());
        loop {
            if let Some(answer) = slot.get() {
                return answer.as_ref().cloned().map_err(|failure| failure.reason.clone());
            }
            poll();
            thread::sleep(POLL_INTERVAL);
        }
    }
}
