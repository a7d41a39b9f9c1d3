//! The operands and results of scalar evaluation.

use std::fmt;
use std::sync::Arc;

use dashu_int::IBig;

use crate::number::{Abbreviated, Float, FloatFormat, IntType, Real};

/// The primitive type of a number, character or truth value, once adapters are seen through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ScalarType {
    Int(IntType),
    Float(FloatFormat),
    FloatLiteral,
    CharLiteral,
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

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// The mathematical value, which is in the type's range: an unsigned one is never negative.
    Int(IBig, IntType),
    Float(Float),
    /// A `Core.FloatLiteral`.
    Real(Real),
    /// A `Core.CharLiteral`. A `char` is an unsigned 8-bit `Int`.
    Char(char),
    Bool(bool),
    String(Arc<[u8]>),
}

impl Value {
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
