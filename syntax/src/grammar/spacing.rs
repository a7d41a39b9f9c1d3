//! The whitespace rules of operators, which tell `a * b` from `T*` and `*p`.

use text_size::TextRange;

use super::primary;
use crate::{
    Respelling,
    SyntaxKind::{self, *},
    ast::PrefixOp,
    kinds::*,
    parser::Parser,
};

/// Whether the current `*` is infix, or was meant to be.
pub(super) fn is_multiplication(p: &Parser<'_>) -> bool {
    compiler_sees_multiplication(p) || at_tight_multiplication(p)
}

fn compiler_sees_multiplication(p: &Parser<'_>) -> bool {
    let next = p.nth(1);
    (is_infix_spaced(p) && !next.is_closing_bracket() && !matches!(next, Comma | Semi | Colon))
        || (p.token().space_before && (next == LParen || is_plain_operand(next)))
}

/// `a* 2` or `a*self.x`, which the compiler reads as a pointer type that something wrongly follows.
fn at_tight_multiplication(p: &Parser<'_>) -> bool {
    let is_negation = p.nth(1) == Minus && !p.nth_token(1).space_before && !p.nth_token(2).space_before;
    let is_operand = primary::is_leaf(p.nth(1)) || p.nth(1) == LParen || is_negation;
    // In `(a: T* b: T)`, a comma is missing.
    let is_binding = matches!(p.nth(2), Colon | ColonExclaim);
    is_operand && !is_binding && p.on_one_line(2) && !follows_type(p) && !p.nth_is_word(1, "is")
}

fn follows_type(p: &Parser<'_>) -> bool {
    matches!(p.previous().kind, SizedTypeLiteral | BoolKw | CharKw | StrKw | SelfTypeKw | AutoKw | Star)
}

fn is_plain_operand(kind: SyntaxKind) -> bool {
    matches!(kind, Ident | IntLiteral | RealLiteral | StringLiteral)
}

/// Whether the current token has whitespace on both sides, or on neither with an evident operand on each.
#[inline]
fn is_infix_spaced(p: &Parser<'_>) -> bool {
    let previous = p.previous().kind;
    let next = p.nth_token(1);
    match (p.token().space_before, next.space_before) {
        (false, false) => {
            (previous.is_closing_bracket() || is_plain_operand(previous))
                && (next.kind == LParen || is_plain_operand(next.kind))
        }
        (before, after) => before && (after || next.kind == Semi || next.is_synthetic()),
    }
}

/// Whether the current operator begins the line after a statement that lacks its `;`, as in `*p = 1;`.
#[inline]
pub(super) fn at_next_statement(p: &Parser<'_>) -> bool {
    p.token().first_on_line && p.at(Star) && !p.nth_token(1).space_before && p.nth(1) == Ident && p.at_dedent()
}

#[inline]
pub(super) fn check_infix(p: &mut Parser<'_>) {
    if !is_infix_spaced(p) {
        report_infix(p);
    }
}

#[cold]
fn report_infix(p: &mut Parser<'_>) {
    let operator = p.text();
    let next = p.nth_token(1);
    let kind = match p.kind() {
        Star if compiler_sees_multiplication(p) => BinaryOperatorRequiresWhitespace,
        Star if p.token().space_before => UnaryOperatorHasWhitespace,
        Star if next.kind != Minus => p.stop_kind,
        _ => BinaryOperatorRequiresWhitespace,
    };
    let message = format!("`{operator}` needs a space on both sides");
    let has_operand = primary::is_leaf(next.kind)
        || PrefixOp::from_token(next.kind).is_some()
        || matches!(next.kind, LParen | LBrace | IfKw | Period | Exclaim | Tilde | PackageKw | ArrayKw);
    if p.at(Amp) && follows_type(p) && !has_operand {
        let advice = "Carbon has no reference types; write `ref name: Type` for a parameter, or a pointer, `Type*`";
        p.advise(kind, p.here(), advice);
    } else if has_operand {
        let gap = |has_space: bool| if has_space { "" } else { " " };
        let replacement = format!("{}{operator}{}", gap(p.token().space_before), gap(next.space_before));
        let fix = Respelling { title: format!("Add spaces around `{operator}`"), range: p.here(), replacement };
        p.misspelling(kind, p.here(), message, fix);
    } else {
        p.error(kind, message);
    }
}

#[inline]
pub(super) fn check_prefix(p: &mut Parser<'_>) {
    let next = p.nth_token(1);
    if next.space_before {
        // `- -a` must not become `--a`.
        let can_join = primary::is_leaf(next.kind) || next.kind == LParen;
        report_gap(p, can_join.then(|| TextRange::new(p.here().end(), next.range().start())));
    } else {
        check_far_side(p);
    }
}

/// The `*` of a pointer type.
pub(super) fn check_postfix(p: &mut Parser<'_>) {
    if p.token().space_before {
        // After a value, as in `a * ;`, an operand is missing instead.
        report_gap(p, follows_type(p).then(|| TextRange::new(p.previous().range().end(), p.here().start())));
    } else {
        check_far_side(p);
    }
}

/// Reports whitespace between an operator and its one operand. The fix removes `gap`.
#[cold]
fn report_gap(p: &mut Parser<'_>, gap: Option<TextRange>) {
    let message = format!("whitespace separates `{}` from its operand", p.text());
    match gap.filter(|&gap| p.slice(gap).trim_matches([' ', '\t']).is_empty()) {
        Some(gap) => {
            let title = "Remove the space".to_owned();
            let fix = Respelling { title, range: gap.cover(p.here()), replacement: p.text().to_owned() };
            p.misspelling(UnaryOperatorHasWhitespace, p.here(), message, fix);
        }
        None => p.error(UnaryOperatorHasWhitespace, message),
    }
}

fn check_far_side(p: &mut Parser<'_>) {
    if is_infix_spaced(p) {
        let message = format!("`{}` needs a space on the side away from its operand", p.text());
        p.error(UnaryOperatorRequiresWhitespace, message);
    }
}
