//! Imported C++, on the command line and in the editor.

mod child;
mod code;
mod database;
mod editor;
mod first_check;
mod libraries;
mod questions;
mod targets;
mod templates;

use std::fs;

use serde_json::{Value, json};

use crate::client::Client;
use crate::support::{Folder, demo, require_worker};

const CONFIG: &str = "carbon-analyzer.toml";
const NOTHING: [&str; 0] = [];

fn example() -> Folder {
    let folder = Folder::with(&[]);
    for name in ["geometry.h", "main.carbon"] {
        folder.write(name, fs::read(demo().join("../cpp").join(name)).unwrap());
    }
    folder
}

fn open(folder: &Folder) -> (Client, String) {
    let (mut client, uri) = (Client::in_folder(folder), folder.uri("main.carbon"));
    client.open(&uri, &folder.read("main.carbon"));
    (client, uri)
}

/// A request at the end of the first `before` in the open file.
fn after(client: &mut Client, folder: &Folder, method: &str, before: &str) -> Value {
    let text = folder.read("main.carbon");
    let before = &text[..text.find(before).unwrap() + before.len()];
    let (line, column) = (before.matches('\n').count(), before.rsplit('\n').next().unwrap().len());
    client.at(&format!("textDocument/{method}"), &folder.uri("main.carbon"), line as u32, column as u32)
}

#[test]
fn mistakes_with_cpp_are_reported() {
    let mistakes = [
        ("Cpp.geometry.Halv(1);", "MemberNameNotFoundInInstScope"),
        ("Cpp.GEOMETRY_H;", "MemberNameNotFoundInInstScope"),
        ("Cpp.geometry.Metre;", "MemberNameNotFoundInInstScope"),
        ("Cpp.geometry.Halve();", "CppInteropParseError"),
        ("Cpp.geometry.Halve(1 as i64);", "CppInteropParseError"),
        ("Cpp.geometry.Halve(point);", "CppInteropParseError"),
        ("Cpp.geometry.Halve(1 as i24);", "CppCallArgTypeNotSupported"),
        ("let _: i32 = Cpp.geometry.Halve(0.5);", "ConversionFailure"),
        ("let _: u8 = Cpp.geometry.Unit.Foot;", "ConversionFailure"),
        ("point.Move(1);", "CppInteropParseError"),
        ("point.checksum;", "ClassInvalidMemberAccess"),
        ("var n: i32 = 1; Cpp.geometry.Grow(n);", "RefParamNoRefTag"),
        ("var _: Cpp.geometry.Point;", "ConversionFailureTypeToFacet"),
        ("Cpp.MAX_CORNERS = 1;", "AssignmentToNonAssignable"),
        ("Cpp.MAX_CORNERS * 100_000_000;", "CompileTimeIntegerOverflow"),
        ("let n: i32 = Cpp.geometry.kLongest; let _: i32 = n + n;", "signed-overflow"),
    ];
    let functions = mistakes.iter().zip(0..).map(|((code, _), n)| {
        format!("fn F{n}(point: Cpp.geometry.Point) {{ {code} let _: Cpp.geometry.Point = point; }}\n")
    });
    let folder = example();
    folder.write("main.carbon", format!("import Cpp library \"geometry.h\";\n{}", functions.collect::<String>()));
    let expected: Vec<_> =
        mistakes.iter().zip(2..).map(|((_, code), line)| format!("main.carbon:{line} {code}")).collect();
    assert_eq!(folder.check(&["main.carbon"]), expected);
}

#[test]
fn constants_have_their_values_and_types() {
    let folder = example();
    folder.write("main.carbon", "import Cpp library \"geometry.h\";\nimport Cpp inline \"#define HALF .5f\";\n");
    for (expression, value) in [
        ("Cpp.MAX_CORNERS + 1", "65: i32"),
        ("Cpp.geometry.Unit.Foot as u8", "3: u8"),
        ("Cpp.GEOMETRY_NAME", "\"plane\": str"),
        ("Cpp.HALF", "0.5: f32"),
        ("Cpp.unsigned_short", "u16: type"),
    ] {
        assert_eq!(folder.run(&["eval", "--in=main.carbon", expression]).success().trim(), value);
    }
}

