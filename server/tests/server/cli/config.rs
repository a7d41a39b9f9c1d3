//! `carbon-analyzer.toml` and `allow` comments, on the command line and in the editor.

use std::fs;

use serde_json::{Value, json};

use crate::client::Client;
use crate::support::{Folder, require_worker};

const CONFIG: &str = "carbon-analyzer.toml";
const NONE: [&str; 0] = [];
const UNUSED: &str = "fn F(n: i32) {}\n";
const FAULTY: &str = "fn F() { missing; }\n";
const ALLOW_UNUSED: &str = "[warnings]\nUnusedBinding = \"allow\"\n";

fn check_text(text: &str) -> Vec<String> {
    Folder::with(&[("a.carbon", text)]).check(&["a.carbon"])
}

#[test]
fn a_level_hides_a_warning_or_makes_it_an_error() {
    for (level, severities) in [("allow", json!([])), ("warn", json!(["warning"])), ("deny", json!(["error"]))] {
        let config = format!("version = 1\n[warnings]\nUnusedBinding = \"{level}\"\n");
        let run = Folder::with(&[(CONFIG, &config), ("a.carbon", UNUSED)]).run(&["check", "--format=json", "."]);
        assert_eq!(run.json().iter().map(|item| item["severity"].clone()).collect::<Value>(), severities);
        assert_eq!(run.status, i32::from(level == "deny"));
    }
}

#[test]
fn a_mistake_is_reported_with_its_line() {
    for (config, complaint) in [
        ("\n\nexlude = []", ":3: unknown key `exlude`; the nearest is `exclude`"),
        ("[warnings]\n\nUnusedBindng = 'deny'", ":3: in `warnings`: no warning is named `UnusedBindng`; did you mean"),
        ("[warnings]\nNameNotFound = 'allow'", ":2: in `warnings`: `NameNotFound` is an error"),
        ("[warnings]\nUnusedBinding = 'off'", ":2: in `warnings`: `off` is none of `allow`, `warn`, `deny`"),
        ("[warnings]\ntarget = 'host'", "`target` must stand above the line `[warnings]`"),
        ("future = true\nversion = 2", ":2: in `version`: this carbon-analyzer reads only `version = 1`"),
        ("\nlanguage = ", ":2: invalid TOML"),
        ("exclude = 'a'", ":1: in `exclude`: expected a list"),
        ("exclude = [\n  'a',\n  'b\\c',\n]", ":3: in `exclude`: a pattern has a backslash"),
        ("core = 'absent'", ":1: in `core`: `absent` is no folder"),
        ("target = 'z80'", ":1: in `target`: unknown target `z80`"),
    ] {
        Folder::with(&[(CONFIG, config), ("a.carbon", "")]).run(&["check", "."]).assert_fails(2, complaint);
    }
}

