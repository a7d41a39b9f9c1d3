//! Turns the objects of a shader into arrays of words.
//!
//! If an object is only ever read and written as one type, that is its word. Otherwise its words are `i32`s, of which a
//! wider number takes two, and a narrower one some bits.

use std::collections::HashMap;

use carbon_lir::{self as lir, Constant, Contents, ShaderMemory, ShaderOperation, WorkerError};
use inkwell::GlobalVisibility;
use inkwell::builder::{Builder, BuilderError};
use inkwell::module::{Linkage, Module};
use inkwell::targets::TargetData;
use inkwell::types::{BasicType, BasicTypeEnum, IntType};
use inkwell::values::{
    BasicValue, BasicValueEnum, FunctionValue, InstructionOpcode, InstructionValue, IntValue, PointerValue,
};

use super::addresses::{Offsets, operand, root_of, unsupported};
use crate::compile::{failed, link_text};
use crate::ffi;
use crate::translate::{bind, call_by_name, memory_symbol, shader_operations};

const WORKGROUP_SPACE: u16 = 3;
const PRIVATE_SPACE: u16 = 10;
const BUFFER_SPACE: u16 = 11;
const PUSH_CONSTANT_SPACE: u16 = 13;
const STORAGE_BUFFER_CLASS: u32 = 12;
const WORD_BYTES: u64 = 4;
/// Hides each index from the optimizer, which would take the address of an array for that of its first word.
const VEIL: &str = "veil.index";

/// A load or a store.
struct Access<'ctx> {
    instruction: InstructionValue<'ctx>,
    address: PointerValue<'ctx>,
    ty: BasicTypeEnum<'ctx>,
    stored: Option<BasicValueEnum<'ctx>>,
}

/// What a load gives, and nothing for a store.
type Loaded<'ctx> = Result<Option<BasicValueEnum<'ctx>>, BuilderError>;

/// Where the words of an object are.
enum Home<'ctx> {
    /// An array, within so many structs.
    Variable(PointerValue<'ctx>, (BasicTypeEnum<'ctx>, usize)),
    /// The function with this name gives the address of each.
    Buffer(String),
}

struct Words<'a, 'ctx> {
    module: &'a Module<'ctx>,
    builder: &'a Builder<'ctx>,
    home: Home<'ctx>,
    word: BasicTypeEnum<'ctx>,
    int: IntType<'ctx>,
}

