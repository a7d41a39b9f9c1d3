//! `let n: auto = F();` becomes `let n: i32 = F();`, and `-> auto` the type that is returned.

use carbon_semantics::inspect::{Symbol, function_of, reference_at};
use carbon_syntax::SyntaxKind;
use carbon_syntax::ast::{AstNode, BindingPattern, FunctionDecl};

use super::support::site::Site;
use crate::actions::{Action, ActionKind};
use crate::edit::Edit;
use crate::spelling::spell_type;
use crate::symbol::shown_type;

pub(super) fn write_auto(site: &Site<'_>) -> Option<Action> {
    let Site { db, file, token, .. } = *site;
    if token.kind() != SyntaxKind::AutoKw || !token.range().contains_range(site.selection) {
        return None;
    }
    let parent = *site.ancestors.get(1)?;
    let ty = match BindingPattern::cast(parent) {
        Some(binding) => shown_type(db.pool(), reference_at(db, file, binding.name()?.range().start())?.meaning),
        None if parent.kind() == SyntaxKind::ReturnClause => {
            let name = FunctionDecl::cast(*site.ancestors.get(2)?)?.name()?.last_part()?.name()?;
            let Symbol::Entity(function) = reference_at(db, file, name.range().start())?.symbol else { return None };
            db.pool().type_of_form(function_of(db, function)?.result?)
        }
        None => return None,
    };
    let written = spell_type(db, file, ty);
    if ty.is_error() || written == "auto" {
        return None;
    }
    site.action(ActionKind::Rewrite, format!("Write out `{written}`"), vec![Edit::replace(token.range(), written)])
}
