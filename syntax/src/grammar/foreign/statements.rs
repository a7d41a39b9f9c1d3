//! Branches and loops as other languages write them.

use text_size::TextRange;

use super::{respell, type_first};
use crate::{
    Respelling, SyntaxError,
    SyntaxKind::{self, *},
    ast::BinaryOp,
    grammar::stmt,
    kinds::*,
    lexer::line_indent,
    parser::Parser,
};

/// Takes a statement that begins with a word of another language.
#[inline]
pub fn statement(p: &mut Parser<'_>) -> Option<SyntaxKind> {
    let advice = match p.nth(1) {
        LBrace if p.at_word("loop") => return Some(endless_loop(p)),
        LBrace if p.at_word("do") => "Carbon has no `do`; write `while (true) { ... }` with a `break`",
        LParen if p.nth(p.past(1)) == LBrace && p.at_word("switch") => {
            p.advise(ExpectedExprSemi, p.here(), "Carbon has no `switch`; write `if` and `else if`");
            p.skip_until(|p| p.at(LBrace));
            p.bump_group();
            return Some(ErrorStmt);
        }
        Exclaim if p.nth(2) == LParen && !p.nth_token(1).space_before => {
            "Carbon has no macros; to print, call `Core.PrintStr` or `Core.Print` after `import Core library \"io\";`"
        }
        _ => return None,
    };
    p.advise(ExpectedExprSemi, p.here(), advice);
    p.skip_until(|p| p.at(Semi));
    p.eat(Semi);
    Some(ErrorStmt)
}

/// `loop { ... }`
#[cold]
fn endless_loop(p: &mut Parser<'_>) -> SyntaxKind {
    let fix = Respelling::write(p.here(), "while (true)".to_owned());
    p.misspelling(ExpectedExprSemi, p.here(), "`loop` is written `while (true)` in Carbon", fix);
    p.bump_respelled(1, WhileKw);
    let condition = p.start();
    p.imply(TrueKw);
    p.finish(condition, LiteralExpr);
    stmt::block(p);
    WhileStmt
}

/// Whether the current keyword's header runs up to its block without parentheses around all of it.
#[inline]
pub fn at_bare_header(p: &Parser<'_>) -> bool {
    if p.nth(1) == LParen {
        let after = p.nth_token(p.past(1));
        if after.kind == LBrace || after.first_on_line || BinaryOp::from_token(after.kind).is_none() {
            return false;
        }
    }
    let block = p.find_ahead(1, |kind| kind == LBrace);
    p.on_one_line(2) && block.is_some_and(|n| n > 1 && !p.nth_token(n).first_on_line)
}

/// `if a < b {` or `if (a) and (b) {`
#[cold]
pub fn bare_header(p: &mut Parser<'_>, contents: fn(&mut Parser<'_>)) {
    let message = format!("what follows `{}` needs parentheses around all of it", p.text());
    let is_match = p.at(MatchKw);
    p.bump();
    let start = p.checkpoint();
    let first = p.here();
    let kind = match p.kind() {
        LParen if is_match => ExpectedMatchCasesBlock,
        LParen => ExpectedCodeBlock,
        _ => ExpectedParenAfter,
    };
    let space = if p.token().space_before { "" } else { " " };
    contents(p);
    if p.at(LBrace) && p.is_sound_since(start) {
        let range = p.since(start.position);
        let replacement = format!("{space}({})", p.slice(range));
        p.misspelling(kind, first, message, Respelling { title: "Add parentheses".to_owned(), range, replacement });
    } else {
        p.error_at(kind, first, message);
        p.quiet = true;
        p.skip_until(|p| p.at(LBrace) || p.at(Semi) || p.at_dedent());
    }
}

/// Takes the header of `for (start; condition; step)`, in which only the variable is understood.
pub fn counting_header(p: &mut Parser<'_>, variable: fn(&mut Parser<'_>)) -> bool {
    if p.previous().kind != LParen || p.find_ahead(0, |kind| kind == Semi).is_none() {
        return false;
    }
    let advice = "`for` only goes over a range in Carbon; write `for (i: i32 in Core.Range(n))`, or a `while` loop";
    p.advise(if p.at(Semi) { ExpectedPattern } else { ExpectedIn }, p.here(), advice);
    match type_first::at_binding(p) {
        Some(ty) => _ = type_first::binding_node(p, &ty),
        None => variable(p),
    }
    p.skip_until(|_| false);
    true
}

/// The `:` of `for (x: i32 : numbers)`.
#[cold]
pub fn colon_for_in(p: &mut Parser<'_>) {
    respell(p, 1, InKw, ExpectedInNotColon);
}

/// The one statement of `if (done) return;`, as a block.
#[cold]
pub fn unbraced_body(p: &mut Parser<'_>, statement: fn(&mut Parser<'_>)) {
    let mark = p.start();
    let start = p.checkpoint();
    let header_end = p.previous().range().end();
    let first = p.here();
    let is_below = p.token().first_on_line;
    statement(p);
    p.finish(mark, Block);
    let error = SyntaxError::new(ExpectedCodeBlock, first, "a branch or loop needs braces, even around one statement");
    if p.previous().kind != Semi || !p.is_sound_since(start) {
        p.quiet = true;
        p.push_error(error);
        return;
    }
    let range = TextRange::new(header_end, p.previous().range().end());
    let before = p.slice(TextRange::up_to(header_end));
    let body = p.slice(range);
    let replacement = if is_below {
        let line = before.rsplit('\n').next().unwrap_or_default();
        let indent = &line[..line_indent(line, 0)];
        format!(" {{{body}{}{indent}}}", crate::format::line_ending(body))
    } else {
        format!(" {{ {} }}", body.trim_start())
    };
    p.push_error(error.fixed_by(Respelling { title: "Add braces".to_owned(), range, replacement }));
}
