//! Remembered answers. Numbers are library types, so arithmetic is only fast because its lookups are remembered.

use std::cell::RefCell;
use std::hash::Hash;

use carbon_builtins::ScalarType;
use rustc_hash::FxHashMap;
use thread_local::ThreadLocal;

use super::Checker;
use super::call::Signature;
use super::complete::TypeFacts;
use super::impl_lookup::Witness;
use super::operator::{Operation, Resolution};
use super::reporting::MAX_DEPTH;
use crate::base::pool::{Name, Val};

/// Each answer comes with how many levels its computation nested.
type Table<K, V> = FxHashMap<K, (V, u32)>;

#[derive(Default)]
pub(crate) struct Memo {
    pub(super) core_types: Table<(Name, Option<u64>), Val>,
    pub(super) optional_names: Table<Name, Option<Val>>,
    pub(super) operations: Table<Operation, Resolution>,
    pub(super) signatures: Table<Val, Option<Signature>>,
    pub(super) witnesses: Table<(Val, Val), Option<Witness>>,
    pub(super) scalars: Table<Val, Option<ScalarType>>,
    pub(super) facts: Table<Val, Option<TypeFacts>>,
    pub(super) destructors: Table<Val, bool>,
}

impl Memo {
    /// Forgets what a new impl or definition could change. A complete type stays complete.
    pub(super) fn invalidate(&mut self) {
        let Memo { core_types: _, optional_names, operations, signatures, witnesses, scalars, facts: _, destructors } =
            self;
        optional_names.clear();
        operations.clear();
        signatures.clear();
        witnesses.clear();
        scalars.clear();
        destructors.clear();
    }
}

/// The answers that mention nothing outside `Core`. By the orphan rule they are the same in every other file.
/// Each thread keeps its own, because reading a shared map costs more than filling a second one.
#[derive(Default)]
pub(crate) struct SharedMemo(ThreadLocal<RefCell<Memo>>);

impl SharedMemo {
    pub(super) fn for_this_thread(&self) -> &RefCell<Memo> {
        self.0.get_or_default()
    }
}

impl Checker<'_> {
    /// A result is remembered only if nothing was reported on the way to it. Whether it was remembered must not show:
    /// neither in the IR, whose ids an editor relies on, nor in which code runs into a limit.
    #[inline]
    pub(super) fn memoized<K: Hash + Eq, V: Copy>(
        &mut self,
        table: impl Fn(&mut Memo) -> &mut Table<K, V>,
        key: K,
        is_universal: bool,
        compute: impl FnOnce(&mut Self) -> V,
    ) -> V {
        let shared = self.shared_memo.filter(|_| is_universal);
        // What is known of `.Self` changes with each requirement.
        let is_stable = shared.is_some() || self.wheres.is_empty();
        let known = match shared {
            Some(shared) => table(&mut shared.borrow_mut()).get(&key).copied(),
            None => table(&mut self.local_memo).get(&key).copied().filter(|_| is_stable),
        };
        if let Some((value, levels)) = known.filter(|&(_, levels)| self.depth + levels <= MAX_DEPTH) {
            self.deepest = self.deepest.max(self.depth + levels);
            return value;
        }
        let (taint, extent, work) = (self.taint, self.body.extent(), self.work);
        let outer_deepest = std::mem::replace(&mut self.deepest, self.depth);
        // Another file may have done this work already, so it can't count towards this one's limit.
        self.work = if shared.is_some() { 0 } else { work };
        let value = compute(self);
        self.work = if shared.is_some() { work } else { self.work };
        let answer = (value, self.deepest - self.depth);
        self.deepest = self.deepest.max(outer_deepest);
        self.body.cut_back(extent);
        if self.taint == taint && is_stable {
            match shared {
                Some(shared) => table(&mut shared.borrow_mut()).insert(key, answer),
                None => table(&mut self.local_memo).insert(key, answer),
            };
        }
        value
    }
}
