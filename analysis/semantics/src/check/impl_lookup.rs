//! Impl lookup: whether a type implements an interface, and by which impl.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::Checker;
use super::deduce::Mismatch;
use super::obligations::Choice;
use crate::base::db::File;
use crate::base::entity::Impl;
use crate::base::impl_table::{Query, Shapes};
use crate::base::pool::{Head, Pool, Val};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Witness {
    /// A final witness: this impl, with a list of arguments for its parameters.
    Impl { header: Impl, args: Val },
    /// The language itself implements the interface.
    Supplied,
    /// It holds, but each specific must look up again to learn by which impl.
    Symbolic,
    /// No impl was found, but one that we can't check might apply.
    Unknown,
}

type Candidates = SmallVec<[Impl; 4]>;

impl Checker<'_> {
    pub(crate) fn lookup_impl(&mut self, self_type: Val, interface: Val) -> Option<Witness> {
        if self_type.is_error() || interface.is_error() {
            return Some(Witness::Symbolic);
        }
        let is_universal = self_type.is_universal() && interface.is_universal();
        self.memoized(
            |memo| &mut memo.witnesses,
            (self_type, interface),
            is_universal,
            |checker| {
                checker.has_doubt &= !checker.lookups.is_empty();
                let witness = checker.guarded(self_type, interface, |it| it.find_witness(self_type, interface));
                witness.or_else(|| checker.doubt_failed_lookup(self_type, interface))
            },
        )
    }

    /// Like `lookup_impl`, but passes over whatever can only give a symbolic witness.
    pub(super) fn final_witness(&mut self, self_type: Val, interface: Val) -> Option<Witness> {
        if self_type.is_concrete() && interface.is_concrete() {
            return self.lookup_impl(self_type, interface);
        }
        let mut candidates = self.candidates(self_type, interface);
        candidates.retain(|candidate| self.counts_as_final(candidate));
        // Finding what a facet implements evaluates its constants, and that is no cycle of the user's making.
        if candidates.is_empty() || self.lookups.contains(&(self_type, interface)) {
            return None;
        }
        self.guarded(self_type, interface, |checker| checker.first_match(&candidates, self_type, interface))
    }

    /// The best impl in the source, whatever the language would supply.
    pub(super) fn written_impl(&mut self, self_type: Val, interface: Val) -> Option<Witness> {
        self.first_match(&self.candidates(self_type, interface), self_type, interface)
    }

    fn guarded(
        &mut self,
        self_type: Val,
        interface: Val,
        find: impl FnOnce(&mut Self) -> Option<Witness>,
    ) -> Option<Witness> {
        if self.lookups.contains(&(self_type, interface)) {
            let (ty, interface) = (self.show(self_type), self.show(interface));
            report!(self, ImplLookupCycle, self.here, "whether `{ty}` implements `{interface}` depends on itself");
            return None;
        }
        self.lookups.push((self_type, interface));
        let witness = self.nested(find).flatten();
        self.lookups.pop();
        witness
    }

    fn counts_as_final(&self, candidate: &Impl) -> bool {
        candidate.is_effectively_final() || self.enclosing_impls.contains(&candidate.entity)
    }

    fn find_witness(&mut self, self_type: Val, interface: Val) -> Option<Witness> {
        let is_concrete = self_type.is_concrete() && interface.is_concrete();
        if self.is_supplied(self_type, interface) {
            return Some(if is_concrete { Witness::Supplied } else { Witness::Symbolic });
        }
        let mut candidates = self.candidates(self_type, interface);
        if self.is_cpp_query(self_type, interface) {
            candidates.retain(|candidate| !candidate.entity.is_in_core());
            let written = self.first_match(&candidates, self_type, interface);
            return written.or(self.cpp_may_implement(self_type, interface).then_some(Witness::Symbolic));
        }
        if is_concrete {
            let witness = self.first_match(&candidates, self_type, interface);
            if let Some(Witness::Impl { header, .. }) = witness
                && !header.is_effectively_final()
                && !(self_type.is_universal() && interface.is_universal())
            {
                let choice = Choice { self_type, interface, winner: header.entity, span: self.here };
                self.body.obligations.choices.push(choice);
            }
            return witness;
        }
        let (finals, others): (Candidates, Candidates) =
            candidates.into_iter().partition(|it| self.counts_as_final(it));
        self.first_match(&finals, self_type, interface).or_else(|| {
            let holds = self.follows_from_facets(self_type, interface)
                || self.first_match(&others, self_type, interface).is_some()
                || self.is_observed_impl(self_type, interface)
                || self.is_left_to_instantiation(self_type, interface);
            holds.then_some(Witness::Symbolic)
        })
    }

    /// The visible impls that may apply to the type as it is.
    pub(super) fn applicable_impls(&self, self_type: Val, interface: Val) -> Candidates {
        self.visible_impls(self_type, interface, false)
    }

    /// The visible impls that may apply to the type, whatever its parameters turn out to be.
    pub(super) fn rival_impls(&self, self_type: Val, interface: Val) -> Candidates {
        self.visible_impls(self_type, interface, true)
    }

    /// The files that declare whatever a query mentions. By the orphan rule, no other library has an impl for it.
    pub(super) fn files_of_query(&self, self_type: Val, interface: Val) -> SmallVec<[File; 4]> {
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
        if !(self_type.is_universal() && interface.is_universal() && self.shared_memo.is_some()) {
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
    fn candidates(&self, self_type: Val, interface: Val) -> Candidates {
        let pool = self.pool;
        let mut candidates = self.applicable_impls(self_type, interface);
        candidates.retain(|it| fits(pool, it.self_type, self_type) && fits(pool, it.interface, interface));
        if candidates.len() > 1 {
            candidates.sort_by_cached_key(|candidate| Specificity::of(&structure(pool, candidate)));
        }
        candidates
    }

    fn first_match(&mut self, candidates: &[Impl], self_type: Val, interface: Val) -> Option<Witness> {
        let (header, args) = candidates
            .iter()
            .find_map(|&header| Some((header, self.match_impl(&header, self_type, interface).ok()?)))?;
        let earlier = header.block.and_then(|_| self.earlier_in_block(&header, self_type, interface));
        earlier.or(Some(Witness::Impl { header, args }))
    }

    /// What takes precedence over an impl that matches, by standing before it in its `match_first`.
    fn earlier_in_block(&mut self, found: &Impl, self_type: Val, interface: Val) -> Option<Witness> {
        let (pool, is_concrete) = (self.pool, self_type.is_concrete() && interface.is_concrete());
        if !is_concrete && self.enclosing_impls.contains(&found.entity) {
            return None;
        }
        let position = |header: &Impl| header.block.map(|(_, position)| position);
        let mut earlier = self.rival_impls(self_type, interface);
        earlier.retain(|it| it.shares_block_with(found) && position(it) < position(found));
        earlier.retain(|it| can_overlap(pool, it.self_type, self_type) && can_overlap(pool, it.interface, interface));
        earlier.sort_by_key(position);
        earlier.into_iter().find_map(|header| match self.match_impl(&header, self_type, interface) {
            Ok(args) => Some(Witness::Impl { header, args }),
            // It may still match for some arguments.
            Err(_) => (!is_concrete).then_some(Witness::Symbolic),
        })
    }

    /// Says why each impl of the right shape did not apply.
    pub(super) fn explain_missing_impl(&mut self, self_type: Val, interface: Val) {
        const MAX_EXPLAINED: usize = 3;
        let Some(mut report) = self.reports.pop() else { return };
        let mut candidates = self.candidates(self_type, interface);
        // What `Core`'s impls ask of numbers and of any type at all would only puzzle, unlike what they ask of elements.
        let (is_number, head) = (self.scalar_type(self_type).is_some(), self.pool.head(self_type));
        candidates.retain(|it| !it.entity.is_in_core() || !is_number && self.pool.head(it.self_type) == head);
        let reported = self.reports.len();
        for candidate in candidates.iter().take(MAX_EXPLAINED) {
            if let Err(Mismatch::Unmet(unmet)) = self.match_impl(candidate, self_type, interface) {
                let why = self.explain_unmet(unmet);
                if candidate.entity.is_in_core() {
                    report.note(format!("the impl in `Core` doesn't apply: {why}"));
                } else {
                    report.label(candidate.entity, format!("this impl doesn't apply: {why}"));
                }
            }
        }
        self.reports.truncate(reported);
        self.reports.push(report);
    }
}

fn is_hole_at(pool: &Pool, val: Val) -> bool {
    pool.head(val).is_opaque() || pool.is_facet_type(val) && !val.is_concrete()
}

/// Whether some arguments could make `pattern` equal to `query`.
fn fits(pool: &Pool, pattern: Val, query: Val) -> bool {
    if pattern.is_concrete() {
        return pattern == query;
    }
    let ((head, operands), (query_head, query_operands)) = (pool.term(pattern), pool.term(query));
    is_hole_at(pool, pattern)
        || head == query_head
            && operands.len() == query_operands.len()
            && operands.iter().zip(query_operands).all(|(&pattern, &query)| fits(pool, pattern, query))
}

/// Whether a query could fit both patterns.
pub(super) fn can_overlap(pool: &Pool, a: Val, b: Val) -> bool {
    let ((head_a, operands_a), (head_b, operands_b)) = (pool.term(a), pool.term(b));
    is_hole_at(pool, a)
        || is_hole_at(pool, b)
        || head_a == head_b
            && operands_a.len() == operands_b.len()
            && operands_a.iter().zip(operands_b).all(|(&a, &b)| can_overlap(pool, a, b))
}

pub(super) fn has_same_structure(pool: &Pool, a: &Impl, b: &Impl) -> bool {
    can_overlap(pool, a.self_type, b.self_type) && structure(pool, a) == structure(pool, b)
}

#[derive(PartialEq, Eq)]
enum Piece<'a> {
    Hole,
    Open(&'a Head),
    Close,
}

/// An impl's type and interface, flattened, with a hole for each symbolic part.
fn structure<'a>(pool: &'a Pool, header: &Impl) -> Vec<Piece<'a>> {
    fn flatten<'a>(pool: &'a Pool, val: Val, into: &mut Vec<Piece<'a>>) {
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

/// The positions of an impl's holes. The lesser is the more specific.
#[derive(PartialEq, Eq)]
struct Specificity(SmallVec<[usize; 4]>);

impl Specificity {
    fn of(structure: &[Piece<'_>]) -> Specificity {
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
