//! Listings of assembly.

use std::collections::{HashMap, HashSet};

use carbon_lir::{Architecture, Line, Listing, Machine, Module, Position, Style, WorkerError};
use inkwell::targets::TargetMachine;

use super::encoding::encodings;
use super::names::{Names, replace_words};
use super::{Origin, jumps, split_comment};
use crate::explain::cycles;

const NUMBER_DIRECTIVES: &[&str] = &[
    ".byte",
    ".short",
    ".half",
    ".hword",
    ".word",
    ".long",
    ".quad",
    ".dword",
    ".xword",
    ".int8",
    ".int16",
    ".int32",
    ".int64",
    ".skip",
    ".zero",
    ".space",
    ".comm",
    ".zerofill",
];
/// Those of the above that also define a symbol.
const SYMBOL_DIRECTIVES: &[&str] = &[".comm", ".zerofill"];
const STRING_DIRECTIVES: &[&str] = &[".ascii", ".asciz"];
const SECTION_DIRECTIVES: &[&str] = &[".text", ".data", ".bss", ".section"];
const DEBUG_DIRECTIVES: &[&str] = &[".loc", ".file", ".cfi_sections"];
const DEBUG_SECTIONS: &[&str] = &[".debug", "__DWARF", ".custom_section"];
/// How ELF and Mach-O spell the labels that only the assembler sees.
const TEMPORARY_PREFIXES: &[&str] = &[".L", "L"];
/// A custom instruction, whose comment has its mnemonic and operands.
const CUSTOM_DIRECTIVE: &str = ".insn";
const MNEMONIC_WIDTH: usize = 7;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Label,
    Instruction,
    Numbers,
    Text,
    Noise,
}

struct Statement<'a> {
    /// As LLVM printed it.
    line: &'a str,
    /// As a reader wants it, without the comment.
    head: &'a str,
    operands: &'a str,
    kind: Kind,
    origin: Origin,
}

pub fn assembly(
    module: &Module,
    text: &str,
    style: Style,
    machine: &Machine,
    target_machine: &TargetMachine,
) -> Result<Listing, WorkerError> {
    let statements = read(text);
    // WebAssembly has no labels by which its instructions could be found in an object.
    let encodings = if style.encodings && machine.target.architecture() != Architecture::Wasm32 {
        encodings(&for_assembler(&statements), target_machine)?
    } else {
        vec![Vec::new(); statements.len()]
    };
    let content = statements.iter().filter(|it| matches!(it.kind, Kind::Instruction | Kind::Numbers));
    let words = |it: &Statement<'_>| {
        it.operands
            .split(|c: char| !c.is_ascii_alphanumeric() && !"._".contains(c))
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    let mentioned: HashSet<String> = content.flat_map(words).collect();

    let names = Names::of(module, style);
    let mut lines = Vec::new();
    let mut shown_at = vec![None; statements.len()];
    for ((statement, encoding), shown_at) in statements.iter().zip(encodings).zip(&mut shown_at) {
        let &Statement { line, head, operands, kind, ref origin } = statement;
        let is_temporary = TEMPORARY_PREFIXES.iter().any(|prefix| head.starts_with(prefix));
        let text = match kind {
            Kind::Text if style.raw => line.to_owned(),
            _ if style.raw => names.in_assembly(line),
            Kind::Label if is_temporary && !mentioned.contains(head) => continue,
            Kind::Label => {
                lines.extend((!is_temporary && !lines.is_empty()).then(Line::default));
                format!("{}:", names.in_assembly(head))
            }
            Kind::Text => format!("    {head:MNEMONIC_WIDTH$} {operands}"),
            Kind::Instruction | Kind::Numbers => {
                let operands = names.in_assembly(&operands.replace('\t', " "));
                format!("    {head:MNEMONIC_WIDTH$} {operands}").trim_end().to_owned()
            }
            Kind::Noise => continue,
        };
        *shown_at = Some(lines.len());
        let Origin { cpp, positions } = origin.clone();
        lines.push(Line { text, positions, cpp, encoding, targets: Vec::new() });
    }
    let mut listing = Listing::from(lines);
    if style.jumps {
        let printed = statements.iter().zip(&shown_at);
        jumps::link_assembly(&mut listing, printed.map(|(it, &at)| (it.line, at, it.kind == Kind::Instruction)));
    }
    if style.cycles {
        let code = code_of_functions(&statements, &shown_at);
        cycles::estimate(&mut listing, &code, machine, target_machine)?;
    }
    Ok(listing)
}

