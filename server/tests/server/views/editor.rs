//! The requests of `docs/reference/code-view-protocol.md`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::code::{install_worker, lone_server};
use crate::client::{Client, position, range};
use crate::support::{BINARY, require_worker};

pub const BUFFER: &str = "untitled:Untitled-1";
const AND_NOT: &str = "fn AndNot(a: i64, b: i64) -> i64 {\n  return a & ^b;\n}\n";

pub fn client_with(text: &str) -> Client {
    require_worker();
    let mut client = Client::without_workspace();
    client.open(BUFFER, text);
    client
}

fn at(line: u32, mut params: Value) -> Value {
    params["textDocument"] = json!({"uri": BUFFER});
    params["position"] = position(line, 2);
    params
}

pub fn ask(client: &mut Client, line: u32, params: Value) -> Value {
    client.request("carbon-analyzer/codeView", at(line, params))
}

#[track_caller]
pub fn view(client: &mut Client, line: u32, params: Value) -> Value {
    client.result("carbon-analyzer/codeView", at(line, params))
}

pub fn text(view: &Value) -> &str {
    view["text"].as_str().unwrap()
}

#[track_caller]
pub fn assert_refused(reply: &Value, reason: &str, complaint: &str) {
    let error = &reply["error"];
    assert!(error["code"] == -32803 && error["message"].as_str().unwrap().contains(complaint), "{reply}");
    assert_eq!(error["data"]["reason"], reason);
}

#[test]
fn each_view_maps_its_lines_to_the_source() {
    let mut client = client_with(AND_NOT);
    for (params, language, operation) in [
        (json!({"features": "+zbb"}), "riscv", "andn"),
        (json!({"target": "riscv32"}), "riscv", "and "),
        (json!({"target": "x86_64"}), "asm", "and"),
        (json!({"target": "aarch64"}), "asm", "bic"),
        (json!({"view": "llvm-ir"}), "llvm", "xor i64"),
        (json!({"view": "optimized-llvm-ir", "optLevel": "1"}), "llvm", "xor i64"),
        (json!({"view": "typed-ir"}), "carbon-ir", "return"),
    ] {
        let view = view(&mut client, 1, params);
        assert_eq!((&view["function"], &view["language"]), (&json!("AndNot"), &json!(language)));
        assert_eq!(view["lines"].as_array().unwrap().len(), text(&view).lines().count());
        let line = text(&view).lines().position(|line| line.contains(operation)).unwrap_or_else(|| panic!("{view}"));
        assert_eq!(view["lines"][line]["range"]["start"]["line"], 1, "{view}");
    }
}

#[test]
fn a_view_follows_edits() {
    let mut client = client_with(AND_NOT);
    let before = view(&mut client, 1, json!({}));
    client.edit(BUFFER, (0, 0), (0, 0), "\n\n");
    let moved = view(&mut client, 3, json!({}));
    assert_eq!((text(&moved), &moved["lines"][1]["range"]["start"]["line"]), (text(&before), &json!(3)));
    client.edit(BUFFER, (3, 11), (3, 12), "*");
    assert!(text(&view(&mut client, 3, json!({}))).contains("mul"));
}

#[test]
fn a_view_that_cannot_be_shown_says_why() {
    let mut client =
        client_with("class A {}\nfn Bad() { missing; }\nfn Good() {}\nfn Id[T: Core.Copy](a: T) -> T { return a; }\n");
    assert_refused(&ask(&mut client, 0, json!({})), "noFunction", "not inside the definition of a function");
    assert_refused(&ask(&mut client, 1, json!({})), "source", "(line 2)");
    assert_refused(&ask(&mut client, 2, json!({"cpu": "sifive-u75"})), "options", "`sifive-u74`");
    assert_refused(&ask(&mut client, 2, json!({"target": "vax"})), "options", "unknown target");
    assert_refused(&ask(&mut client, 3, json!({})), "specific", "nothing calls it");
    assert_refused(&ask(&mut client, 3, json!({"specific": "i32, 4"})), "specific", "`Id`");
    assert_eq!(view(&mut client, 2, json!({}))["function"], "Good");
    client.close(BUFFER);
    assert_refused(&ask(&mut client, 2, json!({})), "noFunction", "not open");
}

