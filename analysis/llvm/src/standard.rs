//! What LLVM's disassembler knows of RISC-V's ratified extensions.

use carbon_lir::riscv::{Encoding, Field};
use carbon_lir::{Architecture, Machine, Target, WorkerError};
use inkwell::targets::FileType;

use crate::ffi::Disassembler;
use crate::machine::probe;

/// LLVM's names for them.
pub fn extensions() -> Result<Vec<String>, WorkerError> {
    let features = probe::catalog(&Target::default())?.features.into_iter();
    // The description of an extension starts with its name in quotes. `e` takes registers away.
    let is_ratified = |name: &str| !name.starts_with('x') && !name.starts_with("experimental-") && name != "e";
    Ok(features.filter(|it| it.description.starts_with('\'') && is_ratified(&it.name)).map(|it| it.name).collect())
}

/// The machine's extensions, which LLVM tells only in the attributes of an object.
pub fn extensions_of(machine: &Machine) -> Result<Vec<String>, WorkerError> {
    let object = probe::compile_nothing(machine, FileType::Object).map_err(WorkerError::Llvm)?;
    Ok(crate::emulator::extensions(&object))
}

pub fn disassembler<'a>(
    architecture: Architecture,
    extensions: impl IntoIterator<Item = &'a String>,
) -> Result<Disassembler, WorkerError> {
    let features: Vec<_> = extensions.into_iter().map(|name| format!("+{name}")).collect();
    crate::machine::register(architecture);
    let made = Disassembler::new(&Target::linux(architecture).to_string(), &features.join(","));
    made.ok_or_else(|| WorkerError::Llvm(format!("it has no disassembler for {}", architecture.name())))
}

/// For each encoding, the mnemonic of an instruction that shares a word with it.
pub fn overlaps(encodings: &[(Architecture, Encoding)]) -> Result<Vec<Option<String>>, WorkerError> {
    let extensions = extensions()?;
    let overlap = |&(architecture, encoding): &(Architecture, Encoding)| {
        let disassembler = disassembler(architecture, &extensions)?;
        Ok(telling_words(encoding).find_map(|word| disassembler.mnemonic(&word.to_le_bytes())))
    };
    encodings.iter().map(overlap).collect()
}

/// Enough of the encoding's words to meet any instruction that has one of them.
fn telling_words(Encoding { bits, mask }: Encoding) -> impl Iterator<Item = u32> {
    // An instruction may want `x0`, or any other register, or an even one, or one that starts a group of vectors.
    const REGISTERS: [u32; 2] = [8, 0];
    let free = move |field: Field| field.mask() & !mask;
    let upper = (0..1 << Field::Imm.width()).map(|value| value << Field::Imm.shift());
    let upper: Vec<u32> = upper.filter(|value| value & !free(Field::Imm) == 0).collect();
    // The vector extensions also choose an operation by `rs1`. With a wide immediate, some other one is met anyway.
    let sources = if upper.len() <= 128 { (0..32).collect() } else { REGISTERS.to_vec() };
    let placed = move |field: Field, register: u32| (register << field.shift()) & free(field);
    let registers =
        sources.into_iter().flat_map(move |rs1| REGISTERS.map(|rd| placed(Field::Rs1, rs1) | placed(Field::Rd, rd)));
    registers.flat_map(move |registers| upper.clone().into_iter().map(move |upper| bits | upper | registers))
}
