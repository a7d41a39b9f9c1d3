//! Values that are known before the program runs.

use serde::{Deserialize, Serialize};

use crate::{FloatKind, FunctionId, GlobalId, Type};

/// A value that is known before the program runs.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Constant {
    /// Two's complement, least significant word first. Missing words are zero, and excess bits are dropped.
    Int {
        /// The width of its type.
        bits: u32,
        /// Its bits.
        words: Vec<u64>,
    },
    /// The IEEE 754 encoding, in the low bits.
    Float {
        /// The format.
        kind: FloatKind,
        /// The encoding.
        bits: u128,
    },
    /// The null pointer.
    Null,
    /// LLVM's `poison`: a value that nothing may depend on.
    Poison(Type),
    /// The value of a type that has every bit zero.
    Zero(Type),
    /// A struct, by its fields in order.
    Struct(Vec<Constant>),
    /// An array, by its elements.
    Array {
        /// The type of each item, which an empty array also needs.
        element: Type,
        /// The elements in order.
        items: Vec<Constant>,
    },
    /// The address `offset` bytes into a global.
    Global {
        /// The object that the address is in.
        global: GlobalId,
        /// In bytes.
        offset: u64,
    },
    /// The address of a function.
    Function(FunctionId),
}

impl Constant {
    /// `value`, sign-extended or truncated to `bits`.
    pub fn int(bits: u32, value: i128) -> Self {
        Self::int_from_signed_bytes(bits, &value.to_le_bytes())
    }

    /// The two's complement number in `bytes`, least significant first, sign-extended or truncated to `bits`.
    pub fn int_from_signed_bytes(bits: u32, bytes: &[u8]) -> Self {
        let sign = if bytes.last().is_some_and(|top| top & 0x80 != 0) { 0xFF } else { 0 };
        let word = |index: usize| {
            u64::from_le_bytes(std::array::from_fn(|byte| bytes.get(index * 8 + byte).copied().unwrap_or(sign)))
        };
        let mut words: Vec<u64> = (0..bits.div_ceil(64) as usize).map(word).collect();
        if let Some(top) = words.last_mut() {
            *top &= u64::MAX >> (bits.wrapping_neg() % 64);
        }
        Self::Int { bits, words }
    }

    /// `true` or `false`, as an integer of one bit.
    pub fn bool(value: bool) -> Self {
        Self::int(1, value.into())
    }

    /// The type of the value.
    pub fn ty(&self) -> Type {
        match self {
            Self::Int { bits, .. } => Type::Int(*bits),
            Self::Float { kind, .. } => Type::Float(*kind),
            Self::Null | Self::Global { .. } | Self::Function(_) => Type::Pointer,
            Self::Poison(ty) | Self::Zero(ty) => ty.clone(),
            Self::Struct(fields) => Type::Struct(fields.iter().map(Self::ty).collect()),
            Self::Array { element, items } => Type::array(element.clone(), items.len() as u64),
        }
    }
}

impl From<GlobalId> for Constant {
    fn from(global: GlobalId) -> Self {
        Self::Global { global, offset: 0 }
    }
}
