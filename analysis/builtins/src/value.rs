//! The operands and results of scalar evaluation.

use std::fmt;
use std::sync::Arc;

use dashu_int::IBig;

use crate::number::{Abbreviated, Float, FloatFormat, IntType, Real};

/// The primitive type of a number, character or truth value, once adapters are seen through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ScalarType {
    /// An integer, sized or a literal. A `char` is an unsigned one of 8 bits.
    Int(IntType),
    /// `f16`, `f32`, `f64` or `f128`.
    Float(FloatFormat),
    /// The type of `4.2`.
    FloatLiteral,
    /// The type of `'a'`.
    CharLiteral,
    /// `bool`
    Bool,
}

impl fmt::Display for ScalarType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            ScalarType::Int(ty) => ty.fmt(f),
            ScalarType::Float(format) => format.fmt(f),
            ScalarType::FloatLiteral => f.write_str("Core.FloatLiteral"),
            ScalarType::CharLiteral => f.write_str("Core.CharLiteral"),
            ScalarType::Bool => f.write_str("bool"),
        }
    }
}

/// A constant that a builtin can take or give.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// The mathematical value, which is in the type's range: an unsigned one is never negative.
    Int(IBig, IntType),
    /// A sized float.
    Float(Float),
    /// A `Core.FloatLiteral`.
    Real(Real),
    /// A `Core.CharLiteral`. A `char` is an unsigned 8-bit `Int`.
    Char(char),
    /// `true` or `false`.
    Bool(bool),
    /// The bytes of a string, which need not be UTF-8.
    String(Arc<[u8]>),
}

impl Value {
    /// An integer. The caller sees to it that `value` is in the range of `ty`.
    pub fn int(value: impl Into<IBig>, ty: IntType) -> Value {
        Value::Int(value.into(), ty)
    }
}

/// The form for hovers and messages, in which huge numbers are abbreviated.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Int(value, _) => Abbreviated(value).fmt(f),
            Value::Float(value) => f.write_str(&value.spelled()),
            Value::Real(value) => value.fmt(f),
            Value::Char(value) => write!(f, "'{}'", escape(*value, '\'')),
            Value::Bool(value) => value.fmt(f),
            Value::String(bytes) => {
                f.write_str("\"")?;
                for chunk in bytes.utf8_chunks() {
                    chunk.valid().chars().try_for_each(|character| f.write_str(&escape(character, '"')))?;
                    chunk.invalid().iter().try_for_each(|byte| write!(f, "\\x{byte:02X}"))?;
                }
                f.write_str("\"")
            }
        }
    }
}

/// Carbon's spelling of a character inside a literal that `quote` delimits.
fn escape(character: char, quote: char) -> String {
    match character {
        '\t' | '\n' | '\r' | '\\' => character.escape_default().to_string(),
        _ if character == quote => format!("\\{quote}"),
        ' '..='~' => character.to_string(),
        _ if character.escape_debug().len() > 1 => format!("\\u{{{:X}}}", u32::from(character)),
        _ => character.to_string(),
    }
}
