//! The code of a function: basic blocks in SSA form, with block parameters in place of phi nodes.

use carbon_builtins::BuiltinId;
use serde::{Deserialize, Serialize};

use crate::{
    BlockId, BodyDebug, Constant, FunctionId, GlobalId, Layout, LocalId, Position, ShaderOperation, Signature, SlotId,
    Type,
};

/// The code of a function, in static single assignment (SSA) form.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Body {
    /// Every SSA value. The function's arguments come first, as [`Signature::argument_types`] lists them.
    pub locals: Vec<Local>,
    /// Stack objects, which live as long as the call.
    pub slots: Vec<Slot>,
    /// The first is the entry, which has no parameters and no predecessors. The order of the rest means nothing.
    pub blocks: Vec<Block>,
    /// Without it, a debugger steps over the function.
    pub debug: Option<Box<BodyDebug>>,
}

impl Body {
    /// The block that runs first.
    pub const ENTRY: BlockId = BlockId(0);

    /// The type of an operand of this body.
    pub fn type_of(&self, value: &Value) -> Type {
        match value {
            Value::Local(local) => self.locals[local.index()].ty.clone(),
            Value::Slot(_) => Type::Pointer,
            Value::Constant(constant) => constant.ty(),
        }
    }

    /// The blocks that the entry reaches, in reverse postorder: each comes after those that dominate it.
    pub fn reachable_blocks(&self) -> Vec<BlockId> {
        enum Step {
            Enter(BlockId),
            Leave(BlockId),
        }
        let mut seen = vec![false; self.blocks.len()];
        let mut order = Vec::new();
        let mut pending = vec![Step::Enter(Self::ENTRY)];
        while let Some(step) = pending.pop() {
            match step {
                Step::Enter(block) if let Some(seen @ false) = seen.get_mut(block.index()) => {
                    *seen = true;
                    pending.push(Step::Leave(block));
                    pending.extend(self.blocks[block.index()].terminator.edges().map(|edge| Step::Enter(edge.block)));
                }
                Step::Enter(_) => {}
                Step::Leave(block) => order.push(block),
            }
        }
        order.reverse();
        order
    }
}

/// A value that is defined once: by an instruction, or as a parameter of the function or of a block.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Local {
    /// For readers only: it may be empty or repeated, as may the names of slots and blocks.
    pub name: String,
    /// The type of the value.
    pub ty: Type,
}

/// An object on the stack, such as a `var` or a temporary.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Slot {
    /// For readers only.
    pub name: String,
    /// The memory that it takes.
    pub layout: Layout,
}

/// Instructions that run in order, and then pass control on.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Block {
    /// For readers only.
    pub name: String,
    /// The values that each [`Edge`] into the block supplies. They stand for LLVM's `phi`s.
    pub parameters: Vec<LocalId>,
    /// All but the terminator.
    pub instructions: Vec<Instruction>,
    /// Where control goes afterwards.
    pub terminator: Terminator,
    /// The source that the terminator comes from.
    pub terminator_position: Option<Position>,
}

/// An operand.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Value {
    /// The result of an instruction, or a parameter.
    Local(LocalId),
    /// The address of a stack object.
    Slot(SlotId),
    /// A value that is known before the program runs.
    Constant(Constant),
}

impl From<SlotId> for Value {
    fn from(slot: SlotId) -> Self {
        Self::Slot(slot)
    }
}

impl From<Constant> for Value {
    fn from(constant: Constant) -> Self {
        Self::Constant(constant)
    }
}

impl From<GlobalId> for Value {
    fn from(global: GlobalId) -> Self {
        Self::Constant(global.into())
    }
}

impl From<&Value> for Value {
    fn from(value: &Value) -> Self {
        value.clone()
    }
}

/// One step of a block.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Instruction {
    /// The value that it defines. That local's type is the type that a load reads, or that a builtin yields.
    pub result: Option<LocalId>,
    /// What it does.
    pub operation: Operation,
    /// The source that it comes from.
    pub position: Option<Position>,
}

