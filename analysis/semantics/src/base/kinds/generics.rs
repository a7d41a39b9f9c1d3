//! Generics and facet types.

carbon_diagnostics::diagnostic_kinds! {
    /// The argument of a generic parameter must be a constant.
    Error CompTimeArgumentNotConstant => "fn F(N:! i32); fn G(n: i32) { F(n); }";
    /// The arguments of a call don't determine a deduced parameter.
    Error DeductionIncomplete => "fn F[T:! type](); fn G() { F(); }";
    /// The arguments of a call give a deduced parameter two values.
    Error DeductionInconsistent => "fn F[T:! type](a: T, b: T); fn G(n: i32) { F(n, true); }";
    /// The type of a generic parameter is not valid with the earlier arguments.
    Error SubstitutingGenericParamType => "class C(N:! Core.IntLiteral, A:! array(i32, N)*) {} alias A = C(-1, 0);";
    /// Converting a generic argument to its parameter's type gives a run-time value.
    Error RuntimeConversionDuringCompTimeDeduction => "class C(T:! type, V:! T) {} alias A = C(i64, 1 as i32);";
    /// A generic is not valid with these arguments.
    Error ResolvingSpecificHere => "fn F(N:! Core.IntLiteral) { array(i32, N); } fn G() { F(-1); }";
    /// A file that calls a generic function must see its definition.
    Error MissingGenericFunctionDefinition => "fn F(T:! type); fn G() { F(i32); }";
    /// Generics or compile-time calls go on without end, or past a limit of the analyzer: 400 levels of nesting,
    /// 1,000,000 lookups for one operation, or 20,000 specifics for one call. The compiler would crash or hang.
    Error NestingLimit as "nesting-limit" => "eval fn F(n: i32) -> i32 { return F(n); } let n: i32 = F(1);";
    /// A type doesn't implement what a facet type requires.
    Error ConversionFailureTypeToFacet => "interface I {} alias T = i32 as I;";
    /// A facet's constraints don't include what another facet type requires.
    Error ConversionFailureFacetToFacet => "interface I {} interface J {} fn F(T:! I) { T as J; }";
    /// `&` on types combines interfaces and constraints.
    Error FacetTypeRequiredForTypeAndOperator => "interface I {} alias T = I & i32;";
    /// `where` constrains a facet type, or `type`.
    Error WhereOnNonFacetType => "alias T = i32 where .Self == i32;";
    /// `impls` needs a facet type after it.
    Error ImplsOnNonFacetType => "alias T = type where .Self impls i32;";
    /// Each requirement of a `where` must say something about `.Self`.
    Error WhereWithoutDesignator => "interface I {} alias T = type where i32 impls I;";
    /// A requirement can't hold a `where` of its own.
    Error NestedWhereInsideWhere => "interface I {} alias T = type where .Self impls (type where .Self impls I);";
    /// The value of an associated constant depends on itself.
    Error FacetTypeConstraintCycle => "interface I { let X:! type; } alias T = I where .X = .X;";
    /// A facet type gives an associated constant two values.
    Error AssociatedConstantWithDifferentValues =>
        "interface I { let X:! type; } alias T = I where .X = i32 and .X = bool;";
    /// `observe` belongs in an interface or a function.
    Error ObserveInWrongScope => "observe i32 == i32;";
    /// `require` must stand directly inside an interface or a constraint.
    Error RequireInWrongScope => "interface I {} class C { require impls I; }";
    /// `extend require` is about `Self`, and takes no type.
    Error RequireImplsExtendWithExplicitSelf => "interface I {} interface J { extend require Self impls I; }";
    /// `require` needs an interface or a constraint after `impls`.
    Error RequireImplsMissingFacetType => "interface I { require impls i32; }";
    /// A named constraint requires itself.
    Error RequireImplsReferenceCycle => "constraint N { require impls N; }";
    /// `require` names a constraint that is not defined yet.
    Error RequireImplsUnidentifiedFacetType => "constraint N; interface I { require impls N; }";
    /// `Self` must be in the type of a `require`, or in the arguments of each of its interfaces.
    Error RequireImplsMissingSelf => "interface I {} interface J { require i32 impls I; }";
    /// A `require` names neither `Self` nor any interface.
    Error RequireImplsMissingSelfEmptyFacetType => "constraint N {} interface J { require i32 impls N; }";
    /// `extend require` names an interface that is not defined yet.
    Error RequireImplsIncompleteFacetType => "interface I; interface J { extend require impls I; }";
}
