//! The warnings about the custom instructions of the configuration.

use std::path::Path;

use carbon_lir::Target;
use carbon_semantics::{Database, Diagnostic, File};

use crate::config::Config;
use crate::kinds;

/// The warnings about declarations that don't suit their functions, if `file` is the source of those.
pub fn mismatches(db: &Database, file: File, config: &Config) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for extension in config.codegen.extensions.iter().filter(|it| Path::new(file.path(db)) == it.source) {
        for declared in &extension.instructions {
            let problem = |&architecture| {
                let target = config.codegen.target(Target::linux(architecture));
                carbon_lower::bind_instruction(db, file, &declared.function, &declared.instruction, &target).err()
            };
            let message =
                extension.architectures.iter().find_map(problem).map(|error| format!("{}{error}", declared.origin));
            found.extend(message.map(|message| kinds::diagnostic(kinds::InvalidInstruction, None, message)));
        }
    }
    found
}

/// The warnings about a file's calls of custom instructions, whether or not their extensions are turned on.
pub fn immediate_warnings(db: &Database, file: File, config: &Config) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for extension in &config.codegen.extensions {
        let Some(source) = extension.source_in(db, file.program(db)) else { continue };
        for declared in &extension.instructions {
            found.extend(carbon_lower::immediate_warnings(db, file, source, &declared.function, &declared.instruction));
        }
    }
    found
}
