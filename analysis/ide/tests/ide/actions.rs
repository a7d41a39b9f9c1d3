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
