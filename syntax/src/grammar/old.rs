//! Spellings that Carbon once had. Each gets one error with a fix, and the nodes that today's spelling would get.

use carbon_diagnostics::Kind;
use text_size::{TextLen, TextRange};

use super::expr::expr;
use crate::{
    Dialect, Respelling, SyntaxError,
    SyntaxKind::{self, *},
    kinds::*,
    parser::Parser,
};

/// The current token and the blanks after it.
pub(super) fn with_space_after(p: &Parser<'_>) -> TextRange {
    let gap = p.slice(TextRange::new(p.here().end(), p.nth_token(1).range().start().max(p.here().end())));
    TextRange::at(p.here().start(), p.here().len() + gap.text_len() - gap.trim_start_matches([' ', '\t']).text_len())
}

/// What stands between the current token and the one before it, if that holds a comment.
fn comments_before<'a>(p: &Parser<'a>) -> Option<&'a str> {
    let gap = p.slice(TextRange::new(p.previous().range().end(), p.here().start()));
    gap.contains("//").then_some(gap)
}

/// Reports the current `:!` in the nightly dialect. `name` is given if the binding needs `generic` there.
#[cold]
pub(super) fn generic_colon(p: &mut Parser<'_>, kind: &'static Kind, name: Option<TextRange>) {
    let colon = p.here();
    let (spelling, fix) = match name {
        Some(name) => {
            let written = p.slice(TextRange::new(name.start(), colon.start()));
            let raw = if p.previous().contextual.is_some() { "r#" } else { "" };
            let spelling = format!("generic {raw}{written}:");
            (spelling.clone(), Respelling::write(name.cover(colon), spelling))
        }
        None => (":".to_owned(), Respelling::write(colon, ":".to_owned())),
    };
    let error = SyntaxError::new(kind, colon, format!("the nightly dialect has no `:!`; write `{spelling}`"));
    p.push_error(error.restricted_to(Dialect::Nightly).fixed_by(fix));
}

pub(super) fn at_addr(p: &Parser<'_>) -> bool {
    p.nth(2) == Colon && p.at_word("addr") && (p.nth(1) == SelfValueKw || p.nth_is_word(1, "me"))
}

/// `me: Self` at either end of `[...]`.
pub(super) fn at_me(p: &Parser<'_>) -> bool {
    (p.nth(1), p.nth(2)) == (Colon, SelfTypeKw)
        && (p.nth(3) == RBracket || (p.previous().kind, p.nth(3)) == (LBracket, Comma))
        && p.at_word("me")
}

/// `addr self`, `addr me` or `me`. The fix is added once the function has been parsed.
#[cold]
pub(super) fn receiver(p: &mut Parser<'_>) {
    let error = if at_addr(p) {
        let message = "`addr` is gone; write `ref self` first in `(...)`, and `self.x` for `self->x`";
        let error = SyntaxError::new(UnexpectedTokenAfterListElement, p.here().cover(p.nth_token(1).range()), message);
        p.bump_as(OldKeyword);
        error
    } else {
        SyntaxError::new(ExpectedBindingPattern, p.here(), "`me` is now `self`, and comes first in `(...)`")
    };
    p.old_receiver = Some(p.push_error(error));
    p.bump_as(if p.at(Ident) { OldSelf } else { SelfValueKw });
}

/// The `api` or `impl` that ended a `package` or `library` declaration, which begins its file.
#[cold]
pub(super) fn file_role(p: &mut Parser<'_>) {
    let first = p.tokens_since(0)[0].range();
    let word = p.here();
    let kept = p.slice(first.cover(p.previous().range()));
    let (message, spelling) = match p.kind() {
        ImplKw => ("`impl` now comes first", format!("impl {kept}")),
        _ => ("an API file no longer says `api`", kept.to_owned()),
    };
    let message = format!("{message}; write `{spelling};`");
    let mut fix = Respelling::write(first.cover(word), spelling);
    fix.replacement.extend(comments_before(p));
    p.misspelling(ExpectedDeclSemi, word, message, fix);
    p.bump_as(if p.at(ImplKw) { ImplKw } else { OldKeyword });
}

/// The index, from the current `[`, of the one `;` that has something on each side of it within the brackets.
fn array_separator(p: &Parser<'_>) -> Option<usize> {
    let group = p.group();
    let mut ahead = 1;
    while ahead < group.len() - 1 && group[ahead].kind != Semi {
        ahead = 1 + if group[ahead].kind.is_opening_bracket() {
            group[ahead].partner as usize - p.position()
        } else {
            ahead
        };
    }
    (ahead > 1 && ahead + 2 < group.len() && !group[group.len() - 1].is_synthetic()).then_some(ahead)
}

