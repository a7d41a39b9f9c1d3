//! An append-only, concurrent set whose members are numbered.
//!
//! Threads that write to one cache line slow each other more than all the hashing does. So each finds what it has used
//! lately without a lock, and puts new items in a lane of its own. Items that are made together share a shard.

use std::cell::Cell;
use std::hash::{BuildHasher, Hash};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use parking_lot::Mutex;
use rustc_hash::FxBuildHasher;
use thread_local::ThreadLocal;

const SHARDS_BY_HASH: usize = 64;
const SHARDS_BY_GROUP: usize = 512;
const NEIGHBOURS: u32 = 256;
const RECENT: usize = 2048;

/// Further threads share them.
const LANES: u32 = 16;
/// An item's number is that of its lane, and then so many bits for its place there.
const PLACE_BITS: u32 = 22;
/// Once a lane has so many items, its threads go on to the next. The rest is for those that are adding one meanwhile.
const FULL_LANE: usize = (1 << PLACE_BITS) - 4096;

pub(super) struct Table<T> {
    lanes: Box<[Lane<T>; LANES as usize]>,
    by_hash: Box<[Shard]>,
    by_group: OnceLock<Box<[Shard]>>,
    threads: ThreadLocal<OfThread>,
    thread_count: AtomicU32,
}

/// Aligned, like a shard, so that threads working in different ones don't share a cache line.
#[repr(align(64))]
struct Lane<T>(boxcar::Vec<T>);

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
    recent: Box<[Cell<Slot>]>,
    first_lane: u32,
}

/// Items that one thread is likely to make, at about one time. It must follow from an item's key alone.
pub(super) struct Group(pub u32);

impl Group {
    /// What is made from the item with this number, of any table, or from its neighbours.
    pub(super) fn around(index: u32) -> Group {
        Group(index / NEIGHBOURS + (index >> PLACE_BITS) * (SHARDS_BY_GROUP as u32 / LANES + 1))
    }
}

fn shards(count: usize) -> Box<[Shard]> {
    (0..count).map(|_| Shard::default()).collect()
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        let lanes = Box::new([const { Lane(boxcar::Vec::new()) }; LANES as usize]);
        let (by_group, threads, thread_count) = Default::default();
        Table { lanes, by_hash: shards(SHARDS_BY_HASH), by_group, threads, thread_count }
    }
}

impl<T> Table<T> {
    #[inline(always)]
    pub(super) fn get(&self, index: u32) -> &T {
        let lane = &self.lanes[((index >> PLACE_BITS) % LANES) as usize];
        lane.0.get((index % (1 << PLACE_BITS)) as usize).expect("the table gave this number")
    }

    pub(super) fn count(&self) -> usize {
        self.lanes.iter().map(|lane| lane.0.count()).sum()
    }

    /// The number of the item that `key` describes. It is made, given that number, only if it is new. While there is
    /// one thread, the numbers count up from 0.
    #[inline]
    pub(super) fn intern<K: Hash>(
        &self,
        key: K,
        group: impl FnOnce(&K) -> Option<Group>,
        is: impl Fn(&K, &T) -> bool,
        make: impl FnOnce(K, u32) -> T,
    ) -> u32 {
        let full_hash = FxBuildHasher.hash_one(&key);
        let hash = full_hash as u32;
        let thread = self.threads.get().unwrap_or_else(|| self.add_thread());
        let recent = &thread.recent[hash as usize % RECENT];
        if recent.get().hash != hash || !is(&key, self.get(recent.get().index)) {
            recent.set(self.find_or_add(thread, full_hash, group(&key), key, is, make));
        }
        recent.get().index
    }

    #[cold]
    fn add_thread(&self) -> &OfThread {
        self.threads.get_or(|| OfThread {
            // Each starts with a hash that belongs in another slot, so nothing matches it.
            recent: (0..RECENT).map(|at| Cell::new(Slot { hash: !at as u32, index: 0 })).collect(),
            first_lane: self.thread_count.fetch_add(1, Ordering::Relaxed) % LANES,
        })
    }

    #[inline(never)]
    fn find_or_add<K>(
        &self,
        thread: &OfThread,
        full_hash: u64,
        group: Option<Group>,
        key: K,
        is: impl Fn(&K, &T) -> bool,
        make: impl FnOnce(K, u32) -> T,
    ) -> Slot {
        let hash = full_hash as u32;
        let shard = match group {
            Some(group) => &self.by_group.get_or_init(|| shards(SHARDS_BY_GROUP))[group.0 as usize % SHARDS_BY_GROUP],
            None => &self.by_hash[(full_hash >> 32) as usize % SHARDS_BY_HASH],
        };
        let is_wanted = |slot: &Slot| slot.hash == hash && is(&key, self.get(slot.index));
        match shard.0.lock().entry(spread(hash), is_wanted, |slot| spread(slot.hash)) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => {
                let index = self.push(thread, |index| make(key, index));
                *entry.insert(Slot { hash, index }).get()
            }
        }
    }

    fn push(&self, thread: &OfThread, make: impl FnOnce(u32) -> T) -> u32 {
        let mut lanes = (thread.first_lane..LANES).chain(0..thread.first_lane);
        let lane = lanes.find(|&lane| self.lanes[lane as usize].0.count() < FULL_LANE).expect("too many constants");
        let index = |place: usize| lane << PLACE_BITS | place as u32;
        index(self.lanes[lane as usize].0.push_with(|place| make(index(place))))
    }
}

/// The hash table reads both ends of its hash.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