#[test]
fn a_program_with_the_standard_library_is_clean_and_has_the_editors_features() {
    let folder = example();
    let (mut client, uri) = open(&folder);
    assert_eq!(client.diagnostics(&uri), [Value::Null; 0]);
    for (before, name) in [
        ("  lengths.push", "push_back"),
        ("(word.si", "size"),
        ("Cpp.std.put", "puts"),
        ("Cpp.std.int3", "int32_t"),
        ("Cpp.GEO", "GEOMETRY_NAME"),
        ("point.M", "Manhattan"),
    ] {
        let list = after(&mut client, &folder, "completion", before);
        assert!(list["items"].as_array().unwrap().iter().any(|item| item["label"] == name), "{before}: {list}");
    }
    for (before, shown) in [
        ("point.Manh", "int Manhattan() const"),
        ("point.Manh", "\n\nThe sum of both distances from the axes."),
        ("Cpp.MAX_C", "#define MAX_CORNERS (4 * 16)\n\nCpp.MAX_CORNERS: i32 = 64"),
        ("geometry.Hal", "int Halve(int length)"),
    ] {
        let hover = after(&mut client, &folder, "hover", before);
        assert!(hover["contents"]["value"].as_str().unwrap().contains(shown), "{hover}");
    }
    let help = after(&mut client, &folder, "signatureHelp", "Halve(");
    assert_eq!(help["signatures"][1]["parameters"][0]["label"], "double length", "{help}");
    let target = &after(&mut client, &folder, "definition", "point.Mo")[0];
    assert_eq!(
        (&target["uri"], &target["range"]["start"]),
        (&json!(folder.uri("geometry.h")), &json!({"line": 18, "character": 7}))
    );
}

#[test]
fn the_members_of_a_system_enum_with_a_reserved_name_are_found() {
    let text = "import Cpp library \"<sys/socket.h>\";\nfn F() { Cpp.SOCK_STREAM; Cpp.SOCK_BROOK; }\n";
    let run = Folder::with(&[("a.carbon", text)]).run(&["check", "--format=concise"]);
    assert_eq!(run.stdout.lines().count(), 1, "{run:#?}");
    assert!(run.stdout.contains("no member `SOCK_BROOK`"), "{run:#?}");
}

#[test]
fn an_error_in_a_header_is_at_the_import_until_the_header_is_mended() {
    let folder = Folder::with(&[("main.carbon", "\nimport Cpp library \"a.h\";\nlet n: i32 = Cpp.N;\n")]);
    let (mut client, uri) = open(&folder);
    client.await_codes(&uri, &["CppInteropParseError"]);
    let mut change = |name: &str, text: &str, codes: &[&str]| {
        folder.write(name, text);
        client.notify("workspace/didChangeWatchedFiles", json!({"changes": [{"uri": folder.uri(name), "type": 2}]}));
        client.received.clear();
        client.await_codes(&uri, codes);
        client.diagnostics(&uri)
    };
    folder.write("inner/b.h", "\n/* é */ int N = missing;\n#error\n");
    let found = change("a.h", "#include \"inner/b.h\"\n", &["CppInteropParseError"; 2]);
    let place = &found[0]["relatedInformation"][0]["location"];
    assert_eq!(found[0]["range"]["start"]["line"], 1);
    assert_eq!(
        (&place["uri"], &place["range"]["start"]),
        (&json!(folder.uri("inner/b.h")), &json!({"line": 1, "character": 16}))
    );
    change("inner/b.h", "double N;\n", &["ConversionFailure"]);
    // The editor need not tell.
    folder.write("inner/b.h", "int N;\n");
    client.received.clear();
    client.await_codes(&uri, &[]);
}

#[test]
fn inline_code_has_its_errors_on_its_own_lines() {
    let folder = Folder::with(&[("main.carbon", "import Cpp;\ninline Cpp '''\n  int a;\n  int b = c;\n  ''';\n")]);
    assert_eq!(folder.check(&["main.carbon"]), ["main.carbon:4 CppInteropParseError"]);
    folder.write("main.carbon", "import Cpp;\nclass C {}\ninline Cpp \"Carbon::C c;\";\nfn F() { Cpp.c; }\n");
    assert_eq!(folder.check(&["main.carbon"]), NOTHING);
}

#[test]
fn flags_come_from_the_command_line_the_configuration_and_the_compilation_database() {
    let folder = Folder::with(&[
        ("src/main.carbon", "import Cpp library \"<n.h>\";\nvar a: array(i8, Cpp.N) = (1, 2);\n"),
        ("my headers/n.h", "#define N SIZE\n"),
        (CONFIG, ""),
    ]);
    assert_eq!(folder.check(&["src"]), ["src/main.carbon:1 CppInteropParseError"]);
    assert_eq!(folder.check(&["src", "--clang-arg=-Imy headers", "--clang-arg=-DSIZE=2"]), NOTHING);

    let command = "c++ -I 'my headers' -D SIZE=2 -MD -MF deps.d -Xclang -load -Xclang plugin.so -o a.o -c src/a.cpp";
    let entry = json!({"directory": folder.path(), "file": "src/a.cpp", "command": command});
    folder.write("build/compile_commands.json", json!([entry]).to_string());
    assert_eq!(folder.check(&["src"]), NOTHING);
    assert!(!folder.path().join("deps.d").exists());

    folder.write(CONFIG, "clang-args = [\"-USIZE\", \"-DSIZE=3\"]\n");
    assert_eq!(folder.check(&["src"]).len(), 1);
    for argument in ["-fplugin=p.so", "-Wp,-MD,deps.d", "@more", "-include-pch", "--config=c"] {
        folder.write(CONFIG, format!("clang-args = [\"{argument}\"]\n"));
        folder.run(&["check"]).assert_fails(2, &format!("may not pass `{argument}`"));
    }
}

