//! `run`: builds a program and passes its input, output and status through.

use std::path::PathBuf;
use std::process::{Command, ExitStatus};

use anyhow::{Context, Result};
use carbon_workspace::host::{Llvm, Runnable};
use carbon_workspace::levels::Levels;
use carbon_workspace::views::{self, Options};

use super::{CodegenFlags, PATIENCE, report_errors};
use crate::cli::inputs::{Inputs, ProgramFlags};
use crate::cli::{ERRORS_FOUND, FAILURE, Status};
use crate::host::Native;
use crate::worker::Worker;

#[derive(clap::Args)]
pub struct Arguments {
    /// The file that defines `Run`. With `--whole-program`, all the files
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    codegen: CodegenFlags,
    #[command(flatten)]
    program: ProgramFlags,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let mut worker = Worker::new(PATIENCE).started();
    let mut inputs = Inputs::load(&arguments.paths, arguments.program.settings())?;
    let setup = Options::from(arguments.codegen).for_running().resolve(&inputs.home.config)?;
    inputs.project.read_cpp_for(&setup.machine.target);
    let db = inputs.db();
    let roots = inputs.files();
    let config = &inputs.home.config;
    if !report_errors(&inputs, inputs.check(&views::files_with_code(db, &roots), &Levels::default())).is_empty() {
        return Ok(ERRORS_FOUND);
    }
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    let path = folder.path().join("program");
    let request = views::executable(&Native, db, &roots, path.clone(), &setup, config)?;
    let Runnable { program, arguments } = worker.link(&Native, request, path)?;
    drop(worker);
    let status = Command::new(&program).args(arguments).status();
    status.map(passed_status).with_context(|| format!("cannot start `{}`", program.display()))
}

/// As in a shell, a signal gives 128 and its number.
fn passed_status(status: ExitStatus) -> Status {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        eprintln!("the program was ended by {status}");
        return 128 | signal as Status;
    }
    status.code().map_or(FAILURE, |code| code as Status)
}
