//! `carbon-analyzer/interpret`, against the output of compiled programs.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::editor::{Editor, position};

const MAIN: &str = "memfs:/project/main.carbon";

/// The response, and what the program has printed.
fn interpret(files: &[(&str, &str)], mut params: Value) -> (Value, String) {
    let mut editor = Editor::new(&["memfs:/project"], files);
    editor.open(MAIN, files.iter().find(|(uri, _)| *uri == MAIN).unwrap().1);
    params["textDocument"] = json!({ "uri": MAIN });
    let response = editor.response("carbon-analyzer/interpret", params);
    let output = editor.sent_by_server("carbon-analyzer/output");
    (response, output.iter().map(|it| it["text"].as_str().unwrap()).collect())
}

fn with_io(text: &str, params: Value) -> (Value, String) {
    interpret(&[(MAIN, &format!("import Core library \"io\";\n{text}"))], params)
}

#[test]
#[expect(clippy::disallowed_methods, reason = "the fixtures are on the disk")]
fn every_program_prints_what_it_prints_when_compiled() {
    let testdata = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../testdata");
    let entries = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut failures = Vec::new();
    for folder in ["programs", "nightly_programs"].into_iter().flat_map(|name| entries(&testdata.join(name))) {
        let uri = |file: &Path| format!("memfs:/project/{}", file.file_name().unwrap().display());
        let files: Vec<_> = entries(&folder).map(|file| (uri(&file), fs::read_to_string(file).unwrap())).collect();
        let files: Vec<_> = files.iter().map(|(uri, text)| (uri.as_str(), text.as_str())).collect();
        let text = |name| fs::read_to_string(folder.join(name)).unwrap_or_default();
        let (response, output) = interpret(&files, json!({ "input": text("input.txt") }));
        if response["result"]["state"] != "exited" || output != text("expected.txt") {
            failures.push(format!("{}: {response}, after {output:?}", folder.display()));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn globals_start_as_zero_and_the_status_is_a_byte() {
    let text = "var counts: array(i32, 3);\nvar total: i32;\n\
                fn Run() -> i32 { ++counts[1]; total += counts[1] + counts[2]; return total + 256; }";
    assert_eq!(with_io(text, json!({})).0["result"], json!({ "state": "exited", "status": 1 }));
}

#[test]
fn a_fault_stops_the_program_at_its_place() {
    let text = "fn Share(n: i32) -> i32 { return 60 / n; }\n\
                fn Run() { Core.Print(1); Core.Print(Share(Core.ReadChar() + 1)); }";
    let (response, output) = with_io(text, json!({}));
    let result = &response["result"];
    assert_eq!((&result["state"], output.as_str()), (&json!("stopped"), "1\n"));
    assert!(result["message"].as_str().unwrap().contains("zero"), "{result}");
    assert_eq!(result["calls"], json!(["Share", "Run"]));
    assert_eq!(result["location"]["range"]["start"], position(1, 33));
}

#[test]
fn what_is_not_known_stops_the_program() {
    let unset = "var n: i32; let p: i32* = &n;";
    for (globals, body, wanted) in [
        ("", format!("{unset} return *p;"), "it returns a value that is not known"),
        ("var a: array(i32, 2);", format!("{unset} a[*p] += 1; return 0;"), "it uses an index that is not known"),
        ("var p: i32*;", "*p = 1; return 0;".to_owned(), "it assigns through a null pointer"),
        ("", "var p: i32*; let q: i32** = &p; **q = 1; return 0;".to_owned(), "to a place that is not known"),
        ("var a: array(i32, 100_000_000);", "a[5] = 1; return 0;".to_owned(), "is too large for the interpreter"),
    ] {
        let (response, _) = with_io(&format!("{globals}\nfn Run() -> i32 {{ {body} }}"), json!({}));
        assert!(response["result"]["message"].as_str().is_some_and(|it| it.ends_with(wanted)), "{body}: {response}");
    }
    let (response, _) = with_io("fn Run() -> () { var t: ((), i32) = ((), 1); t.0 = (); return t.0; }", json!({}));
    assert_eq!(response["result"], json!({ "state": "exited", "status": 0 }));
}

#[test]
fn open_input_is_waited_for() {
    let text = "fn Run() { Core.PrintStr(\"é?\"); while (Core.ReadChar() != Core.EOF()) { Core.PrintStr(\"+\"); } }";
    let (response, output) = with_io(text, json!({ "input": "ab", "isInputOpen": true }));
    assert_eq!((&response["result"]["state"], output.as_str()), (&json!("awaitsInput"), "é?++"));
    assert_eq!(with_io(text, json!({ "input": "ab" })).0["result"]["state"], "exited");
}

#[test]
fn endless_output_is_cut_off_between_characters() {
    let text = "fn Run() { while (true) { Core.Print(-1_000_000_000); Core.Print(-1_000_000_000); \
                Core.PrintStr(\"€\"); } }";
    let (response, output) = with_io(text, json!({}));
    assert_eq!(response["result"]["message"], "it has printed more than 1 MiB");
    assert!(output.len() > 1_000_000 && !output.trim_end_matches('\u{fffd}').contains('\u{fffd}'));
}

#[test]
fn what_cannot_run_is_refused() {
    for (text, wanted) in [
        ("fn Run() { missing; }", "the program has an error"),
        ("fn Walk() {}", "no entry point"),
        ("import Cpp library \"<cstdio>\";\nfn Run() {}", "the installed program"),
    ] {
        let (response, _) = with_io(text, json!({}));
        assert!(response["error"]["message"].as_str().unwrap().contains(wanted), "{response}");
    }
}
