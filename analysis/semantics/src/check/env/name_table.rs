//! Every namespace member that a file sees, imported ones included, and the members of its own types and impls.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::declarations::Moment;
use super::exports::{Exports, Key, Layer};
use crate::base::db::File;
use crate::base::entity::Member;
use crate::base::pool::EntityId;
use crate::base::span::Span;

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct NameTable {
    own: FxHashMap<Key, Entry>,
    /// The names of its largest imports. `own` hides them, and an earlier one a later. A thousand files may import
    /// libraries that have thousands.
    shared: Vec<SharedImport>,
    /// What it exports besides those, in order, until [`NameTable::take_exports`].
    exported: Layer,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SharedImport {
    pub file: File,
    pub exports: Arc<Exports>,
    /// This holds of at most one.
    pub is_exported: bool,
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
        let shared = self.shared.iter().map(|it| SharedImport { is_exported: false, ..it.clone() }).collect();
        NameTable { own, shared, exported: Layer::default() }
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<Entry> {
        self.own.get(&key).copied().or_else(|| self.find_shared(key).map(|(_, entry)| entry))
    }

    /// With the number of the import that has it.
    #[inline]
    fn find_shared(&self, key: Key) -> Option<(usize, Entry)> {
        let (number, member) = (0..).zip(&self.shared).find_map(|(at, it)| Some((at, it.exports.find(key)?.1)))?;
        let exports = |it: &SharedImport| it.is_exported && it.exports.find(key).is_some_and(|it| it.1 == member);
        Some((number, Entry { is_exported: self.shared[number..].iter().any(exports), ..Entry::imported(member) }))
    }

    /// In no order.
    pub fn iter(&self) -> impl Iterator<Item = (Key, Entry)> {
        let shared = self.shared.iter().enumerate().flat_map(move |(number, import)| {
            let keys = import.exports.iter().map(|(key, _)| key).filter(|key| !self.own.contains_key(key));
            keys.filter_map(move |key| self.find_shared(key).filter(|it| it.0 == number).map(|it| (key, it.1)))
        });
        self.own.iter().map(|(&key, &entry)| (key, entry)).chain(shared)
    }

    pub fn has_more_than(&self, limit: usize) -> bool {
        let sizes = self.shared.iter().map(|it| it.exports.count()).chain([self.own.len()]);
        // A name may be in several of its parts.
        sizes.clone().sum::<usize>() > limit && (sizes.max() > Some(limit) || self.iter().nth(limit).is_some())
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
            self.own.insert(key, Entry { origin, ..entry });
        }
    }

    /// Lets importers see a name. Gives false if it is missing, or they see it already.
    pub fn export(&mut self, key: Key) -> bool {
        let Some(entry) = self.get(key).filter(|entry| !entry.is_exported) else { return false };
        self.own.insert(key, Entry { is_exported: true, ..entry });
        self.exported.insert(key, entry.member);
        true
    }

    /// Importers get a member that this file can't see, and so no errors that only follow from the clash.
    pub fn pass_on_despite_clash(&mut self, key: Key, member: Member) {
        if self.get(key).is_some_and(|entry| !entry.is_exported) {
            self.exported.entry(key).or_insert(member);
        }
    }

    /// The libraries whose names it shares.
    pub fn shared_files(&self) -> impl ExactSizeIterator<Item = File> {
        self.shared.iter().map(|it| it.file)
    }

    /// Adds the names of an import without copying them. Gives, in order, those that may clash: the `rivals` of other
    /// shared names, and those that it has a copy of.
    pub fn share(&mut self, import: SharedImport, rivals: impl Iterator<Item = Key>) -> Vec<(Key, Member)> {
        let keys = self.own.keys().copied().chain(rivals);
        let mut taken: Vec<_> = keys.filter_map(|key| Some((key, import.exports.find(key)?))).collect();
        taken.sort_unstable_by_key(|&(_, (position, _))| position);
        taken.dedup();
        if import.is_exported {
            // What it passes on of the file's own view replaces what was passed on despite a clash.
            let is_replaced = |key| import.exports.find(key).map(|it| it.1) == self.get(key).map(|it| it.member);
            let replaced = FxHashSet::from_iter(self.exported.keys().copied().filter(|&key| is_replaced(key)));
            self.exported.retain(|key, _| !replaced.contains(key));
        }
        self.shared.push(import);
        taken.into_iter().map(|(key, (_, member))| (key, member)).collect()
    }

    pub fn take_exports(&mut self) -> Exports {
        let mut layer = std::mem::take(&mut self.exported);
        let older = self.shared.iter().find(|it| it.is_exported).map(|it| it.exports.clone());
        if let Some(older) = &older {
            layer.retain(|&key, member| older.find(key).is_none_or(|(_, same)| same != *member));
        }
        Exports::new(older, layer)
    }
}
