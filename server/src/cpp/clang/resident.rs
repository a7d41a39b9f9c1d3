//! The translation unit that the child keeps.

use std::collections::HashMap;
use std::path::Path;
use std::time::SystemTime;

use carbon_cpp::{Problem, Rejection, Unavailable, Unit};
use clang_sys::{
    CXCursor_InclusionDirective, CXTranslationUnit_DetailedPreprocessingRecord, CXTranslationUnit_Incomplete,
};

use super::ffi::{Completion, Library, TranslationUnit, Unsaved};
use super::headers::{self, Headers, Summary};
use super::libraries::{GNU_CONFIGURATION, System};
use super::problems::Findings;
use crate::cpp::cache::Stamps;
use crate::cpp::code::is_forced_header;
use crate::cpp::inputs::Sources;
use crate::cpp::messages::{Job, Overview};
use crate::cpp::text::Text;

/// The name of the main file, in the folder of the Carbon file.
const TAIL: &str = "<inline C++>";

/// We have checked the precompiled header ourselves, and Clang would compare times in whole seconds.
const FOR_QUESTIONS: [&str; 6] =
    ["-xc++", "-ferror-limit=0", "-fparse-all-comments", "-Xclang", "-fno-validate-pch", "-include-pch"];

const FAILURE: &str = "libclang failed on it, or on its arguments";

pub struct Resident {
    library: Library,
    pub job: Job,
    parsed: Option<TranslationUnit>,
    headers: Headers,
    /// The first error of each call that has been instantiated, by a digest.
    pub verdicts: HashMap<u128, Option<Rejection>>,
}

impl Resident {
    pub fn open(library: Library, job: Job) -> Result<Resident, Unavailable> {
        Ok(Resident { library, headers: Headers::of(library, &job)?, job, parsed: None, verdicts: HashMap::new() })
    }

    pub fn summary(&self) -> &Summary {
        &self.headers.summary
    }

    pub fn overview(&mut self) -> Result<Overview, Unavailable> {
        let start = SystemTime::now();
        let mut findings = self.summary().findings.clone();
        let fragments = self.job.request.fragments.clone();
        let text = Text::new(&fragments);
        let mut stamps = self.summary().stamps.clone();
        if text.has_tail() {
            let own = Findings::of(&self.parse_fully(text.tail(&vec![String::new(); fragments.len()]))?);
            let sources = Sources {
                folder: Path::new(&self.job.request.folder),
                code: &fragments,
                arguments: &self.job.invocation.arguments,
                headers: &own.files,
                problems: &own.problems,
            };
            stamps = stamps.zip(Stamps::take(sources.inputs(), start)).map(|(head, tail)| head.joined(tail));
            findings.extend(own);
        }
        let summary = self.summary();
        let given = &self.job.invocation.arguments;
        for header in findings.problems.iter().filter_map(Problem::missing_header) {
            if let Some(excuse) = summary.lacking.iter().find_map(|part| part.excuse(header)) {
                return Err(format!("`{header}` was not found, and for this target there is {excuse}"));
            }
        }
        let first_header = |index| findings.imported.iter().find(|it| it.0 as usize == index).map(|it| it.1.clone());
        let unit = Unit {
            first_headers: (0..fragments.len()).map(first_header).collect(),
            caveats: [self.job.invocation.caveats.clone(), System::of(given).caveats(&findings.files, given)].concat(),
            is_char_signed: summary.target.is_char_signed,
            has_gnu_library: findings.files.iter().any(|file| file.ends_with(GNU_CONFIGURATION)),
            files: findings.files.clone(),
            problems: findings.reported(),
        };
        let arguments = headers::arguments(&summary.library, given);
        Ok(Overview { unit, arguments, overlays: headers::overlays(&self.job), stamps })
    }

    /// Parses the text after the head. The bodies of templates are not instantiated.
    pub fn parse(&mut self, text: String) -> Result<&TranslationUnit, Unavailable> {
        self.restore_headers()?;
        let files = self.files(text);
        self.parsed = match self.parsed.take() {
            Some(parsed) => parsed.reparse(&files),
            None => self.library.parse(&self.arguments(), &files, CXTranslationUnit_Incomplete),
        };
        self.parsed.as_ref().ok_or_else(|| FAILURE.to_owned())
    }

    /// Parses it as a compiler would.
    pub fn parse_fully(&mut self, text: String) -> Result<TranslationUnit, Unavailable> {
        self.restore_headers()?;
        if let Some(whole) = self.headers.wait_for_bodies() {
            self.parsed = None;
            self.headers = whole?;
        }
        self.library.parse(&self.arguments(), &self.files(text), 0).ok_or_else(|| FAILURE.to_owned())
    }

    /// The file that an `#include` names, even if an earlier one has brought it in.
    pub fn included_by(&mut self, directive: String) -> Result<Option<String>, Unavailable> {
        self.restore_headers()?;
        let flags = CXTranslationUnit_Incomplete | CXTranslationUnit_DetailedPreprocessingRecord;
        let parsed = self.library.parse(&self.arguments(), &self.files(directive), flags).ok_or(FAILURE)?;
        let found = parsed.root().children().into_iter().find(|it| it.kind() == CXCursor_InclusionDirective);
        Ok(found.map(|it| it.included_file()).filter(|path| !path.is_empty()))
    }

    /// What could follow the text.
    pub fn complete(&mut self, text: String) -> Result<Vec<Completion>, Unavailable> {
        let files = self.files(text);
        Ok(self.parse(String::new())?.complete(&files))
    }

    /// The cache can be deleted at any time.
    fn restore_headers(&mut self) -> Result<(), Unavailable> {
        if !self.summary().precompiled.exists() {
            self.parsed = None;
            self.headers = Headers::of(self.library, &self.job)?;
        }
        Ok(())
    }

    fn arguments(&self) -> Vec<String> {
        let summary = self.summary();
        let mut arguments = headers::arguments(&summary.library, &self.job.invocation.arguments);
        // The head has them already.
        arguments.retain(|argument| !is_forced_header(argument));
        let own = FOR_QUESTIONS.map(str::to_owned).into_iter().chain([summary.precompiled.display().to_string()]);
        own.chain(arguments).collect()
    }

    fn files(&self, text: String) -> Vec<Unsaved> {
        [vec![(Path::new(&self.job.request.folder).join(TAIL), text)], headers::overlays(&self.job)].concat()
    }
}
