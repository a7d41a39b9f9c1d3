//! What the checker knows of the C++ that a file imports. A [`Reader`] outside the analysis supplies it.
//!
//! Whatever the reader can't tell is `Unknown` or marked as open, and must then cause no error.

mod decl;
mod lookup;
mod types;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use crate::decl::{
    Access, Class, Constant, Decl, DeclId, DeclKind, Function, Parameter, Receiver, Scope, ScopeKind,
};
pub use crate::lookup::Lookup;
pub use crate::types::Type;

/// The C++ of one Carbon file.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Request {
    /// Where headers in quotes are looked for first.
    pub folder: String,
    /// An `#include` line or inline code for each import, in order.
    pub fragments: Vec<String>,
}

/// Why there is no unit.
pub type Unavailable = String;

pub trait Reader: Send + Sync + std::panic::RefUnwindSafe {
    /// `owner` is the path of the file that asks. While it waits it calls `poll`, which unwinds if nobody wants the
    /// answer any more.
    fn read(&self, owner: &str, request: &Request, poll: &dyn Fn()) -> Result<Arc<Unit>, Unavailable>;
}

/// A translation unit.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Unit {
    /// The first is the global namespace.
    pub decls: Vec<Decl>,
    /// The object-like macros, and the built-in names such as `unsigned_long`. Each is a scope.
    pub macros: DeclId,
    pub builtins: DeclId,
    /// The paths of all its headers.
    pub files: Vec<String>,
    pub problems: Vec<Problem>,
    /// Clang has had to skip or guess at some declarations.
    pub is_partial: bool,
    /// How this reading may differ from the compiler's.
    pub caveats: Vec<String>,
    /// Carbon's `char` is unsigned, whatever this says.
    pub is_char_signed: bool,
}

/// An error or a warning of Clang's.
#[derive(Debug, Serialize, Deserialize)]
pub struct Problem {
    pub is_error: bool,
    pub message: String,
    /// The fragment that holds it, or that has led to its header. `None` for one about the arguments.
    pub fragment: Option<u32>,
    pub place: Option<Place>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub source: Source,
    /// From 1, as is the column, which counts bytes.
    pub line: u32,
    pub column: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// A position in [`Unit::files`].
    Header(u32),
    /// A position in [`Request::fragments`].
    Fragment(u32),
}

impl std::ops::Index<DeclId> for Unit {
    type Output = Decl;

    fn index(&self, id: DeclId) -> &Decl {
        &self.decls[id.0 as usize]
    }
}
