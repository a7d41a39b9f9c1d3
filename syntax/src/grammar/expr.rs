//! Operator expressions, and the whitespace rules of operators.

use super::{old, precedence::Level, primary};
use crate::{
    SyntaxKind::{self, *},
    ast::{BinaryOp, PrefixOp},
    kinds::*,
    parser::{LEVEL_COST, OPERATOR_COST, Parser},
};

/// Any expression but an assignment.
#[inline]
pub(super) fn expr(p: &mut Parser<'_>) {
    expr_in(p, Level::If);
}

/// An expression of the operators that `position` admits. Always adds exactly one node.
pub(super) fn expr_in(p: &mut Parser<'_>, position: Level) {
    p.nested(ErrorExpr, |p| operators(p, position));
}

fn operators(p: &mut Parser<'_>, position: Level) {
    let mark = p.start();
    let Some(mut left) = operand(p, position) else { return };
    while let Some(level) = trailing_operator(p).filter(|&level| position.admits(level)) {
        if !p.can_wrap(mark, if level == left && level != Level::PointerType { OPERATOR_COST } else { LEVEL_COST }) {
            return;
        }
        if p.at(UnsafeKw) && p.nth(1) != AsKw {
            p.error(ModifierNotAllowedOnOperator, "`unsafe` may only precede `as`");
            p.quiet = true;
            p.bump();
            p.bump();
            expr_in(p, level);
            return p.finish(mark, ErrorExpr);
        }
        let is_ambiguous = !level.may_follow(left);
        if is_ambiguous {
            misplaced_operator(p, level, OperatorRequiresParentheses);
        } else if level == Level::PointerType {
            check_unary_spacing(p, p.token().space_before);
        } else if p.kind().is_symbol() && !is_infix_spaced(p) {
            p.error(BinaryOperatorRequiresWhitespace, format!("`{}` needs a space on both sides", p.text()));
        }
        p.eat(UnsafeKw);
        p.bump();
        match level {
            Level::PointerType => p.finish(mark, PointerTypeExpr),
            Level::Where => {
                requirements(p);
                return p.finish(mark, WhereExpr);
            }
            _ => {
                expr_in(p, level);
                p.finish(mark, BinaryExpr);
                // Which grouping was meant is unknown, so errors about this one would mislead.
                if is_ambiguous {
                    p.finish(mark, ErrorExpr);
                }
            }
        }
        left = level;
    }
}

/// Parses up to the first trailing operator. Returns the level of what it parsed, or `None` if nothing may follow.
fn operand(p: &mut Parser<'_>, position: Level) -> Option<Level> {
    let kind = if at_expand_operator(p) { ExpandKw } else { p.kind() };
    let level = match PrefixOp::from_token(kind) {
        Some(op) => Level::of_prefix(op),
        None if kind == IfKw && !at_if_statement(p) => Level::If,
        None => return primary::postfix(p).then_some(Level::Postfix),
    };
    if !position.admits(level) {
        misplaced_operator(p, level, UnaryOperatorRequiresParentheses);
    } else if kind.is_symbol() {
        check_unary_spacing(p, p.nth_token(1).space_before);
    } else if kind == ExpandKw {
        p.needs_nightly(ExpectedExpr, "`expand`");
    }
    let mark = p.start();
    p.bump_as(kind);
    expr_in(p, level);
    if level != Level::If {
        p.finish(mark, PrefixExpr);
        return Some(level);
    }
    if p.expect(ThenKw, ExpectedThenAfterIf, "`then` after the condition") {
        expr(p);
        if p.expect(ElseKw, ExpectedElseAfterIf, "`else`, which an `if` expression needs") {
            expr(p);
        }
    }
    p.finish(mark, IfExpr);
    None
}

/// `if (...) {` on the line after an unfinished statement.
fn at_if_statement(p: &Parser<'_>) -> bool {
    let next = p.nth_token(1);
    next.kind == LParen && p.nth(next.partner as usize + 1 - p.position()) == LBrace && p.at_dedent()
}

/// Whether `expand` is followed by something that could not follow a name.
fn at_expand_operator(p: &Parser<'_>) -> bool {
    p.token().contextual == Some(ExpandKw)
        && match p.nth(1) {
            Star | Amp | Minus | Caret => p.nth_token(1).space_before && !p.nth_token(2).space_before,
            next => primary::is_leaf(next),
        }
}

#[inline]
fn trailing_operator(p: &Parser<'_>) -> Option<Level> {
    match p.kind() {
        Star if !is_multiplication(p) => Some(Level::PointerType),
        WhereKw => Some(Level::Where),
        UnsafeKw => BinaryOp::from_token(p.nth(1)).filter(|&op| op != BinaryOp::UnsafeAs).map(Level::of_binary),
        kind => BinaryOp::from_token(kind).map(Level::of_binary),
    }
}

#[cold]
fn misplaced_operator(p: &mut Parser<'_>, level: Level, kind: &'static carbon_diagnostics::Kind) {
    if p.quiet {
        return;
    }
    if matches!(level, Level::Assignment | Level::IncrementDecrement) {
        p.error(
            StatementOperatorAsSubExpr,
            format!("`{}` may only be the outermost operator of a statement", p.text()),
        );
    } else {
        p.error(kind, format!("`{}` has no precedence over its neighbour here; add parentheses", p.text()));
    }
}

fn is_multiplication(p: &Parser<'_>) -> bool {
    let next = p.nth(1);
    (is_infix_spaced(p) && !next.is_closing_bracket() && !matches!(next, Comma | Semi | Colon))
        || (p.token().space_before && (next == LParen || is_plain_operand(next)))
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

fn check_unary_spacing(p: &mut Parser<'_>, space_at_operand: bool) {
    if space_at_operand {
        p.error(UnaryOperatorHasWhitespace, format!("whitespace separates `{}` from its operand", p.text()));
    } else if is_infix_spaced(p) {
        p.error(
            UnaryOperatorRequiresWhitespace,
            format!("`{}` needs a space on the side away from its operand", p.text()),
        );
    }
}

/// `requirement and requirement`, after `where`.
fn requirements(p: &mut Parser<'_>) {
    loop {
        let mark = p.start();
        let is_rewrite = p.at(Period) && p.nth(1) == Ident && p.nth(2) == Eq;
        let start = p.position();
        expr_in(p, Level::Where);
        let is_old_impls = p.position() > start && p.at_word("is");
        let kind = match p.kind() {
            _ if p.position() == start => ErrorRequirement,
            _ if is_old_impls => ImplsRequirement,
            Eq if is_rewrite => RewriteRequirement,
            EqEq => EqualRequirement,
            ImplsKw => ImplsRequirement,
            Eq => {
                p.expected(RequirementEqualAfterNonDesignator, "`==` or `impls`, as `=` may only follow `.Name`");
                ErrorRequirement
            }
            _ => {
                p.expected(ExpectedRequirementOperator, "`=`, `==` or `impls` in the requirement");
                ErrorRequirement
            }
        };
        if is_old_impls {
            old::is(p);
            expr_in(p, Level::Where);
        } else if p.position() > start && matches!(p.kind(), Eq | EqEq | ImplsKw) {
            p.bump();
            expr_in(p, Level::Where);
        }
        p.finish(mark, kind);
        if !p.eat(AndKw) {
            return;
        }
    }
}
