use serde_json::{Value, json};

use super::fixture::{Fixture, client_in, items};
use crate::client::position;
use crate::support::Folder;

/// Checks that exactly the marked ranges are changed, and that no error comes of it.
#[track_caller]
fn check(fixture: &str) {
    let mut fixture = Fixture::new(fixture);
    assert_eq!(fixture.errors(), [""; 0]);
    let edit = fixture.result("rename", json!({"newName": "Renamed"}));
    let located = |(uri, edits): (&String, &Value)| {
        Vec::from_iter(items(edits).iter().map(|it| json!({"uri": uri, "range": it["range"]})))
    };
    fixture.assert_marked(&Vec::from_iter(edit["changes"].as_object().unwrap().iter().flat_map(located)));
    fixture.apply(&edit);
    assert!(!fixture.folder.run(&["check", "--language=2026-06", "."]).success().contains("error"));
}

#[track_caller]
fn refused(fixture: &str, new_name: &str, reason: &str) {
    let reply = Fixture::new(fixture).request("rename", json!({"newName": new_name}));
    let message = reply["error"]["message"].as_str().unwrap_or_default();
    assert!(reply["error"]["code"] == -32803 && message.contains(reason), "{reply}");
}

#[test]
fn a_rename_covers_redeclarations_and_other_files() {
    check(
        "import Geo;\nfn F(p: Geo.«<|>Point») { p.Show(); }\n\
         //- geo.carbon\npackage Geo;\nclass «Point»;\nclass «Point» { fn Show(self); }\n\
         fn «Point».Show(self) { let unused p: Self = self; }\n\
         //- geo.impl.carbon\nimpl package Geo;\nfn Use(p: «Point») { p.Show(); }\n",
    );
    check("library \"a\";\nfn F(«<|>n»: i32);\n//- main.impl.carbon\nimpl library \"a\";\nfn F(«n»: i32) { «n»; }\n");
    check(
        "library \"a\";\nnamespace «<|>N»;\nfn «N».F();\n//- b.carbon\nimport library \"a\";\nnamespace «N»;\nalias G = «N».F;\n",
    );
    check("fn F() { let «r#class»: i32 = 1; «<|>r#class»; }");
}

#[test]
fn a_rename_covers_impl_members_and_overrides() {
    check(
        "interface I { fn «F»(self); }\nclass A { extend impl as I { fn «<|>F»(unused self) {} } }\n\
         impl i32 as I { fn «F»(unused self) {} }\nfn G[T:! I](a: A, t: T) { a.«F»(); t.«F»(); a.(I.«F»)(); }",
    );
    check(
        "base class A { virtual fn «F»(self); }\nbase class B { extend base: A; override fn «<|>F»(self); }\n\
         class C { extend base: B; override fn «F»(self); }\nfn G(c: C) { c.«F»(); }",
    );
    check("interface I { let «<|>T»:! type; fn F() -> «T»; }\nimpl () as I where .«T» = i32 { fn F() -> i32; }");
}

#[test]
fn a_rename_covers_designators() {
    check(
        "class P { var «<|>x»: i32; }\nclass Q { var x: i32; var p: P; }\nfn Take(p: P);\n\
         fn F() -> Q { Take({.«x» = 1}); let ps: (P, array(P, 1)) = (({.«x» = 2}), ({.«x» = 3},)); return {.x = ps.0.«x», .p = {.«x» = 4}}; }",
    );
    check("fn F(s: {.«<|>a»: i32}) -> {.«a»: i32} { return {.«a» = s.«a»}; }\nlet other: {.a: bool} = {.a = true};");
}

#[test]
fn a_name_that_would_clash_shadow_or_poison_is_refused_with_the_place() {
    refused("fn <|>F();\nfn G();", "G", "clash");
    refused(
        "class C {\n  var <|>a: i32;\n  var b: i32;\n}",
        "b",
        "clash with another declaration: `b` is already declared in this scope at main.carbon:3",
    );
    refused("namespace <|>A;\nnamespace B;", "B", "clash with the declaration at main.carbon:2");
    refused("library \"a\";\nfn <|>F();\n//- b.carbon\nimport library \"a\";\nclass G {}\n", "G", "b.carbon:2");
    refused(
        "let g: i32 = 1;\nfn F(<|>n: i32) -> i32 {\n  return n + g;\n}",
        "g",
        "it would shadow the `g` that is meant at main.carbon:3",
    );
    refused(
        "let <|>g: i32 = 1;\nfn F(n: i32) -> i32 {\n  return n + g;\n}",
        "n",
        "another `n` would shadow it at main.carbon:3",
    );
    refused("base class B { fn F(); }\nclass D { extend base: B; fn <|>G(); }\nalias A = D.F;", "F", "shadow");
    refused("class Pen {}\nnamespace Art;\nfn Art.Draw(p: Pen);\nclass Art.<|>Ink {}", "Pen", "poisoned");
}

#[test]
fn a_rename_that_breaks_a_file_which_writes_neither_name_is_refused() {
    let both = "//- b.carbon\nlibrary \"b\";\nfn G();\n//- c.carbon\nimport library \"a\";\nimport library \"b\";\n";
    refused(&format!("library \"a\";\nfn <|>F();\n{both}"), "G", "two imports declare `G` at c.carbon:1");
}

#[test]
fn a_rename_that_breaks_a_conversion_elsewhere_is_refused() {
    refused(
        "library \"a\";\nclass P { var <|>x: i32; }\nfn Make() -> {.x: i32};\n//- b.carbon\nimport library \"a\";\nlet p: P = Make();\n",
        "y",
        "b.carbon:2",
    );
}

