//! Expands a builtin as its `Lowering` in the registry says. Nothing here knows any one builtin.

use carbon_builtins::BuiltinId;
use carbon_builtins::lowering::{BinaryOp, Comparison, Conversion, Lowering, RuntimeCall, UnaryOp};
use carbon_lir::{BuiltinOperand, Layout, Type};
use inkwell::module::Linkage;
use inkwell::types::{BasicMetadataTypeEnum, BasicTypeEnum};
use inkwell::values::{BasicMetadataValueEnum, BasicValueEnum, InstructionOpcode, IntValue, PointerValue};
use inkwell::{FloatPredicate, IntPredicate};

use super::body::BodyTranslator;
use super::types::{float, int, mismatch, of_type, pointer};
use super::{Invalid, ModuleTranslator, Result};
use crate::ffi;

#[derive(Clone, Copy)]
struct Operand<'a, 'ctx> {
    value: BasicValueEnum<'ctx>,
    is_signed: bool,
    object: Option<&'a Layout>,
}

impl<'a, 'ctx> Operand<'a, 'ctx> {
    fn object(self) -> Result<(PointerValue<'ctx>, &'a Layout)> {
        Ok((pointer(self.value)?, self.object.ok_or(Invalid::new("the operand's object has no layout"))?))
    }
}

