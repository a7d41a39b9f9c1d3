//! LLVM's optimizer doesn't know what SPIR-V lacks. It may sum a loop in 65 bits or see a reversal of bits in one, and
//! the back end exits on those.

use std::collections::HashSet;

use carbon_lir::WorkerError;
use inkwell::module::Module;
use inkwell::types::AnyTypeEnum;
use inkwell::values::InstructionValue;

use crate::optimizer::{Optimizer, definitions};

/// What follows `llvm.` in the intrinsics that the optimizer may bring in.
const INTRINSICS: [&str; 17] = [
    "smin.",
    "smax.",
    "umin.",
    "umax.",
    "abs.",
    "fabs.",
    "ctpop.",
    "ctlz.",
    "cttz.",
    "fshl.",
    "fshr.",
    "bswap.",
    "memcpy.",
    "memset.",
    "lifetime.",
    "assume",
    "experimental.noalias.",
];

/// Optimizes as for any target if SPIR-V has all that comes of that, and otherwise only with the passes that invent
/// nothing.
pub fn optimized<'ctx>(module: Module<'ctx>, optimizer: &Optimizer) -> Result<Module<'ctx>, WorkerError> {
    let attempt = module.clone();
    let declared = declarations(&module);
    optimizer.optimize(&attempt)?;
    let is_known =
        |name: &str| name.strip_prefix("llvm.").is_some_and(|rest| INTRINSICS.iter().any(|it| rest.starts_with(it)));
    let blocks = definitions(&attempt).flat_map(|function| function.get_basic_block_iter());
    let has_known_types = blocks.flat_map(|block| block.get_instructions()).all(has_known_types);
    if has_known_types && declarations(&attempt).difference(&declared).all(|name| is_known(name)) {
        return Ok(attempt);
    }
    optimizer.tidy(&module).map(|()| module)
}

fn declarations(module: &Module) -> HashSet<String> {
    let undefined = module.get_functions().filter(|function| function.count_basic_blocks() == 0);
    undefined.map(|function| function.get_name().to_string_lossy().into_owned()).collect()
}

fn has_known_types(instruction: InstructionValue) -> bool {
    match instruction.get_type() {
        AnyTypeEnum::IntType(ty) => [1, 8, 16, 32, 64].contains(&ty.get_bit_width()),
        AnyTypeEnum::VectorType(_) => false,
        _ => true,
    }
}
