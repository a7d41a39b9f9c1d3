//! Old code is understood, and its fixes bring it up to date.

use carbon_semantics::{Database, File, Instantiator, Options, functions};
use carbon_syntax::Dialect;

use crate::workspace::{OPTIONS, Workspace, testdata};

const BEFORE: &str = include_str!("../../../../testdata/old_spellings/before.carbon");
const AFTER: &str = include_str!("../../../../testdata/old_spellings/after.carbon");

/// Applies fixes in rounds, as `check --fix` does. No diagnostic on the way may lack one.
fn fix_all(workspace: &mut Workspace, file: File) -> String {
    loop {
        let mut text = file.source(&workspace.db).text().to_string();
        let errors = workspace.diagnostics(file).iter().filter(|it| it.kind != carbon_semantics::kinds::OrderDependent);
        let mut fixes: Vec<_> = errors.map(|it| it.fix.clone().unwrap_or_else(|| panic!("{it:?} in {text}"))).collect();
        if fixes.is_empty() {
            return text;
        }
        fixes.sort_by_key(|fix| std::cmp::Reverse(fix.range.start()));
        fixes.dedup_by(|earlier, later| earlier.range.end() >= later.range.start());
        fixes.iter().for_each(|fix| text.replace_range(std::ops::Range::<usize>::from(fix.range), &fix.replacement));
        file.update_text(&mut workspace.db, text);
    }
}

#[test]
fn the_fixes_give_todays_spellings_and_keep_line_endings() {
    for ending in ["\n", "\r\n"] {
        let mut workspace = Workspace::in_dialect(Dialect::Nightly, &BEFORE.replace('\n', ending));
        let file = workspace.files[0];
        assert_eq!(fix_all(&mut workspace, file), AFTER.replace('\n', ending));
    }
}

#[test]
fn every_function_in_old_spelling_has_code() {
    let workspace = Workspace::in_dialect(Dialect::Nightly, BEFORE);
    let (db, file) = (&workspace.db, workspace.files[0]);
    assert_eq!(functions(db, file).len(), 12);
    for &function in functions(db, file) {
        let code = Instantiator::new(db, file).code(function).unwrap();
        assert!(code.body().has_code(), "{}", carbon_semantics::Db::pool(db).show_entity(function));
    }
}

#[test]
fn an_impl_file_that_says_so_last_sees_its_api() {
    let texts = [("p.carbon", "package P; fn F();"), ("p.impl.carbon", "package P impl; fn G() { F(); }")];
    let texts = texts.map(|(path, text)| (path.to_owned(), text.to_owned()));
    let mut workspace = Workspace::new(Database::default(), OPTIONS, &texts);
    let file = workspace.files[1];
    assert_eq!(fix_all(&mut workspace, file), "impl package P; fn G() { F(); }");
}

#[test]
fn the_programs_move_to_nightly() {
    for program in testdata("programs").chunk_by(|a, b| a.0.parent() == b.0.parent()) {
        let texts: Vec<_> = program.iter().map(|(path, text)| (path.display().to_string(), text.clone())).collect();
        let mut workspace =
            Workspace::new(Database::default(), Options { dialect: Dialect::Nightly, ..OPTIONS }, &texts);
        for file in workspace.files.clone() {
            assert!(!fix_all(&mut workspace, file).contains(":!"));
        }
    }
}

#[test]
fn a_habit_of_another_language_is_checked_as_it_was_meant() {
    let lines: Vec<_> = include_str!("../../../../testdata/syntax/habits.txt").lines().collect();
    for pair in lines.windows(2).filter(|pair| pair[1].starts_with("=> ")) {
        let workspace = Workspace::in_dialect(Dialect::V2026_06, &pair[0].replace("\\n", "\n"));
        let all = workspace.diagnostics(workspace.files[0]).iter();
        let errors: Vec<_> = all.filter(|it| it.kind.severity == carbon_diagnostics::Severity::Error).collect();
        assert_eq!(errors.len(), 1, "{}: {errors:#?}", pair[0]);
    }
}
