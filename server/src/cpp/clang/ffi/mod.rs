//! A safe view of the part of libclang that we use. The `clang` crate lacks the bases of a specialization.
//!
//! libclang is loaded for one thread. A cursor or a type borrows its unit, so none outlives a reparse.

#![allow(unsafe_code, non_upper_case_globals)]

mod cursor;
mod paused;

use std::ffi::{CStr, CString, c_int, c_uint};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::ptr;
use std::thread::{self, JoinHandle};

use clang_sys::*;

pub use self::cursor::{Cursor, Ty, Value};
pub use self::paused::{PAUSE, Parser, PausedParse, Progress};

/// What Clang expects of a thread.
const STACK_BYTES: usize = 8 << 20;

/// The text that Clang is to take for a file, whatever the disk has.
pub type Unsaved = (PathBuf, String);

/// The loaded library. It stays to the end of the process.
#[derive(Clone, Copy)]
pub struct Library(CXIndex);

pub struct TranslationUnit(CXTranslationUnit);

#[derive(Clone)]
pub struct Location {
    /// Both are empty if it is nowhere.
    pub file: String,
    /// As `#line` has it.
    pub presumed_file: String,
    pub line: u32,
    pub presumed_line: u32,
    pub column: u32,
    pub is_in_system_header: bool,
}

#[derive(Clone)]
pub struct Diagnostic {
    pub is_error: bool,
    pub is_fatal: bool,
    pub message: String,
    pub location: Location,
    pub notes: Vec<Diagnostic>,
}

pub struct Inclusion {
    pub file: String,
    pub is_system_header: bool,
    /// The `#include` in the main file that has led to it.
    pub cause: Location,
    /// That line names it.
    pub is_direct: bool,
}

/// One result of code completion.
pub struct Completion {
    pub kind: CXCursorKind,
    pub is_accessible: bool,
    pub name: String,
    pub result: String,
    /// What follows the name, such as the parameters.
    pub rest: String,
    pub comment: String,
}

impl Library {
    /// `None` if there is none, or only one that is too old.
    pub fn load() -> Option<Library> {
        clang_sys::load().ok()?;
        clang_visitCXXBaseClasses::is_loaded().then(Library::for_this_thread)
    }

    fn for_this_thread() -> Library {
        // Declarations that come from a precompiled header are left out of the unit's children.
        Library(unsafe { clang_createIndex(1, 0) })
    }

    /// Runs `work` on a new thread. Threads must share no unit, so it gets a view of its own.
    pub fn spawn<T: Send + 'static>(self, work: impl FnOnce(Library) -> T + Send + 'static) -> Option<JoinHandle<T>> {
        let loaded = get_library();
        let run = move || {
            set_library(loaded);
            work(Library::for_this_thread())
        };
        thread::Builder::new().stack_size(STACK_BYTES).spawn(run).ok()
    }

    pub fn version(self) -> String {
        text(unsafe { clang_getClangVersion() })
    }

    pub fn path(self) -> Option<PathBuf> {
        get_library().map(|library| library.path().to_owned())
    }

    /// The first of the `files` is the main one.
    pub fn parse(self, arguments: &[String], files: &[Unsaved], flags: c_int) -> Option<TranslationUnit> {
        let arguments: Vec<_> = arguments.iter().map(|argument| c_string(argument)).collect();
        let pointers: Vec<_> = arguments.iter().map(|argument| argument.as_ptr()).collect();
        let flags = flags | CXTranslationUnit_KeepGoing | CXTranslationUnit_IncludeAttributedTypes;
        let unit = with_unsaved(files, |files| unsafe {
            let count = files.len() as c_uint;
            let main = files[0].Filename;
            clang_parseTranslationUnit(
                self.0,
                main,
                pointers.as_ptr(),
                pointers.len() as c_int,
                files.as_mut_ptr(),
                count,
                flags,
            )
        });
        (!unit.is_null()).then(|| TranslationUnit(unit))
    }
}

