//! `F(a * b);` becomes `let value: i32 = a * b; F(value);`.

use carbon_syntax::SyntaxKind;
use carbon_syntax::ast::Expr;

use super::support::code::{fresh_name, name_for, without_parentheses};
use super::support::position::Position;
use super::support::site::Site;
use crate::actions::{Action, ActionKind};
use crate::edit::Edit;

pub(super) fn extract_variable(site: &Site<'_>) -> Option<Action> {
    let expr = site.selected_expr().filter(|expr| !matches!(expr, Expr::Name(_)))?;
    let code = site.code()?;
    let position = Position::of(code, expr)?;
    let is_whole_statement = position.around.is_empty() && position.statement.kind() == SyntaxKind::ExprStmt;
    let ty = position.type_for_binding()?;
    if is_whole_statement || !position.is_unconditional() || !position.is_independent() {
        return None;
    }

    let name = fresh_name(&name_for(expr), |name| code.mentions(name));
    let initializer = &site.text[without_parentheses(expr).range()];
    let declaration = format!("let {name}: {} = {initializer};\n", code.spell(ty));
    let parentheses = position.around.first().filter(|parent| parent.kind() == SyntaxKind::ParenExpr);
    let replaced = parentheses.map_or(expr.range(), |parent| parent.range());
    let edits = vec![Edit::insert(position.statement.range().start(), declaration), Edit::replace(replaced, name)];
    site.action(ActionKind::Extract, "Extract variable", edits)
}
