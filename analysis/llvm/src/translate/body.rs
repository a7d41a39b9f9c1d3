//! Blocks, instructions and calls.

use carbon_lir::{Block, Body, Callee, Edge, Instruction, LocalId, Operation, Position, Signature, Terminator, Value};
use inkwell::attributes::AttributeLoc;
use inkwell::basic_block::BasicBlock;
use inkwell::builder::Builder;
use inkwell::intrinsics::Intrinsic;
use inkwell::types::BasicTypeEnum;
use inkwell::values::{
    AggregateValueEnum, BasicMetadataValueEnum, BasicValue, BasicValueEnum, FunctionValue, PhiValue, PointerValue,
};

use super::debug::Scope;
use super::types::{int, mismatch, of_type, pointer};
use super::{Invalid, ModuleTranslator, Result, entry};

const VTABLE_ENTRY_SIZE: u64 = 4;

pub(super) struct BodyTranslator<'a, 'ctx> {
    pub module: &'a ModuleTranslator<'a, 'ctx>,
    pub builder: Builder<'ctx>,
    body: &'a Body,
    scope: Option<Scope<'a, 'ctx>>,
    locals: Vec<Option<BasicValueEnum<'ctx>>>,
    slots: Vec<PointerValue<'ctx>>,
    /// `None` for a block that nothing reaches.
    blocks: Vec<Option<(BasicBlock<'ctx>, Vec<PhiValue<'ctx>>)>>,
}

pub(super) fn translate<'a, 'ctx>(
    module: &'a ModuleTranslator<'a, 'ctx>,
    body: &'a Body,
    function: FunctionValue<'ctx>,
    scope: Option<Scope<'a, 'ctx>>,
) -> Result<()> {
    let mut translator = BodyTranslator {
        module,
        builder: module.context.create_builder(),
        body,
        scope,
        locals: vec![None; body.locals.len()],
        slots: Vec::new(),
        blocks: vec![None; body.blocks.len()],
    };
    for (index, argument) in (0..).zip(function.get_param_iter()) {
        translator.define(LocalId(index), argument)?;
    }
    let order = body.reachable_blocks();
    for id in &order {
        translator.blocks[id.index()] = Some(translator.declare_block(&body.blocks[id.index()], function)?);
    }
    translator.enter(Body::ENTRY)?;
    for slot in &body.slots {
        let address = translator.allocate(slot)?;
        translator.slots.push(address);
    }
    for &id in &order {
        translator.enter(id)?;
        let block = &body.blocks[id.index()];
        for instruction in &block.instructions {
            translator.instruction(instruction)?;
        }
        translator.locate(block.terminator_position, false)?;
        translator.terminator(&block.terminator)?;
    }
    Ok(())
}

