//! The worker program that turns low-level IR into LLVM IR, assembly and executables.
//!
//! It answers the requests on its stdin until that closes. LLVM may exit or abort on what it dislikes, which is why
//! this is a process of its own.

mod callees;
mod compile;
mod cpp;
mod custom;
mod emulator;
mod explain;
mod ffi;
mod link;
mod listing;
mod machine;
mod optimizer;
mod spirv;
mod standard;
mod translate;
mod vulkan;

use std::io::{self, Write};
use std::process::ExitCode;

use carbon_lir::{Answer, OptLevel, Reply, Task, read_frame, write_frame};

use crate::callees::Callees;
use crate::custom::Patterns;
use crate::machine::{Machines, probe};

fn main() -> ExitCode {
    machine::initialize_llvm();
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let outcome = match arguments.as_slice() {
        [] => serve(),
        [flag] if flag == probe::FLAG => probe::answer(),
        [flag] if flag == explain::FLAG => explain::answer_parent(),
        [flag] if flag == "--version" => print_version(),
        _ => Err(io::Error::other("this program is started by `carbon-analyzer`, and takes only `--version`")),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{}: {error}", env!("CARGO_BIN_NAME"));
            ExitCode::from(2)
        }
    }
}

fn print_version() -> io::Result<()> {
    let (major, minor, patch) = inkwell::support::get_llvm_version();
    writeln!(io::stdout(), "{} {} (LLVM {major}.{minor}.{patch})", env!("CARGO_BIN_NAME"), env!("CARGO_PKG_VERSION"))
}

fn serve() -> io::Result<()> {
    let mut input = io::stdin().lock();
    let mut output = io::stdout().lock();
    let mut machines = Machines::default();
    let mut patterns = Patterns::default();
    let callees = Callees::default();
    while let Some(task) = read_frame(&mut input)? {
        write_frame(&mut output, &perform(task, &mut machines, &mut patterns, &callees))?;
    }
    Ok(())
}

fn perform(task: Task, machines: &mut Machines, patterns: &mut Patterns, callees: &Callees) -> Reply {
    match task {
        Task::Compile(request) => {
            machines.check(&request.machine)?;
            explain::answer(&request, |request| compile::answer(request, patterns, callees))
        }
        Task::ListExtensions(machine) => {
            machines.check(&machine)?;
            standard::extensions_of(&machine).map(Answer::Extensions)
        }
        Task::Describe(target) => probe::catalog(&target).map(Answer::Catalog),
        Task::Assemble(machine, line) => {
            machines.check(&machine)?;
            listing::assemble_line(&line, &machine::create_unchecked(&machine, OptLevel::O0)?).map(Answer::Bytes)
        }
        Task::FindOverlaps(encodings) => standard::overlaps(&encodings).map(Answer::Mnemonics),
        Task::FitEmulator(machine, executable) => emulator::arguments(&machine, &executable).map(Answer::Arguments),
    }
}
