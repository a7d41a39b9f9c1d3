//! Conversions between integers and floats.

use dashu_int::{IBig, Sign};

use crate::builtin::builtins;
use crate::evaluation::{Call, Outcome};
use crate::kinds;
use crate::lowering::Conversion::{FloatToFloat, FloatToInt, IntToFloat, IntToInt};
use crate::number::{Abbreviated, Float, IntType, MAX_INT_WIDTH, Real, signed_width};
use crate::value::{ScalarType, Value};

builtins! {
    /// Converts between integer types, dropping the high bits that don't fit.
    "int.convert" (operand: I) -> I2 {
        when: EitherIfSized,
        symbolic: true,
        example: "fn Convert(a: i32) -> u8", "Convert(-1)" => "255",
        eval: |call| call.wrapped(call.int(0)?.clone()),
        lower: Convert(IntToInt),
    }

    /// Converts between integer types, keeping the value. One that is out of range is `IntTooLargeForType`, or
    /// `NegativeIntInUnsignedType`.
    "int.convert_checked" (operand: I) -> I2 {
        when: CompileTime,
        symbolic: true,
        example: "fn Convert(a: Core.IntLiteral) -> i8", "Convert(-128)" => "-128",
        eval: int_to_int_checked,
        lower: CompileTimeOnly,
    }

    /// Converts an integer to the nearest float, with ties to even. Overflow is `IntTooLargeForFloatType`.
    "int.convert_float" (operand: I) -> R {
        when: EitherIfSized,
        symbolic: true,
        example: "fn Convert(a: i32) -> f32", "Convert(16777217)" => "16777216.0",
        eval: int_to_float,
        lower: Convert(IntToFloat),
    }

    /// As `int.convert_float`, but rounding is `IntLossyConversionToFloat`.
    "int.convert_float_checked" (operand: I) -> R {
        when: CompileTime,
        symbolic: true,
        example: "fn Convert(a: Core.IntLiteral) -> f32", "Convert(-3)" => "-3.0",
        eval: int_to_float_checked,
        lower: CompileTimeOnly,
    }

    /// Converts to the nearest value of another float type, with ties to even. Overflow gives an infinity.
    "float.convert" (operand: R) -> R2 {
        when: EitherIfSized,
        symbolic: true,
        example: "fn Convert(a: f64) -> f16", "Convert(3.14159)" => "3.14",
        eval: float_to_float,
        lower: Convert(FloatToFloat),
    }

    /// As `float.convert`, but overflow is `FloatLiteralTooLargeForType` or `FloatTooLargeForType`. Rounding and
    /// underflow are allowed.
    "float.convert_checked" (operand: R) -> R2 {
        when: CompileTime,
        symbolic: true,
        example: "fn Convert(a: Core.FloatLiteral) -> f32", "Convert(1.0e-50)" => "0.0",
        eval: float_to_float_checked,
        lower: CompileTimeOnly,
    }

    /// Converts to an integer, rounding toward zero. A literal that is out of range is `RealLiteralTooLargeForIntType`
    /// or `RealLiteralTooLargeForUnsizedInt`. A sized float can be `FloatTooLargeForIntType`,
    /// `FloatInfinityConvertedToInt` or `FloatNaNConvertedToInt`.
    "float.convert_int" (operand: R) -> I {
        when: EitherIfSized,
        symbolic: true,
        example: "fn Truncate(a: f64) -> i32", "Truncate(2.75)" => "2",
        eval: float_to_int,
        lower: Convert(FloatToInt),
    }
}

fn int_to_int_checked(call: Call<'_>) -> Option<Outcome> {
    let value = call.int(0)?;
    let ty = call.int_result()?;
    let shown = Abbreviated(value);
    let mut outcome = call.wrapped(value.clone())?;
    if !ty.is_signed() && value.sign() == Sign::Negative {
        let message = format!("{shown} is negative, but `{ty}` is unsigned");
        outcome = outcome.with_fault(kinds::NegativeIntInUnsignedType, message);
    }
    // Only the bits after the sign count against an unsigned type, so -1 gets one fault and -1000 as `u8` both.
    if signed_width(value) - usize::from(!ty.is_signed()) > ty.width() as usize {
        outcome = outcome.with_fault(kinds::IntTooLargeForType, format!("{shown} does not fit in {}", with_range(ty)));
    }
    Some(outcome)
}

