//! Merges the specifics of one generic that have the same code, such as those that differ only in a pointee type.

use carbon_lir::{Body, Callee, Contents, FunctionId, Module, Operation};
use carbon_semantics::pool::EntityId;
use rustc_hash::FxHashMap;

fn callees(body: &mut Body) -> impl Iterator<Item = &mut FunctionId> {
    let instructions = body.blocks.iter_mut().flat_map(|block| &mut block.instructions);
    instructions.filter_map(|instruction| match &mut instruction.operation {
        Operation::Call { callee: Callee::Direct(callee), .. } => Some(callee),
        _ => None,
    })
}

/// `specifics` lists defined functions, each with its generic. The first of equal ones is kept.
pub(crate) fn merge_specifics(module: &mut Module, specifics: &[(FunctionId, EntityId)]) {
    let representatives = representatives(module, specifics);
    let is_kept = |index: usize| representatives[index].index() == index;
    let mut kept = 0;
    let renumber = |index| {
        kept += u32::from(is_kept(index));
        FunctionId(kept.saturating_sub(1))
    };
    let new_ids: Vec<_> = (0..module.functions.len()).map(renumber).collect();
    let functions = std::mem::take(&mut module.functions).into_iter().enumerate();
    module.functions = functions.filter(|&(index, _)| is_kept(index)).map(|(_, function)| function).collect();

    let calls = module.functions.iter_mut().filter_map(|function| function.body.as_mut()).flat_map(callees);
    let entries = module.globals.iter_mut().flat_map(|global| match &mut global.contents {
        Contents::Vtable(entries) => &mut entries[..],
        _ => &mut [],
    });
    for id in calls.chain(entries.flatten()).chain(&mut module.constructors) {
        *id = new_ids[representatives[id.index()].index()];
    }
}

/// Starts by taking specifics as equal whatever they call, so that recursive ones can merge, and splits the groups
/// until their callees are equal too.
fn representatives(module: &Module, specifics: &[(FunctionId, EntityId)]) -> Vec<FunctionId> {
    let mut groups: Vec<_> = (0..module.functions.len() as u32).map(FunctionId).collect();
    let mut shapes = FxHashMap::default();
    let mut calls = Vec::new();
    for &(id, generic) in specifics {
        let function = &module.functions[id.index()];
        let Some(mut shape) = function.body.clone() else { continue };
        let called: Vec<_> = callees(&mut shape).map(|callee| std::mem::replace(callee, FunctionId(0))).collect();
        groups[id.index()] = *shapes.entry((generic, &function.signature, shape)).or_insert(id);
        calls.push((id, called));
    }
    loop {
        let mut firsts = FxHashMap::default();
        let mut finer = groups.clone();
        for (id, called) in &calls {
            let called: Vec<_> = called.iter().map(|callee| groups[callee.index()]).collect();
            finer[id.index()] = *firsts.entry((groups[id.index()], called)).or_insert(*id);
        }
        if finer == groups {
            return groups;
        }
        groups = finer;
    }
}
