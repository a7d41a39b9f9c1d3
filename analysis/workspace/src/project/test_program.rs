//! Makes a program of a test file's parts, of the files that it includes, and of a `Core`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use carbon_cpp::Overlay;
use carbon_diagnostics::Severity;
use carbon_semantics::{Database, Diagnostic, File, Options, Program};
use carbon_syntax::{Dialect, TextRange, TextSize};

use super::test_contents::{Contents, Member, PART_SEPARATOR};
use super::test_format::{Layout, Part};
use super::test_sharing::Shared;
use super::{Text, dialect};
use crate::config::allow_list;
use crate::findings::Phase;
use crate::host::Host;
use crate::kinds;

/// The toolchain's tests in these folders stop before the checker.
const EARLY_PHASES: [(&str, Phase); 2] = [("lex/testdata", Phase::Lex), ("parse/testdata", Phase::Parse)];

pub struct TestProgram {
    pub program: Program,
    pub parts: Vec<(Part, File)>,
    /// Where it has looked for the files that it includes.
    pub include_places: Vec<Arc<[PathBuf]>>,
    pub layout: Layout,
    phase: Phase,
    missing_includes: Vec<Diagnostic>,
}

/// A diagnostic, and what the test says of it.
pub(super) struct Found {
    pub diagnostic: Diagnostic,
    /// The numbers of the expectations that it meets.
    pub announcements: Vec<usize>,
    pub is_in_failing_part: bool,
}

/// The document that holds a file: the file itself, unless it is a part of a test.
pub fn path_of(db: &Database, file: File) -> &Path {
    let path = file.path(db);
    Path::new(path.split_once(PART_SEPARATOR).map_or(path, |(document, _)| document))
}

impl TestProgram {
    /// Takes over the program and files of the test's `previous` version, so that only changes are checked.
    /// With no `dialect`, the spellings decide.
    pub(super) fn build(
        host: &dyn Host,
        db: &mut Database,
        shared: &mut Shared,
        (path, contents): (&Path, Contents),
        previous: Option<Program>,
        dialect: Option<Dialect>,
        core: impl FnOnce(Dialect) -> Vec<Text>,
    ) -> TestProgram {
        let layout = contents.layout;
        let options = |dialect| Options { import_prelude: !contents.lacks_prelude, ..Options::of_compiler(dialect) };
        let program = previous.unwrap_or_else(|| Program::create(db, options(dialect::DEFAULT)));
        let unshared = program.files(db).iter().filter(|file| file.program(db) == program);
        let mut spare: HashMap<_, _> = unshared.map(|&file| (file.path(db).to_owned(), file)).collect();
        let mut own = contents.members;
        let mut brought: Vec<_> = own.drain(layout.parts.len()..).map(|member| shared.included(member)).collect();
        let mut files: Vec<_> = own.iter().map(|member| place(db, program, &mut spare, member.clone())).collect();
        let parts = layout.parts.iter().cloned().zip(files.iter().copied()).collect();

        let sources = files.iter().map(|file| file.source(db)).chain(brought.iter().map(|member| &member.source));
        let dialect = dialect.or_else(|| dialect::majority(host, sources)).unwrap_or(dialect::DEFAULT);
        if !contents.has_custom_core && !contents.lacks_prelude {
            brought.extend(core(dialect).into_iter().map(|text| shared.of_core(text)));
        }
        let shared_core = shared.take_core(db, options(dialect), &own, &mut brought);
        files.extend(brought.into_iter().map(|member| place(db, program, &mut spare, member)).chain(shared_core));
        program.update_options(db, options(dialect));
        program.update_files(db, files);
        let folder = path.parent().unwrap_or(path);
        let place = |(name, text): (String, _)| (folder.join(name).to_string_lossy().into_owned(), text);
        // A test is no more to be trusted than the rest of its workspace.
        let (arguments, refused) = allow_list::partition(host, &contents.clang_arguments, folder);
        let refused_arguments = refused.into_iter().map(str::to_owned).collect();
        let headers = contents.headers.into_iter().map(place).collect();
        program.update_cpp_overlay(db, Overlay { headers, arguments, refused_arguments });
        spare.into_values().for_each(|file| file.update_text(db, ""));

        let missing = |(line, path): (TextRange, String)| {
            let message = format!("no folder above the test holds `{}`", path.escape_debug());
            kinds::diagnostic(kinds::MissingInclude, line, message)
        };
        let missing_includes = contents.missing.into_iter().map(missing).collect();
        let early = EARLY_PHASES.iter().find(|(name, _)| path.ancestors().any(|folder| folder.ends_with(name)));
        let phase = early.map_or(Phase::Check, |&(_, phase)| phase);
        TestProgram { program, parts, include_places: contents.include_places, layout, phase, missing_includes }
    }

    pub fn file_at(&self, offset: TextSize) -> Option<File> {
        let offset = usize::from(offset);
        self.parts.iter().find(|(part, _)| (part.range.start..=part.range.end).contains(&offset)).map(|&(_, file)| file)
    }

    /// What `find` says of the parts and the test does not expect, and the number of errors that it does expect.
    pub fn unexpected(
        &self,
        db: &Database,
        whole: File,
        find: impl Fn(File) -> Vec<Diagnostic>,
    ) -> (Vec<Diagnostic>, usize) {
        let mut unexpected = self.missing_includes.clone();
        let mut expected_errors = 0;
        for Found { diagnostic, announcements, is_in_failing_part } in self.found(db, whole, find) {
            if is_in_failing_part || !announcements.is_empty() {
                expected_errors += usize::from(diagnostic.kind.severity == Severity::Error);
            } else {
                unexpected.push(diagnostic);
            }
        }
        (unexpected, expected_errors)
    }

    /// What `find` says of the parts, as if it were about the `whole` document.
    pub(super) fn found(&self, db: &Database, whole: File, find: impl Fn(File) -> Vec<Diagnostic>) -> Vec<Found> {
        let mut found = Vec::new();
        for (part, file) in &self.parts {
            for mut diagnostic in self.phase.diagnostics(db, *file, &find) {
                let offset = diagnostic.range.map(TextRange::start);
                let announcements = self.layout.announcements(part, offset, diagnostic.kind.code).collect();
                diagnostic.range.get_or_insert(TextRange::empty(TextSize::new(part.range.start as u32)));
                let is_part = |file: File| self.parts.iter().any(|&(_, part)| part == file);
                diagnostic.labels.iter_mut().filter(|label| is_part(label.file)).for_each(|label| label.file = whole);
                found.push(Found { diagnostic, announcements, is_in_failing_part: part.should_fail() });
            }
        }
        found
    }
}

/// The file for a member, which is one of the `spare` ones if that has its name.
fn place(db: &mut Database, program: Program, spare: &mut HashMap<String, File>, member: Member) -> File {
    let Member { name, source, header } = member;
    let Some(file) = spare.remove(&name) else { return File::of_source(db, program, name, source, header) };
    file.update_text_and_header(db, source.text().clone(), header);
    file
}
