//! Names, modifiers and redeclarations.

carbon_diagnostics::diagnostic_kinds! {
    /// No enclosing scope declares the name before this point.
    Error NameNotFound => "fn F() { missing; }";
    /// A scope declares one name twice. Carbon has no overloading.
    Error NameDeclDuplicate => "class A {} fn A();";
    /// A lookup that passes through a scope without finding a name reserves that name there. Declaring it afterwards
    /// would change what the earlier code means, so move the declaration above the use.
    Error NameUseBeforeDecl => "class A {} namespace N; fn N.F(a: A); class N.A {}";
    /// A name is found in two of the scopes that a type extends.
    Error NameAmbiguousDueToExtend => "interface I { fn F(); } interface J { fn F(); } fn G(T:! I & J) { T.F(); }";
    /// None of a facet type's interfaces has this member.
    Error MemberNameNotFound => "interface I {} interface J {} fn G(T:! I & J) { T.F(); }";
    /// The class or namespace has no such member.
    Error MemberNameNotFoundInInstScope => "class C {} fn F() { C.G(); }";
    /// The interface or generic class has no such member.
    Error MemberNameNotFoundInSpecificScope => "fn F(n: i32) { n.G(); }";
    /// A declared name is qualified with something other than a namespace, or a class or interface of this library.
    Error QualifiedNameInNonScope => "fn F(); fn F.G();";
    /// A member is declared out of line before its class is defined.
    Error QualifiedDeclInIncompleteClassScope => "class C; fn C.F() {}";
    /// A member is declared out of line before its interface is defined.
    Error QualifiedDeclInUndefinedInterfaceScope => "interface I; fn I.F() {}";
    /// A file can't add names to an imported package.
    Error QualifiedDeclOutsidePackage => "import Other; fn Other.F();";
    /// An out-of-line declaration must repeat a member that the class or interface declares.
    Error QualifiedDeclOutsideScopeEntity => "class C {} fn C.F() {}";
    /// The name of a namespace, alias or export takes no parameters.
    Error UnexpectedDeclNameParams => "namespace N();";
    /// A namespace belongs in a file or in another namespace.
    Error NamespaceDeclNotAtTopLevel => "class C { namespace N; }";
    /// An alias names a constant, a namespace, a function or a global variable.
    Error AliasRequiresConstantValue => "fn F(n: i32) { alias m = n; m; }";
    /// A declaration has the same modifier twice.
    Error ModifierRepeated => "private private fn F();";
    /// Two modifiers exclude each other.
    Error ModifierNotAllowedWith => "abstract base class C {}";
    /// Modifiers are in the wrong order.
    Error ModifierMustAppearBefore => "base private class C {}";
    /// The modifier has no meaning for this kind of declaration.
    Error ModifierNotAllowedOnDeclaration => "virtual class C {}";
    /// `abstract` and `base` belong on a class's definition, not on its forward declaration.
    Error ModifierOnlyAllowedOnDefinition => "base class C;";
    /// `protected` is for members of a class.
    Error ModifierProtectedNotAllowed => "protected fn F();";
    /// `private` is for members of a class, a namespace or a file.
    Error ModifierPrivateNotAllowed => "interface I { private fn F(); }";
    /// `default` and `final` on a function or `let` are for members of an interface.
    Error ModifierRequiresInterface => "default fn F();";
    /// `virtual`, `abstract` and `override` on a function are for members of a class.
    Error ModifierRequiresClass => "virtual fn F();";
    /// Only a `base` or `abstract` class can have `virtual` functions.
    Error ModifierVirtualNotAllowed => "class C { virtual fn F(self); }";
    /// Only an `abstract` class can have `abstract` functions.
    Error ModifierAbstractNotAllowed => "base class C { abstract fn F(self); }";
    /// A member of a type can't be `extern`.
    Error ModifierExternNotAllowed => "class C { extern fn F(); }";
    /// Only one of two declarations has a parameter list.
    Error RedeclParamListDiffers => "class C; class C() {}";
    /// Two declarations have different numbers of parameters.
    Error RedeclParamCountDiffers => "fn F(n: i32); fn F() {}";
    /// A parameter has another name or form than in the earlier declaration.
    Error RedeclParamDiffers => "fn F(a: i32); fn F(unused b: i32) {}";
    /// A parameter has another type than in the earlier declaration.
    Error RedeclParamDiffersType => "fn F(a: i32); fn F(unused a: i64) {}";
    /// Within a file, a redeclaration must spell its parameters with the same tokens.
    Error RedeclParamSyntaxDiffers => "fn F(a: i32); fn F(unused a: Core.Int(32)) {}";
    /// A function has another return type than its earlier declaration, its interface or its base class says.
    Error FunctionRedeclReturnTypeDiffers => "fn F(); fn F() -> i32 { return 0; }";
    /// A function has no return type, but its earlier declaration has one.
    Error FunctionRedeclReturnTypeDiffersNoReturn => "fn F() -> i32; fn F() {}";
    /// `eval` or `musteval` must be on every declaration of a function, or on none.
    Error FunctionRedeclEvaluationModeDiffers => "fn F(); eval fn F() {}";
    /// A declaration adds nothing to an earlier one.
    Error RedeclRedundant => "fn F(); fn F();";
    /// An entity is defined twice.
    Error RedeclRedef => "fn F() {} fn F() {}";
    /// `extern` must be on every declaration of an entity, or on none.
    Error RedeclExternMismatch => "extern fn F(); fn F() {}";
    /// A deduced parameter must be generic. The compiler spells this code so.
    Error ImplictParamMustBeConstant => "fn F[n: i32]();";
    /// The parameters of a class, interface or impl must be generic.
    Error GenericParamMustBeConstant => "class C(n: i32) {}";
    /// A type with deduced parameters needs explicit ones to deduce them from.
    Error GenericMissingExplicitParameters => "class C[T:! type] {}";
    /// Only a function can have a `self` parameter.
    Error SelfParameterNotAllowed => "class C(self: i32) {}";
    /// `self` must be a function's first parameter.
    Error SelfNotFirstParam => "class C { fn F(n: i32, self); }";
    /// `self` belongs first in the `(...)` list, not in `[...]`.
    Error SelfInImplicitParamList => "class C { fn F[self: Self](); }";
    /// A lambda is no method, so it can't have a `self` parameter.
    Error SelfParameterInLambda => "alias F = fn (unused self: i32) {};";
    /// Every parameter after one with a default value needs one too.
    Error RequiredPatternDefaultValueMissing => "fn F(a: i32 = 0, b: i32);";
    /// The first declaration must spell its default values. Only a later one may write `= _`.
    Error UnspecifiedDefaultValue as "unspecified-default-value" => "fn F(n: i32 = _);";
    /// A `let` or `var` can't be named `self`.
    Error SelfOutsideParamList => "let self: i32 = 0;";
    /// `Run` takes no parameters, or an `i32`, or an `i32` and a pointer.
    Error InvalidMainRunParameters => "fn Run(flag: bool);";
    /// `Run` returns an `i32`, or nothing.
    Error InvalidMainRunReturnType => "fn Run() -> bool;";
    /// No builtin has this name. `carbon-analyzer builtins` lists them.
    Error UnknownBuiltinFunctionName => r#"fn F() = "int.frobnicate";"#;
    /// A function's parameters or result don't suit the builtin that it is defined as.
    Error InvalidBuiltinSignature => r#"fn F(a: bool) -> bool = "int.snegate";"#;
    /// A `var` whose type is `auto` needs an initializer.
    Error ExpectedInitializerAfterAutoTypedVar => "var n: auto;";
    /// A body after `=>` gives the return type, so none may be written.
    Error ReturnTypeInTerseFunction => "fn F() -> i32 => 0;";
    /// A function whose return type is deduced can be declared only once.
    Error DeducedReturnTypeRedecl => "fn F() -> bool; fn F() => true;";
    /// A function whose return type is deduced can't be called before its body has given that type.
    Error CallBeforeReturnTypeDeduced => "fn F(n: i32) => F(n);";
}
