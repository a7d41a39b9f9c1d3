//! What the module exports and imports. Messages cross as JSON, in UTF-8.

#![expect(unsafe_code, reason = "the names of exports and the types of imports can't be checked")]

use std::cell::RefCell;

use carbon_handlers::Outbox;

use crate::Engine;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// A message for the client.
    safe fn send(start: *const u8, length: usize);
    /// The message of a panic. A trap follows.
    safe fn panicked(start: *const u8, length: usize);
}

thread_local! {
    static INBOX: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static ENGINE: Engine = {
        std::panic::set_hook(Box::new(|panic| {
            let text = panic.to_string();
            panicked(text.as_ptr(), text.len());
        }));
        Engine::new(Outbox::new(|message| {
            let text = message.to_string();
            send(text.as_ptr(), text.len());
        }))
    };
}

/// Makes room for the next message, and gives its address.
#[unsafe(no_mangle)]
extern "C" fn inbox(length: usize) -> *mut u8 {
    INBOX.set(vec![0; length]);
    INBOX.with_borrow_mut(Vec::as_mut_ptr)
}

/// Takes the message in the inbox.
#[unsafe(no_mangle)]
extern "C" fn receive() {
    ENGINE.with(|engine| engine.receive(serde_json::from_slice(&INBOX.take()).unwrap_or_default()));
}

#[unsafe(no_mangle)]
extern "C" fn step() -> bool {
    ENGINE.with(Engine::step)
}
