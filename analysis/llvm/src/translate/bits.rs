//! Counts, reversals and rotations of bits, at any width.

use carbon_builtins::lowering::{BitOp, Direction};
use inkwell::values::{BasicMetadataValueEnum, IntValue};

use super::body::BodyTranslator;
use super::types::int;
use super::{Invalid, Result};

impl<'ctx> BodyTranslator<'_, 'ctx> {
    pub(super) fn bit_operation(&self, op: BitOp, value: IntValue<'ctx>) -> Result<IntValue<'ctx>> {
        let zero_is_poison = self.module.context.bool_type().const_zero().into();
        match op {
            BitOp::CountLeadingZeros => self.int_intrinsic("llvm.ctlz", value, &[zero_is_poison]),
            BitOp::CountTrailingZeros => self.int_intrinsic("llvm.cttz", value, &[zero_is_poison]),
            BitOp::CountOnes => self.int_intrinsic("llvm.ctpop", value, &[]),
            BitOp::Reverse if self.module.target.is_spirv() => self.reverse_by_shifts(value),
            BitOp::Reverse => self.int_intrinsic("llvm.bitreverse", value, &[]),
            BitOp::ByteSwap => {
                // LLVM swaps only an even number of bytes.
                let bits = value.get_type().get_bit_width();
                let even = self.module.int_type(bits.next_multiple_of(16))?;
                let mut swapped = self.int_intrinsic("llvm.bswap", self.resize_unsigned(value, even)?, &[])?;
                if bits.next_multiple_of(8) < even.get_bit_width() {
                    swapped = self.builder.build_right_shift(swapped, even.const_int(8, false), false, "")?;
                }
                self.resize_unsigned(swapped, value.get_type())
            }
        }
    }

    /// Swaps neighbouring bits, then pairs of them, and so on. In SPIR-V only shaders have an instruction for it, and
    /// each width is a power of two.
    fn reverse_by_shifts(&self, mut value: IntValue<'ctx>) -> Result<IntValue<'ctx>> {
        let builder = &self.builder;
        let ty = value.get_type();
        for distance in (0..ty.get_bit_width().ilog2()).map(|step| 1_u64 << step) {
            let lower_halves = (0..ty.get_bit_width()).filter(|&bit| u64::from(bit) & distance == 0);
            let mask = ty.const_int(lower_halves.map(|bit| 1 << bit).sum(), false);
            let distance = ty.const_int(distance, false);
            let raised = builder.build_left_shift(builder.build_and(value, mask, "")?, distance, "")?;
            let lowered = builder.build_and(builder.build_right_shift(value, distance, false, "")?, mask, "")?;
            value = builder.build_or(raised, lowered, "")?;
        }
        Ok(value)
    }

    pub(super) fn rotate(
        &self,
        direction: Direction,
        value: IntValue<'ctx>,
        distance: IntValue<'ctx>,
        is_signed: bool,
    ) -> Result<IntValue<'ctx>> {
        let builder = &self.builder;
        let bits = value.get_type().get_bit_width();
        if bits.is_power_of_two() {
            let distance = self.resize(distance, value.get_type(), is_signed)?;
            let name = if direction == Direction::Left { "llvm.fshl" } else { "llvm.fshr" };
            return self.int_intrinsic(name, value, &[value.into(), distance.into()]);
        }
        // At other widths LLVM's rotation needs a division routine of that width, which no library has.
        let wide = self.module.int_type((distance.get_type().get_bit_width() + 1).max(32).next_power_of_two())?;
        let width = wide.const_int(bits.into(), false);
        let remainder = builder.build_int_signed_rem(self.resize(distance, wide, is_signed)?, width, "")?;
        let reduced =
            |distance| self.resize_unsigned(builder.build_int_unsigned_rem(distance, width, "")?, value.get_type());
        let forward = reduced(builder.build_int_add(width, remainder, "")?)?;
        let backward = reduced(builder.build_int_sub(width, remainder, "")?)?;
        let (left, right) = if direction == Direction::Left { (forward, backward) } else { (backward, forward) };
        let high = builder.build_left_shift(value, left, "")?;
        let low = builder.build_right_shift(value, right, false, "")?;
        Ok(builder.build_or(high, low, "")?)
    }

    fn int_intrinsic(
        &self,
        name: &str,
        first: IntValue<'ctx>,
        rest: &[BasicMetadataValueEnum<'ctx>],
    ) -> Result<IntValue<'ctx>> {
        let result = self.intrinsic(name, &[first.get_type().into()], &[&[first.into()], rest].concat())?;
        int(result.ok_or_else(|| Invalid(format!("`{name}` has no result")))?)
    }
}
