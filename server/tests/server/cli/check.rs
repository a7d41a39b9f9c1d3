use std::process::Command;

use serde_json::json;

use crate::support::{BINARY, Folder, command_in, demo, run_in};

const NONE: [&str; 0] = [];
const FAULTY: &str = "fn F() -> i32 {\n  return missing;\n}\n";
const LIBRARY: &str = "library \"lib\";\nfn One() -> i32 { return 1; }\n";
const IMPORTER: &str = "import library \"lib\";\nfn Run() -> i32 { return One(); }\n";

#[test]
fn the_demo_has_an_overflow_and_a_precision_loss() {
    let findings = run_in(&demo(), &["check", "--format=json", "."]).findings();
    assert_eq!(findings, ["./main.carbon:7 CompileTimeIntegerOverflow", "./main.carbon:12 precision-loss"]);
}

#[test]
fn a_clean_file_prints_only_a_summary() {
    let run = Folder::with(&[("a.carbon", "fn F() -> i32 { return 1; }\n")]).run(&["check", "a.carbon"]);
    assert_eq!((run.status, &*run.stdout, &*run.stderr), (0, "", "checked 1 file: 0 errors, 0 warnings\n"));
}

#[test]
fn warnings_alone_are_a_success() {
    let run = Folder::with(&[("a.carbon", "fn F(n: i32) {}\n")]).run(&["check", "a.carbon"]);
    assert!(run.success().starts_with("warning[UnusedBinding]"));
}

