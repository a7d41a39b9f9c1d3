//! Evaluates a Carbon expression, and serves the protocol, for `run.mjs`. Text crosses the boundary a byte at a time.

use std::cell::RefCell;
use std::sync::Arc;

use carbon_handlers::{Handlers, Outbox};
use carbon_semantics::known::{self, Budget, Evaluation};
use carbon_semantics::{Database, Db, File, Options, Program};
use carbon_syntax::Dialect;
use carbon_workspace::host::MemoryHost;
use futures::FutureExt;
use serde_json::Value;

const DECLARATIONS: &str = "fn Divide(a: i32, b: i32) -> i32 = \"int.sdiv\";";

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static SENT: RefCell<Vec<Value>> = const { RefCell::new(Vec::new()) };
    static HANDLERS: Handlers = {
        let outbox = Outbox::new(|message| SENT.with_borrow_mut(|sent| sent.push(message)));
        Handlers::new(Arc::new(MemoryHost::default()), outbox, None)
    };
}

#[unsafe(no_mangle)]
pub extern "C" fn push(byte: u8) {
    BUFFER.with_borrow_mut(|buffer| buffer.push(byte));
}

/// The last byte of the buffer, or 0 once it is empty.
#[unsafe(no_mangle)]
pub extern "C" fn pop() -> u8 {
    BUFFER.with_borrow_mut(Vec::pop).unwrap_or(0)
}

/// Replaces the expression in the buffer by its value, or by the code of its first diagnostic.
#[unsafe(no_mangle)]
pub extern "C" fn evaluate() {
    let (mut db, dialect) = (Database::default(), Dialect::Nightly);
    let program = Program::create(&db, Options::of_compiler(dialect));
    let texts = [("main.carbon", DECLARATIONS.into())].into_iter().chain(carbon_core::files(dialect));
    let files: Vec<_> = texts.map(|(path, text)| File::create(&db, program, path.to_owned(), text)).collect();
    program.update_files(&mut db, files.clone());

    let expression = String::from_utf8_lossy(&BUFFER.take()).into_owned();
    let Evaluation { meaning, diagnostics, .. } = known::evaluate(&db, files[0], &expression, Budget::HINTS);
    let value = || Some(db.pool().show(meaning?.value?).to_string());
    BUFFER.set(diagnostics.first().map(|first| first.kind.code.to_owned()).or_else(value).unwrap_or_default().into());
}

/// Replaces the client's message in the buffer by a list of all that the server then sends.
#[unsafe(no_mangle)]
pub extern "C" fn receive() {
    let message = serde_json::from_slice(&BUFFER.take()).unwrap();
    HANDLERS.with(|handlers| {
        handlers.receive(message).now_or_never().unwrap();
        while handlers.background().step() {}
    });
    BUFFER.set(serde_json::to_vec(&SENT.take()).unwrap());
}