impl TranslationUnit {
    /// A failure leaves nothing that could be used.
    pub fn reparse(self, files: &[Unsaved]) -> Option<TranslationUnit> {
        let status = with_unsaved(files, |files| unsafe {
            clang_reparseTranslationUnit(self.0, files.len() as c_uint, files.as_mut_ptr(), 0)
        });
        (status == 0).then_some(self)
    }

    /// Writes it as a precompiled header, and tells whether that worked.
    pub fn save(&self, path: &Path) -> bool {
        unsafe { clang_saveTranslationUnit(self.0, c_string(&path.to_string_lossy()).as_ptr(), 0) == 0 }
    }

    pub fn root(&self) -> Cursor<'_> {
        Cursor(unsafe { clang_getTranslationUnitCursor(self.0) }, PhantomData)
    }

    /// The line and the column count from 1.
    pub fn cursor_at(&self, path: &str, line: u32, column: u32) -> Cursor<'_> {
        unsafe {
            let file = clang_getFile(self.0, c_string(path).as_ptr());
            Cursor(clang_getCursor(self.0, clang_getLocation(self.0, file, line, column)), PhantomData)
        }
    }

    pub fn triple(&self) -> String {
        unsafe {
            let target = clang_getTranslationUnitTargetInfo(self.0);
            let triple = text(clang_TargetInfo_getTriple(target));
            clang_TargetInfo_dispose(target);
            triple
        }
    }

    /// Errors and warnings.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.diagnostics_from(0)
    }

    /// The last declaration of this name at the top level.
    pub fn last_named(&self, name: &str) -> Option<Cursor<'_>> {
        self.root().children().into_iter().rfind(|it| it.name() == name)
    }

    /// Without so many of the first.
    pub fn diagnostics_from(&self, skipped: usize) -> Vec<Diagnostic> {
        unsafe {
            // Only this makes libclang list those that have come since the last call.
            clang_getNumDiagnostics(self.0);
            diagnostics_in(clang_getDiagnosticSetFromTU(self.0), CXDiagnostic_Warning, skipped)
        }
    }

    pub fn inclusions(&self) -> Vec<Inclusion> {
        type Visit = (CXTranslationUnit, Vec<Inclusion>);
        extern "C" fn visit(file: CXFile, stack: *mut CXSourceLocation, depth: c_uint, state: CXClientData) {
            unsafe {
                let (unit, found) = &mut *state.cast::<Visit>();
                let Some(outermost) = depth.checked_sub(1) else { return };
                let is_in_system = |location| clang_Location_isInSystemHeader(location) != 0;
                found.push(Inclusion {
                    file: text(clang_getFileName(file)),
                    // All that a system header includes is one. That spares a search through every macro expansion.
                    is_system_header: is_in_system(*stack) || is_in_system(clang_getLocationForOffset(*unit, file, 0)),
                    cause: Location::of(*stack.add(outermost as usize)),
                    is_direct: depth == 1,
                });
            }
        }
        let mut state: Visit = (self.0, Vec::new());
        unsafe { clang_getInclusions(self.0, visit, (&raw mut state).cast()) };
        state.1
    }

    /// What could stand at the end of the first of the `files`.
    pub fn complete(&self, files: &[Unsaved]) -> Vec<Completion> {
        let (line, last) = files[0].1.split('\n').enumerate().last().unwrap_or_default();
        let flags = CXCodeComplete_IncludeMacros | CXCodeComplete_IncludeBriefComments;
        with_unsaved(files, |files| unsafe {
            let line = line as c_uint + 1;
            let column = last.len() as c_uint + 1;
            let count = files.len() as c_uint;
            let results =
                clang_codeCompleteAt(self.0, files[0].Filename, line, column, files.as_mut_ptr(), count, flags);
            let Some(list) = results.as_ref() else { return Vec::new() };
            let found = (0..list.NumResults as usize).map(|index| Completion::of(*list.Results.add(index))).collect();
            clang_disposeCodeCompleteResults(results);
            found
        })
    }
}

