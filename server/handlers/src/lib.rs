//! The handlers of the Language Server Protocol, for any [`Host`]. `docs/reference/language-server.md` describes what they offer.
//!
//! The caller gives them the messages in wire order, and runs each up to its first wait before it gives the next. Edits
//! are applied by then. Requests and diagnostics run on snapshots, which the next edit cancels.
//!
//! A host with one thread calls [`Handlers::receive`] and, when no message waits, [`Background::step`]. One with more
//! gives each loop of [`Background`] a thread, and may route the messages itself with [`standard_methods`].

#![warn(missing_docs)]

mod actions;
mod background;
mod capabilities;
mod check;
mod closed_files;
mod code_view;
mod colours;
mod completion;
mod core_copy;
mod diagnostics;
mod error;
mod formatting;
mod hierarchy;
mod hints;
mod interpreter;
mod loading;
mod locator;
mod navigation;
mod options;
mod outbox;
mod reports;
mod requests;
mod routing;
mod session;
mod snapshot;
mod structure;
mod test_files;
mod text;
mod turns;
mod uri;
mod values;

use std::sync::Arc;
use std::sync::mpsc::Sender;

use carbon_workspace::host::Host;
pub use ls_types;

pub use self::background::Background;
use self::code_view::Views;
pub use self::error::{Error, Result};
pub use self::outbox::Outbox;
pub use self::reports::Hint;
pub use self::routing::CUSTOM_METHODS;
use self::session::Shared;
pub use self::session::{Basis, Interests, News, ProjectId};
pub use self::uri::resource_path;

/// What the server calls itself.
const SERVER_NAME: &str = "carbon-analyzer";

/// One session with one client.
pub struct Handlers {
    shared: Arc<Shared>,
    views: Views,
}

impl Handlers {
    /// The changes to files that the client reports go to `watcher`, which must answer each with
    /// [`Background::mark_followed`]. Without one, the files are read again at once.
    pub fn new(host: Arc<dyn Host>, outbox: Outbox, watcher: Option<Sender<Hint>>) -> Handlers {
        let shared = Arc::new(Shared::new(host, outbox, watcher));
        Handlers { views: Views::new(shared.clone()), shared }
    }

    /// The work that no message asks for.
    pub fn background(&self) -> Background {
        Background::new(self.shared.clone())
    }
}
