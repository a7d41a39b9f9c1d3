//! Errors that teach, and those of code that is being typed.

use serde_json::json;

use super::fixes::{applied, check};
use super::fixture::{Fixture, text_in};

/// Checks that the text has one error, and that the action leaves none.
#[track_caller]
fn teaches(text: &str, code: &str, words: &str, title: &str, expected: &str) {
    let mut fixture = Fixture::new(text);
    let errors: Vec<_> =
        fixture.client.diagnostics(&fixture.uri).into_iter().filter(|it| it["severity"] == 1).collect();
    assert!(
        matches!(&errors[..], [it] if it["code"] == code && it["message"].to_string().contains(words)),
        "{errors:#?}"
    );
    check(text, title, expected);
}

#[test]
fn a_habit_in_the_syntax_has_a_quick_fix() {
    let text = "fn F(a: i32) -> bool { return a > 0 <|>&& a < 9; }";
    teaches(text, "BinaryOperatorRequiresWhitespace", "`and`", "Write `and`", "a > 0 and a < 9");
    let text = "fn F(ref a: i32) { a<|>=-1; }";
    teaches(text, "BinaryOperatorRequiresWhitespace", "space", "Add spaces around `=`", "a = -1");
    check(
        "// Top.\n\nfn F() {\n  F(); <|>/* See http://x. */\n}",
        "Write `//` comments",
        "  // See http://x.\n  F();\n",
    );
}

#[test]
fn a_binding_gets_the_type_that_it_lacks() {
    let head = "package Geo;\nclass P {}\nfn Make() -> P;\nfn F(unused all: array(u8, 2)) {\n";
    for (statement, binding) in [
        ("let <|>x = 1; let _: i64 = x;", "x: i32"),
        ("var <|>x = 1.5; x = 2.0;", "x: f64"),
        ("let <|>x = Make(); let _: P = x;", "x: P"),
        ("let (<|>x, _: bool) = ('a', true); x;", "x: char"),
        ("var a: array(u8, 2) = (1, 2); for (<|>x in a) { x; }", "x: u8"),
    ] {
        teaches(&format!("{head}{statement}\n}}"), "NameNotFound", binding, &format!("Write `{binding}`"), binding);
    }
    teaches(
        "let <|>Limit = 10;\nlet Twice: i32 = Limit * 2;",
        "NameNotFound",
        "type",
        "Write `Limit: i32`",
        "let Limit: i32",
    );
    assert_eq!(Fixture::new("fn F() { var <|>x; x = 1; }").errors(), ["NameNotFound"]);
}

#[test]
fn a_change_through_plain_self_leads_to_ref_self() {
    for (statement, code) in [
        ("self.x = 1;", "AssignmentToNonAssignable"),
        ("self.x += 1;", "ValueForRefParam"),
        ("self.Reset();", "ValueForRefParam"),
    ] {
        let text = format!("class C {{ var x: i32; fn Reset(ref self); fn Set(self) {{ {statement} }} }}");
        let mut fixture = Fixture::new(&format!("<|>{text}"));
        let column =
            fixture.client.diagnostics(&fixture.uri)[0]["range"]["start"]["character"].as_u64().unwrap() as usize;
        let text = format!("{}<|>{}", &text[..column], &text[column..]);
        teaches(&text, code, "`ref self`", "Write `ref self`", "fn Set(ref self)");
    }
}

#[test]
fn names_of_other_languages_lead_to_carbons() {
    let text = "import Core library \"io\";\nfn Run() { Core.Print(<|>\"text\"); }";
    teaches(text, "ConversionFailure", "`Core.PrintStr`", "Write `PrintStr`", "Core.PrintStr(\"text\")");
    teaches("fn F(n: <|>int) -> i64 { return n; }", "NameNotFound", "`i32`", "Write `i32`", "n: i32");
    teaches("fn F(n: <|>usize) -> u64 { return n; }", "NameNotFound", "`u64`", "Write `u64`", "n: u64");
    let text = "class C { var x: i32; fn Get(<|>&self) -> i32 { return self.x; } }";
    teaches(text, "NameNotFound", "no `&`", "Write `self`", "fn Get(self)");
    let mut fixture = Fixture::new("class C { var x: i32; fn F(unused self) { <|>this->x; } }");
    assert!(fixture.client.diagnostics(&fixture.uri)[0]["message"].to_string().contains("`self`"));
}

