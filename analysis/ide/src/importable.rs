//! The names that other libraries offer a file, and the imports that bring them in.

use carbon_semantics::inspect::{dependents, header_of, member_in};
use carbon_semantics::pool::{Name, Pool};
use carbon_semantics::{Db, File, Library, unit};
use carbon_syntax::TextSize;
use rustc_hash::FxHashSet;

use crate::edit::{Edit, insert_above, line_end, line_ending};
use crate::outline::{Entry, index};
use crate::spelling::spell_name;
use crate::tokens::without_raw_prefix;

pub(crate) struct Importable<'db> {
    pub file: File,
    pub entry: &'db Entry,
    /// The names that must stand before it.
    pub qualifier: Vec<&'db str>,
    /// `None` if the file can see it already.
    pub import: Option<String>,
}

impl Importable<'_> {
    pub(crate) fn path(&self) -> String {
        [&self.qualifier[..], &[&*self.entry.name]].concat().join(".")
    }
}

/// Each library that `file` may import, with its API file.
pub(crate) fn libraries_for(db: &dyn Db, file: File) -> Vec<(Library, File)> {
    // Importing one of these would make a cycle.
    let above: FxHashSet<_> = dependents(db, file).into_iter().collect();
    let own = unit(db, file).library;
    let usable = |&other: &File| {
        let unit = unit(db, other);
        let is_out_of_reach =
            unit.library.package == Name::Main && (unit.library.name.is_none() || own.package != Name::Main);
        (!unit.is_impl && unit.library != own && !is_out_of_reach && !above.contains(&other))
            .then_some((unit.library, other))
    };
    file.program(db).files(db).iter().filter_map(usable).collect()
}

/// With a `qualifier`, only the names that are written after exactly that.
pub(crate) fn importables<'db>(
    db: &'db dyn Db,
    file: File,
    qualifier: Option<&[&str]>,
    is_wanted: impl Fn(&Entry) -> bool,
) -> Vec<Importable<'db>> {
    let pool = db.pool();
    let own = unit(db, file).library;
    let mut found = Vec::new();
    for (library, api) in libraries_for(db, file) {
        let container = match qualifier {
            Some(names) if library.package == own.package => Some(names.join(".")),
            Some([package, names @ ..]) if *package == pool.text(library.package) => Some(names.join(".")),
            Some(_) => continue,
            None => None,
        };
        let is_placed =
            |entry: &&Entry| entry.is_exported && container.as_ref().is_none_or(|it| **it == *entry.container);
        found.extend(
            index(db, api).iter().filter(is_placed).filter(|entry| is_wanted(entry)).map(|entry| (library, api, entry)),
        );
    }
    found
        .into_iter()
        .map(move |(library, api, entry)| {
            let namespaces = entry.container.split('.').filter(|name| !name.is_empty());
            let name = |text| pool.name(without_raw_prefix(text));
            let scope =
                namespaces.clone().fold(unit(db, api).root, |outer, text| pool.namespace(Some(outer), name(text)));
            let is_visible = member_in(db, file, scope, name(&entry.name)).is_some();
            let package = (library.package != own.package).then(|| pool.text(library.package));
            let import = (!is_visible).then(|| import_declaration(pool, own, library));
            Importable { file: api, entry, qualifier: package.into_iter().chain(namespaces).collect(), import }
        })
        .collect()
}

fn import_declaration(pool: &Pool, own: Library, library: Library) -> String {
    let package = (library.package != own.package).then(|| spell_name(pool, library.package));
    let name = match library.name {
        Some(name) => Some(format!("library {:?}", pool.text(name))),
        None => package.is_none().then(|| "library default".to_owned()),
    };
    format!("import {};", Vec::from_iter(package.into_iter().chain(name)).join(" "))
}

/// Gives what makes the edit for an import declaration, which goes after those that the file has.
pub(crate) fn import_adder(db: &dyn Db, file: File) -> impl Fn(&str) -> Edit {
    let source = file.source(db);
    let text = source.text();
    let header = header_of(db, file);
    let first = source.outline().file().decls().next().map_or(TextSize::new(0), |decl| decl.range().start());
    move |import| {
        let ending = line_ending(text);
        let (end, gap) = match (header.imports.last(), &header.packaging) {
            (Some(last), _) => (last.range.end(), ending.to_owned()),
            (None, Some(packaging)) => (packaging.range.end(), ending.repeat(2)),
            (None, None) => return insert_above(source, first, import),
        };
        // A comment on that line stays with it, but a declaration must come after the import.
        let rest = text[end.into()..line_end(text, end).into()].trim_start();
        Edit::insert(if rest.starts_with("//") { line_end(text, end) } else { end }, format!("{gap}{import}"))
    }
}
