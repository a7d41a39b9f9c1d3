//! Formatting in the protocol's terms.

use carbon_syntax::format;
use ls_types::{Position, Range, TextEdit};

use crate::snapshot::Snapshot;

/// A split test is left alone, because its expected errors name lines and columns.
pub fn format(snapshot: &Snapshot, range: Option<Range>) -> Vec<TextEdit> {
    let Some(document) = snapshot.document.as_ref().filter(|document| document.is_ordinary()) else {
        return Vec::new();
    };
    let text = document.whole.source(&snapshot.db).text();
    let edits = match range {
        Some(range) => format::edits_within(text, snapshot.text.text_range(range)),
        None => format::edits(text),
    };
    edits.into_iter().map(|edit| TextEdit::new(snapshot.text.range(edit.range), edit.text)).collect()
}

/// For the `;` or `}` that was just typed before `position`.
pub fn format_typed(snapshot: &Snapshot, position: Position) -> Option<Vec<TextEdit>> {
    snapshot.document.as_ref().filter(|document| document.is_ordinary())?;
    let (file, offset) = snapshot.at(position)?;
    let edits = carbon_ide::format_typed(file.source(&snapshot.db), offset);
    Some(edits.into_iter().map(|edit| TextEdit::new(snapshot.text.range(edit.range), edit.text)).collect())
}
