//! Instantiated low-level IR, and the messages of the LLVM worker.
//!
//! The IR is plain data, close to LLVM's. Layout, calling convention and mangling are decided before it is built:
//! every size, offset and alignment is a number of bytes, and every symbol is final.

#![warn(missing_docs)]

mod body;
mod builder;
mod builtin_name;
mod constant;
mod debug;
mod explanation;
mod frame;
mod id;
mod message;
mod module;
pub mod riscv;
mod shader;
mod target;
mod types;

pub use body::{Block, Body, BuiltinOperand, Callee, Edge, Instruction, Local, Operation, Slot, Terminator, Value};
pub use builder::BodyBuilder;
pub use constant::Constant;
pub use debug::{BodyDebug, DebugPlace, DebugShape, DebugType, DebugVariable, ModuleDebug};
pub use explanation::{Bottleneck, Estimate, Loop, Remark};
pub use frame::{read_frame, write_frame};
pub use id::{BlockId, DebugTypeId, FunctionId, GlobalId, LocalId, SlotId};
pub use message::{
    Answer, BoundInstruction, Catalog, Choice, CppLine, Line, Listing, Machine, OptLevel, Output, Reply, Request,
    Style, Task, UnknownOptLevel, WorkerError,
};
pub use module::{
    CallSite, Contents, Cpp, CppRole, CppUnit, Extension, Field, Function, Global, Kernel, Linkage, Module, Position,
};
pub use shader::{Binding, Port, Shader, ShaderMemory, ShaderOperation, Stage, Vector};
pub use target::{Architecture, OddIntegers, Target, UnknownTarget};
pub use types::{FloatKind, Layout, Signature, Type};
