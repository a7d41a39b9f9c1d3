//! What builtins need to know of the checker's types.

use std::iter;

use crate::number::{FloatFormat, IntType, MAX_INT_WIDTH};
use crate::value::ScalarType;

/// What this crate asks the checker about types, which it knows only by their ids.
pub trait Types {
    /// Equal ids mean the same type.
    type Ty: Copy + Eq;

    /// The type's own shape, without looking through an adapter or `const`: `i32` is a class.
    fn shape(&mut self, ty: Self::Ty) -> Shape<Self::Ty>;

    /// The type that a class adapts, one step only.
    fn adapted(&mut self, ty: Self::Ty) -> Option<Self::Ty>;

    /// Whether values of the type are held by value, in the same form as its objects. A type parameter's are not.
    ///
    /// This is asked only for `primitive_copy`, and not of numbers, `bool`, pointers, literal types or `type`.
    fn is_held_by_value(&mut self, ty: Self::Ty) -> bool;

    /// The elements of the array, tuple or struct that a type is or adapts, each with how often it repeats.
    fn elements(&mut self, ty: Self::Ty) -> Option<Vec<(Self::Ty, u64)>>;
}

/// The outermost structure of a type, as far as builtins care.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape<Ty> {
    /// The primitive type that `int.make_type_*` makes. The width is `None` if it is symbolic or invalid.
    Int {
        /// Whether it is the type behind `iN`, and not `uN`.
        signed: bool,
        /// How many bits it has.
        width: Option<u32>,
    },
    /// The primitive type that `float.make_type` makes. The format is `None` if the width is symbolic or invalid.
    Float(Option<FloatFormat>),
    /// The type of `42`.
    IntLiteral,
    /// The type of `4.2`.
    FloatLiteral,
    /// The type of `'a'`.
    CharLiteral,
    /// `bool`
    Bool,
    /// `type`
    Type,
    /// The type of `form(ref i32)`.
    Form,
    /// `T*`, with its `T`.
    Pointer(Ty),
    /// The primitive type that `maybe_unformed.make_type` makes.
    MaybeUnformed(Ty),
    /// `()`
    EmptyTuple,
    /// `array(T, N)`
    Array,
    /// A class, by its unqualified name. It has no fields if it is incomplete or an adapter.
    Class {
        /// Such as `String`.
        name: String,
        /// The types of its fields, in order.
        fields: Vec<Ty>,
    },
    /// `{.a: i32, .b: bool}`
    Struct {
        /// The types of its fields, in order.
        fields: Vec<Ty>,
    },
    /// Any other type, such as a type parameter.
    Other,
}

/// A type, then what it adapts, and so on.
pub(crate) fn adapter_chain<T: Types>(types: &mut T, ty: T::Ty) -> impl Iterator<Item = T::Ty> {
    /// Only an invalid program has a cycle of adapters, but that must not hang.
    const MAX_LENGTH: usize = 1000;
    iter::successors(Some(ty), move |&ty| types.adapted(ty)).take(MAX_LENGTH)
}

/// A type once adapters are seen through.
pub fn innermost_type<T: Types>(types: &mut T, ty: T::Ty) -> T::Ty {
    adapter_chain(types, ty).last().unwrap_or(ty)
}

/// The shape of a type once adapters are seen through.
pub fn primitive_shape<T: Types>(types: &mut T, ty: T::Ty) -> Shape<T::Ty> {
    let innermost = innermost_type(types, ty);
    types.shape(innermost)
}

/// The scalar type that a type is or adapts. `None` if there is none, or its width is symbolic or invalid.
pub fn scalar_type<T: Types>(types: &mut T, ty: T::Ty) -> Option<ScalarType> {
    Some(match primitive_shape(types, ty) {
        Shape::Int { signed, width: Some(width @ 1..=MAX_INT_WIDTH) } => {
            ScalarType::Int(IntType::Sized { signed, width })
        }
        Shape::Float(format) => ScalarType::Float(format?),
        Shape::IntLiteral => ScalarType::Int(IntType::Literal),
        Shape::FloatLiteral => ScalarType::FloatLiteral,
        Shape::CharLiteral => ScalarType::CharLiteral,
        Shape::Bool => ScalarType::Bool,
        _ => return None,
    })
}

/// Whether a type is or adapts one of the three literal types, whose values exist only at compile time.
pub fn is_literal_type<T: Types>(types: &mut T, ty: T::Ty) -> bool {
    matches!(primitive_shape(types, ty), Shape::IntLiteral | Shape::FloatLiteral | Shape::CharLiteral)
}
