//! Listing names, for suggestions and for completion.

use carbon_syntax::ast::Expr;
use rustc_hash::FxHashSet;

use super::names::last_name;
use crate::base::entity::{Definition, Member};
use crate::base::ir::{Category, ExprId, ExprKind};
use crate::base::pool::{EntityId, EntityKind, Head, Name, Val};
use crate::base::prelude::prelude;
use crate::base::span::Span;
use crate::check::declarations::{Answer, Declarations, Moment, Question};
use crate::check::lookup::{Found, Scope};
use crate::check::queries::file_declarations;
use crate::check::recording::facts::{Candidate, CandidateSource, Candidates, Meaning, Target};
use crate::check::scope::NamedScope;
use crate::check::{Checker, View};

impl<'a> Checker<'a> {
    #[inline]
    pub(super) fn is_marker(&self, name: Name) -> bool {
        self.recorder.as_ref().is_some_and(|recorder| recorder.marker == Some(name))
    }

    pub(super) fn offer(&mut self, candidates: Candidates) {
        self.note(|recorder| recorder.candidates = Some(candidates));
    }

    fn reclassify(&mut self, source: CandidateSource) {
        self.note(|recorder| recorder.candidates.iter_mut().for_each(|candidates| candidates.source = source));
    }

    /// Notes the visible names, if the recorder's probe is in `gap`. A later call for a gap inside it takes over.
    #[inline]
    pub(in crate::check) fn probe(&mut self, gap: Span) {
        if self.recorder.as_ref().and_then(|recorder| recorder.probe).is_some_and(|probe| gap.contains(probe)) {
            self.offer_visible_names();
        }
    }

