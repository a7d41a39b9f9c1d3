//! Puts custom RISC-V instructions in place of the code that they compute.

mod pattern;

use std::collections::HashMap;

use carbon_lir::{self as lir, BoundInstruction, OptLevel, Request, WorkerError};
use inkwell::attributes::AttributeLoc;
use inkwell::module::Module;
use inkwell::types::{BasicType, BasicTypeEnum};
use inkwell::values::{BasicValue, BasicValueEnum, InstructionValue};

use self::pattern::{Pattern, callee, operands};
use crate::compile::{attribute, failed};
use crate::optimizer::Optimizer;
use crate::{ffi, machine, translate};

/// Definitions change as they are typed, and the old ones are of no more use.
const MAX_REMEMBERED: usize = 256;

/// Remembers the pattern of each definition, because finding it takes a run of the optimizer.
#[derive(Default)]
pub struct Patterns(HashMap<lir::Module, Option<Pattern>>);

pub struct Selector<'a> {
    instructions: &'a [BoundInstruction],
    /// The largest first.
    patterns: Vec<(&'a BoundInstruction, &'a Pattern)>,
    register_bits: u32,
}

impl Patterns {
    pub fn selector<'a>(&'a mut self, request: &'a Request) -> Result<Selector<'a>, WorkerError> {
        if self.0.len() > MAX_REMEMBERED {
            self.0.clear();
        }
        for BoundInstruction { definition, .. } in &request.instructions {
            if !self.0.contains_key(definition) {
                self.0.insert(definition.clone(), pattern_of(definition, &request.machine)?);
            }
        }
        let with_pattern = |bound: &'a BoundInstruction| Some((bound, self.0[&bound.definition].as_ref()?));
        let mut patterns: Vec<_> = request.instructions.iter().filter_map(with_pattern).collect();
        patterns.sort_by_key(|(_, pattern)| std::cmp::Reverse(pattern.size()));
        let register_bits = 8 * request.machine.target.pointer_size();
        Ok(Selector { instructions: &request.instructions, patterns, register_bits })
    }
}

/// Optimized code is in a canonical form, so the pattern is taken from optimized code too.
fn pattern_of(definition: &lir::Module, machine: &lir::Machine) -> Result<Option<Pattern>, WorkerError> {
    let context = ffi::new_context();
    let llvm_machine = machine::create_unchecked(machine, OptLevel::O2)?;
    let options = translate::Options { debug_info: false, hides_plumbing: false, init_array: false };
    let module = translate::verified(&context, definition, &machine.target, &llvm_machine, options)?;
    Optimizer { machine: &llvm_machine, level: OptLevel::O2 }.optimize(&module)?;
    Ok(definition.functions.first().and_then(|function| Pattern::of(module.get_function(&function.symbol)?)))
}

impl Selector<'_> {
    /// Comes before inlining, which would hide the calls.
    pub fn replace_calls(&self, module: &Module) -> Result<(), WorkerError> {
        if self.instructions.is_empty() {
            return Ok(());
        }
        for call in instructions(module) {
            let Some(symbol) = callee(call) else { continue };
            let defines = |bound: &&BoundInstruction| bound.definition.functions[0].symbol == symbol;
            for bound in self.instructions.iter().filter(defines) {
                if self.replace(module, call, bound, &operands(call))? {
                    call.erase_from_basic_block();
                    break;
                }
            }
        }
        Ok(())
    }

    pub fn replace_patterns(&self, module: &Module) -> Result<(), WorkerError> {
        if self.patterns.is_empty() {
            return Ok(());
        }
        // Uses come before their operands, so the outermost match wins, and what it leaves unused is seen later.
        for root in instructions(module).into_iter().rev().filter(|&it| pattern::is_pure(it)) {
            for (bound, pattern) in &self.patterns {
                if let Some(arguments) = root.get_first_use().and_then(|_| pattern.arguments_at(root)) {
                    self.replace(module, root, bound, &arguments)?;
                }
            }
            if root.get_first_use().is_none() {
                root.erase_from_basic_block();
            }
        }
        Ok(())
    }

    /// Has the users of `old` take the instruction's result instead, unless its immediate can't be encoded.
    fn replace<'ctx>(
        &self,
        module: &Module<'ctx>,
        old: InstructionValue<'ctx>,
        bound: &BoundInstruction,
        arguments: &[BasicValueEnum<'ctx>],
    ) -> Result<bool, WorkerError> {
        let instruction = &bound.instruction;
        let mut arguments: Vec<_> = arguments.iter().copied().zip(bound.signs.iter().copied()).collect();
        let immediate = match instruction.immediate {
            Some(field) => arguments.pop().and_then(constant).filter(|value| field.range().contains(value)),
            None => Some(0),
        };
        let (Some(immediate), Ok(result)) = (immediate, BasicTypeEnum::try_from(old.get_type())) else {
            return Ok(false);
        };

        let context = module.get_context();
        let builder = context.create_builder();
        builder.position_before(&old);
        let register = if self.register_bits == 32 { context.i32_type() } else { context.i64_type() };
        let cast = |value: BasicValueEnum<'ctx>, to, is_signed| match value {
            BasicValueEnum::IntValue(int) => builder.build_int_cast_sign_flag(int, to, is_signed, "").map(Into::into),
            _ => Ok(value),
        };
        let inputs = arguments.into_iter().map(|(value, is_signed)| cast(value, register, is_signed));
        let inputs: Vec<BasicValueEnum> = inputs.collect::<Result<_, _>>().map_err(failed)?;
        let types: Vec<_> = inputs.iter().map(|input| input.get_type().into()).collect();
        let ty = if result.is_int_type() { register.fn_type(&types, false) } else { result.fn_type(&types, false) };
        let classes: Vec<_> = instruction.registers.iter().map(|it| if it.is_float { "f" } else { "r" }).collect();
        let text = instruction.inline_assembly(immediate);
        let constraints = format!("={}", classes.join(","));
        let has_side_effects = false;
        let aligns_stack = false;
        let can_throw = false;
        let assembly =
            context.create_inline_asm(ty, text, constraints, has_side_effects, aligns_stack, None, can_throw);
        let inputs: Vec<_> = inputs.into_iter().map(Into::into).collect();
        let call = builder.build_indirect_call(ty, assembly, &inputs, "").map_err(failed)?;
        // `memory` with the value 0 is `memory(none)`. The optimizer may then share, move or drop the instruction.
        for name in ["nounwind", "willreturn", "memory"] {
            call.add_attribute(AttributeLoc::Function, attribute(module, name));
        }
        let mut new = call.try_as_basic_value().unwrap_basic();
        if let BasicTypeEnum::IntType(result) = result {
            let is_signed = false;
            new = cast(new, result, is_signed).map_err(failed)?;
        }
        Ok(new.as_instruction_value().inspect(|new| old.replace_all_uses_with(new)).is_some())
    }
}

fn constant((value, is_signed): (BasicValueEnum, bool)) -> Option<i64> {
    let BasicValueEnum::IntValue(int) = value else { return None };
    if is_signed { int.get_sign_extended_constant() } else { int.get_zero_extended_constant()?.try_into().ok() }
}

fn instructions<'ctx>(module: &Module<'ctx>) -> Vec<InstructionValue<'ctx>> {
    let blocks = module.get_functions().flat_map(|function| function.get_basic_blocks());
    blocks.flat_map(|block| block.get_instructions()).collect()
}
