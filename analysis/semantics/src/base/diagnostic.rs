//! Diagnostics as users get them, located in their files.

use carbon_diagnostics::Kind;
use carbon_syntax::{Respelling, SyntaxError, TextRange};

use crate::base::cpp::HeaderPlace;
use crate::base::db::File;
use crate::base::pool::{Name, Val};

/// An error, a warning or a hint about one file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// Its code, severity and explanation.
    pub kind: &'static Kind,
    /// `None` for the file as a whole.
    pub range: Option<TextRange>,
    /// One line, with code in backticks.
    pub message: String,
    /// Other places that bear on it.
    pub labels: Vec<Label>,
    /// Reasons and advice, a line each.
    pub notes: Vec<String>,
    /// The edit that `check --fix` makes.
    pub fix: Option<Fix>,
    /// What a quick fix needs to know.
    pub detail: Option<Detail>,
    /// An edit that changes what the program does, and so is made only if the user chooses it.
    pub suggestion: Option<Fix>,
    /// For an error of Clang's, which is reported at an import, its real place.
    pub in_header: Option<Box<HeaderPlace>>,
    /// The token at which unfinished code stops. `range` is the compiler's: the next token, often on a later line.
    pub missing_after: Option<TextRange>,
}

impl Diagnostic {
    /// One with a message alone.
    pub fn new(kind: &'static Kind, range: Option<TextRange>, message: String) -> Diagnostic {
        Diagnostic {
            kind,
            range,
            message,
            labels: Vec::new(),
            notes: Vec::new(),
            fix: None,
            detail: None,
            suggestion: None,
            in_header: None,
            missing_after: None,
        }
    }

    /// What an editor underlines.
    pub fn marked_range(&self) -> Option<TextRange> {
        self.missing_after.or(self.range)
    }
}

impl From<&SyntaxError> for Diagnostic {
    fn from(error: &SyntaxError) -> Diagnostic {
        let fix = error.respelling().map(Fix::from);
        Diagnostic {
            fix,
            missing_after: error.missing_after(),
            ..Diagnostic::new(error.kind, Some(error.range), error.message.clone())
        }
    }
}

/// The facts behind a message, for the quick fixes that the user must choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// A name was not found, and another is near it.
    Misspelling {
        /// What was looked for.
        written: Name,
        /// The nearest name that would have been found.
        meant: Name,
    },
    /// A value doesn't convert implicitly, but would with `as`.
    NeedsAs {
        /// The value's type.
        from: Val,
        /// The type that is wanted.
        to: Val,
    },
    /// No impl of an interface applies to a type.
    MissingImpl {
        /// The type.
        ty: Val,
        /// The interface, with its arguments.
        interface: Val,
    },
}

/// An edit of the diagnostic's file that removes its cause. As its `fix`, it doesn't change what the program does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix<Range = TextRange> {
    /// What the editor's menu shows.
    pub title: String,
    /// The text to replace. It is empty for an insertion.
    pub range: Range,
    /// What is to stand there.
    pub replacement: String,
}

/// Another place that bears on a diagnostic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// It need not be the diagnostic's.
    pub file: File,
    /// The place in that file.
    pub range: TextRange,
    /// What the place has to do with the diagnostic.
    pub text: String,
}

impl<Range: From<TextRange>> From<Respelling> for Fix<Range> {
    fn from(Respelling { title, range, replacement }: Respelling) -> Self {
        Fix { title, range: range.into(), replacement }
    }
}
