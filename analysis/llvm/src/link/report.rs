//! What a linker's complaint means to the user.

use carbon_lir::{CallSite, Request, WorkerError};

/// Says which symbols are missing, if that is what the report is about.
pub fn explain(report: &str, request: &Request) -> WorkerError {
    let mut missing: Vec<&str> = report.lines().filter_map(undefined_symbol).collect();
    missing.sort_unstable();
    missing.dedup();
    if missing.is_empty() {
        return WorkerError::Link(report.trim_end().to_owned());
    }
    let problems: Vec<_> = missing.iter().map(|symbol| problem(symbol, report, request)).collect();
    WorkerError::MissingSymbols(problems.join("; "))
}

fn problem(symbol: &str, report: &str, request: &Request) -> String {
    let modules = &request.modules;
    let target = &request.machine.target;
    let calls = || modules.iter().flat_map(|module| &module.cpp.calls).filter(|call| call.symbol == symbol);
    // The others are in code that the program never reaches.
    let is_reached = |call: &&CallSite| report.contains(&format!("({})", call.caller));
    if let Some(CallSite { name, place, .. }) = calls().find(is_reached).or(calls().next()) {
        let mut failures = modules.iter().flat_map(|module| &module.cpp.failures);
        return match failures.find(|(own, _)| own == symbol) {
            Some((_, reason)) => format!("{place} calls `{name}`, which has no code: {reason}"),
            None => format!("{place} calls `{name}`, which no source or library defines for `{target}`"),
        };
    }
    let mut failures = modules.iter().flat_map(|module| &module.cpp.failures);
    let mut functions = modules.iter().flat_map(|module| &module.functions);
    match (failures.find(|(own, _)| own == symbol), functions.find(|function| function.symbol == symbol)) {
        (Some((_, reason)), _) => reason.clone(),
        (_, Some(function)) => format!("`{}` is declared but never defined", function.display_name),
        _ if let Some(name) = crate::listing::demangled(symbol) => format!("no source or library defines `{name}`"),
        _ if symbol.starts_with("__") => format!("the runtime for `{target}` lacks the routine `{symbol}`"),
        _ => format!("the symbol `{symbol}` is not defined"),
    }
}

/// Reads a line of LLD's report, or of GNU ld's.
fn undefined_symbol(line: &str) -> Option<&str> {
    let markers = ["undefined symbol: ", "undefined hidden symbol: ", "undefined reference to "];
    let (_, symbol) = markers.into_iter().find_map(|marker| line.split_once(marker))?;
    Some(symbol.trim_matches(['`', '\'']))
}
