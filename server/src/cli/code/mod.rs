//! `ir`, `asm`, `run`, `build`, `targets` and `encode`: the commands that generate code.

mod encode;
mod run;
mod targets;
mod view;

use std::io;
use std::time::Duration;

use anyhow::Result;
use carbon_diagnostics::Severity;
use carbon_semantics::File;
use carbon_semantics::kinds::{CppApproximate, CppUnavailable};
use carbon_workspace::findings::Finding;
use carbon_workspace::views::{Failure, Options};

use super::inputs::Inputs;
use super::{ERRORS_FOUND, Status, report};

/// Optimizing a large program takes LLVM minutes.
const PATIENCE: Duration = Duration::from_secs(600);

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Subcommand {
    /// Print LLVM IR, or the typed IR of a function
    Ir {
        /// Print the function's typed IR instead
        #[arg(long, requires = "function")]
        typed: bool,
        #[command(flatten)]
        arguments: view::Arguments,
    },
    /// Print assembly, or SPIR-V
    Asm(view::Arguments),
    /// Build a program and run it
    Run(run::Arguments),
    /// Build a program and write it to a file
    Build(run::BuildArguments),
    /// List the targets, or the CPUs and features of one
    Targets(targets::Arguments),
    /// Print the bytes of a machine instruction, custom or standard
    Encode(encode::Arguments),
}

impl Subcommand {
    pub fn run(self) -> Result<Status> {
        match self {
            Subcommand::Ir { typed: true, arguments } => view::run(arguments, view::Command::TypedIr),
            Subcommand::Ir { typed: false, arguments } => view::run(arguments, view::Command::Ir),
            Subcommand::Asm(arguments) => view::run(arguments, view::Command::Asm),
            Subcommand::Run(arguments) => run::run(arguments),
            Subcommand::Build(arguments) => run::build(arguments),
            Subcommand::Targets(arguments) => targets::run(arguments),
            Subcommand::Encode(arguments) => encode::run(arguments),
        }
    }
}

#[derive(Clone, clap::Args)]
struct MachineFlags {
    /// One that `targets` lists, or a triple [default: for `run` and `build` the host, otherwise the configured one or
    /// riscv64]
    #[arg(long)]
    target: Option<String>,
    /// A RISC-V ISA string, such as `rv64gc_zbb`
    #[arg(long, value_name = "ISA")]
    arch: Option<String>,
    /// One of LLVM's CPU names
    #[arg(long)]
    cpu: Option<String>,
    /// Changes to the CPU's features, such as `+zbb,-c`
    #[arg(long, allow_hyphen_values = true)]
    features: Option<String>,
}

#[derive(Clone, clap::Args)]
struct CodegenFlags {
    /// The optimization level: 0, 1, 2, 3, s or z [default: 0 for `ir` and with `-g`, otherwise 2]
    #[arg(short = 'O', value_name = "LEVEL")]
    opt_level: Option<String>,
    #[command(flatten)]
    machine: MachineFlags,
}

impl From<MachineFlags> for Options {
    fn from(MachineFlags { target, arch, cpu, features }: MachineFlags) -> Options {
        Options { target, arch, cpu, features, ..Options::default() }
    }
}

impl From<CodegenFlags> for Options {
    fn from(flags: CodegenFlags) -> Options {
        Options { opt_level: flags.opt_level, ..flags.machine.into() }
    }
}

/// Prints the errors among `found`, and gives the files that have them.
fn report_errors(inputs: &Inputs, mut found: Vec<(File, Finding)>) -> Vec<File> {
    // These warnings are about the very code that is being generated.
    let is_relevant = |Finding { diagnostic, severity }: &Finding| {
        let mut kinds = carbon_lower::kinds::KINDS.iter().chain(&[CppUnavailable, CppApproximate]);
        *severity == Severity::Error || kinds.any(|&kind| kind == diagnostic.kind)
    };
    found.retain(|(_, finding)| is_relevant(finding));
    eprint!("{}", report::text(inputs, &found, &report::renderer_for(&io::stderr())));
    found.into_iter().filter(|(_, finding)| finding.severity == Severity::Error).map(|(file, _)| file).collect()
}

/// Errors in the source are shown there. Any other failure is the tool's.
fn report_failure(inputs: &Inputs, failure: Failure) -> Result<Status> {
    if failure.errors.is_empty() {
        return Err(failure.into());
    }
    let finding = |(file, diagnostic)| (file, Finding { diagnostic, severity: Severity::Error });
    report_errors(inputs, failure.errors.into_iter().map(finding).collect());
    Ok(ERRORS_FOUND)
}
