//! Warnings about values. The official compiler gives none of them.

carbon_diagnostics::diagnostic_kinds! {
    /// The 2026-06 compiler stores each field of a struct that is no constant at its place in the source, and not at
    /// that of the field with its name. Our values and code go by the names. Write the fields in the type's order.
    Warning MisplacedFields as "misplaced-fields"
        => "class P { var x: i32; var y: i32; } fn F(n: i32) -> P { return {.y = n, .x = 0}; }";
    /// The result of `+`, `-`, `*`, `/` or `%` doesn't fit in its signed type. Compute in a wider type, or in an
    /// unsigned one if it is meant to wrap around.
    Warning SignedOverflow as "signed-overflow" => "fn F() -> i32 { let a: i32 = 2_000_000_000; return a + a; }";
    /// An integer is divided by zero, which is likely to end the program.
    Warning DivisionByZero as "division-by-zero" => "fn F(n: i32) -> i32 { var parts: i32 = 0; return n / parts; }";
    /// The distance of a shift is negative, or not below the width of the type. The result is undefined.
    Warning ShiftOutOfRange as "shift-out-of-range" => "fn F(n: u32) -> u32 { return n << 32; }";
    /// An array or a string has no element at the index.
    Warning IndexOutOfBounds as "index-out-of-bounds"
        => "fn F(a: array(i32, 10)) -> i32 { let last: i32 = 10; return a[last]; }";
    /// `as` converts a known value to an integer type that can't hold it. If dropping the high bits is meant, mask
    /// them off first.
    Warning ValueChangingCast as "value-changing-cast" => "fn F() -> u8 { let n: i32 = 300; return n as u8; }";
    /// An integer is converted to a float type that has too few digits for it, and is rounded.
    Warning PrecisionLoss as "precision-loss" => "let x: f32 = 16_777_217 as f32;";
    /// A conversion to a narrow float type turns a number into an infinity or into zero.
    Warning FloatNarrowing as "float-narrowing" => "let x: f32 = (1.0e300 as f64) as f32;";
    /// A literal has digits that its type doesn't keep. A short fraction such as `0.1` is rounded too, but reads back
    /// as it was written, so it gets no warning.
    Warning ExcessDigits as "excess-digits" => "let pi: f32 = 3.14159265358979;";
    /// A literal is too close to zero for its type, and becomes zero.
    Warning LiteralUnderflow as "literal-underflow" => "let x: f32 = 1.0e-50;";
    /// One side of a float addition or subtraction is so much smaller than the other that it changes nothing.
    Warning AbsorbedAddend as "absorbed-addend" => "fn F() -> f32 { let big: f32 = 1.0e10; return big + (1.0 as f32); }";
    /// Float arithmetic on finite numbers gives an infinity or a NaN.
    Warning NonFiniteResult as "non-finite-result" => "fn F() -> f64 { let big: f64 = 1.0e308; return big * big; }";
    /// The type of an operand, or the arithmetic that it comes from, leaves a comparison only one outcome.
    Warning ConstantComparison as "constant-comparison" => "fn F(n: u32) -> bool { return n >= 0; }";
}
