//! Turns a target, a CPU and features into LLVM's target machine.

pub mod probe;

use std::cell::Cell;
use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Once;

use carbon_lir::{Architecture, Machine, OptLevel, WorkerError};
use inkwell::OptimizationLevel;
use inkwell::targets::{self, CodeModel, InitializationConfig, RelocMode, TargetMachine, TargetTriple};

/// LLVM derives the ABI from the features: `lp64d` or `ilp32d` from these.
const RISCV_GC: &str = "+m,+a,+f,+d,+c,+zicsr,+zifencei";
/// No version of OpenCL takes a later one.
const OPENCL_TRIPLE: &str = "spirv64v1.2-unknown-unknown";
const NATIVE_CPU: &str = "native";

pub fn initialize_llvm() {
    // Only the x86 back end has this by default; the others exit on converting between a wider integer and a float.
    crate::ffi::set_options(&["-expand-fp-convert-bits=128"]);
}

/// Registers an architecture's back end when it is first needed.
pub fn register(architecture: Architecture) {
    static REGISTERED: [Once; Architecture::ALL.len()] = [const { Once::new() }; Architecture::ALL.len()];
    let initialize = match architecture {
        Architecture::Riscv64 | Architecture::Riscv32 => targets::Target::initialize_riscv,
        Architecture::X86_64 => targets::Target::initialize_x86,
        Architecture::Aarch64 => targets::Target::initialize_aarch64,
        Architecture::CortexM => targets::Target::initialize_arm,
        Architecture::Wasm32 => targets::Target::initialize_webassembly,
        Architecture::Spirv64 | Architecture::Vulkan => |_: &_| crate::ffi::initialize_spirv(),
    };
    REGISTERED[architecture as usize].call_once(|| initialize(&InitializationConfig::default()));
}

/// Remembers which machines LLVM is known to accept.
#[derive(Default)]
pub struct Machines {
    accepted: HashSet<Machine>,
}

impl Machines {
    pub fn check(&mut self, machine: &Machine) -> Result<(), WorkerError> {
        let is_plain = machine.cpu.is_none()
            && llvm_features(machine).next().is_none()
            && machine.target.short_name() == machine.target.architecture().name();
        if !is_plain && !self.accepted.contains(machine) {
            probe::check(machine)?;
            self.accepted.insert(machine.clone());
        }
        Ok(())
    }
}

/// The changes of features that are LLVM's to judge.
fn llvm_features(machine: &Machine) -> impl Iterator<Item = &str> {
    let is_foreign = |name: &str| machine.foreign_features().any(|foreign| foreign == name);
    machine.all_changes().filter(move |change| !change.strip_prefix(['+', '-']).is_some_and(is_foreign))
}

/// The thread's last machine, if it is the same. A new one takes long to set up for its first function.
pub fn shared(machine: &Machine, level: OptLevel) -> Result<Rc<TargetMachine>, WorkerError> {
    thread_local!(static LAST: Cell<Option<(Machine, OptLevel, Rc<TargetMachine>)>> = const { Cell::new(None) });
    let created = match LAST.take() {
        Some((last, last_level, created)) if (&last, last_level) == (machine, level) => created,
        _ => Rc::new(create_unchecked(machine, level)?),
    };
    LAST.set(Some((machine.clone(), level, created.clone())));
    Ok(created)
}

/// LLVM ends the process, here or later, if it dislikes the machine.
pub fn create_unchecked(machine: &Machine, level: OptLevel) -> Result<TargetMachine, WorkerError> {
    let architecture = machine.target.architecture();
    let riscv_base = if machine.target.isa_features().is_some() { "" } else { RISCV_GC };
    let (cpu, base_features) = match (machine.cpu.as_deref().or(machine.target.cpu()), architecture) {
        (Some(NATIVE_CPU), _) => {
            (TargetMachine::get_host_cpu_name().to_string(), TargetMachine::get_host_cpu_features().to_string())
        }
        (Some(cpu), _) => (cpu.to_owned(), String::new()),
        (None, Architecture::Riscv64) => ("generic-rv64".to_owned(), riscv_base.to_owned()),
        (None, Architecture::Riscv32) => ("generic-rv32".to_owned(), riscv_base.to_owned()),
        (None, Architecture::X86_64) => ("x86-64".to_owned(), String::new()),
        (None, Architecture::Aarch64 | Architecture::CortexM | Architecture::Wasm32) => {
            ("generic".to_owned(), String::new())
        }
        (None, Architecture::Spirv64 | Architecture::Vulkan) => (String::new(), String::new()),
    };
    register(architecture);
    let features: Vec<&str> = base_features.split_terminator(',').chain(llvm_features(machine)).collect();
    let level = match level {
        // The back end's own passes would compute addresses in bytes again.
        _ if architecture == Architecture::Vulkan => OptimizationLevel::None,
        OptLevel::O0 => OptimizationLevel::None,
        OptLevel::O1 => OptimizationLevel::Less,
        OptLevel::O2 | OptLevel::Os | OptLevel::Oz => OptimizationLevel::Default,
        OptLevel::O3 => OptimizationLevel::Aggressive,
    };
    // RISC-V programs are linked statically; a system's own linker expects position-independent code.
    let is_static = architecture.is_riscv() || matches!(architecture, Architecture::CortexM | Architecture::Wasm32);
    let relocation = if is_static { RelocMode::Static } else { RelocMode::PIC };
    let triple =
        if architecture == Architecture::Spirv64 { OPENCL_TRIPLE.to_owned() } else { machine.target.to_string() };
    let triple = TargetMachine::normalize_triple(&TargetTriple::create(&triple));
    targets::Target::from_triple(&triple)
        .ok()
        .and_then(|it| {
            it.create_target_machine(&triple, &cpu, &features.join(","), level, relocation, CodeModel::Default)
        })
        .ok_or_else(|| WorkerError::Machine(format!("LLVM has no back end for `{}`", machine.target)))
}
