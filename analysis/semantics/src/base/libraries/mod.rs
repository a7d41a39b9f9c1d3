//! Which file each import names. This is settled from the headers alone, so that declaration passes never form a cycle.

mod ambiguity;

use std::cmp::Reverse;
use std::path::Path;

use carbon_diagnostics::Kind;
use carbon_syntax::ast::NameKind;
use carbon_syntax::{LibraryRef, PackageRef};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::db::{Db, File, Program};
use crate::base::kinds;
use crate::base::pool::{EntityId, Name, Pool};
use crate::base::report::Report;
use crate::base::span::Span;

/// What an `import` names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Library {
    /// `Name::Main` for a file that names none.
    pub package: Name,
    /// `None` for the package's default library.
    pub name: Option<Name>,
}

impl Library {
    fn show(self, pool: &Pool) -> String {
        let package = pool.text(self.package);
        match self.name {
            Some(name) if self.package == Name::Main => format!("library {:?}", pool.text(name)),
            Some(name) => format!("library {:?} of package `{package}`", pool.text(name)),
            None => format!("the default library of package `{package}`"),
        }
    }
}

/// A file's place in its program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    /// The library that it declares.
    pub library: Library,
    /// The root scope of its package.
    pub root: EntityId,
    /// It begins with `impl library` or `impl package`.
    pub is_impl: bool,
    /// For an impl file, its library's API file.
    pub api: Option<File>,
    /// The prelude, if the file imports it without saying so.
    pub prelude: Option<File>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Imports {
    /// The file's place in its program.
    pub unit: Unit,
    pub imports: Vec<Import>,
    /// An impl file's API file is missing or unusable.
    pub lacks_api: bool,
    pub reports: Vec<Report>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Import {
    pub library: Library,
    /// `None` if it is missing, on a cycle, or C++. Its names are then unknown.
    pub file: Option<File>,
    pub is_export: bool,
    /// `None` for the prelude.
    pub span: Option<Span>,
}

impl Imports {
    pub fn dependencies(&self) -> impl Iterator<Item = File> {
        self.unit.api.into_iter().chain(self.imports.iter().filter_map(|import| import.file))
    }
}

#[salsa::tracked]
pub(crate) fn imports(db: &dyn Db, file: File) -> Imports {
    let program = file.program(db);
    let known = import_graph(db, program).get(&file).cloned();
    known.unwrap_or_else(|| Resolver { db, apis: &FxHashMap::default() }.resolve(file))
}

/// The file's place in its program.
pub fn unit(db: &dyn Db, file: File) -> Unit {
    unit_of(db, file)
}

/// A query, so that a change of the imports leaves it equal.
#[salsa::tracked(returns(copy))]
fn unit_of(db: &dyn Db, file: File) -> Unit {
    imports(db, file).unit
}

/// Whether the file names a library that no file of its program declares. A workspace is then worth searching.
pub fn has_missing_imports(db: &dyn Db, file: File) -> bool {
    let imports = imports(db, file);
    let is_missing = |import: &Import| import.file.is_none() && import.library.package != Name::CppPackage;
    imports.lacks_api || imports.imports.iter().any(is_missing)
}

/// What to tell of each import in the program of `roots` that could mean either of two files.
pub fn ambiguous_imports(db: &dyn Db, roots: &[File]) -> Vec<String> {
    let reports = files_to_link(db, roots).into_iter().flat_map(|file| &imports(db, file).reports);
    let ambiguous = reports.filter(|report| report.kind == crate::base::kinds::AmbiguousLibrary);
    ambiguous.filter_map(|report| Some(format!("{}; {}", report.message, report.notes.first()?))).collect()
}

/// The files that may define what an API file declares, in the program's order.
#[salsa::tracked(returns(deref))]
pub fn impl_files(db: &dyn Db, api: File) -> Vec<File> {
    impl_files_by_api(db, api.program(db)).get(&api).into_iter().flatten().map(|&(_, file)| file).collect()
}

/// Each with its position in the program.
#[salsa::tracked]
fn impl_files_by_api(db: &dyn Db, program: Program) -> FxHashMap<File, Vec<(usize, File)>> {
    let graph = import_graph(db, program);
    let mut by_api: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for (position, file) in program.files(db).iter().enumerate() {
        if let Some(api) = graph[file].unit.api {
            by_api.entry(api).or_default().push((position, *file));
        }
    }
    by_api
}

/// The files to build along with `roots`: they, all that they import, and the impl files of those libraries.
/// Each comes after the files that it imports.
pub fn files_to_link(db: &dyn Db, roots: &[File]) -> Vec<File> {
    let mut seen = FxHashSet::default();
    let mut order = Vec::new();
    let mut pending: Vec<(File, bool)> = roots.iter().rev().map(|&file| (file, false)).collect();
    while !pending.is_empty() {
        let first_new = order.len();
        while let Some((file, is_ready)) = pending.pop() {
            if is_ready {
                order.push(file);
            } else if seen.insert(file) {
                pending.push((file, true));
                pending.extend(imports(db, file).dependencies().map(|dependency| (dependency, false)));
            }
        }
        let by_api = impl_files_by_api(db, roots[0].program(db));
        let mut wanted: Vec<_> = order[first_new..].iter().filter_map(|api| by_api.get(api)).flatten().collect();
        wanted.sort_unstable_by_key(|(position, _)| position);
        pending.extend(wanted.into_iter().map(|&(_, file)| (file, false)));
    }
    order
}

/// `roots` and the files whose declarations theirs wait for, which those of the prelude are not. Each comes after its
/// imports, and files that don't import each other stand together.
pub fn files_to_declare(db: &dyn Db, roots: &[File]) -> Vec<File> {
    let awaited = |file| {
        let imports = imports(db, file);
        imports.dependencies().filter(|&it| imports.unit.prelude != Some(it))
    };
    let mut order = files_to_link(db, roots);
    let mut needed = FxHashSet::from_iter(roots.iter().copied());
    for &file in order.iter().rev() {
        if needed.contains(&file) {
            needed.extend(awaited(file));
        }
    }
    order.retain(|file| needed.contains(file));
    let mut depths = FxHashMap::default();
    for &file in &order {
        let depth = awaited(file).filter_map(|it| Some(depths.get(&it)? + 1)).max().unwrap_or(0_u32);
        depths.insert(file, depth);
    }
    order.sort_by_key(|file| depths[file]);
    order
}

/// Whether all that the file imports, apart from `Core`, is in its own folder. No file elsewhere could then be nearer.
pub fn imports_only_neighbours(db: &dyn Db, file: File) -> bool {
    let is_near = |other| folder_of(db, other) == folder_of(db, file) || unit(db, other).root.is_in_core();
    !has_missing_imports(db, file) && imports(db, file).dependencies().all(is_near)
}

/// `start` and the files that `next` leads to from there, the nearest first.
pub(crate) fn reachable<I: Iterator<Item = File>>(start: File, next: impl Fn(File) -> I) -> Vec<File> {
    let mut found = vec![start];
    let mut seen = FxHashSet::from_iter([start]);
    let mut visited = 0;
    while let Some(&file) = found.get(visited) {
        found.extend(next(file).filter(|&other| seen.insert(other)));
        visited += 1;
    }
    found
}

/// The files of the `Core` package.
#[salsa::tracked(returns(deref))]
pub(crate) fn core_files(db: &dyn Db, program: Program) -> Vec<File> {
    program.files(db).iter().copied().filter(|&file| unit(db, file).library.package == Name::CorePackage).collect()
}

#[salsa::tracked]
fn import_graph(db: &dyn Db, program: Program) -> FxHashMap<File, Imports> {
    let files = program.files(db);
    let mut apis: FxHashMap<Library, Vec<File>> = FxHashMap::default();
    for &file in files {
        if let (library, false, None) = packaging(db, file)
            && !file.is_deleted(db)
        {
            apis.entry(library).or_default().push(file);
        }
    }
    let resolver = Resolver { db, apis: &apis };
    let mut graph: FxHashMap<_, _> = files.iter().map(|&file| (file, resolver.resolve(file))).collect();
    if !program.options(db).whole_program {
        ambiguity::warn(db, files, &apis, &mut graph);
    }
    let cyclic = files_behind_cycles(&graph);
    for imports in graph.values_mut() {
        let message =
            |library: Library| format!("{} is part of an import cycle, or imports one", library.show(db.pool()));
        for import in &mut imports.imports {
            if import.file.take_if(|file| cyclic.contains(file)).is_some() {
                imports.reports.push(Report::new(kinds::ImportCycleDetected, import.span, message(import.library)));
            }
        }
        imports.unit.prelude.take_if(|file| cyclic.contains(file));
    }
    for (file, imports) in &mut graph {
        if imports.unit.api.take_if(|file| cyclic.contains(file)).is_some() {
            let span = file.header(db).packaging.as_ref().map(|packaging| packaging.range.into());
            let message = "this library's API file is part of an import cycle, or imports one".to_owned();
            imports.reports.push(Report::new(kinds::ImportCycleDetected, span, message));
            imports.lacks_api = true;
        }
    }
    graph
}

/// The files that are on an import cycle or depend on one: those that a topological sort leaves over.
fn files_behind_cycles(graph: &FxHashMap<File, Imports>) -> FxHashSet<File> {
    let mut waiting_for: FxHashMap<File, usize> = FxHashMap::default();
    let mut importers: FxHashMap<File, Vec<File>> = FxHashMap::default();
    for (&file, imports) in graph {
        waiting_for.insert(file, imports.dependencies().count());
        imports.dependencies().for_each(|dependency| importers.entry(dependency).or_default().push(file));
    }
    let mut ready: Vec<File> = waiting_for.extract_if(|_, count| *count == 0).map(|(file, _)| file).collect();
    while let Some(file) = ready.pop() {
        for importer in importers.remove(&file).unwrap_or_default() {
            let count = waiting_for.get_mut(&importer).expect("an importer waits until its last import is ready");
            *count -= 1;
            if *count == 0 {
                waiting_for.remove(&importer);
                ready.push(importer);
            }
        }
    }
    waiting_for.into_keys().collect()
}

fn package_name(pool: &Pool, package: &PackageRef) -> Name {
    match package.kind {
        NameKind::Core => Name::CorePackage,
        NameKind::Cpp => Name::CppPackage,
        _ => pool.name(&package.name),
    }
}

fn library_name(pool: &Pool, library: Option<&LibraryRef>) -> Option<Name> {
    library?.name.as_deref().map(|name| pool.name(name))
}

type Refusal = (&'static Kind, &'static str);

/// The file's library, whether it is an impl file, and what is wrong with its declaration.
fn packaging(db: &dyn Db, file: File) -> (Library, bool, Option<Refusal>) {
    let Some(packaging) = &file.header(db).packaging else {
        return (Library { package: Name::Main, name: None }, false, None);
    };
    let package = packaging.package.as_ref().map(|package| package_name(db.pool(), package));
    let name = library_name(db.pool(), packaging.library.as_ref());
    let refusal = match (package, name) {
        (Some(Name::Main), None) | (None, None) => {
            Some((kinds::ExplicitMainPackage, "the default library of `Main` is declared by having no declaration"))
        }
        (Some(Name::Main), Some(_)) => {
            Some((kinds::ExplicitMainLibrary, "a library of `Main` is declared with `library` alone"))
        }
        (Some(Name::CppPackage), _) => Some((kinds::CppPackageDeclaration, "`Cpp` is reserved for C++ code")),
        _ => None,
    };
    (Library { package: package.unwrap_or(Name::Main), name }, packaging.is_impl, refusal)
}

fn folder_of(db: &dyn Db, file: File) -> &Path {
    Path::new(file.path(db).rsplit_once('/').map_or("", |(folder, _)| folder))
}

/// How many folders are above both files.
fn shared_folders(db: &dyn Db, a: File, b: File) -> usize {
    folder_of(db, a).components().zip(folder_of(db, b).components()).take_while(|(a, b)| a == b).count()
}

struct Resolver<'a> {
    db: &'a dyn Db,
    apis: &'a FxHashMap<Library, Vec<File>>,
}

