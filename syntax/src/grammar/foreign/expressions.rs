//! Operators and literals of other languages.

use carbon_diagnostics::Kind;
use text_size::TextRange;

use super::{report_respelling, respell};
use crate::{
    Respelling,
    SyntaxKind::{self, *},
    builder::Mark,
    foreign_types::number_type,
    grammar::{
        expr::{expr, expr_in},
        list,
        precedence::Level,
        primary,
    },
    kinds::*,
    lexer::number,
    parser::{Checkpoint, LEVEL_COST, Parser},
};

/// The operator for the `&&` or `||` that begins here. In a type, `A && B` can only mean to combine two facets.
#[inline]
pub fn logical_operator(p: &Parser<'_>) -> Option<SyntaxKind> {
    match p.kind() {
        Amp if p.nth_is_doubled(0, Amp) => Some(if p.in_binding_type { Amp } else { AndKw }),
        Pipe if p.nth_is_doubled(0, Pipe) => Some(OrKw),
        _ => None,
    }
}

/// Reports `&&` or `||` in the innermost expression in which the compiler takes its first half for `&` or `|`.
#[cold]
pub fn report_logical_operator(p: &mut Parser<'_>, meant: SyntaxKind, position: Level, left: Level) {
    let half = if meant == OrKw { Level::BitOr } else { Level::BitAnd };
    if position.admits(half) && !p.is_reported() {
        let kind = if half.may_follow(left) { BinaryOperatorRequiresWhitespace } else { OperatorRequiresParentheses };
        report_respelling(p, 2, meant, kind);
    }
}

/// The operator that the current `!` or `~` stands for.
#[inline]
pub fn prefix_operator(p: &Parser<'_>) -> Option<SyntaxKind> {
    match p.kind() {
        Exclaim => Some(NotKw),
        Tilde if !p.nth_token(1).space_before => Some(Caret),
        _ => None,
    }
}

#[cold]
pub fn report_prefix_operator(p: &mut Parser<'_>, meant: SyntaxKind) {
    report_respelling(p, 1, meant, ExpectedExpr);
}

/// Takes a `?`, `++` or `--` after the expression at `mark`, which began at `start`.
#[cold]
pub fn suffix(p: &mut Parser<'_>, mark: Mark, start: Checkpoint, position: Level, left: Level) {
    if p.at(Question) {
        if position.admits(Level::If) && p.find_ahead(1, |kind| kind == Colon).is_some() && p.can_wrap(mark, LEVEL_COST)
        {
            conditional(p, start);
            p.finish(mark, IfExpr);
        }
    } else if !p.token().first_on_line && !primary::is_leaf(p.nth(1)) && p.can_wrap(mark, LEVEL_COST) {
        let is_statement = position == Level::Statement && left == Level::Postfix && p.nth(1) == Semi;
        let kind = increment(p, start, is_statement);
        p.finish(mark, kind);
    }
}

/// `condition ? a : b`
fn conditional(p: &mut Parser<'_>, start: Checkpoint) {
    let kind = p.stop_kind;
    let question = p.here();
    let condition = p.since(start.position);
    p.bump_respelled(1, ThenKw);
    expr(p);
    let colon = p.here();
    if p.at(Colon) {
        p.bump_respelled(1, ElseKw);
        expr(p);
    } else {
        p.expected(kind, "`:`");
    }
    let message = "`a ? b : c` is written `if a then b else c` in Carbon";
    if !p.is_sound_since(start) {
        return p.error_at(kind, question, message);
    }
    let range = p.since(start.position);
    let parts = [(condition.start(), question.start()), (question.end(), colon.start()), (colon.end(), range.end())];
    let [condition, chosen, other] = parts.map(|(start, end)| p.slice(TextRange::new(start, end)));
    let spaced = |left: &str, word: &str, right: &str| {
        let gap = |has_space: bool| if has_space { "" } else { " " };
        format!("{}{word}{}", gap(left.ends_with(char::is_whitespace)), gap(right.starts_with(char::is_whitespace)))
    };
    let then = spaced(condition, "then", chosen);
    let otherwise = spaced(chosen, "else", other);
    // `return(a)?b:c`
    let touches_word = p.slice(TextRange::up_to(range.start())).ends_with(char::is_alphanumeric);
    let replacement = format!("{}if {condition}{then}{chosen}{otherwise}{other}", if touches_word { " " } else { "" });
    let title = "Write `if`, `then` and `else`".to_owned();
    p.misspelling(kind, question, message, Respelling { title, range, replacement });
}

/// `operand++` or `operand--`
fn increment(p: &mut Parser<'_>, start: Checkpoint, is_statement: bool) -> SyntaxKind {
    let operator = p.text();
    let range = p.here();
    let operand = p.since(start.position);
    let left_is_name = p.position() == start.position + 1;
    let has_fix = is_statement && p.is_sound_since(start);
    if has_fix {
        let fix = Respelling::write(operand.cover(range), format!("{operator}{}", p.slice(operand)));
        let message = format!("`{operator}` comes before its operand in Carbon; write `{}`", fix.replacement);
        p.misspelling(p.stop_kind, range, message, fix);
    } else {
        let name = if left_is_name { p.slice(operand) } else { "x" };
        let advice =
            format!("`{operator}` has no value in Carbon; write `{operator}{name};` as a statement of its own");
        p.advise(p.stop_kind, range, advice);
    }
    p.bump();
    if has_fix { PrefixExpr } else { ErrorExpr }
}

/// Whether `(i32)` and an operand begin here.
#[inline]
pub fn at_cast(p: &Parser<'_>) -> bool {
    p.nth(2) == RParen
        && primary::is_leaf(p.nth(3))
        && p.on_one_line(4)
        && (p.nth(1) == SizedTypeLiteral || number_type(p.slice(p.nth_token(1).range())).is_some())
}

