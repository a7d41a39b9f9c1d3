//! Syntax errors, and the dialects that they apply to.

use std::{iter::Sum, ops::Add};

use carbon_diagnostics::Kind;
use text_size::{TextRange, TextSize};

/// A version of the language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Dialect {
    /// The toolchain of June 2026, in which `:!` marks a generic binding.
    V2026_06,
    /// The latest toolchain, in which a binding's position sets its phase.
    Nightly,
}

impl Dialect {
    /// Every dialect, the oldest first.
    pub const ALL: [Dialect; 2] = [Dialect::V2026_06, Dialect::Nightly];

    /// The name that `--language` takes.
    pub fn name(self) -> &'static str {
        match self {
            Dialect::V2026_06 => "2026-06",
            Dialect::Nightly => "nightly",
        }
    }
}

/// A fault that the lexer or the parser found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    /// One of [`KINDS`](crate::KINDS).
    pub kind: &'static Kind,
    /// The text to underline.
    pub range: TextRange,
    /// What is wrong, in words for the user.
    pub message: String,
    /// The one dialect in which this is an error, or `None` if it is one in all.
    pub only_in: Option<Dialect>,
    /// How to write an older spelling today, if that is what is wrong.
    pub fix: Option<Box<AnchoredFix>>,
    /// How far before the error the token of [`SyntaxError::missing_after`] starts, and its length.
    pub last_token: Option<(TextSize, TextSize)>,
}

/// An edit that replaces an older spelling, or another language's, by today's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Respelling {
    /// What an editor's menu of fixes shows.
    pub title: String,
    /// The older spelling.
    pub range: TextRange,
    /// Today's spelling, which is empty if the old one has none.
    pub replacement: String,
}

impl Respelling {
    /// An edit titled "Write `replacement`".
    pub fn write(range: TextRange, replacement: String) -> Self {
        Respelling { title: format!("Write `{replacement}`"), range, replacement }
    }

    /// An edit titled "Remove `word`".
    pub fn remove(range: TextRange, word: &str) -> Self {
        Respelling { title: format!("Remove `{word}`"), range, replacement: String::new() }
    }
}

/// A fix that is located relative to its error, and so follows it when that is moved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AnchoredFix {
    /// How far before the error the fix starts.
    lead: TextSize,
    len: TextSize,
    title: String,
    replacement: String,
}

impl SyntaxError {
    #[cold]
    pub(crate) fn new(kind: &'static Kind, range: TextRange, message: impl Into<String>) -> Self {
        SyntaxError { kind, range, message: message.into(), only_in: None, fix: None, last_token: None }
    }

    pub(crate) fn restricted_to(self, dialect: Dialect) -> Self {
        SyntaxError { only_in: Some(dialect), ..self }
    }

    /// The fix must start no later than the error, with no cut-out body between or inside them.
    pub(crate) fn fixed_by(self, Respelling { title, range, replacement }: Respelling) -> Self {
        let fix = AnchoredFix { lead: self.range.start() - range.start(), len: range.len(), title, replacement };
        SyntaxError { fix: Some(Box::new(fix)), ..self }
    }

    /// An error that has one is only about spelling: the tree holds what was meant.
    pub fn respelling(&self) -> Option<Respelling> {
        let AnchoredFix { lead, len, title, replacement } = self.fix.as_deref()?.clone();
        Some(Respelling { title, range: TextRange::at(self.range.start() - lead, len), replacement })
    }

    pub(crate) fn missing_after_token(self, token: TextRange) -> Self {
        SyntaxError { last_token: Some((self.range.start() - token.start(), token.len())), ..self }
    }

    /// The token at which unfinished code stops. The error's own range is the compiler's: the next token, which is
    /// innocent and often on a later line.
    pub fn missing_after(&self) -> Option<TextRange> {
        self.last_token.map(|(lead, len)| TextRange::at(self.range.start() - lead, len))
    }

    /// Whether this is an error in `dialect`.
    pub fn applies_to(&self, dialect: Dialect) -> bool {
        self.only_in.is_none_or(|only| only == dialect)
    }
}

/// How many spellings of a text belong to one dialect alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DialectSpellings {
    /// Those such as `T:! type`.
    pub v2026_06: u32,
    /// Those such as `generic T: type`.
    pub nightly: u32,
}

impl DialectSpellings {
    /// Counts what one dialect refuses as a spelling of the other.
    pub(crate) fn refused_in(errors: &[SyntaxError]) -> Self {
        let count = |dialect| errors.iter().filter(|error| error.only_in == Some(dialect)).count() as u32;
        DialectSpellings { v2026_06: count(Dialect::Nightly), nightly: count(Dialect::V2026_06) }
    }
}

impl Add for DialectSpellings {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        DialectSpellings { v2026_06: self.v2026_06 + other.v2026_06, nightly: self.nightly + other.nightly }
    }
}

impl Sum for DialectSpellings {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        counts.fold(Self::default(), Add::add)
    }
}
