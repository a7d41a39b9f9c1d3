//! Views and runs of programs that use classes and templates of C++.

use serde_json::json;

use super::CONFIG;
use crate::support::{Folder, require_worker};

const HEADER: &str = r#"#include <map>
#include <string>
#include <vector>

class Tally {
 public:
  Tally();
  void Add(const std::string& word);
  int Count(const std::string& word) const;
  std::vector<int> Lengths() const;

 private:
  std::map<std::string, int> counts_;
};

inline std::string Word(int length) { return std::string(length, 'a'); }
"#;

const SOURCE: &str = r#"#include "tally.h"

Tally::Tally() = default;
void Tally::Add(const std::string& word) { ++counts_[word]; }
int Tally::Count(const std::string& word) const { return counts_.count(word) ? counts_.at(word) : 0; }
std::vector<int> Tally::Lengths() const {
  std::vector<int> lengths;
  for (const auto& [word, count] : counts_) lengths.push_back(word.size());
  return lengths;
}
"#;

const MAIN: &str = r#"import Core library "io";
import Cpp library "tally.h";

fn Size(v: Cpp.std.vector(i32)*) -> u64 { return v->size(); }

fn Run() {
  var tally: Cpp.Tally = Cpp.Tally.Tally();
  tally.Add(Cpp.Word(40));
  tally.Add(Cpp.Word(2));
  tally.Add(Cpp.Word(40));
  Core.Print(tally.Count(Cpp.Word(40)));
  var lengths: Cpp.std.vector(i32) = tally.Lengths();
  lengths.push_back(7);
  for (length: i32 in lengths) { Core.Print(length); }
  Core.Print(Size(&lengths) as i32);
}
"#;

const PRINTED: &str = "2\n2\n40\n7\n3\n";

fn example() -> Folder {
    require_worker();
    Folder::with(&[("tally.h", HEADER), ("tally.cpp", SOURCE), ("main.carbon", MAIN)])
}

#[test]
fn a_program_with_its_own_source_prints_the_same_on_both_targets() {
    let folder = example();
    for target in ["--target=host", "--target=riscv64"] {
        assert_eq!(folder.run(&["run", "main.carbon", "tally.cpp", target]).success(), PRINTED);
    }
}

#[test]
fn a_missing_source_is_named_in_the_configuration_or_found_in_the_database() {
    let folder = example();
    folder.run(&["run", "main.carbon"]).assert_fails(2, "main.carbon:7");

    folder.write(CONFIG, "link = [\"tally.cpp\"]\n");
    assert_eq!(folder.run(&["run", "main.carbon"]).success(), PRINTED);

    folder.write(CONFIG, "");
    let entry = json!({"directory": folder.path(), "file": "tally.cpp", "command": "touch ran -c tally.cpp"});
    folder.write("compile_commands.json", json!([entry]).to_string());
    assert_eq!(folder.run(&["run", "main.carbon"]).success(), PRINTED);
    assert!(!folder.path().join("ran").exists());
}

#[test]
fn an_inline_method_is_no_call() {
    let folder = example();
    let mapped = folder.run(&["asm", "main.carbon", "--function=Size", "--format=json"]).success();
    assert!(mapped.contains("vector.h"), "{mapped}");
    let assembly = folder.run(&["asm", "main.carbon", "--function=Size"]).success();
    assert!(!assembly.contains("call") && !assembly.contains("tail"), "{assembly}");
}

#[test]
fn cpp_calls_carbon_by_name_and_through_a_virtual_function() {
    require_worker();
    let text = r#"import Core library "io";
import Cpp inline '''
struct Shape {
  virtual int Sides() & { return 0; }
};
inline int Ask(Shape* _Nonnull shape) { return shape->Sides(); }
''';

fn Twice(n: i32) -> i32 { return 2 * n; }
inline Cpp "inline int Quadruple(int n) { return Carbon::Twice(Carbon::Twice(n)); }";

class Square {
  extend base: Cpp.Shape;
  override fn Sides(unused ref self) -> i32 { return 4; }
}

fn Run() {
  var square: Square = {.base = Cpp.Shape.Shape()};
  Core.Print(Cpp.Quadruple(Cpp.Ask(&square)));
}
"#;
    assert_eq!(Folder::with(&[("main.carbon", text)]).run(&["run", "main.carbon"]).success(), "16\n");
}

#[test]
fn nothing_stale_comes_from_the_cache() {
    let folder = example();
    folder.write("main.carbon", "import Cpp library \"a.h\";\nfn Run() -> i32 { return Cpp.Get(); }\n");
    folder.write("a.h", "#include \"b.h\"\n");
    for status in [1, 2] {
        folder.write("b.h", format!("inline int Get() {{ return {status}; }}\n"));
        for _ in 0..2 {
            assert_eq!(folder.run(&["run", "main.carbon"]).status, status);
        }
    }
    folder.write("b.h", "inline int Got() { return 3; }\n");
    assert_eq!(folder.check(&["main.carbon"]), ["main.carbon:2 MemberNameNotFoundInInstScope"]);
}

#[test]
fn each_missing_symbol_has_a_line() {
    let run = example().run(&["run", "main.carbon"]);
    let places: Vec<_> = run.stderr.lines().filter_map(|line| Some(line.trim().split_once(" calls ")?.0)).collect();
    assert_eq!(places, ["main.carbon:7", "main.carbon:8", "main.carbon:11", "main.carbon:12"], "{run:#?}");
}

#[test]
fn cpp_that_has_no_code_stops_only_a_program_that_calls_it() {
    require_worker();
    // The copy is made for a specific, which `check` doesn't instantiate.
    let program = |body: &str| {
        format!(
            "import Cpp library \"<memory>\";\nimport Cpp library \"<vector>\";\n\
             fn Clone[T:! Core.Copy & Core.Destroy](x: T) {{ var _: T = x; }}\n\
             fn Bad() {{ var v: Cpp.std.vector(Cpp.std.unique_ptr(i32)); Clone(v); }}\n\
             fn Run() -> i32 {{ var v: Cpp.std.vector(i32); v.push_back(7); {body} return v.front(); }}\n"
        )
    };
    let run =
        |body| Folder::with(&[("main.carbon", &program(body))]).run(&["run", "--language=2026-06", "main.carbon"]);
    let unharmed = run("");
    assert_eq!(unharmed.status, 7, "{unharmed:#?}");
    let stopped = run("Bad();");
    stopped.assert_fails(2, "main.carbon:3 calls `Cpp.vector`, which has no code: Clang can't compile");
}

/// The later `return`s share the code that destroys.
#[test]
fn each_of_many_returns_destroys_the_objects_that_were_made() {
    require_worker();
    let header = "inline int alive = 0;\nstruct Part { Part() { ++alive; } ~Part() { --alive; } };\n";
    let pair = |n| format!("var unused v{n}: Cpp.Part = Cpp.Part.Part();\nif (stop == {n}) {{ return Cpp.alive; }}\n");
    let body: String = (0..50).map(pair).collect();
    let main = format!(
        "import Core library \"io\";\nimport Cpp library \"part.h\";\nfn F(stop: i32) -> i32 {{\n{body}return 0;\n}}\n\
         fn Run() {{ Core.Print(F(3)); Core.Print(F(40)); Core.Print(F(45)); Core.Print(Cpp.alive); }}\n"
    );
    let folder = Folder::with(&[("part.h", header), ("main.carbon", &main)]);
    assert_eq!(folder.run(&["run", "--language=2026-06", "main.carbon"]).success(), "4\n41\n46\n0\n");
}
