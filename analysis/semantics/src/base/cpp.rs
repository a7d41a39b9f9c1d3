//! The C++ that a file imports, and the entities that stand for its declarations.
//!
//! Such an entity belongs to no file. It is a path of names below `Cpp`, which each file looks up in its own unit.

use std::sync::Arc;

use carbon_cpp::{Decl, DeclId, Place, Request, ScopeKind, Source, Unavailable, Unit};
use carbon_syntax::ast::{self, AstNode, NameKind};
use carbon_syntax::{TextRange, TextSize, literal};

use crate::base::db::{Db, File, outline};
use crate::base::diagnostic::Diagnostic;
use crate::base::kinds;
use crate::base::pool::{EntityId, EntityKey, EntityKind, Name, Pool};

/// A place in a header.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeaderPlace {
    /// As Clang found it.
    pub path: String,
    /// From 1, as is the column, which counts bytes.
    pub line: u32,
    /// From 1, in bytes.
    pub column: u32,
}

/// Where something of C++ is written.
pub enum Written {
    /// In a file that the Carbon file includes.
    InHeader(HeaderPlace),
    /// In the Carbon file's own inline code.
    Inline(TextRange),
}

/// The code of each import and `inline Cpp`, with its range in the outline.
fn fragments(db: &dyn Db, file: File) -> Vec<(String, TextRange)> {
    let imports =
        file.header(db).imports.iter().filter(|it| it.package.as_ref().is_some_and(|it| it.kind == NameKind::Cpp));
    let code = |import: &carbon_syntax::Import| match import.library.as_ref().and_then(|it| it.name.as_deref()) {
        Some(header) if header.starts_with('<') && header.ends_with('>') => {
            format!("#include {}", header.replace('\n', " "))
        }
        Some(header) => format!("#include \"{}\"", header.replace('\n', " ").replace('"', "\\\"")),
        None => import.inline_code.clone().unwrap_or_default(),
    };
    let mut found: Vec<_> = imports.map(|import| (code(import), import.range)).collect();
    if !found.is_empty() {
        let inline = outline(db, file).file().decls().filter_map(|decl| ast::InlineCppDecl::cast(decl.node()));
        let code = |it: ast::InlineCppDecl<'_>| {
            Some(String::from_utf8_lossy(&literal::string(it.code()?.text())).into_owned())
        };
        found.extend(inline.filter_map(|decl| Some((code(decl)?, decl.range()))));
    }
    found
}

/// It stays equal while the file's C++ does.
#[salsa::tracked]
fn request(db: &dyn Db, file: File) -> Option<Request> {
    let fragments: Vec<_> = fragments(db, file).into_iter().map(|(code, _)| code).collect();
    let folder = file.path(db).rsplit_once('/').map_or("", |(folder, _)| folder).to_owned();
    (!fragments.is_empty()).then_some(Request { folder, fragments })
}

#[salsa::tracked(no_eq)]
fn answer(db: &dyn Db, file: File) -> Option<Result<Arc<Unit>, Unavailable>> {
    let request = request(db, file).as_ref()?;
    let reader = file.program(db).cpp_reader(db).0.as_ref()?;
    Some(reader.read(file.path(db), request, &|| db.unwind_if_revision_cancelled()))
}

/// `None` if the file has no C++, or if that can't be read.
pub fn unit(db: &dyn Db, file: File) -> Option<&Unit> {
    answer(db, file).as_ref()?.as_deref().ok()
}

/// Why the file's C++ can't be read.
pub fn unavailability(db: &dyn Db, file: File) -> Option<&str> {
    answer(db, file).as_ref()?.as_ref().err().map(String::as_str)
}

/// Whether the file has an `import Cpp`.
pub fn imports_any(db: &dyn Db, file: File) -> bool {
    file.header(db).imports.iter().any(|import| import.package.as_ref().is_some_and(|it| it.kind == NameKind::Cpp))
}

pub(crate) fn entity_of_scope(pool: &Pool, unit: &Unit, scope: DeclId) -> EntityId {
    if scope == DeclId::GLOBAL {
        return pool.namespace(None, Name::CppPackage);
    }
    let decl = &unit[scope];
    let is_namespace = decl.scope().is_some_and(|scope| matches!(scope.kind, ScopeKind::Namespace));
    let kind = if is_namespace { EntityKind::Namespace } else { EntityKind::Class };
    entity(pool, entity_of_scope(pool, unit, decl.parent), kind, pool.name(&decl.name), 0)
}

