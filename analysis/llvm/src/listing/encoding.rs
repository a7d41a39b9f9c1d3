//! The bytes of instructions. LLVM's C interface has no assembler, but a module may consist of nothing but assembly.

use std::fmt::Write;

use carbon_lir::WorkerError;
use inkwell::memory_buffer::MemoryBuffer;
use inkwell::targets::{FileType, TargetMachine};

use crate::{compile, ffi};

/// Labels before and after an instruction. No symbol of Carbon's starts so.
const START: &str = "start.";
const END: &str = "end.";

/// The bytes of each line that is marked as an instruction, and none for the others.
pub fn encodings(lines: &[(String, bool)], machine: &TargetMachine) -> Result<Vec<Vec<u8>>, WorkerError> {
    let mut text = String::new();
    for (index, (line, is_instruction)) in lines.iter().enumerate() {
        _ = match is_instruction {
            true => writeln!(text, "{START}{index}:\n{line}\n{END}{index}:"),
            false => writeln!(text, "{line}"),
        };
    }
    let context = ffi::new_context();
    let module = context.create_module("listing");
    compile::set_target(&module, machine);
    module.set_inline_assembly(&text);
    let buffer = MemoryBuffer::create_from_memory_range_copy(&compile::emit(machine, &module, FileType::Object)?, "");
    let object = buffer.create_binary_file(None).map_err(compile::failed)?;

    let mut code = Vec::new();
    let mut base = 0;
    let mut sections = object.get_sections();
    while let Some(section) = sections.as_mut().and_then(|sections| sections.next_section()) {
        if section.get_size() > 0 && section.get_name().is_some_and(|name| [c".text", c"__text"].contains(&name)) {
            (code, base) = (section.get_contents().to_vec(), section.get_address());
        }
    }
    let mut spans = vec![0..0; lines.len()];
    let mut symbols = object.get_symbols();
    while let Some(symbol) = symbols.as_mut().and_then(|symbols| symbols.next_symbol()) {
        let name = symbol.get_name().and_then(|name| name.to_str().ok()).unwrap_or_default();
        let index = |prefix| name.strip_prefix(prefix)?.parse::<usize>().ok().filter(|&index| index < lines.len());
        let offset = symbol.get_address().saturating_sub(base) as usize;
        match (index(START), index(END)) {
            (Some(index), _) => spans[index].start = offset,
            (_, Some(index)) => spans[index].end = offset,
            _ => {}
        }
    }
    Ok(spans.into_iter().map(|span| code.get(span).unwrap_or_default().to_vec()).collect())
}

/// The bytes of one instruction that a user has typed.
pub fn assemble_line(line: &str, machine: &TargetMachine) -> Result<Vec<u8>, WorkerError> {
    // A directive could read a file, and may follow a label or another statement.
    let is_plain = |character: char| character.is_ascii_alphanumeric() || " \t,.()+-_%".contains(character);
    if !line.starts_with(|first: char| first.is_ascii_alphabetic()) || !line.chars().all(is_plain) {
        return Err(WorkerError::Assembly("expected one instruction, such as `addi a0, a0, 1`".to_owned()));
    }
    match encodings(&[(line.to_owned(), true)], machine) {
        Ok(bytes) => Ok(bytes.concat()),
        Err(WorkerError::Llvm(report)) => {
            let first = report.lines().next().unwrap_or_default();
            Err(WorkerError::Assembly(first.split_once(": ").map_or(first, |(_, problem)| problem).to_owned()))
        }
        Err(error) => Err(error),
    }
}
