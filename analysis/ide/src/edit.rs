//! Changes to a text, and the layout that new text has to fit.

pub(crate) use carbon_syntax::format::line_ending;
use carbon_syntax::{Source, TextRange, TextSize};

const LINE_BREAKS: [char; 2] = ['\n', '\r'];

/// Replaces a part of a file's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// What goes. It is empty for an insertion.
    pub range: TextRange,
    /// What takes its place.
    pub text: String,
}

impl Edit {
    pub(crate) fn replace(range: TextRange, text: impl Into<String>) -> Edit {
        Edit { range, text: text.into() }
    }

    pub(crate) fn insert(offset: TextSize, text: impl Into<String>) -> Edit {
        Edit::replace(TextRange::empty(offset), text)
    }

    pub(crate) fn parenthesize(range: TextRange) -> Vec<Edit> {
        vec![Edit::insert(range.start(), "("), Edit::insert(range.end(), ")")]
    }
}

/// The text after the edits, which must not overlap. At one place, an insertion comes before a replacement.
pub(crate) fn applied(text: &str, edits: &[Edit]) -> String {
    let mut edits: Vec<_> = edits.iter().collect();
    edits.sort_by_key(|edit| (edit.range.start(), edit.range.end()));
    let mut result = String::with_capacity(text.len());
    let mut copied = TextSize::new(0);
    for edit in edits {
        result.push_str(&text[TextRange::new(copied, edit.range.start())]);
        result.push_str(&edit.text);
        copied = edit.range.end();
    }
    result + &text[copied.into()..]
}

/// A byte-order mark stays before the first line.
pub(crate) fn line_start(text: &str, offset: TextSize) -> TextSize {
    let before = &text[..offset.into()];
    let first_line = before.len() - before.trim_start_matches('\u{FEFF}').len();
    TextSize::new(before.rfind(LINE_BREAKS).map_or(first_line, |at| at + 1) as u32)
}

pub(crate) fn line_end(text: &str, offset: TextSize) -> TextSize {
    let after = &text[offset.into()..];
    offset + TextSize::new(after.find(LINE_BREAKS).unwrap_or(after.len()) as u32)
}

/// All of the lines that `range` touches, without the last one's ending.
pub(crate) fn whole_lines(text: &str, range: TextRange) -> TextRange {
    TextRange::new(line_start(text, range.start()), line_end(text, range.end()))
}

/// It counts from 1.
pub(crate) fn line_number(text: &str, offset: TextSize) -> usize {
    text[..offset.into()].matches('\n').count() + 1
}

pub(crate) fn indentation_at(text: &str, offset: TextSize) -> &str {
    let line = &text[line_start(text, offset).into()..];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// Puts a line and a blank one above the top-level declaration at `start` of the outline, and above its comment.
pub(crate) fn insert_above(source: &Source, start: TextSize, line: &str) -> Edit {
    let text = source.text();
    let mut place = source.outline_to_file(start);
    for _ in source.outline().node().comments_before(start) {
        let above = text[..line_start(text, place).into()].trim_end_matches(LINE_BREAKS);
        place = line_start(text, TextSize::of(above));
    }
    Edit::insert(place, format!("{line}{0}{0}", line_ending(text)))
}
