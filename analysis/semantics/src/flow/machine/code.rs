//! What the machine runs: a body with its types worked out and its builtins resolved.

use std::sync::Arc;

use super::value::Value;
use crate::base::ir::ExprId;
use crate::base::pool::{EntityId, Val};
use crate::base::span::Span;
use crate::flow::domain::Operator;
use crate::flow::exact::Exact;
use crate::flow::resolver::Callee;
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
    /// With how many objects it destroys.
    DestroyAll(Arc<Destruction>, u32),
    Break,
    Continue,
    Return(Node),
}

/// What a jump does for one object.
pub(crate) struct Destruction {
    pub steps: Vec<Step>,
    pub older: Option<Arc<Destruction>>,
}

/// The list may be too long to be freed by recursion.
impl Drop for Destruction {
    fn drop(&mut self) {
        while let Some(mut older) = self.older.take().and_then(Arc::into_inner) {
            self.older = older.older.take();
        }
    }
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
    /// A float, with the number that it was rounded from if that is known.
    Rounded(Value, Option<Arc<Exact>>),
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
    pub site: Site,
}

pub(crate) struct Observer {
    pub number: u32,
    pub expr: ExprId,
    pub shape: Arc<Shape>,
    pub is_reference: bool,
}

/// A call of a builtin on scalars.
pub(crate) struct Operation {
    pub operator: Arc<Operator>,
    pub operands: Vec<Node>,
    pub site: Site,
}

pub(crate) struct Call {
    pub callee: Arc<Callee>,
    pub arguments: Vec<Argument>,
    pub site: Site,
}

pub(crate) struct Argument {
    pub node: Node,
    /// For the value of an aggregate, which the callee can't change.
    pub aggregate_size: Option<u32>,
}

/// The expression that a node comes from, and the text to which a warning about it points.
#[derive(Clone, Copy)]
pub(crate) struct Site {
    pub id: ExprId,
    pub span: Span,
}
