//! Places in code that stay the same when the text around that code is edited.

use carbon_syntax::{TextRange, TextSize};

use crate::base::db::{Db, File};

/// A range of a file as it is now, such as the target of a jump. Unlike a [`Span`], an edit above it outdates it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileRange {
    /// The file, which may be one of Core's.
    pub file: File,
    /// The bytes within it.
    pub range: TextRange,
}

/// A range in outline offsets or, inside a body that is checked on its own, in offsets from the body's `{`. There,
/// the function's signature is at negative offsets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The offset of its first byte.
    pub start: i32,
    /// The offset after its last byte.
    pub end: i32,
}

impl Span {
    /// From its start to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    /// The same span, so many bytes later.
    pub fn shifted(self, by: i32) -> Span {
        Span { start: self.start + by, end: self.end + by }
    }

    /// Whether the offset is in it or at its end.
    pub fn contains(self, offset: i32) -> bool {
        (self.start..=self.end).contains(&offset)
    }

    /// Its first byte, such as an opening bracket.
    pub(crate) fn first(self) -> Span {
        Span { start: self.start, end: self.end.min(self.start + 1) }
    }

    /// Its last byte, such as a closing bracket.
    pub(crate) fn last(self) -> Span {
        Span { start: self.start.max(self.end - 1), end: self.end }
    }
}

impl From<TextRange> for Span {
    fn from(range: TextRange) -> Span {
        Span { start: u32::from(range.start()) as i32, end: u32::from(range.end()) as i32 }
    }
}

/// What a span counts from.
#[derive(Clone, Copy)]
pub(crate) enum Origin {
    Outline(u32),
    File(u32),
}

impl Origin {
    pub(crate) fn range(self, db: &dyn Db, file: File, span: Span) -> TextRange {
        let (Origin::Outline(base) | Origin::File(base)) = self;
        let at = |offset| TextSize::new(base.saturating_add_signed(offset));
        let range = TextRange::new(at(span.start), at(span.end.max(span.start)));
        match self {
            Origin::Outline(_) => file.source(db).outline_range_to_file(range),
            Origin::File(_) => range,
        }
    }
}
