//! The nesting of a file's text: what can be folded, and how a selection grows.

use carbon_syntax::{Node, Source, SyntaxKind, TextRange, TextSize, parse_file, parse_header};

use crate::tokens::with_token_at;

/// What a [`Fold`] hides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FoldKind {
    /// Brackets or a block string.
    Code,
    /// A run of comment lines.
    Comment,
    /// A run of `import` declarations.
    Imports,
}

/// Lines that an editor can collapse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fold {
    /// The text that the fold covers.
    pub range: TextRange,
    /// What that text is.
    pub kind: FoldKind,
}

/// Those of more than one line, in source order.
pub fn folds(source: &Source) -> Vec<Fold> {
    let text = source.text();
    let mut folds = Vec::new();
    let imports = parse_header(text).imports.iter().map(|import| import.range).reduce(TextRange::cover);
    folds.extend(imports.map(|range| Fold { range, kind: FoldKind::Imports }));

    let mut open = Vec::new();
    let mut line_breaks = 0;
    let mut previous_end = TextSize::new(0);
    let mut is_after_line_break = false;
    let mut comment: Option<(usize, usize)> = None;
    for token in parse_file(text).node().tokens_with_trivia() {
        let range = token.range();
        match token.kind() {
            kind if kind.is_opening_bracket() => open.push((range, line_breaks)),
            kind if kind.is_closing_bracket() => {
                let opening = open.pop().filter(|&(_, line)| line < line_breaks);
                // A bracket that begins its line stays in sight, with the `else` that may follow it.
                let end = if is_after_line_break { previous_end } else { range.end() };
                folds.extend(opening.map(|(it, _)| Fold { range: it.cover_offset(end), kind: FoldKind::Code }));
            }
            SyntaxKind::StringLiteral => folds.push(Fold { range, kind: FoldKind::Code }),
            SyntaxKind::Comment => {
                let run = comment.filter(|&(index, line)| index + 1 == folds.len() && line + 1 == line_breaks);
                match run.filter(|&(index, _)| {
                    text[TextRange::new(folds[index].range.end(), range.start())].trim().is_empty()
                }) {
                    Some((index, _)) => folds[index].range = folds[index].range.cover(range),
                    None => folds.push(Fold { range, kind: FoldKind::Comment }),
                }
                comment = Some((folds.len() - 1, line_breaks));
            }
            _ => {}
        }
        let breaks = token.text().bytes().filter(|&byte| byte == b'\n').count();
        line_breaks += breaks;
        is_after_line_break = breaks > 0 && token.kind() == SyntaxKind::Whitespace;
        previous_end = range.start();
    }
    folds.retain(|fold| text[fold.range].trim_end().contains('\n'));
    folds.sort_by_key(|fold| fold.range.start());
    folds
}

/// The token at `offset` and all that holds it, the smallest first.
pub fn enclosing_ranges(source: &Source, offset: TextSize) -> Vec<TextRange> {
    let around = |offset| {
        with_token_at(source, offset, |found, in_file| {
            let token = (found.token.kind() != SyntaxKind::Whitespace).then(|| found.token.range());
            let ranges = token.into_iter().chain(found.ancestors.into_iter().map(Node::range));
            Some((found.token.kind().is_word(), ranges.map(in_file).collect::<Vec<_>>()))
        })
    };
    // A cursor between a word and a symbol means the word.
    let before = offset.checked_sub(1.into()).and_then(around);
    let mut ranges = match (around(offset), before) {
        (Some((false, _)), Some((true, ranges))) | (None, Some((_, ranges))) | (Some((_, ranges)), _) => ranges,
        (None, None) => Vec::new(),
    };
    let inside = ranges.first().map_or(offset, |range| range.start());
    if let Some(body) = source.body_at_file_offset(inside).map(|index| &source.bodies()[index]) {
        let outer = source.outline().node().token_at(body.outline_offset).into_iter().flat_map(|it| it.ancestors);
        ranges.extend(outer.map(|node| source.outline_range_to_file(node.range())));
    }
    ranges.dedup();
    ranges
}
