use carbon_ide::HintKind;

use crate::fixture::Fixture;

/// `expected` is the source with each hint of that kind written into it, in `«»`.
#[track_caller]
fn check_hints(kind: HintKind, expected: &str) {
    let source: String = expected.split(['«', '»']).step_by(2).collect();
    let fixture = Fixture::new(&source);
    let mut hinted = fixture.text(fixture.file).to_owned();
    for hint in carbon_ide::inlay_hints(&fixture.db, fixture.file, fixture.whole(), &[kind]).iter().rev() {
        hinted.insert_str(hint.offset.into(), &format!("«{}»", hint.label));
    }
    assert_eq!(hinted.trim(), expected.trim());
}

/// Evaluates the selection. An expected `Err` is a part of the reason why there is no value.
#[track_caller]
fn check_evaluation(source: &str, expected: Result<&str, &str>) {
    let fixture = Fixture::new(source);
    match (carbon_ide::evaluate_range(&fixture.db, fixture.file, fixture.selection()), expected) {
        (Err(reason), Err(part)) => assert!(reason.contains(part), "{reason}"),
        (found, _) => {
            let found = found.map(|it| format!("{}: {}", it.value, it.ty));
            assert_eq!(found.as_deref().map_err(String::as_str), expected);
        }
    }
}

#[test]
fn a_value_is_hinted_unless_the_code_spells_it() {
    check_hints(
        HintKind::Value,
        r"
fn Seconds() -> i32 {
  let minute: i32 = 60;
  let hour: i32 = minute * 60«= 3600»;
  return hour;
}
",
    );
}

#[test]
fn a_widening_conversion_is_hinted() {
    check_hints(HintKind::Conversion, "fn Widen(n: i32) -> i64 { return n«as i64»; }");
}

#[test]
fn a_parameter_is_hinted_unless_its_argument_has_the_same_name() {
    check_hints(
        HintKind::ParameterName,
        r"
fn Resize(width: i32, height: i32);
fn Use(width: i32) { Resize(width, «height:»480); }
",
    );
}

#[test]
fn a_selection_sees_the_locals_around_it() {
    check_evaluation("fn F() -> i32 {\n  let n: i32 = 6;\n  return <|>n * 7<|> + 1;\n}", Ok("42: i32"));
}

#[test]
fn selected_text_in_a_comment_is_evaluated_as_if_typed() {
    check_evaluation("// Try <|>Square(9)<|>.\nfn Square(n: i32) -> i32 { return n * n; }", Ok("81: i32"));
}

#[test]
fn an_expression_with_an_error_gives_that_error() {
    check_evaluation("// <|>1 +<|>", Err("expression"));
    check_evaluation("// <|>missing<|>", Err("`missing`"));
}

#[test]
fn a_range_is_hinted_where_it_says_more_than_the_type() {
    check_hints(
        HintKind::Range,
        r"
fn Field(w: u32) -> u32 {
  let byte: u32 = (w >> 8) & 0xFF«in 0 to 255»;
  let any: u32 = w + 1;
  let known: u32 = 2 * 3;
  return byte + any + known;
}
",
    );
}