pub(super) fn at_array(p: &Parser<'_>) -> bool {
    array_separator(p).is_some()
}

/// `[Type; length]`
#[cold]
pub(super) fn array(p: &mut Parser<'_>) -> SyntaxKind {
    let group = p.group();
    let [open, semi, close] = [0, array_separator(p).unwrap_or_default(), group.len() - 1].map(|at| group[at].range());
    let [element, length] = [(open, semi), (semi, close)].map(|(a, b)| p.slice(TextRange::new(a.end(), b.start())));
    // `->[T; 1]` needs no space, but `as[T; 1]` would.
    let space = if p.token().space_before || !p.previous().kind.is_word() { "" } else { " " };
    let fix = Respelling {
        title: "Write `array(Type, length)`".to_owned(),
        range: open.cover(close),
        replacement: format!("{space}array({element},{length})"),
    };
    p.misspelling(ExpectedExpr, fix.range, "an array type is now written `array(Type, length)`", fix);
    p.bump();
    expr(p);
    if p.eat(Semi) {
        expr(p);
    }
    p.close(ExpectedCloseSymbol, "`]`");
    ArrayExpr
}

/// The `is` of a requirement.
#[cold]
pub(super) fn is(p: &mut Parser<'_>) {
    let fix = Respelling::write(p.here(), "impls".to_owned());
    p.misspelling(ExpectedRequirementOperator, p.here(), "`is` is now written `impls`", fix);
    p.bump_as(OldKeyword);
}

/// The `external` before an `impl`.
#[cold]
pub(super) fn external(p: &mut Parser<'_>) {
    let message = "`external impl` is now plain `impl`, and one that adds names to its class is `extend impl`";
    p.misspelling(UnrecognizedDecl, p.here(), message, Respelling::remove(with_space_after(p), "external"));
    p.bump_as(OldKeyword);
}

/// The `extends Base` after a class's name, or the `for Type` after that of an `adapter`.
#[cold]
pub(super) fn class_relation(p: &mut Parser<'_>, adapter: Option<TextRange>) {
    let Some(keyword) = adapter else {
        return base_after_name(p, 1, "a class now holds its base, as `extend base: Type;`");
    };
    let error = SyntaxError::new(UnrecognizedDecl, keyword, "an adapter is now a `class` that holds `adapt Type;`");
    let is_extending = p.at_word("extends");
    let count = usize::from(is_extending || p.at(ForKw));
    relative(p, count, error, if is_extending { "extend adapt" } else { "adapt" }, adapter);
}

/// A base class that follows the name of its class, after `count` tokens.
#[cold]
pub(super) fn base_after_name(p: &mut Parser<'_>, count: usize, message: &str) {
    let error = SyntaxError::new(ExpectedDeclSemiOrDefinition, p.here(), message);
    relative(p, count, error, "extend base:", None);
}

/// Takes `count` tokens and a type, and gives `error` the fix that makes the type a `member` of the class.
fn relative(p: &mut Parser<'_>, count: usize, mut error: SyntaxError, member: &str, adapter: Option<TextRange>) {
    let name_end = p.previous().range().end();
    let before_brace = comments_before(p).unwrap_or(" ");
    if count > 0 {
        let word = p.ahead(count);
        p.bump_respelled(count, if p.at(ForKw) { ForKw } else { OldKeyword });
        expr(p);
        if p.at(LBrace) {
            let ty = p.slice(TextRange::new(word.end(), p.here().start())).trim_matches([' ', '\t']);
            let gap = p.slice(TextRange::new(p.here().end(), p.nth_token(1).range().start()));
            let space = &gap[..gap.len() - gap.trim_start().len()];
            let head = adapter.map(|keyword| format!("class{}", p.slice(TextRange::new(keyword.end(), name_end))));
            error = error.fixed_by(Respelling {
                title: format!("Write `{member} {}`", ty.trim()),
                range: TextRange::new(adapter.map_or(name_end, TextRange::start), p.here().end()),
                replacement: format!("{}{before_brace}{{{space}{member} {ty};", head.unwrap_or_default()),
            });
        }
    }
    p.quiet |= error.fix.is_none();
    p.push_error(error);
}

/// `destructor [self: Self] { ... }`, which has no counterpart that means the same in every dialect.
#[cold]
pub(super) fn destructor(p: &mut Parser<'_>) -> SyntaxKind {
    p.error(UnrecognizedDecl, "`destructor` is gone; write `impl as Core.Destroy { fn Op(ref self) { ... } }`");
    p.skip_construct();
    ErrorDecl
}
