//! The formatter, on examples and on every Carbon file at hand.

use std::fs;
use std::path::{Path, PathBuf};

use carbon_syntax::format::{edits, edits_within, format};
use carbon_syntax::{Dialect, SyntaxKind, TextRange, TextSize, parse_file};

const TIDY: &str = include_str!("../../testdata/format/tidy.carbon");

#[track_caller]
fn check(before: &str, after: &str) {
    assert_eq!(format(before).text, after);
    assert_eq!(format(after).text, after);
}

/// The text with each run of whitespace replaced.
fn respaced(text: &str, mut replace: impl FnMut(&str) -> String) -> String {
    let tree = parse_file(text);
    let tokens = tree.node().tokens_with_trivia();
    tokens
        .map(|it| if it.kind() == SyntaxKind::Whitespace { replace(it.text()) } else { it.text().to_owned() })
        .collect()
}

/// Other indentation and other widths of space, with the same lines.
fn stretched(text: &str, random: &mut fastrand::Rng) -> String {
    respaced(text, |old| "\n".repeat(old.matches('\n').count()) + random.choice([" ", "   ", "\t"]).unwrap())
}

#[test]
fn the_usual_style_is_restored() {
    check(TIDY, TIDY);
    check(&stretched(TIDY, &mut fastrand::Rng::with_seed(1)), TIDY);
    let is_continuation = |old: &str| old.ends_with(&" ".repeat(10));
    check(&respaced(TIDY, |old| if is_continuation(old) { " " } else { old }.to_owned()), TIDY);
}

#[test]
fn spaces_and_lines_are_added_and_removed() {
    check("fn F ( a : i32 , b:i32 )->i32{return a+b ;}", "fn F(a: i32, b: i32) -> i32 { return a + b; }\n");
    check("fn F(){G();H();}class A\n{\n}", "fn F() {\n  G();\n  H();\n}\nclass A {}\n");
    check(
        "\n\nclass A {\n\n\n  var a: i32;\n\n\n\n  var b: i32;\n\n}\n\n\n",
        "class A {\n  var a: i32;\n\n  var b: i32;\n}\n",
    );
    check("let a: i32 = 1 .(I.F)( );", "let a: i32 = 1 .(I.F)();\n");
    check(" \n", "");
}

#[test]
fn some_line_breaks_are_for_the_author_to_choose() {
    for text in [
        "impl forall [T:! type]\n    T as I {}\n",
        "let b: bool = x < 1 and\n              y < 2;\n",
        "let p: P = {.x = 1, .y = 2,\n            .z = 3};\n",
    ] {
        check(text, text);
        let joined = text.split_whitespace().collect::<Vec<_>>().join(" ") + "\n";
        check(&joined, &joined);
    }
    check("let n: i32 = x +\n    y;\n", "let n: i32 = x + y;\n");
    check("class A;\n\n\n\n// Section.\n\n\nclass B;\n", "class A;\n\n\n// Section.\n\nclass B;\n");
}

#[test]
fn a_needless_semicolon_stays_with_its_brace() {
    check("class A {\n  class B {} ;\n  var n: i32;\n};\n", "class A {\n  class B {};\n  var n: i32;\n};\n");
}

#[test]
fn operators_get_the_spaces_that_the_compiler_demands() {
    check(
        "class A{fn F(ref self){self.x=-1;self.y=2*self.x+ - n;}}",
        "class A {\n  fn F(ref self) {\n    self.x = -1;\n    self.y = 2 * self.x + -n;\n  }\n}\n",
    );
}

#[test]
fn a_file_with_a_block_comment_is_left_alone() {
    check("/* a\n  b */\nfn  F();\n", "/* a\n  b */\nfn  F();\n");
}

#[test]
fn nightly_code_is_formatted_too() {
    check("fn Half(generic T:type,n:i32=8)=>n/2; // Why.", "fn Half(generic T: type, n: i32 = 8) => n / 2; // Why.\n");
    check(
        "alias F = fn(n: typeof (1)) -> i32 { G(); return n; };",
        "alias F = fn (n: typeof(1)) -> i32 {\n  G();\n  return n;\n};\n",
    );
}

#[test]
fn comments_stay_on_their_lines() {
    check(
        "fn F(a: i32,   // First.\n// Second:\nb: i32);",
        "fn F(a: i32,   // First.\n     // Second:\n     b: i32);\n",
    );
    check("fn F() {\n// Only this.\n    }\n  // The end.", "fn F() {\n  // Only this.\n}\n// The end.\n");
}

#[test]
fn the_line_below_an_allow_comment_stays_whole() {
    let line = format!("fn F({}n: i32) {{}}", "unused a: i32, ".repeat(9));
    let comment = "// carbon-analyzer: allow(UnusedBinding)";
    check(&format!("  {comment}\n  {line}\n"), &format!("{comment}\n{line}\n"));
}

