//! The impls that the declaration pass of a file of `Core` has only listed. Each is declared when a lookup needs it.
//!
//! `Core` has hundreds, such as `impl forall [N:! IntLiteral] UInt(N) as ModAssignWith(Self)`, and a program uses few.

use std::sync::OnceLock;

use carbon_syntax::TextSize;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Env;
use super::declarations::{Answer, Declarations, Moment, Question};
use crate::base::db::File;
use crate::base::pool::{EntityId, EntityKind, Name, Pool};
use crate::check::queries::{lazy_impl, needed_declarations};

/// How much of its file a [`Declarations`] has.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) enum Extent {
    #[default]
    All,
    AllBut(Box<LazyImpls>),
    /// One of the lazy impls, which sees the rest as it stood at this moment.
    Impl(Moment),
}

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct LazyImpls {
    by_entity: FxHashMap<EntityId, LazyImpl>,
    /// By the name of their interface, in order.
    by_interface: FxHashMap<Name, SmallVec<[EntityId; 4]>>,
    /// `Some` until the pass has ended. It is set if the pass itself asks for one of them, which it can't have.
    was_missed: Option<OnceLock<()>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LazyImpl {
    /// The last one before it.
    pub moment: Moment,
    /// In the outline.
    pub start: TextSize,
}

impl LazyImpls {
    pub fn for_pass() -> LazyImpls {
        LazyImpls { was_missed: Some(OnceLock::new()), ..LazyImpls::default() }
    }

    /// Gives false for one that it has already.
    pub fn add(&mut self, entity: EntityId, interface: Name, lazy: LazyImpl) -> bool {
        let is_new = !self.by_entity.contains_key(&entity);
        if is_new {
            self.by_entity.insert(entity, lazy);
            self.by_interface.entry(interface).or_default().push(entity);
        }
        is_new
    }

    /// What the declarations have once their pass has ended. `None` if they are wrong, as it has missed an impl.
    pub fn end_pass(mut self: Box<Self>) -> Option<Extent> {
        let is_right = self.was_missed.take().is_none_or(|was_missed| was_missed.get().is_none());
        is_right.then(|| if self.by_entity.is_empty() { Extent::All } else { Extent::AllBut(self) })
    }

    pub fn get(&self, entity: EntityId) -> Option<LazyImpl> {
        self.by_entity.get(&entity).copied()
    }

    /// The one that is `entity`, or declares it.
    pub fn around(&self, pool: &Pool, entity: EntityId) -> Option<EntityId> {
        let mut scopes = std::iter::once(entity).chain(pool.ancestors(entity));
        scopes.find(|&scope| pool.key(scope).kind == EntityKind::Impl && self.by_entity.contains_key(&scope))
    }

    /// Those that can answer a question.
    fn concerned(&self, pool: &Pool, question: Question) -> SmallVec<[EntityId; 4]> {
        let of_interface = |name| self.by_interface.get(&name).cloned().unwrap_or_default();
        match question {
            Question::Impls(interface, _) => of_interface(pool.key(interface).name),
            Question::IsDoubtful(name) => of_interface(name),
            Question::Member(entity, _)
            | Question::Entity(entity)
            | Question::Definition(entity)
            | Question::Builtin(entity)
            | Question::InterfaceRank(entity)
            | Question::KnownValue(entity)
            | Question::CheckedBody(entity) => self.around(pool, entity).into_iter().collect(),
            Question::Export(..) | Question::IsUnknownPackage(_) | Question::Exposure => SmallVec::new(),
        }
    }
}

impl Env<'_> {
    /// What all of `file` says at the moment `now` of some of its declarations.
    #[inline]
    pub(super) fn answer_of(&self, file: File, declarations: &Declarations, question: Question, now: Moment) -> Answer {
        let answer = declarations.answer(question, now);
        match &declarations.extent {
            Extent::All => answer,
            _ if !matches!(answer, Answer::No | Answer::Impls(_)) => answer,
            Extent::AllBut(lazy) => self.with_lazy_impls(file, lazy, question, now, answer),
            &Extent::Impl(moment) => {
                joined(self.answer_of(file, needed_declarations(self.db, file), question, moment), answer)
            }
        }
    }

    fn with_lazy_impls(&self, file: File, lazy: &LazyImpls, question: Question, now: Moment, answer: Answer) -> Answer {
        let visible = lazy.concerned(self.pool, question).into_iter().filter(|it| lazy.by_entity[it].moment < now);
        visible.fold(answer, |answer, entity| match &lazy.was_missed {
            Some(was_missed) => {
                _ = was_missed.set(());
                answer
            }
            None => joined(answer, lazy_impl(self.db, file, entity).answer(question, Moment::END)),
        })
    }
}

/// Only impls are spread over several parts of a file.
fn joined(earlier: Answer, later: Answer) -> Answer {
    match (earlier, later) {
        (Answer::Impls(mut earlier), Answer::Impls(later)) => {
            earlier.extend(later);
            Answer::Impls(earlier)
        }
        (answer, Answer::No) | (_, answer) => answer,
    }
}
