//! What a parse has found in the user's C++: its headers, errors and warnings.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use carbon_cpp::{Place, Problem, Source};
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::ffi::{Location, TranslationUnit};
use crate::cpp::text::{EXPORTS, OWN_CODE};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Findings {
    pub files: Vec<String>,
    /// Each header that a fragment includes itself, with the number of that fragment.
    pub imported: Vec<(u32, String)>,
    pub problems: Vec<Problem>,
    /// Some header is not the system's.
    pub has_users_headers: bool,
    pub has_errors: bool,
}

impl Findings {
    pub fn of(parsed: &TranslationUnit) -> Findings {
        let mut findings = Findings::default();
        let mut causes = HashMap::new();
        let mut files = IndexSet::new();
        for inclusion in parsed.inclusions() {
            let cause = Source::fragment_named(&inclusion.cause.presumed_file);
            let path = plain_path(&inclusion.file);
            if let Some(fragment) = cause
                && inclusion.is_direct
            {
                findings.imported.push((fragment, path.clone()));
            }
            findings.has_users_headers |= !inclusion.is_system_header;
            files.insert(path);
            causes.entry(inclusion.file).or_insert(cause.unwrap_or_default());
        }
        findings.files = files.into_iter().collect();
        for diagnostic in parsed.diagnostics() {
            let location = &diagnostic.location;
            findings.has_errors |= diagnostic.is_error;
            // An error of the user's can run on into our code.
            let is_ours = [EXPORTS, OWN_CODE].contains(&location.presumed_file.as_str());
            if is_ours && (!diagnostic.is_error || location.presumed_file == EXPORTS) {
                continue;
            }
            // One in a template is due to the code that has instantiated it.
            let mut chain = std::iter::once(&diagnostic).chain(&diagnostic.notes).map(|it| &it.location);
            let fragment = Source::fragment_named(&location.presumed_file)
                .or_else(|| causes.get(&location.file).copied())
                .or_else(|| chain.find_map(|it| Source::fragment_named(&it.presumed_file)))
                .or((is_ours || place_of(location).is_some()).then_some(0));
            let is_error = diagnostic.is_error;
            let place = place_of(location);
            findings.problems.push(Problem { is_error, message: diagnostic.message, fragment, place });
        }
        findings
    }

    pub fn extend(&mut self, other: Findings) {
        let new: Vec<_> = other.files.into_iter().filter(|file| !self.files.contains(file)).collect();
        self.files.extend(new);
        self.imported.extend(other.imported);
        // Those about the arguments come again.
        let new: Vec<_> = other.problems.into_iter().filter(|problem| !self.problems.contains(problem)).collect();
        self.problems.extend(new);
    }

    /// The problems that are worth telling.
    pub fn reported(mut self) -> Vec<Problem> {
        // A header is read before Carbon declares anything to it.
        let needs_carbon = |it: &Problem| {
            it.message.contains("namespace 'Carbon'")
                && matches!(it.place, Some(Place { source: Source::Header(_), .. }))
        };
        self.problems.retain(|it| !is_about_carbons_size(&it.message));
        if self.problems.iter().any(|it| it.missing_header().is_some() || needs_carbon(it)) {
            self.problems.retain(|problem| problem.missing_header().is_some());
        }
        self.problems
    }
}

/// The compiler gives a Carbon class a size without padding at its end, which C++ can't declare.
pub fn is_about_carbons_size(message: &str) -> bool {
    message.starts_with("static assertion") && message.contains("sizeof(Carbon::")
}

/// `None` for a place that the user has not written.
pub fn place_of(location: &Location) -> Option<Place> {
    let column = location.column;
    if let Some(index) = Source::fragment_named(&location.presumed_file) {
        return Some(Place { source: Source::Fragment(index), line: location.presumed_line, column });
    }
    let is_written = !location.file.is_empty() && !location.presumed_file.ends_with('>');
    is_written.then(|| Place { source: Source::Header(plain_path(&location.file)), line: location.line, column })
}

/// Clang gives a path as it was found, which may pass through `..` and links.
pub fn plain_path(path: &str) -> String {
    let found: PathBuf = Path::new(path).components().collect();
    let climbs = found.components().any(|it| it == Component::ParentDir) || found.is_relative();
    let resolved = if climbs { dunce::canonicalize(&found).ok() } else { None };
    resolved.unwrap_or(found).to_string_lossy().into_owned()
}
