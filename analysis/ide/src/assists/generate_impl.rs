//! Writes the impl that an error misses, with a function for each that its interface requires.

use carbon_semantics::entity::{Definition, Entity};
use carbon_semantics::inspect::entity_of;
use carbon_semantics::pool::{EntityId, Val, View};
use carbon_semantics::{Instantiator, location, unit};

use super::support::generics::Home;
use super::support::site::Site;
use crate::actions::{Action, ActionKind, Implementation, placeholder};
use crate::spelling::{spell_name, spell_type};

pub(super) fn generate_impl(site: &Site<'_>, ty: Val, interface: Val) -> Option<Action> {
    let Site { db, file, .. } = *site;
    let pool = db.pool();
    let View::Interface { entity, .. } = pool.view(interface) else { return None };
    // An impl must be in the library of its type or of its interface.
    let is_own = |part: Val| {
        let home = pool.entity_of(part).and_then(|entity| pool.key(entity).file);
        home.is_some_and(|home| unit(db, home).library == unit(db, file).library)
    };
    if !ty.is_concrete() || !interface.is_concrete() || !is_own(ty) && !is_own(interface) {
        return None;
    }
    let definition = Instantiator::new(db, file).definition(entity)?;
    let Definition::Interface(definition) = &*definition else { return None };
    let has_default = |member: &EntityId| definition.defaults.iter().any(|it| it.member == *member);
    let required = definition.members.iter().copied().filter(|member| !has_default(member));

    let mut constants = Vec::new();
    for member in required.clone() {
        match *entity_of(db, member)? {
            Entity::AssociatedConstant { ty: kind } if pool.is_type_of_types(kind) => {
                constants.push((member, spell_type(db, file, ty)));
            }
            Entity::AssociatedConstant { ty } => constants.push((member, placeholder(db, file, ty))),
            _ => {}
        }
    }
    let rewrite =
        |(member, value): &(EntityId, String)| format!(".{} = {value}", spell_name(pool, pool.key(*member).name));
    let rewrites = Vec::from_iter(constants.iter().map(rewrite)).join(" and ");
    let rewrites = if rewrites.is_empty() { rewrites } else { format!(" where {rewrites}") };

    let implementation = Implementation { db, file, interface, constants: &constants };
    let functions = required.filter(|&member| matches!(entity_of(db, member), Some(Entity::Function(_))));
    let declared = functions.filter_map(|member| location(db, member));
    let signatures = declared.filter_map(|it| implementation.signature(it.file, it.name.start()));
    let body: String = signatures.map(|signature| format!("\n{signature} {{\n}}")).collect();
    let header = format!("impl {} as {}", spell_type(db, file, ty), spell_type(db, file, interface));
    let text = format!("{header}{rewrites} {{{body}{}}}", if body.is_empty() { "" } else { "\n" });
    site.unchecked_action(ActionKind::Fix, format!("Generate `{header}`"), vec![Home::File.insert(site, &text)])
}
