use crate::fixture::Fixture;

/// What is offered when the user asks, the best first.
fn offered(source: &str) -> Vec<String> {
    let fixture = Fixture::new(source);
    let is_automatic = false;
    let completions = carbon_ide::completions(&fixture.db, fixture.file, fixture.cursor(), is_automatic);
    completions.into_iter().flat_map(|it| it.items).map(|item| item.text).collect()
}

/// Just these are offered, in any order.
#[track_caller]
fn check_completions(source: &str, expected: &[&str]) {
    let mut offered = offered(source);
    offered.sort();
    let mut expected = expected.to_vec();
    expected.sort();
    assert_eq!(offered, expected);
}

/// These are offered before any other, in this order.
#[track_caller]
fn check_best(source: &str, expected: &[&str]) {
    let mut offered = offered(source);
    offered.truncate(expected.len());
    assert_eq!(offered, expected);
}

#[test]
fn a_private_member_is_offered_only_inside_its_class() {
    check_completions(
        r"
class Safe { var label: i32; private var code: i32; }
fn Peek(safe: Safe) { safe.<|> }
",
        &["label"],
    );
    check_completions(
        r"
class Safe {
  fn Peek(self) { self.<|> }
  private var code: i32;
}
",
        &["Peek", "code"],
    );
}

#[test]
fn an_arrow_offers_the_members_of_the_pointee_and_its_base() {
    check_completions(
        r"
base class Shape { var sides: i32; }
class Square { extend base: Shape; var width: i32; }
fn Measure(square: Square*) { square-><|> }
",
        &["base", "sides", "width"],
    );
}

#[test]
fn a_generic_value_offers_the_members_of_its_interfaces() {
    check_completions(
        r"
interface Named { fn Name(self) -> str; }
interface Sized { fn Size(self) -> i32; }
fn Describe[T:! Named & Sized](item: T) { item.<|> }
",
        &["Name", "Size"],
    );
}

#[test]
fn a_namespace_offers_its_members() {
    check_completions("namespace Audio;\nfn Audio.Play();\nfn Stop();\nfn Run() { Audio.<|> }", &["Play"]);
}

#[test]
fn a_struct_offers_its_fields() {
    check_completions("fn Area(size: {.w: i32, .h: i32}) { size.<|> }", &["w", "h"]);
}

#[test]
fn a_designator_is_a_field_that_has_no_value_yet() {
    check_completions(
        r"
class Point { var x: i32; var y: i32; var z: i32; }
fn Make() -> Point { return {.x = 1, .<|>}; }
",
        &["y", "z"],
    );
}

#[test]
fn a_where_clause_offers_the_members_of_its_interface() {
    check_best("interface Container { let Element:! type; }\nfn Sum(T:! Container where .El<|>);", &["Element"]);
}

#[test]
fn the_innermost_name_comes_first() {
    check_best(
        r"
var item_global: i32 = 0;
fn Use(item_parameter: i32) {
  let item_local: i32 = 1;
  item<|>
}
",
        &["item_local", "item_parameter", "item_global"],
    );
}

#[test]
fn a_name_of_the_wanted_type_comes_first() {
    check_best(
        r"
fn Wait(seconds: i32);
fn Use(the_delay: i32, the_flag: bool) { Wait(the<|>); }
",
        &["the_delay", "the_flag"],
    );
}

#[test]
fn a_method_sees_the_members_of_its_class_without_a_qualifier() {
    check_best("class Clock {\n  fn Reset() { Tic<|> }\n  fn Tick();\n}", &["Tick"]);
}

#[test]
fn a_declaration_sees_the_names_above_it() {
    check_best("class Engine {}\nclass Car { var engine: Engi<|>; }", &["Engine"]);
}

#[test]
fn a_comment_offers_nothing() {
    check_completions("fn Run() {\n  // Ru<|>\n}", &[]);
}

#[test]
fn the_signatures_that_are_due_follow_fn() {
    check_completions(
        "interface I(T:! type) { fn A(self); fn B(self, x: T) -> T; }\nimpl i32 as I(bool) {\n  fn A(self) {}\n  fn <|>\n}",
        &["B(self, x: bool) -> bool"],
    );
    check_completions(
        "base class B { virtual fn Area(unused self) -> i32 { return 0; } fn Other(); }\nclass D {\n  extend base: B;\n  override fn Ar<|>\n}",
        &["Area(self) -> i32"],
    );
}
