//! The ratified instructions, from `instructions.txt`. The worker's tests hold its encodings against LLVM's.

use serde::{Deserialize, Serialize};

/// The words that have `bits` wherever `mask` is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Encoding {
    /// The values of the fixed bits.
    pub bits: u32,
    /// Which bits are fixed.
    pub mask: u32,
}

impl Encoding {
    /// Whether some word has both encodings, so that a processor could not tell the instructions apart.
    pub fn overlaps(self, other: Encoding) -> bool {
        (self.bits ^ other.bits) & self.mask & other.mask == 0
    }

    /// Whether it is in `custom-0` to `custom-3`, which no standard extension uses.
    pub fn has_custom_opcode(self) -> bool {
        [0x0B, 0x2B, 0x5B, 0x7B].contains(&(self.bits & 0x7F))
    }
}

/// An instruction of the RISC-V specification, as a hover in the assembly explains it.
#[derive(Clone, Copy, Debug)]
pub struct StandardInstruction {
    /// The mnemonic and the operands.
    pub syntax: &'static str,
    /// The extension that has it.
    pub extension: &'static str,
    /// Markdown.
    pub meaning: &'static str,
    /// For RV32 and RV64.
    encodings: [&'static str; 2],
}

const ABSENT: &str = "-";

/// Encodings that many instructions share, of which the table lists few or none.
const GROUPS: &[(&str, Encoding)] = &[
    ("the arithmetic of V", Encoding { bits: 0x57, mask: 0x7F }),
    ("the vector cryptography of Zvk", Encoding { bits: 0x77, mask: 0x7F }),
    ("the float and vector loads", Encoding { bits: 0x07, mask: 0x7F }),
    ("the float and vector stores", Encoding { bits: 0x27, mask: 0x7F }),
    ("`fence` of I", Encoding { bits: 0x0F, mask: 0x707F }),
];

impl StandardInstruction {
    /// Its name in assembly.
    pub fn mnemonic(&self) -> &'static str {
        self.syntax.split(' ').next().unwrap_or_default()
    }

    /// `None` for a short form, or where registers of this width have no such instruction.
    pub fn encoding(&self, register_bits: u32) -> Option<Encoding> {
        let (bits, mask) = self.encodings[usize::from(register_bits == 64)].split_once('/')?;
        Some(Encoding { bits: u32::from_str_radix(bits, 16).ok()?, mask: u32::from_str_radix(mask, 16).ok()? })
    }

    /// `RV32` or `RV64`, if the other lacks it.
    pub fn only_on(&self) -> Option<&'static str> {
        match self.encodings {
            [ABSENT, _] => Some("RV64"),
            [_, ABSENT] => Some("RV32"),
            _ => None,
        }
    }
}

/// Every instruction in the table `instructions.txt`.
pub fn standard_instructions() -> impl Iterator<Item = StandardInstruction> {
    include_str!("instructions.txt").lines().filter(|line| !line.starts_with('#')).map(|line| {
        let mut columns = line.split('|');
        let [syntax, extension, rv32, rv64, meaning] = std::array::from_fn(|_| columns.next().unwrap_or_default());
        StandardInstruction { syntax, extension, meaning, encodings: [rv32, rv64] }
    })
}

/// Also finds the instruction behind a variant, such as `c.addi`, `lr.w.aq`, `vadd.vx` or `vle32.v`.
pub fn find_instruction(mnemonic: &str) -> Option<StandardInstruction> {
    let named = |name: &str| standard_instructions().find(|it| is_spelled(it.mnemonic(), name));
    let mut stems = std::iter::successors(Some(mnemonic), |name| Some(name.rsplit_once('.')?.0));
    let is_variant = |it: &StandardInstruction| matches!(it.extension, "A" | "V");
    named(mnemonic)
        .or_else(|| named(mnemonic.strip_prefix("c.")?))
        .or_else(|| stems.find_map(|stem| named(stem).filter(is_variant)))
}

/// An `N` in `pattern` stands for a number.
fn is_spelled(pattern: &str, name: &str) -> bool {
    let Some((before, after)) = pattern.split_once('N') else { return pattern == name };
    let number = name.strip_prefix(before).filter(|rest| rest.starts_with(|it: char| it.is_ascii_digit()));
    number.is_some_and(|rest| is_spelled(after, rest.trim_start_matches(|it: char| it.is_ascii_digit())))
}

/// Names a standard instruction that shares a word with `encoding`.
pub fn standard_overlap(encoding: Encoding, register_bits: u32) -> Option<String> {
    let overlaps = |it: &StandardInstruction| it.encoding(register_bits).is_some_and(|own| own.overlaps(encoding));
    let single = standard_instructions().find(overlaps).map(|it| format!("`{}` of {}", it.mnemonic(), it.extension));
    single.or_else(|| GROUPS.iter().find(|(_, group)| group.overlaps(encoding)).map(|(name, _)| (*name).to_owned()))
}
