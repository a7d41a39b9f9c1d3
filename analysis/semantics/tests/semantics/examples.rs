//! The examples that are declared with diagnostic kinds and builtins, and the bundled Core.

use carbon_semantics::Db;
use carbon_semantics::known::{Budget, evaluate};
use carbon_syntax::Dialect;

use crate::workspace::{Workspace, with_large_stack};

#[test]
fn each_kind_is_reported_for_its_example() {
    with_large_stack(|| {
        let (mut workspaces, mut faults) = (Dialect::ALL.map(|dialect| Workspace::in_dialect(dialect, "")), Vec::new());
        for kind in carbon_semantics::kinds::all().chain(carbon_builtins::KINDS.iter().copied()) {
            let Some(example) = kind.example else { continue };
            let found = workspaces.each_mut().map(|workspace| {
                workspace.files[0].update_text(&mut workspace.db, example);
                workspace.codes(workspace.files[0])
            });
            if !found.iter().any(|codes| codes.contains(&kind.code)) {
                faults.push(format!("{}: {found:?}", kind.code));
            }
        }
        assert!(faults.is_empty(), "\n{}", faults.join("\n"));
    });
}

#[test]
fn each_builtin_gives_the_value_in_its_example() {
    let mut workspace = Workspace::in_dialect(Dialect::Nightly, "");
    let file = workspace.files[0];
    for builtin in carbon_builtins::all().map(|builtin| builtin.get()) {
        file.update_text(&mut workspace.db, builtin.example_file());
        assert_eq!(workspace.diagnostics(file), [], "{}", builtin.name);
        if let Some((call, wanted)) = builtin.example.evaluation {
            let value = evaluate(&workspace.db, file, call, Budget::HOVER).meaning.and_then(|meaning| meaning.value);
            assert_eq!(value.map(|value| workspace.db.pool().show(value)).as_deref(), Some(wanted), "{}", builtin.name);
        }
    }
}

#[test]
fn the_bundled_core_is_clean() {
    for dialect in Dialect::ALL {
        let workspace = Workspace::in_dialect(dialect, "");
        for &file in &workspace.core {
            assert_eq!(workspace.diagnostics(file), [], "{dialect:?} {}", file.path(&workspace.db));
        }
    }
}
