//! Trying a rename on a copy of the program. The checker then decides what clashes, shadows or poisons, so the rules
//! of lookup are written only once.

use std::sync::Arc;

use carbon_diagnostics::Severity;
use carbon_semantics::inspect::{Role, Symbol, has_errors_in_declarations, references_and_errors_where};
use carbon_semantics::salsa::Database as _;
use carbon_semantics::{Database, Db, Diagnostic, File, Program, diagnostics, kinds};
use carbon_syntax::{TextRange, TextSize};
use rustc_hash::FxHashMap;

use super::show_place;
use crate::edit::line_number;
use crate::search::{Threads, head_of_family, words_in};
use crate::tokens::without_raw_prefix;

pub(super) struct Trial<'a> {
    db: Database,
    new_name: &'a str,
    /// The copies of the files that can reach the symbol.
    files: Vec<File>,
    changes: FxHashMap<File, Change>,
}

struct Change {
    original: File,
    /// Where the new name was put.
    renamed: Vec<TextSize>,
}

/// One place that has the new name after the rename.
struct Mention {
    file: File,
    offset: TextSize,
    is_renamed: bool,
    /// `None` if it refers to nothing.
    reference: Option<(Symbol, Role)>,
}

impl<'a> Trial<'a> {
    /// `renamed` has all the files that can reach the symbol, with the ranges to replace in each.
    pub(super) fn new(original: &Database, renamed: &[(File, Vec<TextRange>)], new_name: &'a str) -> Trial<'a> {
        let mut db = Database::default();
        let old_program = renamed[0].0.program(original);
        let program = Program::create(&db, old_program.options(original));
        let ranges: FxHashMap<_, _> = renamed.iter().map(|(file, ranges)| (*file, ranges)).collect();
        let mut all = Vec::new();
        let mut files = Vec::new();
        let mut changes = FxHashMap::default();
        for &file in old_program.files(original) {
            let mut text = file.source(original).text().clone();
            let mut starts = Vec::new();
            if let Some(ranges) = ranges.get(&file).filter(|ranges| !ranges.is_empty()) {
                (text, starts) = replaced(&text, ranges, new_name);
            }
            let copy = *all.push_mut(File::copy(&db, program, (original, file), text));
            if ranges.contains_key(&file) {
                files.push(copy);
                changes.insert(copy, Change { original: file, renamed: starts });
            }
        }
        program.update_files(&mut db, all);
        Trial { db, new_name: without_raw_prefix(new_name), files, changes }
    }

    /// Unless the rename `concerns_all`, only the declarations and the bodies that hold the new name are checked, until
    /// one of them has an error.
    pub(super) fn judge(&self, original: &Database, threads: &impl Threads, concerns_all: bool) -> Result<(), String> {
        let name = self.new_name;
        let changes = &self.changes;
        let found = threads.map_files(&self.db, &self.files, |db, file| {
            let (mentions, has_errors) = mentions_in(db, file, name, &changes[&file].renamed);
            (mentions, if concerns_all || has_errors { errors_in(db, file) } else { Vec::new() })
        });
        original.unwind_if_revision_cancelled();

        let mut new_errors = Vec::new();
        for (&file, (_, errors)) in self.files.iter().zip(&found).filter(|(_, (_, errors))| !errors.is_empty()) {
            // A rename keeps every line where it is.
            let key = |db: &Database, file, error: &Diagnostic| {
                (error.kind.code, line_of(db, file, error.range.unwrap_or_default().start()))
            };
            let old_file = changes[&file].original;
            let known: Vec<_> =
                errors_in(original, old_file).iter().map(|error| key(original, old_file, error)).collect();
            new_errors.extend(
                errors.iter().filter(|error| !known.contains(&key(&self.db, file, error))).map(|error| (file, error)),
            );
        }
        let first_of = |wanted| new_errors.iter().find(|(_, error)| error.kind == wanted);
        if let Some(&(file, error)) = first_of(kinds::NameDeclDuplicate) {
            return Err(format!("it would clash with another declaration: {}", self.show_error(file, error)));
        }
        if let Some(&(file, error)) = first_of(kinds::NameUseBeforeDecl) {
            return Err(format!("an earlier lookup has poisoned that name: {}", self.show_error(file, error)));
        }
        self.compare_meanings(found.iter().flat_map(|(mentions, _)| mentions))?;
        new_errors
            .first()
            .map_or(Ok(()), |&(file, error)| Err(format!("it would cause an error: {}", self.show_error(file, error))))
    }

    /// The renamed places must refer to one symbol, and no other place may refer to that.
    fn compare_meanings<'m>(&self, mentions: impl Iterator<Item = &'m Mention> + Clone) -> Result<(), String> {
        let renamed = mentions.clone().filter(|mention| mention.is_renamed).filter_map(|mention| mention.reference);
        let Some((ours, _)) = renamed.min_by_key(|&(_, role)| role != Role::Declaration) else { return Ok(()) };
        for mention in mentions {
            let place = || show_place(&self.db, mention.file, mention.offset);
            match mention.reference {
                Some((symbol, _)) if mention.is_renamed == (symbol == ours) => {}
                Some(_) if mention.is_renamed => {
                    return Err(format!("another `{}` would shadow it at {}", self.new_name, place()));
                }
                Some((_, Role::Declaration)) => {
                    return Err(format!("it would clash with the declaration at {}", place()));
                }
                Some(_) => return Err(format!("it would shadow the `{}` that is meant at {}", self.new_name, place())),
                None => {}
            }
        }
        Ok(())
    }

    fn show_error(&self, file: File, error: &Diagnostic) -> String {
        format!("{} at {}", error.message, show_place(&self.db, file, error.range.unwrap_or_default().start()))
    }
}

fn line_of(db: &dyn Db, file: File, offset: TextSize) -> usize {
    line_number(file.source(db).text(), offset)
}

/// The new text, and where each replacement starts in it.
fn replaced(text: &str, ranges: &[TextRange], replacement: &str) -> (Arc<str>, Vec<TextSize>) {
    let mut result = String::with_capacity(text.len());
    let mut starts = Vec::new();
    let mut copied = TextSize::new(0);
    for range in ranges {
        result.push_str(&text[TextRange::new(copied, range.start())]);
        starts.push(TextSize::of(&result));
        result.push_str(replacement);
        copied = range.end();
    }
    result.push_str(&text[copied.into()..]);
    (result.into(), starts)
}

fn errors_in(db: &dyn Db, file: File) -> Vec<Diagnostic> {
    diagnostics(db, file).iter().filter(|diagnostic| diagnostic.kind.severity == Severity::Error).cloned().collect()
}

/// Also tells whether the declarations, or the bodies with a mention, have errors.
fn mentions_in(db: &dyn Db, file: File, name: &str, renamed: &[TextSize]) -> (Vec<Mention>, bool) {
    let text = file.source(db).text();
    let offsets: Vec<_> = words_in(text, TextRange::up_to(TextSize::of(&**text)), name).collect();
    let (references, has_errors) = references_and_errors_where(db, file, &offsets);
    let mention = |offset| {
        let found = references.binary_search_by_key(&offset, |it| it.range.start()).ok().map(|index| references[index]);
        let reference = found.map(|it| (head_of_family(db, it.symbol), it.role));
        Mention { file, offset, is_renamed: renamed.binary_search(&offset).is_ok(), reference }
    };
    (offsets.into_iter().map(mention).collect(), has_errors || has_errors_in_declarations(db, file))
}
