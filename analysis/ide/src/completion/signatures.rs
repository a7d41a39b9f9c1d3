//! The signatures that are due after `fn` in an impl, and after `override fn` in a class.

use carbon_semantics::entity::Definition;
use carbon_semantics::inspect::{Symbol, function_of, impl_header, member_in, reference_at};
use carbon_semantics::pool::{EntityId, Val};
use carbon_semantics::{Db, File, Instantiator, location};
use carbon_syntax::ast::{AstNode, Decl};
use carbon_syntax::{SyntaxKind, TextRange, TextSize};

use super::{Completion, CompletionKind, Completions};
use crate::actions::Implementation;
use crate::edit::{line_end, line_start};
use crate::symbol::SymbolKind;
use crate::tokens::{with_token_at, word_at};

/// `None` unless the cursor is at the name of such a function, with nothing after it.
pub(super) fn due_at(db: &dyn Db, file: File, offset: TextSize) -> Option<Completions> {
    let text = file.source(db).text();
    let typed = TextRange::new(word_at(text, offset).start(), offset);
    let before = text[..typed.start().into()].trim_end_matches(' ').strip_suffix("fn")?;
    let keyword = TextSize::of(before);
    if !text[TextRange::new(offset, line_end(text, offset))].trim().is_empty()
        || typed.start() == keyword + TextSize::of("fn")
    {
        return None;
    }
    let is_override = text[TextRange::new(line_start(text, keyword), keyword)].trim_end().ends_with("override");
    let scope_name = with_token_at(file.source(db), keyword, |found, in_file| {
        let mut outer = found.ancestors.into_iter().skip_while(|node| node.kind() != SyntaxKind::DeclBlock);
        match Decl::cast(outer.nth(1)?)? {
            _ if found.token.kind() != SyntaxKind::FnKw => None,
            scope @ Decl::Impl(_) => Some(in_file(scope.introducer()?.range())),
            Decl::Class(class) if is_override => Some(in_file(class.name()?.last_part()?.name()?.range())),
            _ => None,
        }
    })?;
    let Symbol::Entity(scope) = reference_at(db, file, scope_name.start())?.symbol else { return None };

    let pool = db.pool();
    let completion = |(declarer, function): (Val, EntityId)| {
        let name = pool.entity_name(function);
        let is_written = name != &text[typed] && member_in(db, file, scope, pool.key(function).name).is_some();
        if is_written || function_of(db, function).is_none() {
            return None;
        }
        let declared = location(db, function)?;
        let implementation = Implementation { db, file, interface: declarer, constants: &[] };
        let signature = implementation.signature(declared.file, declared.name.start())?;
        let signature = signature.strip_prefix("fn ")?;
        let escaped = signature.replace('\\', "\\\\").replace('$', "\\$").replace('}', "\\}");
        Some(Completion {
            key: Some(name.to_owned()),
            snippet: Some(format!("{escaped} {{\n\t$0\n}}")),
            ..Completion::new(signature, CompletionKind::Symbol(SymbolKind::Method))
        })
    };
    let items = inherited(db, file, scope)?.into_iter().filter_map(completion).collect();
    Some(Completions { replaces: typed, items, is_incomplete: false })
}

/// The members of an impl's interface, or the virtual functions of a class's base, each with the type that has it.
fn inherited(db: &dyn Db, file: File, scope: EntityId) -> Option<Vec<(Val, EntityId)>> {
    let pool = db.pool();
    let instantiator = Instantiator::new(db, file);
    let above = match (impl_header(db, scope), instantiator.definition(scope).as_deref()) {
        (Some(header), _) => header.interface,
        (_, Some(Definition::Class(class))) => class.base?,
        _ => return None,
    };
    let members: Vec<_> = match &*instantiator.definition(pool.entity_of(above)?)? {
        Definition::Interface(interface) => {
            let is_final = |member| interface.defaults.iter().any(|it| it.member == member && it.is_final);
            interface.members.iter().copied().filter(|&member| !is_final(member)).collect()
        }
        Definition::Class(base) => base.vtable.iter().filter_map(|slot| pool.entity_of(slot.declaration)).collect(),
        _ => return None,
    };
    Some(members.into_iter().map(|member| (above, member)).collect())
}
