//! Fixes for an expression that has the wrong type or form.

use carbon_semantics::Detail;
use carbon_semantics::inspect::{Expectation, expectations_around, meaning_of};
use carbon_semantics::pool::View;
use carbon_syntax::ast::{AstNode, BinaryOp, Expr, MemberExpr, PrefixOp};
use carbon_syntax::{SyntaxKind, TextSize};

use super::{Action, Problem};
use crate::edit::Edit;
use crate::spelling::spell_type;
use crate::tokens::with_token_at;

pub(super) fn add_as(Problem { db, file, diagnostic, range, .. }: Problem<'_>) -> Option<Action> {
    let Some(Detail::NeedsAs { from, to }) = diagnostic.detail else { return None };
    // The elements of a tuple or struct are all reported at one place, so the types must tell them apart.
    let is_culprit = |it: &Expectation| {
        it.reported_at == range && it.ty == to && meaning_of(db, file, it.expression).is_some_and(|it| it.ty == from)
    };
    let Expectation { ty, expression, .. } =
        expectations_around(db, file, range.start()).into_iter().find(is_culprit)?;
    let (groups_operand, groups_whole) = with_token_at(file.source(db), expression.start(), |found, in_file| {
        let mut outward = found.ancestors.into_iter().skip_while(|&node| in_file(node.range()) != expression);
        let is_loose = match Expr::cast(outward.next()?)? {
            Expr::Prefix(prefix) => prefix.op() == PrefixOp::Not,
            operand => matches!(operand, Expr::Binary(_) | Expr::If(_)),
        };
        let is_operand = match outward.next().and_then(Expr::cast) {
            Some(Expr::Binary(outer)) => !matches!(outer.op(), BinaryOp::Assign | BinaryOp::CompoundAssign(_)),
            outer => matches!(outer, Some(Expr::Prefix(_))),
        };
        Some((is_loose, is_operand))
    })?;
    let cast = format!("as {}", spell_type(db, file, ty));
    let opening = "(".repeat(usize::from(groups_operand) + usize::from(groups_whole));
    let closing = format!("{} {cast}{}", if groups_operand { ")" } else { "" }, if groups_whole { ")" } else { "" });
    let mut edits = vec![Edit::insert(expression.start(), opening), Edit::insert(expression.end(), closing)];
    edits.retain(|edit| !edit.text.is_empty());
    Some(Action::fix(format!("Add `{cast}`"), edits))
}

pub(super) fn add_ref(problem: Problem<'_>) -> Action {
    Action::fix("Add `ref`", vec![Edit::insert(problem.range.start(), "ref ")])
}

pub(super) fn use_arrow(Problem { db, file, range, .. }: Problem<'_>) -> Option<Action> {
    let (object, period) =
        with_token_at(file.source(db), range.end().checked_sub(TextSize::new(1))?, |found, in_file| {
            let member = MemberExpr::cast(found.ancestors[0])?;
            Some((in_file(member.object()?.range()), in_file(member.node().child_token(SyntaxKind::Period)?.range())))
        })?;
    let ty = meaning_of(db, file, object)?.ty;
    matches!(db.pool().view(ty), View::Pointer { .. })
        .then(|| Action::fix("Change `.` to `->`", vec![Edit::replace(period, "->")]))
}
