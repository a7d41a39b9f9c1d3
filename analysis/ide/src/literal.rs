//! Expressions that spell out their own value.

use carbon_builtins::Real;
use carbon_semantics::known::{Budget, evaluate};
use carbon_semantics::pool::{Pool, Val, View};
use carbon_semantics::{Db, File};
use carbon_syntax::ast::{BinaryOp, Expr, LiteralKind, PrefixOp};

/// A literal, perhaps negated, or a tuple or struct of such.
pub(crate) fn is_literal(expr: Expr<'_>) -> bool {
    match expr {
        Expr::Literal(_) => true,
        Expr::Paren(it) => it.expr().is_some_and(is_literal),
        Expr::Prefix(it) => it.op() == PrefixOp::Negate && it.operand().is_some_and(is_literal),
        Expr::Tuple(it) => it.elements().all(is_literal),
        Expr::StructLiteral(it) => it.fields().all(|field| field.value().is_some_and(is_literal)),
        _ => false,
    }
}

/// The number that is written in a literal, through parentheses, `-` and `as`.
pub(crate) fn written_number(db: &dyn Db, file: File, expr: Expr<'_>) -> Option<Real> {
    match expr {
        Expr::Literal(it) if matches!(it.kind(), LiteralKind::Int | LiteralKind::Real) => {
            exact_number(db.pool(), evaluate(db, file, it.token().text(), Budget::TYPING).meaning?.value?)
        }
        Expr::Paren(it) => written_number(db, file, it.expr()?),
        Expr::Binary(it) if it.op() == BinaryOp::As => written_number(db, file, it.lhs()?),
        Expr::Prefix(it) if it.op() == PrefixOp::Negate => {
            written_number(db, file, it.operand()?).map(|real| Real { mantissa: -real.mantissa, ..real })
        }
        _ => None,
    }
}

/// The value of an integer or of a real literal.
pub(crate) fn exact_number(pool: &Pool, value: Val) -> Option<Real> {
    match pool.view(value) {
        View::Int(int) => Some(Real::from_int(int.clone())),
        View::Real(real) => Some(Real::clone(real)),
        _ => None,
    }
}
