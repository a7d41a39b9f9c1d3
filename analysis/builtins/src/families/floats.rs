//! IEEE 754 arithmetic, in which infinities and NaNs arise without a diagnostic, and exact arithmetic on literals.

use crate::builtin::builtins;
use crate::evaluation::{Call, Outcome};
use crate::kinds::CompileTimeFloatLiteralBinaryOperationOutOfRange;
use crate::lowering::BinaryOp::{FloatAdd, FloatDiv, FloatMul, FloatSub};
use crate::lowering::UnaryOp::FloatNegate;
use crate::number::{Float, MAX_INT_WIDTH, Real};
use crate::value::Value;

fn arithmetic(
    call: Call<'_>,
    rounded: fn(Float, Float) -> Float,
    exact: fn(&Real, &Real) -> Option<Real>,
) -> Option<Outcome> {
    let Some(lhs) = call.real(0) else {
        return Some(Outcome::exact(Value::Float(rounded(call.float(0)?, call.float(1)?))));
    };
    Some(match exact(lhs, call.real(1)?) {
        Some(result) => Outcome::exact(Value::Real(result)),
        None => Outcome::error(
            CompileTimeFloatLiteralBinaryOperationOutOfRange,
            format!("the exact result needs more than {MAX_INT_WIDTH} bits; convert the operands to a float type"),
        ),
    })
}

builtins! {
    /// Adds floats, rounding to nearest with ties to even. Overflow gives an infinity. On literals it is exact.
    "float.add" (lhs: R, rhs: R) -> R {
        when: EitherIfSized,
        nightly: Literals,
        example: "fn Add(a: f64, b: f64) -> f64", "Add(0.1, 0.2)" => "0.30000000000000004",
        eval: |call| arithmetic(call, |lhs, rhs| lhs + rhs, Real::checked_add),
        lower: Binary(FloatAdd),
    }

    /// Subtracts floats, rounding to nearest with ties to even. Overflow gives an infinity. On literals it is exact.
    "float.sub" (lhs: R, rhs: R) -> R {
        when: EitherIfSized,
        nightly: Literals,
        example: "fn Sub(a: f64, b: f64) -> f64", "Sub(1.0, 2.5)" => "-1.5",
        eval: |call| arithmetic(call, |lhs, rhs| lhs - rhs, |lhs, rhs| lhs.checked_add(&-rhs)),
        lower: Binary(FloatSub),
    }

    /// Multiplies floats, rounding to nearest with ties to even. Overflow gives an infinity. On literals it is exact.
    "float.mul" (lhs: R, rhs: R) -> R {
        when: EitherIfSized,
        nightly: Literals,
        example: "fn Mul(a: f64, b: f64) -> f64", "Mul(1.0e308, 10.0)" => "inf",
        eval: |call| arithmetic(call, |lhs, rhs| lhs * rhs, Real::checked_mul),
        lower: Binary(FloatMul),
    }

    /// Divides floats, rounding to nearest with ties to even. A zero divisor gives an infinity or a NaN.
    "float.div" (lhs: F, rhs: F) -> F {
        when: Either,
        example: "fn Div(a: f64, b: f64) -> f64", "Div(1.0, 3.0)" => "0.3333333333333333",
        eval: |call| Some(Outcome::exact(Value::Float(call.float(0)? / call.float(1)?))),
        lower: Binary(FloatDiv),
    }

    /// Flips the sign, even of a zero or a NaN. A literal zero has no sign.
    "float.negate" (operand: R) -> R {
        when: Either,
        nightly: Literals,
        example: "fn Negate(a: f64) -> f64", "Negate(0.0)" => "-0.0",
        eval: |call| Some(Outcome::exact(match call.real(0) {
            Some(literal) => Value::Real(-literal),
            None => Value::Float(-call.float(0)?),
        })),
        lower: Unary(FloatNegate),
    }

    /// Updates `target` in place, as `float.add` would.
    "float.add_assign" (ref target: F, operand: F) {
        when: RunTime,
        example: "fn AddAssign(ref a: f64, b: f64)",
        stores: "float.add",
        lower: Assign(FloatAdd),
    }

    /// Updates `target` in place, as `float.sub` would.
    "float.sub_assign" (ref target: F, operand: F) {
        when: RunTime,
        example: "fn SubAssign(ref a: f64, b: f64)",
        stores: "float.sub",
        lower: Assign(FloatSub),
    }

    /// Updates `target` in place, as `float.mul` would.
    "float.mul_assign" (ref target: F, operand: F) {
        when: RunTime,
        example: "fn MulAssign(ref a: f64, b: f64)",
        stores: "float.mul",
        lower: Assign(FloatMul),
    }

    /// Updates `target` in place, as `float.div` would.
    "float.div_assign" (ref target: F, operand: F) {
        when: RunTime,
        example: "fn DivAssign(ref a: f64, b: f64)",
        stores: "float.div",
        lower: Assign(FloatDiv),
    }
}
