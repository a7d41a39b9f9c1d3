//! The precompiled head of a unit, from the cache or newly made.
//!
//! Only instantiation needs the bodies of a library's functions. So while one thread precompiles the whole head, another
//! does so without them, which is sooner done, and answers the first questions meanwhile.

use std::fs;
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::SystemTime;

use carbon_cpp::Unavailable;
use carbon_lir::{read_frame, write_frame};
use clang_sys::*;
use serde::{Deserialize, Serialize};
use tempfile::TempPath;

use super::ffi::{Library, TranslationUnit, Unsaved};
use super::libraries::{self, Part, System, wants_gnu_library};
use super::problems::Findings;
use crate::cpp::cache::{self, Stamps};
use crate::cpp::code::is_forced_header;
use crate::cpp::inputs::Sources;
use crate::cpp::messages::Job;
use crate::cpp::text::{OWN_CODE, Text, marked};

/// The official compiler's dialect.
const DIALECT: &str = "-std=gnu++17";
const FOR_READING: [&str; 4] =
    ["-xc++-header", "-ferror-limit=100", "-fparse-all-comments", "-fpch-instantiate-templates"];

/// The name of the file that holds the head, in the folder of the Carbon file.
pub const HEAD: &str = "<imported C++>";

pub struct Headers {
    pub summary: Summary,
    /// One that is not for the cache is removed with this.
    _file: Option<TempPath>,
    whole: Making,
}

/// The whole head, if it is on its way. Dropping this waits for it, so that it reaches the cache.
#[derive(Default)]
struct Making(Option<JoinHandle<Result<Headers, Unavailable>>>);

impl Drop for Making {
    fn drop(&mut self) {
        _ = self.0.take().map(JoinHandle::join);
    }
}

/// All that is known of the head without parsing it again.
#[derive(Clone, Serialize, Deserialize)]
pub struct Summary {
    pub precompiled: PathBuf,
    /// The arguments that choose the C++ library.
    pub library: Vec<String>,
    pub findings: Findings,
    pub lacking: Vec<Part>,
    pub target: TargetFacts,
    /// `None` if it must not be kept.
    pub stamps: Option<Stamps>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct TargetFacts {
    pub has_long_of_64_bits: bool,
    pub is_char_signed: bool,
    /// Clang's symbols then start with `_`, which LLVM adds again.
    pub is_apple: bool,
}

/// All the arguments that say what the C++ means.
pub fn arguments(library: &[String], given: &[String]) -> Vec<String> {
    [&[DIALECT.to_owned()], library, given, &System::of(given).arguments()].concat()
}

/// The files that Clang doesn't read from the disk.
pub fn overlays(job: &Job) -> Vec<Unsaved> {
    let unsaved = job.unsaved().map(|(path, text)| (path.to_owned(), text.to_owned()));
    System::of(&job.invocation.arguments).patches().into_iter().chain(unsaved).collect()
}

impl Headers {
    pub fn of(library: Library, job: &Job) -> Result<Headers, Unavailable> {
        let text = Text::new(&job.request.fragments);
        let mut head = Head {
            job: job.clone(),
            text: text.head() + &marked(OWN_CODE, 1, &questions()),
            folder: job.request.folder.clone(),
            given: job.invocation.arguments.clone(),
        };
        // Then files in all folders can share it.
        if text.has_only_library_headers() && !head.given.iter().any(|it| is_forced_header(it)) {
            head.folder = "/".to_owned();
            head.given.retain(|argument| !argument.starts_with("-iquote"));
        }
        let key = (&head.text, &head.folder, &head.given, &job.invocation.toolchain_library);
        let manifest = cache::path(&key, "headers");
        if let Some(summary) = manifest.as_deref().and_then(|path| cached(path, job)) {
            return Ok(Headers { summary, _file: None, whole: Making::default() });
        }
        let copy = head.clone();
        let build_whole =
            move |library| Builder { library, head: &copy, skips_bodies: false }.build(manifest.as_deref());
        // Inline code is instantiated at once.
        let can_wait = text.has_only_library_headers() && text.includes_any() && !text.has_tail();
        if !can_wait || thread::available_parallelism().is_ok_and(|cores| cores.get() == 1) {
            return build_whole(library);
        }
        let whole = Making(Some(library.spawn(build_whole).ok_or("cannot start a thread for libclang")?));
        let mut headers = Headers { whole, ..Builder { library, head: &head, skips_bodies: true }.build(None)? };
        // The user's own functions may have errors.
        let whole = headers.summary.findings.has_users_headers.then(|| headers.wait_for_bodies()).flatten();
        whole.unwrap_or(Ok(headers))
    }

    /// The whole head, unless this is it.
    pub fn wait_for_bodies(&mut self) -> Option<Result<Headers, Unavailable>> {
        Some(self.whole.0.take()?.join().unwrap_or_else(|_| Err("libclang's thread has failed".to_owned())))
    }
}

fn cached(manifest: &Path, job: &Job) -> Option<Summary> {
    let summary: Summary = read_frame(&mut &fs::read(manifest).ok()?[..]).ok()??;
    let stamps = summary.stamps.as_ref()?;
    let is_current = stamps.are_current() && !job.unsaved().any(|(path, _)| stamps.covers(path));
    (is_current && cache::touch(&summary.precompiled) && cache::touch(manifest)).then_some(summary)
}

/// What is precompiled, and how.
#[derive(Clone)]
struct Head {
    job: Job,
    text: String,
    folder: String,
    given: Vec<String>,
}

struct Builder<'a> {
    library: Library,
    head: &'a Head,
    skips_bodies: bool,
}

