//! What declarations say about the things they declare. Nothing here holds an offset, so it stays equal when code
//! moves.

use carbon_builtins::BuiltinId;

use crate::base::extensions::Extensions;
use crate::base::pool::{EntityId, Name, Val};

/// What a name in a namespace, class, interface or impl stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member {
    /// What is declared under the name.
    pub entity: EntityId,
    /// The type and value of an expression that names it, in terms of the scope's generic parameters.
    pub ty: Val,
    /// See `ty`.
    pub value: Val,
    /// Who may name it.
    pub access: Access,
    /// Member access passes over an `override`, and finds the function of the base class.
    pub is_override: bool,
}

/// Who may name a member.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    /// Any code.
    #[default]
    Public,
    /// Its class, and those derived from it.
    Protected,
    /// Its class, or for a member of a namespace, its library.
    Private,
}

/// What an entity's first declaration says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entity {
    /// A class, choice, interface or named constraint.
    Type(Header),
    /// A function, a method, a lambda or a thunk.
    Function(Function),
    /// A `var` or `let` outside any function.
    Variable(Variable),
    /// `let N:! i32;` in an interface.
    AssociatedConstant {
        /// In terms of the interface's parameters.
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
    /// See `implicit`.
    pub explicit: Option<Val>,
    /// The names of the bindings in both lists, in order.
    pub names: Box<[Name]>,
    /// One for each explicit parameter, or none if no parameter has a default value.
    pub defaults: Box<[ParamDefault]>,
    /// Whether it is `extern`.
    pub ownership: Ownership,
}

/// What stands in for the argument of a parameter when a call leaves it out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ParamDefault {
    /// What follows the `=`.
    pub value: Option<Val>,
    /// Those of the elements of a tuple pattern, as in [`Header::defaults`].
    pub elements: Box<[ParamDefault]>,
}

impl ParamDefault {
    /// Whether a call may leave the argument out.
    pub fn is_optional(&self) -> bool {
        self.value.is_some() || !self.elements.is_empty() && self.elements.iter().all(ParamDefault::is_optional)
    }
}

/// Which library may define an entity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ownership {
    /// The one that declares it.
    #[default]
    Plain,
    /// `extern`: this one, though others may declare it too.
    Extern,
    /// `extern library "name"`: declared here, and owned by that library.
    ExternLibrary(Name),
}

/// A function's signature and modifiers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Function {
    /// Its parameters.
    pub header: Header,
    /// The first explicit parameter is `self`.
    pub has_self: bool,
    /// The form after `->`.
    pub result: Option<Val>,
    /// Whether it is virtual.
    pub dispatch: Dispatch,
    /// Whether it can run at compile time.
    pub evaluation: EvaluationMode,
    /// Who may call it.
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

/// How a call finds the function to run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dispatch {
    /// By its name alone.
    #[default]
    Static,
    /// `virtual fn`: through the object's vtable.
    Virtual,
    /// `abstract fn`: likewise, and a derived class must override it.
    Abstract,
    /// `override fn`: it takes the place of a base class's function in the vtable.
    Override,
}

/// When a function runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EvaluationMode {
    /// Never at compile time.
    #[default]
    RunTime,
    /// `eval fn`: at compile time if all its arguments are constants.
    Eval,
    /// `musteval fn`: at compile time only.
    MustEval,
}

/// A `var` or `let` binding at file, namespace or class scope.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    /// As written.
    pub ty: Val,
    /// What the name stands for.
    pub kind: VariableKind,
    /// Who may name it.
    pub access: Access,
}

/// What a global holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableKind {
    /// It is an object.
    Storage,
    /// It refers to an object, or to a part of one.
    Reference,
    /// It is a `let` of a value.
    Value,
}

/// What the braces of a declaration add. A definition may be in another file than the first declaration.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Definition {
    /// A class or a choice.
    Class(ClassDefinition),
    /// An interface or a named constraint.
    Interface(InterfaceDefinition),
    /// The value of each associated function.
    Impl(Vec<(EntityId, Val)>),
    /// A function that is defined as `= "int.sadd"`.
    Builtin(BuiltinId),
    /// A function of `Core` that names a builtin which we don't know, or not with this signature.
    UnknownBuiltin,
    /// A function with a body.
    Body,
}

