use carbon_ide::ActionKind;
use carbon_semantics::diagnostics;

use crate::fixture::Fixture;

/// The best action of that kind for the first diagnostic must turn `before` into `after`.
#[track_caller]
fn check_action(kind: ActionKind, before: &str, after: &str) {
    let mut fixture = Fixture::new(before);
    let diagnostic = diagnostics(&fixture.db, fixture.file).first().expect("there should be a diagnostic");
    let actions = carbon_ide::actions_for(&fixture.db, fixture.file, diagnostic);
    let Some(action) = actions.iter().find(|action| action.kind == kind) else { panic!("only {actions:?}") };
    fixture.apply(fixture.file, &action.edits);
    fixture.assert_texts(after);
}

#[test]
fn a_misspelled_name_is_corrected() {
    check_action(
        ActionKind::Fix,
        "fn Area(width: i32) -> i32 { return widht * width; }",
        "fn Area(width: i32) -> i32 { return width * width; }",
    );
}

#[test]
fn a_name_of_another_library_is_imported() {
    check_action(
        ActionKind::Fix,
        r#"
library "app";
import library "time";
fn Alert() { Beep(); }
// file: sound.carbon
library "sound";
fn Beep();
// file: time.carbon
library "time";
"#,
        r#"
library "app";
import library "time";
import library "sound";
fn Alert() { Beep(); }
// file: sound.carbon
library "sound";
fn Beep();
// file: time.carbon
library "time";
"#,
    );
}

#[test]
fn a_narrowing_conversion_is_written_out() {
    check_action(ActionKind::Fix, "fn Low(n: i64) -> i32 { return n; }", "fn Low(n: i64) -> i32 { return n as i32; }");
}

#[test]
fn a_missing_field_is_added() {
    check_action(
        ActionKind::Fix,
        "class Point { var x: i32; var y: i32; }\nlet origin: Point = {.x = 0};",
        "class Point { var x: i32; var y: i32; }\nlet origin: Point = {.x = 0, .y = 0};",
    );
}

#[test]
fn an_unused_parameter_is_marked() {
    check_action(ActionKind::SafeFix, "fn Ignore(n: i32) {}", "fn Ignore(unused n: i32) {}");
}

#[test]
fn a_warning_is_silenced_above_its_line() {
    check_action(
        ActionKind::Silence,
        r"
fn Large() -> f32 {
  return 16_777_217 as f32;
}
",
        r"
fn Large() -> f32 {
  // carbon-analyzer: allow(precision-loss)
  return 16_777_217 as f32;
}
",
    );
}

#[test]
fn a_suspicious_expression_has_a_fix_that_the_user_chooses() {
    for (before, after) in [
        ("-> i32 { return a * b; }", "-> i32 { return (a as i32) * (b as i32); }"),
        ("-> i64 { return 2 * ((a * (b + 1)) as i64); }", "-> i64 { return 2 * ((a as i64) * ((b + 1) as i64)); }"),
        ("-> i16 { return (a + b) / 2; }", "-> i16 { return a + (b - a) / 2; }"),
        ("-> i16 { return 1 - (a + b) / 2; }", "-> i16 { return 1 - (a + (b - a) / 2); }"),
        ("-> i16 { return a / 10 * b; }", "-> i16 { return a * b / 10; }"),
        ("-> f32 { return (a / b) as f32; }", "-> f32 { return (a as f32) / (b as f32); }"),
    ] {
        let [before, after] = [before, after].map(|rest| format!("fn F(a: i16, b: i16) {rest}"));
        check_action(ActionKind::Fix, &before, &after);
    }
}
