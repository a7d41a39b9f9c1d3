//! Translates low-level IR into an LLVM module.
//!
//! Whatever would crash LLVM or inkwell is checked here; the rest is left to LLVM's verifier.

mod bits;
mod body;
mod builtin;
mod checks;
mod constant;
mod debug;
mod dwarf;
mod global;
mod memory;
mod shader;
mod spirv;
mod types;

use std::fmt::Display;

use carbon_lir::{self as lir, WorkerError};
use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::builder::{Builder, BuilderError};
use inkwell::context::Context;
use inkwell::module::{Linkage, Module};
use inkwell::targets::{TargetData, TargetMachine};
use inkwell::types::{AnyType, BasicType, BasicTypeEnum};
use inkwell::values::{BasicValueEnum, FunctionValue, GlobalValue};

use self::debug::{DebugInfo, Scope};
use self::dwarf::Dwarf;
pub use self::shader::{bind, memory_symbol, shader_operations};
use crate::compile::{attribute, set_target};

/// The one file that the debug information names for all positions in Carbon.
pub const CARBON_FILE: &str = "source";

/// Why a module makes no sense.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Invalid(String);

impl Invalid {
    fn new(problem: impl Display) -> Self {
        Self(problem.to_string())
    }

    fn within(self, symbol: &str) -> Self {
        Self(format!("in `{symbol}`: {self}"))
    }
}

impl From<BuilderError> for Invalid {
    fn from(error: BuilderError) -> Self {
        Self::new(error)
    }
}

type Result<T> = std::result::Result<T, Invalid>;

fn entry<T>(table: &[T], index: usize, id: impl std::fmt::Debug) -> Result<&T> {
    table.get(index).ok_or_else(|| Invalid(format!("{id:?} does not exist")))
}

struct ModuleTranslator<'a, 'ctx> {
    context: &'ctx Context,
    source: &'a lir::Module,
    target: &'a lir::Target,
    module: Module<'ctx>,
    target_data: TargetData,
    functions: Vec<FunctionValue<'ctx>>,
    globals: Vec<GlobalValue<'ctx>>,
}

#[derive(Clone, Copy)]
pub struct Options {
    pub debug_info: bool,
    /// Leaves plumbing without positions, so that its code has that of the call once it is inlined.
    pub hides_plumbing: bool,
    /// Lists the constructors in the section `.init_array`. Through LLVM's C interface, `llvm.global_ctors` becomes
    /// the obsolete `.ctors`, which LLD never runs.
    pub init_array: bool,
}

pub fn verified<'ctx>(
    context: &'ctx Context,
    source: &lir::Module,
    target: &lir::Target,
    machine: &TargetMachine,
    options: Options,
) -> std::result::Result<Module<'ctx>, WorkerError> {
    let invalid = |problem: String| WorkerError::InvalidModule { module: source.name.clone(), problem };
    let module = module(context, source, target, machine, options).map_err(|error| invalid(error.to_string()))?;
    module.verify().map_err(|error| invalid(error.to_string_lossy().trim_end().to_owned()))?;
    Ok(module)
}

fn module<'ctx>(
    context: &'ctx Context,
    source: &lir::Module,
    target: &lir::Target,
    machine: &TargetMachine,
    options: Options,
) -> Result<Module<'ctx>> {
    let module = context.create_module(&source.name);
    set_target(&module, machine);
    let target_data = machine.get_target_data();
    let mut translator =
        ModuleTranslator { context, source, target, module, target_data, functions: Vec::new(), globals: Vec::new() };
    for function in &source.functions {
        let declared = translator.declare_function(function).map_err(|error| error.within(&function.symbol))?;
        translator.functions.push(declared);
    }
    for global in &source.globals {
        let declared = translator.declare_global(global).map_err(|error| error.within(&global.symbol))?;
        if target.is_vulkan() {
            // By this, `vulkan` finds its contents.
            declared.set_name(&format!("constant.{}", translator.globals.len()));
        }
        translator.globals.push(declared);
    }
    for (global, &declared) in source.globals.iter().zip(&translator.globals) {
        translator.define_global(global, declared).map_err(|error| error.within(&global.symbol))?;
    }
    translator.list_constructors(options.init_array)?;
    translator.define_functions(options)?;
    source.kernel.map(|kernel| translator.define_kernel(kernel)).transpose()?;
    source.shader.map(|shader| translator.define_shader(shader)).transpose()?;
    Ok(translator.module)
}

