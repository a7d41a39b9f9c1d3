//! An instruction that a user declares.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Encoding, find_register};

/// An instruction that the user's configuration adds to RISC-V.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CustomInstruction {
    /// Its name in assembly.
    pub mnemonic: String,
    /// Which fields its 32 bits are divided into.
    pub format: Format,
    /// All but the operands.
    pub encoding: Encoding,
    /// The destination, then the sources.
    pub registers: Vec<RegisterOperand>,
    /// The last operand.
    pub immediate: Option<Immediate>,
}

/// One of the base instruction formats of RISC-V.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Format {
    /// Two source registers, like `add`.
    R,
    /// Three source registers, like `fmadd.s`.
    R4,
    /// A source register and an immediate, like `addi`.
    I,
}

/// A run of bits in an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Field {
    /// The major opcode, in bits 0 to 6.
    Opcode,
    /// The minor opcode, in bits 12 to 14.
    Funct3,
    /// More of the opcode in the format R, in bits 25 to 31.
    Funct7,
    /// More of the opcode in the format R4, in bits 25 and 26.
    Funct2,
    /// The destination register.
    Rd,
    /// The first source register.
    Rs1,
    /// The second source register.
    Rs2,
    /// The third source register.
    Rs3,
    /// The immediate of the format I, in bits 20 to 31.
    Imm,
}

/// A register that an instruction reads or writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RegisterOperand {
    /// Where its number is encoded.
    pub field: Field,
    /// Whether it is one of the `f` registers, and not the `x` registers.
    pub is_float: bool,
}

/// The part of [`Field::Imm`] that is not fixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Immediate {
    /// From the lowest bit of the instruction.
    pub shift: u32,
    /// How many bits it has.
    pub width: u32,
    /// Whether they are read as two's complement.
    pub is_signed: bool,
}

impl Format {
    /// In the order of the directive `.insn`.
    pub fn fields(self) -> &'static [Field] {
        use Field::*;
        match self {
            Format::R => &[Opcode, Funct3, Funct7, Rd, Rs1, Rs2],
            Format::R4 => &[Opcode, Funct3, Funct2, Rd, Rs1, Rs2, Rs3],
            Format::I => &[Opcode, Funct3, Rd, Rs1, Imm],
        }
    }
}

impl Field {
    fn description(self) -> (&'static str, u32, u32) {
        match self {
            Field::Opcode => ("opcode", 0, 7),
            Field::Funct3 => ("funct3", 12, 3),
            Field::Funct7 => ("funct7", 25, 7),
            Field::Funct2 => ("funct2", 25, 2),
            Field::Rd => ("rd", 7, 5),
            Field::Rs1 => ("rs1", 15, 5),
            Field::Rs2 => ("rs2", 20, 5),
            Field::Rs3 => ("rs3", 27, 5),
            Field::Imm => ("imm", 20, 12),
        }
    }

    /// As the specification and the configuration spell it.
    pub fn name(self) -> &'static str {
        self.description().0
    }

    /// The number of its lowest bit.
    pub fn shift(self) -> u32 {
        self.description().1
    }

    /// How many bits it has.
    pub fn width(self) -> u32 {
        self.description().2
    }

    /// An instruction word with just its bits set.
    pub fn mask(self) -> u32 {
        ((1 << self.width()) - 1) << self.shift()
    }

    /// Whether it holds the number of a register.
    pub fn is_register(self) -> bool {
        matches!(self, Field::Rd | Field::Rs1 | Field::Rs2 | Field::Rs3)
    }
}

impl Immediate {
    /// The values that it can encode.
    pub fn range(self) -> RangeInclusive<i64> {
        if self.is_signed { -(1 << (self.width - 1))..=(1 << (self.width - 1)) - 1 } else { 0..=(1 << self.width) - 1 }
    }

    /// An instruction word with just its bits set.
    pub fn mask(self) -> u32 {
        ((1 << self.width) - 1) << self.shift
    }

