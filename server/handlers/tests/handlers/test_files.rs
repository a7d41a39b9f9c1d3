//! The toolchain's test files: expectations, parts, includes and expected output.

use serde_json::{Value, json};

use crate::editor::{Editor, position};

const TEST: &str = "file:///repo/check/testdata/t.carbon";
const INCLUDED: &str = "file:///repo/parts/shapes.carbon";

const EXPECTATIONS: &str = "\
// AUTOUPDATE
// --- fail_names.carbon
fn F() {
  // CHECK:STDERR: fail_names.carbon:[[@LINE+2]]:3: error: no such name [NameNotFound]
  // CHECK:STDERR:
  missing;
  tpyo;
  // CHECK:STDERR: fail_names.carbon:[[@LINE+4]]:3: error: no such name [NameNotFound]
  // CHECK:STDERR:
  // CHECK:STDERR: error: of the driver [NoCodeOfOurs]
  // CHECK:STDERR:
  F();
}
";

const SPLIT: &str = r#"// INCLUDE-FILE: parts/shapes.carbon
// INCLUDE-FILE: parts/absent.carbon
// --- a.h
int f();

// --- a.carbon

fn F(n: i32) -> i32 {
  return n;
}

// CHECK:STDOUT: --- a.carbon
// CHECK:STDOUT: constants {
// CHECK:STDOUT:   %T: type = class_type @Int [concrete]
// CHECK:STDOUT:   %int_-1: %T = string_literal "%T" [concrete]
// CHECK:STDOUT: }
// CHECK:STDOUT: file {
// CHECK:STDOUT:   %F.decl: %T = fn_decl @F [concrete = constants.%int_-1] {
// CHECK:STDOUT:     %T: type = name_ref T, file.%F.decl
// CHECK:STDOUT:   } {
// CHECK:STDOUT:     %n.loc2_6.1: @F.%T (%T) = value_param %T
// CHECK:STDOUT:   }
// CHECK:STDOUT: }
// CHECK:STDOUT: fn @F(%n.loc2_6.1: %T) {
// CHECK:STDOUT: !entry:
// CHECK:STDOUT:   %.loc3: %T = name_ref n, %n.loc2_6.1
// CHECK:STDOUT:   br !entry
// CHECK:STDOUT: }
// CHECK:STDOUT: specific @F(constants.%T) {}
// CHECK:STDOUT:
// CHECK:STDOUT: --- other.carbon
// CHECK:STDOUT: constants {
// CHECK:STDOUT:   %T: type = tuple_type () [concrete]
// CHECK:STDOUT: }
"#;

fn editor_with(text: &str) -> Editor {
    let editor = Editor::new(&["file:///repo"], &[(INCLUDED, "library \"shapes\";\n")]);
    editor.open(TEST, text);
    editor
}

/// A test with no code, and these lines of output.
fn expecting(lines: &[&str]) -> String {
    lines.iter().fold("// AUTOUPDATE\n".to_owned(), |text, line| text + "// CHECK:STDOUT: " + line + "\n")
}

fn of_document(editor: &mut Editor, method: &str) -> Vec<Value> {
    editor.result(method, json!({ "textDocument": { "uri": TEST } })).as_array().unwrap().clone()
}

/// The line and the column at which `text` starts in that line of [`SPLIT`].
fn place(line: u32, text: &str) -> (u32, u32) {
    (line, SPLIT.lines().nth(line as usize).unwrap().find(text).unwrap() as u32)
}

fn starts(found: &Value) -> Vec<(u32, u32)> {
    let number = |it: &Value, key: &str| it["range"]["start"][key].as_u64().unwrap() as u32;
    found.as_array().unwrap().iter().map(|it| (number(it, "line"), number(it, "character"))).collect()
}

#[test]
fn expectations_and_their_mismatches_are_hints() {
    let mut editor = editor_with(EXPECTATIONS);
    let shown = |editor: &Editor| {
        let show = |it: &Value| {
            assert_eq!(it["severity"], 4);
            format!("{} {}", it["range"]["start"]["line"], it["message"].as_str().unwrap().split(": ").next().unwrap())
        };
        editor.diagnostics(TEST).iter().map(show).collect::<Vec<_>>()
    };
    let unmet = "7 `NameNotFound` is expected, but not found";
    assert_eq!(shown(&editor), ["5 expected", "6 no `CHECK:STDERR` line expects this", unmet]);
    assert_eq!(editor.codes(TEST), ["NameNotFound", "NameNotFound", "unmet-expectation"]);
    editor.replace(TEST, 6, 2..6, "F()");
    editor.replace(TEST, 11, 2..3, "G");
    assert_eq!(shown(&editor), ["5 expected", "11 expected"]);
}

