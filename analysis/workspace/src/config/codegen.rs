//! The keys about generated code, and the custom RISC-V extensions.
//! `docs/guide/custom-instructions.md` describes those.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use carbon_lir::riscv::{CustomInstruction, Encoding, standard_overlap};
use carbon_lir::{Architecture, OddIntegers, Target};
use carbon_semantics::{Database, File, Program};
use serde_json::{Value, json};
use toml::de::DeValue;

use super::Remark;
use super::encoding;
use super::reader::{Purpose, Reader, Table, string};
use crate::host::Host;

const RISCV: [Architecture; 2] = [Architecture::Riscv32, Architecture::Riscv64];
/// For the disassembler.
const PATIENCE: Duration = Duration::from_secs(10);

/// What the configuration says of generated code.
#[derive(Debug, Default)]
pub struct Codegen {
    /// For the configured target only.
    pub cpu: Option<String>,
    /// Changes to the CPU's features, for the configured target only.
    pub features: Option<String>,
    /// How memory holds an integer such as `i24`.
    pub odd_integers: OddIntegers,
    /// In the order of the file.
    pub extensions: Vec<Extension>,
}

/// A custom RISC-V extension.
#[derive(Debug)]
pub struct Extension {
    /// What turns it on in a list of features, such as `xbitmanip`.
    pub name: String,
    /// For the list of features. It may be empty.
    pub description: String,
    /// The Carbon file that defines what its instructions compute.
    pub source: PathBuf,
    /// Those on which it can be turned on.
    pub architectures: Vec<Architecture>,
    /// In the order of the file.
    pub instructions: Vec<Declared>,
}

/// An instruction of an [`Extension`].
#[derive(Debug)]
pub struct Declared {
    /// Its mnemonic, encoding and operands.
    pub instruction: CustomInstruction,
    /// The function in the extension's source that says what it computes.
    pub function: String,
    /// For hovers. It may be empty.
    pub description: String,
    /// `path:line: `, to start a message with.
    pub origin: String,
}

impl Extension {
    /// Its source, among the files of `program`.
    pub(crate) fn source_in(&self, db: &Database, program: Program) -> Option<File> {
        program.files(db).iter().copied().find(|file| Path::new(file.path(db)) == self.source)
    }
}

impl Codegen {
    /// `target`, with the configured layout.
    pub fn target(&self, mut target: Target) -> Target {
        target.odd_integers = self.odd_integers;
        target
    }
}

pub(super) fn odd_integers(reader: &mut Reader, value: &DeValue) -> Result<()> {
    reader.config.codegen.odd_integers = match string(value)? {
        "packed" => OddIntegers::Packed,
        "extended" => OddIntegers::Extended,
        other => bail!("`{}` is none of `packed`, `extended`", other.escape_debug()),
    };
    Ok(())
}

pub(super) fn extensions(reader: &mut Reader, value: &DeValue) -> Result<()> {
    let mut doubts = Vec::new();
    for (name, value) in Table::of(reader, value)?.entries() {
        let name = reader.enter(name);
        let is_valid = name.starts_with('x') && is_word(name, "");
        ensure!(
            is_valid,
            "an extension's name is an `x`, then small letters and digits, not `{}`",
            name.escape_debug()
        );
        extension(reader, name, value.get_ref(), &mut doubts).with_context(|| format!("in `{name}`"))?;
    }
    if reader.purpose == Purpose::Use {
        reader.config.warnings.extend(overlaps_known_to_llvm(reader.host, doubts));
    }
    Ok(())
}

/// An instruction outside the opcodes for custom ones, of which our own table knows no overlap.
struct Doubt {
    architecture: Architecture,
    encoding: Encoding,
    /// The start of its warning.
    warning: Remark,
}

/// Without a worker there is no code either, and so no harm.
fn overlaps_known_to_llvm(host: &dyn Host, doubts: Vec<Doubt>) -> Vec<Remark> {
    if doubts.is_empty() {
        return Vec::new();
    }
    let found = host.llvm(PATIENCE).overlaps(doubts.iter().map(|it| (it.architecture, it.encoding)).collect());
    let mut overlaps: Vec<_> = doubts
        .iter()
        .zip(found.unwrap_or_default())
        .filter_map(|(doubt, other)| Some((&doubt.warning, other?)))
        .collect();
    overlaps.dedup_by_key(|(warning, _)| *warning);
    overlaps.into_iter().map(|(warning, other)| ending_in(warning, &format!("the standard `{other}`"))).collect()
}

fn ending_in(start: &Remark, end: &str) -> Remark {
    Remark { message: format!("{} {end}", start.message), ..start.clone() }
}

