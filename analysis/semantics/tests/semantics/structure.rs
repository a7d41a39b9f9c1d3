//! The shape of this crate's source, which `docs/contributing/architecture.md` describes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Each may use only those before it.
const LAYERS: [&str; 5] = ["base", "check", "flow", "inspect", "diagnostics"];
/// The folders whose rules are about types and the typed IR alone.
const WITHOUT_SYNTAX: [&str; 4] = ["check/solver", "check/generics", "check/constants", "check/operations"];
const MAX_METHODS: usize = 150;

/// Each file's path from `src`, and its lines that are no comments.
fn sources() -> Vec<(PathBuf, Vec<String>)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap).filter(|it| it.file_type().is_file());
    let read = |file: walkdir::DirEntry| {
        let text = std::fs::read_to_string(file.path()).unwrap();
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//")).map(str::to_owned).collect();
        (file.path().strip_prefix(&root).unwrap().with_extension(""), code)
    };
    files.map(read).filter(|(path, _)| path != Path::new("lib")).collect()
}

fn first_word(text: &str) -> &str {
    text.split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap()
}

#[test]
fn a_layer_uses_only_those_before_it() {
    let mut faults = Vec::new();
    for (path, lines) in sources() {
        let layer = LAYERS.iter().position(|layer| path.starts_with(layer)).expect("every file is in a layer");
        for line in &lines {
            let mut used = line.split("crate::").skip(1).map(first_word);
            // `super::super` could leave the layer unseen.
            if used.any(|name| !LAYERS[..=layer].contains(&name)) || line.contains("super::super") {
                faults.push(format!("{}: {line}", path.display()));
            }
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn the_solver_and_the_builder_see_no_syntax() {
    for (path, lines) in sources() {
        let is_below_syntax = WITHOUT_SYNTAX.iter().any(|folder| path.starts_with(folder));
        assert!(!is_below_syntax || lines.iter().all(|line| !line.contains("carbon_syntax")), "{}", path.display());
    }
}

#[test]
fn no_type_has_too_many_methods() {
    let mut counts = BTreeMap::<String, usize>::new();
    for (_, lines) in sources() {
        let mut owner = None;
        for line in &lines {
            if line.starts_with("impl") && !line.contains(" for ") {
                let after_generics =
                    if line.starts_with("impl<") { line.split_once("> ") } else { line.split_once(' ') };
                owner = after_generics.map(|(_, ty)| first_word(ty).to_owned());
            } else if line == "}" {
                owner = None;
            } else if let Some(owner) = &owner
                && line.starts_with("    ")
                && !line.starts_with("     ")
                && line.contains("fn ")
            {
                *counts.entry(owner.clone()).or_default() += 1;
            }
        }
    }
    assert!(counts["Solver"] > 0, "the methods were found");
    counts.retain(|_, count| *count > MAX_METHODS);
    assert!(counts.is_empty(), "give a part of their state a type of its own: {counts:?}");
}
