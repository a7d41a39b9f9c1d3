//! Every builtin of the registry, at run time.

use carbon_builtins::{BuiltinId, Evaluation, IBig, IntType, Lowering, Mode, ScalarType, TypePattern};
use carbon_lir::{BodyBuilder, BuiltinOperand, Callee, Constant, FloatKind, Module, OptLevel, Output, Type, Value};

use crate::support::*;

/// What the placeholders of a signature stand for: `I` and `S` for the first integer, `I2` and `S2` for the second.
#[derive(Clone, Copy)]
struct Choice {
    ints: [(u32, bool); 2],
    floats: [FloatKind; 2],
}

const CHOICES: [Choice; 6] = {
    use FloatKind::*;
    [
        Choice { ints: [(32, true), (32, false)], floats: [F64, F32] },
        Choice { ints: [(8, false), (64, true)], floats: [F16, F128] },
        Choice { ints: [(64, true), (8, true)], floats: [F32, F32] },
        Choice { ints: [(100, false), (3, false)], floats: [F128, F64] },
        Choice { ints: [(128, true), (100, false)], floats: [F32, F64] },
        Choice { ints: [(256, false), (128, true)], floats: [F64, F16] },
    ]
};

impl Choice {
    /// The type and signedness of a value that fits the pattern; `None` for `()`.
    fn instantiate(self, pattern: TypePattern) -> Option<(Type, bool)> {
        let int = |index: usize| (Type::Int(self.ints[index].0), self.ints[index].1);
        Some(match pattern.name {
            "()" => return None,
            "I" | "S" | "T" | "V" => int(0),
            "I2" | "S2" => int(1),
            "F" | "R" => (Type::Float(self.floats[0]), false),
            "R2" => (Type::Float(self.floats[1]), false),
            "P" | "P2" | "M" | "str" => (Type::Pointer, false),
            "A" => (Type::array(I32, 3), false),
            "L" => (Type::Struct(vec![Type::Pointer, if self.ints[0].1 { Type::Pointer } else { int(1).0 }]), false),
            "bool" => (Type::BOOL, false),
            "u8" | "char" => (Type::Int(8), false),
            "type" | "Core.IntLiteral" => (Type::EMPTY, false),
            name => panic!("choose a type for the pattern `{name}`"),
        })
    }
}

/// Defines a function that passes its parameters to the builtin.
fn define_wrapper(module: &mut Module, id: BuiltinId, choice: Choice) -> carbon_lir::FunctionId {
    let builtin = id.get();
    let mut types = Vec::new();
    let mut operands = Vec::new();
    for (index, parameter) in (0..).zip(builtin.signature.parameters.unwrap_or_default()) {
        let (ty, is_signed) = choice.instantiate(parameter.ty).unwrap();
        let by_address = parameter.mode == Mode::Ref || matches!(ty, Type::Array { .. });
        types.push(if by_address { Type::Pointer } else { ty.clone() });
        let value = Value::Local(carbon_lir::LocalId(index));
        operands.push(BuiltinOperand { value, is_signed, object: by_address.then(|| layout(ty, 12, 4)) });
    }
    let result = choice.instantiate(builtin.signature.result);
    define(module, builtin.name, signature(&types, result.clone().map(|(ty, _)| ty)), |b| {
        let value = result.map(|(ty, is_signed)| b.builtin(id, operands.clone(), ty, is_signed));
        if value.is_none() {
            b.builtin_effect(id, operands);
        }
        b.ret(value);
    })
}

/// A bit cast, a pointer's offset and what shaders do need the layout of types, so they are expanded before they reach the worker.
fn run_time_builtins() -> impl Iterator<Item = BuiltinId> {
    carbon_builtins::all().filter(|id| {
        !matches!(
            id.get().lowering,
            Lowering::CompileTimeOnly | Lowering::BitCast | Lowering::PointerOffset | Lowering::Shader(_)
        )
    })
}

