//! Types, and checked views of values as one kind of type.

use std::num::NonZeroU32;

use carbon_lir::{FloatKind, Layout, Signature, Type};
use inkwell::types::{BasicType, BasicTypeEnum, FloatType, FunctionType, IntType, PointerType};
use inkwell::values::{BasicValueEnum, FloatValue, IntValue, PointerValue};

use super::{Invalid, ModuleTranslator, Result};
use crate::ffi;

impl<'ctx> ModuleTranslator<'_, 'ctx> {
    pub(super) fn ty(&self, ty: &Type) -> Result<BasicTypeEnum<'ctx>> {
        Ok(match ty {
            Type::Int(bits) => self.int_type(*bits)?.into(),
            Type::Float(kind) => self.float_type(*kind).into(),
            Type::Pointer => self.pointer_type().into(),
            Type::Struct(fields) => {
                let fields = fields.iter().map(|field| self.ty(field)).collect::<Result<Vec<_>>>()?;
                self.context.struct_type(&fields, false).into()
            }
            Type::Array { element, length } => ffi::array_type(self.ty(element)?, *length).into(),
        })
    }

    pub(super) fn int_type(&self, bits: u32) -> Result<IntType<'ctx>> {
        NonZeroU32::new(bits)
            .and_then(|bits| self.context.custom_width_int_type(bits).ok())
            .ok_or_else(|| Invalid(format!("LLVM has no integer of {bits} bits")))
    }

    /// The type that an integer is loaded and stored as.
    pub(super) fn stored_type(&self, ty: IntType<'ctx>) -> Result<IntType<'ctx>> {
        // A byte would need a capability. `vulkan` finds room for the bit.
        if self.target.is_vulkan() {
            return Ok(ty);
        }
        self.int_type(8 * self.target.odd_integers.size_and_align(ty.get_bit_width()).0)
    }

    pub(super) fn float_type(&self, kind: FloatKind) -> FloatType<'ctx> {
        match kind {
            FloatKind::F16 => self.context.f16_type(),
            FloatKind::F32 => self.context.f32_type(),
            FloatKind::F64 => self.context.f64_type(),
            FloatKind::F128 => self.context.f128_type(),
        }
    }

    pub(super) fn pointer_type(&self) -> PointerType<'ctx> {
        self.context.ptr_type(self.pointer_space())
    }

    /// The integer type that is as wide as a pointer.
    pub(super) fn size_type(&self) -> IntType<'ctx> {
        self.context.ptr_sized_int_type(&self.target_data, None)
    }

    pub(super) fn bytes_type(&self, length: u64) -> BasicTypeEnum<'ctx> {
        ffi::array_type(self.context.i8_type().into(), length).into()
    }

    /// A type that covers the whole object.
    pub(super) fn object_type(&self, layout: &Layout) -> Result<BasicTypeEnum<'ctx>> {
        let ty = self.ty(&layout.ty)?;
        Ok(if self.target_data.get_abi_size(&ty) >= layout.size { ty } else { self.bytes_type(layout.size) })
    }

    pub(super) fn function_type(&self, signature: &Signature) -> Result<FunctionType<'ctx>> {
        let parameters = signature.argument_types().map(|ty| Ok(self.ty(ty)?.into())).collect::<Result<Vec<_>>>()?;
        Ok(match &signature.result {
            Some(result) => self.ty(result)?.fn_type(&parameters, false),
            None => self.context.void_type().fn_type(&parameters, false),
        })
    }
}

pub(super) fn alignment(align: u32) -> Result<u32> {
    if align.is_power_of_two() {
        Ok(align)
    } else {
        Err(Invalid(format!("the alignment {align} is not a power of two")))
    }
}

pub(super) fn mismatch(expected: impl std::fmt::Display, found: BasicTypeEnum<'_>) -> Invalid {
    Invalid(format!("expected {expected}, found {found}"))
}

pub(super) fn of_type<'ctx>(value: BasicValueEnum<'ctx>, ty: BasicTypeEnum<'ctx>) -> Result<BasicValueEnum<'ctx>> {
    if value.get_type() == ty { Ok(value) } else { Err(mismatch(ty, value.get_type())) }
}

pub(super) fn int(value: BasicValueEnum<'_>) -> Result<IntValue<'_>> {
    value.try_into().map_err(|()| mismatch("an integer", value.get_type()))
}

pub(super) fn float(value: BasicValueEnum<'_>) -> Result<FloatValue<'_>> {
    value.try_into().map_err(|()| mismatch("a float", value.get_type()))
}

pub(super) fn pointer(value: BasicValueEnum<'_>) -> Result<PointerValue<'_>> {
    value.try_into().map_err(|()| mismatch("a pointer", value.get_type()))
}
