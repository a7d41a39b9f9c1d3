//! The way to the client.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use ls_types::notification::{Notification, ShowMessage};
use ls_types::request::Request;
use ls_types::{MessageType, ShowMessageParams};
use serde::Serialize;
use serde_json::{Value, json};

use crate::Result;
use crate::uri::Spellings;

/// Sends messages in order, from any thread, with each URI as the client spells it.
#[derive(Clone)]
pub struct Outbox {
    deliver: Arc<dyn Fn(Value) + Send + Sync>,
    pub(crate) spellings: Arc<Spellings>,
}

impl Outbox {
    /// `deliver` must not wait for the client.
    pub fn new(deliver: impl Fn(Value) + Send + Sync + 'static) -> Outbox {
        Outbox { deliver: Arc::new(deliver), spellings: Arc::default() }
    }

    /// Sends a whole message of JSON-RPC.
    pub fn send(&self, message: impl Serialize) {
        self.send_value(json!(message));
    }

    fn send_value(&self, mut message: Value) {
        crate::capabilities::announce_the_rest(&mut message);
        self.spellings.restore(&mut message);
        (self.deliver)(message);
    }

    /// Answers the request with this `id`.
    pub fn respond(&self, id: impl Serialize, outcome: Result<Value>) {
        let mut message = json!({ "jsonrpc": "2.0", "id": id });
        match outcome {
            Ok(result) => message["result"] = result,
            Err(error) => message["error"] = json!(error),
        }
        self.send_value(message);
    }

    pub(crate) fn notify<N: Notification>(&self, params: N::Params) {
        self.send_with_params(json!({ "jsonrpc": "2.0", "method": N::METHOD }), json!(params));
    }

    /// The client's reply is ignored.
    pub(crate) fn request<R: Request>(&self, params: R::Params) {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let id = format!("server-{}", COUNT.fetch_add(1, Ordering::Relaxed));
        self.send_with_params(json!({ "jsonrpc": "2.0", "id": id, "method": R::METHOD }), json!(params));
    }

    fn send_with_params(&self, mut message: Value, params: Value) {
        if !params.is_null() {
            message["params"] = params;
        }
        self.send_value(message);
    }

    /// Has the editor show an error to the user.
    pub fn show_error(&self, message: String) {
        self.notify::<ShowMessage>(ShowMessageParams { typ: MessageType::ERROR, message });
    }

    pub(crate) fn show_warning(&self, message: String) {
        self.notify::<ShowMessage>(ShowMessageParams { typ: MessageType::WARNING, message });
    }
}
