//! The carets mark each reference, and the label is its role.

use crate::fixture::{Fixture, OneThread};

#[track_caller]
fn check_references(source: &str) {
    let fixture = Fixture::new(source);
    let by_file = carbon_ide::references(&fixture.db, &OneThread, fixture.file, fixture.cursor());
    fixture.assert_marked(by_file.into_iter().flat_map(|(file, references)| {
        references.into_iter().map(move |reference| (file, reference.range, format!("{:?}", reference.role)))
    }));
}

#[test]
fn assignments_and_increments_are_writes() {
    check_references(
        r"
fn Count() -> i32 {
  var n<|>: i32 = 0;
  //  ^ Declaration
     n += 2;
  // ^ Write
   ++n;
  // ^ Write
  return n;
  //     ^ Read
}
",
    );
}

#[test]
fn a_namesake_or_a_comment_is_no_reference() {
    check_references(
        r"
class Door { var width<|>: i32; }
//               ^^^^^ Declaration
class Window { var width: i32; }
// The width of both.
fn Both(door: Door, window: Window) -> i32 { return door.width + window.width; }
//                                                       ^^^^^ Read
",
    );
}

#[test]
fn references_are_found_in_the_files_that_import_the_name() {
    check_references(
        r#"
import Geometry;
fn Run() { Geometry.Shapes.Draw<|>(); }
//                         ^^^^ Read
// file: geometry.carbon
package Geometry;
namespace Shapes;
fn Shapes.Draw() {}
//        ^^^^ Declaration
alias Paint = Shapes.Draw;
//                   ^^^^ Read
"#,
    );
}

#[test]
fn a_parameter_is_the_same_in_a_declaration_and_its_definition() {
    check_references(
        r"
fn Half(n: i32) -> i32;
//      ^ Declaration
fn Half(n: i32) -> i32 {
//      ^ Declaration
  return n<|> / 2;
  //     ^ Read
}
",
    );
}

#[test]
fn an_associated_constant_is_named_by_a_rewrite() {
    check_references(
        r"
interface Container { let Element<|>:! type; }
//                        ^^^^^^^ Declaration
fn Sum(T:! Container where .Element = i32);
//                          ^^^^^^^ Read
fn First[T:! Container](items: T) -> T.Element*;
//                                     ^^^^^^^ Read
",
    );
}
