//! The checks of a checked program. Each kind of fault has a function for each type, which words it as the warning of
//! the same name does, through the routines of `link/checks.ll`.

use carbon_builtins::lowering::{BinaryOp, Lowering, UnaryOp};
use carbon_builtins::{BuiltinId, IntType};
use carbon_lir::{BuiltinOperand, Value};
use inkwell::IntPredicate;
use inkwell::attributes::AttributeLoc;
use inkwell::builder::Builder;
use inkwell::module::Linkage;
use inkwell::values::{BasicValueEnum, InstructionOpcode, IntValue, PointerValue};

use super::body::BodyTranslator;
use super::types::{int, pointer};
use super::{Invalid, ModuleTranslator, Result, call_by_name};
use crate::compile::attribute;

const MARK: &str = "__carbon_mark";

#[derive(Clone, Copy)]
struct Number<'ctx> {
    value: IntValue<'ctx>,
    is_signed: bool,
}

impl Number<'_> {
    fn bits(self) -> u32 {
        self.value.get_type().get_bit_width()
    }

    fn ty(self) -> IntType {
        IntType::Sized { signed: self.is_signed, width: self.bits() }
    }
}

/// The way in which an operation has no result.
#[derive(Clone, Copy, Debug)]
enum Fault {
    Overflow(BinaryOp),
    Negation,
    DivisionByZero,
    Shift,
    /// Its numbers are the index and the length.
    Index,
}

impl<'ctx> BodyTranslator<'_, 'ctx> {
    fn mark_address(&self) -> PointerValue<'ctx> {
        let module = &self.module.module;
        module
            .get_global(MARK)
            .unwrap_or_else(|| module.add_global(self.module.pointer_type(), None, MARK))
            .as_pointer_value()
    }

    pub(super) fn mark(&self, place: &Value) -> Result<()> {
        // Only the handler of a signal may ever read it.
        self.builder.build_store(self.mark_address(), self.value(place)?)?.set_volatile(true).map_err(Invalid::new)
    }

    pub(super) fn marked(&self) -> Result<BasicValueEnum<'ctx>> {
        Ok(self.builder.build_load(self.module.pointer_type(), self.mark_address(), "")?)
    }

    fn number(&self, operand: &BuiltinOperand) -> Result<Number<'ctx>> {
        let value = match (self.value(&operand.value)?, &operand.object) {
            (address, Some(layout)) => self.load(self.module.ty(&layout.ty)?, pointer(address)?, layout.align)?,
            (value, None) => value,
        };
        Ok(Number { value: int(value)?, is_signed: operand.is_signed })
    }

    pub(super) fn check(&self, id: BuiltinId, operands: &[BuiltinOperand], place: &Value) -> Result<()> {
        use BinaryOp::*;
        let numbers = operands.iter().map(|operand| self.number(operand)).collect::<Result<Vec<_>>>()?;
        let stop_if = |condition, fault| self.stop_if(condition, fault, &numbers, &[place]);
        let equals =
            |number: Number<'ctx>, value| self.builder.build_int_compare(IntPredicate::EQ, number.value, value, "");
        let is_least = |number: Number<'ctx>| Ok::<_, Invalid>(equals(number, least(&self.builder, number)?)?);
        match (id.get().lowering, &numbers[..]) {
            (Lowering::Unary(UnaryOp::Negate), &[operand]) => stop_if(is_least(operand)?, Fault::Negation),
            (Lowering::Binary(op) | Lowering::Assign(op), &[lhs, rhs]) => match op {
                Add => stop_if(self.overflows("sadd", lhs, rhs)?, Fault::Overflow(op)),
                Sub => stop_if(self.overflows("ssub", lhs, rhs)?, Fault::Overflow(op)),
                Mul => stop_if(self.overflows("smul", lhs, rhs)?, Fault::Overflow(op)),
                ShiftLeft | ShiftRight => {
                    let width = self.module.context.i32_type().const_int(lhs.bits().into(), false);
                    stop_if(self.is_outside(rhs, width)?, Fault::Shift)
                }
                _ => {
                    let ty = rhs.value.get_type();
                    stop_if(equals(rhs, ty.const_zero())?, Fault::DivisionByZero)?;
                    if matches!(op, SignedDiv | SignedRem) {
                        let overflows =
                            self.builder.build_and(is_least(lhs)?, equals(rhs, ty.const_all_ones())?, "")?;
                        stop_if(overflows, Fault::Overflow(op))?;
                    }
                    Ok(())
                }
            },
            _ => Err(Invalid(format!("`{}` can't be checked", id.get().name))),
        }
    }

    pub(super) fn check_index(&self, index: &BuiltinOperand, length: &Value, ty: &Value, place: &Value) -> Result<()> {
        let (index, length) = (self.number(index)?, Number { value: int(self.value(length)?)?, is_signed: false });
        self.stop_if(self.is_outside(index, length.value)?, Fault::Index, &[index, length], &[place, ty])
    }

    fn overflows(&self, operation: &str, lhs: Number<'ctx>, rhs: Number<'ctx>) -> Result<IntValue<'ctx>> {
        let name = format!("llvm.{operation}.with.overflow");
        let pair = self.intrinsic(&name, &[lhs.value.get_type().into()], &[lhs.value.into(), rhs.value.into()])?;
        let Some(BasicValueEnum::StructValue(pair)) = pair else {
            return Err(Invalid(format!("`{name}` gives no pair")));
        };
        int(self.builder.build_extract_value(pair, 1, "")?)
    }

    /// Whether a number is negative, or not below an unsigned limit. No limit has the top bit of 64 set.
    fn is_outside(&self, number: Number<'ctx>, limit: IntValue<'ctx>) -> Result<IntValue<'ctx>> {
        let common = self.module.int_type(number.bits().max(limit.get_type().get_bit_width()))?;
        let (value, limit) =
            (self.resize(number.value, common, number.is_signed)?, self.resize_unsigned(limit, common)?);
        Ok(self.builder.build_int_compare(IntPredicate::UGE, value, limit, "")?)
    }

    /// The first of `texts` is the place.
    fn stop_if(
        &self,
        condition: IntValue<'ctx>,
        fault: Fault,
        numbers: &[Number<'ctx>],
        texts: &[&Value],
    ) -> Result<()> {
        let context = self.module.context;
        let sound = context.insert_basic_block_after(self.current_block()?, "sound");
        let function = sound.get_parent().ok_or(Invalid::new("a block is in no function"))?;
        let faulty = context.append_basic_block(function, "fault");
        self.builder.build_conditional_branch(condition, faulty, sound)?;
        self.builder.position_at_end(faulty);
        let mut arguments: Vec<BasicValueEnum> = numbers.iter().map(|it| it.value.into()).collect();
        for text in texts {
            arguments.push(self.value(text)?);
        }
        let types: Vec<_> = numbers.iter().map(|it| it.ty().to_string()).collect();
        let name = format!("fault.{fault:?}.{}", types.join("."));
        let module = &self.module.module;
        let reporter = match module.get_function(&name) {
            Some(known) => known,
            None => {
                let types: Vec<_> = arguments.iter().map(|it| it.get_type().into()).collect();
                let reporter =
                    module.add_function(&name, context.void_type().fn_type(&types, false), Some(Linkage::Internal));
                for name in ["cold", "noinline", "nounwind"] {
                    reporter.add_attribute(AttributeLoc::Function, attribute(module, name));
                }
                let report = Report { module: self.module, builder: context.create_builder() };
                report.builder.position_at_end(context.append_basic_block(reporter, "entry"));
                let mut parameters = reporter.get_param_iter();
                let own =
                    numbers.iter().zip(&mut parameters).map(|(&it, value)| Ok(Number { value: int(value)?, ..it }));
                report.write(fault, &own.collect::<Result<Vec<_>>>()?, &parameters.collect::<Vec<_>>())?;
                reporter
            }
        };
        self.builder.build_call(reporter, &arguments.into_iter().map(Into::into).collect::<Vec<_>>(), "")?;
        // A debugger stops here, on the faulty line. Without one, the handler of the signal ends the program.
        self.intrinsic("llvm.trap", &[], &[])?;
        self.builder.build_unreachable()?;
        self.builder.position_at_end(sound);
        Ok(())
    }
}

