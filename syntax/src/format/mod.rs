//! Lays out code in Carbon's usual style: two spaces a level, and 80 columns. `docs/guide/formatting.md` describes it.
//!
//! Only the whitespace between tokens and comments changes. `plan` says of each gap what may go there, `layout` picks
//! the line breaks, and the result is parsed again before anyone gets it.

mod layout;
mod plan;
mod spacing;

use text_size::{TextRange, TextSize};

use crate::kinds::{
    NoWhitespaceAfterCommentIntroducer, UnmatchedClosing, UnmatchedOpening, UnsupportedCrLineEnding,
    UnsupportedLfCrLineEnding,
};
use crate::lexer::BYTE_ORDER_MARK;
use crate::{FileTree, Node, SyntaxError, parse_file};

/// Replaces one run of whitespace.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// The whitespace as it is. It is empty where two tokens touch.
    pub range: TextRange,
    /// The whitespace as it should be.
    pub text: String,
}

/// What [`format`] makes of a file.
pub struct Formatted {
    /// The whole new text.
    pub text: String,
    /// Where in the old text the first fault is that has kept a part from being formatted.
    pub first_error: Option<TextSize>,
}

/// Formats a file. A part that does not parse stays as it is.
pub fn format(text: &str) -> Formatted {
    format_with_edits(text).0
}

/// The edits that format the text. They are in order, and none touches another.
pub fn edits(text: &str) -> Vec<Edit> {
    format_with_edits(text).1
}

/// Those of [`edits`] that belong to the lines that `range` touches, their indentation included.
pub fn edits_within(text: &str, range: TextRange) -> Vec<Edit> {
    let [start, end] = [range.start(), range.end()].map(|offset| text.floor_char_boundary(offset.into()));
    let last = if end > start && text[..end].ends_with('\n') { end - 1 } else { end };
    let lines = text[..start].rfind('\n').map_or(0, |newline| newline + 1)
        ..=text[last..].find('\n').map_or(text.len(), |length| last + length);
    edits(text).into_iter().filter(|edit| lines.contains(&edit.range.end().into())).collect()
}

/// How the text's first line ends. New lines end so too.
pub fn line_ending(text: &str) -> &'static str {
    if text.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r')) { "\r\n" } else { "\n" }
}

fn format_with_edits(text: &str) -> (Formatted, Vec<Edit>) {
    let tree = parse_file(text);
    let errors: Vec<_> = tree.errors().iter().filter(|error| hinders_formatting(text, error)).collect();
    let first_error = errors.first().map(|error| error.range.start());
    // After these, the tree is a guess that rests on the very whitespace that would change.
    let fatal = [UnmatchedOpening, UnmatchedClosing, UnsupportedCrLineEnding, UnsupportedLfCrLineEnding];
    if !errors.iter().any(|error| fatal.contains(&error.kind) || text[error.range].starts_with("/*")) {
        let faults: Vec<_> = errors.iter().map(|error| error.range).collect();
        let edits = layout::edits(text, &plan::Plan::of(text, tree.node(), &faults));
        let new = apply(text, &edits);
        if edits.is_empty() || means_the_same(&tree, &parse_file(&new)) {
            return (Formatted { text: new, first_error }, edits);
        }
    }
    (Formatted { text: text.to_owned(), first_error }, Vec::new())
}

/// Code that one dialect accepts parses well, and so does code with a bad comment, a byte-order mark or an operator
/// that is badly spaced.
fn hinders_formatting(text: &str, error: &SyntaxError) -> bool {
    let is_at_mark = error.range.start() == 0.into() && text.starts_with(BYTE_ORDER_MARK);
    let is_about_spaces = error.respelling().is_some_and(|fix| text[fix.range].trim() == fix.replacement.trim());
    error.only_in.is_none() && error.kind != NoWhitespaceAfterCommentIntroducer && !is_at_mark && !is_about_spaces
}

fn apply(text: &str, edits: &[Edit]) -> String {
    let mut new = String::with_capacity(text.len());
    let mut copied = 0;
    for edit in edits {
        new += &text[copied..edit.range.start().into()];
        new += &edit.text;
        copied = edit.range.end().into();
    }
    new + &text[copied..]
}

/// Whitespace decides how operators and numbers are read, so a slip could change a program.
fn means_the_same(old: &FileTree, new: &FileTree) -> bool {
    let old_root = old.node();
    let new_root = new.node();
    new.errors().len() <= old.errors().len()
        && old_root.tokens().map(|token| token.text()).eq(new_root.tokens().map(|token| token.text()))
        && old_root.descendants().map(Node::kind).eq(new_root.descendants().map(Node::kind))
}
