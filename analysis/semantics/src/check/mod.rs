//! The checker: five types, each built on the one before it.
//!
//! | Type | Folders | Job | Owns |
//! |---|---|---|---|
//! | [`Env`] | `env` | Reads declarations | The point of view, and a file's declarations while they are made |
//! | [`Solver`] | `solver`, `generics`, `constants` | Answers questions on types and constants | Reports, limits, the memo |
//! | `Builder` | `operations` | Converts, calls and destroys | The typed IR of one body |
//! | `Checker` | `bodies` | Checks expressions, patterns and statements | The lexical scopes |
//! | `DeclarationPass` | `declarations` | Declares entities, in source order | Nothing else may write the draft |
//!
//! Only the last two see syntax. Each dereferences to `Env`, so reading is free, but a call that can change a lower
//! layer names it: `self.builder.convert(..)`. Where the language nests the other way, as a lambda does in an
//! expression, the lower layer makes a short-lived upper one around itself.

/// Reports a diagnostic, and gives the report for adding labels and notes.
macro_rules! report {
    ($checker:expr, $kind:ident, $span:expr, $($message:tt)+) => {{
        use $crate::check::Checking as _;
        let span = $crate::base::span::Span::from($span);
        let message = format!($($message)+);
        $checker.report($crate::base::kinds::$kind, span, message)
    }};
}

mod bodies;
mod constants;
pub(crate) mod cpp;
mod declarations;
mod env;
mod generics;
mod instantiate;
mod locations;
mod operations;
mod queries;
mod recording;
mod scopes;
mod solver;
mod trial;

pub(crate) use self::bodies::context::CheckedBody;
pub(crate) use self::bodies::function_body::{body_in, deferred_body};
pub(crate) use self::bodies::lone_expression::lone_expression;
pub(crate) use self::declarations::declaration_pass;
pub(crate) use self::declarations::initializer::{checked_initializer, file_initializer};
pub(crate) use self::env::Env;
pub(crate) use self::env::declarations::FunctionBody;
pub(crate) use self::generics::obligations::Obligations;
pub use self::instantiate::{Callee, FunctionCode, Instantiator};
pub use self::locations::{Location, location, location_in};
pub(crate) use self::queries::{
    BodyInput, Edition, body_input, body_input_in, checked_body, declarations_with, file_declarations, impl_header,
    kept_body, needed_declarations, shared_memo,
};
pub use self::queries::{functions, prepare_declarations};
pub(crate) use self::recording::Recorder;
pub(crate) use self::recording::expectations::fields_of;
pub use self::recording::facts::{
    Candidate, CandidateSource, Candidates, Expectation, Item, LocalKind, Meaning, Node, Occurrence, Role, Symbol,
    Target,
};
pub(crate) use self::recording::names::{NameRecord, Referent};
pub(crate) use self::solver::Solver;
pub(crate) use self::solver::checking::Checking;
pub(crate) use self::solver::memo::{Memo, Remembering, Shared, Table};
pub(crate) use self::solver::reports::Reports;
pub use self::trial::faults_added_by;
