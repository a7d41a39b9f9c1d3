use std::fs;

use serde_json::json;

use crate::client::{Client, codes, range};
use crate::support::Folder;

const BUFFER: &str = "untitled:Untitled-1";
const LIBRARY: &str = "library \"lib\";\nfn One() -> i32 { return 1; }\n";
const IMPORTER: &str = "import library \"lib\";\nfn Run() -> i32 { return One(); }\n";

#[test]
fn diagnostics_follow_the_typing() {
    let mut client = Client::without_workspace();
    client.open(BUFFER, "fn F() -> i32 {\n  return (2147483647 as i32) + 0;\n}\n");
    assert!(client.diagnostics(BUFFER).is_empty());

    client.edit(BUFFER, (1, 31), (1, 32), "1");
    let found = client.diagnostics(BUFFER);
    assert_eq!(codes(&found), ["CompileTimeIntegerOverflow"]);
    assert_eq!((&found[0]["severity"], &found[0]["range"]["start"]["line"]), (&json!(1), &json!(1)));

    // The second change counts in the text that the first has left.
    let changes = [(range((0, 0), (0, 0)), "\n"), (range((2, 29), (2, 30)), "-")];
    client.change(BUFFER, json!(changes.map(|(range, text)| json!({"range": range, "text": text}))));
    assert!(client.diagnostics(BUFFER).is_empty());

    client.change(BUFFER, json!([{"text": "fn F(n: i32) {}"}]));
    assert_eq!(client.diagnostics(BUFFER)[0]["severity"], 2);
    client.close(BUFFER);
    assert!(client.diagnostics(BUFFER).is_empty());
}

#[test]
fn labels_are_related_information() {
    let folder = Folder::with(&[("my lib.carbon", LIBRARY)]);
    let (mut client, uri) = (Client::in_folder(&folder), folder.uri("main.carbon"));
    client.open(&uri, "import library \"lib\";\nclass One {}\n");
    let location = &client.diagnostics(&uri)[0]["relatedInformation"][0]["location"];
    assert_eq!(*location, json!({"uri": folder.uri("my%20lib.carbon"), "range": range((1, 3), (1, 6))}));
}

#[test]
fn columns_count_in_the_negotiated_encoding() {
    for (offer, encoding, column) in [(json!(["utf-16"]), "utf-16", 18), (json!(["utf-8", "utf-16"]), "utf-8", 21)] {
        let mut client = Client::with_params(json!({"capabilities": {"general": {"positionEncodings": offer}}}));
        assert_eq!(client.capabilities["positionEncoding"], encoding);
        client.open(BUFFER, "fn F(unused s: str, unused n: i32) {}\nfn G() { F(\"é😀\", missing); }\n");
        assert_eq!(client.diagnostics(BUFFER)[0]["range"], range((1, column), (1, column + 7)));
        client.edit(BUFFER, (1, column), (1, column + 7), "5");
        assert!(client.diagnostics(BUFFER).is_empty());
        assert_eq!(client.at("textDocument/hover", BUFFER, 1, column)["range"], range((1, column), (1, column + 1)));
    }
}

#[test]
fn positions_out_of_bounds_or_inside_a_character_snap() {
    let mut client = Client::without_workspace();
    client.open(BUFFER, "// 😀\r\nclass A {}");
    client.edit(BUFFER, (0, 4), (0, 4), "x");
    client.edit(BUFFER, (0, 99), (0, 99), "y");
    client.edit(BUFFER, (7, 0), (9, 9), "\nalias B = missing;");
    let found = client.diagnostics(BUFFER);
    assert_eq!((codes(&found), &found[0]["range"]), (vec!["NameNotFound"], &range((2, 10), (2, 17))));
}

