//! Tries a machine in a child process before the worker uses it.
//!
//! LLVM's C interface can't list CPUs or features. It prints them on request, though; it ignores a feature that it
//! doesn't know; and it exits on a CPU or a combination that it can't use. So the child has it print the lists and then
//! compile a function, and the worker reads what came of both.

use std::io;
use std::process::{Command, Output, Stdio};

use carbon_lir::{Catalog, Choice, Machine, OptLevel, Target, WorkerError, read_frame, write_frame};
use inkwell::targets::FileType;

use super::{NATIVE_CPU, create_unchecked};
use crate::{compile, ffi};

pub const FLAG: &str = "--probe-machine";

/// Separates, on the child's stderr, the lists from what LLVM says about the machine.
const END_OF_LISTS: &str = "-- end of lists --";
const FEATURES_HEADING: &str = "Available features";
const MAX_SUGGESTIONS: usize = 3;

/// The child's side.
pub fn answer() -> io::Result<()> {
    let machine: Machine = read_frame(&mut io::stdin().lock())?.ok_or(io::ErrorKind::UnexpectedEof)?;
    let help = Machine { features: "+help".to_owned(), ..machine.target.clone().into() };
    create_unchecked(&help, OptLevel::O0).map_err(io::Error::other)?;
    eprintln!("{END_OF_LISTS}");

    compile_nothing(&machine, FileType::Assembly).map(drop).map_err(io::Error::other)
}

/// The code of an empty function.
pub fn compile_nothing(machine: &Machine, kind: FileType) -> Result<Vec<u8>, String> {
    let machine = create_unchecked(machine, OptLevel::O0).map_err(|error| error.to_string())?;
    let context = ffi::new_context();
    let module = context.create_module("probe");
    compile::set_target(&module, &machine);
    let function = module.add_function("probe", context.void_type().fn_type(&[], false), None);
    let builder = context.create_builder();
    builder.position_at_end(context.append_basic_block(function, ""));
    builder.build_return(None).map_err(|error| error.to_string())?;
    compile::emit(&machine, &module, kind).map_err(|error| error.to_string())
}

pub fn check(machine: &Machine) -> Result<(), WorkerError> {
    let output = run_child(machine)?;
    let stderr = String::from_utf8_lossy(&output.stderr);
    let mut complaints = &*stderr;
    if let Some((lists, rest)) = stderr.split_once(END_OF_LISTS) {
        check_names(machine, &read_lists(lists, &machine.target)).map_err(WorkerError::Machine)?;
        complaints = rest;
    }
    if output.status.success() {
        return Ok(());
    }
    let reason = match complaints.lines().rfind(|line| !line.is_empty()) {
        Some(line) => line.trim_start_matches("LLVM ERROR: ").to_owned(),
        None => output.status.to_string(),
    };
    let cpu = machine.cpu.as_ref().map(|cpu| format!(", CPU `{cpu}`")).unwrap_or_default();
    let features =
        if machine.features.is_empty() { String::new() } else { format!(", features `{}`", machine.features) };
    Err(WorkerError::Machine(format!(
        "cannot generate code for target `{}`{cpu}{features}: {reason}",
        machine.target.short_name()
    )))
}

pub fn catalog(target: &Target) -> Result<Catalog, WorkerError> {
    Ok(read_lists(&String::from_utf8_lossy(&run_child(&target.clone().into())?.stderr), target))
}

fn run_child(machine: &Machine) -> Result<Output, WorkerError> {
    in_child(FLAG, machine).map_err(|error| WorkerError::Llvm(format!("cannot try the target: {error}")))
}

/// Runs this program again, with a frame on its stdin.
pub fn in_child(flag: &str, input: &impl serde::Serialize) -> io::Result<Output> {
    let mut child = Command::new(std::env::current_exe()?)
        .arg(flag)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()?;
    let sent = child.stdin.take().map_or(Ok(()), |mut stdin| write_frame(&mut stdin, input));
    let output = child.wait_with_output()?;
    sent.map(|()| output)
}

fn check_names(machine: &Machine, catalog: &Catalog) -> Result<(), String> {
    let cpus: Vec<_> = catalog.cpus.iter().map(|cpu| cpu.name.as_str()).collect();
    let features: Vec<_> =
        machine.foreign_features().chain(catalog.features.iter().map(|it| it.name.as_str())).collect();
    let architecture = machine.target.architecture().name();
    match machine.cpu.as_deref() {
        Some(NATIVE_CPU) if !machine.target.is_host() => {
            return Err(format!("the CPU `{NATIVE_CPU}` needs the target `host`"));
        }
        Some(cpu) if cpu != NATIVE_CPU && !cpus.contains(&cpu) => {
            return Err(format!("unknown CPU `{cpu}` for {architecture}{}", suggestion(cpu, &cpus)));
        }
        _ => {}
    }
    for change in machine.all_changes() {
        let name = change.strip_prefix(['+', '-']).unwrap_or(change);
        if !features.contains(&name) {
            return Err(format!("unknown feature `{name}` for {architecture}{}", suggestion(name, &features)));
        }
        if name == change {
            return Err(format!("the feature `{name}` has no sign; write `+{name}` or `-{name}`"));
        }
    }
    Ok(())
}

/// Reads lines such as `  zbb   - 'Zbb' (Basic Bit-Manipulation).`
fn read_lists(lists: &str, target: &Target) -> Catalog {
    let choice = |line: &str| {
        let (name, description) = line.strip_prefix("  ")?.split_once(" - ")?;
        let description = if description.starts_with("Select the ") { "" } else { description.trim_end_matches('.') };
        Some(Choice::new(name.trim(), description))
    };
    let (cpus, features) = lists.split_once(FEATURES_HEADING).unwrap_or_default();
    let cpus = cpus.lines().filter_map(choice).filter(|cpu| target.architecture().has_cpu(&cpu.name));
    Catalog { cpus: cpus.collect(), features: features.lines().filter_map(choice).collect() }
}

fn suggestion(name: &str, known: &[&str]) -> String {
    let nearest = carbon_diagnostics::spelling::nearest_first(&name.to_lowercase(), known.iter().copied());
    let quoted: Vec<String> = nearest.iter().take(MAX_SUGGESTIONS).map(|name| format!("`{name}`")).collect();
    if quoted.is_empty() {
        "; it has none".to_owned()
    } else {
        format!("; the nearest names are {}", quoted.join(", "))
    }
}
