//! What the bodies and the aliases of templates mean for their uses. The verdicts are the official compiler's.

use super::{NOTHING, open};
use crate::support::Folder;

const HEADER: &str = r#"#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <vector>

struct Point { Point(int x) : x(x) {} int x; };
struct Declared;
struct Owner { std::vector<std::unique_ptr<int>> items; };
template <class T> struct Box { using Item = T; T direct; Item aliased; const T& Get(); Item& At(); };
"#;

/// Each statement is in a function of its own, from line 3 on.
fn check(statements: &[&str], flags: &[&str]) -> Vec<String> {
    let functions: String = statements.iter().zip(0..).map(|(code, n)| format!("fn F{n}() {{ {code} }}\n")).collect();
    let text = format!("import Cpp library \"a.h\";\nclass Mine {{ var p: Cpp.std.unique_ptr(i32); }}\n{functions}");
    Folder::with(&[("a.h", HEADER), ("main.carbon", &text)]).check(&[&["main.carbon"], flags].concat())
}

#[test]
fn only_a_pointer_that_is_written_as_a_parameter_is_never_null() {
    let sure = "var b: Cpp.Box(i32*); let _: i32* = b.direct; let _: i32* = b.Get();";
    let optional = "var u: Cpp.std.unique_ptr(i32); u.get().HasValue(); u.release().HasValue();\
        var b: Cpp.Box(i32*); b.aliased.HasValue(); b.At().HasValue();\
        var v: Cpp.std.vector(i32*); v.front().HasValue();";
    for library in ["--clang-arg=-stdlib=libc++", "--clang-arg=-stdlib=libstdc++"] {
        assert_eq!(check(&[sure, optional], &[library]), NOTHING);
    }
}

#[test]
fn an_error_inside_a_system_template_is_at_the_call() {
    let statements = [
        ("Cpp.std.make_shared(Cpp.Point, 1);", false),
        ("Cpp.std.make_shared(Cpp.Point, 1, 2);", true),
        ("var v: Cpp.std.vector(Cpp.Point); v.emplace_back(1);", false),
        ("var v: Cpp.std.vector(Cpp.Point); v.emplace_back(1, 2, 3);", true),
        ("var v: Cpp.std.vector(Cpp.Point); Cpp.std.sort(v.begin(), v.end());", true),
        ("var v: Cpp.std.vector(i32); Cpp.std.sort(v.begin(), v.end());", false),
        ("var s: Cpp.std.set(Cpp.Point); s.insert(Cpp.Point.Point(1));", true),
        ("var m: Cpp.std.map(i32, Cpp.Point); m[1];", true),
        ("var o: Cpp.Owner; var _: Cpp.Owner = o;", true),
        ("var _: Cpp.std.unique_ptr(Cpp.Declared);", true),
        ("var v: Cpp.std.vector(Mine); v.resize(1);", false),
    ];
    let failing = statements.iter().zip(3..).filter(|((_, fails), _)| *fails);
    let expected: Vec<_> = failing.map(|(_, line)| format!("main.carbon:{line} CppInteropParseError")).collect();
    for dialect in ["--language=2026-06", "--language=nightly"] {
        assert_eq!(check(&statements.map(|(code, _)| code), &[dialect]), expected);
    }
}

#[test]
fn with_only_library_headers_such_an_error_follows_the_edits() {
    let call = "  Cpp.std.make_shared(i32, 1, 2);\n";
    let text = format!("import Cpp library \"<memory>\";\nfn F() {{\n{call}{call}}}\n");
    let folder = Folder::with(&[("main.carbon", &text)]);
    let (mut client, uri) = open(&folder);
    client.await_codes(&uri, &["CppInteropParseError"]);
    client.edit(&uri, (2, 0), (4, 0), "  Cpp.std.make_shared(i32, 1);\n");
    client.await_codes(&uri, &[]);
    client.edit(&uri, (3, 0), (3, 0), call);
    client.await_codes(&uri, &["CppInteropParseError"]);
}
