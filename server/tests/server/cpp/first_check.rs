//! A first check asks its questions in one parse, which remembers them. That must not show in the findings.

use std::fs;
use std::thread;
use std::time::Duration;

use crate::support::{Folder, Run, command_in};

const LIBRARY: &str = "\
template <class T> struct Picky { typename T::Missing field; };
template <class T> void Twice(T value) { value + value; }
template <class T> struct Dynamic { virtual void Run() { T::Missing(); } };
struct Plain {};
int* _Nonnull Surely();
int* Maybe();
struct Limits { static int LIMIT(); };
#define LIMIT 7
template <class T> void Early(T value) { Late(value); }
inline void Late(int) {}
#ifdef WITH_MISTAKE
template <class T> void Unused(T) { undeclared = 1; }
#endif
";

fn check(folder: &Folder, cache: &Folder, arguments: &[&str]) -> Vec<String> {
    let mut command = command_in(folder.path(), &[&["check", "--format=json", "main.carbon"], arguments].concat());
    Run::from(command.env("XDG_CACHE_HOME", cache.path()).output().unwrap()).findings()
}

/// The findings about a function for each line, the first of which is line 2.
fn first_findings(lines: &[&str], arguments: &[&str]) -> Vec<String> {
    let functions: String = lines.iter().zip(0..).map(|(line, n)| format!("fn F{n}() {{ {line} }}\n")).collect();
    let main = format!("import Cpp library \"<library.h>\";\n{functions}");
    let folder = Folder::with(&[("system/library.h", LIBRARY), ("main.carbon", &main)]);
    let system = format!("--clang-arg=-isystem{}", folder.path().join("system").display());
    check(&folder, &Folder::with(&[]), &[&[system.as_str()], arguments].concat())
}

#[test]
fn a_class_that_fails_to_instantiate_fails_for_each_question() {
    let lines = ["var _: Cpp.Picky(i32);", "var _: Cpp.Picky(i32)*;", "Cpp.Picky(i32).field;"];
    let findings = first_findings(&lines, &[]);
    let has_line = |line| findings.iter().any(|it| it.starts_with(&format!("main.carbon:{line} ")));
    assert!(has_line(2) && has_line(4), "{findings:?}");
}

#[test]
fn errors_in_the_bodies_of_templates_are_found() {
    let sum = ["Cpp.Twice(1);", "var plain: Cpp.Plain; Cpp.Twice(plain);"];
    assert_eq!(first_findings(&sum, &[]), ["main.carbon:3 CppInteropParseError"]);
    assert_eq!(first_findings(&["Cpp.Dynamic(i32).Dynamic();"], &[]), ["main.carbon:2 CppInteropParseError"]);
}

#[test]
fn a_template_does_not_see_a_later_function() {
    assert_eq!(first_findings(&["Cpp.Early(1);"], &[]), ["main.carbon:2 CppInteropParseError"]);
}

#[test]
fn an_error_in_a_template_that_nothing_uses_is_found() {
    let arguments = ["--clang-arg=-DWITH_MISTAKE"];
    assert_eq!(first_findings(&["Cpp.Late(1);"], &arguments), ["main.carbon:1 CppInteropParseError"]);
}

#[test]
fn a_fatal_error_hides_no_later_one() {
    let lines = ["Cpp.Late(1);", "Cpp.Late(1, 2);", "Cpp.Twice();"];
    let findings = first_findings(&lines, &[]);
    assert_eq!(findings.len(), 2, "{findings:?}");
    assert_eq!(first_findings(&lines, &["--clang-arg=-Wfatal-errors"]), findings);
}

#[test]
fn a_pointer_keeps_its_nullability() {
    let lines = ["let _: i32* = Cpp.Surely();", "let _: i32* = Cpp.Maybe();"];
    assert_eq!(first_findings(&lines, &[]), ["main.carbon:3 ConversionFailure"]);
}

#[test]
fn a_macro_outlasts_the_question_that_hides_it() {
    let lines = ["Cpp.Limits.LIMIT();", "let _: array(i32, Cpp.LIMIT) = (1, 2, 3, 4, 5, 6, 7);"];
    assert_eq!(first_findings(&lines, &[]), super::NOTHING);
}

#[test]
fn a_wrong_argument_is_reported() {
    assert_eq!(first_findings(&[], &["--clang-arg=-fno-such-switch"]).len(), 1);
}

#[test]
fn the_precompiled_headers_reach_the_cache_and_nothing_else_stays() {
    let folder =
        Folder::with(&[("main.carbon", "import Cpp library \"<utility>\";\nvar _: Cpp.std.pair(i32, i32);\n")]);
    let cache = Folder::with(&[]);
    check(&folder, &cache, &[]);
    let endings = || {
        let names = fs::read_dir(cache.path().join("carbon-analyzer/cpp")).unwrap().map(|it| it.unwrap().file_name());
        let mut endings: Vec<_> = names.map(|it| it.to_string_lossy().rsplit('.').next().unwrap().to_owned()).collect();
        endings.sort();
        endings
    };
    let is_complete = |_: &u32| {
        thread::sleep(Duration::from_millis(50));
        endings() == ["answers", "headers", "pch"]
    };
    assert!((0..1200).any(|round| is_complete(&round)), "{:?}", endings());
}
