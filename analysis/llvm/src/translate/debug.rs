//! Debug line information, which carries positions through the optimizer.

use carbon_lir::{self as lir, Position};
use inkwell::context::Context;
use inkwell::debug_info::{
    AsDIScope, DICompileUnit, DIFile, DIFlags, DIFlagsConstants, DILocation, DIScope, DWARFEmissionKind,
    DWARFSourceLanguage, DebugInfoBuilder, debug_metadata_version,
};
use inkwell::module::{FlagBehavior, Module};
use inkwell::values::FunctionValue;

use super::dwarf::DwarfScope;

/// What the positions of a function's instructions become.
pub(super) enum Scope<'a, 'ctx> {
    Lines(FunctionScope<'a, 'ctx>),
    Dwarf(DwarfScope<'a, 'ctx>),
}

/// Starts the debug information of a module.
pub(super) fn compile_unit<'ctx>(
    context: &'ctx Context,
    module: &Module<'ctx>,
    (folder, file): (&str, &str),
    kind: DWARFEmissionKind,
) -> (DebugInfoBuilder<'ctx>, DICompileUnit<'ctx>) {
    let version = context.i32_type().const_int(debug_metadata_version().into(), false);
    module.add_basic_value_flag("Debug Info Version", FlagBehavior::Warning, version);
    // DWARF has no code for Carbon. For C, debuggers leave the names of functions as they are.
    let language = DWARFSourceLanguage::C11;
    module.create_debug_info_builder(
        true,
        language,
        file,
        folder,
        "carbon-analyzer",
        false,
        "",
        0,
        "",
        kind,
        0,
        false,
        false,
        "",
        "",
    )
}

pub(super) struct DebugInfo<'ctx> {
    context: &'ctx Context,
    builder: DebugInfoBuilder<'ctx>,
    /// Positions name no file, so one stands for all.
    file: DIFile<'ctx>,
}

pub(super) struct FunctionScope<'a, 'ctx> {
    info: &'a DebugInfo<'ctx>,
    scope: DIScope<'ctx>,
}

impl<'ctx> DebugInfo<'ctx> {
    pub(super) fn new(context: &'ctx Context, module: &Module<'ctx>) -> Self {
        let (builder, unit) =
            compile_unit(context, module, ("", super::CARBON_FILE), DWARFEmissionKind::LineTablesOnly);
        Self { context, builder, file: unit.get_file() }
    }

    pub(super) fn function(&self, function: &lir::Function, declared: FunctionValue<'ctx>) -> FunctionScope<'_, 'ctx> {
        let file = self.file;
        let line = function.position.map_or(0, |position| position.line);
        let subprogram = self.builder.create_function(
            file.as_debug_info_scope(),
            &function.symbol,
            None,
            file,
            line,
            self.builder.create_subroutine_type(file, None, &[], DIFlags::ZERO),
            function.linkage.is_local(),
            true,
            line,
            DIFlags::ZERO,
            false,
        );
        declared.set_subprogram(subprogram);
        FunctionScope { info: self, scope: subprogram.as_debug_info_scope() }
    }
}

impl<'ctx> FunctionScope<'_, 'ctx> {
    /// Without a position, line 0: LLVM wants a location on every call that it might inline.
    pub(super) fn location(&self, position: Option<Position>) -> DILocation<'ctx> {
        let Position { line, column } = position.unwrap_or(Position { line: 0, column: 0 });
        self.info.builder.create_debug_location(self.info.context, line, column, self.scope, None)
    }
}
