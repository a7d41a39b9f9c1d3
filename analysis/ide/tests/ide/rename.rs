use carbon_ide::Edit;
use carbon_semantics::File;

use crate::fixture::{Fixture, OneThread};

fn rename(fixture: &Fixture, new_name: &str) -> Result<Vec<(File, Vec<Edit>)>, String> {
    carbon_ide::rename(&fixture.db, &OneThread, fixture.file, fixture.cursor(), new_name)
}

#[track_caller]
fn check_rename(new_name: &str, before: &str, after: &str) {
    let mut fixture = Fixture::new(before);
    for (file, edits) in rename(&fixture, new_name).unwrap() {
        fixture.apply(file, &edits);
    }
    fixture.assert_texts(after);
}

/// The reason that the user is given must hold `reason`.
#[track_caller]
fn check_refusal(new_name: &str, source: &str, reason: &str) {
    let given = rename(&Fixture::new(source), new_name).expect_err("the rename should be refused");
    assert!(given.contains(reason), "{given}");
}

#[test]
fn a_field_is_renamed_in_the_literals_that_initialize_it() {
    check_rename(
        "left",
        r"
class Point { var <|>x: i32; }
fn Origin() -> Point { return {.x = 0}; }
fn Other() -> {.x: i32} { return {.x = 0}; }
",
        r"
class Point { var left: i32; }
fn Origin() -> Point { return {.left = 0}; }
fn Other() -> {.x: i32} { return {.x = 0}; }
",
    );
}

#[test]
fn an_interface_function_is_renamed_with_its_impls() {
    check_rename(
        "Edges",
        r#"
import library "shape";
class Dot { extend impl as Shape { fn Sides() -> i32 { return 0; } } }
fn Run() -> i32 { return Dot.<|>Sides(); }
// file: shape.carbon
library "shape";
interface Shape { fn Sides() -> i32; }
"#,
        r#"
import library "shape";
class Dot { extend impl as Shape { fn Edges() -> i32 { return 0; } } }
fn Run() -> i32 { return Dot.Edges(); }
// file: shape.carbon
library "shape";
interface Shape { fn Edges() -> i32; }
"#,
    );
}

#[test]
fn a_name_that_is_taken_is_refused() {
    check_refusal("Stop", "fn <|>Start() {}\nfn Stop() {}", "Stop");
}

#[test]
fn a_name_that_would_capture_another_use_is_refused() {
    check_refusal("limit", "let limit: i32 = 9;\nfn Room(<|>used: i32) -> i32 { return limit - used; }", "limit");
}

#[test]
fn a_name_of_core_is_refused() {
    check_refusal("Clone", "fn Keep(T:! Core.<|>Copy);", "Core");
}

#[test]
fn a_library_is_renamed_in_its_files_and_its_imports() {
    let program = "import library \"<|>old\";\n// file: a.carbon\nlibrary \"old\";\n// file: a.impl.carbon\nimpl library \"old\";\n// file: b.carbon\nlibrary \"taken\";";
    check_rename("geo/new", program, &program.replace("old", "geo/new"));
    check_refusal("taken", program, "b.carbon declares");
    check_refusal("a\"b", program, "between the quotes");
}