#[test]
fn every_run_time_builtin_verifies_and_compiles() {
    let mut worker = Worker::start();
    for choice in CHOICES {
        let mut module = Module::new("builtins");
        run_time_builtins().for_each(|id| _ = define_wrapper(&mut module, id, choice));
        let ir = worker.text(&request(&module, Output::Ir(RAW), "riscv64"));
        assert_eq!(ir.matches("\ndefine ").count(), run_time_builtins().count());
        for target in ["riscv64", "riscv32", "x86_64", "aarch64"] {
            let text = worker.text(&assembly(&module, target, None, ""));
            assert!(run_time_builtins().all(|id| text.contains(&format!("{}:", id.get().name))), "{target}");
        }
    }
}

fn scalar_type((ty, is_signed): &(Type, bool)) -> Option<ScalarType> {
    match *ty {
        Type::Int(1) => Some(ScalarType::Bool),
        Type::Int(bits) if *is_signed => Some(ScalarType::Int(IntType::signed(bits))),
        Type::Int(bits) => Some(ScalarType::Int(IntType::unsigned(bits))),
        _ => None,
    }
}

/// Small numbers, and one that fills most of the width.
fn samples(bits: u32, is_signed: bool) -> Vec<IBig> {
    let large: IBig = (IBig::ONE << (bits as usize - usize::from(is_signed))) * 5 / 7;
    if is_signed { vec![3.into(), (-3).into(), -large] } else { vec![3.into(), large] }
}

fn constant(bits: u32, value: &IBig) -> Value {
    Constant::int_from_signed_bytes(bits, &value.to_le_bytes()).into()
}

/// Prints the 32-bit pieces of `value`, and appends what that should show if it equals `expected`.
fn print_pieces(b: &mut BodyBuilder, value: &Value, expected: &IBig, label: &str, lines: &mut Vec<(String, i32)>) {
    let Type::Int(bits) = b.type_of(value) else { unreachable!() };
    let expected = expected & ((IBig::ONE << bits as usize) - IBig::ONE);
    for shift in (0..bits).step_by(32) {
        let operands = vec![BuiltinOperand::value(value, false), BuiltinOperand::value(int(shift.into()), false)];
        let piece = b.builtin(carbon_builtins::find("int.right_shift").unwrap(), operands, Type::Int(bits), false);
        print(b, &piece, false);
        let piece = u32::try_from((&expected >> shift as usize) & IBig::from(u32::MAX)).unwrap();
        lines.push((label.to_owned(), piece.cast_signed()));
    }
}

/// A program that calls each integer builtin on samples, and the lines that compile-time evaluation predicts.
fn integer_program(choice: Choice) -> (Module, Vec<(String, i32)>) {
    let mut module = Module::new("integers");
    let wrappers: Vec<_> = run_time_builtins()
        .filter(|id| id.get().name.starts_with("int.") && !id.get().name.contains("float"))
        .map(|id| (id.get(), define_wrapper(&mut module, id, choice)))
        .collect();
    let mut lines = Vec::new();
    define_main(&mut module, |b| {
        for (builtin, wrapper) in wrappers {
            let Evaluation::Scalar(evaluate) = builtin.evaluation else { continue };
            let result = choice.instantiate(builtin.signature.result).unwrap();
            let mut calls = vec![(Vec::new(), Vec::new())];
            for parameter in builtin.signature.parameters.unwrap() {
                let ty = choice.instantiate(parameter.ty).unwrap();
                let (Type::Int(bits), Some(ScalarType::Int(int_type))) = (&ty.0, scalar_type(&ty)) else { panic!() };
                let mut longer = Vec::new();
                for (call, sample) in
                    calls.iter().flat_map(|call| samples(*bits, ty.1).into_iter().map(move |it| (call, it)))
                {
                    let (mut values, mut arguments): (Vec<_>, Vec<_>) = Clone::clone(call);
                    arguments.push(constant(*bits, &sample));
                    values.push(carbon_builtins::Value::int(sample, int_type));
                    longer.push((values, arguments));
                }
                calls = longer;
            }
            for (values, arguments) in calls {
                // No value means that the call is an error, which at run time is undefined.
                let expected = match evaluate.call(&values, scalar_type(&result).unwrap()).value {
                    Some(carbon_builtins::Value::Int(value, _)) => value,
                    Some(carbon_builtins::Value::Bool(value)) => u8::from(value).into(),
                    _ => continue,
                };
                let value = b.call(Callee::Direct(wrapper), arguments, Some(result.0.clone())).unwrap();
                print_pieces(b, &value, &expected, &format!("{} of {values:?}", builtin.name), &mut lines);
            }
        }
    });
    (module, lines)
}