pub fn use_words<'ctx>(
    module: &Module<'ctx>,
    function: FunctionValue<'ctx>,
    source: &lir::Module,
    target_data: &TargetData,
) -> Result<(), WorkerError> {
    let context = module.get_context();
    let int = context.i32_type();
    let builder = context.create_builder();
    let mut offsets = Offsets { builder: context.create_builder(), ty: int, target_data, known: HashMap::new() };
    function.get_first_basic_block().inspect(|&entry| offsets.builder.position_at_end(entry));
    let mut definitions = String::new();
    let mut replacements = Vec::new();
    for (root, accesses) in accesses_by_root(function)? {
        let size_of = |access: &Access| target_data.get_abi_size(&access.ty);
        let first = &accesses[0];
        // A constant's words are made from its bytes.
        let is_constant = module.get_globals().any(|it| it.as_pointer_value() == root && it.is_constant());
        let is_uniform = !is_constant && size_of(first) >= WORD_BYTES && accesses.iter().all(|it| it.ty == first.ty);
        let word = if is_uniform { first.ty } else { int.into() };
        let word_bytes = target_data.get_abi_size(&word);
        let unit = if accesses.iter().any(|it| size_of(it) < WORD_BYTES) { 1 } else { word_bytes };
        let is_written = accesses.iter().any(|it| it.stored.is_some());
        let array = |bytes: u64| ffi::array_type(word, bytes.div_ceil(word_bytes).max(1)).as_basic_type_enum();
        let name = root.get_name().to_string_lossy().into_owned();
        let global = |ty: BasicTypeEnum<'ctx>, space: u16, initializer: Option<BasicValueEnum<'ctx>>| {
            let global = module.add_global(ty, Some(space.into()), &format!("{name}.words"));
            match initializer {
                Some(initializer) => {
                    global.set_initializer(&initializer);
                    global.set_linkage(Linkage::Internal);
                }
                // Otherwise it would be imported, which Vulkan can't do.
                None => global.set_visibility(GlobalVisibility::Hidden),
            }
            global.as_pointer_value()
        };
        let home = match (root.as_instruction(), memory_named(source, &name)) {
            (Some(slot), _) if let Ok(ty) = slot.get_allocated_type() => {
                let ty = array(target_data.get_abi_size(&ty));
                builder.position_before(&slot);
                Home::Variable(builder.build_alloca(ty, &format!("{name}.words")).map_err(failed)?, (ty, 0))
            }
            (None, Some(ShaderMemory::Buffer(binding))) => {
                definitions += &buffer_definition(&name, binding, word, is_written);
                Home::Buffer(format!("{name}.word"))
            }
            (None, Some(ShaderMemory::PushConstants { .. })) if is_written => {
                return Err(unsupported("the push constants can only be read"));
            }
            (None, Some(ShaderMemory::PushConstants { size })) => {
                let ty = context.struct_type(&[array(size)], true).into();
                Home::Variable(global(ty, PUSH_CONSTANT_SPACE, None), (ty, 1))
            }
            (None, Some(ShaderMemory::Workgroup { size, .. })) => {
                let undefined = array(size).into_array_type().get_undef().into();
                Home::Variable(global(array(size), WORKGROUP_SPACE, Some(undefined)), (array(size), 0))
            }
            (None, None) if let Some(words) = constant_words(source, root, module) => {
                let words =
                    int.const_array(&words.iter().map(|&it| int.const_int(it.into(), false)).collect::<Vec<_>>());
                let ty = words.get_type().into();
                Home::Variable(global(ty, PRIVATE_SPACE, Some(words.into())), (ty, 0))
            }
            _ => return Err(unsupported("a pointer can't be null, or be kept in an array or a buffer")),
        };
        let words = Words { module, builder: &builder, home, word, int };
        for access in &accesses {
            let offset = offsets.of(access.address, unit)?;
            builder.position_before(&access.instruction);
            let loaded = words.repeat(access, size_of(access), offset, unit).map_err(failed)?;
            replacements.push((access.instruction, loaded.and_then(|it| it.as_instruction_value())));
        }
    }
    // Until now, the old loads were what stored values and offsets were computed from.
    for (old, new) in replacements {
        new.inspect(|new| old.replace_all_uses_with(new));
        old.erase_from_basic_block();
    }
    link_text(module, &definitions)
}

/// Gives the indexes back, once nothing optimizes them any more.
pub fn unveil(module: &Module) -> Result<(), WorkerError> {
    let Some(veil) = module.get_function(VEIL) else { return Ok(()) };
    while let Some(used) = veil.as_global_value().as_pointer_value().get_first_use() {
        let veiled = used.get_user().into_int_value();
        let call = veiled.as_instruction().ok_or_else(|| failed("an index is veiled by no instruction"))?;
        veiled.replace_all_uses_with(operand(call, 0)?.into_int_value());
        call.erase_from_basic_block();
    }
    Ok(())
}

