//! The diagnostics of files that are not open.

use serde_json::json;

use crate::editor::{Editor, NONE};

const LIBRARY: &str = "file:///w/lib.carbon";
const MIDDLE: &str = "file:///w/middle.carbon";
const CALLER: &str = "file:///w/caller.carbon";
const UNRELATED: &str = "file:///w/unrelated.carbon";
const NESTED: &str = "file:///w/nested/a.carbon";

const LIBRARY_TEXT: &str = "library \"lib\";\nfn F();\n";
const CALLER_TEXT: &str = "import library \"middle\";\nfn G() { F(); }\n";
const BROKEN_CALL: [&str; 1] = ["CallArgCountMismatch"];

fn editor_with_library() -> Editor {
    let files = [
        (LIBRARY, LIBRARY_TEXT),
        (MIDDLE, "library \"middle\";\nexport import library \"lib\";\n"),
        (CALLER, CALLER_TEXT),
        (UNRELATED, "fn H() { missing; }\n"),
        ("file:///w/nested/carbon-analyzer.toml", ""),
        (NESTED, "fn H() { missing; }\n"),
    ];
    let editor = Editor::new(&["file:///w"], &files);
    editor.open(LIBRARY, LIBRARY_TEXT);
    editor
}

fn editor_with_broken_caller() -> Editor {
    let mut editor = editor_with_library();
    editor.replace(LIBRARY, 1, 5..5, "n: i32");
    assert_eq!(editor.codes(CALLER), BROKEN_CALL);
    editor
}

fn pushed_uris(editor: &Editor) -> Vec<String> {
    let pushed = editor.sent_by_server("textDocument/publishDiagnostics");
    pushed.iter().map(|params| params["uri"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn an_importer_is_reported_after_the_open_file_and_only_when_that_changes_something() {
    let mut editor = editor_with_broken_caller();
    editor.replace(LIBRARY, 2, 0..0, "fn Other();");
    assert_eq!(pushed_uris(&editor), [LIBRARY, LIBRARY, CALLER, LIBRARY]);
    editor.replace(LIBRARY, 1, 5..11, "");
    assert_eq!(editor.codes(CALLER), NONE);
}

#[test]
fn a_report_is_withdrawn_when_it_no_longer_applies() {
    let causes: [fn(&Editor); 5] = [
        |editor| editor.close(LIBRARY),
        |editor| editor.delete(CALLER),
        |editor| editor.save(CALLER, &CALLER_TEXT.replace("F()", "F(1)")),
        |editor| editor.save("file:///w/carbon-analyzer.toml", "exclude = [\"caller.carbon\"]\n"),
        |editor| editor.notify("workspace/didChangeConfiguration", json!({ "settings": { "closedFiles": "none" } })),
    ];
    for (number, cause) in causes.into_iter().enumerate() {
        let editor = editor_with_broken_caller();
        cause(&editor);
        assert_eq!(editor.codes(CALLER), NONE, "cause {number}");
    }
}

#[test]
fn a_document_takes_over_while_it_is_open() {
    let editor = editor_with_broken_caller();
    editor.open(CALLER, &CALLER_TEXT.replace("F()", "F(1)"));
    assert_eq!(editor.codes(CALLER), NONE);
    editor.close(CALLER);
    assert_eq!(editor.codes(CALLER), BROKEN_CALL);
}

#[test]
fn renaming_a_library_reports_those_that_imported_it() {
    let mut editor = editor_with_library();
    editor.replace(LIBRARY, 0, 9..12, "renamed");
    assert_eq!(editor.codes(MIDDLE), ["ImportNotFound"]);
    editor.replace(LIBRARY, 0, 9..16, "lib");
    assert_eq!(editor.codes(MIDDLE), NONE);
}

#[test]
fn a_setting_widens_it_to_the_workspace() {
    let editor = editor_with_library();
    let configure =
        |scope| editor.notify("workspace/didChangeConfiguration", json!({ "settings": { "closedFiles": scope } }));
    configure("workspace");
    assert_eq!(editor.codes(UNRELATED), ["NameNotFound"]);
    assert!(!pushed_uris(&editor).iter().any(|uri| uri == NESTED));
    configure("importers");
    assert_eq!(editor.codes(UNRELATED), NONE);
}
