use serde_json::{Value, json};

use super::fixture::{Fixture, edited, items};

fn list(fixture: &str) -> Value {
    Fixture::new(fixture).result("completion", json!({}))
}

/// In the order shown, without keywords.
fn names(fixture: &str) -> Vec<String> {
    labels(fixture, |item| item["kind"] != 14)
}

fn labels(fixture: &str, is_wanted: impl Fn(&Value) -> bool) -> Vec<String> {
    let mut found = items(&list(fixture)["items"]).to_vec();
    found.sort_by_key(|item| item["sortText"].to_string());
    found.iter().filter(|item| is_wanted(item)).map(|item| item["label"].as_str().unwrap().to_owned()).collect()
}

fn item(fixture: &mut Fixture, label: &str) -> Value {
    let list = fixture.result("completion", json!({}));
    items(&list["items"]).iter().find(|item| item["label"] == label).unwrap_or_else(|| panic!("{list}")).clone()
}

/// The file after the item is picked, with the snippet's marks.
fn picked(fixture: &str, label: &str) -> String {
    let mut fixture = Fixture::new(fixture);
    let item = item(&mut fixture, label);
    edited(fixture.text(), &[items(&item["additionalTextEdits"]), &[item["textEdit"].clone()]].concat())
}

#[test]
fn names_in_scope_come_from_the_inside_out() {
    let fixture = "class Early {}\nfn F(r#class: i32) {\n  if (true) { let gone: i32 = 1; }\n  var total: i64 = 0;\n  <|>\n  let later: i32 = 2;\n}\nfn Late() {}\n";
    assert_eq!(names(fixture), ["total", "r#class", "Early", "F", "Core"]);
    assert_eq!(names("fn F[Elem:! type](e: Elem) -> El<|>"), ["Elem"]);
    assert_eq!(names("class C { fn F(self) { se<|> } fn Second(); }")[..3], ["self", "Self", "Second"]);
    assert_eq!(names("fn F(index: i32) { 1 + in<|> }")[0], "index");
}

#[test]
fn an_item_has_its_type_its_comment_and_its_brackets() {
    let mut fixture = Fixture::new("// Adds *two*.\nfn Add(a: i32) -> i32;\nfn F(amount: i64) { a<|> }");
    let function = item(&mut fixture, "Add");
    assert_eq!(
        (&function["detail"], &function["textEdit"]["newText"]),
        (&json!("fn Add(a: i32) -> i32"), &json!("Add($0)"))
    );
    assert_eq!(function["documentation"], json!({"kind": "plaintext", "value": "Adds *two*."}));
    assert_eq!(item(&mut fixture, "amount")["detail"], "i64");
    assert_eq!(picked("fn Add();\nfn F() { A<|>(); }", "Add"), "fn Add();\nfn F() { Add(); }");
}

const CLASSES: &str = "interface I { fn FromImpl(self); }\n\
    base class B { var inherited: i32; private var secret: i32; protected fn Guarded(self); }\n\
    class D { extend base: B; extend impl as I { fn FromImpl(self); } fn Make() -> D; fn Own(self); private fn Hidden(self); }\n";

#[test]
fn members_are_found_through_extend_with_access_respected() {
    assert_eq!(names(&format!("{CLASSES}fn F(d: D) {{ d.<|> }}")), ["base", "inherited", "FromImpl", "Own", "Make"]);
    let inside = names(&format!("{CLASSES}fn D.Own(self) {{ self.<|>; }}"));
    assert_eq!(inside, ["base", "inherited", "FromImpl", "Guarded", "Hidden", "Own", "Make"]);
    assert_eq!(names(&format!("{CLASSES}fn F() {{ D.<|> }}"))[0], "Make");
    assert_eq!(names(&format!("{CLASSES}fn F() {{ D.Make().i<|> }}"))[0], "inherited");
}

