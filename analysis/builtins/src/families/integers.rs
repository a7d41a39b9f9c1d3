//! Integer arithmetic. The `s` or `u` of a name says how the operands' bits are read, whatever their type.

use std::ops::{Div, Rem};

use dashu_int::IBig;

use crate::builtin::builtins;
use crate::evaluation::{Call, Outcome};
use crate::kinds;
use crate::lowering::BinaryOp::{Add, Mul, SignedDiv, SignedRem, Sub, UnsignedDiv, UnsignedRem};
use crate::lowering::UnaryOp::Negate;
use crate::number::{Abbreviated, IntType};

builtins! {
    /// Adds signed integers. Overflow is `CompileTimeIntegerOverflow` at compile time, and wraps at run time.
    "int.sadd" (lhs: I, rhs: I) -> I {
        when: EitherIfSized,
        example: "fn Add(a: i32, b: i32) -> i32", "Add(-7, 2)" => "-5",
        eval: |call| signed(call, "+", |lhs, rhs| lhs + rhs),
        lower: Binary(Add),
    }

    /// Subtracts signed integers. Overflow is `CompileTimeIntegerOverflow` at compile time, and wraps at run time.
    "int.ssub" (lhs: I, rhs: I) -> I {
        when: EitherIfSized,
        example: "fn Sub(a: i32, b: i32) -> i32", "Sub(2, 7)" => "-5",
        eval: |call| signed(call, "-", |lhs, rhs| lhs - rhs),
        lower: Binary(Sub),
    }

    /// Multiplies signed integers. Overflow is `CompileTimeIntegerOverflow` at compile time, and wraps at run time.
    "int.smul" (lhs: I, rhs: I) -> I {
        when: EitherIfSized,
        example: "fn Mul(a: i32, b: i32) -> i32", "Mul(-7, 6)" => "-42",
        eval: |call| signed(call, "*", |lhs, rhs| lhs * rhs),
        lower: Binary(Mul),
    }

    /// Divides signed integers, rounding toward zero. A zero divisor is `CompileTimeDivisionByZero`, and the type's
    /// least value over -1 is `CompileTimeIntegerOverflow`.
    "int.sdiv" (lhs: I, rhs: I) -> I {
        when: EitherIfSized,
        example: "fn Div(a: i32, b: i32) -> i32", "Div(-7, 2)" => "-3",
        eval: |call| zero_divisor(call).or_else(|| signed(call, "/", |lhs, rhs| lhs / rhs)),
        lower: Binary(SignedDiv),
    }

    /// The remainder of `int.sdiv`, which has the sign of `lhs`. It fails wherever the division does.
    "int.smod" (lhs: I, rhs: I) -> I {
        when: EitherIfSized,
        example: "fn Mod(a: i32, b: i32) -> i32", "Mod(-7, 2)" => "-1",
        eval: |call| zero_divisor(call).or_else(|| signed_remainder(call)),
        lower: Binary(SignedRem),
    }

    /// Negates a signed integer. The type's least value is `CompileTimeIntegerNegateOverflow` at compile time, and is
    /// unchanged at run time.
    "int.snegate" (operand: I) -> I {
        when: EitherIfSized,
        example: "fn Negate(a: i32) -> i32", "Negate(7)" => "-7",
        eval: signed_negate,
        lower: Unary(Negate),
    }

    /// Adds unsigned integers, wrapping on overflow.
    "int.uadd" (lhs: S, rhs: S) -> S {
        when: Either,
        example: "fn Add(a: u8, b: u8) -> u8", "Add(250, 10)" => "4",
        eval: |call| call.wrapped(call.int(0)? + call.int(1)?),
        lower: Binary(Add),
    }

    /// Subtracts unsigned integers, wrapping below zero.
    "int.usub" (lhs: S, rhs: S) -> S {
        when: Either,
        example: "fn Sub(a: u8, b: u8) -> u8", "Sub(2, 3)" => "255",
        eval: |call| call.wrapped(call.int(0)? - call.int(1)?),
        lower: Binary(Sub),
    }

    /// Multiplies unsigned integers, wrapping on overflow.
    "int.umul" (lhs: S, rhs: S) -> S {
        when: Either,
        example: "fn Mul(a: u8, b: u8) -> u8", "Mul(16, 17)" => "16",
        eval: |call| call.wrapped(call.int(0)? * call.int(1)?),
        lower: Binary(Mul),
    }

    /// Divides unsigned integers, rounding down. A zero divisor is `CompileTimeDivisionByZero`.
    "int.udiv" (lhs: S, rhs: S) -> S {
        when: Either,
        example: "fn Div(a: u32, b: u32) -> u32", "Div(4000000000, 3)" => "1333333333",
        eval: |call| unsigned_division(call, IBig::div),
        lower: Binary(UnsignedDiv),
    }

    /// The remainder of `int.udiv`. A zero divisor is `CompileTimeDivisionByZero`.
    "int.umod" (lhs: S, rhs: S) -> S {
        when: Either,
        example: "fn Mod(a: u32, b: u32) -> u32", "Mod(4000000000, 3)" => "1",
        eval: |call| unsigned_division(call, IBig::rem),
        lower: Binary(UnsignedRem),
    }

    /// Subtracts an unsigned integer from zero, wrapping.
    "int.unegate" (operand: S) -> S {
        when: Either,
        example: "fn Negate(a: u32) -> u32", "Negate(1)" => "4294967295",
        eval: |call| call.wrapped(-call.int(0)?.clone()),
        lower: Unary(Negate),
    }

    /// Updates `target` in place, as `int.sadd` would.
    "int.sadd_assign" (ref target: S, operand: S) {
        when: RunTime,
        example: "fn AddAssign(ref a: i32, b: i32)",
        stores: "int.sadd",
        lower: Assign(Add),
    }

    /// Updates `target` in place, as `int.ssub` would.
    "int.ssub_assign" (ref target: S, operand: S) {
        when: RunTime,
        example: "fn SubAssign(ref a: i32, b: i32)",
        stores: "int.ssub",
        lower: Assign(Sub),
    }

    /// Updates `target` in place, as `int.smul` would.
    "int.smul_assign" (ref target: S, operand: S) {
        when: RunTime,
        example: "fn MulAssign(ref a: i32, b: i32)",
        stores: "int.smul",
        lower: Assign(Mul),
    }

    /// Updates `target` in place, as `int.sdiv` would.
    "int.sdiv_assign" (ref target: S, operand: S) {
        when: RunTime,
        example: "fn DivAssign(ref a: i32, b: i32)",
        stores: "int.sdiv",
        lower: Assign(SignedDiv),
    }

    /// Updates `target` in place, as `int.smod` would.
    "int.smod_assign" (ref target: S, operand: S) {
        when: RunTime,
        example: "fn ModAssign(ref a: i32, b: i32)",
        stores: "int.smod",
        lower: Assign(SignedRem),
    }

    /// Updates `target` in place, as `int.uadd` would.
    "int.uadd_assign" (ref target: S, operand: S) {
        when: RunTime,
        example: "fn AddAssign(ref a: u32, b: u32)",
        stores: "int.uadd",
        lower: Assign(Add),
    }

    /// Updates `target` in place, as `int.usub` would.
    "int.usub_assign" (ref target: S, operand: S) {
        when: RunTime,
        example: "fn SubAssign(ref a: u32, b: u32)",
        stores: "int.usub",
        lower: Assign(Sub),
    }

    /// Updates `target` in place, as `int.umul` would.
    "int.umul_assign" (ref target: S, operand: S) {
        when: RunTime,
        example: "fn MulAssign(ref a: u32, b: u32)",
        stores: "int.umul",
        lower: Assign(Mul),
    }

    /// Updates `target` in place, as `int.udiv` would.
    "int.udiv_assign" (ref target: S, operand: S) {
        when: RunTime,
        example: "fn DivAssign(ref a: u32, b: u32)",
        stores: "int.udiv",
        lower: Assign(UnsignedDiv),
    }

    /// Updates `target` in place, as `int.umod` would.
    "int.umod_assign" (ref target: S, operand: S) {
        when: RunTime,
        example: "fn ModAssign(ref a: u32, b: u32)",
        stores: "int.umod",
        lower: Assign(UnsignedRem),
    }
}

