//! Makes a program of a test file's parts, of the files that it includes, and of a `Core`.

use std::collections::{HashMap, HashSet};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use carbon_cpp::Overlay;
use carbon_diagnostics::Severity;
use carbon_semantics::{Database, Diagnostic, File, Options, Program};
use carbon_syntax::{Dialect, Header, Source, TextRange, TextSize, parse_header};

use super::test_format::{Layout, NAME_PLACEHOLDER, Part};
use super::{Text, dialect, file_name};
use crate::config::allow_list;
use crate::findings::Phase;
use crate::host::Host;
use crate::{files, kinds, scope};

/// Stands between a document's path and a part's name, in the path of the part's file. No real path holds `//`.
const PART_SEPARATOR: &str = "// --- ";

/// Each part holds blanks for all that precedes it, so the parts of a document can be much larger than it is.
const MAX_SIZE_OF_PARTS: usize = 256 << 20;

/// The toolchain's tests in these folders stop before the checker.
const EARLY_PHASES: [(&str, Phase); 2] = [("lex/testdata", Phase::Lex), ("parse/testdata", Phase::Parse)];

pub struct TestProgram {
    pub program: Program,
    pub parts: Vec<(Part, File)>,
    /// Where it has looked for the files that it includes.
    pub include_places: Vec<PathBuf>,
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

/// A file that the program is to have.
struct Member {
    name: String,
    text: Arc<str>,
    test_name: String,
}

/// What many tests have in common, so that it is parsed once: the files of `Core`, and those that they include.
#[derive(Default)]
pub(super) struct SharedTexts(HashMap<Arc<str>, (Source, Header)>);

impl SharedTexts {
    fn parsed(&mut self, text: &Arc<str>) -> (Source, Header) {
        self.0.entry(text.clone()).or_insert_with(|| parsed(text)).clone()
    }
}

fn parsed(text: &Arc<str>) -> (Source, Header) {
    (Source::new(text.clone()), parse_header(text))
}

impl Member {
    fn part(path: &Path, document: &str, part: &Part) -> Member {
        let name = format!("{}{PART_SEPARATOR}{}", file_name(path), part.name);
        Member { name, text: part.text(document).into(), test_name: part.test_name().to_owned() }
    }
}

/// All that a test brings along.
#[derive(Default)]
struct Contents {
    members: Vec<Member>,
    size: usize,
    /// Each with its name.
    headers: Vec<(String, Arc<str>)>,
    clang_arguments: Vec<String>,
    has_custom_core: bool,
    lacks_prelude: bool,
    included: HashSet<PathBuf>,
    include_places: Vec<PathBuf>,
    /// The test's own line that leads to a file that cannot be read, and the path of that file.
    missing: Vec<(TextRange, String)>,
}

impl Contents {
    fn add(&mut self, host: &dyn Host, path: &Path, text: &str, included_by: Option<TextRange>) -> Result<Layout> {
        let layout = Layout::read(&path.file_name().unwrap_or_default().to_string_lossy(), text);
        self.size += layout.parts.iter().map(|part| part.range.end).sum::<usize>();
        ensure!(self.size <= MAX_SIZE_OF_PARTS, "it has too many parts for its size; split the test");
        self.members.extend(layout.parts.iter().map(|part| Member::part(path, text, part)));
        self.headers.extend(layout.headers.iter().map(|part| (part.name.clone(), text[part.range.clone()].into())));
        self.clang_arguments.extend_from_slice(&layout.clang_arguments);
        self.has_custom_core |= layout.has_custom_core;
        self.lacks_prelude |= layout.lacks_prelude;
        self.included.insert(path.to_owned());
        for (written, range) in &layout.includes {
            let places = include_places(path, Path::new(written));
            let found = places.iter().find(|it| host.is_file(it)).cloned();
            let line = included_by.unwrap_or(*range);
            self.include_places.extend(places);
            if found.as_ref().is_some_and(|found| self.included.contains(found)) {
                continue;
            }
            match found.and_then(|found| Some((files::read(host, &found).ok()?, found))) {
                Some((contents, found)) => _ = self.add(host, &found, &contents.text, Some(line))?,
                None => self.missing.push((line, written.clone())),
            }
        }
        Ok(layout)
    }
}

/// Where the file that an `INCLUDE-FILE` line names may be, the nearest first.
pub fn include_places(includer: &Path, written: &Path) -> Vec<PathBuf> {
    let is_plain = scope::is_carbon(written) && written.components().all(|part| matches!(part, Component::Normal(_)));
    let folders = scope::ancestors(includer).skip(1).filter(|folder| is_plain && folder.has_root());
    folders.map(|folder| folder.join(written)).collect()
}

impl TestProgram {
    /// Takes over the program and files of the test's `previous` version, so that only changes are checked.
    /// With no `dialect`, the spellings decide.
    pub(super) fn build(
        host: &dyn Host,
        db: &mut Database,
        shared: &mut SharedTexts,
        (path, text): &Text,
        previous: Option<Program>,
        dialect: Option<Dialect>,
        core: impl FnOnce(Dialect) -> Vec<Text>,
    ) -> Result<TestProgram> {
        let mut contents = Contents::default();
        let layout = contents.add(host, path, text, None)?;
        let options = |dialect| Options { import_prelude: !contents.lacks_prelude, ..Options::of_compiler(dialect) };
        let program = previous.unwrap_or_else(|| Program::create(db, options(dialect::DEFAULT)));
        let mut spare: HashMap<_, _> = program.files(db).iter().map(|&file| (file.path(db).to_owned(), file)).collect();
        let mut files = Vec::new();
        for member in contents.members {
            let is_own = files.len() < layout.parts.len();
            let parsed = if is_own { parsed(&member.text) } else { shared.parsed(&member.text) };
            files.push(place(db, program, &mut spare, member, parsed));
        }
        let parts = layout.parts.iter().cloned().zip(files.iter().copied()).collect();

        let dialect = dialect.or_else(|| dialect::majority(host, db, &files)).unwrap_or(dialect::DEFAULT);
        if !contents.has_custom_core && !contents.lacks_prelude {
            for (path, text) in core(dialect) {
                let parsed = shared.parsed(&text);
                let member = Member { name: file_name(&path), text, test_name: String::new() };
                files.push(place(db, program, &mut spare, member, parsed));
            }
        }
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
        Ok(TestProgram { program, parts, include_places: contents.include_places, layout, phase, missing_includes })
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
fn place(
    db: &mut Database,
    program: Program,
    spare: &mut HashMap<String, File>,
    member: Member,
    (source, mut header): (Source, Header),
) -> File {
    let Member { name, text, test_name } = member;
    // The placeholder stays in the text, so that offsets stay the document's.
    let own_library = header.packaging.iter_mut().map(|packaging| &mut packaging.library);
    let libraries = own_library.chain(header.imports.iter_mut().map(|import| &mut import.library));
    for library in libraries.filter_map(|library| library.as_mut()?.name.as_mut()) {
        *library = library.replace(NAME_PLACEHOLDER, &test_name);
    }
    let Some(file) = spare.remove(&name) else { return File::of_source(db, program, name, source, header) };
    file.update_text_and_header(db, text, header);
    file
}
