//! Impls and their lookup.

carbon_diagnostics::diagnostic_kinds! {
    /// An operator or a member access needs an impl that the type lacks.
    Error MissingImplInMemberAccess => "fn F(a: bool) -> bool { return a + a; }";
    /// Whether a type implements an interface depends on that very question.
    Error ImplLookupCycle => "interface I {} impl forall [T:! I] T as I {} alias T = i32 as I;";
    /// A type is converted to a named constraint that is not defined yet.
    Error ImplLookupInUnidentifiedFacetType => "constraint N; alias T = i32 as N;";
    /// An impl that comes later in the file would change the result of an earlier lookup.
    Error PoisonedImplLookupConcreteResult =>
        "interface I {} impl forall [T:! type] T as I {} alias T = i32 as I; impl i32 as I {}";
    /// A member of an impl is used before the impl gives it a value.
    Error ImplAccessMemberBeforeSet =>
        "interface I { fn F(); } impl i32 as I; alias F = i32.(I.F); impl i32 as I { fn F(); }";
    /// Outside a class, `impl` needs a type before `as`.
    Error ImplAsOutsideClass => "interface I {} impl as I {}";
    /// `extend impl` is for the class itself, and takes no type.
    Error ExtendImplSelfAs => "interface I {} class C { extend impl Self as I {} }";
    /// `extend impl` can't have `forall` parameters.
    Error ExtendImplForall => "interface I(T:! type) {} class C { extend impl forall [T:! type] as I(T) {} }";
    /// `extend impl` must stand directly inside a class.
    Error ExtendImplOutsideClass => "interface I {} extend impl i32 as I {}";
    /// `extend impl` names an interface that is not defined yet.
    Error ExtendImplAsIncomplete => "interface I; class C { extend impl as I; }";
    /// `impl` needs an interface after `as`.
    Error ImplAsNonFacetType => "impl i32 as bool {}";
    /// `impl` names a constraint that is not defined yet.
    Error ImplOfUnidentifiedFacetType => "constraint N; impl i32 as N {}";
    /// An impl is for exactly one interface.
    Error ImplOfNotOneInterface => "interface I {} interface J {} impl i32 as I & J {}";
    /// Each generic parameter of an impl must be deducible from its type and interface.
    Error ImplUnusedBinding => "interface I {} impl forall [T:! type] i32 as I {}";
    /// An impl can only be declared again in a class or a namespace.
    Error ImplDeclInInvalidScope => "interface I {} fn F() { impl i32 as I {} impl i32 as I {} }";
    /// An impl is declared in one file only.
    Error RedeclImportedImpl;
    /// An impl is declared again after its definition.
    Error ImplRedefinition => "interface I {} impl i32 as I {} impl i32 as I {}";
    /// An impl is declared, but not defined in the same file.
    Error ImplMissingDefinition => "interface I {} impl i32 as I;";
    /// A function is given in the impl's body, not by `where`.
    Error RewriteForAssociatedFunction => "interface I { fn F(); } impl i32 as I where .F = 0 { fn F(); }";
    /// The value of an associated constant is no constant once it is converted to the constant's type.
    Error AssociatedConstantNotConstantAfterConversion =>
        "interface I(T:! type) { let V:! T; let W:! Self; } impl i64 as I(i32) where .V = 1 and .W = (1 as i32) {}";
    /// The interface requires another impl, which must be declared before this one is defined.
    Error RequireImplsNotImplemented => "interface I {} interface J { require impls I; } impl i32 as J {}";
    /// Nightly's name for `RequireImplsNotImplemented`.
    Error InterfaceRequireImplsNotImplemented => "interface I {} interface J { require impls I; } impl i32 as J {}";
    /// An impl of a named constraint gives one interface. Other impls must meet the constraint's other requirements.
    Error IdentifiedRequireImplsNotImplemented =>
        "interface I {} interface J {} constraint N { extend require impls I; require impls J; } impl i32 as N {}";
    /// An associated constant has another value than the impl's named constraint requires.
    Error IdentifiedRequireImplsNotEquivalent =>
        "interface I { let X: type; } constraint N { extend require impls I; require impls I where .X = (); } impl i32 as N where .X = {} {}";
    /// `where Name = value;` must stand directly inside an impl.
    Error WhereAssignmentInWrongScope => "where Item = i32;";
    /// `where Name = value;` names no associated constant of the impl's own interface.
    Error WhereAssignmentNameNotFound => "interface I {} impl i32 as I { where Item = i32; }";
    /// An impl gives an associated constant two values.
    Error AssociatedConstantGivenDifferentValues =>
        "interface I { let Item: type; } impl i32 as I { where Item = i32; where Item = bool; }";
    /// An impl is defined before its interface is.
    Error ImplAsIncompleteFacetTypeDefinition => "interface I; impl i32 as I {}";
    /// An impl must give each associated constant a value, with `where`.
    Error ImplAssociatedConstantNeedsValue => "interface I { let X:! type; } impl i32 as I {}";
    /// An impl must declare each function of its interface.
    Error ImplMissingFunction => "interface I { fn F(); } impl i32 as I {}";
    /// An impl declares the name of one of the interface's functions as something else.
    Error ImplFunctionWithNonFunction => "interface I { fn F(); } impl i32 as I { class F {} }";
    /// An impl can't replace a function that its interface declares `final`.
    Error ImplFinalFunction => "interface I { final fn F() {} } impl i32 as I { fn F() {} }";
    /// `match_first` belongs directly in a file, a class or a function.
    Error MatchFirstInWrongScope => "interface I { match_first {} }";
    /// The impls of a `match_first` are all final or none is, so `final` goes on the block.
    Error FinalImplInMatchFirst => "interface I {} match_first { final impl i32 as I {} }";
    /// An impl can be in one `match_first` only.
    Error ImplInTwoMatchFirst => "interface I {} match_first { impl i32 as I {} } match_first { impl i32 as I; }";
    /// An impl must be in the file of its interface, or name a class that its library defines.
    Error ImplIsOrphan => "impl bool as Core.Inc { fn Op(ref self); }";
    /// A `final` impl must be in the file of its interface or of its type's class.
    Error FinalImplInvalidFile => "class C {} final impl C* as Core.Inc { fn Op(ref self); }";
    /// Two impls have the same shape, so neither is the more specific.
    Error ImplNonFinalSameTypeStructure =>
        "interface I {} impl forall [T:! type] T* as I {} impl forall [U:! type] U* as I {}";
    /// An impl is never used, because a `final` impl covers all that it does.
    Error ImplFinalOverlapsNonFinal => "interface I {} final impl forall [T:! type] T as I {} impl i32 as I {}";
    /// Two `final` impls can match one type.
    Error FinalImplOverlapsSameFile => "interface I {} final impl forall [T:! type] T as I {} final impl i32 as I {}";
    /// A `final` impl can match the same type as an imported one.
    Error FinalImplOverlapsDifferentFile;
}
