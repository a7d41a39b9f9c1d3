//! Primary expressions and their postfix forms.

use carbon_diagnostics::Kind;

use super::{at_next_construct, expr::expr, foreign::expressions as foreign, function, keyword_and_parens, list, old};
use crate::{
    SyntaxKind::{self, *},
    ast::LiteralKind,
    kinds::*,
    parser::{LEVEL_COST, Parser},
};

/// Whether this token is an expression by itself.
pub(super) fn is_leaf(kind: SyntaxKind) -> bool {
    matches!(kind, Ident | SelfValueKw | SelfTypeKw | CoreKw | CppKw | PositionalParam)
        || LiteralKind::from_token(kind).is_some()
}

/// A primary expression with its member accesses, calls and indexes. Returns whether an operator may follow.
pub(super) fn postfix(p: &mut Parser<'_>) -> bool {
    let mark = p.start();
    if !primary(p) {
        return false;
    }
    while matches!(p.kind(), Period | Arrow | LParen | LBracket) || (p.at(Colon) && foreign::is_path_separator(p, 0)) {
        if !p.can_wrap(mark, LEVEL_COST) {
            return false;
        }
        let kind = match p.kind() {
            LParen => {
                list(p, ErrorExpr, expr);
                CallExpr
            }
            LBracket => {
                p.bump();
                p.stopping_with(ExpectedCloseSymbol, expr);
                p.close(ExpectedCloseSymbol, "`]`");
                IndexExpr
            }
            Period if p.nth_is_doubled(0, Period) => foreign::range(p),
            _ => member(p),
        };
        p.finish(mark, kind);
    }
    true
}

/// `.name`, `.0` or `.(expr)`, or the same after `->`.
fn member(p: &mut Parser<'_>) -> SyntaxKind {
    if p.at(Colon) {
        foreign::path_separator(p);
    } else {
        p.bump();
    }
    if p.eat(LParen) {
        p.stopping_with(UnexpectedTokenInCompoundMemberAccess, expr);
        p.close(UnexpectedTokenInCompoundMemberAccess, "`)` after the member");
        return CompoundMemberExpr;
    }
    if !p.eat(IntLiteral) && !p.eat(BaseKw) {
        member_name(p, ExpectedIdentifierAfterPeriodOrArrow);
    }
    MemberExpr
}

/// An identifier. A reserved word on the same line is reported, and then taken for one.
pub(super) fn member_name(p: &mut Parser<'_>, kind: &'static Kind) {
    if p.at(Ident) || !p.kind().is_word() || p.token().first_on_line {
        p.expect_name(kind, "a member name");
    } else {
        p.error(kind, format!("`{0}` is a reserved word; write `r#{0}` to use it as a name", p.text()));
        p.bump_as(Ident);
    }
}

/// Returns false if the expression is missing.
fn primary(p: &mut Parser<'_>) -> bool {
    let mark = p.start();
    let kind = match p.kind() {
        Period | IntLiteral if let Some(kind) = foreign::bare_point(p) => foreign::real_literal(p, kind),
        Ident if p.token().contextual == Some(TypeofKw) && has_one_argument(p) => {
            keyword_and_parens(p, TypeofKw, expr);
            TypeofExpr
        }
        Ident if p.token().contextual == Some(TypeofKw) && is_leaf(p.nth(1)) && !p.nth_token(1).first_on_line => {
            keyword_and_parens(p, TypeofKw, expr);
            ErrorExpr
        }
        kind if is_leaf(kind) || kind == PackageKw => {
            leaf(p);
            return true;
        }
        Period => {
            p.bump();
            if !p.eat(SelfTypeKw) {
                member_name(p, ExpectedIdentifierOrSelfAfterPeriod);
            }
            DesignatorExpr
        }
        LParen if foreign::at_cast(p) => foreign::cast(p),
        LParen => {
            if list(p, ErrorExpr, expr) {
                ParenExpr
            } else {
                TupleExpr
            }
        }
        ArrayKw => well_formed_if(keyword_and_parens(p, ArrayKw, array_arguments), ArrayExpr),
        LBracket if old::at_array(p) && foreign::repeats_value(p) => foreign::repetition(p),
        LBracket if old::at_array(p) => old::array(p),
        LBracket | LBrace if foreign::at_element_list(p) => foreign::element_list(p),
        LBrace => struct_expr(p),
        FormKw => well_formed_if(keyword_and_parens(p, FormKw, form_argument), FormExpr),
        FnKw if !at_next_construct(p) => {
            function::lambda(p);
            LambdaExpr
        }
        ErrorToken => {
            p.quiet = true;
            p.bump();
            ErrorExpr
        }
        _ => {
            p.expected(ExpectedExpr, "an expression");
            p.missing(ErrorExpr);
            return false;
        }
    };
    p.finish(mark, kind);
    true
}

fn well_formed_if(condition: bool, kind: SyntaxKind) -> SyntaxKind {
    if condition { kind } else { ErrorExpr }
}

fn leaf(p: &mut Parser<'_>) {
    let node = match p.kind() {
        PackageKw if p.nth(1) != Period => {
            let mark = p.start();
            p.bump();
            p.expected(ExpectedPeriodAfterPackage, "`.` after `package`");
            return p.finish(mark, ErrorExpr);
        }
        PositionalParam => PositionalParamExpr,
        kind if LiteralKind::from_token(kind).is_some() => LiteralExpr,
        _ => NameExpr,
    };
    // `expand(x)` is valid in both dialects, and is read as the call, which the checker supports.
    if p.token().contextual != Some(ExpandKw) || p.nth(1) != LParen {
        p.check_name(ExpectedExpr);
    }
    p.bump_leaf(node);
}

/// Whether parentheses follow that hold something, but no comma of their own.
fn has_one_argument(p: &Parser<'_>) -> bool {
    let mut ahead = 2;
    while p.nth(1) == LParen && p.nth(ahead) != Comma {
        if p.nth(ahead).is_closing_bracket() {
            return ahead > 2;
        }
        ahead = p.past(ahead);
    }
    false
}

fn array_arguments(p: &mut Parser<'_>) {
    expr(p);
    if p.expect(Comma, ExpectedArrayComma, "`,` and the array's length") {
        expr(p);
    }
}

fn form_argument(p: &mut Parser<'_>) {
    if matches!(p.kind(), RefKw | VarKw | ValKw) {
        p.bump();
        expr(p);
    } else {
        p.expected(ExpectedCategoryModifier, "`ref`, `var` or `val`");
    }
}

/// `{.a = 1}` or `{.a: i32}`: the first field decides which.
fn struct_expr(p: &mut Parser<'_>) -> SyntaxKind {
    let mut separator = None;
    list(p, StructField, |p| {
        let mark = p.start();
        let has_name = p.eat(Period);
        if has_name && !p.eat(BaseKw) {
            member_name(p, ExpectedIdentifierAfterPeriodOrArrow);
        }
        if has_name && matches!(p.kind(), Eq | Colon) && *separator.get_or_insert(p.kind()) == p.kind() {
            p.bump();
            expr(p);
        } else {
            let expected = match separator {
                Some(Eq) => "`.field = value`",
                Some(_) => "`.field: Type`",
                None => "`.field = value` or `.field: Type`",
            };
            p.expected(ExpectedStructLiteralField, expected);
            p.skip_until(|p| p.at(Comma));
        }
        p.finish(mark, StructField);
    });
    if separator == Some(Colon) { StructTypeExpr } else { StructLiteralExpr }
}
