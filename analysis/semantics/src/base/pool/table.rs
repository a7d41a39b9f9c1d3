//! An append-only, concurrent set whose members are numbered.
//!
//! Threads that write to one cache line slow each other more than all the hashing does. So each finds what it has used
//! lately without a lock, and puts new items in a chunk of its own. Items that are made together share a shard.

use std::cell::Cell;
use std::hash::{BuildHasher, Hash};
use std::ops::Range;
use std::sync::OnceLock;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use parking_lot::Mutex;
use rustc_hash::FxBuildHasher;
use thread_local::ThreadLocal;

const SHARDS_BY_HASH: usize = 64;
const SHARDS_BY_GROUP: usize = 512;
const CHUNK: usize = 256;
const RECENT: usize = 8192;

pub(super) struct Table<T> {
    chunks: boxcar::Vec<Box<[OnceLock<T>; CHUNK]>>,
    by_hash: Box<[Shard]>,
    by_group: OnceLock<Box<[Shard]>>,
    threads: ThreadLocal<Box<OfThread>>,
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

struct OfThread {
    /// By hash, the item that it asked for last.
    recent: [Cell<Slot>; RECENT],
    /// What is left of its chunk.
    vacant: Cell<Range<u32>>,
}

impl Default for OfThread {
    fn default() -> Self {
        // Each starts with a hash that belongs in another slot, so nothing matches it.
        let recent = std::array::from_fn(|at| Cell::new(Slot { hash: !at as u32, index: 0 }));
        OfThread { recent, vacant: Cell::default() }
    }
}

/// Items that one thread is likely to make, at about one time. It must follow from an item's key alone.
pub(super) struct Group(pub u32);

impl Group {
    /// What is made from the item with this number, of any table, or from its neighbours.
    pub(super) fn around(index: u32) -> Group {
        Group(index / CHUNK as u32)
    }
}

fn shards(count: usize) -> Box<[Shard]> {
    (0..count).map(|_| Shard::default()).collect()
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        let (chunks, threads) = Default::default();
        Table { chunks, by_hash: shards(SHARDS_BY_HASH), by_group: OnceLock::new(), threads }
    }
}

impl<T> Table<T> {
    #[inline]
    pub(super) fn get(&self, index: u32) -> &T {
        self.chunks[index as usize / CHUNK][index as usize % CHUNK].get().expect("the table gave this number")
    }

    /// How many items it has room for.
    pub(super) fn capacity(&self) -> usize {
        self.chunks.count() * CHUNK
    }

    /// The number of the item that `key` describes. It is made only if it is new. While there is one thread, the numbers
    /// count up from 0.
    #[inline]
    pub(super) fn intern<K: Hash>(
        &self,
        key: K,
        group: impl FnOnce(&K) -> Option<Group>,
        is: impl Fn(&K, &T) -> bool,
        make: impl FnOnce(K) -> T,
    ) -> u32 {
        let full_hash = FxBuildHasher.hash_one(&key);
        let hash = full_hash as u32;
        let is_wanted = |slot: &Slot| slot.hash == hash && is(&key, self.get(slot.index));
        let thread = self.threads.get_or_default();
        let recent = &thread.recent[hash as usize % RECENT];
        if !is_wanted(&recent.get()) {
            let shard = match group(&key) {
                Some(group) => {
                    &self.by_group.get_or_init(|| shards(SHARDS_BY_GROUP))[group.0 as usize % SHARDS_BY_GROUP]
                }
                None => &self.by_hash[(full_hash >> 32) as usize % SHARDS_BY_HASH],
            };
            let mut slots = shard.0.lock();
            recent.set(match slots.entry(spread(hash), is_wanted, |slot| spread(slot.hash)) {
                Entry::Occupied(entry) => *entry.get(),
                Entry::Vacant(entry) => *entry.insert(Slot { hash, index: self.push(thread, make(key)) }).get(),
            });
        }
        recent.get().index
    }

    fn push(&self, thread: &OfThread, item: T) -> u32 {
        let mut vacant = thread.vacant.take();
        if vacant.is_empty() {
            let first = self.chunks.push(Box::new([const { OnceLock::new() }; CHUNK])) * CHUNK;
            vacant = first as u32..(first + CHUNK) as u32;
        }
        let index = vacant.start;
        thread.vacant.set(index + 1..vacant.end);
        self.chunks[index as usize / CHUNK][index as usize % CHUNK].get_or_init(|| item);
        index
    }
}

/// The hash table reads both ends of its hash.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
