//! Renaming a library: its declaration, those of its impl files, and the imports of it.

use carbon_semantics::inspect::{dependents, header_of, imports_of};
use carbon_semantics::{Db, File, Library, unit};
use carbon_syntax::{LibraryRef, TextRange, TextSize};

use crate::edit::Edit;

/// The places in the file that name a library: each between its quotes, with the library's API file.
fn mentions(db: &dyn Db, file: File) -> Vec<(TextRange, File)> {
    let text = file.source(db).text();
    let inside = |library: &LibraryRef| {
        let name = text[library.range].strip_prefix('"')?.strip_suffix('"')?;
        Some(TextRange::at(library.range.start() + TextSize::of('"'), TextSize::of(name)))
    };
    let header = header_of(db, file);
    let unit = unit(db, file);
    let own = if unit.is_impl { unit.api } else { Some(file) };
    let declared = header.packaging.as_ref().and_then(|it| inside(it.library.as_ref()?)).zip(own);
    let imported = imports_of(db, file).filter_map(|import| {
        let written =
            header.imports.iter().find(|it| import.range.is_some_and(|range| it.range.contains_range(range)))?;
        inside(written.library.as_ref()?).zip(import.file)
    });
    declared.into_iter().chain(imported).collect()
}

/// The name of the library at `offset`, and its API file.
pub(super) fn library_at(db: &dyn Db, file: File, offset: TextSize) -> Option<Result<(TextRange, File), String>> {
    let (range, api) = mentions(db, file).into_iter().find(|(range, _)| range.contains_inclusive(offset))?;
    let is_foreign = unit(db, api).root.is_in_core() && !unit(db, file).root.is_in_core();
    Some(if is_foreign { Err("this library is part of `Core`".to_owned()) } else { Ok((range, api)) })
}

pub(super) fn rename_library(db: &dyn Db, api: File, new_name: &str) -> Result<Vec<(File, Vec<Edit>)>, String> {
    if new_name.is_empty() || new_name.contains(|it: char| it == '"' || it == '\\' || it.is_control()) {
        return Err(format!("`{}` can't stand between the quotes of a library's name", new_name.escape_debug()));
    }
    let renamed = Library { name: Some(db.pool().name(new_name)), ..unit(db, api).library };
    if let Some(other) = api.program(db).files(db).iter().find(|&&it| it != api && unit(db, it).library == renamed) {
        let path = other.path(db).rsplit('/').next().unwrap_or_default();
        return Err(format!("{path} declares a library \"{new_name}\" already"));
    }
    let edits = |file| {
        let ranges = mentions(db, file).into_iter().filter(|&(_, named)| named == api);
        (file, Vec::from_iter(ranges.map(|(range, _)| Edit::replace(range, new_name))))
    };
    Ok(dependents(db, api).into_iter().map(edits).filter(|(_, edits)| !edits.is_empty()).collect())
}