/// The least value of the number's type, read as signed.
fn least<'ctx>(builder: &Builder<'ctx>, of: Number<'ctx>) -> Result<IntValue<'ctx>> {
    let ty = of.value.get_type();
    Ok(builder.build_left_shift(ty.const_int(1, false), ty.const_int(u64::from(of.bits() - 1), false), "")?)
}

/// Builds the body of a function that reports a fault.
struct Report<'a, 'ctx> {
    module: &'a ModuleTranslator<'a, 'ctx>,
    builder: Builder<'ctx>,
}

impl<'ctx> Report<'_, 'ctx> {
    fn write(&self, fault: Fault, numbers: &[Number<'ctx>], texts: &[BasicValueEnum<'ctx>]) -> Result<()> {
        self.call("place", &[texts[0]])?;
        match (fault, numbers, &texts[1..]) {
            (Fault::Overflow(BinaryOp::SignedRem), &[lhs, rhs], _) => {
                self.words(&["error[signed-overflow]: `", " % ", &format!("` overflows `{}`", lhs.ty())], &[lhs, rhs])?;
            }
            (Fault::Overflow(op), &[lhs, rhs], _) => {
                let (symbol, opcode) = match op {
                    BinaryOp::Add => (" + ", InstructionOpcode::Add),
                    BinaryOp::Sub => (" - ", InstructionOpcode::Sub),
                    BinaryOp::Mul => (" * ", InstructionOpcode::Mul),
                    // The divisor is -1.
                    _ => (" / ", InstructionOpcode::Mul),
                };
                let exact = self.builder.build_binop(opcode, self.doubled(lhs)?, self.doubled(rhs)?, "")?;
                self.words(&["error[signed-overflow]: `", symbol, "` is "], &[lhs, rhs])?;
                self.overflow(int(exact)?, lhs)?;
            }
            (Fault::Negation, &[operand], _) => {
                self.words(&["error[signed-overflow]: `-(", ")` is "], &[operand])?;
                self.overflow(self.builder.build_int_neg(self.doubled(operand)?, "")?, operand)?;
            }
            (Fault::DivisionByZero, &[lhs, _], _) => {
                self.words(&["error[division-by-zero]: ", " is divided by zero"], &[lhs])?
            }
            (Fault::Shift, &[lhs, rhs], _) => {
                let allowed = format!(" is out of range for `{}`, which allows 0 to {}", lhs.ty(), lhs.bits() - 1);
                self.words(&["error[shift-out-of-range]: shift distance ", &allowed], &[rhs])?;
            }
            (Fault::Index, &[index, length], &[ty]) => {
                self.words(&["error[index-out-of-bounds]: index ", " is out of bounds for `"], &[index])?;
                self.call("text", &[ty])?;
                self.last_index(length)?;
            }
            _ => return Err(Invalid(format!("{fault:?} has other operands"))),
        }
        self.end()
    }

    fn end(&self) -> Result<()> {
        self.words(&["\n"], &[])?;
        self.builder.build_return(None)?;
        Ok(())
    }

    fn last_index(&self, length: Number<'ctx>) -> Result<()> {
        let block = self.builder.get_insert_block().ok_or(Invalid::new("a report is in no block"))?;
        let [filled, empty] = ["filled", "empty"].map(|name| self.module.context.insert_basic_block_after(block, name));
        let ty = length.value.get_type();
        let is_empty = self.builder.build_int_compare(IntPredicate::EQ, length.value, ty.const_zero(), "")?;
        self.builder.build_conditional_branch(is_empty, empty, filled)?;
        self.builder.position_at_end(empty);
        self.words(&["`, which is empty"], &[])?;
        self.end()?;
        self.builder.position_at_end(filled);
        let last = self.builder.build_int_sub(length.value, ty.const_int(1, false), "")?;
        self.words(&["`, whose last index is "], &[Number { value: last, ..length }])
    }

    /// Gives the exact result, and the limit of the operand's type that it is beyond.
    fn overflow(&self, exact: IntValue<'ctx>, operand: Number<'ctx>) -> Result<()> {
        let builder = &self.builder;
        self.words(
            &["", &format!(", which overflows `{}`, whose ", operand.ty())],
            &[Number { value: exact, is_signed: true }],
        )?;
        let is_below = builder.build_int_compare(IntPredicate::SLT, exact, exact.get_type().const_zero(), "")?;
        self.either(is_below, "least value is ", "greatest value is ")?;
        let least = least(builder, operand)?;
        let limit = builder.build_select(is_below, least, builder.build_not(least, "")?, "")?;
        self.number(Number { value: int(limit)?, is_signed: true })
    }

    fn doubled(&self, number: Number<'ctx>) -> Result<IntValue<'ctx>> {
        Ok(self.builder.build_int_s_extend(number.value, self.module.int_type(2 * number.bits())?, "")?)
    }

    /// Each text, followed by the number with the same index if there is one.
    fn words(&self, texts: &[&str], numbers: &[Number<'ctx>]) -> Result<()> {
        for (index, text) in texts.iter().enumerate() {
            self.call("text", &[self.module.c_string("report", text).into()])?;
            numbers.get(index).map_or(Ok(()), |&number| self.number(number))?;
        }
        Ok(())
    }

    fn either(&self, condition: IntValue<'ctx>, if_true: &str, if_false: &str) -> Result<()> {
        let [if_true, if_false] = [if_true, if_false].map(|text| self.module.c_string("report", text));
        self.call("text", &[self.builder.build_select(condition, if_true, if_false, "")?])
    }

    fn number(&self, number: Number<'ctx>) -> Result<()> {
        let builder = &self.builder;
        let bytes = number.bits().div_ceil(8);
        let ty = self.module.int_type(8 * bytes)?;
        let mut magnitude = builder.build_int_cast_sign_flag(number.value, ty, number.is_signed, "")?;
        if number.is_signed {
            let is_negative = builder.build_int_compare(IntPredicate::SLT, magnitude, ty.const_zero(), "")?;
            self.either(is_negative, "-", "")?;
            magnitude =
                int(builder.build_select(is_negative, builder.build_int_neg(magnitude, "")?, magnitude, "")?)?;
        }
        let copy = builder.build_alloca(ty, "")?;
        builder.build_store(copy, magnitude)?;
        self.call("number", &[copy.into(), self.module.size_type().const_int(bytes.into(), false).into()])
    }

    fn call(&self, routine: &str, arguments: &[BasicValueEnum<'ctx>]) -> Result<()> {
        let name = format!("__carbon_report_{routine}");
        Ok(call_by_name(&self.module.module, &self.builder, &name, arguments, None).map(drop)?)
    }
}
