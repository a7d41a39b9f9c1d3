//! Each view, hover and run reads C++ for its own target.

use serde_json::{Value, json};

use super::{CONFIG, NOTHING, after, open};
use crate::client::{Client, position};
use crate::support::{Folder, require_worker};

const FUNCTIONS: &str = "const int kPointer = sizeof(void*);\nlong add(long, long);\n\
    extern \"C\" void narrow(char, short, unsigned char, bool, unsigned);\n";
const HEADER: &str = "#include <climits>\n#include <cstdint>\n#include <cstdio>\n#include \"functions.h\"\n\
    const int kFixed = sizeof(int64_t) + sizeof(intptr_t);\n";
const MAIN: &str = "import Cpp library \"a.h\";\n\
    fn Add(a: Cpp.long) -> Cpp.long { return Cpp.add(a, a); }\n\
    fn Narrow(c: char, s: i16, u: u8, n: u32) { Cpp.narrow(c, s, u, true, n); }\n\
    fn Size() -> i32 { return Cpp.kPointer; }\n";
const RUN: &str = "import Core library \"io\";\nimport Cpp library \"a.h\";\n\
    fn Run() { Core.Print(Cpp.kPointer); Core.Print(Cpp.kFixed); Core.Print(Cpp.CHAR_MAX); Cpp.putchar(33); }\n";

fn example() -> Folder {
    require_worker();
    Folder::with(&[("a.h", HEADER), ("functions.h", FUNCTIONS), ("main.carbon", MAIN)])
}

#[test]
fn calls_are_declared_as_clang_declares_them() {
    let folder = example();
    folder.write("a.h", FUNCTIONS);
    for (target, add, narrow) in [
        ("riscv64", "i64 @_Z3addll(i64, i64)", "i8 zeroext, i16 signext, i8 zeroext, i1 zeroext, i32 signext"),
        ("riscv32", "i32 @_Z3addll(i32, i32)", "i8 zeroext, i16 signext, i8 zeroext, i1 zeroext, i32"),
        ("x86_64", "i64 @_Z3addll(i64, i64)", "i8 signext, i16 signext, i8 zeroext, i1 zeroext, i32"),
        ("aarch64", "i64 @_Z3addll(i64, i64)", "i8, i16, i8, i1, i32"),
        ("arm64-apple-macosx", "i64 @_Z3addll(i64, i64)", "i8 signext, i16 signext, i8 zeroext, i1 zeroext, i32"),
        ("x86_64-pc-windows-msvc", "i32 @\"?add@@YAJJJ@Z\"(i32, i32)", "i8, i16, i8, i1 zeroext, i32"),
    ] {
        let ir = folder.run(&["ir", "main.carbon", "--target", target]).success();
        assert!(ir.contains(&format!("declare {add}")) && ir.contains(&format!("@narrow({narrow})")), "{target}: {ir}");
    }
    let ir = folder.run(&["ir", "main.carbon", "--target=x86_64", "--clang-arg=-funsigned-char"]).success();
    assert!(ir.contains("@narrow(i8 zeroext"), "{ir}");
}

#[test]
fn a_run_and_each_side_of_a_diff_have_the_constants_of_their_target() {
    let folder = example();
    folder.write(CONFIG, "clang-args = [\"--target=aarch64-linux-gnu\"]\n");
    let diff = folder.run(&["asm", "main.carbon", "--function=Size", "--against=--target=riscv32"]).success();
    assert!(diff.contains("-    li      a0, 8") && diff.contains("+    li      a0, 4"), "{diff}");
    folder.write("main.carbon", RUN);
    for (target, printed) in [("riscv64", "8\n16\n255\n!"), ("riscv32", "4\n12\n255\n!")] {
        assert_eq!(folder.run(&["run", "main.carbon", "--target", target]).success(), printed);
    }
    let on_host = format!("8\n16\n{}\n!", std::ffi::c_char::MAX);
    assert_eq!(folder.run(&["run", "main.carbon"]).success(), on_host);
}

#[test]
fn the_standard_headers_are_read_for_each_linux() {
    let headers = ["iostream", "thread", "cmath", "csetjmp", "unistd.h", "sys/socket.h", "sys/stat.h"];
    let imports: String = headers.iter().map(|header| format!("import Cpp library \"<{header}>\";\n")).collect();
    let folder = Folder::with(&[("a.carbon", &format!("{imports}fn F(n: Cpp.int64_t) -> i64 {{ return n; }}\n"))]);
    assert_eq!(folder.check(&["a.carbon", "--target=riscv32"]), NOTHING);
    // The headers of this architecture need not be installed.
    let found = folder.check(&["a.carbon", "--target=aarch64"]);
    assert!(found.iter().all(|it| it == "a.carbon:1 cpp-approximate"), "{found:?}");
    assert_eq!(folder.check(&["a.carbon", "--target=x86_64-pc-windows-msvc"]), ["a.carbon:1 cpp-unavailable"]);
}

#[test]
fn hovers_and_views_in_the_editor_have_their_own_targets_and_follow_changes() {
    let folder = example();
    folder.write(CONFIG, "target = \"riscv32\"\n");
    let (mut client, uri) = open(&folder);
    assert_eq!(client.diagnostics(&uri), [Value::Null; 0]);
    for (before, shown) in [("a: Cpp.lo", "size 4"), ("Cpp.kPoi", "= 4")] {
        let hover = after(&mut client, &folder, "hover", before);
        assert!(hover["contents"]["value"].as_str().unwrap().contains(shown), "{hover}");
    }
    let document = json!({"uri": uri});
    let value = client.result("carbon-analyzer/evaluate", json!({"textDocument": document, "expression": "Size()"}));
    assert_eq!(value["value"], "4");
    let assert_views = |client: &mut Client, on_32: u32, on_64: u32| {
        let params = json!({"textDocument": document, "position": position(3, 4), "against": {"target": "riscv64"}});
        let diff = client.result("carbon-analyzer/codeDiff", params);
        for (side, result) in [("left", on_32), ("right", on_64)] {
            assert!(diff[side]["text"].as_str().unwrap().contains(&format!("a0, {result}\n")), "{diff}");
        }
    };
    assert_views(&mut client, 4, 8);
    client.edit(&uri, (3, 26), (3, 38), "(Cpp.kPointer as i32) + 1");
    assert_views(&mut client, 5, 9);
    let change_header = |client: &mut Client, text: &str| {
        folder.write("functions.h", text);
        let changes = json!({"changes": [{"uri": folder.uri("functions.h"), "type": 2}]});
        client.notify("workspace/didChangeWatchedFiles", changes);
    };
    change_header(&mut client, &FUNCTIONS.replace("void*", "void*[2]"));
    assert_views(&mut client, 9, 17);

    change_header(&mut client, FUNCTIONS);
    client.change(&uri, json!([{"text": RUN}]));
    let ran = client.build_and_run(json!({"textDocument": document, "target": "riscv32"}));
    assert_eq!(ran.success(), "4\n12\n255\n!");
}

#[test]
fn what_only_this_machine_declares_still_has_a_hover() {
    let header = "#ifndef __riscv\nlong native;\n#endif\n";
    let folder =
        Folder::with(&[("a.h", header), ("main.carbon", "import Cpp library \"a.h\";\nfn F() { Cpp.native; }\n")]);
    let hover = after(&mut open(&folder).0, &folder, "hover", "Cpp.nat");
    assert!(hover["contents"]["value"].as_str().unwrap().contains("long native"), "{hover}");
}
