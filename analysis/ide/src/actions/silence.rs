//! The comment that silences a warning.

use carbon_diagnostics::Severity;
use carbon_semantics::Diagnostic;
use carbon_syntax::{Source, SyntaxKind, TextSize};

use super::{Action, ActionKind};
use crate::edit::{Edit, indentation_at, line_ending, line_start};
use crate::tokens::with_tree_at;

const ALLOW: &str = "// carbon-analyzer: allow(";

pub(super) fn silencer(source: &Source, diagnostic: &Diagnostic) -> Option<Action> {
    if diagnostic.kind.severity != Severity::Warning {
        return None;
    }
    let start = diagnostic.range?.start();
    let text = source.text();
    let place = line_start(text, start);
    if is_inside_string(source, place) {
        return None;
    }
    let indentation = indentation_at(text, start);
    let code = diagnostic.kind.code;
    // A comment covers only the line below it, so a second one would cancel the first.
    let (place, replacement) = match end_of_allowed_codes(&text[..place.into()]) {
        Some(end) => (end, format!(", {code}")),
        None => (place, format!("{indentation}{ALLOW}{code}){}", line_ending(text))),
    };
    let title = format!("Allow `{code}` on this line");
    Some(Action::new(ActionKind::Silence, title, vec![Edit::insert(place, replacement)]))
}

/// The closing bracket, if the last of these lines is an `allow` comment.
fn end_of_allowed_codes(lines: &str) -> Option<TextSize> {
    let lines = lines.strip_suffix('\n')?;
    let codes = lines.rsplit('\n').next()?.trim_start().strip_prefix(ALLOW)?;
    Some(TextSize::of(lines) - TextSize::of(&codes[codes.find(')')?..]))
}

/// A line that is inserted into a block string would become part of its value.
fn is_inside_string(source: &Source, offset: TextSize) -> bool {
    with_tree_at(source, offset, |tree, offset| {
        let token = tree.token_at(offset).map(|found| found.token);
        token.is_some_and(|token| token.kind() == SyntaxKind::StringLiteral && token.range().start() < offset)
    })
}
