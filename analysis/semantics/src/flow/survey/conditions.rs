//! Conditions, which split a path in two and narrow what they test.

use carbon_builtins::lowering::Comparison;
use smallvec::SmallVec;

use super::fact::{Cell, Content, Evidence, Fact, Int};
use super::state::State;
use super::store::Access;
use super::{Binding, Survey};
use crate::base::ir::{ExprId, ExprKind};
use crate::base::pool::Val;
use crate::flow::domain::{Bounds, mirrored, negated};
use crate::flow::resolver::Target;
use crate::flow::written::unwrapped;

/// A name for a condition stands for one that nests no deeper than this.
const MAX_NAMED_DEPTH: u32 = 12;

#[derive(Clone, Copy)]
pub(super) struct Compared {
    pub id: ExprId,
    pub comparison: Comparison,
    pub operands: [Fact; 2],
    /// The ranges of their types. Floats have none.
    pub whole: [Option<Bounds>; 2],
    pub reinterpreted: Option<Reinterpretation>,
}

/// The `i as u32` of `(i as u32) < 8`, which tests both ends of `i` at once.
#[derive(Clone, Copy)]
pub(super) struct Reinterpretation {
    pub id: ExprId,
    /// That of the store, while the cell still holds the value.
    pub version: u32,
    pub cell: Cell,
    pub value: Int,
    /// The range of the new type, which is at least as wide.
    pub whole: Bounds,
}

impl Reinterpretation {
    /// What the value is if the result is within `result`. Only one that has kept its value can be so small.
    fn value_for(&self, result: &Int) -> Option<Int> {
        let is_kept =
            result.bounds().least >= 0 && result.bounds().greatest <= (self.whole.greatest - self.whole.least) / 2;
        let set = self.value.set.meet(&result.set).filter(|_| is_kept)?;
        let evidence = |is_same: bool, own| if is_same { own } else { Evidence::None };
        let low = evidence(set.bounds.least == result.bounds().least, result.low);
        let high = evidence(set.bounds.greatest == result.bounds().greatest, result.high);
        Some(Int { set, low, high, is_contextual: true })
    }
}

/// A call such as `IsDigit(c)`, with what its result says of its arguments.
pub(super) struct Predicate {
    pub id: ExprId,
    /// For `false`, then for `true`.
    pub outcomes: [SmallVec<[(Cell, Int); 1]>; 2],
}

#[derive(Default)]
pub(super) struct Tests {
    pub is_in_condition: bool,
    /// The condition is that of a loop.
    pub is_of_loop: bool,
    pub last_comparison: Option<Compared>,
    pub last_reinterpretation: Option<Reinterpretation>,
    pub last_predicate: Option<Box<Predicate>>,
}

/// What is left of `own` where its comparison with `other` holds. `None` if it never does.
fn narrowed(own: &Int, comparison: Comparison, other: &Int, guard: Evidence) -> Option<Int> {
    let set = own.set.satisfying(comparison, &other.set)?;
    if own.set.single().is_some() {
        return Some(*own);
    }
    let end = |has_moved: bool, own: Evidence, limit: Evidence| match limit {
        // After `i < n`, only `n` knows how far `i` goes.
        Evidence::None => Evidence::None,
        _ if !has_moved => own,
        Evidence::Constant => guard,
        _ => limit,
    };
    let low = end(set.bounds.least != own.bounds().least, own.low, other.low);
    let high = end(set.bounds.greatest != own.bounds().greatest, own.high, other.high);
    let (low, high) = match comparison {
        Comparison::Less | Comparison::LessOrEqual => (own.low, high),
        Comparison::Greater | Comparison::GreaterOrEqual => (low, own.high),
        Comparison::Equal => (low, high),
        // `if (i == n) { break; }` may well end a loop in time.
        Comparison::NotEqual if other.set.single().is_none() => {
            let unless_loop = |it| if it == Evidence::Loop { Evidence::None } else { it };
            (own.low, unless_loop(own.high))
        }
        // `n != 0` says that 1 is allowed only if something had said so of 0.
        Comparison::NotEqual => (own.low, own.high),
    };
    Some(Int { set, low, high, is_contextual: own.is_contextual || set != own.set })
}

impl Compared {
    /// Narrows a state to the values that give the comparison this outcome.
    fn assume(&self, state: &mut State, truth: bool, guard: Evidence) {
        let [lhs, rhs] = &self.operands;
        let comparison = if truth { self.comparison } else { negated(self.comparison) };
        for (side, own, comparison, other) in [(0, lhs, comparison, rhs), (1, rhs, mirrored(comparison), lhs)] {
            let is_its_result =
                |it: &Reinterpretation| own.home.is_none() && own.maker.is_some_and(|own| own.id == it.id);
            let reinterpreted = self.reinterpreted.filter(is_its_result);
            let Some(cell) = own.home.or(reinterpreted.map(|it| it.cell)) else { continue };
            // After `n == k`, a run that knows `k` knows `n`.
            if own.follows_parameter && !other.is_free_or_known() {
                state.get_mut(cell).follows_parameter = false;
            }
            if let (Comparison::Equal, Content::Float(_)) = (comparison, other.content) {
                state.get_mut(cell).content = other.content;
            }
            // `a < b` leaves out just one value of each, which is rarely worth the time.
            if own.int().is_none() && other.int().is_none() && !truth_matters(comparison, guard) {
                continue;
            }
            let (Some(own), Some(other)) = (own.int_within(self.whole[side]), other.int_within(self.whole[1 - side]))
            else {
                return;
            };
            match narrowed(&own, comparison, &other, guard) {
                Some(int) if int != own => {
                    if let Some(int) = reinterpreted.map_or(Some(int), |it| it.value_for(&int)) {
                        state.get_mut(cell).content = Content::Int(int);
                    }
                }
                Some(_) => {}
                None => return *state = State::UNREACHED,
            }
        }
    }
}

