//! The debug information that a debugger reads: lines, functions, variables and types.

use std::path::Path;

use carbon_lir::{self as lir, BodyDebug, DebugPlace, DebugShape, DebugType, DebugTypeId, ModuleDebug, Position};
use inkwell::AddressSpace;
use inkwell::attributes::AttributeLoc;
use inkwell::basic_block::BasicBlock;
use inkwell::context::Context;
use inkwell::debug_info::{
    AsDIScope, DICompileUnit, DIFile, DIFlags, DIFlagsConstants, DILocation, DIScope, DIType, DWARFEmissionKind,
    DebugInfoBuilder,
};
use inkwell::module::FlagBehavior;
use inkwell::values::{FunctionValue, PointerValue};

use super::debug::compile_unit;
use super::{Invalid, ModuleTranslator, Result, entry};
use crate::ffi::{self, ForwardType};

/// Imported C++ would raise it to 5. Then LLVM adds an index without addresses, and gdb finds no function by those.
const DWARF_VERSION: u64 = 4;
const DW_ATE_BOOLEAN: u32 = 0x02;
const DW_ATE_FLOAT: u32 = 0x04;
const DW_ATE_SIGNED: u32 = 0x05;
const DW_ATE_UNSIGNED: u32 = 0x07;
const DW_ATE_UNSIGNED_CHAR: u32 = 0x08;
const DW_OP_DEREF: i64 = 0x06;
const BIT_FIELD: DIFlags = 1 << 19;

pub(super) struct Dwarf<'a, 'ctx> {
    context: &'ctx Context,
    builder: DebugInfoBuilder<'ctx>,
    unit: DICompileUnit<'ctx>,
    source: &'a ModuleDebug,
    /// By [`DebugTypeId`].
    types: Vec<DIType<'ctx>>,
}

pub(super) struct DwarfScope<'a, 'ctx> {
    dwarf: &'a Dwarf<'a, 'ctx>,
    source: &'a BodyDebug,
    file: DIFile<'ctx>,
    function: DIScope<'ctx>,
    /// One for each variable. A local has a block of its own, so that it is shown only from its declaration on.
    scopes: Vec<DIScope<'ctx>>,
}

fn folder_and_name(path: &str) -> (&str, &str) {
    let path = Path::new(path);
    let name = path.file_name().and_then(|it| it.to_str());
    (path.parent().and_then(Path::to_str).unwrap_or_default(), name.unwrap_or_default())
}

/// Debuggers tell some numbers only by their names. Without these, gdb takes an `f128` for x86's `long double`, and lldb
/// shows a byte as a character and can't show a width that C lacks.
fn name_in_c(bits: u64, encoding: u32) -> Option<String> {
    match (encoding, bits) {
        (DW_ATE_FLOAT, 128) => Some("_Float128".to_owned()),
        (_, 16 | 32 | 64 | 128) => None,
        // lldb would pad any other width with zeros.
        (DW_ATE_SIGNED, _) if bits == 8 || bits.is_multiple_of(64) => Some(format!("_BitInt({bits})")),
        (DW_ATE_UNSIGNED, _) => Some(format!("unsigned _BitInt({bits})")),
        _ => None,
    }
}

