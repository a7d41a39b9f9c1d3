//! Impl lookup: whether a type implements an interface, and by which impl.

use super::deduce::Mismatch;
use super::obligations::Choice;
use crate::base::db::File;
use crate::base::diagnostic::Detail;
use crate::base::entity::Impl;
use crate::base::libraries::imports;
use crate::base::pool::Val;
use crate::check::cpp;
use crate::check::env::impls::{Candidates, can_overlap};
use crate::check::solver::Solver;
use crate::check::solver::checking::Checking;
use crate::check::solver::memo::Remembering;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Witness {
    /// A final witness: this impl, with a list of arguments for its parameters.
    Impl { header: Impl, args: Val },
    /// The language itself implements the interface.
    Supplied,
    /// C++ implements it. The list has a `Rewrite` with the value of each member.
    Cpp { members: Val },
    /// It holds, but each specific must look up again to learn by which impl.
    Symbolic,
    /// No impl was found, but one that we can't check might apply.
    Unknown,
}

impl Solver<'_> {
    pub(crate) fn lookup_impl(&mut self, self_type: Val, interface: Val) -> Option<Witness> {
        if self_type.is_error() || interface.is_error() {
            return Some(Witness::Symbolic);
        }
        let is_universal = self_type.is_universal() && interface.is_universal();
        self.memoized(
            |memo| &mut memo.witnesses,
            (self_type, interface),
            is_universal,
            |solver| {
                solver.under_way.has_doubt &= !solver.under_way.lookups.is_empty();
                let witness = solver.guarded(self_type, interface, |solver| solver.find_witness(self_type, interface));
                witness.or_else(|| solver.doubt_failed_lookup(self_type, interface))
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
        if candidates.is_empty() || self.under_way.lookups.contains(&(self_type, interface)) {
            return None;
        }
        self.guarded(self_type, interface, |solver| solver.first_match(&candidates, self_type, interface))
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
        if self.under_way.lookups.contains(&(self_type, interface)) {
            let ty = self.show(self_type);
            let interface = self.show(interface);
            report!(self, ImplLookupCycle, self.here(), "whether `{ty}` implements `{interface}` depends on itself");
            return None;
        }
        self.under_way.lookups.push((self_type, interface));
        let witness = self.nested(find).flatten();
        self.under_way.lookups.pop();
        witness
    }

    fn counts_as_final(&self, candidate: &Impl) -> bool {
        candidate.is_effectively_final() || self.premises.enclosing_impls.contains(&candidate.entity)
    }

    /// For a concrete type, the most specific impl wins. For `T`, only a final one is sure to; otherwise it is enough
    /// that some impl or a facet type, as in `T:! I`, promises it.
    fn find_witness(&mut self, self_type: Val, interface: Val) -> Option<Witness> {
        let is_concrete = self_type.is_concrete() && interface.is_concrete();
        if is_concrete
            && !(self_type.is_universal() && interface.is_universal())
            && let Some(witness) = cpp::witness(self, self_type, interface)
        {
            return Some(witness);
        }
        if self.is_supplied(self_type, interface) {
            return Some(if is_concrete { Witness::Supplied } else { Witness::Symbolic });
        }
        let candidates = self.candidates(self_type, interface);
        if is_concrete {
            let witness = self.first_match(&candidates, self_type, interface);
            if let Some(Witness::Impl { header, .. }) = witness
                && !header.is_effectively_final()
                && !(self_type.is_universal() && interface.is_universal())
            {
                let choice = Choice { self_type, interface, winner: header.entity, span: self.here() };
                self.obligations.choices.push(choice);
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

    fn first_match(&mut self, candidates: &[Impl], self_type: Val, interface: Val) -> Option<Witness> {
        let (header, args) = candidates
            .iter()
            .find_map(|&header| Some((header, self.match_impl(&header, self_type, interface).ok()?)))?;
        let earlier = header.block.and_then(|_| self.earlier_in_block(&header, self_type, interface));
        earlier.or(Some(Witness::Impl { header, args }))
    }

    /// What takes precedence over an impl that matches, by standing before it in its `match_first`.
    fn earlier_in_block(&mut self, found: &Impl, self_type: Val, interface: Val) -> Option<Witness> {
        let pool = self.pool;
        let is_concrete = self_type.is_concrete() && interface.is_concrete();
        if !is_concrete && self.premises.enclosing_impls.contains(&found.entity) {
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
    pub(crate) fn explain_missing_impl(&mut self, self_type: Val, interface: Val) {
        const MAX_EXPLAINED: usize = 3;
        let mark = self.reports.mark();
        let mut reasons = Vec::new();
        let mut candidates = self.candidates(self_type, interface);
        // What `Core`'s impls ask of numbers and of any type at all would only puzzle, unlike what they ask of elements.
        let is_number = self.scalar_type(self_type).is_some();
        let head = self.pool.head(self_type);
        candidates.retain(|it| !it.entity.is_in_core() || !is_number && self.pool.head(it.self_type) == head);
        for candidate in candidates.iter().take(MAX_EXPLAINED) {
            if let Err(Mismatch::Unmet(unmet)) = self.match_impl(candidate, self_type, interface) {
                reasons.push((candidate.entity, self.explain_unmet(unmet)));
            }
        }
        let in_cpp = cpp::why_unsupplied(self, self_type, interface);
        self.reports.take_since(mark);
        let Some(report) = self.reports.latest() else { return };
        report.detail = Some(Detail::MissingImpl { ty: self_type, interface });
        report.notes.extend(in_cpp);
        for (candidate, why) in reasons {
            if candidate.is_in_core() {
                report.note(format!("the impl in `Core` doesn't apply: {why}"));
            } else {
                report.label(candidate, format!("this impl doesn't apply: {why}"));
            }
        }
    }

    /// The outcome of an impl lookup that has found nothing. A lookup inside another stays a failure, so that the outer
    /// one can still find an impl that is sure to apply.
    fn doubt_failed_lookup(&mut self, self_type: Val, interface: Val) -> Option<Witness> {
        let entity = self.pool.head(interface).entity().filter(|entity| entity.is_in_core())?;
        let name = self.pool.key(entity).name;
        let is_of_core = |file: &File| imports(self.db, *file).unit.root.is_in_core();
        let mut files = self.files_of_query(self_type, interface).into_iter().filter(is_of_core);
        self.under_way.has_doubt |= files.any(|file| self.is_doubtful(file, name));
        if self.under_way.has_doubt {
            self.reports.taint();
        }
        (self.under_way.has_doubt && self.under_way.lookups.is_empty()).then_some(Witness::Unknown)
    }
}
