//! Stack objects, addresses, loads and stores.

use carbon_lir::{OddIntegers, Slot};
use inkwell::types::{BasicTypeEnum, IntType};
use inkwell::values::{BasicValue, BasicValueEnum, InstructionValue, IntValue, PointerValue};

use super::body::BodyTranslator;
use super::types::alignment;
use super::{Invalid, Result};
use crate::ffi;

impl<'ctx> BodyTranslator<'_, 'ctx> {
    pub(super) fn allocate(&self, slot: &Slot) -> Result<PointerValue<'ctx>> {
        let address = self.builder.build_alloca(self.module.object_type(&slot.layout)?, &slot.name)?;
        set_alignment(address.as_instruction(), slot.layout.align)?;
        let ty = self.module.pointer_type();
        Ok(if address.get_type() == ty { address } else { self.builder.build_address_space_cast(address, ty, "")? })
    }

    pub(super) fn load(
        &self,
        ty: BasicTypeEnum<'ctx>,
        address: PointerValue<'ctx>,
        align: u32,
    ) -> Result<BasicValueEnum<'ctx>> {
        let stored_type = match ty {
            BasicTypeEnum::IntType(ty) => self.module.stored_type(ty)?.into(),
            _ => ty,
        };
        let stored = self.builder.build_load(stored_type, address, "")?;
        set_alignment(stored.as_instruction_value(), align)?;
        match (stored, ty) {
            (BasicValueEnum::IntValue(stored), BasicTypeEnum::IntType(ty)) => {
                Ok(self.resize_unsigned(stored, ty)?.into())
            }
            _ => Ok(stored),
        }
    }

    pub(super) fn store(
        &self,
        address: PointerValue<'ctx>,
        value: BasicValueEnum<'ctx>,
        align: u32,
        is_signed: bool,
    ) -> Result<()> {
        let is_signed = is_signed && self.module.target.odd_integers == OddIntegers::Extended;
        let stored = match value {
            BasicValueEnum::IntValue(int) => {
                self.resize(int, self.module.stored_type(int.get_type())?, is_signed)?.into()
            }
            _ => value,
        };
        set_alignment(Some(self.builder.build_store(address, stored)?), align)
    }

    pub(super) fn copy(
        &self,
        destination: PointerValue<'ctx>,
        source: PointerValue<'ctx>,
        size: u64,
        align: u32,
    ) -> Result<()> {
        let size = self.module.size_type().const_int(size, false);
        let align = alignment(align)?;
        self.builder.build_memcpy(destination, align, source, align, size)?;
        Ok(())
    }

    pub(super) fn field_address(&self, base: PointerValue<'ctx>, offset: u64) -> Result<PointerValue<'ctx>> {
        if offset == 0 {
            return Ok(base);
        }
        let offset = self.module.size_type().const_int(offset, false);
        Ok(ffi::step(&self.builder, self.module.context.i8_type().into(), base, offset, "")?)
    }

    pub(super) fn element_address(
        &self,
        base: PointerValue<'ctx>,
        index: IntValue<'ctx>,
        index_is_signed: bool,
        stride: u64,
    ) -> Result<PointerValue<'ctx>> {
        // `getelementptr` sign-extends a narrow index by itself.
        let index = if index_is_signed { index } else { self.resize_unsigned(index, self.module.size_type())? };
        let element = if stride == 1 { self.module.context.i8_type().into() } else { self.module.bytes_type(stride) };
        Ok(ffi::step(&self.builder, element, base, index, "")?)
    }

    /// Truncates or extends an integer.
    pub(super) fn resize(&self, value: IntValue<'ctx>, to: IntType<'ctx>, is_signed: bool) -> Result<IntValue<'ctx>> {
        Ok(self.builder.build_int_cast_sign_flag(value, to, is_signed, "")?)
    }

    /// Truncates an integer, or extends it with zeros.
    pub(super) fn resize_unsigned(&self, value: IntValue<'ctx>, to: IntType<'ctx>) -> Result<IntValue<'ctx>> {
        let is_signed = false;
        self.resize(value, to, is_signed)
    }
}

fn set_alignment(instruction: Option<InstructionValue<'_>>, align: u32) -> Result<()> {
    let align = alignment(align)?;
    instruction.map_or(Ok(()), |instruction| instruction.set_alignment(align).map_err(Invalid::new))
}