#[test]
fn members_are_found_through_facets_pointers_structs_and_namespaces() {
    assert_eq!(
        names("interface A { fn F(self); }\ninterface B { fn G(self); }\nfn H[T:! A & B](x: T) { x.<|> }"),
        ["F", "G"]
    );
    assert_eq!(names("interface I { let Item:! type; }\nfn F(T:! I where .<|>);"), ["Item"]);
    assert_eq!(names("class C { var x: i32; }\nfn F(p: C*) { p-><|> }"), ["x"]);
    assert_eq!(
        picked("class C { var x: i32; }\nfn F(p: C*) { p.<|> }", "x"),
        "class C { var x: i32; }\nfn F(p: C*) { p->x }"
    );
    assert_eq!(names("fn F(s: {.b: i32, .a: i32}) { s.<|> }"), ["b", "a"]);
    assert_eq!(names("namespace N;\nclass N.C {}\nvar v: N.<|>"), ["C"]);
    assert_eq!(names("choice Colour { Red, Green }\nlet c: Colour = Colour.<|>;"), ["Green", "Red"]);
    assert_eq!(names("fn F(n: i32) { missing.<|> }"), [""; 0]);
}

#[test]
fn designators_are_the_fields_that_are_still_missing() {
    let point = "class P { var x: i32; var y: i32; var z: i32; }\n";
    assert_eq!(names(&format!("{point}let p: P = {{.y = 1, .<|>}};")), ["x", "z"]);
    assert_eq!(
        names(&format!("{point}fn Take(n: i32, p: P, m: i32);\nfn F() {{ Take(1, {{.<|>}} }}")),
        ["x", "y", "z"]
    );
    assert_eq!(
        names(&format!("{point}class L {{ var to: P; }}\nfn F() -> L {{ return {{.to = {{.z<|>}}}}; }}")),
        ["z"]
    );
    assert!(picked(&format!("{point}let p: P = {{.<|>}};"), "x").ends_with("{.x = $0};"));
}

#[test]
fn what_has_the_expected_type_comes_first() {
    let head = "class P { var ok: bool; var n: i32; }\nfn vMake() -> P;\nfn Take(n: i32, f: f64);\nfn F(va: f64, vb: bool, vc: i32, p: P) -> bool {\n";
    for (code, first) in [
        ("let x: f64 = v<|>", "va"),
        ("return v<|>;", "vb"),
        ("if (v<|>) {}", "vb"),
        ("Take(1, v<|>", "va"),
        ("va + v<|>;", "va"),
        ("let q: P = v<|>;", "vMake"),
        ("let q: P = {.ok = v<|>};", "vb"),
        ("return p.<|>;", "ok"),
        ("var x: <|>", "P"),
    ] {
        assert_eq!(names(&format!("{head}  {code}\n}}\n"))[0], first, "{code}");
    }
}

const LIBRARIES: &str = "//- util.carbon\nlibrary \"util\";\nnamespace Math;\nfn Math.Square(n: i32);\nfn Helper();\nprivate fn Hidden();\n\
    //- geo.carbon\npackage Geo library \"shapes/round\";\nclass Circle {}\n";

#[test]
fn a_name_from_another_library_brings_its_import() {
    let pick = |text: &str, label| picked(&format!("{text}\n{LIBRARIES}"), label);
    assert_eq!(
        pick("// Runs.\nfn Run() { Hel<|> }", "Helper"),
        "import library \"util\";\n\n// Runs.\nfn Run() { Helper()$0 }\n"
    );
    assert_eq!(
        pick("library \"x\";\nvar c: Circ<|>", "Geo.Circle"),
        "library \"x\";\n\nimport Geo library \"shapes/round\";\nvar c: Geo.Circle\n"
    );
    assert_eq!(
        pick("import library \"util\";\r\nfn Run() { Core.Pr<|> }", "Print"),
        "import library \"util\";\r\nimport Core library \"io\";\r\nfn Run() { Core.Print($0) }\n"
    );
    assert_eq!(
        pick("import library \"util\";\nfn Run() { Squ<|> }", "Math.Square"),
        "import library \"util\";\nfn Run() { Math.Square($0) }\n"
    );
    assert_eq!(names(&format!("var c: Geo.<|>\n{LIBRARIES}")), ["Circle"]);
    assert_eq!(names(&format!("fn Run() {{ Hidd<|> }}\n{LIBRARIES}")), [""; 0]);
    assert_eq!(
        names("library \"a\";\nfn F() { Cyc<|> }\n//- b.carbon\nlibrary \"b\";\nimport library \"a\";\nfn Cycle();\n"),
        [""; 0]
    );
}