impl<'ctx> BodyTranslator<'_, 'ctx> {
    pub(super) fn builtin(
        &self,
        id: BuiltinId,
        operands: &[BuiltinOperand],
        result: Option<BasicTypeEnum<'ctx>>,
        result_is_signed: bool,
    ) -> Result<Option<BasicValueEnum<'ctx>>> {
        let mut translated = Vec::new();
        for BuiltinOperand { value, is_signed, object } in operands {
            translated.push(Operand { value: self.value(value)?, is_signed: *is_signed, object: object.as_ref() });
        }
        let builtin = id.get();
        self.expand(builtin.lowering, &translated, result, result_is_signed).map_err(|error| error.within(builtin.name))
    }

    fn expand(
        &self,
        lowering: Lowering,
        operands: &[Operand<'_, 'ctx>],
        result: Option<BasicTypeEnum<'ctx>>,
        result_is_signed: bool,
    ) -> Result<Option<BasicValueEnum<'ctx>>> {
        let result_type = || result.ok_or(Invalid::new("the call has no result"));
        let value = match (lowering, operands) {
            (Lowering::CompileTimeOnly, _) => return Err(Invalid::new("it can't be called at run time")),
            (Lowering::Nothing, _) => return Ok(result.map(BasicTypeEnum::const_zero)),
            (Lowering::Uninitialized, []) => return Ok(result.map(ffi::poison)),
            (Lowering::Assign(op), &[target, rhs]) => return self.assign(op, target, rhs).map(|()| None),
            (Lowering::Runtime(call), _) => return self.runtime_call(call, operands, result),
            (Lowering::Identity, [operand]) => operand.value,
            (Lowering::Unary(op), [operand]) => self.unary(op, operand.value)?,
            (Lowering::Binary(op), &[lhs, rhs]) => self.binary(op, lhs, rhs)?,
            (Lowering::IntCompare(comparison), &[lhs, rhs]) => self.compare_ints(comparison, lhs, rhs)?.into(),
            (Lowering::FloatCompare(comparison), &[lhs, rhs]) => self.compare_floats(comparison, lhs, rhs)?.into(),
            (Lowering::Convert(conversion), &[from]) => {
                self.convert(conversion, from, result_type()?, result_is_signed)?
            }
            (Lowering::Bits(op), [operand]) => self.bit_operation(op, int(operand.value)?)?.into(),
            (Lowering::Rotate(direction), [value, distance]) => {
                self.rotate(direction, int(value.value)?, int(distance.value)?, distance.is_signed)?.into()
            }
            (Lowering::BitCast, [operand]) => self.builder.build_bit_cast(operand.value, result_type()?, "")?,
            (Lowering::NullPointer, []) => self.module.pointer_type().const_null().into(),
            (Lowering::IsNull, [operand]) => self.builder.build_is_null(pointer(operand.value)?, "")?.into(),
            (Lowering::StringByte, &[string, index]) => self.string_byte(string, index)?,
            (Lowering::InitializerList, &[array]) => self.initializer_list(array, result_type()?)?,
            _ => return Err(Invalid(format!("it does not take {} operands", operands.len()))),
        };
        Ok(Some(value))
    }

    fn unary(&self, op: UnaryOp, value: BasicValueEnum<'ctx>) -> Result<BasicValueEnum<'ctx>> {
        Ok(match op {
            UnaryOp::Negate => self.builder.build_int_neg(int(value)?, "")?.into(),
            UnaryOp::Complement => self.builder.build_not(int(value)?, "")?.into(),
            UnaryOp::FloatNegate => self.builder.build_float_neg(float(value)?, "")?.into(),
        })
    }

    fn binary(&self, op: BinaryOp, lhs: Operand<'_, 'ctx>, rhs: Operand<'_, 'ctx>) -> Result<BasicValueEnum<'ctx>> {
        use InstructionOpcode as Op;
        let opcode = match op {
            BinaryOp::Add => Op::Add,
            BinaryOp::Sub => Op::Sub,
            BinaryOp::Mul => Op::Mul,
            BinaryOp::SignedDiv => Op::SDiv,
            BinaryOp::UnsignedDiv => Op::UDiv,
            BinaryOp::SignedRem => Op::SRem,
            BinaryOp::UnsignedRem => Op::URem,
            BinaryOp::And => Op::And,
            BinaryOp::Or => Op::Or,
            BinaryOp::Xor => Op::Xor,
            BinaryOp::ShiftLeft => Op::Shl,
            BinaryOp::ShiftRight if lhs.is_signed => Op::AShr,
            BinaryOp::ShiftRight => Op::LShr,
            BinaryOp::FloatAdd => Op::FAdd,
            BinaryOp::FloatSub => Op::FSub,
            BinaryOp::FloatMul => Op::FMul,
            BinaryOp::FloatDiv => Op::FDiv,
        };
        // The builder folds constants without looking at their types, so the verifier would come too late.
        let (lhs, rhs) = match opcode {
            Op::Shl | Op::AShr | Op::LShr => {
                (lhs.value, self.resize_unsigned(int(rhs.value)?, int(lhs.value)?.get_type())?.into())
            }
            Op::FAdd | Op::FSub | Op::FMul | Op::FDiv => (float(lhs.value)?.into(), rhs.value),
            _ => (int(lhs.value)?.into(), rhs.value),
        };
        Ok(self.builder.build_binop(opcode, lhs, of_type(rhs, lhs.get_type())?, "")?)
    }

    fn assign(&self, op: BinaryOp, target: Operand<'_, 'ctx>, rhs: Operand<'_, 'ctx>) -> Result<()> {
        let (address, layout) = target.object()?;
        let value = self.load(self.module.ty(&layout.ty)?, address, layout.align)?;
        self.store(address, self.binary(op, Operand { value, ..target }, rhs)?, layout.align, target.is_signed)
    }

    fn compare_ints(
        &self,
        comparison: Comparison,
        lhs: Operand<'_, 'ctx>,
        rhs: Operand<'_, 'ctx>,
    ) -> Result<IntValue<'ctx>> {
        let is_signed = lhs.is_signed || rhs.is_signed;
        let bits_needed = |operand: Operand<'_, 'ctx>| {
            int(operand.value).map(|it| it.get_type().get_bit_width() + u32::from(is_signed && !operand.is_signed))
        };
        let bits = bits_needed(lhs)?.max(bits_needed(rhs)?);
        let common =
            self.module.int_type(if self.module.target.is_spirv() { bits.next_power_of_two() } else { bits })?;
        let widen = |operand: Operand<'_, 'ctx>| self.resize(int(operand.value)?, common, operand.is_signed);
        let (signed, unsigned) = match comparison {
            Comparison::Equal => (IntPredicate::EQ, IntPredicate::EQ),
            Comparison::NotEqual => (IntPredicate::NE, IntPredicate::NE),
            Comparison::Less => (IntPredicate::SLT, IntPredicate::ULT),
            Comparison::LessOrEqual => (IntPredicate::SLE, IntPredicate::ULE),
            Comparison::Greater => (IntPredicate::SGT, IntPredicate::UGT),
            Comparison::GreaterOrEqual => (IntPredicate::SGE, IntPredicate::UGE),
        };
        Ok(self.builder.build_int_compare(if is_signed { signed } else { unsigned }, widen(lhs)?, widen(rhs)?, "")?)
    }

    fn compare_floats(
        &self,
        comparison: Comparison,
        lhs: Operand<'_, 'ctx>,
        rhs: Operand<'_, 'ctx>,
    ) -> Result<IntValue<'ctx>> {
        let predicate = match comparison {
            Comparison::Equal => FloatPredicate::OEQ,
            Comparison::NotEqual => FloatPredicate::UNE,
            Comparison::Less => FloatPredicate::OLT,
            Comparison::LessOrEqual => FloatPredicate::OLE,
            Comparison::Greater => FloatPredicate::OGT,
            Comparison::GreaterOrEqual => FloatPredicate::OGE,
        };
        let rhs = of_type(rhs.value, lhs.value.get_type())?;
        Ok(self.builder.build_float_compare(predicate, float(lhs.value)?, float(rhs)?, "")?)
    }

    fn convert(
        &self,
        conversion: Conversion,
        from: Operand<'_, 'ctx>,
        to: BasicTypeEnum<'ctx>,
        to_signed: bool,
    ) -> Result<BasicValueEnum<'ctx>> {
        use BasicTypeEnum::{FloatType, IntType};
        let builder = &self.builder;
        let value = from.value;
        Ok(match (conversion, to) {
            (Conversion::IntToInt, IntType(to)) => self.resize(int(value)?, to, from.is_signed)?.into(),
            (Conversion::IntToFloat, FloatType(to)) if from.is_signed => {
                builder.build_signed_int_to_float(int(value)?, to, "")?.into()
            }
            (Conversion::IntToFloat, FloatType(to)) => builder.build_unsigned_int_to_float(int(value)?, to, "")?.into(),
            (Conversion::FloatToFloat, FloatType(to)) => builder.build_float_cast(float(value)?, to, "")?.into(),
            (Conversion::FloatToInt, IntType(to)) if to_signed => {
                builder.build_float_to_signed_int(float(value)?, to, "")?.into()
            }
            (Conversion::FloatToInt, IntType(to)) => builder.build_float_to_unsigned_int(float(value)?, to, "")?.into(),
            _ => return Err(mismatch(format!("the result of {conversion:?}"), to)),
        })
    }

    fn string_byte(&self, string: Operand<'_, 'ctx>, index: Operand<'_, 'ctx>) -> Result<BasicValueEnum<'ctx>> {
        let pointer_align = self.module.size_type().get_bit_width() / 8;
        let data = self.load(self.module.pointer_type().into(), pointer(string.value)?, pointer_align)?;
        let address = self.element_address(pointer(data)?, int(index.value)?, index.is_signed, 1)?;
        self.load(self.module.context.i8_type().into(), address, 1)
    }

    fn initializer_list(&self, array: Operand<'_, 'ctx>, list: BasicTypeEnum<'ctx>) -> Result<BasicValueEnum<'ctx>> {
        let (begin, layout) = array.object()?;
        let second_field =
            list.try_into().ok().and_then(|it: inkwell::types::StructType| it.get_field_type_at_index(1));
        let second = match (second_field, &layout.ty) {
            (Some(BasicTypeEnum::PointerType(_)), _) => self.field_address(begin, layout.size)?.into(),
            (Some(BasicTypeEnum::IntType(ty)), Type::Array { length, .. }) => ty.const_int(*length, false).into(),
            _ => return Err(Invalid::new("it takes an array, and yields a pointer with a pointer or an integer")),
        };
        self.insert(self.insert(ffi::poison(list), 0, begin.into())?, 1, second)
    }

    fn runtime_call(
        &self,
        call: RuntimeCall,
        operands: &[Operand<'_, 'ctx>],
        result: Option<BasicTypeEnum<'ctx>>,
    ) -> Result<Option<BasicValueEnum<'ctx>>> {
        let c_int = self.module.context.i32_type();
        let mut arguments: Vec<BasicMetadataValueEnum> = Vec::new();
        let parameters: Vec<BasicMetadataTypeEnum> = match call.format {
            Some(format) => {
                arguments
                    .push(self.module.c_string(&format!("format.{}", format.trim().replace('%', "")), format).into());
                vec![self.module.pointer_type().into()]
            }
            None => vec![c_int.into(); operands.len()],
        };
        for operand in operands {
            arguments.push(self.resize(int(operand.value)?, c_int, operand.is_signed)?.into());
        }
        let module = &self.module.module;
        let ty = c_int.fn_type(&parameters, call.format.is_some());
        let function = module.get_function(call.symbol).unwrap_or_else(|| module.add_function(call.symbol, ty, None));
        let address = function.as_global_value().as_pointer_value();
        let returned = self.builder.build_indirect_call(ty, address, &arguments, "")?.try_as_basic_value().basic();
        match (returned, result) {
            (Some(returned), Some(BasicTypeEnum::IntType(to))) => {
                // The function returns a C `int`.
                let is_signed = true;
                Ok(Some(self.resize(int(returned)?, to, is_signed)?.into()))
            }
            _ => Ok(None),
        }
    }
}

impl<'ctx> ModuleTranslator<'_, 'ctx> {
    /// A string that ends in a NUL. A second use of the name and the text gives the same global.
    pub(super) fn c_string(&self, name: &str, text: &str) -> PointerValue<'ctx> {
        let text = self.context.const_string(text.as_bytes(), true);
        let module = &self.module;
        let existing = module.get_global(name).filter(|global| global.get_initializer() == Some(text.into()));
        let global = existing.unwrap_or_else(|| {
            let global = module.add_global(text.get_type(), None, name);
            global.set_initializer(&text);
            global.set_linkage(Linkage::Private);
            global.set_constant(true);
            global.set_unnamed_addr(true);
            global
        });
        global.as_pointer_value()
    }
}
