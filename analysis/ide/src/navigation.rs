//! Going from a name to where it is declared, defined or implemented.

use carbon_semantics::entity::{Definition, Dispatch, Entity, Impl, Ownership};
use carbon_semantics::inspect::{
    Reference, Role, Symbol, classes_in, connected, definition_in, dependents, entity_of, function_of, header_of,
    implemented_by, impls_in, imports_of, member_in, occurrence_at, reference_at,
};
use carbon_semantics::pool::{EntityId, EntityKind, Val, View};
use carbon_semantics::{Database, Db, File, FileRange, impl_files, location, location_in, unit};
use carbon_syntax::ast::{AstNode, Decl};
use carbon_syntax::{SyntaxKind, TextRange, TextSize};

use crate::search::{Search, Threads, callee, is_in, resolved};
use crate::symbol::shown_type;
use crate::tokens::with_token_at;

/// From a definition, it leads back to the declaration.
pub fn definitions_at(db: &dyn Db, file: File, offset: TextSize) -> Vec<FileRange> {
    let Some(reference) = reference_at(db, file, offset) else { return unnamed_targets(db, file, offset) };
    let Symbol::Entity(entity) = resolved(db, &reference) else { return declarations_of(db, file, &reference) };
    match definition_of(db, entity).filter(|&it| it != FileRange { file, range: reference.range }) {
        Some(definition) => vec![definition],
        None => declarations_of(db, file, &Reference { symbol: Symbol::Entity(entity), ..reference }),
    }
}

/// From the first declaration of a function of an impl, or of an override, it leads to what that implements.
pub fn declarations_at(db: &dyn Db, file: File, offset: TextSize) -> Vec<FileRange> {
    let Some(mut reference) = reference_at(db, file, offset) else { return unnamed_targets(db, file, offset) };
    if let Symbol::Entity(entity) = resolved(db, &reference)
        && (reference.role == Role::Implied
            || declaration_of(db, entity) == Some(FileRange { file, range: reference.range }))
    {
        reference.symbol = Symbol::Entity(implemented_by(db, entity).unwrap_or(entity));
    }
    declarations_of(db, file, &reference)
}

fn declarations_of(db: &dyn Db, file: File, reference: &Reference) -> Vec<FileRange> {
    match reference.symbol {
        Symbol::Local { file, declaration } => vec![FileRange { file, range: declaration }],
        Symbol::Entity(entity) if db.pool().key(entity).file.is_some() => Vec::from_iter(declaration_of(db, entity)),
        Symbol::Entity(package) if db.pool().key(package).parent.is_none() => {
            let own = (package == unit(db, file).root).then(|| unit(db, file).api.unwrap_or(file));
            let imported = imports_of(db, file).filter(|import| import.library.package == db.pool().key(package).name);
            own.into_iter().chain(imported.filter_map(|import| import.file)).map(|file| top_of(db, file)).collect()
        }
        Symbol::Entity(namespace) => {
            let declared = connected(db, file).into_iter().filter(|it| mentions(db, *it, namespace));
            declared
                .filter_map(|file| Some(FileRange { file, range: location_in(db, file, namespace)?.name }))
                .collect()
        }
        // Of their many declarations, the nearest above is the one that the reader has in mind.
        Symbol::Parameter { .. } | Symbol::StructField { .. } => {
            let search = Search::for_family(db, file, reference.symbol);
            let nearest = |other: File| {
                let mut found = search.in_file(db, other);
                found.retain(|it| it.role == Role::Declaration);
                let above = found.iter().rfind(|it| other == file && it.range.start() <= reference.range.start());
                above.or(found.first()).map(|it| FileRange { file: other, range: it.range })
            };
            Vec::from_iter(nearest(file).or_else(|| search.files(db).into_iter().find_map(nearest)))
        }
    }
}

fn mentions(db: &dyn Db, file: File, entity: EntityId) -> bool {
    file.source(db).text().contains(db.pool().entity_name(entity))
}

