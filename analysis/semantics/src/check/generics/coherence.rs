//! The rules that keep impl lookup coherent: where an impl may be, and which impls may overlap.

use rustc_hash::FxHashMap;

use crate::base::entity::Impl;
use crate::base::impl_table::{ImplTable, Query, Shapes};
use crate::base::pool::Head;
use crate::base::span::Span;
use crate::check::env::declarations::{Answer, Question};
use crate::check::env::impls::{can_overlap, has_same_structure};
use crate::check::solver::Solver;
use crate::check::solver::checking::Checking;

impl Solver<'_> {
    /// Checks each of a file's impls against those that it can see.
    pub(super) fn validate_impls(&mut self, impls: &[(Impl, Span)]) {
        let mut tables = FxHashMap::<_, ImplTable<usize>>::default();
        for (position, &(header, _)) in impls.iter().enumerate() {
            tables.entry(self.pool.head(header.interface)).or_default().push(self.pool, position, header);
        }
        for (position, &(header, span)) in impls.iter().enumerate() {
            self.set_here(span);
            if !self.check_placement(&header, span) {
                continue;
            }
            let table = &tables[self.pool.head(header.interface)];
            let query = Query { shapes: Shapes::of(self.pool, header.self_type, header.interface), wants_rivals: true };
            let own = |range: std::ops::Range<usize>| {
                table.select(query).filter(move |it| range.contains(&it.0)).map(|it| it.1)
            };
            let mut earlier = self.rival_impls(header.self_type, header.interface);
            earlier.retain(|other| !self.is_declared_here(other.entity));
            earlier.extend(own(0..position));
            earlier.retain(|other| !other.shares_block_with(&header));
            let later: Vec<_> = own(position + 1..impls.len()).collect();
            match header.is_final {
                true => self.check_final_overlap(&header, &earlier, span),
                false => self.check_overlap(&header, &earlier, &later, span),
            }
        }
    }

    /// The orphan rule: `impl i32 as Core.Negate` can only be in `Core`, so no two libraries can both have it.
    fn check_placement(&mut self, header: &Impl, span: Span) -> bool {
        let pool = self.pool;
        if pool.head(header.interface).entity().is_some_and(|interface| self.is_declared_here(interface)) {
            return true;
        }
        if header.is_final {
            let is_defined_here =
                |class| matches!(self.ask(self.file, Question::Definition(class)), Answer::Definition(_));
            let is_valid = matches!(*pool.head(header.self_type), Head::Class(class) if is_defined_here(class));
            if !is_valid {
                report!(
                    self,
                    FinalImplInvalidFile,
                    span,
                    "a `final` impl must be in the file of its interface or of its type's class"
                );
            }
            return is_valid;
        }
        let mut has_own_type = false;
        for part in [header.self_type, header.interface] {
            pool.walk(part, &mut |_, head| {
                if let Head::Class(entity) | Head::GenericName(entity) = *head {
                    has_own_type |= self.is_in_this_library(entity) && self.definition(entity).is_some();
                }
                !matches!(head, Head::Facet { .. } | Head::Access(_))
            });
        }
        if !has_own_type {
            report!(
                self,
                ImplIsOrphan,
                span,
                "an impl must be in the file of its interface, or name a class that this library defines"
            );
        }
        has_own_type
    }

    fn check_final_overlap(&mut self, header: &Impl, earlier: &[Impl], span: Span) {
        let pool = self.pool;
        let overlaps = |other: &&Impl| {
            other.is_final
                && can_overlap(pool, header.self_type, other.self_type)
                && can_overlap(pool, header.interface, other.interface)
        };
        if let Some(other) = earlier.iter().filter(overlaps).find(|other| self.is_declared_here(other.entity)) {
            report!(self, FinalImplOverlapsSameFile, span, "this `final` impl overlaps another")
                .label(other.entity, "the other one");
        }
        if let Some(other) = earlier.iter().filter(overlaps).find(|other| !self.is_declared_here(other.entity)) {
            report!(self, FinalImplOverlapsDifferentFile, span, "this `final` impl overlaps an imported one")
                .label(other.entity, "the other one");
        }
    }

    /// `impl forall [T:! A] T as I` and `impl forall [T:! B] T as I` have one structure, so neither would win.
    fn check_overlap(&mut self, header: &Impl, earlier: &[Impl], later: &[Impl], span: Span) {
        let is_twin = |other: &&Impl| {
            !other.is_final && self.is_in_this_library(other.entity) && has_same_structure(self.pool, header, other)
        };
        if let Some(other) = earlier.iter().find(is_twin) {
            report!(
                self,
                ImplNonFinalSameTypeStructure,
                span,
                "this impl has the same shape as another, so neither is the more specific"
            )
            .label(other.entity, "the other one");
        }
        let mut finals = earlier.iter().chain(later).filter(|other| other.is_final);
        if let Some(other) = finals.find(|other| self.match_impl(other, header.self_type, header.interface).is_ok()) {
            report!(self, ImplFinalOverlapsNonFinal, span, "this impl is never used, because a `final` impl covers it")
                .label(other.entity, "the `final` impl");
        }
    }
}
