//! Types of values, layouts of objects, and signatures.

use serde::{Deserialize, Serialize};

/// The type of a value. Integers have no sign: each operation says how it reads them.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Type {
    /// An integer of so many bits, from 1 to 2^23.
    Int(u32),
    /// A floating-point number.
    Float(FloatKind),
    /// An address. As in LLVM, it does not say of what.
    Pointer,
    /// Fields of these types, in order.
    Struct(Vec<Type>),
    /// Elements of one type.
    Array {
        /// The type of each.
        element: Box<Type>,
        /// How many there are.
        length: u64,
    },
}

impl Type {
    /// `bool`, an integer of one bit.
    pub const BOOL: Self = Self::Int(1);
    /// The type of a value that holds nothing, such as `()`.
    pub const EMPTY: Self = Self::Struct(Vec::new());

    /// `length` elements of one type.
    pub fn array(element: Self, length: u64) -> Self {
        Self::Array { element: Box::new(element), length }
    }

    /// The type of a field of a struct, or of an element of an array.
    pub fn member(&self, index: u32) -> Option<&Self> {
        match self {
            Self::Struct(fields) => fields.get(index as usize),
            Self::Array { element, length } if u64::from(index) < *length => Some(element),
            _ => None,
        }
    }
}

/// An IEEE 754 binary format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum FloatKind {
    /// LLVM's `half`.
    F16,
    /// LLVM's `float`.
    F32,
    /// LLVM's `double`.
    F64,
    /// LLVM's `fp128`.
    F128,
}

impl FloatKind {
    /// The format of that width, if there is one.
    pub fn from_bits(bits: u32) -> Option<Self> {
        [Self::F16, Self::F32, Self::F64, Self::F128].into_iter().find(|kind| kind.bits() == bits)
    }

    /// The width of its encoding.
    pub fn bits(self) -> u32 {
        match self {
            Self::F16 => 16,
            Self::F32 => 32,
            Self::F64 => 64,
            Self::F128 => 128,
        }
    }
}

/// The memory that an object takes.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Layout {
    /// How the object is shown, and a hint to the optimizer. No address is computed from it, and where it is
    /// smaller than `size`, an array of bytes takes its place.
    pub ty: Type,
    /// In bytes.
    pub size: u64,
    /// A power of two.
    pub align: u32,
}

/// How a function is called, once the calling convention has been applied.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Signature {
    /// The object that the function initializes. Its address is passed before `parameters`, marked `sret`.
    pub return_slot: Option<Layout>,
    /// The types of the other arguments.
    pub parameters: Vec<Type>,
    /// `None` is `void`.
    pub result: Option<Type>,
}

impl Signature {
    /// The types of a call's arguments: the return slot's address, if there is one, then the parameters.
    pub fn argument_types(&self) -> impl Iterator<Item = &Type> {
        self.return_slot.iter().map(|_| &Type::Pointer).chain(&self.parameters)
    }
}
