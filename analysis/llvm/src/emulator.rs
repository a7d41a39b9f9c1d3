//! Fits qemu's CPU to a RISC-V program, or finds the extensions that the program uses and qemu lacks.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::{Command, Stdio};

use carbon_lir::{Machine, WorkerError};
use inkwell::memory_buffer::MemoryBuffer;
use rayon::prelude::*;

use crate::compile::failed;
use crate::standard;

/// The GC extensions and their parts, which every qemu has on.
const USUAL: [&str; 13] =
    ["m", "a", "f", "d", "c", "zicsr", "zifencei", "zmmul", "zaamo", "zalrsc", "zca", "zcd", "zcf"];
/// Each takes over the encodings of the other, which must then be off.
const RIVALS: [(&str, &str); 4] = [("zfinx", "f"), ("zfinx", "d"), ("zcmp", "d"), ("zcmt", "d")];
const LEAST_VECTOR_BITS: u32 = 128;

/// The arguments that qemu needs before the path of `executable`.
pub fn arguments(machine: &Machine, executable: &Path) -> Result<Vec<String>, WorkerError> {
    let Some(emulator) = machine.target.emulator() else { return Ok(Vec::new()) };
    let Program { mut extensions, mut instructions } = Program::read(executable)?;
    let architecture = machine.target.architecture();
    let decodes_any = |extensions: &[&String], instructions: &BTreeSet<Vec<u8>>| {
        let disassembler = standard::disassembler(architecture, extensions.iter().copied())?;
        Ok::<_, WorkerError>(instructions.iter().any(|bytes| disassembler.mnemonic(bytes).is_some()))
    };
    let drop_decoded = |extensions: &[&String], instructions: &mut BTreeSet<Vec<u8>>| {
        let disassembler = standard::disassembler(architecture, extensions.iter().copied())?;
        instructions.retain(|bytes| disassembler.mnemonic(bytes).is_none());
        Ok::<_, WorkerError>(())
    };
    let usual: Vec<_> = extensions.extract_if(.., |name| USUAL.contains(&name.as_str())).collect();
    let mut present: Vec<_> = usual.iter().collect();
    drop_decoded(&present, &mut instructions)?;
    if instructions.is_empty() {
        return Ok(Vec::new());
    }
    // A custom instruction runs if it has a ratified encoding.
    let custom: Vec<_> = machine.custom_features.iter().filter(|name| machine.turns_on(name)).collect();
    if !custom.is_empty() {
        for name in standard::extensions()? {
            if !extensions.contains(&name) && decodes_any(&[&name], &instructions)? {
                extensions.push(name);
            }
        }
    }

    let qemu = Qemu { program: emulator, cpu: format!("rv{}", 8 * machine.target.pointer_size()) };
    let settings: Vec<_> = extensions.par_iter().map(|name| qemu.setting_for(name)).collect();
    present.extend(extensions.iter().zip(&settings).filter(|(_, setting)| setting.is_some()).map(|(name, _)| name));
    drop_decoded(&present, &mut instructions)?;
    if instructions.is_empty() {
        let cpu = qemu.cpu_with(settings.into_iter().flatten(), &extensions);
        if qemu.complaint_about(&cpu).is_some_and(|complaint| complaint.to_lowercase().contains("vlen")) {
            let message =
                format!("this `{emulator}` lacks vectors as long as the features ask for; choose a smaller `zvl`");
            return Err(WorkerError::Machine(message));
        }
        return Ok(vec!["-cpu".to_owned(), cpu]);
    }
    let absent: Vec<_> = extensions.iter().filter(|name| !present.contains(name)).collect();
    let mut lacking = Vec::new();
    for &name in &absent {
        lacking.extend(decodes_any(&[&present[..], &[name]].concat(), &instructions)?.then_some(name));
    }
    let lacking = [lacking, custom, absent].into_iter().find(|names| !names.is_empty()).unwrap_or_default();
    let listed = |show: fn(&&String) -> String, separator| lacking.iter().map(show).collect::<Vec<_>>().join(separator);
    Err(WorkerError::Machine(format!(
        "this `{emulator}` lacks {}, which the program uses; it can run with `{}` among the features",
        listed(|name| format!("`{name}`"), ", "),
        listed(|name| format!("-{name}"), ","),
    )))
}

