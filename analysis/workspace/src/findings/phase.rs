//! How far a file is taken.

use carbon_semantics::{Database, Diagnostic, File};
use carbon_syntax::{SyntaxError, lex_errors};

use crate::words::Word;

/// The last phase whose diagnostics count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// Text to tokens.
    Lex,
    /// Tokens to a tree.
    Parse,
    /// Names and types.
    Check,
}

impl Word for Phase {
    const WORDS: &[(&str, Self)] = &[("lex", Phase::Lex), ("parse", Phase::Parse), ("check", Phase::Check)];
}

impl Phase {
    /// The diagnostics of this phase and the earlier ones. `check` gives those of them all.
    pub fn diagnostics(self, db: &Database, file: File, check: impl Fn(File) -> Vec<Diagnostic>) -> Vec<Diagnostic> {
        let errors = match self {
            Phase::Lex => lex_errors(file.source(db).text()),
            Phase::Parse => file.source(db).errors(),
            Phase::Check => return check(file),
        };
        let applies = |error: &&SyntaxError| error.applies_to(file.program(db).options(db).dialect);
        errors.iter().filter(applies).map(Diagnostic::from).collect()
    }
}
