//! The introducers, modifiers and fields of other languages.

use carbon_diagnostics::Kind;
use text_size::{TextLen, TextRange};

use super::{respell, type_first};
use crate::{
    Respelling,
    SyntaxKind::{self, *},
    grammar::{
        decl::{self, Scope},
        expr::expr,
        old,
        pattern::{self, pattern},
        primary,
    },
    kinds::*,
    parser::Parser,
};

/// The keyword for the introducer that begins here, and the number of tokens that it replaces.
#[inline]
fn introducer(p: &Parser<'_>, scope: Scope) -> Option<(SyntaxKind, usize)> {
    if !matches!(p.nth(1), Ident | ClassKw) || !p.on_one_line(2) {
        return None;
    }
    // In a block, only the form that `declares_entities` knows.
    let is_rest = |kind| kind == LBrace || (scope != Scope::Block && matches!(kind, Semi | LParen | Colon | Less));
    let has_body = |n| p.nth(n) == Ident && is_rest(p.nth(n + 1));
    match p.text() {
        "struct" if has_body(1) => Some((ClassKw, 1)),
        "trait" if has_body(1) => Some((InterfaceKw, 1)),
        "enum" if has_body(1) => Some((ChoiceKw, 1)),
        "enum" if has_body(2) && p.on_one_line(3) => Some((ChoiceKw, 2)),
        "using" | "type" if (p.nth(1), p.nth(2)) == (Ident, Eq) => Some((AliasKw, 1)),
        "const" if (p.nth(1), p.nth(2)) == (Ident, Colon) && p.nth(3) != Colon => Some((LetKw, 1)),
        _ => None,
    }
}

/// `name: Type`, with no `var` before it.
#[inline]
fn at_bare_binding(p: &Parser<'_>) -> bool {
    (p.kind(), p.nth(1)) == (Ident, Colon)
        && (primary::is_leaf(p.nth(2)) || matches!(p.nth(2), ArrayKw | LParen | ConstKw))
        && p.on_one_line(3)
}

/// Whether a statement is a declaration in another language's form.
#[inline]
pub fn at_declaration(p: &Parser<'_>) -> bool {
    introducer(p, Scope::Block).is_some()
        || at_bare_binding(p)
        || type_first::at_further_declarator(p)
        || type_first::at_declaration(p, Scope::Block).is_some()
}

/// Takes a declaration that has no introducer of Carbon's. `kind` is the compiler's error for it.
#[cold]
pub fn declaration(p: &mut Parser<'_>, scope: Scope, kind: &'static Kind) -> Option<SyntaxKind> {
    if let Some((meant, count)) = introducer(p, scope) {
        respell(p, count, meant, kind);
        return Some(decl::after_introducer(p, meant));
    }
    if at_bare_binding(p) && matches!(scope, Scope::File | Scope::Class | Scope::Block) {
        return Some(bare_binding(p, scope, kind));
    }
    if p.at(Colon) && matches!(p.previous().kind, PrivateKw | ProtectedKw) {
        let word = p.previous().range();
        p.advise(kind, word.cover(p.here()), format!("write `{}` before each member that it is for", p.slice(word)));
        p.bump();
        return Some(ErrorDecl);
    }
    if type_first::at_further_declarator(p) {
        return Some(type_first::further_declarator(p));
    }
    let ty = type_first::at_declaration(p, scope)?;
    Some(type_first::declaration(p, &ty, scope, kind))
}

/// `x: i32;`, or `x: i32,` as Rust ends a field.
fn bare_binding(p: &mut Parser<'_>, scope: Scope, kind: &'static Kind) -> SyntaxKind {
    let start = p.checkpoint();
    let name = p.here();
    p.imply(VarKw);
    pattern(p, pattern::Context::VAR);
    if p.eat(Eq) {
        expr(p);
    }
    let range = p.since(start.position);
    let what = if scope == Scope::Class { "field" } else { "variable" };
    let message = format!("a {what} is declared with `var`, as in `var {}: Type;`", p.slice(name));
    let mut fix = Respelling { title: "Add `var`".to_owned(), range, replacement: format!("var {}", p.slice(range)) };
    if scope == Scope::Class && matches!(p.kind(), Comma | RBrace) {
        fix.replacement.push(';');
        if p.at(Comma) {
            fix.range = range.cover(p.here());
            p.bump_respelled(1, Semi);
        }
    } else {
        p.end_construct(ExpectedDeclSemi);
    }
    if p.is_sound_since(start) {
        p.misspelling(kind, name, message, fix);
    } else {
        p.error_at(kind, name, message);
    }
    VarDecl
}

