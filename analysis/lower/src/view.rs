//! The module of one function, with the callees that it may inline.

use carbon_lir::Module;

use crate::function::Pending;
use crate::lowerer::{Lowerer, Members};
use crate::{LowerError, Lowered, Result, VIEW_DEPTH, VIEW_INSTRUCTIONS};

const MAX_NAMES_IN_NOTE: usize = 3;

/// The names of the callees that are only declared.
#[derive(Default)]
struct LeftOut {
    beyond: Vec<String>,
    broken: Vec<String>,
}

impl Lowerer<'_> {
    /// The viewed function is the one that is waiting.
    pub fn finish_view(mut self) -> Result<Lowered> {
        let Some(viewed) = self.pending.pop_front() else { return Err(LowerError::new("there is nothing to view")) };
        self.define(&viewed)?;
        let mut module = std::mem::take(&mut self.module);
        let mut direct = Vec::from(std::mem::take(&mut self.pending));
        direct.sort_by_key(|callee| &module.functions[callee.id.index()].symbol);
        // Most new statements call something of `Core`, which then leaves the costlier module as it was.
        let (of_core, others): (Vec<_>, Vec<_>) = direct.iter().partition(|callee| callee.entity.is_in_core());
        let mut left_out = LeftOut::default();
        for callees in [others, of_core] {
            self.start_module(&module.name, &viewed, &callees)?;
            self.define_within_budget(&mut left_out);
            let has_bodies = self.module.functions.iter().any(|function| function.body.is_some());
            module.callees.extend(has_bodies.then(|| std::mem::take(&mut self.module)));
        }
        module.cpp.units = self.compile_cpp()?;
        let budget = format!("beyond a view's {VIEW_DEPTH} levels of calls and {VIEW_INSTRUCTIONS} instructions");
        let notes = [note(&budget, &left_out.beyond), note("because of errors", &left_out.broken)];
        Ok(Lowered { module, sources: self.sources.finish(), notes: notes.into_iter().flatten().collect() })
    }

    /// The new module depends only on which the callees are, so functions that call the same ones share it.
    fn start_module(&mut self, name: &str, viewed: &Pending, callees: &[&Pending]) -> Result<()> {
        (self.module, self.members, self.depth) = (Module::new(name), Members::default(), 1);
        self.sources.start_module();
        self.look_from(viewed.viewpoint);
        callees.iter().try_for_each(|callee| self.function(callee.instance.clone()).map(drop))
    }

    fn define_within_budget(&mut self, left_out: &mut LeftOut) {
        let mut instructions = 0;
        while let Some(pending) = self.pending.pop_front() {
            let fits = pending.depth <= VIEW_DEPTH && instructions <= VIEW_INSTRUCTIONS;
            let is_broken = fits && self.define(&pending).is_err();
            let function = &self.module.functions[pending.id.index()];
            let names = if is_broken { &mut left_out.broken } else { &mut left_out.beyond };
            if (is_broken || !fits) && !names.contains(&function.display_name) {
                names.push(function.display_name.clone());
            }
            let blocks = function.body.iter().flat_map(|body| &body.blocks);
            instructions += blocks.map(|block| block.instructions.len() + 1).sum::<usize>();
        }
    }
}

fn note(reason: &str, callees: &[String]) -> Option<String> {
    let mut names: Vec<_> = callees.iter().take(MAX_NAMES_IN_NOTE).map(|name| format!("`{name}`")).collect();
    names.extend((callees.len() > names.len()).then(|| format!("and {} more", callees.len() - MAX_NAMES_IN_NOTE)));
    (!names.is_empty()).then(|| format!("not inlined, {reason}: {}", names.join(", ")))
}
