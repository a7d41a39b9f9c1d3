//! The handlers on a [`MemoryHost`], as a WebAssembly module. `editors/web/src/engine/module.ts` is its other half.
//!
//! A page has no disk, so the client sends the files that are not open, and asks for those that the server has made.

#[cfg(target_family = "wasm")]
mod exports;

use std::sync::Arc;

use carbon_handlers::ls_types::notification::{DidChangeWatchedFiles, Notification};
use carbon_handlers::ls_types::{FileChangeType, FileEvent, TextDocumentIdentifier, Uri};
use carbon_handlers::{Handlers, Outbox, resource_path};
use carbon_workspace::host::{Host, MemoryHost};
use futures::FutureExt;
use serde::Deserialize;
use serde_json::{Value, json};

const SET_FILES: &str = "carbon-analyzer/setFiles";
const READ_FILE: &str = "carbon-analyzer/readFile";

#[derive(Deserialize)]
struct StoredFile {
    uri: Uri,
    /// Without any, the file or folder is removed.
    text: Option<String>,
}

/// One session with one client.
pub struct Engine {
    host: MemoryHost,
    outbox: Outbox,
    handlers: Handlers,
}

impl Engine {
    /// It has no files yet.
    pub fn new(outbox: Outbox) -> Engine {
        let host = MemoryHost::default();
        Engine { handlers: Handlers::new(Arc::new(host.clone()), outbox.clone(), None), host, outbox }
    }

    /// Takes a message from the client, and answers it if it is a request.
    pub fn receive(&self, mut message: Value) {
        match message["method"].as_str() {
            Some(SET_FILES) => {
                self.handlers.admit(&mut message);
                self.set_files(Vec::deserialize(&message["params"]["files"]).unwrap_or_default());
            }
            Some(READ_FILE) => self.outbox.respond(&message["id"], Ok(json!(self.read_file(&message["params"])))),
            _ => self.handlers.receive(message).now_or_never().expect("with one thread, no handler waits"),
        }
    }

    /// Does a little of the work that no message asks for, and tells whether there was any.
    pub fn step(&self) -> bool {
        self.handlers.background().step()
    }

    fn set_files(&self, files: Vec<StoredFile>) {
        let mut changes = Vec::new();
        for StoredFile { uri, text } in files {
            let Some(path) = resource_path(&uri) else { continue };
            let kind = if text.is_some() { FileChangeType::CHANGED } else { FileChangeType::DELETED };
            match text {
                Some(text) => self.host.set(&path, text),
                None => self.host.remove(&path),
            }
            changes.push(FileEvent::new(uri, kind));
        }
        self.receive(json!({ "method": DidChangeWatchedFiles::METHOD, "params": { "changes": changes } }));
    }

    fn read_file(&self, params: &Value) -> Option<String> {
        let path = resource_path(&TextDocumentIdentifier::deserialize(params).ok()?.uri)?;
        String::from_utf8(self.host.read(&path, usize::MAX).ok()?).ok()
    }
}
