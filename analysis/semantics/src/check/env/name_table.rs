//! Every namespace member that a file sees, imported ones included, and the members of its own types and impls.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::declarations::Moment;
use super::exports::{Exports, Key, Layer};
use crate::base::entity::Member;
use crate::base::pool::EntityId;
use crate::base::span::Span;

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct NameTable {
    own: FxHashMap<Key, Entry>,
    /// The names of one import, which `own` hides. A thousand files may import a library that passes on thousands.
    shared: Option<Arc<Exports>>,
    is_shared_exported: bool,
    /// How many names are in both.
    hidden_count: usize,
    /// What it exports besides those, in order, until [`NameTable::take_exports`].
    exported: Layer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub member: Member,
    pub since: Moment,
    pub origin: Provenance,
    is_exported: bool,
}

impl Entry {
    pub fn new(member: Member, since: Moment, origin: Provenance) -> Entry {
        Entry { member, since, origin, is_exported: false }
    }

    pub fn imported(member: Member) -> Entry {
        Entry::new(member, Moment::default(), Provenance::Imported)
    }
}

/// How a name has come into a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Provenance {
    Here,
    /// This impl file's API file.
    Api,
    Imported,
    /// Two libraries of another package declare it. This is the second entity, and the import that brought it.
    Ambiguous(EntityId, Option<Span>),
}

impl NameTable {
    /// What the impl file of an API file starts with: its members of the scopes that are `namespaces`.
    pub fn for_impl_file(&self, namespaces: impl Fn(EntityId) -> bool) -> NameTable {
        let inherit = |(&key, entry): (&Key, &Entry)| {
            let origin = if entry.origin == Provenance::Here { Provenance::Api } else { entry.origin };
            (key, Entry::new(entry.member, Moment::default(), origin))
        };
        let own = self.own.iter().filter(|((scope, _), _)| namespaces(*scope)).map(inherit).collect();
        NameTable { own, shared: self.shared.clone(), hidden_count: self.hidden_count, ..NameTable::default() }
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<Entry> {
        self.own.get(&key).copied().or_else(|| Some(self.shared_entry(self.shared.as_ref()?.find(key)?.1)))
    }

    fn shared_entry(&self, member: Member) -> Entry {
        Entry { is_exported: self.is_shared_exported, ..Entry::imported(member) }
    }

    /// In no order.
    pub fn iter(&self) -> impl Iterator<Item = (Key, Entry)> {
        let shared = self.shared.iter().flat_map(|shared| shared.iter()).filter(|(key, _)| !self.own.contains_key(key));
        let own = self.own.iter().map(|(&key, &entry)| (key, entry));
        own.chain(shared.map(|(key, member)| (key, self.shared_entry(member))))
    }

    pub fn count(&self) -> usize {
        self.own.len() + self.shared.as_ref().map_or(0, |shared| shared.count()) - self.hidden_count
    }

    pub fn reserve(&mut self, more: usize) {
        self.own.reserve(more);
    }

    /// For a name that it doesn't have.
    pub fn insert(&mut self, key: Key, entry: Entry) {
        self.own.insert(key, entry);
    }

    pub fn set_origin(&mut self, key: Key, origin: Provenance) {
        if let Some(entry) = self.get(key) {
            self.replace(key, Entry { origin, ..entry });
        }
    }

    fn replace(&mut self, key: Key, entry: Entry) {
        self.hidden_count += usize::from(self.own.insert(key, entry).is_none());
    }

    /// Lets importers see a name. Gives false if it is missing, or they see it already.
    pub fn export(&mut self, key: Key) -> bool {
        let Some(entry) = self.get(key).filter(|entry| !entry.is_exported) else { return false };
        self.replace(key, Entry { is_exported: true, ..entry });
        self.exported.insert(key, entry.member);
        true
    }

    /// Importers get a member that this file can't see, and so no errors that only follow from the clash.
    pub fn pass_on_despite_clash(&mut self, key: Key, member: Member) {
        if self.get(key).is_some_and(|entry| !entry.is_exported) {
            self.exported.entry(key).or_insert(member);
        }
    }

    pub fn can_share(&self) -> bool {
        self.shared.is_none()
    }

    /// Adds the names of an import without copying them. Gives, in order, those that it had already, which may clash.
    pub fn share(&mut self, exports: &Arc<Exports>, is_exported: bool) -> Vec<(Key, Member)> {
        (self.shared, self.is_shared_exported) = (Some(exports.clone()), is_exported);
        let mut taken: Vec<_> = self.own.keys().filter_map(|&key| Some((key, exports.find(key)?))).collect();
        self.hidden_count = taken.len();
        taken.sort_unstable_by_key(|&(_, (position, _))| position);
        taken.into_iter().map(|(key, (_, member))| (key, member)).collect()
    }

    pub fn take_exports(&mut self) -> Exports {
        let mut layer = std::mem::take(&mut self.exported);
        let older = self.shared.clone().filter(|_| self.is_shared_exported);
        if let Some(older) = &older {
            layer.retain(|&key, member| older.find(key).is_none_or(|(_, same)| same != *member));
        }
        Exports::new(older, layer)
    }
}
