//! Follows each address back to the object that it is in.

use std::collections::{HashMap, HashSet};

use carbon_lir::WorkerError;
use inkwell::builder::Builder;
use inkwell::module::Module;
use inkwell::targets::TargetData;
use inkwell::types::IntType;
use inkwell::values::{BasicValueEnum, InstructionOpcode, InstructionValue, IntValue, PhiValue, PointerValue};

use crate::compile::failed;
use crate::ffi;
use crate::optimizer::definitions;

pub fn unsupported(problem: &str) -> WorkerError {
    WorkerError::Unsupported(format!("in a shader, {problem}"))
}

pub fn operand(instruction: InstructionValue<'_>, index: u32) -> Result<BasicValueEnum<'_>, WorkerError> {
    instruction.get_operand(index).and_then(|it| it.value()).ok_or_else(|| failed("an instruction lacks an operand"))
}

fn pointer_operands(instruction: InstructionValue<'_>) -> impl Iterator<Item = PointerValue<'_>> {
    instruction.get_operands().filter_map(|operand| operand?.value()?.try_into().ok())
}

/// The `phi` or `select` that gives an address.
fn choice(address: PointerValue<'_>) -> Option<InstructionValue<'_>> {
    address.as_instruction().filter(|it| matches!(it.get_opcode(), InstructionOpcode::Phi | InstructionOpcode::Select))
}

/// The object that an address is in, on every path.
pub fn root_of(address: PointerValue<'_>) -> Result<PointerValue<'_>, WorkerError> {
    let (mut pending, mut seen, mut roots) = (vec![address], HashSet::new(), Vec::new());
    while let Some(address) = pending.pop() {
        match (ffi::as_step(address), choice(address)) {
            _ if !seen.insert(address) || address.is_undef() => {}
            (Some((base, ..)), _) => pending.push(base),
            (_, Some(choice)) => pending.extend(pointer_operands(choice)),
            _ => roots.push(address),
        }
    }
    match roots[..] {
        [root] => Ok(root),
        _ => Err(unsupported(
            "a pointer or a reference must lead into the same variable or buffer on every path, and can't be null",
        )),
    }
}

/// Computes where addresses are in their objects, in units of so many bytes.
pub struct Offsets<'a, 'ctx> {
    pub builder: Builder<'ctx>,
    pub ty: IntType<'ctx>,
    pub target_data: &'a TargetData,
    pub known: HashMap<PointerValue<'ctx>, IntValue<'ctx>>,
}

impl<'ctx> Offsets<'_, 'ctx> {
    /// The code for it stands where that of the address does.
    pub fn of(&mut self, address: PointerValue<'ctx>, unit: u64) -> Result<IntValue<'ctx>, WorkerError> {
        if let Some(&known) = self.known.get(&address) {
            return Ok(known);
        }
        let offset = match (ffi::as_step(address), choice(address)) {
            (Some((base, element, index)), _) => {
                let base = self.of(base, unit)?;
                let stride = self.target_data.get_abi_size(&element);
                let (index, bytes) = match index.get_sign_extended_constant() {
                    Some(count) => (self.ty.const_int(1, false), count.wrapping_mul(stride as i64)),
                    None => (index, stride as i64),
                };
                if bytes % unit as i64 != 0 {
                    return Err(unsupported("an address must be aligned for the number that is read or written there"));
                }
                // Without an instruction, all is constant and folds.
                address.as_instruction().inspect(|it| self.builder.position_before(it));
                let index = self.builder.build_int_cast_sign_flag(index, self.ty, true, "").map_err(failed)?;
                let units = self.ty.const_int(u64::from((bytes / unit as i64) as u32), false);
                let step = self.builder.build_int_mul(index, units, "").map_err(failed)?;
                self.builder.build_int_add(base, step, "").map_err(failed)?
            }
            (_, Some(choice)) => match PhiValue::try_from(choice) {
                Ok(phi) => {
                    self.builder.position_before(&choice);
                    let own = self.builder.build_phi(self.ty, "").map_err(failed)?;
                    // A loop leads back here.
                    self.known.insert(address, own.as_basic_value().into_int_value());
                    for (incoming, block) in phi.get_incomings() {
                        own.add_incoming(&[(&self.of(incoming.into_pointer_value(), unit)?, block)]);
                    }
                    own.as_basic_value().into_int_value()
                }
                Err(()) => {
                    let if_true = self.of(operand(choice, 1)?.into_pointer_value(), unit)?;
                    let if_false = self.of(operand(choice, 2)?.into_pointer_value(), unit)?;
                    self.builder.position_before(&choice);
                    let condition = operand(choice, 0)?.into_int_value();
                    self.builder.build_select(condition, if_true, if_false, "").map_err(failed)?.into_int_value()
                }
            },
            _ => self.ty.const_zero(),
        };
        self.known.insert(address, offset);
        Ok(offset)
    }
}

/// LLVM's back end would abort on an address that is compared or converted.
pub fn require_none_left(module: &Module) -> Result<(), WorkerError> {
    use InstructionOpcode::*;
    let blocks = definitions(module).flat_map(|function| function.get_basic_block_iter());
    let mut instructions = blocks.flat_map(|block| block.get_instructions());
    let uses_address = |it: InstructionValue| {
        !matches!(it.get_opcode(), Load | Store | GetElementPtr | Call) && pointer_operands(it).next().is_some()
    };
    match instructions.any(uses_address) {
        true => Err(unsupported("a pointer can only be followed; it can't be compared or be null")),
        false => Ok(()),
    }
}
