//! Takes a request through translation, optimization and output.

use carbon_lir::{self as lir, Answer, CppRole, Output, Reply, Request, Style, WorkerError};
use inkwell::attributes::Attribute;
use inkwell::module::Module;
use inkwell::targets::{FileType, TargetMachine};
use rayon::prelude::*;

use crate::callees::Callees;
use crate::custom::{Patterns, Selector};
use crate::link::Linker;
use crate::optimizer::Optimizer;
use crate::{cpp, ffi, listing, machine, spirv, translate};

/// The request's machine has been checked.
pub fn answer(request: &Request, patterns: &mut Patterns, callees: &Callees) -> Reply {
    let selector = &patterns.selector(request)?;
    let object = |job: Job| emit(job.machine, &job.module, FileType::Object);
    match &request.output {
        Output::Ir(style) => {
            each_module(request, selector, callees, |job| Ok(listing::ir(job.source, &job.module, *style)))
                .map(Answer::Listings)
        }
        Output::Assembly(style) => each_module(request, selector, callees, |job| {
            let text = emit(job.machine, &job.module, FileType::Assembly)?;
            match request.machine.target.is_spirv() {
                true => Ok(listing::spirv(job.source, &String::from_utf8_lossy(&text), *style)),
                false => listing::assembly(job.source, &String::from_utf8_lossy(&text), *style, job.machine),
            }
        })
        .map(Answer::Listings),
        Output::Object => Ok(Answer::Bytes(each_module(request, selector, callees, object)?.concat())),
        Output::Executable { path, cpp_linker } => {
            let linker = Linker::for_target(&request.machine.target, cpp_linker)?;
            require_main(&request.modules)?;
            linker.link(each_module(request, selector, callees, object)?, request, path)?;
            Ok(Answer::Listings(Vec::new()))
        }
    }
}

fn require_main(modules: &[lir::Module]) -> Result<(), WorkerError> {
    let mut functions = modules.iter().flat_map(|module| &module.functions);
    if functions.any(|function| function.symbol == "main" && function.body.is_some()) {
        return Ok(());
    }
    Err(WorkerError::Link("the program has no entry point; define `fn Run()` in the package `Main`".to_owned()))
}

/// A module that is ready for output.
struct Job<'a> {
    source: &'a lir::Module,
    module: Module<'a>,
    machine: &'a TargetMachine,
}

/// Several modules are spread over all cores. A single one starts no thread.
fn each_module<T: Send>(
    request: &Request,
    selector: &Selector,
    callees: &Callees,
    finish: impl Fn(Job) -> Result<T, WorkerError> + Sync,
) -> Result<Vec<T>, WorkerError> {
    let target = &request.machine.target;
    let has_positions = matches!(
        request.output,
        Output::Ir(Style { positions: true, .. }) | Output::Assembly(Style { positions: true, .. })
    );
    let makes_code = !matches!(request.output, Output::Ir(_));
    let is_linked_with_cpp = matches!(request.output, Output::Executable { .. })
        && request.modules.iter().any(|module| module.cpp.is_linked);
    let options = translate::Options {
        // LLVM's SPIR-V has no lines.
        debug_info: has_positions && !(makes_code && target.is_spirv()),
        init_array: makes_code && (target.to_string().contains("linux") || target.architecture().is_riscv()),
    };
    let compile = |source: &lir::Module| {
        let context = ffi::new_context();
        let machine = machine::shared(&request.machine, request.opt_level)?;
        // Only a comment says where code was inlined.
        machine.set_asm_verbosity(true);
        let optimizer = Optimizer { machine: &machine, level: request.opt_level };
        let translate = |source| {
            let module = translate::verified(&context, source, target, &machine, options)?;
            selector.replace_calls(&module).map(|()| module)
        };
        let module = translate(source)?;
        for source in &source.callees {
            let inputs = (source, &request.machine, request.opt_level, &request.instructions, options.debug_info);
            callees.add_to(&module, inputs, || optimizer.simplified(translate(source)?))?;
        }
        for unit in &source.cpp.units {
            let load = || cpp::load(module.get_context(), unit, &machine, options);
            if unit.role == CppRole::ForInlining {
                let inputs = (unit, &request.machine, request.opt_level, options.debug_info);
                callees.add_to(&module, inputs, || optimizer.simplified(load()?))?;
            } else {
                module.link_in_module(load()?).map_err(failed)?;
            }
        }
        if !source.cpp.units.is_empty() {
            cpp::finish(&module, &machine, request.opt_level)?;
        }
        let module = match source.callees.is_empty() || !source.cpp.units.is_empty() {
            _ if target.is_spirv() => spirv::optimized(module, &optimizer),
            true => optimizer.optimize(&module).map(|()| module),
            false => optimizer.optimize_view(&module).map(|()| module),
        }?;
        selector.replace_patterns(&module)?;
        if is_linked_with_cpp {
            cpp::separate_functions(&module);
        }
        finish(Job { source, module, machine: &machine })
    };
    match &request.modules[..] {
        [only] => Ok(vec![compile(only)?]),
        modules => modules.par_iter().map(compile).collect(),
    }
}

pub fn attribute(module: &Module, name: &str) -> Attribute {
    module.get_context().create_enum_attribute(Attribute::get_named_enum_kind_id(name), 0)
}

pub fn failed(error: impl std::fmt::Display) -> WorkerError {
    WorkerError::Llvm(error.to_string())
}

pub fn emit(machine: &TargetMachine, module: &Module, kind: FileType) -> Result<Vec<u8>, WorkerError> {
    let buffer = machine.write_to_memory_buffer(module, kind);
    let errors = ffi::take_errors();
    if !errors.is_empty() {
        return Err(WorkerError::Llvm(errors.join("\n")));
    }
    Ok(buffer.map_err(failed)?.as_slice().to_vec())
}

pub fn set_target(module: &Module, machine: &TargetMachine) {
    module.set_triple(&machine.get_triple());
    module.set_data_layout(&machine.get_target_data().get_data_layout());
}