#[test]
fn a_generic_is_shown_for_a_specific_in_use_or_a_typed_one() {
    let mut client =
        client_with("fn Id[T: Core.Copy](a: T) -> T { return a; }\nfn F() { Id(1 as i8); Id(1.0 as f32); }\n");
    let first = view(&mut client, 0, json!({"view": "llvm-ir"}));
    assert_eq!((&first["specifics"], &first["specific"]), (&json!(["i8", "f32"]), &json!("i8")));
    for (specific, ty) in [("f32", "ret float"), ("u256", "i256")] {
        assert!(text(&view(&mut client, 0, json!({"view": "llvm-ir", "specific": specific}))).contains(ty));
    }
}

#[test]
fn callees_are_inlined_within_a_budget() {
    let chain: String = (1..=12).map(|n| format!("fn F{n}(a: u32) -> u32 {{ return F{}(a) * a; }}\n", n - 1)).collect();
    let mut client = client_with(&format!("fn F0(a: u32) -> u32 {{ return a; }}\n{chain}"));
    let near = view(&mut client, 2, json!({}));
    assert!(!text(&near).contains("F1") && near["notes"] == json!([]), "{near}");
    assert!(
        near["lines"].as_array().unwrap().iter().any(|line| line["inlined"]["range"]["start"]["line"] == 1),
        "{near}"
    );
    let far = view(&mut client, 12, json!({}));
    assert!(text(&far).contains("call") && far["notes"] != json!([]), "{far}");
}

#[test]
fn inlined_code_follows_edits_of_the_caller_and_of_the_callee() {
    let mut client =
        client_with("fn G(a: u64) -> u64 {\n  return a ^ 11;\n}\nfn F(a: u64) -> u64 {\n  return G(a);\n}\n");
    let mut xor = |edit: (u32, &str), line| {
        client.edit(BUFFER, (edit.0, 0), (edit.0 + 1, 0), edit.1);
        let shown = view(&mut client, line, json!({}));
        let index = text(&shown).lines().position(|line| line.contains("xori")).unwrap();
        let constant = text(&shown).lines().nth(index).unwrap().rsplit(' ').next().unwrap().to_owned();
        let source = &shown["lines"][index];
        json!([constant, source["range"]["start"]["line"], source["inlined"]["range"]["start"]["line"]])
    };
    assert_eq!(xor((4, "  return G(a);\n"), 4), json!(["11", 4, 1]));
    assert_eq!(xor((4, "  let b: u64 = a * a;\n  return G(b);\n"), 4), json!(["11", 5, 1]));
    assert_eq!(xor((1, "\n  return a ^ 22;\n"), 5), json!(["22", 6, 2]));
}

#[test]
fn a_view_inlines_virtual_calls_and_local_functions_of_one_name() {
    let mut client = client_with(
        "base class B { virtual fn V(unused self) -> i32 { return 1; } }\n\
         class D { extend base: B; override fn V(unused self) -> i32 { return 300; } }\n\
         fn Ask(b: B*) -> i32 { return b->V(); }\n\
         fn G() -> i32 { fn Local() -> i32 { return 20; } return Local(); }\n\
         fn F() -> i32 { fn Local() -> i32 { return 4; } var d: D = {.base = {}}; return Ask(&d) + G() + Local(); }\n",
    );
    let shown = view(&mut client, 4, json!({}));
    assert!(text(&shown).contains("324") && !text(&shown).contains("call"), "{shown}");
}

#[test]
fn a_diff_has_both_sides_and_their_sizes() {
    let diff = client_with(AND_NOT).result("carbon-analyzer/codeDiff", at(1, json!({"against": {"features": "+zbb"}})));
    assert_eq!([&diff["left"]["size"]["instructions"], &diff["right"]["size"]["instructions"]], [3, 2]);
    assert!(text(&diff["unified"]).lines().any(|line| line.starts_with('+') && line.contains("andn")), "{diff}");
}

