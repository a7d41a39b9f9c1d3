use crate::fixture::{Fixture, OneThread};

const TYPES: &str = r#"
library "types";
interface Named {}
interface Drawn { require impls Named; }
base class Shape {}
base class Polygon { extend base: Shape; impl as Named {} }
// file: square.carbon
library "square";
import library "types";
class Square { extend base: Polygon; }
"#;

/// The type that is declared as `declaration` has these directly above it, and these directly below.
#[track_caller]
fn check_hierarchy(declaration: &str, above: &[&str], below: &[&str]) {
    let fixture = Fixture::new(&TYPES.replace(declaration, &format!("{declaration}<|>")));
    let names = |items: Vec<carbon_ide::HierarchyItem>| Vec::from_iter(items.into_iter().map(|it| it.name));
    assert_eq!(names(carbon_ide::supertypes(&fixture.db, &OneThread, fixture.file, fixture.cursor())), above);
    assert_eq!(names(carbon_ide::subtypes(&fixture.db, &OneThread, fixture.file, fixture.cursor())), below);
}

#[test]
fn a_class_is_between_its_base_and_interfaces_and_its_derived_classes() {
    check_hierarchy("class Polygon", &["Shape", "Named"], &["Square"]);
    check_hierarchy("class Shape", &[], &["Polygon"]);
}

#[test]
fn an_interface_is_above_what_implements_or_requires_it() {
    check_hierarchy("interface Named", &[], &["Polygon", "Drawn"]);
    check_hierarchy("interface Drawn", &["Named"], &[]);
}
