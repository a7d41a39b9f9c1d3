use serde_json::{Value, json};

use super::fixture::{Fixture, items};

fn actions(fixture: &mut Fixture) -> Vec<Value> {
    let range = json!({"start": fixture.cursor, "end": fixture.cursor});
    let found = fixture.result("codeAction", json!({"range": range, "context": {"diagnostics": []}}));
    items(&found).iter().filter(|action| action["kind"] != "source.codeView").cloned().collect()
}

/// The open file after the action, and its errors.
#[track_caller]
pub fn applied(fixture: &str, title: &str) -> (String, Vec<String>) {
    let mut fixture = Fixture::new(fixture);
    let found = actions(&mut fixture);
    let titles = Vec::from_iter(found.iter().map(|action| &action["title"]));
    let action =
        found.iter().find(|it| it["title"] == title).unwrap_or_else(|| panic!("{titles:?} for {:?}", fixture.errors()));
    fixture.apply(&action["edit"]);
    (fixture.text().to_owned(), fixture.errors())
}

/// Checks that the action leaves no error, and a text that holds `expected`.
#[track_caller]
pub fn check(fixture: &str, title: &str, expected: &str) {
    let (text, errors) = applied(fixture, title);
    assert!(text.contains(expected) && errors.is_empty(), "{errors:?} in\n{text}");
}

#[test]
fn a_missing_import_is_added() {
    let libraries = "//- util.carbon\nlibrary \"util\";\nfn Helper();\n//- geo.carbon\npackage Geo;\nclass Circle {}\n";
    let check = |text, title, expected| check(&format!("{text}\n{libraries}"), title, expected);
    check("fn Run() { <|>Helper(); }", "Add `import library \"util\";`", "import library \"util\";\n\nfn Run");
    check("fn F(c: <|>Geo.Circle);", "Add `import Geo;`", "import Geo;\n\nfn F(c: Geo.Circle)");
    check("fn F(c: <|>Circle);", "Add `import Geo;` and write `Geo.Circle`", "fn F(c: Geo.Circle)");
    check(
        "import Geo;\nfn Run() { Core.<|>Print(1); }",
        "Add `import Core library \"io\";`",
        "import Geo;\nimport Core library \"io\";\n",
    );
    check("fn F(o: <|>Optional(i32));", "Change to `Core.Optional`", "fn F(o: Core.Optional(i32))");
}

#[test]
fn a_misspelt_name_is_corrected() {
    check("fn F(total: i32) -> i32 { return <|>totl; }", "Change to `total`", "return total;");
    check("class C { var count: i32; }\nfn F(c: C) { c.<|>cuont; }", "Change to `count`", "c.count;");
    check(
        "class C { var a: i32; var count: i32; }\nlet c: C = {.a = 1, .<|>cuont = 2};",
        "Change to `count`",
        ".count = 2",
    );
}

#[test]
fn as_is_added_with_the_parentheses_that_it_needs() {
    check("fn F(n: i64) -> i32 { return <|>n; }", "Add `as i32`", "return n as i32;");
    check("fn F(n: i64) { var m: i32 = 0; m = <|>n + 1; }", "Add `as i32`", "m = (n + 1) as i32;");
    check("fn G(n: i32);\nfn F(n: i64) { G(<|>n); }", "Add `as i32`", "G(n as i32);");
    check(
        "class P { var a: i32; var b: i32; }\nfn F(m: i32, n: i64) -> P { return {.a = m, .b = <|>n}; }",
        "Add `as i32`",
        ".a = m, .b = n as i32}",
    );
    check("package Geo;\nclass M { adapt i32; }\nfn G(m: M);\nfn F(n: i32) { G(<|>n); }", "Add `as M`", "G(n as M)");
}

#[test]
fn ref_and_arrow_are_added() {
    check("fn G(ref n: i32);\nfn F() { var n: i32 = 0; G(<|>n); }", "Add `ref`", "G(ref n);");
    check("class C { var x: i32; }\nfn F(p: C*) { p.<|>x; }", "Change `.` to `->`", "p->x;");
}

#[test]
fn a_forward_declaration_goes_above_the_use_and_its_comment() {
    let text = "class A {}\n\n// Calls.\nfn F() { <|>G(1); }\n\nprivate fn G(unused n: i32) {}\n";
    check(text, "Add a forward declaration of `G`", "class A {}\n\nprivate fn G(n: i32);\n\n// Calls.\nfn F()");
    check("class A { var next: <|>B*; }\nbase class B {}\n", "Add a forward declaration of `B`", "class B;\n\nclass A");
}

#[test]
fn missing_functions_are_stubbed_in_the_impl_s_terms() {
    let library = "//- geo.carbon\npackage Geo;\nclass Pen {}\ninterface Draw(T:! type) { fn A(self); fn B(self, t: T, pen: Pen*); fn C(); }\n";
    check(
        &format!(
            "import Geo;\r\nclass Dot {{\r\n  <|>impl as Geo.Draw(i32) {{\r\n    fn A(self) {{}}\r\n  }}\r\n}}\r\n{library}"
        ),
        "Add the missing functions",
        "    fn A(self) {}\r\n    fn B(self, t: i32, pen: Geo.Pen*) {\r\n    }\r\n    fn C() {\r\n    }\r\n  }\r\n}",
    );
    let (text, errors) =
        applied("class V {}\n<|>impl V as Core.AddWith(V) where .Result = V {}\n", "Add the missing function");
    assert!(text.contains(" {\n  fn Op(self, other: V) -> Result {\n  }\n}\n"), "{text}");
    assert_eq!(errors, ["MissingReturnStatement"]);
}

#[test]
fn missing_fields_are_filled_in() {
    let class = "class Q { var on: bool; }\nclass P { var x: i32; var y: f64; var q: Q; var name: str; var t: (i8, char); var d: i32 = 1; }\n";
    let filled = "{.x = 1, .y = y, .q = {.on = false}, .name = \"\", .t = (0, ' ')}";
    check(&format!("{class}fn F(y: f64) -> P {{ return <|>{{.x = 1}}; }}"), "Add the missing fields", filled);
    check("let s: {.a: i32} = <|>{};", "Add the missing field", "= {.a = 0};");
    check("let s: {.a: i32, .b: i32} = <|>{\n  .a = 1,\n};", "Add the missing field", "  .a = 1,\n  .b = 0,\n}");
}

#[test]
fn parentheses_are_offered_for_both_readings() {
    let text = "fn F(a: bool) -> bool { return a and not a <|>or a; }";
    check(text, "Add parentheses around `a and not a`", "(a and not a) or a");
    check(text, "Add parentheses around `not a or a`", "a and (not a or a)");
    check("fn F(a: bool) -> bool { return not <|>not a; }", "Add parentheses around `not a`", "not (not a)");
}

#[test]
fn a_literal_changes_its_base() {
    check("let n: i32 = 2<|>55;", "Write in hexadecimal: `0xFF`", "= 0xFF;");
    check("let n: i32 = 0x1_000A<|>;", "Write in decimal: `65546`", "= 65546;");
    check("fn F() { <|>5; }", "Write in binary: `0b101`", "0b101;");
    assert_eq!(actions(&mut Fixture::new("fn F(t: (i32,)) -> i32 { 1.5; return t.<|>0; }")), [Value::Null; 0]);
}
