//! What a recorder learns of the code, in the terms that editors get.

use std::hash::Hash;

use carbon_syntax::TextRange;

use crate::base::db::File;
use crate::base::ir::{ExprId, LocalId};
use crate::base::pool::{EntityId, Name, Val};

/// An expression, or a name where it is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occurrence<Range = TextRange> {
    /// Where it is written.
    pub range: Range,
    /// What it is.
    pub meaning: Meaning,
    /// Its place in the typed IR, if it has one.
    pub node: Option<Node>,
}

/// A place in the typed IR of a function, or else of the file's initializers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    /// `None` for the file's initializers.
    pub function: Option<EntityId>,
    /// What it is in that body.
    pub item: Item,
}

/// A part of a body that has a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    /// An expression.
    Expr(ExprId),
    /// A parameter or a binding.
    Local(LocalId),
}

/// What the checker knows of an expression or a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Meaning {
    /// Erroneous if the expression has an error.
    pub ty: Val,
    /// A constant, or the constant initializer of a `let`.
    pub value: Option<Val>,
    /// What it names, if anything.
    pub target: Target,
}

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// An expression that is no name.
    Expression,
    /// A parameter, a binding inside a function, or `Self`.
    Local {
        /// As it is declared.
        name: Name,
        /// How it is declared.
        kind: LocalKind,
    },
    /// Anything that is declared in a namespace, a type or an impl.
    Entity(EntityId),
}

/// How a name inside a function is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LocalKind {
    /// It stands for a value.
    Let,
    /// It is a variable.
    Var,
    /// It refers to an object that is elsewhere.
    Ref,
    /// It is a generic parameter.
    Generic,
    /// It is an `alias`, or `Self`.
    Alias,
}

/// The type that an expression is converted to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Expectation<Range = TextRange> {
    /// The type that is wanted.
    pub ty: Val,
    /// The expression that it is wanted of.
    pub expression: Range,
    /// Where a failure of the conversion is reported.
    pub reported_at: Range,
}

/// Something that names can refer to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    /// Anything that is declared in a namespace, a type or an impl.
    Entity(EntityId),
    /// It is one and the same in every declaration of its owner.
    Parameter {
        /// The function, type or impl whose parameter it is.
        owner: EntityId,
        /// The parameter's.
        name: Name,
    },
    /// A binding in a function.
    Local {
        /// The file of its function.
        file: File,
        /// Its name where it is declared.
        declaration: TextRange,
    },
    /// Struct types are equal when their fields are, so such a field can have many declarations.
    StructField {
        /// The struct type.
        ty: Val,
        /// The field's.
        name: Name,
    },
}

/// What a name does where it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It declares the symbol, perhaps again.
    Declaration,
    /// It uses the symbol.
    Read,
    /// It is assigned to, or is marked `ref`.
    Write,
    /// The symbol is meant, but its name is not written: an operator, or `Self`.
    Implied,
}

/// The names that could stand at a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidates {
    /// Where they come from.
    pub source: CandidateSource,
    /// Those of inner scopes first, and each name once.
    pub names: Vec<Candidate>,
    /// The type that the finished expression is wanted as.
    pub expected: Option<Val>,
}

impl Candidates {
    pub(crate) fn new(source: CandidateSource, names: Vec<Candidate>) -> Candidates {
        Candidates { source, names, expected: None }
    }
}

/// What kind of position the names are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CandidateSource {
    /// There is no `.` before it.
    Scope,
    /// What is before the `.` is an object or a namespace.
    Members,
    /// What is before the `.` is a type, not an object.
    MembersOfType,
    /// The object before the `.` is a pointer, so these need `->`.
    MembersOfPointee,
    /// The fields that a struct literal has not given yet, in order.
    Designators,
}

/// A name that lookup would find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate {
    /// As it is declared.
    pub name: Name,
    /// What it would be there.
    pub meaning: Meaning,
}
