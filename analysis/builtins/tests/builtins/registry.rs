use std::collections::BTreeSet;
use std::fs;

use carbon_builtins::{BuiltinId, Evaluation, KINDS, Lowering, When, all, find, reference_page};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../testdata/builtins");

fn fixture(id: BuiltinId) -> String {
    fs::read_to_string(format!("{FIXTURES}/{}.carbon", id.get().name)).unwrap()
}

#[test]
fn names_and_indexes_lead_back_to_their_builtin() {
    for id in all() {
        assert_eq!(find(id.get().name), Some(id));
        assert_eq!(BuiltinId::from_index(id.index()), Some(id));
    }
    assert_eq!(find("int.mod"), None);
    assert_eq!(BuiltinId::from_index(all().len() as u16), None);
}

#[test]
fn a_builtin_has_an_evaluation_and_a_lowering_just_where_it_needs_them() {
    for builtin in all().map(|id| id.get()) {
        assert_eq!(matches!(builtin.evaluation, Evaluation::Never), builtin.when == When::RunTime, "{}", builtin.name);
        assert_eq!(
            builtin.lowering == Lowering::CompileTimeOnly,
            builtin.when == When::CompileTime,
            "{}",
            builtin.name
        );
    }
}

#[test]
fn every_builtin_has_a_test_file_that_declares_it() {
    let files = fs::read_dir(FIXTURES).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let expected: BTreeSet<_> = all().map(|id| format!("{}.carbon", id.get().name)).collect();
    assert_eq!(files.collect::<BTreeSet<_>>(), expected);
    for id in all() {
        assert!(fixture(id).contains(&format!("= \"{}\";", id.get().name)), "{id:?}");
    }
}

#[test]
fn every_diagnostic_kind_is_expected_by_a_test_file() {
    let text: String = all().map(fixture).collect();
    let lists = text.lines().filter_map(|line| line.trim_start().strip_prefix("// error: "));
    let expected: BTreeSet<_> = lists.flat_map(|codes| codes.split(", ")).collect();
    for kind in KINDS {
        assert!(expected.contains(kind.code), "{}", kind.code);
    }
}

#[test]
fn the_reference_page_is_current() {
    expect_test::expect_file![concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/reference/builtins.md")]
        .assert_eq(&reference_page());
}

#[test]
fn each_update_in_place_stores_the_result_of_its_own_operation() {
    use carbon_builtins::Lowering;
    for builtin in carbon_builtins::all() {
        let wanted = if let Lowering::Assign(op) = builtin.get().lowering { Some(Lowering::Binary(op)) } else { None };
        assert_eq!(builtin.stored().map(|stored| stored.get().lowering), wanted, "{builtin:?}");
    }
}
