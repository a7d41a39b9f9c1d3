//! Hashes of entities and terms by content, which are the same in every module and every run.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::FxHashMap;

use super::{EntityId, Head, Val};
use crate::base::db::Db;
use crate::base::libraries::unit;

/// What identifies a term in a symbol.
#[derive(Clone, Copy)]
pub struct Fingerprint {
    /// Of the names and numbers in it.
    pub hash: u64,
    /// How many nodes the term has when it is written out.
    pub size: u64,
}

/// Computes fingerprints, each once.
pub struct Fingerprints<'db> {
    db: &'db dyn Db,
    known: FxHashMap<Val, Fingerprint>,
}

/// A hash that is the same in every run.
pub fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl<'db> Fingerprints<'db> {
    /// One that has computed none yet.
    pub fn new(db: &'db dyn Db) -> Self {
        Fingerprints { db, known: FxHashMap::default() }
    }

    /// It covers the library, because two may each have a private entity of one name.
    pub fn entity(&self, entity: EntityId) -> u64 {
        let pool = self.db.pool();
        let key = pool.key(entity);
        if entity.is_cpp() {
            return hash_of(pool.spell_out(pool.of(Head::Class(entity), &[])));
        }
        let library = key.file.and_then(|file| unit(self.db, file).library.name).map(|name| pool.text(name));
        let parent = key.parent.map(|parent| self.entity(parent));
        hash_of((library, parent, key.kind, pool.text(key.name), key.disambiguator))
    }

    /// The fingerprint of a type or constant.
    pub fn term(&mut self, val: Val) -> Fingerprint {
        if let Some(&known) = self.known.get(&val) {
            return known;
        }
        let pool = self.db.pool();
        let (head, mut operands) = pool.term(val);
        let content = match (head, head.entity()) {
            (_, Some(entity)) => self.entity(entity),
            (&Head::StructField(name), _) => hash_of(pool.text(name)),
            (Head::Param { index, .. }, _) => hash_of(index),
            // The order of its sets differs between runs.
            (Head::Facet { .. }, _) => {
                operands = &[];
                hash_of(pool.spell_out(val))
            }
            _ => hash_of(head),
        };
        let mut result = Fingerprint { hash: hash_of((std::mem::discriminant(head), content)), size: 1 };
        for &operand in operands {
            let operand = self.term(operand);
            result.hash = hash_of((result.hash, operand.hash));
            result.size = result.size.saturating_add(operand.size);
        }
        self.known.insert(val, result);
        result
    }
}