/// What an [`Instruction`] does.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Operation {
    /// The slot's contents are undefined from here until they are written.
    LifetimeStart(SlotId),
    /// An integer is read in the size that the target stores it in, then truncated.
    Load {
        /// Where to read.
        address: Value,
        /// What the address is a multiple of.
        align: u32,
    },
    /// An integer is extended to the size that the target stores it in.
    Store {
        /// Where to write.
        address: Value,
        /// What to write.
        value: Value,
        /// What the address is a multiple of.
        align: u32,
        /// Whether an integer is extended with its sign, and not with zeros.
        is_signed: bool,
    },
    /// `base + offset`, within one object.
    FieldAddress {
        /// The address of the object.
        base: Value,
        /// In bytes.
        offset: u64,
    },
    /// `base + index * stride`, within one object.
    ElementAddress {
        /// The address of the first element.
        base: Value,
        /// An integer of any width.
        index: Value,
        /// Whether the index is extended with its sign, and not with zeros.
        index_is_signed: bool,
        /// The bytes from one element to the next.
        stride: u64,
    },
    /// Copies between objects that are the same or don't overlap.
    Copy {
        /// The address to write at.
        destination: Value,
        /// The address to read at.
        source: Value,
        /// In bytes.
        size: u64,
        /// What both addresses are a multiple of.
        align: u32,
    },
    /// Gives one member of an aggregate value.
    Extract {
        /// A struct or an array.
        aggregate: Value,
        /// Which member, counted from 0.
        index: u32,
    },
    /// Gives an aggregate value with one member replaced.
    Insert {
        /// A struct or an array.
        aggregate: Value,
        /// Which member, counted from 0.
        index: u32,
        /// The new member.
        value: Value,
    },
    /// Flips every bit of an integer.
    Not(Value),
    /// The address of the return slot, if the callee has one, is the first argument.
    Call {
        /// The function to call.
        callee: Callee,
        /// One for each of [`Signature::argument_types`].
        arguments: Vec<Value>,
    },
    /// Does what the builtin's lowering in the registry says.
    ///
    /// The result is always a value: the struct of an initializer list is for the caller to store.
    Builtin {
        /// Which builtin. It is sent to the worker by name.
        #[serde(with = "crate::builtin_name")]
        id: BuiltinId,
        /// One for each run-time parameter.
        operands: Vec<BuiltinOperand>,
        /// Whether the result has a signed integer type.
        result_is_signed: bool,
    },
    /// Ends the program with a message if the builtin has no result for these operands.
    Check {
        /// Which builtin.
        #[serde(with = "crate::builtin_name")]
        id: BuiltinId,
        /// As for the builtin itself.
        operands: Vec<BuiltinOperand>,
        /// As for [`Operation::Mark`], or null for the place that was marked last.
        place: Value,
    },
    /// Ends the program with a message unless an index is within a length.
    CheckIndex {
        /// An integer of any width.
        index: BuiltinOperand,
        /// An unsigned integer.
        length: Value,
        /// A string that names the type that is indexed.
        ty: Value,
        /// As for [`Operation::Check`].
        place: Value,
    },
    /// Notes where the program is, for the report of a crash. The operand is the address of two strings, each ended by a
    /// NUL: the place, such as `main.carbon:3:5`, and the name of the function.
    Mark(Value),
    /// Gives the operand of the last [`Operation::Mark`].
    Marked,
    /// From here on, the slot holds a variable.
    Declare {
        /// Its index in [`BodyDebug::variables`].
        variable: u32,
        /// Where it is.
        slot: SlotId,
    },
    /// What only a shader can do, with its operands.
    Shader(Box<ShaderOperation>, Vec<Value>),
}

impl Operation {
    /// Without the address of an indirect callee.
    pub fn operands(&self) -> Vec<&Value> {
        match self {
            Self::LifetimeStart(_) | Self::Marked | Self::Declare { .. } => Vec::new(),
            Self::Load { address: only, .. }
            | Self::FieldAddress { base: only, .. }
            | Self::Extract { aggregate: only, .. }
            | Self::Mark(only)
            | Self::Not(only) => vec![only],
            Self::Store { address: first, value: second, .. }
            | Self::ElementAddress { base: first, index: second, .. }
            | Self::Copy { destination: first, source: second, .. }
            | Self::Insert { aggregate: first, value: second, .. } => vec![first, second],
            Self::Call { arguments, .. } | Self::Shader(_, arguments) => arguments.iter().collect(),
            Self::Check { operands, place, .. } => operands.iter().map(|it| &it.value).chain([place]).collect(),
            Self::CheckIndex { index, length, ty, place } => vec![&index.value, length, ty, place],
            Self::Builtin { operands, .. } => operands.iter().map(|operand| &operand.value).collect(),
        }
    }
}

/// How a call finds its function.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Callee {
    /// A function that the module declares or defines.
    Direct(FunctionId),
    /// A function whose address is computed.
    Indirect {
        /// The function's address.
        address: Value,
        /// How it is called.
        signature: Box<Signature>,
    },
    /// An entry of the [`Contents::Vtable`](crate::Contents::Vtable) at the address `vtable`.
    Virtual {
        /// The table's address.
        vtable: Value,
        /// Which entry, counted from 0.
        entry: u32,
        /// How the function is called.
        signature: Box<Signature>,
    },
}

/// An operand of a builtin, with what its lowering needs and a [`Type`] does not tell.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BuiltinOperand {
    /// The operand, or its address if there is an `object`.
    pub value: Value,
    /// Whether the operand, or the object that it refers to, has a signed integer type.
    pub is_signed: bool,
    /// What `value` points to, for a `ref` parameter or an array. A string is passed as its bare address.
    pub object: Option<Layout>,
}

impl BuiltinOperand {
    /// An operand that is passed as a value.
    pub fn value(value: impl Into<Value>, is_signed: bool) -> Self {
        Self { value: value.into(), is_signed, object: None }
    }

    /// An operand that is passed by its address.
    pub fn object(address: impl Into<Value>, layout: Layout, is_signed: bool) -> Self {
        Self { value: address.into(), is_signed, object: Some(layout) }
    }
}

/// How a block ends.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Terminator {
    /// Goes on at another block.
    Jump(Edge),
    /// Goes one of two ways.
    Branch {
        /// A `bool`.
        condition: Value,
        /// Taken if the condition holds.
        if_true: Edge,
        /// Taken otherwise.
        if_false: Edge,
    },
    /// Leaves the function, with a value if its signature has a result.
    Return(Option<Value>),
    /// Control never gets here.
    Unreachable,
}

impl Terminator {
    /// The ways on from here, within the function.
    pub fn edges(&self) -> impl Iterator<Item = &Edge> {
        let edges = match self {
            Self::Jump(edge) => [Some(edge), None],
            Self::Branch { if_true, if_false, .. } => [Some(if_true), Some(if_false)],
            Self::Return(_) | Self::Unreachable => [None, None],
        };
        edges.into_iter().flatten()
    }
}

/// A transfer of control, with a value for each parameter of the block.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Edge {
    /// Where control goes.
    pub block: BlockId,
    /// The values of that block's parameters.
    pub arguments: Vec<Value>,
}

impl Edge {
    /// An edge to a block that has one parameter.
    pub fn with(block: BlockId, argument: impl Into<Value>) -> Self {
        Self { block, arguments: vec![argument.into()] }
    }
}

impl From<BlockId> for Edge {
    fn from(block: BlockId) -> Self {
        Self { block, arguments: Vec::new() }
    }
}