#[test]
fn text_underlines_the_source_and_is_coloured_only_on_request() {
    let folder = Folder::with(&[("a.carbon", FAULTY)]);
    let run = folder.run(&["check", "a.carbon"]);
    assert_eq!(run.status, 1);
    assert!(run.stdout.starts_with("error[NameNotFound]: "), "{}", run.stdout);
    assert!(
        run.stdout.contains(" --> a.carbon:2:10\n  |\n2 |   return missing;\n  |          ^^^^^^^"),
        "{}",
        run.stdout
    );
    assert!(!run.stdout.contains('\x1B'));
    let mut forced = command_in(folder.path(), &["check", "a.carbon"]);
    assert!(forced.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").output().unwrap().stdout.contains(&0x1B));
}

#[test]
fn control_characters_in_the_source_never_reach_the_terminal() {
    let run = Folder::with(&[("a.carbon", "import library \"\x1B[2J\";\nlet \x1B[31m")]).run(&["check", "a.carbon"]);
    assert!(run.status == 1 && !run.stdout.contains('\x1B'), "{run:#?}");
}

#[test]
fn json_counts_columns_in_code_points_whatever_the_line_ending() {
    let text = "fn F(unused s: str, unused n: i32) {}\nfn G() { F(\"é😀\", missing); }\n";
    for text in [text, &text.replace('\n', "\r\n")] {
        let items = Folder::with(&[("a.carbon", text)]).run(&["check", "--format=json", "a.carbon"]).json();
        let fields = ["file", "line", "column", "end_line", "end_column", "severity"].map(|key| &items[0][key]);
        assert_eq!(json!(fields), json!(["a.carbon", 2, 18, 2, 25, "error"]));
        assert!(items[0]["message"].as_str().unwrap().contains("`missing`"));
    }
}

#[test]
fn a_label_shows_the_other_end_of_a_conflict() {
    let folder = Folder::with(&[("a.carbon", "class A {}\n\nfn A() {}\n")]);
    let items = folder.run(&["check", "--format=json", "a.carbon"]).json();
    assert_eq!((&items[0]["line"], &items[0]["labels"][0]["line"]), (&json!(3), &json!(1)));
    assert!(folder.run(&["check", "a.carbon"]).stdout.contains("1 | class A {}\n  |       - "));
}

#[test]
fn what_keeps_the_tool_from_working_is_status_2() {
    let folder = Folder::with(&[("empty/notes.txt", ""), ("a.carbon", "")]);
    folder.run(&["check", "absent.carbon"]).assert_fails(2, "cannot read `absent.carbon`: No such file");
    folder.run(&["check", "empty"]).assert_fails(2, "`empty` holds no `.carbon` file");
    folder.run(&["check", "--core=empty", "a.carbon"]).assert_fails(2, "declares the package `Core`");
    folder.run(&["check", "--language=c", "a.carbon"]).assert_fails(2, "2026-06");
}

#[test]
fn files_are_reported_once_in_the_order_of_the_arguments_and_then_of_their_paths() {
    let folder = Folder::with(&["z.carbon", "d/b.carbon", "d/a.carbon", "d/.hidden/c.carbon"].map(|it| (it, FAULTY)));
    let expected = ["z.carbon", "d/a.carbon", "d/b.carbon"].map(|name| format!("{name}:2 NameNotFound"));
    assert_eq!(folder.check(&["z.carbon", "d", "d/../z.carbon"]), expected);
}

#[test]
fn imports_are_found_in_the_workspace_but_not_reported() {
    let library = format!("{LIBRARY}{FAULTY}");
    let folder = Folder::with(&[("app/main.carbon", IMPORTER), ("libs/lib.carbon", &library)]);
    assert_eq!(folder.check(&["app/main.carbon"]), ["app/main.carbon:1 ImportNotFound"]);
    folder.write("carbon-analyzer.toml", "");
    assert_eq!(folder.check(&["app/main.carbon"]), NONE);
    assert_eq!(folder.check(&["--whole-program", "app/main.carbon"]), ["app/main.carbon:1 ImportNotFound"]);
    folder.write(".ignore", "libs/\n");
    assert_eq!(folder.check(&["app/main.carbon"]), ["app/main.carbon:1 ImportNotFound"]);
}

#[test]
fn imports_that_are_beside_a_file_hide_nothing_that_is_elsewhere() {
    let main = "import library \"lib\";\nfn Run() -> i32 { return Share(0); }\n";
    let share = "fn Share(n: i32) -> i32 { return 100 / n; }\n";
    let check = |files: &[(&str, &str)]| {
        Folder::with(&[&[("carbon-analyzer.toml", ""), ("app/main.carbon", main)], files].concat())
            .check(&["--language=nightly", "app/main.carbon"])
    };
    let library = format!("library \"lib\";\n{share}");
    let expected = check(&[("elsewhere/lib.carbon", &library)]);
    assert_eq!(expected, ["app/main.carbon:2 division-by-zero"]);
    assert_eq!(check(&[("app/lib.carbon", &library), ("lib.carbon", "library \"lib\";")]), expected);
    let api = ("app/lib.carbon", "library \"lib\";\nfn Share(n: i32) -> i32;\n");
    assert_eq!(check(&[api, ("src/lib.impl.carbon", &format!("impl {library}"))]), expected);
    let other_share = ("app/lib.carbon", "library \"lib\";\nclass C { fn Share() {} }\nfn Share(n: i32) -> i32;\n");
    assert_eq!(check(&[other_share, ("src/lib.impl.carbon", &format!("impl {library}"))]), expected);
    let relay = ("app/lib.carbon", "library \"lib\";\nexport import library \"far\";\n");
    assert_eq!(check(&[relay, ("far.carbon", &library.replace("\"lib\"", "\"far\""))]), expected);
    assert_eq!(check(&[("app/lib.carbon", &library), (".ignore", "app/\n")]), ["app/main.carbon:1 ImportNotFound"]);
}

#[test]
fn files_elsewhere_still_vote_on_the_dialect_and_rival_a_library() {
    let folder = Folder::with(&[
        ("carbon-analyzer.toml", ""),
        ("app/main.carbon", "import library \"lib\";\nfn Run() { F(); }\nfn G(unused s: Core.Slice(i32)*) {}\n"),
        ("app/lib.carbon", "library \"lib\";\nimport library \"base\";\nfn F() { B(); }\n"),
        ("app/base.carbon", "library \"base\";\nfn B() {}\n"),
        ("src/lib.impl.carbon", "impl library \"lib\";\nfn Old[T:! type](unused x: T) {}\n"),
    ]);
    assert_eq!(folder.check(&["app/main.carbon"]), ["app/main.carbon:3 MemberNameNotFoundInInstScope"]);
    folder.write("copy/lib.carbon", "library \"lib\";\n");
    folder.write("tool/main.carbon", "import library \"lib\";\n");
    assert_eq!(folder.check(&["--language=2026-06", "app/lib.carbon"]), ["app/lib.carbon:1 ambiguous-library"]);
}

#[test]
fn two_files_of_one_library_get_a_warning_unless_one_is_plainly_nearer() {
    let check = |importer: &str, [first, second]: [&str; 2]| {
        Folder::with(&[(importer, IMPORTER), (first, LIBRARY), (second, LIBRARY)]).check(&[])
    };
    for libraries in [["lib copy.carbon", "lib.carbon"], ["a/lib.carbon", "b/c/lib.carbon"]] {
        let expected = [libraries[0], libraries[1], "main.carbon"].map(|name| format!("./{name}:1 ambiguous-library"));
        assert_eq!(check("main.carbon", libraries), expected);
    }
    assert_eq!(check("a/main.carbon", ["a/lib.carbon", "b/lib.carbon"]), NONE);
    assert_eq!(check("main.carbon", ["a/lib.carbon", "a/old/lib.carbon"]), NONE);
    assert_eq!(Folder::with(&[("a.carbon", LIBRARY), ("b.carbon", LIBRARY)]).check(&[]).len(), 2);

    let folder = Folder::with(&[("a/x.carbon", LIBRARY), ("b/x.carbon", LIBRARY)]);
    assert_eq!(folder.check(&[]), NONE);
    folder.write("c/x.impl.carbon", "impl library \"lib\";\n");
    let report = folder.run(&["check"]).success();
    for text in ["both `../a/x.carbon` and `../b/x.carbon` declare library \"lib\"", "`../a/x.carbon` is used"] {
        assert!(report.contains(text), "{report}");
    }
}

#[test]
fn other_commands_take_the_original_of_a_copied_library_and_say_so() {
    let library = |n: i32| format!("library \"geo\";\nfn A() -> i32 {{ return {n}; }}\n");
    let folder = Folder::with(&[("geo.carbon", &library(1)), ("geo copy.carbon", &library(2))]);
    folder.write("m.carbon", "import library \"geo\";\n");
    let run = folder.run(&["eval", "--in=m.carbon", "A()"]);
    run.assert_fails(0, "both `geo.carbon` and `geo copy.carbon` declare");
    assert_eq!(run.stdout, "1: i32\n");
}

#[test]
fn two_main_files_conflict_only_in_a_whole_program() {
    let folder = Folder::with(&[("a.carbon", "fn Run() {}\n"), ("b.carbon", "fn Run() {}\n")]);
    assert_eq!(folder.check(&["a.carbon", "b.carbon"]), NONE);
    assert_eq!(folder.check(&["--whole-program", "a.carbon", "b.carbon"]), ["b.carbon:0 DuplicateMainApi"]);
    assert!(folder.run(&["check", "--whole-program", "a.carbon", "b.carbon"]).stdout.contains("--> b.carbon"));
}

#[test]
fn a_phase_stops_the_later_ones() {
    let folder = Folder::with(&[("a.carbon", "let a: i32 = 0xff;\nfn F() { missing; }\nfn G() { 1 + ; }\n")]);
    let lines = |phase| {
        let items = folder.run(&["check", "--format=json", phase, "a.carbon"]).json();
        items.iter().map(|item| item["line"].as_u64().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(["--phase=lex", "--phase=parse", "--phase=check"].map(lines), [vec![1], vec![1, 3], vec![1, 2, 3]]);
}

#[test]
fn auto_takes_the_dialect_of_the_majority() {
    let folder =
        Folder::with(&[("new.carbon", "class A; // Trailing.\n"), ("old.carbon", "class B(T:! type, U:! type);\n")]);
    assert_eq!(folder.check(&["--phase=parse", "new.carbon"]), NONE);
    assert_eq!(folder.check(&["--phase=parse", "old.carbon"]), NONE);
    assert_eq!(folder.check(&["--phase=parse", "."]), ["./new.carbon:1 TrailingComment"]);
    assert_eq!(folder.check(&["--phase=parse", "--language=2026-06", "new.carbon"]), ["new.carbon:1 TrailingComment"]);
    assert_ne!(folder.check(&["--phase=parse", "--language=nightly", "old.carbon"]), NONE);
}

#[test]
fn core_can_come_from_a_folder_or_the_named_files_or_nowhere() {
    let prelude = "package Core library \"prelude\";\nclass Marker {}\n";
    let folder = Folder::with(&[("core/prelude.carbon", prelude), ("a.carbon", "alias M = Core.Marker;\n")]);
    assert_eq!(folder.check(&["--core=core", "a.carbon"]), NONE);
    assert_eq!(folder.check(&["--custom-core", "--whole-program", "core", "a.carbon"]), NONE);
    assert_eq!(folder.check(&["--core=bundled", "a.carbon"]).len(), 1);
    assert_eq!(folder.check(&["--no-prelude-import", "a.carbon"]).len(), 1);
}

#[test]
fn the_flags_of_the_compiler_are_accepted() {
    let flags = ["--target=x86_64-linux-gnu", "--target=i686-pc-windows-msvc", "--clang-arg=-std=c++20", "a.carbon"];
    assert_eq!(Folder::with(&[("a.carbon", "")]).check(&flags), NONE);
}

#[test]
fn without_a_path_the_current_folder_is_checked() {
    assert_eq!(Folder::with(&[("a.carbon", FAULTY)]).check(&[]), ["./a.carbon:2 NameNotFound"]);
    Folder::with(&[]).run(&["check"]).assert_fails(2, "`.` holds no `.carbon` file");
}

#[test]
fn stdin_stands_in_for_a_file_of_its_workspace() {
    let folder = Folder::with(&[(".git", ""), ("lib.carbon", LIBRARY), ("app/main.carbon", FAULTY)]);
    let check = |name, input| folder.run_with_input(&["check", "--format=json", name], input).findings();
    assert_eq!(check("--stdin-filename=app/main.carbon", IMPORTER), NONE);
    assert_eq!(check("--stdin-filename=new/b.carbon", FAULTY), ["new/b.carbon:2 NameNotFound"]);
    assert_eq!(check("-", FAULTY), ["stdin.carbon:2 NameNotFound"]);
    folder.run(&["check", "-", "lib.carbon"]).assert_fails(2, "cannot be given together");
}

#[test]
fn level_flags_apply_in_order_and_over_the_configuration() {
    let config = "[warnings]\nUnusedBinding = 'allow'";
    let folder = Folder::with(&[("a.carbon", "fn F(n: i32) {}\n"), ("carbon-analyzer.toml", config)]);
    for (flags, start, status) in [
        ("--deny-warnings", "", 0),
        ("--warn UnusedBinding", "./a.carbon:1:6: warning[", 0),
        ("--warn UnusedBinding --deny-warnings", "./a.carbon:1:6: error[", 1),
        ("--allow UnusedBinding --deny precision-loss,unusedbinding", "./a.carbon:1:6: error[", 1),
        ("-D UnusedBinding -A UnusedBinding -D precision-loss", "", 0),
    ] {
        let run = folder.run(&["check", "--format=concise"].into_iter().chain(flags.split(' ')).collect::<Vec<_>>());
        assert_eq!((run.stdout.split("UnusedBinding").next(), run.status), (Some(start), status), "{flags}");
    }
    folder.run(&["check", "--allow=NameNotFound"]).assert_fails(2, "`NameNotFound` is an error");
    folder.run(&["check", "--deny=UnusedBindng"]).assert_fails(2, "did you mean `UnusedBinding`?");
}

#[test]
fn statistics_count_each_code() {
    let folder = Folder::with(&[("a.carbon", "fn G(a: i32, b: i32) {}\n"), ("b.carbon", FAULTY)]);
    let (run, table) =
        (folder.run(&["check", "--statistics"]), "2  warning  UnusedBinding\n1  error    NameNotFound\n");
    assert_eq!((&*run.stdout, run.status), (table, 1));
    let run = folder.run(&["check", "--statistics", "--format=json"]);
    assert!(run.json().len() == 3 && run.stderr.starts_with(table), "{run:#?}");
}

#[test]
#[cfg(unix)]
fn ignored_files_build_output_and_toolchains_are_no_part_of_the_workspace() {
    let strays = ["build/a.carbon", "carbon_toolchain-1/lib/carbon/core/b.carbon", "sdk/lib/carbon/core/c.carbon"];
    let (folder, output) = (Folder::with(&strays.map(|it| (it, FAULTY))), Folder::with(&[("d.carbon", FAULTY)]));
    folder.write(".gitignore", "build/\r\n");
    folder.write("sdk/lib/carbon/carbon-busybox", "");
    folder.write("main.carbon", FAULTY);
    std::os::unix::fs::symlink(output.path(), folder.path().join("bazel-bin")).unwrap();
    assert_eq!(folder.check(&["--core=bundled"]), ["./main.carbon:2 NameNotFound"]);
}

#[test]
fn help_has_examples_and_shells_get_completions() {
    let folder = Folder::with(&[]);
    for command in [&["--help"][..], &["check", "--help"], &["fmt", "--help"]] {
        assert!(folder.run(command).success().contains("Examples:\n  carbon-analyzer "));
    }
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(folder.run(&["completions", shell]).success().contains("deny-warnings"), "{shell}");
    }
}

#[test]
fn errors_at_the_edges_of_a_file_can_be_shown() {
    for text in ["fn", "fn F()\n", "(}var(", "é", "class A {\r\n", "\n\nlet s: str = '''\n\n"] {
        let run = Folder::with(&[("a.carbon", text)]).run(&["check", "a.carbon"]);
        assert!(run.status == 1 && run.stdout.contains("--> a.carbon:"), "{text:?}: {run:#?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_server_does_not_load_llvm() {
    let libraries = String::from_utf8(Command::new("ldd").arg(BINARY).output().unwrap().stdout).unwrap();
    assert!(libraries.contains("libc.") && !libraries.contains("LLVM"), "{libraries}");
}
