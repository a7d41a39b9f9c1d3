//! What a debugger is told: the places, variables and types of the source.

use serde::{Deserialize, Serialize};

use crate::{DebugTypeId, GlobalId};

/// The part that belongs to a whole module.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ModuleDebug {
    /// They may refer to each other in cycles, through pointers.
    pub types: Vec<DebugType>,
    /// The global variables that the module defines.
    pub globals: Vec<(GlobalId, DebugTypeId)>,
}

/// A type of the source.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DebugType {
    /// As the source spells it.
    pub name: String,
    /// In bytes.
    pub size: u64,
    /// How its bytes are to be read.
    pub shape: DebugShape,
}

/// How the bytes of a [`DebugType`] are to be read.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum DebugShape {
    /// `bool`
    Bool,
    /// `char`
    Character,
    /// An integer in the lowest `bits` bits.
    Int { bits: u32, is_signed: bool },
    /// An IEEE 754 number.
    Float,
    /// An address of the type, or of something unknown.
    Pointer(Option<DebugTypeId>),
    /// `length` elements, each `stride` bytes after the last.
    Array { element: DebugTypeId, length: u64, stride: u64 },
    /// The name, offset and type of each field.
    Record(Vec<(String, u64, DebugTypeId)>),
    /// The names of the alternatives, which are numbered from 0.
    Choice(Vec<String>),
}

/// The part that belongs to one function. In its body, the `line` of a [`Position`](crate::Position) counts `places`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BodyDebug {
    /// The path of its source.
    pub file: String,
    /// That of its definition.
    pub line: u32,
    /// `None` if it returns nothing, or only through a slot.
    pub result: Option<DebugTypeId>,
    /// Where its instructions come from.
    pub places: Vec<DebugPlace>,
    /// Its parameters and locals, in the order of their declarations.
    pub variables: Vec<DebugVariable>,
}

/// A point in a function's source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DebugPlace {
    /// From 1.
    pub line: u32,
    /// In characters, from 1.
    pub column: u32,
    /// The last local that is visible there, by its index among the variables.
    pub after: Option<u32>,
}

/// A parameter or a local.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DebugVariable {
    /// As the source spells it.
    pub name: String,
    /// The type of its object.
    pub ty: DebugTypeId,
    /// Where it is declared.
    pub place: DebugPlace,
    /// For a parameter, its number from 1.
    pub parameter: Option<u32>,
    /// Its slot holds the address of the object.
    pub is_indirect: bool,
}