#[test]
fn integer_builtins_run_as_they_evaluate() {
    let mut worker = Worker::start();
    for choice in CHOICES {
        let (module, expected) = integer_program(choice);
        assert!(expected.len() > 50);
        for target in RUNNABLE_TARGETS {
            let (output, _) = worker.run(std::slice::from_ref(&module), target, OptLevel::O0, "");
            assert_eq!(output.lines().count(), expected.len());
            for (line, (label, piece)) in output.lines().zip(&expected) {
                assert_eq!(line, piece.to_string(), "{label} on {target}");
            }
        }
    }
}

#[test]
fn wide_integers_convert_to_floats_and_back() {
    let mut module = Module::new("floats");
    let mut round_trips = Vec::new();
    for (bits, kind, is_signed) in [64, 100, 128, 256].into_iter().flat_map(|bits| {
        [FloatKind::F32, FloatKind::F64].into_iter().flat_map(move |kind| [(bits, kind, true), (bits, kind, false)])
    }) {
        let ty = Type::Int(bits);
        let name = format!("trip{}", round_trips.len());
        let function = define(&mut module, &name, signature(std::slice::from_ref(&ty), Some(ty.clone())), |b| {
            let convert = |b: &mut BodyBuilder, name, value, to| {
                let operands = vec![BuiltinOperand::value(value, is_signed)];
                b.builtin(carbon_builtins::find(name).unwrap(), operands, to, is_signed)
            };
            let argument: Value = b.parameter(0);
            let float = convert(b, "int.convert_float", argument, Type::Float(kind));
            let back = convert(b, "float.convert_int", float, ty.clone());
            b.ret(Some(back));
        });
        round_trips.push((function, bits, kind, is_signed));
    }
    let mut lines = Vec::new();
    define_main(&mut module, |b| {
        for (function, bits, kind, is_signed) in round_trips {
            let (precision, range) = if kind == FloatKind::F32 { (24, 128) } else { (53, 1024) };
            let top = bits.min(range) as usize;
            let exact = IBig::from(if is_signed { -0x4234 } else { 0xF234 }) << (top - 16);
            let step = exact.signum() << (top - usize::from(is_signed) - precision);
            let half = &step >> 1;
            for (value, expected) in [
                (&exact + IBig::ONE, exact.clone()),
                (&exact - IBig::ONE, exact.clone()),
                // Ties go to the even neighbor, and anything beyond one goes on.
                (&exact + &half, exact.clone()),
                (&exact + &step + &half, &exact + &step + &step),
                (&exact + &half + exact.signum(), &exact + &step),
                (7.into(), 7.into()),
                (IBig::ZERO, IBig::ZERO),
            ] {
                let back = b.call(Callee::Direct(function), vec![constant(bits, &value)], Some(Type::Int(bits)));
                print_pieces(b, &back.unwrap(), &expected, "", &mut lines);
            }
        }
    });
    let expected: String = lines.iter().map(|(_, piece)| format!("{piece}\n")).collect();
    check_runs_everywhere(&[module], "", &expected, 0);
}
