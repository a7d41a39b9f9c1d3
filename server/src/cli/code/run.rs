//! `build` writes a program to a file. `run` starts it, and passes its input, output and status through.

use std::any::Any;
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};

use anyhow::{Context, Result, anyhow, ensure};
use carbon_lir::{Machine, Output, Request, WorkerError};
use carbon_lower::Instrumentation;
use carbon_semantics::{cpp, files_to_link};
use carbon_workspace::host::{Llvm, Runnable};
use carbon_workspace::levels::Levels;
use carbon_workspace::views::{self, Options};

use super::{CodegenFlags, PATIENCE, report_errors};
use crate::cli::inputs::{Inputs, ProgramFlags};
use crate::cli::{ERRORS_FOUND, FAILURE, SUCCESS, Status};
use crate::cpp::linking::{self, Linking};
use crate::host::Native;
use crate::worker::Worker;

#[derive(clap::Args)]
pub struct Arguments {
    /// The file that defines `Run`. With `--whole-program`, all the files. Sources of C++ and C, objects and libraries
    /// are linked with the program
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// A library to link with; it may be repeated
    #[arg(short = 'l', value_name = "NAME")]
    libraries: Vec<String>,
    /// A folder with libraries; it may be repeated
    #[arg(short = 'L', value_name = "DIR")]
    library_folders: Vec<PathBuf>,
    /// Stop with the place at signed overflow, division by zero, a bad shift or index, or a crash
    #[arg(long)]
    checked: bool,
    #[command(flatten)]
    codegen: CodegenFlags,
    #[command(flatten)]
    program: ProgramFlags,
}

#[derive(clap::Args)]
pub struct BuildArguments {
    /// Add what a debugger needs: DWARF with lines, variables and types
    #[arg(short = 'g', long)]
    debug_info: bool,
    /// The file to write [default: the name of the first Carbon file, without its ending]
    #[arg(long, short, value_name = "PROGRAM")]
    output: Option<PathBuf>,
    #[command(flatten)]
    program: Arguments,
}

/// An executable in a temporary folder.
struct Built {
    _folder: tempfile::TempDir,
    path: PathBuf,
    machine: Machine,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let mut worker = Worker::new(PATIENCE).started();
    let is_checked = arguments.checked;
    let Some(built) = make(&mut worker, arguments, false)? else { return Ok(ERRORS_FOUND) };
    let Runnable { program, arguments } = worker.runnable(&Native, built.machine, built.path)?;
    drop(worker);
    let status = Command::new(&program).args(arguments).status();
    status.map(|it| passed_status(it, is_checked)).with_context(|| format!("cannot start `{}`", program.display()))
}

pub fn build(BuildArguments { debug_info, output, program }: BuildArguments) -> Result<Status> {
    let first = program.paths.iter().find(|path| !linking::is_input(path)).and_then(|path| path.file_stem());
    let output = output.or(first.map(PathBuf::from)).context("none of the files is Carbon")?;
    let is_input =
        |path: &PathBuf| path.canonicalize().is_ok_and(|path| output.canonicalize().is_ok_and(|it| it == path));
    let is_source = output.extension().is_some_and(|ending| ending == "carbon") || program.paths.iter().any(is_input);
    ensure!(!is_source, "the program would overwrite `{}`; name another file with `--output`", output.display());
    let Some(built) = make(&mut Worker::new(PATIENCE).started(), program, debug_info)? else { return Ok(ERRORS_FOUND) };
    // A program that is running can be replaced, but not written to.
    if output.symlink_metadata().is_ok_and(|it| it.is_file()) {
        _ = fs::remove_file(&output);
    }
    fs::copy(&built.path, &output).with_context(|| format!("cannot write `{}`", output.display()))?;
    Ok(SUCCESS)
}

