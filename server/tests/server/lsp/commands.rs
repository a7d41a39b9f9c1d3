//! What the plugins' commands ask of the server, and what it says of the configuration.

use std::fs;

use serde_json::{Value, json};

use super::fixture::{Fixture, position_of};
use crate::client::{Client, codes};
use crate::support::{Folder, require_worker};

const CONFIGURATION: &str = "carbon-analyzer.toml";

fn document(uri: &str) -> Value {
    json!({"textDocument": {"uri": uri}})
}

#[test]
fn a_typed_expression_sees_the_locals_at_the_cursor() {
    let text = "fn Twice(n: i32) -> i32 { return n * 2; }\n\
                fn F(p: i32) -> i32 {\n  var a: i32 = 5;\n  a += 1;\n  <|>a *= 10;\n  return a + p;\n}\n";
    let mut fixture = Fixture::new(text);
    let mut evaluate = |expression| {
        let params =
            json!({"textDocument": {"uri": fixture.uri}, "position": fixture.cursor, "expression": expression});
        let reply = fixture.client.request("carbon-analyzer/evaluate", params);
        reply["result"]["value"].as_str().or(reply["error"]["message"].as_str()).unwrap().to_owned()
    };
    assert_eq!(["a", "Twice(a) + 1", "Twice(4)"].map(&mut evaluate), ["6", "13", "8"]);
    assert!(evaluate("a + p").contains("run time"));
    assert!(evaluate("a + missing").contains("`missing`"));
    assert!(evaluate("a +").contains("unfinished"));
}

#[test]
fn a_cancelled_evaluation_stops_working() {
    let mut fixture = Fixture::new("fn Fib(n: i64) -> i64 { return if n < 2 then n else Fib(n - 1) + Fib(n - 2); }<|>");
    fixture.errors();
    let tasks = format!("/proc/{}/task", fixture.client.process_id());
    let is_running =
        |task: fs::DirEntry| fs::read_to_string(task.path().join("stat")).is_ok_and(|it| it.contains(") R "));
    let is_busy = || fs::read_dir(&tasks).unwrap().flatten().any(is_running);
    let holds_for_a_while = |wanted: bool| {
        let holds = |_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            is_busy() == wanted
        };
        // Far fewer tries than the evaluation would take to use up its budget.
        (0..50).any(|_| (0..10).all(holds))
    };
    let id = fixture
        .client
        .ask("carbon-analyzer/evaluate", json!({"textDocument": {"uri": fixture.uri}, "expression": "Fib(90)"}));
    assert!(holds_for_a_while(true));
    fixture.client.notify("$/cancelRequest", json!({"id": id}));
    assert_eq!(fixture.client.reply(id)["error"]["code"], -32800);
    assert!(holds_for_a_while(false));
}

const PROGRAM: &str = "import Core library \"io\";\nimport library \"lib\";\nfn Run() { Core.Print(Answer()); }\n";

#[test]
fn a_library_runs_the_program_that_imports_it() {
    require_worker();
    let implementation = "impl library \"lib\";\nfn Answer() -> i32 { return 42; }\n";
    let files = [("app/main.carbon", PROGRAM), ("lib.carbon", "library \"lib\";\nfn Answer() -> i32;\n")];
    let folder = Folder::with(&[&files[..], &[("lib.impl.carbon", implementation)]].concat());
    let mut client = Client::in_folder(&folder);
    let uri = folder.uri("lib.impl.carbon");
    client.open(&uri, implementation);
    let build = client.result("carbon-analyzer/build", document(&uri));
    assert_eq!((&build["name"], &build["cwd"]), (&json!("main.carbon"), &json!(folder.path().join("app"))));
    assert_eq!(client.build_and_run(document(&uri)).success(), "42\n");

    let broken = PROGRAM.replace("Answer", "Missing");
    client.open(&folder.uri("app/main.carbon"), &broken);
    let location = &client.request("carbon-analyzer/build", document(&uri))["error"]["data"]["location"];
    let start = position_of(&broken, broken.find("Missing").unwrap());
    assert_eq!((&location["uri"], &location["range"]["start"]), (&json!(folder.uri("app/main.carbon")), &start));

    client.open(&folder.uri("other.carbon"), PROGRAM);
    let message = client.request("carbon-analyzer/build", document(&uri))["error"]["message"].to_string();
    assert!(message.contains("run one of `main.carbon`, `other.carbon`"), "{message}");
}

#[test]
fn a_build_and_a_check_see_what_was_just_written_although_nobody_reported_it() {
    require_worker();
    let program = |value: &str| {
        format!("import Core library \"io\";\nimport library \"lib\";\nfn Run() {{ Core.Print({value}); }}\n")
    };
    let folder = Folder::with(&[("main.carbon", &program("0")), ("lib.carbon", "library \"lib\";\n")]);
    let mut client = Client::in_folder(&folder);
    let uri = folder.uri("lib.carbon");
    client.open(&uri, "library \"lib\";\n");
    for value in ["1", "2"] {
        fs::write(folder.path().join("main.carbon"), program(value)).unwrap();
        assert_eq!(client.build_and_run(document(&uri)).success(), format!("{value}\n"));
    }
    for (value, errors) in [("Missing", 1), ("3", 0)] {
        fs::write(folder.path().join("main.carbon"), program(value)).unwrap();
        assert_eq!(client.result("carbon-analyzer/check", json!({"folder": folder.uri("")}))["errors"], errors);
    }
}

