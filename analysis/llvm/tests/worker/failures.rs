//! Each fault gets a reply that explains it, and the worker lives on.

use std::io::Write;
use std::process::Stdio;

use carbon_lir::{
    BlockId, BodyBuilder, Callee, Constant, FloatKind, Function, FunctionId, Module, Output, Style, Type,
};

use crate::support::*;

#[track_caller]
fn assert_says(message: &str, expected: &str) {
    assert!(message.contains(expected), "`{message}` lacks `{expected}`");
}

#[test]
fn bad_cpus_and_features_are_explained() {
    let mut worker = Worker::start();
    for (target, cpu, features, expected) in [
        ("riscv64", Some("sifive-u75"), "", "unknown CPU `sifive-u75` for riscv64; the nearest names are `sifive-u74`"),
        ("x86_64", Some("haswel"), "", "unknown CPU `haswel` for x86_64; the nearest names are `haswell`"),
        ("riscv64", Some("help"), "", "unknown CPU `help`"),
        ("riscv32", Some("native"), "", "needs the target `host`"),
        ("riscv64", Some("sifive-e31"), "", "CPU `sifive-e31`: RV64 target requires an RV64 CPU"),
        ("riscv64", None, "+zba,+Zbb", "unknown feature `Zbb` for riscv64; the nearest names are `zbb`"),
        ("aarch64", None, "+zbb", "unknown feature `zbb` for aarch64"),
        ("riscv64", None, "+help", "unknown feature `help`"),
        ("riscv64", None, "zbb", "write `+zbb` or `-zbb`"),
        ("riscv64", None, "+zfinx", "incompatible"),
    ] {
        assert_says(&worker.error(&assembly(&and_not(), target, cpu, features)), expected);
    }
    assert_says(&worker.text(&assembly(&and_not(), "host", Some("native"), "")), "ret");
}

#[test]
fn invalid_modules_are_refused() {
    type Fault = fn(&mut BodyBuilder);
    let faults: [(Fault, &str); 8] = [
        (|b| b.ret(None), "return type does not match"),
        (|b| b.jump(BlockId(9)), "BlockId(9) does not exist"),
        (|b| _ = b.call(Callee::Direct(FunctionId(9)), Vec::new(), None), "FunctionId(9) does not exist"),
        (|b| _ = b.load(I32, int(0), 4), "expected a pointer"),
        (|b| _ = b.load(Type::Int(0), Constant::Null, 4), "no integer of 0 bits"),
        (|b| _ = apply(b, "int.sadd", &[&int(1), &Constant::int(64, 1).into()], I32), "in `int.sadd`: expected"),
        (|b| _ = apply(b, "int.sadd", &[&int(1)], I32), "does not take 1 operands"),
        (|b| _ = apply(b, "int.convert_checked", &[&int(1)], I32), "can't be called at run time"),
    ];
    let mut worker = Worker::start();
    for (fault, expected) in faults {
        let mut module = Module::new("broken.carbon");
        define_main(&mut module, fault);
        for positions in [false, true] {
            let message = worker.error(&request(&module, Output::Ir(Style { positions, ..RAW }), "riscv64"));
            assert_says(&message, "`broken.carbon`");
            assert_says(&message, expected);
        }
    }
}

#[test]
fn link_failures_say_what_is_missing() {
    let folder = tempfile::tempdir().unwrap();
    let link = |module: &Module, target| {
        request(module, Output::Executable { path: folder.path().join("a"), cpp_linker: Vec::new() }, target)
    };
    let mut worker = Worker::start();
    assert_says(&worker.error(&link(&and_not(), "host")), "no entry point");

    let mut undefined = Module::new("undefined");
    let missing = undefined.add_function(Function::new("_CF.N.Main", "N.F", signature(&[], None)));
    define_main(&mut undefined, |b| _ = b.call(Callee::Direct(missing), Vec::new(), None));
    for target in RUNNABLE_TARGETS {
        assert_says(&worker.error(&link(&undefined, target)), "`N.F` is declared but never defined");
    }
    assert_says(&worker.error(&link(&undefined, "x86_64-pc-windows-msvc")), "cannot link a program for");

    let mut without_linkers = Worker::start_with(Worker::command().env("PATH", folder.path()));
    assert_says(&without_linkers.error(&link(&undefined, "riscv64")), "install the package `lld-22`");
    assert_says(&without_linkers.error(&link(&undefined, "host")), "`cc` was not found");
}

#[test]
fn floats_without_hardware_use_the_library() {
    for kind in [FloatKind::F16, FloatKind::F128] {
        let mut module = Module::new("square");
        define_main(&mut module, |b| {
            let number = apply(b, "read.char", &[], I32);
            let float = apply(b, "int.convert_float", &[&number], Type::Float(kind));
            let square = apply(b, "float.mul", &[&float, &float], Type::Float(kind));
            let status = apply(b, "float.convert_int", &[&square], I32);
            b.ret(Some(status));
        });
        check_runs_everywhere(&[module], "\n", "", 100);
    }
}

#[test]
fn a_garbled_stream_ends_the_worker_with_a_message() {
    let mut worker = Worker::command().stderr(Stdio::piped()).spawn().unwrap();
    worker.stdin.take().unwrap().write_all(b"hello\n").unwrap();
    let output = worker.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_says(&String::from_utf8_lossy(&output.stderr), "ends inside a message");
}
