//! Loops that can't end, although their condition says that they should.

use std::cmp::Ordering;

use carbon_builtins::Float;
use carbon_builtins::lowering::Comparison;

use super::Survey;
use super::conditions::Compared;
use super::fact::{Cell, Content, Fact};
use super::loops::{Loop, Round};
use super::statements::nested;
use super::store::Access;
use crate::base::ir::{ExprKind, Stmt};
use crate::base::kinds;
use crate::flow::domain::mirrored;
use crate::flow::written::unwrapped;

/// A float counter is stepped so often to see whether it meets its limit.
const MAX_FLOAT_STEPS: u32 = 20_000;

fn is_written(accesses: &[Access], cell: Cell) -> bool {
    accesses.iter().any(|access| matches!(*access, Access::Write(written, _) if written == cell))
}

fn reads_a_variable(accesses: &[Access]) -> bool {
    accesses.iter().any(|access| matches!(access, Access::Read { is_through_pointer: false, .. }))
}

/// The constant that each store to the cell adds to it.
fn step_of(accesses: &[Access], cell: Cell) -> Option<Content> {
    let mut steps = accesses.iter().filter_map(|access| match *access {
        Access::Write(written, step) if written == cell => Some(step),
        _ => None,
    });
    let first = steps.next()??;
    steps.all(|step| step == Some(first)).then_some(first)
}

/// For a signed counter, which would have to overflow to come back.
fn integer_miss(start: &Fact, step: i128, comparison: Comparison, limit: &Fact) -> Option<String> {
    match comparison {
        Comparison::Less | Comparison::LessOrEqual if step < 0 => {}
        Comparison::Greater | Comparison::GreaterOrEqual if step > 0 => {}
        Comparison::NotEqual if step != 0 => {
            let distance = limit.single()? - start.single()?;
            if distance % step != 0 && distance.signum() == step.signum() {
                return Some(format!("steps of {step} go past {} without meeting it", limit.single()?));
            } else if distance.signum() != -step.signum() {
                return None;
            }
        }
        _ => return None,
    }
    Some(format!("steps of {step} lead away from the limit, until the counter overflows"))
}

fn float_miss(start: Float, step: Float, comparison: Comparison, limit: Float) -> Option<String> {
    let behind = if step.is_negative() { Ordering::Greater } else { Ordering::Less };
    let stalled = |at: Float| {
        format!("adding {} no longer changes a `{}` as large as {}", step.spelled(), at.format, at.spelled())
    };
    let mut counter = start;
    for _ in 0..MAX_FLOAT_STEPS {
        let ordering = counter.compare(limit)?;
        if !comparison.holds(Some(ordering)) {
            return None;
        } else if ordering == behind.reverse() && counter == start {
            return Some(format!("steps of {} lead away from the limit", step.spelled()));
        } else if ordering == behind.reverse() {
            return Some(format!(
                "the counter goes past {} to {} without being equal to it",
                limit.spelled(),
                counter.spelled()
            ));
        }
        if counter + step == counter {
            return Some(stalled(counter));
        }
        counter = counter + step;
    }
    // The counter stops at a power of two where the step is at most half the gap between floats.
    let fraction_bits = limit.format.precision() - 1;
    let power = Float { bits: limit.bits.checked_sub(1)? >> fraction_bits << fraction_bits, ..limit };
    let is_on_the_way = start.compare(power) == Some(behind) && power.compare(limit) == Some(behind);
    (is_on_the_way && power + step == power).then(|| stalled(power))
}

/// Why a counter never meets the limit that it is compared with. `compared` is of the first round.
fn counter_miss(compared: &Compared, of_condition: &[Access], of_loop: &[Access]) -> Option<String> {
    [(0, compared.comparison), (1, mirrored(compared.comparison))].into_iter().find_map(|(side, comparison)| {
        let counter = &compared.operands[side];
        let limit = &compared.operands[1 - side];
        let cell = counter.home?;
        let mut reads = of_condition.iter().filter_map(|access| match *access {
            Access::Read { cell, .. } => Some(cell),
            _ => None,
        });
        if reads.clone().filter(|&read| read == cell).count() != 1
            || reads.any(|it| it != cell && is_written(of_loop, it))
        {
            return None;
        }
        match (step_of(of_loop, cell)?, counter.content, limit.content) {
            (Content::Int(step), ..) if compared.whole[side]?.is_signed() => {
                integer_miss(counter, step.set.single()?, comparison, limit)
            }
            (Content::Float(step), Content::Float(start), Content::Float(limit)) => {
                float_miss(start, step, comparison, limit)
            }
            _ => None,
        }
    })
}

impl Survey<'_, '_, '_> {
    /// `round` covers all rounds. The loop's accesses begin at `first_access`.
    pub(super) fn check_endless(
        &mut self,
        repeated: Loop<'_>,
        round: &Round,
        first: Option<Compared>,
        first_access: usize,
    ) {
        if !round.repeating.is_reached || !self.body.has_code() {
            return;
        }
        let of_loop = &self.store.accesses.as_deref().unwrap_or_default()[first_access..];
        let of_condition = &of_loop[..round.accesses_of_condition];
        let condition = &self.body[unwrapped(self.body, repeated.condition)];
        let is_changed = |access: &Access| match *access {
            Access::Read { cell, .. } => is_written(of_loop, cell),
            _ => true,
        };
        // `while (*flag == 0) {}` waits for something else, and `while (serves)` may be meant to go on.
        let is_own = reads_a_variable(of_condition)
            || of_condition.is_empty() && matches!(condition.kind, ExprKind::Call { .. } | ExprKind::If { .. });
        let why = if round.may_idle && reads_a_variable(of_condition) {
            "a `continue` starts the next round before anything has changed".to_owned()
        } else if round.breaking.is_reached || round.may_return {
            return;
        } else if condition.constant.is_some() {
            let has_exit =
                nested(repeated.body).any(|it| matches!(it, Stmt::Break(_) | Stmt::Return(..) | Stmt::ReturnVar(_)));
            let has_inner_loop = nested(repeated.body).any(|it| matches!(it, Stmt::Loop { .. }));
            if !has_exit || has_inner_loop || !reads_a_variable(of_loop) {
                return;
            }
            "no way out of it is ever taken".to_owned()
        } else if !is_own || of_condition.contains(&Access::Opaque) {
            return;
        } else if !of_condition.iter().any(is_changed) {
            "nothing in it changes its condition".to_owned()
        } else if let Some(why) = first.and_then(|first| counter_miss(&first, of_condition, of_loop)) {
            why
        } else if !round.ending.is_reached {
            "its condition holds for every value that it gets".to_owned()
        } else {
            return;
        };
        let span = self.body[repeated.condition].span;
        self.store.state.is_reached = true;
        self.warn(kinds::EndlessLoop, span, |_| format!("this loop can't end: {why}"));
    }
}
