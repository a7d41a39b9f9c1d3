//! The result of a file's declaration pass, and the questions that other code may ask of it.
//!
//! Carbon is checked in source order, so an answer depends on who asks. Each fact carries the moment at which it came
//! to hold, and an answer holds none of those: it stays equal when declarations are inserted elsewhere.

use std::hash::Hash;
use std::sync::Arc;

use carbon_syntax::{Source, TextSize};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::exports::Exports;
use super::lazy_impls::Extent;
use super::name_table::{NameTable, Provenance};
use crate::base::cpp::SharedExposure;
use crate::base::entity::{Definition, Entity, Impl, Member, Ownership};
use crate::base::impl_table::{ImplTable, Query};
use crate::base::pool::{EntityId, Name, Val};
use crate::base::report::Report;
use crate::base::span::{Origin, Span};
use crate::check::bodies::context::{BodyContext, CheckedBody};
use crate::check::declarations::initializer::{Initializer, InitializerInput};
use crate::check::generics::obligations::Obligations;

/// A point in the declaration pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Moment(pub u32);

impl Moment {
    pub(crate) const END: Moment = Moment(u32::MAX);
}

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Declarations {
    pub extent: Extent,
    pub members: NameTable,
    /// The members that an importer sees, once the pass has ended.
    pub exports: Arc<Exports>,
    /// What its declarations such as `export Point;` name.
    pub exported_by_name: FxHashSet<EntityId>,
    /// Packages of which an import failed, or that are C++. Any name might be in them.
    pub unknown_packages: FxHashSet<EntityId>,
    /// The names in the declarations that could not be checked.
    pub doubtful_names: FxHashMap<Name, Moment>,
    pub doubts_every_name: bool,
    pub entities: FxHashMap<EntityId, Arc<Entity>>,
    pub definitions: FxHashMap<EntityId, (Moment, Arc<Definition>)>,
    /// The functions among those that are builtins. Each call asks, and most files have none.
    pub builtins: FxHashSet<EntityId>,
    /// By interface.
    pub impls: FxHashMap<EntityId, ImplTable<Moment>>,
    pub sites: FxHashMap<EntityId, DeclarationSite>,
    /// The functions and thunks that the file defines, in order.
    pub functions: Vec<EntityId>,
    pub bodies: FxHashMap<EntityId, FunctionBody>,
    pub globals: Vec<EntityId>,
    pub classes: Vec<EntityId>,
    /// How many interfaces it declares before each.
    pub interface_ranks: FxHashMap<EntityId, usize>,
    /// Its `extern library` declarations, and those that its `export import`s pass on.
    pub not_owned: IndexMap<EntityId, Ownership, FxBuildHasher>,
    /// The initializers of its globals, in order.
    pub initializers: Vec<Initializer>,
    pub deferred_initializers: FxHashMap<EntityId, DeferredInitializer>,
    /// The values of the `let`s whose initializers the pass has found to be constants, and of the choices' alternatives.
    pub known_values: FxHashMap<EntityId, Val>,
    /// What its declarations leave for the end of the file.
    pub obligations: Obligations,
    pub reports: Vec<Report>,
    /// What its C++ has seen of Carbon after the imports, and after each `inline Cpp`.
    pub exposures: Vec<(Moment, SharedExposure)>,
}

/// Where an entity is declared in a file, in outline offsets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DeclarationSite {
    pub name: Span,
    pub declaration: Span,
    pub definition: Option<Span>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum FunctionBody {
    /// It is checked by a query of its own. Its spans count from `offset`, where its placeholder is in the outline.
    Deferred { context: Arc<BodyContext>, moment: Moment, offset: u32 },
    /// Later declarations could depend on it, so the declaration pass checked it.
    Checked(Arc<CheckedBody>),
}

impl FunctionBody {
    /// Which of the bodies that were cut out of `source` it is. A thunk has no text, and the pass's bodies stay in.
    pub(crate) fn cut_index(&self, source: &Source) -> Option<usize> {
        match self {
            FunctionBody::Deferred { context, offset, .. } if !context.is_thunk() => {
                source.body_at_outline_offset(TextSize::new(*offset))
            }
            _ => None,
        }
    }

