use expect_test::expect_file;

use crate::support::{Folder, Run, demo, run_in};

fn run(arguments: &[&str]) -> Run {
    run_in(&demo(), arguments)
}

#[test]
fn eval_prints_value_and_type() {
    assert_eq!(run(&["eval", "6 * 7"]).success(), "42: Core.IntLiteral\n");
    assert_eq!(run(&["eval", "-7 as i32"]).success(), "-7: i32\n");
    assert_eq!(run(&["eval", "(4000000000 as u32) / 3"]).success(), "1333333333: u32\n");
    assert_eq!(run(&["eval", "1 < 2"]).success(), "true: bool\n");
}

#[test]
fn eval_sees_the_names_of_a_file() {
    let folder = Folder::with(&[("a.carbon", "fn Sub(a: i32, b: i32) -> i32 = \"int.ssub\";\n")]);
    assert_eq!(folder.run(&["eval", "Sub(5, 8)", "--in=a.carbon"]).success(), "-3: i32\n");
    folder.run(&["eval", "Sub(5, 8)"]).assert_fails(1, "error[NameNotFound]");
    folder.run(&["eval", "1", "--in=absent.carbon"]).assert_fails(2, "cannot read `absent.carbon`");
}

#[test]
fn eval_says_why_there_is_no_value() {
    run(&["eval", "(2147483647 as i32) + 1"]).assert_fails(1, "error[CompileTimeIntegerOverflow]");
    run(&["eval", "Run()", "--in=primes.carbon"]).assert_fails(1, "`Core.Print` does input or output");
    run(&["eval", " "]).assert_fails(2, "the expression is empty");
    run(&["eval", "1 +"]).assert_fails(1, "the expression is unfinished");
    for malformed in ["1 +", "1; 2", "1) + (2", "1 } fn F() {", "é"] {
        run(&["eval", malformed]).assert_fails(1, "error");
    }
}

#[test]
fn builtins_lists_and_describes() {
    let list = run(&["builtins"]).success();
    assert_eq!(list.lines().count(), carbon_builtins::all().len());
    assert!(list.contains("int.sdiv(lhs: I, rhs: I) -> I\n"));
    assert!(run(&["builtins", "int.sdiv"]).success().contains("= \"int.sdiv\";"));
    run(&["builtins", "int.sdvi"]).assert_fails(2, "did you mean `int.sdiv`?");
}

#[test]
fn explain_knows_the_kinds_of_every_layer() {
    for code in ["TrailingComment", "CompileTimeIntegerOverflow", "NameNotFound", "precision-loss", "invalid-utf8"] {
        assert!(run(&["explain", code]).success().starts_with(&format!("## {code}\n")));
    }
    assert!(run(&["explain", "trailingcomment"]).success().contains("```carbon\nclass A; // A class.\n```"));
    run(&["explain", "NameNotFuond"]).assert_fails(2, "did you mean `NameNotFound`?");
    run(&["explain", "zzz"]).assert_fails(2, "`carbon-analyzer explain` lists them all");
}

#[test]
fn the_diagnostics_page_is_current() {
    expect_file![concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/reference/diagnostics.md")]
        .assert_eq(&run(&["explain"]).success());
}
