//! The names that an import of a library brings.
//!
//! With `export import library "a";` a library passes on all that `a` does. It shares that table, and adds a layer.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::base::entity::Member;
use crate::base::pool::{EntityId, Name};

/// A name in its scope.
pub(crate) type Key = (EntityId, Name);

pub(super) type Layer = IndexMap<Key, Member, FxBuildHasher>;

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Exports {
    /// Each layer is more than twice as large as the next newer one, so there are few.
    older: Option<Arc<Exports>>,
    layer: Layer,
    older_count: usize,
    pub has_names_of_core: bool,
}

impl Exports {
    pub(super) fn new(mut older: Option<Arc<Exports>>, mut layer: Layer) -> Exports {
        while let Some(small) = older.take_if(|older| older.layer.len() <= 2 * layer.len()) {
            layer = small.layer.iter().chain(&layer).map(|(&key, &member)| (key, member)).collect();
            older.clone_from(&small.older);
        }
        let has_names_of_core = older.as_ref().is_some_and(|older| older.has_names_of_core)
            || layer.keys().any(|(scope, _)| scope.is_in_core());
        Exports { older_count: older.as_ref().map_or(0, |older| older.count()), older, layer, has_names_of_core }
    }

    /// A name that clashes, and so is in two layers, counts twice.
    pub fn count(&self) -> usize {
        self.older_count + self.layer.len()
    }

    /// The newest first.
    fn layers(&self) -> impl Iterator<Item = &Exports> {
        std::iter::successors(Some(self), |exports| exports.older.as_deref())
    }

    /// A member, with a number that puts it in order among the others.
    pub fn find(&self, key: Key) -> Option<(usize, Member)> {
        self.layers().find_map(|it| it.layer.get_full(&key).map(|(index, _, &member)| (it.older_count + index, member)))
    }

    /// In order.
    pub fn iter(&self) -> impl Iterator<Item = (Key, Member)> {
        let all = Vec::from_iter(self.layers()).into_iter().rev().flat_map(|it| &it.layer).enumerate();
        let is_visible =
            |position, key| position >= self.older_count || self.find(key).is_some_and(|it| it.0 == position);
        all.filter(move |&(position, (&key, _))| is_visible(position, key)).map(|(_, (&key, &member))| (key, member))
    }
}
