//! Questions. Each says all that it depends on, so it can be answered by any process, and its answer can be kept.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Class, Place, Target, Thunk, Type};

/// A question, with the C++ that stands between the headers and it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Query {
    /// The fragments that are in sight.
    pub context: Context,
    /// C++ that declares the Carbon classes which the question mentions.
    pub exports: String,
    /// What is asked.
    pub question: Question,
}

/// How much of a file's C++ is in sight. For each of the first fragments, it has C++ that declares what Carbon has
/// declared before that one, as far as the fragment names it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Context(pub Arc<[String]>);

/// What the checker and the editor can ask of Clang.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Question {
    /// What a name means, by qualified lookup. A class's own name stands for its constructors.
    Lookup(Scope, String),
    /// What a class, alias or variable template, or a concept, gives for these arguments.
    Specialize(Scope, String, Vec<TemplateArgument>),
    /// The facts of a class or an enum. There are none of an incomplete one.
    Class(Class),
    /// The function that overload resolution chooses.
    Call(Target, Vec<Argument>),
    /// The value of a call of a `constexpr` function.
    Evaluate(Thunk, Vec<Constant>),
    /// The errors in the bodies of the templates that these calls instantiate.
    Instantiate(Vec<Thunk>),
    /// The virtual functions of a class that have this name.
    Virtuals(Class, String),
    /// All the names in a scope.
    Members(Scope),
    /// What the name at a place in a header refers to.
    At(Place),
    /// The header that the fragment with this number includes.
    Header(u32),
    /// The errors and warnings in the fragments.
    Problems,
    /// The LLVM bitcode of the unit, followed by this C++.
    Code(String),
}

/// Where a name is looked up.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Scope {
    /// Such as `::std`. That of the global namespace is empty.
    Namespace(String),
    /// A class or an enum.
    Class(Class),
}

impl Scope {
    /// What `Cpp.` leads to.
    pub const GLOBAL: Scope = Scope::Namespace(String::new());

    /// C++ that can stand before `::`.
    pub fn qualifier(&self) -> String {
        match self {
            Scope::Namespace(path) => path.clone(),
            Scope::Class(class) => format!("::__carbon::Same<{}>", class.spelling),
        }
    }
}

/// An argument, as overload resolution sees it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Argument {
    /// An object that outlives the call.
    Lvalue(Type),
    /// A temporary or a value.
    Rvalue(Type),
    /// A tuple, as `{a, b}`.
    List(Vec<Argument>),
    /// A struct, as `{.x = a}`.
    Designated(Vec<(String, Argument)>),
}

/// What stands between a template's angle brackets.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum TemplateArgument {
    /// A type.
    Type(Type),
    /// A template, by its scope and name.
    Template(Scope, String),
    /// A constant, with its type.
    Value(Type, Constant),
    /// Of the variable that this C++ names.
    Address(String),
}

impl TemplateArgument {
    /// With their angle brackets, unless there are none.
    pub fn list(arguments: &[TemplateArgument]) -> String {
        let spell = |argument: &TemplateArgument| match argument {
            TemplateArgument::Type(ty) => ty.spelling(),
            TemplateArgument::Template(scope, name) => format!("{}::{name}", scope.qualifier()),
            TemplateArgument::Value(ty, constant) => constant.spelling(ty),
            TemplateArgument::Address(variable) => format!("&{variable}"),
        };
        match arguments {
            [] => String::new(),
            _ => format!("<{}>", arguments.iter().map(spell).collect::<Vec<_>>().join(", ")),
        }
    }
}

/// A value that both languages know at compile time.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Constant {
    /// Also a truth value, a character or an enumerator. A `u128` has wrapped around.
    Int(i128),
    /// The bits of a `double`.
    Float(u64),
    /// The bytes of a string.
    String(Vec<u8>),
    /// `nullptr`
    NullPointer,
    /// Of a variable, by the path of its namespace and its name.
    Address(String, String),
}

impl Constant {
    /// A C++ expression with this value and type.
    pub fn spelling(&self, ty: &Type) -> String {
        let value = match *self {
            Constant::Int(value) if let Ok(small) = i64::try_from(value) => {
                format!("static_cast<long long>({}ULL)", small as u64)
            }
            Constant::Int(value) if let Ok(small) = u64::try_from(value) => format!("{small}ULL"),
            Constant::Int(value) => {
                format!("::__carbon::u128({}ULL) << 64 | {}ULL", (value >> 64) as u64, value as u64)
            }
            Constant::Float(bits) => format!("__builtin_bit_cast(double, {bits}ULL)"),
            Constant::String(ref bytes) => {
                let escaped: String = bytes.iter().map(|byte| format!("\\{byte:03o}")).collect();
                format!("::std::string_view(\"{escaped}\", {})", bytes.len())
            }
            Constant::Address(ref path, ref name) => format!("&{path}::{name}"),
            Constant::NullPointer => "nullptr".to_owned(),
        };
        format!("static_cast<{}>({value})", ty.spelling())
    }
}