/// Names an integer type, with its range if that is short enough to read.
fn with_range(ty: IntType) -> String {
    if ty.width() > 64 {
        return format!("`{ty}`");
    }
    let limit = IBig::ONE << (ty.width() - u32::from(ty.is_signed())) as usize;
    let least = if ty.is_signed() { -&limit } else { IBig::ZERO };
    format!("`{ty}`, which holds {least} to {}", limit - 1)
}

fn int_to_float(call: Call<'_>) -> Option<Outcome> {
    let value = call.int(0)?;
    let shown = Abbreviated(value);
    Some(match call.result {
        ScalarType::FloatLiteral if value.sign() == Sign::Negative => {
            Outcome::error(kinds::SemanticsTodo, format!("{shown} is negative, which a real literal can't be yet"))
        }
        ScalarType::FloatLiteral => Outcome::exact(Value::Real(Real::from_int(value.clone()))),
        ScalarType::Float(format) => match Float::from_int(value, format) {
            rounded if rounded.overflowed() => {
                Outcome::error(kinds::IntTooLargeForFloatType, format!("{shown} is beyond the range of `{format}`"))
            }
            rounded => Outcome::rounded(Value::Float(rounded.value), rounded.inexact),
        },
        _ => return None,
    })
}

fn int_to_float_checked(call: Call<'_>) -> Option<Outcome> {
    Some(match int_to_float(call)? {
        Outcome { value: Some(Value::Float(nearest)), inexact: true, .. } => {
            // The float's own shortest form can look the same as the integer that it failed to hold.
            let nearest = Value::Int(nearest.to_real()?.to_int(IntType::Literal)?.value, IntType::Literal);
            let value = Abbreviated(call.int(0)?);
            let ty = call.result;
            let message = format!("`{ty}` can't hold {value} exactly; write `as {ty}` to round it to {nearest}");
            Outcome::error(kinds::IntLossyConversionToFloat, message)
        }
        outcome => outcome,
    })
}

fn float_to_float(call: Call<'_>) -> Option<Outcome> {
    let rounded = match (call.operands.first()?, call.result) {
        (Value::Real(real), ScalarType::Float(format)) => real.to_float(format),
        (Value::Float(float), ScalarType::Float(format)) => float.convert(format),
        (literal @ Value::Real(_), ScalarType::FloatLiteral) => return Some(Outcome::exact(literal.clone())),
        (Value::Float(float), ScalarType::FloatLiteral) => {
            let message = format!("converting `{}` to a real literal is not supported yet", float.format);
            return Some(Outcome::error(kinds::SemanticsTodo, message));
        }
        _ => return None,
    };
    Some(Outcome::rounded(Value::Float(rounded.value), rounded.inexact))
}

fn float_to_float_checked(call: Call<'_>) -> Option<Outcome> {
    let operand = call.operands.first()?;
    Some(match float_to_float(call)? {
        Outcome { value: Some(Value::Float(float)), inexact: true, .. } if float.is_infinite() => {
            let is_literal = matches!(operand, Value::Real(_));
            let kind = if is_literal { kinds::FloatLiteralTooLargeForType } else { kinds::FloatTooLargeForType };
            Outcome::error(kind, format!("{operand} is beyond the range of `{}`", float.format))
        }
        outcome => outcome,
    })
}

fn float_to_int(call: Call<'_>) -> Option<Outcome> {
    let operand = call.operands.first()?;
    let ty = call.int_result()?;
    let (truncated, too_large) = match operand {
        Value::Float(float) if float.is_nan() => {
            return Some(Outcome::error(kinds::FloatNaNConvertedToInt, format!("a NaN has no value in `{ty}`")));
        }
        Value::Float(float) if float.is_infinite() => {
            let message = format!("an infinity has no value in `{ty}`");
            return Some(Outcome::error(kinds::FloatInfinityConvertedToInt, message));
        }
        Value::Float(float) => (float.to_real()?.to_int(ty), kinds::FloatTooLargeForIntType),
        Value::Real(real) if ty == IntType::Literal => (real.to_int(ty), kinds::RealLiteralTooLargeForUnsizedInt),
        Value::Real(real) => (real.to_int(ty), kinds::RealLiteralTooLargeForIntType),
        _ => return None,
    };
    Some(match truncated {
        Some(rounded) => Outcome::rounded(Value::Int(rounded.value, ty), rounded.inexact),
        None if ty == IntType::Literal => {
            let message =
                format!("{operand} needs more than the {MAX_INT_WIDTH} bits that an integer literal can have");
            Outcome::error(too_large, message)
        }
        None => Outcome::error(too_large, format!("{operand} does not fit in {}", with_range(ty))),
    })
}
