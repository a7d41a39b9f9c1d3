//! Telling a recorder what the checker learns, for editors. Without a recorder, `Checker::record` does nothing.

pub(super) mod candidates;
pub(super) mod expectations;
pub(super) mod facts;
pub(super) mod names;

use std::ops::Deref;

use carbon_syntax::ast::Expr;
use rustc_hash::FxHashMap;

use self::expectations::Part;
use self::facts::{Candidates, Expectation, Item, Meaning, Node, Occurrence, Target};
use self::names::NameRecord;
use crate::base::entity::Member;
use crate::base::ir::{ExprId, ExprKind};
use crate::base::pool::{EntityId, Head, Name};
use crate::base::span::Span;
use crate::check::bodies::Checker;
use crate::check::env::Env;
use crate::check::operations::Builder;
use crate::check::operations::ir::OpenBody;
use crate::check::scopes::{Binding, BindingState, Scopes};
use crate::check::solver::Solver;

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

impl Recorder {
    /// Has the name of an overload set stand for the function that its call has chosen.
    pub(crate) fn choose_overload(&mut self, callee: Span, chosen: EntityId) {
        let is_callee =
            |it: &&mut Occurrence<Span>| it.range.end == callee.end && matches!(it.meaning.target, Target::Entity(_));
        let recent = self.occurrences.iter_mut().rev().take_while(|it| it.range.end >= callee.end);
        recent.filter(is_callee).for_each(|occurrence| occurrence.meaning.target = Target::Entity(chosen));
    }
}

/// A recorder, with a view of the check at one moment.
pub(crate) struct Recording<'r, 'a> {
    recorder: &'r mut Recorder,
    solver: &'r mut Solver<'a>,
    body: &'r OpenBody,
    scopes: &'r Scopes,
}

impl<'a> Deref for Recording<'_, 'a> {
    type Target = Env<'a>;

    fn deref(&self) -> &Env<'a> {
        self.solver
    }
}

/// What an expression is, with the constant initializer of a `let` as its value.
pub(super) fn meaning_of(env: &Env<'_>, body: &OpenBody, scopes: &Scopes, id: ExprId, target: Target) -> Meaning {
    let expr = body.ir[id];
    let known = || match expr.kind {
        ExprKind::Global(global) => env.known_value(global),
        ExprKind::Local(wanted) => {
            let namesakes = scopes.named(body.ir.locals[wanted.index()].name);
            namesakes.map(|index| scopes.bindings[index].state).find_map(|state| match state {
                BindingState::Bound { local, nesting, known, .. } if local == wanted && nesting == body.nesting => {
                    known
                }
                _ => None,
            })
        }
        _ => None,
    };
    Meaning { ty: expr.ty, value: expr.constant_value(env.pool).or_else(known), target }
}

fn binding_meaning(binding: &Binding) -> Meaning {
    let value = match binding.state {
        BindingState::Constant(value) => Some(value),
        BindingState::Bound { known, .. } => known,
        _ => None,
    };
    Meaning { ty: binding.ty, value, target: Target::Local { name: binding.name, kind: binding.kind } }
}

impl<'a> Checker<'_, 'a> {
    /// Runs `action` if a recorder is attached.
    #[inline]
    pub(super) fn record(&mut self, action: impl FnOnce(&mut Recording<'_, 'a>)) {
        let Builder { recorder, solver, body, .. } = &mut self.builder;
        if let Some(recorder) = recorder {
            action(&mut Recording { recorder, solver, body, scopes: &self.scopes });
        }
    }
}

impl Recording<'_, '_> {
    /// `id` must still have the span that it was made with.
    pub(super) fn expr(&mut self, written: Expr<'_>, id: ExprId, target: Target) {
        let meaning = meaning_of(self, self.body, self.scopes, id, target);
        self.record_names_of(written, id, meaning);
        self.record_parts_of(written, meaning);
        self.probe_expr(written);
        self.occurrence(written.range().into(), meaning, Some(Item::Expr(ExprId(self.body.first_expr + id.0))));
    }

    /// The meaning of a part of the expression that is being recorded.
    fn meaning_of_part(&self, part: Option<Expr<'_>>) -> Option<Meaning> {
        let wanted = Span::from(part?.range());
        self.recorder.occurrences.iter().rev().find(|it| it.range == wanted).map(|it| it.meaning)
    }

    fn occurrence(&mut self, range: Span, meaning: Meaning, item: Option<Item>) {
        let node = item.map(|item| Node { function: self.body.function.map(|it| it.entity), item });
        self.recorder.occurrences.push(Occurrence { range, meaning, node });
    }

    fn member_meaning(&self, member: Member) -> Meaning {
        let value = match *self.pool.head(member.value) {
            Head::Global(global) => self.known_value(global),
            _ => Some(member.value),
        };
        Meaning { ty: member.ty, value, target: Target::Entity(member.entity) }
    }
}
