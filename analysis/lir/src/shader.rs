//! What a Vulkan shader has that a function has not: a stage, and resources.

use serde::{Deserialize, Serialize};

use crate::{FunctionId, Type};

/// The entry point of a module for Vulkan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Shader {
    /// The function that each invocation runs. Its parameters hold nothing.
    pub function: FunctionId,
    /// Where in a pipeline it runs.
    pub stage: Stage,
}

/// Where in a pipeline a shader runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Stage {
    /// In workgroups of so many invocations along x, y and z.
    Compute([u32; 3]),
    /// Once for each vertex.
    Vertex,
    /// Once for each fragment.
    Fragment,
}

impl Stage {
    /// As a triple ends in it.
    pub fn llvm_name(self) -> &'static str {
        match self {
            Self::Compute(_) => "compute",
            Self::Vertex => "vertex",
            Self::Fragment => "pixel",
        }
    }
}

/// Where a descriptor is bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Binding {
    /// The descriptor set.
    pub set: u32,
    /// The number within the set.
    pub binding: u32,
}

/// Memory that a shader shares with others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum ShaderMemory {
    /// A storage buffer, whose length is known only at run time.
    Buffer(Binding),
    /// So many bytes of push constants.
    PushConstants { size: u64 },
    /// So many bytes that a workgroup shares. The `number` tells it from others.
    Workgroup { number: u32, size: u64 },
}

/// The type of a scalar or a vector.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Vector {
    /// That of each component.
    pub scalar: Type,
    /// Whether the components are signed integers.
    pub is_signed: bool,
    /// From 1 to 4.
    pub count: u32,
}

/// What tells one input or output of a stage from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Port {
    /// The user's own, by its location.
    Location(u32),
    /// One of SPIR-V's, by its number.
    BuiltIn(u32),
}

impl Port {
    /// The number of the `BuiltIn` that replaces a fragment's depth.
    pub const FRAGMENT_DEPTH: u32 = 22;
}

/// What an [`Operation::Shader`](crate::Operation::Shader) does. A vector is a struct of its components as a result,
/// and one operand for each component.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ShaderOperation {
    /// Gives the address of its start.
    Address(ShaderMemory),
    /// Gives an input of the stage.
    ReadInput(Port, Vector),
    /// Sets an output of the stage.
    WriteOutput(Port, Vector),
    /// Gives the texel of a storage image at x and y, the operands.
    ReadImage(Binding, Vector),
    /// Sets the texel at x and y, the first two operands.
    WriteImage(Binding, Vector),
    /// Waits for the rest of the workgroup, and for what it has written to the memory that they share.
    Barrier,
}
