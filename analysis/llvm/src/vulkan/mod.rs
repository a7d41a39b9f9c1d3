//! Makes a module fit for Vulkan, whose memory has types and whose pointers are no values.
//!
//! All is inlined into the entry point, which turns most memory into values. Each object that is left becomes an array
//! of words, and each address an index into it.

mod addresses;
pub mod barriers;
mod memory;
mod remainders;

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
/// LLVM 22 declares this with a single coordinate, but its back end passes on whatever it is given. So the functions
/// that take two get its name last, when nothing verifies them any more. Its other way to write a texel forgets the sign.
const TEXEL_INTRINSIC: &str = "llvm.spv.resource.getpointer";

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
    definitions(module).try_for_each(remainders::use_quotients)?;
    optimizer.run("globaldce", module)?;
    addresses::require_none_left(module)?;
    module.verify().map_err(failed)?;
    for function in module.get_functions().filter(|_| makes_code) {
        let name = function.get_name().to_string_lossy().into_owned();
        if let Some(binding) = name.strip_prefix("texel.") {
            function.as_global_value().set_name(&format!("{TEXEL_INTRINSIC}.{binding}"));
        }
    }
    Ok(())
}
