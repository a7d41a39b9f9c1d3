//! Listings of LLVM IR.

use std::collections::HashMap;

use carbon_lir::{self as lir, Line, Listing, Position, Style};
use inkwell::module::Module;

use super::names::Names;
use super::{Origin, jumps};

const HEADER_PREFIXES: &[&str] = &["; ModuleID", "source_filename", "target ", "; Function Attrs"];

pub fn ir(source: &lir::Module, module: &Module, style: Style) -> Listing {
    let print = || module.print_to_string().to_string_lossy().into_owned();
    // The debug information is only there to be read here. The lines of code are the same with it and without.
    let mut positions = if style.positions { positions_of_code(&print()) } else { Vec::new() }.into_iter();
    module.strip_debug_info();
    let names = Names::of(source, style);
    let mut lines = Vec::<Line>::new();
    for text in print().lines() {
        let is_ours =
            text.starts_with('!') && (text.contains("llvm.module.flags") || text.contains("Debug Info Version"));
        let is_header = HEADER_PREFIXES.iter().any(|prefix| text.starts_with(prefix));
        let is_gap = text.is_empty() && lines.last().is_none_or(|last| last.text.is_empty());
        if !is_ours && !is_gap && (style.raw || !is_header) {
            let Origin { cpp, positions } = is_code(text).then(|| positions.next()).flatten().unwrap_or_default();
            lines.push(Line { text: names.in_ir(text), positions, cpp, ..Line::default() });
        }
    }
    lines.pop_if(|last| last.text.is_empty());
    let mut listing = Listing::from(lines);
    if style.jumps {
        jumps::link_ir(&mut listing);
    }
    listing
}

fn is_code(line: &str) -> bool {
    line.starts_with("  ") || line.starts_with("define ")
}

/// An instruction that LLVM has left without a position takes that of the line above.
fn positions_of_code(text: &str) -> Vec<Origin> {
    let metadata: HashMap<&str, &str> =
        text.lines().filter(|line| line.starts_with('!')).filter_map(|line| line.split_once(" = ")).collect();
    let node = |holder: &str, label| metadata.get(field(holder, label)?).copied();
    let position = |node: &str| {
        let number = |label| field(node, label)?.parse().ok();
        Position { line: number(" line: ").or(number("(line: ")).unwrap_or(0), column: number("column: ").unwrap_or(0) }
    };
    let file = |location| {
        let scope = if str::contains(location, "!DILocation(") { node(location, "scope: ")? } else { location };
        node(scope, " file: ")?.split_once("filename: \"")?.1.split('"').next()
    };
    let mut last = Origin::default();
    let of_line = |line: &str| {
        let mut own = Origin::default();
        for location in std::iter::successors(node(line, " !dbg "), |location| node(location, "inlinedAt: ")) {
            own.add(file(location).unwrap_or_default(), position(location));
        }
        if !own.is_empty() || line.starts_with("define ") {
            last = own;
        }
        last.clone()
    };
    text.lines().filter(|line| is_code(line)).map(of_line).collect()
}

/// Names come before the fields that matter here and may hold anything, so the search is from the end.
fn field<'a>(node: &'a str, label: &str) -> Option<&'a str> {
    node.rsplit_once(label)?.1.split([',', ')', ' ']).next()
}
