//! `let area: i32 = a * b; F(area);` becomes `F(a * b);`.

use carbon_semantics::inspect::{Reference, Role, Symbol};
use carbon_syntax::ast::{AstNode, Expr};
use carbon_syntax::{Node, SyntaxKind, TextRange};

use super::support::code::{Code, is_place};
use super::support::layout::removal;
use super::support::position::Position;
use super::support::site::Site;
use super::support::substitute::Substitute;
use crate::actions::{Action, ActionKind};
use crate::declaration::initialization;
use crate::edit::Edit;
use crate::search::words_in;

pub(super) fn inline_variable(site: &Site<'_>) -> Option<Action> {
    if site.token.kind() != SyntaxKind::Ident || !site.token.range().contains_range(site.selection) {
        return None;
    }
    let code = site.code()?;
    let symbol = code.reference(site.token.range()).filter(|it| matches!(it.symbol, Symbol::Local { .. }))?.symbol;
    let declared = code.declaration(symbol)?;
    let [_, declaration, block, ..] = code.ancestors(declared.range)[..] else { return None };
    let (pattern, initializer) = initialization(declaration)?;
    let ty = declared.meaning.ty;
    // Whoever takes a view of the copy would get one of the original.
    let copies_object = declaration.kind() == SyntaxKind::VarDecl && is_place(initializer) && !code.is_copied(ty);
    let mut changed = block.descendants().filter_map(|node| code.owner(code.changed_object(node)?));
    if pattern.sole_binding()?.is_ref()
        || copies_object
        || code.has_destructor(ty)
        || code.is_aliased(symbol)
        || changed.any(|owner| owner.symbol == symbol)
    {
        return None;
    }

    let position_of = |it: &Reference| Position::of(code, Expr::cast(*code.ancestors(it.range).first()?)?);
    let uses: Vec<_> = code.uses(symbol).map(position_of).collect::<Option<_>>()?;
    let would_build_several = uses.len() > 1 && !code.is_copied(ty) && !is_place(initializer);
    if would_build_several || !can_wait(code, initializer, declaration, block, &uses)? {
        return None;
    }
    let substitute = Substitute::of(code, initializer, ty)?;
    let stays_typed = |other: Expr<'_>| code.references_in(other.range()).iter().all(|it| it.symbol != symbol);
    let replace = |position: &Position<'_, '_>| {
        Edit::replace(position.expr.range(), substitute.text_at(code, position, code, stays_typed))
    };
    let edits = uses.iter().map(replace).chain([removal(site.text, declaration.range())]).collect();
    site.action(ActionKind::Inline, format!("Inline `{}`", site.token.text()), edits)
}

/// Whether the initializer gives the same, and does the same, when it is evaluated at each use.
fn can_wait<'a>(
    code: &Code<'a>,
    initializer: Expr<'a>,
    declaration: Node<'a>,
    block: Node<'a>,
    uses: &[Position<'_, 'a>],
) -> Option<bool> {
    let last = uses.last()?;
    let is_later_loop = |node: &Node<'_>| {
        matches!(node.kind(), SyntaxKind::WhileStmt | SyntaxKind::ForStmt)
            && node.range().start() > declaration.range().start()
    };
    // All of a loop may run before a use in it.
    let outermost_loop = code.ancestors(last.expr.range()).into_iter().rfind(is_later_loop);
    let end = outermost_loop.map_or(last.statement.range().start(), |node| node.range().end());
    let meanwhile = TextRange::new(declaration.range().end(), end);
    let between = block.descendants().filter(|node| meanwhile.contains_range(node.range()));

    let is_shadowing = |it: &Reference| {
        it.role == Role::Declaration && words_in(code.text, initializer.range(), &code.text[it.range]).next().is_some()
    };
    let scope = TextRange::new(declaration.range().end(), last.expr.range().end());
    if code.references_in(scope).iter().any(is_shadowing) {
        return Some(false);
    }

    let effects = code.effects(initializer.node());
    let jumps = [SyntaxKind::ReturnStmt, SyntaxKind::BreakStmt, SyntaxKind::ContinueStmt];
    let runs_once = uses.len() == 1
        && last.holder == block
        && last.is_unconditional()
        && !between.clone().any(|node| jumps.contains(&node.kind()));
    let mut others = code.effects_of(between);
    for position in uses.iter().filter(|position| position.statement == last.statement) {
        others.add(position.surroundings());
    }
    Some((effects.is_pure() || runs_once) && !effects.conflicts_with(&others))
}
