//! Formatting what was just typed.

use carbon_syntax::ast::{AstNode, Stmt};
use carbon_syntax::{Source, SyntaxKind, TextRange, TextSize, format};

use crate::edit::{Edit, line_start, whole_lines};
use crate::tokens::with_token_at;

/// Formats the statement or the declaration that the `;` or `}` before `offset` has ended. Only the declaration at the
/// top of the file around it is read, and nothing after the cursor moves.
pub fn format_typed(source: &Source, offset: TextSize) -> Vec<Edit> {
    let text = source.text();
    let ended = offset.checked_sub(1.into()).and_then(|last| {
        with_token_at(source, last, |found, in_file| {
            let is_end = matches!(found.token.kind(), SyntaxKind::Semi | SyntaxKind::RBrace);
            let statement = found.ancestors.into_iter().find(|&node| Stmt::cast(node).is_some());
            // The closing brace of a body has no declaration around it in the body's own tree.
            let range = statement.map_or(found.token.range(), |node| node.range());
            is_end.then(|| if statement.is_some() { in_file(range) } else { in_file(TextRange::up_to(range.end())) })
        })
    });
    let position = source.file_to_outline(offset);
    let top = source.outline().file().decls().find(|decl| decl.range().end() >= position);
    let (Some(ended), Some(top)) = (ended, top) else { return Vec::new() };
    let top = source.outline_range_to_file(top.range());
    let lines = whole_lines(text, top);

    let wanted = TextRange::new(line_start(text, ended.start()), offset);
    let edits =
        format::edits(&text[lines]).into_iter().map(|edit| Edit::replace(edit.range + lines.start(), edit.text));
    edits.filter(|edit| wanted.contains(edit.range.end())).collect()
}
