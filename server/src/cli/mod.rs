//! The command line. `docs/reference/command-line.md` describes it.

mod check;
mod code;
mod doctor;
mod eval;
mod fmt;
mod formats;
mod inputs;
mod named;
mod reference;
mod report;

use std::io::{self, ErrorKind, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Result, anyhow};
use carbon_workspace::words::Word;
use carbon_workspace::{config, parallel};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{CommandFactory, Parser, Subcommand};

use crate::host::Native;
use crate::{cpp, lsp};

/// An exit status.
type Status = u8;

const SUCCESS: Status = 0;
/// The user's code has errors.
const ERRORS_FOUND: Status = 1;
/// The tool could not do its job.
const FAILURE: Status = 2;

const EXAMPLES: &str = "\
Examples:
  carbon-analyzer check                             Report the errors and warnings below this folder
  carbon-analyzer fmt --check                       List the files that are not formatted
  carbon-analyzer eval '(200 as u8) + 100'          Print a constant's value and type
  carbon-analyzer asm main.carbon --function=Run    Print one function's RISC-V assembly
  carbon-analyzer run main.carbon                   Build a program and run it
  carbon-analyzer build -g main.carbon              Write a program that a debugger can step through
  carbon-analyzer explain NameNotFound              Explain a diagnostic";

#[derive(Parser)]
#[command(version, about, args_override_self = true, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Report the errors and warnings in files or folders
    Check(check::Arguments),
    /// Lay out files in Carbon's usual style
    Fmt(fmt::Arguments),
    /// Print the value and type of a constant expression
    Eval(eval::Arguments),
    #[command(flatten)]
    Code(code::Subcommand),
    /// List the builtin functions, or describe one
    Builtins { name: Option<String> },
    /// Explain a diagnostic's code, or all of them
    Explain { code: Option<String> },
    /// Show the Core, dialect and programs that are found
    Doctor(doctor::Arguments),
    /// Print a script that completes this program's arguments
    Completions { shell: clap_complete::Shell },
    /// Print the JSON schema of `carbon-analyzer.toml`
    ConfigSchema,
    #[command(name = cpp::SUBCOMMAND, hide = true)]
    ReadCpp,
    /// Serve the Language Server Protocol on stdin and stdout
    Lsp {
        /// Some clients pass this; there is no other transport
        #[arg(long, hide = true)]
        stdio: bool,
    },
}

pub fn run() -> Status {
    let command = Arguments::parse().command;
    let outcome = catch_unwind(AssertUnwindSafe(|| command.run()));
    outcome.unwrap_or_else(|panic| Err(anyhow!(parallel::describe_panic(&*panic)))).unwrap_or_else(|error| {
        eprintln!("error: {}", format!("{error:#}").lines().map(printable).collect::<Vec<_>>().join("\n"));
        FAILURE
    })
}

impl Command {
    fn run(self) -> Result<Status> {
        match self {
            Command::Check(arguments) => on_pool(|| check::run(arguments)),
            Command::Fmt(arguments) => on_pool(|| fmt::run(arguments)),
            Command::Doctor(arguments) => on_pool(|| doctor::run(arguments)),
            Command::Completions { shell } => completions(shell),
            Command::ConfigSchema => print(&formats::json(&config::schema())?).map(|()| SUCCESS),
            Command::Eval(arguments) => on_pool(|| eval::run(arguments)),
            Command::Code(command) => on_pool(|| command.run()),
            Command::Builtins { name } => reference::builtins(name.as_deref()),
            Command::Explain { code } => reference::explain(code.as_deref()),
            Command::ReadCpp => cpp::clang::answer_parent().map(|()| SUCCESS),
            // The protocol asks for 1 after an exit without a shutdown.
            Command::Lsp { .. } => Ok(Status::from(!lsp::serve()?)),
        }
    }
}

fn completions(shell: clap_complete::Shell) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), env!("CARGO_PKG_NAME"), &mut script);
    print(&String::from_utf8(script)?).map(|()| SUCCESS)
}

/// Analysis needs the pool's large stacks.
fn on_pool(command: impl FnOnce() -> Result<Status> + Send) -> Result<Status> {
    Native.start_pool()?;
    rayon::scope(|_| command())
}

/// Reads the value of a flag.
fn one_of<T: Word>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::words()).try_map(|word| T::from_word(&word).ok_or("it is none of the possible values"))
}

/// Writes to stdout. A reader that has seen enough, as `head` does, is no failure.
fn print(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(anyhow!("cannot write the output: {error}")),
        _ => Ok(()),
    }
}

/// The text with escapes for what would steer a terminal, start a line, or be refused by XML.
fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() || matches!(character, '\u{FFFE}' | '\u{FFFF}') {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// `1 file`, `2 files`.
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