impl<'ctx> ModuleTranslator<'_, 'ctx> {
    fn declare_function(&self, function: &lir::Function) -> Result<FunctionValue<'ctx>> {
        let declared = self.module.add_function(&function.symbol, self.function_type(&function.signature)?, None);
        link_as(declared.as_global_value(), &function.symbol, function.body.as_ref().map(|_| function.linkage))?;
        declared.set_call_conventions(self.calling_convention());
        if let Some(sret) = self.return_slot_attribute(&function.signature)? {
            declared.add_attribute(AttributeLoc::Param(0), sret);
        }
        if function.body.is_some() {
            declared.add_attribute(AttributeLoc::Function, attribute(&self.module, "nounwind"));
            if self.source.is_checked {
                // Otherwise the optimizer drops the crash at a pointer that it knows to be null.
                declared.add_attribute(AttributeLoc::Function, attribute(&self.module, "null_pointer_is_valid"));
            }
        }
        for (extension, index) in function.c_extensions.iter().flatten().zip(0..) {
            let name = match extension {
                lir::Extension::None => continue,
                lir::Extension::Sign => "signext",
                lir::Extension::Zero => "zeroext",
            };
            declared.add_attribute(AttributeLoc::Param(index), attribute(&self.module, name));
        }
        if function.always_inline {
            declared.add_attribute(AttributeLoc::Function, attribute(&self.module, "alwaysinline"));
        }
        Ok(declared)
    }

    fn define_functions(&self, options: Options) -> Result<()> {
        // Dropping them finishes the metadata.
        let lines = options.debug_info.then(|| DebugInfo::new(self.context, &self.module));
        let dwarf = self.source.debug.as_ref().map(|debug| Dwarf::new(self, debug)).transpose()?;
        for (function, &declared) in self.source.functions.iter().zip(&self.functions) {
            let Some(body) = &function.body else { continue };
            let scope = match (&dwarf, &body.debug, &lines) {
                (Some(dwarf), Some(debug), _) => Some(Scope::Dwarf(dwarf.function(function, debug, declared)?)),
                (None, _, Some(lines)) if !(options.hides_plumbing && function.is_plumbing) => {
                    Some(Scope::Lines(lines.function(function, declared)))
                }
                _ => None,
            };
            body::translate(self, body, declared, scope).map_err(|error| error.within(&function.symbol))?;
        }
        Ok(())
    }

    fn return_slot_attribute(&self, signature: &lir::Signature) -> Result<Option<Attribute>> {
        let Some(slot) = &signature.return_slot else { return Ok(None) };
        let ty = self.object_type(slot)?.as_any_type_enum();
        Ok(Some(self.context.create_type_attribute(Attribute::get_named_enum_kind_id("sret"), ty)))
    }

    fn function(&self, id: lir::FunctionId) -> Result<FunctionValue<'ctx>> {
        entry(&self.functions, id.index(), id).copied()
    }
}

/// `definition` is `None` for a declaration.
fn link_as(value: GlobalValue<'_>, symbol: &str, definition: Option<lir::Linkage>) -> Result<()> {
    let linkage = definition.unwrap_or_default();
    // LLVM silently renames a second use of a symbol.
    if !linkage.is_local() && value.get_name().to_bytes() != symbol.as_bytes() {
        return Err(Invalid::new("the symbol is declared twice"));
    }
    value.set_linkage(match linkage {
        lir::Linkage::External => Linkage::External,
        lir::Linkage::Internal => Linkage::Internal,
        lir::Linkage::Private => Linkage::Private,
        lir::Linkage::LinkOnceOdr => Linkage::LinkOnceODR,
        lir::Linkage::WeakOdr => Linkage::WeakODR,
        lir::Linkage::AvailableExternally => Linkage::AvailableExternally,
    });
    Ok(())
}

/// Calls a function that is defined elsewhere, and declares it if this is its first call.
pub fn call_by_name<'ctx>(
    module: &Module<'ctx>,
    builder: &Builder<'ctx>,
    name: &str,
    arguments: &[BasicValueEnum<'ctx>],
    result: Option<BasicTypeEnum<'ctx>>,
) -> std::result::Result<Option<BasicValueEnum<'ctx>>, BuilderError> {
    let function = module.get_function(name).unwrap_or_else(|| {
        let types: Vec<_> = arguments.iter().map(|it| it.get_type().into()).collect();
        let ty = result.map_or(module.get_context().void_type().fn_type(&types, false), |it| it.fn_type(&types, false));
        module.add_function(name, ty, None)
    });
    let arguments: Vec<_> = arguments.iter().map(|&it| it.into()).collect();
    Ok(builder.build_call(function, &arguments, "")?.try_as_basic_value().basic())
}
