//! Ties the custom instructions of the configuration to their functions in the program.

use carbon_lir::{BoundInstruction, Machine};
use carbon_semantics::{Database, File};

use super::{Failure, Reason};
use crate::config::Config;

/// The instructions of the extensions that `machine` turns on.
pub(super) fn bind(
    db: &Database,
    file: File,
    machine: &Machine,
    config: &Config,
) -> Result<Vec<BoundInstruction>, Failure> {
    let mut bound = Vec::new();
    let architecture = machine.target.architecture();
    for extension in config.codegen.extensions.iter().filter(|extension| machine.turns_on(&extension.name)) {
        let invalid =
            |problem: String| Failure::new(Reason::Options, format!("the extension `{}` {problem}", extension.name));
        if !extension.architectures.contains(&architecture) {
            let names: Vec<_> = extension.architectures.iter().map(|it| it.name()).collect();
            return Err(invalid(format!("is for {}, not {}", names.join(" and "), architecture.name())));
        }
        let missing = || invalid(format!("needs `{}`, which is not part of the program", extension.source.display()));
        let source = extension.source_in(db, file.program(db)).ok_or_else(missing)?;
        for declared in &extension.instructions {
            let made =
                carbon_lower::bind_instruction(db, source, &declared.function, &declared.instruction, &machine.target);
            bound.push(made.map_err(|error| Failure::new(Reason::Options, format!("{}{error}", declared.origin)))?);
        }
    }
    Ok(bound)
}
