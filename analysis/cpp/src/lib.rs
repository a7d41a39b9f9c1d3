//! What the checker asks of Clang, and what it hears back, as plain data. A [`Reader`] outside the analysis does the
//! asking.
//!
//! Whatever the reader can't tell is [`Answer::Unknown`], and must then cause no error.

#![warn(missing_docs)]

mod answer;
mod call;
mod question;
mod types;

use std::collections::BTreeMap;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use crate::answer::{
    Access, Answer, Base, Candidate, CandidateKind, ClassFacts, Description, Inheritance, Meaning, Named, Object,
    Override, Rejection, TemplateParameter,
};
pub use crate::call::{Binding, Callee, Evaluation, Parameter, Passing, Target, Thunk};
pub use crate::question::{Argument, Constant, Context, Query, Question, Scope, TemplateArgument};
pub use crate::types::{Class, Type};

/// The C++ that stands before every unit. Questions, thunks and the declarations of Carbon's names rely on it.
pub const PRELUDE: &str = include_str!("prelude.h");

/// The C++ of one Carbon file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Request {
    /// Where headers in quotes are looked for first.
    pub folder: String,
    /// An `#include` line or inline code for each import, and then the code of each `inline Cpp`.
    pub fragments: Vec<String>,
    /// What takes the place of the disk, or adds to it.
    pub overlay: Overlay,
}

/// What counts for a program's C++ although it is not on the disk.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Overlay {
    /// By path, the text of each header that is unsaved in the editor, or is a part of a test.
    pub headers: BTreeMap<String, Arc<str>>,
    /// Those that a test gives Clang.
    pub arguments: Vec<String>,
    /// Those that it may not give.
    pub refused_arguments: Vec<String>,
}

/// Why there is no unit.
pub type Unavailable = String;

/// While a reader or a session waits it calls this, which unwinds if nobody wants the answer any more.
pub type Poll<'a> = &'a dyn Fn();

/// Turns a file's C++ into a session. The native program has one that runs libclang.
pub trait Reader: Send + Sync + RefUnwindSafe {
    /// `owner` is the path of the file that asks.
    fn read(&self, owner: &str, request: &Request, poll: Poll) -> Result<Arc<dyn Session>, Unavailable>;

    /// The headers and folders whose names could follow `folder/` in an import, a folder with `/` at its end.
    /// `beside` is the Carbon file's folder, and counts only for a name in quotes.
    fn headers_in(&self, beside: &str, folder: &str, is_quoted: bool) -> Vec<String>;
}

/// A translation unit that answers questions, the same way each time.
pub trait Session: Send + Sync + RefUnwindSafe {
    /// What is known without asking.
    fn unit(&self) -> &Unit;

    /// Waits for Clang, unless the answer is remembered.
    fn ask(&self, query: &Query, poll: Poll) -> Arc<Answer>;
}

/// What is known of a translation unit before any question.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Unit {
    /// The paths of all its headers.
    pub files: Vec<String>,
    /// For each fragment, the first header that it has led to.
    pub first_headers: Vec<Option<String>>,
    /// Those that it has while the namespace `Carbon` is empty.
    pub problems: Vec<Problem>,
    /// How this reading may differ from the compiler's.
    pub caveats: Vec<String>,
    /// Carbon's `char` is unsigned, whatever this says.
    pub is_char_signed: bool,
    /// It has libstdc++, whose `string_view` is not laid out like a `str`.
    pub has_gnu_library: bool,
}

/// An error or a warning of Clang's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    /// Otherwise it is a warning.
    pub is_error: bool,
    /// In Clang's words.
    pub message: String,
    /// The fragment that holds it, or that has led to its header. `None` for one about the arguments.
    pub fragment: Option<u32>,
    /// `None` if Clang names no place.
    pub place: Option<Place>,
}

impl Problem {
    /// The name of the header, if the problem is that there is none.
    pub fn missing_header(&self) -> Option<&str> {
        Some(self.message.strip_prefix('\'')?.split_once("' file not found")?.0)
    }
}

/// A position in C++.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Place {
    /// The text that it is in.
    pub source: Source,
    /// From 1, as is the column, which counts bytes.
    pub line: u32,
    /// From 1, in bytes.
    pub column: u32,
}

/// A text of C++.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Source {
    /// Its path.
    Header(String),
    /// A position in [`Request::fragments`].
    Fragment(u32),
}

impl Source {
    /// The name that Clang has for a fragment, in its messages and in debug information.
    pub fn name_of_fragment(index: usize) -> String {
        format!("<fragment {index}>")
    }

    /// The reverse of [`Source::name_of_fragment`].
    pub fn fragment_named(name: &str) -> Option<u32> {
        name.rsplit_once("<fragment ")?.1.strip_suffix('>')?.parse().ok()
    }
}
