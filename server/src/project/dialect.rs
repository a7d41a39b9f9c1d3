//! Settles `--language=auto`.

use carbon_semantics::{Database, File, files_to_link};
use carbon_syntax::{Dialect, DialectSpellings, Source};

use super::Project;
use super::core::{declares_core, is_bundled};
use crate::threads;

/// For code that any dialect would take.
pub const DEFAULT: Dialect = Dialect::Nightly;

/// Goes by a `Core` from the disk if there is one, and else by `roots` and all that they import.
pub fn of_program(db: &Database, roots: &[File]) -> Dialect {
    let mut voters = files_to_link(db, roots);
    voters.retain(|&file| !is_bundled(db, file));
    let (core, others): (Vec<_>, Vec<_>) = voters.iter().partition(|file| declares_core(file.source(db).text()));
    majority(db, &core).or_else(|| majority(db, &others)).unwrap_or(DEFAULT)
}

impl Project {
    /// Whether `auto` has given the file a dialect that its own spellings speak against. What is found in it may then be
    /// no fault at all.
    pub fn may_misread(&self, file: File) -> bool {
        if self.settings.language.dialect().is_some() {
            return false;
        }
        let source = file.source(&self.db);
        let own = source.dialect_spellings();
        let has_other_spelling = || {
            own != DialectSpellings::default() || source.errors().iter().any(|it| it.only_in == Some(self.dialect()))
        };
        winner(own) != Some(self.dialect()) && has_other_spelling()
    }
}

/// `None` for a tie.
pub fn majority(db: &Database, files: &[File]) -> Option<Dialect> {
    let votes = threads::map_files(db, files, |db, file| file.source(db).dialect_spellings());
    winner(votes.into_iter().sum())
}

/// Goes by the start of a file, so that it costs next to nothing.
pub fn guess(text: &str) -> Dialect {
    const SAMPLE_BYTES: usize = 4096;
    winner(Source::new(&text[..text.floor_char_boundary(SAMPLE_BYTES)]).dialect_spellings()).unwrap_or(DEFAULT)
}

fn winner(sum: DialectSpellings) -> Option<Dialect> {
    let winner = if sum.nightly > sum.v2026_06 { Dialect::Nightly } else { Dialect::V2026_06 };
    (sum.nightly != sum.v2026_06).then_some(winner)
}
