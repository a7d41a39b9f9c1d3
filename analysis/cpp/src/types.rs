//! C++ types, in the terms in which Carbon maps them.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A type of C++, in the terms that Carbon has for it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Type {
    /// Carbon has nothing for it, as for `long double`. This is how C++ spells it.
    Unsupported(String),
    /// `void`
    Void,
    /// `bool`
    Bool,
    /// Plain `char`.
    Char,
    /// An integer type that Carbon has as `iN` or `uN`.
    Int {
        /// Whether it has negative values.
        is_signed: bool,
        /// Its width on the target.
        bits: u32,
    },
    /// A `long` of 32 bits, or a `long long` beside a `long` of 64. `Core.CppCompat` has a class for each.
    SecondInt {
        /// Whether it has negative values.
        is_signed: bool,
        /// Its width on the target.
        bits: u32,
    },
    /// A type that Carbon has as `fN`.
    Float {
        /// Its width.
        bits: u32,
    },
    /// `std::nullptr_t`
    NullPointer,
    /// `std::string_view`, which is Carbon's `str`.
    StringView,
    /// `const T`
    Const(Box<Type>),
    /// `T[N]`
    Array(Box<Type>, u64),
    /// `T*`
    Pointer {
        /// What it points to.
        to: Box<Type>,
        /// It lacks `_Nonnull`, so Carbon has it as an `Optional`.
        is_nullable: bool,
    },
    /// `T&` or `T&&`
    Reference {
        /// What it refers to.
        to: Box<Type>,
        /// Whether it is `T&&`.
        is_rvalue: bool,
    },
    /// A class or an enum.
    Class(Class),
}

/// A class or an enum. It comes from the canonical type, so an alias and its specialization are equal.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Class {
    /// C++ that names it anywhere, such as `::std::vector<int>`.
    pub spelling: String,
    /// That of its constructors, such as `vector`. It is empty if the class has none.
    pub name: String,
    /// As Carbon would write it, such as `Cpp.std.vector(i32)`.
    pub shown: String,
    /// Otherwise it is a class, a struct or a union.
    pub is_enum: bool,
}

impl Type {
    /// `T` for `const T`, and any other type itself.
    pub fn without_const(&self) -> &Type {
        if let Type::Const(inner) = self { inner } else { self }
    }

    /// Whether the outermost layer is `const`.
    pub fn is_const(&self) -> bool {
        matches!(self, Type::Const(_))
    }

    /// `T` for `T&` and `T&&`, and any other type itself.
    pub fn without_reference(&self) -> &Type {
        if let Type::Reference { to, .. } = self { to } else { self }
    }

    /// The class or enum that it is, `const` or not.
    pub fn class(&self) -> Option<&Class> {
        if let Type::Class(class) = self.without_const() { Some(class) } else { None }
    }

    /// A number, a character, a truth value or an enum.
    pub fn is_arithmetic(&self) -> bool {
        match self.without_const() {
            Type::Bool | Type::Char | Type::Int { .. } | Type::SecondInt { .. } | Type::Float { .. } => true,
            other => other.class().is_some_and(|class| class.is_enum),
        }
    }

    /// The type, and each one inside it.
    pub fn parts(&self) -> impl Iterator<Item = &Type> {
        std::iter::successors(Some(self), |ty| match ty {
            Type::Const(to) | Type::Array(to, _) | Type::Pointer { to, .. } | Type::Reference { to, .. } => Some(to),
            _ => None,
        })
    }

    /// The spelling of the part that Carbon has nothing for.
    pub fn unsupported_part(&self) -> Option<&str> {
        self.parts().find_map(|part| if let Type::Unsupported(spelling) = part { Some(&**spelling) } else { None })
    }

    /// C++ that names it after the [prelude](crate::PRELUDE), for any target.
    pub fn spelling(&self) -> String {
        match self {
            Type::Unsupported(spelling) => format!("::__carbon::Same<{spelling}>"),
            Type::Void => "void".to_owned(),
            Type::Bool => "bool".to_owned(),
            Type::Char => "char".to_owned(),
            Type::Int { .. } | Type::Float { .. } => format!("::__carbon::{self}"),
            Type::SecondInt { is_signed, bits } => {
                let sign = if *is_signed { "signed" } else { "unsigned" };
                format!("{sign} {}", if *bits == 32 { "long" } else { "long long" })
            }
            Type::NullPointer => "decltype(nullptr)".to_owned(),
            Type::StringView => "::std::string_view".to_owned(),
            Type::Const(inner) => format!("{} const", inner.spelling()),
            Type::Array(element, length) => format!("::__carbon::Array<{}, {length}>", element.spelling()),
            Type::Pointer { to, .. } => format!("{}*", to.spelling()),
            Type::Reference { to, is_rvalue } => format!("{}{}", to.spelling(), if *is_rvalue { "&&" } else { "&" }),
            Type::Class(class) => class.spelling.clone(),
        }
    }
}

/// As Carbon would write it.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Type::Unsupported(spelling) => f.write_str(spelling),
            Type::Void => f.write_str("Cpp.void"),
            Type::Bool => f.write_str("bool"),
            Type::Char => f.write_str("char"),
            Type::Int { is_signed, bits } => write!(f, "{}{bits}", if *is_signed { 'i' } else { 'u' }),
            Type::SecondInt { is_signed, bits } => {
                let sign = if *is_signed { "" } else { "unsigned_" };
                write!(f, "Cpp.{sign}{}", if *bits == 32 { "long" } else { "long_long" })
            }
            Type::Float { bits } => write!(f, "f{bits}"),
            Type::NullPointer => f.write_str("Core.CppCompat.NullptrT"),
            Type::StringView => f.write_str("str"),
            Type::Const(inner) if matches!(**inner, Type::Pointer { .. }) => write!(f, "const ({inner})"),
            Type::Const(inner) => write!(f, "const {inner}"),
            Type::Array(element, length) => write!(f, "array({element}, {length})"),
            Type::Pointer { to, .. } => write!(f, "{to}*"),
            Type::Reference { to, .. } => write!(f, "ref {to}"),
            Type::Class(class) => f.write_str(&class.shown),
        }
    }
}
