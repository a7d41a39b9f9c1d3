//! The RISC-V instruction set: what is standard, and what a user adds to it.

mod custom;
pub(crate) mod isa;
mod registers;
mod standard;

pub use custom::{CustomInstruction, Field, Format, Immediate, RegisterOperand};
pub use registers::{Register, find_register};
pub use standard::{Encoding, StandardInstruction, find_instruction, standard_instructions, standard_overlap};