impl Resolver<'_> {
    fn api_for(&self, importer: File, library: Library) -> Option<File> {
        let candidates = self.apis.get(&library)?;
        if candidates.len() == 1 || importer.program(self.db).options(self.db).whole_program {
            return candidates.first().copied();
        }
        let depth = |file: File| folder_of(self.db, file).components().count();
        // A copy has the longer name, as `geo copy.carbon` does.
        let name_length = |file: File| Path::new(file.path(self.db)).file_name().map(|name| name.len());
        let nearness =
            |&file: &File| (shared_folders(self.db, file, importer), Reverse((depth(file), name_length(file))));
        candidates.iter().rev().copied().max_by_key(nearness)
    }

    fn resolve(&self, file: File) -> Imports {
        let db = self.db;
        let pool = self.db.pool();
        let header = file.header(db);
        let options = file.program(db).options(db);
        let (library, is_impl, refusal) = packaging(db, file);
        let span = header.packaging.as_ref().map(|packaging| Span::from(packaging.range));
        let root = pool.namespace(None, library.package);
        let unit = Unit { library, root, is_impl, api: None, prelude: None };
        let mut result = Imports { unit, imports: Vec::new(), lacks_api: false, reports: Vec::new() };
        let mut report = |kind, span, message: String| result.reports.push(Report::new(kind, span, message));

        let path = file.path(db);
        if let Some((kind, message)) = refusal {
            report(kind, span, message.to_owned());
        } else if options.whole_program && !is_impl && self.api_for(file, library).is_some_and(|first| first != file) {
            let kind = if span.is_some() { kinds::DuplicateLibraryApi } else { kinds::DuplicateMainApi };
            report(kind, span, format!("{} already has an API file", library.show(pool)));
        } else if !path.ends_with(".carbon") || is_impl != path.ends_with(".impl.carbon") {
            let (role, ending) = if is_impl { ("an impl", "`.impl.carbon`") } else { ("an API", "plain `.carbon`") };
            report(kinds::IncorrectExtension, span, format!("the name of {role} file must end in {ending}"));
        }
        if is_impl && refusal.is_none() {
            result.unit.api = self.api_for(file, library);
            result.lacks_api = result.unit.api.is_none();
            if result.lacks_api {
                report(kinds::LibraryApiNotFound, span, format!("{} has no API file", library.show(pool)));
            }
        }

        let prelude = Library { package: Name::CorePackage, name: Some(pool.name("prelude")) };
        if options.import_prelude && library.package != Name::CorePackage {
            result.unit.prelude = self.api_for(file, prelude);
            if result.unit.prelude.is_none() {
                report(kinds::ImportNotFound, None, format!("no file declares {}", prelude.show(pool)));
            }
            result.imports.push(Import { library: prelude, file: result.unit.prelude, is_export: false, span: None });
        }
        for written in &header.imports {
            let package = written.package.as_ref().map(|package| package_name(pool, package));
            let name = library_name(pool, written.library.as_ref());
            let target = Library { package: package.unwrap_or(library.package), name };
            let at = Some(Span::from(written.range));
            let is_cpp = target.package == Name::CppPackage;
            let is_repeated = result.imports.iter().any(|import| import.library == target);
            let refusal = if is_cpp {
                None
            } else if written.inline_code.is_some() {
                Some((kinds::InlineImportNotCpp, "only `Cpp` can be imported inline"))
            } else if is_repeated {
                Some((kinds::RepeatedImport, "this library is already imported"))
            } else {
                refuse_import(library, is_impl || span.is_none(), package, target)
            };
            if let Some((kind, message)) = refusal {
                report(kind, at, message.to_owned());
                continue;
            }
            let found = if is_cpp { None } else { self.api_for(file, target) };
            if found.is_none() && !is_cpp {
                let is_extension = target == Library { package: Name::CorePackage, name: Some(pool.name("spirv")) };
                let advice =
                    if is_extension { "; it needs `extension-builtins = true` in `carbon-analyzer.toml`" } else { "" };
                report(kinds::ImportNotFound, at, format!("no file declares {}{advice}", target.show(pool)));
            }
            result.imports.push(Import { library: target, file: found, is_export: written.is_export, span: at });
        }
        result
    }
}

fn refuse_import(own: Library, sees_own_api: bool, written_package: Option<Name>, target: Library) -> Option<Refusal> {
    let is_own = target == own && written_package != Some(Name::Main);
    Some(if is_own && sees_own_api {
        (kinds::ExplicitImportApi, "a library's own API is visible without an import")
    } else if is_own {
        (kinds::ImportSelf, "a file can't import itself")
    } else if own.package == Name::Main && written_package.is_none() && target.name.is_none() {
        (kinds::ImportMainDefaultLibrary, "the default library of `Main` can't be imported")
    } else if written_package == Some(own.package) {
        (kinds::ImportCurrentPackageByName, "a library of this package is imported with `import library` alone")
    } else if written_package == Some(Name::Main) {
        (kinds::ImportMainPackage, "`Main` can't be imported from another package")
    } else {
        return None;
    })
}
