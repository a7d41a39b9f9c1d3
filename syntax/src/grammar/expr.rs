//! Operator expressions.

use super::{foreign::expressions as foreign, old, precedence::Level, primary, spacing};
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
    let start = p.checkpoint();
    let Some(mut left) = operand(p, position) else { return };
    while let Some(level) = trailing_operator(p) {
        let logical = foreign::logical_operator(p);
        if let Some(meant) = logical {
            foreign::report_logical_operator(p, meant, position, left);
        }
        // Carbon gives `and` and `or` no order, but `&&` comes before `||`.
        let is_foreign_and = logical == Some(AndKw);
        if !(position.admits(level) || is_foreign_and && position == Level::Or) {
            return;
        }
        let operator = p.position();
        if spacing::at_next_statement(p) {
            return p.expected(BinaryOperatorRequiresWhitespace, "`;`");
        }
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
            spacing::check_postfix(p);
        } else if p.kind().is_symbol() && logical.is_none() {
            spacing::check_infix(p);
        }
        p.eat(UnsafeKw);
        match logical {
            Some(meant) => p.bump_respelled(2, meant),
            None => p.bump(),
        }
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
        if is_foreign_and {
            let next = trailing_operator(p);
            if next == Some(Level::Or) || position == Level::Or && next != Some(Level::And) {
                p.parenthesize_in_fix(operator, start, start.position);
                left = Level::Comparison;
            }
        }
    }
    if matches!(p.kind(), Question | PlusPlus | MinusMinus) {
        foreign::suffix(p, mark, start, position, left);
    }
}

/// Parses up to the first trailing operator. Returns the level of what it parsed, or `None` if nothing may follow.
fn operand(p: &mut Parser<'_>, position: Level) -> Option<Level> {
    if p.token().first_on_line
        && let Some(kind) = error_for_running_on(p)
    {
        p.expected(kind, "an expression");
        p.missing(ErrorExpr);
        return None;
    }
    if foreign::at_mutable_reference(p) {
        foreign::mutable_reference(p);
        return Some(Level::Postfix);
    }
    let meant = foreign::prefix_operator(p);
    let kind = if at_expand_operator(p) { ExpandKw } else { meant.unwrap_or(p.kind()) };
    let level = match PrefixOp::from_token(kind) {
        Some(op) => Level::of_prefix(op),
        None if kind == IfKw && !at_if_statement(p) => Level::If,
        None => return primary::postfix(p).then_some(Level::Postfix),
    };
    if meant.is_some() {
        return Some(foreign_prefix(p, kind, level, position));
    }
    if !position.admits(level) {
        misplaced_operator(p, level, UnaryOperatorRequiresParentheses);
    } else if kind.is_symbol() {
        spacing::check_prefix(p);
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

/// `!a` or `~a`. They come before any binary operator and take any prefix one, so their fix may need parentheses:
/// `!a == b` is `(not a) == b`, and `!*p` is `not (*p)`.
#[cold]
fn foreign_prefix(p: &mut Parser<'_>, meant: SyntaxKind, level: Level, position: Level) -> Level {
    let mark = p.start();
    let start = p.checkpoint();
    foreign::report_prefix_operator(p, meant);
    p.bump_respelled(1, meant);
    let inner = PrefixOp::from_token(p.kind()).map(Level::of_prefix);
    if inner.is_some_and(|inner| !level.admits(inner) && Level::Multiplicative.admits(inner)) {
        expr_in(p, Level::Multiplicative);
        p.parenthesize_in_fix(start.position, start, start.position + 1);
    } else {
        expr_in(p, level);
    }
    p.finish(mark, PrefixExpr);
    let is_left_operand = trailing_operator(p).is_some_and(|next| position.admits(next) && !next.may_follow(level));
    if position.admits(level) && !is_left_operand {
        return level;
    }
    p.parenthesize_in_fix(start.position, start, start.position);
    Level::Postfix
}

/// The compiler's error if the operand that a statement lacks were taken from an assignment on the next line.
///
/// ```carbon
/// total =
/// count = 1;
/// ```
fn error_for_running_on(p: &Parser<'_>) -> Option<&'static carbon_diagnostics::Kind> {
    let is_outermost = [ExpectedExprSemi, ExpectedDeclSemi, ExpectedStatementSemi].contains(&p.stop_kind);
    if !is_outermost || !matches!(p.kind(), Ident | SelfValueKw | Star) || !p.at_dedent() {
        return None;
    }
    let assigns = |kind| BinaryOp::from_token(kind).is_some_and(|op| Level::of_binary(op) == Level::Assignment);
    // `where` and lambdas have a `=` of their own.
    let is_other_use = |kind| matches!(kind, WhereKw | FnKw);
    let next = p.find_ahead(0, |kind| assigns(kind) || is_other_use(kind))?;
    let so_far = p.construct_so_far();
    let has_operator =
        so_far.iter().any(|token| assigns(token.kind) || matches!(token.kind, ReturnKw | PlusPlus | MinusMinus));
    let is_wrong = assigns(p.nth(next)) && has_operator && !so_far.iter().any(|token| is_other_use(token.kind));
    is_wrong.then_some(if p.stop_kind == ExpectedExprSemi { StatementOperatorAsSubExpr } else { p.stop_kind })
}

/// `if (...) {` on the line after an unfinished statement.
fn at_if_statement(p: &Parser<'_>) -> bool {
    p.nth(1) == LParen && p.nth(p.past(1)) == LBrace && p.at_dedent()
}

/// Whether `expand` is followed by something that could not follow a name.
fn at_expand_operator(p: &Parser<'_>) -> bool {
    p.token().contextual == Some(ExpandKw)
        && match p.nth(1) {
            Star | Amp | Minus | Caret => p.nth_token(1).space_before && !p.nth_token(2).space_before,
            next => primary::is_leaf(next),
        }
}

#[inline(always)]
fn trailing_operator(p: &Parser<'_>) -> Option<Level> {
    match p.kind() {
        Star if !spacing::is_multiplication(p) => Some(Level::PointerType),
        Amp | Pipe if let Some(meant) = foreign::logical_operator(p) => {
            BinaryOp::from_token(meant).map(Level::of_binary)
        }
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
        let meant = foreign::logical_operator(p);
        let operator = meant.and_then(|meant| meant.fixed_text()).unwrap_or(p.text());
        p.error(kind, format!("`{operator}` has no precedence over its neighbour here; add parentheses"));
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
