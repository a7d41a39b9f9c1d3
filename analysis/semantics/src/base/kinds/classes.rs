//! Classes and the completeness of types.

carbon_diagnostics::diagnostic_kinds! {
    /// `base` and `adapt` must stand directly inside a class.
    Error ClassSpecificDeclOutsideClass => "adapt i32;";
    /// `friend` must stand directly inside a class.
    Error FriendNotAllowedInScope => "class C {} interface I { friend C; }";
    /// A friend is something with members, such as a class or an interface.
    Error FriendNotNameScope => "var n: i32; class C { friend n; }";
    /// A class has one base class at most.
    Error BaseDeclRepeated => "base class B {} class C { extend base: B; extend base: B; }";
    /// The base class comes before the fields.
    Error BaseDeclAfterFieldDecl => "base class B {} class C { var n: i32; extend base: B; }";
    /// A base class is declared with `extend base`.
    Error BaseMissingExtend => "base class B {} class C { base: B; }";
    /// Only a `base` or `abstract` class can be a base.
    Error BaseIsFinal => "class B {} class C { extend base: B; }";
    /// A class adapts one type at most.
    Error AdaptDeclRepeated => "class C { adapt i32; adapt i64; }";
    /// An adapter can't have a base class.
    Error AdaptWithBase => "base class B {} class C { adapt i32; extend base: B; }";
    /// An adapter can't have fields.
    Error AdaptWithFields => "class C { adapt i32; var n: i32; }";
    /// An adapter can't have virtual functions.
    Error AdaptWithVirtual => "base class C { adapt i32; virtual fn F(self); }";
    /// A field needs a name.
    Error FieldNamedUnderscore => "class C { var _: i32; }";
    /// Each field needs a `var` of its own.
    Error FieldWithTuplePattern => "class C { var (a: i32, b: i32); }";
    /// Each member of a class needs a declaration of its own.
    Error FieldWithStructPattern => "class C { var {a: i32, b: i32}; }";
    /// A virtual function needs a `self` parameter.
    Error VirtualWithoutSelf => "base class C { virtual fn F(); }";
    /// A virtual function can't have generic parameters of its own.
    Error GenericVirtual => "base class C { virtual fn F(self, T:! type); }";
    /// `override` needs a base class, declared before it.
    Error OverrideWithoutBase => "class C { override fn F(self); }";
    /// No base class has a virtual function with this name and number of parameters.
    Error OverrideWithoutVirtualInBase => "base class B {} class C { extend base: B; override fn F(self); }";
    /// An `abstract` function has no body.
    Error DefinedAbstractFunction => "abstract class C { abstract fn F(unused self) {} }";
    /// `partial` applies to `base` and `abstract` classes.
    Error PartialOnFinal => "class C {} fn F(c: partial C);";
    /// A `private` or `protected` member is used from where it is not accessible.
    Error ClassInvalidMemberAccess => "class C { private fn F(); } fn G() { C.F(); }";
    /// A base class must be complete.
    Error IncompleteTypeInBaseDecl => "class B; class C { extend base: B; }";
    /// An adapted type must be complete.
    Error IncompleteTypeInAdaptDecl => "class B; class C { adapt B; }";
    /// The type of a variable, field or `let` must be complete. A class is incomplete until its closing brace.
    Error IncompleteTypeInBindingDecl => "class C { var next: C; }";
    /// In a definition, a parameter's type must be complete.
    Error IncompleteTypeInFunctionParam => "class C; fn F(unused c: C) {}";
    /// In a definition and at a call, the return type must be complete.
    Error IncompleteTypeInFunctionReturnType => "class C; fn F() -> C; fn G() { F(); }";
    /// The target of a conversion must be complete.
    Error IncompleteTypeInConversion => "class C; fn F(p: C*) { *p = {}; }";
    /// Reading a value needs a complete type.
    Error IncompleteTypeInValueConversion => "class C; fn F(c: C); fn G(p: C*) { F(*p); }";
    /// An object's members can be named only once its type is complete.
    Error IncompleteTypeInMemberAccess => "class C; fn F(p: C*) { p->n; }";
    /// A facet's members can be named only once its interfaces are defined.
    Error IncompleteTypeInMemberAccessOfFacet => "interface I; fn F(T:! I, x: T.X);";
    /// A class's members can be named through it only once it is complete.
    Error QualifiedExprInIncompleteClassScope => "class C; fn F() { C.G(); }";
    /// An interface's members can be named through it only once it is defined.
    Error QualifiedExprInIncompleteFacetTypeScope => "interface I; alias F = I.F;";
    /// An abstract class can't be adapted.
    Error AbstractTypeInAdaptDecl => "abstract class A {} class C { adapt A; }";
    /// A variable or field can't have an abstract type.
    Error AbstractTypeInVarPattern => "abstract class A {} class C { var a: A; }";
    /// A function can't return an object of abstract type. It can return `partial` of it.
    Error AbstractTypeInFunctionReturnType => "abstract class A {} fn F() -> A; fn G() { F(); }";
    /// An abstract class has no objects of its own.
    Error AbstractTypeInInit => "abstract class A {} let a: A = {};";
}
