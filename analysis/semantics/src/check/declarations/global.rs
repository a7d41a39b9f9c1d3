//! Bindings outside functions.

use std::sync::Arc;

use super::DeclarationPass;
use crate::base::entity::{Access, Entity, Member, Variable, VariableKind};
use crate::base::pool::{EntityId, EntityKind, Head, Name, Val};
use crate::base::span::Span;
use crate::check::scopes::Home;

impl DeclarationPass<'_, '_, '_> {
    /// Declares a binding in the enclosing namespace, class or impl.
    pub(crate) fn declare_global(
        &mut self,
        name: Name,
        ty: Val,
        kind: VariableKind,
        access: Access,
        name_span: Span,
        span: Span,
    ) -> EntityId {
        let home = self.checker.current_home();
        let entity = self.new_entity(home, EntityKind::Variable, name, self.checker.generic_params(), name_span, span);
        self.draft_mut().output.entities.insert(entity, Arc::new(Entity::Variable(Variable { ty, kind, access })));
        self.draft_mut().output.globals.push(entity);
        let member = Member { entity, ty, value: self.pool.of(Head::Global(entity), &[]), access, is_override: false };
        let is_nameless = name == Name::Underscore || name == Name::Unnamed;
        self.add_member(if is_nameless { Home::Nowhere } else { home }, name, name_span, member);
        entity
    }

    pub(crate) fn set_known_value(&mut self, global: EntityId, value: Val) {
        self.draft_mut().output.known_values.insert(global, value);
        let Some(&Variable { ty, access, .. }) = self.variable(global).as_deref() else { return };
        let member =
            Member { entity: global, ty, value: self.pool.of(Head::Global(global), &[]), access, is_override: false };
        let at_name = self.draft().output.sites[&global].name;
        self.checker.record(|recording| recording.member(at_name, member));
    }
}
