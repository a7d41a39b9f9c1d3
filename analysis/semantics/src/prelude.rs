//! Which file of the prelude may declare each name. This is settled from the syntax alone, so that a program pays for the
//! declaration passes of only those files whose names it uses.

use carbon_syntax::SyntaxKind;
use carbon_syntax::ast::{self, Decl};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::db::{Db, File};
use crate::libraries::imports;
use crate::pool::Name;
use crate::queries::outline;

#[derive(Default, PartialEq, Eq)]
pub(crate) struct Prelude {
    /// The files whose names it passes on, in the order of their imports.
    pub files: Vec<File>,
    /// A name stands for all the members of its namespace too.
    pub declarers: FxHashMap<Name, SmallVec<[File; 1]>>,
    /// An import has failed, so any name might be missing.
    pub is_incomplete: bool,
}

#[salsa::tracked]
pub(crate) fn prelude(db: &dyn Db, root: File) -> Prelude {
    let mut prelude = Prelude { files: reached(db, root, true), ..Prelude::default() };
    for &file in &prelude.files {
        for name in outline(db, file).file().decls().flat_map(possible_names) {
            let files = prelude.declarers.entry(db.pool().name(name.text())).or_default();
            files.extend((files.last() != Some(&file)).then_some(file));
        }
    }
    let mut all_imports = reached(db, root, false).into_iter().flat_map(|file| &imports(db, file).imports);
    prelude.is_incomplete = all_imports.any(|it| it.file.is_none() && it.library.package == Name::CorePackage);
    prelude
}

/// `root` and the files of `Core` that it imports, directly or not.
fn reached(db: &dyn Db, root: File, only_exports: bool) -> Vec<File> {
    let (mut files, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), vec![root]);
    while let Some(file) = pending.pop() {
        if seen.insert(file) {
            files.push(file);
            let own = imports(db, file).imports.iter().filter(|it| it.library.package == Name::CorePackage);
            pending.extend(own.filter(|it| it.is_export || !only_exports).filter_map(|it| it.file).rev());
        }
    }
    files
}

/// All the names that a declaration at the top of a file adds there, and maybe more.
fn possible_names(decl: Decl<'_>) -> Vec<ast::Name<'_>> {
    match decl {
        Decl::Let(_) | Decl::Var(_) => {
            let identifiers = decl.node().tokens().filter(|token| token.kind() == SyntaxKind::Ident);
            identifiers.filter_map(ast::Name::new).collect()
        }
        _ => decl.name().and_then(|name| name.parts().next()?.name()).into_iter().collect(),
    }
}
