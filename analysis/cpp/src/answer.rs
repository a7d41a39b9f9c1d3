//! Answers.

use serde::{Deserialize, Serialize};

use crate::{Callee, Class, Constant, Parameter, Place, Problem, Type, Unavailable};

/// What Clang makes of a [`Question`](crate::Question).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    /// The C++ has errors that may be to blame, or lacks a type that another file's has.
    Unknown,
    /// Clang has crashed or hung, or is missing.
    Failed(Unavailable),
    /// There is no such name, definition, operator, conversion or constant.
    Nothing,
    /// Clang has an error for it.
    Rejected(Rejection),
    /// C++ allows it, but the Carbon compiler can't do this yet.
    Unsupported(String),
    /// The answer to `Lookup` and `Specialize`.
    Named(Named),
    /// The answer to `Class`.
    Class(ClassFacts),
    /// The answer to `Call`.
    Callee(Callee),
    /// The answer to `Evaluate`.
    Constant(Constant),
    /// The answer to `Instantiate`: the first error of each call, in their order.
    Instantiated(Vec<Option<Rejection>>),
    /// The answer to `Virtuals`.
    Virtuals(Vec<Override>),
    /// The answer to `Members`.
    Members(Vec<Candidate>),
    /// The answer to `At`.
    Declaration(Description),
    /// The answer to `Header`, which is a path.
    Header(String),
    /// The answer to `Problems`.
    Problems(Vec<Problem>),
    /// The answer to `Code`.
    Bitcode(Vec<u8>),
}

impl Answer {
    /// The types that it has taken from declarations.
    pub fn types(&self) -> Vec<&Type> {
        match self {
            Answer::Named(named) => match &named.meaning {
                Meaning::Type(ty) | Meaning::Field { ty, .. } | Meaning::Object(Object { ty, .. }) => vec![ty],
                Meaning::Template(parameters) => parameters.iter().filter_map(TemplateParameter::ty).collect(),
                Meaning::Namespace(_) | Meaning::Functions | Meaning::Constructors | Meaning::Unsupported(_) => vec![],
            },
            Answer::Callee(Callee { thunk, .. }) => {
                thunk.parameters.iter().map(|parameter| &parameter.ty).chain([&thunk.result]).collect()
            }
            Answer::Virtuals(all) => all.iter().flat_map(|it| it.declared.iter().chain([&it.result])).collect(),
            _ => Vec::new(),
        }
    }
}

/// Clang's error.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rejection {
    /// In Clang's words.
    pub message: String,
    /// Its first few notes, such as why each overload doesn't fit.
    pub notes: Vec<String>,
    /// Where it is, if that is in a template that the question has instantiated.
    pub place: Option<Place>,
    /// No overload could take the arguments.
    pub lacks_candidate: bool,
}

/// Who may name a member.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Access {
    /// Anyone.
    #[default]
    Public,
    /// Its class, and those derived from it.
    Protected,
    /// Its class alone.
    Private,
}

/// What lookup has found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Named {
    /// What sort of thing it is.
    pub meaning: Meaning,
    /// Along the path of inheritance. That of a function is told once it is chosen.
    pub access: Access,
    /// Several for an overload set.
    pub descriptions: Vec<Description>,
}

/// What a name of C++ stands for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Meaning {
    /// With its path.
    Namespace(String),
    /// A class, an enum or an alias.
    Type(Type),
    /// An overload set, which a call chooses from.
    Functions,
    /// Those of the class whose own name it is.
    Constructors,
    /// A template that Carbon gives its arguments, with its parameters.
    Template(Vec<TemplateParameter>),
    /// Something that has a value.
    Object(Object),
    /// A data member that is not static.
    Field {
        /// The class that declares it.
        class: Class,
        /// As it is declared.
        ty: Type,
        /// From the start of that class.
        offset: u64,
    },
    /// The compiler can't import such a thing, which this describes.
    Unsupported(String),
}

/// What a template takes in one position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TemplateParameter {
    /// `class T`
    Type,
    /// `int N`, with its type.
    Value(Type),
    /// A template, or a value whose type depends on other parameters.
    Other,
}

impl TemplateParameter {
    fn ty(&self) -> Option<&Type> {
        if let TemplateParameter::Value(ty) = self { Some(ty) } else { None }
    }
}

/// A variable, an enumerator or a macro.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Object {
    /// The type of the expression.
    pub ty: Type,
    /// C++ that gives it.
    pub expression: String,
    /// Whether it has an address.
    pub is_lvalue: bool,
    /// Its value, if that is known at compile time.
    pub constant: Option<Constant>,
}

/// What the editor shows of a declaration.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Description {
    /// The declaration without its body. In a specialization, it has the substituted types.
    pub text: String,
    /// Those of a function, as they stand in the text.
    pub parameters: Vec<String>,
    /// The comment above it, as plain text.
    pub comment: String,
    /// Where it is declared.
    pub place: Option<Place>,
}

/// A name that completion can offer.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Candidate {
    /// Without qualifiers.
    pub name: String,
    /// What it names.
    pub kind: CandidateKind,
    /// Who may name it.
    pub access: Access,
    /// That of its first overload.
    pub description: Description,
}

/// What a [`Candidate`] names, as finely as editors tell by icons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum CandidateKind {
    /// A namespace.
    Namespace,
    /// A class, an enum or an alias.
    Type,
    /// A function that takes no object.
    Function,
    /// One that does, in some overload.
    Method,
    /// A data member.
    Field,
    /// A variable or a constant.
    Object,
}

/// What Carbon must know of a class or an enum to hold, derive from and destroy it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClassFacts {
    /// How Carbon may derive from it.
    pub inheritance: Inheritance,
    /// Its `sizeof`.
    pub size: u64,
    /// Its `alignof`.
    pub align: u32,
    /// The one that Carbon takes for its base.
    pub base: Option<Base>,
    /// The signedness and width of an enum.
    pub underlying: Option<(bool, u32)>,
    /// `{}` can initialize it.
    pub is_empty_aggregate: bool,
    /// Its objects begin with a pointer to a vtable.
    pub is_dynamic: bool,
    /// Destroying an object needs no call.
    pub is_trivially_destructible: bool,
    /// An object can be destroyed through a pointer to this base.
    pub has_virtual_destructor: bool,
}

/// What kind of Carbon class a C++ class counts as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Inheritance {
    /// Nothing may derive from it.
    #[default]
    Final,
    /// As a `base class`.
    Base,
    /// As an `abstract class`: it has objects only as the base of another.
    Abstract,
}

/// A base class, and where it lies.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Base {
    /// The base.
    pub class: Class,
    /// From the start of the derived class.
    pub offset: u64,
}

/// What the override of a virtual function must look like.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Override {
    /// Without the object.
    pub parameters: Vec<Parameter>,
    /// The types of the parameters, as they are declared.
    pub declared: Vec<Type>,
    /// As it is declared.
    pub result: Type,
    /// Whether it takes its object as `const`.
    pub is_const: bool,
    /// All that follows the parameters, such as ` const noexcept`.
    pub qualifiers: String,
}
