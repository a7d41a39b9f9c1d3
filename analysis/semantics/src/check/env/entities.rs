//! What the declaration and the definition of an entity say, in this file or another.

use std::sync::Arc;

use smallvec::SmallVec;

use super::declarations::{Answer, Moment, Question};
use super::{Env, View};
use crate::base::db::File;
use crate::base::entity::{ClassDefinition, Definition, Entity, Function, Header, Impl, Inheritance, Member, Variable};
use crate::base::impl_table::Query;
use crate::base::ir::Category;
use crate::base::pool::{EntityId, EntityKind, FormKind, Head, Name, Val};
use crate::base::prelude::files_spelling;
use crate::check::cpp;
use crate::check::declarations::initializer::checked_initializer;
use crate::check::queries::answer;

/// A part of a shared declaration.
pub(crate) struct Part<Whole, T>(Arc<Whole>, fn(&Whole) -> Option<&T>);

impl<Whole, T> Part<Whole, T> {
    pub(crate) fn new(whole: Arc<Whole>, part: fn(&Whole) -> Option<&T>) -> Option<Self> {
        part(&whole).is_some().then(|| Part(whole, part))
    }
}

impl<Whole, T> std::ops::Deref for Part<Whole, T> {
    type Target = T;

    fn deref(&self) -> &T {
        (self.1)(&self.0).expect("the part was there when this was made")
    }
}