/// In the order of their first uses. Inputs and outputs, which have address spaces of their own, are left out.
fn accesses_by_root(function: FunctionValue<'_>) -> Result<Vec<(PointerValue<'_>, Vec<Access<'_>>)>, WorkerError> {
    let mut all: Vec<(PointerValue, Vec<Access>)> = Vec::new();
    for instruction in function.get_basic_block_iter().flat_map(|block| block.get_instructions()) {
        let (address, stored) = match instruction.get_opcode() {
            InstructionOpcode::Load => (operand(instruction, 0)?, None),
            InstructionOpcode::Store => (operand(instruction, 1)?, Some(operand(instruction, 0)?)),
            _ => continue,
        };
        let address = address.into_pointer_value();
        if address.get_type().get_address_space() != Default::default() {
            continue;
        }
        let ty = stored.map(|it| it.get_type()).or(instruction.get_type().try_into().ok());
        let Some(ty @ (BasicTypeEnum::IntType(_) | BasicTypeEnum::FloatType(_))) = ty else {
            return Err(unsupported("a pointer can't be kept in an array, or in what holds one"));
        };
        let (root, access) = (root_of(address)?, Access { instruction, address, ty, stored });
        match all.iter_mut().find(|(known, _)| *known == root) {
            Some((_, accesses)) => accesses.push(access),
            None => all.push((root, vec![access])),
        }
    }
    Ok(all)
}

/// The largest, if the module uses it with several types.
fn memory_named(source: &lir::Module, symbol: &str) -> Option<ShaderMemory> {
    let named = shader_operations(source).filter_map(|operation| match *operation {
        ShaderOperation::Address(memory) if memory_symbol(memory) == symbol => Some(memory),
        _ => None,
    });
    named.max_by_key(|memory| match *memory {
        ShaderMemory::PushConstants { size } | ShaderMemory::Workgroup { size, .. } => size,
        ShaderMemory::Buffer(_) => 0,
    })
}

fn buffer_definition(name: &str, binding: lir::Binding, word: BasicTypeEnum, is_written: bool) -> String {
    let word = word.print_to_string().to_string_lossy().into_owned();
    let ty = format!("target(\"spirv.VulkanBuffer\", [0 x {word}], {STORAGE_BUFFER_CLASS}, {})", u8::from(is_written));
    let (global, handle) = bind(binding, &ty);
    let pointer = format!("ptr addrspace({BUFFER_SPACE})");
    format!(
        "{global}define linkonce_odr {pointer} @{name}.word(i32 %index) alwaysinline {{\n{handle}\n\
         %word = call {pointer} @llvm.spv.resource.getpointer({ty} %handle, i32 %index)\nret {pointer} %word\n}}\n"
    )
}

/// The contents of one of the source's constants.
fn constant_words(source: &lir::Module, root: PointerValue, module: &Module) -> Option<Vec<u32>> {
    let global = module.get_globals().find(|it| it.as_pointer_value() == root)?;
    let index: usize = global.get_name().to_str().ok()?.strip_prefix("constant.")?.parse().ok()?;
    let lir::Global { contents: Contents::Fields(fields), layout, .. } = source.globals.get(index)? else {
        return None;
    };
    let mut bytes = vec![0; layout.size.next_multiple_of(WORD_BYTES) as usize];
    for field in fields {
        let own = bytes_of(&field.value)?;
        bytes.get_mut(field.offset as usize..)?.get_mut(..own.len())?.copy_from_slice(&own);
    }
    Some(bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect())
}

fn bytes_of(constant: &Constant) -> Option<Vec<u8>> {
    Some(match constant {
        Constant::Int { bits, words } => {
            words.iter().flat_map(|it| it.to_le_bytes()).take(bits.div_ceil(8) as usize).collect()
        }
        Constant::Float { kind, bits } => bits.to_le_bytes()[..kind.bits() as usize / 8].to_vec(),
        Constant::Array { items, .. } => items.iter().map(bytes_of).collect::<Option<Vec<_>>>()?.concat(),
        _ => return None,
    })
}

