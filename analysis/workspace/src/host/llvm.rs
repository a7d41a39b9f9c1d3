//! What can be asked of LLVM.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use carbon_lir::riscv::Encoding;
use carbon_lir::{Answer, Architecture, Catalog, Listing, Machine, Request, Target, Task};

use super::Host;

const MISMATCH: &str = "the worker gave an answer of the wrong kind; install both programs from one build";

/// How to start a program that was linked.
pub struct Runnable {
    /// The program itself, or an emulator.
    pub program: PathBuf,
    /// Those that `program` needs.
    pub arguments: Vec<PathBuf>,
}

/// LLVM, at work on one task at a time. A host supplies only [`Llvm::ask`].
pub trait Llvm: Send {
    /// What LLVM itself objects to is a [`carbon_lir::WorkerError`].
    fn ask(&mut self, task: Task) -> Result<Answer>;

    /// A listing for each module.
    fn compile(&mut self, request: Request) -> Result<Vec<Listing>> {
        let Answer::Listings(listings) = self.ask(Task::Compile(request))? else { bail!(MISMATCH) };
        Ok(listings)
    }

    /// For a task that gives an object or an instruction.
    fn bytes(&mut self, task: Task) -> Result<Vec<u8>> {
        let Answer::Bytes(bytes) = self.ask(task)? else { bail!(MISMATCH) };
        Ok(bytes)
    }

    /// The target's CPUs and features.
    fn catalog(&mut self, target: Target) -> Result<Catalog> {
        let Answer::Catalog(catalog) = self.ask(Task::Describe(target))? else { bail!(MISMATCH) };
        Ok(catalog)
    }

    /// The extensions of a RISC-V machine.
    fn extensions(&mut self, machine: Machine) -> Result<Vec<String>> {
        let Answer::Extensions(names) = self.ask(Task::ListExtensions(machine))? else { bail!(MISMATCH) };
        Ok(names)
    }

    /// For each encoding, the mnemonic of a ratified instruction that overlaps it.
    fn overlaps(&mut self, encodings: Vec<(Architecture, Encoding)>) -> Result<Vec<Option<String>>> {
        let Answer::Mnemonics(mnemonics) = self.ask(Task::FindOverlaps(encodings))? else { bail!(MISMATCH) };
        Ok(mnemonics)
    }

    /// How to start the executable at `path`, which was linked for `machine`.
    fn runnable(&mut self, host: &dyn Host, machine: Machine, path: PathBuf) -> Result<Runnable> {
        let Some(name) = machine.target.emulator() else {
            return Ok(Runnable { program: path, arguments: Vec::new() });
        };
        let missing = || format!("`{name}` was not found; install the package `qemu-user`");
        let program = host.find_program(name).with_context(missing)?;
        let Answer::Arguments(arguments) = self.ask(Task::FitEmulator(machine, path.clone()))? else { bail!(MISMATCH) };
        Ok(Runnable { program, arguments: arguments.into_iter().map(PathBuf::from).chain([path]).collect() })
    }
}
