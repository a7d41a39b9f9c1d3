//! The grammar, a function per production.
//!
//! A function is called at its first token and always finishes its node. Whoever takes an opening bracket takes its
//! closer, so no function ever moves past the end of the brackets around it.

mod decl;
mod expr;
mod foreign;
mod function;
mod old;
mod packaging;
mod pattern;
mod precedence;
mod primary;
mod spacing;
mod stmt;

use crate::{
    SyntaxKind::{self, *},
    kinds::{ExpectedCloseSymbol, ExpectedCodeBlock, ExpectedParenAfter, UnexpectedTokenAfterListElement},
    lexer::Lexeme,
    parser::{Output, Parser},
};

pub(crate) fn file(mut p: Parser<'_>) -> Output<'_> {
    let mut state = packaging::FileState::default();
    while !p.at(Eof) {
        p.construct(ErrorDecl, |p| decl::declaration(p, decl::Scope::File, &mut state));
    }
    p.finish_root(File)
}

/// A function body on its own.
pub(crate) fn body(mut p: Parser<'_>) -> Output<'_> {
    if p.at(LBrace) {
        stmt::block_contents(&mut p);
    } else {
        p.expected(ExpectedCodeBlock, "`{`");
    }
    if !p.at(Eof) {
        p.expected(ExpectedCloseSymbol, "the end of the body");
        p.skip_until(|_| false);
    }
    p.finish_root(Block)
}

pub(crate) const ENTITY_KEYWORDS: [SyntaxKind; 7] =
    [ImplKw, ClassKw, InterfaceKw, ConstraintKw, ChoiceKw, FnKw, NamespaceKw];

/// Whether a block may declare something that outlives it or that has a body of its own.
pub(crate) fn declares_entities(block: &[Lexeme]) -> bool {
    block.iter().enumerate().any(|(index, token)| match token.kind {
        // `struct Point {`
        LBrace => matches!(block[..index], [.., first, name] if first.kind == Ident && name.kind == Ident),
        kind => ENTITY_KEYWORDS.contains(&kind),
    })
}

/// A bracketed list with commas. An element with extra tokens after it becomes an `error_node`.
///
/// Returns whether the list is one element without a comma, which in parentheses is mere grouping.
fn list(p: &mut Parser<'_>, error_node: SyntaxKind, mut element: impl FnMut(&mut Parser<'_>)) -> bool {
    p.bump();
    let mut is_single = !p.at_end();
    while !p.at_end() {
        let mark = p.start();
        p.stopping_with(UnexpectedTokenAfterListElement, &mut element);
        if !p.at(Comma) && !p.at_end() {
            p.expected(UnexpectedTokenAfterListElement, "`,` or the end of the list");
            p.skip_until(|p| p.at(Comma));
            p.finish(mark, error_node);
        }
        is_single &= !p.eat(Comma);
    }
    p.bump();
    is_single
}

/// `keyword (contents)`. Returns false if there is no `(`, and then takes only the keyword.
fn keyword_and_parens(p: &mut Parser<'_>, keyword: SyntaxKind, contents: impl FnOnce(&mut Parser<'_>)) -> bool {
    p.bump_as(keyword);
    if !p.eat(LParen) {
        p.expected(ExpectedParenAfter, &format!("`(` after `{}`", keyword.fixed_text().unwrap_or_default()));
        return false;
    }
    p.stopping_with(ExpectedCloseSymbol, contents);
    p.close(ExpectedCloseSymbol, "`)`");
    true
}

/// Whether the current token, met where a construct is unfinished, more likely begins the next one.
///
/// This holds only where the code is wrong either way, so it never changes how valid code parses.
fn at_next_construct(p: &Parser<'_>) -> bool {
    if !p.token().first_on_line {
        return false;
    }
    let is_unmistakable = match p.kind() {
        FnKw => p.nth(1) == Ident,
        VarKw | LetKw => p.nth(1).is_word() || p.nth(1) == LParen,
        _ => false,
    };
    is_unmistakable && p.at_dedent()
}
