//! The impls that code can see, and which of them have the structure to match a query.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::Env;
use crate::base::db::File;
use crate::base::entity::Impl;
use crate::base::impl_table::{Query, Shapes};
use crate::base::pool::{Head, Pool, Val};

pub(crate) type Candidates = SmallVec<[Impl; 4]>;

#[derive(PartialEq, Eq)]
pub(crate) enum Piece<'a> {
    Hole,
    Open(&'a Head),
    Close,
}

/// The positions of an impl's holes. The lesser is the more specific.
#[derive(PartialEq, Eq)]
pub(crate) struct Specificity(SmallVec<[usize; 4]>);

impl Specificity {
    pub(crate) fn of(structure: &[Piece<'_>]) -> Specificity {
        Specificity((0..structure.len()).filter(|&position| structure[position] == Piece::Hole).collect())
    }
}

impl Ord for Specificity {
    fn cmp(&self, other: &Self) -> Ordering {
        let difference = self.0.iter().zip(&other.0).find(|(own, other)| own != other);
        difference.map_or(self.0.len().cmp(&other.0.len()), |(own, other)| other.cmp(own))
    }
}

impl PartialOrd for Specificity {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Env<'_> {
    /// The visible impls that may apply to the type as it is.
    pub(crate) fn applicable_impls(&self, self_type: Val, interface: Val) -> Candidates {
        self.visible_impls(self_type, interface, false)
    }

    /// The visible impls that may apply to the type, whatever its parameters turn out to be.
    pub(crate) fn rival_impls(&self, self_type: Val, interface: Val) -> Candidates {
        self.visible_impls(self_type, interface, true)
    }

    /// The files that declare whatever a query mentions. By the orphan rule, no other library has an impl for it.
    pub(crate) fn files_of_query(&self, self_type: Val, interface: Val) -> SmallVec<[File; 4]> {
        let pool = self.pool;
        let mut files: SmallVec<[File; 4]> = SmallVec::new();
        for part in [interface, self_type] {
            pool.walk(part, &mut |_, head| {
                let new = head.entity().and_then(|entity| pool.key(entity).file).filter(|it| !files.contains(it));
                files.extend(new);
                true
            });
        }
        files
    }

    fn visible_impls(&self, self_type: Val, interface: Val, wants_rivals: bool) -> Candidates {
        let pool = self.pool;
        let Head::Interface(interface_entity) = *pool.head(interface) else { return Candidates::new() };
        let mut files = self.files_of_query(self_type, interface);
        // Another file can share the answer to a query about `Core` alone, so an orphan here must not change it.
        if !(self_type.is_universal() && interface.is_universal() && self.unit.prelude.is_some()) {
            for own in self.unit.api.into_iter().chain([self.file]) {
                files.extend((!files.contains(&own)).then_some(own));
            }
        }
        // Ties go to the impl that was seen first.
        files.sort_by_key(|&file| file == self.file);
        let query = Query { shapes: Shapes::of(pool, self_type, interface), wants_rivals };
        files.into_iter().flat_map(|file| self.impls_in(file, interface_entity, query)).collect()
    }

    /// The visible impls whose structure fits the query, the most specific first.
    pub(crate) fn candidates(&self, self_type: Val, interface: Val) -> Candidates {
        let pool = self.pool;
        let mut candidates = self.applicable_impls(self_type, interface);
        candidates.retain(|it| fits(pool, it.self_type, self_type) && fits(pool, it.interface, interface));
        if candidates.len() > 1 {
            candidates.sort_by_cached_key(|candidate| Specificity::of(&structure(pool, candidate)));
        }
        candidates
    }
}

fn is_hole_at(pool: &Pool, val: Val) -> bool {
    pool.head(val).is_opaque() || pool.is_facet_type(val) && !val.is_concrete()
}

/// Whether some arguments could make `pattern` equal to `query`.
pub(crate) fn fits(pool: &Pool, pattern: Val, query: Val) -> bool {
    if pattern.is_concrete() {
        return pattern == query;
    }
    let (head, operands) = pool.term(pattern);
    let (query_head, query_operands) = pool.term(query);
    is_hole_at(pool, pattern)
        || head == query_head
            && operands.len() == query_operands.len()
            && operands.iter().zip(query_operands).all(|(&pattern, &query)| fits(pool, pattern, query))
}

/// Whether a query could fit both patterns.
pub(crate) fn can_overlap(pool: &Pool, a: Val, b: Val) -> bool {
    let (head_a, operands_a) = pool.term(a);
    let (head_b, operands_b) = pool.term(b);
    is_hole_at(pool, a)
        || is_hole_at(pool, b)
        || head_a == head_b
            && operands_a.len() == operands_b.len()
            && operands_a.iter().zip(operands_b).all(|(&a, &b)| can_overlap(pool, a, b))
}

pub(crate) fn has_same_structure(pool: &Pool, a: &Impl, b: &Impl) -> bool {
    can_overlap(pool, a.self_type, b.self_type) && structure(pool, a) == structure(pool, b)
}

/// An impl's type and interface, flattened, with a hole for each symbolic part.
fn structure<'a>(pool: &'a Pool, header: &Impl) -> Vec<Piece<'a>> {
    pub(crate) fn flatten<'a>(pool: &'a Pool, val: Val, into: &mut Vec<Piece<'a>>) {
        if is_hole_at(pool, val) {
            return into.push(Piece::Hole);
        }
        let (head, operands) = pool.term(val);
        into.push(Piece::Open(head));
        operands.iter().for_each(|&operand| flatten(pool, operand, into));
        if !operands.is_empty() {
            into.push(Piece::Close);
        }
    }
    let mut pieces = Vec::new();
    flatten(pool, header.self_type, &mut pieces);
    flatten(pool, header.interface, &mut pieces);
    pieces
}
