//! What kind of thing a name stands for, and its type.

use carbon_semantics::Db;
use carbon_semantics::entity::{Entity, VariableKind};
use carbon_semantics::inspect::{LocalKind, Meaning, Target, entity_of, function_of};
use carbon_semantics::pool::{EntityKind, Pool, Val, View};

/// What a name stands for, as finely as editors tell by icons and colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    /// `namespace Shapes;`
    Namespace,
    /// `class Circle {}`
    Class,
    /// `choice Colour { Red }`
    Choice,
    /// The `Red` of `choice Colour { Red }`.
    Alternative,
    /// `interface Shape {}`, or a named constraint.
    Interface,
    /// `impl Circle as Shape {}`
    Impl,
    /// A function without `self`.
    Function,
    /// A function with `self`.
    Method,
    /// A `var` of a class, or a field of a struct.
    Field,
    /// A `var` or a `ref` binding, which names an object.
    Variable,
    /// A `let`, a value parameter or any other name that can't be assigned to.
    Constant,
    /// The `T` of `fn F[T: type](x: T)`.
    TypeParameter,
}

impl SymbolKind {
    pub(crate) fn of(db: &dyn Db, meaning: Meaning) -> SymbolKind {
        let pool = db.pool();
        let is_type = pool.is_type_of_types(meaning.ty);
        let entity = match meaning.target {
            Target::Local { kind: LocalKind::Generic, .. } if is_type => return SymbolKind::TypeParameter,
            Target::Local { kind: LocalKind::Var | LocalKind::Ref, .. } => return SymbolKind::Variable,
            Target::Local { kind: LocalKind::Alias, .. } => return SymbolKind::of_alias(db, meaning),
            Target::Local { .. } => return SymbolKind::Constant,
            Target::Expression => return SymbolKind::Field,
            Target::Entity(entity) => entity,
        };
        match (pool.key(entity).kind, entity_of(db, entity)) {
            (EntityKind::Namespace, _) => SymbolKind::Namespace,
            (EntityKind::Class, _) => SymbolKind::Class,
            (EntityKind::Impl, _) => SymbolKind::Impl,
            (EntityKind::Interface | EntityKind::Constraint, _) => SymbolKind::Interface,
            (EntityKind::Field, _) => SymbolKind::Field,
            (EntityKind::Alias, _) => SymbolKind::of_alias(db, meaning),
            (EntityKind::Function, _) if entity.is_cpp() => SymbolKind::Function,
            (_, Some(Entity::Function(function))) if function.has_self => SymbolKind::Method,
            (_, Some(Entity::Function(_))) => SymbolKind::Function,
            (_, Some(Entity::Variable(variable))) if variable.kind != VariableKind::Value => SymbolKind::Variable,
            (_, Some(&Entity::AssociatedConstant { ty })) if pool.is_type_of_types(ty) => SymbolKind::TypeParameter,
            _ => SymbolKind::Constant,
        }
    }

    fn of_alias(db: &dyn Db, meaning: Meaning) -> SymbolKind {
        match meaning.value.map(|value| db.pool().view(value)) {
            Some(View::Namespace(_)) => SymbolKind::Namespace,
            Some(View::FacetType { .. }) => SymbolKind::Interface,
            Some(View::GenericName(_)) => SymbolKind::Class,
            Some(View::Function { entity, .. } | View::Associated(entity)) if function_of(db, entity).is_some() => {
                SymbolKind::Function
            }
            _ if db.pool().is_type_of_types(meaning.ty) => SymbolKind::Class,
            _ => SymbolKind::Constant,
        }
    }
}

/// A field that is bound to no object is alone in its type, but a reader wants the type that it was declared with.
pub(crate) fn shown_type(pool: &Pool, meaning: Meaning) -> Val {
    match meaning.value.map(|value| pool.view(value)) {
        Some(View::Field { ty, .. }) => ty,
        _ => meaning.ty,
    }
}
