//! Vulkan leaves a signed remainder undefined if an operand is negative, but not a quotient.

use carbon_lir::WorkerError;
use inkwell::values::{BasicValue, FunctionValue, InstructionOpcode};

use super::addresses::operand;
use crate::compile::failed;

/// Turns each signed `a % b` into `a - a / b * b`.
pub fn use_quotients(function: FunctionValue<'_>) -> Result<(), WorkerError> {
    let builder = function.get_type().get_context().create_builder();
    let instructions = function.get_basic_block_iter().flat_map(|block| block.get_instructions());
    for remainder in instructions.filter(|it| it.get_opcode() == InstructionOpcode::SRem).collect::<Vec<_>>() {
        let dividend = operand(remainder, 0)?.into_int_value();
        let divisor = operand(remainder, 1)?.into_int_value();
        builder.position_before(&remainder);
        let rest = builder
            .build_int_signed_div(dividend, divisor, "")
            .and_then(|quotient| builder.build_int_mul(quotient, divisor, ""))
            .and_then(|multiple| builder.build_int_sub(dividend, multiple, ""))
            .map_err(failed)?;
        if let Some(rest) = rest.as_instruction_value() {
            remainder.replace_all_uses_with(&rest);
            remainder.erase_from_basic_block();
        }
    }
    Ok(())
}
