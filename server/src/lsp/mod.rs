//! The language server on stdin and stdout: the handlers of `carbon-handlers`, with threads and a watcher.

mod frames;
mod service;
mod transport;
mod watch;

use std::panic;
use std::sync::{Arc, mpsc};

use anyhow::Result;
use carbon_handlers::Handlers;

use self::transport::Writer;
use crate::host::{Native, STACK_SIZE};

/// Serves until the client says `exit` or hangs up. Tells whether it asked for `shutdown` first.
pub fn serve() -> Result<bool> {
    Native.start_pool()?;
    let server = Native.thread("lsp").spawn(run)?;
    server.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
}

fn run() -> Result<bool> {
    let writer = Writer::to_stdout();
    let outbox = writer.outbox();
    let (hinter, hints) = mpsc::channel();
    let handlers = Arc::new(Handlers::new(Arc::new(Native), outbox.clone(), Some(hinter.clone())));

    let background = handlers.background();
    Native.thread("loading").spawn(move || background.index_forever())?;
    let background = handlers.background();
    Native.thread("diagnostics").spawn(move || background.check_forever())?;
    let background = handlers.background();
    Native.thread("disk").spawn(move || watch::follow_disk(&background, hinter, &hints))?;

    let runtime = tokio::runtime::Builder::new_current_thread().thread_stack_size(STACK_SIZE).build()?;
    let was_shut_down = runtime.block_on(transport::serve(handlers, &outbox));
    runtime.shutdown_background();
    writer.flush();
    Ok(was_shut_down)
}
