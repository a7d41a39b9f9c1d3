//! `if (a < b) { X } else { Y }` becomes `if (a >= b) { Y } else { X }`, and so does an `if` expression.

use carbon_builtins::ScalarType;
use carbon_syntax::SyntaxKind;
use carbon_syntax::ast::{AstNode, BinaryExpr, BinaryOp, ComparisonOp, ElseBranch, Expr, IfExpr, IfStmt, PrefixOp};

use super::support::code::{Code, without_parentheses};
use super::support::site::Site;
use super::support::substitute::Binding;
use crate::actions::{Action, ActionKind};
use crate::edit::Edit;

pub(super) fn invert_if(site: &Site<'_>) -> Option<Action> {
    if site.token.kind() != SyntaxKind::IfKw || !site.token.range().contains_range(site.selection) {
        return None;
    }
    let node = site.ancestors[0];
    let (condition, first, second) = match (IfStmt::cast(node), IfExpr::cast(node)) {
        (Some(it), _) => {
            let ElseBranch::Block(otherwise) = it.else_branch()? else { return None };
            (it.condition()?, it.then_block()?.range(), otherwise.range())
        }
        (_, Some(it)) => {
            // The first branch sets the type of the whole.
            let code = site.code()?;
            if code.type_of(it.then_expr()?)? != code.type_of(it.else_expr()?)? {
                return None;
            }
            (it.condition()?, it.then_expr()?.range(), it.else_expr()?.range())
        }
        _ => return None,
    };
    let edits = vec![
        negation(site.code()?, condition),
        Edit::replace(first, &site.text[second]),
        Edit::replace(second, &site.text[first]),
    ];
    site.action(ActionKind::Rewrite, "Invert `if`", edits)
}

fn negation(code: &Code<'_>, condition: Expr<'_>) -> Edit {
    let written = &code.text[condition.range()];
    match condition {
        Expr::Prefix(not) if not.op() == PrefixOp::Not => {
            let operand = not.operand().map_or(condition, without_parentheses);
            Edit::replace(condition.range(), &code.text[operand.range()])
        }
        Expr::Binary(binary) if let Some(opposite) = opposite(code, binary) => {
            Edit::replace(binary.op_token().range(), opposite)
        }
        _ if Binding::of(condition) >= Binding::Prefix => Edit::replace(condition.range(), format!("not {written}")),
        _ => Edit::replace(condition.range(), format!("not ({written})")),
    }
}

/// A NaN is neither `<` nor `>=`, and a class's `!=` can be anything.
fn opposite(code: &Code<'_>, comparison: BinaryExpr<'_>) -> Option<&'static str> {
    let BinaryOp::Comparison(op) = comparison.op() else { return None };
    let scalar = |operand: Option<Expr<'_>>| code.scalar_type(code.type_of(operand?)?);
    let operands = [scalar(comparison.lhs())?, scalar(comparison.rhs())?];
    let is_total = !operands.iter().any(|ty| matches!(ty, ScalarType::Float(_)));
    match op {
        ComparisonOp::Eq => Some("!="),
        ComparisonOp::NotEq => Some("=="),
        ComparisonOp::Less if is_total => Some(">="),
        ComparisonOp::LessEq if is_total => Some(">"),
        ComparisonOp::Greater if is_total => Some("<="),
        ComparisonOp::GreaterEq if is_total => Some("<"),
        _ => None,
    }
}