/// In `while (i < n) { ++i; }`, it shows that `i` can't overflow.
fn truth_matters(comparison: Comparison, guard: Evidence) -> bool {
    guard == Evidence::Loop && matches!(comparison, Comparison::Less | Comparison::Greater)
}

impl Survey<'_, '_, '_> {
    /// Goes on with the path on which the condition holds, and gives the one on which it doesn't.
    pub(super) fn test(&mut self, condition: ExprId) -> State {
        let was_in_condition = std::mem::replace(&mut self.tests.is_in_condition, true);
        let on_false = self.split(condition);
        self.tests.is_in_condition = was_in_condition;
        if on_false.is_reached && self.store.state.is_reached {
            self.loops.note_fork();
        }
        on_false
    }

    pub(super) fn note_opaque_test(&mut self) {
        if self.tests.is_in_condition {
            self.store.log(Access::Opaque);
        }
    }

    fn split(&mut self, id: ExprId) -> State {
        if !self.store.state.is_reached {
            self.note_dead(|body| Some(body[id].span));
            return State::UNREACHED;
        }
        if !self.context.descend() {
            return State::UNREACHED;
        }
        let on_false = match self.body[id].kind {
            _ if self.body[id].constant.is_some() => self.split_on_value(id),
            ExprKind::Not(operand) => {
                let on_true = self.split(operand);
                std::mem::replace(&mut self.store.state, on_true)
            }
            ExprKind::If { condition, then, otherwise } => {
                let second = self.split(condition);
                let mut on_false = self.split(then);
                let on_true = std::mem::replace(&mut self.store.state, second);
                let also_false = self.split(otherwise);
                self.store.merge(on_true);
                self.store.join(&mut on_false, also_false);
                on_false
            }
            ExprKind::InitFromValue(inner) | ExprKind::ValueOfInit(inner) => self.split(inner),
            ExprKind::Call { function, args }
                if let [copied] = self.body[args]
                    && self.is_copy(id, function) =>
            {
                self.split(copied)
            }
            ExprKind::Local(local) if let Binding::Cell(cell, definition) = self.bindings[local.index()] => {
                self.split_on_name(id, cell, definition)
            }
            _ => self.split_on_value(id),
        };
        self.context.depth -= 1;
        on_false
    }

    fn is_copy(&mut self, id: ExprId, function: Val) -> bool {
        matches!(self.context.resolver.target_of_call(self.body, id, function, self.subject.args), Target::Identity)
    }

    /// After `let is_small: bool = n < 8;`, a test of the name also narrows `n`.
    fn split_on_name(&mut self, id: ExprId, cell: Cell, definition: ExprId) -> State {
        if self.store.state.get(cell).content != Content::Unknown || !self.is_repeatable(definition, MAX_NAMED_DEPTH) {
            return self.split_on_value(id);
        }
        let findings = self.findings.len();
        let on_false = self.split(definition);
        self.findings.truncate(findings);
        on_false
    }

    /// Whether it computes only with constants and names for values, and so gives the same again.
    fn is_repeatable(&mut self, id: ExprId, depth: u32) -> bool {
        let expr = &self.body[id];
        let is_pure = match expr.kind {
            ExprKind::Constant => return !expr.category.is_ref(),
            ExprKind::Local(local) => {
                return !expr.category.is_ref() && matches!(self.bindings[local.index()], Binding::Cell(..));
            }
            ExprKind::Not(_) | ExprKind::If { .. } | ExprKind::ValueOfInit(_) => true,
            ExprKind::Call { function, .. } => matches!(
                self.context.resolver.target_of_call(self.body, id, function, self.subject.args),
                Target::Operator(_)
            ),
            _ => false,
        };
        is_pure && depth > 0 && self.body.operands(id).into_iter().all(|it| self.is_repeatable(it, depth - 1))
    }

    fn split_on_value(&mut self, id: ExprId) -> State {
        let fact = self.value(id);
        match fact.content {
            Content::Bool(true) => return State::UNREACHED,
            Content::Bool(false) => return self.store.leave(),
            _ => {}
        }
        let mut on_false = self.store.state.clone();
        self.context.charge(on_false.size() / 4);
        let call = unwrapped(self.body, id);
        let guard = if self.tests.is_of_loop { Evidence::Loop } else { Evidence::Guard };
        for (state, truth) in [(&mut self.store.state, true), (&mut on_false, false)] {
            if let Some(cell) = fact.home {
                state.get_mut(cell).content = Content::Bool(truth);
            } else if let Some(compared) = self.tests.last_comparison.as_ref().filter(|it| it.id == call) {
                compared.assume(state, truth, guard);
            } else if let Some(predicate) = self.tests.last_predicate.as_ref().filter(|it| it.id == call) {
                for &(cell, int) in &predicate.outcomes[usize::from(truth)] {
                    state.get_mut(cell).content = Content::Int(int);
                }
            }
        }
        self.tests.last_predicate = None;
        on_false
    }
}