    /// What its spans count from.
    pub(crate) fn origin(&self, source: &Source) -> Origin {
        match (self.cut_index(source), self) {
            (Some(index), _) => Origin::File(source.bodies()[index].range.start().into()),
            (None, FunctionBody::Deferred { offset, .. }) => Origin::Outline(*offset),
            (None, FunctionBody::Checked(_)) => Origin::Outline(0),
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct DeferredInitializer {
    pub input: InitializerInput,
    pub moment: Moment,
    /// Where its expression starts in the outline.
    pub offset: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Question {
    Member(EntityId, Name),
    /// Like `Member`, but as an importer sees it.
    Export(EntityId, Name),
    IsUnknownPackage(EntityId),
    IsDoubtful(Name),
    Entity(EntityId),
    Definition(EntityId),
    /// Like `Definition`, for a function that is a builtin.
    Builtin(EntityId),
    InterfaceRank(EntityId),
    /// Gives `Yes` if the global's initializer is checked on its own.
    KnownValue(EntityId),
    /// Those of an interface that [`ImplTable::select`] gives.
    Impls(EntityId, Query),
    /// The body of a function that the declaration pass checked.
    CheckedBody(EntityId),
    Exposure,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    No,
    Yes,
    Member(Member),
    /// The name is declared after the code that asks.
    DeclaredLater(EntityId),
    Ambiguous(Member, EntityId, Option<Span>),
    Entity(Arc<Entity>),
    Definition(Arc<Definition>),
    Rank(usize),
    Value(Val),
    Impls(SmallVec<[Impl; 1]>),
    CheckedBody(Arc<CheckedBody>),
    Exposure(SharedExposure),
}

impl Declarations {
    pub(super) fn doubts(&self, name: Name, now: Moment) -> bool {
        self.doubts_every_name || self.doubtful_names.get(&name).is_some_and(|&since| since <= now)
    }

    /// The globals whose initializers are checked on their own, in order, each with its offset in the outline.
    pub(crate) fn deferred(&self) -> impl DoubleEndedIterator<Item = (EntityId, u32)> {
        self.initializers.iter().filter_map(|part| match *part {
            Initializer::Deferred(global) => Some((global, self.deferred_initializers[&global].offset)),
            Initializer::Checked(_) => None,
        })
    }

    /// The moment at which the body of a function or the initializer of a global is checked.
    pub(crate) fn moment_of(&self, viewpoint: Option<EntityId>) -> Moment {
        let Some(entity) = viewpoint else { return Moment::END };
        match self.bodies.get(&entity) {
            Some(FunctionBody::Deferred { moment, .. }) => *moment,
            _ => self.deferred_initializers.get(&entity).map_or(Moment::END, |initializer| initializer.moment),
        }
    }

    pub(crate) fn answer(&self, question: Question, now: Moment) -> Answer {
        let answer = match question {
            Question::Member(scope, name) => self.members.get((scope, name)).map(|entry| match entry.origin {
                _ if entry.since > now => Answer::DeclaredLater(entry.member.entity),
                Provenance::Ambiguous(other, import) => Answer::Ambiguous(entry.member, other, import),
                _ => Answer::Member(entry.member),
            }),
            Question::Export(scope, name) => self.exports.find((scope, name)).map(|(_, member)| Answer::Member(member)),
            Question::IsUnknownPackage(package) => self.unknown_packages.contains(&package).then_some(Answer::Yes),
            Question::IsDoubtful(name) => self.doubts(name, now).then_some(Answer::Yes),
            Question::Entity(entity) => self.entities.get(&entity).cloned().map(Answer::Entity),
            Question::Builtin(function) if !self.builtins.contains(&function) => None,
            Question::Definition(entity) | Question::Builtin(entity) => {
                let definition = self.definitions.get(&entity).filter(|(since, _)| *since <= now);
                definition.map(|(_, definition)| Answer::Definition(definition.clone()))
            }
            Question::KnownValue(global) if self.deferred_initializers.contains_key(&global) => Some(Answer::Yes),
            Question::KnownValue(global) => self.known_values.get(&global).copied().map(Answer::Value),
            Question::InterfaceRank(interface) => self.interface_ranks.get(&interface).copied().map(Answer::Rank),
            Question::Impls(interface, query) => self.impls.get(&interface).map(|impls| {
                Answer::Impls(
                    impls.select(query).filter(|(since, _)| *since <= now).map(|&(_, header)| header).collect(),
                )
            }),
            Question::CheckedBody(function) => match self.bodies.get(&function) {
                Some(FunctionBody::Checked(body)) => Some(Answer::CheckedBody(body.clone())),
                _ => None,
            },
            Question::Exposure => {
                self.exposures.iter().rfind(|(since, _)| *since <= now).map(|(_, it)| Answer::Exposure(it.clone()))
            }
        };
        answer.unwrap_or(Answer::No)
    }
}
