//! Blocks and statements.

use super::{
    decl,
    expr::{expr, expr_in},
    foreign::{self, statements},
    keyword_and_parens,
    packaging::FileState,
    pattern::{self, pattern},
    precedence::Level,
};
use crate::{
    SyntaxKind::{self, *},
    ast::Modifier,
    kinds::*,
    parser::Parser,
};

/// `{ statements }`
pub(super) fn block(p: &mut Parser<'_>) {
    // The functions within a block stay where they are.
    let cut_bodies = p.cut_bodies.take();
    let mark = p.start();
    block_contents(p);
    p.finish(mark, Block);
    p.cut_bodies = cut_bodies;
}

pub(super) fn block_contents(p: &mut Parser<'_>) {
    p.bump();
    while !p.at_end() {
        statement(p);
    }
    p.bump();
}

fn statement(p: &mut Parser<'_>) {
    p.construct(ErrorStmt, |p| {
        if at_declaration(p) {
            return decl::declaration(p, decl::Scope::Block, &mut FileState::nested());
        }
        let mark = p.start();
        let kind = statement_contents(p);
        p.finish(mark, kind);
    });
}

fn at_declaration(p: &Parser<'_>) -> bool {
    match p.kind() {
        Ident => decl::at_match_first(p) || foreign::declarations::at_declaration(p),
        ConstKw | TypeKw | SizedTypeLiteral | BoolKw | CharKw | StrKw | AutoKw | SelfTypeKw | CoreKw | CppKw => {
            foreign::declarations::at_declaration(p)
        }
        Directive => true,
        WhereKw => decl::at_where_assignment(p),
        AdaptKw | AliasKw | ChoiceKw | ClassKw | ConstraintKw | FnKw | ImportKw | InterfaceKw | LetKw | LibraryKw
        | NamespaceKw | ObserveKw | VarKw => true,
        kind => kind != ExternKw && Modifier::from_keyword(kind).is_some(),
    }
}

fn statement_contents(p: &mut Parser<'_>) -> SyntaxKind {
    match p.kind() {
        IfKw => if_statement(p),
        WhileKw => {
            header(p, expr);
            body(p);
            WhileStmt
        }
        ForKw => {
            header(p, for_header);
            body(p);
            ForStmt
        }
        MatchKw => match_statement(p),
        BreakKw => jump(p, BreakStmt),
        ContinueKw => jump(p, ContinueStmt),
        ReturnKw => jump(p, ReturnStmt),
        ReturnedKw => returned_var(p),
        Ellipsis => {
            p.needs_nightly(ExpectedIdentifierOrSelfAfterPeriod, "`...`");
            p.bump();
            statement(p);
            PackExpansionStmt
        }
        Ident if let Some(kind) = statements::statement(p) => kind,
        _ => {
            let start = p.position();
            p.stop_kind = ExpectedExprSemi;
            expr_in(p, Level::Statement);
            let kind = if p.position() > start { ExprStmt } else { ErrorStmt };
            p.end_construct(ExpectedExprSemi);
            kind
        }
    }
}

/// A keyword and what it takes in parentheses. Without them, skips to the body.
fn header(p: &mut Parser<'_>, contents: fn(&mut Parser<'_>)) {
    if statements::at_bare_header(p) {
        p.stopping_with(ExpectedCloseSymbol, |p| statements::bare_header(p, contents));
    } else if !keyword_and_parens(p, p.kind(), contents) {
        p.skip_until(|p| p.at(LBrace) || p.at(Semi) || p.at_dedent());
    }
}

/// The block of a branch or loop.
fn body(p: &mut Parser<'_>) {
    if p.at(LBrace) {
        return block(p);
    }
    let was_quiet = p.quiet;
    let is_statement = !p.at_end() && !matches!(p.kind(), Semi | ErrorToken | ElseKw) && !p.at_dedent();
    if is_statement && !was_quiet && !p.previous().is_synthetic() {
        return statements::unbraced_body(p, statement);
    }
    p.expected(ExpectedCodeBlock, "`{`, as a branch or loop needs braces");
    if was_quiet || p.at(Semi) || p.at(ErrorToken) {
        p.skip_until(|p| p.at(LBrace) || p.at(Semi) || p.at(ElseKw) || p.at_dedent());
        if !p.eat(Semi) && p.at(LBrace) {
            block(p);
        }
    } else if is_statement {
        let mark = p.start();
        statement(p);
        p.finish(mark, Block);
    }
}