/// What leads somewhere without being a name: an import, the file's own library, or a type literal.
fn unnamed_targets(db: &dyn Db, file: File, offset: TextSize) -> Vec<FileRange> {
    if let Some(import) = imports_of(db, file).find(|import| import.range.is_some_and(|it| it.contains(offset))) {
        return Vec::from_iter(import.file.map(|file| top_of(db, file)));
    }
    if top_of(db, file).range.contains(offset) {
        let counterparts = unit(db, file).api.map_or_else(|| impl_files(db, file).to_vec(), |api| vec![api]);
        return counterparts.into_iter().map(|file| top_of(db, file)).collect();
    }
    let is_literal =
        with_token_at(file.source(db), offset, |it, _| Some(it.ancestors[0].kind() == SyntaxKind::LiteralExpr));
    if is_literal != Some(true) {
        return Vec::new();
    }
    let meaning = occurrence_at(db, file, offset).map(|it| it.meaning);
    let ty = meaning.filter(|meaning| meaning.ty == Val::TYPE).and_then(|meaning| meaning.value);
    ty.map_or_else(Vec::new, |ty| places_of_type(db, ty))
}

/// The file's `package` or `library` declaration.
fn top_of(db: &dyn Db, file: File) -> FileRange {
    FileRange { file, range: header_of(db, file).packaging.as_ref().map(|it| it.range).unwrap_or_default() }
}

fn declaration_of(db: &dyn Db, entity: EntityId) -> Option<FileRange> {
    location(db, entity).map(|it| FileRange { file: it.file, range: it.name })
}

/// The name in the entity's definition, and the whole definition.
pub(crate) fn defined_at(db: &dyn Db, entity: EntityId) -> Option<(FileRange, TextRange)> {
    let owner = db.pool().key(entity).file?;
    let in_file = |file: File| {
        let location = location_in(db, file, entity)?;
        let whole = location.definition?;
        let name = with_token_at(file.source(db), whole.start(), |found, in_file| {
            Some(in_file(found.ancestors.into_iter().find_map(Decl::cast)?.name()?.last_part()?.name()?.range()))
        });
        let name = name.or(whole.contains_range(location.name).then_some(location.name));
        Some((FileRange { file, range: name.unwrap_or(TextRange::empty(whole.start())) }, whole))
    };
    in_file(owner).or_else(|| {
        let header = match entity_of(db, entity)? {
            Entity::Type(header) => header,
            Entity::Function(function) => &function.header,
            _ => return None,
        };
        let files =
            if header.ownership == Ownership::Plain { impl_files(db, owner).to_vec() } else { dependents(db, owner) };
        files.into_iter().filter(|&file| mentions(db, file, entity)).find_map(in_file)
    })
}

/// As [`defined_at`], or the same of the declaration if there is no definition.
pub(crate) fn defined_or_declared_at(db: &dyn Db, entity: EntityId) -> Option<(FileRange, TextRange)> {
    let declared = || location(db, entity).map(|it| (FileRange { file: it.file, range: it.name }, it.declaration));
    defined_at(db, entity).or_else(declared)
}

fn definition_of(db: &dyn Db, entity: EntityId) -> Option<FileRange> {
    defined_at(db, entity).map(|(name, _)| name)
}

fn place_of(db: &dyn Db, entity: EntityId) -> Option<FileRange> {
    definition_of(db, entity).or_else(|| declaration_of(db, entity))
}

/// For a function, it is about the type of the result.
pub fn type_definitions_at(db: &dyn Db, file: File, offset: TextSize) -> Vec<FileRange> {
    let pool = db.pool();
    let reference = reference_at(db, file, offset).filter(|it| it.role != Role::Implied);
    let Some(meaning) = reference.map(|it| it.meaning).or_else(|| Some(occurrence_at(db, file, offset)?.meaning))
    else {
        return Vec::new();
    };
    let result = reference.and_then(|it| function_of(db, callee(db, &it)?)?.result).map(|form| pool.type_of_form(form));
    let named = if meaning.ty == Val::TYPE { meaning.value } else { None };
    places_of_type(db, result.or(named).unwrap_or(shown_type(pool, meaning)))
}

