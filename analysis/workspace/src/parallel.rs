//! Spreads analysis over the host's threads.
//!
//! Nothing here may be called from inside a query: a waiting thread runs other jobs, on other snapshots.

use std::any::Any;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use carbon_semantics::{Database, File, functions, prepare_body};
use parking_lot::Mutex;

use crate::host::Host;

/// Fewer bodies than this are not worth a snapshot of their own.
const BODIES_PER_JOB: usize = 16;

/// Joins what `work` makes of each range of `0..count`, in order.
fn gather<T: Send>(host: &dyn Host, count: usize, work: impl Fn(Range<usize>) -> Vec<T> + Sync) -> Vec<T> {
    let parts = Mutex::new(Vec::new());
    host.in_parallel(count, 1, &|range| {
        let part = (range.start, work(range));
        parts.lock().push(part);
    });
    let mut parts = parts.into_inner();
    parts.sort_unstable_by_key(|&(start, _)| start);
    parts.into_iter().flat_map(|(_, results)| results).collect()
}

/// Gives a new snapshot at each call, on any thread. A database itself can't be shared between them.
fn snapshots(db: &Database) -> impl Fn() -> Database + Sync {
    let db = Mutex::new(db.clone());
    move || db.lock().clone()
}

/// Runs `work` on each item. The results are in the items' order.
pub fn map<I: Sync, T: Send>(host: &dyn Host, items: &[I], work: impl Fn(&I) -> T + Sync) -> Vec<T> {
    gather(host, items.len(), |range| items[range].iter().map(&work).collect())
}

/// Runs `work` on each file, each thread with a snapshot of its own. The results are in the files' order.
pub fn map_files<T: Send>(
    host: &dyn Host,
    db: &Database,
    files: &[File],
    work: impl Fn(&Database, File) -> T + Sync,
) -> Vec<T> {
    let snapshot = snapshots(db);
    gather(host, files.len(), |range| {
        let db = snapshot();
        files[range].iter().map(|&file| work(&db, file)).collect()
    })
}

/// Each thread takes the next item when it is free, so they start in their order. The results are in none.
pub(crate) fn map_in_turn<I: Sync, T: Send>(
    host: &dyn Host,
    db: &Database,
    items: &[I],
    work: impl Fn(&Database, &I) -> T + Sync,
) -> Vec<T> {
    let snapshot = snapshots(db);
    let next = AtomicUsize::new(0);
    gather(host, host.threads().min(items.len()), |_| {
        let db = snapshot();
        let taken = std::iter::from_fn(|| items.get(next.fetch_add(1, Ordering::Relaxed)));
        taken.map(|item| work(&db, item)).collect()
    })
}

/// Checks a file's bodies, so that its diagnostics only have to be collected.
pub fn prepare_bodies(host: &dyn Host, db: &Database, file: File) {
    let functions = functions(db, file);
    let snapshot = snapshots(db);
    host.in_parallel(functions.len(), BODIES_PER_JOB, &|range| {
        let db = snapshot();
        functions[range].iter().for_each(|&function| prepare_body(&db, file, function));
    });
}

/// What to tell the user of a caught panic.
pub fn describe_panic(payload: &(dyn Any + Send)) -> String {
    let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
    format!("internal error: {}; this is a bug in carbon-analyzer", message.unwrap_or("the analysis failed"))
}