impl<'a, 'ctx> Dwarf<'a, 'ctx> {
    pub(super) fn new(module: &ModuleTranslator<'_, 'ctx>, source: &'a ModuleDebug) -> Result<Self> {
        let context = module.context;
        let path = folder_and_name(&module.source.name);
        let (builder, unit) = compile_unit(context, &module.module, path, DWARFEmissionKind::Full);
        let version = context.i32_type().const_int(DWARF_VERSION, false);
        module.module.add_basic_value_flag("Dwarf Version", FlagBehavior::Override, version);
        // Types refer to each other in cycles, so each first refers to stand-ins for the others.
        let forward: Vec<_> = source.types.iter().map(|_| ForwardType::new(&builder, context)).collect();
        let types = forward.iter().map(ForwardType::as_type).collect();
        let mut dwarf = Dwarf { context, builder, unit, source, types };
        let described = source.types.iter().map(|ty| dwarf.describe(ty, ty.size)).collect::<Result<Vec<_>>>()?;
        // LLVM merges nodes that become equal, and frees one. The number keeps those that are referred to apart.
        let (file, scope) = (unit.get_file(), unit.as_debug_info_scope());
        let named = described.into_iter().zip(&source.types).zip(1..);
        let named = named.map(|((ty, it), number)| dwarf.builder.create_typedef(ty, &it.name, file, number, scope, 0));
        dwarf.types = named.map(|it| it.as_type()).collect();
        forward.into_iter().zip(&dwarf.types).for_each(|(forward, &ty)| forward.resolve(ty));

        for &(id, ty) in &source.globals {
            let global = entry(&module.source.globals, id.index(), id)?;
            let name = global.display_name.as_deref().unwrap_or(&global.symbol);
            let variable = dwarf.builder.create_global_variable_expression(
                scope,
                name,
                "",
                file,
                0,
                dwarf.ty(ty)?,
                false,
                None,
                None,
                0,
            );
            module.globals[id.index()].set_metadata(variable.as_metadata_value(context), context.get_kind_id("dbg"));
        }
        Ok(dwarf)
    }

    fn ty(&self, id: DebugTypeId) -> Result<DIType<'ctx>> {
        entry(&self.types, id.index(), id).copied()
    }

    /// The type, as one that takes `size` bytes.
    fn describe(&self, ty: &DebugType, size: u64) -> Result<DIType<'ctx>> {
        let builder = &self.builder;
        let (file, scope) = (self.unit.get_file(), self.unit.as_debug_info_scope());
        let basic = |bits: u64, encoding| {
            let name = name_in_c(bits, encoding);
            let made = builder.create_basic_type(name.as_ref().unwrap_or(&ty.name), bits, encoding, DIFlags::ZERO);
            made.map(|it| it.as_type()).map_err(Invalid::new)
        };
        let member = |name: &str, bits, offset: u64, flags, ty| {
            builder.create_member_type(scope, name, file, 0, bits, 0, 8 * offset, flags, ty).as_type()
        };
        let record = |members: &[DIType<'ctx>]| {
            let flags = DIFlags::ZERO;
            builder
                .create_struct_type(scope, &ty.name, file, 0, 8 * size, 0, flags, None, members, 0, None, "")
                .as_type()
        };
        Ok(match &ty.shape {
            DebugShape::Bool => basic(8, DW_ATE_BOOLEAN)?,
            DebugShape::Character => basic(8, DW_ATE_UNSIGNED_CHAR)?,
            DebugShape::Float => basic(8 * size, DW_ATE_FLOAT)?,
            &DebugShape::Int { bits, is_signed } => {
                let encoding = if is_signed { DW_ATE_SIGNED } else { DW_ATE_UNSIGNED };
                let (bits, whole) = (u64::from(bits), u64::from(bits).next_power_of_two().max(8));
                // Debuggers know an odd width only of a bit field, which has at most 64 bits.
                if whole == bits || whole > 64 && (!is_signed || bits.is_multiple_of(8)) {
                    basic(8 * size, encoding)?
                } else if whole <= 64 {
                    record(&[member("value", bits, 0, BIT_FIELD, basic(whole, encoding)?)])
                } else {
                    let low = bits - bits % 8;
                    record(&[
                        member("low", low, 0, DIFlags::ZERO, basic(low, DW_ATE_UNSIGNED)?),
                        member("high", bits % 8, low / 8, BIT_FIELD, basic(8, encoding)?),
                    ])
                }
            }
            DebugShape::Pointer(pointee) => {
                let pointee = pointee.map_or_else(|| basic(8, DW_ATE_UNSIGNED), |pointee| self.ty(pointee))?;
                builder.create_pointer_type("", pointee, 8 * size, 0, AddressSpace::default()).as_type()
            }
            &DebugShape::Array { element, length, stride } => {
                let own = entry(&self.source.types, element.index(), element)?;
                let element = if own.size == stride { self.ty(element)? } else { self.describe(own, stride)? };
                builder.create_array_type(element, 8 * size, 0, std::slice::from_ref(&(0..length as i64))).as_type()
            }
            DebugShape::Record(fields) => {
                let field = |(name, offset, id): &(String, u64, DebugTypeId)| {
                    let bits = 8 * entry(&self.source.types, id.index(), id)?.size;
                    Ok(member(name, bits, *offset, DIFlags::ZERO, self.ty(*id)?))
                };
                record(&fields.iter().map(field).collect::<Result<Vec<_>>>()?)
            }
            DebugShape::Choice(_) if size == 0 => record(&[]),
            DebugShape::Choice(names) => {
                let names: Vec<_> =
                    names.iter().zip(0..).map(|(it, n)| builder.create_enumerator(it, n, true)).collect();
                let tag = basic(8 * size, DW_ATE_UNSIGNED)?;
                builder.create_enumeration_type(scope, &ty.name, file, 0, 8 * size, 0, &names, tag).as_type()
            }
        })
    }

    pub(super) fn function(
        &'a self,
        function: &lir::Function,
        source: &'a BodyDebug,
        declared: FunctionValue<'ctx>,
    ) -> Result<DwarfScope<'a, 'ctx>> {
        let builder = &self.builder;
        let (folder, name) = folder_and_name(&source.file);
        let file = builder.create_file(name, folder);
        let parameters = source.variables.iter().filter(|it| it.parameter.is_some()).map(|it| self.ty(it.ty));
        let parameters = parameters.collect::<Result<Vec<_>>>()?;
        let result = source.result.map(|ty| self.ty(ty)).transpose()?;
        let ty = builder.create_subroutine_type(file, result, &parameters, DIFlags::ZERO);
        // With a linkage name that it can't demangle, gdb would show that instead.
        let subprogram = builder.create_function(
            file.as_debug_info_scope(),
            &function.display_name,
            Some(""),
            file,
            source.line,
            ty,
            function.linkage.is_local(),
            true,
            source.line,
            DIFlags::PROTOTYPED,
            false,
        );
        declared.set_subprogram(subprogram);
        // Where gdb doesn't know the compiler, it finds the end of a prologue by the frame pointer.
        declared.add_attribute(AttributeLoc::Function, self.context.create_string_attribute("frame-pointer", "all"));
        let function = subprogram.as_debug_info_scope();
        let mut scope = DwarfScope { dwarf: self, source, file, function, scopes: Vec::new() };
        for variable in &source.variables {
            let DebugPlace { line, column, .. } = variable.place;
            scope.scopes.push(match variable.parameter {
                Some(_) => function,
                None => {
                    builder.create_lexical_block(scope.at(variable.place)?, file, line, column).as_debug_info_scope()
                }
            });
        }
        Ok(scope)
    }
}

