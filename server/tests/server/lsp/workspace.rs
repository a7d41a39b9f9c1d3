//! Folders, settings, pulled diagnostics and split tests.

use std::fs;

use serde_json::{Value, json};

use super::fixture::{Fixture, client_in, items};
use crate::client::{Client, codes, range};
use crate::support::Folder;

const LIBRARY: &str = "library \"lib\";\nfn One() -> i32 { return 1; }\n";
const IMPORTER: &str = "import library \"lib\";\nfn Run() -> i32 { return One(); }\n";

fn document(uri: &str) -> Value {
    json!({"textDocument": {"uri": uri}})
}

#[test]
fn a_client_that_pulls_is_told_when_another_file_changes_its_diagnostics() {
    let folder = Folder::with(&[("lib.carbon", LIBRARY)]);
    let capabilities =
        json!({"textDocument": {"diagnostic": {}}, "workspace": {"diagnostics": {"refreshSupport": true}}});
    let (mut client, main, library) =
        (client_in(&folder, capabilities), folder.uri("main.carbon"), folder.uri("lib.carbon"));
    assert!(client.capabilities["diagnosticProvider"].is_object());
    client.open(&main, IMPORTER);
    client.open(&library, LIBRARY);
    assert_eq!(client.result("textDocument/diagnostic", document(&main)), json!({"kind": "full", "items": []}));

    let seen = client.received.len();
    client.edit(&library, (1, 3), (1, 6), "Two");
    client.await_method("workspace/diagnostic/refresh");
    assert_eq!(codes(items(&client.result("textDocument/diagnostic", document(&main))["items"])), ["NameNotFound"]);
    assert!(client.received[seen..].iter().all(|it| it["method"] != "textDocument/publishDiagnostics"));

    let client = client_in(&folder, json!({"textDocument": {"diagnostic": {}}}));
    assert!(client.capabilities["diagnosticProvider"].is_null(), "it could not be told to pull again");
}

#[test]
fn loading_a_workspace_shows_progress() {
    let folder = Folder::with(&[("lib.carbon", LIBRARY)]);
    let mut client = client_in(&folder, json!({"window": {"workDoneProgress": true}}));
    client.open(&folder.uri("main.carbon"), "");
    let token = client.await_method("window/workDoneProgress/create")["token"].take();
    client
        .wait_for(|all| all.iter().find(|it| it["params"]["token"] == token && it["params"]["value"]["kind"] == "end"));
    assert_eq!(client.await_method("$/progress")["value"]["kind"], "begin");
}

#[test]
fn folders_are_separate_workspaces_and_can_come_and_go() {
    let (first, second) = (
        Folder::with(&[("lib.carbon", LIBRARY)]),
        Folder::with(&[("deep/lib.carbon", &LIBRARY.replace("One", "Only"))]),
    );
    let (mut client, main) = (client_in(&first, json!({})), second.uri("app/main.carbon"));
    client.open(&main, IMPORTER);
    client.await_codes(&main, &["ImportNotFound"]);

    let folder = json!([{"uri": second.uri(""), "name": "second"}]);
    client.notify("workspace/didChangeWorkspaceFolders", json!({"event": {"added": folder, "removed": []}}));
    client.await_codes(&main, &["NameNotFound"]);
    let found = client.result("workspace/symbol", json!({"query": "On"}));
    assert!(["One", "Only"].iter().all(|name| items(&found).iter().any(|it| it["name"] == *name)), "{found}");
    client.notify("workspace/didChangeWorkspaceFolders", json!({"event": {"added": [], "removed": folder}}));
    client.await_codes(&main, &["ImportNotFound"]);
}

#[test]
fn settings_change_without_a_restart() {
    let folder = Folder::with(&[("mine/prelude.carbon", "package Core library \"prelude\";\nclass Marker {}\n")]);
    let (mut client, main) =
        (client_in(&folder, json!({"workspace": {"inlayHint": {"refreshSupport": true}}})), folder.uri("main.carbon"));
    client.open(&main, "class A {} // Trailing.\n");
    client.await_codes(&main, &["TrailingComment"]);
    client.notify("workspace/didChangeConfiguration", json!({"settings": {"carbonAnalyzer": {"language": "nightly"}}}));
    client.await_codes(&main, &[]);
    client.await_method("workspace/inlayHint/refresh");

    for settings in [json!({"core": "mine"}), json!({"language": "c"}), Value::Null] {
        client.notify("workspace/didChangeConfiguration", json!({"settings": settings}));
    }
    let status = client.result("carbon-analyzer/status", document(&main));
    assert!(status["dialect"] == "nightly" && status["core"].as_str().unwrap().ends_with("/mine"), "{status}");
    assert!(client.await_method("window/showMessage")["message"].to_string().contains("ignored"));
}

#[test]
fn a_renamed_library_is_found_under_its_new_name() {
    let mut fixture = Fixture::new(&format!("{}//- lib0.carbon\n{LIBRARY}", IMPORTER.replace("One", "<|>One")));
    for round in 0..3 {
        let [old, new] = [round, round + 1].map(|number| format!("lib{number}.carbon"));
        assert_eq!(fixture.result("definition", json!({}))[0]["uri"], fixture.folder.uri(&old));
        fs::rename(fixture.folder.path().join(&old), fixture.folder.path().join(&new)).unwrap();
        let changes =
            json!([{"uri": fixture.folder.uri(&old), "type": 3}, {"uri": fixture.folder.uri(&new), "type": 1}]);
        fixture.client.notify("workspace/didChangeWatchedFiles", json!({"changes": changes}));
        assert_eq!(fixture.result("diagnostic", json!({}))["items"], json!([]));
    }
}

