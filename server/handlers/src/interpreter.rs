//! Runs the program that the editor holds in the interpreter, which needs neither LLVM nor a process.

use std::sync::Arc;

use carbon_semantics::{Console, Db, Halt, cpp, files_to_link, interpret};
use carbon_workspace::views::{self, Failure, Reason};
use ls_types::notification::Notification;
use ls_types::{Location, TextDocumentIdentifier};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use crate::code_view::{located_rejection, not_open};
use crate::locator::Locator;
use crate::session::Shared;
use crate::snapshot::{self, Snapshot};
use crate::{Error, Outbox, Result};

/// A program that prints without end would fill the editor's memory.
const MAX_OUTPUT: usize = 1 << 20;
/// The first lines are sent at once, since a browser's stack may overflow before the next flush.
const EAGER_OUTPUT: usize = 4096;
/// A recursion may be far longer.
const MAX_CALLS_SHOWN: usize = 8;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Params {
    text_document: TextDocumentIdentifier,
    #[serde(default)]
    input: String,
    /// More input may follow, so the program stops when it has read all of this.
    #[serde(default)]
    is_input_open: bool,
}

#[derive(Serialize)]
#[serde(tag = "state", rename_all = "camelCase")]
pub enum Ending {
    Exited { status: u8 },
    AwaitsInput,
    Stopped { message: String, calls: Vec<String>, location: Option<Location> },
}

#[derive(Deserialize, Serialize)]
struct Output {
    text: String,
}

impl Notification for Output {
    type Params = Output;
    const METHOD: &str = "carbon-analyzer/output";
}

struct Streams {
    input: std::vec::IntoIter<u8>,
    is_input_open: bool,
    awaits_input: bool,
    unsent: Vec<u8>,
    written: usize,
    outbox: Outbox,
}

impl Streams {
    fn send(&mut self, count: usize) {
        if count > 0 {
            let text = String::from_utf8_lossy(self.unsent.drain(..count).as_slice()).into_owned();
            self.outbox.notify::<Output>(Output { text });
        }
    }
}

impl Console for Streams {
    fn read(&mut self) -> Result<Option<u8>, String> {
        let byte = self.input.next();
        self.awaits_input = byte.is_none() && self.is_input_open;
        if self.awaits_input { Err("it waits for input".to_owned()) } else { Ok(byte) }
    }

    fn write(&mut self, bytes: &[u8]) -> Result<(), String> {
        self.written += bytes.len();
        if self.written > MAX_OUTPUT {
            return Err(format!("it has printed more than {} MiB", MAX_OUTPUT >> 20));
        }
        self.unsent.extend(bytes);
        if self.written < EAGER_OUTPUT && bytes.ends_with(b"\n") {
            self.flush();
        }
        Ok(())
    }

    /// The first bytes of a character wait for the others.
    fn flush(&mut self) {
        let unfinished = self.unsent.utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len());
        self.send(self.unsent.len() - unfinished);
    }
}

pub async fn run(shared: &Arc<Shared>, Params { text_document, input, is_input_open }: Params) -> Result<Ending> {
    let input = input.into_bytes().into_iter();
    let outbox = shared.outbox.clone();
    let streams = Streams { input, is_input_open, awaits_input: false, unsent: Vec::new(), written: 0, outbox };
    // After an edit elsewhere, the work would start again and print everything twice.
    let streams = Mutex::new(Some(streams));
    let work = move |it: &Snapshot| {
        let mut streams = streams.lock().take().ok_or_else(Error::content_modified)?;
        run_on(it, &mut streams).map_err(|failure| located_rejection(it, failure))
    };
    snapshot::read_workspace(shared, &text_document.uri, work).await?.ok_or_else(not_open)?
}

fn run_on(snapshot: &Snapshot, streams: &mut Streams) -> Result<Ending, Failure> {
    let db = &snapshot.db;
    let roots = views::roots_of(db, &snapshot.files())?;
    let files = files_to_link(db, &roots);
    if files.iter().any(|&file| cpp::imports_any(db, file)) {
        let message = "the interpreter can't run C++; that takes `carbon-analyzer run`, of the installed program";
        return Err(Failure::new(Reason::Tool, message));
    }
    views::require_no_errors(db, &roots)?;
    let entry = roots.iter().find_map(|&file| Some((file, views::entry_point(db, file)?)));
    let missing = || Failure::new(Reason::Source, "the program has no entry point; define `fn Run()`");
    let (home, entry) = entry.ok_or_else(missing)?;

    let outcome = interpret(db, &files, home, entry, streams);
    streams.send(streams.unsent.len());
    Ok(match outcome {
        Ok(status) => Ending::Exited { status },
        Err(_) if streams.awaits_input => Ending::AwaitsInput,
        Err(Halt { mut stop, place }) => {
            stop.chain.dedup();
            let innermost = stop.chain.iter().rev().filter(|function| !function.is_in_core()).take(MAX_CALLS_SHOWN);
            Ending::Stopped {
                message: stop.reason,
                calls: innermost.map(|&function| db.pool().show_entity(function)).collect(),
                location: place.and_then(|place| Locator::new(snapshot).location(place)),
            }
        }
    })
}
