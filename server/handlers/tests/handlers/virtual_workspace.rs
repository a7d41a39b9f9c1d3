//! Workspaces whose URIs are not `file:` ones.

use serde_json::json;

use crate::editor::{Editor, NONE, position};

const ROOT: &str = "vscode-vfs://github/owner/repo";
const MAIN: &str = "vscode-vfs://github/owner/repo/app/main.carbon";
const LIBRARY: &str = "vscode-vfs://github/owner/repo/my%20lib/lib.carbon";
const CONFIG: &str = "vscode-vfs://github/owner/repo/carbon-analyzer.toml";

const MAIN_TEXT: &str = "import library \"lib\";\nfn Run() -> i32 { return Answer(); }\n";
const LIBRARY_TEXT: &str = "library \"lib\";\nfn Answer() -> i32 { return 42; }\n";

fn is_import_missing(editor: &Editor, uri: &str) -> bool {
    editor.codes(uri).contains(&"ImportNotFound".to_owned())
}

#[test]
fn a_closed_file_is_imported_and_found_under_its_own_scheme() {
    for root in [ROOT, "memfs:", "memfs:/project", "file:///project", "file://server/share"] {
        let main = format!("{root}/app/main.carbon");
        let library = format!("{root}/my%20lib/lib.carbon");
        let mut editor = Editor::new(&[&format!("{root}/")], &[(&library, LIBRARY_TEXT)]);
        editor.open(&main, MAIN_TEXT);
        assert_eq!(editor.codes(&main), NONE);
        let target = editor.at("textDocument/definition", &main, 1, 26)[0].clone();
        assert_eq!(target["uri"], library);
        assert_eq!(target["range"]["start"], position(1, 3));
    }
}

#[test]
fn an_unsaved_edit_reaches_the_importer_until_its_document_is_closed() {
    let mut editor = Editor::new(&[ROOT], &[(LIBRARY, LIBRARY_TEXT)]);
    editor.open(MAIN, MAIN_TEXT);
    editor.open(LIBRARY, LIBRARY_TEXT);
    editor.replace(LIBRARY, 1, 3..9, "Question");
    assert_eq!(editor.codes(MAIN), ["NameNotFound"]);
    editor.close(LIBRARY);
    assert_eq!(editor.codes(MAIN), NONE);
}

#[test]
fn a_rename_edits_closed_files_too() {
    let mut editor = Editor::new(&[ROOT], &[(MAIN, MAIN_TEXT)]);
    editor.open(LIBRARY, LIBRARY_TEXT);
    let params = json!({ "textDocument": { "uri": LIBRARY }, "position": position(1, 4), "newName": "Reply" });
    let changes = editor.result("textDocument/rename", params)["changes"].clone();
    assert_eq!(changes[MAIN][0]["range"]["start"], position(1, 25));
    assert_eq!(changes[LIBRARY][0]["newText"], "Reply");
}

#[test]
fn reported_changes_to_files_and_folders_take_effect() {
    let editor = Editor::new(&[ROOT], &[]);
    editor.open(MAIN, MAIN_TEXT);
    assert!(is_import_missing(&editor, MAIN));
    editor.save(LIBRARY, LIBRARY_TEXT);
    assert_eq!(editor.codes(MAIN), NONE);
    editor.save(LIBRARY, "library \"lib\";\n");
    assert_eq!(editor.codes(MAIN), ["NameNotFound"]);
    editor.delete(&format!("{ROOT}/my%20lib"));
    assert!(is_import_missing(&editor, MAIN));
}

#[test]
fn the_configuration_applies_as_it_is_written_broken_and_deleted() {
    let editor = Editor::new(&[ROOT], &[(LIBRARY, LIBRARY_TEXT), (CONFIG, "exclude = ['my lib/']")]);
    editor.open(MAIN, MAIN_TEXT);
    assert!(is_import_missing(&editor, MAIN));
    editor.save(CONFIG, "\nexlude = []");
    assert_eq!(editor.codes(MAIN), NONE);
    let found = editor.diagnostics(CONFIG);
    assert!(found[0]["message"].as_str().unwrap().contains("unknown key `exlude`"), "{found:?}");
    assert_eq!(found[0]["range"]["start"]["line"], 1);
    editor.save(CONFIG, "exclude = ['lib.carbon']");
    assert!(is_import_missing(&editor, MAIN));
    editor.delete(CONFIG);
    assert_eq!(editor.codes(MAIN), NONE);
}

#[test]
fn other_file_systems_and_other_versions_of_a_file_stay_apart() {
    // A marker at the root of the disk is none of theirs.
    let editor = Editor::new(&[ROOT], &[("file:///carbon-analyzer.toml", "")]);
    editor.open(MAIN, MAIN_TEXT);
    editor.open("vscode-vfs://gitlab/owner/repo/lib.carbon", LIBRARY_TEXT);
    editor.open("file:///owner/repo/lib.carbon", LIBRARY_TEXT);
    editor.open(&format!("{LIBRARY}?ref=old"), LIBRARY_TEXT);
    assert!(is_import_missing(&editor, MAIN));
    editor.open(LIBRARY, LIBRARY_TEXT);
    assert_eq!(editor.codes(MAIN), NONE);
}
