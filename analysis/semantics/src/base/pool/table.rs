//! An append-only, concurrent set whose members are numbered.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use parking_lot::RwLock;
use rustc_hash::FxBuildHasher;

const SHARDS: usize = 32;

pub(super) struct Table<T> {
    items: boxcar::Vec<T>,
    shards: [Shard; SHARDS],
}

/// Aligned so that threads working in different shards don't share a cache line.
#[derive(Default)]
#[repr(align(64))]
struct Shard(RwLock<HashTable<Slot>>);

#[derive(Clone, Copy)]
struct Slot {
    hash: u32,
    index: u32,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Table { items: boxcar::Vec::new(), shards: Default::default() }
    }
}

impl<T> Table<T> {
    pub(super) fn get(&self, index: u32) -> &T {
        &self.items[index as usize]
    }

    pub(super) fn len(&self) -> usize {
        self.items.count()
    }

    /// The number of the item that `key` describes. It is made only if it is new.
    pub(super) fn intern<K: Hash>(&self, key: K, is: impl Fn(&K, &T) -> bool, make: impl FnOnce(K) -> T) -> u32 {
        let full_hash = FxBuildHasher.hash_one(&key);
        let hash = full_hash as u32;
        let shard = &self.shards[(full_hash >> 32) as usize % SHARDS].0;
        let find = |slots: &HashTable<Slot>| {
            slots.find(spread(hash), |slot| slot.hash == hash && is(&key, self.get(slot.index))).map(|slot| slot.index)
        };
        if let Some(index) = find(&shard.read()) {
            return index;
        }
        let mut slots = shard.write();
        find(&slots).unwrap_or_else(|| {
            let index = self.items.push(make(key)) as u32;
            slots.insert_unique(spread(hash), Slot { hash, index }, |slot| spread(slot.hash));
            index
        })
    }
}

/// The hash table reads both ends of its hash.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