#[test]
fn parts_and_outputs_are_in_the_outline_and_fold() {
    for text in [SPLIT, &SPLIT.replace('\n', "\r\n")] {
        let mut editor = editor_with(text);
        let show = |it: &Value| format!("{} in {}", it["name"], it["containerName"]).replace('"', "");
        let outline: Vec<_> = of_document(&mut editor, "textDocument/documentSymbol").iter().map(show).collect();
        let outputs = ["output for a.carbon in null", "output for other.carbon in null"];
        assert_eq!(outline, [&["a.h in null", "a.carbon in null", "F in a.carbon"][..], &outputs].concat());
        let show = |it: &Value| format!("{}-{}", it["startLine"], it["endLine"]);
        let folds: Vec<_> = of_document(&mut editor, "textDocument/foldingRange").iter().map(show).collect();
        assert_eq!(folds.join(" "), "2-3 5-9 7-8 11-28 12-14 16-21 17-18 19-20 23-26 30-33 31-32");
    }
}

#[test]
fn an_included_file_is_a_link_and_a_definition() {
    let mut editor = editor_with(SPLIT);
    let range = json!({ "start": position(0, 17), "end": position(0, 36) });
    assert_eq!(of_document(&mut editor, "textDocument/documentLink"), [json!({ "range": range, "target": INCLUDED })]);
    assert_eq!(editor.at("textDocument/definition", TEST, 0, 20)[0]["uri"], INCLUDED);
}

#[test]
fn a_name_in_semir_leads_to_its_definition_and_a_suffix_to_its_source() {
    let mut editor = editor_with(SPLIT);
    for ((line, column), target) in [
        (place(17, "%T"), place(13, "%T")),
        (place(17, "@F"), place(23, "@F")),
        (place(17, "%int"), place(14, "%int")),
        (place(18, "%F.decl"), place(17, "%F.decl")),
        (place(20, "%T ("), place(18, "%T")),
        (place(20, "%T)"), place(13, "%T")),
        (place(23, "%n"), place(20, "%n")),
        (place(25, "%n"), place(20, "%n")),
        (place(26, "!entry"), place(24, "!entry")),
        (place(28, "@F"), place(23, "@F")),
        (place(25, "loc2_6"), place(7, "n: i32")),
        (place(25, "loc3"), place(8, "return")),
    ] {
        assert_eq!(starts(&editor.at("textDocument/definition", TEST, line, column)), [target], "{line}:{column}");
    }
}

#[test]
fn a_name_in_semir_has_references_and_a_hover_within_its_scope() {
    let mut editor = editor_with(SPLIT);
    let mut lines_of_uses = |(line, column)| {
        let context = json!({ "includeDeclaration": false });
        let params = json!({ "textDocument": { "uri": TEST }, "position": position(line, column), "context": context });
        starts(&editor.result("textDocument/references", params)).into_iter().map(|it| it.0).collect::<Vec<_>>()
    };
    assert_eq!(lines_of_uses(place(13, "%T")), [14, 17, 20, 23, 25, 28]);
    assert_eq!(lines_of_uses(place(18, "%T")), [20, 20]);
    let (line, column) = place(25, "%n");
    assert_eq!(
        editor.at("textDocument/hover", TEST, line, column)["contents"]["value"],
        "%n.loc2_6.1: @F.%T (%T) = value_param %T\n\nin      @F\nsource  fn F(n: i32) -> i32 {"
    );
}

#[test]
fn the_members_of_an_interface_are_found_in_its_scope_with_self() {
    let dump = [
        "--- t.carbon",
        "interface @I {",
        "!with Self:",
        "  %assoc0: %T = assoc_entity",
        "  .F = @I.WithSelf.%assoc0",
        "}",
    ];
    let mut editor = editor_with(&expecting(&dump));
    assert_eq!(starts(&editor.at("textDocument/definition", TEST, 5, 38)), [(4, 19)]);
    assert_eq!(starts(&editor.at("textDocument/definition", TEST, 5, 26)), [(2, 27)]);
}

#[test]
fn no_position_in_damaged_output_fails_a_request() {
    let lines = ["--- t.carbon", "} é%é.loc @ !", "%.loc0_0 %a.loc1_99 %b.loc9999999999 \"\\", "x_decl @ {", ".%a @."];
    let mut editor = editor_with(&expecting(&lines));
    for (line, column) in (0..7).flat_map(|line| (15..60).map(move |column| (line, column))) {
        editor.at("textDocument/hover", TEST, line, column);
        editor.at("textDocument/definition", TEST, line, column);
    }
    assert_eq!(of_document(&mut editor, "textDocument/documentSymbol").len(), 1);
}

#[test]
fn a_function_of_a_part_has_a_code_view() {
    let params = json!({ "textDocument": { "uri": TEST }, "position": position(8, 4), "view": "typed-ir" });
    assert_eq!(editor_with(SPLIT).result("carbon-analyzer/codeView", params)["function"], "F");
}
