//! Comment lines of the form `// carbon-analyzer: allow(CODE, CODE)`.

use std::ops::Range;

use carbon_semantics::Diagnostic;
use carbon_syntax::{Node, Source, SyntaxKind, TextRange, TextSize};
use memchr::memmem;

use crate::kinds;
use crate::levels::Warnings;

const MARKER: &str = "carbon-analyzer:";

#[derive(Default)]
pub struct AllowComments {
    /// The line below a comment with the warnings that it names, in source order.
    allowed: Vec<(Range<usize>, Warnings)>,
    pub mistakes: Vec<Diagnostic>,
}

impl AllowComments {
    /// Searches the text and not the tree, because most bodies have no tree at hand.
    pub fn of(source: &Source) -> AllowComments {
        let text = &**source.text();
        let end_of_line = |from: usize| text[from..].find('\n').map_or(text.len(), |length| from + length);
        let mut comments = AllowComments::default();
        for marker in memmem::find_iter(text.as_bytes(), MARKER) {
            let Some(before) = text[..marker].trim_end_matches([' ', '\t']).strip_suffix("//") else { continue };
            let starts_line = matches!(before.trim_end_matches([' ', '\t']).bytes().last(), None | Some(b'\n'));
            if starts_line && slashes_start_comment(source, TextSize::of(before)) {
                let end = end_of_line(marker);
                let below = (end + 1).min(text.len());
                let request = text[marker + MARKER.len()..end].trim_end();
                let range = TextRange::new(TextSize::of(before), TextSize::of(text[..end].trim_end()));
                comments.read(request, range, below..end_of_line(below) + 1);
            }
        }
        comments
    }

    fn read(&mut self, request: &str, comment: TextRange, line_below: Range<usize>) {
        let mut complain = |message| self.mistakes.push(kinds::diagnostic(kinds::InvalidAllow, comment, message));
        let list = request.trim_start().strip_prefix("allow").and_then(|rest| rest.trim_start().strip_prefix('('));
        let Some((codes, _reason)) = list.and_then(|list| list.split_once(')')).filter(|it| !it.0.trim().is_empty())
        else {
            return complain(format!("the comment silences nothing; write `// {MARKER} allow(CODE, CODE)`"));
        };
        for code in codes.split(',').map(str::trim).filter(|code| !code.is_empty()) {
            match Warnings::named(code) {
                Ok(warnings) => self.allowed.push((line_below.clone(), warnings)),
                Err(error) => complain(error.to_string()),
            }
        }
    }

    pub fn silence(&self, diagnostic: &Diagnostic) -> bool {
        let Some(start) = diagnostic.range.map(|range| usize::from(range.start())) else { return false };
        let candidates = &self.allowed[self.allowed.partition_point(|(line, _)| line.end <= start)..];
        candidates
            .iter()
            .take_while(|(line, _)| line.contains(&start))
            .any(|(_, warnings)| warnings.include(diagnostic.kind))
    }
}

/// A line that starts with `//` is a comment unless it is inside a block string.
fn slashes_start_comment(source: &Source, offset: TextSize) -> bool {
    let body = source.body_at_file_offset(offset).map(|index| &source.bodies()[index]);
    body.is_some_and(|body| !body.text.contains("'''")) || is_in_comment(source, offset)
}

pub fn is_in_comment(source: &Source, offset: TextSize) -> bool {
    let has_comment_at = |root: Node, at| root.token_at(at).is_some_and(|it| it.token.kind() == SyntaxKind::Comment);
    match source.body_at_file_offset(offset).map(|index| &source.bodies()[index]) {
        Some(body) => has_comment_at(body.text.parse().node(), offset - body.range.start()),
        None => has_comment_at(source.outline().node(), source.file_to_outline(offset)),
    }
}
