//! Builds and runs each folder of `testdata/programs` and `testdata/nightly_programs`: its `main.carbon` must turn
//! `input.txt` into `expected.txt`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::support::{Folder, Run, command_in, demo, require_worker};

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// What went wrong, if anything.
fn failure(folder: &Path, flags: &[&str]) -> Option<String> {
    let sources = entries(folder).into_iter().filter(|path| path.extension().is_some_and(|it| it == "carbon"));
    let input = File::open(folder.join("input.txt")).map_or(Stdio::null(), Stdio::from);
    let output =
        command_in(folder, &["run", "--whole-program"]).args(flags).args(sources).stdin(input).output().unwrap();
    let [printed, complaints] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    let (expected, status) = (fs::read_to_string(folder.join("expected.txt")).unwrap(), output.status);
    (!status.success() || printed != expected).then(|| {
        format!("{} ended with {status}\n{complaints}printed:\n{printed}expected:\n{expected}", folder.display())
    })
}

fn programs() -> Vec<PathBuf> {
    require_worker();
    let folders = entries(&demo().with_file_name("programs"));
    assert!(folders.len() >= 12);
    folders
}

fn check_programs(flags: &[&str]) {
    let of_june = programs().into_iter().map(|folder| failure(&folder, &[flags, &["--language=2026-06"]].concat()));
    let nightly_programs = entries(&demo().with_file_name("nightly_programs"));
    let of_nightly = nightly_programs.iter().map(|folder| failure(folder, &[flags, &["--language=nightly"]].concat()));
    let failures: Vec<_> = of_june.chain(of_nightly).flatten().collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn programs_run_on_the_host() {
    check_programs(&["-O0"]);
    check_programs(&["-O2"]);
}

#[test]
fn programs_run_on_riscv64() {
    check_programs(&["--target=riscv64", "-O0"]);
    check_programs(&["--target=riscv64", "-O2"]);
}

#[test]
fn programs_run_on_riscv32() {
    check_programs(&["--target=riscv32", "-O0"]);
    check_programs(&["--target=riscv32", "-O2"]);
}

#[test]
fn programs_print_the_same_when_they_are_checked() {
    check_programs(&["--checked"]);
    check_programs(&["--checked", "--target=riscv32", "-O0"]);
}

#[test]
fn programs_have_valid_debug_information() {
    for folder in programs().into_iter().chain(entries(&demo().with_file_name("nightly_programs"))) {
        let scratch = Folder::with(&[]);
        let program = scratch.path().join("program");
        let sources = entries(&folder).into_iter().filter(|path| path.extension().is_some_and(|it| it == "carbon"));
        let mut build = command_in(&folder, &["build", "-g", "--checked", "--whole-program", "--output"]);
        let language = if folder.parent().unwrap().ends_with("programs") { "2026-06" } else { "nightly" };
        Run::from(build.arg(&program).args(["--language", language]).args(sources).output().unwrap()).success();
        Run::from(Command::new("llvm-dwarfdump-22").arg("--verify").arg(&program).output().unwrap()).success();
        let input = File::open(folder.join("input.txt")).map_or(Stdio::null(), Stdio::from);
        let printed = Run::from(Command::new(&program).stdin(input).output().unwrap()).success();
        assert_eq!(printed, fs::read_to_string(folder.join("expected.txt")).unwrap(), "{}", folder.display());
    }
}

#[test]
fn programs_get_no_warning_and_print_the_same_once_moved_to_nightly() {
    for program in programs() {
        let copy = Folder::with(&[]);
        for path in entries(&program) {
            copy.write(path.file_name().unwrap().to_str().unwrap(), fs::read(&path).unwrap());
        }
        // One of the programs is about the order of evaluation.
        assert_eq!(copy.check(&["--allow=order-dependent"]), [""; 0], "{}", program.display());
        copy.run(&["check", "--fix", "--language=nightly"]).success();
        assert_eq!(copy.check(&["--allow=order-dependent"]), [""; 0], "{}", program.display());
        assert_eq!(failure(copy.path(), &["--language=nightly", "-O0"]), None, "{}", program.display());
    }
}