#[test]
fn the_schema_is_current() {
    expect_test::expect_file![concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/carbon-analyzer.schema.json")]
        .assert_eq(&Folder::with(&[]).run(&["config-schema"]).success());
}

#[test]
fn the_manual_has_every_key() {
    let schema: Value = serde_json::from_str(&Folder::with(&[]).run(&["config-schema"]).success()).unwrap();
    let manual = include_str!("../../../../docs/reference/configuration.md").replace(['[', ']'], "");
    for key in schema["properties"].as_object().unwrap().keys() {
        assert!(manual.contains(&format!("| `{key}` |")), "{key}");
    }
}

#[test]
fn excluded_files_are_neither_checked_nor_imported_unless_named() {
    let folder = Folder::with(&[
        (CONFIG, "exclude = ['./old', '*.gen.carbon']"),
        ("main.carbon", "import library \"lib\";\n"),
        ("old/lib.carbon", "library \"lib\";\n"),
        ("src/a.gen.carbon", FAULTY),
    ]);
    assert_eq!(folder.check(&["."]), ["./main.carbon:1 ImportNotFound"]);
    assert_eq!(folder.check(&["src/a.gen.carbon"]), ["src/a.gen.carbon:1 NameNotFound"]);
    folder.run(&["check", "src"]).assert_fails(2, "only ignored and excluded ones");
}

#[test]
fn each_file_is_under_its_nearest_configuration() {
    let inner = format!("exclude = ['skip/']\n{ALLOW_UNUSED}");
    let folder = Folder::with(&[
        ("a.carbon", UNUSED),
        ("inner/carbon-analyzer.toml", &inner),
        ("inner/b.carbon", UNUSED),
        ("inner/skip/c.carbon", FAULTY),
    ]);
    assert_eq!(folder.check(&["."]), ["./a.carbon:1 UnusedBinding"]);
}

#[test]
fn flags_win_over_the_configured_dialect_core_and_target() {
    require_worker();
    let folder = Folder::with(&[
        (CONFIG, "language = '2026-06'\ncore = 'tiny'\ntarget = 'riscv32'\n"),
        ("tiny/prelude.carbon", "package Core library \"prelude\";\nclass Marker {}\n"),
        ("src/trailing.carbon", "class A {} // Trailing.\n"),
        ("src/marker.carbon", "alias M = Core.Marker;\n"),
    ]);
    assert_eq!(folder.check(&["src"]), ["src/trailing.carbon:1 TrailingComment"]);
    assert_eq!(folder.check(&["src", "--language=nightly"]), NONE);
    assert_eq!(folder.check(&["src/marker.carbon", "--core=bundled"]).len(), 1);
    assert!(folder.run(&["ir", "src/marker.carbon"]).success().contains("riscv32-"));
    assert!(folder.run(&["ir", "src/marker.carbon", "--target=aarch64"]).success().contains("aarch64-"));
}

#[test]
fn a_comment_silences_the_named_warnings_on_the_next_line_only() {
    let text = "\
// carbon-analyzer: allow(precision-loss, UnusedBinding) The caller needs it.
fn F(n: i32) -> f32 { return 16_777_217 as f32; }
fn G(n: i32) {
  // carbon-analyzer: allow(UnusedBinding)
  let a: f32 = 16_777_217 as f32;
  // carbon-analyzer: allow(UnusedBinding)

  let b: i32 = 1;
}
";
    for text in [text, &text.replace('\n', "\r\n")] {
        assert_eq!(
            check_text(text),
            ["a.carbon:3 UnusedBinding", "a.carbon:5 precision-loss", "a.carbon:8 UnusedBinding"]
        );
    }
}

#[test]
fn a_comment_that_cannot_silence_is_reported() {
    for request in
        ["allow(NameNotFound)", "allow(Nonsense)", "allow()", "allow(UnusedBinding", "deny(UnusedBinding)", ""]
    {
        let found = check_text(&format!("// carbon-analyzer: {request}\n{FAULTY}"));
        assert_eq!(found, ["a.carbon:1 invalid-allow", "a.carbon:2 NameNotFound"], "{request}");
    }
    assert_eq!(check_text("// carbon-analyzer:"), ["a.carbon:1 invalid-allow"]);
}

#[test]
fn a_line_of_a_block_string_is_no_comment() {
    let string = "'''\n  // carbon-analyzer: nonsense\n  '''";
    assert_eq!(check_text(&format!("let a: str = {string};\nfn F() -> str {{ return {string}; }}\n")), NONE);
}

#[test]
fn the_editor_follows_the_file_as_it_is_created_broken_and_deleted() {
    let folder = Folder::with(&[("src/a.carbon", UNUSED)]);
    let (mut client, uri) = (Client::in_folder(&folder), folder.uri("src/a.carbon"));
    client.open(&uri, UNUSED);
    client.await_codes(&uri, &["UnusedBinding"]);
    folder.write(CONFIG, ALLOW_UNUSED);
    client.await_codes(&uri, &[]);
    folder.write(CONFIG, "\nwarnigns = 1");
    client.await_codes(&uri, &["UnusedBinding"]);
    let is_mistake =
        |it: &Value| it["range"]["start"]["line"] == 1 && it.to_string().contains("unknown key `warnigns`");
    client.diagnostics_when(&folder.uri(CONFIG), |found| found.iter().any(is_mistake));
    folder.write("src/carbon-analyzer.toml", ALLOW_UNUSED);
    client.await_codes(&uri, &[]);
    fs::remove_file(folder.path().join("src").join(CONFIG)).unwrap();
    client.await_codes(&uri, &["UnusedBinding"]);
}

#[test]
fn the_editor_and_check_report_the_same() {
    let main = "\
import library \"lib\";
import library \"old\";
// carbon-analyzer: allow(UnusedBinding, Typo)
fn Quiet(n: i32) {}
fn Loud(n: i32) -> i32 { return One() + true; }
fn Lossy() -> f32 { return 16_777_217 as f32; }
";
    let files = [
        (CONFIG, "exclude = ['old/']\n[warnings]\nprecision-loss = 'deny'\nRepeatedConst = 'allow'\n"),
        ("old/old.carbon", "library \"old\";\n"),
        ("app/main.carbon", main),
        ("lib/lib.carbon", "library \"lib\";\nalias T = const (const i32);\nfn One() -> i32 { return 1 }\n"),
    ];
    let folder = Folder::with(&files);
    let (mut client, mut in_editor) = (Client::in_folder(&folder), Vec::new());
    for (name, text) in &files[2..] {
        client.open(&folder.uri(name), text);
        for found in client.diagnostics(&folder.uri(name)) {
            let place = ["/start/line", "/start/character", "/end/line", "/end/character"]
                .map(|part| found["range"].pointer(part).unwrap().as_u64().unwrap() + 1);
            let severity = ["", "error", "warning", "", "hint"][found["severity"].as_u64().unwrap() as usize];
            let message = found["message"].as_str().unwrap().lines().next();
            in_editor.push(json!([format!("./{name}"), place, severity, found["code"], message]));
        }
    }
    let summary = |item: &Value| {
        let place = ["line", "column", "end_line", "end_column"].map(|part| &item[part]);
        json!([item["file"], place, item["severity"], item["code"], item["message"]])
    };
    let in_check: Vec<_> = folder.run(&["check", "--format=json", "."]).json().iter().map(summary).collect();
    assert_eq!(in_editor, in_check);
    for code in ["ImportNotFound", "invalid-allow", "precision-loss"] {
        assert!(in_check.iter().any(|item| item[3] == code), "{code}: {in_check:#?}");
    }
}

#[test]
fn the_group_suspicious_can_stand_wherever_a_code_can() {
    let text = "\
fn Midpoint(a: i32, b: i32) -> i32 { return (a + b) / 2; }
fn Product(a: i16, b: i16) -> i32 { return a * b; }
// carbon-analyzer: allow(suspicious)
fn Scaled(a: i32) -> i32 { return a / 10 * 3; }
let pi: f32 = 3.14159265358979;
";
    let folder = Folder::with(&[("a.carbon", text)]);
    let both = ["a.carbon:1 midpoint-overflow", "a.carbon:2 widened-late"];
    assert_eq!(folder.check(&["a.carbon", "--deny-warnings"]), NONE);
    assert_eq!(folder.check(&["a.carbon", "--warn=suspicious"]), both);
    assert_eq!(folder.check(&["a.carbon", "--warn=suspicious", "--allow=widened-late"]), both[..1]);
    assert_eq!(folder.check(&["a.carbon", "--warn=excess-digits"]), ["a.carbon:5 excess-digits"]);
    folder.run(&["check", "--fix", "--warn=suspicious", "a.carbon"]).success();
    assert_eq!(folder.read("a.carbon"), text);

    let mut client = crate::client::Client::in_folder(&folder);
    client.open(&folder.uri("a.carbon"), text);
    let severities: Vec<_> =
        client.diagnostics(&folder.uri("a.carbon")).iter().map(|it| it["severity"].clone()).collect();
    assert_eq!(severities, [4, 4]);

    folder.write(CONFIG, "[warnings]\nmidpoint-overflow = 'allow'\nsuspicious = 'warn'\n");
    assert_eq!(folder.check(&["a.carbon"]), both[1..]);
}
