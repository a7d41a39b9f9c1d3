//! Calls of builtins, which are expanded in place.

use std::rc::Rc;

use carbon_builtins::{BuiltinId, Lowering};
use carbon_lir::{BuiltinOperand, Constant, Type, Value};
use carbon_semantics::entity::Definition;
use carbon_semantics::ir::ExprId;
use carbon_semantics::pool::{Val, View};

use super::BodyLowerer;
use super::call::Folded;
use super::operand::Operand;
use crate::constant::int_constant;
use crate::repr::{Member, Repr, ValueForm};
use crate::{LowerError, Result};

impl BodyLowerer<'_, '_> {
    pub(super) fn call_builtin(
        &mut self,
        ty: Val,
        builtin: BuiltinId,
        function: Val,
        args: &[ExprId],
        destination: Option<&Value>,
    ) -> Result<Operand> {
        let lowering = builtin.get().lowering;
        let mut operands = Vec::new();
        let mut reprs = Vec::new();
        for &arg in args {
            let repr = self.repr_of(arg)?;
            if lowering == Lowering::StringByte && operands.len() == 1 && !repr.has_literal && !is_integer(&repr) {
                let (index, repr) = self.converted_index(function, arg)?;
                operands.push(index);
                reprs.push(repr);
                continue;
            }
            reprs.push(repr);
            operands.push(match lowering {
                Lowering::Assign(_) if operands.is_empty() => Operand::Reference(self.address(arg)?),
                Lowering::Nothing => self.evaluate(arg)?,
                _ => self.value(arg)?,
            });
        }
        let error = match self.fold(ty, function, &operands)? {
            Folded::Value(value) => return Ok(Operand::Constant(value)),
            Folded::No(error) => error,
        };
        let result = self.module.repr(ty)?;
        match (lowering, args) {
            (Lowering::Nothing, _) => return Ok(Operand::empty()),
            (Lowering::Uninitialized, _) => return Ok(self.unformed(&result, destination)),
            (Lowering::Identity, &[arg]) => {
                let from = self.type_of(arg)?;
                return self.retype(operands.remove(0), from, ty);
            }
            (Lowering::PointerOffset, &[pointer, _]) => {
                let ty = self.type_of(pointer)?;
                let pointer = carbon_builtins::innermost_type(self.module.instantiator.types(), ty);
                let View::Pointer { pointee } = self.module.pool.view(pointer) else {
                    return Err(self.module.failure());
                };
                let stride = self.module.repr(pointee)?.stride();
                let Some(count) = self.builtin_operand(&operands[1], &reprs[1])? else {
                    return Err(self.needs_constants(function, error));
                };
                let start = self.pack(&operands[0], &reprs[0])?;
                return Ok(Operand::Packed(self.builder.element_address(start, count.value, count.is_signed, stride)));
            }
            (Lowering::BitCast, &[arg]) => {
                let from = self.type_of(arg)?;
                return self.bit_cast(&operands[0], from, ty);
            }
            (Lowering::Shader(access), _) => return self.access_shader(access, ty, args, &operands),
            _ if lowering == Lowering::CompileTimeOnly || result.has_literal => {
                return Err(self.needs_constants(function, error));
            }
            _ => {}
        }

        let mut lowered = Vec::new();
        for (operand, repr) in operands.iter().zip(reprs) {
            let operand = self.builtin_operand(operand, &repr)?;
            lowered.push(operand.ok_or_else(|| self.needs_constants(function, error.clone()))?);
        }
        self.check_builtin(builtin, &lowered, args)?;
        Ok(match result.value_form {
            ValueForm::Empty => {
                self.builder.builtin_effect(builtin, lowered);
                Operand::empty()
            }
            ValueForm::Scalar => {
                Operand::Packed(self.builder.builtin(builtin, lowered, result.value_type(), result.is_signed))
            }
            _ => {
                let fields = self.builder.builtin(builtin, lowered, result.layout.ty.clone(), false);
                let extract = |(member, index): (&Member, u32)| {
                    Operand::Packed(self.builder.extract(member.repr.value_type(), &fields, index))
                };
                Operand::Parts(result.members.iter().zip(0..).map(extract).collect())
            }
        })
    }

    /// `Core` lets a string be indexed by any `T:! ImplicitAs(i64)`, but the builtin takes the `T` as it is. So the
    /// conversion is found through that constraint.
    fn converted_index(&mut self, at: Val, index: ExprId) -> Result<(Operand, Rc<Repr>)> {
        let pool = self.module.pool;
        let entity = self.module.entity_of(at)?;
        let from = self.type_of(index)?;
        let parameters = pool.items(self.module.declaration(entity)?.header.generic_params);
        let interfaces = parameters.iter().flat_map(|&parameter| match pool.view(pool.type_of(parameter)) {
            View::FacetType { extended } => extended,
            _ => &[],
        });
        for &interface in interfaces {
            if let View::Interface { entity: interface, args: &[to] } = pool.view(interface)
                && let Some(Definition::Interface(definition)) =
                    self.module.instantiator.definition(interface).as_deref()
                && let [convert] = definition.members[..]
                && let Some(repr) = self.module.repr(to).ok().filter(|repr| is_integer(repr))
            {
                let converted = self.call_specific(to, pool.function(convert, &[to, from]), &[index], None)?;
                return Ok((converted, repr));
            }
        }
        Err(LowerError::new("the index of a string must be an integer; convert it with `as`"))
    }

    /// `None` for a literal that has no run-time counterpart.
    fn builtin_operand(&mut self, operand: &Operand, repr: &Repr) -> Result<Option<BuiltinOperand>> {
        Ok(match operand {
            &Operand::Constant(value) if repr.has_literal => self.module.pool.as_int(value).map(|value| {
                let bits = (8 * value.to_le_bytes().len() as u32).max(64);
                BuiltinOperand::value(int_constant(bits, value), true)
            }),
            _ if repr.has_literal => None,
            Operand::Reference(address) => Some(BuiltinOperand::object(address, repr.layout.clone(), repr.is_signed)),
            _ if repr.element.is_some() => {
                Some(BuiltinOperand::object(self.pack(operand, repr)?, repr.layout.clone(), false))
            }
            _ => Some(BuiltinOperand::value(self.pack(operand, repr)?, repr.is_signed)),
        })
    }

    fn unformed(&mut self, repr: &Repr, destination: Option<&Value>) -> Operand {
        match destination {
            Some(destination) => Operand::Reference(destination.clone()),
            None if repr.is_copy => Operand::Packed(Constant::Poison(repr.value_type()).into()),
            None => Operand::Reference(self.temporary(&repr.layout)),
        }
    }
}

fn is_integer(repr: &Repr) -> bool {
    matches!(repr.layout.ty, Type::Int(_))
}
