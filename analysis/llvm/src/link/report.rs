//! What a linker's complaint means to the user.

use std::collections::HashSet;

use carbon_lir::{CallSite, Request, WorkerError};

/// Says which symbols are missing, if that is what the report is about.
pub fn explain(report: &str, request: &Request) -> WorkerError {
    let mut missing: Vec<&str> = report.lines().filter_map(undefined_symbol).collect();
    missing.sort_unstable();
    missing.dedup();
    if missing.is_empty() {
        return WorkerError::Link(report.trim_end().to_owned());
    }
    let calls = reached_calls(report, request);
    let mut problems: Vec<_> = missing.iter().map(|symbol| problem(symbol, &calls, request)).collect();
    // In the order of their lines.
    problems.sort_by_cached_key(|problem| {
        let place = problem.split_once(" calls ").and_then(|(place, _)| place.rsplit_once(':'));
        place.map(|(file, line)| (file.to_owned(), line.parse::<u32>().ok()))
    });
    problems.dedup();
    let gap = if problems.len() == 1 { " " } else { "\n  " };
    WorkerError::MissingSymbols(problems.iter().map(|problem| format!("{gap}{problem}")).collect())
}

/// All calls, but first those that the functions in the report lead to. The others may be in code that never runs.
fn reached_calls<'a>(report: &str, request: &'a Request) -> Vec<&'a CallSite> {
    let calls = request.modules.iter().flat_map(|module| &module.cpp.calls);
    let (mut reached, mut others): (Vec<_>, Vec<_>) =
        calls.partition(|call| report.contains(&format!("({})", call.caller)));
    let mut seen = 0;
    while seen < reached.len() {
        let callees: HashSet<_> = reached[seen..].iter().map(|call| &call.symbol).collect();
        seen = reached.len();
        reached.extend(others.extract_if(.., |call| callees.contains(&call.caller)));
    }
    [reached, others].concat()
}

fn problem(symbol: &str, calls: &[&CallSite], request: &Request) -> String {
    let modules = &request.modules;
    let target = &request.machine.target;
    let call_of = |symbol: &str| calls.iter().copied().find(|call| call.symbol == symbol);
    // A call inside `Core` is blamed on the user's line that leads there.
    let chain = std::iter::successors(call_of(symbol), |call| call_of(&call.caller));
    let place = chain.take(calls.len()).find_map(|call| call.place.as_ref());
    if let (Some(CallSite { name, .. }), Some(place)) = (call_of(symbol), place) {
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
