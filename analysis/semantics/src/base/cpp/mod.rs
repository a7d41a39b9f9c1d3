//! The C++ that a file imports: its unit, the way to ask about it, and the places in it.

mod item;

use std::sync::Arc;

use carbon_cpp::{Answer, Place, Problem, Query, Question, Request, Session, Source, Unavailable, Unit};
use carbon_syntax::ast::{self, AstNode, NameKind};
use carbon_syntax::{Import, TextRange, TextSize, literal};

pub use self::item::{Exports, Exposure, Forms, Function, Item};
pub(crate) use self::item::{SharedExposure, namespace, scope_of};
use crate::base::db::{Db, File, outline};
use crate::base::diagnostic::Diagnostic;
use crate::base::kinds;

/// A place in a header.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeaderPlace {
    /// As Clang found it.
    pub path: String,
    /// From 1.
    pub line: u32,
    /// From 1, in bytes.
    pub column: u32,
}

/// Where something of C++ is written.
pub enum Written {
    /// In a file that the Carbon file includes.
    InHeader(HeaderPlace),
    /// In the Carbon file's own inline code.
    Inline(TextRange),
}

/// The code of each import and `inline Cpp`, with its range in the outline.
fn fragments(db: &dyn Db, file: File) -> Vec<(String, TextRange)> {
    let code = |import: &Import| match import.library.as_ref().and_then(|it| it.name.as_deref()) {
        Some(header) if header.starts_with('<') && header.ends_with('>') => {
            format!("#include {}", header.replace('\n', " "))
        }
        Some(header) => format!("#include \"{}\"", header.replace('\n', " ").replace('"', "\\\"")),
        None => import.inline_code.clone().unwrap_or_default(),
    };
    let mut found: Vec<_> = imports(db, file).map(|import| (code(import), import.range)).collect();
    if !found.is_empty() {
        let inline = outline(db, file).file().decls().filter_map(|decl| ast::InlineCppDecl::cast(decl.node()));
        let code = |it: ast::InlineCppDecl<'_>| {
            Some(String::from_utf8_lossy(&literal::string(it.code()?.text())).into_owned())
        };
        found.extend(inline.filter_map(|decl| Some((code(decl)?, decl.range()))));
    }
    found
}

/// It stays equal while the file's C++ does.
#[salsa::tracked]
fn request(db: &dyn Db, file: File) -> Option<Request> {
    let fragments: Vec<_> = fragments(db, file).into_iter().map(|(code, _)| code).collect();
    let request = || Request {
        folder: folder_of(db, file).to_owned(),
        fragments: fragments.clone(),
        overlay: file.program(db).cpp_overlay(db).clone(),
    };
    (!fragments.is_empty()).then(request)
}

#[salsa::tracked(no_eq)]
fn session(db: &dyn Db, file: File) -> Option<Result<Arc<dyn Session>, Unavailable>> {
    let request = request(db, file).as_ref()?;
    let reader = file.program(db).cpp_reader(db).0.as_ref()?;
    Some(reader.read(file.path(db), request, &|| db.unwind_if_revision_cancelled()))
}

/// `None` if the file has no C++, or if that can't be read.
pub fn unit(db: &dyn Db, file: File) -> Option<&Unit> {
    Some(session(db, file).as_ref()?.as_ref().ok()?.unit())
}

/// Why the file's C++ can't be read.
pub fn unavailability(db: &dyn Db, file: File) -> Option<&str> {
    session(db, file).as_ref()?.as_ref().err().map(String::as_str)
}

/// It needs no query of its own, because a session remembers its answers and never changes them.
pub fn ask(db: &dyn Db, file: File, query: &Query) -> Arc<Answer> {
    match session(db, file) {
        Some(Ok(session)) => session.ask(query, &|| db.unwind_if_revision_cancelled()),
        _ => Arc::new(Answer::Unknown),
    }
}

/// The code of each import and `inline Cpp`.
pub(crate) fn code_of(db: &dyn Db, file: File) -> &[String] {
    request(db, file).as_ref().map_or(&[], |request| &request.fragments)
}

/// Whether the file's C++ is more than headers of libraries, and so may define something.
pub fn has_own_code(db: &dyn Db, file: File) -> bool {
    code_of(db, file)
        .iter()
        .flat_map(|code| code.lines())
        .any(|line| !line.starts_with("#include <") && !line.is_empty())
}

/// The names that could follow `folder` in the name of a header. Those of folders end with `/`.
pub fn headers_in(db: &dyn Db, file: File, folder: &str, is_quoted: bool) -> Vec<String> {
    let reader = file.program(db).cpp_reader(db).0.as_ref();
    reader.map(|reader| reader.headers_in(folder_of(db, file), folder, is_quoted)).unwrap_or_default()
}

/// The header that the import at `offset` names.
pub fn header_imported_at(db: &dyn Db, file: File, offset: TextSize) -> Option<HeaderPlace> {
    let is_there = |import: &Import| import.library.is_some() && import.range.contains(offset);
    let index = imports(db, file).position(is_there)?;
    // It has led to none if an earlier import includes the same header.
    let path = unit(db, file)?.first_headers.get(index)?.clone().or_else(|| {
        let question = Question::Header(index as u32);
        match &*ask(db, file, &Query { context: Default::default(), exports: String::new(), question }) {
            Answer::Header(path) => Some(path.clone()),
            _ => None,
        }
    })?;
    Some(HeaderPlace { path, line: 1, column: 1 })
}

