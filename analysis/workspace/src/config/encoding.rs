//! The format and the fields of a custom instruction.

use anyhow::{Context, Result, bail, ensure};
use carbon_lir::riscv::{CustomInstruction, Encoding, Field, Format, Immediate, RegisterOperand};
use serde_json::{Map, Value, json};
use toml::de::DeValue;

use super::reader::{Reader, Table, string};

const FORMATS: [(&str, Format); 3] = [("R", Format::R), ("R4", Format::R4), ("I", Format::I)];
const WHOLE_IMMEDIATE: &str = "ssssssssssss";

/// The table may have `other_keys` too.
pub fn read(reader: &mut Reader, mnemonic: &str, table: &Table, other_keys: &[&str]) -> Result<CustomInstruction> {
    let written = string(table.require(reader, "format")?)?;
    let format = FORMATS.iter().find(|(name, _)| name.eq_ignore_ascii_case(written));
    let &(_, format) = format.with_context(|| format!("`{}` is none of `R`, `R4`, `I`", written.escape_debug()))?;
    let keys: Vec<_> = format.fields().iter().map(|field| field.name()).chain(["format"]).collect();
    table.allow_only(reader, &[&keys, other_keys].concat())?;

    let mnemonic = mnemonic.to_owned();
    let encoding = Encoding { bits: 0, mask: 0 };
    let mut made = CustomInstruction { mnemonic, format, encoding, registers: Vec::new(), immediate: None };
    for &field in format.fields() {
        let is_operand = field.is_register() || field == Field::Imm;
        let value =
            if is_operand { table.get(reader, field.name()) } else { Some(table.require(reader, field.name())?) };
        match value {
            None if field == Field::Imm => set_immediate(&mut made, WHOLE_IMMEDIATE)?,
            None => made.registers.push(RegisterOperand { field, is_float: false }),
            Some(DeValue::String(pattern)) if field == Field::Imm => set_immediate(&mut made, pattern)?,
            Some(DeValue::String(class)) if field.is_register() => {
                ensure!(class == "float" || class == "integer", "a register is `\"integer\"`, `\"float\"` or a number");
                made.registers.push(RegisterOperand { field, is_float: class == "float" });
            }
            Some(_) if field == Field::Rd => bail!("`rd` takes the result, so it is `\"integer\"` or `\"float\"`"),
            Some(value) => {
                made.encoding.bits |= fixed_bits(field, value)? << field.shift();
                made.encoding.mask |= field.mask();
            }
        }
    }
    Ok(made)
}

fn fixed_bits(field: Field, value: &DeValue) -> Result<u32> {
    let number = value.as_integer().and_then(|number| u32::from_str_radix(number.as_str(), number.radix()).ok());
    let name = field.name();
    let most = field.mask() >> field.shift();
    let number =
        number.filter(|&number| number <= most).with_context(|| format!("`{name}` is a number from 0 to {most:#x}"))?;
    let is_32_bit = number & 0b11 == 0b11 && number & 0b11100 != 0b11100;
    ensure!(field != Field::Opcode || is_32_bit, "a 32-bit instruction's opcode ends in 0b11, and not in 0b11111");
    Ok(number)
}

/// `pattern` has a character for each bit, from the highest.
fn set_immediate(instruction: &mut CustomInstruction, pattern: &str) -> Result<()> {
    let bits = pattern.replace(['_', ' '], "");
    let field = Field::Imm;
    let operand = bits.trim_matches(['0', '1']);
    let is_uniform = ['s', 'u'].iter().any(|&letter| operand.chars().all(|bit| bit == letter));
    ensure!(
        bits.len() == field.width() as usize && is_uniform,
        "`imm` is 12 bits: `0` and `1` where they are fixed, around one run of `s` (signed) or `u` (unsigned)"
    );
    let below = bits.len() - bits.trim_end_matches(['0', '1']).len();
    let shift = field.shift() + below as u32;
    let width = operand.len() as u32;
    instruction.immediate = (width > 0).then_some(Immediate { shift, width, is_signed: operand.starts_with('s') });
    instruction.encoding.bits |= u32::from_str_radix(&bits.replace(['s', 'u'], "0"), 2)? << field.shift();
    instruction.encoding.mask |= field.mask() & !instruction.immediate.map_or(0, Immediate::mask);
    Ok(())
}

/// The properties of an instruction's table that [`read`] reads.
pub fn schema() -> Map<String, Value> {
    let property = |&field: &Field| {
        let fixed = json!({ "type": "integer", "minimum": 0, "maximum": field.mask() >> field.shift() });
        let class = json!({ "enum": ["integer", "float"] });
        let schema = match field {
            Field::Rd => class,
            Field::Imm => {
                json!({ "anyOf": [fixed, { "type": "string", "pattern": "^[01su_ ]+$" }], "default": WHOLE_IMMEDIATE })
            }
            _ if field.is_register() => json!({ "anyOf": [fixed, class] }),
            _ => fixed,
        };
        (field.name().to_owned(), schema)
    };
    let format = ("format".to_owned(), json!({ "enum": FORMATS.map(|(name, _)| name) }));
    FORMATS.iter().flat_map(|(_, format)| format.fields()).map(property).chain([format]).collect()
}
