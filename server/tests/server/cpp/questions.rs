//! What only Clang can decide: templates, operators and conversions.

use serde_json::json;

use super::{NOTHING, after, open};
use crate::support::Folder;

const HEADER: &str = r#"#include <string>
#include <vector>

struct Metres {
  explicit Metres(int);
  operator long() const;
};
Metres operator+(Metres, Metres);
bool operator==(Metres, Metres);

template <class T> struct Box {
  T Get() const;

 protected:
  T held;
};
template <class T> T Larger(T, T);
int Pick(int);
template <class T> bool Pick(T*);
constexpr int Square(int n) { return n * n; }
"#;

fn with_body(body: &str) -> Folder {
    let parameters = "m: Cpp.Metres, box: Cpp.Box(f64), v: Cpp.std.vector(i32)*";
    let uses = "let _: Cpp.Metres = m; let _: Cpp.Box(f64) = box; let _: Cpp.std.vector(i32)* = v;";
    let text = format!("import Cpp library \"a.h\";\nfn F({parameters}) {{ {uses}\n{body}\n}}\n");
    Folder::with(&[("a.h", HEADER), ("main.carbon", &text)])
}

#[test]
fn results_have_the_types_that_clang_gives() {
    let body = "let _: f64 = box.Get(); let _: i16 = Cpp.Larger(1 as i16, 2 as i16); let _: bool = Cpp.Pick(v);\n\
        let _: Cpp.Metres = m + m; let _: bool = m == m; let _: i64 = m; let _: Cpp.Metres = 1 as Cpp.Metres;\n\
        let _: u64 = v->size(); let _: array(i8, Cpp.Square(2)) = (1, 2, 3, 4);";
    assert_eq!(with_body(body).check(&["main.carbon"]), NOTHING);
}

#[test]
fn mistakes_are_found_behind_templates_and_operators() {
    let mistakes = [
        ("let _: i32 = box.Get();", "ConversionFailure"),
        ("Cpp.Larger(1 as i16, 2 as i32);", "CppInteropParseError"),
        ("let _: i32 = Cpp.Pick(v);", "ConversionFailure"),
        ("let _: Cpp.Metres = 1 as i32;", "ConversionFailure"),
        ("v->push_back(box);", "CppInteropParseError"),
        ("box.held;", "ClassInvalidMemberAccess"),
        ("v->length();", "MemberNameNotFoundInInstScope"),
    ];
    let expected: Vec<_> =
        mistakes.iter().zip(3..).map(|((_, code), line)| format!("main.carbon:{line} {code}")).collect();
    assert_eq!(with_body(&mistakes.map(|(code, _)| code).join("\n")).check(&["main.carbon"]), expected);
}

#[test]
fn the_members_of_a_specialization_are_offered() {
    let folder = with_body("box.Get(); v->front();");
    let (mut client, _) = open(&folder);
    for (before, name) in [("box.G", "Get"), ("v->fr", "front"), ("library \"a", "a.h")] {
        let list = after(&mut client, &folder, "completion", before);
        assert!(list["items"].as_array().unwrap().iter().any(|item| item["label"] == name), "{before}: {list}");
    }
}

#[test]
fn an_unsaved_header_counts() {
    let text = "import Cpp library \"a.h\";\nlet n: i32 = Cpp.N;\n";
    let folder = Folder::with(&[("a.h", "int N;\n"), ("main.carbon", text)]);
    let (mut client, uri) = open(&folder);
    client.await_codes(&uri, &[]);
    client.open(&folder.uri("a.h"), "double N;\n");
    client.await_codes(&uri, &["ConversionFailure"]);
}

#[test]
fn an_operator_that_is_named_through_its_interface_gives_its_reference() {
    let text = "import Cpp inline \"struct Cursor { int& operator*(); };\";\n\
        fn Cell(var cursor: Cpp.Cursor) -> ref i32 { return cursor.(Core.CppUnsafeDeref.Op)(); }\n";
    assert_eq!(Folder::with(&[("main.carbon", text)]).check(&["main.carbon"]), NOTHING);
}

const TEST_WITH_HEADERS: &str = "// AUTOUPDATE
// --- point.h
// On the plane.
struct Point { int x; };
// --- norm.h
#include \"point.h\"
inline int Norm(Point p) { return p.x; }
// --- user.carbon
import Cpp library \"norm.h\";
";

#[test]
fn the_cpp_parts_of_a_test_have_hovers_and_jumps() {
    let folder = Folder::with(&[("main.carbon", TEST_WITH_HEADERS)]);
    let (mut client, uri) = open(&folder);
    let hover = after(&mut client, &folder, "hover", "Norm(Po")["contents"].to_string();
    assert!(hover.contains("struct Point") && hover.contains("On the plane"), "{hover}");
    let found = after(&mut client, &folder, "definition", "return p.");
    assert_eq!((&found[0]["uri"], &found[0]["range"]["start"]), (&uri.into(), &json!({"line": 3, "character": 19})));
}

#[test]
fn a_test_that_needs_a_refused_argument_gets_no_error_from_its_cpp() {
    let twice = TEST_WITH_HEADERS.to_owned() + "import Cpp library \"point.h\";\n";
    let check = |text: &str| Folder::with(&[("main.carbon", text)]).check(&["main.carbon"]);
    assert_eq!(check(&twice), ["main.carbon:9 CppInteropParseError"]);
    assert_eq!(check(&format!("// EXTRA-ARGS: --clang-arg=-fmodules\n{twice}")), ["main.carbon:10 cpp-approximate"]);
}

#[test]
fn a_comparison_by_way_of_another_is_unsupported_even_before_cpp20() {
    let code = "struct A {}; bool operator==(A, A); bool operator==(A, int); \
        struct B {}; bool operator==(B, int); bool operator!=(B, int);";
    let text = format!("import Cpp inline \"{code}\";\nfn F(a: Cpp.A, b: Cpp.B) {{\na != a;\n1 == a;\n1 == b;\n}}\n");
    let folder = Folder::with(&[("a.carbon", &text)]);
    let missing = "a.carbon:5 MissingImplInMemberAccess";
    assert_eq!(folder.check(&["a.carbon", "--language=nightly"]), [missing]);
    assert_eq!(
        folder.check(&["a.carbon", "--language=2026-06"]),
        ["a.carbon:3 SemanticsTodo", "a.carbon:4 SemanticsTodo", missing]
    );
}

#[test]
fn limits_of_the_compiler_are_explained() {
    let text = "import Cpp library \"<vector>\";\nimport Cpp inline \"struct S { static int Make(); };\";\n\
        fn F(s: Cpp.S) { s.Make(); var v: Cpp.std.vector(i32); for (_: i32 in v) {} }\n";
    let run = Folder::with(&[("a.carbon", text)]).run(&["check", "--language=2026-06"]);
    for words in ["`Make` is static", "as `Cpp.S.Make`", "its `begin` has overloads"] {
        assert!(format!("{}{}", run.stdout, run.stderr).contains(words), "{run:#?}");
    }
}
