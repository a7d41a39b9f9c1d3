//! Builds a function's body, one instruction after another.

use carbon_builtins::BuiltinId;

use crate::{
    Block, BlockId, Body, BuiltinOperand, Callee, Edge, Instruction, Layout, Local, LocalId, Operation, Position,
    Signature, Slot, SlotId, Terminator, Type, Value,
};

/// Appends to a current block, at first the entry.
///
/// What follows a terminator goes to a block that nothing reaches, until [`switch_to`](Self::switch_to) is called, so
/// dead code needs no special care. A block that is never terminated ends in [`Terminator::Unreachable`].
#[derive(Debug)]
pub struct BodyBuilder {
    body: Body,
    current: Option<BlockId>,
    position: Option<Position>,
    has_return_slot: bool,
}

impl BodyBuilder {
    /// Starts a body in its entry block, with a local for each argument.
    pub fn new(signature: &Signature) -> Self {
        let locals = signature.argument_types().map(|ty| Local { name: String::new(), ty: ty.clone() }).collect();
        let mut builder = Self {
            body: Body { locals, slots: Vec::new(), blocks: Vec::new(), debug: None },
            current: None,
            position: None,
            has_return_slot: signature.return_slot.is_some(),
        };
        builder.current = Some(builder.block("entry"));
        if let Some(slot) = builder.return_slot() {
            builder.name(&slot, "return");
        }
        builder
    }

    /// The body as built. A block that was never ended is [`Terminator::Unreachable`].
    pub fn finish(self) -> Body {
        self.body
    }

    /// The address of the object that the function initializes, if its signature has one.
    pub fn return_slot(&self) -> Option<Value> {
        self.has_return_slot.then_some(Value::Local(LocalId(0)))
    }

    /// The argument for an entry of [`Signature::parameters`].
    pub fn parameter(&self, index: usize) -> Value {
        Value::Local(LocalId(index as u32 + u32::from(self.has_return_slot)))
    }

    /// The type of an operand of this body.
    pub fn type_of(&self, value: &Value) -> Type {
        self.body.type_of(value)
    }

    /// Names a local for the readers of the IR. Other values stay as they are.
    pub fn name(&mut self, value: &Value, name: &str) {
        if let Value::Local(local) = value {
            name.clone_into(&mut self.body.locals[local.index()].name);
        }
    }

    /// Sets the position of the instructions that follow, and returns the previous one.
    pub fn set_position(&mut self, position: Option<Position>) -> Option<Position> {
        std::mem::replace(&mut self.position, position)
    }

    /// Adds an empty block. Instructions go there only after [`switch_to`](Self::switch_to).
    pub fn block(&mut self, name: &str) -> BlockId {
        let block = Block {
            name: name.to_owned(),
            parameters: Vec::new(),
            instructions: Vec::new(),
            terminator: Terminator::Unreachable,
            terminator_position: None,
        };
        BlockId::push(&mut self.body.blocks, block)
    }

    /// Adds a parameter to a block, and gives its value.
    pub fn block_parameter(&mut self, block: BlockId, ty: Type) -> Value {
        let local = self.local(ty);
        self.body.blocks[block.index()].parameters.push(local);
        Value::Local(local)
    }

    /// Makes `block` the one that gets the next instructions.
    pub fn switch_to(&mut self, block: BlockId) {
        self.current = Some(block);
    }

    /// Adds a stack object, whose lifetime starts here, and gives its address.
    pub fn slot(&mut self, name: &str, layout: Layout) -> Value {
        let slot = SlotId::push(&mut self.body.slots, Slot { name: name.to_owned(), layout });
        self.effect(Operation::LifetimeStart(slot));
        slot.into()
    }

    /// Adds a stack object that holds `value` from the function's start on, and gives its address.
    pub fn slot_from_entry(&mut self, name: &str, layout: Layout, value: impl Into<Value>) -> Value {
        let (align, address) =
            (layout.align, SlotId::push(&mut self.body.slots, Slot { name: name.to_owned(), layout }));
        let operation = Operation::Store { address: address.into(), value: value.into(), align, is_signed: false };
        self.body.blocks[0].instructions.insert(0, Instruction { result: None, operation, position: None });
        address.into()
    }

    /// Reads a value of type `ty` from memory.
    pub fn load(&mut self, ty: Type, address: impl Into<Value>, align: u32) -> Value {
        self.value(ty, Operation::Load { address: address.into(), align })
    }

    /// Writes a value that needs no extension with a sign. For others there is [`store_number`](Self::store_number).
    pub fn store(&mut self, address: impl Into<Value>, value: impl Into<Value>, align: u32) {
        self.effect(Operation::Store { address: address.into(), value: value.into(), align, is_signed: false });
    }

