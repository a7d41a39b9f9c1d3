//! Compiles what a RISC-V program needs in place of a C library, and what any checked program needs.

use std::collections::BTreeSet;
use std::path::PathBuf;

use carbon_lir::{Machine, OptLevel, Request, WorkerError};
use inkwell::memory_buffer::MemoryBuffer;
use inkwell::targets::{FileType, TargetMachine};

use super::{half, helpers, libgcc};
use crate::{compile, ffi, machine};

const RUNTIME: &str = include_str!("runtime.ll");
const CHECKS: &str = include_str!("checks.ll");
/// What `CHECKS` needs of a C library.
const POSIX: &str = include_str!("posix.ll");
/// Catches crashes from before the globals are initialized. The structures of signals are those of Linux.
const WATCH_FOR_CRASHES: &str = r#"@__carbon_watch = constant ptr @watch_for_crashes, section ".init_array.00101""#;

pub fn is_checked(request: &Request) -> bool {
    request.modules.iter().any(|module| module.is_checked)
}

/// The object that reports faults and crashes.
pub fn checks(machine: &Machine) -> Result<Vec<u8>, WorkerError> {
    let constructor = if machine.target.to_string().contains("linux") { WATCH_FOR_CRASHES } else { "" };
    object(&with_words(&[CHECKS, constructor].concat(), machine), &machine::create_unchecked(machine, OptLevel::O1)?)
}

fn with_words(ir: &str, machine: &Machine) -> String {
    ir.replace("iWORD", &format!("i{}", 8 * machine.target.pointer_size()))
}

/// Appends the runtime, and those of our own arithmetic routines that the objects call. Gives the library that has the
/// others, if any are called. The request's machine has been checked already.
pub fn add_to(objects: &mut Vec<Vec<u8>>, request: &Request) -> Result<Option<PathBuf>, WorkerError> {
    let word_bits = 8 * request.machine.target.pointer_size();
    let machine = machine::create_unchecked(&request.machine, OptLevel::O1)?;
    let runtime = with_words(&[RUNTIME, if is_checked(request) { POSIX } else { "" }].concat(), &request.machine);
    objects.push(object(&runtime, &machine)?);

    let mut seen = BTreeSet::new();
    let mut needs_library = false;
    let mut next = 0;
    while let Some(caller) = objects.get(next) {
        let mut routines = String::new();
        for symbol in symbols(caller)?.into_iter().filter(|it| it.starts_with("__") && seen.insert(it.clone())) {
            match helpers::definition(&symbol, word_bits).or_else(|| half::definition(&symbol)) {
                Some(routine) => routines += &routine,
                None => needs_library |= !runtime.contains(&symbol) && !CHECKS.contains(&symbol),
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
