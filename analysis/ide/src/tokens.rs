//! The tokens near a position, whether that is in a file's outline or in one of its bodies.

use carbon_syntax::{Node, Source, SyntaxKind, TextRange, TextSize, TokenAt};

/// Calls `inspect` with the tree that holds `offset`, and with the offset as that tree counts.
pub(crate) fn with_tree_at<T>(source: &Source, offset: TextSize, inspect: impl FnOnce(Node<'_>, TextSize) -> T) -> T {
    match source.body_at_file_offset(offset).map(|index| &source.bodies()[index]) {
        Some(body) => inspect(body.text.parse().node(), offset - body.range.start()),
        None => inspect(source.outline().node(), source.file_to_outline(offset)),
    }
}

/// Calls `visit` with the outline and with each body that touches `range`, and with what turns a range of that tree
/// into one of the file.
pub(crate) fn for_trees_in(
    source: &Source,
    range: TextRange,
    mut visit: impl FnMut(Node<'_>, &dyn Fn(TextRange) -> TextRange),
) {
    visit(source.outline().node(), &|it| source.outline_range_to_file(it));
    for body in source.bodies().iter().filter(|body| body.range.intersect(range).is_some()) {
        visit(body.text.parse().node(), &|it| it + body.range.start());
    }
}

/// Calls `inspect` with the token that holds `offset`, and with what turns a range near that token into one of the file.
pub(crate) fn with_token_at<T>(
    source: &Source,
    offset: TextSize,
    inspect: impl FnOnce(TokenAt<'_>, &dyn Fn(TextRange) -> TextRange) -> Option<T>,
) -> Option<T> {
    with_tree_at(source, offset, |tree, position| {
        let found = tree.token_at(position)?;
        match tree.kind() {
            SyntaxKind::File => inspect(found, &|range| source.outline_range_to_file(range)),
            _ => inspect(found, &|range| range + (offset - position)),
        }
    })
}

pub(crate) fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// The letters and digits on both sides of `offset`, with their `r#`.
pub fn word_at(text: &str, offset: TextSize) -> TextRange {
    let (before, after) = text.split_at(offset.into());
    let stem = before.trim_end_matches(is_word_character);
    let rest = after.trim_start_matches(is_word_character);
    TextRange::new(TextSize::of(stem.strip_suffix("r#").unwrap_or(stem)), TextSize::of(text) - TextSize::of(rest))
}

pub(crate) fn without_raw_prefix(word: &str) -> &str {
    word.strip_prefix("r#").unwrap_or(word)
}

/// The names that stand before the word at `start`, each followed by `.`, and where the first of them begins.
pub(crate) fn qualifier_before(text: &str, mut start: TextSize) -> (Vec<&str>, TextSize) {
    let mut names = Vec::new();
    while let Some(before) = text[..start.into()].strip_suffix('.') {
        let word = word_at(text, TextSize::of(before));
        names.push(without_raw_prefix(&text[word]));
        start = word.start();
    }
    names.reverse();
    (names, start)
}
