//! The carets mark each call, and the label names the function at its other end.

use carbon_ide::Call;

use crate::fixture::{Fixture, OneThread};

#[track_caller]
fn assert_calls(fixture: &Fixture, calls: &[Call]) {
    let sites =
        calls.iter().flat_map(|call| call.sites.iter().map(|&site| (fixture.file, site, call.other.name.clone())));
    fixture.assert_marked(sites);
}

#[track_caller]
fn check_incoming(source: &str) {
    let fixture = Fixture::new(source);
    assert_calls(&fixture, &carbon_ide::incoming_calls(&fixture.db, &OneThread, fixture.file, fixture.cursor()));
}

#[track_caller]
fn check_outgoing(source: &str) {
    let fixture = Fixture::new(source);
    assert_calls(&fixture, &carbon_ide::outgoing_calls(&fixture.db, fixture.file, fixture.cursor()));
}

#[test]
fn the_callers_include_the_function_itself() {
    check_incoming(
        r"
fn <|>Down(n: i32) {
  if (n > 0) { Down(n - 1); }
  //           ^^^^ Down
}
fn Run() { Down(3); }
//         ^^^^ Run
",
    );
}

#[test]
fn the_operators_of_core_are_not_listed_as_callees() {
    check_outgoing(
        r"
fn One() -> i32 { return 1; }
fn <|>Two() -> i32 {
  return One() + One();
  //     ^^^ One
  //             ^^^ One
}
",
    );
}
