//! Runs each annotated file of `testdata/` as a test, named for its path: `check/classes`.
//! `docs/contributing/testing.md` describes their format.

#[expect(dead_code, reason = "the other test program uses the rest")]
#[path = "semantics/workspace.rs"]
mod workspace;

use std::collections::BTreeSet;
use std::path::Path;
use std::process::ExitCode;

use carbon_diagnostics::Kind;
use carbon_semantics::known::{Budget, Evaluation, evaluate};
use carbon_semantics::{Database, Db, File, Options, kinds};
use carbon_syntax::Dialect;
use libtest_mimic::{Arguments, Failed, Trial};

use crate::workspace::{OPTIONS, Workspace, testdata, with_large_stack};

/// A line counted from 1, or 0 for the whole file, then a severity and a code.
type Finding = (usize, String, String);

fn split(text: &str) -> Vec<(String, String)> {
    let mut parts = vec![("main.carbon".to_owned(), String::new())];
    for (number, line) in text.lines().enumerate() {
        match line.strip_prefix("// file: ") {
            // The padding keeps line numbers those of the fixture.
            Some(name) => parts.push((name.to_owned(), "\n".repeat(number + 1))),
            None => parts.last_mut().unwrap().1.extend([line, "\n"]),
        }
    }
    parts.split_off(usize::from(parts.len() > 1))
}

fn options(text: &str) -> Options {
    let has = |option: &str| text.lines().any(|line| line.strip_prefix("// option: ") == Some(option));
    let dialect = if has("nightly") { Dialect::Nightly } else { OPTIONS.dialect };
    Options { dialect, import_prelude: !has("no-prelude"), whole_program: !has("workspace"), ..OPTIONS }
}

fn expected(text: &str) -> BTreeSet<Finding> {
    let (mut findings, mut waiting) = (BTreeSet::new(), Vec::new());
    for (line, number) in text.lines().map(str::trim).zip(1..) {
        match line.strip_prefix("// ").and_then(|comment| comment.split_once(": ")) {
            Some(("file error", code)) => _ = findings.insert((0, "error".to_owned(), code.to_owned())),
            Some((severity @ ("error" | "warning"), codes)) => {
                waiting.extend(codes.split(", ").map(|code| (severity, code)))
            }
            _ if line.starts_with("//") || line.is_empty() => {}
            _ => findings
                .extend(waiting.drain(..).map(|(severity, code)| (number, severity.to_owned(), code.to_owned()))),
        }
    }
    assert!(waiting.is_empty(), "an annotation has no line of code after it");
    findings
}

/// A fixture of the language's rules has statements only to have them checked, so these need no annotation there.
fn is_about_style(kind: &Kind) -> bool {
    let lints =
        [kinds::NoEffect, kinds::UnformedRead, kinds::UnreachableCode, kinds::DanglingAddress, kinds::EndlessLoop];
    lints.contains(&kind) || !kind.is_on_by_default()
}

fn faults(workspace: &Workspace, file: File, is_about_values: bool) -> Vec<String> {
    let (db, text) = (&workspace.db, file.source(&workspace.db).text());
    let mut missing = expected(text);
    let wanted = missing.clone();
    let mut faults = Vec::new();
    for diagnostic in workspace.diagnostics(file) {
        let line = diagnostic.range.map_or(0, |range| 1 + text[..range.start().into()].matches('\n').count());
        let finding = (line, diagnostic.kind.severity.as_str().to_owned(), diagnostic.kind.code.to_owned());
        missing.remove(&finding);
        if !wanted.contains(&finding) && (is_about_values || !is_about_style(diagnostic.kind)) {
            faults.push(format!("{line}: unexpected {}: {}", diagnostic.kind.code, diagnostic.message));
        }
    }
    faults.extend(missing.into_iter().map(|(line, severity, code)| format!("{line}: missing {severity} {code}")));
    for (line, number) in text.lines().map(str::trim).zip(1..) {
        if let Some((expression, wanted)) = line.strip_prefix("// eval: ").and_then(|it| it.rsplit_once(" => ")) {
            let Evaluation { meaning, diagnostics, stopped, .. } = evaluate(db, file, expression, Budget::HOVER);
            let value = meaning.and_then(|meaning| meaning.value).map(|value| db.pool().show(value));
            let value = value.or(stopped.map(|stop| format!("stops: {}", stop.reason)));
            if value.as_deref() != Some(wanted) {
                faults.push(format!("{number}: `{expression}` is {value:?}, not {wanted} {diagnostics:?}"));
            }
        } else if let Some(wanted) = line.strip_prefix("// says: ") {
            let mut texts = workspace.diagnostics(file).iter().flat_map(|diagnostic| {
                let labels = diagnostic.labels.iter().map(|label| &label.text);
                [&diagnostic.message].into_iter().chain(&diagnostic.notes).chain(labels)
            });
            if !texts.any(|text| text.contains(wanted)) {
                faults.push(format!("{number}: no diagnostic says {wanted:?}"));
            }
        }
    }
    faults
}

fn check(path: &Path, text: &str) -> Result<(), Failed> {
    let mut workspace = Workspace::new(Database::default(), options(text), &split(text));
    verdict(path, &workspace)?;
    // A file that is open in an editor is checked by other queries, which must find the same.
    for file in &workspace.files {
        file.update_is_open(&mut workspace.db, true);
    }
    verdict(path, &workspace).map_err(|faults| format!("only in open files:\n{faults}").into())
}

fn verdict(path: &Path, workspace: &Workspace) -> Result<(), String> {
    let faults = workspace.files.iter().flat_map(|&file| faults(workspace, file, path.starts_with("values")));
    let lines: Vec<_> = faults.map(|fault| format!("testdata/{}:{fault}", path.display())).collect();
    if lines.is_empty() { Ok(()) } else { Err(lines.join("\n")) }
}

fn main() -> ExitCode {
    let fixtures = ["builtins", "check", "values"].into_iter().flat_map(testdata);
    let trials = fixtures.map(|(path, text)| {
        Trial::test(path.with_extension("").display().to_string(), move || {
            with_large_stack(move || check(&path, &text))
        })
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}
