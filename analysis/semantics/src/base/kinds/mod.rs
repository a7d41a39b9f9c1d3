//! The kinds of diagnostic that the checker reports.

mod classes;
mod cpp;
mod declarations;
mod expressions;
mod generics;
mod impls;
mod libraries;
mod statements;
mod warnings;

use carbon_diagnostics::Kind;

pub use self::classes::*;
pub use self::cpp::*;
pub use self::declarations::*;
pub use self::expressions::*;
pub use self::generics::*;
pub use self::impls::*;
pub use self::libraries::*;
pub use self::statements::*;
pub use self::warnings::*;

// This hides the lists of the same name that the globs above bring in.
#[allow(hidden_glob_reexports)]
const KINDS: &[&[&Kind]] = &[
    libraries::KINDS,
    declarations::KINDS,
    classes::KINDS,
    statements::KINDS,
    expressions::KINDS,
    generics::KINDS,
    impls::KINDS,
    cpp::KINDS,
    warnings::KINDS,
];

/// Every kind, in the order of the reference.
pub fn all() -> impl Iterator<Item = &'static Kind> {
    KINDS.iter().copied().flatten().copied()
}
