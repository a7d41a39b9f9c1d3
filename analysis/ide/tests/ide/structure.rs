use carbon_ide::DocumentSymbol;

use crate::fixture::Fixture;

/// The carets mark each symbol's name. The label is its kind, after a `>` for each symbol around it.
#[track_caller]
fn check_outline(source: &str) {
    let fixture = Fixture::new(source);
    let symbols = carbon_ide::document_symbols(&fixture.db, fixture.file);
    let mut pending: Vec<(&DocumentSymbol, usize)> = symbols.iter().map(|symbol| (symbol, 0)).collect();
    let mut found = Vec::new();
    while let Some((symbol, depth)) = pending.pop() {
        found.push((fixture.file, symbol.name_range, format!("{}{:?}", "> ".repeat(depth), symbol.kind)));
        pending.extend(symbol.children.iter().map(|child| (child, depth + 1)));
    }
    fixture.assert_marked(found);
}

/// The carets mark each name that is found, and the label is its container.
#[track_caller]
fn check_search(query: &str, source: &str) {
    let fixture = Fixture::new(source);
    let found = carbon_ide::workspace_symbols(&fixture.db, &fixture.files, query, usize::MAX);
    fixture.assert_marked(found.into_iter().map(|symbol| (symbol.place.file, symbol.place.range, symbol.container)));
}

/// The carets mark each name in the selection, and the label is its kind.
#[track_caller]
fn check_highlights(source: &str) {
    let fixture = Fixture::new(source);
    let found = carbon_ide::highlights(&fixture.db, fixture.file, fixture.selection());
    fixture.assert_marked(found.iter().map(|name| (fixture.file, name.range, format!("{:?}", name.kind))));
}

/// The selection grows from the cursor through these texts, and then on.
#[track_caller]
fn check_growth(source: &str, expected: &[&str]) {
    let fixture = Fixture::new(source);
    let ranges = carbon_ide::enclosing_ranges(fixture.file.source(&fixture.db), fixture.cursor());
    let texts: Vec<_> = ranges.iter().take(expected.len()).map(|&range| &fixture.text(fixture.file)[range]).collect();
    assert_eq!(texts, expected);
}

#[test]
fn the_outline_nests_members_and_leaves_out_locals() {
    check_outline(
        r"
class Lamp {
//    ^^^^ Class
  fn Switch(self) { var local: i32; }
  // ^^^^^^ > Method
  var lit: bool;
  //  ^^^ > Field
}
choice Colour { Red }
//     ^^^^^^ Choice
//              ^^^ > Alternative
",
    );
}

#[test]
fn a_dot_in_a_search_names_the_container() {
    check_search(
        "Door.Open",
        r#"
class Window { fn Open(); }
// file: door.carbon
library "door";
class Door { fn Open(); fn Shut(); }
//              ^^^^ Door
"#,
    );
}

#[test]
fn a_name_is_highlighted_by_what_it_means() {
    check_highlights(
        r"
class Lamp { fn Switch(self, on: bool); var lit: bool; }
fn Use(T:! type, lamp: Lamp) {
  var copy: T*;
     <|>lamp.Switch(lamp.lit); copy<|>;
  // ^^^^ Constant
  //      ^^^^^^ Method
  //             ^^^^ Constant
  //                  ^^^ Field
  //                        ^^^^ Variable
}
",
    );
}

#[test]
fn a_selection_grows_by_precedence() {
    check_growth("fn F(a: i32) -> i32 { return 1 + <|>a * 2; }", &["a", "a * 2", "1 + a * 2", "return 1 + a * 2;"]);
}
