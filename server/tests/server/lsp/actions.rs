use serde_json::{Value, json};

use crate::client::{Client, action_literals, codes, range};

const BUFFER: &str = "untitled:Untitled-1";

/// The fixes among the actions.
fn actions(client: &mut Client, range: Value, context: Value) -> Vec<Value> {
    let params = json!({"textDocument": {"uri": BUFFER}, "range": range, "context": context});
    let mut reply = client.request("textDocument/codeAction", params);
    let found: Vec<Value> = serde_json::from_value(reply["result"].take()).unwrap_or_else(|_| panic!("{reply}"));
    found.into_iter().filter(|action| action["kind"].as_str().is_none_or(|kind| kind == "quickfix")).collect()
}

fn actions_on_line(client: &mut Client, line: u32) -> Vec<Value> {
    let context = json!({"diagnostics": client.diagnostics(BUFFER)});
    actions(client, range((line, 0), (line, 999)), context)
}

fn apply(client: &mut Client, action: &Value) {
    let edit = &action["edit"]["changes"][BUFFER][0];
    client.change(BUFFER, json!([{"range": edit["range"], "text": edit["newText"]}]));
}

fn client_with(text: &str) -> Client {
    let mut client = Client::without_workspace();
    client.open(BUFFER, text);
    client
}

#[test]
fn a_fix_comes_first_and_removes_the_warning() {
    let mut client = client_with("fn F() {\n  let n: i32 = 1;\n}\n");
    let found = actions_on_line(&mut client, 1);
    let preferences: Vec<_> = found.iter().map(|action| &action["isPreferred"]).collect();
    assert_eq!(preferences, [true, false], "{found:?}");
    assert_eq!(found[0]["diagnostics"], json!(client.diagnostics(BUFFER)));
    apply(&mut client, &found[0]);
    assert_eq!(codes(&client.diagnostics(BUFFER)), [""; 0]);
}

#[test]
fn a_warning_is_silenced_with_the_indentation_and_line_ending_of_its_place() {
    for (indentation, ending) in [("  ", "\n"), ("\t ", "\r\n")] {
        let lines = ["fn F() {", &format!("{indentation}let a: i32 = 1; let b: i32 = 2;"), "}", ""];
        let mut client = client_with(&lines.join(ending));
        let mut found = actions_on_line(&mut client, 1);
        found.retain(|action| action["isPreferred"] == false);
        let [action] = &found[..] else { panic!("two warnings of a kind share one action: {found:?}") };
        let comment = format!("{indentation}// carbon-analyzer: allow(UnusedBinding){ending}");
        assert_eq!(action["edit"]["changes"][BUFFER], json!([{"range": range((1, 0), (1, 0)), "newText": comment}]));
        assert_eq!((&action["kind"], action["diagnostics"].as_array().unwrap().len()), (&json!("quickfix"), 2));
        apply(&mut client, action);
        assert_eq!(codes(&client.diagnostics(BUFFER)), [""; 0]);
        assert_eq!(actions_on_line(&mut client, 2), [Value::Null; 0]);
    }
}

#[test]
fn a_second_warning_joins_the_comment_of_the_first() {
    let mut client = client_with("// carbon-analyzer: allow(UnusedBinding) Why.\nfn F(n: i32, unused _: i32) {}\n");
    assert_eq!(codes(&client.diagnostics(BUFFER)), ["UnusedPatternNoBindings"]);
    let action = actions_on_line(&mut client, 1).pop().unwrap();
    apply(&mut client, &action);
    assert_eq!(codes(&client.diagnostics(BUFFER)), [""; 0]);
}

#[test]
fn errors_other_lines_and_other_kinds_of_action_get_nothing() {
    let mut client = client_with("fn F(n: i32) {}\nfn G() {\n  missing;\n}\n");
    assert_eq!(codes(&client.diagnostics(BUFFER)), ["UnusedBinding", "NameNotFound"]);
    assert_eq!(actions_on_line(&mut client, 1), [Value::Null; 0]);
    assert_eq!(actions_on_line(&mut client, 2), [Value::Null; 0]);
    let mut only = |kind| actions(&mut client, range((0, 5), (0, 5)), json!({"diagnostics": [], "only": [kind]}));
    assert!(only("refactor").is_empty() && !only("quickfix").is_empty());
}

#[test]
fn no_comment_is_put_inside_a_block_string() {
    let mut client = client_with("fn F() {\n  let unused s: str = '''\n  text\n  '''; let n: i32 = 1;\n}\n");
    assert_eq!(codes(&client.diagnostics(BUFFER)), ["UnusedBinding"]);
    assert!(actions_on_line(&mut client, 3).iter().all(|action| action["isPreferred"] == true));
}

#[test]
fn an_edit_names_its_version_if_the_client_takes_that() {
    let (workspace, document) =
        (json!({"workspaceEdit": {"documentChanges": true}}), json!({"codeAction": action_literals()}));
    let mut client = Client::with_params(json!({"capabilities": {"workspace": workspace, "textDocument": document}}));
    client.open(BUFFER, "fn F(n: i32) {}");
    let action = actions_on_line(&mut client, 0).pop().unwrap();
    let change = &action["edit"]["documentChanges"][0];
    assert_eq!(change["textDocument"], json!({"uri": BUFFER, "version": 1}));
    assert_eq!(change["edits"][0]["newText"], "// carbon-analyzer: allow(UnusedBinding)\n");
}

#[test]
fn a_client_that_takes_no_literals_gets_commands() {
    let mut client = Client::with_params(json!({"capabilities": {"workspace": {"applyEdit": true}}}));
    assert_eq!(client.capabilities["codeActionProvider"], true);
    client.open(BUFFER, "fn F(n: i32) {}");
    let found = actions_on_line(&mut client, 0);
    assert!(found.iter().all(|it| it["command"].is_string() && it.get("edit").is_none()), "{found:?}");
    let params = json!({"command": found[0]["command"], "arguments": found[0]["arguments"]});
    client.result("workspace/executeCommand", params.clone());
    let request = client.await_method("workspace/applyEdit");
    apply(&mut client, &request);
    assert_eq!(codes(&client.diagnostics(BUFFER)), [""; 0]);
    assert_eq!(client.request("workspace/executeCommand", params)["error"]["code"], -32801, "the text has changed");

    let mut client = Client::with_params(json!({"capabilities": {}}));
    client.open(BUFFER, "fn F(n: i32) {}");
    let found = actions_on_line(&mut client, 0);
    assert!(!found.is_empty() && found.iter().all(|it| it["command"] == "carbon-analyzer.openCodeView"), "{found:?}");
}
