//! What declarations say about the things they declare. Nothing here holds an offset, so it stays equal when code
//! moves.

use carbon_builtins::BuiltinId;

use crate::base::pool::{EntityId, Name, Val};

/// What a name in a namespace, class, interface or impl stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member {
    pub entity: EntityId,
    /// The type and value of an expression that names it, in terms of the scope's generic parameters.
    pub ty: Val,
    pub value: Val,
    pub access: Access,
    /// Member access passes over an `override`, and finds the function of the base class.
    pub is_override: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    #[default]
    Public,
    Protected,
    Private,
}

/// What an entity's first declaration says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entity {
    /// A class, choice, interface or named constraint.
    Type(Header),
    Function(Function),
    Variable(Variable),
    AssociatedConstant {
        ty: Val,
    },
}

/// The parameters of a declared name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    /// A list of all generic parameters, those of enclosing declarations first.
    pub generic_params: Val,
    /// Lists of forms, where the name has `[...]` and `(...)`.
    pub implicit: Option<Val>,
    pub explicit: Option<Val>,
    /// The names of the bindings in both lists, in order.
    pub names: Box<[Name]>,
    /// One for each explicit parameter, or none if no parameter has a default value.
    pub defaults: Box<[ParamDefault]>,
    pub ownership: Ownership,
}

/// What stands in for the argument of a parameter when a call leaves it out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ParamDefault {
    pub value: Option<Val>,
    /// Those of the elements of a tuple pattern, as in [`Header::defaults`].
    pub elements: Box<[ParamDefault]>,
}

impl ParamDefault {
    pub fn is_optional(&self) -> bool {
        self.value.is_some() || !self.elements.is_empty() && self.elements.iter().all(ParamDefault::is_optional)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ownership {
    #[default]
    Plain,
    Extern,
    /// `extern library "name"`: declared here, and owned by that library.
    ExternLibrary(Name),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Function {
    pub header: Header,
    /// The first explicit parameter is `self`.
    pub has_self: bool,
    /// The form after `->`.
    pub result: Option<Val>,
    pub dispatch: Dispatch,
    pub evaluation: EvaluationMode,
    pub access: Access,
    /// For a thunk, the function that it calls.
    pub forwards_to: Option<Val>,
}

impl Function {
    /// A list of the forms of its explicit parameters.
    pub fn params(&self) -> Val {
        self.header.explicit.unwrap_or(Val::EMPTY_LIST)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dispatch {
    #[default]
    Static,
    Virtual,
    Abstract,
    Override,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EvaluationMode {
    #[default]
    RunTime,
    Eval,
    MustEval,
}

/// A `var` or `let` binding at file, namespace or class scope.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    pub ty: Val,
    pub kind: VariableKind,
    pub access: Access,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableKind {
    /// It is an object.
    Storage,
    /// It refers to an object, or to a part of one.
    Reference,
    Value,
}

/// What the braces of a declaration add. A definition may be in another file than the first declaration.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Definition {
    Class(ClassDefinition),
    /// An interface or a named constraint.
    Interface(InterfaceDefinition),
    /// The value of each associated function.
    Impl(Vec<(EntityId, Val)>),
    Builtin(BuiltinId),
    /// A function of `Core` that names a builtin which we don't know, or not with this signature.
    UnknownBuiltin,
    Body,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ClassDefinition {
    pub inheritance: Inheritance,
    /// The base class comes first, as the field `base`.
    pub fields: Vec<Field>,
    pub base: Option<Val>,
    pub adapted: Option<Val>,
    /// The classes and facet types whose names it inherits. An error among them silences failed lookups.
    pub extended: Vec<Val>,
    /// Its virtual functions, inherited ones first.
    pub vtable: Vec<VirtualSlot>,
    /// The entities whose code may use its private members.
    pub friends: Vec<EntityId>,
}

impl ClassDefinition {
    /// An unreadable declaration stands among the fields, but need not be one.
    pub fn has_fields(&self) -> bool {
        self.fields.iter().any(|field| field.name != Name::Unnamed)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Inheritance {
    #[default]
    Final,
    Base,
    Abstract,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    pub name: Name,
    pub ty: Val,
    pub default: FieldDefault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldDefault {
    None,
    Constant(Val),
    NotConstant,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VirtualSlot {
    /// The `virtual` or `abstract` function that introduced the slot.
    pub declaration: Val,
    /// The function to run for an object of this class. It has the declaration's signature.
    pub target: Val,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InterfaceDefinition {
    pub self_param: Val,
    /// Its associated constants and functions, in order.
    pub members: Vec<EntityId>,
    pub requires: Vec<Require>,
    pub defaults: Vec<MemberDefault>,
    /// What its `observe` declarations say: each is a list of equal types, or a `Requirement`.
    pub observed: Vec<Val>,
    /// A rejected `extend require` silences failed lookups.
    pub has_rejected_extension: bool,
}

/// The value that a `default` or `final` member has in an impl that gives it none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemberDefault {
    pub member: EntityId,
    pub value: Val,
    pub is_final: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Require {
    pub ty: Val,
    pub facet_type: Val,
    pub extend: bool,
}

/// The header of an impl.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Impl {
    pub entity: EntityId,
    pub generic_params: Val,
    pub self_type: Val,
    pub interface: Val,
    /// A list of `Rewrite`s, which give its associated constants.
    pub constants: Val,
    pub is_final: bool,
    /// Its `match_first` block, which is known by its first impl, and its position there.
    pub block: Option<(EntityId, u32)>,
}

impl Impl {
    pub fn shares_block_with(&self, other: &Impl) -> bool {
        self.block.zip(other.block).is_some_and(|(own, other)| own.0 == other.0)
    }

    /// No later impl can take precedence over it.
    pub fn is_effectively_final(&self) -> bool {
        self.is_final || self.self_type.is_concrete() && self.interface.is_concrete()
    }
}
