//! A client of the handlers.

use std::path::PathBuf;
use std::sync::Arc;

use carbon_handlers::{Handlers, Outbox, resource_path};
use carbon_workspace::host::MemoryHost;
use futures::FutureExt;
use parking_lot::Mutex;
use serde_json::{Value, json};

pub const NONE: [&str; 0] = [];

pub struct Editor {
    host: MemoryHost,
    handlers: Handlers,
    received: Arc<Mutex<Vec<Value>>>,
    /// It numbers both requests and versions.
    count: i32,
}

pub fn path(uri: &str) -> PathBuf {
    resource_path(&uri.parse().unwrap()).unwrap()
}

pub fn position(line: u32, character: u32) -> Value {
    json!({ "line": line, "character": character })
}

impl Editor {
    /// It has `folders` open, and the host has `files`. Both are given by URI.
    pub fn new(folders: &[&str], files: &[(&str, &str)]) -> Editor {
        let host = MemoryHost::default();
        files.iter().for_each(|&(uri, text)| host.set(&path(uri), text));
        let received = Arc::new(Mutex::new(Vec::new()));
        let inbox = received.clone();
        let handlers = Handlers::new(Arc::new(host.clone()), Outbox::new(move |it| inbox.lock().push(it)), None);
        let mut editor = Editor { host, handlers, received, count: 0 };
        let folders: Vec<_> = folders.iter().map(|uri| json!({ "uri": uri, "name": "" })).collect();
        editor.result("initialize", json!({ "workspaceFolders": folders, "capabilities": {} }));
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn host(&self) -> &MemoryHost {
        &self.host
    }

    pub fn send(&self, message: Value) {
        self.handlers.receive(message).now_or_never().expect("with one thread, no handler waits");
        while self.handlers.background().step() {}
    }

    pub fn notify(&self, method: &str, params: Value) {
        self.send(json!({ "jsonrpc": "2.0", "method": method, "params": params }));
    }

    pub fn response(&mut self, method: &str, params: Value) -> Value {
        self.count += 1;
        self.send(json!({ "jsonrpc": "2.0", "id": self.count, "method": method, "params": params }));
        self.received.lock().iter().find(|message| message["id"] == self.count).expect("it is answered").clone()
    }

    pub fn result(&mut self, method: &str, params: Value) -> Value {
        let response = self.response(method, params);
        response.get("result").unwrap_or_else(|| panic!("{method} failed: {response}")).clone()
    }

    /// The result of a request about a position.
    pub fn at(&mut self, method: &str, uri: &str, line: u32, character: u32) -> Value {
        self.result(method, json!({ "textDocument": { "uri": uri }, "position": position(line, character) }))
    }

    pub fn open(&self, uri: &str, text: &str) {
        let document = json!({ "uri": uri, "languageId": "carbon", "version": 0, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn replace(&mut self, uri: &str, line: u32, columns: std::ops::Range<u32>, text: &str) {
        self.count += 1;
        let range = json!({ "start": position(line, columns.start), "end": position(line, columns.end) });
        let document = json!({ "uri": uri, "version": self.count });
        let params = json!({ "textDocument": document, "contentChanges": [{ "range": range, "text": text }] });
        self.notify("textDocument/didChange", params);
    }

    pub fn close(&self, uri: &str) {
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": uri } }));
    }

    /// Changes one of the host's files, and reports that.
    pub fn save(&self, uri: &str, text: &str) {
        self.host.set(&path(uri), text);
        self.notify("workspace/didChangeWatchedFiles", json!({ "changes": [{ "uri": uri, "type": 2 }] }));
    }

    /// Removes one of the host's files or folders, and reports that.
    pub fn delete(&self, uri: &str) {
        self.host.remove(&path(uri));
        self.notify("workspace/didChangeWatchedFiles", json!({ "changes": [{ "uri": uri, "type": 3 }] }));
    }

    /// The parameters of each message with this method, so far.
    pub fn sent_by_server(&self, method: &str) -> Vec<Value> {
        self.received.lock().iter().filter(|it| it["method"] == method).map(|it| it["params"].clone()).collect()
    }

    /// Those that were last pushed for the document.
    pub fn diagnostics(&self, uri: &str) -> Vec<Value> {
        let pushed = self.sent_by_server("textDocument/publishDiagnostics");
        let last = pushed.iter().rfind(|params| params["uri"] == uri).expect("diagnostics are pushed");
        last["diagnostics"].as_array().unwrap().clone()
    }

    /// Those of its [diagnostics](Self::diagnostics).
    pub fn codes(&self, uri: &str) -> Vec<String> {
        self.diagnostics(uri).iter().map(|it| it["code"].as_str().unwrap().to_owned()).collect()
    }
}