impl Env<'_> {
    pub(crate) fn ask(&self, file: File, question: Question) -> Answer {
        match (self.ask_declarations(file, question), question) {
            (Answer::No, Question::Member(scope, name)) if scope.is_in_core() && file == self.file => {
                self.prelude_member(scope, name).map_or(Answer::No, Answer::Member)
            }
            (answer, _) => answer,
        }
    }

    /// What the implicit import of the prelude gives this file in a namespace of `Core`.
    pub(crate) fn prelude_member(&self, scope: EntityId, name: Name) -> Option<Member> {
        let root = self.unit.prelude?;
        if self.pool.key(scope).kind != EntityKind::Namespace {
            return None;
        }
        files_spelling(self.db, root, name).iter().find_map(|&file| {
            match self.ask_declarations(file, Question::Export(scope, name)) {
                Answer::Member(member) => Some(member),
                _ => None,
            }
        })
    }

    fn ask_declarations(&self, file: File, question: Question) -> Answer {
        let viewpoint = match self.view {
            View::Building | View::Closed(..) if file == self.file => {
                let (declarations, moment) = self.own_declarations();
                return self.answer_of(file, declarations, question, moment);
            }
            View::Open(viewpoint)
                if file == self.file && !matches!(question, Question::Entity(_) | Question::KnownValue(_)) =>
            {
                viewpoint
            }
            _ => None,
        };
        match self.closed_declarations(file) {
            Some(declarations) => self.answer_of(file, declarations, question, Moment::END),
            None => answer(self.db, file, viewpoint, question).clone(),
        }
    }

    /// Asks the file that has the entity's members and definition.
    pub(crate) fn ask_about(&self, entity: EntityId, question: Question) -> Answer {
        let Some(owner) = self.pool.key(entity).file else { return self.ask(self.file, question) };
        match self.ask(owner, question) {
            // This file may define what its API file declares, or what is `extern` elsewhere.
            Answer::No if owner != self.file && (!entity.is_in_core() || self.unit.root.is_in_core()) => {
                self.ask(self.file, question)
            }
            answer => answer,
        }
    }

    pub(crate) fn is_declared_here(&self, entity: EntityId) -> bool {
        self.pool.key(entity).file == Some(self.file)
    }

    pub(crate) fn is_in_this_library(&self, entity: EntityId) -> bool {
        self.is_declared_here(entity) || self.unit.api.is_some_and(|api| self.pool.key(entity).file == Some(api))
    }

    pub(crate) fn entity(&self, entity: EntityId) -> Option<Arc<Entity>> {
        if entity.is_cpp() {
            return cpp::declaration_of(self.pool, entity);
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

    /// The initializer of a global `let`, if that is a constant. The name itself is still not one, so this is for
    /// hovers, warnings and code, and never for checking.
    pub(crate) fn known_value(&self, global: EntityId) -> Option<Val> {
        let file = self.pool.key(global).file?;
        match self.ask(file, Question::KnownValue(global)) {
            Answer::Value(value) => Some(value),
            Answer::Yes => checked_initializer(self.db, file, global).as_ref()?.known_value,
            _ => None,
        }
    }

    pub(crate) fn header(&self, entity: EntityId) -> Option<Part<Entity, Header>> {
        Part::new(self.entity(entity)?, |entity| match entity {
            Entity::Type(header) | Entity::Function(Function { header, .. }) => Some(header),
            _ => None,
        })
    }

    /// The entity's definition, if it has ended by now.
    pub(crate) fn definition(&self, entity: EntityId) -> Option<Arc<Definition>> {
        if entity.is_cpp() {
            return cpp::definition_of(self, entity);
        }
        match self.ask_about(entity, Question::Definition(entity)) {
            Answer::Definition(definition) => Some(definition),
            _ => None,
        }
    }

    /// The same for a function, only if that is a builtin.
    pub(crate) fn builtin_definition(&self, function: EntityId) -> Option<Arc<Definition>> {
        match self.ask_about(function, Question::Builtin(function)) {
            Answer::Definition(definition) => Some(definition),
            _ => None,
        }
    }

    /// The entity's definition, or as much of it as has been seen.
    pub(crate) fn definition_so_far(&self, entity: EntityId) -> Option<Arc<Definition>> {
        self.open_definition(entity).cloned().or_else(|| self.definition(entity))
    }

    pub(crate) fn class_definition(&self, class: EntityId) -> Option<Part<Definition, ClassDefinition>> {
        Part::new(self.definition(class)?, |it| if let Definition::Class(it) = it { Some(it) } else { None })
    }

    pub(super) fn impls_in(&self, file: File, interface: EntityId, query: Query) -> SmallVec<[Impl; 1]> {
        match self.ask(file, Question::Impls(interface, query)) {
            Answer::Impls(impls) => impls,
            _ => SmallVec::new(),
        }
    }

    /// The type and category of a call with this result form.
    pub(crate) fn result_of(&self, form: Option<Val>) -> (Val, Category) {
        let Some(form) = form else { return (Val::UNIT_TYPE, Category::Init) };
        match self.pool.term(form) {
            (Head::Form(FormKind::Var), &[ty]) => (ty, Category::Init),
            (Head::Form(FormKind::Ref), &[ty]) => (ty, Category::DurableRef),
            (Head::Form(FormKind::Value), &[ty]) => (ty, Category::Value),
            _ => (self.pool.type_of_form(form), Category::Dependent),
        }
    }

    pub(crate) fn is_lambda_type(&self, ty: Val) -> bool {
        let (Head::Singleton, &[value]) = self.pool.term(ty) else { return false };
        self.pool.head(value).entity().is_some_and(|entity| self.pool.key(entity).name == Name::Lambda)
    }

    pub(crate) fn inheritance_of(&self, ty: Val) -> Option<Inheritance> {
        let Head::Class(class) = *self.pool.head(ty) else { return None };
        match self.definition_so_far(class).as_deref() {
            Some(Definition::Class(definition)) => Some(definition.inheritance),
            _ => None,
        }
    }

    /// The category and type with which a function sees a parameter of this form.
    pub(crate) fn parameter_category(&self, form: Val) -> (Category, Val) {
        match self.result_of(Some(form)) {
            (ty, Category::Init) => (Category::DurableRef, ty),
            (ty, category) => (category, ty),
        }
    }

    /// The interface that declares `function`.
    pub(crate) fn interface_of(&self, function: EntityId) -> Option<EntityId> {
        self.pool.key(function).parent.filter(|&parent| self.pool.key(parent).kind == EntityKind::Interface)
    }
}
