//! What every other layer is written in: the database's inputs, the pool of terms, entities, the typed IR and reports.

pub mod cpp;
#[allow(missing_docs, reason = "salsa generates constructors and setters without any")]
pub(crate) mod db;
pub(crate) mod diagnostic;
pub mod entity;
pub(crate) mod extensions;
pub(crate) mod impl_table;
pub mod ir;
pub mod kinds;
pub(crate) mod libraries;
pub mod pool;
pub(crate) mod prelude;
pub(crate) mod report;
pub(crate) mod span;
