//! Reads the C++ that Carbon files import. `docs/guide/cpp.md` describes it.
//!
//! libclang can crash or hang, so child processes run it: `clang` is their side, and the other modules are ours. A
//! session holds the answers about one translation unit, and is kept until one of its headers changes.

mod cache;
mod children;
pub mod clang;
pub mod code;
mod database;
pub mod flags;
mod header_names;
mod inputs;
pub mod linking;
mod messages;
mod reading;
mod session;
mod standard_headers;
mod text;

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock, Weak};
use std::thread;
use std::time::{Duration, SystemTime};

use carbon_cpp::{Poll, Reader, Request, Unavailable};
use carbon_lir::Target;
use parking_lot::Mutex;

use self::children::Failure;
pub use self::children::SUBCOMMAND;
use self::flags::Flags;
use self::messages::Job;
pub use self::reading::Reading;
use self::session::Session;

/// How soon a waiting query gives way to an edit.
const POLL_INTERVAL: Duration = Duration::from_millis(2);

/// Empty while the child is at work, which stops if the slot is dropped.
type Slot = OnceLock<Result<Arc<Session>, Failure>>;

pub struct Headers(AssertUnwindSafe<Mutex<State>>);

struct State {
    flags: Flags,
    /// The latest job of each Carbon file, for each target.
    by_owner: HashMap<(String, Option<Target>), Arc<Slot>>,
    /// Files that import the same share it.
    by_job: HashMap<Job, Weak<Slot>>,
    unwatched: Vec<Reading>,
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

    /// Those that have ended since the last call.
    pub fn new_readings(&self) -> Vec<Reading> {
        self.0.lock().unwatched.extract_if(.., |reading| reading.has_ended()).collect()
    }

    /// Drops the `outdated` readings, or all if the flags are among the `changed` files. Tells whether there were any.
    pub fn forget(&self, changed: &[PathBuf], outdated: &[Reading]) -> bool {
        let mut state = self.0.lock();
        let has_new_flags = state.flags.reload_after(changed);
        state.forget(|slot| has_new_flags || outdated.iter().any(|it| std::ptr::eq(it.slot.as_ptr(), slot)))
    }

    /// Drops the failures that another try may not meet, and tells whether there were any.
    pub fn forget_passing_failures(&self) -> bool {
        self.0.lock().forget(|slot| match slot.get() {
            Some(Ok(session)) => session.has_passing_failure(),
            Some(Err(failure)) => failure.is_passing,
            None => false,
        })
    }

    fn session(
        &self,
        owner: &str,
        request: &Request,
        target: Option<&Target>,
        poll: Poll,
    ) -> Result<Arc<Session>, Unavailable> {
        let slot = self.slot(owner, request, target);
        loop {
            match slot.get() {
                Some(outcome) => return outcome.clone().map_err(|failure| failure.reason),
                None => poll(),
            }
            thread::sleep(POLL_INTERVAL);
        }
    }

    fn slot(&self, owner: &str, request: &Request, target: Option<&Target>) -> Arc<Slot> {
        let (mut state, start) = (self.0.lock(), SystemTime::now());
        let mut invocation = state.flags.for_folder(Path::new(&request.folder), target);
        invocation.arguments.extend_from_slice(&request.overlay.arguments);
        let job = Job { request: request.clone(), invocation };
        let slot = state.by_job.get(&job).and_then(Weak::upgrade).unwrap_or_else(|| {
            let slot = Arc::new(Slot::new());
            let wanted = Arc::downgrade(&slot);
            state.by_job.retain(|_, slot| slot.strong_count() > 0);
            state.by_job.insert(job.clone(), wanted.clone());
            let (arguments, flag_sources) = (job.invocation.arguments.clone(), state.flags.sources().to_vec());
            state.unwatched.retain(Reading::is_in_use);
            state.unwatched.push(Reading {
                request: request.clone(),
                arguments,
                flag_sources,
                start,
                slot: wanted.clone(),
            });
            thread::spawn(move || {
                let answer = Session::open(job, &|| wanted.strong_count() > 0);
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
    fn read(&self, owner: &str, request: &Request, poll: Poll) -> Result<Arc<dyn carbon_cpp::Session>, Unavailable> {
        Ok(self.headers.session(owner, request, self.target.as_ref(), poll)?)
    }

    fn headers_in(&self, beside: &str, folder: &str, is_quoted: bool) -> Vec<String> {
        let invocation = self.headers.0.lock().flags.for_folder(Path::new(beside), self.target.as_ref());
        header_names::list(&invocation, is_quoted.then_some(Path::new(beside)), folder)
    }
}
