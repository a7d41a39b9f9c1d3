//! The members that a scope declares itself.

use carbon_syntax::ast::{self, NameKind};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::Env;
use super::declarations::{Answer, Declarations, Moment, Question};
use crate::base::entity::{Access, Definition, Member};
use crate::base::pool::{EntityId, Head, Name, Val};
use crate::base::prelude::prelude;
use crate::check::cpp;

/// A namespace, or a class, interface or constraint with its arguments.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub entity: EntityId,
    pub args: &'a [Val],
}

pub(crate) type ScopeList<'a> = SmallVec<[Scope<'a>; 2]>;

impl<'a> Env<'a> {
    pub(crate) fn namespace_member(&self, namespace: EntityId) -> Member {
        let value = self.pool.of(Head::Namespace(namespace), &[]);
        Member { entity: namespace, ty: self.pool.type_of(value), value, access: Access::Public, is_override: false }
    }

    /// A member whose type is that of its value.
    pub(crate) fn member_with_value(&self, entity: EntityId, value: Val, access: Access) -> Member {
        Member { entity, ty: self.pool.type_of(value), value, access, is_override: false }
    }

    pub(crate) fn name(&self, name: ast::Name<'_>) -> Name {
        match name.kind() {
            NameKind::Identifier | NameKind::Package => self.pool.name(name.text()),
            NameKind::SelfValue => Name::SelfValue,
            NameKind::SelfType => Name::SelfType,
            NameKind::Base => Name::Base,
            NameKind::Core => Name::CorePackage,
            NameKind::Cpp => Name::CppPackage,
            NameKind::Underscore => Name::Underscore,
        }
    }

    /// Whether a failed import may have hidden names of this namespace.
    pub(crate) fn is_unknown(&self, namespace: EntityId) -> bool {
        let package = self.pool.ancestors(namespace).last().unwrap_or(namespace);
        self.ask(self.file, Question::IsUnknownPackage(package)) == Answer::Yes
    }

    pub(crate) fn scope_of(&self, val: Val) -> Option<Scope<'a>> {
        match self.pool.term(val) {
            (
                &(Head::Namespace(entity) | Head::Class(entity) | Head::Interface(entity) | Head::Constraint(entity)),
                args,
            ) => Some(Scope { entity, args }),
            _ => None,
        }
    }

    pub(crate) fn member_names(&self, scope: EntityId) -> Vec<Name> {
        self.members_of(scope).into_iter().chain(cpp::offered_members(self, scope)).map(|(name, _)| name).collect()
    }

    /// The members of a scope and of its base classes, in no order. This depends on all of a file's declarations, so it
    /// is for failed lookups and for editors only.
    pub(crate) fn members_of(&self, scope: EntityId) -> Vec<(Name, Member)> {
        let mut members = self.own_members(scope);
        if let Some(root) = self.unit.prelude
            && scope.is_in_core()
            && self.pool.key(scope).file.is_none()
        {
            let mut seen: FxHashSet<_> = members.iter().map(|&(name, _)| name).collect();
            for declarations in prelude(self.db, root).files.iter().map(|&file| self.declarations_of(file)) {
                let new = declarations.exports.iter().filter(|&((owner, name), _)| owner == scope && seen.insert(name));
                members.extend(new.map(|((_, name), member)| (name, member)));
            }
        }
        if let Some(Definition::Class(class)) = self.definition_so_far(scope).as_deref() {
            let class_of = |&ty: &Val| if let Head::Class(class) = *self.pool.head(ty) { Some(class) } else { None };
            members.extend(class.extended.all().iter().filter_map(class_of).flat_map(|class| self.members_of(class)));
        }
        members
    }

    pub(crate) fn own_member(&self, scope: EntityId, name: Name) -> Option<Member> {
        match self.ask_about(scope, Question::Member(scope, name)) {
            Answer::Member(member) => Some(member),
            _ => None,
        }
    }

    pub(crate) fn own_members(&self, scope: EntityId) -> Vec<(Name, Member)> {
        let members_in = |declarations: &Declarations, now: Moment| -> Vec<_> {
            let own = declarations.members.iter().filter(|((owner, _), entry)| *owner == scope && entry.since <= now);
            own.map(|((_, name), entry)| (name, entry.member)).collect()
        };
        let owner = self.pool.key(scope).file.filter(|&file| file != self.file);
        let elsewhere = owner.map(|file| members_in(self.declarations_of(file), Moment::END));
        // This file may define what another declares.
        elsewhere.filter(|members| !members.is_empty()).unwrap_or_else(|| {
            let (declarations, moment) = self.own_declarations();
            members_in(declarations, moment)
        })
    }

    /// Whether this file declares and imports more.
    pub(crate) fn has_more_names_than(&self, limit: usize) -> bool {
        self.own_declarations().0.members.has_more_than(limit)
    }
}
