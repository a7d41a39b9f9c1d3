//! Joins a module with the bitcode that Clang has made of its C++.

use carbon_lir::{CppRole, CppUnit, OptLevel, WorkerError};
use inkwell::GlobalVisibility;
use inkwell::attributes::AttributeLoc;
use inkwell::context::ContextRef;
use inkwell::memory_buffer::MemoryBuffer;
use inkwell::module::{Linkage, Module};
use inkwell::targets::TargetMachine;
use inkwell::values::GlobalValue;

use crate::compile::{failed, set_target};
use crate::ffi;
use crate::optimizer::definitions;
use crate::translate::Options;

const THUNK_PREFIX: &str = "__carbon_thunk_";
/// The vtables and the type information of Carbon's classes, which each unit that knows the class defines.
const CARBON_CLASS_PREFIXES: [&str; 3] = ["_ZTVN6Carbon", "_ZTIN6Carbon", "_ZTSN6Carbon"];
/// Without these, the functions are compiled for the same machine as Carbon's, and can be inlined into them.
const MACHINE_ATTRIBUTES: [&str; 3] = ["target-cpu", "target-features", "tune-cpu"];
const CONSTRUCTORS: &str = "llvm.global_ctors";
const OWN_CONSTRUCTORS: &str = "__carbon_cpp_constructors";
/// It comes before the plain `.init_array`, in which Carbon's globals are initialized.
const CONSTRUCTORS_SECTION: &str = ".init_array.65535";

/// The unit as a module that is ready to be linked into one of Carbon's.
pub fn load<'ctx>(
    context: ContextRef<'ctx>,
    unit: &CppUnit,
    machine: &TargetMachine,
    options: Options,
) -> Result<Module<'ctx>, WorkerError> {
    let buffer = MemoryBuffer::create_from_memory_range_copy(&unit.bitcode, "C++");
    let module = Module::parse_bitcode_from_buffer(&buffer, context).map_err(failed)?;
    set_target(&module, machine);
    if !options.debug_info {
        module.strip_debug_info();
    }
    for function in module.get_functions() {
        MACHINE_ATTRIBUTES.iter().for_each(|name| function.remove_string_attribute(AttributeLoc::Function, name));
    }
    if (unit.role != CppRole::Owned || options.init_array)
        && let Some(list) = module.get_global(CONSTRUCTORS)
    {
        let functions = ffi::take_constructors(list);
        if unit.role == CppRole::Owned && !functions.is_empty() {
            let items = functions[0].get_type().const_array(&functions);
            let list = module.add_global(items.get_type(), None, OWN_CONSTRUCTORS);
            list.set_initializer(&items);
            list.set_section(Some(CONSTRUCTORS_SECTION));
            list.set_alignment(machine.get_target_data().get_pointer_byte_size(None));
        }
    }
    let functions = definitions(&module).map(|function| function.as_global_value());
    let variables = module.get_globals().filter(|global| !global.is_declaration());
    for global in functions.chain(variables) {
        let is_strong = global.get_linkage() == Linkage::External;
        let is_function = module.get_function(&name_of(global)).is_some();
        match unit.role {
            // The functions are borrowed once they are simplified.
            CppRole::ForInlining if is_function => detach(global),
            CppRole::ForInlining if is_strong => borrow(global),
            _ if is_strong && CARBON_CLASS_PREFIXES.iter().any(|it| name_of(global).starts_with(it)) => {
                global.set_linkage(Linkage::WeakODR);
            }
            CppRole::Borrowed if is_strong && !name_of(global).starts_with(THUNK_PREFIX) => borrow(global),
            _ => {}
        }
    }
    Ok(module)
}

/// Leaves the definition to another module.
fn borrow(global: GlobalValue) {
    detach(global);
    global.set_linkage(Linkage::AvailableExternally);
}

fn detach(global: GlobalValue) {
    ffi::remove_comdat(global);
    global.set_visibility(GlobalVisibility::Default);
}

fn name_of(global: GlobalValue) -> String {
    global.get_name().to_string_lossy().into_owned()
}

/// Once all units are linked in, nothing outside needs the thunks, and even unoptimized code is better without them.
pub fn finish(module: &Module, machine: &TargetMachine, level: OptLevel) -> Result<(), WorkerError> {
    if let Some(list) = module.get_global(OWN_CONSTRUCTORS) {
        list.set_linkage(Linkage::Internal);
        ffi::keep(module, list);
    }
    let thunks = definitions(module).filter(|function| name_of(function.as_global_value()).starts_with(THUNK_PREFIX));
    for thunk in thunks.filter(|thunk| thunk.get_linkage() == Linkage::External) {
        thunk.set_linkage(Linkage::Internal);
    }
    let passes = if level == OptLevel::O0 { "always-inline,elim-avail-extern,globaldce" } else { "always-inline" };
    module.run_passes(passes, machine, inkwell::passes::PassBuilderOptions::create()).map_err(failed)
}

/// Gives each function a section of its own, so that the linker drops those that the program never reaches, and asks
/// nothing of what they call.
pub fn separate_functions(module: &Module) {
    for function in definitions(module).filter(|function| function.get_section().is_none()) {
        function.set_section(Some(&format!(".text.{}", name_of(function.as_global_value()))));
    }
}
