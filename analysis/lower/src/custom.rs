//! The functions that define custom RISC-V instructions.

use carbon_builtins::{Abbreviated, BuiltinId, Lowering};
use carbon_lir::riscv::CustomInstruction;
use carbon_lir::{BodyBuilder, BoundInstruction, BuiltinOperand, Function, Module, Operation, Target, Type};
use carbon_semantics::ir::ExprKind;
use carbon_semantics::known::{Budget, evaluate};
use carbon_semantics::pool::{Val, View};
use carbon_semantics::{Callee, Db, Diagnostic, File, Instantiator, functions, location_in};

use crate::abi::{Abi, Passing};
use crate::lowerer::{Lowerer, Purpose};
use crate::repr::Repr;
use crate::{LowerError, Result, kinds, walk};

/// The function that `name` means at the end of `source`.
fn named(db: &dyn Db, source: File, name: &str) -> Option<Val> {
    evaluate(db, source, name, Budget::HINTS)
        .meaning?
        .value
        .filter(|&value| matches!(db.pool().view(value), View::Function { .. }))
}

/// Checks that the function called `name` in `source` suits the instruction, and lowers it.
pub fn bind_instruction(
    db: &dyn Db,
    source: File,
    name: &str,
    instruction: &CustomInstruction,
    target: &Target,
) -> Result<BoundInstruction> {
    let function = named(db, source, name).ok_or_else(|| LowerError::new(format!("there is no function `{name}`")))?;
    let mut lowerer = Lowerer::new(db, source, target, Purpose::Linked);
    let entity = lowerer.entity_of(function)?;
    if lowerer.declaration(entity)?.header.generic_params != Val::EMPTY_LIST {
        return Err(LowerError::new(format!("`{name}` must not be generic")));
    }
    let abi = lowerer.abi(function)?;
    let operands = operands(&abi, instruction, 8 * target.pointer_size());
    let operands = operands.map_err(|problem| LowerError::new(format!("`{name}` {problem}")))?;
    let definition = match lowerer.instantiator.callee(function) {
        Some(Callee::Builtin(builtin, _)) => wrapper(builtin, name, &abi, &operands),
        _ => lowerer.add_viewed_function(function).and_then(|()| lowerer.finish())?.module,
    };
    require_pure(&definition)
        .map_err(|problem| LowerError::new(format!("`{name}` must only compute, but it {problem}")))?;
    let signs = operands[1..].iter().map(|repr| repr.is_signed).collect();
    Ok(BoundInstruction { instruction: instruction.clone(), definition, signs })
}

/// The result, then the parameters.
fn operands<'a>(abi: &'a Abi, instruction: &CustomInstruction, register_bits: u32) -> Result<Vec<&'a Repr>, String> {
    let wanted = instruction.source_count();
    let given = abi.parameters.len();
    if wanted != given {
        return Err(format!("has {given} parameters, but `{}` needs {wanted}", instruction.syntax()));
    }
    let operand = |(index, passing): (usize, Option<&'a Passing>)| {
        let is_float = instruction.registers.get(index).is_some_and(|register| register.is_float);
        let fits = |repr: &Repr| match repr.layout.ty {
            Type::Int(bits) => !is_float && bits <= register_bits,
            Type::Float(kind) => is_float && matches!(kind.bits(), 32 | 64),
            _ => false,
        };
        let class =
            if is_float { "`f32` or `f64`".to_owned() } else { format!("an integer of at most {register_bits} bits") };
        match passing {
            Some(Passing::Value(repr)) if fits(repr) => Ok(&**repr),
            _ if index == 0 => Err(format!("must return {class}")),
            _ => Err(format!("must take {class}, by value, as parameter {index}")),
        }
    };
    std::iter::once(abi.result.as_ref()).chain(abi.parameters.iter().map(Some)).enumerate().map(operand).collect()
}

/// A builtin is expanded where it is called, so only its pattern can select the instruction.
fn wrapper(builtin: BuiltinId, name: &str, abi: &Abi, operands: &[&Repr]) -> Module {
    let mut builder = BodyBuilder::new(&abi.signature);
    let argument = |(index, repr): (usize, &&Repr)| BuiltinOperand::value(builder.parameter(index), repr.is_signed);
    let arguments = operands[1..].iter().enumerate().map(argument).collect();
    let result = builder.builtin(builtin, arguments, operands[0].value_type(), operands[0].is_signed);
    builder.ret(Some(result));
    let mut module = Module::new(name);
    let function = Function::new(builtin.get().name, name, abi.signature.clone());
    module.add_function(Function { body: Some(builder.finish()), ..function });
    module
}

fn require_pure(module: &Module) -> Result<(), String> {
    if let Some(global) = module.globals.iter().find(|global| !global.is_constant) {
        return Err(format!("uses the global variable `{}`", global.display_name.as_deref().unwrap_or("_")));
    }
    for function in &module.functions {
        let body =
            function.body.as_ref().ok_or_else(|| format!("calls `{}`, which has no body", function.display_name))?;
        for instruction in body.blocks.iter().flat_map(|block| &block.instructions) {
            if matches!(instruction.operation, Operation::Builtin { id, .. } if matches!(id.get().lowering, Lowering::Runtime(_)))
            {
                return Err("reads input or prints".to_owned());
            }
        }
    }
    Ok(())
}

/// Warns of each call in `file` whose constant last argument the instruction's immediate can't hold.
pub fn immediate_warnings(
    db: &dyn Db,
    file: File,
    source: File,
    name: &str,
    instruction: &CustomInstruction,
) -> Vec<Diagnostic> {
    let pool = db.pool();
    let text = file.source(db).text();
    let mut warnings = Vec::new();
    // This runs on each keystroke, so only the bodies that spell the name are looked at.
    let word = name.rsplit('.').next().unwrap_or(name);
    let range = match instruction.immediate {
        Some(immediate) if text.contains(word) => immediate.range(),
        _ => return warnings,
    };
    let wanted = named(db, source, name);
    let instantiator = Instantiator::new(db, file);
    let definition = |&caller| location_in(db, file, caller).and_then(|location| location.definition);
    let callers =
        functions(db, file).iter().filter(|caller| definition(caller).is_some_and(|it| text[it].contains(word)));
    for code in callers.filter_map(|&caller| instantiator.code(caller)) {
        for id in walk::expressions(code.body()) {
            if let ExprKind::Call { function, args } = code.body()[id].kind
                && Some(function) == wanted
                && let Some(last) = code.body()[args].last().map(|&last| code.body()[last])
                && let Some(value) = last.constant.and_then(|constant| pool.as_int(constant))
                && !i64::try_from(value).is_ok_and(|value| range.contains(&value))
            {
                let mnemonic = &instruction.mnemonic;
                let (least, most) = range.clone().into_inner();
                let value = Abbreviated(value);
                let message = format!(
                    "`{mnemonic}` takes an immediate from {least} to {most}, so with {value} the body of `{name}` is used"
                );
                warnings.push(kinds::diagnostic(kinds::ImmediateOutOfRange, code.range(db, last.span), message));
            }
        }
    }
    warnings
}
