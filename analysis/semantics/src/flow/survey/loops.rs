//! Loops, which are passed over until what holds at their head covers every round.

use super::conditions::Compared;
use super::fact::{Content, Evidence, Fact, Int};
use super::findings::Finding;
use super::state::State;
use super::{Binding, Survey};
use crate::base::ir::{ExprId, ExprKind, LocalId, Stmt};
use crate::flow::domain::{Bounds, Integers};
use crate::flow::resolver::{Model, Target};
use crate::flow::written::unwrapped;

/// Only so many levels of loops get a last pass that makes their ranges tight.
const MAX_TIGHTENED_NESTING: usize = 3;

#[derive(Default)]
pub(super) struct Loops {
    /// The ends of the current round of each loop around the statement, the innermost last.
    rounds: Vec<Round>,
    /// Guesses how many rounds each of them has, or is 1.
    lengths: Vec<i128>,
    /// How many paths have left the function.
    pub returns: u32,
    /// The first round of the outermost loop might not get here.
    is_in_doubt: bool,
    /// What that round is sure to do, which later passes would no longer see.
    pub certain_findings: Vec<Finding>,
}

impl Loops {
    #[inline]
    pub fn is_inside(&self) -> bool {
        !self.rounds.is_empty()
    }

    /// Guesses how often the current statement runs.
    pub fn repetitions(&self) -> i128 {
        self.lengths.iter().fold(1, |product, &length| product.saturating_mul(length))
    }

    pub fn note_fork(&mut self) {
        self.is_in_doubt = true;
    }
}

/// Where one pass over a loop has led.
#[derive(Default)]
pub(super) struct Round {
    pub repeating: State,
    /// The condition doesn't hold.
    pub ending: State,
    pub breaking: State,
    pub may_return: bool,
    /// A `continue` is reached before anything has changed.
    pub may_idle: bool,
    /// The condition, if it is a comparison.
    pub compared: Option<Compared>,
    /// How many of the loop's accesses are those of its condition.
    pub accesses_of_condition: usize,
}

/// A `for` loop over one of `Core`'s ranges.
#[derive(Clone, Copy)]
struct Counted {
    /// What holds the result of `Next`.
    next: LocalId,
    /// `None` if the range is empty.
    element: Option<Fact>,
    is_never_empty: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Loop<'a> {
    header: &'a [Stmt],
    pub condition: ExprId,
    pub body: &'a [Stmt],
    counted: Option<Counted>,
}

