//! How entities and files are related to each other.

use carbon_syntax::{Header, Outline, TextRange};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Candidate;
use crate::base::db::{Db, File, Program, outline};
use crate::base::entity::{Definition, Dispatch, Entity, Function, Impl, Member};
use crate::base::libraries::{Library, imports, reachable};
use crate::base::pool::{EntityId, EntityKind, Name, Val};
use crate::base::report::Report;
use crate::base::span::Origin;
use crate::check::{self, Env, Solver, declarations_with, file_declarations, needed_declarations};

/// The file's outline. Unlike its source, this stays the same under an edit inside a body.
pub fn outline_of(db: &dyn Db, file: File) -> &Outline {
    outline(db, file)
}

/// The file's `library` or `package` declaration, and its imports as they are written.
pub fn header_of(db: &dyn Db, file: File) -> &Header {
    file.header(db)
}

/// An import, with the file that it leads to.
pub struct ResolvedImport {
    /// `None` for the prelude.
    pub range: Option<TextRange>,
    /// What it names.
    pub library: Library,
    /// `None` if the library is missing, on a cycle, or C++.
    pub file: Option<File>,
}

/// The imports of a file, the implicit one of the prelude included.
pub fn imports_of(db: &dyn Db, file: File) -> impl Iterator<Item = ResolvedImport> {
    imports(db, file).imports.iter().map(move |import| ResolvedImport {
        range: import.span.map(|span| Origin::Outline(0).range(db, file, span)),
        library: import.library,
        file: import.file,
    })
}

/// For each file, those that import it or implement it.
#[salsa::tracked]
fn importers(db: &dyn Db, program: Program) -> FxHashMap<File, Vec<File>> {
    let mut importers: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for &file in program.files(db) {
        imports(db, file).dependencies().for_each(|dependency| importers.entry(dependency).or_default().push(file));
    }
    importers
}

/// `file` and all that import or implement it, directly or not. Only those can reach what it declares.
pub fn dependents(db: &dyn Db, file: File) -> Vec<File> {
    let importers = importers(db, file.program(db));
    reachable(file, |file| importers.get(&file).into_iter().flatten().copied())
}

/// The files that are linked to `file` by imports in either direction, other than through `Core`.
pub fn connected(db: &dyn Db, file: File) -> Vec<File> {
    let importers = importers(db, file.program(db));
    let is_core = move |file: File| imports(db, file).unit.root.is_in_core();
    let imported = |from: File| imports(db, from).dependencies().filter(move |&to| is_core(from) || !is_core(to));
    reachable(file, |file| importers.get(&file).into_iter().flatten().copied().chain(imported(file)))
}

/// Whether the declaration pass has found an error.
pub fn has_errors_in_declarations(db: &dyn Db, file: File) -> bool {
    file_declarations(db, file).reports.iter().any(Report::is_error)
}

/// What the first declaration says.
pub fn entity_of(db: &dyn Db, entity: EntityId) -> Option<&Entity> {
    Some(declarations_with(db, db.pool().key(entity).file?, entity).entities.get(&entity)?)
}

/// The signature of an entity that is a function.
pub fn function_of(db: &dyn Db, entity: EntityId) -> Option<&Function> {
    if let Entity::Function(function) = entity_of(db, entity)? { Some(function) } else { None }
}

/// The entity's definition, if `file` has it.
pub fn definition_in(db: &dyn Db, file: File, entity: EntityId) -> Option<&Definition> {
    Some(&declarations_with(db, file, entity).definitions.get(&entity)?.1)
}

/// All that `file` defines, in no order.
pub fn definitions_in(db: &dyn Db, file: File) -> impl Iterator<Item = (EntityId, &Definition)> {
    file_declarations(db, file).definitions.iter().map(|(&entity, (_, definition))| (entity, &**definition))
}

/// A member of a namespace as the end of `file` sees it, or of a type or impl that `file` defines.
pub fn member_in(db: &dyn Db, file: File, scope: EntityId, name: Name) -> Option<Member> {
    let own = file_declarations(db, file).members.get((scope, name)).map(|entry| entry.member);
    own.or_else(|| scope.is_in_core().then(|| Env::after_file(db, file).prelude_member(scope, name))?)
}

/// The names that an import of `file` brings, whichever namespace each is in.
pub fn exported_names(db: &dyn Db, file: File) -> impl Iterator<Item = Name> {
    needed_declarations(db, file).exports.iter().map(|((_, name), _)| name)
}

/// About how many those are.
pub fn export_count(db: &dyn Db, file: File) -> usize {
    needed_declarations(db, file).exports.count()
}

/// How they are spelled. It is made once for all who import the file.
#[salsa::tracked]
pub fn exported_words(db: &dyn Db, file: File) -> FxHashSet<Box<[u8]>> {
    exported_names(db, file).map(|name| db.pool().text(name).as_bytes().into()).collect()
}

/// The impls that a file declares, in no order.
pub fn impls_in(db: &dyn Db, file: File) -> impl Iterator<Item = &Impl> {
    file_declarations(db, file).impls.values().flat_map(|table| &table.entries).map(|(_, header)| header)
}

/// The classes that a file defines.
pub fn classes_in(db: &dyn Db, file: File) -> &[EntityId] {
    &file_declarations(db, file).classes
}

/// The type and interface of an entity that is an impl.
pub fn impl_header(db: &dyn Db, entity: EntityId) -> Option<&Impl> {
    impls_in(db, db.pool().key(entity).file?).find(|header| header.entity == entity)
}

/// The fields of a class or a struct type, in order.
pub fn fields_of(db: &dyn Db, file: File, ty: Val) -> Vec<Candidate> {
    check::fields_of(&mut Solver::after_file(db, file), ty)
}

/// The function of an interface that this function of an impl stands for, or the one that it overrides.
pub fn implemented_by(db: &dyn Db, function: EntityId) -> Option<EntityId> {
    let pool = db.pool();
    let key = db.pool().key(function);
    let file = key.file?;
    let parent = key.parent?;
    let declared = function_of(db, function)?;
    let env = Env::after_file(db, file);
    if pool.key(parent).kind == EntityKind::Impl {
        let interface = pool.head(impl_header(db, parent)?.interface).entity()?;
        let Definition::Interface(interface) = &*env.definition(interface)? else { return None };
        return interface.members.iter().copied().find(|&member| pool.key(member).name == key.name);
    }
    if declared.dispatch != Dispatch::Override {
        return None;
    }
    let class = env.class_definition(parent)?;
    let slot = class.vtable.iter().find(|slot| called_function(db, slot.target) == Some(function))?;
    pool.head(slot.declaration).entity().filter(|&declaration| declaration != function)
}

/// The entity of a `Function` term. A thunk gives way to the function that its author wrote.
pub fn called_function(db: &dyn Db, function: Val) -> Option<EntityId> {
    let entity = db.pool().head(function).entity()?;
    match function_of(db, entity)?.forwards_to {
        Some(target) => db.pool().head(target).entity(),
        None => Some(entity),
    }
}
