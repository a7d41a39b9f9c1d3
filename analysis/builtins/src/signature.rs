//! The signatures that a builtin may be declared with.

use std::fmt;

use crate::types::{Shape, Types, adapter_chain, primitive_shape};

/// How a declared parameter is passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mode {
    /// `a: i32`
    Value,
    /// `ref a: i32`
    Ref,
    /// `var a: i32`
    Var,
}

/// The parameters and the result that a declaration of a builtin must have.
#[derive(Debug)]
pub struct Signature {
    /// `None` if any parameters will do.
    pub parameters: Option<&'static [Parameter]>,
    /// The result's type, which is `()` for a declaration without one.
    pub result: TypePattern,
}

/// A run-time parameter of a [`Signature`].
#[derive(Debug)]
pub struct Parameter {
    /// For the reference page only: a declaration may choose any name.
    pub name: &'static str,
    /// How it must be passed.
    pub mode: Mode,
    /// The types that it may have.
    pub ty: TypePattern,
}

/// A set of types. One that has a `meaning` is a placeholder, and stands for the same type throughout a signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TypePattern {
    /// How the reference page writes it.
    pub name: &'static str,
    /// For a placeholder, the words that say which types it may stand for.
    pub meaning: Option<&'static str>,
    set: TypeSet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum TypeSet {
    Any,
    AnyInt,
    SizedInt,
    Byte,
    AnyFloat,
    SizedFloat,
    IntLiteral,
    CharLiteral,
    Bool,
    Type,
    Unit,
    Pointer,
    NullablePointer,
    HeldByValue,
    Array,
    InitializerList,
    ClassNamed(&'static str),
}

/// The vocabulary in which builtins write their signatures.
pub(crate) mod patterns {
    use super::{TypePattern, TypeSet};

    const fn placeholder(name: &'static str, set: TypeSet, meaning: &'static str) -> TypePattern {
        TypePattern { name, meaning: Some(meaning), set }
    }

    const fn fixed(name: &'static str, set: TypeSet) -> TypePattern {
        TypePattern { name, meaning: None, set }
    }

    pub const I: TypePattern = placeholder("I", TypeSet::AnyInt, "a sized integer type or `Core.IntLiteral`");
    pub const I2: TypePattern = TypePattern { name: "I2", ..I };
    pub const S: TypePattern = placeholder("S", TypeSet::SizedInt, "a sized integer type");
    pub const S2: TypePattern = TypePattern { name: "S2", ..S };
    pub const F: TypePattern = placeholder("F", TypeSet::SizedFloat, "a sized float type");
    pub const R: TypePattern = placeholder("R", TypeSet::AnyFloat, "a sized float type or `Core.FloatLiteral`");
    pub const R2: TypePattern = TypePattern { name: "R2", ..R };
    pub const P: TypePattern = placeholder("P", TypeSet::Pointer, "a pointer type");
    pub const P2: TypePattern = TypePattern { name: "P2", ..P };
    pub const M: TypePattern = placeholder("M", TypeSet::NullablePointer, "`Core.MaybeUnformed` of a pointer type");
    pub const T: TypePattern = placeholder("T", TypeSet::Any, "any type");
    pub const T2: TypePattern = TypePattern { name: "T2", ..T };
    pub const V: TypePattern = placeholder("V", TypeSet::HeldByValue, "a type held by value, in its object's form");
    pub const A: TypePattern = placeholder("A", TypeSet::Array, "an array type");
    pub const L: TypePattern =
        placeholder("L", TypeSet::InitializerList, "a type with two fields: a pointer, then a pointer or an integer");
    pub const BOOL: TypePattern = fixed("bool", TypeSet::Bool);
    pub const BYTE: TypePattern = fixed("u8", TypeSet::Byte);
    pub const CHAR: TypePattern = fixed("char", TypeSet::ClassNamed("Char"));
    pub const CHAR_LITERAL: TypePattern = fixed("Core.CharLiteral", TypeSet::CharLiteral);
    pub const INT_LITERAL: TypePattern = fixed("Core.IntLiteral", TypeSet::IntLiteral);
    pub const STRING: TypePattern = fixed("str", TypeSet::ClassNamed("String"));
    pub const TYPE: TypePattern = fixed("type", TypeSet::Type);
    pub const UNIT: TypePattern = fixed("()", TypeSet::Unit);
}

/// Why a declaration does not fit. Its `Display` is a clause for the `InvalidBuiltinSignature` message.
#[derive(Clone, Copy, Debug)]
pub enum Mismatch {
    /// It has too many or too few run-time parameters.
    ParameterCount {
        /// How many the builtin takes.
        expected: usize,
        /// How many are declared.
        found: usize,
    },
    /// A parameter is passed in the wrong way.
    ParameterMode {
        /// Which one, counted from 0.
        index: usize,
        /// How it must be passed.
        expected: Mode,
    },
    /// A parameter has the wrong type.
    ParameterType {
        /// Which one, counted from 0.
        index: usize,
        /// The types that it may have.
        expected: TypePattern,
    },
    /// The result has the wrong type.
    ResultType {
        /// The types that it may have.
        expected: TypePattern,
    },
}

impl Signature {
    /// Checks a declaration: its run-time parameters in order, `self` first, and its result, which is `()` if omitted.
    pub fn check<T: Types>(&self, types: &mut T, parameters: &[(Mode, T::Ty)], result: T::Ty) -> Result<(), Mismatch> {
        let mut matcher = Matcher { types, bound: Vec::new() };
        if let Some(expected) = self.parameters {
            if expected.len() != parameters.len() {
                return Err(Mismatch::ParameterCount { expected: expected.len(), found: parameters.len() });
            }
            for (index, (expected, &(mode, ty))) in expected.iter().zip(parameters).enumerate() {
                if mode != expected.mode {
                    return Err(Mismatch::ParameterMode { index, expected: expected.mode });
                }
                if !matcher.matches(expected.ty, ty) {
                    return Err(Mismatch::ParameterType { index, expected: expected.ty });
                }
            }
        }
        if matcher.matches(self.result, result) { Ok(()) } else { Err(Mismatch::ResultType { expected: self.result }) }
    }

    /// What the placeholders stand for, as Markdown: "`S` is a sized integer type". Empty if there are none.
    pub fn legend(&self) -> String {
        let patterns = self.parameters.unwrap_or_default().iter().map(|parameter| parameter.ty).chain([self.result]);
        let mut clauses = Vec::new();
        for clause in patterns.filter_map(|pattern| Some(format!("`{}` is {}", pattern.name, pattern.meaning?))) {
            if !clauses.contains(&clause) {
                clauses.push(clause);
            }
        }
        clauses.join("; ")
    }
}

struct Matcher<'a, T: Types> {
    types: &'a mut T,
    bound: Vec<(TypePattern, T::Ty)>,
}

