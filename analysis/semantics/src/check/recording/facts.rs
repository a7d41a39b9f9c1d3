//! What a recorder learns of the code, in the terms that editors get.

use std::hash::Hash;

use carbon_syntax::TextRange;

use crate::base::db::File;
use crate::base::ir::{ExprId, LocalId};
use crate::base::pool::{EntityId, Name, Val};

/// An expression, or a name where it is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occurrence<Range = TextRange> {
    pub range: Range,
    pub meaning: Meaning,
    pub node: Option<Node>,
}

/// A place in the typed IR of a function, or else of the file's initializers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    pub function: Option<EntityId>,
    pub item: Item,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Expr(ExprId),
    Local(LocalId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Meaning {
    pub ty: Val,
    /// A constant, or the constant initializer of a `let`.
    pub value: Option<Val>,
    pub target: Target,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// An expression that is no name.
    Expression,
    /// A parameter, a binding inside a function, or `Self`.
    Local {
        name: Name,
        kind: LocalKind,
    },
    Entity(EntityId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LocalKind {
    Let,
    Var,
    Ref,
    Generic,
    Alias,
}

/// The type that an expression is converted to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Expectation<Range = TextRange> {
    pub ty: Val,
    pub expression: Range,
    /// Where a failure of the conversion is reported.
    pub reported_at: Range,
}

/// Something that names can refer to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    Entity(EntityId),
    /// It is one and the same in every declaration of its owner.
    Parameter {
        owner: EntityId,
        name: Name,
    },
    /// A binding in a function.
    Local {
        file: File,
        declaration: TextRange,
    },
    /// Struct types are equal when their fields are, so such a field can have many declarations.
    StructField {
        ty: Val,
        name: Name,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Declaration,
    Read,
    Write,
    /// The symbol is meant, but its name is not written: an operator, or `Self`.
    Implied,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidates {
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CandidateSource {
    Scope,
    Members,
    /// What is before the `.` is a type, not an object.
    MembersOfType,
    /// The object before the `.` is a pointer, so these need `->`.
    MembersOfPointee,
    /// The fields that a struct literal has not given yet, in order.
    Designators,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub name: Name,
    pub meaning: Meaning,
}
