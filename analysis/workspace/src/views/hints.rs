//! Puts into words what LLVM tells about a listing: its loops, their cycles, and the optimizer's remarks.

use carbon_lir::{Bottleneck, Estimate, Listing, Position};
use serde::Serialize;

/// Something to show on a line of the source. `T` is a place there.
#[derive(Clone, PartialEq)]
pub struct Hint<T> {
    /// The loop or the call that it is about.
    pub place: T,
    /// What it tells of.
    pub kind: HintKind,
    /// For the user.
    pub message: String,
}

/// What a [`Hint`] tells of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum HintKind {
    /// What the optimizer has done.
    Optimized,
    /// What it has not done, and why.
    Missed,
    /// How long a round of a loop takes.
    Cycles,
}

/// The remarks, and then the cycles of each loop.
pub(super) fn hints(listing: &Listing) -> impl Iterator<Item = Hint<Position>> {
    let remarks = listing.remarks.iter().map(|remark| Hint {
        place: remark.position,
        kind: if remark.is_missed { HintKind::Missed } else { HintKind::Optimized },
        message: remark.message.clone(),
    });
    let cycles = listing.loops.iter().enumerate().filter_map(|(index, it)| {
        Some(Hint { place: listing.position_of(it)?, kind: HintKind::Cycles, message: cycles_of_loop(listing, index)? })
    });
    remarks.chain(cycles)
}

/// The comments that mark the loops, each with its line: one at each header, and one at each branch back to it.
pub(super) fn loop_marks(listing: &Listing) -> Vec<(usize, String)> {
    let mut marks = Vec::new();
    for (index, it) in listing.loops.iter().enumerate() {
        let around = it.parent.map(|parent| format!(", inside loop {}", parent + 1)).unwrap_or_default();
        marks.push((it.header, format!("loop {}{around}", index + 1)));
        let outwards = std::iter::successors(Some(index), |&inner| listing.loops[inner].parent);
        for outer in outwards {
            let back =
                it.lines.iter().filter(|&&line| listing.lines[line].targets.contains(&listing.loops[outer].header));
            marks.extend(back.map(|&line| (line, format!("repeats loop {}", outer + 1))));
        }
    }
    marks
}

/// The estimates, each with the line that it goes below.
pub(super) fn estimates(listing: &Listing) -> Vec<(usize, String)> {
    let of_functions = listing.estimates.iter().map(|(line, estimate)| {
        let Estimate { centicycles, instructions, has_calls, .. } = *estimate;
        let callees = if has_calls { ", without its callees" } else { "" };
        let all = if instructions == 1 {
            "its instruction".to_owned()
        } else {
            format!("each of its {instructions} instructions")
        };
        (*line, format!("{} to run {all} once{callees}", cycles(centicycles)))
    });
    let of_loops =
        listing.loops.iter().enumerate().filter_map(|(index, it)| Some((it.header, cycles_of_loop(listing, index)?)));
    of_functions.chain(of_loops).collect()
}

fn cycles_of_loop(listing: &Listing, index: usize) -> Option<String> {
    let Estimate { centicycles, instructions, bottleneck, has_calls } = listing.loops[index].estimate.as_ref()?;
    let without = match (listing.loops.iter().any(|it| it.parent == Some(index)), has_calls) {
        (true, true) => ", without its inner loops and callees",
        (true, false) => ", without its inner loops",
        (false, true) => ", without its callees",
        (false, false) => "",
    };
    let bottleneck = match bottleneck.as_ref()? {
        Bottleneck::Latency(least) => format!("waiting for results ({} otherwise)", cycles(*least)),
        Bottleneck::Units(names) => format!("the unit{} {}", if names.len() == 1 { "" } else { "s" }, names.join(", ")),
        Bottleneck::Width(width) => format!("the issue width of {width}"),
    };
    let (number, cycles) = (index + 1, cycles(*centicycles));
    let plural = if *instructions == 1 { "" } else { "s" };
    Some(format!(
        "loop {number}: {cycles} a round of {instructions} instruction{plural}{without}; bottleneck: {bottleneck}"
    ))
}

/// To a tenth, which is all that an estimate is good for.
fn cycles(centicycles: u64) -> String {
    match (centicycles + 5) / 10 {
        tenths if tenths > 10 && tenths.is_multiple_of(10) => format!("{} cycles", tenths / 10),
        tenths => format!("{}.{} cycles", tenths / 10, tenths % 10),
    }
}
