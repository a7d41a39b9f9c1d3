use crate::fixture::Fixture;

/// The hover, as plain text, must hold each of `expected`.
#[track_caller]
fn check_hover(source: &str, expected: &[&str]) {
    let fixture = Fixture::new(source);
    let hover = carbon_ide::hover(&fixture.db, fixture.file, fixture.cursor(), &carbon_lir::Target::default());
    let text = hover.expect("there should be a hover").to_plain_text();
    for part in expected {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

#[test]
fn a_function_shows_its_signature_and_comment() {
    check_hover(
        r"
// Rounds down.
fn Half(n: i32) -> i32 { return n / 2; }
fn Use(n: i32) -> i32 { return <|>Half(n); }
",
        &["fn Half(n: i32) -> i32", "Rounds down."],
    );
}

#[test]
fn a_variable_shows_the_value_that_it_has_there() {
    check_hover(
        r"
fn Sum() -> i32 {
  var total: i32 = 250;
  total += 5;
  return <|>total;
}
",
        &["total: i32 = 255", "FF"],
    );
}

#[test]
fn the_tutorial_shows_a_real_hover() {
    let tutorial = include_str!("../../../../docs/guide/tutorial.md");
    let block = |language| tutorial.split("```").find_map(|piece| piece.strip_prefix(language)).unwrap();
    let source = block("carbon\n").replace("perday", "<|>per_day");
    check_hover(&source, &[block("text\n").trim_end()]);
}

#[test]
fn a_global_shows_the_result_of_its_initializer() {
    check_hover("fn Square(n: i32) -> i32 { return n * n; }\nlet <|>area: i32 = Square(12);", &["area: i32 = 144"]);
}

#[test]
fn a_float_shows_what_is_really_stored() {
    check_hover("let <|>tenth: f32 = 0.1;", &["0.100000001490116119384765625"]);
}

#[test]
fn an_object_shows_its_fields_by_name() {
    check_hover(
        r"
class Point { var x: i32; var y: i32; }
fn Make() {
  let unused <|>corner: Point = {.y = 2, .x = 1};
}
",
        &["{.x = 1, .y = 2}"],
    );
}

#[test]
fn an_operator_shows_its_result_and_its_builtin() {
    check_hover("fn Product() -> i32 {\n  let n: i32 = 6;\n  return n <|>* 7;\n}", &["42", "int.smul"]);
}

#[test]
fn a_class_shows_its_size_with_the_padding() {
    check_hover("class <|>Entry { var tag: u8; var value: i64; }", &["size 16", "padding (7 bytes)"]);
}

#[test]
fn a_generic_expression_shows_its_value_in_each_specific() {
    check_hover(
        r"
fn Twice(N:! i32) -> i32 { return N <|>* 2; }
fn Run() -> i32 { return Twice(21) + Twice(50); }
",
        &["42", "100"],
    );
}