impl Drop for TranslationUnit {
    fn drop(&mut self) {
        unsafe { clang_disposeTranslationUnit(self.0) }
    }
}

impl Location {
    fn of(raw: CXSourceLocation) -> Location {
        let mut file = ptr::null_mut();
        let mut presumed_file = CXString::default();
        let [mut line, mut presumed_line, mut column] = [0; 3];
        unsafe {
            clang_getExpansionLocation(raw, &mut file, &mut line, &mut column, ptr::null_mut());
            clang_getPresumedLocation(raw, &mut presumed_file, &mut presumed_line, ptr::null_mut());
            Location {
                file: text(clang_getFileName(file)),
                presumed_file: text(presumed_file),
                line,
                presumed_line,
                column,
                is_in_system_header: clang_Location_isInSystemHeader(raw) != 0,
            }
        }
    }
}

impl Completion {
    unsafe fn of(result: CXCompletionResult) -> Completion {
        let string = result.CompletionString;
        let [mut name, mut result_type, mut rest] = <[String; 3]>::default();
        unsafe {
            for index in 0..clang_getNumCompletionChunks(string) {
                let chunk = text(clang_getCompletionChunkText(string, index));
                match clang_getCompletionChunkKind(string, index) {
                    CXCompletionChunk_TypedText => name = chunk,
                    CXCompletionChunk_ResultType => result_type = chunk,
                    CXCompletionChunk_Optional => rest += "...",
                    _ if !name.is_empty() => rest += &chunk,
                    _ => {}
                }
            }
            let availability = clang_getCompletionAvailability(string);
            Completion {
                kind: result.CursorKind,
                is_accessible: matches!(availability, CXAvailability_Available | CXAvailability_Deprecated),
                name,
                result: result_type,
                rest,
                comment: text(clang_getCompletionBriefComment(string)),
            }
        }
    }
}

/// The set belongs to a unit that is alive.
unsafe fn diagnostics_in(set: CXDiagnosticSet, least: CXDiagnosticSeverity, skipped: usize) -> Vec<Diagnostic> {
    let read = |raw| unsafe {
        Diagnostic {
            is_error: clang_getDiagnosticSeverity(raw) >= CXDiagnostic_Error,
            is_fatal: clang_getDiagnosticSeverity(raw) == CXDiagnostic_Fatal,
            message: text(clang_getDiagnosticSpelling(raw)),
            location: Location::of(clang_getDiagnosticLocation(raw)),
            notes: diagnostics_in(clang_getChildDiagnostics(raw), CXDiagnostic_Note, 0),
        }
    };
    let all = (0..unsafe { clang_getNumDiagnosticsInSet(set) }).map(|at| unsafe { clang_getDiagnosticInSet(set, at) });
    all.filter(|&raw| unsafe { clang_getDiagnosticSeverity(raw) } >= least).skip(skipped).map(read).collect()
}

fn with_unsaved<T>(files: &[Unsaved], action: impl FnOnce(&mut [CXUnsavedFile]) -> T) -> T {
    let names: Vec<_> = files.iter().map(|(path, _)| c_string(&path.to_string_lossy())).collect();
    let raw = |(name, (_, text)): (&CString, &Unsaved)| CXUnsavedFile {
        Filename: name.as_ptr(),
        Contents: text.as_ptr().cast(),
        Length: text.len() as _,
    };
    action(&mut names.iter().zip(files).map(raw).collect::<Vec<_>>())
}

fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}

/// Takes over a string that libclang has made.
fn text(string: CXString) -> String {
    unsafe {
        let bytes = clang_getCString(string);
        let text = if bytes.is_null() { String::new() } else { CStr::from_ptr(bytes).to_string_lossy().into_owned() };
        clang_disposeString(string);
        text
    }
}