impl Builder<'_> {
    /// With a manifest, the result may go to the cache.
    fn build(self, manifest: Option<&Path>) -> Result<Headers, Unavailable> {
        let start = SystemTime::now();
        let (library, parsed) = self.choose_library()?;
        let findings = Findings::of(&parsed);
        let file = cache::folder().and_then(|folder| tempfile::Builder::new().suffix(".pch").tempfile_in(folder).ok());
        let file = file.map_or_else(tempfile::NamedTempFile::new, Ok);
        let mut path = file.map_err(|error| format!("cannot make a temporary file: {error}"))?.into_temp_path();
        let sources = Sources {
            folder: Path::new(&self.head.folder),
            code: std::slice::from_ref(&self.head.text),
            arguments: &self.head.given,
            headers: &findings.files,
            problems: &findings.problems,
        };
        let library_path = self.library.path();
        let (is_saved, stamps) = thread::scope(|scope| {
            let stamps = scope.spawn(|| Stamps::take(sources.inputs().into_iter().chain(library_path), start));
            (parsed.save(&path), stamps.join().ok().flatten())
        });
        if !is_saved {
            return Err(format!("libclang cannot write `{}`", path.display()));
        }
        let facts = facts_of(&parsed);
        let holds = |fact: &str| facts.iter().any(|it| it == fact);
        let lacking: Vec<_> = Part::ALL.into_iter().filter(|&part| holds(&lack_of(part))).collect();
        // Installing what is missing would change none of the stamps.
        let is_complete = lacking.iter().all(|&part| part == Part::Libcxx && wants_gnu_library(&self.head.given))
            && !System::of(&self.head.given).has_stand_in();
        let stamps = stamps.filter(|it| is_complete && !self.head.job.unsaved().any(|(path, _)| it.covers(path)));
        let target = TargetFacts {
            has_long_of_64_bits: holds("long_has_64_bits"),
            is_char_signed: !holds("char_is_unsigned"),
            is_apple: parsed.triple().contains("-apple-"),
        };
        let summary = Summary { precompiled: path.to_path_buf(), library, findings, lacking, target, stamps };
        let is_kept = manifest.is_some_and(|manifest| summary.stamps.is_some() && keep(&summary, manifest));
        path.disable_cleanup(is_kept);
        Ok(Headers { summary, _file: Some(path), whole: Making::default() })
    }

    /// Parses with the best C++ library that there is.
    fn choose_library(&self) -> Result<(Vec<String>, TranslationUnit), Unavailable> {
        let system = System::of(&self.head.given);
        let toolchain = &self.head.job.invocation.toolchain_library;
        let parse_with = |library: Vec<String>| self.parse(&library).map(|parsed| (library, parsed));
        if !wants_gnu_library(&self.head.given) {
            if !toolchain.is_empty() {
                let (library, parsed) = parse_with(libraries::in_folders(toolchain))?;
                // It may be too new for libclang, which the system's is not.
                if !has_errors_in(&parsed, toolchain) {
                    return Ok((library, parsed));
                }
            }
            let (library, parsed) = parse_with(system.libcxx())?;
            if !facts_of(&parsed).contains(&lack_of(Part::Libcxx)) {
                return Ok((library, parsed));
            }
        }
        parse_with(system.gnu_library())
    }

    fn parse(&self, library: &[String]) -> Result<TranslationUnit, Unavailable> {
        let arguments = [FOR_READING.map(str::to_owned).to_vec(), arguments(library, &self.head.given)].concat();
        let files = [vec![(Path::new(&self.head.folder).join(HEAD), self.head.text.clone())], overlays(&self.head.job)]
            .concat();
        let skipping = if self.skips_bodies { CXTranslationUnit_SkipFunctionBodies } else { 0 };
        let flags = CXTranslationUnit_ForSerialization | CXTranslationUnit_Incomplete | skipping;
        self.library
            .parse(&arguments, &files, flags)
            .ok_or_else(|| "libclang failed on it, or on its arguments".to_owned())
    }
}

fn keep(summary: &Summary, manifest: &Path) -> bool {
    let mut bytes = Vec::new();
    let is_written = write_frame(&mut bytes, summary).and_then(|()| cache::write(manifest, &bytes)).is_ok();
    cache::trim();
    is_written
}

/// C++ that declares a function for each fact that holds of the target and its libraries.
fn questions() -> String {
    let lacks = Part::ALL.map(|part| (format!("!__has_include(<{}>)", part.header()), lack_of(part)));
    let target = [("__SIZEOF_LONG__ == 8", "long_has_64_bits"), ("defined __CHAR_UNSIGNED__", "char_is_unsigned")];
    let facts = lacks.into_iter().chain(target.map(|(condition, name)| (condition.to_owned(), name.to_owned())));
    let facts: String = facts.map(|(condition, name)| format!("#if {condition}\nvoid {name}();\n#endif\n")).collect();
    format!("namespace __carbon_facts {{\n{facts}}}")
}

fn lack_of(part: Part) -> String {
    format!("lacks_part_{}", part as usize)
}

/// Those of the [`questions`] that hold.
fn facts_of(parsed: &TranslationUnit) -> Vec<String> {
    let facts = parsed.root().children().into_iter().rfind(|it| it.name() == "__carbon_facts");
    facts.into_iter().flat_map(|facts| facts.children()).map(|fact| fact.name()).collect()
}

fn has_errors_in(parsed: &TranslationUnit, folders: &[PathBuf]) -> bool {
    let is_inside = |file: &str| folders.iter().any(|folder| Path::new(file).starts_with(folder));
    parsed.diagnostics().iter().any(|it| it.is_error && is_inside(&it.location.file))
}
