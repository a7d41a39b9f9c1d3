//! One document, with no files around it.

use carbon_handlers::CUSTOM_METHODS;
use carbon_workspace::files;
use serde_json::json;

use crate::editor::{Editor, NONE, path, position};

const BUFFER: &str = "untitled:Untitled-1";

fn editor_with(text: &str) -> Editor {
    let editor = Editor::new(&[], &[]);
    editor.open(BUFFER, text);
    editor
}

#[test]
fn diagnostics_follow_edits_and_go_with_the_document() {
    let mut editor = editor_with("fn F(count: i32) -> i32 {\n  return count + cuont;\n}\n");
    assert_eq!(editor.codes(BUFFER), ["NameNotFound"]);
    editor.replace(BUFFER, 1, 17..22, "count");
    assert_eq!(editor.codes(BUFFER), NONE);
    editor.replace(BUFFER, 1, 9..22, "1");
    assert_eq!(editor.codes(BUFFER), ["UnusedBinding"]);
    editor.close(BUFFER);
    assert_eq!(editor.codes(BUFFER), NONE);
}

#[test]
fn a_hover_shows_the_value_of_the_latest_text() {
    let mut editor = editor_with("fn F() -> i32 {\n  let n: i32 = 6 * 7;\n  return n;\n}\n");
    let hover = |editor: &mut Editor| editor.at("textDocument/hover", BUFFER, 2, 9)["contents"]["value"].to_string();
    assert!(hover(&mut editor).contains("42"));
    editor.replace(BUFFER, 1, 19..20, "9");
    let after = hover(&mut editor);
    assert!(after.contains("54") && !after.contains("42"), "{after}");
}

#[test]
fn a_definition_in_core_is_a_file_that_the_host_can_show() {
    let mut editor = editor_with("alias C = Core.Copy;\n");
    let target = editor.at("textDocument/definition", BUFFER, 0, 16)[0].clone();
    let text = files::read(editor.host(), &path(target["uri"].as_str().unwrap())).unwrap().text;
    let line = text.lines().nth(target["range"]["start"]["line"].as_u64().unwrap() as usize).unwrap();
    assert!(line.starts_with("interface Copy"), "{line}");
}

#[test]
fn the_typed_ir_needs_no_llvm_and_other_views_say_that_they_do() {
    let mut editor = editor_with("fn Twice(n: i32) -> i32 { return n * 2; }\n");
    let params = |view| json!({ "textDocument": { "uri": BUFFER }, "position": position(0, 4), "view": view });
    let view = editor.result("carbon-analyzer/codeView", params("typed-ir"));
    assert_eq!(view["function"], "Twice");
    assert!(view["text"].as_str().unwrap().contains("return"), "{view}");
    let error = editor.response("carbon-analyzer/codeView", params("assembly"))["error"].clone();
    assert_eq!(error["data"]["reason"], "tool");
    assert!(error["message"].as_str().unwrap().contains("installed program"), "{error}");
}

#[test]
fn without_clang_cpp_is_a_warning_and_causes_no_error() {
    let editor = editor_with("import Cpp library \"a.h\";\nfn F() { Cpp.G(); }\n");
    assert_eq!(editor.codes(BUFFER), ["cpp-unavailable"]);
}

#[test]
fn a_bad_message_gets_an_error_or_is_passed_over() {
    let mut editor = editor_with("fn F() {}\n");
    editor.notify("textDocument/didChange", json!(7));
    editor.send(json!({ "jsonrpc": "2.0", "id": "server-0", "result": null }));
    editor.send(json!([]));
    assert_eq!(editor.response("no/suchMethod", json!({}))["error"]["code"], -32601);
    for method in CUSTOM_METHODS.iter().chain(&["textDocument/hover"]) {
        assert_eq!(editor.response(method, json!(7))["error"]["code"], -32602, "{method}");
    }
    let evaluate = json!({ "textDocument": { "uri": BUFFER }, "expression": "6 * 7" });
    assert_eq!(editor.result("carbon-analyzer/evaluate", evaluate)["value"], "42");
}

#[test]
fn an_empty_root_is_no_root() {
    let result = Editor::new(&[], &[]).result("initialize", json!({ "rootUri": "", "capabilities": {} }));
    assert_eq!(result["serverInfo"]["name"], "carbon-analyzer");
}