struct Program {
    /// All that it was compiled for.
    extensions: Vec<String>,
    instructions: BTreeSet<Vec<u8>>,
}

impl Program {
    fn read(executable: &Path) -> Result<Program, WorkerError> {
        let buffer = MemoryBuffer::create_from_file(executable).map_err(failed)?;
        let file = buffer.create_binary_file(None).map_err(failed)?;
        let mut program = Program { extensions: Vec::new(), instructions: BTreeSet::new() };
        let mut sections = file.get_sections();
        while let Some(section) = sections.as_mut().and_then(|sections| sections.next_section()) {
            match section.get_name().map(|name| name.to_bytes()) {
                Some(b".text") => program.instructions = instructions(section.get_contents()),
                Some(b".riscv.attributes") => program.extensions = extensions(section.get_contents()),
                _ => {}
            }
        }
        Ok(program)
    }
}

fn instructions(mut code: &[u8]) -> BTreeSet<Vec<u8>> {
    let mut found = BTreeSet::new();
    while let Some(&first) = code.first() {
        // The low bits tell the length.
        let length = match first.trailing_ones() {
            0..2 => 2,
            2..5 => 4,
            _ => 6,
        };
        let (bytes, rest) = code.split_at(length.min(code.len()));
        found.extend((bytes != [0, 0]).then(|| bytes.to_vec()));
        code = rest;
    }
    found
}

/// The attributes hold a string such as `rv64i2p1_m2p0_zve32x1p0`, in which each name has a version after it.
pub fn extensions(attributes: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(attributes);
    let list = text.split('\0').find_map(|string| string.split_once("rv32").or(string.split_once("rv64")));
    let name = |item: &str| Some(item.rsplit_once('p')?.0.trim_end_matches(|it: char| it.is_ascii_digit()).to_owned());
    list.iter().flat_map(|(_, list)| list.split('_').skip(1)).filter_map(name).collect()
}

struct Qemu<'a> {
    program: &'a str,
    cpu: String,
}

impl Qemu<'_> {
    /// What turns an extension on. Its spelling differs between versions of qemu, which have no list of them either.
    fn setting_for(&self, extension: &str) -> Option<String> {
        if extension == "v" || extension.starts_with("zve") {
            return Some("v=true,vext_spec=v1.0".to_owned());
        }
        let capitalized = extension.get(..1)?.to_uppercase() + &extension[1..];
        let spellings = [extension.to_owned(), capitalized, format!("x-{extension}")];
        spellings.into_iter().map(|name| format!("{name}=true")).find(|setting| self.knows(setting))
    }

    fn knows(&self, setting: &str) -> bool {
        self.complaint_about(&format!("{},{setting}", self.cpu)).is_some_and(|it| !it.contains("not found"))
    }

    /// It makes its CPU before it finds that the program is none.
    fn complaint_about(&self, cpu: &str) -> Option<String> {
        let output = Command::new(self.program).args(["-cpu", cpu, "/dev/null"]).stdin(Stdio::null()).output().ok()?;
        Some(String::from_utf8_lossy(&output.stderr).into_owned())
    }

    fn cpu_with(&self, settings: impl Iterator<Item = String>, extensions: &[String]) -> String {
        let mut settings: BTreeSet<_> = settings.collect();
        let rivals = RIVALS.iter().filter(|(name, _)| extensions.iter().any(|it| it == name));
        settings.extend(rivals.map(|(_, rival)| format!("{rival}=false")));
        let lengths =
            extensions.iter().filter_map(|name| name.strip_prefix("zvl")?.strip_suffix('b')?.parse::<u32>().ok());
        settings.extend(lengths.max().map(|bits| format!("vlen={}", bits.max(LEAST_VECTOR_BITS))));
        settings.iter().fold(self.cpu.clone(), |cpu, setting| cpu + "," + setting)
    }
}
