//! Remembers the worker's answers by the content of the request, which an edit elsewhere leaves as it is.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use carbon_lir::Request;
use parking_lot::Mutex;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key(u64);

pub struct Cache<T> {
    hasher: RandomState,
    capacity: usize,
    /// When the newer fills up, it replaces the older. So what is in use stays.
    generations: Mutex<[HashMap<Key, T>; 2]>,
}

impl<T: Clone> Cache<T> {
    pub fn new(capacity: usize) -> Self {
        Cache { hasher: RandomState::new(), capacity, generations: Mutex::default() }
    }

    pub fn key(&self, request: &Request) -> Key {
        Key(self.hasher.hash_one(request))
    }

    pub fn get(&self, key: Key) -> Option<T> {
        let found = self.generations.lock().iter().find_map(|generation| generation.get(&key).cloned())?;
        Some(self.insert(key, found))
    }

    pub fn insert(&self, key: Key, value: T) -> T {
        let [newer, older] = &mut *self.generations.lock();
        if newer.len() >= self.capacity {
            *older = std::mem::take(newer);
        }
        newer.insert(key, value.clone());
        value
    }
}
