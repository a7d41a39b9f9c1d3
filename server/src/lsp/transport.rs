//! Carries messages between stdio and the service.
//!
//! Any number of requests can be under way, so a slow one holds back neither an edit nor a cancellation.

use std::future::poll_fn;
use std::panic::AssertUnwindSafe;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::{io, thread};

use futures::FutureExt;
use serde::Serialize;
use serde_json::{Value, json};
use tower_lsp_server::jsonrpc::{Error, ErrorCode, Id, Request, Response};
use tower_lsp_server::ls_types::error_codes::REQUEST_FAILED;
use tower_lsp_server::ls_types::notification::{Exit, Notification, ShowMessage};
use tower_lsp_server::ls_types::request::{self, Initialize, Request as _, Shutdown};
use tower_lsp_server::ls_types::{MessageType, ShowMessageParams};
use tower_lsp_server::{LanguageServer, LspService};
use tower_service::Service;

use super::uri::Spellings;
use super::{capabilities, frames};
use crate::threads::describe_panic;

enum Outgoing {
    Message(Value),
    /// Is dropped once all that came before it is written.
    Marker(mpsc::Sender<()>),
}

/// Sends messages in order, from any thread, and never waits for the client.
#[derive(Clone)]
pub struct Outbox {
    queue: mpsc::Sender<Outgoing>,
    spellings: Arc<Spellings>,
}

impl Outbox {
    pub fn to_stdout() -> Outbox {
        let (queue, pending) = mpsc::channel();
        thread::spawn(move || {
            pending.into_iter().try_for_each(|outgoing| match outgoing {
                Outgoing::Message(message) => frames::write(&mut io::stdout().lock(), &message),
                Outgoing::Marker(marker) => marker.send(()).map_err(io::Error::other),
            })
        });
        Outbox { queue, spellings: Arc::default() }
    }

    fn send(&self, message: impl Serialize) {
        let mut message = json!(message);
        self.spellings.restore(&mut message);
        // If the client has hung up, the end of the input ends the server.
        _ = self.queue.send(Outgoing::Message(message));
    }

    pub fn notify<N: Notification>(&self, params: N::Params) {
        self.send(Request::build(N::METHOD).params(json!(params)).finish());
    }

    /// The client's reply is ignored.
    pub fn request<R: request::Request>(&self, params: R::Params) {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let request = Request::build(R::METHOD).id(format!("server-{}", COUNT.fetch_add(1, Ordering::Relaxed)));
        self.send(match json!(params) {
            Value::Null => request.finish(),
            params => request.params(params).finish(),
        });
    }

    pub fn show_error(&self, message: String) {
        self.notify::<ShowMessage>(ShowMessageParams { typ: MessageType::ERROR, message });
    }

    pub fn show_warning(&self, message: String) {
        self.notify::<ShowMessage>(ShowMessageParams { typ: MessageType::WARNING, message });
    }

    pub fn flush(&self) {
        let (marker, written) = mpsc::channel();
        _ = self.queue.send(Outgoing::Marker(marker));
        _ = written.recv();
    }
}

/// Runs until `exit` or the end of the input, and tells whether `shutdown` came first.
pub async fn serve(mut service: LspService<impl LanguageServer>, outbox: &Outbox) -> bool {
    let (arrivals, mut inbox) = tokio::sync::mpsc::unbounded_channel();
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        std::iter::from_fn(|| frames::read(&mut input).ok()?).try_for_each(|frame| arrivals.send(frame).ok())
    });
    let mut was_shut_down = false;
    while let Some(frame) = inbox.recv().await {
        let Some(request) = decode(frame, outbox) else { continue };
        if request.method() == Exit::METHOD || poll_fn(|context| service.poll_ready(context)).await.is_err() {
            break;
        }
        was_shut_down |= request.method() == Shutdown::METHOD;
        let mut answering = Box::pin(answer(request.id().cloned(), service.call(request), outbox.clone()));
        // Each handler runs up to its first wait before the next message is looked at. That keeps edits in order.
        if (&mut answering).now_or_never().is_none() {
            tokio::spawn(answering);
        }
    }
    was_shut_down
}

fn decode(frame: serde_json::Result<Value>, outbox: &Outbox) -> Option<Request> {
    let Ok(mut message) = frame else {
        outbox.send(Response::from_error(Id::Null, Error::parse_error()));
        return None;
    };
    if message.get("result").or(message.get("error")).is_some() {
        return None;
    }
    if message["method"] == Initialize::METHOD {
        capabilities::keep_known_parameters(&mut message["params"]);
    }
    outbox.spellings.repair(&mut message);
    let id = message.get("id").and_then(|id| serde_json::from_value(id.clone()).ok());
    let request = serde_json::from_value(message).ok().filter(|request: &Request| !request.method().is_empty());
    if request.is_none() {
        outbox.send(Response::from_error(id.unwrap_or(Id::Null), Error::invalid_request()));
    }
    request
}

async fn answer<E>(id: Option<Id>, handler: impl Future<Output = Result<Option<Response>, E>>, outbox: Outbox) {
    match (AssertUnwindSafe(handler).catch_unwind().await, id) {
        (Ok(Ok(Some(response))), _) => outbox.send(response),
        (Ok(_), Some(id)) => outbox.send(Response::from_error(id, Error::method_not_found())),
        (Ok(_), None) => {}
        (Err(panic), Some(id)) => outbox.send(Response::from_error(id, internal_error(describe_panic(&*panic)))),
        (Err(panic), None) => outbox.show_error(describe_panic(&*panic)),
    }
}

pub fn internal_error(message: String) -> Error {
    Error { message: message.into(), ..Error::internal_error() }
}

/// The request was sound, but can't be met. The message is for the user.
pub fn request_failed(message: String) -> Error {
    Error { code: ErrorCode::from(REQUEST_FAILED), message: message.into(), data: None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_handler_that_panics_gets_an_error_reply() {
        let (queue, sent) = mpsc::channel();
        let outbox = Outbox { queue, spellings: Arc::default() };
        answer::<()>(Some(Id::Number(7)), async { panic!("broken") }, outbox).now_or_never().unwrap();
        let Ok(Outgoing::Message(reply)) = sent.try_recv() else { panic!("nothing was sent") };
        assert_eq!((&reply["id"], &reply["error"]["code"]), (&json!(7), &json!(-32603)));
        assert!(reply["error"]["message"].as_str().unwrap().contains("broken"));
    }
}