impl<'ctx> Words<'_, 'ctx> {
    /// Does the same with words, and gives what a load does. `offset` counts units of so many bytes: words, unless some access is narrower.
    fn repeat(&self, access: &Access<'ctx>, size: u64, offset: IntValue<'ctx>, unit: u64) -> Loaded<'ctx> {
        let builder = self.builder;
        let index = if unit == 1 { builder.build_right_shift(offset, self.constant(2), false, "")? } else { offset };
        Ok(match (access.stored, size) {
            (stored, _) if access.ty == self.word => self.access(index, stored)?,
            (stored, WORD_BYTES) => {
                let stored = stored.map(|it| builder.build_bit_cast(it, self.int, "")).transpose()?;
                self.access(index, stored)?.map(|it| builder.build_bit_cast(it, access.ty, "")).transpose()?
            }
            (_, ..WORD_BYTES) => self.access_bits(access, size, index, offset)?,
            _ => self.access_pair(access, index)?,
        })
    }

    fn constant(&self, value: u64) -> IntValue<'ctx> {
        self.int.const_int(value, false)
    }

    /// Stores a word if one is given, and otherwise loads it.
    fn access(&self, index: IntValue<'ctx>, stored: Option<BasicValueEnum<'ctx>>) -> Loaded<'ctx> {
        let address = match &self.home {
            Home::Variable(base, shape) => {
                let veiled = call_by_name(self.module, self.builder, VEIL, &[index.into()], Some(self.int.into()))?;
                ffi::element(self.builder, *shape, *base, veiled.map_or(index, BasicValueEnum::into_int_value))?
            }
            Home::Buffer(function) => {
                let ty = self.module.get_context().ptr_type(BUFFER_SPACE.into()).into();
                let address = call_by_name(self.module, self.builder, function, &[index.into()], Some(ty))?;
                address.ok_or(BuilderError::UnsetPosition)?.into_pointer_value()
            }
        };
        match stored {
            Some(word) => self.builder.build_store(address, word).map(|_| None),
            None => self.builder.build_load(self.word, address, "").map(Some),
        }
    }

    fn load(&self, index: IntValue<'ctx>) -> Result<IntValue<'ctx>, BuilderError> {
        Ok(self.access(index, None)?.ok_or(BuilderError::UnsetPosition)?.into_int_value())
    }

    fn access_pair(&self, access: &Access<'ctx>, index: IntValue<'ctx>) -> Loaded<'ctx> {
        let builder = self.builder;
        let indexes = [index, builder.build_int_add(index, self.constant(1), "")?];
        let pair_type = self.int.vec_type(2);
        if let Some(stored) = access.stored {
            let pair = builder.build_bit_cast(stored, pair_type, "")?.into_vector_value();
            for (half, index) in (0..).zip(indexes) {
                self.access(index, Some(builder.build_extract_element(pair, self.constant(half), "")?))?;
            }
            return Ok(None);
        }
        let mut pair = pair_type.const_zero();
        for (half, index) in (0..).zip(indexes) {
            pair = builder.build_insert_element(pair, self.load(index)?, self.constant(half), "")?;
        }
        builder.build_bit_cast(pair, access.ty, "").map(Some)
    }

    /// Only an invocation's own memory has such numbers, so the rest of the word may be rewritten.
    fn access_bits(
        &self,
        access: &Access<'ctx>,
        size: u64,
        index: IntValue<'ctx>,
        byte: IntValue<'ctx>,
    ) -> Loaded<'ctx> {
        let builder = self.builder;
        let narrow = if let BasicTypeEnum::IntType(ty) = access.ty { ty } else { self.module.get_context().i16_type() };
        let shift =
            builder.build_int_mul(builder.build_and(byte, self.constant(WORD_BYTES - 1), "")?, self.constant(8), "")?;
        let word = self.load(index)?;
        let Some(stored) = access.stored else {
            let bits = builder.build_int_truncate(builder.build_right_shift(word, shift, false, "")?, narrow, "")?;
            return builder.build_bit_cast(bits, access.ty, "").map(Some);
        };
        let bits =
            builder.build_int_z_extend(builder.build_bit_cast(stored, narrow, "")?.into_int_value(), self.int, "")?;
        let mask = builder.build_left_shift(self.constant((1 << (8 * size)) - 1), shift, "")?;
        let kept = builder.build_and(word, builder.build_not(mask, "")?, "")?;
        let word = builder.build_or(kept, builder.build_left_shift(bits, shift, "")?, "")?;
        self.access(index, Some(word.into()))
    }
}