    pub(super) fn probe_expr(&mut self, written: Expr<'_>) {
        let has_marker = self.recorder.as_ref().is_some_and(|recorder| recorder.marker.is_some());
        if has_marker && last_name(written).is_some_and(|name| self.is_marker(self.name(name))) {
            self.note(|recorder| recorder.marked = Some(written.range().into()));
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

    /// Covers the objects whose members are in no scope: structs, and pointers that lack their `->`.
    #[inline]
    pub(in crate::check) fn probe_object(&mut self, object: ExprId, name: Name, span: Span) {
        if !self.is_marker(name) {
            return;
        }
        let ty = self.type_at(object);
        if *self.pool.head(ty) == Head::StructType {
            let fields = self.fields_of(ty);
            self.offer(Candidates::new(CandidateSource::Members, fields));
        } else if let Some(pointee) = self.pointee(ty).filter(|&it| *self.pool.head(it) != Head::Pointer) {
            let target = self.add(ExprKind::Deref(object), pointee, Category::DurableRef, span);
            self.member_access(target, name, span);
            self.reclassify(CandidateSource::MembersOfPointee);
        }
    }

    #[inline]
    pub(in crate::check) fn probe_members(
        &mut self,
        scopes: &[Scope<'a>],
        self_type: Option<Val>,
        name: Name,
        span: Span,
    ) {
        if self.is_marker(name) {
            let found =
                self.findable(scopes, self_type, |checker, name| checker.find_member(scopes, self_type, name, span));
            self.offer(Candidates::new(CandidateSource::Members, found));
        }
    }

    fn offer_visible_names(&mut self) {
        let mut found = Vec::new();
        for depth in (0..self.scopes.depth()).rev() {
            let binding = |index: usize| Candidate {
                name: self.scopes.bindings[index].name,
                meaning: self.binding_meaning(index),
            };
            found.extend(self.scopes.bindings_of(depth).rev().map(binding));
            match self.scopes.frames[depth].named {
                Some(named) => found.extend(self.findable_inside(named)),
                None => found.extend(self.scopes.frames[depth].members.iter().copied().map(candidate)),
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
        self.findable(&scopes, named.self_type, |checker, name| checker.find_from_inside(named, name, checker.here))
    }

    /// Those names of the scopes, and of all that they extend, which `find` finds without an error.
    fn findable(
        &mut self,
        scopes: &[Scope<'a>],
        self_type: Option<Val>,
        find: impl Fn(&mut Self, Name) -> Found,
    ) -> Vec<Candidate> {
        if let [scope] = scopes
            && self.pool.key(scope.entity).kind == EntityKind::Namespace
            && !scope.entity.is_cpp()
        {
            return self.own_members(scope.entity).into_iter().map(candidate).collect();
        }
        let (mut seen_scopes, mut seen_names) = (FxHashSet::default(), FxHashSet::default());
        let (mut pending, mut found) = (scopes.to_vec(), Vec::new());
        while let Some(scope) = pending.pop() {
            if !seen_scopes.insert(scope.entity) {
                continue;
            }
            let own = self.own_members(scope.entity).into_iter().map(|(name, _)| name);
            for name in own.chain(self.cpp_members(scope.entity)).filter(|&name| seen_names.insert(name)) {
                if let Some(Found::Member(member)) = self.silently(|checker| find(checker, name)) {
                    found.push(candidate((name, member)));
                }
            }
            pending.extend(self.extended_scopes(scope, self_type).into_iter().flatten());
        }
        found
    }

    pub(in crate::check) fn member_names(&self, scope: EntityId) -> Vec<Name> {
        self.members_of(scope).into_iter().map(|(name, _)| name).chain(self.cpp_members(scope)).collect()
    }

    pub(in crate::check) fn names_for_suggestions(&self) -> Vec<Name> {
        const MAX_NAMES: usize = 5_000;
        let names = match self.view {
            View::Building => self.pass.output.members.len(),
            View::Closed(declarations, _) => declarations.members.len(),
            View::Open(_) => self.declarations_of(self.file).members.len(),
        };
        if names > MAX_NAMES {
            return Vec::new();
        }
        let mut names: Vec<_> = self.scopes.bindings.iter().map(|binding| binding.name).collect();
        for frame in &self.scopes.frames {
            let members = frame.named.map_or_else(|| frame.members.clone(), |named| self.members_of(named.entity));
            names.extend(members.into_iter().map(|(name, _)| name));
        }
        names
    }

    /// The members of a scope and of its base classes, in no order. This depends on all of a file's declarations, so it
    /// is for failed lookups and for editors only.
    pub(in crate::check) fn members_of(&self, scope: EntityId) -> Vec<(Name, Member)> {
        let mut members = self.own_members(scope);
        if let Some(root) = self.unit.prelude.filter(|_| scope.is_in_core() && self.pool.key(scope).file.is_none()) {
            let mut seen: FxHashSet<_> = members.iter().map(|&(name, _)| name).collect();
            for declarations in prelude(self.db, root).files.iter().map(|&file| self.declarations_of(file)) {
                let new = declarations.exports.iter().filter(|&&(owner, name)| owner == scope && seen.insert(name));
                members.extend(new.map(|key| (key.1, declarations.members[key].member)));
            }
        }
        if let Some(Definition::Class(class)) = self.definition_so_far(scope).as_deref() {
            let class_of = |&ty: &Val| if let Head::Class(class) = *self.pool.head(ty) { Some(class) } else { None };
            members.extend(class.extended.iter().filter_map(class_of).flat_map(|class| self.members_of(class)));
        }
        members
    }

    pub(crate) fn own_member(&self, scope: EntityId, name: Name) -> Option<Member> {
        match self.ask_about(scope, Question::Member(scope, name)) {
            Answer::Member(member) => Some(member),
            _ => None,
        }
    }

    fn own_members(&self, scope: EntityId) -> Vec<(Name, Member)> {
        let members_in = |declarations: &Declarations, now: Moment| -> Vec<_> {
            let own = declarations.members.iter().filter(|((owner, _), entry)| *owner == scope && entry.since <= now);
            own.map(|(&(_, name), entry)| (name, entry.member)).collect()
        };
        let owner = self.pool.key(scope).file.filter(|&file| file != self.file);
        let elsewhere = owner.map(|file| members_in(self.declarations_of(file), Moment::END));
        // This file may define what another declares.
        elsewhere.filter(|members| !members.is_empty()).unwrap_or_else(|| match self.view {
            View::Building => members_in(&self.pass.output, Moment::END),
            View::Closed(declarations, moment) => members_in(declarations, moment),
            View::Open(viewpoint) => {
                let declarations = file_declarations(self.db, self.file);
                members_in(declarations, declarations.moment_of(viewpoint))
            }
        })
    }
}

fn candidate((name, member): (Name, Member)) -> Candidate {
    Candidate {
        name,
        meaning: Meaning { ty: member.ty, value: Some(member.value), target: Target::Entity(member.entity) },
    }
}