#[test]
fn line_endings_and_a_byte_order_mark_are_kept() {
    let windows = |text: &str| format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    check(&windows(&stretched(TIDY, &mut fastrand::Rng::with_seed(2))), &windows(TIDY));
    check("// \r\nfn F(){G();H();}", "// \r\nfn F() {\r\n  G();\r\n  H();\r\n}\r\n");
    check("class  A;\r\n//\nclass  B;\n", "class A;\r\n//\nclass B;\n");
}

#[test]
fn a_string_without_its_end_does_not_split_a_line_ending() {
    for literal in ["\"open", "'o", "#\"open\\"] {
        for rest in ["", "\n\nclass  B;\n", ";\n\n\n// Note.\nclass  B;\n"] {
            let text = format!("class  A;\nlet s: str = {literal}\n{rest}");
            let windows = text.replace('\n', "\r\n");
            assert_eq!(format(&windows).text, format(&text).text.replace('\n', "\r\n"));
            assert!(edits(&windows).iter().all(|edit| !windows[..edit.range.start().into()].ends_with('\r')));
        }
    }
}

#[test]
fn what_does_not_parse_is_left_alone() {
    let faulty = "fn  F( ) {\n      return 1 +  ;\n }";
    check(&format!("class  A;\n{faulty}\nclass  B;"), &format!("class A;\n{faulty}\nclass B;\n"));
    assert_eq!(format(faulty).first_error, Some(TextSize::new(29)));
    for text in ["class  A;\nfn F() {\n    if (x) {\n}\n", "class  A;\rclass  B;\r"] {
        check(text, text);
    }
}

#[test]
fn a_range_changes_only_its_lines() {
    let text = "class  A;\n  class  B;\n  class  C;\n";
    let edits = edits_within(text, TextRange::new(10.into(), 22.into()));
    assert_eq!(
        edits.iter().map(|edit| (&text[edit.range], &*edit.text)).collect::<Vec<_>>(),
        [("\n  ", "\n"), ("  ", " ")]
    );
}

#[test]
fn a_large_table_is_filled() {
    let text = format(&format!("let table: array(i32, 100000) = ({});", "12345, ".repeat(100_000))).text;
    assert!(text.lines().all(|line| line.len() <= 80) && text.lines().count() < 20_000);
}

fn carbon_files(folder: &Path, files: &mut Vec<PathBuf>) {
    for path in fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path()) {
        if path.extension().is_some_and(|extension| extension == "carbon") {
            files.push(path);
        } else {
            carbon_files(&path, files);
        }
    }
}

/// The project's own files, and the toolchain's tests if they are beside the checkout. Split files are taken apart.
fn corpus() -> Vec<(PathBuf, String)> {
    let mut files = Vec::new();
    for folder in ["../testdata", "../analysis/core", "../../shared/conformance"] {
        carbon_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), &mut files);
    }
    files.sort();
    let parts = |path: PathBuf| {
        let text = String::from_utf8_lossy(&fs::read(&path).unwrap()).into_owned();
        let lines: Vec<_> = text.split_inclusive('\n').filter(|line| !line.contains("// CHECK:STDOUT:")).collect();
        lines.split(|line| line.starts_with("// ---")).map(|part| (path.clone(), part.concat())).collect::<Vec<_>>()
    };
    files.into_iter().flat_map(parts).collect()
}

fn tokens_and_comments(text: &str) -> Vec<String> {
    let tree = parse_file(text);
    let kept = tree.node().tokens_with_trivia().filter(|token| token.kind() != SyntaxKind::Whitespace);
    kept.map(|token| token.text().to_owned()).collect()
}

#[test]
fn formatting_is_idempotent_and_keeps_the_tokens() {
    let mut valid = 0;
    let mut faulty = 0;
    for (path, text) in corpus() {
        let once = format(&text).text;
        let tree = parse_file(&text);
        assert_eq!(tokens_and_comments(&once), tokens_and_comments(&text), "{}", path.display());
        assert_eq!(format(&once).text, once, "{}", path.display());
        let is_valid_in = |dialect| !tree.errors().iter().any(|error| error.applies_to(dialect));
        if is_valid_in(Dialect::V2026_06) || is_valid_in(Dialect::Nightly) {
            // The formatter gives up if it would change a parse, and this shows that it has not.
            assert_eq!(format(&format!("\n{text}")).text, once, "{}", path.display());
            valid += 1;
        } else {
            faulty += 1;
        }
    }
    println!("{valid} valid files and {faulty} with syntax errors");
    assert!(valid > 50);
}

#[test]
fn any_choice_of_line_breaks_settles_at_once() {
    let mut random = fastrand::Rng::with_seed(3);
    for (path, text) in corpus().into_iter().filter(|(_, text)| format(text).first_error.is_none()) {
        let code: String = text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")).collect();
        let choose = |old: &str| random.choice([old, old, old, " ", " ", "\n", "\n// Note.\n"]).unwrap().to_owned();
        let once = format(&respaced(&code, choose)).text;
        assert_eq!(format(&once).text, once, "{}", path.display());
    }
}
