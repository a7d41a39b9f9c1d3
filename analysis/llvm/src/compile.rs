//! Takes a request through translation, optimization and output.

use carbon_lir::{self as lir, Answer, CppRole, Listing, Output, Reply, Request, Style, WorkerError};
use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::memory_buffer::MemoryBuffer;
use inkwell::module::Module;
use inkwell::targets::{FileType, TargetMachine};
use rayon::prelude::*;

use crate::callees::Callees;
use crate::custom::{Patterns, Selector};
use crate::link::Linker;
use crate::optimizer::{Optimizer, definitions};
use crate::{cpp, explain, ffi, listing, machine, spirv, translate, vulkan};

/// The request's machine has been checked.
pub fn answer(request: &Request, patterns: &mut Patterns, callees: &Callees) -> Reply {
    let selector = &patterns.selector(request)?;
    let object = |job: Job| emit(job.machine, &job.module, FileType::Object);
    match &request.output {
        // Only the child that is started for remarks is asked for them.
        Output::Ir(Style { remarks: true, .. }) => each_module(request, selector, callees, |job| {
            let remarks = explain::read_remarks(&ffi::take_remarks(), job.source);
            Ok(Listing { remarks, ..Listing::default() })
        })
        .map(Answer::Listings),
        Output::Ir(style) => {
            each_module(request, selector, callees, |job| Ok(listing::ir(job.source, &job.module, *style)))
                .map(Answer::Listings)
        }
        Output::Assembly(style) => {
            each_module(request, selector, callees, |job| assembly(job, request, *style)).map(Answer::Listings)
        }
        // The passes print what they do.
        &Output::Passes { includes_machine, .. } => {
            each_module(request, selector, callees, |job| if includes_machine { object(job) } else { Ok(Vec::new()) })?;
            Ok(Answer::Listings(Vec::new()))
        }
        Output::Object if request.machine.target.is_vulkan() => {
            let module = each_module(request, selector, callees, object)?.concat();
            Ok(Answer::Bytes(vulkan::barriers::correct_in_binary(module)))
        }
        Output::Object => Ok(Answer::Bytes(each_module(request, selector, callees, object)?.concat())),
        Output::Executable { path, cpp_linker } => {
            let linker = Linker::for_target(&request.machine.target, cpp_linker)?;
            require_main(&request.modules)?;
            linker.link(each_module(request, selector, callees, object)?, request, path)?;
            Ok(Answer::Listings(Vec::new()))
        }
    }
}

fn assembly(job: Job, request: &Request, style: Style) -> Result<Listing, WorkerError> {
    if style.encodings {
        // LLVM tells the size of a frame only in a warning.
        let warns = job.module.get_context().create_string_attribute("warn-stack-size", "0");
        definitions(&job.module).for_each(|function| function.add_attribute(AttributeLoc::Function, warns));
    }
    let text = emit(job.machine, &job.module, FileType::Assembly)?;
    let text = String::from_utf8_lossy(&text);
    if request.machine.target.is_vulkan() {
        return Ok(listing::spirv(job.source, &vulkan::barriers::correct_in_text(&text), style));
    } else if request.machine.target.is_spirv() {
        return Ok(listing::spirv(job.source, &text, style));
    }
    let frame = |warning: &String| warning.split_once("stack frame size (")?.1.split_once(')')?.0.parse().ok();
    let stack_bytes = ffi::take_remarks().iter().filter_map(frame).max().unwrap_or_default();
    Ok(Listing { stack_bytes, ..listing::assembly(job.source, &text, style, &request.machine, job.machine)? })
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
        hides_plumbing: matches!(request.output, Output::Ir(Style { remarks: true, .. })),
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
                ffi::link(&module, load()?)?;
            }
        }
        if !source.cpp.units.is_empty() {
            cpp::finish(&module, &machine, request.opt_level)?;
        }
        // What was decided about the callees alone is not about this code.
        ffi::take_remarks();
        if matches!(request.output, Output::Passes { .. }) {
            // Values without names would be numbered anew after each pass.
            optimizer.run("instnamer", &module)?;
        }
        let module = match source.callees.is_empty() || !source.cpp.units.is_empty() {
            _ if target.is_vulkan() && !makes_code && request.opt_level == lir::OptLevel::O0 => Ok(module),
            _ if target.is_vulkan() => vulkan::legalize(&module, source, &optimizer, makes_code).map(|()| module),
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

/// Links the definitions in `ir` that the module has declared.
pub fn link_text(module: &Module, ir: &str) -> Result<(), WorkerError> {
    let text = MemoryBuffer::create_from_memory_range_copy(ir.as_bytes(), "definitions");
    let parsed = module.get_context().create_module_from_ir(text).map_err(failed)?;
    parsed.set_triple(&module.get_triple());
    parsed.set_data_layout(&module.get_data_layout());
    ffi::link(module, parsed)
}

pub fn set_target(module: &Module, machine: &TargetMachine) {
    module.set_triple(&machine.get_triple());
    module.set_data_layout(&machine.get_target_data().get_data_layout());
}
