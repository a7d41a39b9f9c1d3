//! Operations on two's complement bits. A literal's sign bit repeats without limit.

use dashu_int::{IBig, Sign};

use crate::builtin::builtins;
use crate::evaluation::{Call, Outcome};
use crate::kinds;
use crate::lowering::BinaryOp::{And, Or, ShiftLeft, ShiftRight, Xor};
use crate::lowering::UnaryOp::Complement;
use crate::number::{Abbreviated, IntType, MAX_INT_WIDTH, signed_width};

builtins! {
    /// The bits that are set in both operands.
    "int.and" (lhs: I, rhs: I) -> I {
        when: EitherIfSized,
        example: "fn And(a: i32, b: i32) -> i32", "And(12, 10)" => "8",
        eval: |call| call.wrapped(call.int(0)? & call.int(1)?),
        lower: Binary(And),
    }

    /// The bits that are set in either operand.
    "int.or" (lhs: I, rhs: I) -> I {
        when: EitherIfSized,
        example: "fn Or(a: i32, b: i32) -> i32", "Or(12, 10)" => "14",
        eval: |call| call.wrapped(call.int(0)? | call.int(1)?),
        lower: Binary(Or),
    }

    /// The bits that are set in exactly one operand.
    "int.xor" (lhs: I, rhs: I) -> I {
        when: EitherIfSized,
        example: "fn Xor(a: i32, b: i32) -> i32", "Xor(12, 10)" => "6",
        eval: |call| call.wrapped(call.int(0)? ^ call.int(1)?),
        lower: Binary(Xor),
    }

    /// Inverts every bit.
    "int.complement" (operand: I) -> I {
        when: EitherIfSized,
        example: "fn Complement(a: u8) -> u8", "Complement(15)" => "240",
        eval: |call| call.wrapped(!call.int(0)?.clone()),
        lower: Unary(Complement),
    }

    /// Shifts left. A sized value drops the bits shifted out, and a distance that is negative or not below its width is
    /// `CompileTimeShiftOutOfRange`. For a literal value, a negative distance is `CompileTimeShiftNegative`, and
    /// growing past 2^23 bits is `CompileTimeUnsizedShiftOutOfRange`.
    "int.left_shift" (value: I, distance: I2) -> I {
        when: EitherIfSized,
        example: "fn ShiftLeft(a: u8, b: i32) -> u8", "ShiftLeft(129, 1)" => "2",
        eval: shift_left,
        lower: Binary(ShiftLeft),
    }

    /// Shifts right, rounding down, so a negative value stays negative. The distance is checked as for
    /// `int.left_shift`.
    "int.right_shift" (value: I, distance: I2) -> I {
        when: EitherIfSized,
        example: "fn ShiftRight(a: i32, b: i32) -> i32", "ShiftRight(-9, 1)" => "-5",
        eval: shift_right,
        lower: Binary(ShiftRight),
    }

    /// Updates `target` in place, as `int.and` would.
    "int.and_assign" (ref target: S, operand: S) {
        when: RunTime,
        example: "fn AndAssign(ref a: u32, b: u32)",
        stores: "int.and",
        lower: Assign(And),
    }

    /// Updates `target` in place, as `int.or` would.
    "int.or_assign" (ref target: S, operand: S) {
        when: RunTime,
        example: "fn OrAssign(ref a: u32, b: u32)",
        stores: "int.or",
        lower: Assign(Or),
    }

    /// Updates `target` in place, as `int.xor` would.
    "int.xor_assign" (ref target: S, operand: S) {
        when: RunTime,
        example: "fn XorAssign(ref a: u32, b: u32)",
        stores: "int.xor",
        lower: Assign(Xor),
    }

    /// Updates `target` in place, as `int.left_shift` would.
    "int.left_shift_assign" (ref target: S, distance: S2) {
        when: RunTime,
        example: "fn ShiftLeftAssign(ref a: u64, b: i32)",
        stores: "int.left_shift",
        lower: Assign(ShiftLeft),
    }

    /// Updates `target` in place, as `int.right_shift` would.
    "int.right_shift_assign" (ref target: S, distance: S2) {
        when: RunTime,
        example: "fn ShiftRightAssign(ref a: u64, b: i32)",
        stores: "int.right_shift",
        lower: Assign(ShiftRight),
    }
}

fn shift_left(call: Call<'_>) -> Option<Outcome> {
    let value = call.int(0)?;
    let ty = call.int_result()?;
    let distance = match checked_distance(call.int(1)?, ty) {
        Ok(distance) => distance,
        Err(error) => return Some(error),
    };
    if ty == IntType::Literal && !value.is_zero() && signed_width(value) + distance > MAX_INT_WIDTH as usize {
        let value = Abbreviated(value);
        let distance = Abbreviated(call.int(1)?);
        let message =
            format!("`{value} << {distance}` needs more than the {MAX_INT_WIDTH} bits that a literal can have");
        return Some(Outcome::error(kinds::CompileTimeUnsizedShiftOutOfRange, message));
    }
    call.wrapped(value << distance)
}

fn shift_right(call: Call<'_>) -> Option<Outcome> {
    match checked_distance(call.int(1)?, call.int_result()?) {
        Ok(distance) => call.wrapped(call.int(0)? >> distance),
        Err(error) => Some(error),
    }
}

/// A literal's distance is cut to the greatest width, beyond which all distances have one effect.
fn checked_distance(distance: &IBig, ty: IntType) -> Result<usize, Outcome> {
    let width = ty.width() as usize;
    let shown = Abbreviated(distance);
    let bounded = usize::try_from(distance).map_or(width, |distance| distance.min(width));
    if ty == IntType::Literal && distance.sign() == Sign::Negative {
        return Err(Outcome::error(kinds::CompileTimeShiftNegative, format!("shift distance {shown} is negative")));
    }
    if ty != IntType::Literal && bounded == width {
        let message = format!("shift distance {shown} is out of range for `{ty}`, which allows 0 to {}", width - 1);
        return Err(Outcome::error(kinds::CompileTimeShiftOutOfRange, message));
    }
    Ok(bounded)
}
