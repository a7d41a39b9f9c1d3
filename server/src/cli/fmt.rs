//! `fmt`: lays out files in Carbon's usual style.

use std::collections::HashSet;
use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use carbon_syntax::format::{self, Formatted};
use carbon_workspace::project::is_test;
use rayon::prelude::*;
use similar::TextDiff;

use super::named::{self, Named, Paths};
use super::{ERRORS_FOUND, FAILURE, SUCCESS, Status, counted, print, printable};
use crate::disk::{self, FileId};

/// After this, a diff is still right, but may not be the shortest.
const DIFF_TIME_LIMIT: Duration = Duration::from_secs(5);

const EXAMPLES: &str = "\
Examples:
  carbon-analyzer fmt                  Format the current folder
  carbon-analyzer fmt --check src      Only list the files that would change
  carbon-analyzer fmt --diff           Only print what would change
  carbon-analyzer fmt - < a.carbon     Print the formatted text

The exit status is 1 if a file has syntax errors or `--check` or `--diff` finds a change, and 2 if a file cannot be
read or written.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    paths: Paths,
    /// Write nothing, and list the files that would change
    #[arg(long)]
    check: bool,
    /// Write nothing, and print the changes as a unified diff
    #[arg(long)]
    diff: bool,
    /// Leave out the named files that a search of their folder would pass over, as excluded or ignored
    #[arg(long)]
    force_exclude: bool,
}

impl Arguments {
    fn writes(&self) -> bool {
        !self.check && !self.diff
    }
}

#[derive(Default)]
struct Outcome {
    is_changed: bool,
    /// What `--check` or `--diff` prints of a change.
    report: Option<String>,
    is_test: bool,
    /// The line of the first syntax error.
    error_line: Option<usize>,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let mut files = arguments.paths.files()?;
    if arguments.force_exclude {
        let reads_stdin = files.iter().any(|file| file.is_stdin);
        named::drop_excluded(&mut files)?;
        if reads_stdin && files.is_empty() {
            return pass_stdin_through(&arguments);
        }
    }
    let mut seen = HashSet::new();
    files.retain(|file| seen.insert(FileId::of(&file.name)));
    let outcomes: Vec<_> = files.par_iter().map(|file| format_file(file, &arguments)).collect();
    let mut status = SUCCESS;
    let mut changed = 0;
    let mut tests = 0;
    for (file, outcome) in files.iter().zip(outcomes) {
        let name = printable(&file.name.to_string_lossy());
        let outcome = outcome.unwrap_or_else(|error| {
            eprintln!("error: {}", printable(&format!("{error:#}")));
            status = FAILURE;
            Outcome::default()
        });
        if let Some(line) = outcome.error_line {
            eprintln!("error: {name}:{line}: what does not parse is left as it is; `carbon-analyzer check` says why");
            status = status.max(ERRORS_FOUND);
        }
        if let Some(report) = &outcome.report {
            print(report)?;
            status = status.max(ERRORS_FOUND);
        }
        changed += usize::from(outcome.is_changed);
        tests += usize::from(outcome.is_test);
    }
    if !files.iter().any(|file| file.is_stdin) {
        let verb = if arguments.writes() { "changed" } else { "would change" };
        let skipped = if tests == 0 { String::new() } else { format!("; {} left alone", counted(tests, "test file")) };
        eprintln!("{verb} {changed} of {}{skipped}", counted(files.len(), "file"));
    }
    Ok(status)
}

/// An editor replaces its text with what is printed, so an excluded file must come back as it is.
fn pass_stdin_through(arguments: &Arguments) -> Result<Status> {
    let mut output: Box<dyn Write> = if arguments.writes() { Box::new(io::stdout()) } else { Box::new(io::sink()) };
    io::copy(&mut io::stdin(), &mut output).and_then(|_| output.flush()).context("cannot copy stdin")?;
    Ok(SUCCESS)
}

/// `patch -p0` applies it.
fn unified_diff(name: &str, old: &str, new: &str) -> String {
    let diff = TextDiff::configure().timeout(DIFF_TIME_LIMIT).diff_lines(old, new);
    diff.unified_diff().header(name, name).to_string()
}

fn format_file(file: &Named, arguments: &Arguments) -> Result<Outcome> {
    let contents = file.read().with_context(|| format!("cannot read `{}`", file.name.display()))?;
    let old = &*contents.text;
    let is_test = is_test(&contents.text);
    ensure!(
        (is_test && !file.is_stdin) || contents.first_bad_byte.is_none(),
        "`{}` is not valid UTF-8, so it is left as it is",
        file.name.display()
    );
    // A test's expectations hold lines and columns.
    let Formatted { text, first_error } =
        if is_test { Formatted { text: old.to_owned(), first_error: None } } else { format::format(old) };
    let is_changed = text != old;
    if file.is_stdin && arguments.writes() {
        print(&text)?;
    } else if is_changed && arguments.writes() {
        disk::rewrite(&file.name, old, &text)?;
    }
    let error_line = first_error.map(|offset| old.bytes().take(offset.into()).filter(|&it| it == b'\n').count() + 1);
    let report = (is_changed && !arguments.writes()).then(|| {
        let name = printable(&file.name.to_string_lossy());
        if arguments.diff { unified_diff(&name, old, &text) } else { format!("{name}\n") }
    });
    Ok(Outcome { is_changed, report, is_test, error_line })
}
