//! Reading declarations, from this file or another.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Checker, View};
use crate::base::db::File;
use crate::base::entity::{ClassDefinition, Definition, Entity, Function, Header, Impl, Member, Variable};
use crate::base::impl_table::Query;
use crate::base::pool::{EntityId, EntityKind, Head, Name, Val};
use crate::base::prelude::files_spelling;
use crate::check::declarations::{Answer, Moment, Question};
use crate::check::queries::answer;

/// A part of a shared declaration.
pub(crate) struct Part<Whole, T>(Arc<Whole>, fn(&Whole) -> Option<&T>);

impl<Whole, T> Part<Whole, T> {
    fn new(whole: Arc<Whole>, part: fn(&Whole) -> Option<&T>) -> Option<Self> {
        part(&whole).is_some().then(|| Part(whole, part))
    }
}

impl<Whole, T> std::ops::Deref for Part<Whole, T> {
    type Target = T;

    fn deref(&self) -> &T {
        (self.1)(&self.0).expect("the part was there when this was made")
    }
}

impl Checker<'_> {
    pub(super) fn ask(&self, file: File, question: Question) -> Answer {
        match (self.ask_declarations(file, question), question) {
            (Answer::No, Question::Member(scope, name)) if scope.is_in_core() && file == self.file => {
                self.prelude_member(scope, name).map_or(Answer::No, Answer::Member)
            }
            (answer, _) => answer,
        }
    }

    /// What the implicit import of the prelude gives this file in a namespace of `Core`.
    pub(crate) fn prelude_member(&self, scope: EntityId, name: Name) -> Option<Member> {
        let root = self.unit.prelude.filter(|_| self.pool.key(scope).kind == EntityKind::Namespace)?;
        files_spelling(self.db, root, name).iter().find_map(|&file| {
            match self.ask_declarations(file, Question::Export(scope, name)) {
                Answer::Member(member) => Some(member),
                _ => None,
            }
        })
    }

    fn ask_declarations(&self, file: File, question: Question) -> Answer {
        let viewpoint = match self.view {
            View::Building if file == self.file => return self.pass.output.answer(question, Moment::END),
            View::Closed(declarations, moment) if file == self.file => return declarations.answer(question, moment),
            View::Open(viewpoint) if file == self.file && !matches!(question, Question::Entity(_)) => viewpoint,
            _ => None,
        };
        if file.is_open(self.db) && self.guest.is_none_or(|guest| guest.0 != file) {
            answer(self.db, file, viewpoint, question).clone()
        } else {
            self.declarations_of(file).answer(question, Moment::END)
        }
    }

    /// Asks the file that has the entity's members and definition.
    pub(super) fn ask_about(&self, entity: EntityId, question: Question) -> Answer {
        let Some(owner) = self.pool.key(entity).file else { return self.ask(self.file, question) };
        match self.ask(owner, question) {
            // This file may define what its API file declares, or what is `extern` elsewhere.
            Answer::No if owner != self.file && (!entity.is_in_core() || self.unit.root.is_in_core()) => {
                self.ask(self.file, question)
            }
            answer => answer,
        }
    }

    pub(crate) fn entity(&self, entity: EntityId) -> Option<Arc<Entity>> {
        if entity.is_cpp() {
            return super::cpp::function_entity(self.db, self.file, entity).clone();
        }
        match self.ask(self.pool.key(entity).file?, Question::Entity(entity)) {
            Answer::Entity(entity) => Some(entity),
            _ => None,
        }
    }

    pub(crate) fn function(&self, entity: EntityId) -> Option<Part<Entity, Function>> {
        Part::new(self.entity(entity)?, |entity| if let Entity::Function(it) = entity { Some(it) } else { None })
    }

    pub(crate) fn variable(&self, entity: EntityId) -> Option<Part<Entity, Variable>> {
        Part::new(self.entity(entity)?, |entity| if let Entity::Variable(it) = entity { Some(it) } else { None })
    }

    pub(crate) fn header(&self, entity: EntityId) -> Option<Part<Entity, Header>> {
        Part::new(self.entity(entity)?, |entity| match entity {
            Entity::Type(header) | Entity::Function(Function { header, .. }) => Some(header),
            _ => None,
        })
    }

    /// The entity's definition, if it has ended by now.
    pub(crate) fn definition(&self, entity: EntityId) -> Option<Arc<Definition>> {
        if entity.is_cpp() && self.pool.key(entity).kind == EntityKind::Class {
            return super::cpp::class_definition(self.db, self.file, entity).clone();
        }
        match self.ask_about(entity, Question::Definition(entity)) {
            Answer::Definition(definition) => Some(definition),
            _ => None,
        }
    }

    /// The entity's definition, or as much of it as has been seen.
    pub(super) fn definition_so_far(&self, entity: EntityId) -> Option<Arc<Definition>> {
        self.pass.open_definitions.get(&entity).cloned().or_else(|| self.definition(entity))
    }

    pub(crate) fn class_definition(&self, class: EntityId) -> Option<Part<Definition, ClassDefinition>> {
        Part::new(self.definition(class)?, |it| if let Definition::Class(it) = it { Some(it) } else { None })
    }

    /// Reads a type from the definition of the class `ty`, in terms of the arguments of `ty`.
    fn class_part(&mut self, ty: Val, part: impl FnOnce(&ClassDefinition) -> Option<Val>) -> Option<Val> {
        let (&Head::Class(class), args) = self.pool.term(ty) else { return None };
        let generic = part(&*self.class_definition(class)?)?;
        Some(self.substitute(generic, args))
    }

    pub(crate) fn base_of(&mut self, ty: Val) -> Option<Val> {
        self.class_part(ty, |definition| definition.base)
    }

    pub(crate) fn adapted_by(&mut self, ty: Val) -> Option<Val> {
        self.class_part(ty, |definition| definition.adapted)
    }

    /// The types of a class's fields, its base first.
    pub(crate) fn field_types(&mut self, ty: Val) -> Option<Vec<Val>> {
        let (&Head::Class(class), args) = self.pool.term(ty) else { return None };
        Some(self.class_definition(class)?.fields.iter().map(|field| self.substitute(field.ty, args)).collect())
    }

    pub(super) fn impls_in(&self, file: File, interface: EntityId, query: Query) -> SmallVec<[Impl; 1]> {
        match self.ask(file, Question::Impls(interface, query)) {
            Answer::Impls(impls) => impls,
            _ => SmallVec::new(),
        }
    }
}