    /// Writes a value. An integer is first extended to the size that the target stores it in.
    pub fn store_number(&mut self, address: impl Into<Value>, value: impl Into<Value>, align: u32, is_signed: bool) {
        self.effect(Operation::Store { address: address.into(), value: value.into(), align, is_signed });
    }

    /// The address `offset` bytes into the object at `base`.
    pub fn field_address(&mut self, base: impl Into<Value>, offset: u64) -> Value {
        self.value(Type::Pointer, Operation::FieldAddress { base: base.into(), offset })
    }

    /// The address of an array's element: `base + index * stride`.
    pub fn element_address(
        &mut self,
        base: impl Into<Value>,
        index: impl Into<Value>,
        index_is_signed: bool,
        stride: u64,
    ) -> Value {
        let base = base.into();
        let index = index.into();
        self.value(Type::Pointer, Operation::ElementAddress { base, index, index_is_signed, stride })
    }

    /// Copies the bytes of an object.
    pub fn copy(&mut self, destination: impl Into<Value>, source: impl Into<Value>, layout: &Layout) {
        let destination = destination.into();
        let source = source.into();
        self.effect(Operation::Copy { destination, source, size: layout.size, align: layout.align });
    }

    /// Reads a member, of type `ty`, from an aggregate value.
    pub fn extract(&mut self, ty: Type, aggregate: impl Into<Value>, index: u32) -> Value {
        self.value(ty, Operation::Extract { aggregate: aggregate.into(), index })
    }

    /// Gives `aggregate` with the member at `index` replaced.
    pub fn insert(&mut self, aggregate: impl Into<Value>, index: u32, value: impl Into<Value>) -> Value {
        let aggregate = aggregate.into();
        self.value(self.type_of(&aggregate), Operation::Insert { aggregate, index, value: value.into() })
    }

    /// Flips every bit of an integer.
    pub fn not(&mut self, value: impl Into<Value>) -> Value {
        let value = value.into();
        self.value(self.type_of(&value), Operation::Not(value))
    }

    /// `result` is the callee's [`Signature::result`].
    pub fn call(&mut self, callee: Callee, arguments: Vec<Value>, result: Option<Type>) -> Option<Value> {
        let result = result.map(|ty| self.local(ty));
        self.push(result, Operation::Call { callee, arguments });
        result.map(Value::Local)
    }

    /// Calls a builtin that yields a value.
    pub fn builtin(
        &mut self,
        id: BuiltinId,
        operands: Vec<BuiltinOperand>,
        result: Type,
        result_is_signed: bool,
    ) -> Value {
        self.value(result, Operation::Builtin { id, operands, result_is_signed })
    }

    /// Calls a builtin for its effect alone.
    pub fn builtin_effect(&mut self, id: BuiltinId, operands: Vec<BuiltinOperand>) {
        self.effect(Operation::Builtin { id, operands, result_is_signed: false });
    }

    /// Ends the current block with a jump.
    pub fn jump(&mut self, edge: impl Into<Edge>) {
        self.terminate(Terminator::Jump(edge.into()));
    }

    /// Ends the current block with a choice between two edges.
    pub fn branch(&mut self, condition: impl Into<Value>, if_true: impl Into<Edge>, if_false: impl Into<Edge>) {
        let condition = condition.into();
        let if_true = if_true.into();
        let if_false = if_false.into();
        self.terminate(Terminator::Branch { condition, if_true, if_false });
    }

    /// Ends the current block by leaving the function.
    pub fn ret(&mut self, value: Option<Value>) {
        self.terminate(Terminator::Return(value));
    }

    fn terminate(&mut self, terminator: Terminator) {
        let position = self.position;
        let block = self.current_block();
        block.terminator = terminator;
        block.terminator_position = position;
        self.current = None;
    }

    fn local(&mut self, ty: Type) -> LocalId {
        LocalId::push(&mut self.body.locals, Local { name: String::new(), ty })
    }

    /// Adds an operation that yields a value of type `ty`.
    pub fn value(&mut self, ty: Type, operation: Operation) -> Value {
        let result = self.local(ty);
        self.push(Some(result), operation);
        Value::Local(result)
    }

    /// Adds an operation that yields nothing.
    pub fn effect(&mut self, operation: Operation) {
        self.push(None, operation);
    }

    fn push(&mut self, result: Option<LocalId>, operation: Operation) {
        let position = self.position;
        self.current_block().instructions.push(Instruction { result, operation, position });
    }

    fn current_block(&mut self) -> &mut Block {
        let block = self.current.unwrap_or_else(|| self.block("dead"));
        self.current = Some(block);
        &mut self.body.blocks[block.index()]
    }
}
