//! Workspaces written as one text, with marks for the cursor and for the expected ranges.
//!
//! A line `//- NAME` begins a file, and text before the first such line is `main.carbon`. `<|>` is the cursor, whose
//! file is the only one that is opened. `«` and `»` enclose a range.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::client::{Client, action_literals, position};
use crate::support::Folder;

const CURSOR: &str = "<|>";

pub struct Fixture {
    pub client: Client,
    pub folder: Folder,
    /// Without marks, by name.
    pub texts: BTreeMap<String, String>,
    pub uri: String,
    pub cursor: Value,
    marked: Vec<String>,
}

/// What a full-featured editor declares, but for pulling diagnostics.
pub fn capabilities() -> Value {
    json!({"textDocument": {
        "completion": {"completionItem": {"snippetSupport": true, "documentationFormat": ["markdown"]}},
        "signatureHelp": {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": true}}},
        "codeAction": action_literals(),
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
    }})
}

pub fn client_in(folder: &Folder, capabilities: Value) -> Client {
    Client::with_params(json!({
        "workspaceFolders": [{"uri": folder.uri(""), "name": "test"}],
        "capabilities": capabilities,
        "initializationOptions": {"language": "2026-06"},
    }))
}

pub fn position_of(text: &str, offset: usize) -> Value {
    let before = &text[..offset];
    position(before.matches('\n').count() as u32, before.rsplit('\n').next().unwrap().encode_utf16().count() as u32)
}

pub fn offset_of(text: &str, position: &Value) -> usize {
    let start: usize = text.split_inclusive('\n').take(position["line"].as_u64().unwrap() as usize).map(str::len).sum();
    let units: Vec<_> = text[start..].encode_utf16().take(position["character"].as_u64().unwrap() as usize).collect();
    start + String::from_utf16(&units).unwrap().len()
}

pub fn text_in<'a>(text: &'a str, range: &Value) -> &'a str {
    &text[offset_of(text, &range["start"])..offset_of(text, &range["end"])]
}

pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// Applies `TextEdit`s as the protocol says.
pub fn edited(text: &str, edits: &[Value]) -> String {
    let mut edits = edits.to_vec();
    edits.sort_by_key(|edit| offset_of(text, &edit["range"]["start"]));
    let (mut result, mut copied) = (String::new(), 0);
    for edit in edits {
        result += &text[copied..offset_of(text, &edit["range"]["start"])];
        result += edit["newText"].as_str().unwrap();
        copied = offset_of(text, &edit["range"]["end"]);
    }
    result + &text[copied..]
}

fn files_of(fixture: &str) -> Vec<(String, String)> {
    let mut files = vec![("main.carbon".to_owned(), String::new())];
    for line in fixture.split_inclusive('\n') {
        match line.strip_prefix("//- ") {
            Some(name) => files.push((name.trim().to_owned(), String::new())),
            None => files.last_mut().unwrap().1 += line,
        }
    }
    files.retain(|(_, text)| !text.trim().is_empty());
    files
}

fn without_marks(text: &str) -> String {
    text.replace(CURSOR, "").replace(['«', '»'], "")
}

impl Fixture {
    pub fn new(fixture: &str) -> Fixture {
        let (folder, mut texts, mut marked, mut cursor) = (Folder::with(&[]), BTreeMap::new(), Vec::new(), None);
        for (name, with_marks) in files_of(fixture) {
            let text = without_marks(&with_marks);
            let place = |at: usize| position_of(&text, without_marks(&with_marks[..at]).len());
            for ((start, _), (end, _)) in with_marks.match_indices('«').zip(with_marks.match_indices('»')) {
                marked.push(show(&name, &json!({"start": place(start), "end": place(end)})));
            }
            cursor = cursor.or(with_marks.find(CURSOR).map(|at| (name.clone(), place(at))));
            folder.write(&name, &text);
            texts.insert(name, text);
        }
        let (name, cursor) = cursor.expect("the fixture has a cursor");
        let (mut client, uri) = (client_in(&folder, capabilities()), folder.uri(&name));
        client.open(&uri, &texts[&name]);
        Fixture { client, folder, texts, uri, cursor, marked }
    }

    fn name_of<'a>(&self, uri: &'a str) -> &'a str {
        uri.strip_prefix(&self.folder.uri("")).unwrap_or(uri)
    }

    /// That of the open file.
    pub fn text(&self) -> &str {
        &self.texts[self.name_of(&self.uri)]
    }

    /// The whole reply to a request about the open file and the cursor.
    pub fn request(&mut self, method: &str, mut params: Value) -> Value {
        (params["textDocument"], params["position"]) = (json!({"uri": self.uri}), self.cursor.clone());
        self.client.request(&format!("textDocument/{method}"), params)
    }

    #[track_caller]
    pub fn result(&mut self, method: &str, params: Value) -> Value {
        let mut reply = self.request(method, params);
        assert!(reply.get("error").is_none(), "{reply}");
        reply["result"].take()
    }

    /// Checks that the locations, or the ranges in the open file, are exactly the marked ones.
    #[track_caller]
    pub fn assert_marked(&self, locations: &[Value]) {
        let shown = |it: &Value| show(self.name_of(it["uri"].as_str().unwrap_or(&self.uri)), &it["range"]);
        let (mut found, mut marked): (Vec<_>, _) = (locations.iter().map(shown).collect(), self.marked.clone());
        found.sort();
        marked.sort();
        assert_eq!(found, marked, "{:#?}", self.texts);
    }

    /// Applies a `WorkspaceEdit` to the disk and to the open file.
    pub fn apply(&mut self, edit: &Value) {
        for (uri, edits) in edit["changes"].as_object().unwrap_or_else(|| panic!("{edit}")) {
            let name = self.name_of(uri).to_owned();
            let text = edited(&self.texts[&name], items(edits));
            self.folder.write(&name, &text);
            if self.client.is_open(uri) {
                self.client.change(uri, json!([{"text": text}]));
            }
            self.texts.insert(name, text);
        }
    }

    /// The codes of the open file's errors.
    pub fn errors(&mut self) -> Vec<String> {
        let errors = self.client.diagnostics(&self.uri).into_iter().filter(|it| it["severity"] == 1);
        errors.map(|error| error["code"].as_str().unwrap().to_owned()).collect()
    }
}

fn show(name: &str, range: &Value) -> String {
    let (start, end) = (&range["start"], &range["end"]);
    format!("{name} {}:{}-{}:{}", start["line"], start["character"], end["line"], end["character"])
}
