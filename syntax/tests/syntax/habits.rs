//! The habits of those who come from C++ or Rust, and code that is unfinished.

use std::ops::Range;

use carbon_syntax::{Dialect, Source, parse_file, parse_header};

use crate::located;

const HABITS: &str = include_str!("../../../testdata/syntax/habits.txt");

/// The code of each case, its error, and the code after the fix.
pub fn cases() -> Vec<(String, &'static str, Option<String>)> {
    let lines: Vec<_> = HABITS.lines().collect();
    let unescape = |code: &str| code.replace("\\n", "\n");
    let case = |pair: &[&'static str]| {
        let mut verdict = pair[1].strip_prefix("=> ")?.splitn(2, ' ');
        Some((unescape(pair[0]), verdict.next()?, verdict.next().map(unescape)))
    };
    lines.windows(2).filter_map(case).collect()
}

#[test]
fn each_habit_gets_one_error_and_carbons_spelling() {
    for (code, kind, fixed) in cases() {
        for mut errors in [parse_file(&code).errors().to_vec(), Source::new(code.as_str()).errors()] {
            errors.retain(|error| error.applies_to(Dialect::V2026_06));
            assert_eq!(Vec::from_iter(errors.iter().map(|error| error.kind.code)), [kind], "{code}");
            let with_fix = errors[0].respelling().map(|fix| {
                let mut text = code.clone();
                text.replace_range(Range::<usize>::from(fix.range), &fix.replacement);
                text
            });
            assert_eq!(with_fix, fixed, "{code}");
        }
        if let Some(fixed) = fixed {
            assert!(!parse_file(&code).node().has_error(), "{code}");
            assert_eq!(located(&fixed, parse_file(&fixed).errors(), Dialect::V2026_06), [], "{fixed}");
        }
    }
}

#[test]
fn a_misspelt_keyword_is_not_taken_for_a_type() {
    for code in ["fn F() { retrun x; }", "fn F() { vra x = 1; }", "fn F() {\n  Total\n  x = 1;\n}"] {
        assert!(matches!(parse_file(code).errors(), [error] if error.fix.is_none()), "{code}");
    }
}

#[test]
fn imports_count_after_a_directive() {
    assert_eq!(parse_header("#pragma once\nimport Core library \"io\";").imports.len(), 1);
}

#[test]
fn a_statement_that_is_being_typed_is_blamed_on_its_own_line() {
    let statements = ["total = Add(total, 1) + self.x;", "var count: i32 = -1;", "return a * b;", "++i;"];
    let followers = ["", "var n: i32;", "return;", "*p = 1;", "n += 1;", "F();"];
    for (statement, next) in statements.iter().flat_map(|it| followers.map(|next| (it, next))) {
        // An editor closes brackets as they are opened.
        let stops = (1..statement.len()).map(|len| &statement[..len]);
        for typed in stops.filter(|it| it.matches('(').count() == it.matches(')').count()) {
            let text = format!("fn F() {{\n  {typed}\n  {next}\n}}\n");
            // A name or a type can well stand on the next line.
            let runs_on = typed.trim() == "var" || typed.trim().ends_with([':', '.']);
            for error in parse_file(&text).errors().iter().filter(|_| !runs_on) {
                let marked = error.missing_after().unwrap_or(error.range);
                assert_eq!(text[..marked.start().into()].matches('\n').count(), 1, "{error:?} in {text}");
            }
        }
    }
}
