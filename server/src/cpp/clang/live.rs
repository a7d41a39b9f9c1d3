//! The first reading of a library's headers, in which questions are asked before it ends.
//!
//! Precompiling takes half as long again as parsing, and each question after that instantiates its classes anew. A live
//! unit has neither cost. Its main file includes a file for each *turn*, which is written only when Clang has paused
//! before it. But it can't forget, so it takes only what leaves no trace, and is given up when something has.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tempfile::TempPath;

use super::ffi::{Diagnostic, Library, PAUSE, Parser, PausedParse, Progress, TranslationUnit};
use super::head::{Head, Summary};
use crate::cpp::cache;
use crate::cpp::text::{OWN_CODE, marked};

/// libclang lists the diagnostics of all turns again after each.
const MAX_TURNS: usize = 400;
/// The macro by which the last turn leaves out the rest.
const HAS_ENDED: &str = "__CARBON_HAS_ENDED";

const ARGUMENTS: [&str; 3] = ["-xc++", "-ferror-limit=0", "-fparse-all-comments"];
/// Few templates are ever instantiated, so the others' bodies need not be parsed. That hides errors in them, and lets
/// them see later declarations, which only the standard library is known not to depend on.
const FOR_STANDARD_LIBRARY: [&str; 2] = ["-Xclang", "-fdelayed-template-parsing"];

pub struct Live {
    state: State,
    /// The file of a turn has this one's path, and then its number.
    main: TempPath,
    turns: Vec<TempPath>,
    /// How many the earlier turns have had.
    diagnostics: usize,
}

enum State {
    Open(PausedParse),
    Ended { _parser: Option<Parser> },
}

impl Live {
    /// `None` unless the head is all the system's, and Clang has nothing to say of it or of the arguments.
    pub fn read(library: Library, head: &Head) -> Option<(Live, Summary)> {
        let start = SystemTime::now();
        let (choice, live) = head.choose_library(|choice| Live::start(library, head, choice), Live::unit)?;
        let mut summary = Head::summary(live.unit()?, choice);
        let arguments = arguments(head, &summary.library);
        let is_plain = !summary.findings.has_users_headers
            && live.unit()?.diagnostics().is_empty()
            && library.parse(&arguments, &head.files(String::new()), 0)?.diagnostics().is_empty();
        summary.stamps = is_plain.then(|| head.stamps(&summary, library.path(), start))?;
        Some((live, summary))
    }

    fn start(library: Library, head: &Head, choice: &[String]) -> Option<Live> {
        let main = cache::temporary_file("").ok()?;
        let include = |turn| format!("#ifndef {HAS_ENDED}\n#include \"{}\"\n#endif\n", file_of(&main, turn).display());
        let turns: String = (0..MAX_TURNS).map(include).collect();
        fs::write(&main, head.text.clone() + &marked(OWN_CODE, 1, &format!("{PAUSE}{turns}"))).ok()?;
        let Progress::Paused(parse) = library.parse_with_pauses(arguments(head, choice), main.to_path_buf()) else {
            return None;
        };
        Some(Live { state: State::Open(parse), main, turns: Vec::new(), diagnostics: 0 })
    }

    /// `None` once it has ended.
    pub fn unit(&self) -> Option<&TranslationUnit> {
        if let State::Open(parse) = &self.state { Some(parse.unit()) } else { None }
    }

    /// The number of the next turn.
    pub fn turn(&self) -> usize {
        self.turns.len()
    }

    /// Parses more code, and gives its diagnostics. The bodies of templates are not instantiated.
    pub fn add(&mut self, code: &str) -> Option<Vec<Diagnostic>> {
        let Progress::Paused(parse) = self.take_turn(&format!("{code}\n{PAUSE}")) else { return None };
        let diagnostics = parse.unit().diagnostics_from(self.diagnostics);
        self.diagnostics += diagnostics.len();
        self.state = State::Open(parse);
        Some(diagnostics)
    }

    /// Parses the last code, and tells whether that and the templates of all turns are free of errors.
    pub fn ends_well_with(&mut self, code: &str) -> bool {
        let Progress::Ended(diagnostics, parser) = self.take_turn(&format!("{code}\n#define {HAS_ENDED}\n")) else {
            return false;
        };
        self.state = State::Ended { _parser: Some(parser) };
        !diagnostics.iter().skip(self.diagnostics).any(|it| it.is_error)
    }

    /// The next turn's file is then missing, which Clang doesn't go on from.
    pub fn give_up(&mut self) {
        self.state = State::Ended { _parser: None };
    }

    fn take_turn(&mut self, code: &str) -> Progress {
        let State::Open(parse) = std::mem::replace(&mut self.state, State::Ended { _parser: None }) else {
            return Progress::Failed;
        };
        let path = file_of(&self.main, self.turn());
        if self.turn() == MAX_TURNS || fs::write(&path, code).is_err() {
            return Progress::Failed;
        }
        self.turns.extend(TempPath::try_from_path(path));
        parse.resume()
    }
}

fn arguments(head: &Head, library: &[String]) -> Vec<String> {
    let own = ARGUMENTS.iter().chain(FOR_STANDARD_LIBRARY.iter().filter(|_| head.is_standard));
    own.map(|&argument| argument.to_owned()).chain(head.arguments(library)).collect()
}

fn file_of(main: &Path, turn: usize) -> PathBuf {
    main.with_added_extension(turn.to_string())
}
