//! Lookup and the rules of overlap, among so many impls of one interface that they are indexed.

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
    assert_eq!(codes("fn F[U: type](unused u: U) { let unused generic V: Pick(U) = Box7(U); }"), [""; 0]);
    assert_eq!(codes("let generic V: Pick(i8) = i32;"), ["ConversionFailureTypeToFacet"]);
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
