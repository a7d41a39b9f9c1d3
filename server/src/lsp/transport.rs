//! Carries messages between stdio and the service.
//!
//! Any number of requests can be under way, so a slow one holds back neither an edit nor a cancellation.

use std::future::poll_fn;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, mpsc};
use std::{io, thread};

use carbon_handlers::{Handlers, Outbox};
use carbon_workspace::parallel::describe_panic;
use futures::FutureExt;
use serde_json::Value;
use tower_lsp_server::jsonrpc::{Error, Id, Request, Response};
use tower_lsp_server::ls_types::notification::{Exit, Notification};
use tower_lsp_server::ls_types::request::{Request as _, Shutdown};
use tower_service::Service;

use super::{frames, service};

enum Outgoing {
    Message(Value),
    /// Is dropped once all that came before it is written.
    Marker(mpsc::Sender<()>),
}

/// Writes messages on a thread of its own, so that nothing waits for the client.
pub struct Writer {
    queue: mpsc::Sender<Outgoing>,
}

impl Writer {
    pub fn to_stdout() -> Writer {
        let (queue, pending) = mpsc::channel();
        thread::spawn(move || {
            pending.into_iter().try_for_each(|outgoing| match outgoing {
                Outgoing::Message(message) => frames::write(&mut io::stdout().lock(), &message),
                Outgoing::Marker(marker) => marker.send(()).map_err(io::Error::other),
            })
        });
        Writer { queue }
    }

    pub fn outbox(&self) -> Outbox {
        let queue = self.queue.clone();
        // If the client has hung up, the end of the input ends the server.
        Outbox::new(move |message| _ = queue.send(Outgoing::Message(message)))
    }

    pub fn flush(&self) {
        let (marker, written) = mpsc::channel();
        _ = self.queue.send(Outgoing::Marker(marker));
        _ = written.recv();
    }
}

/// Runs until `exit` or the end of the input, and tells whether `shutdown` came first.
pub async fn serve(handlers: Arc<Handlers>, outbox: &Outbox) -> bool {
    let mut service = service::new(handlers.clone());
    let (arrivals, mut inbox) = tokio::sync::mpsc::unbounded_channel();
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        std::iter::from_fn(|| frames::read(&mut input).ok()?).try_for_each(|frame| arrivals.send(frame).ok())
    });
    let mut was_shut_down = false;
    while let Some(frame) = inbox.recv().await {
        let Some(request) = decode(frame, &handlers, outbox) else { continue };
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

fn decode(frame: serde_json::Result<Value>, handlers: &Handlers, outbox: &Outbox) -> Option<Request> {
    let Ok(mut message) = frame else {
        outbox.send(Response::from_error(Id::Null, Error::parse_error()));
        return None;
    };
    if message.get("result").or(message.get("error")).is_some() {
        return None;
    }
    handlers.admit(&mut message);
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
        (Err(panic), Some(id)) => outbox.respond(id, Err(carbon_handlers::Error::internal(describe_panic(&*panic)))),
        (Err(panic), None) => outbox.show_error(describe_panic(&*panic)),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_handler_that_panics_gets_an_error_reply() {
        let (queue, sent) = mpsc::channel();
        let outbox = Writer { queue }.outbox();
        answer::<()>(Some(Id::Number(7)), async { panic!("broken") }, outbox).now_or_never().unwrap();
        let Ok(Outgoing::Message(reply)) = sent.try_recv() else { panic!("nothing was sent") };
        assert_eq!((&reply["id"], &reply["error"]["code"]), (&json!(7), &json!(-32603)));
        assert!(reply["error"]["message"].as_str().unwrap().contains("broken"));
    }
}
