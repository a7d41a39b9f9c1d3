//! Constants.

use carbon_lir::Constant;
use inkwell::types::BasicTypeEnum;
use inkwell::values::{BasicValueEnum, IntValue};

use super::{Invalid, ModuleTranslator, Result, entry};
use crate::ffi;

impl<'ctx> ModuleTranslator<'_, 'ctx> {
    pub(super) fn constant(&self, constant: &Constant) -> Result<BasicValueEnum<'ctx>> {
        Ok(match constant {
            Constant::Int { bits, words } => self.int_constant(*bits, words)?.into(),
            Constant::Float { kind, bits } => {
                let encoding = self.int_constant(kind.bits(), &[*bits as u64, (bits >> 64) as u64])?;
                ffi::const_float_from_bits(encoding, self.float_type(*kind)).into()
            }
            Constant::Null => self.pointer_type().const_null().into(),
            Constant::Poison(ty) => ffi::poison(self.ty(ty)?),
            Constant::Zero(ty) => self.ty(ty)?.const_zero(),
            Constant::Struct(fields) => self.context.const_struct(&self.constants(fields)?, false).into(),
            Constant::Array { element, items } => array(self.ty(element)?, &self.constants(items)?)?,
            Constant::Global { global, offset } => {
                let base = entry(&self.globals, global.index(), global)?.as_pointer_value();
                let address = ffi::const_offset(self.context, base, *offset);
                let ty = self.pointer_type();
                if address.get_type() == ty { address } else { address.const_address_space_cast(ty) }.into()
            }
            Constant::Function(function) => self.function(*function)?.as_global_value().as_pointer_value().into(),
        })
    }

    fn constants(&self, constants: &[Constant]) -> Result<Vec<BasicValueEnum<'ctx>>> {
        constants.iter().map(|constant| self.constant(constant)).collect()
    }

    fn int_constant(&self, bits: u32, words: &[u64]) -> Result<IntValue<'ctx>> {
        let ty = self.int_type(bits)?;
        Ok(if words.is_empty() { ty.const_zero() } else { ty.const_int_arbitrary_precision(words) })
    }
}

pub(super) fn array<'ctx>(
    element: BasicTypeEnum<'ctx>,
    items: &[BasicValueEnum<'ctx>],
) -> Result<BasicValueEnum<'ctx>> {
    let array = ffi::const_array(element, items);
    array.map(Into::into).ok_or_else(|| Invalid(format!("an item of a constant array is not of type {element}")))
}
