//! Functions and lambdas.

use super::pattern::DefaultPhase;
use super::{decl, declares_entities, expr::expr, foreign, pattern, stmt};
use crate::{
    SyntaxKind::{self, *},
    kinds::*,
    parser::Parser,
};

/// `fn Name(params) -> Type { statements }`. The declaration's modifiers begin at the token `start`.
pub(super) fn function(p: &mut Parser<'_>, start: usize) -> SyntaxKind {
    let is_eval = p.tokens_since(start).iter().any(|token| matches!(token.kind, EvalKw | MustevalKw));
    p.bump();
    p.old_receiver = None;
    p.stop_kind = ExpectedDeclSemiOrDefinition;
    decl::name(p, DefaultPhase::Runtime);
    let old_receiver = p.old_receiver.take();
    let signature_end = p.position();
    if matches!(p.kind(), Arrow | ArrowQuestion) || (p.at(Colon) && p.previous().kind == RParen) {
        return_clause(p);
    }
    // Without a type after `->`, the block's first token decided that it is a block, so the outline depends on it.
    let lacks_return_type = matches!(p.previous().kind, Arrow | ArrowQuestion | Colon);
    let deduces_return = p.tokens_since(signature_end).iter().any(|token| token.kind == AutoKw);
    let outline_needs_body = is_eval || deduces_return || lacks_return_type || old_receiver.is_some();
    definition(p, if outline_needs_body { BodyUse::InOutline } else { BodyUse::Apart });
    p.old_receiver = old_receiver;
    FunctionDecl
}

/// Whether the rest of the file can depend on a function's body.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BodyUse {
    InOutline,
    Apart,
}

/// What follows a function's signature.
pub(super) fn definition(p: &mut Parser<'_>, body: BodyUse) {
    if !matches!(p.kind(), Semi | LBrace | FatArrow | Eq) {
        p.expected(ExpectedDeclSemiOrDefinition, "`;` or the function's body");
        p.skip_until(|p| p.at(Semi) || p.at(LBrace) || p.at_dedent());
    }
    p.stop_kind = ExpectedDeclSemi;
    match p.kind() {
        Semi => p.bump(),
        LBrace if body == BodyUse::Apart && can_cut_out(p) => p.cut_out_block(),
        LBrace => stmt::block(p),
        FatArrow => {
            terse_body(p);
            p.end_construct(ExpectedDeclSemi);
        }
        Eq => {
            let mark = p.start();
            p.bump();
            p.expect(StringLiteral, ExpectedBuiltinName, "the name of a builtin, in quotes");
            p.finish(mark, BuiltinBody);
            p.end_construct(ExpectedDeclSemi);
        }
        _ => {}
    }
}

fn can_cut_out(p: &Parser<'_>) -> bool {
    p.cut_bodies.is_some()
        && p.group().last().is_some_and(|close| !close.is_synthetic())
        && !declares_entities(p.group())
}

/// `fn [params] (params) -> Type` and a body.
pub(super) fn lambda(p: &mut Parser<'_>) {
    p.bump();
    pattern::implicit_params(p);
    pattern::explicit_params(p, DefaultPhase::Runtime);
    if p.at(ArrowQuestion) {
        p.needs_nightly(ExpectedLambdaBody, "`->?` on a lambda");
    }
    let has_return = matches!(p.kind(), Arrow | ArrowQuestion);
    if has_return {
        return_clause(p);
    }
    match p.kind() {
        LBrace => stmt::block(p),
        FatArrow => terse_body(p),
        _ if has_return => p.expected(ExpectedLambdaBodyAfterReturnType, "`=>` or `{` after the return type"),
        _ => p.expected(ExpectedLambdaBody, "`->`, `=>` or `{` in the lambda"),
    }
}

fn return_clause(p: &mut Parser<'_>) {
    let mark = p.start();
    if p.at(Colon) {
        foreign::declarations::colon_for_arrow(p);
    } else {
        p.bump();
    }
    // While the type is being typed, the body must not be taken for a struct.
    if p.at(LBrace) && !matches!(p.nth(1), Period | RBrace) {
        p.expected(ExpectedExpr, "the return type");
        p.missing(ErrorExpr);
    } else {
        expr(p);
    }
    p.finish(mark, ReturnClause);
}

fn terse_body(p: &mut Parser<'_>) {
    let mark = p.start();
    p.bump();
    expr(p);
    p.finish(mark, TerseBody);
}
