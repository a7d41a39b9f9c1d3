//! Where to look for a name of the prelude. This is settled from the text alone, so that a program pays for parsing and
//! checking only those files whose names it uses.

use crate::base::db::{Db, File};
use crate::base::libraries::{imports, reachable};
use crate::base::pool::Name;

const INTRODUCERS: &[&str] = &["alias ", "choice ", "class ", "constraint ", "fn ", "interface ", "namespace "];

#[derive(PartialEq, Eq)]
pub(crate) struct Prelude {
    /// The files whose names it passes on.
    pub files: Vec<File>,
    /// An import has failed, so any name might be missing.
    pub is_incomplete: bool,
}

#[salsa::tracked]
pub(crate) fn prelude(db: &dyn Db, root: File) -> Prelude {
    let mut all_imports = reached(db, root, false).into_iter().flat_map(|file| &imports(db, file).imports);
    let is_incomplete = all_imports.any(|it| it.file.is_none() && it.library.package == Name::CorePackage);
    Prelude { files: reached(db, root, true), is_incomplete }
}

/// The prelude's files that spell `name`. Those that seem to declare it come first.
#[salsa::tracked(returns(deref))]
pub(crate) fn files_spelling(db: &dyn Db, root: File, name: Name) -> Vec<File> {
    let name = db.pool().text(name);
    let mut found = Vec::new();
    let finder = memchr::memmem::Finder::new(name);
    for &file in &prelude(db, root).files {
        let text = file.source(db).text().as_bytes();
        let is_whole = |&start: &usize| !text.get(start + name.len()).is_some_and(u8::is_ascii_alphanumeric);
        let mut starts = finder.find_iter(text).filter(is_whole).peekable();
        if starts.peek().is_some() {
            let is_declared = |start: usize| INTRODUCERS.iter().any(|it| text[..start].ends_with(it.as_bytes()));
            found.push((!starts.any(is_declared), file));
        }
    }
    found.sort_by_key(|&(is_mere_use, _)| is_mere_use);
    found.into_iter().map(|(_, file)| file).collect()
}

/// `root` and the files of `Core` that it imports, directly or not.
fn reached(db: &dyn Db, root: File, only_exports: bool) -> Vec<File> {
    reachable(root, |file| {
        let own = imports(db, file).imports.iter().filter(|it| it.library.package == Name::CorePackage);
        own.filter(|it| it.is_export || !only_exports).filter_map(|it| it.file)
    })
}