#[test]
fn imports_complete_packages_and_libraries() {
    assert_eq!(names(&format!("import <|>\n{LIBRARIES}")), ["Core", "Geo"]);
    assert_eq!(names(&format!("import library \"<|>\n{LIBRARIES}")), ["util"]);
    assert_eq!(
        picked(&format!("import Geo library \"shapes/r<|>\";\n{LIBRARIES}"), "shapes/round"),
        "import Geo library \"shapes/round\";\n"
    );
    assert_eq!(names("import Core library \"ra<|>\";")[0], "range");
}

#[test]
fn builtin_names_come_with_their_documentation() {
    for fixture in ["fn Div(a: i32, b: i32) -> i32 = \"int.sdi<|>\";", "fn Div(a: i32, b: i32) -> i32 = \"sdi<|>\n"] {
        let found = item(&mut Fixture::new(fixture), "int.sdiv");
        assert_eq!(found["documentation"]["kind"], "markdown");
        assert!(picked(fixture, "int.sdiv").contains("= \"int.sdiv"));
    }
}

#[test]
fn keywords_fit_their_place() {
    let all = |fixture| labels(fixture, |_| true);
    assert_eq!(all("class C {}\nin<|>"), ["interface"]);
    assert_eq!(all("class C { fn F() {} vi<|> }"), ["virtual"]);
    assert_eq!(all("fn F(n: i32) { n a<|> }"), ["as", "and"]);
    assert_eq!(all("class C { fn F(s<|>) }"), ["self"]);
    assert_eq!(all("class C {}\nfn <|>"), [""; 0]);
    assert!(all("fn F() { let x: i3<|> }").contains(&"i32".to_owned()));
    assert_eq!(picked("fn F() {\n  whi<|>\n}", "while"), "fn F() {\n  while ($1) {\n\t$0\n}\n}");
}

#[test]
fn the_prelude_is_offered_as_if_it_were_imported() {
    assert_eq!(names("fn F() { Core.Opti<|> }")[0], "Optional");
    for typed in ["Ra", "I", "A", "Co", "o"] {
        let lazy = names(&format!("fn F() {{ Core.{typed}<|> }}"));
        let eager = names(&format!("import Core library \"prelude\";\nfn F() {{ Core.{typed}<|> }}"));
        assert!(!lazy.is_empty());
        assert_eq!(lazy, eager, "{typed}");
    }
    let mut nightly = Fixture::new("fn F() { Core.Ra<|> }\n//- carbon-analyzer.toml\nlanguage = 'nightly'\n");
    assert_eq!(nightly.result("completion", json!({}))["items"][0]["label"], "Range");
}

#[test]
fn nothing_is_offered_for_a_new_name() {
    for code in [
        "fn F() { for (i<|>: i32 in ) {} }",
        "fn F() { var c<|> }",
        "fn F() { let (a: i32, u<|>) }",
        "fn F(r<|>)",
        "class C { fn F(s<|>: i32); }",
        "class C { fn F(self, s<|>); }",
        "class C { var v<|> }",
    ] {
        assert_eq!(labels(code, |_| true), [""; 0], "{code}");
    }
    assert_eq!(labels("class C { fn F(ref s<|>); }", |_| true), ["self"]);
    assert_eq!(labels("class C { fn F(); }\nfn C.F(r<|>) {}", |_| true), ["ref"]);
}

#[test]
fn snippets_have_their_stops_and_double_nothing() {
    assert_eq!(picked("fn F() { while (true) { brea<|>; } }", "break"), "fn F() { while (true) { break; } }");
    assert_eq!(picked("fn F() {\n  brea<|>\n}", "break"), "fn F() {\n  break\n}");
    assert_eq!(picked("impo<|>;", "import"), "import $0;");
    assert_eq!(picked("f<|>", "fn"), "fn ${1:Name}(${2:n: i32}) -> ${3:i32} {\n\t$0\n}");
    assert!(picked("class C {\n  f<|>\n}", "fn").contains("(${2:self}) -> ${3:i32}"));
}

#[test]
fn every_snippet_of_a_declaration_or_statement_parses_once_it_is_filled_in() {
    for around in ["<|>", "class C {\n<|>\n}", "fn F() {\nif (x) {}\n<|>\n}"] {
        let found = list(around);
        let snippets = items(&found["items"]).iter().filter(|item| item["kind"] == 14 && item["insertTextFormat"] == 2);
        let filled = |item: &Value| {
            let snippet = item["textEdit"]["newText"].as_str().unwrap().replace("\t$0", "");
            let mut pieces = snippet.split('$');
            let start = pieces.next().unwrap().to_owned();
            pieces.fold(start, |text, piece| match piece.strip_prefix('{') {
                Some(stop) => text + &stop["1:".len()..].replacen('}', "", 1),
                None => text + "x" + &piece[1..],
            })
        };
        let texts: Vec<_> = snippets.map(|item| around.replace("<|>", &filled(item))).collect();
        assert!(texts.len() > 8, "{found}");
        texts.iter().for_each(|text| assert_eq!(carbon_syntax::parse_file(text).errors(), [], "{text}"));
    }
}

