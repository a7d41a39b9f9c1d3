//! What those who come from C++ or Rust write. Each habit gets one error, of the kind that the compiler reports first
//! there. If Carbon has a spelling for it, the error has that as its fix, and the tree has that spelling's nodes.
//!
//! Every test for a habit holds only where the compiler rejects the code, so none changes how valid code parses.

pub(super) mod declarations;
pub(super) mod expressions;
pub(super) mod statements;
pub(super) mod type_first;

use carbon_diagnostics::Kind;

use crate::{Respelling, SyntaxKind, parser::Parser};

/// Reports the next `count` tokens, and takes them for the keyword or symbol `meant`.
#[cold]
fn respell(p: &mut Parser<'_>, count: usize, meant: SyntaxKind, kind: &'static Kind) {
    report_respelling(p, count, meant, kind);
    p.bump_respelled(count, meant);
}

#[cold]
fn report_respelling(p: &mut Parser<'_>, count: usize, meant: SyntaxKind, kind: &'static Kind) {
    let range = p.ahead(count);
    let spelling = meant.fixed_text().unwrap_or_default();
    let mut fix = Respelling::write(range, spelling.to_owned());
    // A word must not run into its neighbours, as it would in `a&&b`.
    if meant.is_keyword() || meant == SyntaxKind::Arrow {
        let follows_operand = p.position() > 0 && !p.previous().kind.is_opening_bracket();
        if follows_operand && !p.token().space_before {
            fix.replacement.insert(0, ' ');
        }
        if !p.nth_token(count).space_before {
            fix.replacement.push(' ');
        }
    }
    p.misspelling(kind, range, format!("`{}` is written `{spelling}` in Carbon", p.slice(range)), fix);
}