#[test]
fn a_note_gives_carbons_way_where_no_fix_can() {
    for (text, words) in [
        ("fn F(x: u32) -> bool { return not x; }", "`^x`"),
        ("fn F(unused x: &i32) {}", "`Type*`"),
        ("fn F() { let n: i32 = 3; var unused a: array(i32, n); }", "`alias"),
        ("fn F() -> f32 { return .5f; }", "`(0.5 as f32)`"),
    ] {
        let mut fixture = Fixture::new(&format!("<|>{text}"));
        let message = fixture.client.diagnostics(&fixture.uri)[0]["message"].to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_missing_semicolon_is_marked_where_it_is_missing() {
    let text = "fn F() -> i32 {\n  var n: i32 = 17<|>\n\n  return n;\n}\n";
    let mut fixture = Fixture::new(text);
    let [error] = &fixture.client.diagnostics(&fixture.uri)[..] else { panic!("there should be one error") };
    assert_eq!(
        (text_in(fixture.text(), &error["range"]), &error["message"]),
        ("17", &json!("expected `;` after `17`"))
    );
    check(text, "Add `;`", "17;\n");
    let (text, errors) = applied("fn F(n: i32) -> i32 {\n  n + 1<|>\n}\n", "Return this value");
    assert_eq!((text.as_str(), errors.len()), ("fn F(n: i32) -> i32 {\n  return n + 1;\n}\n", 0));
}

#[test]
fn retyping_a_statement_puts_no_error_on_another_line() {
    let statement = "total = total * 2 + step;";
    let around = |typed: &str| {
        format!("fn F(step: i32) -> i32 {{\n  var total: i32 = 0;\n  {typed}\n  total += step;\n  return total;\n}}\n")
    };
    let mut fixture = Fixture::new(&around("<|>"));
    for length in 1..=statement.len() {
        fixture.client.change(&fixture.uri, json!([{"text": around(&statement[..length])}]));
        for found in fixture.client.diagnostics(&fixture.uri) {
            assert_eq!(found["range"]["start"]["line"], 2, "{}: {found}", &statement[..length]);
        }
    }
}

#[test]
fn fixes_keep_the_type_of_a_suffix_and_mark_no_foreign_declaration() {
    let text = "fn F() -> i64 {\n  int k = 1;\n  return ~0u8;\n}\n";
    let folder = crate::support::Folder::with(&[("a.carbon", text)]);
    folder.run(&["check", "--fix"]).success();
    assert_eq!(folder.read("a.carbon"), "fn F() -> i64 {\n  var unused k: i32 = 1;\n  return ^(0 as u8);\n}\n");
}

#[test]
fn habits_inside_each_other_are_fixed_as_they_were_meant() {
    for (written, fixed) in [
        ("return a || b && !a || !!b;", "return a or (b and not a) or not (not b);"),
        ("return a && b && a || !a != !b;", "return (a and b and a) or (not a) != (not b);"),
        ("return a ? /* why */ b : !b;", "// why\n  return if a then b else not b;"),
        ("bool /* why */ c = a; return b && c;", "// why\n  var c: bool = a; return b and c;"),
        (
            "let n = 2000000000i64; return a or b or n * 2 > 0;",
            "let n: i64 = (2000000000 as i64); return a or b or n * 2 > 0;",
        ),
        ("let v = [a, b]; return v[1];", "let v: array(bool, 2) = (a, b); return v[1];"),
        ("auto c = a; return b && c;", "var c: bool = a; return b and c;"),
    ] {
        let function = |body: &str| format!("fn F(a: bool, b: bool) -> bool {{\n  {body}\n}}\n");
        let folder = crate::support::Folder::with(&[("a.carbon", &function(written))]);
        folder.run(&["check", "--fix", "--language=2026-06", "--allow=constant-comparison"]).success();
        assert_eq!(folder.read("a.carbon"), function(fixed));
    }
}
