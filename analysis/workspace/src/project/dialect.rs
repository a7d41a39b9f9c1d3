//! Settles `--language=auto`.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use carbon_semantics::{Database, File, files_to_link};
use carbon_syntax::ast::{self, AstNode};
use carbon_syntax::{Dialect, DialectSpellings, Header, Outline, Source, SyntaxKind, parse_header};

use super::Project;
use super::core::{declares_core, is_bundled};
use crate::host::Host;
use crate::parallel;

/// For code that any dialect would take.
pub const DEFAULT: Dialect = Dialect::Nightly;

/// Goes by a `Core` from the disk if there is one, and else by `roots` and all that they import.
pub fn of_program(host: &dyn Host, db: &Database, roots: &[File]) -> Dialect {
    let mut voters = files_to_link(db, roots);
    voters.retain(|&file| !is_bundled(db, file));
    let (core, others): (Vec<_>, Vec<_>) = voters.iter().partition(|file| declares_core(file.source(db).text()));
    let among = |files: &[File]| majority(host, files.iter().map(|file| file.source(db)));
    among(&core).or_else(|| among(&others)).unwrap_or(DEFAULT)
}

/// Keeps `auto` what the command line would choose for the open files, without counting again at each keystroke.
#[derive(Default)]
pub(super) struct Election {
    /// What each open file had to say at the last count. Its header decides which other files have a say.
    ballots: HashMap<PathBuf, (DialectSpellings, Header)>,
    edited: HashSet<PathBuf>,
    is_called: bool,
}

impl Election {
    pub(super) fn note_edit(&mut self, path: &Path) {
        self.edited.insert(path.to_owned());
    }

    /// For when other files have changed than the open ones.
    pub(super) fn call(&mut self) {
        self.is_called = true;
    }
}

impl Project {
    /// Chooses the dialect again if the changes since the last call may have changed it.
    pub fn settle_dialect(&mut self) {
        if self.settings.language.dialect().is_some() {
            return;
        }
        let Election { ballots, edited, is_called } = &mut self.election;
        ballots.retain(|path, _| self.open.contains(path));
        for path in edited.drain().filter(|path| self.open.contains(path)) {
            let document = &self.documents[&path];
            let source = document.whole.source(&self.db);
            let ballot = document.is_ordinary().then(|| (spellings(source), parse_header(source.text())));
            *is_called |= ballots.remove(&path) != ballot;
            ballots.extend(ballot.map(|ballot| (path, ballot)));
        }
        if std::mem::take(is_called) {
            self.choose_dialect(&self.open_files());
        }
    }

    /// Settles `auto` by all the files outside `Core`, unless open documents do.
    pub fn choose_dialect_if_unopened(&mut self) {
        if self.open.is_empty() {
            let mut files = self.program.files(&self.db).to_vec();
            files.retain(|&file| !carbon_semantics::unit(&self.db, file).root.is_in_core());
            self.choose_dialect(&files);
        }
    }

    /// Whether `auto` has given the file a dialect that its own spellings speak against. What is found in it may then be
    /// no fault at all.
    pub fn may_misread(&self, file: File) -> bool {
        if self.settings.language.dialect().is_some() {
            return false;
        }
        let source = file.source(&self.db);
        let own = spellings(source);
        let has_other_spelling = || {
            own != DialectSpellings::default() || source.errors().iter().any(|it| it.only_in == Some(self.dialect()))
        };
        winner(own) != Some(self.dialect()) && has_other_spelling()
    }
}

/// `None` for a tie.
pub fn majority<'a>(host: &dyn Host, sources: impl Iterator<Item = &'a Source>) -> Option<Dialect> {
    let votes = parallel::map(host, &Vec::from_iter(sources), |source| spellings(source));
    winner(votes.into_iter().sum())
}

/// Goes by the start of a file, so that it costs next to nothing.
pub fn guess(text: &str) -> Dialect {
    const SAMPLE_BYTES: usize = 4096;
    winner(spellings(&Source::new(&text[..text.floor_char_boundary(SAMPLE_BYTES)]))).unwrap_or(DEFAULT)
}

fn winner(sum: DialectSpellings) -> Option<Dialect> {
    let winner = if sum.nightly > sum.v2026_06 { Dialect::Nightly } else { Dialect::V2026_06 };
    (sum.nightly != sum.v2026_06).then_some(winner)
}

/// The one interface of `Core` whose impls tell the dialects apart.
const ITERATE: &str = "Iterate";

/// The votes of a file: those of its syntax, and those of its use of `Core`.
fn spellings(source: &Source) -> DialectSpellings {
    let written = source.dialect_spellings();
    // Few files have such an impl, and this spares the others a walk.
    if source.text().contains(ITERATE) { written + cursor_spellings(source.outline()) } else { written }
}

/// An impl of `Core.Iterate` takes its cursor by pointer in one dialect, and by reference in the other.
fn cursor_spellings(outline: &Outline) -> DialectSpellings {
    let is_iterate =
        |it: &ast::ImplDecl<'_>| it.constraint().is_some_and(|it| it.node().tokens().any(|it| it.text() == ITERATE));
    let impls = outline.node().descendants().filter_map(ast::ImplDecl::cast).filter(is_iterate);
    let names = impls.flat_map(|it| it.node().descendants()).filter_map(ast::NamePart::cast);
    let vote = |name: ast::NamePart<'_>| {
        if name.name()?.text() != "Next" {
            return None;
        }
        let cursor = name.explicit_params()?.patterns().last()?;
        let is_reference = cursor.node().tokens().any(|token| token.kind() == SyntaxKind::RefKw);
        Some(DialectSpellings { v2026_06: u32::from(!is_reference), nightly: u32::from(is_reference) })
    };
    names.filter_map(vote).sum()
}