/// An `overload` from 1 picks one function of the set.
pub(crate) fn entity(pool: &Pool, parent: EntityId, kind: EntityKind, name: Name, overload: u32) -> EntityId {
    pool.entity(EntityKey {
        file: None,
        parent: Some(parent),
        kind,
        name,
        disambiguator: overload,
        enclosing_params: 0,
    })
}

pub(crate) fn scope_of_entity(pool: &Pool, unit: &Unit, entity: EntityId) -> Option<DeclId> {
    let key = pool.key(entity);
    let Some(parent) = key.parent else { return Some(DeclId::GLOBAL) };
    unit.scope_named(scope_of_entity(pool, unit, parent)?, pool.text(key.name))
}

/// What an entity stands for in a file. That is several only for an overload set.
pub fn declarations(db: &dyn Db, file: File, entity: EntityId) -> Vec<&Decl> {
    let (pool, key) = (db.pool(), db.pool().key(entity));
    let Some((unit, parent)) = entity.is_cpp().then(|| unit(db, file)).flatten().zip(key.parent) else {
        return Vec::new();
    };
    let found = match key.kind {
        EntityKind::Namespace | EntityKind::Class => Vec::from_iter(scope_of_entity(pool, unit, entity)),
        _ => scope_of_entity(pool, unit, parent).map_or_else(Vec::new, |it| unit.lookup(it, pool.text(key.name)).found),
    };
    let is_picked = |&(_, number): &(DeclId, u32)| key.disambiguator == 0 || key.disambiguator == number;
    found.into_iter().zip(1..).filter(is_picked).map(|(id, _)| &unit[id]).collect()
}

/// Where a place of the file's translation unit is written.
pub fn locate(db: &dyn Db, file: File, Place { source, line, column }: Place) -> Option<Written> {
    match source {
        Source::Header(index) => Some(Written::InHeader(HeaderPlace {
            path: unit(db, file)?.files.get(index as usize)?.clone(),
            line,
            column,
        })),
        Source::Fragment(index) => fragment_range(db, file, index, Some(line)).map(Written::Inline),
    }
}

/// The declaration that holds a fragment, or in a block string, one line of it.
fn fragment_range(db: &dyn Db, file: File, index: u32, line: Option<u32>) -> Option<TextRange> {
    let source = file.source(db);
    let whole = source.outline_range_to_file(fragments(db, file).get(index as usize)?.1);
    let in_block = || {
        let text = &source.text()[whole];
        let opener = text.find("'''")?;
        let start = opener + text[opener..].match_indices('\n').nth(line?.checked_sub(1)? as usize)?.0 + 1;
        let written = text[start..].lines().next()?;
        let indented = start + written.len() - written.trim_start().len();
        Some(TextRange::at(whole.start() + TextSize::new(indented as u32), TextSize::of(written.trim())))
    };
    Some(in_block().unwrap_or(whole))
}

/// What Clang says of the file's C++, or why it says nothing.
pub(crate) fn diagnostics(db: &dyn Db, file: File) -> Vec<Diagnostic> {
    let unit = match imports_any(db, file).then(|| answer(db, file).as_ref()).flatten() {
        None => return Vec::new(),
        Some(Ok(unit)) => unit,
        Some(Err(reason)) => {
            let message = format!("nothing from C++ is checked: {reason}");
            return vec![Diagnostic::new(kinds::CppUnavailable, fragment_range(db, file, 0, None), message)];
        }
    };
    let describe = |problem: &carbon_cpp::Problem| {
        let kind = match (problem.fragment, problem.is_error) {
            (Some(_), true) => kinds::CppInteropParseError,
            (Some(_), false) => kinds::CppInteropParseWarning,
            (None, true) => kinds::CppInteropDriverError,
            (None, false) => kinds::CppInteropDriverWarning,
        };
        let import = problem.fragment.and_then(|index| fragment_range(db, file, index, None));
        let mut diagnostic = Diagnostic::new(kind, import, problem.message.clone());
        match problem.place.and_then(|place| locate(db, file, place)) {
            Some(Written::Inline(range)) => diagnostic.range = Some(range),
            Some(Written::InHeader(place)) => {
                diagnostic.notes.push(format!("in {}:{}:{}", place.path, place.line, place.column));
                diagnostic.in_header = Some(Box::new(place));
            }
            None => {}
        }
        diagnostic
    };
    let caveat =
        |text: &String| Diagnostic::new(kinds::CppApproximate, fragment_range(db, file, 0, None), text.clone());
    unit.caveats.iter().map(caveat).chain(unit.problems.iter().map(describe)).collect()
}
