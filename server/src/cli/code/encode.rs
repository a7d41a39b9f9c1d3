//! `encode`: assembles one line.

use anyhow::Result;
use carbon_diagnostics::spelling;
use carbon_lir::{Task, WorkerError};
use carbon_workspace::host::Llvm;
use carbon_workspace::views::{Options, hexadecimal};

use super::{MachineFlags, PATIENCE};
use crate::cli::{ERRORS_FOUND, SUCCESS, Status, named, print, printable};
use crate::worker::Worker;

#[derive(clap::Args)]
pub struct Arguments {
    /// An instruction, such as 'grevi t2, a3, 24'
    #[arg(value_name = "LINE")]
    line: String,
    #[command(flatten)]
    machine: MachineFlags,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let home = named::current_home()?;
    home.config.warnings.iter().for_each(|warning| eprintln!("warning: {}", printable(&warning.to_string())));
    let names_target = arguments.machine.target.is_some();
    let machine = Options::from(arguments.machine).resolve(&home.config)?.machine;
    let line = match arguments.line.split_once('#') {
        Some((code, _comment)) if machine.target.architecture().is_riscv() => code.trim(),
        _ => arguments.line.trim(),
    };
    let (mnemonic, operands) = line.split_once(char::is_whitespace).unwrap_or((line, ""));

    // A declared instruction needs no feature, and hides a standard one unless its extension is turned off.
    let extensions = home.config.codegen.extensions.iter().filter(|extension| {
        let suits = !names_target || extension.architectures.contains(&machine.target.architecture());
        suits && !machine.feature_changes().any(|change| change.strip_prefix('-') == Some(&extension.name))
    });
    let custom: Vec<_> = extensions.flat_map(|extension| &extension.instructions).map(|it| &it.instruction).collect();
    let encoded = match custom.iter().find(|instruction| instruction.mnemonic.eq_ignore_ascii_case(mnemonic)) {
        Some(instruction) => instruction.encode(operands).map(|word| word.to_le_bytes().to_vec()),
        None => match Worker::new(PATIENCE).bytes(Task::Assemble(machine.clone(), line.to_owned())) {
            Ok(bytes) => Ok(bytes),
            Err(error) => match error.downcast()? {
                WorkerError::Assembly(problem) => {
                    let near = spelling::near_miss(mnemonic, custom.iter().map(|it| it.mnemonic.as_str()));
                    Err(problem
                        + &near.map(|near| format!("; the configuration declares `{near}`")).unwrap_or_default())
                }
                error => return Err(error.into()),
            },
        },
    };
    match encoded {
        Ok(bytes) => print(&(hexadecimal(&bytes) + "\n")).map(|()| SUCCESS),
        Err(problem) => {
            eprintln!("error: {}", printable(&problem));
            Ok(ERRORS_FOUND)
        }
    }
}
