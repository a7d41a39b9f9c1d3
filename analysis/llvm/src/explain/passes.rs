//! Turns the dumps of `-print-changed` into a diff for each pass.

use carbon_lir::{Line, Listing, Module, Style};
use similar::TextDiff;

use crate::listing::Names;

const HEADING: &str = "*** IR Dump ";
const MACHINE_START: &str = "# Machine code for function ";
const MACHINE_END: &str = "# End machine code";
const CONTEXT_LINES: usize = 3;

/// That of the function whose passes are shown. An entry point of SPIR-V has it inlined, and is named as in the source.
pub fn viewed_symbol(module: &Module) -> Option<&str> {
    let function = module.functions.first()?;
    Some(if module.kernel.is_some() || module.shader.is_some() { &function.display_name } else { &function.symbol })
}

pub fn listing(module: &Module, dumps: &str, mangled: bool) -> Listing {
    let symbol = viewed_symbol(module).unwrap_or_default();
    let names = Names::of(module, Style { mangled, ..Style::default() });
    let mut lines = Vec::new();
    let mut last: Option<(bool, String)> = None;
    let mut count = 0;
    for dump in dumps.split(HEADING).skip(1) {
        let (heading, text) = dump.split_once('\n').unwrap_or((dump, ""));
        let Some((is_machine, code)) = function_in(text, symbol) else { continue };
        let code: String = code.iter().map(|line| names.in_ir(line) + "\n").collect();
        let pass = heading.strip_prefix("After ").and_then(|rest| rest.split(" on ").next());
        // Ours only names the values.
        let pass = pass.filter(|&pass| pass != "InstructionNamerPass");
        if let (Some(pass), Some((was_machine, before))) = (pass, &last)
            && *before != code
        {
            // The first machine code has nothing in common with the last IR.
            let before = if *was_machine == is_machine { before.as_str() } else { "" };
            count += 1;
            lines.extend((count > 1).then(String::new));
            lines.push(format!("=== {count}. {pass}"));
            let diff = TextDiff::from_lines(before, &code).unified_diff().context_radius(CONTEXT_LINES).to_string();
            lines.extend(diff.lines().map(str::to_owned));
        }
        last = Some((is_machine, code));
    }
    lines.extend((count == 0).then(|| "=== No pass has changed the function".to_owned()));
    Listing::from(Vec::from_iter(lines.into_iter().map(|text| Line { text, ..Line::default() })))
}

/// The function's lines in a dump, and whether they are machine code.
fn function_in<'a>(dump: &'a str, symbol: &str) -> Option<(bool, Vec<&'a str>)> {
    let starts = [format!("@{symbol}("), format!("@\"{symbol}\"(")];
    let is_start = |line: &str| line.starts_with("define ") && starts.iter().any(|it| line.contains(it));
    let mut lines = dump.lines().skip_while(|line| !is_start(line) && !line.starts_with(MACHINE_START)).peekable();
    let is_machine = lines.peek()?.starts_with(MACHINE_START);
    // The first line of machine code only lists what holds of it by now.
    let code = lines.skip(is_machine.into()).take_while(|&line| line != "}" && !line.starts_with(MACHINE_END));
    let code = code.filter(|line| !line.is_empty()).map(|line| match line.split_once("; preds = ") {
        Some((label, _)) => label.trim_end(),
        None => line,
    });
    Some((is_machine, code.collect()))
}
