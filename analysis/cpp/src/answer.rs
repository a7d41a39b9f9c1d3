//! Answers.

use serde::{Deserialize, Serialize};

use crate::{Callee, Class, Constant, Parameter, Place, Problem, Type, Unavailable};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    /// The C++ has errors that may be to blame, or lacks a type that another file's has.
    Unknown,
    /// Clang has crashed or hung, or is missing.
    Failed(Unavailable),
    /// There is no such name, definition, operator, conversion or constant.
    Nothing,
    Rejected(Rejection),
    /// C++ allows it, but the Carbon compiler can't do this yet.
    Unsupported(String),
    Named(Named),
    Class(ClassFacts),
    Callee(Callee),
    Constant(Constant),
    Virtuals(Vec<Override>),
    Members(Vec<Candidate>),
    Problems(Vec<Problem>),
    Bitcode(Vec<u8>),
}

/// Clang's error.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rejection {
    pub message: String,
    pub notes: Vec<String>,
    /// Where it is, if that is in a template that the question has instantiated.
    pub place: Option<Place>,
    /// No overload could take the arguments.
    pub lacks_candidate: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Access {
    #[default]
    Public,
    Protected,
    Private,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Named {
    pub meaning: Meaning,
    /// Along the path of inheritance. That of a function is told once it is chosen.
    pub access: Access,
    /// Several for an overload set.
    pub descriptions: Vec<Description>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Meaning {
    /// With its path.
    Namespace(String),
    Type(Type),
    Functions,
    Constructors,
    Template(Vec<TemplateParameter>),
    Object(Object),
    Field {
        /// The class that declares it.
        class: Class,
        ty: Type,
        offset: u64,
    },
    /// The compiler can't import such a thing, which this describes.
    Unsupported(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TemplateParameter {
    Type,
    Value(Type),
    /// A template, or a value whose type depends on other parameters.
    Other,
}

/// A variable, an enumerator or a macro.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Object {
    pub ty: Type,
    /// C++ that gives it.
    pub expression: String,
    pub is_lvalue: bool,
    pub constant: Option<Constant>,
}

/// What the editor shows of a declaration.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Description {
    /// The declaration without its body. In a specialization, it has the substituted types.
    pub text: String,
    /// Those of a function, as they stand in the text.
    pub parameters: Vec<String>,
    pub comment: String,
    pub place: Option<Place>,
}

/// A name that completion can offer.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Candidate {
    pub name: String,
    pub kind: CandidateKind,
    pub access: Access,
    /// That of its first overload.
    pub description: Description,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum CandidateKind {
    Namespace,
    Type,
    Function,
    Field,
    Object,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClassFacts {
    pub inheritance: Inheritance,
    pub size: u64,
    pub align: u32,
    /// The one that Carbon takes for its base.
    pub base: Option<Base>,
    /// The signedness and width of an enum.
    pub underlying: Option<(bool, u32)>,
    /// `{}` can initialize it.
    pub is_empty_aggregate: bool,
    /// Its objects begin with a pointer to a vtable.
    pub is_dynamic: bool,
    pub is_trivially_destructible: bool,
    pub has_virtual_destructor: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Inheritance {
    #[default]
    Final,
    Base,
    Abstract,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Base {
    pub class: Class,
    pub offset: u64,
}

/// What the override of a virtual function must look like.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Override {
    /// Without the object.
    pub parameters: Vec<Parameter>,
    /// The types of the parameters, as they are declared.
    pub declared: Vec<Type>,
    pub result: Type,
    pub is_const: bool,
    /// All that follows the parameters, such as ` const noexcept`.
    pub qualifiers: String,
}
