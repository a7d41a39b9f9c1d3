//! Renaming a symbol, with all that must share its name.

mod library;
mod trial;
mod unresolved;

use carbon_semantics::inspect::{Reference, Role, Symbol, reference_at};
use carbon_semantics::pool::{EntityKind, Name};
use carbon_semantics::{Database, Db, File, unit};
use carbon_syntax::{SyntaxKind, TextRange, TextSize};

use self::trial::Trial;
use crate::edit::{Edit, line_number};
use crate::search::{Search, Threads, head_of_family, words_in};
use crate::spelling::{is_keyword, token_kind};
use crate::tokens::without_raw_prefix;

/// The name at `offset`, or why it can't be renamed.
pub fn renameable_at(db: &dyn Db, file: File, offset: TextSize) -> Result<TextRange, String> {
    match library::library_at(db, file, offset) {
        Some(library) => library.map(|(range, _)| range),
        None => renameable(db, file, offset).map(|reference| reference.range),
    }
}

fn renameable(db: &dyn Db, file: File, offset: TextSize) -> Result<Reference, String> {
    let reference = reference_at(db, file, offset).ok_or("there is no known name at the cursor")?;
    let pool = db.pool();
    let written = &file.source(db).text()[reference.range];
    if reference.role == Role::Implied || is_keyword(written) {
        return Err(format!("`{written}` is part of the language"));
    }
    let head = head_of_family(db, reference.symbol);
    let (Symbol::Entity(entity) | Symbol::Parameter { owner: entity, .. }) = head else { return Ok(reference) };
    let key = pool.key(entity);
    let is_entry_point = key.kind == EntityKind::Function
        && (key.name, key.parent) == (Name::Run, Some(pool.namespace(None, Name::Main)))
        && head == Symbol::Entity(entity);
    match () {
        _ if key.parent.is_none() => Err(format!("`{written}` is a package, which can't be renamed")),
        _ if entity.is_cpp() => Err(format!("`{written}` is declared in C++")),
        _ if is_entry_point => Err("`Run` is the program's entry point".to_owned()),
        _ if entity.is_in_core() && !unit(db, file).root.is_in_core() => {
            Err(format!("the name `{written}` is set by `{}`", pool.show_entity(entity)))
        }
        _ => Ok(reference),
    }
}

/// The edits by file, or why the new name is refused.
pub fn rename(
    db: &Database,
    threads: &impl Threads,
    file: File,
    offset: TextSize,
    new_name: &str,
) -> Result<Vec<(File, Vec<Edit>)>, String> {
    if let Some(library) = library::library_at(db, file, offset) {
        return library::rename_library(db, library?.1, new_name);
    }
    let search = Search::for_family(db, file, renameable(db, file, offset)?.symbol);
    match token_kind(new_name) {
        Some(SyntaxKind::Ident) if without_raw_prefix(new_name) == search.name => return Ok(Vec::new()),
        Some(SyntaxKind::Ident) => {}
        Some(kind) if kind.is_word() && kind != SyntaxKind::Underscore => {
            return Err(format!("`{new_name}` is a reserved word; `r#{new_name}` can be a name"));
        }
        _ => return Err(format!("`{}` is not an identifier", new_name.escape_debug())),
    }

    let refusal = |problem| format!("`{}` can't be renamed to `{new_name}`: {problem}", search.name);
    if let Some(problem) = unresolved::objection(db, threads, file, &search, without_raw_prefix(new_name)) {
        return Err(refusal(problem));
    }
    let files = search.files(db);
    let found = threads.map_files(db, &files, |db, file| {
        let namesakes = search.namesakes_in(db, file);
        let has_struct_field = namesakes.iter().any(|it| matches!(it.symbol, Symbol::StructField { .. }));
        (Vec::from_iter(search.select(db, namesakes).iter().map(|it| it.range)), has_struct_field)
    });
    let is_field = match search.symbol {
        Symbol::Entity(entity) => db.pool().key(entity).kind == EntityKind::Field,
        symbol => matches!(symbol, Symbol::StructField { .. }),
    };
    let is_local = matches!(search.symbol, Symbol::Local { .. } | Symbol::Parameter { .. });
    let has_templates = || any_file_holds(db, file, "template");
    // A struct converts by the names of its fields, even in a file that never writes them, or in a template.
    let concerns_all = is_field && (found.iter().any(|it| it.1) || has_templates());
    let renamed: Vec<_> = files.into_iter().zip(found.into_iter().map(|it| it.0)).collect();
    if concerns_all || is_in_use(db, file, without_raw_prefix(new_name)) {
        // A template looks up names for its callers, which need not write them.
        let concerns_all = concerns_all || !is_local && has_templates();
        Trial::new(db, &renamed, new_name).judge(db, threads, concerns_all).map_err(refusal)?;
    }

    let edits = |ranges: Vec<TextRange>| ranges.into_iter().map(|range| Edit::replace(range, new_name)).collect();
    Ok(renamed
        .into_iter()
        .filter(|(_, ranges)| !ranges.is_empty())
        .map(|(file, ranges)| (file, edits(ranges)))
        .collect())
}

/// A name that stands nowhere in the program, and that the language gives no meaning, can't clash, shadow or poison.
fn is_in_use(db: &dyn Db, file: File, name: &str) -> bool {
    db.pool().name(name).is_well_known() || any_file_holds(db, file, name)
}

/// Whether any file of the program of `file` does.
fn any_file_holds(db: &dyn Db, file: File, word: &str) -> bool {
    file.program(db).files(db).iter().any(|&file| holds_word(db, file, word))
}

fn holds_word(db: &dyn Db, file: File, word: &str) -> bool {
    let text = file.source(db).text();
    words_in(text, TextRange::up_to(TextSize::of(&**text)), word).next().is_some()
}

fn show_place(db: &dyn Db, file: File, offset: TextSize) -> String {
    let name = file.path(db).rsplit('/').next().unwrap_or_default().trim_start_matches([' ', '-']);
    format!("{name}:{}", line_number(file.source(db).text(), offset))
}
