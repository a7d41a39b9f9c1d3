//! `check`: the diagnostics of files and folders.

mod fix;
mod level_flags;
mod progress;
mod tally;

use std::io;

use anyhow::Result;
use carbon_semantics::Diagnostic;
use carbon_syntax::{TextRange, TextSize};
use carbon_workspace::findings::{self, Phase};
use carbon_workspace::levels::Levels;
use carbon_workspace::project::{Document, Verdict};
use carbon_workspace::{kinds, parallel};

use self::level_flags::LevelFlags;
use self::progress::Progress;
use self::tally::Tally;
use super::formats::{self, Format};
use super::inputs::{Inputs, ProgramFlags};
use super::named::Paths;
use super::{Status, one_of, print, report};
use crate::host::Native;

const EXAMPLES: &str = "\
Examples:
  carbon-analyzer check                                Check the current folder
  carbon-analyzer check --deny-warnings src            Fail on warnings too
  carbon-analyzer check --format=sarif > check.sarif   Write a report for code scanning
  carbon-analyzer check --fix --language=nightly       Move older code to today's spellings
  carbon-analyzer check --stdin-filename=a.carbon      Check stdin in place of a file

The exit status is 0 without errors, 1 with errors, and 2 if something could not be checked.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    paths: Paths,
    /// How to report
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Apply the safe fixes, and report what is left
    #[arg(long)]
    fix: bool,
    /// Count the findings of each code, in place of showing them
    #[arg(long)]
    statistics: bool,
    /// The last phase to run
    #[arg(long, value_parser = one_of::<Phase>(), default_value = "check")]
    phase: Phase,
    /// The target for which imported C++ is read [default: this machine]
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,
    #[command(flatten)]
    levels: LevelFlags,
    #[command(flatten)]
    program: ProgramFlags,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let Arguments { format, phase, statistics, .. } = arguments;
    let named = arguments.paths.files()?;
    // The fixed text of stdin takes stdout.
    let reports_to_stderr = arguments.fix && named.iter().any(|file| file.is_stdin);
    let renderer =
        if reports_to_stderr { report::renderer_for(&io::stderr()) } else { report::renderer_for(&io::stdout()) };
    let mut tally = Tally::default();
    let mut names = Vec::new();
    let mut items = Vec::new();
    let mut text = String::new();
    let mut settings = arguments.program.settings();
    settings.clang_arguments.extend(arguments.target.as_deref().map(crate::cpp::flags::target_argument));
    for mut inputs in Inputs::of_each_configuration(named, &settings)? {
        let levels = arguments.levels.over(&inputs.home.config.levels);
        // Whether a name is the user's own must not depend on which files are named.
        if arguments.fix && !settings.whole_program {
            inputs.load_workspaces();
        }
        let find = |inputs: &Inputs| find(inputs, phase, &levels);
        let verdicts = if arguments.fix { fix::apply_all(&mut inputs, &mut tally, find)? } else { find(&inputs) };
        let mut found = Vec::new();
        for ((input, document), verdict) in inputs.documents().zip(verdicts) {
            tally.add(&verdict, fix::may_rewrite(input, &document));
            names.push(inputs.name(document.whole));
            found.extend(verdict.findings.into_iter().map(|finding| (document.whole, finding)));
        }
        match format {
            _ if statistics && format.is_for_people() => {}
            Format::Text => text += &report::text(&inputs, &found, &renderer),
            _ => items.extend(formats::items(&inputs, &found)),
        }
    }
    text += &format.write(&names, &items)?;
    if statistics && format.is_for_people() {
        text += &tally.table();
    } else if statistics {
        eprint!("{}", tally.table());
    }
    if reports_to_stderr {
        eprint!("{text}");
    } else {
        print(&text)?;
    }
    eprintln!("{}", tally.summary());
    Ok(tally.status())
}

/// A verdict for each named file, found on all cores.
fn find(inputs: &Inputs, phase: Phase, levels: &Levels) -> Vec<Verdict> {
    let documents: Vec<_> = inputs.documents().collect();
    let progress = Progress::new(documents.len());
    let config = &inputs.home.config;
    let file_of =
        |(_, document): &(_, Document)| (phase == Phase::Check && document.is_ordinary()).then_some(document.whole);
    let mut verdicts = inputs.project.check_each(&documents, file_of, |db, (input, document)| {
        let bad_byte = input.first_bad_byte.map(invalid_utf8);
        let check = |file| {
            parallel::prepare_bodies(&Native, db, file);
            findings::diagnostics(db, file, config)
        };
        let verdict = document.verdict(db, levels, bad_byte, |file| phase.diagnostics(db, file, check));
        progress.advance();
        verdict
    });
    for ((_, document), verdict) in documents.iter().zip(&mut verdicts) {
        fix::withhold_if_misread(&inputs.project, document, verdict);
    }
    verdicts
}

fn invalid_utf8(offset: TextSize) -> Diagnostic {
    let range = TextRange::at(offset, TextSize::of(char::REPLACEMENT_CHARACTER));
    kinds::diagnostic(kinds::InvalidUtf8, range, "the file is not valid UTF-8; save it in that encoding".to_owned())
}