impl Survey<'_, '_, '_> {
    pub(super) fn break_loop(&mut self) {
        let state = self.store.leave();
        if let Some(round) = self.loops.rounds.last_mut() {
            self.store.join(&mut round.breaking, state);
        }
    }

    pub(super) fn continue_loop(&mut self) {
        let state = self.store.leave();
        if let Some(round) = self.loops.rounds.last_mut() {
            round.may_idle |= state.is_idle;
            self.store.join(&mut round.repeating, state);
        }
    }

    /// For what is a mistake if any round has it.
    pub(super) fn note_even_in_first_round(&mut self, finding: Finding) {
        match self.loops.is_inside() && !self.loops.is_in_doubt {
            true => self.loops.certain_findings.push(finding),
            false => self.note(finding),
        }
    }

    pub(super) fn repeat(&mut self, header: &[Stmt], condition: ExprId, body: &[Stmt]) {
        self.context.resolver.checker.db.unwind_if_revision_cancelled();
        let repeated = Loop { header, condition, body, counted: self.counted(header) };
        let starts_log = repeated.counted.is_none() && self.store.accesses.is_none();
        if starts_log {
            self.store.accesses = Some(Vec::new());
        }
        let first_finding = self.findings.len();
        let first_access = self.store.accesses.as_ref().map_or(0, Vec::len);
        let pass = |survey: &mut Self, head: &State| {
            survey.findings.truncate(first_finding);
            survey.store.accesses.iter_mut().for_each(|accesses| accesses.truncate(first_access));
            survey.round(repeated, head.clone())
        };

        let entry = self.store.leave();
        let mut head = entry.clone();
        let mut shared = self.store.shared_count();
        let mut round = pass(self, &head);
        let first_comparison = round.compared;
        let mut passes = 0;
        while round.repeating.is_reached && !self.context.is_exhausted() {
            let has_changed = self.store.widen(&mut head, &round.repeating, passes);
            // What an earlier call of the round can change depends on what is shared.
            if !has_changed && shared == self.store.shared_count() {
                break;
            }
            shared = self.store.shared_count();
            passes += 1;
            round = pass(self, &head);
        }
        if passes > 0 && self.loops.rounds.len() < MAX_TIGHTENED_NESTING {
            let mut tighter = entry.clone();
            self.store.join(&mut tighter, round.repeating.clone());
            if tighter
                .ints_apart_from(&head)
                .any(|(cell, int)| head.get(cell).int().is_none_or(|wide| wide.set != int.set))
            {
                round = pass(self, &tighter);
            }
        }

        if repeated.counted.is_none() {
            self.check_endless(repeated, &round, first_comparison, first_access);
        }
        if starts_log {
            self.store.accesses = None;
        }
        self.leave_loop(repeated, round, &entry);
    }

    fn leave_loop(&mut self, repeated: Loop<'_>, round: Round, entry: &State) {
        let is_never_empty = repeated.counted.is_some_and(|counted| counted.is_never_empty);
        self.store.state = if is_never_empty { round.repeating } else { round.ending };
        self.store.merge(round.breaking);
        self.store.state.is_idle = false;
        // That `count` is 0 if the loop never counts is no sign that this may happen.
        for (cell, int) in self.store.state.ints_apart_from(entry) {
            if let Some(before) = entry.get(cell).int().filter(|before| before.set != int.set) {
                if int.bounds().least == before.bounds().least {
                    int.low = Evidence::None;
                }
                if int.bounds().greatest == before.bounds().greatest {
                    int.high = Evidence::None;
                }
            }
        }
    }

    fn round(&mut self, repeated: Loop<'_>, head: State) -> Round {
        self.context.charge(head.size() / 4);
        let is_first_round_of_outermost = !self.loops.is_inside();
        let returns = self.loops.returns;
        self.store.state = head;
        self.store.forgotten.clear();
        self.store.state.is_idle = repeated.counted.is_none();
        self.loops.rounds.push(Round::default());
        // The statement that keeps a result is the only one that uses it.
        self.kept.clear();
        let mut compared = None;
        let first_access = self.store.accesses.as_ref().map_or(0, Vec::len);
        let ending = match repeated.counted {
            Some(Counted { element: None, .. }) => self.store.leave(),
            Some(Counted { next, element: Some(element), .. }) => {
                let ending = self.store.state.clone();
                self.bind_value(next, repeated.condition, element);
                ending
            }
            None => {
                self.block(repeated.header);
                self.statement.clear();
                self.tests.is_of_loop = true;
                let ending = self.test(repeated.condition);
                self.tests.is_of_loop = false;
                compared = self.tests.last_comparison.filter(|it| it.id == unwrapped(self.body, repeated.condition));
                ending
            }
        };
        let accesses_of_condition = self.store.accesses.as_ref().map_or(0, Vec::len) - first_access;
        self.loops.is_in_doubt = !is_first_round_of_outermost;
        let length = match (repeated.counted.and_then(|it| it.element), compared) {
            (Some(element), _) if !element.source.is_input => {
                element.int().map(|it| it.bounds().greatest - it.bounds().least + 1)
            }
            (_, Some(compared)) => compared.operands.iter().filter_map(Fact::single).max(),
            _ => None,
        };
        self.loops.lengths.push(length.unwrap_or(1).max(1));
        self.block(repeated.body);
        self.loops.lengths.pop();
        let mut round = self.loops.rounds.pop().expect("it was pushed above");
        let state = self.store.leave();
        self.store.join(&mut round.repeating, state);
        Round { ending, compared, accesses_of_condition, may_return: self.loops.returns != returns, ..round }
    }

    fn counted(&mut self, header: &[Stmt]) -> Option<Counted> {
        let &[Stmt::Bind { local: next, value }] = header else { return None };
        let call = unwrapped(self.body, value);
        let ExprKind::Call { function, args } = self.body[call].kind else { return None };
        let Target::Call(callee) = self.context.resolver.target_of_call(self.body, call, function, self.subject.args)
        else {
            return None;
        };
        let (Some(Model::NextInRange), ExprKind::Local(range)) =
            (&callee.model, self.body[unwrapped(self.body, *self.body[args].first()?)].kind)
        else {
            return None;
        };
        let Binding::Location(range) = self.bindings[range.index()] else { return None };
        let object = self.store.object(range);
        let whole = object.shape.leaf(range.cell - object.cells.start).bounds()?;
        let [start, end] = [0, 1].map(|offset| *self.store.state.get(range.cell + offset));
        let [first, limit] = [start, end].map(|fact| fact.int().copied().unwrap_or(Int::any(whole)));
        let bounds = whole.overlap(Bounds { least: first.bounds().least, greatest: limit.bounds().greatest - 1 });
        let high = limit.high.and(Evidence::Loop);
        let element = bounds.map(|bounds| {
            let int = Int { set: Integers::within(bounds), low: first.low, high, is_contextual: true };
            Fact::new(Content::Int(int), start.source.with(end.source))
        });
        Some(Counted { next, element, is_never_empty: first.bounds().greatest < limit.bounds().least })
    }
}
