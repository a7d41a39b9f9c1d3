//! `1 << 4` becomes `16`, wherever a hover would show that value.

use carbon_semantics::inspect::{LocalKind, Target, occurrences_in};
use carbon_semantics::known::describe;
use carbon_semantics::pool::{Val, View};
use carbon_syntax::ast::{Expr, PrefixOp};
use carbon_syntax::{SyntaxKind, TextRange};

use super::support::code::{Code, without_parentheses};
use super::support::position::Position;
use super::support::site::Site;
use super::support::substitute::{Binding, Substitute};
use crate::actions::{Action, ActionKind};
use crate::edit::Edit;
use crate::values::show_value;

pub(super) fn replace_by_value(site: &Site<'_>) -> Option<Action> {
    let expr = site.selected_expr().filter(|&expr| !is_literal(expr))?;
    let Site { db, file, .. } = *site;
    let code = site.code()?;
    let position = Position::of(code, expr)?;
    let to = code.type_of(expr).filter(|&ty| code.scalar_type(ty).is_some())?;
    let occurrence = occurrences_in(db, file, expr.range()).into_iter().find(|it| it.range == expr.range())?;
    let value = describe(db, file, occurrence)?.meaning.value.filter(|value| value.is_concrete())?;
    if !code.effects(expr.node()).is_pure() || !position.is_independent() {
        return None;
    }

    let text = show_value(db, file, value);
    // As a literal, it is just zero.
    if text == "-0.0" {
        return None;
    }
    let from = match db.pool().view(value) {
        View::Bool(_) => to,
        _ if text.starts_with('\'') => Val::CHAR_LITERAL,
        View::Int(_) => Val::INT_LITERAL,
        _ => Val::FLOAT_LITERAL,
    };
    let binding = if text.starts_with('-') { Binding::Prefix } else { Binding::Postfix };
    let title = format!("Replace by its value, `{text}`");
    let literal = Substitute { text, binding, from, to }.text_at(code, &position, code, |_| true);
    let mut edits = marks_for_unused(code, expr.range());
    edits.push(Edit::replace(expr.range(), literal));
    site.action(ActionKind::Rewrite, title, edits)
}

fn is_literal(expr: Expr<'_>) -> bool {
    match without_parentheses(expr) {
        Expr::Prefix(prefix) if prefix.op() == PrefixOp::Negate => prefix.operand().is_some_and(is_literal),
        expr => matches!(expr, Expr::Literal(_)),
    }
}

/// Puts `unused` before the bindings that only `removed` names.
fn marks_for_unused(code: &Code<'_>, removed: TextRange) -> Vec<Edit> {
    let mut edits = Vec::new();
    for reference in code.references_in(removed) {
        let is_binding =
            matches!(reference.meaning.target, Target::Local { kind: LocalKind::Let | LocalKind::Var, .. });
        if is_binding
            && code.uses(reference.symbol).all(|it| removed.contains_range(it.range))
            && let Some(declared) = code.declaration(reference.symbol)
            && let Some(binding) =
                code.ancestors(declared.range).first().filter(|it| it.kind() == SyntaxKind::BindingPattern)
        {
            let mark = Edit::insert(binding.range().start(), "unused ");
            if !edits.contains(&mark) {
                edits.push(mark);
            }
        }
    }
    edits
}
