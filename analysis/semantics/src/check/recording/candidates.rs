//! Listing names for completion.

use carbon_syntax::ast::Expr;
use rustc_hash::FxHashSet;

use super::facts::{Candidate, CandidateSource, Candidates, Meaning, Target};
use super::names::last_name;
use super::{Recording, binding_meaning};
use crate::base::entity::Member;
use crate::base::pool::{EntityKind, Name, Val};
use crate::base::span::Span;
use crate::check::cpp;
use crate::check::env::members::Scope;
use crate::check::generics::search::{Found, Vantage};
use crate::check::scopes::NamedScope;
use crate::check::solver::Solver;
use crate::check::solver::checking::Checking;

impl<'a> Recording<'_, 'a> {
    pub(super) fn is_marker(&self, name: Name) -> bool {
        self.recorder.marker == Some(name)
    }

    pub(crate) fn offer(&mut self, candidates: Candidates) {
        self.recorder.candidates = Some(candidates);
    }

    pub(crate) fn reclassify(&mut self, source: CandidateSource) {
        self.recorder.candidates.iter_mut().for_each(|candidates| candidates.source = source);
    }

    /// Notes the visible names, if the recorder's probe is in `gap`. A later call for a gap inside it takes over.
    pub(crate) fn gap(&mut self, gap: Span) {
        if self.recorder.probe.is_some_and(|probe| gap.contains(probe)) {
            self.offer_visible_names();
        }
    }

    pub(super) fn probe_expr(&mut self, written: Expr<'_>) {
        let has_marker = self.recorder.marker.is_some();
        if has_marker && last_name(written).is_some_and(|name| self.is_marker(self.name(name))) {
            self.recorder.marked = Some(written.range().into());
            let is_type = |object: Meaning| self.pool.is_type_of_types(object.ty);
            match written {
                Expr::Name(_) => self.offer_visible_names(),
                Expr::Member(member) if self.meaning_of_part(member.object()).is_some_and(is_type) => {
                    self.reclassify(CandidateSource::MembersOfType);
                }
                _ => {}
            }
        }
    }

    pub(crate) fn members(&mut self, scopes: &[Scope<'a>], self_type: Option<Val>, name: Name, span: Span) {
        if self.is_marker(name) {
            let vantage = Vantage { frames: &self.scopes.frames, function: self.body.function.map(|it| it.entity) };
            let found = self
                .findable(scopes, self_type, |solver, name| solver.find_member(scopes, self_type, name, vantage, span));
            self.offer(Candidates::new(CandidateSource::Members, found));
        }
    }

    fn offer_visible_names(&mut self) {
        let mut found = Vec::new();
        for depth in (0..self.scopes.depth()).rev() {
            let binding = |index: usize| Candidate {
                name: self.scopes.bindings[index].name,
                meaning: binding_meaning(&self.scopes.bindings[index]),
            };
            found.extend(self.scopes.bindings_of(depth).rev().map(binding));
            match self.scopes.frames[depth].named {
                Some(named) => found.extend(self.findable_inside(named)),
                None => found.extend(self.scopes.frames[depth].members.clone().into_iter().map(candidate)),
            }
        }
        let mut seen = FxHashSet::from_iter([Name::Unnamed]);
        found.retain(|candidate| seen.insert(candidate.name));
        self.offer(Candidates::new(CandidateSource::Scope, found));
    }

    fn findable_inside(&mut self, named: NamedScope) -> Vec<Candidate> {
        let own = Scope { entity: named.entity, args: self.pool.operands(named.params) };
        let scopes: Vec<_> =
            [Some(own), named.implements.and_then(|it| self.scope_of(it))].into_iter().flatten().collect();
        self.findable(&scopes, named.self_type, |solver, name| solver.find_from_inside(named, name, solver.here()))
    }

    /// Those names of the scopes, and of all that they extend, which `find` finds without an error.
    fn findable(
        &mut self,
        scopes: &[Scope<'a>],
        self_type: Option<Val>,
        find: impl Fn(&mut Solver<'a>, Name) -> Found,
    ) -> Vec<Candidate> {
        if let [scope] = scopes
            && self.pool.key(scope.entity).kind == EntityKind::Namespace
            && !scope.entity.is_cpp()
        {
            return self.members_of(scope.entity).into_iter().map(candidate).collect();
        }
        let mut seen_scopes = FxHashSet::default();
        let mut seen_names = FxHashSet::default();
        let mut pending = scopes.to_vec();
        let mut found = Vec::new();
        while let Some(scope) = pending.pop() {
            if !seen_scopes.insert(scope.entity) {
                continue;
            }
            let own = self.own_members(scope.entity).into_iter().map(|(name, _)| name);
            for name in own.filter(|&name| seen_names.insert(name)) {
                if let Some(Found::Member(member)) = self.solver.silently(|solver| find(solver, name)) {
                    found.push(candidate((name, member)));
                }
            }
            let offered = cpp::offered_members(self.solver, scope.entity).into_iter();
            found.extend(offered.filter(|&(name, _)| seen_names.insert(name)).map(candidate));
            pending.extend(self.solver.extended_scopes(scope, self_type, None).into_iter().flatten());
        }
        found
    }
}

fn candidate((name, member): (Name, Member)) -> Candidate {
    Candidate {
        name,
        meaning: Meaning { ty: member.ty, value: Some(member.value), target: Target::Entity(member.entity) },
    }
}
