//! The head of a unit, which is its code up to the last `#include`, and what a reading of it shows.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::ffi::{TranslationUnit, Unsaved};
use super::libraries::{self, Part, System, wants_gnu_library};
use super::problems::Findings;
use crate::cpp::cache::{self, Stamps};
use crate::cpp::code::is_forced_header;
use crate::cpp::inputs::Sources;
use crate::cpp::messages::Job;
use crate::cpp::text::{OWN_CODE, Text, marked};

/// The official compiler's dialect.
const DIALECT: &str = "-std=gnu++17";

/// The name of the file that holds the head, in the folder of the Carbon file.
pub const HEAD: &str = "<imported C++>";

#[derive(Clone)]
pub struct Head {
    pub job: Job,
    pub text: String,
    /// It has nothing but the standard library.
    pub is_standard: bool,
    folder: String,
    given: Vec<String>,
}

/// All that is known of the head without parsing it again.
#[derive(Clone, Serialize, Deserialize)]
pub struct Summary {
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

impl Head {
    pub fn of(job: &Job) -> Head {
        let text = Text::new(&job.request.fragments);
        let mut head = Head {
            job: job.clone(),
            text: text.head() + &marked(OWN_CODE, 1, &questions()),
            is_standard: false,
            folder: job.request.folder.clone(),
            given: job.invocation.arguments.clone(),
        };
        // Then files in all folders can share it.
        if text.has_only_library_headers() && !head.given.iter().any(|it| is_forced_header(it)) {
            head.is_standard = text.has_only_standard_headers();
            head.folder = "/".to_owned();
            head.given.retain(|argument| !argument.starts_with("-iquote"));
        }
        head
    }

    /// Where the cache says what it has of this head.
    pub fn manifest(&self) -> Option<PathBuf> {
        cache::path(&(&self.text, &self.folder, &self.given, &self.job.invocation.toolchain_library), "headers")
    }

    pub fn arguments(&self, library: &[String]) -> Vec<String> {
        arguments(library, &self.given)
    }

    /// For a parse of `text` in the head's place.
    pub fn files(&self, text: String) -> Vec<Unsaved> {
        [vec![(Path::new(&self.folder).join(HEAD), text)], overlays(&self.job)].concat()
    }

    /// Parses with the best C++ library that there is, and gives the arguments that choose it too.
    pub fn choose_library<P>(
        &self,
        parse: impl Fn(&[String]) -> Option<P>,
        unit_of: impl Fn(&P) -> Option<&TranslationUnit>,
    ) -> Option<(Vec<String>, P)> {
        let system = System::of(&self.given);
        let toolchain = &self.job.invocation.toolchain_library;
        let parse_with = |library: Vec<String>| parse(&library).map(|parsed| (library, parsed));
        if !wants_gnu_library(&self.given) {
            if !toolchain.is_empty() {
                let (library, parsed) = parse_with(libraries::in_folders(toolchain))?;
                // It may be too new for libclang, which the system's is not.
                if !has_errors_in(unit_of(&parsed)?, toolchain) {
                    return Some((library, parsed));
                }
            }
            let (library, parsed) = parse_with(system.libcxx())?;
            if !facts_of(unit_of(&parsed)?).contains(&lack_of(Part::Libcxx)) {
                return Some((library, parsed));
            }
        }
        parse_with(system.gnu_library())
    }

    /// It has no stamps yet.
    pub fn summary(parsed: &TranslationUnit, library: Vec<String>) -> Summary {
        let facts = facts_of(parsed);
        let holds = |fact: &str| facts.iter().any(|it| it == fact);
        let target = TargetFacts {
            has_long_of_64_bits: holds("long_has_64_bits"),
            is_char_signed: !holds("char_is_unsigned"),
            is_apple: parsed.triple().contains("-apple-"),
        };
        let lacking = Part::ALL.into_iter().filter(|&part| holds(&lack_of(part))).collect();
        Summary { library, findings: Findings::of(parsed), lacking, target, stamps: None }
    }

    /// Those of a reading that began at `start`, by the libclang at that path.
    pub fn stamps(&self, summary: &Summary, libclang: Option<PathBuf>, start: SystemTime) -> Option<Stamps> {
        // Installing what is missing would change none of the stamps.
        let is_complete = summary.lacking.iter().all(|&part| part == Part::Libcxx && wants_gnu_library(&self.given))
            && !System::of(&self.given).has_stand_in();
        let sources = Sources {
            folder: Path::new(&self.folder),
            code: std::slice::from_ref(&self.text),
            arguments: &self.given,
            headers: &summary.findings.files,
            problems: &summary.findings.problems,
        };
        let stamps = is_complete.then(|| Stamps::take(sources.inputs().into_iter().chain(libclang), start))??;
        (!self.job.unsaved().any(|(path, _)| stamps.covers(path))).then_some(stamps)
    }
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
    let facts = parsed.last_named("__carbon_facts");
    facts.into_iter().flat_map(|facts| facts.children()).map(|fact| fact.name()).collect()
}

fn has_errors_in(parsed: &TranslationUnit, folders: &[PathBuf]) -> bool {
    let is_inside = |file: &str| folders.iter().any(|folder| Path::new(file).starts_with(folder));
    parsed.diagnostics().iter().any(|it| it.is_error && is_inside(&it.location.file))
}