/// Takes a `pub` or a `public:`.
#[inline]
pub fn visibility(p: &mut Parser<'_>) -> bool {
    let count = match p.nth(1) {
        _ if !p.at(Ident) => return false,
        Colon if p.at_word("public") => 2,
        next if p.at_word("pub") && next.is_word() && p.on_one_line(2) => 1,
        _ => return false,
    };
    let range = p.ahead(count);
    let written = p.slice(p.ahead(count));
    let gap = p.slice(TextRange::new(range.end(), p.nth_token(count).range().start().max(range.end())));
    let removed =
        if gap.trim().is_empty() { TextRange::at(range.start(), range.len() + gap.text_len()) } else { range };
    let message = format!("Carbon has no `{written}`, as all is public that is not marked `private`");
    p.misspelling(UnrecognizedDecl, range, message, Respelling::remove(removed, written));
    p.bump_respelled(count, Surplus);
    true
}

/// Whether the current `let` begins `let mut name`.
#[inline]
pub fn at_let_mut(p: &Parser<'_>) -> bool {
    p.nth(2) == Ident && p.at(LetKw) && p.nth_is_word(1, "mut") && p.on_one_line(3)
}

#[cold]
pub fn let_mut(p: &mut Parser<'_>) {
    respell(p, 2, VarKw, ExpectedDeclSemi);
}

/// Takes a parameter `mut name: Type`, `&mut self` or `&self`.
#[inline]
pub fn mutable_parameter(p: &mut Parser<'_>) -> Option<SyntaxKind> {
    if (p.nth(1), p.nth(2)) == (Ident, Colon) && p.at_word("mut") {
        respell(p, 1, VarKw, p.stop_kind);
        pattern(p, pattern::Context::VAR);
        return Some(VarPattern);
    }
    if (p.kind(), p.nth(2)) == (Amp, SelfValueKw) && p.nth_is_word(1, "mut") {
        respell(p, 2, RefKw, p.stop_kind);
        p.bump();
        return Some(BindingPattern);
    }
    if (p.kind(), p.nth(1)) == (Amp, SelfValueKw) && matches!(p.nth(2), Comma | RParen) {
        // The compiler parses an expression here, so the error is the checker's.
        p.bump_respelled(1, Surplus);
        p.bump();
        return Some(BindingPattern);
    }
    None
}

/// Takes the `= 5` after an enumerator.
#[cold]
pub fn enumerator_value(p: &mut Parser<'_>) {
    let advice = "the alternatives of a `choice` have no numbers; for named numbers, write `let Name: i32 = 5;`";
    p.advise(UnexpectedTokenAfterListElement, p.here(), advice);
    p.skip_until(|p| p.at(Comma));
}

#[inline]
pub fn at_untyped_name(p: &Parser<'_>) -> bool {
    matches!(p.nth(1), Eq | InKw | Comma | RParen | Semi) && p.token().contextual.is_none()
}

/// The `x` of `let x = 1;`, as `x: auto`. The compiler parses an expression there, so the error is the checker's.
#[cold]
pub fn untyped_name(p: &mut Parser<'_>) -> SyntaxKind {
    p.bump();
    p.imply_after(Colon);
    let ty = p.start();
    p.imply_after(AutoKw);
    p.finish(ty, LiteralExpr);
    if (p.kind(), p.nth(1)) == (Eq, LBracket) {
        p.imply_after(LBracket);
    }
    BindingPattern
}

/// The `:` of `fn F(): i32`.
#[cold]
pub fn colon_for_arrow(p: &mut Parser<'_>) {
    respell(p, 1, Arrow, ExpectedDeclSemiOrDefinition);
}

/// The `: public Base` after a class's name.
#[cold]
pub fn base_clause(p: &mut Parser<'_>) {
    let count = if p.nth_is_word(1, "public") { 2 } else { 1 };
    old::base_after_name(p, count, "a class holds its base in Carbon, as `extend base: Type;`");
}

/// Reports the `<T>` after a declared name.
#[cold]
pub fn angle_brackets(p: &mut Parser<'_>) {
    let advice = "generic parameters are bindings in Carbon: in `[...]` if they are deduced, and else in `(...)`";
    p.advise(ExpectedDeclSemiOrDefinition, p.here(), advice);
}

/// Reports Rust's `impl Interface for Type` or `impl Type { ... }`.
#[cold]
pub fn impl_without_as(p: &mut Parser<'_>) {
    let advice = if p.at(ForKw) {
        "the type comes first in Carbon; write `impl Type as Interface`"
    } else {
        "an `impl` needs `as` and an interface; methods are declared inside their class"
    };
    p.advise(ImplExpectedAs, p.here(), advice);
}