/// `None` once the errors of the source have been printed.
fn make(worker: &mut Worker, arguments: Arguments, debug_info: bool) -> Result<Option<Built>> {
    let (mut linked, paths): (Vec<_>, Vec<_>) = arguments.paths.into_iter().partition(|path| linking::is_input(path));
    linked.extend(arguments.library_folders.iter().map(|folder| format!("-L{}", folder.display()).into()));
    linked.extend(arguments.libraries.iter().map(|name| format!("-l{name}").into()));
    ensure!(!paths.is_empty(), "none of the files is Carbon");
    let options = Options::from(arguments.codegen).for_running(debug_info);
    let mut settings = arguments.program.settings();
    let target = options.named_target()?;
    settings.clang_arguments.extend(target.as_ref().and_then(linking::library_argument));
    let mut inputs = Inputs::load(&paths, settings)?;
    let setup = options.resolve(&inputs.home.config)?;
    inputs.project.read_cpp_for(&setup.machine.target);
    let db = inputs.db();
    let roots = inputs.files();
    let config = &inputs.home.config;
    if !report_errors(&inputs, inputs.check(&views::files_with_code(db, &roots), &Levels::default())).is_empty() {
        return Ok(None);
    }
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    let path = folder.path().join("program");
    let how = Instrumentation {
        checks: arguments.checked,
        debug_info,
        folder: Path::new(".").canonicalize().unwrap_or_default(),
    };
    let request = views::executable(&Native, db, &roots, path.clone(), &setup, &how, config)?;
    link(worker, &inputs, request, &path, linked)?;
    Ok(Some(Built { _folder: folder, path, machine: setup.machine }))
}

/// `linked` has the files and libraries of the command line.
fn link(worker: &mut Worker, inputs: &Inputs, request: Request, path: &Path, mut linked: Vec<PathBuf>) -> Result<()> {
    let has_cpp = request.modules.iter().any(|module| module.cpp.is_linked);
    if has_cpp {
        linked.extend_from_slice(&inputs.home.config.link);
    } else if linked.is_empty() {
        return worker.compile(request).map(drop);
    }
    let target = request.machine.target.clone();
    // Without a C++ library, all that is inline still works.
    if let Some(reason) = linking::missing_library(&target) {
        ensure!(linked.is_empty(), "{reason}");
        let explain = |error| if lacks_symbols(&error) { anyhow!("{error}\nnote: {reason}") } else { error };
        return worker.compile(request).map(drop).map_err(explain);
    }
    let db = inputs.db();
    let files = inputs.files();
    let headers = (&**inputs.project.clang() as &dyn Any).downcast_ref().context("the project has no Clang")?;
    let folder = files.first().and_then(|file| Path::new(file.path(db)).parent()).unwrap_or(Path::new("/"));
    let mut linking = Linking::new(headers, &target, folder, path.parent().unwrap_or(path))?;
    linking.add(&linked)?;
    let mut attempt = |linking: &Linking| {
        let output = Output::Executable { path: path.to_owned(), cpp_linker: linking.command.clone() };
        worker.compile(Request { output, ..request.clone() }).map(drop)
    };
    // The compilation database is for what is missing. The sources that are named like the headers come first.
    let units = files_to_link(db, &files).into_iter().filter_map(|file| cpp::unit(db, file));
    let stems: HashSet<_> = units.flat_map(|unit| &unit.files).filter_map(|file| Path::new(file).file_stem()).collect();
    let is_namesake = |source: &Path| source.file_stem().is_some_and(|stem| stems.contains(stem));
    let mut outcome = attempt(&linking);
    for is_wanted in [&is_namesake as &dyn Fn(&Path) -> bool, &|_| true] {
        if outcome.as_ref().is_err_and(lacks_symbols) && linking.add_from_database(is_wanted) {
            outcome = attempt(&linking);
        }
    }
    let how = "name the source or library after the Carbon file, or under `link` in the configuration";
    outcome.map_err(|error| {
        if error.to_string().contains("no source or library") { anyhow!("{error}\nhelp: {how}") } else { error }
    })
}

fn lacks_symbols(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(WorkerError::MissingSymbols(_)))
}

/// As in a shell, a signal gives 128 and its number.
#[cfg_attr(not(unix), expect(unused_variables, reason = "only Unix has signals"))]
fn passed_status(status: ExitStatus, is_checked: bool) -> Status {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        // Those of an illegal instruction, an abort, a bad address and a division.
        let is_crash = [4, 6, 7, 8, 11].contains(&signal);
        eprintln!(
            "the program was ended by {status}{}",
            if is_crash && !is_checked { "; `--checked` says where" } else { "" }
        );
        return 128 | signal as Status;
    }
    status.code().map_or(FAILURE, |code| code as Status)
}
