//! An append-only, concurrent set whose members are numbered.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicU64, Ordering};

use hashbrown::HashTable;
use parking_lot::Mutex;
use rustc_hash::FxBuildHasher;

const SHARDS: usize = 32;
const RECENT: usize = 2048;

pub(super) struct Table<T> {
    items: boxcar::Vec<T>,
    shards: [Shard; SHARDS],
    /// By hash, the [`Slot`] that was last asked for. Even taking a lock to read is a write that other cores wait for.
    recent: Box<[AtomicU64]>,
}

/// Aligned so that threads working in different shards don't share a cache line.
#[derive(Default)]
#[repr(align(64))]
struct Shard(Mutex<HashTable<Slot>>);

#[derive(Clone, Copy)]
struct Slot {
    hash: u32,
    index: u32,
}

impl Slot {
    /// Never 0.
    fn packed(self) -> u64 {
        u64::from(self.hash) << 32 | u64::from(self.index + 1)
    }

    fn unpacked(bits: u64) -> Option<Slot> {
        Some(Slot { hash: (bits >> 32) as u32, index: (bits as u32).checked_sub(1)? })
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        let recent = std::iter::repeat_with(AtomicU64::default).take(RECENT).collect();
        Table { items: boxcar::Vec::new(), shards: Default::default(), recent }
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
        let is_wanted = |slot: &Slot| slot.hash == hash && is(&key, self.get(slot.index));
        let recent = &self.recent[hash as usize % RECENT];
        if let Some(slot) = Slot::unpacked(recent.load(Ordering::Acquire)).filter(is_wanted) {
            return slot.index;
        }
        let mut slots = self.shards[(full_hash >> 32) as usize % SHARDS].0.lock();
        let slot = slots.find(spread(hash), is_wanted).copied().unwrap_or_else(|| {
            let slot = Slot { hash, index: self.items.push(make(key)) as u32 };
            *slots.insert_unique(spread(hash), slot, |slot| spread(slot.hash)).get()
        });
        recent.store(slot.packed(), Ordering::Release);
        slot.index
    }
}

/// The hash table reads both ends of its hash.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
