//! What OpenCL adds: address spaces, calling conventions and kernels.
//!
//! Carbon's pointers don't say where they point, so all are generic, and each object's address is cast to that.

use carbon_lir::{Architecture, Kernel, Type};
use inkwell::AddressSpace;
use inkwell::attributes::AttributeLoc;
use inkwell::module::Linkage;
use inkwell::values::{BasicMetadataValueEnum, BasicValueEnum};

use super::{Invalid, ModuleTranslator, Result, entry};
use crate::compile::attribute;

const CROSS_WORKGROUP: u16 = 1;
const GENERIC: u16 = 4;
const FUNCTION_CONVENTION: u32 = 75;
const KERNEL_CONVENTION: u32 = 76;

impl<'ctx> ModuleTranslator<'_, 'ctx> {
    fn is_opencl(&self) -> bool {
        self.target.architecture() == Architecture::Spirv64
    }

    pub(super) fn pointer_space(&self) -> AddressSpace {
        if self.is_opencl() { GENERIC.into() } else { AddressSpace::default() }
    }

    pub(super) fn global_space(&self) -> AddressSpace {
        if self.is_opencl() { CROSS_WORKGROUP.into() } else { AddressSpace::default() }
    }

    pub(super) fn calling_convention(&self) -> u32 {
        if self.is_opencl() { FUNCTION_CONVENTION } else { 0 }
    }

    /// Defines an entry point, named as in the source, that passes its buffers on to the function.
    pub(super) fn define_kernel(&self, kernel: Kernel) -> Result<()> {
        let source = entry(&self.source.functions, kernel.function.index(), kernel.function)?;
        let function = self.function(kernel.function)?;
        function.set_linkage(Linkage::Internal);
        function.add_attribute(AttributeLoc::Function, attribute(&self.module, "alwaysinline"));
        let parameter = |ty: &Type| match ty {
            Type::Pointer => Ok(self.context.ptr_type(self.global_space()).into()),
            _ => self.ty(ty).map(Into::into),
        };
        let parameters = source.signature.argument_types().map(parameter).collect::<Result<Vec<_>>>()?;
        let ty = self.context.void_type().fn_type(&parameters, false);
        let entry_point = self.module.add_function(&source.display_name, ty, None);
        entry_point.set_call_conventions(KERNEL_CONVENTION);
        let size = kernel.workgroup_size.map(|count| self.context.i32_type().const_int(count.into(), false).into());
        let kind = self.context.get_kind_id("reqd_work_group_size");
        entry_point.as_global_value().set_metadata(self.context.metadata_node(&size), kind);

        let builder = self.context.create_builder();
        builder.position_at_end(self.context.append_basic_block(entry_point, "entry"));
        let mut arguments: Vec<BasicMetadataValueEnum> = Vec::new();
        for (own, inner) in entry_point.get_param_iter().zip(function.get_param_iter()) {
            own.set_name(inner.get_name().to_str().map_err(Invalid::new)?);
            arguments.push(match own {
                BasicValueEnum::PointerValue(buffer) => {
                    builder.build_address_space_cast(buffer, self.pointer_type(), "")?.into()
                }
                _ => own.into(),
            });
        }
        builder.build_call(function, &arguments, "")?.set_call_convention(FUNCTION_CONVENTION);
        builder.build_return(None)?;
        Ok(())
    }
}
