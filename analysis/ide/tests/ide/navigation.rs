//! The carets mark where each jump leads.

use crate::fixture::{Fixture, OneThread};

#[track_caller]
fn check_jump(source: &str, jump: impl Fn(&Fixture) -> Vec<carbon_semantics::FileRange>) {
    let fixture = Fixture::new(source);
    fixture.assert_marked(jump(&fixture).iter().map(|target| (target.file, target.range, String::new())));
}

#[track_caller]
fn check_definition(source: &str) {
    check_jump(source, |it| carbon_ide::definitions_at(&it.db, it.file, it.cursor()));
}

#[track_caller]
fn check_declaration(source: &str) {
    check_jump(source, |it| carbon_ide::declarations_at(&it.db, it.file, it.cursor()));
}

#[track_caller]
fn check_type_definition(source: &str) {
    check_jump(source, |it| carbon_ide::type_definitions_at(&it.db, it.file, it.cursor()));
}

#[track_caller]
fn check_implementations(source: &str) {
    check_jump(source, |it| carbon_ide::implementations_at(&it.db, &OneThread, it.file, it.cursor()));
}

#[test]
fn an_inline_method_sees_a_field_that_is_declared_later() {
    check_definition(
        r"
class Counter {
  fn Get(self) -> i32 { return self.<|>count; }
  var count: i32;
  //  ^^^^^
}
",
    );
}

#[test]
fn a_local_hides_a_global_of_its_name() {
    check_definition(
        r"
var total: i32 = 0;
fn Sum() -> i32 {
  let total: i32 = 1;
  //  ^^^^^
  return total<|>;
}
",
    );
}

#[test]
fn an_out_of_line_method_has_its_own_generic_parameters() {
    check_definition(
        r"
class Box(T:! type) { fn Peek(self) -> T*; }
fn Box(T:! type).Peek(self) -> T* {
//     ^
  let item: <|>T* = self.Peek();
  return item;
}
",
    );
}

#[test]
fn a_field_is_found_through_a_pointer_and_a_base() {
    check_definition(
        r"
base class Shape { var sides: i32; }
//                     ^^^^^
class Square { extend base: Shape; }
fn Sides(square: Square*) -> i32 { return square-><|>sides; }
",
    );
}

#[test]
fn a_designator_leads_to_the_field_that_it_initializes() {
    check_definition(
        r"
class Point { var x: i32; }
//                ^
class Line { var start: Point; }
fn Make() -> (Line, i32) { return ({.start = {.<|>x = 1}}, 0); }
",
    );
}

#[test]
fn a_field_of_a_struct_leads_to_its_type() {
    check_definition(
        r"
fn Width(size: {.width: i32}) -> i32 {
//               ^^^^^
  return size.<|>width;
}
",
    );
}

#[test]
fn an_operator_leads_to_the_function_of_its_impl() {
    check_definition(
        r"
class Money {
  impl as Core.AddWith(Money) where .Result = i32 {
    fn Op(unused self, unused other: Money) -> i32 { return 0; }
    // ^^
  }
}
fn Total(a: Money, b: Money) -> i32 { return a <|>+ b; }
",
    );
}

#[test]
fn a_call_is_defined_in_the_impl_file_and_declared_in_the_api_file() {
    check_definition(
        r#"
import library "sound";
fn Run() { <|>Beep(); }
// file: sound.carbon
library "sound";
fn Beep();
// file: sound.impl.carbon
impl library "sound";
fn Beep() {}
// ^^^^
"#,
    );
    check_declaration(
        r#"
import library "sound";
fn Run() { <|>Beep(); }
// file: sound.carbon
library "sound";
fn Beep();
// ^^^^
// file: sound.impl.carbon
impl library "sound";
fn Beep() {}
"#,
    );
}

#[test]
fn an_import_leads_to_its_library() {
    check_definition(
        r#"
import library "so<|>und";
// file: sound.carbon
   library "sound";
// ^^^^^^^^^^^^^^^^
"#,
    );
}

#[test]
fn an_unknown_name_leads_nowhere() {
    check_definition("fn Run() { <|>Missing(); }");
}

#[test]
fn a_function_of_an_impl_is_declared_by_the_interface() {
    check_declaration(
        r"
interface Shape { fn Sides() -> i32; }
//                   ^^^^^
class Dot {
  impl as Shape { fn <|>Sides() -> i32 { return 0; } }
}
",
    );
}

#[test]
fn an_override_is_declared_by_the_base() {
    check_declaration(
        r"
base class Animal { virtual fn Speak(unused self) {} }
//                             ^^^^^
class Dog {
  extend base: Animal;
  override fn <|>Speak(unused self) {}
}
",
    );
}

#[test]
fn a_type_definition_is_each_class_in_the_type() {
    check_type_definition(
        r"
class Box(T:! type) {}
//    ^^^
class Toy {}
//    ^^^
fn Open(box: Box(Toy)*) { <|>box; }
",
    );
}

#[test]
fn an_interface_function_is_implemented_in_every_library() {
    check_implementations(
        r#"
library "shape";
interface Shape { fn <|>Sides() -> i32; }
class Dot { impl as Shape { fn Sides() -> i32 { return 0; } } }
//                             ^^^^^
// file: square.carbon
library "square";
import library "shape";
class Square {}
impl Square as Shape { fn Sides() -> i32 { return 4; } }
//                        ^^^^^
"#,
    );
}

#[test]
fn a_base_class_is_implemented_by_all_that_derive_from_it() {
    check_implementations(
        r"
base class <|>Animal {}
base class Dog { extend base: Animal; }
//         ^^^
class Puppy { extend base: Dog; }
//    ^^^^^
class Stone {}
",
    );
}
