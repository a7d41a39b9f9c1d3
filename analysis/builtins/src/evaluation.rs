//! What a call of a builtin gives at compile time.

use carbon_diagnostics::Kind;
use dashu_int::IBig;

use crate::kinds;
use crate::number::{Abbreviated, Float, FloatFormat, IntType, MAX_INT_WIDTH, Real};
use crate::value::{ScalarType, Value};

/// How a call with constant operands gets its value.
#[derive(Clone, Copy, Debug)]
pub enum Evaluation {
    /// The call is never a constant.
    Never,
    /// This crate computes it from the operands' [`Value`]s.
    Scalar(ScalarFunction),
    /// The checker carries it out, on its own constants.
    Operation(Operation),
}

/// The builtins whose operands or result are more than a [`Value`] can hold, such as types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    /// A primitive type, which the classes of Core adapt.
    MakeType(PrimitiveType),
    /// The facet type that has the constraints of both operands.
    CombineFacetTypes,
    /// The one operand.
    Identity,
    /// `()`
    Unit,
    /// The operand's bits as the result type; see [`crate::bit_cast`].
    BitCast,
}

/// A type that the language has without any library.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PrimitiveType {
    /// `bool`
    Bool,
    /// The type of `42`.
    IntLiteral,
    /// The type of `4.2`.
    FloatLiteral,
    /// The type of `'a'`.
    CharLiteral,
    /// The type of `form(ref i32)`.
    Form,
    /// The operand is the width; see [`check_int_width`].
    Int {
        /// Whether it is the type behind `iN`, and not `uN`.
        signed: bool,
    },
    /// The operand is the width; see [`check_float_width`].
    Float,
    /// The operand is a type.
    MaybeUnformed,
    /// The operands are the element type and the length.
    Array,
    /// The operands are its kind, an element type and three numbers.
    Spirv,
}

/// Computes a builtin on numbers, characters, truth values and strings.
#[derive(Clone, Copy, Debug)]
pub struct ScalarFunction(pub(crate) fn(Call<'_>) -> Option<Outcome>);

impl ScalarFunction {
    /// Operands that the function can't use, such as a string index that is no integer, leave a run-time call.
    pub fn call(self, operands: &[Value], result: ScalarType) -> Outcome {
        (self.0)(Call { operands, result }).unwrap_or_else(Outcome::run_time)
    }
}

/// What comes of evaluating a call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// There can be a value despite faults: after an overflow, checking goes on with the wrapped one.
    pub value: Option<Value>,
    /// The errors to report at the call.
    pub faults: Vec<Fault>,
    /// Whether a conversion rounded to a float, or dropped a fraction.
    pub inexact: bool,
    /// Whether a call without a value stays a run-time call. Otherwise it is an error value, which silences its uses.
    pub stays_run_time: bool,
}

impl Outcome {
    pub(crate) fn exact(value: Value) -> Outcome {
        Outcome { value: Some(value), faults: Vec::new(), inexact: false, stays_run_time: false }
    }

    pub(crate) fn rounded(value: Value, inexact: bool) -> Outcome {
        Outcome { inexact, ..Outcome::exact(value) }
    }

    pub(crate) fn run_time() -> Outcome {
        Outcome { value: None, faults: Vec::new(), inexact: false, stays_run_time: true }
    }

    pub(crate) fn error(kind: &'static Kind, message: String) -> Outcome {
        Outcome { stays_run_time: false, ..Outcome::run_time() }.with_fault(kind, message)
    }

    pub(crate) fn with_fault(mut self, kind: &'static Kind, message: String) -> Outcome {
        self.faults.push(Fault { kind, message });
        self
    }
}

/// An error of evaluation, such as a division by zero.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// One of [`KINDS`](crate::KINDS).
    pub kind: &'static Kind,
    /// What went wrong, with the operands' values.
    pub message: String,
}

/// The accessors give `None` for an operand or result of another kind.
#[derive(Clone, Copy)]
pub(crate) struct Call<'a> {
    pub operands: &'a [Value],
    pub result: ScalarType,
}

impl<'a> Call<'a> {
    pub fn int(self, index: usize) -> Option<&'a IBig> {
        if let Value::Int(value, _) = self.operands.get(index)? { Some(value) } else { None }
    }

    pub fn float(self, index: usize) -> Option<Float> {
        if let Value::Float(value) = self.operands.get(index)? { Some(*value) } else { None }
    }

    pub fn real(self, index: usize) -> Option<&'a Real> {
        if let Value::Real(value) = self.operands.get(index)? { Some(value) } else { None }
    }

    pub fn char(self, index: usize) -> Option<char> {
        if let Value::Char(value) = self.operands.get(index)? { Some(*value) } else { None }
    }

    pub fn int_result(self) -> Option<IntType> {
        if let ScalarType::Int(ty) = self.result { Some(ty) } else { None }
    }

    /// The value of the integer result type that has these low bits.
    pub fn wrapped(self, value: IBig) -> Option<Outcome> {
        let ty = self.int_result()?;
        Some(Outcome::exact(Value::Int(ty.wrap(value), ty)))
    }
}

/// Checks the width of an integer type. A fault makes the call of `int.make_type_*` an error value.
pub fn check_int_width(width: &IBig) -> Result<u32, Fault> {
    let shown = Abbreviated(width);
    match u32::try_from(width) {
        Ok(width @ 1..=MAX_INT_WIDTH) => Ok(width),
        _ if *width <= IBig::ZERO => Err(Fault {
            kind: kinds::IntWidthNotPositive,
            message: format!("an integer type has width {shown}, but needs at least one bit"),
        }),
        _ => Err(Fault {
            kind: kinds::IntWidthTooLarge,
            message: format!("an integer type has width {shown}, but the limit is {MAX_INT_WIDTH} bits"),
        }),
    }
}

/// Checks the width of a float type. A fault makes the call of `float.make_type` an error value.
pub fn check_float_width(width: &IBig) -> Result<FloatFormat, Fault> {
    u32::try_from(width).ok().and_then(FloatFormat::from_width).ok_or_else(|| Fault {
        kind: kinds::CompileTimeFloatBitWidth,
        message: format!("no float type has width {}; use 16, 32, 64 or 128", Abbreviated(width)),
    })
}