#[test]
fn clangs_warnings_and_its_complaints_about_arguments_are_passed_on() {
    let text =
        "import Cpp inline \"#warning look\";\nimport Cpp inline \"void f(int);\";\nfn F() { Cpp.f(1 << 127); }\n";
    let folder = Folder::with(&[("a.carbon", text)]);
    let codes = |flags: &[&str]| folder.check(&[&["a.carbon"], flags].concat()).join(" ").replace("a.carbon:", "");
    assert_eq!(codes(&[]), "1 CppInteropParseWarning 3 IntTooLargeForCppType 3 CppCallArgTypeNotSupported");
    assert!(codes(&["--clang-arg=-Wnonesuch"]).starts_with("0 CppInteropDriverWarning"));
    assert!(codes(&["--clang-arg=-nonesuch"]).starts_with("0 CppInteropDriverError"));
}

#[test]
fn after_a_crash_of_libclang_there_is_one_warning() {
    let folder =
        Folder::with(&[("main.carbon", "import Cpp inline \"#pragma clang __debug crash\";\nfn F() { Cpp.f(); }\n")]);
    assert_eq!(folder.check(&["main.carbon"]), ["main.carbon:1 cpp-unavailable"]);
}

#[test]
fn calls_of_library_functions_are_shown_and_run() {
    require_worker();
    let folder = example();
    let ir = folder.run(&["ir", "main.carbon", "--function=Shout", "--mangled"]).success();
    assert!(ir.contains("declare i32 @putchar(i32 signext)"), "{ir}");
    assert!(folder.run(&["ir", "main.carbon", "--function=Walk"]).success().contains("define i32 @Walk("));

    let run = "fn Run() -> i32 {\n  var exponent: i32;\n  Cpp.frexp(48.0, &exponent);\n  Cpp.putchar(Cpp.toupper(97));\n  return exponent;\n}\n";
    let imports = "import Cpp library \"<cctype>\";\nimport Cpp library \"<cmath>\";\nimport Cpp library \"<cstdio>\";\nimport Cpp library \"geometry.h\";\n";
    folder.write("main.carbon", format!("{imports}{run}"));
    let ran = folder.run(&["run", "main.carbon", "-O0"]);
    assert_eq!((ran.status, &*ran.stdout), (6, "A"), "{ran:?}");
    folder.write("main.carbon", format!("{imports}fn Run() {{ Cpp.geometry.Halve(4); }}\n"));
    assert!(folder.run(&["asm", "main.carbon", "--mangled"]).success().contains("_ZN8geometry5HalveEi"));
    folder.run(&["run", "main.carbon"]).assert_fails(2, "main.carbon:5 calls `Cpp.geometry.Halve`, which no source");
}

#[test]
fn what_a_cpp_part_of_a_test_declares_has_a_hover_and_a_jump() {
    let test = "// AUTOUPDATE\n// --- twice.h\n\n/// Doubles.\nint Twice(int n);\n\n\
        // --- user.carbon\nimport Cpp library \"twice.h\";\nfn F() -> i32 { return Cpp.Twice(1); }\n";
    let folder = Folder::with(&[("main.carbon", test)]);
    let (mut client, uri) = open(&folder);
    assert!(after(&mut client, &folder, "hover", "Cpp.Tw").to_string().contains("int Twice(int n)"));
    for (before, line, character) in [("Cpp.Tw", 4, 4), ("\"tw", 2, 0)] {
        let target = &after(&mut client, &folder, "definition", before)[0];
        assert_eq!(target["uri"], uri);
        assert_eq!(target["range"]["start"], json!({"line": line, "character": character}));
    }
}

#[test]
fn cpp_names_a_static_variable_and_an_alias_of_a_namespace() {
    let program = r#"import Cpp inline "struct Base { virtual void Draw() = 0; };";
namespace Geometry;
class Geometry.Point { static var count: i32 = 0; }
alias Short = Geometry;
class Square { extend base: Cpp.Base; override fn Draw(unused ref self) {} }
inline Cpp "int Count() { return Carbon::Short::Point::count + Carbon::Geometry::Point::count; }";
"#;
    assert_eq!(Folder::with(&[("main.carbon", program)]).check(&["--language=2026-06"]), [""; 0]);
}