#[test]
fn lf_crlf_and_cr_end_a_line_and_nothing_else_does() {
    let mut client = Client::without_workspace();
    client.open(BUFFER, "// a\u{2028}b\u{85}c\u{C}\nclass A {}\r\nclass B {}\rclass C {}\nalias D = missing;\n");
    let found = client.diagnostics(BUFFER);
    assert_eq!(codes(&found), ["UnsupportedCrLineEnding", "NameNotFound"]);
    assert_eq!(found[1]["range"], range((4, 10), (4, 17)));

    client.edit(BUFFER, (1, 10), (3, 0), "\r\n");
    let found = client.diagnostics(BUFFER);
    assert_eq!((codes(&found), &found[0]["range"]), (vec!["NameNotFound"], &range((3, 10), (3, 17))));
}

#[test]
fn an_edit_reaches_the_files_that_import_it_until_it_is_dropped() {
    let folder = Folder::with(&[("libs/lib.carbon", LIBRARY)]);
    let (main, library) = (folder.uri("main.carbon"), folder.uri("libs/lib.carbon"));
    let mut client = Client::in_folder(&folder);
    client.open(&main, IMPORTER);
    client.open(&library, LIBRARY);
    assert!(client.diagnostics(&main).is_empty() && client.diagnostics(&library).is_empty());

    let seen = client.received.len();
    client.edit(&library, (1, 3), (1, 6), "Two");
    client.await_codes(&main, &["NameNotFound"]);
    assert_eq!(client.received[seen]["params"]["uri"], library, "the edited file comes first");
    client.close(&library);
    client.await_codes(&main, &[]);
}

#[test]
fn changes_on_disk_are_noticed_without_the_editor() {
    let folder = Folder::with(&[]);
    let (mut client, main) = (Client::in_folder(&folder), folder.uri("main.carbon"));
    client.open(&main, IMPORTER);
    client.await_codes(&main, &["ImportNotFound"]);
    folder.write("new/deep/lib.carbon", LIBRARY);
    client.await_codes(&main, &[]);
    folder.write("new/deep/lib.carbon", LIBRARY.replace("One", "Two"));
    client.await_codes(&main, &["NameNotFound"]);

    fs::rename(folder.path().join("new"), folder.path().join("renamed")).unwrap();
    folder.write("renamed/deep/lib.carbon", LIBRARY);
    client.await_codes(&main, &[]);
    fs::remove_dir_all(folder.path().join("renamed")).unwrap();
    client.await_codes(&main, &["ImportNotFound"]);
}

#[test]
fn a_change_that_the_editor_reports_holds_for_the_next_message() {
    let folder = Folder::with(&[("main.carbon", "stale")]);
    let (mut client, main) = (Client::in_folder(&folder), folder.uri("main.carbon"));
    client.open(&main, IMPORTER);
    client.await_codes(&main, &["ImportNotFound"]);
    folder.write("lib.carbon", LIBRARY);
    let changes = json!([{"uri": folder.uri("lib.carbon"), "type": 1}, {"uri": main, "type": 2}]);
    client.notify("workspace/didChangeWatchedFiles", json!({"changes": changes}));
    assert!(client.at("textDocument/hover", &main, 1, 26).to_string().contains("fn One() -> i32"));
}

#[test]
fn a_workspace_behind_a_symbolic_link_keeps_its_paths() {
    let folder = Folder::with(&[("real/lib.carbon", LIBRARY)]);
    std::os::unix::fs::symlink("real", folder.path().join("link")).unwrap();
    let (mut client, main) = (Client::without_workspace(), folder.uri("link/main.carbon"));
    client.open(&main, "import library \"lib\";\nclass One {}\n");
    assert_eq!(client.diagnostics(&main)[0]["relatedInformation"][0]["location"]["uri"], folder.uri("link/lib.carbon"));
}