/// A call's type and operands, with their bits read as signed or as unsigned.
struct Operands {
    ty: IntType,
    lhs: IBig,
    rhs: IBig,
}

impl Operands {
    fn read(call: Call<'_>, sized: fn(u32) -> IntType) -> Option<Operands> {
        let ty = reading(call, sized)?;
        Some(Operands { ty, lhs: ty.wrap(call.int(0)?.clone()), rhs: ty.wrap(call.int(1)?.clone()) })
    }

    fn overflow(&self, outcome: Outcome, symbol: &str) -> Outcome {
        let lhs = Abbreviated(&self.lhs);
        let rhs = Abbreviated(&self.rhs);
        outcome.with_fault(kinds::CompileTimeIntegerOverflow, format!("`{lhs} {symbol} {rhs}` overflows `{}`", self.ty))
    }
}

/// The call's type, with the signedness that the builtin's name asks for.
fn reading(call: Call<'_>, sized: fn(u32) -> IntType) -> Option<IntType> {
    Some(match call.int_result()? {
        IntType::Literal => IntType::Literal,
        IntType::Sized { width, .. } => sized(width),
    })
}

fn signed(call: Call<'_>, symbol: &str, operation: fn(&IBig, &IBig) -> IBig) -> Option<Outcome> {
    let operands = Operands::read(call, IntType::signed)?;
    let exact = operation(&operands.lhs, &operands.rhs);
    let fits = operands.ty.contains(&exact);
    let outcome = call.wrapped(exact)?;
    Some(if fits { outcome } else { operands.overflow(outcome, symbol) })
}

fn signed_remainder(call: Call<'_>) -> Option<Outcome> {
    let operands = Operands::read(call, IntType::signed)?;
    let quotient_fits = operands.rhs != IBig::NEG_ONE || operands.ty.contains(&-&operands.lhs);
    let outcome = call.wrapped(&operands.lhs % &operands.rhs)?;
    Some(if quotient_fits { outcome } else { operands.overflow(outcome, "%") })
}

fn signed_negate(call: Call<'_>) -> Option<Outcome> {
    let ty = reading(call, IntType::signed)?;
    let operand = ty.wrap(call.int(0)?.clone());
    let exact = -&operand;
    if ty.contains(&exact) {
        return call.wrapped(exact);
    }
    let message = format!("negating {} overflows `{ty}`", Abbreviated(&operand));
    Some(call.wrapped(exact)?.with_fault(kinds::CompileTimeIntegerNegateOverflow, message))
}

fn unsigned_division(call: Call<'_>, operation: fn(IBig, IBig) -> IBig) -> Option<Outcome> {
    let Operands { lhs, rhs, .. } = Operands::read(call, IntType::unsigned)?;
    zero_divisor(call).or_else(|| call.wrapped(operation(lhs, rhs)))
}

fn zero_divisor(call: Call<'_>) -> Option<Outcome> {
    let lhs = Abbreviated(call.int(0)?);
    let rhs = call.int(1)?;
    rhs.is_zero().then(|| Outcome::error(kinds::CompileTimeDivisionByZero, format!("{lhs} is divided by zero")))
}
