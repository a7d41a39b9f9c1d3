//! Patterns and statements.

carbon_diagnostics::diagnostic_kinds! {
    /// A `let` needs a value.
    Error ExpectedInitializerAfterLet => "let n: i32;";
    /// A binding is used in its own initializer.
    Error UsedBeforeInitialization => "fn F() { let n: i32 = n; }";
    /// A tuple pattern has another number of elements than the tuple.
    Error TuplePatternSizeDoesntMatchLiteral => "let (a: i32, b: i32) = (1, 2, 3);";
    /// A struct pattern names a field that the struct lacks.
    Error StructPatternNoMatchingField => "let {a: i32} = {.b = 1};";
    /// A struct pattern must match every field of the struct.
    Error StructPatternUnhandledField => "let {a: i32} = {.a = 1, .b = 2};";
    /// A struct pattern names a field twice.
    Error StructPatternNameDuplicate => "let {.a = x: i32, .a = y: i32} = {.a = 1};";
    /// A local binding or a parameter is never used. Mark it `unused` if that is meant.
    Warning UnusedBinding => "fn F(n: i32) {}";
    /// `unused` has no effect on a pattern that binds no name.
    Warning UnusedPatternNoBindings => "fn F(unused _: i32) {}";
    /// A binding that is marked `unused` is used.
    Error UnusedButUsed => "fn F(unused n: i32) -> i32 { return n; }";
    /// `unused` belongs on a function's definition only.
    Error UnusedModifierWithoutDefinition => "fn F(unused n: i32);";
    /// `break` needs an enclosing loop.
    Error BreakOutsideLoop => "fn F() { break; }";
    /// `continue` needs an enclosing loop.
    Error ContinueOutsideLoop => "fn F() { continue; }";
    /// A function with a return type can reach its end. Conditions are not evaluated for this, so even `while (true)`
    /// can end.
    Error MissingReturnStatement => "fn F() -> i32 {}";
    /// A function with a return type must return a value.
    Error ReturnStatementMissingExpr => "fn F() -> i32 { return; }";
    /// A function without a return type can't return a value.
    Error ReturnStatementDisallowExpr => "fn F() { return 1; }";
    /// With a `returned var` in scope, only `return var;` can return.
    Error ReturnExprWithReturnedVar => "fn F() -> i32 { returned var n: i32 = 0; return 1; }";
    /// `return var;` needs a `returned var` in scope.
    Error ReturnVarWithNoReturnedVar => "fn F() -> i32 { return var; }";
    /// `returned var` needs a function with a return type.
    Error ReturnedVarWithNoReturnType => "fn F() { returned var unused n: i32 = 0; }";
    /// A `returned var` has exactly the function's return type.
    Error ReturnedVarWrongType => "fn F() -> i32 { returned var n: i64 = 0; return var; }";
    /// A function that returns a reference or a value has no result object for a `returned var` to be.
    Error ReturnedVarNotInit => "fn F() -> ref i32 { returned var n: i32 = 0; return var; }";
    /// Only one `returned var` can be in scope.
    Error ReturnedVarShadowed => "fn F() -> i32 { returned var a: i32 = 0; returned var b: i32 = 0; return var; }";
}
