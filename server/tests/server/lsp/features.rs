use serde_json::{Value, json};

use crate::client::{Client, range};

const BUFFER: &str = "untitled:Untitled-1";
const CURSOR: &str = "<|>";

/// The result of a request at the cursor in `fixture`.
fn request_at_cursor(method: &str, fixture: &str) -> Value {
    let before = &fixture[..fixture.find(CURSOR).unwrap()];
    let (line, column) = (before.matches('\n').count(), before.rsplit('\n').next().unwrap().encode_utf16().count());
    let mut client = Client::without_workspace();
    client.open(BUFFER, &fixture.replace(CURSOR, ""));
    client.at(method, BUFFER, line as u32, column as u32)
}

/// Checks the first block of the hover.
#[track_caller]
fn check_hover(fixture: &str, code: &str) {
    let hover = request_at_cursor("textDocument/hover", fixture);
    let first_block = hover["contents"]["value"].as_str().and_then(|text| text.split("\n\n").next());
    assert_eq!(first_block, Some(format!("```carbon\n{code}\n```").as_str()));
}

#[test]
fn hover_on_an_operator_shows_the_result() {
    let fixture = "fn F() -> i32 { return 6 <|>* 7; }";
    check_hover(fixture, "Core.IntLiteral = 42 (0x2A)");
    assert_eq!(request_at_cursor("textDocument/hover", fixture)["range"], range((0, 23), (0, 28)));
    check_hover("let a: i8 = (1 as i8) <|>- 3;", "i8 = -2 (0xFE)");
    check_hover("let a: i8 = 1 <|>- 32;", "Core.IntLiteral = -31 (-0x1F)");
    check_hover("fn F(n: i32) -> bool { return n <|>< 1; }", "bool");
}

#[test]
fn hover_on_a_name_shows_its_type_and_value() {
    check_hover("fn F() -> i32 { let n: i32 = 6 * 7; return <|>n; }", "let n: i32 = 42 (0x2A)");
    check_hover("fn F() { var <|>x: f64 = 1.5; x = 2.5; }", "var x: f64 = 1.5");
    check_hover("// The limit.\nlet Max: u8 = 255;\nfn F() -> u8 { return M<|>ax; }", "let Max: u8 = 255 (0xFF)");
    check_hover("class P { var <|>x: i32; }", "var P.x: i32");
    check_hover("class P { var x: i32; }\nfn F(p: P) -> i32 { return p.<|>x; }", "var P.x: i32");
}

#[test]
fn hover_on_a_declared_name_shows_its_header_and_comment() {
    let add = "// Adds.\n//\n// Twice.\nfn Add(\n    a: i32,\n    b: i32) -> i32 { return a + b; }\n";
    for fixture in [format!("{add}fn F() -> i32 {{ return <|>Add(1, 2); }}"), add.replace("fn Add", "fn <|>Add")] {
        let hover = request_at_cursor("textDocument/hover", &fixture);
        let expected = "```carbon\nfn Add(a: i32, b: i32) -> i32\n```\n\nAdds.\n\nTwice.";
        assert!(hover["contents"]["value"].as_str().unwrap().starts_with(expected), "{hover}");
    }
    check_hover("base class Box(T:! type) { var item: T; }\nalias B = <|>Box(i32);", "base class Box(T:! type)");

    let builtin = request_at_cursor("textDocument/hover", "fn <|>Div(a: i32, b: i32) -> i32 = \"int.sdiv\";");
    assert!(builtin["contents"]["value"].as_str().unwrap().contains("```\n\nThe builtin `int.sdiv`. "), "{builtin}");
}

#[test]
fn neither_a_comment_nor_a_string_can_open_or_leave_a_fence() {
    let hover = request_at_cursor("textDocument/hover", "// ```` [x](command:run)\nfn <|>F(n: N(\"````\"));");
    let expected = "`````carbon\nfn F(n: N(\"````\"))\n`````\n\n\\`\\`\\`\\` \\[x\\](command\\:run)";
    assert_eq!(hover["contents"]["value"], expected);
}

#[test]
fn hover_is_plain_for_a_client_without_markdown_and_absent_where_nothing_is() {
    let mut client = Client::with_params(json!({"capabilities": {}}));
    client.open(BUFFER, "fn F() -> i32 {\n  return 1 +\n  // Comment.\n  2;\n}\n");
    assert_eq!(
        client.at("textDocument/hover", BUFFER, 0, 3)["contents"],
        json!({"kind": "plaintext", "value": "fn F() -> i32"})
    );
    for (uri, line, character) in [(BUFFER, 1, 3), (BUFFER, 2, 7), (BUFFER, 99, 0), ("untitled:closed", 0, 0)] {
        assert_eq!(client.at("textDocument/hover", uri, line, character), Value::Null, "{line}:{character}");
    }
}
