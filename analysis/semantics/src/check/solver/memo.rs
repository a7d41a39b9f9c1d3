//! Remembered answers. Numbers are library types, so arithmetic is only fast because its lookups are remembered.
//!
//! An answer that mentions nothing outside `Core` is, by the orphan rule, the same in every file, and is shared.

use std::cell::RefCell;
use std::hash::Hash;

use carbon_builtins::ScalarType;
use rustc_hash::FxHashMap;
use thread_local::ThreadLocal;

use super::checking::Checking;
use crate::base::pool::{Name, Val};
use crate::check::env::Env;
use crate::check::generics::complete::TypeFacts;
use crate::check::generics::core::{Operation, Resolution};
use crate::check::generics::impl_lookup::Witness;
use crate::check::generics::signature::Signature;
use crate::check::operations::primitive::Primitive;

/// Each answer comes with how many levels its computation nested.
pub(crate) type Table<K, V> = FxHashMap<K, (V, u32)>;

/// The shared tables of a program. Each thread keeps its own, because reading a shared map costs more than filling a
/// second one.
#[derive(Default)]
pub(crate) struct Shared<Tables: Send>(ThreadLocal<RefCell<Tables>>);

pub(crate) struct Memo<'a, Tables> {
    /// For this check alone.
    pub(super) own: Tables,
    shared: Option<&'a RefCell<Tables>>,
}

impl<'a, Tables: Default + Send> Memo<'a, Tables> {
    /// A file without the prelude, such as one of `Core`, sees too little of `Core` to share answers.
    pub(crate) fn new(env: &Env<'a>, shared: impl FnOnce() -> &'a Shared<Tables>) -> Self {
        Memo { own: Tables::default(), shared: env.unit.prelude.map(|_| shared().0.get_or_default()) }
    }
}

/// The one policy for remembering, which serves the checker and the analysis of values.
pub(crate) trait Remembering<'a>: Checking<'a> {
    type Tables: 'a;

    fn memo(&mut self) -> &mut Memo<'a, Self::Tables>;

    /// What has been remembered. A key `is_universal` if it mentions nothing outside `Core`.
    #[inline(always)]
    fn recall<K: Hash + Eq, V: Clone>(
        &mut self,
        table: impl Fn(&mut Self::Tables) -> &mut Table<K, V>,
        key: &K,
        is_universal: bool,
    ) -> Option<V> {
        let shared = self.memo().shared;
        let (value, levels) = match shared {
            Some(shared) if is_universal => table(&mut shared.borrow_mut()).get(key)?.clone(),
            // What is known of `.Self` changes with each requirement.
            _ if !self.solver().premises.wheres.is_empty() => return None,
            _ => table(&mut self.memo().own).get(key)?.clone(),
        };
        self.solver().limits.replay(levels).then_some(value)
    }

    /// A result is remembered only if nothing was reported on the way to it. Whether it was remembered must not show,
    /// not even in which code runs into a limit.
    #[inline(always)]
    fn memoized<K: Hash + Eq, V: Clone>(
        &mut self,
        table: impl Fn(&mut Self::Tables) -> &mut Table<K, V>,
        key: K,
        is_universal: bool,
        compute: impl FnOnce(&mut Self) -> V,
    ) -> V {
        match self.recall(&table, &key, is_universal) {
            Some(value) => value,
            None => self.compute_and_remember(table, key, is_universal, compute),
        }
    }

    #[inline(never)]
    fn compute_and_remember<K: Hash + Eq, V: Clone>(
        &mut self,
        table: impl Fn(&mut Self::Tables) -> &mut Table<K, V>,
        key: K,
        is_universal: bool,
        compute: impl FnOnce(&mut Self) -> V,
    ) -> V {
        let shared = if is_universal { self.memo().shared } else { None };
        let is_stable = shared.is_some() || self.solver().premises.wheres.is_empty();
        let taint = self.reports().taint_count();
        let measurement = self.solver().limits.begin_measuring(shared.is_some());
        let value = compute(self);
        let levels = self.solver().limits.end_measuring(measurement);
        if self.reports().taint_count() == taint && is_stable {
            let answer = (value.clone(), levels);
            match shared {
                Some(shared) => table(&mut shared.borrow_mut()).insert(key, answer),
                None => table(&mut self.memo().own).insert(key, answer),
            };
        }
        value
    }
}

/// What the solver remembers.
#[derive(Default)]
pub(crate) struct Answers {
    pub core_types: Table<(Name, Option<u64>), Val>,
    pub optional_names: Table<Name, Option<Val>>,
    pub operations: Table<Operation, Resolution>,
    pub primitives: Table<Operation, Option<Primitive>>,
    pub signatures: Table<Val, Option<Signature>>,
    pub witnesses: Table<(Val, Val), Option<Witness>>,
    pub scalars: Table<Val, Option<ScalarType>>,
    pub facts: Table<Val, Option<TypeFacts>>,
    pub destructors: Table<Val, bool>,
    /// By a builtin function, its one constant argument and its result type. It is how a literal gets a type.
    pub conversions: Table<[Val; 3], Option<Val>>,
}

impl Answers {
    /// Forgets what a new impl or definition could change. A complete type stays complete.
    pub(super) fn invalidate(&mut self) {
        let Answers {
            core_types: _,
            optional_names,
            operations,
            primitives,
            signatures,
            witnesses,
            scalars,
            facts: _,
            destructors,
            conversions,
        } = self;
        optional_names.clear();
        operations.clear();
        primitives.clear();
        signatures.clear();
        witnesses.clear();
        scalars.clear();
        destructors.clear();
        conversions.clear();
    }
}