/// `(i32)x`
#[cold]
pub fn cast(p: &mut Parser<'_>) -> SyntaxKind {
    let written = p.slice(p.nth_token(1).range());
    let ty = number_type(written).unwrap_or(written);
    p.bump_group();
    p.advise(p.stop_kind, p.here(), format!("a conversion follows its value in Carbon; write `(value as {ty})`"));
    p.nested(ErrorExpr, |p| _ = primary::postfix(p));
    ErrorExpr
}

/// Whether `::` and a name begin at the `n`th token.
#[inline]
pub fn is_path_separator(p: &Parser<'_>, n: usize) -> bool {
    p.nth_is_doubled(n, Colon) && p.nth(n + 2).is_word()
}

#[cold]
pub fn path_separator(p: &mut Parser<'_>) {
    respell(p, 2, Period, p.stop_kind);
}

/// Takes the `..end` or `..=end` of Rust's range.
#[cold]
pub fn range(p: &mut Parser<'_>) -> SyntaxKind {
    let advice = "Carbon has no `..`; write `Core.Range(end)`, or `Core.InclusiveRange(first, last)`";
    p.advise(ExpectedIdentifierAfterPeriodOrArrow, p.ahead(2), advice);
    p.bump();
    p.bump();
    p.eat(Eq);
    if !p.at(LBrace) {
        expr_in(p, Level::Comparison);
    }
    ErrorExpr
}

/// The compiler's error for a `.5` or a `1.` that begins here.
#[inline]
pub fn bare_point(p: &Parser<'_>) -> Option<&'static Kind> {
    let kind = match (p.kind(), p.nth(1)) {
        (Period, IntLiteral) => ExpectedIdentifierOrSelfAfterPeriod,
        (IntLiteral, Period) if !p.nth(2).is_word() && !matches!(p.nth(2), IntLiteral | LParen | Period) => {
            ExpectedIdentifierAfterPeriodOrArrow
        }
        _ => return None,
    };
    number::respell(p.slice(p.ahead(2))).map(|_| kind)
}

#[cold]
pub fn real_literal(p: &mut Parser<'_>, kind: &'static Kind) -> SyntaxKind {
    let range = p.ahead(2);
    if let Some(number::ForeignNumber { expression, rule, .. }) = number::respell(p.slice(range)) {
        p.misspelling(kind, range, format!("{rule}; write `{expression}`"), Respelling::write(range, expression));
    }
    p.bump_respelled(2, RealLiteral);
    LiteralExpr
}

/// Whether the current bracket begins the `[1, 2]` or `{1, 2}` that initializes an array.
pub fn at_element_list(p: &Parser<'_>) -> bool {
    let is_value = primary::is_leaf(p.nth(1)) || matches!(p.nth(1), Minus | LBrace | LBracket | LParen);
    let is_initializer = matches!(p.previous().kind, Eq | Comma | LBrace | LBracket) && !p.at_dedent();
    is_value && is_initializer && p.find_ahead(1, |kind| matches!(kind, Colon | Semi | Eq)).is_none()
}

#[cold]
pub fn element_list(p: &mut Parser<'_>) -> SyntaxKind {
    let start = p.checkpoint();
    let open = p.here();
    let kind = if p.at(LBrace) { ExpectedStructLiteralField } else { ExpectedExpr };
    // After `P p =` or `var p: P =`, braces may as well hold a class's fields.
    let may_be_class =
        p.at(LBrace) && matches!(p.tokens_since(0), [.., name, eq] if (name.kind, eq.kind) == (Ident, Eq));
    let is_single = list(p, ErrorExpr, expr);
    let message = "the elements of an array are written as a tuple, `(a, b)`, and a struct as `{.name = value}`";
    if may_be_class || !p.is_sound_since(start) {
        p.error_at(kind, open, message);
        return ErrorExpr;
    }
    let elements = p.absorb_fixes(start, TextRange::new(open.end(), p.previous().range().start()));
    let replacement = format!("({elements}{})", if is_single { "," } else { "" });
    let fix = Respelling { title: "Write a tuple".to_owned(), range: p.since(start.position), replacement };
    p.misspelling(kind, open, message, fix);
    TupleExpr
}

/// Whether the current `[value; length]` has a value where the old `[Type; length]` had a type.
#[inline]
pub fn repeats_value(p: &Parser<'_>) -> bool {
    matches!(p.nth(1), IntLiteral | RealLiteral | CharLiteral | StringLiteral | TrueKw | FalseKw | Minus)
}

/// Rust's `[0; 3]`.
#[cold]
pub fn repetition(p: &mut Parser<'_>) -> SyntaxKind {
    let advice = "Carbon has no `[value; length]`; write each element in a tuple, or set them in a loop";
    p.advise(ExpectedExpr, p.here(), advice);
    p.bump_group();
    ErrorExpr
}

/// Whether Rust's `&mut Type` or `&mut variable` begins here.
#[inline]
pub fn at_mutable_reference(p: &Parser<'_>) -> bool {
    p.at(Amp) && p.nth_is_word(1, "mut") && primary::is_leaf(p.nth(2)) && p.on_one_line(3)
}

#[cold]
pub fn mutable_reference(p: &mut Parser<'_>) {
    let mark = p.start();
    let advice = "Carbon has no `&mut`; write the parameter as `ref name: Type`, and its argument as `ref name`";
    p.error_at(p.stop_kind, p.ahead(2), advice);
    p.bump_respelled(2, Surplus);
    p.nested(ErrorExpr, |p| _ = primary::postfix(p));
    p.finish(mark, ErrorExpr);
}