#[test]
fn a_check_reports_closed_files_until_they_are_mended() {
    let wrong = "let n: i32 = Missing;\n";
    let folder = Folder::with(&[
        ("a.carbon", wrong),
        ("b.carbon", "class A {} // Trailing.\n"),
        ("clean.carbon", ""),
        ("inner/carbon-analyzer.toml", "language = 'nightly'"),
        ("inner/c.carbon", "class A {} // Trailing.\n"),
        ("z.carbon", wrong),
    ]);
    let mut client = Client::in_folder(&folder);
    client.notify("workspace/didChangeConfiguration", json!({"settings": {"language": "2026-06"}}));
    let checked = client.result("carbon-analyzer/check", json!({"folder": folder.uri("")}));
    assert_eq!([&checked["files"], &checked["errors"]], [5, 3], "{checked}");
    assert_eq!(checked["lines"][2], "z.carbon:1:14: error[NameNotFound]: nothing named `Missing` is in scope");
    let [a, b, z] = ["a.carbon", "b.carbon", "z.carbon"].map(|name| folder.uri(name));
    client.await_codes(&b, &["TrailingComment"]);
    client.await_codes(&z, &["NameNotFound"]);

    client.open(&a, wrong);
    client.await_codes(&a, &["NameNotFound"]);
    client.close(&a);
    client.await_codes(&a, &["NameNotFound"]);
    folder.write("a.carbon", "");
    client.await_codes(&a, &[]);
    fs::remove_file(folder.path().join("z.carbon")).unwrap();
    client.await_codes(&z, &[]);
    client.notify("workspace/didChangeConfiguration", json!({"settings": {"language": "nightly"}}));
    client.await_codes(&b, &[]);
}

#[test]
fn a_mistake_in_the_configuration_is_marked_and_spares_the_rest() {
    let levels = "[warnings]\nUnusedBindng = 'allow'\nUnusedBinding = 'deny'\n";
    let folder = Folder::with(&[(CONFIGURATION, &format!("taget = 'host'\n{levels}"))]);
    let mut client = Client::in_folder(&folder);
    let [main, configuration] = ["main.carbon", CONFIGURATION].map(|name| folder.uri(name));
    client.open(&main, "fn F(n: i32) {}\n");
    assert_eq!(client.diagnostics(&main)[0]["severity"], 1);
    let lines = |found: &[Value]| Vec::from_iter(found.iter().map(|it| it["range"]["start"]["line"].as_u64().unwrap()));
    let found = client.diagnostics_when(&configuration, |found| lines(found) == [0, 2]);
    assert!(found[0]["message"].to_string().contains("the nearest is `target`"), "{found:?}");
    assert_eq!(client.result("carbon-analyzer/status", document(&main))["mistake"]["location"]["uri"], configuration);

    folder.write(CONFIGURATION, "target = \n[warnings]\nUnusedBinding = 'deny'\n");
    client.diagnostics_when(&configuration, |found| lines(found) == [0]);
    assert_eq!(client.diagnostics(&main)[0]["severity"], 1);
    folder.write(CONFIGURATION, "");
    client.diagnostics_when(&configuration, <[Value]>::is_empty);
    assert_eq!(client.result("carbon-analyzer/status", document(&main)).get("mistake"), None);
}

#[test]
fn a_change_that_alters_no_diagnostic_is_announced() {
    let folder = Folder::with(&[(CONFIGURATION, ""), ("main.carbon", "")]);
    let mut client = Client::in_folder(&folder);
    let main = folder.uri("main.carbon");
    client.open(&main, "");
    client.result("carbon-analyzer/status", document(&main));
    folder.write(CONFIGURATION, "target = 'riscv32'");
    loop {
        client.await_method("carbon-analyzer/changed");
        client.received.clear();
        if client.result("carbon-analyzer/status", document(&main))["target"].to_string().contains("riscv32") {
            break;
        }
    }
}

#[test]
fn a_library_that_is_deleted_while_it_is_open_is_missed() {
    let library = "library \"lib\";\nfn Answer() -> i32;\n";
    let folder = Folder::with(&[("lib.carbon", library), ("main.carbon", PROGRAM)]);
    let mut client = Client::in_folder(&folder);
    let [main, lib] = ["main.carbon", "lib.carbon"].map(|name| folder.uri(name));
    client.open(&lib, library);
    client.open(&main, PROGRAM);
    client.await_codes(&main, &[]);
    client.result("workspace/symbol", json!({"query": "Answer"}));
    fs::remove_file(folder.path().join("lib.carbon")).unwrap();
    client.diagnostics_when(&main, |found| codes(found).contains(&"ImportNotFound"));
    client.await_codes(&lib, &[]);
    folder.write("lib.carbon", library);
    client.await_codes(&main, &[]);
}
