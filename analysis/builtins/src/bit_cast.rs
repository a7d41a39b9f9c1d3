//! The rule of `bit_cast`: a value is the sequence of its scalars' bits, the first scalar lowest.

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};

use crate::evaluation::Fault;
use crate::kinds;
use crate::number::{Float, IntType, MAX_INT_WIDTH};
use crate::types::{Types, scalar_type};
use crate::value::{ScalarType, Value};

/// Each element becomes instructions of its own.
const MAX_ELEMENTS: u64 = 1 << 16;

/// The scalars of `to`, in order, if `from` can be cast to it. Both types are concrete.
pub fn check<T: Types>(types: &mut T, from: T::Ty, to: T::Ty) -> Result<Vec<ScalarType>, Fault> {
    let fault = |message| Fault { kind: kinds::InvalidBitCast, message };
    let mut flatten = |ty, role: &str| {
        let scalars =
            scalars(types, ty).map_err(|problem| fault(format!("the {role} of this `bit_cast` {problem}")))?;
        Ok((scalars.iter().filter_map(|&scalar| width(scalar)).map(u64::from).sum::<u64>(), scalars))
    };
    let (given, _) = flatten(from, "operand")?;
    let (wanted, scalars) = flatten(to, "result")?;
    if given != wanted {
        return Err(fault(format!("the operand of this `bit_cast` has {given} bits, but its result has {wanted}")));
    }
    if given > MAX_INT_WIDTH.into() {
        return Err(fault(format!("this `bit_cast` is of {given} bits, but the limit is {MAX_INT_WIDTH}")));
    }
    Ok(scalars)
}

fn scalars<T: Types>(types: &mut T, ty: T::Ty) -> Result<Vec<ScalarType>, String> {
    let mut pending = vec![ty];
    let mut scalars = Vec::new();
    let mut count = 0_u64;
    while let Some(ty) = pending.pop() {
        if let Some(scalar) = scalar_type(types, ty).filter(|&scalar| width(scalar).is_some()) {
            scalars.push(scalar);
            continue;
        }
        let runs = types.elements(ty);
        let runs = runs.ok_or("must be made of sized integers, floats, `bool`, arrays, tuples and structs")?;
        for (element, length) in runs.into_iter().rev() {
            count = count.saturating_add(length);
            if count > MAX_ELEMENTS {
                return Err(format!("has more than {MAX_ELEMENTS} elements"));
            }
            pending.extend(std::iter::repeat_n(element, length as usize));
        }
    }
    Ok(scalars)
}

fn width(scalar: ScalarType) -> Option<u32> {
    match scalar {
        ScalarType::Int(IntType::Sized { width, .. }) => Some(width),
        ScalarType::Float(format) => Some(format.width()),
        ScalarType::Bool => Some(1),
        ScalarType::Int(IntType::Literal) | ScalarType::FloatLiteral | ScalarType::CharLiteral => None,
    }
}

/// Reads the operand's scalars as those that [`check`] gave.
pub fn apply(operand: &[Value], result: &[ScalarType]) -> Option<Vec<Value>> {
    let mut bits = Vec::new();
    for value in operand {
        let (encoding, width) = match value {
            Value::Int(value, ty) => (IntType::unsigned(ty.width()).wrap(value.clone()), ty.width()),
            Value::Float(value) => (value.bits.into(), value.format.width()),
            &Value::Bool(value) => (u8::from(value).into(), 1),
            _ => return None,
        };
        bits.extend((0..width as usize).map(|index| encoding.bit(index)));
    }
    let mut rest = &bits[..];
    let read = |&scalar: &ScalarType| {
        let own = rest.split_off(..width(scalar)? as usize)?;
        let byte = |bits: &[bool]| bits.iter().rfold(0, |byte, &bit| byte << 1 | u8::from(bit));
        let encoding = UBig::from_le_bytes(&own.chunks(8).map(byte).collect::<Vec<_>>());
        Some(match scalar {
            ScalarType::Int(ty) => Value::Int(ty.wrap(IBig::from(encoding)), ty),
            ScalarType::Float(format) => Value::Float(Float { format, bits: encoding.try_into().ok()? }),
            _ => Value::Bool(own[0]),
        })
    };
    result.iter().map(read).collect()
}