/// The classes and interfaces that a type is made of, the outermost first.
fn places_of_type(db: &dyn Db, ty: Val) -> Vec<FileRange> {
    let pool = db.pool();
    let mut pending = vec![ty];
    let mut entities = Vec::new();
    while let Some(ty) = pending.pop() {
        for part in pool.parts(ty) {
            match pool.view(part) {
                View::Class { entity, .. }
                | View::Interface { entity, .. }
                | View::Constraint { entity, .. }
                | View::GenericName(entity)
                | View::Access(entity)
                    if !entities.contains(&entity) =>
                {
                    entities.push(entity)
                }
                View::Param { .. } if part == ty => pending.push(pool.type_of(part)),
                _ => {}
            }
        }
    }
    entities.into_iter().filter_map(|entity| place_of(db, entity)).collect()
}

/// What implements the name at `offset`: the impls of an interface or for a class, derived classes, and the functions
/// that implement or override a function. Any other name gives its own definition.
pub fn implementations_at(db: &Database, threads: &impl Threads, file: File, offset: TextSize) -> Vec<FileRange> {
    let Some(reference) = reference_at(db, file, offset) else { return unnamed_targets(db, file, offset) };
    let Symbol::Entity(entity) = resolved(db, &reference) else { return Vec::new() };
    let Some(owner) = db.pool().key(entity).file else { return Vec::new() };
    let is_virtual = function_of(db, entity).is_some_and(|function| function.dispatch != Dispatch::Static);
    let is_type = matches!(db.pool().key(entity).kind, EntityKind::Class | EntityKind::Interface);
    if !is_virtual && !is_type && !is_in(db, entity, EntityKind::Interface) {
        return Vec::from_iter(place_of(db, entity));
    }
    let in_file = |db: &Database, file| {
        Vec::from_iter(implementers(db, file, entity).into_iter().filter_map(|entity| place_of(db, entity)))
    };
    let mut places = threads.map_files(db, &dependents(db, owner), in_file).concat();
    places.sort_by_key(|place| (place.file.path(db), place.range.start()));
    places
}

/// What `file` has of the impls of an interface or for a class, of derived classes, and of the functions that implement
/// or override a function.
fn implementers(db: &dyn Db, file: File, entity: EntityId) -> Vec<EntityId> {
    let pool = db.pool();
    let key = db.pool().key(entity);
    let impls_where = |part: fn(&Impl) -> Val, wanted| {
        impls_in(db, file).filter(move |it| pool.entity_of(part(it)) == wanted).map(|it| it.entity)
    };
    let derived =
        |base| classes_in(db, file).iter().copied().filter(move |&it| bases(db, file, it).any(|it| Some(it) == base));
    let member = |scope| member_in(db, file, scope, key.name).map(|member| member.entity);
    match key.kind {
        EntityKind::Interface => impls_where(|it| it.interface, Some(entity)).collect(),
        EntityKind::Class => impls_where(|it| it.self_type, Some(entity)).chain(derived(Some(entity))).collect(),
        EntityKind::AssociatedConstant => impls_where(|it| it.interface, key.parent).collect(),
        _ if is_in(db, entity, EntityKind::Interface) => {
            impls_where(|it| it.interface, key.parent).filter_map(member).collect()
        }
        _ => {
            let head = implemented_by(db, entity).unwrap_or(entity);
            derived(key.parent).filter_map(member).filter(|&it| implemented_by(db, it) == Some(head)).collect()
        }
    }
}

/// The base of the class, and then those above it.
pub(crate) fn bases(db: &dyn Db, file: File, class: EntityId) -> impl Iterator<Item = EntityId> {
    let base = move |&class: &EntityId| {
        let files = [Some(file), db.pool().key(class).file, unit(db, file).api];
        let Definition::Class(class) = files.into_iter().flatten().find_map(|it| definition_in(db, it, class))? else {
            return None;
        };
        if let View::Class { entity: base, .. } = db.pool().view(class.base?) { Some(base) } else { None }
    };
    std::iter::successors(base(&class), base)
}
