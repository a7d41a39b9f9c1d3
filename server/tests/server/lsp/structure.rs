use serde_json::{Value, json};

use super::fixture::{Fixture, client_in, edited, items, offset_of, text_in};
use crate::client::{position, range};
use crate::support::Folder;

const SAMPLE: &str = "namespace N;\nclass N.C(T:! type) {\n  var x: i32;\n  fn M(self);\n  impl as Core.Copy { fn Op(self) -> Self; }\n}\n\
    fn N.C(T:! type).M(self) {}\nchoice E { A }\nlet (a: i32, _: i32) = (1, 2);\n";

#[test]
fn document_symbols_nest_as_the_declarations_do() {
    fn show(symbols: &Value, text: &str) -> String {
        let one = |it: &Value| {
            assert!(text_in(text, &it["range"]).contains(text_in(text, &it["selectionRange"])));
            format!("{} {}[{}]", it["name"].as_str().unwrap(), it["kind"], show(&it["children"], text))
        };
        Vec::from_iter(items(symbols).iter().map(one)).join(", ").replace("[]", "")
    }
    let mut fixture = Fixture::new(&format!("{SAMPLE}<|>"));
    let symbols = fixture.result("documentSymbol", json!({}));
    assert_eq!(show(&symbols, SAMPLE), "N 3, N.C 5[x 8, M 6, impl as Core.Copy 19[Op 6]], N.C.M 6, E 10[A 22], a 14");
    assert_eq!(symbols[1]["detail"], "class N.C(T:! type)");

    let mut plain = client_in(&fixture.folder, json!({}));
    plain.open(&fixture.uri, SAMPLE);
    let flat = plain.result("textDocument/documentSymbol", json!({"textDocument": {"uri": fixture.uri}}));
    assert_eq!(
        (&flat[2]["name"], &flat[2]["containerName"], &flat[2]["location"]["uri"]),
        (&json!("x"), &json!("N.C"), &json!(fixture.uri))
    );
}

#[test]
fn workspace_symbols_need_no_open_file_and_put_the_best_fit_first() {
    let folder = Folder::with(&[
        ("a.carbon", "fn ParseHeader();\nclass Parser { fn Parse(); }\n"),
        ("sub/b.carbon", "fn Reparse();\nfn TryParse();\n"),
    ]);
    let mut client = client_in(&folder, json!({}));
    let mut find = |query| {
        let found = client.result("workspace/symbol", json!({"query": query}));
        Vec::from_iter(items(&found).iter().map(|it| it["name"].as_str().unwrap().to_owned()))
    };
    assert_eq!(find("Parse"), ["Parse", "Parser", "ParseHeader", "TryParse"]);
    assert_eq!(find("parser.p"), ["Parser.Parse"], "an editor filters by the name again");
    assert_eq!(find("Optional")[0], "Optional");
}

#[test]
fn brackets_comments_imports_and_block_strings_fold() {
    let text = "import Core library \"io\";\nimport Core library \"range\";\n// One.\n// Two.\n\n// Alone.\nfn F(a: i32,\n     b: i32) {\n  if (true) {\n    '''\n    text\n    ''';\n  } else {\n  }\n}\n<|>";
    let folds = Fixture::new(text).result("foldingRange", json!({}));
    let show = |it: &Value| format!("{}-{}{}", it["startLine"], it["endLine"], it["kind"].as_str().unwrap_or_default());
    assert_eq!(
        Vec::from_iter(items(&folds).iter().map(show)),
        ["0-1imports", "2-3comment", "6-7", "7-13", "8-11", "9-11"]
    );
}

#[test]
fn a_selection_grows_from_the_word_to_the_file() {
    let mut fixture = Fixture::new("class C { fn F(n: i32) { G(n<|>, 1 + 2); } }\n");
    let mut step = fixture.result("selectionRange", json!({"positions": [fixture.cursor]}))[0].take();
    let mut texts = Vec::new();
    while !step.is_null() {
        texts.push(text_in(fixture.text(), &step["range"]));
        step = step["parent"].take();
    }
    assert_eq!(texts[..5], ["n", "G(n, 1 + 2)", "G(n, 1 + 2);", "{ G(n, 1 + 2); }", "fn F(n: i32) { G(n, 1 + 2); }"]);
    assert_eq!(texts.last(), Some(&fixture.text()));
}

/// Each token as its text, type and modifiers.
fn tokens(fixture: &mut Fixture, method: &str, params: Value) -> Vec<String> {
    let (data, legend) =
        (fixture.result(method, params), &fixture.client.capabilities["semanticTokensProvider"]["legend"]);
    let numbers: Vec<u32> = serde_json::from_value(data["data"].clone()).unwrap();
    let (mut line, mut column) = (0, 0);
    let show = |&[lines, columns, length, kind, bits]: &[u32; 5]| {
        (line, column) = (line + lines, columns + if lines == 0 { column } else { 0 });
        let text = &fixture.text()[offset_of(fixture.text(), &position(line, column))..][..length as usize];
        let modifiers = items(&legend["tokenModifiers"]).iter().zip(0..).filter(|(_, bit)| bits >> bit & 1 == 1);
        let words = [&legend["tokenTypes"][kind as usize]].into_iter().chain(modifiers.map(|it| it.0));
        words.fold(text.to_owned(), |shown, word| format!("{shown} {}", word.as_str().unwrap()))
    };
    numbers.as_chunks().0.iter().map(show).collect()
}

#[test]
fn semantic_tokens_say_what_each_name_is() {
    let mut fixture = Fixture::new(
        "class C { var x: i32; fn M(self); }\nfn F[T:! Core.Copy](c: C*) {\n  \"é😀\"; c->x = 1; c->M();\n  let n: i32 = 1;\n}<|>",
    );
    let all = tokens(&mut fixture, "semanticTokens/full", json!({}));
    let expected = [
        "C class declaration",
        "x property declaration",
        "M method declaration",
        "F function declaration",
        "T typeParameter declaration",
        "Copy interface defaultLibrary",
        "c parameter declaration readonly",
        "C class",
        "c parameter readonly",
        "x property modification",
        "c parameter readonly",
        "M method",
        "n variable declaration readonly",
    ];
    assert_eq!(all, expected);
    assert_eq!(tokens(&mut fixture, "semanticTokens/range", json!({"range": range((2, 0), (2, 99))})), expected[8..12]);
}

#[test]
fn a_document_or_a_range_is_formatted_with_its_own_line_endings() {
    let text = "fn F( ) {\r\nF( );\r\n      F( );\r\n}\r\n";
    let (mut fixture, options) = (Fixture::new(&format!("{text}<|>")), json!({"tabSize": 8, "insertSpaces": false}));
    let whole = fixture.result("formatting", json!({"options": options}));
    assert_eq!(edited(text, items(&whole)), "fn F() {\r\n  F();\r\n  F();\r\n}\r\n");
    let part = fixture.result("rangeFormatting", json!({"options": options, "range": range((2, 0), (2, 11))}));
    assert_eq!(edited(text, items(&part)), "fn F( ) {\r\nF( );\r\n  F();\r\n}\r\n");
    assert_eq!(
        Fixture::new(&format!("// AUTOUPDATE\n{text}<|>")).result("formatting", json!({"options": options})),
        json!([])
    );
}
