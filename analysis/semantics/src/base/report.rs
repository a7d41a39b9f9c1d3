//! Diagnostics as the checker produces them, located relative to the code being checked.

use carbon_diagnostics::{Kind, Severity};
use carbon_syntax::SyntaxError;

use crate::base::diagnostic::{Detail, Fix};
use crate::base::pool::{EntityId, Name, Pool, Val};
use crate::base::span::Span;

/// What a label points to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Anchor {
    Span(Span),
    /// The name in the entity's first declaration, in whichever file that is.
    Entity(EntityId),
}

impl From<Span> for Anchor {
    fn from(span: Span) -> Anchor {
        Anchor::Span(span)
    }
}

impl From<EntityId> for Anchor {
    fn from(entity: EntityId) -> Anchor {
        Anchor::Entity(entity)
    }
}

/// Of a file's diagnostics that share a subject, only those at the first place are reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    Name(EntityId, Name),
    Specific(Val),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Report {
    pub kind: &'static Kind,
    /// `None` for the file as a whole.
    pub span: Option<Span>,
    /// `span` is in outline offsets, even if a body that is checked on its own reports it.
    pub is_in_outline: bool,
    pub message: String,
    pub labels: Vec<(Anchor, String)>,
    pub notes: Vec<String>,
    pub fix: Option<Fix<Span>>,
    pub detail: Option<Detail>,
    pub suggestion: Option<Fix<Span>>,
    pub subject: Option<Subject>,
    pub missing_after: Option<Span>,
}

/// The name that may have been meant, for the reader and for the quick fix.
pub(crate) struct Suggestion {
    note: String,
    detail: Detail,
}

impl Suggestion {
    pub(crate) fn new(pool: &Pool, written: &str, meant: &str) -> Suggestion {
        let detail = Detail::Misspelling { written: pool.name(written), meant: pool.name(meant) };
        Suggestion { note: format!("did you mean `{meant}`?"), detail }
    }
}

impl From<&SyntaxError> for Report {
    fn from(error: &SyntaxError) -> Report {
        let fix = error.respelling().map(Fix::from);
        let missing_after = error.missing_after().map(Span::from);
        Report { fix, missing_after, ..Report::new(error.kind, Some(error.range.into()), error.message.clone()) }
    }
}

impl Report {
    pub(crate) fn new(kind: &'static Kind, span: Option<Span>, message: String) -> Report {
        Report {
            kind,
            span,
            is_in_outline: false,
            message,
            labels: Vec::new(),
            notes: Vec::new(),
            fix: None,
            detail: None,
            suggestion: None,
            subject: None,
            missing_after: None,
        }
    }

    pub(crate) fn label(&mut self, place: impl Into<Anchor>, text: impl Into<String>) -> &mut Report {
        self.labels.push((place.into(), text.into()));
        self
    }

    pub(crate) fn note(&mut self, text: impl Into<String>) -> &mut Report {
        self.notes.push(text.into());
        self
    }

    pub(crate) fn suggest(&mut self, suggestion: Option<Suggestion>) -> &mut Report {
        if let Some(Suggestion { note, detail }) = suggestion {
            self.detail = Some(detail);
            self.note(note);
        }
        self
    }

    pub(crate) fn move_to_outline(&mut self, span: Option<Span>) -> &mut Report {
        self.span = span;
        self.is_in_outline = true;
        self
    }

    /// An error that leaves the code without a meaning. One that has a fix is only about spelling.
    pub(crate) fn is_fault(&self) -> bool {
        self.is_error() && self.fix.is_none()
    }

    pub(crate) fn is_error(&self) -> bool {
        self.kind.severity == Severity::Error
    }
}
