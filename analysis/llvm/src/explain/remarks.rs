//! Picks the optimizer's remarks that a user can act on, and words them in the terms of the source.

use carbon_lir::{Architecture, Listing, Machine, Module, Position, Remark};

use crate::listing::demangled;
use crate::standard;
use crate::translate::CARBON_FILE;

const CPUS_WITH_HELIUM: [&str; 3] = ["cortex-m52", "cortex-m55", "cortex-m85"];
const NOT_VECTORIZED: &str = "not vectorized";
/// LLVM adds this to any other reason that it finds late.
const NO_FASTER: &str = "it would be no faster on this CPU";
const UNCOUNTED: &str = "the number of rounds is not known when the loop starts";
const LARGER: &str = "the code would be larger, which this level of optimization doesn't allow";

/// The start of one of LLVM's reasons not to vectorize, and ours. An empty one only repeats another.
const OBSTACLES: &[(&str, &str)] = &[
    (
        "cannot prove it is safe to reorder floating-point",
        "that would reorder the float operations, and so change how they round",
    ),
    ("call instruction cannot be vectorized", "the loop calls a function"),
    ("could not determine number of loop iterations", UNCOUNTED),
    ("Cannot vectorize uncountable loop", UNCOUNTED),
    (
        "value that could not be identified as reduction",
        "a value is carried from round to round, and is no sum or the like",
    ),
    ("unsafe dependent memory operations", "a round may read or write what another has written"),
    ("cannot identify array bounds", "it is not known which memory the loop reaches"),
    ("Control flow cannot be substituted for a select", "a branch in the loop can't be made a choice between values"),
    ("only vectorizing loops that explicitly request it", "this level of optimization never does; `-O2` and `-O3` do"),
    ("cannot optimize for size and vectorize", LARGER),
    ("unable to calculate the loop count", LARGER),
    ("runtime ", LARGER),
    ("loop induction variable could not be identified", UNCOUNTED),
    ("Cannot vectorize early exit loop", "the loop can be left in the middle of a round"),
    ("loop control flow is not understood", "the loop is not tested only at the end of each round"),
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
    let remarks: Vec<_> = remarks.into_iter().map(|(_, remark)| remark).collect();
    let has_better_reason = |vague: &Remark| {
        let is_better =
            |it: &Remark| it.position == vague.position && it.message.starts_with(NOT_VECTORIZED) && it != vague;
        vague.message.ends_with(NO_FASTER) && remarks.iter().any(is_better)
    };
    remarks.iter().filter(|it| !has_better_reason(it)).cloned().collect()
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
        // What follows the first sentence is advice for C.
        let first_sentence = reason.lines().next()?.split(". ").next()?.trim_end_matches('.');
        missed(known.map_or(first_sentence, |&(_, ours)| ours))
    } else if text.starts_with("the cost-model indicates that vectorization is not beneficial") {
        missed(NO_FASTER)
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

/// Where the CPU has no vectors, the vectorizer says nothing, or gives reasons that are beside the point.
pub fn add_lack_of_vectors(listing: &mut Listing, machine: &Machine) {
    // Its CPU may have them too. Each extension for vectors implies this one.
    let has_riscv_vectors = || standard::extensions_of(machine).is_ok_and(|all| all.iter().any(|it| it == "zve32x"));
    let has_helium = ["mve", "mve.fp"].iter().any(|it| machine.turns_on(it))
        || machine.cpu.as_deref().or(machine.target.cpu()).is_some_and(|cpu| CPUS_WITH_HELIUM.contains(&cpu));
    let source = match machine.target.architecture() {
        _ if listing.remarks.iter().any(|remark| remark.message.starts_with("vectorized")) => return,
        Architecture::Riscv64 | Architecture::Riscv32 if !has_riscv_vectors() => "the feature `+v` adds",
        Architecture::Wasm32 if !machine.turns_on("simd128") => "the feature `+simd128` adds",
        Architecture::CortexM if machine.turns_off("mve") => "the feature `+mve` adds",
        Architecture::CortexM if !has_helium => "`cortex-m55` has",
        _ => return,
    };
    listing.remarks.retain(|remark| !remark.message.starts_with(NOT_VECTORIZED));
    let innermost = (0..listing.loops.len()).filter(|&index| listing.loops.iter().all(|it| it.parent != Some(index)));
    let positions: Vec<_> = innermost.filter_map(|index| listing.position_of(&listing.loops[index])).collect();
    let message = format!("{NOT_VECTORIZED}: the CPU has no vectors, which {source}");
    listing.remarks.extend(positions.into_iter().map(|position| Remark {
        position,
        is_missed: true,
        message: message.clone(),
    }));
}
