//! The incremental database that checks Carbon.
//!
//! A [`Program`] holds [`File`]s. [`diagnostics`] checks one; [`inspect`] tells an editor what is at a position; and
//! [`Instantiator`] gives later stages the typed [`ir`] with concrete types.
//! `docs/contributing/architecture.md` has the overview.

mod check;
pub mod cpp;
mod db;
mod declarations;
mod diagnostic;
pub mod entity;
mod flow;
mod impl_table;
pub mod inspect;
mod instantiate;
pub mod ir;
pub mod kinds;
pub mod known;
mod libraries;
pub mod pool;
mod prelude;
mod queries;

pub use db::{Database, Db, File, Options, Program};
pub use diagnostic::Span;
pub use instantiate::{Callee, FunctionCode, Instantiator};
pub use libraries::{Library, Unit, ambiguous_imports, files_to_link, has_missing_imports, unit};
pub use queries::{Diagnostic, Fix, Label, Location, diagnostics, functions, location, location_in, prepare_body};
pub use salsa::{self, Cancelled};
