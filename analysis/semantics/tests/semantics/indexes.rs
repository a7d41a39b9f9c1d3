//! Lookup among so many impls or locals that they are indexed.

use carbon_syntax::Dialect;

use crate::workspace::Workspace;

fn codes(ending: &str) -> Vec<&'static str> {
    let mut text = "interface Pick(unused A: type) { let Result: type; }\n".to_owned();
    for n in 0..40 {
        text += &format!(
            "class Plain{n} {{}}\nclass Box{n}(unused T: type) {{}}\n\
             impl i32 as Pick(Plain{n}) where .Result = Plain{n} {{}}\n\
             impl forall [T: type, A: type] Box{n}(T) as Pick(A) where .Result = T {{}}\n\
             impl Box{n}(bool) as Pick(i8) where .Result = i16 {{}}\n"
        );
    }
    let workspace = Workspace::in_dialect(Dialect::Nightly, &(text + ending));
    workspace.codes(workspace.files[0])
}

#[test]
fn the_most_specific_impl_wins() {
    let is = |ty: &str, argument: &str, result: &str| {
        codes(&format!("fn F[U: type](p: {ty}.(Pick({argument}).Result)*, unused u: U) -> {result}* {{ return p; }}"))
    };
    assert_eq!(is("i32", "Plain7", "Plain7"), [""; 0]);
    assert_eq!(is("Box7(f32)", "i8", "f32"), [""; 0]);
    assert_eq!(is("Box7(bool)", "u8", "bool"), [""; 0]);
    assert_eq!(is("Box7(bool)", "i8", "i16"), [""; 0]);
    assert_eq!(is("Box7(bool)", "i8", "bool"), ["ConversionFailure"]);
    assert_eq!(codes("fn F[U: type](unused u: U) { Box7(U) as Pick(U); }"), [""; 0]);
    assert_eq!(codes("alias V = i32 as Pick(i8);"), ["ConversionFailureTypeToFacet"]);
}

#[test]
fn an_overlap_is_found() {
    assert_eq!(
        codes("impl forall [U: type, B: type] Box9(U) as Pick(B) where .Result = () {}"),
        ["ImplNonFinalSameTypeStructure"]
    );
    assert_eq!(
        codes("final impl forall [T: type] Box9(T) as Pick(i8) where .Result = () {}"),
        ["ImplFinalOverlapsNonFinal"]
    );
}

#[test]
fn locals_shadow_clash_and_end_with_their_block() {
    let locals: String = (0..40).map(|n| format!("let v{n}: i32 = 0; let _: i32 = v{n};\n")).collect();
    let codes = |ending: &str| {
        let workspace = Workspace::in_dialect(Dialect::Nightly, &format!("fn F() -> i32 {{\n{locals}{ending}\n}}"));
        workspace.codes(workspace.files[0])
    };
    for name in ["v3", "v39"] {
        assert_eq!(
            codes(&format!("if (true) {{ let {name}: bool = true; let _: bool = not {name}; }} return {name};")),
            [""; 0]
        );
        assert_eq!(codes(&format!("let {name}: i32 = 1; return {name};")), ["NameDeclDuplicate"]);
    }
    assert_eq!(codes("if (true) { let inner: i32 = 1; let _: i32 = inner; } return inner;"), ["NameNotFound"]);
}
