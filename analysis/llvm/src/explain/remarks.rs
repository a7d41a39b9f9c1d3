//! Picks the optimizer's remarks that a user can act on, and words them in the terms of the source.

use carbon_lir::{Architecture, Listing, Machine, Module, Position, Remark};

use crate::listing::demangled;
use crate::translate::CARBON_FILE;

const NOT_VECTORIZED: &str = "not vectorized";

/// The start of one of LLVM's reasons not to vectorize, and ours. An empty one only repeats another.
const OBSTACLES: [(&str, &str); 11] = [
    (
        "cannot prove it is safe to reorder floating-point",
        "that would reorder the float operations, and so change how they round",
    ),
    ("call instruction cannot be vectorized", "the loop calls a function"),
    ("could not determine number of loop iterations", "the number of rounds is not known when the loop starts"),
    ("Cannot vectorize uncountable loop", "the number of rounds is not known when the loop starts"),
    (
        "value that could not be identified as reduction",
        "a value is carried from round to round, and is no sum or the like",
    ),
    ("unsafe dependent memory operations", "a round may read or write what another has written"),
    ("cannot identify array bounds", "it is not known which memory the loop reaches"),
    ("Control flow cannot be substituted for a select", "a branch in the loop can't be made a choice between values"),
    ("only vectorizing loops that explicitly request it", "this level of optimization never does; `-O2` and `-O3` do"),
    ("cannot optimize for size and vectorize", "the code would be larger"),
    ("instruction cannot be vectorized", ""),
];

/// `texts` are LLVM's, such as `source:3:1: vectorized loop (...)`.
pub fn read_remarks(texts: &[String], module: &Module) -> Vec<Remark> {
    let mut remarks = Vec::<(Option<String>, Remark)>::new();
    for text in texts {
        let Some((position, text)) = position_of(text) else { continue };
        let (callee, worded) = match about_call(text, module) {
            Some((callee, worded)) => (Some(callee), Some(worded)),
            None => (None, about_loop(text)),
        };
        let Some((is_missed, message)) = worded else { continue };
        // The inliner comes back to a call, and its last word counts.
        remarks
            .retain(|(other, it)| !(it.position == position && it.is_missed && callee.is_some() && *other == callee));
        let remark = (callee, Remark { position, is_missed, message });
        if !remarks.contains(&remark) {
            remarks.push(remark);
        }
    }
    remarks.into_iter().map(|(_, remark)| remark).collect()
}

fn position_of(text: &str) -> Option<(Position, &str)> {
    let (place, rest) = text.strip_prefix(CARBON_FILE)?.strip_prefix(':')?.split_once(": ")?;
    let (line, column) = place.split_once(':')?;
    Some((Position { line: line.parse().ok()?, column: column.parse().ok()? }, rest))
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    text.split_once(start)?.1.split(end).next()
}

/// The callee, whether the remark is of something that was not done, and its message.
fn about_call(text: &str, module: &Module) -> Option<(String, (bool, String))> {
    let (symbol, rest) = text.strip_prefix('\'')?.split_once("' ")?;
    let mut functions = std::iter::once(module).chain(&module.callees).flat_map(|it| &it.functions);
    let name = match functions.find(|function| function.symbol == symbol) {
        Some(function) if function.is_plumbing => return None,
        Some(function) => function.display_name.clone(),
        None => demangled(symbol)?,
    };
    let worded = if rest.starts_with("inlined into") {
        (false, format!("inlined `{name}`"))
    } else if let Some(threshold) = between(rest, "threshold=", ")") {
        let cost = between(rest, "cost=", ",")?;
        (true, format!("`{name}` is not inlined: its cost is {cost}, and the limit here is {threshold}"))
    } else {
        (true, format!("`{name}` is not inlined: {}", rest.rsplit_once(": ")?.1))
    };
    Some((name, worded))
}

fn about_loop(text: &str) -> Option<(bool, String)> {
    let done = |message: String| Some((false, message));
    let missed = |reason: &str| (!reason.is_empty()).then(|| (true, format!("{NOT_VECTORIZED}: {reason}")));
    let interleaved = between(text, "interleaved count: ", ")").filter(|&count| count != "1");
    if let Some(width) = between(text, "vectorization width: ", ",") {
        let rounds = interleaved.map(|count| format!(", in {count} vectors side by side")).unwrap_or_default();
        done(format!("vectorized: {} elements at a time{rounds}", width.replace(" x ", " × ")))
    } else if let Some(count) = interleaved {
        done(format!("interleaved: {count} rounds side by side"))
    } else if let Some(reason) = text.strip_prefix("loop not vectorized: ") {
        let known = OBSTACLES.iter().find(|(start, _)| reason.starts_with(start));
        missed(known.map_or(reason.lines().next()?.trim_end_matches('.'), |&(_, ours)| ours))
    } else if text.starts_with("the cost-model indicates that vectorization is not beneficial") {
        missed("it would be no faster on this CPU")
    } else if let Some(count) = between(text, "completely unrolled loop with ", " ") {
        done(format!("unrolled: all {count} rounds"))
    } else if let Some(factor) = between(text, "unrolled loop by a factor of ", " ") {
        done(format!("unrolled: {factor} rounds at a time"))
    } else if let Some(count) = between(text, "peeled loop by ", " ") {
        done(format!("peeled: {count} of the rounds run outside the loop"))
    } else if text.starts_with("Loop deleted because it is invariant") {
        done("removed: the results of the loop are computed without it".to_owned())
    } else if text.contains("SLP vectorized") || text.starts_with("Vectorized horizontal reduction") {
        done("vectorized: operations side by side".to_owned())
    } else {
        let routine = ["memset", "memcpy", "memmove"].into_iter().find(|it| text.contains(&format!("llvm.{it}")))?;
        done(format!("replaced by a call of `{routine}`"))
    }
}

/// The vectorizer says nothing where the CPU has no vectors.
pub fn add_lack_of_vectors(listing: &mut Listing, machine: &Machine) {
    let advice = match machine.target.architecture() {
        _ if listing.remarks.iter().any(|remark| remark.message.contains("vectorized")) => return,
        Architecture::Riscv64 | Architecture::Riscv32 if !machine.turns_on("v") => "the feature `+v`",
        Architecture::Wasm32 if !machine.turns_on("simd128") => "the feature `+simd128`",
        Architecture::CortexM => "a CPU such as `cortex-m55`",
        _ => return,
    };
    let innermost = (0..listing.loops.len()).filter(|&index| listing.loops.iter().all(|it| it.parent != Some(index)));
    let positions: Vec<_> = innermost.filter_map(|index| listing.position_of(&listing.loops[index])).collect();
    let message = format!("{NOT_VECTORIZED}: the CPU has no vectors; it takes {advice}");
    listing.remarks.extend(positions.into_iter().map(|position| Remark {
        position,
        is_missed: true,
        message: message.clone(),
    }));
}
