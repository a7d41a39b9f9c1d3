//! Listings of SPIR-V.

use carbon_lir::{Line, Listing, Module, Style};

use super::names::Names;
use super::{jumps, split_comment};

/// Instructions without a result line up with the others, as in `spirv-dis`.
const RESULT_WIDTH: usize = 5;

/// LLVM emits no lines for SPIR-V, so each instruction has the position of its function.
pub fn spirv(module: &Module, text: &str, style: Style) -> Listing {
    let names = Names::of(module, style);
    let mut lines = Vec::new();
    let mut position = None;
    for (code, comment) in text.lines().map(split_comment) {
        if let Some(symbol) = comment.strip_prefix("-- Begin function ") {
            let kernel = module.kernel.map(|it| it.function).or(module.shader.map(|it| it.function));
            let kernel = kernel.map(|function| &module.functions[function.index()]);
            position = module.functions.iter().find(|it| it.symbol == symbol).or(kernel).and_then(|it| it.position);
            lines.push(Line::default());
        }
        let code = names.in_spirv(code.trim());
        let text = match code.split_once(" = ") {
            Some((result, operation)) if code.starts_with('%') => format!("{result:>RESULT_WIDTH$} = {operation}"),
            _ if code.is_empty() => continue,
            _ => format!("{:RESULT_WIDTH$}   {code}", ""),
        };
        lines.push(Line { text, positions: position.into_iter().collect(), ..Line::default() });
    }
    let mut listing = Listing::from(lines);
    if style.jumps {
        jumps::link_spirv(&mut listing);
    }
    listing
}
