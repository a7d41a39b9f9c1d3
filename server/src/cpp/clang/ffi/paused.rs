//! A parse that stops at each `namespace __carbon_pause {}`, where all that it has read so far can be looked at.
//!
//! Only libclang's indexer calls back during a parse. Its unit shows no attributes of types, such as `_Nonnull`, and
//! none of the driver's complaints about arguments. It doesn't keep going after a fatal error.

use std::ffi::{CStr, c_int, c_uint};
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::ptr;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

use clang_sys::*;

use super::{Diagnostic, Library, TranslationUnit, c_string};

const NAME: &CStr = c"__carbon_pause";
/// The parser looks one token ahead, which must not be in a file that is yet to be written.
pub const PAUSE: &str = "namespace __carbon_pause {};\n";

pub struct PausedParse {
    /// It belongs to the parser, which is waiting.
    unit: ManuallyDrop<TranslationUnit>,
    parser: Parser,
}

pub enum Progress {
    Paused(PausedParse),
    /// The parser is still freeing its memory.
    Ended(Vec<Diagnostic>, Parser),
    Failed,
}

/// The thread that parses. Dropping this lets it run to the end, and waits for that.
pub struct Parser {
    events: Receiver<Event>,
    resumptions: Option<Sender<()>>,
    thread: Option<JoinHandle<()>>,
}

enum Event {
    Paused(CursorAtPause),
    Ended(Vec<Diagnostic>),
}

struct CursorAtPause(CXCursor);

// SAFETY: The thread that sends it touches its unit no more until it is resumed.
unsafe impl Send for CursorAtPause {}

/// The parser's ends of the channels.
struct Client {
    events: Sender<Event>,
    resumptions: Receiver<()>,
}

impl Library {
    /// Parses as a compiler would, up to the first pause. All is read from the disk, because the indexer frees the text
    /// of unsaved files while its unit still has it.
    pub fn parse_with_pauses(self, arguments: Vec<String>, file: PathBuf) -> Progress {
        let ((events, received), (sent, resumptions)) = (mpsc::channel(), mpsc::channel());
        let thread = self.spawn(move |_| index(&arguments, &file, &Client { events, resumptions }));
        Parser { events: received, resumptions: Some(sent), thread }.wait()
    }
}

impl PausedParse {
    pub fn unit(&self) -> &TranslationUnit {
        &self.unit
    }

    pub fn resume(self) -> Progress {
        _ = self.parser.resumptions.as_ref().map(|parser| parser.send(()));
        self.parser.wait()
    }
}

impl Parser {
    fn wait(self) -> Progress {
        match self.events.recv() {
            Ok(Event::Paused(cursor)) => {
                let unit = TranslationUnit(unsafe { clang_Cursor_getTranslationUnit(cursor.0) });
                Progress::Paused(PausedParse { unit: ManuallyDrop::new(unit), parser: self })
            }
            Ok(Event::Ended(diagnostics)) => Progress::Ended(diagnostics, self),
            Err(_) => Progress::Failed,
        }
    }
}

impl Drop for Parser {
    fn drop(&mut self) {
        self.resumptions = None;
        _ = self.thread.take().map(JoinHandle::join);
    }
}

fn index(arguments: &[String], file: &Path, client: &Client) {
    let arguments: Vec<_> = arguments.iter().map(|argument| c_string(argument)).collect();
    let pointers: Vec<_> = arguments.iter().map(|argument| argument.as_ptr()).collect();
    let mut callbacks = IndexerCallbacks { indexDeclaration: Some(on_declaration), ..IndexerCallbacks::default() };
    let mut unit = ptr::null_mut();
    // Without this option, the unit would end as a header does, with its templates not instantiated.
    let options = CXIndexOptIndexImplicitTemplateInstantiations;
    // Unlike a `Library`'s, this index leaves no declaration out of a unit's children.
    let index = unsafe { clang_createIndex(0, 0) };
    unsafe {
        let action = clang_IndexAction_create(index);
        clang_indexSourceFile(
            action,
            ptr::from_ref(client).cast_mut().cast(),
            &mut callbacks,
            size_of::<IndexerCallbacks>() as c_uint,
            options,
            c_string(&file.to_string_lossy()).as_ptr(),
            pointers.as_ptr(),
            pointers.len() as c_int,
            ptr::null_mut(),
            0,
            &mut unit,
            0,
        );
        clang_IndexAction_dispose(action);
    }
    if !unit.is_null() {
        let unit = TranslationUnit(unit);
        _ = client.events.send(Event::Ended(unit.diagnostics()));
    }
    unsafe { clang_disposeIndex(index) };
}

/// libclang calls this on a thread of its own, for which its functions are not loaded.
extern "C" fn on_declaration(client: CXClientData, declaration: *const CXIdxDeclInfo) {
    let (client, declaration) = unsafe { (&*client.cast::<Client>(), &*declaration) };
    let name = unsafe { (*declaration.entityInfo).name };
    if !name.is_null() && unsafe { CStr::from_ptr(name) } == NAME {
        _ = client.events.send(Event::Paused(CursorAtPause(declaration.cursor)));
        _ = client.resumptions.recv();
    }
}
