//! The toolchain's split test files.

use crate::support::Folder;

const NONE: [&str; 0] = [];

const SPLIT: &str = r#"// AUTOUPDATE

// --- a_library_with_a_long_name.carbon
library "[[@TEST_NAME]]";
class Shared {}

// --- a_library_with_a_long_name.impl.carbon
impl library "[[@TEST_NAME]]";
alias S = Shared;

// --- header.h
int f() { return 0; }

// --- fail_misuse.carbon
library "[[@TEST_NAME]]";
fn F() { missing; }

// --- user.carbon
import library "a_library_with_a_long_name";
import library "misuse";
// CHECK:STDERR: user.carbon:[[@LINE+4]]:6: warning: binding `s` unused [UnusedBinding]
// CHECK:STDERR: fn G(s: Shared) {}
// CHECK:STDERR:      ^
// CHECK:STDERR:
fn G(s: Shared) {}
"#;

#[test]
fn parts_are_files_and_expected_errors_are_counted() {
    for text in [SPLIT, &SPLIT.replace('\n', "\r\n")] {
        let run = Folder::with(&[("t.carbon", text)]).run(&["check"]);
        assert_eq!(run.stderr, "checked 1 file: 0 errors, 0 warnings; 1 more error expected by tests\n", "{run:#?}");
    }
}

#[test]
fn what_is_not_expected_is_reported_at_its_line_of_the_document() {
    let folder = Folder::with(&[("t.carbon", &format!("{SPLIT}fn H(n: i32) {{}}\nclass Shared {{}}\n"))]);
    assert_eq!(folder.check(&["t.carbon"]), ["t.carbon:26 UnusedBinding", "t.carbon:27 RedeclRedundant"]);
    let label = &folder.run(&["check", "--format=json", "t.carbon"]).json()[1]["labels"][0];
    assert_eq!((label["file"].as_str(), label["line"].as_u64()), (Some("t.carbon"), Some(5)));
}

#[test]
fn nothing_leaks_into_or_out_of_a_test() {
    let folder = Folder::with(&[
        ("t.carbon", "// NOAUTOUPDATE\nlibrary \"inner\";\nimport library \"outer\";\n"),
        ("outer.carbon", "library \"outer\";\n"),
        ("user.carbon", "import library \"inner\";\n"),
    ]);
    assert_eq!(folder.check(&[]), ["./t.carbon:3 ImportNotFound", "./user.carbon:1 ImportNotFound"]);
    assert_eq!(folder.check(&["user.carbon"]), ["user.carbon:1 ImportNotFound"]);
}

#[test]
fn only_a_marker_makes_a_test_and_whole_program_ignores_it() {
    let body = "class A {}\n// --- helpers ---\nfn F() { A; missing; }\n";
    let folder = Folder::with(&[("fail_fast.carbon", &format!("// No AUTOUPDATE here.\n{body}"))]);
    assert_eq!(folder.check(&[]), ["./fail_fast.carbon:4 NameNotFound"]);
    folder.write("fail_fast.carbon", "// AUTOUPDATE\nfn F() { missing; }\n");
    assert_eq!(folder.check(&[]), NONE);
    assert_eq!(folder.check(&["--whole-program"]), ["./fail_fast.carbon:2 NameNotFound"]);
}

#[test]
fn includes_bring_their_own_core() {
    let prelude = "// INCLUDE-FILE: min/prelude.carbon\n// INCLUDE-FILE: min/part.carbon\n// EXTRA-ARGS: --custom-core\n\
        // --- min/prelude.carbon\npackage Core library \"prelude\";\nexport import library \"part\";\n";
    let test = "// INCLUDE-FILE: min/prelude.carbon\n// AUTOUPDATE\nalias M = Core.Marker;\nalias N = Core.Copy;\n";
    let folder = Folder::with(&[("min/prelude.carbon", prelude), ("check/testdata/t.carbon", test)]);
    assert!(folder.check(&["check"]).contains(&"check/testdata/t.carbon:1 missing-include".to_owned()));
    folder.write("min/part.carbon", "package Core library \"[[@TEST_NAME]]\";\nclass Marker {}\n");
    assert_eq!(folder.check(&["check"]), ["check/testdata/t.carbon:4 MemberNameNotFoundInInstScope"]);
}

