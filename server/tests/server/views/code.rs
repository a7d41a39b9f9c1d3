use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use crate::support::{BINARY, Folder, Run, command_in, demo, require_worker, run_in};

fn in_demo(arguments: &[&str]) -> Run {
    require_worker();
    run_in(&demo(), arguments)
}

pub fn folder_with(files: &[(&str, &str)]) -> Folder {
    require_worker();
    Folder::with(files)
}

#[test]
fn the_sieve_prints_the_same_on_the_host_and_on_riscv() {
    let primes: String = (2..100).filter(|n| (2..*n).all(|factor| n % factor != 0)).map(|n| format!("{n}\n")).collect();
    for flags in [&[][..], &["-O0"], &["--target=riscv64"], &["--target=riscv32", "-O0"]] {
        assert_eq!(in_demo(&[&["run", "primes.carbon"], flags].concat()).success(), primes, "{flags:?}");
    }
}

#[test]
fn and_not_is_one_instruction_only_with_zbb() {
    let has_andn = |flags: &[&str]| {
        let listing = in_demo(&[&["asm", "numbers.carbon", "--function=AndNot"], flags].concat()).success();
        assert!(listing.contains("ret") && !listing.contains("Sieve"), "{listing}");
        listing.split_whitespace().any(|word| word == "andn")
    };
    assert!(has_andn(&["--features=+zbb"]));
    assert!(!has_andn(&[]));
}

#[test]
fn ir_prints_a_module_for_each_file_without_errors() {
    let run = in_demo(&["ir", "numbers.carbon", "main.carbon", "./primes.carbon"]);
    run.assert_fails(1, "error[CompileTimeIntegerOverflow]");
    let headers: Vec<_> = run.stdout.lines().filter(|line| line.starts_with("; ModuleID")).collect();
    assert_eq!(headers, ["; ModuleID = 'numbers.carbon'", "; ModuleID = './primes.carbon'"]);
    assert!(run.stdout.contains("target triple = \"riscv64"));
}

#[test]
fn a_function_is_shown_while_others_have_errors() {
    assert!(in_demo(&["ir", "main.carbon", "--function=Answer", "-O1"]).success().contains("ret i32 42"));
    in_demo(&["ir", "main.carbon", "--function=Overflow"]).assert_fails(1, "error[CompileTimeIntegerOverflow]");
}

#[test]
fn a_function_is_found_by_its_plain_or_qualified_name() {
    let text = "package P;\nclass A { fn F() -> i32 { return 11; } fn G() -> i32 { return 22; } }\n\
                class B { fn F() -> i32 { return 33; } fn H() {} }\nfn H() -> i32 { return 44; }\n";
    let folder = folder_with(&[("a.carbon", text)]);
    let show = |name: &str| folder.run(&["ir", "a.carbon", "-O1", "--function", name]);
    for (name, value) in [("A.F", 11), ("G", 22), ("P.B.F", 33), ("H", 44)] {
        assert!(show(name).success().contains(&format!("ret i32 {value}")), "{name}");
    }
    show("F").assert_fails(2, "`F` names several functions");
    show("B.G").assert_fails(2, "define no function `B.G`");
    show("P.a.g").assert_fails(2, "did you mean `P.A.G`?");
}

#[test]
fn a_bad_machine_is_explained() {
    in_demo(&["asm", "numbers.carbon", "--cpu=nonesuch"]).assert_fails(2, "nonesuch");
    in_demo(&["asm", "numbers.carbon", "--target=vax"]).assert_fails(2, "unknown target `vax`");
    in_demo(&["asm", "numbers.carbon", "-O7"]).assert_fails(2, "unknown optimization level `7`");
}

#[test]
fn run_passes_input_output_and_status_through() {
    let text = "import Core library \"io\";\nfn Run() -> i32 { Core.Print(Core.ReadChar()); return 7; }\n";
    let folder = folder_with(&[("a.carbon", text), ("input", "A")]);
    for target in ["--target=host", "--target=riscv64"] {
        let input = File::open(folder.path().join("input")).unwrap();
        let run = Run::from(command_in(folder.path(), &["run", "a.carbon", target]).stdin(input).output().unwrap());
        assert_eq!((run.status, &*run.stdout), (7, "65\n"), "{}", run.stderr);
    }
}

#[test]
fn run_links_impl_files_and_refuses_their_errors() {
    let folder = folder_with(&[
        ("main.carbon", "import library \"lib\";\nfn Run() -> i32 { return Five(); }\n"),
        ("lib.carbon", "library \"lib\";\nfn Five() -> i32;\n"),
        ("lib.impl.carbon", "impl library \"lib\";\nfn Five() -> i32 { return 5; }\n"),
    ]);
    assert_eq!(folder.run(&["run", "main.carbon"]).status, 5);
    folder.write("lib.impl.carbon", "impl library \"lib\";\nfn Five() -> i32 { return five; }\n");
    folder.run(&["run", "main.carbon"]).assert_fails(1, "--> lib.impl.carbon:2:");
    in_demo(&["run", "numbers.carbon"]).assert_fails(2, "no entry point");
}

#[test]
fn a_missing_linker_or_emulator_says_what_to_install() {
    let folder = folder_with(&[("a.carbon", "fn Run() {}\n")]);
    let run = |target| {
        let mut command = command_in(folder.path(), &["run", "a.carbon", target]);
        Run::from(command.env("PATH", folder.path()).output().unwrap())
    };
    run("--target=host").assert_fails(2, "install the package `gcc`");
    run("--target=riscv64").assert_fails(2, "install the package `lld-22`");

    let path = std::env::var_os("PATH").unwrap();
    let candidates = std::env::split_paths(&path).flat_map(|it| [it.join("ld.lld-22"), it.join("ld.lld")]);
    let linker = candidates.into_iter().find(|it| it.exists()).expect("LLD is installed");
    std::os::unix::fs::symlink(linker, folder.path().join("ld.lld")).unwrap();
    run("--target=riscv64").assert_fails(2, "install the package `qemu-user`");
}

/// A folder that holds the server but no worker. A link, because a fresh copy can be too busy to be executed.
pub fn lone_server() -> tempfile::TempDir {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    fs::hard_link(BINARY, folder.path().join("carbon-analyzer")).unwrap();
    folder
}

/// Puts the program at `target` in the worker's place.
pub fn install_worker(folder: &Path, target: &Path) {
    let worker = folder.join("carbon-analyzer-llvm");
    _ = fs::remove_file(&worker);
    std::os::unix::fs::symlink(target, worker).unwrap();
}

#[test]
fn a_missing_or_dying_worker_is_explained() {
    let folder = lone_server();
    let run = || {
        let mut command = Command::new(folder.path().join("carbon-analyzer"));
        Run::from(command.arg("ir").arg(demo().join("numbers.carbon")).output().unwrap())
    };
    run().assert_fails(2, "install `carbon-analyzer-llvm` in the same folder");
    install_worker(folder.path(), Path::new("/bin/false"));
    run().assert_fails(2, "ended without an answer");
}