impl<'ctx> BodyTranslator<'_, 'ctx> {
    fn declare_block(
        &mut self,
        block: &Block,
        function: FunctionValue<'ctx>,
    ) -> Result<(BasicBlock<'ctx>, Vec<PhiValue<'ctx>>)> {
        let declared = self.module.context.append_basic_block(function, &block.name);
        self.builder.position_at_end(declared);
        let mut phis = Vec::new();
        for &parameter in &block.parameters {
            let phi = self.builder.build_phi(self.local_type(parameter)?, "")?;
            self.define(parameter, phi.as_basic_value())?;
            phis.push(phi);
        }
        Ok((declared, phis))
    }

    fn block(&self, id: carbon_lir::BlockId) -> Result<&(BasicBlock<'ctx>, Vec<PhiValue<'ctx>>)> {
        self.blocks.get(id.index()).and_then(Option::as_ref).ok_or_else(|| Invalid(format!("{id:?} does not exist")))
    }

    fn enter(&self, id: carbon_lir::BlockId) -> Result<()> {
        self.builder.position_at_end(self.block(id)?.0);
        Ok(())
    }

    pub(super) fn current_block(&self) -> Result<BasicBlock<'ctx>> {
        self.builder.get_insert_block().ok_or(Invalid::new("an instruction is in no block"))
    }

    fn locate(&self, position: Option<Position>, is_call: bool) -> Result<()> {
        match &self.scope {
            Some(Scope::Lines(scope)) => self.builder.set_current_debug_location(scope.location(position)),
            // What has no location at the start of a function belongs to its prologue.
            Some(Scope::Dwarf(_)) if position.is_none() && !is_call => self.builder.unset_current_debug_location(),
            Some(Scope::Dwarf(scope)) => self.builder.set_current_debug_location(scope.location(position)?),
            None => {}
        }
        Ok(())
    }

    fn local_type(&self, local: LocalId) -> Result<BasicTypeEnum<'ctx>> {
        self.module.ty(&entry(&self.body.locals, local.index(), local)?.ty)
    }

    fn define(&mut self, local: LocalId, value: BasicValueEnum<'ctx>) -> Result<()> {
        let value = of_type(value, self.local_type(local)?)?;
        if self.locals[local.index()].replace(value).is_some() {
            return Err(Invalid(format!("{local:?} is defined twice")));
        }
        // An operation that changes nothing yields its operand, which keeps its own name.
        let name = &self.body.locals[local.index()].name;
        if !name.is_empty() && value.get_name().is_empty() {
            value.set_name(name);
        }
        Ok(())
    }

    pub(super) fn value(&self, value: &Value) -> Result<BasicValueEnum<'ctx>> {
        match value {
            Value::Local(local) => entry(&self.locals, local.index(), local)?
                .ok_or_else(|| Invalid(format!("{local:?} is used where it is not defined"))),
            Value::Slot(slot) => Ok((*entry(&self.slots, slot.index(), slot)?).into()),
            Value::Constant(constant) => self.module.constant(constant),
        }
    }

    fn address(&self, value: &Value) -> Result<PointerValue<'ctx>> {
        pointer(self.value(value)?)
    }

    fn instruction(&mut self, instruction: &Instruction) -> Result<()> {
        let is_call = matches!(
            instruction.operation,
            Operation::Call { .. } | Operation::Check { .. } | Operation::CheckIndex { .. }
        );
        self.locate(instruction.position, is_call)?;
        let result_type = instruction.result.map(|local| self.local_type(local)).transpose()?;
        match (instruction.result, self.operation(&instruction.operation, result_type)?) {
            (Some(local), Some(value)) => self.define(local, value),
            (Some(local), None) => Err(Invalid(format!("{local:?} is the result of an operation that has none"))),
            (None, _) => Ok(()),
        }
    }

    fn operation(
        &self,
        operation: &Operation,
        result: Option<BasicTypeEnum<'ctx>>,
    ) -> Result<Option<BasicValueEnum<'ctx>>> {
        let value = match operation {
            // It takes the `alloca` itself, whereas there a slot is a generic pointer.
            Operation::LifetimeStart(_) if self.module.target.is_spirv() => return Ok(None),
            Operation::LifetimeStart(slot) => {
                let types = [self.module.pointer_type().into()];
                return self.intrinsic("llvm.lifetime.start", &types, &[self.value(&Value::Slot(*slot))?.into()]);
            }
            Operation::Load { address, align } => {
                self.load(result.ok_or(Invalid::new("a load has no result"))?, self.address(address)?, *align)?
            }
            Operation::Store { address, value, align, is_signed } => {
                return self.store(self.address(address)?, self.value(value)?, *align, *is_signed).map(|()| None);
            }
            Operation::FieldAddress { base, offset } => self.field_address(self.address(base)?, *offset)?.into(),
            Operation::ElementAddress { base, index, index_is_signed, stride } => {
                self.element_address(self.address(base)?, int(self.value(index)?)?, *index_is_signed, *stride)?.into()
            }
            Operation::Copy { destination, source, size, align } => {
                return self.copy(self.address(destination)?, self.address(source)?, *size, *align).map(|()| None);
            }
            Operation::Extract { aggregate, index } => {
                self.builder.build_extract_value(as_aggregate(self.value(aggregate)?)?, *index, "")?
            }
            Operation::Insert { aggregate, index, value } => {
                self.insert(self.value(aggregate)?, *index, self.value(value)?)?
            }
            Operation::Not(value) => self.builder.build_not(int(self.value(value)?)?, "")?.into(),
            Operation::Call { callee, arguments } => return self.call(callee, arguments),
            Operation::Builtin { id, operands, result_is_signed } => {
                return self.builtin(*id, operands, result, *result_is_signed);
            }
            Operation::Check { id, operands, place } => return self.check(*id, operands, place).map(|()| None),
            Operation::CheckIndex { index, length, ty, place } => {
                return self.check_index(index, length, ty, place).map(|()| None);
            }
            Operation::Mark(place) => return self.mark(place).map(|()| None),
            Operation::Marked => self.marked()?,
            Operation::Declare { variable, slot } => {
                if let Some(Scope::Dwarf(scope)) = &self.scope {
                    scope.declare(*variable, self.address(&Value::Slot(*slot))?, self.current_block()?)?;
                }
                return Ok(None);
            }
            Operation::Shader(operation, operands) => return self.shader_operation(operation, operands, result),
        };
        Ok(Some(value))
    }

    pub(super) fn insert(
        &self,
        aggregate: BasicValueEnum<'ctx>,
        index: u32,
        value: BasicValueEnum<'ctx>,
    ) -> Result<BasicValueEnum<'ctx>> {
        let aggregate = as_aggregate(aggregate)?;
        let member = match aggregate {
            AggregateValueEnum::ArrayValue(array) => Some(array.get_type().get_element_type()),
            AggregateValueEnum::StructValue(fields) => fields.get_type().get_field_type_at_index(index),
        };
        let value = of_type(value, member.ok_or_else(|| Invalid(format!("the struct has no field {index}")))?)?;
        Ok(self.builder.build_insert_value(aggregate, value, index, "")?.as_basic_value_enum())
    }

    fn call(&self, callee: &Callee, arguments: &[Value]) -> Result<Option<BasicValueEnum<'ctx>>> {
        let (address, signature): (_, &Signature) = match callee {
            Callee::Direct(id) => {
                let address = self.module.function(*id)?.as_global_value().as_pointer_value();
                (address, &self.module.source.functions[id.index()].signature)
            }
            Callee::Indirect { address, signature } => (self.address(address)?, signature),
            Callee::Virtual { vtable, entry, signature } => {
                (self.vtable_entry(self.address(vtable)?, *entry)?, signature)
            }
        };
        let arguments = arguments.iter().map(|it| Ok(self.value(it)?.into())).collect::<Result<Vec<_>>>()?;
        let call = self.builder.build_indirect_call(self.module.function_type(signature)?, address, &arguments, "")?;
        call.set_call_convention(self.module.calling_convention());
        if let Some(sret) = self.module.return_slot_attribute(signature)? {
            call.add_attribute(AttributeLoc::Param(0), sret);
        }
        Ok(call.try_as_basic_value().basic())
    }

    fn vtable_entry(&self, vtable: PointerValue<'ctx>, entry: u32) -> Result<PointerValue<'ctx>> {
        let offset_type = self.module.context.i32_type();
        let offset = offset_type.const_int(VTABLE_ENTRY_SIZE * u64::from(entry), false);
        let address = self.intrinsic("llvm.load.relative", &[offset_type.into()], &[vtable.into(), offset.into()])?;
        pointer(address.ok_or(Invalid::new("`llvm.load.relative` has no result"))?)
    }

    pub(super) fn intrinsic(
        &self,
        name: &str,
        types: &[BasicTypeEnum<'ctx>],
        arguments: &[BasicMetadataValueEnum<'ctx>],
    ) -> Result<Option<BasicValueEnum<'ctx>>> {
        let function = Intrinsic::find(name).and_then(|it| it.get_declaration(&self.module.module, types));
        let function = function.ok_or_else(|| Invalid(format!("LLVM has no `{name}`")))?;
        Ok(self.builder.build_call(function, arguments, "")?.try_as_basic_value().basic())
    }

    fn terminator(&self, terminator: &Terminator) -> Result<()> {
        match terminator {
            Terminator::Jump(edge) => self.builder.build_unconditional_branch(self.edge(edge)?)?,
            Terminator::Branch { condition, if_true, if_false } => {
                let condition = int(self.value(condition)?)?;
                self.builder.build_conditional_branch(condition, self.edge(if_true)?, self.edge(if_false)?)?
            }
            Terminator::Return(Some(value)) => self.builder.build_return(Some(&self.value(value)?))?,
            Terminator::Return(None) => self.builder.build_return(None)?,
            Terminator::Unreachable => self.builder.build_unreachable()?,
        };
        Ok(())
    }

    /// Passes the edge's arguments from the current block, and gives the block that it leads to.
    fn edge(&self, edge: &Edge) -> Result<BasicBlock<'ctx>> {
        let (target, phis) = self.block(edge.block)?;
        if phis.len() != edge.arguments.len() {
            return Err(Invalid(format!("{:?} takes {} arguments", edge.block, phis.len())));
        }
        let from = self.current_block()?;
        for (phi, argument) in phis.iter().zip(&edge.arguments) {
            phi.add_incoming(&[(&self.value(argument)?, from)]);
        }
        Ok(*target)
    }
}

fn as_aggregate(value: BasicValueEnum<'_>) -> Result<AggregateValueEnum<'_>> {
    match value {
        BasicValueEnum::ArrayValue(array) => Ok(array.into()),
        BasicValueEnum::StructValue(fields) => Ok(fields.into()),
        _ => Err(mismatch("a struct or an array", value.get_type())),
    }
}
