//! The builtins of shaders, and copies for a target whose memory has types.

use std::rc::Rc;

use carbon_builtins::lowering::ShaderAccess;
use carbon_lir::{BuiltinOperand, Constant, Edge, Operation, ShaderOperation, Type, Value};
use carbon_semantics::ir::ExprId;
use carbon_semantics::pool::Val;

use super::BodyLowerer;
use super::operand::Operand;
use crate::repr::{Repr, ValueForm};
use crate::shader::{Opaque, components};
use crate::{LowerError, Result};

/// A longer array is copied by a loop.
const MAX_UNROLLED: u64 = 16;
const INDEX: Type = Type::Int(32);

impl BodyLowerer<'_, '_> {
    /// `result` is the type of the call, and `operands` are the values of `args`.
    pub(super) fn access_shader(
        &mut self,
        access: ShaderAccess,
        result: Val,
        args: &[ExprId],
        operands: &[Operand],
    ) -> Result<Operand> {
        if !self.module.target.is_vulkan() {
            return Err(LowerError::new("it is part of a shader, which needs the target `vulkan`"));
        }
        let misfit = || LowerError::new("a builtin of shaders is declared with types that don't suit it");
        let types = args.iter().map(|&arg| self.type_of(arg)).collect::<Result<Vec<_>>>()?;
        let (opaque, element) = self.module.opaque(*types.first().ok_or_else(misfit)?)?.ok_or_else(misfit)?;
        let repr = self.module.repr(element)?;
        let is_write = access == ShaderAccess::Write;
        let gives_element = result == element;
        let takes_element = types.len() > 1 && types.last() == Some(&element);
        let mut values = Vec::new();
        for index in 1..args.len().saturating_sub(is_write.into()) {
            let repr = self.module.repr(types[index])?;
            if repr.layout.ty != INDEX {
                return Err(misfit());
            }
            values.push(self.pack(&operands[index], &repr)?);
        }
        let operation = match (access, opaque, &values[..]) {
            (ShaderAccess::Address, Opaque::Memory(memory), [index])
                if result == self.module.pool.pointer_to(element) =>
            {
                let operation = Operation::Shader(Box::new(ShaderOperation::Address(memory)), Vec::new());
                let start = self.builder.value(Type::Pointer, operation);
                return Ok(Operand::Packed(self.builder.element_address(start, index, true, repr.stride())));
            }
            (ShaderAccess::Read, Opaque::Input(port, vector), []) if gives_element => {
                return self.read_vector(ShaderOperation::ReadInput(port, vector), values, &repr);
            }
            (ShaderAccess::Read, Opaque::Image(binding, vector), [_, _]) if gives_element => {
                return self.read_vector(ShaderOperation::ReadImage(binding, vector), values, &repr);
            }
            (ShaderAccess::Write, Opaque::Output(port, vector), []) if takes_element => {
                ShaderOperation::WriteOutput(port, vector)
            }
            (ShaderAccess::Write, Opaque::Image(binding, vector), [_, _]) if takes_element => {
                ShaderOperation::WriteImage(binding, vector)
            }
            (ShaderAccess::Barrier, Opaque::Stage(_), []) => ShaderOperation::Barrier,
            _ => return Err(misfit()),
        };
        if is_write {
            let object = self.spill(&operands[args.len() - 1], &repr)?;
            for part in components(&repr).unwrap_or_default() {
                let address = self.offset(&object, part.offset);
                values.push(self.builder.load(part.repr.value_type(), address, part.repr.layout.align));
            }
        }
        self.builder.effect(Operation::Shader(Box::new(operation), values));
        Ok(Operand::empty())
    }

    fn read_vector(&mut self, operation: ShaderOperation, operands: Vec<Value>, repr: &Rc<Repr>) -> Result<Operand> {
        let parts = components(repr).unwrap_or_default();
        let ty = Type::Struct(parts.iter().map(|part| part.repr.value_type()).collect());
        let vector = self.builder.value(ty, Operation::Shader(Box::new(operation), operands));
        let object = self.temporary(&repr.layout);
        for (part, index) in parts.iter().zip(0..) {
            let component = self.builder.extract(part.repr.value_type(), &vector, index);
            let address = self.offset(&object, part.offset);
            self.builder.store(address, component, part.repr.layout.align);
        }
        Ok(if repr.is_copy { self.load(&object, repr) } else { Operand::Reference(object) })
    }

    /// Copies an object. Vulkan can't copy bytes, so there each number is copied as what it is.
    pub(super) fn copy(&mut self, destination: &Value, source: &Value, repr: &Repr) -> Result<()> {
        if !self.module.target.is_vulkan() {
            self.builder.copy(destination, source, &repr.layout);
            return Ok(());
        }
        let count = match (&repr.element, &repr.layout.ty) {
            _ if repr.layout.size == 0 => 0,
            (Some(element), _) if repr.layout.size / element.stride() > MAX_UNROLLED => {
                return self.copy_in_loop(destination, source, element, repr.layout.size / element.stride());
            }
            (Some(element), _) => (repr.layout.size / element.stride()) as usize,
            // A `MaybeUnformed(bool)` is a number that is held by address.
            (None, ty) if repr.value_form == ValueForm::Scalar || matches!(ty, Type::Int(_)) => {
                let value = self.builder.load(ty.clone(), source, repr.layout.align);
                self.builder.store(destination, value, repr.layout.align);
                0
            }
            (None, _) => repr.members.len(),
        };
        for index in 0..count {
            let part = repr.part(index)?;
            let [destination, source] = [destination, source].map(|whole| self.offset(whole, part.offset));
            self.copy(&destination, &source, &part.repr)?;
        }
        Ok(())
    }

    fn copy_in_loop(&mut self, destination: &Value, source: &Value, element: &Repr, length: u64) -> Result<()> {
        let [round, done] = ["copy.element", "copy.done"].map(|name| self.builder.block(name));
        let index = self.builder.block_parameter(round, INDEX);
        self.builder.jump(Edge::with(round, Constant::int(32, 0)));
        self.builder.switch_to(round);
        let [destination, source] =
            [destination, source].map(|array| self.builder.element_address(array, &index, true, element.stride()));
        self.copy(&destination, &source, element)?;
        let next = self.with_constant("int.uadd", index, 1, INDEX)?;
        let has_more = self.with_constant("int.neq", next.clone(), length, Type::BOOL)?;
        self.builder.branch(has_more, Edge::with(round, next), done);
        self.builder.switch_to(done);
        Ok(())
    }

    fn with_constant(&mut self, builtin: &str, index: Value, constant: u64, result: Type) -> Result<Value> {
        let builtin = carbon_builtins::find(builtin).ok_or_else(|| self.module.failure())?;
        let operands = [index, Constant::int(32, constant.into()).into()].map(|it| BuiltinOperand::value(it, false));
        Ok(self.builder.builtin(builtin, operands.into(), result, false))
    }
}
