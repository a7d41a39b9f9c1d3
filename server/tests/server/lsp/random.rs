//! Seeded tests. `CARBON_ROUNDS` multiplies their length, and `CARBON_SEED` picks another seed. `CARBON_CORPUS` names a
//! folder of Carbon files to use in place of `testdata` for the half-typed code.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::{env, fs};

use carbon_syntax::{SyntaxKind, parse_file};
use fastrand::Rng;
use serde_json::{Value, json};

use super::fixture::{capabilities, client_in, edited, items, position_of};
use crate::client::{Client, range};
use crate::support::{Folder, command_in, require_worker};

const AT_POSITION: [&str; 17] = [
    "rangeFormatting",
    "hover",
    "completion",
    "signatureHelp",
    "definition",
    "declaration",
    "typeDefinition",
    "implementation",
    "references",
    "documentHighlight",
    "prepareCallHierarchy",
    "prepareTypeHierarchy",
    "onTypeFormatting",
    "prepareRename",
    "rename",
    "codeAction",
    "selectionRange",
];
const OF_DOCUMENT: [&str; 6] =
    ["diagnostic", "formatting", "documentSymbol", "foldingRange", "semanticTokens/full", "inlayHint"];
const REFUSED: i64 = -32803;

fn setting(name: &str) -> Option<usize> {
    env::var(name).ok().map(|value| value.parse().expect("a number"))
}

pub(super) fn rng() -> Rng {
    Rng::with_seed(setting("CARBON_SEED").unwrap_or(0) as u64)
}

pub(super) fn rounds(count: usize) -> usize {
    count * setting("CARBON_ROUNDS").unwrap_or(1)
}

fn testdata() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../testdata")
}

fn carbon_files(folder: &Path) -> Vec<PathBuf> {
    let entries = ignore::WalkBuilder::new(folder).standard_filters(false).sort_by_file_name(Ord::cmp).build();
    entries
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.extension().is_some_and(|it| it == "carbon"))
        .collect()
}

/// The texts of each realistic program by name, with its folder.
pub(super) fn programs() -> Vec<(PathBuf, BTreeMap<String, String>)> {
    let mut programs: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
    for path in carbon_files(&testdata().join("programs")) {
        let name = path.file_name().unwrap().to_str().unwrap().to_owned();
        programs.entry(path.parent().unwrap().to_owned()).or_default().insert(name, fs::read_to_string(&path).unwrap());
    }
    programs.into_iter().collect()
}

pub(super) fn folder_with(texts: &BTreeMap<String, String>) -> Folder {
    Folder::with(&Vec::from_iter(texts.iter().map(|(name, text)| (name.as_str(), text.as_str()))))
}

fn tokens(text: &str, is_wanted: impl Fn(SyntaxKind) -> bool) -> Vec<std::ops::Range<usize>> {
    let tree = parse_file(text);
    tree.node()
        .tokens()
        .filter(|it| !it.range().is_empty() && is_wanted(it.kind()))
        .map(|it| it.range().into())
        .collect()
}

/// Parameters that suit every request.
fn params(uri: &str, text: &str, offset: usize) -> Value {
    let at = position_of(text, offset);
    json!({
        "textDocument": {"uri": uri}, "position": at, "positions": [at], "range": {"start": at, "end": at}, "newName": "Fresh",
        "ch": ";",
        "options": {"tabSize": 2, "insertSpaces": true},
        "context": {"includeDeclaration": true, "diagnostics": [], "triggerKind": 1, "isRetrigger": false},
    })
}

/// The answers to all requests about the document and about `offsets`. None may be an internal error.
fn answers(client: &mut Client, uri: &str, text: &str, offsets: &[usize]) -> Vec<(String, Value)> {
    let mut whole = params(uri, text, 0);
    whole["range"] = range((0, 0), (u32::MAX, 0));
    let of_document = OF_DOCUMENT.iter().chain(&["codeAction"]).map(|&method| (method, whole.clone()));
    let at_positions = offsets.iter().flat_map(|&offset| AT_POSITION.map(|method| (method, params(uri, text, offset))));
    let mut found = Vec::new();
    for (method, params) in of_document.chain(at_positions) {
        let label = format!("{method} at {}", params["position"]);
        let mut reply = client.request(&format!("textDocument/{method}"), params);
        assert!(reply["error"].is_null() || reply["error"]["code"] == REFUSED, "{label}: {reply}\n{text}");
        if let (true, [item]) = (method == "prepareCallHierarchy", items(&reply["result"])) {
            for direction in ["incoming", "outgoing"] {
                found.push((
                    label.clone(),
                    client.result(&format!("callHierarchy/{direction}Calls"), json!({"item": item})),
                ));
            }
        }
        reply["id"].take();
        found.push((label, reply));
        client.received.retain(|message| message.get("method").is_some());
    }
    found
}

