//! The translation unit that the child keeps.

use std::collections::HashMap;
use std::path::Path;
use std::thread;
use std::time::SystemTime;

use carbon_cpp::{Problem, Rejection, Unavailable, Unit};
use clang_sys::{
    CXCursor_InclusionDirective, CXTranslationUnit_DetailedPreprocessingRecord, CXTranslationUnit_Incomplete,
};

use super::FAILURE;
use super::ffi::{Completion, Library, TranslationUnit, Unsaved};
use super::head::{self, Head, Summary};
use super::libraries::{GNU_CONFIGURATION, System};
use super::live::Live;
use super::precompiled::{Making, Precompiled};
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

pub struct Resident {
    library: Library,
    pub job: Job,
    summary: Summary,
    /// It answers what it can, so that nobody has to wait for the precompiled head.
    pub live: Option<Live>,
    parsed: Option<TranslationUnit>,
    precompiled: Option<Precompiled>,
    making: Option<Making>,
    /// The first error of each call that has been instantiated, by a digest.
    pub verdicts: HashMap<u128, Option<Rejection>>,
}

impl Resident {
    pub fn open(library: Library, job: Job) -> Result<Resident, Unavailable> {
        let head = Head::of(&job);
        let mut precompiled = Precompiled::cached(&head);
        let mut making =
            (precompiled.is_none() && suits_live_unit(&job)).then(|| Making::start(library, head.clone())).flatten();
        let (live, summary) = making.as_ref().and_then(|_| Live::read(library, &head)).unzip();
        let summary = match (summary, &precompiled) {
            (Some(summary), _) => summary,
            (None, Some(cached)) => cached.summary.clone(),
            (None, None) => precompiled.insert(obtain(library, &job, making.take())?).summary.clone(),
        };
        Ok(Resident { library, job, summary, live, parsed: None, precompiled, making, verdicts: HashMap::new() })
    }

    pub fn summary(&self) -> &Summary {
        &self.summary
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
        let arguments = head::arguments(&summary.library, given);
        Ok(Overview { unit, arguments, overlays: head::overlays(&self.job), stamps })
    }

    /// Parses the text after the head. The bodies of templates are not instantiated.
    pub fn parse(&mut self, text: String) -> Result<&TranslationUnit, Unavailable> {
        let arguments = self.arguments()?;
        let files = self.files(text);
        self.parsed = match self.parsed.take() {
            Some(parsed) => parsed.reparse(&files),
            None => self.library.parse(&arguments, &files, CXTranslationUnit_Incomplete),
        };
        self.parsed.as_ref().ok_or_else(|| FAILURE.to_owned())
    }

    /// Parses it as a compiler would.
    pub fn parse_fully(&mut self, text: String) -> Result<TranslationUnit, Unavailable> {
        let arguments = self.arguments()?;
        self.library.parse(&arguments, &self.files(text), 0).ok_or_else(|| FAILURE.to_owned())
    }

    /// The file that an `#include` names, even if an earlier one has brought it in.
    pub fn included_by(&mut self, directive: String) -> Result<Option<String>, Unavailable> {
        let arguments = self.arguments()?;
        let flags = CXTranslationUnit_Incomplete | CXTranslationUnit_DetailedPreprocessingRecord;
        let parsed = self.library.parse(&arguments, &self.files(directive), flags).ok_or(FAILURE)?;
        let found = parsed.root().children().into_iter().find(|it| it.kind() == CXCursor_InclusionDirective);
        Ok(found.map(|it| it.included_file()).filter(|path| !path.is_empty()))
    }

    /// What could follow the text.
    pub fn complete(&mut self, text: String) -> Result<Vec<Completion>, Unavailable> {
        let files = self.files(text);
        Ok(self.parse(String::new())?.complete(&files))
    }

    /// For a parse after the precompiled head, which this waits for.
    fn arguments(&mut self) -> Result<Vec<String>, Unavailable> {
        // The cache can be deleted at any time.
        let precompiled = match self.precompiled.take().filter(|it| it.path.exists()) {
            Some(precompiled) => precompiled,
            None => {
                self.parsed = None;
                obtain(self.library, &self.job, self.making.take())?
            }
        };
        let Precompiled { summary, path, .. } = self.precompiled.insert(precompiled);
        let mut arguments = head::arguments(&summary.library, &self.job.invocation.arguments);
        // The head has them already.
        arguments.retain(|argument| !is_forced_header(argument));
        let own = FOR_QUESTIONS.map(str::to_owned).into_iter().chain([path.display().to_string()]);
        Ok(own.chain(arguments).collect())
    }

    fn files(&self, text: String) -> Vec<Unsaved> {
        [vec![(Path::new(&self.job.request.folder).join(TAIL), text)], head::overlays(&self.job)].concat()
    }
}

/// It needs a core of its own. Code of the user's may have errors in its templates, which show only at the unit's end.
fn suits_live_unit(job: &Job) -> bool {
    let text = Text::new(&job.request.fragments);
    let has_second_core = thread::available_parallelism().is_ok_and(|cores| cores.get() > 1);
    let is_on_disk = head::overlays(job).is_empty();
    text.has_only_library_headers() && text.includes_any() && !text.has_tail() && has_second_core && is_on_disk
}

fn obtain(library: Library, job: &Job, making: Option<Making>) -> Result<Precompiled, Unavailable> {
    let head = Head::of(job);
    let ready = match making {
        Some(making) => Some(making.wait()?).filter(|it| it.path.exists()),
        None => Precompiled::cached(&head),
    };
    ready.map_or_else(|| Precompiled::make(library, &head), Ok)
}
