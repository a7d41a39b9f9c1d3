//! The precompiled head of a unit, from the cache or newly made.

use std::fs;
use std::path::{Path, PathBuf};
use std::thread;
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
        let mut builder = Builder {
            library,
            job,
            text: text.head() + &marked(OWN_CODE, 1, &questions()),
            folder: &job.request.folder,
            given: job.invocation.arguments.clone(),
            skips_bodies: text.has_only_library_headers(),
        };
        // Then files in all folders can share it.
        if builder.skips_bodies && !builder.given.iter().any(|it| is_forced_header(it)) {
            builder.folder = "/";
            builder.given.retain(|argument| !argument.starts_with("-iquote"));
        }
        let key = (&builder.text, builder.folder, &builder.given, &job.invocation.toolchain_library);
        let manifest = cache::path(&key, "headers");
        match manifest.as_deref().and_then(|path| cached(path, job)) {
            Some(summary) => Ok(Headers { summary, _file: None }),
            None => builder.build(manifest.as_deref()),
        }
    }
}

fn cached(manifest: &Path, job: &Job) -> Option<Summary> {
    let summary: Summary = read_frame(&mut &fs::read(manifest).ok()?[..]).ok()??;
    let stamps = summary.stamps.as_ref()?;
    let is_current = stamps.are_current() && !job.unsaved().any(|(path, _)| stamps.covers(path));
    (is_current && cache::touch(&summary.precompiled) && cache::touch(manifest)).then_some(summary)
}

struct Builder<'a> {
    library: Library,
    job: &'a Job,
    text: String,
    folder: &'a str,
    given: Vec<String>,
    /// Those of a library have no errors, and take most of the time.
    skips_bodies: bool,
}

impl Builder<'_> {
    fn build(mut self, manifest: Option<&Path>) -> Result<Headers, Unavailable> {
        let start = SystemTime::now();
        let (library, mut parsed) = self.choose_library()?;
        let mut findings = Findings::of(&parsed);
        if self.skips_bodies && findings.has_users_headers {
            self.skips_bodies = false;
            parsed = self.parse(&library)?;
            findings = Findings::of(&parsed);
        }
        let file = cache::folder().and_then(|folder| tempfile::Builder::new().suffix(".pch").tempfile_in(folder).ok());
        let file = file.map_or_else(tempfile::NamedTempFile::new, Ok);
        let mut path = file.map_err(|error| format!("cannot make a temporary file: {error}"))?.into_temp_path();
        let sources = Sources {
            folder: Path::new(self.folder),
            code: std::slice::from_ref(&self.text),
            arguments: &self.given,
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
        let lacking: Vec<_> = Part::ALL.into_iter().filter(|&part| lacks(&parsed, part)).collect();
        // Installing what is missing would change none of the stamps.
        let is_complete = lacking.iter().all(|&part| part == Part::Libcxx && wants_gnu_library(&self.given))
            && !System::of(&self.given).has_stand_in();
        let stamps = stamps.filter(|it| is_complete && !self.job.unsaved().any(|(path, _)| it.covers(path)));
        let target = TargetFacts {
            has_long_of_64_bits: declares(&parsed, "long_has_64_bits"),
            is_char_signed: !declares(&parsed, "char_is_unsigned"),
            is_apple: parsed.triple().contains("-apple-"),
        };
        let summary = Summary { precompiled: path.to_path_buf(), library, findings, lacking, target, stamps };
        let is_kept = manifest.is_some_and(|manifest| summary.stamps.is_some() && keep(&summary, manifest));
        path.disable_cleanup(is_kept);
        Ok(Headers { summary, _file: Some(path) })
    }

    /// Parses with the best C++ library that there is.
    fn choose_library(&self) -> Result<(Vec<String>, TranslationUnit), Unavailable> {
        let system = System::of(&self.given);
        let toolchain = &self.job.invocation.toolchain_library;
        let parse_with = |library: Vec<String>| self.parse(&library).map(|parsed| (library, parsed));
        if !wants_gnu_library(&self.given) {
            if !toolchain.is_empty() {
                let (library, parsed) = parse_with(libraries::in_folders(toolchain))?;
                // It may be too new for libclang, which the system's is not.
                if !has_errors_in(&parsed, toolchain) {
                    return Ok((library, parsed));
                }
            }
            let (library, parsed) = parse_with(system.libcxx())?;
            if !lacks(&parsed, Part::Libcxx) {
                return Ok((library, parsed));
            }
        }
        parse_with(system.gnu_library())
    }

    fn parse(&self, library: &[String]) -> Result<TranslationUnit, Unavailable> {
        let arguments = [FOR_READING.map(str::to_owned).to_vec(), arguments(library, &self.given)].concat();
        let files = [vec![(Path::new(self.folder).join(HEAD), self.text.clone())], overlays(self.job)].concat();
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

fn lacks(parsed: &TranslationUnit, part: Part) -> bool {
    declares(parsed, &lack_of(part))
}

fn declares(parsed: &TranslationUnit, fact: &str) -> bool {
    let facts = parsed.root().children().into_iter().rfind(|it| it.name() == "__carbon_facts");
    facts.is_some_and(|facts| facts.children().into_iter().any(|it| it.name() == fact))
}

fn has_errors_in(parsed: &TranslationUnit, folders: &[PathBuf]) -> bool {
    let is_inside = |file: &str| folders.iter().any(|folder| Path::new(file).starts_with(folder));
    parsed.diagnostics().iter().any(|it| it.is_error && is_inside(&it.location.file))
}
