//! The modules are layers, in the order of `lib.rs`.

#![expect(clippy::disallowed_methods, reason = "it reads the crate's own source")]

use std::fs;
use std::path::Path;

/// The modules that `code` names as `crate::a` or `crate::{a, b}`, outside its comments.
fn used_modules(code: &str) -> Vec<&str> {
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    let paths = lines.flat_map(|line| line.split("crate::").skip(1));
    let names = paths.flat_map(|path| match path.strip_prefix('{') {
        Some(list) => list.split(", ").collect(),
        None => vec![path],
    });
    names.filter_map(|name| name.split(|it: char| !it.is_alphanumeric() && it != '_').next()).collect()
}

#[test]
fn each_module_uses_only_those_before_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = fs::read_to_string(source.join("lib.rs")).unwrap();
    let layers: Vec<_> = root.lines().filter_map(|line| line.split_once("mod ")?.1.strip_suffix(';')).collect();
    let mut uses = 0;
    for file in ignore::Walk::new(&source).map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file()) {
        let module = Path::new(file.strip_prefix(&source).unwrap().iter().next().unwrap()).file_stem().unwrap();
        let Some(own) = layers.iter().position(|&layer| module == layer) else { continue };
        for used in used_modules(&fs::read_to_string(&file).unwrap()) {
            assert!(layers[..=own].contains(&used), "`{}` must not use `{used}`", file.display());
            uses += 1;
        }
    }
    assert!(uses > 0);
}