#[test]
fn mnemonics_and_registers_are_explained() {
    let mut client = Client::without_workspace();
    for (word, expected) in [("andn", "Zbb"), ("c.addi", "Extension: C"), ("lr.w.aq", "Extension: A"), ("a0", "`x10`")]
    {
        let explained = client.result("carbon-analyzer/explain", json!({"word": word}));
        assert!(explained["markdown"].as_str().unwrap().contains(expected), "{explained}");
    }
    assert_eq!(client.result("carbon-analyzer/explain", json!({"word": "AndNot"})), Value::Null);
}

#[test]
fn a_word_is_not_explained_as_another_that_it_resembles() {
    let mut client = Client::without_workspace();
    let mut explain = |params| client.result("carbon-analyzer/explain", params);
    for (word, expected) in [
        ("vcpop.m", "of a mask"),
        ("vcpop.v", "of each element"),
        ("vslide1up.vx", "puts a scalar first"),
        ("vle32.v", "adjacent elements"),
        ("vl2re8.v", "whole vector registers"),
    ] {
        assert!(explain(json!({"word": word}))["markdown"].as_str().unwrap().contains(expected), "{word}");
    }
    for word in ["ret", "mul", "sp"] {
        assert!(explain(json!({"word": word, "target": "riscv32"})).is_object());
        assert_eq!(explain(json!({"word": word, "target": "aarch64"})), Value::Null);
        assert_eq!(explain(json!({"word": word, "view": "llvm-ir"})), Value::Null);
    }
    client.notify("workspace/didChangeConfiguration", json!({"settings": {"codeViews": {"target": "x86_64"}}}));
    assert_eq!(client.result("carbon-analyzer/explain", json!({"word": "ret"})), Value::Null);
}

#[test]
fn an_editor_without_a_plugin_gets_lenses_and_files() {
    let mut client = client_with(AND_NOT);
    let lenses = client.result("textDocument/codeLens", json!({"textDocument": {"uri": BUFFER}}));
    assert_eq!(client.result("codeLens/resolve", lenses[0].clone())["command"]["title"], "3 instructions, 8 bytes");
    let params =
        json!({"textDocument": {"uri": BUFFER}, "range": range((1, 2), (1, 2)), "context": {"diagnostics": []}});
    let actions = client.result("textDocument/codeAction", params);
    let action = actions.as_array().unwrap().iter().find(|action| action["title"] == "Show assembly").unwrap();
    let opened = client.result("workspace/executeCommand", action["command"].clone());
    let written = fs::read_to_string(opened["uri"].as_str().unwrap().strip_prefix("file://").unwrap()).unwrap();
    assert!(written.contains("# 2: return a & ^b;") && written.contains("not"), "{written}");
}

#[test]
fn an_unsaved_program_is_built() {
    let mut client = client_with("import Core library \"io\";\nfn Run() { Core.Print(6 * 7); }\n");
    for target in ["host", "riscv64"] {
        assert_eq!(client.build_and_run(json!({"textDocument": {"uri": BUFFER}, "target": target})).success(), "42\n");
    }
}

#[test]
fn a_worker_that_failed_is_started_again() {
    require_worker();
    let folder = lone_server();
    let mut client = Client::spawn(&folder.path().join("carbon-analyzer")).initialize(json!({"capabilities": {}}));
    client.open(BUFFER, "fn F() {}\n");
    assert_refused(&ask(&mut client, 0, json!({})), "tool", "was not found");
    install_worker(folder.path(), Path::new("/bin/false"));
    assert_refused(&ask(&mut client, 0, json!({})), "tool", "for `F`: `carbon-analyzer-llvm` ended without an answer");
    install_worker(folder.path(), &Path::new(BINARY).with_file_name("carbon-analyzer-llvm"));
    assert_eq!(view(&mut client, 0, json!({}))["function"], "F");
}