fn folder_of(db: &dyn Db, file: File) -> &str {
    // The path of a test's part goes on after that of its document, with `//`.
    let document = file.path(db).split("// ").next().unwrap_or_default();
    document.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub(crate) fn imports(db: &dyn Db, file: File) -> impl Iterator<Item = &Import> {
    file.header(db).imports.iter().filter(|it| it.package.as_ref().is_some_and(|it| it.kind == NameKind::Cpp))
}

/// Whether the file has an `import Cpp`.
pub fn imports_any(db: &dyn Db, file: File) -> bool {
    imports(db, file).next().is_some()
}

/// Where a place of the file's unit is.
pub fn locate(db: &dyn Db, file: File, Place { source, line, column }: Place) -> Option<Written> {
    match source {
        Source::Header(path) => Some(Written::InHeader(HeaderPlace { path, line, column })),
        Source::Fragment(index) => fragment_range(db, file, index, Some(line)).map(Written::Inline),
    }
}

/// The declaration that holds a fragment, or in a block string, one line of it.
fn fragment_range(db: &dyn Db, file: File, index: u32, line: Option<u32>) -> Option<TextRange> {
    let whole = *fragment_ranges(db, file).get(index as usize)?;
    Some(line.map_or(whole, |line| line_of_fragment(file.source(db).text(), whole, line)))
}

/// The line of inline code with a place, or else the import that leads to its header, in the outline's offsets.
pub(crate) fn range_in_outline(db: &dyn Db, file: File, place: &Place) -> Option<TextRange> {
    let fragments = fragments(db, file);
    match &place.source {
        Source::Fragment(index) => {
            let text = outline(db, file).node().text();
            Some(line_of_fragment(text, fragments.get(*index as usize)?.1, place.line))
        }
        Source::Header(path) => {
            let index = unit(db, file)?.first_headers.iter().position(|header| header.as_ref() == Some(path));
            Some(fragments.get(index.unwrap_or_default())?.1)
        }
    }
}

/// The declaration of each import and `inline Cpp`.
pub fn fragment_ranges(db: &dyn Db, file: File) -> Vec<TextRange> {
    fragments(db, file).into_iter().map(|(_, range)| file.source(db).outline_range_to_file(range)).collect()
}

/// A line of the C++ in the declaration at `whole`, or all of that unless it has a block string.
pub fn line_of_fragment(source: &str, whole: TextRange, line: u32) -> TextRange {
    let in_block = || {
        let text = &source[whole];
        let opener = text.find("'''")?;
        let start = opener + text[opener..].match_indices('\n').nth(line.checked_sub(1)? as usize)?.0 + 1;
        let written = text[start..].lines().next()?;
        let indented = start + written.len() - written.trim_start().len();
        Some(TextRange::at(whole.start() + TextSize::new(indented as u32), TextSize::of(written.trim())))
    };
    in_block().unwrap_or(whole)
}

/// What Clang says of the file's C++, or why it says nothing. `exposure` is that of the end of the file.
pub(crate) fn diagnostics(db: &dyn Db, file: File, exposure: &Exposure) -> Vec<Diagnostic> {
    let unavailable = |reason: &str| {
        let message = format!("nothing from C++ is checked: {reason}");
        vec![Diagnostic::new(kinds::CppUnavailable, fragment_range(db, file, 0, None), message)]
    };
    let unit = match session(db, file) {
        None => return Vec::new(),
        Some(Ok(session)) => session.unit(),
        Some(Err(reason)) => return unavailable(reason),
    };
    let query = Query { context: exposure.context.clone(), exports: String::new(), question: Question::Problems };
    let with_exports = query.context.0.iter().any(|exports| !exports.is_empty()).then(|| ask(db, file, &query));
    let problems = match with_exports.as_deref() {
        Some(Answer::Problems(problems)) => problems,
        Some(Answer::Failed(reason)) => return unavailable(reason),
        _ => &unit.problems,
    };
    if let Some(refused) = file.program(db).cpp_overlay(db).refused_arguments.first()
        && problems.iter().any(|problem| problem.is_error)
    {
        let message = format!("the errors in this C++ are left out, since Clang may not be given `{refused}`");
        return vec![Diagnostic::new(kinds::CppApproximate, fragment_range(db, file, 0, None), message)];
    }
    let describe = |problem: &Problem| {
        let kind = match (problem.fragment, problem.is_error) {
            (Some(_), true) => kinds::CppInteropParseError,
            (Some(_), false) => kinds::CppInteropParseWarning,
            (None, true) => kinds::CppInteropDriverError,
            (None, false) => kinds::CppInteropDriverWarning,
        };
        let import = problem.fragment.and_then(|index| fragment_range(db, file, index, None));
        let mut diagnostic = Diagnostic::new(kind, import, problem.message.clone());
        match problem.place.clone().and_then(|place| locate(db, file, place)) {
            Some(Written::Inline(range)) => diagnostic.range = Some(range),
            Some(Written::InHeader(place)) => {
                diagnostic.notes.push(format!("in {}:{}:{}", place.path, place.line, place.column));
                diagnostic.in_header = Some(Box::new(place));
            }
            None => {}
        }
        if problem.missing_header().is_some() {
            let how = "add its folder with `clang-args = [\"-IFOLDER\"]` in `carbon-analyzer.toml`, or with `--clang-arg=-IFOLDER`";
            diagnostic.notes.push(how.to_owned());
        }
        diagnostic
    };
    let caveat =
        |text: &String| Diagnostic::new(kinds::CppApproximate, fragment_range(db, file, 0, None), text.clone());
    unit.caveats.iter().map(caveat).chain(problems.iter().map(describe)).collect()
}
