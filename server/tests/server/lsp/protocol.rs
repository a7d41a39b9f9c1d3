use std::path::Path;

use serde_json::{Value, json};

use crate::client::{Client, codes, position, range};
use crate::support::{BINARY, Folder};

const BUFFER: &str = "untitled:Untitled-1";
const CONTENT_MODIFIED: i64 = -32801;

fn hover_params(uri: &str, line: u32, character: u32) -> Value {
    json!({"textDocument": {"uri": uri}, "position": position(line, character)})
}

#[test]
fn pipelined_edits_apply_in_order_and_a_reply_fits_its_version() {
    let mut client = Client::without_workspace();
    client.open(BUFFER, "fn F() -> i32 {\n  return 1000 + 0;\n}\n");
    let mut hovers = Vec::new();
    for round in 1..=200 {
        client.edit(BUFFER, (0, 15), (0, 15), "\n");
        client.edit(BUFFER, (round + 1, 9), (round + 1, 13), &(1000 + round).to_string());
        hovers.push((round, client.ask("textDocument/hover", hover_params(BUFFER, round + 1, 14))));
    }
    for (round, id) in hovers {
        let reply = client.reply(id);
        let is_right = reply["result"].to_string().contains(&format!("= {} ", 1000 + round));
        assert!(is_right || round < 200 && reply["error"]["code"] == CONTENT_MODIFIED, "{round}: {reply}");
    }
    assert!(client.diagnostics(BUFFER).is_empty());
    let versions: Vec<_> = client.received.iter().filter_map(|message| message["params"]["version"].as_i64()).collect();
    assert!(versions.is_sorted(), "{versions:?}");
}

#[test]
fn a_request_survives_edits_to_other_files() {
    let folder = Folder::with(&[]);
    let (mut client, asked, other) = (Client::in_folder(&folder), folder.uri("a.carbon"), folder.uri("b.carbon"));
    client.open(&other, "");
    client.open(&asked, "let n: i32 = 6 * 7;\n");
    let id = client.ask("textDocument/hover", hover_params(&asked, 0, 15));
    (0..50).for_each(|_| client.edit(&other, (0, 0), (0, 0), "\n"));
    assert!(client.reply(id)["result"].to_string().contains("42"));
}

#[test]
fn a_cancelled_request_is_answered_and_the_next_is_served() {
    let mut client = Client::without_workspace();
    client.open(BUFFER, &format!("fn F() {{\n{}}}\n", "  (1 as i32) + 2;\n".repeat(5000)));
    let id = client.ask("textDocument/hover", hover_params(BUFFER, 1, 13));
    client.notify("$/cancelRequest", json!({"id": id}));
    let reply = client.reply(id);
    assert!(reply["error"]["code"] == -32800 || reply["result"].to_string().contains("i32 = 3"), "{reply}");
    assert!(client.at("textDocument/hover", BUFFER, 1, 13).to_string().contains("i32 = 3"));
    assert!(client.diagnostics(BUFFER).is_empty());
}

#[test]
fn a_document_is_one_under_all_spellings_and_is_answered_in_its_own() {
    let folder = Folder::with(&[]);
    let mut client = Client::in_folder(&folder);
    for (opened, other) in [("%c3%a9.carbon", "%C3%A9.carbon"), ("my [x] é.carbon", "my%20%5Bx%5D%20%C3%A9.carbon")] {
        client.open(&folder.uri(opened), "fn F() { missing; }");
        assert_eq!(codes(&client.diagnostics(&folder.uri(opened))), ["NameNotFound"]);
        assert!(client.at("textDocument/hover", &folder.uri(other), 0, 3).to_string().contains("fn F()"));
    }
}

