//! A language client over the real executable's pipes.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{BINARY, Folder, Run};

/// Only so that a broken server fails its test, where it would otherwise hang it.
const GIVE_UP_AFTER: Duration = Duration::from_secs(60);

/// Where the server puts its copy of `Core`.
pub const CACHE: &str = env!("CARGO_TARGET_TMPDIR");

pub struct Client {
    server: Child,
    inbox: Receiver<Value>,
    /// All that has been taken from the inbox, in order.
    pub received: Vec<Value>,
    versions: HashMap<String, i64>,
    last_id: i64,
    pub capabilities: Value,
}

pub fn position(line: u32, character: u32) -> Value {
    json!({"line": line, "character": character})
}

pub fn range(start: (u32, u32), end: (u32, u32)) -> Value {
    json!({"start": position(start.0, start.1), "end": position(end.0, end.1)})
}

/// The capability of taking code actions that are more than commands.
pub fn action_literals() -> Value {
    json!({"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}})
}

pub fn codes(diagnostics: &[Value]) -> Vec<&str> {
    diagnostics.iter().map(|diagnostic| diagnostic["code"].as_str().unwrap_or_else(|| panic!("{diagnostic}"))).collect()
}

impl Client {
    /// A server that has not been initialized.
    pub fn spawn(program: &Path) -> Client {
        let mut server = Command::new(program)
            .arg("lsp")
            .env("XDG_CACHE_HOME", CACHE)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (arrivals, inbox) = mpsc::channel();
        thread::spawn(move || -> Option<()> {
            loop {
                let mut header = String::new();
                output.read_line(&mut header).ok()?;
                let mut body = vec![0; header.strip_prefix("Content-Length: ")?.trim().parse().unwrap()];
                output.read_line(&mut header).ok()?;
                output.read_exact(&mut body).ok()?;
                arrivals.send(serde_json::from_slice(&body).unwrap()).ok()?;
            }
        });
        Client { server, inbox, received: Vec::new(), versions: HashMap::new(), last_id: 0, capabilities: Value::Null }
    }

    pub fn initialize(mut self, params: Value) -> Client {
        self.capabilities = self.request("initialize", params)["result"]["capabilities"].take();
        assert!(self.capabilities.is_object(), "{:?}", self.received);
        self.notify("initialized", json!({}));
        self
    }

    pub fn with_params(params: Value) -> Client {
        Client::spawn(Path::new(BINARY)).initialize(params)
    }

    pub fn without_workspace() -> Client {
        let capabilities =
            json!({"textDocument": {"hover": {"contentFormat": ["markdown"]}, "codeAction": action_literals()}});
        Client::with_params(json!({"rootUri": null, "capabilities": capabilities}))
    }

    pub fn in_folder(folder: &Folder) -> Client {
        Client::with_params(json!({"workspaceFolders": [{"uri": folder.uri(""), "name": "test"}], "capabilities": {}}))
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.server.stdin.as_ref().unwrap().write_all(bytes).unwrap();
    }

    pub fn send_body(&mut self, body: &str) {
        self.send_bytes(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({"jsonrpc": "2.0", "method": method}), params);
    }

    /// Gives the request's id.
    pub fn ask(&mut self, method: &str, params: Value) -> i64 {
        self.last_id += 1;
        self.send(json!({"jsonrpc": "2.0", "id": self.last_id, "method": method}), params);
        self.last_id
    }

    fn send(&mut self, mut message: Value, params: Value) {
        if !params.is_null() {
            message["params"] = params;
        }
        self.send_body(&message.to_string());
    }

    /// Reads messages until `find` finds something in all that have come.
    #[track_caller]
    pub fn wait_for(&mut self, find: impl Fn(&[Value]) -> Option<&Value>) -> Value {
        loop {
            if let Some(found) = find(&self.received) {
                return found.clone();
            }
            let Ok(message) = self.inbox.recv_timeout(GIVE_UP_AFTER) else {
                panic!("the awaited message never came; the last was {:?}", self.received.last());
            };
            self.received.push(message);
        }
    }

    #[track_caller]
    pub fn reply(&mut self, id: i64) -> Value {
        self.wait_for(|messages| messages.iter().rfind(|message| message["id"] == id))
    }

    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.ask(method, params);
        self.reply(id)
    }

    /// The result of a request about a position.
    #[track_caller]
    pub fn at(&mut self, method: &str, uri: &str, line: u32, character: u32) -> Value {
        self.result(method, json!({"textDocument": {"uri": uri}, "position": position(line, character)}))
    }

    /// The result of a request that must succeed.
    #[track_caller]
    pub fn result(&mut self, method: &str, params: Value) -> Value {
        let mut reply = self.request(method, params);
        assert!(reply.get("error").is_none(), "{method}: {reply}");
        reply["result"].take()
    }

    /// Runs the command that a build gives.
    #[track_caller]
    pub fn build_and_run(&mut self, params: Value) -> Run {
        let build = self.result("carbon-analyzer/build", params);
        let arguments = build["args"].as_array().unwrap().iter().map(|argument| argument.as_str().unwrap());
        Command::new(build["program"].as_str().unwrap()).args(arguments).stdin(Stdio::null()).output().unwrap().into()
    }

    pub fn is_open(&self, uri: &str) -> bool {
        self.versions.contains_key(uri)
    }

    /// Waits for a notification or a request from the server, and gives its parameters.
    #[track_caller]
    pub fn await_method(&mut self, method: &str) -> Value {
        self.wait_for(|messages| messages.iter().find(|message| message["method"] == method))["params"].take()
    }

    pub fn open(&mut self, uri: &str, text: &str) {
        self.versions.insert(uri.to_owned(), 1);
        let document = json!({"uri": uri, "languageId": "carbon", "version": 1, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
    }

    pub fn edit(&mut self, uri: &str, start: (u32, u32), end: (u32, u32), text: &str) {
        self.change(uri, json!([{"range": range(start, end), "text": text}]));
    }

    pub fn change(&mut self, uri: &str, changes: Value) {
        let version = self.versions.get_mut(uri).unwrap();
        *version += 1;
        let params = json!({"textDocument": {"uri": uri, "version": version}, "contentChanges": changes});
        self.notify("textDocument/didChange", params);
    }

    pub fn close(&mut self, uri: &str) {
        self.versions.remove(uri);
        self.notify("textDocument/didClose", json!({"textDocument": {"uri": uri}}));
    }

    /// The diagnostics of the document's newest version.
    #[track_caller]
    pub fn diagnostics(&mut self, uri: &str) -> Vec<Value> {
        self.diagnostics_when(uri, |_| true)
    }

    /// Waits until the document's latest diagnostics have these codes.
    #[track_caller]
    pub fn await_codes(&mut self, uri: &str, expected: &[&str]) {
        self.diagnostics_when(uri, |found| codes(found) == expected);
    }

    /// Waits until the document's latest diagnostics are these.
    #[track_caller]
    pub fn await_diagnostics(&mut self, uri: &str, expected: &[Value]) {
        self.diagnostics_when(uri, |found| found == expected);
    }

    #[track_caller]
    pub fn diagnostics_when(&mut self, uri: &str, is_wanted: impl Fn(&[Value]) -> bool) -> Vec<Value> {
        let version = json!(self.versions.get(uri));
        let found = self.wait_for(|messages| {
            let latest = &messages.iter().rfind(|message| message["params"]["uri"] == uri)?["params"];
            let diagnostics = &latest["diagnostics"];
            (latest["version"] == version && is_wanted(diagnostics.as_array()?)).then_some(diagnostics)
        });
        serde_json::from_value(found).unwrap()
    }

    pub fn process_id(&self) -> u32 {
        self.server.id()
    }

    pub fn hang_up(&mut self) {
        self.server.stdin.take();
    }

    /// Waits for the server to end by itself, with its input still open unless [`Client::hang_up`] closed it.
    pub fn exit_status(mut self) -> Option<i32> {
        let _input = self.server.stdin.take();
        while self.inbox.recv_timeout(GIVE_UP_AFTER).is_ok() {}
        assert_eq!(self.inbox.try_recv(), Err(mpsc::TryRecvError::Disconnected), "the server is still running");
        self.server.wait().unwrap().code()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}