#[test]
fn which_of_two_equally_near_libraries_is_imported_does_not_depend_on_which_was_opened() {
    let (first, second) = ("library \"twin\";\nfn F();\n", "library \"twin\";\nfn G();\n");
    let main = "import library \"twin\";\nfn Run() { F(); }\n";
    let folder = Folder::with(&[("a.carbon", first), ("b.carbon", second), ("main.carbon", main)]);
    let mut client = client_in(&folder, json!({}));
    client.open(&folder.uri("b.carbon"), second);
    client.open(&folder.uri("main.carbon"), main);
    client.request("workspace/symbol", json!({"query": "F"}));
    client.await_codes(&folder.uri("main.carbon"), &["ambiguous-library"]);
    client.await_codes(&folder.uri("b.carbon"), &["ambiguous-library"]);
}

#[test]
fn a_jump_stays_behind_the_symbolic_link_that_was_opened() {
    let folder = Folder::with(&[("real/lib.carbon", LIBRARY), ("real/main.carbon", IMPORTER)]);
    std::os::unix::fs::symlink("real", folder.path().join("link")).unwrap();
    let mut client = Client::with_params(json!({"rootUri": folder.uri("link"), "capabilities": {}}));
    client.open(&folder.uri("link/main.carbon"), IMPORTER);
    let found = client.at("textDocument/definition", &folder.uri("link/main.carbon"), 1, 26);
    assert_eq!(found, json!([{"uri": folder.uri("link/lib.carbon"), "range": range((1, 3), (1, 6))}]));
}

#[test]
fn a_drive_letter_is_one_in_either_case() {
    let (mut client, opened) = (Client::without_workspace(), "file:///c%3A/my%20dir/a.carbon");
    client.open(opened, "fn F() { F(); missing; }");
    assert_eq!(codes(&client.diagnostics(opened)), ["NameNotFound"]);
    assert_eq!(client.at("textDocument/definition", "file:///C:/my%20dir/a.carbon", 0, 9)[0]["uri"], opened);
}

#[test]
fn a_buffer_without_a_name_has_all_features() {
    let mut client = Client::with_params(json!({"rootUri": "file://", "capabilities": {}}));
    for uri in ["file://", "untitled:Untitled-1"] {
        client.open(uri, "fn F() { F(); missing; }");
        assert_eq!(codes(&client.diagnostics(uri)), ["NameNotFound"]);
        assert_eq!(client.at("textDocument/definition", uri, 0, 9)[0]["uri"], uri);
    }
}

#[test]
fn an_expression_or_a_selection_is_evaluated() {
    let mut fixture = Fixture::new("alias Byte = u8;\nfn F() { let n: i32 = 6 * 7; n; }<|>");
    let mut evaluate = |key: &str, value: Value| {
        fixture.client.request("carbon-analyzer/evaluate", json!({"textDocument": {"uri": fixture.uri}, key: value}))
    };
    let typed = evaluate("expression", json!("(200 as Byte) + 1"));
    assert!(
        typed["result"]["value"].as_str().unwrap().starts_with("201") && typed["result"]["type"] == "u8",
        "{typed}"
    );
    assert!(evaluate("range", range((1, 28), (1, 30)))["result"]["value"].as_str().unwrap().starts_with("42"));
    assert_eq!(evaluate("expression", json!("missing"))["error"]["code"], -32803);
}

const SPLIT_TEST: &str = "// AUTOUPDATE\n\n// --- a.carbon\nlibrary \"[[@TEST_NAME]]\";\nfn «F»();\n\n\
    // --- fail_b.carbon\nimport library \"a\";\nfn G() { «<|>F»(); missing; }\n\n// --- c.carbon\nlibrary \"c\";\nfn F();\n\
    //- other.carbon\nlibrary \"a\";\nfn F();\n";

#[test]
fn the_parts_of_a_split_test_are_files_of_their_own() {
    let mut fixture = Fixture::new(SPLIT_TEST);
    assert_eq!(fixture.errors(), [""; 0]);
    let found = fixture.result("references", json!({"context": {"includeDeclaration": true}}));
    fixture.assert_marked(items(&found));
    let edit = fixture.result("rename", json!({"newName": "H"}));
    fixture.assert_marked(items(&edit["changes"][&fixture.uri]));
    assert_eq!(fixture.result("definition", json!({}))[0], json!({"uri": fixture.uri, "range": range((4, 3), (4, 4))}));
    assert_eq!(items(&fixture.result("documentSymbol", json!({}))).len(), 3);
    assert_eq!(items(&fixture.result("semanticTokens/full", json!({}))["data"]).len(), 4 * 5);
    assert!(fixture.result("hover", json!({})).to_string().contains("fn F()"));
    assert!(items(&fixture.result("completion", json!({}))["items"]).iter().any(|it| it["label"] == "F"));
}
