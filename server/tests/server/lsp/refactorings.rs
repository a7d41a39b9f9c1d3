//! A seeded test of all refactorings: whatever is offered must give a program that checks clean and prints the same.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::ops::Range;
use std::path::Path;

use carbon_syntax::ast::{AstNode, Block, CallExpr, Expr};
use carbon_syntax::{SyntaxKind, format, parse_file};
use fastrand::Rng;
use serde_json::json;

use super::fixture::{capabilities, client_in, edited, items, position_of};
use super::random::{folder_with, programs, rng, rounds};
use crate::support::{Folder, require_worker};

const PLACES_IN_A_PROGRAM: usize = 10;
const TITLES: [&str; 6] =
    ["Extract function", "Extract variable", "Inline `", "Inline the call", "Invert", "Replace by"];

/// Places that someone might choose, of the sort that `step` picks.
fn places(rng: &mut Rng, text: &str, step: usize) -> Vec<Range<usize>> {
    let tree = parse_file(text);
    let blocks = tree.node().descendants().filter_map(Block::cast);
    let nodes = blocks.clone().flat_map(|block| block.node().descendants());
    let cursor = |range: carbon_syntax::TextRange| usize::from(range.start())..range.start().into();
    let tokens = |kind| nodes.clone().flat_map(|node| node.child_tokens()).filter(move |token| token.kind() == kind);
    let run_of_statements = |block: Block<'_>| {
        let statements: Vec<_> = block.statements().map(|it| it.range()).collect();
        let first = rng.choice(0..statements.len())?;
        Some(statements[first].cover(statements[rng.usize(first..statements.len())]).into())
    };
    let mut places: Vec<Range<usize>> = match step % 5 {
        0 => blocks.filter_map(run_of_statements).collect(),
        1 => nodes.filter_map(Expr::cast).map(|expr| expr.range().into()).collect(),
        2 => tokens(SyntaxKind::Ident)
            .map(|name| cursor(name.range()))
            .filter(|it| text[it.start..].starts_with(char::is_lowercase))
            .collect(),
        3 => nodes
            .filter_map(|node| CallExpr::cast(node)?.callee()?.node().last_token())
            .map(|it| cursor(it.range()))
            .collect(),
        _ => tokens(SyntaxKind::IfKw).chain(tokens(SyntaxKind::AutoKw)).map(|it| cursor(it.range())).collect(),
    };
    rng.shuffle(&mut places);
    places
}

/// What is wrong with the program in `folder`, if anything.
fn fault(folder: &Folder, names: &[&str], original: &Path) -> Option<String> {
    let findings = folder.check(&["--language=2026-06", "--allow=order-dependent"]);
    if !findings.is_empty() {
        return Some(findings.join("\n"));
    }
    let input = fs::read_to_string(original.join("input.txt")).unwrap_or_default();
    let run =
        folder.run_with_input(&[&["run", "--whole-program", "--language=2026-06", "-O0"], names].concat(), &input);
    (run.stdout != fs::read_to_string(original.join("expected.txt")).unwrap())
        .then(|| format!("it prints something else\n{}", run.stderr))
}

#[test]
fn a_refactored_program_checks_clean_and_prints_the_same() {
    require_worker();
    let mut rng = rng();
    let mut applied = BTreeSet::new();
    let mut faults = Vec::new();
    let mut count = 0;
    for (original, texts) in programs() {
        let texts: BTreeMap<_, _> = texts.into_iter().map(|(name, text)| (name, format::format(&text).text)).collect();
        let names: Vec<_> = texts.keys().map(String::as_str).collect();
        let folder = folder_with(&texts);
        let copy = folder_with(&texts);
        let mut client = client_in(&folder, capabilities());
        texts.iter().for_each(|(name, text)| client.open(&folder.uri(name), text));
        for step in 0..rounds(PLACES_IN_A_PROGRAM) {
            let name = *rng.choice(&names).unwrap();
            let text = &texts[name];
            let uri = folder.uri(name);
            let offered = |place: Range<usize>| {
                let range = json!({"start": position_of(text, place.start), "end": position_of(text, place.end)});
                let context = json!({"diagnostics": [], "only": ["refactor"]});
                let params = json!({"textDocument": {"uri": uri}, "range": range, "context": context});
                client.result("textDocument/codeAction", params)
            };
            let mut answers = places(&mut rng, text, step).into_iter().take(8).map(offered);
            for action in items(&answers.find(|actions| !items(actions).is_empty()).unwrap_or_default()) {
                let title = action["title"].as_str().unwrap();
                let edits = &action["edit"]["changes"][&uri];
                let new = edited(text, items(edits));
                copy.write(name, &new);
                let is_formatted = format::format(&new).text == new || title.starts_with("Write in");
                let fault = fault(&copy, &names, &original).or((!is_formatted).then(|| "it is not formatted".into()));
                faults.extend(fault.map(|it| format!("{}/{name}, {title}: {it}\n{edits}", original.display())));
                applied.extend(TITLES.iter().filter(|known| title.starts_with(**known)));
                count += 1;
            }
            copy.write(name, text);
        }
    }
    println!("{count} refactorings were applied");
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
    assert_eq!(Vec::<&str>::from_iter(applied), TITLES);
}