#[test]
fn a_plugin_is_told_what_helps_next() {
    let command = |text, label| {
        let mut fixture = Fixture::new(text);
        assert_eq!(item(&mut fixture, label).get("command"), None);
        fixture.client.notify("workspace/didChangeConfiguration", json!({"settings": {"codeViews": {"plugin": true}}}));
        item(&mut fixture, label)["command"]["command"].clone()
    };
    assert_eq!(command("fn Add(n: i32);\nfn F() { Ad<|> }", "Add"), "carbon-analyzer.showSignature");
    assert_eq!(command("fn Add();\nfn F() { Ad<|> }", "Add"), Value::Null);
    assert_eq!(command("import Core li<|>", "library"), "carbon-analyzer.complete");
}

#[test]
fn a_binding_is_not_offered_in_its_own_initializer() {
    for code in ["fn F() {\n  let c: Color = <|>\n}", "let c: Color = <|>;", "fn F() { var c: Color = c<|>; }"] {
        let found = names(&format!("choice Color {{ Red }}\n{code}"));
        assert!(found[0] == "Color" && !found.contains(&"c".to_owned()), "{found:?}");
    }
}

#[test]
fn nothing_is_offered_in_comments_and_literals_or_for_a_mere_symbol() {
    for place in ["// a<|>\n", "\"a <|>b\"", "12<|>", "1.<|>5", "// library \"<|>\n"] {
        assert_eq!(names(&format!("class C {{}}\nfn F(p: C*) {{\n  {place};\n}}\n")), [""; 0], "{place}");
    }
    let triggered = json!({"context": {"triggerKind": 2, "triggerCharacter": ">"}});
    assert_eq!(Fixture::new("fn F(n: i32) { n ><|> }").result("completion", triggered), Value::Null);
}

#[test]
fn among_many_names_the_best_are_given() {
    let classes: String = (0..300).map(|n| format!("class Item{n} {{}}\n")).collect();
    let many = list(&format!("{classes}fn F() {{ item<|>; }}"));
    assert_eq!((items(&many["items"]).len(), &many["isIncomplete"]), (100, &json!(true)));
    assert_eq!(names(&format!("{classes}fn F() {{ item29<|>; }}"))[..3], ["Item29", "Item290", "Item291"]);
}

/// The label, with the active parameter between `«` and `»`.
fn signature(fixture: &str) -> Option<String> {
    let help = Fixture::new(fixture).result("signatureHelp", json!({}));
    let mut label = help["signatures"][0]["label"].as_str()?.to_owned();
    if let [start, end] =
        items(&help["signatures"][0]["parameters"][help["activeParameter"].as_u64()? as usize]["label"])
    {
        label.insert(end.as_u64()? as usize, '»');
        label.insert(start.as_u64()? as usize, '«');
    }
    Some(label)
}

#[test]
fn signature_help_follows_the_argument() {
    let head =
        "fn G[T:! type](aa: T,\n    a: T) -> i32;\nclass C(N:! i32) { fn M(self, n: i32); }\nfn F(c: C(1)) {\n  ";
    for (code, expected) in [
        ("G(<|>", Some("fn G[T:! type](«aa: T», a: T) -> i32")),
        ("G((1, 2), <|>\n  return;", Some("fn G[T:! type](aa: T, «a: T») -> i32")),
        ("c.M(G(1, 2)<|>);", Some("fn M(self, «n: i32»)")),
        ("C(1).M(<|>);", Some("fn M(«self», n: i32)")),
        ("c.M(1, <|>);", Some("fn M(self, n: i32)")),
        ("var d: C(<|>);", Some("class C(«N:! i32»)")),
        ("G(1, 2)<|>;", None),
        ("G<|>(1, 2);", None),
    ] {
        assert_eq!(signature(&format!("{head}{code}\n}}\n")).as_deref(), expected, "{code}");
    }
}
