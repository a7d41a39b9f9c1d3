//! Telling a recorder what the checker learns. The checker calls the `record_` and `probe` methods, which do nothing
//! when no recorder is attached.

mod candidates;
mod expectations;
pub(super) mod facts;
mod names;

use carbon_syntax::ast::Expr;
use rustc_hash::FxHashMap;

use self::expectations::Part;
pub(crate) use self::names::{NameRecord, Referent};
use super::Checker;
use super::scope::BindingState;
use crate::base::entity::Member;
use crate::base::ir::{ExprId, ExprKind};
use crate::base::pool::{EntityId, Head, Name};
use crate::base::span::Span;
use crate::check::recording::facts::{Candidates, Expectation, Item, Meaning, Node, Occurrence, Target};

/// Collects what the checker learns, in the offsets of what it is checking. Of two records for one span, the later
/// knows more.
#[derive(Default)]
pub(crate) struct Recorder {
    pub occurrences: Vec<Occurrence<Span>>,
    pub names: Vec<NameRecord>,
    /// For each body that is checked on its own, where the bindings that are in scope at its start are declared.
    pub contexts: FxHashMap<EntityId, Vec<Span>>,
    /// By the span of an expression, the first type that it was wanted as.
    pub expectations: FxHashMap<Span, Expectation<Span>>,
    /// The parts of the tuples, structs and parentheses that nothing has been expected of yet.
    compounds: FxHashMap<Span, Vec<Part>>,

    /// Set for a body only.
    pub has_errors: bool,

    /// The name that stands in for the one being typed, and the expression that it ends.
    pub marker: Option<Name>,
    pub marked: Option<Span>,
    /// The position whose visible names are wanted, for code in which the checker never reaches the marker.
    pub probe: Option<i32>,
    pub candidates: Option<Candidates>,
}

impl Checker<'_> {
    #[inline]
    fn note(&mut self, action: impl FnOnce(&mut Recorder)) {
        if let Some(recorder) = &mut self.recorder {
            action(recorder);
        }
    }

    /// `id` must still have the span that it was made with.
    #[inline]
    pub(super) fn record_expr(&mut self, written: Expr<'_>, id: ExprId, target: Target) {
        if self.recorder.is_some() {
            self.record_written_expr(written, id, target);
        }
    }

    #[cold]
    fn record_written_expr(&mut self, written: Expr<'_>, id: ExprId, target: Target) {
        let meaning = self.meaning_of(id, target);
        self.record_names_of(written, id, meaning);
        self.record_parts_of(written, meaning);
        self.probe_expr(written);
        self.record(written.range().into(), meaning, Some(Item::Expr(id)));
    }

    /// The meaning of a part of the expression that is being recorded.
    fn meaning_of_part(&self, part: Option<Expr<'_>>) -> Option<Meaning> {
        let wanted = Span::from(part?.range());
        self.recorder.as_ref()?.occurrences.iter().rev().find(|it| it.range == wanted).map(|it| it.meaning)
    }

    pub(super) fn meaning_of(&self, id: ExprId, target: Target) -> Meaning {
        let expr = self.at(id);
        let known = || match expr.kind {
            ExprKind::Global(global) => self.variable(global)?.known_value,
            ExprKind::Local(wanted) => {
                let namesakes = self.scopes.named(self.body.ir.locals[wanted.0 as usize].name);
                namesakes.map(|index| self.scopes.bindings[index].state).find_map(|state| match state {
                    BindingState::Bound { local, nesting, known, .. } => {
                        known.filter(|_| local == wanted && nesting == self.body.nesting)
                    }
                    _ => None,
                })
            }
            _ => None,
        };
        Meaning { ty: expr.ty, value: self.constant_value(id).or_else(known), target }
    }

    fn record(&mut self, range: Span, meaning: Meaning, item: Option<Item>) {
        let node = item.map(|item| Node { function: self.body.function.map(|it| it.entity), item });
        self.note(|recorder| recorder.occurrences.push(Occurrence { range, meaning, node }));
    }

    fn binding_meaning(&self, index: usize) -> Meaning {
        let binding = &self.scopes.bindings[index];
        let value = match binding.state {
            BindingState::Constant(value) => Some(value),
            BindingState::Bound { known, .. } => known,
            _ => None,
        };
        Meaning { ty: binding.ty, value, target: Target::Local { name: binding.name, kind: binding.kind } }
    }

    fn member_meaning(&self, member: Member) -> Meaning {
        let value = match *self.pool.head(member.value) {
            Head::Global(global) => self.variable(global).and_then(|variable| variable.known_value),
            _ => Some(member.value),
        };
        Meaning { ty: member.ty, value, target: Target::Entity(member.entity) }
    }
}