impl<'ctx> DwarfScope<'_, 'ctx> {
    fn at(&self, place: DebugPlace) -> Result<DIScope<'ctx>> {
        place.after.map_or(Ok(self.function), |local| entry(&self.scopes, local as usize, local).copied())
    }

    /// Without a position, that of the function.
    pub(super) fn location(&self, position: Option<Position>) -> Result<DILocation<'ctx>> {
        let place = match position {
            Some(it) => *entry(&self.source.places, (it.line as usize).wrapping_sub(1), it)?,
            None => DebugPlace { line: self.source.line, column: 0, after: None },
        };
        Ok(self.dwarf.builder.create_debug_location(
            self.dwarf.context,
            place.line,
            place.column,
            self.at(place)?,
            None,
        ))
    }

    pub(super) fn declare(&self, index: u32, slot: PointerValue<'ctx>, block: BasicBlock<'ctx>) -> Result<()> {
        let Dwarf { builder, context, .. } = self.dwarf;
        let source = entry(&self.source.variables, index as usize, index)?;
        let (scope, line) = (self.scopes[index as usize], source.place.line);
        let (name, ty, flags) = (&source.name, self.dwarf.ty(source.ty)?, DIFlags::ZERO);
        let variable = match source.parameter {
            Some(number) => builder.create_parameter_variable(scope, name, number, self.file, line, ty, true, flags),
            None => builder.create_auto_variable(scope, name, self.file, line, ty, true, flags, 0),
        };
        let expression = builder.create_expression(source.is_indirect.then_some(DW_OP_DEREF).into_iter().collect());
        let location = builder.create_debug_location(*context, line, source.place.column, scope, None);
        ffi::declare_variable(builder, (variable, expression), slot, location, block);
        Ok(())
    }
}