impl<T: Types> Matcher<'_, T> {
    /// An adapter matches whatever its adapted type matches.
    fn matches(&mut self, pattern: TypePattern, ty: T::Ty) -> bool {
        let chain: Vec<_> = adapter_chain(self.types, ty).collect();
        if let Some((_, earlier)) = self.bound.iter().find(|(bound, _)| *bound == pattern) {
            return chain.contains(earlier);
        }
        let found = chain.into_iter().rev().find(|&ty| self.contains(pattern.set, ty));
        if pattern.meaning.is_some() {
            self.bound.extend(found.map(|ty| (pattern, ty)));
        }
        found.is_some()
    }

    fn contains(&mut self, set: TypeSet, ty: T::Ty) -> bool {
        match (set, self.types.shape(ty)) {
            (TypeSet::Any, _)
            | (TypeSet::AnyInt | TypeSet::SizedInt | TypeSet::HeldByValue, Shape::Int { .. })
            | (TypeSet::AnyInt | TypeSet::IntLiteral | TypeSet::HeldByValue, Shape::IntLiteral)
            | (TypeSet::Byte, Shape::Int { signed: false, width: Some(8) })
            | (TypeSet::AnyFloat | TypeSet::SizedFloat | TypeSet::HeldByValue, Shape::Float(_))
            | (TypeSet::AnyFloat | TypeSet::HeldByValue, Shape::FloatLiteral)
            | (TypeSet::CharLiteral | TypeSet::HeldByValue, Shape::CharLiteral)
            | (TypeSet::Bool | TypeSet::HeldByValue, Shape::Bool)
            | (TypeSet::Type | TypeSet::HeldByValue, Shape::Type)
            | (TypeSet::Pointer | TypeSet::HeldByValue, Shape::Pointer(_))
            | (TypeSet::Unit, Shape::EmptyTuple)
            | (TypeSet::Array, Shape::Array) => true,
            (TypeSet::HeldByValue, _) => self.types.is_held_by_value(ty),
            (TypeSet::ClassNamed(expected), Shape::Class { name, .. }) => name == expected,
            (TypeSet::NullablePointer, Shape::MaybeUnformed(inner)) => {
                matches!(primitive_shape(self.types, inner), Shape::Pointer(_))
            }
            (TypeSet::InitializerList, Shape::Class { fields, .. } | Shape::Struct { fields }) => {
                let shapes: Vec<_> = fields.into_iter().map(|field| primitive_shape(self.types, field)).collect();
                matches!(shapes[..], [Shape::Pointer(_), Shape::Pointer(_) | Shape::Int { .. }])
            }
            _ => false,
        }
    }
}

/// `(lhs: I, rhs: I) -> I`
impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.parameters {
            Some(parameters) => {
                write!(f, "({})", parameters.iter().map(Parameter::to_string).collect::<Vec<_>>().join(", "))?;
            }
            None => f.write_str("(...)")?,
        }
        if self.result == patterns::UNIT { Ok(()) } else { write!(f, " -> {}", self.result.name) }
    }
}

impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let keyword = match self.mode {
            Mode::Value => "",
            Mode::Ref => "ref ",
            Mode::Var => "var ",
        };
        write!(f, "{keyword}{}: {}", self.name, self.ty.name)
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Mismatch::ParameterCount { expected, found } => {
                let plural = if found == 1 { "" } else { "s" };
                write!(f, "it has {found} run-time parameter{plural}, not {expected}")
            }
            Mismatch::ParameterMode { index, expected } => {
                let mode = match expected {
                    Mode::Value => "a value",
                    Mode::Ref => "a `ref`",
                    Mode::Var => "a `var`",
                };
                write!(f, "parameter {} is not {mode} parameter", index + 1)
            }
            Mismatch::ParameterType { index, expected } => {
                write!(f, "the type of parameter {} does not match `{}`", index + 1, expected.name)
            }
            Mismatch::ResultType { expected } => write!(f, "the return type does not match `{}`", expected.name),
        }
    }
}