    fn placed(self, value: i64) -> u32 {
        ((value as u32) << self.shift) & self.mask()
    }
}

impl CustomInstruction {
    /// `grevi rd, rs1, imm`
    pub fn syntax(&self) -> String {
        self.spelled(|index| self.registers[index].field.name().to_owned(), Field::Imm.name())
    }

    fn spelled(&self, register: impl Fn(usize) -> String, immediate: &str) -> String {
        let immediate = self.immediate.map(|_| immediate.to_owned());
        let operands: Vec<_> = (0..self.registers.len()).map(register).chain(immediate).collect();
        format!("{} {}", self.mnemonic, operands.join(", "))
    }

    /// How many parameters its function has.
    pub fn source_count(&self) -> usize {
        self.registers.len() - 1 + usize::from(self.immediate.is_some())
    }

    /// A `.insn` directive in which `$0` and so on stand for the registers. Its comment is the instruction as a
    /// listing shows it.
    pub fn inline_assembly(&self, immediate: i64) -> String {
        let word = self.encoding.bits | self.immediate.map_or(0, |it| it.placed(immediate));
        let field = |&field: &Field| {
            let fixed = (word & field.mask()) >> field.shift();
            match self.registers.iter().position(|operand| operand.field == field) {
                Some(index) => format!("${index}"),
                None if field.is_register() => format!("x{fixed}"),
                None if field == Field::Imm => (word.cast_signed() >> field.shift()).to_string(),
                None => fixed.to_string(),
            }
        };
        let fields: Vec<_> = self.format.fields().iter().map(field).collect();
        let shown = self.spelled(|index| format!("${index}"), &immediate.to_string());
        format!(".insn {} {} # {shown}", format!("{:?}", self.format).to_lowercase(), fields.join(", "))
    }

    /// The word for operands such as `t2, a3, 24`, or what is wrong with them.
    pub fn encode(&self, operands: &str) -> Result<u32, String> {
        let operands: Vec<_> = operands.split(',').map(str::trim).collect();
        let given = if operands == [""] { 0 } else { operands.len() };
        let wanted = self.source_count() + 1;
        if given != wanted {
            let amount = if given > wanted { "many" } else { "few" };
            return Err(format!("too {amount} operands: `{}` takes {wanted}, but gets {given}", self.syntax()));
        }
        let mut word = self.encoding.bits;
        for (&RegisterOperand { field, is_float }, text) in self.registers.iter().zip(&operands) {
            let (file, class) = if is_float { ('f', "a float") } else { ('x', "an integer") };
            let role = field.name();
            word |= match find_register(&text.to_lowercase()) {
                Some(register) if register.file == file => register.number << field.shift(),
                Some(_) => return Err(format!("wrong register class: {role} must be {class} register, not `{text}`")),
                None => return Err(format!("`{text}` is no register, but {role} must be {class} register")),
            };
        }
        if let Some(immediate) = self.immediate {
            let text = operands[wanted - 1];
            let range = immediate.range();
            let limits = format!("`{}` takes {} to {}", self.mnemonic, range.start(), range.end());
            let number = parse_number(text).ok_or_else(|| format!("`{text}` is no number; {limits}"))?;
            let number = i64::try_from(number).ok().filter(|number| range.contains(number));
            word |= immediate.placed(number.ok_or_else(|| format!("the immediate {text} is out of range; {limits}"))?);
        }
        Ok(word)
    }
}

/// As in an assembler, a leading zero means octal.
fn parse_number(text: &str) -> Option<carbon_builtins::IBig> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text).to_lowercase();
    let prefixes = [("0x", 16), ("0b", 2), ("0", 8), ("", 10)];
    let mut readings = prefixes.into_iter().filter_map(|(prefix, radix)| Some((radix, digits.strip_prefix(prefix)?)));
    let (radix, digits) = readings.find(|(_, digits)| !digits.is_empty())?;
    carbon_builtins::parse_int(radix, digits)
        .map(|magnitude| if text.starts_with('-') { -magnitude } else { magnitude })
}
