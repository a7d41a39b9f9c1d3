//! What the editor shows and offers of C++.

use serde_json::json;

use super::{after, open};
use crate::client::Client;
use crate::support::Folder;

const MAIN: &str = r#"import Cpp library "a.h";
import Cpp library "<optional>";
fn F(box: Cpp.Box(i32)) {
  box.Put(1);
  box.Fill(1);
  Cpp.Box(i32).Make();
  Cpp.Halve(4);
}
"#;

const HEADER: &str = r#"#include <optional>
int Halve(int n);
template <class T> struct Box {
  Box();
  void Put(T item, int times = 1 + 2) const;
  template <class U> void Fill(U item, bool all = true) const;
  static int Make();
  static int count;
  using Item = T;
  int size;
};
"#;

fn example() -> Folder {
    Folder::with(&[("a.h", HEADER), ("main.carbon", MAIN)])
}

#[test]
fn the_members_of_a_specialization_keep_their_default_arguments() {
    let folder = example();
    let (mut client, _) = open(&folder);
    for (before, parameter) in [("Put(", "int times = 1 + 2"), ("Fill(", "bool all = true")] {
        let help = after(&mut client, &folder, "signatureHelp", before);
        assert_eq!(help["signatures"][0]["parameters"][1]["label"], parameter, "{help}");
    }
}

#[test]
fn an_import_leads_to_a_header_that_an_earlier_one_includes() {
    let folder = example();
    let found = after(&mut open(&folder).0, &folder, "definition", "\"<opt");
    assert!(found[0]["uri"].as_str().is_some_and(|uri| uri.ends_with("/optional")), "{found}");
}

#[test]
fn only_fields_and_methods_are_offered_after_an_object() {
    let folder = example();
    let (mut client, _) = open(&folder);
    let mut offered = |before| {
        let list = after(&mut client, &folder, "completion", before);
        let mut names: Vec<_> = list["items"].as_array().unwrap().iter().map(|it| it["label"].to_string()).collect();
        names.sort();
        names.join(" ").replace('"', "")
    };
    assert_eq!(offered("  box."), "Fill Put size");
    assert_eq!(offered("  Cpp.Box(i32)."), "Box Fill Item Make Put count size");
}

#[test]
fn a_hover_marks_cpp_as_such() {
    let folder = example();
    let mut client = Client::without_workspace();
    client.open(&folder.uri("main.carbon"), MAIN);
    let hover = after(&mut client, &folder, "hover", "Cpp.Hal");
    let text = hover["contents"]["value"].as_str().unwrap();
    assert!(text.starts_with("```cpp\nint Halve(int n)\n```") && !text.contains("```carbon"), "{text}");
    assert!(text.contains("is C++, which runs only in a compiled program"), "{text}");
}

#[test]
fn words_that_libclang_passes_over_in_a_part_of_a_test_have_hovers_and_jumps() {
    let test = r#"// AUTOUPDATE
// EXTRA-ARGS: --clang-arg=-std=c++20
// --- a.h
enum class Hue { Red };
namespace inner {
enum class Hue : char { Blue };
struct Pen { using enum Hue; };
}
struct Ink { using enum ::Hue; };
template <class Item> concept Sized = sizeof(Item) > 0;
template <class Part> constexpr int kSize = sizeof(Part);
// --- user.carbon
import Cpp library "a.h";
"#;
    let folder = Folder::with(&[("main.carbon", test)]);
    let (mut client, _) = open(&folder);
    for (before, shown, line, character) in [
        ("using enum H", "enum class Hue : char", 5, 11),
        ("using enum ::H", "enum class Hue : int", 3, 11),
        ("sizeof(It", "class Item", 9, 16),
        ("<class Pa", "class Part", 10, 16),
    ] {
        let hover = after(&mut client, &folder, "hover", before);
        assert_eq!(hover["contents"]["value"], shown, "{before}");
        let found = after(&mut client, &folder, "definition", before);
        assert_eq!(found[0]["range"]["start"], json!({"line": line, "character": character}), "{before}");
    }
}