#[test]
fn every_request_is_answered_all_over_a_wreck() {
    for text in ["(}var(", "", "class C { fn F[T:! (self", "fn F() { let é: i32 = \"😀 + ; if (x) { y. }"] {
        let (mut client, uri) = (Client::without_workspace(), "untitled:Untitled-1");
        client.open(uri, text);
        answers(&mut client, uri, text, &Vec::from_iter((0..=text.len()).filter(|&at| text.is_char_boundary(at))));
        assert_eq!(client.diagnostics(uri).is_empty(), text.is_empty());
    }
}

#[test]
fn every_request_is_answered_in_half_typed_code() {
    let (mut rng, folder) = (rng(), Folder::with(&[]));
    let (mut client, uri) = (client_in(&folder, capabilities()), folder.uri("typed.carbon"));
    let corpus = env::var_os("CARBON_CORPUS").map_or_else(testdata, PathBuf::from);
    for path in carbon_files(&corpus) {
        let whole = String::from_utf8_lossy(&fs::read(&path).unwrap()).replace('\r', "");
        let all = tokens(&whole, |_| true);
        for _ in 0..rounds(usize::from(!all.is_empty())) {
            let token = rng.choice(&all).unwrap().clone();
            let (text, place) = match rng.u8(..3) {
                0 => (whole[..token.end].to_owned(), token.end),
                1 => (whole[..whole.floor_char_boundary(rng.usize(token.clone()))].to_owned(), token.start),
                _ => (format!("{}{}", &whole[..token.start], &whole[token.end..]), token.start),
            };
            client.received.clear();
            client.open(&uri, &text);
            answers(&mut client, &uri, &text, &[place, text.floor_char_boundary(rng.usize(..=text.len()))]);
        }
    }
}

/// An edit as a user might make it: it deletes or doubles a token or a line, or puts one name in place of another.
fn random_edit(rng: &mut Rng, text: &str) -> Value {
    let (all, names) = (tokens(text, |_| true), tokens(text, |kind| kind == SyntaxKind::Ident));
    let mut pick = |list: &[std::ops::Range<usize>]| rng.choice(list).cloned().unwrap_or(0..0);
    let (token, name, other) = (pick(&all), pick(&names), pick(&names));
    let line = text[..token.start].rfind('\n').map_or(0, |at| at + 1)
        ..text[token.start..].find('\n').map_or(text.len(), |at| token.start + at + 1);
    let (replaced, new_text) = match rng.u8(..5) {
        0 => (token, ""),
        1 => (token.start..token.start, &text[token]),
        2 => (line, ""),
        3 => (line.start..line.start, &text[line]),
        _ => (name, &text[other]),
    };
    json!({"range": {"start": position_of(text, replaced.start), "end": position_of(text, replaced.end)}, "newText": new_text})
}

/// Deletes, restores or moves a file that is not open, and tells the server as an editor would.
fn random_disk_change(rng: &mut Rng, client: &mut Client, folder: &Folder, name: &str, text: &str) {
    let places = [name.to_owned(), format!("moved/{name}")];
    places.iter().for_each(|place| _ = fs::remove_file(folder.path().join(place)));
    if let Some(place) = places.get(rng.usize(..3)) {
        folder.write(place, text);
    }
    client.notify(
        "workspace/didChangeWatchedFiles",
        json!({"changes": places.map(|it| json!({"uri": folder.uri(&it), "type": 2}))}),
    );
}

