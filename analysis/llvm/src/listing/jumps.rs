//! Where the branches of a listing lead, and which of its lines are loops.

use std::collections::{BTreeSet, HashMap};

use carbon_lir::{Listing, Loop};

use super::split_comment;

/// `printed` has each line as LLVM has printed it, where the listing shows it, and whether it is an instruction. LLVM's
/// comments tell the loops.
pub fn link_assembly<'a>(listing: &mut Listing, printed: impl Iterator<Item = (&'a str, Option<usize>, bool)>) {
    let word_after = |comment: &'a str, start| comment.split_once(start)?.1.split_whitespace().next();
    let mut labels = HashMap::new();
    let mut branches = Vec::new();
    // The name of each loop's header, with that of the loop around it; and the lines of each.
    let mut loops = Vec::new();
    let mut lines: HashMap<&str, Vec<usize>> = HashMap::new();
    let (mut block, mut parent, mut current, mut unplaced) = ("", None, None, None);
    for (text, shown_at, is_instruction) in printed {
        let (code, comment) = split_comment(text);
        let label = code.strip_suffix(':').and_then(block_name);
        if label.is_some() || comment.starts_with("%bb.") || comment.starts_with("-- End function") {
            (block, parent, current, unplaced) = (label.unwrap_or_default(), None, None, label.or(unplaced));
        }
        parent = word_after(comment, "Parent Loop ").or(parent);
        current = word_after(comment, "in Loop: Header=").or(current);
        if comment.contains("Loop Header: Depth=") {
            loops.push((block, parent));
            current = Some(block);
        }
        let Some(line) = shown_at.filter(|_| is_instruction || label.is_some()) else { continue };
        // WebAssembly's blocks have no labels in a listing, and its branches name theirs only in comments.
        labels.extend(unplaced.take().map(|name| (name, line)));
        labels.extend(comment.strip_suffix(':').filter(|it| it.starts_with("label")).map(|name| (name, line)));
        if is_instruction {
            let words = code.split(|it: char| !it.is_ascii_alphanumeric() && !"._".contains(it));
            branches.extend(words.filter_map(block_name).chain(word_after(comment, " to ")).map(|name| (line, name)));
            if let Some(header) = current {
                lines.entry(header).or_default().push(line);
            }
        }
    }
    for (line, name) in branches {
        listing.lines[line].targets.extend(labels.get(name));
    }
    loops.retain(|(name, _)| labels.contains_key(name));
    for &(name, parent) in &loops {
        let parent = parent.and_then(|parent| loops.iter().position(|&(name, _)| name == parent));
        let lines = lines.remove(name).unwrap_or_default();
        listing.loops.push(Loop { header: labels[name], parent, lines, estimate: None });
    }
}

/// `BB0_2` for the label `.LBB0_2`, as the comments spell it.
fn block_name(label: &str) -> Option<&str> {
    label.trim_start_matches('.').strip_prefix('L').filter(|name| name.starts_with("BB"))
}

pub fn link_ir(listing: &mut Listing) {
    fn label(line: &str) -> Option<&str> {
        line.split_whitespace().next().filter(|_| !line.starts_with(' '))?.strip_suffix(':')
    }
    fn targets(line: &str) -> Vec<&str> {
        line.split("label %").skip(1).filter_map(|rest| rest.split([',', ' ']).next()).collect()
    }
    link_blocks(listing, |line| line == "}", label, targets);
}

pub fn link_spirv(listing: &mut Listing) {
    fn label(line: &str) -> Option<&str> {
        line.trim().strip_suffix(" = OpLabel")
    }
    fn targets(line: &str) -> Vec<&str> {
        let is_branch = ["OpBranch", "OpSwitch"].iter().any(|it| line.trim_start().starts_with(it));
        if is_branch { line.split_whitespace().collect() } else { Vec::new() }
    }
    link_blocks(listing, |line| line.trim() == "OpFunctionEnd", label, targets);
}

/// For code in which each block starts with a label, and names all the blocks that may follow it.
fn link_blocks(
    listing: &mut Listing,
    is_end: fn(&str) -> bool,
    label: fn(&str) -> Option<&str>,
    targets: fn(&str) -> Vec<&str>,
) {
    let mut start = 0;
    for end in (0..listing.lines.len()).filter(|&line| is_end(&listing.lines[line].text)).collect::<Vec<_>>() {
        let text = |line: usize| listing.lines[line].text.as_str();
        let headers: Vec<usize> = (start..end).filter(|&line| label(text(line)).is_some()).collect();
        let numbers: HashMap<_, usize> = headers.iter().filter_map(|&line| label(text(line))).zip(0..).collect();
        let lines_of = |block: usize| headers[block] + 1..headers.get(block + 1).copied().unwrap_or(end);
        let mut successors = vec![Vec::new(); headers.len()];
        let mut branches = Vec::new();
        for (block, successors) in successors.iter_mut().enumerate() {
            for line in lines_of(block) {
                for &target in targets(text(line)).into_iter().filter_map(|name| numbers.get(name)) {
                    successors.push(target);
                    branches.push((line, headers[target]));
                }
            }
        }
        let loops = natural_loops(&successors);
        let first = listing.loops.len();
        let innermost = |block: usize, except: Option<usize>| {
            let around = (0..loops.len()).filter(|&it| Some(it) != except && loops[it].1.contains(&block));
            around.min_by_key(|&it| loops[it].1.len())
        };
        let mut found = Vec::new();
        for (index, (header, blocks)) in loops.iter().enumerate() {
            let own = blocks.iter().filter(|&&block| innermost(block, None) == Some(index));
            let lines = own.flat_map(|&block| lines_of(block)).filter(|&line| !text(line).is_empty()).collect();
            let parent = innermost(*header, Some(index)).filter(|&it| loops[it].1.len() > blocks.len());
            found.push(Loop { header: headers[*header], parent: parent.map(|it| first + it), lines, estimate: None });
        }
        listing.loops.extend(found);
        branches.into_iter().for_each(|(line, target)| listing.lines[line].targets.push(target));
        start = end;
    }
}

/// Each block that is jumped back to, with the blocks that lead back to it. Block 0 is the entry.
fn natural_loops(successors: &[Vec<usize>]) -> Vec<(usize, BTreeSet<usize>)> {
    let mut predecessors = vec![Vec::new(); successors.len()];
    let mut latches = vec![Vec::new(); successors.len()];
    let (mut is_seen, mut is_open) = (vec![false; successors.len()], vec![false; successors.len()]);
    let mut path = Vec::from_iter(successors.first().map(|next| (0, next.iter())));
    while let Some((block, rest)) = path.last_mut() {
        let block = *block;
        (is_seen[block], is_open[block]) = (true, true);
        let Some(&next) = rest.next() else {
            is_open[block] = false;
            path.pop();
            continue;
        };
        predecessors[next].push(block);
        if is_open[next] {
            latches[next].push(block);
        } else if !is_seen[next] {
            path.push((next, successors[next].iter()));
        }
    }
    let body = |(header, mut pending): (usize, Vec<usize>)| {
        let mut blocks = BTreeSet::from([header]);
        while let Some(block) = pending.pop() {
            if blocks.insert(block) {
                pending.extend(&predecessors[block]);
            }
        }
        (header, blocks)
    };
    latches.into_iter().enumerate().filter(|(_, latches)| !latches.is_empty()).map(body).collect()
}
