//! Exact numbers, and the registry of Carbon's builtin functions.
//!
//! A builtin is declared once, in `families/`. Signature checking, constant evaluation, hovers, code generation and the
//! reference page all read that one entry.
//!
//! ```
//! use carbon_builtins::{Evaluation, IntType, ScalarType, Value};
//!
//! let i32 = IntType::signed(32);
//! let Evaluation::Scalar(divide) = carbon_builtins::find("int.sdiv").unwrap().get().evaluation else { panic!() };
//! let outcome = divide.call(&[Value::int(-7, i32), Value::int(2, i32)], ScalarType::Int(i32));
//! assert_eq!(outcome.value, Some(Value::int(-3, i32)));
//! ```

#![warn(missing_docs)]

pub mod bit_cast;
mod builtin;
mod evaluation;
mod families;
pub mod kinds;
pub mod lowering;
mod number;
mod reference;
mod registry;
mod signature;
mod types;
mod value;

pub use builtin::{Builtin, Example, Novelty, When};
pub use dashu_int::{IBig, UBig};
pub use evaluation::{
    Evaluation, Fault, Operation, Outcome, PrimitiveType, ScalarFunction, check_float_width, check_int_width,
};
pub use kinds::KINDS;
pub use lowering::Lowering;
pub use number::{
    Abbreviated, Base, Float, FloatFields, FloatFormat, IntType, MAX_INT_WIDTH, Real, Rounded, RoundingError, parse_int,
};
pub use reference::reference_page;
pub use registry::{BuiltinId, all, find};
pub use signature::{Mismatch, Mode, Parameter, Signature, TypePattern};
pub use types::{Shape, Types, innermost_type, is_literal_type, primitive_shape, scalar_type};
pub use value::{ScalarType, Value};
