//! Runs slow work on the host's threads, so that messages keep flowing.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use async_lock::{Semaphore, SemaphoreGuardArc};
use carbon_workspace::host::Host;
use carbon_workspace::parallel::describe_panic;
use futures::channel::oneshot;

use crate::{Error, Result};

/// The work goes on even if the future is dropped.
pub async fn on_thread<T: Send + 'static>(host: &dyn Host, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let (sender, receiver) = oneshot::channel();
    host.spawn(Box::new(move || _ = sender.send(catch_unwind(AssertUnwindSafe(work)))));
    let outcome = receiver.await.map_err(|_| Error::internal("the server is stopping".to_owned()))?;
    outcome.map_err(|panic| Error::internal(describe_panic(&*panic)))
}

/// Only a few requests have a thread at a time, because each can take a deep stack and much memory.
pub struct Turns(Arc<Semaphore>);

/// The right to a thread.
pub struct Turn(SemaphoreGuardArc);

impl Turns {
    pub fn new(host: &dyn Host) -> Turns {
        // Even with one core, a quick request should get past a few slow ones.
        Turns(Arc::new(Semaphore::new(host.threads().clamp(4, 8))))
    }

    pub async fn wait(&self) -> Turn {
        Turn(self.0.acquire_arc().await)
    }
}

impl Turn {
    /// The turn lasts until the work ends, even if the request is cancelled.
    pub async fn run<T: Send + 'static>(self, host: &dyn Host, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        on_thread(host, move || (work(), self.0)).await.map(|(result, _)| result)
    }
}