/// What the braces of a class or choice hold, in terms of its parameters.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ClassDefinition {
    /// Whether classes may derive from it.
    pub inheritance: Inheritance,
    /// The base class comes first, as the field `base`.
    pub fields: Vec<Field>,
    /// The type after `extend base:`.
    pub base: Option<Val>,
    /// The type after `adapt`.
    pub adapted: Option<Val>,
    pub(crate) extended: Extensions,
    /// Its virtual functions, inherited ones first.
    pub vtable: Vec<VirtualSlot>,
    /// The virtual functions of a C++ base that it overrides.
    pub cpp_overrides: Vec<VirtualSlot>,
    /// The entities whose code may use its private members.
    pub friends: Vec<EntityId>,
    /// Those of a `choice`, by their tags.
    pub alternatives: Vec<Name>,
}

impl ClassDefinition {
    /// An unreadable declaration stands among the fields, but need not be one.
    pub fn has_fields(&self) -> bool {
        self.fields.iter().any(|field| field.name != Name::Unnamed)
    }
}

/// Whether a class can be a base.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Inheritance {
    /// It can't.
    #[default]
    Final,
    /// `base class`
    Base,
    /// `abstract class`, which has no objects but as a base.
    Abstract,
}

/// A `var` of a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    /// `Name::Base` for the base class.
    pub name: Name,
    /// In terms of the class's parameters.
    pub ty: Val,
    /// What it gets if a struct literal leaves it out.
    pub default: FieldDefault,
}

/// What follows the `=` of a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldDefault {
    /// There is no `=`.
    None,
    /// `var n: i32 = 1;`
    Constant(Val),
    /// The compiler accepts this, but not a literal that relies on it.
    NotConstant,
}

/// One entry of a vtable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VirtualSlot {
    /// The `virtual` or `abstract` function that introduced the slot.
    pub declaration: Val,
    /// The function to run for an object of this class. It has the declaration's signature.
    pub target: Val,
}

/// What the braces of an interface or a named constraint hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InterfaceDefinition {
    /// Its `Self`, which is its last generic parameter.
    pub self_param: Val,
    /// Its associated constants and functions, in order.
    pub members: Vec<EntityId>,
    /// The names that an interface declares, those of aliases too.
    pub names: Vec<Name>,
    /// Its `require` declarations.
    pub requires: Vec<Require>,
    /// Its `default` and `final` members.
    pub defaults: Vec<MemberDefault>,
    /// What its `observe` declarations say: each is a list of equal types, or a `Requirement`.
    pub observed: Vec<Val>,
    /// A rejected `extend require` silences failed lookups.
    pub has_rejected_extension: bool,
}

impl InterfaceDefinition {
    /// The facet types whose names it inherits. An error among them silences failed lookups.
    pub(crate) fn extended(&self) -> impl Iterator<Item = Val> {
        let required = self.requires.iter().filter(|require| require.extend).map(|require| require.facet_type);
        required.chain(self.has_rejected_extension.then_some(Val::ERROR))
    }
}

/// The value that a `default` or `final` member has in an impl that gives it none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemberDefault {
    /// An associated constant or function.
    pub member: EntityId,
    /// In terms of the interface's parameters.
    pub value: Val,
    /// No impl may give it another.
    pub is_final: bool,
}

/// `require T impls I;`
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Require {
    /// The type before `impls`, or `Self`.
    pub ty: Val,
    /// What follows `impls`.
    pub facet_type: Val,
    /// The interface also offers the names of the facet type.
    pub extend: bool,
}

/// The header of an impl.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Impl {
    /// The impl itself, which is the scope of its functions.
    pub entity: EntityId,
    /// A list of those after `forall`, those of enclosing declarations first.
    pub generic_params: Val,
    /// The type before `as`.
    pub self_type: Val,
    /// The one interface that it implements, with its arguments.
    pub interface: Val,
    /// A list of `Rewrite`s, which give its associated constants.
    pub constants: Val,
    /// It is `final`, by itself or through its `match_first`.
    pub is_final: bool,
    /// Its `match_first` block, which is known by its first impl, and its position there.
    pub block: Option<(EntityId, u32)>,
}

impl Impl {
    /// Whether both stand in one `match_first`.
    pub fn shares_block_with(&self, other: &Impl) -> bool {
        self.block.zip(other.block).is_some_and(|(own, other)| own.0 == other.0)
    }

    /// No later impl can take precedence over it.
    pub fn is_effectively_final(&self) -> bool {
        self.is_final || self.self_type.is_concrete() && self.interface.is_concrete()
    }
}
