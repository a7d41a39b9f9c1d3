use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use carbon_syntax::Dialect;
use walkdir::WalkDir;

fn files(dialect: Dialect) -> Vec<(&'static str, std::sync::Arc<str>)> {
    [carbon_core::files(dialect), carbon_core::extensions(dialect)].concat()
}

/// The strings that follow `prefix` at the end of a line.
fn quoted_after<'a>(text: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    text.lines().filter_map(move |line| line.split_once(prefix)?.1.strip_prefix(" \"")?.strip_suffix("\";"))
}

#[test]
fn every_file_on_disk_is_bundled() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("carbon");
    let entries = WalkDir::new(&root).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file());
    let on_disk: BTreeSet<_> = entries.map(|entry| entry.path().strip_prefix(&root).unwrap().to_owned()).collect();
    let bundled: BTreeSet<_> = Dialect::ALL.into_iter().flat_map(files).map(|(path, _)| PathBuf::from(path)).collect();
    assert_eq!(on_disk, bundled);
}

#[test]
fn every_file_is_named_after_its_library() {
    for (path, text) in Dialect::ALL.into_iter().flat_map(files) {
        let declared: Vec<_> =
            quoted_after(&text, "package Core library").map(|name| format!("{name}.carbon")).collect();
        assert_eq!(declared, [path]);
    }
}

#[test]
fn every_line_of_the_source_is_in_some_dialect() {
    let texts: Vec<_> = Dialect::ALL.into_iter().flat_map(files).collect();
    let lines: BTreeSet<_> = texts.iter().flat_map(|(_, text)| text.lines()).collect();
    for (path, _) in files(Dialect::Nightly) {
        let source = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("carbon").join(path)).unwrap();
        for line in source.lines().filter(|line| !line.starts_with("//# ")) {
            assert!(lines.contains(line) || lines.contains(&*line.replace(":!", ":")), "{path}: {line}");
        }
    }
}
