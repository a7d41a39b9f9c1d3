//! Symbols, in the official compiler's scheme. Only the hashes in them differ.

use crate::cpp;
use carbon_semantics::entity::Definition;
use carbon_semantics::pool::{EntityId, EntityKind, Name, Val, View, hash_of};

use crate::function::Instance;
use crate::lowerer::Lowerer;

pub(crate) const ENTRY_POINT: &str = "main";

impl Lowerer<'_> {
    pub fn is_entry_point(&self, function: EntityId) -> bool {
        let key = self.pool.key(function);
        key.name == Name::Run && key.parent == Some(self.pool.namespace(None, Name::Main))
    }

    /// Whether it is declared inside a function.
    pub fn is_enclosed(&self, entity: EntityId) -> bool {
        self.pool.ancestors(entity).any(|scope| self.pool.key(scope).kind == EntityKind::Function)
    }

    pub fn function_symbol(&mut self, entity: EntityId, instance: &Instance) -> String {
        if self.is_entry_point(entity) {
            return ENTRY_POINT.to_owned();
        }
        if entity.is_cpp() {
            let symbol = cpp::function_of(self.pool, entity).and_then(|function| function.callee.symbol.clone());
            // An entry has its symbol for its name.
            return symbol.unwrap_or_else(|| self.pool.entity_name(entity).to_owned());
        }
        let mut symbol = format!("_C{}", self.pool.entity_name(entity));
        if self.pool.key(entity).kind == EntityKind::Thunk {
            let declared_in = self.thunk_origin(entity);
            let defined_in = self.scopes(entity);
            symbol += &format!(":thunk:{declared_in}:{}", &defined_in[1..]);
        } else {
            symbol += &self.scopes(entity);
        }
        if self.is_specific(instance) || self.is_private_to_library(entity) {
            let mut hash = self.fingerprints.term(instance.function).hash;
            for literal in &instance.literals {
                hash = hash_of((hash, &literal.path, self.fingerprints.term(literal.value).hash));
            }
            symbol += &format!(".{hash:016x}");
        }
        symbol
    }

    /// The name of a `Function` term as a call would spell it. A member of an impl is `Type.(Interface.Name)`.
    pub fn display_name(&mut self, function: Val) -> String {
        let pool = self.pool;
        let args = pool.args(function);
        let member_of_impl = pool.entity_of(function).and_then(|it| Some((it, self.impl_parts(pool.key(it).parent?)?)));
        let Some((entity, (ty, interface))) = member_of_impl else { return pool.show(function) };
        let specific = |val| if args.is_empty() { val } else { self.instantiator.substitute(val, args) };
        let [ty, interface] = [ty, interface].map(specific).map(|val| pool.show(val));
        format!("{ty}.({interface}.{})", pool.entity_name(entity))
    }

    pub fn variable_symbol(&mut self, variable: EntityId) -> String {
        let symbol = format!("_C{}", self.qualified(variable, &[]));
        if self.is_private_to_library(variable) || self.pool.key(variable).disambiguator > 0 {
            return format!("{symbol}.{:016x}", self.fingerprints.entity(variable));
        }
        symbol
    }

    pub fn vtable_symbol(&mut self, class: EntityId, ty: Val) -> String {
        let symbol = format!("_C{}.$vtable", self.qualified(class, &[]));
        if !self.pool.args(ty).is_empty() || self.is_enclosed(class) || self.is_private_to_library(class) {
            return format!("{symbol}.{:016x}", self.fingerprints.term(ty).hash);
        }
        symbol
    }

    fn is_private_to_library(&self, entity: EntityId) -> bool {
        let pool = self.pool;
        let is_private = |entity: EntityId| {
            let in_namespace = pool.key(entity).parent.is_some_and(|it| pool.key(it).kind == EntityKind::Namespace);
            in_namespace && self.instantiator.is_private(entity)
        };
        std::iter::once(entity).chain(pool.ancestors(entity)).any(|scope| match self.impl_parts(scope) {
            Some((ty, interface)) => [ty, interface].into_iter().filter_map(|it| pool.entity_of(it)).any(is_private),
            None => is_private(scope),
        })
    }

    fn impl_parts(&self, scope: EntityId) -> Option<(Val, Val)> {
        (self.pool.key(scope).kind == EntityKind::Impl).then(|| self.instantiator.impl_header(scope)).flatten()
    }

    /// The scopes around an entity, innermost first, with the separator before them.
    fn scopes(&mut self, entity: EntityId) -> String {
        let Some(parent) = self.pool.key(entity).parent else { return String::new() };
        if let Some((ty, interface)) = self.impl_parts(parent) {
            return format!(".{}:{}", self.term_name(ty), self.term_name(interface));
        }
        match self.pool.key(parent).kind {
            EntityKind::Function => ":enclosed".to_owned(),
            EntityKind::Impl => format!(".{:016x}", self.fingerprints.entity(parent)),
            _ => format!(".{}", self.qualified(parent, &[])),
        }
    }

    fn qualified(&mut self, entity: EntityId, args: &[Val]) -> String {
        let mut name = self.pool.entity_name(entity).to_owned();
        if !args.is_empty() {
            name += &format!(".{:016x}", self.fingerprints.term(self.pool.list(args)).hash);
        }
        name + &self.scopes(entity)
    }

    fn term_name(&mut self, term: Val) -> String {
        match self.pool.view(term) {
            View::Class { entity, args } | View::Interface { entity, args } => self.qualified(entity, args),
            _ if [Val::BOOL, Val::TYPE, Val::INT_LITERAL, Val::FLOAT_LITERAL].contains(&term) => self.pool.show(term),
            _ => format!("{:016x}", self.fingerprints.term(term).hash),
        }
    }

    /// The interface or base class that declares the signature which a thunk has.
    fn thunk_origin(&mut self, thunk: EntityId) -> String {
        let pool = self.pool;
        let Some(parent) = pool.key(thunk).parent else { return String::new() };
        if let Some((_, interface)) = self.impl_parts(parent) {
            return self.term_name(interface);
        }
        let definition = self.instantiator.definition(parent);
        let Some(Definition::Class(class)) = definition.as_deref() else { return String::new() };
        let slot = class.vtable.iter().find(|slot| pool.entity_of(slot.target) == Some(thunk));
        let base = slot.and_then(|slot| pool.key(pool.entity_of(slot.declaration)?).parent);
        base.map(|base| self.qualified(base, &[])).unwrap_or_default()
    }
}