#[test]
fn a_bad_frame_does_not_end_the_server() {
    let mut client = Client::without_workspace();
    client.send_body("{not json");
    client.send_body("[1, 2]");
    client.send_bytes(b"garbage\r\n\r\nContent-Length: many\r\n\r\n");
    let body = r#"{"jsonrpc":"2.0","id":900,"method":"no/such"}"#;
    client.send_bytes(format!("content-length:{}\r\nX-Other: 1\r\n\r\n{body}", body.len()).as_bytes());
    assert_eq!(client.reply(900)["error"]["code"], -32601);
    let errors: Vec<_> = client.received.iter().filter_map(|message| message["error"]["code"].as_i64()).collect();
    assert_eq!(errors, [-32700, -32600, -32601]);
    assert_eq!(client.request("$/unknown", Value::Null)["error"]["code"], -32601);
    assert_eq!(client.request("textDocument/hover", json!({"position": 1}))["error"]["code"], -32602);
}

#[test]
fn half_a_surrogate_pair_keeps_its_place() {
    let mut client = Client::without_workspace();
    client.open(BUFFER, "");
    let text = r#"let t: (str, i32) = (\"\ud83d \ud83d\ude00 \\\\ud83d\", missing);"#;
    let params =
        format!(r#"{{"textDocument":{{"uri":"{BUFFER}","version":1}},"contentChanges":[{{"text":"{text}"}}]}}"#);
    client.send_body(&format!(r#"{{"jsonrpc":"2.0","method":"textDocument/didChange","params":{params}}}"#));
    client.await_codes(BUFFER, &["NameNotFound"]);
    assert_eq!(client.diagnostics(BUFFER)[0]["range"], range((0, 37), (0, 44)));
}

#[test]
fn requests_are_refused_before_initialize_and_after_shutdown() {
    let mut client = Client::spawn(Path::new(BINARY));
    assert_eq!(client.request("textDocument/hover", hover_params(BUFFER, 0, 0))["error"]["code"], -32002);
    let mut client = client.initialize(json!({"capabilities": {}, "initializationOptions": {"language": "c"}}));
    assert!(client.received.iter().any(|message| message["method"] == "window/showMessage"));
    assert_eq!(client.request("shutdown", Value::Null).get("result"), Some(&Value::Null));
    assert_eq!(client.request("textDocument/hover", hover_params(BUFFER, 0, 0))["error"]["code"], -32600);
    client.notify("exit", Value::Null);
    assert_eq!(client.exit_status(), Some(0));
}

#[test]
fn values_from_a_later_protocol_are_ignored() {
    let capabilities = json!({
        "general": {"positionEncodings": ["utf-7", "utf-8"]},
        "workspace": {"workspaceEdit": {"resourceOperations": ["copy"], "failureHandling": "retry"}},
        "textDocument": {"hover": {"contentFormat": ["html", "markdown"]}, "rename": {"prepareSupport": "always"}},
    });
    let mut client = Client::with_params(json!({"capabilities": capabilities, "trace": "compact"}));
    assert_eq!(client.capabilities["positionEncoding"], "utf-8");
    client.open(BUFFER, "fn F();");
    assert_eq!(client.at("textDocument/hover", BUFFER, 0, 3)["contents"]["kind"], "markdown");
}

#[test]
#[cfg(target_os = "linux")]
fn many_slow_requests_share_a_few_threads() {
    let mut client = Client::without_workspace();
    let sum = "fn Sum() -> i32 { var n: i32 = 0; while (n < 5000) { ++n; } return n; }\n";
    client.open(BUFFER, &format!("{sum}fn F() -> i32 {{ return Sum(); }}\n"));
    client.diagnostics(BUFFER);
    let tasks = format!("/proc/{}/task", client.process_id());
    let threads = || std::fs::read_dir(&tasks).unwrap().count();
    let (before, mut most) = (threads(), 0);
    for id in Vec::from_iter((0..100).map(|_| client.ask("textDocument/hover", hover_params(BUFFER, 1, 27)))) {
        assert!(client.reply(id)["result"].to_string().contains("5000"));
        most = most.max(threads());
    }
    assert!(most <= before + 20, "from {before} to {most} threads");
}

#[test]
fn an_exit_or_hang_up_without_shutdown_is_status_1() {
    let mut client = Client::without_workspace();
    client.notify("exit", Value::Null);
    assert_eq!(client.exit_status(), Some(1));

    let mut client = Client::without_workspace();
    client.hang_up();
    assert_eq!(client.exit_status(), Some(1));
}