#[test]
fn a_rename_that_a_template_could_feel_is_refused() {
    let classes = "base class B { fn Get(self); }\nclass C { extend base: B; fn <|>Get(self); }\n";
    let reason = "the `Get` at main.carbon:3 depends on the arguments of a template";
    for user in [
        "fn F[template T:! type](x: T) { x.Get(); }",
        "fn F[template T:! type](x: T*) { x->Inner().Get(); }",
        "class W(template T:! type) { fn F(x: T) { x.Get(); } }",
        "class W(template T:! type) { fn F(); } fn W(template T:! type).F() { T.Get; }",
    ] {
        refused(&format!("{classes}{user}"), "Fetch", reason);
    }
    let library = "//- show.carbon\nlibrary \"show\";\nfn Show[template T:! type](x: T) { x.Get(); }\n";
    refused(&format!("import library \"show\";\n{classes}{library}"), "Fetch", "the `Get` at show.carbon:2");
    let captures = classes.replace("<|>Get", "<|>Other");
    refused(&format!("import library \"show\";\n{captures}{library}"), "Get", "the `Get` at show.carbon:2");

    check("fn «<|>Get»();\nfn F[template T:! type](x: T) { let unused n: i32 = x.Get; «Get»(); }");
    check(
        "class C { fn «<|>Get»(self); }\nfn F[template T:! type](x: T, c: C) { let unused n: i32 = x.Other; c.«Get»(); }",
    );
}

#[test]
fn a_rename_that_code_which_is_not_checked_could_feel_is_refused() {
    let arm = |code: &str| format!("fn F(n: i32, m: i32) {{\n  match (n) {{ default => {{ {code} }} }}\n}}\n");
    let reason = "at main.carbon:3 is in code that is not checked";
    refused(&format!("fn <|>G();\n{}", arm("G();")), "H", reason);
    refused(&format!("class C {{ var <|>x: i32; }}\n{}", arm("let c: C = {.x = 1};")), "y", reason);
    refused(&format!("\n{}", arm("m;").replacen("m:", "<|>m:", 1)), "k", reason);
    refused(&format!("fn G();\n{}", arm("G();").replacen("m:", "<|>m:", 1)), "G", reason);

    let mut fixture = Fixture::new(&format!("fn «<|>G»();\n{}", arm("\"G\"; m;")));
    let edit = fixture.result("rename", json!({"newName": "H"}));
    fixture.assert_marked(items(&edit["changes"][&fixture.uri]));
}

#[test]
fn a_rename_that_cpp_or_an_unknown_value_could_feel_is_refused() {
    refused("import Cpp;\nfn <|>Get();\ninline Cpp \"void f() { Carbon::Get(); }\";\n", "H", "uses Carbon's names");
    let class = "class C { fn <|>Get(self); }\n";
    refused(&format!("{class}fn F(x: Unknown) {{ x.Get(); }}\n"), "H", "is in code that is not checked");
    let import = "import Cpp inline \"template<class T> T* same(T* t) { return t; }\";\n";
    refused(&format!("{import}{class}fn F(c: C*) {{ Cpp.same(c)->Get(); }}\n"), "H", "is in code that is not checked");
}

#[test]
fn what_the_language_names_cannot_be_renamed() {
    refused("class C { fn F(self) { <|>self; } }", "this", "part of the language");
    refused("fn <|>Run() {}", "Main", "entry point");
    refused("alias O = Core.<|>Optional;", "Maybe", "set by `Core.Optional`");
    refused("class C {}\nimpl C as Core.Copy { fn <|>Op(self) -> Self; }", "Clone", "set by `Core.Copy.Op`");
    refused("import Geo;\nalias G = <|>Geo;\n//- geo.carbon\npackage Geo;\n", "Map", "package");
    refused("// <|>Text.\n", "x", "no known name");
    for (name, reason) in [
        ("class", "`r#class`"),
        ("i32", "reserved"),
        ("a b", "identifier"),
        ("", "identifier"),
        ("1x", "identifier"),
        ("é", "identifier"),
        ("_", "identifier"),
    ] {
        refused("fn <|>F();", name, reason);
    }
}

#[test]
fn errors_that_were_there_before_do_not_block_a_rename() {
    let mut fixture = Fixture::new("fn «<|>F»();\nfn G() { «F»(1); missing; «F»(");
    let prepared = fixture.result("prepareRename", json!({}));
    assert_eq!(prepared["start"], position(0, 3));
    let edit = fixture.result("rename", json!({"newName": "Longer"}));
    fixture.assert_marked(items(&edit["changes"][&fixture.uri]));
}

#[test]
fn an_edit_is_versioned_for_open_files_and_in_the_client_s_spelling() {
    let folder = Folder::with(&[("b.carbon", "import library \"a\";\nalias G = F;\n")]);
    let (uri, text) = (folder.uri("my é.carbon"), "library \"a\";\nfn F();\n");
    let params = json!({"textDocument": {"uri": uri}, "position": position(1, 3), "newName": "H"});
    let mut client = client_in(&folder, json!({"workspace": {"workspaceEdit": {"documentChanges": true}}}));
    client.open(&uri, text);
    let edit = client.result("textDocument/rename", params.clone());
    let documents = Vec::from_iter(items(&edit["documentChanges"]).iter().map(|it| it["textDocument"].clone()));
    assert_eq!(documents, [json!({"uri": uri, "version": 1}), json!({"uri": folder.uri("b.carbon"), "version": null})]);

    let mut client = client_in(&folder, json!({}));
    client.open(&uri, text);
    assert!(client.result("textDocument/rename", params)["changes"][&uri].is_array());
}