#[test]
fn tests_that_include_one_core_each_see_their_own_additions_to_it() {
    let prelude = "// EXTRA-ARGS: --custom-core\npackage Core library \"prelude\";\n\
        export import library \"part\";\nclass Common {}\n";
    let test = |class: &str| {
        format!(
            "// INCLUDE-FILE: prelude.carbon\n// --- part.carbon\npackage Core library \"part\";\nclass {class} {{}}\n\
            // --- use.carbon\nalias C = Core.Common;\nalias A = Core.First;\nalias B = Core.Second;\n"
        )
    };
    let folder =
        Folder::with(&[("prelude.carbon", prelude), ("t/a.carbon", &test("First")), ("t/b.carbon", &test("Second"))]);
    let expected = ["t/a.carbon:8 MemberNameNotFoundInInstScope", "t/b.carbon:7 MemberNameNotFoundInInstScope"];
    assert_eq!(folder.check(&["t"]), expected);
}

#[test]
fn tests_in_two_dialects_each_get_their_core() {
    let test = |parameter: &str| format!("// AUTOUPDATE\nfn F({parameter}) -> i32 {{ return N + missing; }}\n");
    let (june, nightly) = (test("N:! i32"), test("generic N: i32"));
    let folder =
        Folder::with(&[("a.carbon", &june), ("b.carbon", &nightly), ("c.carbon", &june), ("d.carbon", &nightly)]);
    assert_eq!(folder.check(&[]), ["a", "b", "c", "d"].map(|name| format!("./{name}.carbon:2 NameNotFound")));
}

#[test]
fn a_test_of_the_lexer_or_the_parser_stops_there() {
    let folder = Folder::with(&[("parse/testdata/t.carbon", "// AUTOUPDATE\nfn F() { missing; }\nlet a: i32 = ;\n")]);
    folder.write("lex/testdata/t.carbon", "// AUTOUPDATE\nmere tokens\n0xff\n");
    assert_eq!(
        folder.check(&[]),
        ["./lex/testdata/t.carbon:3 InvalidDigit", "./parse/testdata/t.carbon:3 ExpectedExpr"]
    );
}

#[test]
fn too_many_parts_are_refused() {
    let text = "// AUTOUPDATE\n".to_owned() + &"// --- a.carbon\n".repeat(100_000);
    assert_eq!(Folder::with(&[("t.carbon", &text)]).check(&[]), ["./t.carbon:0 unreadable-file"]);
}

#[test]
fn a_file_that_tests_include_is_split_without_a_marker() {
    let part = "// --- min_prelude/parts/part.carbon\npackage Core library \"part\";\nclass Marker {}\n";
    let whole = "// INCLUDE-FILE: min_prelude/parts/part.carbon\n// EXTRA-ARGS: --custom-core\n\n\
        // --- min_prelude/whole.carbon\npackage Core library \"prelude\";\nexport import library \"part\";\n";
    let folder = Folder::with(&[("min_prelude/parts/part.carbon", part), ("min_prelude/whole.carbon", whole)]);
    assert_eq!(folder.check(&["min_prelude/whole.carbon"]), NONE);
    assert_eq!(folder.check(&["min_prelude/parts/part.carbon"]), NONE);
}

#[test]
fn an_expectation_may_be_drawn_as_a_box() {
    let test = "// AUTOUPDATE
// CHECK:STDERR:   ╭─┤ t.carbon:[[@LINE+6]]:6
// CHECK:STDERR:   ╰──┤ a note [SomeNote]
// CHECK:STDERR:   ┗━━┫ warning: it is not used
// CHECK:STDERR:      ┃ [UnusedBinding]
// CHECK:STDERR:   ╰────
// CHECK:STDERR:
fn F(n: i32) {}
";
    assert_eq!(Folder::with(&[("t.carbon", test)]).check(&[]), NONE);
}
