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
    /// `as` converts an integer to a type that can't hold it: a known signed value, or one that the code's own guard lets
    /// through. Taking the low bits of an unsigned value, and reading the same bits with the other sign, get no
    /// warning. If dropping the high bits is meant, mask them off first.
    Warning ValueChangingCast as "value-changing-cast"
        => "fn F(n: i32) -> u8 { if (n >= 0 and n <= 256) { return n as u8; } return 0; }";
    /// An integer is converted to a float type that has too few digits for it, and is rounded.
    Warning PrecisionLoss as "precision-loss" => "let x: f32 = 16_777_217 as f32;";
    /// A conversion to a narrow float type turns a number into an infinity or into zero.
    Warning FloatNarrowing as "float-narrowing" => "let x: f32 = (1.0e300 as f64) as f32;";
    /// A literal has digits that its type doesn't keep. A short fraction such as `0.1` is rounded too, but reads back
    /// as it was written, so it gets no warning.
    /// It is normal to write a constant with all its known digits, so this is reported only if it is asked for by name.
    OnRequest ExcessDigits as "excess-digits" => "let pi: f32 = 3.14159265358979;";
    /// A literal is too close to zero for its type, and becomes zero.
    Warning LiteralUnderflow as "literal-underflow" => "let x: f32 = 1.0e-50;";
    /// One side of a float addition or subtraction is so much smaller than the other that it changes nothing.
    Warning AbsorbedAddend as "absorbed-addend" => "fn F() -> f32 { let big: f32 = 1.0e10; return big + (1.0 as f32); }";
    /// Float arithmetic on finite numbers gives an infinity or a NaN.
    Warning NonFiniteResult as "non-finite-result" => "fn F() -> f64 { let big: f64 = 1.0e308; return big * big; }";
    /// The type of an operand, or the masks and arithmetic that it comes from, leave a comparison only one outcome.
    Warning ConstantComparison as "constant-comparison" => "fn F(n: u32) -> bool { return n >= 0; }";
    /// Masks, shifts or a conversion leave no bit that can be set. Usually a shift is missing, or goes the wrong way.
    Warning AlwaysZero as "always-zero" => "fn F(w: u32) -> u8 { return (w & 0xFF00) as u8; }";
    /// A division of integers gives 0, which is then made a float. Convert the operands first.
    Warning ZeroQuotient as "zero-quotient" => "fn F(x: f32) -> f32 { return x * ((1 / 2) as f32); }";
    /// Two known floats are so close that their difference is mostly rounding error: it is more than 1% off the exact
    /// result of the same arithmetic. Use a wider type, or a formula without the subtraction.
    Warning Cancellation as "cancellation"
        => "fn F() -> f32 { let a: f32 = 1.0000001; let b: f32 = 1.0; return a - b; }";
    /// A loop has a condition, but nothing in it can make that false. `while (true)` gets no warning.
    Warning EndlessLoop as "endless-loop"
        => "fn F(a: array(i32, 8)*) { var i: i32 = 0; while (i < 8) { (*a)[i] = 0; } }";
    /// A `var` without an initializer is read before anything is assigned to it.
    Warning UnformedRead as "unformed-read" => "fn F() -> i32 { var sum: i32; sum += 1; return sum; }";
    /// A function returns the address of one of its variables, which is gone by the time the caller uses it.
    Warning DanglingAddress as "dangling-address" => "fn F() -> i32* { var x: i32 = 1; return &x; }";
    /// A statement follows a `return`, a `break` or a `continue`, and so never runs.
    Warning UnreachableCode as "unreachable-code" => "fn F(ref n: i32) { return; n = 1; }";
    /// A statement computes a value and drops it. Often `==` stands where `=` was meant. To drop a value on purpose, bind
    /// it to `_`.
    Warning NoEffect as "no-effect" => "fn F(ref n: i32) { n == 3; }";
    /// A statement reads something after it has itself changed it, although the text suggests the old value. The compiler
    /// stores the parts of `t = (t.1, t.0)` one by one, and runs the call in `n + Bump(ref n)` before it reads `n`.
    Warning OrderDependent as "order-dependent" => "fn F(ref t: (i32, i32)) { t = (t.1, t.0); }";

    /// Arithmetic can overflow a narrow type, and only its result is converted to a wider one. Convert the operands.
    Suspicious WidenedLate as "widened-late" => "fn F(a: i16, b: i16) -> i32 { return a * b; }";
    /// The sum in `(low + high) / 2` can overflow although the midpoint fits. `low + (high - low) / 2` can't, if both
    /// have the same sign.
    Suspicious MidpointOverflow as "midpoint-overflow" => "fn F(low: i32, high: i32) -> i32 { return (low + high) / 2; }";
    /// A quotient of integers is multiplied, which also multiplies what the division has dropped. Rounding down with
    /// `x / 8 * 8` gets no warning.
    Suspicious DividedFirst as "divided-first" => "fn F(x: i32) -> i32 { return x / 1000 * 3300; }";
    /// A quotient of integers is made a float after it has lost its fraction. Convert the operands first.
    Suspicious IntegerQuotient as "integer-quotient" => "fn F(x: i32, n: i32) -> f32 { return (x / n) as f32; }";
    /// Floats are compared with `==` or `!=`, which one rounding can turn. Compare their distance with a tolerance. A
    /// comparison with zero, or of a value with itself, gets no warning.
    Suspicious FloatEquality as "float-equality" => "fn F(a: f32, b: f32) -> bool { return a + b == (0.3 as f32); }";
    /// A mask keeps more bits than the type that its result is converted to. One of the two is probably wrong.
    Suspicious WideMask as "wide-mask" => "fn F(w: u32) -> u8 { return (w & 0xFFF) as u8; }";
    /// A `var` without an initializer is read, and only some of the paths to there assign it.
    Suspicious MaybeUnformed as "maybe-unformed"
        => "fn F(p: bool) -> i32 { var n: i32; if (p) { n = 1; } return n; }";
}