#[test]
fn answers_after_edits_equal_those_of_a_new_server() {
    require_worker();
    let mut rng = rng();
    for (_, originals) in programs() {
        let folder = folder_with(&originals);
        let (mut client, mut open) = (client_in(&folder, capabilities()), BTreeMap::<String, String>::new());
        for _ in 0..rounds(2) {
            for _ in 0..6 {
                let (name, original) = rng.choice(&originals).unwrap();
                let uri = folder.uri(name);
                match (open.get_mut(&uri), rng.u8(..6)) {
                    (None, 0 | 1) => random_disk_change(&mut rng, &mut client, &folder, name, original),
                    (None, _) => client.open(&uri, open.entry(uri.clone()).or_insert(original.clone())),
                    (Some(_), 0) => client.close(&open.remove_entry(&uri).unwrap().0),
                    (Some(text), 1) => {
                        text.clone_from(original);
                        client.change(&uri, json!([{"text": text}]));
                    }
                    (Some(text), _) => {
                        let edit = random_edit(&mut rng, text);
                        client.change(&uri, json!([{"range": edit["range"], "text": edit["newText"]}]));
                        *text = edited(text, &[edit]);
                        client.diagnostics(&uri);
                    }
                }
            }
            let mut fresh = client_in(&folder, capabilities());
            open.iter().for_each(|(uri, text)| fresh.open(uri, text));
            for (uri, text) in &open {
                let names = tokens(text, |kind| kind == SyntaxKind::Ident);
                let offsets = Vec::from_iter(rng.choose_multiple(names, 3).into_iter().map(|name| name.end));
                let [ours, theirs] = [&mut client, &mut fresh].map(|client| {
                    let mut view = params(uri, text, offsets.first().copied().unwrap_or(0));
                    view["view"] = json!("llvm-ir");
                    let mut reply = client.request("carbon-analyzer/codeView", view);
                    [
                        vec![("codeView".to_owned(), json!([reply["result"]["text"].take(), reply["error"].take()]))],
                        answers(client, uri, text, &offsets),
                    ]
                    .concat()
                });
                ours.iter().zip(&theirs).for_each(|(ours, theirs)| assert_eq!(ours, theirs, "{uri} in {open:#?}"));
                client.await_diagnostics(uri, items(&theirs[1].1["result"]["items"]));
            }
        }
    }
}

#[test]
fn programs_check_clean_and_run_the_same_after_random_renames() {
    require_worker();
    let mut rng = rng();
    for (source, mut texts) in programs() {
        let folder = folder_with(&texts);
        let mut client = client_in(&folder, capabilities());
        texts.iter().for_each(|(name, text)| client.open(&folder.uri(name), text));
        let findings = |folder: &Folder| folder.check(&["--language=2026-06", "--allow=order-dependent", "."]);
        let (before, mut accepted) = (findings(&folder), 0);
        for round in 0..rounds(24) {
            let (name, text) = rng.choice(&texts).unwrap();
            let names = tokens(text, |kind| kind == SyntaxKind::Ident);
            let [target, other] = [(); 2].map(|()| rng.choice(&names).unwrap().clone());
            // A name that is in use may be refused. A new one may be only if the symbol is not the program's own.
            let (mut params, is_taken) = (params(&folder.uri(name), text, target.start), round % 2 == 1);
            params["newName"] = if is_taken { json!(&text[other]) } else { json!(format!("Renamed{round}")) };
            let reply = client.request("textDocument/rename", params);
            let Some(changes) = reply["result"]["changes"].as_object() else {
                let is_foreign =
                    ["set by `Core", "entry point", "is a package"].iter().any(|it| reply.to_string().contains(it));
                let is_in_header = ["package ", "import ", "impl package "]
                    .iter()
                    .any(|it| text[..target.end].lines().last().unwrap().starts_with(it));
                assert!(
                    reply["error"]["code"] == REFUSED && (is_taken || is_foreign || is_in_header),
                    "`{}` in {source:?}: {reply}",
                    &text[target]
                );
                continue;
            };
            accepted += 1;
            for (name, text) in &mut texts {
                *text = edited(text, changes.get(&folder.uri(name)).map_or(&[], items));
                client.change(&folder.uri(name), json!([{"text": text}]));
            }
        }
        assert!(accepted > 0, "{source:?}");

        let renamed = folder_with(&texts);
        assert_eq!(findings(&renamed), before, "{texts:#?}");
        let input = fs::File::open(source.join("input.txt")).map_or(Stdio::null(), Stdio::from);
        let mut run = command_in(renamed.path(), &["run", "--language=2026-06", "--whole-program", "-O0"]);
        let output = run.args(texts.keys()).stdin(input).output().unwrap();
        assert_eq!(
            String::from_utf8_lossy(&output.stdout),
            fs::read_to_string(source.join("expected.txt")).unwrap(),
            "{texts:#?}"
        );
    }
}