#[test]
fn the_dialect_follows_the_text_unless_it_is_set() {
    let (mut client, june) = (Client::without_workspace(), "class A(T:! type);\n");
    client.open(BUFFER, "");
    for start in ["", "// AUTOUPDATE\n"] {
        client.change(BUFFER, json!([{"text": start}]));
        assert!(client.diagnostics(BUFFER).is_empty());
        for (text, dialect) in [(june, "2026-06"), ("class A(T: type);\n", "nightly"), (june, "2026-06")] {
            client.change(BUFFER, json!([{"text": format!("{start}{text}")}]));
            let document = json!({"textDocument": {"uri": BUFFER}});
            assert_eq!(client.result("textDocument/diagnostic", document.clone())["items"], json!([]));
            assert_eq!(client.result("carbon-analyzer/status", document)["dialect"], dialect);
            assert!(client.diagnostics(BUFFER).is_empty());
        }
    }

    let folder = Folder::with(&[("lib.carbon", &format!("{LIBRARY}{june}"))]);
    let (mut client, main) = (Client::in_folder(&folder), folder.uri("main.carbon"));
    client.open(&main, "");
    client.edit(&main, (0, 0), (0, 0), "import library \"lib\"; // Trailing.\nalias Used = A;\n");
    assert!(client.diagnostics(&main).is_empty(), "a tie");
    folder.write("lib.carbon", format!("{LIBRARY}{june}class B(T:! type);\n"));
    client.await_codes(&main, &["TrailingComment"]);

    let mut client = Client::with_params(json!({"capabilities": {}, "initializationOptions": {"language": "2026-06"}}));
    client.open(BUFFER, "class A {} // Trailing.\n");
    assert_eq!(codes(&client.diagnostics(BUFFER)), ["TrailingComment"]);
}

#[test]
fn core_is_taken_from_the_options_and_a_bad_one_is_reported() {
    let folder = Folder::with(&[("core/prelude.carbon", "package Core library \"prelude\";\nclass Marker {}\n")]);
    let start = |core| {
        let params = json!({"rootUri": folder.uri(""), "capabilities": {}, "initializationOptions": {"core": core}});
        let mut client = Client::with_params(params);
        client.open(BUFFER, "alias M = Core.Marker;\n");
        client
    };
    assert!(start("core").diagnostics(BUFFER).is_empty());
    let mut client = start("absent");
    assert_eq!(client.diagnostics(BUFFER).len(), 1);
    assert!(client.received.iter().any(|it| it["method"] == "window/showMessage" && it.to_string().contains("absent")));
}

#[test]
fn answers_stay_right_when_edits_outgrow_the_database() {
    let folder = Folder::with(&[("lib.carbon", LIBRARY)]);
    let (mut client, main) = (Client::in_folder(&folder), folder.uri("main.carbon"));
    client.open(&main, IMPORTER);
    assert!(client.diagnostics(&main).is_empty());
    // Each round leaves 12,000 new constants behind, so the database is replaced on the way.
    for round in 0..10 {
        let numbers: String = (0..12_000).map(|n| format!("{};\n", round * 12_000 + n)).collect();
        client.change(&main, json!([{"text": format!("{IMPORTER}fn F() {{ missing;\n{numbers}}}\n")}]));
        assert_eq!(codes(&client.diagnostics(&main)), ["NameNotFound"]);
    }
    client.wait_for(|messages| messages.iter().find(|message| message["method"] == "window/logMessage"));
    folder.write("lib.carbon", LIBRARY.replace("One", "Two"));
    client.await_codes(&main, &["NameNotFound", "NameNotFound"]);
}

#[test]
fn a_closed_importer_is_pushed_even_to_a_client_that_pulls() {
    let folder = Folder::with(&[("lib.carbon", LIBRARY), ("main.carbon", IMPORTER)]);
    let capabilities =
        json!({"textDocument": {"diagnostic": {}}, "workspace": {"diagnostics": {"refreshSupport": true}}});
    let mut client = Client::with_params(json!({"rootUri": folder.uri(""), "capabilities": capabilities}));
    let library = folder.uri("lib.carbon");
    let importer = folder.uri("main.carbon");
    client.open(&library, LIBRARY);
    client.result("textDocument/diagnostic", json!({"textDocument": {"uri": library}}));
    client.edit(&library, (1, 3), (1, 6), "Two");
    client.await_codes(&importer, &["NameNotFound"]);
    folder.write("main.carbon", IMPORTER.replace("One", "Two"));
    client.await_codes(&importer, &[]);
}
