//! Compiles what a RISC-V program needs in place of a C library.

use std::collections::BTreeSet;
use std::path::PathBuf;

use carbon_lir::{Machine, OptLevel, WorkerError};
use inkwell::memory_buffer::MemoryBuffer;
use inkwell::targets::{FileType, TargetMachine};

use super::{half, helpers, libgcc};
use crate::{compile, ffi, machine};

const RUNTIME: &str = include_str!("runtime.ll");

/// Appends the runtime, and those of our own arithmetic routines that the objects call. Gives the library that has the
/// others, if any are called. `machine` has been checked already.
pub fn add_to(objects: &mut Vec<Vec<u8>>, machine: &Machine) -> Result<Option<PathBuf>, WorkerError> {
    let word_bits = 8 * machine.target.pointer_size();
    let machine = machine::create_unchecked(machine, OptLevel::O1)?;
    let runtime = RUNTIME.replace("iWORD", &format!("i{word_bits}"));
    objects.push(object(&runtime, &machine)?);

    let mut seen = BTreeSet::new();
    let mut needs_library = false;
    let mut next = 0;
    while let Some(caller) = objects.get(next) {
        let mut routines = String::new();
        for symbol in symbols(caller)?.into_iter().filter(|it| it.starts_with("__") && seen.insert(it.clone())) {
            match helpers::definition(&symbol, word_bits).or_else(|| half::definition(&symbol)) {
                Some(routine) => routines += &routine,
                None => needs_library |= !runtime.contains(&symbol),
            }
        }
        if !routines.is_empty() {
            objects.push(object(&routines, &machine)?);
        }
        next += 1;
    }
    needs_library.then(|| libgcc::find(&objects[0], word_bits)).transpose()
}

/// No optimization pass runs: it would turn these routines back into calls of themselves.
fn object(ir: &str, machine: &TargetMachine) -> Result<Vec<u8>, WorkerError> {
    let context = ffi::new_context();
    let text = MemoryBuffer::create_from_memory_range_copy(ir.as_bytes(), "runtime");
    let module = context.create_module_from_ir(text).map_err(compile::failed)?;
    compile::set_target(&module, machine);
    module.verify().map_err(compile::failed)?;
    compile::emit(machine, &module, FileType::Object)
}

fn symbols(object: &[u8]) -> Result<Vec<String>, WorkerError> {
    let buffer = MemoryBuffer::create_from_memory_range_copy(object, "object");
    let file = buffer.create_binary_file(None).map_err(compile::failed)?;
    let mut names = Vec::new();
    if let Some(mut symbols) = file.get_symbols() {
        while let Some(symbol) = symbols.next_symbol() {
            names.extend(symbol.get_name().map(|name| name.to_string_lossy().into_owned()));
        }
    }
    Ok(names)
}
