//! Which of LLVM's passes run.

use carbon_lir::{OptLevel, WorkerError};
use inkwell::attributes::AttributeLoc;
use inkwell::module::{Linkage, Module};
use inkwell::passes::PassBuilderOptions;
use inkwell::targets::TargetMachine;
use inkwell::values::FunctionValue;

use crate::compile::{attribute, failed};

/// What LLVM's own pipelines do to a function before they inline into it.
const BEFORE_INLINING: &str = "simplifycfg,sroa,early-cse,sccp,instcombine<no-verify-fixpoint>,simplifycfg";
const INLINE_AND_DROP_CALLEES: &str = "cgscc(inline),elim-avail-extern";
/// These bring in no new type and no intrinsic.
const TIDYING: &str = "cgscc(inline,function(sroa,early-cse,sccp,instsimplify,simplifycfg,adce)),globaldce";

pub struct Optimizer<'a> {
    pub machine: &'a TargetMachine,
    pub level: OptLevel,
}

impl Optimizer<'_> {
    pub fn optimize(&self, module: &Module) -> Result<(), WorkerError> {
        self.run_pipeline("default", module)
    }

    pub fn tidy(&self, module: &Module) -> Result<(), WorkerError> {
        self.run(TIDYING, module)
    }

    /// Runs these passes, whatever the level.
    pub fn run(&self, passes: &str, module: &Module) -> Result<(), WorkerError> {
        module.run_passes(passes, self.machine, self.options()).map_err(failed)
    }

    /// Runs the first half of the pipeline, which leaves each function as it is when it gets inlined.
    pub fn simplified<'ctx>(&self, module: Module<'ctx>) -> Result<Module<'ctx>, WorkerError> {
        self.run_pipeline("thinlto-pre-link", &module).map(|()| module)
    }

    /// For a module whose callees are [`simplified`](Self::simplified). Where it can, it spares them a second pass.
    pub fn optimize_view(&self, module: &Module) -> Result<(), WorkerError> {
        // A virtual call may yet turn direct, and only the whole pipeline inlines as boldly as O3 does.
        let has_vtables = module.get_globals().any(|global| global.get_linkage() == Linkage::AvailableExternally);
        if !has_vtables && self.level != OptLevel::O3 {
            self.mark_for_size(module);
            for viewed in definitions(module).filter(|function| function.get_linkage() == Linkage::External) {
                viewed.run_passes(BEFORE_INLINING, self.machine, self.options()).map_err(failed)?;
            }
            self.run(INLINE_AND_DROP_CALLEES, module)?;
        }
        self.optimize(module)
    }

    fn run_pipeline(&self, name: &str, module: &Module) -> Result<(), WorkerError> {
        let level = match self.level {
            OptLevel::O0 => return Ok(()),
            OptLevel::O1 => "O1",
            OptLevel::O2 | OptLevel::Os => "O2",
            OptLevel::O3 => "O3",
            OptLevel::Oz => "Oz",
        };
        self.mark_for_size(module);
        self.run(&format!("{name}<{level}>"), module)
    }

    fn mark_for_size(&self, module: &Module) {
        if !matches!(self.level, OptLevel::Os | OptLevel::Oz) {
            return;
        }
        for function in definitions(module) {
            for name in ["optsize", "minsize"] {
                function.add_attribute(AttributeLoc::Function, attribute(module, name));
            }
        }
    }

    /// The official compiler vectorizes loops only when it optimizes for speed.
    fn options(&self) -> PassBuilderOptions {
        let options = PassBuilderOptions::create();
        options.set_loop_vectorization(self.level == OptLevel::O3);
        options.set_loop_interleaving(self.level == OptLevel::O3);
        options
    }
}

pub fn definitions<'ctx>(module: &Module<'ctx>) -> impl Iterator<Item = FunctionValue<'ctx>> {
    module.get_functions().filter(|function| function.count_basic_blocks() > 0)
}
