//! Files as people save them, and files that cannot be read.

use std::fs;

use serde_json::Value;

use crate::support::Folder;

const CONFIG: &str = "carbon-analyzer.toml";
const LIBRARY: &str = "// A library.\nlibrary \"lib\";\nfn One() -> i32 { return 1; }\n";
const MAIN: &str = "import library \"lib\";\n// Its entry.\nfn Run(n: i32) -> i32 {\n  return One() + missing;\n}\n";
const DENY: &str = "# Strict.\nexclude = [\n  'old/',\n]\n[warnings]\nUnusedBinding = 'deny'\n";

const HABITS: [fn(&str) -> String; 5] = [
    |text| text.replace('\n', "\r\n"),
    |text| text.replace("\n  ", "\n\t\t").replace(" = ", "\t=\t"),
    |text| text.trim_end().to_owned(),
    |text| text.replace(".\n", ": naïve 😀.\n"),
    |text| text.replace('\n', " \n"),
];

/// The findings, without their files.
fn findings(folder: &Folder) -> Vec<Value> {
    let without_file = |item: Value| ["line", "column", "severity", "message"].map(|key| item[key].clone()).into();
    folder.run(&["check", "--format=json"]).json().into_iter().map(without_file).collect()
}

fn clean_findings() -> Vec<Value> {
    findings(&Folder::with(&[(CONFIG, DENY), ("lib.carbon", LIBRARY), ("main.carbon", MAIN)]))
}

#[test]
fn habits_and_paths_change_nothing() {
    let expected = clean_findings();
    assert!(!expected.is_empty());
    for save in HABITS {
        let files = [(CONFIG, DENY), ("my libs/bibliothèque.carbon", LIBRARY), ("my app/entrée 1.carbon", MAIN)];
        let folder = Folder::with(&[]);
        files.iter().for_each(|(name, text)| folder.write(name, save(text)));
        assert_eq!(findings(&folder), expected, "{:?}", save(MAIN));
    }
}

#[test]
fn a_configuration_may_have_a_byte_order_mark_or_bad_bytes() {
    let folder = Folder::with(&[("a.carbon", "fn F(n: i32) {}\n")]);
    folder.write(CONFIG, format!("\u{FEFF}{DENY}"));
    assert_eq!(folder.run(&["check"]).status, 1);
    folder.write(CONFIG, [b"\n# caf\xE9 \xFF\n", DENY.as_bytes()].concat());
    let run = folder.run(&["check"]);
    run.assert_fails(1, "carbon-analyzer.toml:2: the file is not valid UTF-8");
    assert_eq!(run.stderr.matches("warning:").count(), 1);
}

#[test]
fn a_form_that_the_language_forbids_gets_one_message_with_its_cause() {
    for (text, cause) in [
        ("\u{FEFF}library \"a\";\nclass A {}\n", "byte-order mark"),
        ("// A.\r\n//\r\n// B.\r\n", "ends in CR LF"),
        ("class A {}\rclass B {}\rclass C {}\r", "lone CR"),
        ("// A.\rclass A {}\r// B.\rclass B {}\r", "lone CR does not end a comment"),
        ("fn F() {\n  // A.\r  missing;\n}\n", "lone CR does not end a comment"),
        ("//\u{A0}A.\nclass A {}\n", "U+00A0"),
    ] {
        let found = findings(&Folder::with(&[("a.carbon", text)]));
        assert!(found.len() == 1 && found[0][3].as_str().unwrap().contains(cause), "{found:#?}");
    }
}

#[test]
fn bytes_that_are_not_utf8_get_one_warning() {
    let folder = Folder::with(&[]);
    folder.write("a.carbon", b"class A {}\n// \xFF \xFE\nfn F() -> str { return \"caf\xE9\"; }\n");
    assert_eq!(folder.check(&["a.carbon"]), ["a.carbon:2 invalid-utf8"]);
    assert!(folder.run(&["check", "a.carbon"]).success().contains("2 | // \u{FFFD}"));
}

#[test]
fn a_lone_cr_in_a_comment_is_a_warning_because_it_hides_the_next_line() {
    let folder = Folder::with(&[("a.carbon", "class A {}\n// Hidden:\rfn F() { missing; }\n")]);
    assert_eq!(folder.check(&["a.carbon"]), ["a.carbon:2 cr-in-comment"]);
}

#[test]
#[cfg(unix)]
fn a_file_that_cannot_be_checked_is_reported_and_the_others_are_checked() {
    let folder = Folder::with(&[("z.carbon", "fn F() { missing; }\n")]);
    std::os::unix::fs::symlink("absent", folder.path().join("dangling.carbon")).unwrap();
    fs::File::create(folder.path().join("huge.carbon")).unwrap().set_len(8 << 30).unwrap();
    folder.write("wide.carbon", b"\xFF\xFEf\0n\0");
    let unreadable = ["huge", "wide"].map(|name| format!("./{name}.carbon:0 unreadable-file"));
    let expected =
        [&*unreadable[0], &unreadable[1], "./z.carbon:1 NameNotFound", "./dangling.carbon:0 unreadable-file"];
    assert_eq!(folder.check(&[]), expected);
    let run = folder.run(&["check"]);
    for cause in ["No such file", "larger than the limit of 32 MiB", "saved as UTF-16"] {
        assert!(run.stdout.contains(cause), "{run:#?}");
    }
    folder.run(&["fmt"]).assert_fails(2, "larger than the limit of 32 MiB");
    folder.run(&["eval", "1", "--in=huge.carbon"]).assert_fails(2, "larger than the limit of 32 MiB");
}

#[test]
fn stdin_has_the_same_size_limit() {
    let run = Folder::with(&[]).run_with_input(&["check", "--format=json", "-"], &" ".repeat((32 << 20) + 1));
    assert_eq!(run.findings(), ["stdin.carbon:0 unreadable-file"]);
}
