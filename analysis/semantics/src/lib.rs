//! The incremental database that checks Carbon.
//!
//! A [`Program`] holds [`File`]s. [`diagnostics`] checks one; [`inspect`] tells an editor what is at a position; and
//! [`Instantiator`] gives later stages the typed [`ir`] with concrete types.
//! `docs/contributing/architecture.md` has the overview.
//!
//! The modules are layers, and each uses only those before it: `base`, `check`, `flow`, `inspect`, `diagnostics`.

#![warn(missing_docs)]

mod base;
mod check;
mod diagnostics;
mod flow;
pub mod inspect;

/// The C++ that files import.
pub mod cpp {
    pub use crate::base::cpp::*;
    pub use crate::check::cpp::{Glue, declaration_at, descriptions, needs_object, thunk_symbol};
}

pub use salsa::{self, Cancelled};

pub use self::base::db::{Database, Db, File, Options, Program};
pub use self::base::diagnostic::{Detail, Diagnostic, Fix, Label};
pub use self::base::libraries::{
    Library, Unit, ambiguous_imports, files_to_declare, files_to_link, has_missing_imports, impl_files,
    imports_only_neighbours, unit,
};
pub use self::base::span::{FileRange, Span};
pub use self::base::{entity, ir, kinds, pool};
pub use self::check::{
    Callee, FunctionCode, Instantiator, Location, faults_added_by, functions, location, location_in,
    prepare_declarations,
};
pub use self::diagnostics::diagnostics;
pub use self::flow::{Console, Halt, interpret, prepare_body};
pub use self::inspect::known;
