//! What a type derives from and implements, and the reverse.

use carbon_semantics::entity::Definition;
use carbon_semantics::inspect::{Symbol, classes_in, definitions_in, dependents, impls_in, reference_at};
use carbon_semantics::pool::{EntityId, EntityKind, Val, View};
use carbon_semantics::{Database, Db, File, FileRange};
use carbon_syntax::{TextRange, TextSize};

use crate::declaration::written;
use crate::navigation::{bases, defined_or_declared_at};
use crate::search::Threads;

/// A class, an interface or a named constraint in a type hierarchy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HierarchyItem {
    /// The name to show.
    pub name: String,
    /// Whether it is a class, and no interface or constraint.
    pub is_class: bool,
    /// Its declaration without the body.
    pub header: String,
    /// Its name in its definition, or if there is none, in its declaration.
    pub place: FileRange,
    /// All of that definition or declaration.
    pub whole: TextRange,
}

fn item(db: &dyn Db, entity: EntityId) -> Option<HierarchyItem> {
    let (place, whole) = defined_or_declared_at(db, entity)?;
    let is_class = db.pool().key(entity).kind == EntityKind::Class;
    Some(HierarchyItem {
        name: db.pool().show_entity(entity),
        is_class,
        header: written(db, entity)?.header,
        place,
        whole,
    })
}

fn type_at(db: &dyn Db, file: File, offset: TextSize) -> Option<EntityId> {
    let pool = db.pool();
    let reference = reference_at(db, file, offset)?;
    let is_type = |&entity: &EntityId| {
        matches!(pool.key(entity).kind, EntityKind::Class | EntityKind::Interface | EntityKind::Constraint)
    };
    match reference.symbol {
        Symbol::Entity(entity) if is_type(&entity) => Some(entity),
        _ if reference.meaning.ty == Val::TYPE => pool.entity_of(reference.meaning.value?).filter(is_type),
        _ => pool.entity_of(reference.meaning.ty).filter(is_type),
    }
}

/// The type that is named at `offset`, or that of the value there.
pub fn hierarchy_item_at(db: &dyn Db, file: File, offset: TextSize) -> Option<HierarchyItem> {
    item(db, type_at(db, file, offset)?)
}

/// Each pair of a type and one above it that `file` sets up, where one of the two is `entity`.
fn relations(db: &dyn Db, file: File, entity: EntityId) -> Vec<(EntityId, EntityId)> {
    let pool = db.pool();
    let derived = classes_in(db, file).iter().filter_map(|&class| Some((class, bases(db, file, class).next()?)));
    let implemented = impls_in(db, file).filter_map(|it| match pool.view(it.self_type) {
        View::Class { entity: class, .. } => Some((class, pool.entity_of(it.interface)?)),
        _ => None,
    });
    let required = |(interface, definition): (EntityId, &Definition)| {
        let requires = if let Definition::Interface(it) = definition { &it.requires[..] } else { &[] };
        let facets =
            requires.iter().filter(|it| matches!(pool.view(it.ty), View::Param { .. })).map(|it| it.facet_type);
        let extended = facets
            .flat_map(|it| if let View::FacetType { extended } = pool.view(it) { extended.to_vec() } else { vec![it] });
        Vec::from_iter(extended.filter_map(|it| Some((interface, pool.entity_of(it)?))))
    };
    let interfaces = definitions_in(db, file);
    let all = derived.chain(implemented).chain(interfaces.flat_map(required));
    all.filter(|&(lower, upper)| lower == entity || upper == entity).collect()
}

fn related(
    db: &Database,
    threads: &impl Threads,
    (file, offset): (File, TextSize),
    other_end: fn((EntityId, EntityId)) -> EntityId,
) -> Vec<HierarchyItem> {
    let Some(entity) = type_at(db, file, offset) else { return Vec::new() };
    let Some(owner) = db.pool().key(entity).file else { return Vec::new() };
    let pairs = threads.map_files(db, &dependents(db, owner), |db, file| relations(db, file, entity)).concat();
    let others = pairs.into_iter().map(other_end).filter(|&other| other != entity);
    let mut items: Vec<_> = others.filter_map(|other| item(db, other)).collect();
    items.sort_by(|a, b| (!a.is_class, &a.name).cmp(&(!b.is_class, &b.name)));
    items.dedup();
    items
}

/// The base of a class and the interfaces that it implements, or what an interface requires of `Self`.
pub fn supertypes(db: &Database, threads: &impl Threads, file: File, offset: TextSize) -> Vec<HierarchyItem> {
    related(db, threads, (file, offset), |(_, upper)| upper)
}

/// The types that have the one at `offset` among their [`supertypes`].
pub fn subtypes(db: &Database, threads: &impl Threads, file: File, offset: TextSize) -> Vec<HierarchyItem> {
    related(db, threads, (file, offset), |(lower, _)| lower)
}
