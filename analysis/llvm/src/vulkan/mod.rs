//! Makes a module fit for Vulkan, whose memory has types and whose pointers are no values.
//!
//! All is inlined into the entry point, which turns most memory into values. Each object that is left becomes an array
//! of words, and each address an index into it.

mod addresses;
mod memory;

use carbon_lir::{self as lir, WorkerError};
use inkwell::module::Module;

use crate::compile::failed;
use crate::optimizer::{Optimizer, definitions};

/// These bring in no new type and no intrinsic. The driver has an optimizer of its own.
const FLATTEN: &str = "always-inline,function(sroa,early-cse,sccp,instsimplify,simplifycfg,sroa,early-cse,instsimplify,\
                       simplifycfg,adce),globaldce";
const CLEAN_UP: &str = "always-inline,function(early-cse,instsimplify,adce)";
/// The back end's own structurizer crashes on a `return` from inside two loops. These leave each loop one way out.
const STRUCTURIZE: &str = "function(lower-switch,mergereturn,unify-loop-exits,structurizecfg)";
/// LLVM 22 declares these with a single coordinate, but its back end passes on whatever they are given. So the functions
/// that take two get these names last, when nothing verifies them any more.
const TEXEL_INTRINSICS: [(&str, &str); 2] =
    [("texel.read.", "llvm.spv.resource.load.typedbuffer."), ("texel.write.", "llvm.spv.resource.store.typedbuffer.")];

pub fn legalize(
    module: &Module,
    source: &lir::Module,
    optimizer: &Optimizer,
    makes_code: bool,
) -> Result<(), WorkerError> {
    optimizer.run(FLATTEN, module)?;
    for function in definitions(module).collect::<Vec<_>>() {
        memory::use_words(module, function, source, &optimizer.machine.get_target_data())?;
    }
    optimizer.run(CLEAN_UP, module)?;
    optimizer.run(STRUCTURIZE, module)?;
    memory::unveil(module)?;
    optimizer.run("globaldce", module)?;
    addresses::require_none_left(module)?;
    module.verify().map_err(failed)?;
    for function in module.get_functions().filter(|_| makes_code) {
        let name = function.get_name().to_string_lossy().into_owned();
        if let Some(name) =
            TEXEL_INTRINSICS.iter().find_map(|(own, real)| Some([*real, name.strip_prefix(own)?].concat()))
        {
            function.as_global_value().set_name(&name);
        }
    }
    Ok(())
}