/// Each function that has instructions.
fn code_of_functions(statements: &[Statement], shown_at: &[Option<usize>]) -> Vec<cycles::Function> {
    let mut functions = Vec::<cycles::Function>::new();
    for ((statement, (text, is_instruction)), &line) in statements.iter().zip(for_assembler(statements)).zip(shown_at) {
        let is_temporary = TEMPORARY_PREFIXES.iter().any(|prefix| statement.head.starts_with(prefix));
        match (line, functions.last_mut()) {
            (Some(label), _) if statement.kind == Kind::Label && !is_temporary => {
                functions.push(cycles::Function { label, instructions: Vec::new() });
            }
            (Some(line), Some(function)) if is_instruction => {
                function.instructions.push((line, split_comment(&text).0.trim().to_owned()));
            }
            _ => {}
        }
    }
    functions.retain(|function| !function.instructions.is_empty());
    functions
}

/// Each line, and whether it is an instruction. LLVM's assembler refuses some of what LLVM prints, but no encoding
/// depends on that.
fn for_assembler(statements: &[Statement]) -> Vec<(String, bool)> {
    // A RISC-V call takes no symbol in quotes.
    let instructions = statements.iter().filter(|it| it.kind == Kind::Instruction);
    let quoted = instructions.flat_map(|it| it.operands.split('"').skip(1).step_by(2));
    let plain: HashMap<_, _> = quoted.zip(0..).map(|(symbol, number)| (symbol, format!("quoted.{number}"))).collect();
    let line = |it: &Statement| match it.kind {
        // Mach-O can't relocate all of a vtable.
        Kind::Numbers if !SYMBOL_DIRECTIVES.contains(&it.head) => String::new(),
        Kind::Text => String::new(),
        // Nor can it measure a frame's code across the labels that mark the instructions.
        _ if it.head.starts_with(".cfi_") => String::new(),
        // For COFF, each module gets this by itself.
        _ if it.head.trim_matches('"') == "@feat.00" => String::new(),
        _ => replace_words(it.line, |_, word| plain.get(word).cloned()),
    };
    statements.iter().map(|it| (line(it), it.kind == Kind::Instruction)).collect()
}

/// Leaves out the debug information, which is only there to be read here.
fn read(text: &str) -> Vec<Statement<'_>> {
    let mut statements = Vec::<Statement>::new();
    let mut origin = Origin::default();
    let mut in_debug_section = false;
    for line in text.lines() {
        let (code, comment) = split_comment(line);
        let is_custom = code.trim_start().starts_with(CUSTOM_DIRECTIVE);
        let shown = if is_custom { comment } else { code }.trim();
        let (mut head, operands) = shown.split_once(char::is_whitespace).unwrap_or((shown, ""));
        let operands = operands.trim_start();
        match head {
            // An instruction that LLVM has left without a position takes that of the one above.
            ".loc" => origin = Some(read_origin(comment)).filter(|it| !it.is_empty()).unwrap_or(origin),
            ".size" | ".cfi_endproc" => origin = Origin::default(),
            _ if SECTION_DIRECTIVES.contains(&head) => {
                in_debug_section = DEBUG_SECTIONS.iter().any(|name| operands.starts_with(name));
            }
            _ => {}
        }
        if in_debug_section || DEBUG_DIRECTIVES.contains(&head) {
            continue;
        }
        let kind = match code.strip_suffix(':') {
            Some(label) if !code.starts_with('\t') => {
                head = label;
                Kind::Label
            }
            _ if code.starts_with('\t') && head.starts_with(|c: char| c.is_ascii_alphabetic()) => Kind::Instruction,
            _ if NUMBER_DIRECTIVES.contains(&head) => Kind::Numbers,
            _ if STRING_DIRECTIVES.contains(&head) => Kind::Text,
            _ => Kind::Noise,
        };
        let origin = if kind == Kind::Instruction { origin.clone() } else { Origin::default() };
        statements.push(Statement { line, head, operands, kind, origin });
    }
    statements
}

/// `file:12:3 @[ file:4 ]`, where the second is the call that the first was inlined through, without its column.
fn read_origin(comment: &str) -> Origin {
    let mut origin = Origin::default();
    for place in comment.trim_end_matches([' ', ']']).split(" @[ ") {
        let split = |text| str::rsplit_once(text, ':').and_then(|(rest, number)| Some((rest, number.parse().ok()?)));
        match split(place).map(|(rest, last)| (rest, last, split(rest))) {
            Some((_, column, Some((file, line)))) => origin.add(file, Position { line, column }),
            Some((file, line, None)) => origin.add(file, Position { line, column: 0 }),
            None => {}
        }
    }
    origin
}