fn extension(reader: &mut Reader, name: &str, value: &DeValue, doubts: &mut Vec<Doubt>) -> Result<()> {
    let table = Table::of(reader, value)?;
    table.allow_only(reader, &["description", "source", "targets", "instructions"])?;
    let written = string(table.require(reader, "source")?)?;
    let source =
        Some(reader.root.join(written).components().collect::<PathBuf>()).filter(|source| reader.host.is_file(source));
    let source = source.with_context(|| format!("`{}` is no file", written.escape_debug()))?;
    reader.config.settings.required_files.push(source.clone());
    let architectures = table.get(reader, "targets").map_or(Ok(RISCV.to_vec()), architectures)?;
    let description = description(reader, &table)?;
    let mut extension =
        Extension { name: name.to_owned(), description, source, architectures, instructions: Vec::new() };

    let instructions = table.require(reader, "instructions")?;
    for (key, value) in Table::of(reader, instructions)?.entries() {
        let mnemonic = reader.enter(key);
        let is_valid = mnemonic.starts_with(|first: char| first.is_ascii_lowercase()) && is_word(mnemonic, "._");
        ensure!(is_valid, "a mnemonic has small letters, digits, `.` and `_`, unlike `{}`", mnemonic.escape_debug());
        let declared = instruction(reader, mnemonic, value.get_ref()).with_context(|| format!("in `{mnemonic}`"))?;
        reader.enter(key);
        let encoding = declared.instruction.encoding;
        let warning = reader.located(&format!("the encoding of `{mnemonic}` overlaps"));
        if let Some(other) = overlap(&declared.instruction, &extension, &reader.config.codegen) {
            reader.config.warnings.push(ending_in(&warning, &other));
        } else if !encoding.has_custom_opcode() {
            let doubt = |&architecture| Doubt { architecture, encoding, warning: warning.clone() };
            doubts.extend(extension.architectures.iter().map(doubt));
        }
        extension.instructions.push(declared);
    }
    reader.config.codegen.extensions.push(extension);
    Ok(())
}

fn instruction(reader: &mut Reader, mnemonic: &str, value: &DeValue) -> Result<Declared> {
    let table = Table::of(reader, value)?;
    let instruction = encoding::read(reader, mnemonic, &table, &["function", "description"])?;
    let function = string(table.require(reader, "function")?)?.to_owned();
    let is_name = function.split('.').all(|part| !part.is_empty() && is_word(&part.to_ascii_lowercase(), "_"));
    ensure!(is_name, "`{}` is not the name of a function", function.escape_debug());
    Ok(Declared {
        instruction,
        function,
        origin: reader.located("").to_string(),
        description: description(reader, &table)?,
    })
}

fn description(reader: &mut Reader, table: &Table) -> Result<String> {
    table.get(reader, "description").map_or(Ok(""), string).map(str::to_owned)
}

fn architectures(value: &DeValue) -> Result<Vec<Architecture>> {
    let named = |name: &toml::Spanned<DeValue>| RISCV.into_iter().find(|it| name.get_ref().as_str() == Some(it.name()));
    let listed = value.as_array().and_then(|names| names.iter().map(named).collect::<Option<Vec<_>>>());
    listed.filter(|listed| !listed.is_empty()).context("expected a list of `\"riscv32\"`, `\"riscv64\"` or both")
}

fn is_word(text: &str, punctuation: &str) -> bool {
    text.chars().all(|it| it.is_ascii_lowercase() || it.is_ascii_digit() || punctuation.contains(it))
}

/// Names an instruction that shares a word with `new`, which is about to join `extension`.
fn overlap(new: &CustomInstruction, extension: &Extension, earlier: &Codegen) -> Option<String> {
    let shares_target = |other: &&Extension| other.architectures.iter().any(|it| extension.architectures.contains(it));
    let custom = earlier.extensions.iter().chain([extension]).filter(shares_target).find_map(|other| {
        let found = other.instructions.iter().find(|it| it.instruction.encoding.overlaps(new.encoding))?;
        Some(format!("`{}` of {}", found.instruction.mnemonic, other.name))
    });
    let standard = |&architecture| standard_overlap(new.encoding, 8 * Target::linux(architecture).pointer_size());
    custom.or_else(|| extension.architectures.iter().find_map(standard))
}

pub(super) fn extensions_schema() -> Value {
    let text = |description| json!({ "type": "string", "description": description });
    let mut properties = encoding::schema();
    properties.insert("function".to_owned(), text("The function in `source` that says what it computes."));
    properties.insert("description".to_owned(), text("For hovers."));
    let instruction = json!({
        "type": "object",
        "required": ["format", "opcode", "funct3", "function"],
        "additionalProperties": false,
        "properties": properties,
    });
    json!({
        "type": "object",
        "propertyNames": { "pattern": "^x[a-z0-9]*$" },
        "additionalProperties": {
            "type": "object",
            "required": ["source", "instructions"],
            "additionalProperties": false,
            "properties": {
                "description": text("For the list of features."),
                "source": text("The Carbon file with the instructions' functions, from the workspace's root."),
                "targets": { "type": "array", "items": { "enum": RISCV.map(Architecture::name) } },
                "instructions": { "type": "object", "additionalProperties": instruction },
            },
        },
    })
}
