//! Expressions and conversions.

carbon_diagnostics::diagnostic_kinds! {
    /// A namespace, a function or a field with no object is used as a value.
    Error UseOfNonExprAsValue => "fn F() { F; }";
    /// A type must be a constant. A `let` is never one; an `alias` is.
    Error TypeExprEvaluationFailure => "let T: type = i32; var n: T;";
    /// A form must be a constant.
    Error FormExprEvaluationFailure;
    /// A constant is needed, but the expression or `eval` function does something that only works at run time.
    Error EvalRequiresConstantValue => "fn G() -> i32; eval fn F() -> i32 { return G(); } let n: i32 = F();";
    /// An operation that exists only at compile time has an operand that is not a constant.
    Error NonConstantCallToCompTimeOnlyFunction => "fn F(n: Core.IntLiteral) -> i32 { return n; }";
    /// A compile-time call runs for too long. The compiler would not finish.
    Error EvaluationLimit as "evaluation-limit" => "eval fn F() -> i32 { while (true) {} return 0; } let n: i32 = F();";
    /// `iN` and `uN` exist for multiples of 8. `Core.Int(N)` and `Core.UInt(N)` take any width.
    Error IntWidthNotMultipleOf8 => "var n: i12;";
    /// `Core.String` must be complete where a string literal is used.
    Error StringLiteralTypeIncomplete;
    /// `Core.String` must have just a pointer to bytes and then a length.
    Error StringLiteralTypeUnexpected;
    /// A string's length doesn't fit in the length field of `Core.String`.
    Error StringLiteralTooLong;
    /// Only functions and the names of generic types can be called.
    Error CallToNonCallable => "fn F(n: i32) { n(); }";
    /// A call has another number of arguments than the function has parameters.
    Error CallArgCountMismatch => "fn F(n: i32); fn G() { F(); }";
    /// The argument of a `ref` parameter is written `ref e`.
    Error RefParamNoRefTag => "fn F(ref n: i32); var m: i32; fn G() { F(m); }";
    /// `ref e` is only for the argument of a `ref` parameter.
    Error RefTagNoRefParam => "fn F(n: i32); var m: i32; fn G() { F(ref m); }";
    /// A `ref` parameter, or an operator that changes its operand, is given a value.
    Error ValueForRefParam => "fn F(n: i32) { ++n; }";
    /// Only a variable, or another durable reference that is not `const`, can be assigned to.
    Error AssignmentToNonAssignable => "fn F(n: i32) { n = 1; }";
    /// Only a variable or another durable reference has an address.
    Error AddrOfNonRef => "fn F(n: i32) { &n; }";
    /// Prefix `*` needs a pointer.
    Error DerefOfNonPointer => "fn F(n: i32) { *n; }";
    /// `->` needs a pointer.
    Error ArrowOperatorOfNonPointer => "fn F(n: i32) { n->x; }";
    /// A second `const` has no effect.
    Warning RepeatedConst => "alias T = const (const i32);";
    /// Values of this type have no members.
    Error QualifiedExprUnsupported => "fn F(p: i32*) { p.x; }";
    /// The struct has no such field.
    Error QualifiedExprNameNotFound => "fn F(s: {.a: i32}) { s.b; }";
    /// In `a.(m)`, `m` must be a field, a method or a member of an interface.
    Error CompoundMemberAccessDoesNotUseBase => "fn G(); fn F(n: i32) { n.(G)(); }";
    /// Only a tuple has numbered elements.
    Error TupleIndexOnANonTupleType => "fn F(n: i32) { n.0; }";
    /// A tuple's index must be a constant.
    Error TupleIndexNotConstant => "fn F(t: (i32,), n: i32) { t.(n); }";
    /// The tuple has no element with this index.
    Error TupleIndexOutOfBounds => "fn F(t: (i32,)) { t.1; }";
    /// A struct has two fields of one name.
    Error StructNameDuplicate => "alias S = {.a: i32, .a: i32};";
    /// An array's length must be a constant.
    Error InvalidArrayExpr => "let n: i32 = 3; var a: array(i32, n);";
    /// An array's length is negative.
    Error ArrayBoundNegative => "var a: array(i32, -1);";
    /// An array's length doesn't fit in 64 bits.
    Error ArrayBoundTooLarge => "var a: array(i32, 39999999999999999993);";
    /// A constant index is outside the array.
    Error ArrayIndexOutOfBounds => "fn F(a: array(i32, 2)) { a[2]; }";
    /// There is no such conversion between the two types.
    Error ConversionFailure => "let n: i32 = true;";
    /// A `ref` binding or result needs a durable reference.
    Error ConversionFailureNonRefToRef => "let ref n: i32 = 1;";
    /// A type is needed, and the expression is a value of another kind.
    Error ConversionFailureNonTypeToFacet => "var n: 1;";
    /// Initializing an object from a value or a reference copies it, and the type doesn't implement `Core.Copy`.
    Error CopyOfUncopyableType => "class C {} fn F(c: C) -> C { return c; }";
    /// A tuple is converted to a tuple type with another number of elements.
    Error TupleInitElementCountMismatch => "let t: (i32, i32) = (1,);";
    /// A struct literal has a field that the target type lacks.
    Error StructInitUnexpectedFieldInLiteral => "let s: {.a: i32} = {.b = 1};";
    /// A struct has a field that the target type lacks.
    Error StructInitUnexpectedFieldInConversion => "fn F(s: {.b: i32}) -> {.a: i32} { return s; }";
    /// A struct literal lacks a field of the target type.
    Error StructInitMissingFieldInLiteral => "let s: {.a: i32} = {};";
    /// A struct lacks a field of the target type.
    Error StructInitMissingFieldInConversion => "fn F(s: {}) -> {.a: i32} { return s; }";
    /// An array whose length is generic can't be initialized from a tuple.
    Error ArrayInitDependentBound => "fn F(N:! Core.IntLiteral) -> array(i32, N) { return (1,); }";
    /// A tuple literal has another length than the array that it initializes.
    Error ArrayInitFromLiteralArgCountMismatch => "var a: array(i32, 2) = (1,);";
    /// A tuple has another length than the array that it initializes.
    Error ArrayInitFromExprArgCountMismatch => "fn F(t: (i32,)) -> array(i32, 2) { return t; }";
}
