//! What the machine runs: a body with its types worked out and its builtins resolved.

use std::ops::Range;
use std::sync::{Arc, OnceLock, Weak};

use carbon_builtins::{Lowering, ScalarFunction, ScalarType};

use super::value::{Bounds, Value};
use crate::base::pool::{EntityId, Val};
use crate::base::span::Span;
use crate::flow::shape::Shape;

pub(crate) struct Code {
    pub steps: Vec<Step>,
    /// The parameters come first.
    pub slots: u32,
    /// How deeply its nodes nest.
    pub depth: u32,
}

pub(crate) enum Step {
    Run(Node),
    Bind(u32, Node),
    SetGlobal(EntityId, Node, Arc<Shape>),
    Assign(Box<Assignment>),
    If(Box<Branch<Vec<Step>>>),
    Loop(Box<Loop>),
    Break,
    Continue,
    Return(Node),
}

pub(crate) struct Assignment {
    pub target: Node,
    pub value: Initializer,
    /// The target is observed once it has its new value.
    pub observer: Option<Observer>,
}

pub(crate) struct Branch<T> {
    pub condition: Node,
    pub then: T,
    pub otherwise: T,
}

pub(crate) struct Loop {
    pub header: Vec<Step>,
    pub condition: Node,
    pub body: Vec<Step>,
}

pub(crate) enum Node {
    Value(Value),
    Slot(u32),
    /// Also keeps the value in a slot.
    Keep(u32, Box<Node>),
    /// The one cell that the reference in a slot leads to.
    LoadSlot(u32),
    Load(Box<Node>),
    Offset(Box<Node>, u32),
    Index(Box<Index>),
    /// A new object of this size, which the node initializes.
    Object(Box<Initializer>, u32),
    /// The object that the first node leads to, initialized in place.
    ObjectAt(Box<Node>, Box<Initializer>),
    /// A pointer and a count, with the size of what is counted. That is `None` if it is opaque.
    PointerOffset(Box<[Node; 2]>, Option<u32>),
    /// The caller's object for an aggregate result, which the node initializes.
    ResultObject(Box<Initializer>),
    /// Evaluates the node, and stops tracking what it leads to.
    Lose(Box<Node>),
    Global(EntityId, Arc<Shape>),
    /// Gives the value of the last.
    Sequence(Vec<Node>),
    Operation(Box<Operation>),
    Call(Box<Call>),
    Not(Box<Node>),
    /// With the size of an aggregate.
    If(Box<Branch<Node>>, Option<u32>),
    Observe(Box<Node>, Observer),
    /// Notes that these watched places can run.
    Reach(Range<usize>),
}

/// Fills an object.
pub(crate) enum Initializer {
    Cell(Node),
    Copy(Node, u32),
    /// Like `Copy`, but it shows later changes of the source.
    View(Node, u32),
    Cells(Vec<Value>),
    /// With their offsets.
    Parts(Vec<(u32, Initializer)>),
    /// With the size of the result.
    Call(Box<Call>, u32),
    /// Evaluates the nodes first.
    After(Vec<Node>, Box<Initializer>),
}

pub(crate) struct Index {
    pub array: Node,
    pub index: Node,
    pub array_type: Val,
    /// `None` if it is generic.
    pub length: Option<u64>,
    /// `None` if the array is opaque.
    pub stride: Option<u32>,
    /// It gives the element's value, which is a number, and not a reference.
    pub loads: bool,
    pub span: Span,
}

pub(crate) struct Observer {
    pub number: u32,
    pub shape: Arc<Shape>,
    pub is_reference: bool,
}

/// A call of a builtin on scalars.
pub(crate) struct Operation {
    pub operator: Arc<Operator>,
    pub operands: Vec<Node>,
    pub span: Span,
}

/// A builtin at certain types.
pub(crate) struct Operator {
    /// For an update in place, these are of the builtin that computes the new value.
    pub lowering: Lowering,
    pub evaluate: Option<ScalarFunction>,
    /// The first operand is a reference, which gets the result.
    pub assigns: bool,
    pub operand_types: Vec<Option<ScalarType>>,
    pub result_type: ScalarType,
    /// Those of the first two operands and of the result, if they are integers of at most 64 bits.
    pub bounds: [Option<Bounds>; 3],
}

pub(crate) struct Call {
    pub callee: Arc<Callee>,
    pub arguments: Vec<Argument>,
    pub span: Span,
}

pub(crate) struct Argument {
    pub node: Node,
    /// For the value of an aggregate, which the callee can't change.
    pub aggregate_size: Option<u32>,
}

pub(crate) struct Callee {
    /// A `Function` term. It is symbolic if the caller is generic.
    pub function: Val,
    pub entity: EntityId,
    pub is_virtual: bool,
    /// It is `Core`'s function for an operator or a conversion, such as `++`.
    pub is_core_operator: bool,
    /// It is `Get` of `Core.Optional`, from which a `for` loop has its element.
    pub gives_element: bool,
    /// It is a builtin that reads or writes a stream.
    pub has_effects: bool,
    /// Set at the first call. A cache owns the code, so that a recursive function doesn't own itself.
    pub code: OnceLock<Weak<Code>>,
}