/// A chain of `else if` nests in the tree, but is parsed in a loop.
fn if_statement(p: &mut Parser<'_>) -> SyntaxKind {
    let mut open = Vec::new();
    loop {
        header(p, expr);
        body(p);
        if !p.at(ElseKw) {
            break;
        }
        let clause = p.start();
        p.bump();
        if !p.at(IfKw) {
            body(p);
        } else if p.enter_branch() {
            open.push((clause, p.start()));
            continue;
        } else {
            statement(p);
        }
        p.finish(clause, ElseClause);
        break;
    }
    p.leave_branches(open.len());
    for (clause, branch) in open.into_iter().rev() {
        p.finish(branch, IfStmt);
        p.finish(clause, ElseClause);
    }
    IfStmt
}

/// `pattern in iterable`
fn for_header(p: &mut Parser<'_>) {
    let variable = |p: &mut Parser<'_>| p.stopping_with(ExpectedIn, |p| pattern(p, pattern::Context::LOOP));
    if statements::counting_header(p, variable) {
        return;
    }
    variable(p);
    // The `:` of `int x : numbers` goes with its binding.
    let has_colon = p.previous().kind == Colon && !p.quiet;
    if p.at(Colon) {
        statements::colon_for_in(p);
    } else if !has_colon && !p.expect(InKw, ExpectedIn, "`in` after the loop's pattern") {
        return;
    }
    expr(p);
}

/// `break;`, `continue;` or `return value;`
fn jump(p: &mut Parser<'_>, kind: SyntaxKind) -> SyntaxKind {
    p.bump();
    p.stop_kind = ExpectedStatementSemi;
    if kind == ReturnStmt && !p.at(Semi) && (super::at_next_construct(p) || !p.eat(VarKw)) {
        expr(p);
    }
    p.end_construct(ExpectedStatementSemi);
    kind
}

fn returned_var(p: &mut Parser<'_>) -> SyntaxKind {
    p.bump();
    if p.at(VarKw) {
        p.stop_kind = ExpectedDeclSemi;
        return decl::variable(p, decl::Scope::Block);
    }
    p.expected(ExpectedVarAfterReturned, "`var` after `returned`");
    p.skip_construct();
    ErrorStmt
}

fn match_statement(p: &mut Parser<'_>) -> SyntaxKind {
    header(p, expr);
    if !p.expect(LBrace, ExpectedMatchCasesBlock, "`{` and the cases") {
        p.skip_construct();
        return MatchStmt;
    }
    if p.at_end() {
        p.expected(ExpectedMatchCases, "at least one `case` or `default`");
    }
    let mut after_default = false;
    while !p.at_end() {
        let is_default = p.at(DefaultKw);
        p.construct(ErrorStmt, |p| match_case(p, after_default));
        after_default |= is_default;
    }
    p.bump();
    MatchStmt
}

/// `case pattern if (guard) => { ... }` or `default => { ... }`
fn match_case(p: &mut Parser<'_>, after_default: bool) {
    let at_case = |p: &Parser<'_>| matches!(p.kind(), CaseKw | DefaultKw);
    if !at_case(p) {
        p.expected(UnexpectedTokenInMatchCasesBlock, "`case` or `default`");
        return p.skip_until(at_case);
    }
    if after_default {
        p.error(UnreachableMatchCase, "this case follows `default`, so it can never match");
    }
    let mark = p.start();
    let kind = if p.at(CaseKw) { MatchCase } else { MatchDefault };
    p.bump();
    if kind == MatchCase {
        pattern(p, pattern::Context::default());
        if p.at(IfKw) {
            guard(p);
        }
    }
    if p.expect(FatArrow, ExpectedMatchCaseArrow, "`=>`") && !p.at(LBrace) {
        p.expected(ExpectedMatchCaseBlock, "`{` after `=>`");
    }
    if p.at(LBrace) {
        block(p);
    } else {
        p.skip_until(at_case);
    }
    p.finish(mark, kind);
}

fn guard(p: &mut Parser<'_>) {
    let mark = p.start();
    p.bump();
    if p.expect(LParen, ExpectedMatchCaseGuardOpenParen, "`(` after `if`") {
        expr(p);
        p.close(ExpectedMatchCaseGuardCloseParen, "`)` after the guard");
    }
    p.finish(mark, MatchGuard);
}
