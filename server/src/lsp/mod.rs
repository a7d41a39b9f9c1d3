//! The language server. `docs/reference/language-server.md` describes it.
//!
//! One thread takes the messages in wire order and applies their edits to the [`Session`]. Requests and diagnostics
//! run on other threads, on snapshots that the next edit cancels.

mod actions;
mod backend;
mod capabilities;
mod code_view;
mod colours;
mod completion;
mod core_copy;
mod diagnostics;
mod formatting;
mod frames;
mod hints;
mod loading;
mod locator;
mod navigation;
mod options;
mod session;
mod snapshot;
mod structure;
mod text;
mod transport;
mod uri;
mod values;
mod watch;

use std::sync::Arc;
use std::{panic, thread};

use anyhow::Result;
use tower_lsp_server::LspService;

use self::backend::Backend;
use self::session::{Session, Shared};
use self::transport::Outbox;
use crate::threads::{self, STACK_SIZE};

/// Serves until the client says `exit` or hangs up. Tells whether it asked for `shutdown` first.
pub fn serve() -> Result<bool> {
    threads::start_pool()?;
    let server = large_thread("lsp").spawn(run)?;
    server.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
}

fn run() -> Result<bool> {
    let outbox = Outbox::to_stdout();
    let (disk, hints) = watch::Disk::new();
    let (to_prepare, workspaces) = std::sync::mpsc::channel();
    let shared = Arc::new(Shared::new(Session::new(outbox.clone(), to_prepare), disk));
    let (for_diagnostics, for_disk, for_loading) = (shared.clone(), shared.clone(), shared.clone());
    large_thread("loading").spawn(move || loading::prepare_workspaces(&for_loading, &workspaces))?;
    large_thread("diagnostics").spawn(move || diagnostics::publish_forever(&for_diagnostics))?;
    large_thread("disk").spawn(move || watch::follow_disk(&for_disk, &hints))?;

    // All messages to the client take the outbox, so the service's own socket is unused.
    let service = code_view::register(LspService::build(|_| Backend::new(shared)))
        .custom_method("carbon-analyzer/status", Backend::status)
        .custom_method(values::EVALUATE, Backend::evaluate);
    let runtime = tokio::runtime::Builder::new_current_thread().thread_stack_size(STACK_SIZE).build()?;
    let was_shut_down = runtime.block_on(transport::serve(service.finish().0, &outbox));
    runtime.shutdown_background();
    outbox.flush();
    Ok(was_shut_down)
}

fn large_thread(name: &str) -> thread::Builder {
    thread::Builder::new().name(name.to_owned()).stack_size(STACK_SIZE)
}
