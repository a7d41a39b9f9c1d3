//! Loops. A callee's simply run. The subject's are unrolled while their course is known, and else summarised.

use super::Machine;
use super::code::{Loop, Step};
use super::control::{Exit, Flow};
use super::state::{PathState, RoundEnds};
use super::value::{Address, Value};
use crate::flow::domain::{Bounds, Integers};

/// A summary that is still changing after this many passes stops tracking all objects.
const MAX_PASSES: u32 = 6;
/// The end of a loop is looked for up to 2 to the power of this many rounds.
const MAX_ROUND_BITS: u32 = 40;

struct Pass {
    paths: RoundEnds,
    may_return: bool,
}

impl Pass {
    fn always_repeats(&self) -> bool {
        !self.paths.repeating.is_empty() && self.paths.leaving.is_empty() && !self.may_return
    }
}

enum Unrolled {
    Finished(Flow),
    TooLong,
    Uncertain,
}

/// A cell that seems to change by the same step in each round.
#[derive(Clone, Copy)]
struct Counter {
    cell: Address,
    first: i128,
    step: i128,
}

impl Counter {
    fn over(self, [from, to]: [u64; 2]) -> Bounds {
        let at = |round| Bounds::exactly(self.first + self.step * i128::from(round));
        at(from).hull(at(to))
    }
}

impl Machine<'_, '_> {
    pub(super) fn run_loop(&mut self, repeated: &Loop) -> Flow {
        let top = self.memory.top();
        loop {
            self.tick()?;
            match self.round_of(repeated, &repeated.body) {
                Ok(()) | Err(Exit::Continue) => self.memory.release(top),
                Err(Exit::Break) => return Ok(()),
                exit => return exit,
            }
        }
    }

    #[inline]
    fn round_of(&mut self, repeated: &Loop, body: &[Step]) -> Flow {
        if !repeated.header.is_empty() {
            self.block(&repeated.header)?;
        }
        self.branch(&repeated.condition, |machine, truth| if truth { machine.block(body) } else { Err(Exit::Break) })
    }

    pub(super) fn analyse_loop(&mut self, repeated: &Loop) -> Flow {
        let PathState { round, is_in_doubt: was_in_doubt, exits, returns, .. } = self.paths;
        let had_withheld = std::mem::take(&mut self.findings.has_withheld);
        let entry = self.memory.checkpoint();
        let flow = match self.unroll(repeated) {
            // The summary of the outermost loop tells whether what was withheld holds in every round.
            Unrolled::Finished(flow) if !self.findings.has_withheld || round.is_some() => flow,
            unrolled => {
                self.memory.undo(entry);
                // Each try runs the inner loops several times.
                if matches!(unrolled, Unrolled::TooLong) && self.findings.are_wanted && !self.meter.is_far_over_budget()
                {
                    self.try_last_round(repeated);
                    self.memory.undo(entry);
                }
                self.paths.round = round;
                self.paths.is_in_doubt = round.is_some();
                let pass = self.summarise(repeated, &[]);
                self.finish(&pass)
            }
        };
        self.memory.close(entry);
        let may_return = self.paths.returns != returns;
        self.paths.round = round;
        self.paths.is_in_doubt = was_in_doubt || round.is_some() && may_return;
        self.paths.exits = exits + u32::from(may_return);
        self.findings.has_withheld = had_withheld || self.findings.has_withheld;
        flow
    }

    /// Finds where one round can lead, and leaves the state as it was.
    fn pass(&mut self, repeated: &Loop, body: &[Step]) -> Pass {
        self.resolver.checker.db.unwind_if_revision_cancelled();
        let start = self.memory.checkpoint();
        let returns = self.paths.returns;
        let was_in_doubt = self.paths.is_in_doubt;
        self.paths.loops.push(RoundEnds { start, leaving: Vec::new(), repeating: Vec::new() });
        let flow = self.round_of(repeated, body);
        self.leave(flow.err().unwrap_or(Exit::Continue));
        self.memory.undo(start);
        self.memory.close(start);
        self.paths.is_in_doubt = was_in_doubt;
        Pass { paths: self.paths.loops.pop().expect("it was pushed above"), may_return: self.paths.returns != returns }
    }

    fn finish(&mut self, last: &Pass) -> Flow {
        self.merge(&last.paths.leaving);
        if last.paths.leaving.is_empty() { Err(Exit::Diverged) } else { Ok(()) }
    }

    fn unroll(&mut self, repeated: &Loop) -> Unrolled {
        let end = self.meter.steps() + self.meter.allowance();
        for round in 0.. {
            if self.meter.steps() >= end {
                break;
            }
            self.paths.round = Some(round);
            match self.pass(repeated, &repeated.body) {
                pass if pass.paths.repeating.is_empty() => return Unrolled::Finished(self.finish(&pass)),
                pass if pass.always_repeats() => self.merge(&pass.paths.repeating),
                _ => return Unrolled::Uncertain,
            }
        }
        Unrolled::TooLong
    }

    /// Forgets what the loop changes, other than the counters, until a pass covers every round.
    fn summarise(&mut self, repeated: &Loop, counters: &[Counter]) -> Pass {
        let top = self.memory.top();
        let findings = self.findings.reports.len();
        for number in 1.. {
            let is_last = number == MAX_PASSES || self.meter.is_far_over_budget();
            if is_last {
                self.memory.lose_everything();
            }
            self.findings.reports.truncate(findings);
            let watch = self.memory.watch_losses();
            let pass = self.pass(repeated, &repeated.body);
            let mut is_stable = true;
            for (&cell, &next) in pass.paths.repeating.iter().flatten() {
                // A name's slot only narrows.
                if cell < self.paths.subject_slots || counters.iter().any(|counter| counter.cell == cell) {
                    continue;
                }
                let current = self.memory.read(cell);
                if self.memory.join(current, next, &mut self.ranges) != current {
                    self.memory.write(cell, Value::Unknown);
                    is_stable = false;
                }
            }
            let has_lost = self.memory.end_watch(watch, top);
            if is_last || is_stable && !has_lost {
                return pass;
            }
        }
        unreachable!("the last pass returns")
    }

    /// A loop that is too long to unroll can still be known to reach its last round, where an index runs over.
    fn try_last_round(&mut self, repeated: &Loop) {
        let was_in_doubt = std::mem::replace(&mut self.paths.is_in_doubt, true);
        self.paths.round = Some(0);
        let mut counters = self.counters(repeated);
        let last = self.last_round(repeated, &counters);
        while !counters.is_empty() && last > 0 {
            self.set_counters(&counters, [0, last]);
            let pass = self.summarise(repeated, &counters);
            let count = counters.len();
            if !pass.always_repeats() {
                return;
            }
            counters.retain(|counter| {
                let mut nexts = pass.paths.repeating.iter().map(|path| self.ranges.bounds(*path.get(&counter.cell)?));
                let keeps_step = nexts.all(|next| next == Some(counter.over([1, last + 1])));
                if !keeps_step {
                    self.memory.write(counter.cell, Value::Unknown);
                }
                keeps_step
            });
            if counters.len() == count {
                self.set_counters(&counters, [last, last]);
                self.paths.round = Some(last);
                self.paths.is_in_doubt = was_in_doubt;
                self.pass(repeated, &repeated.body);
                return;
            }
        }
    }

    /// Guesses from two rounds.
    fn counters(&mut self, repeated: &Loop) -> Vec<Counter> {
        let start = self.memory.checkpoint();
        let [second, third] = [(); 2].map(|()| {
            let pass = self.pass(repeated, &repeated.body);
            self.merge(&pass.paths.repeating);
            self.memory.changes(start)
        });
        self.memory.undo(start);
        self.memory.close(start);
        let counter = |(&cell, second): (&Address, &Value)| {
            let first = self.memory.read(cell).int()?;
            let second = second.int()?;
            let step = second - first;
            (step != 0 && third.get(&cell)?.int()? == second + step).then_some(Counter { cell, first, step })
        };
        second.iter().filter_map(counter).collect()
    }

    /// The last round up to which the condition is sure to hold, if the counters are such.
    fn last_round(&mut self, repeated: &Loop, counters: &[Counter]) -> u64 {
        self.paths.is_probing = true;
        let last = (0..MAX_ROUND_BITS).rev().fold(0, |last, bit| {
            self.set_counters(counters, [0, last | 1 << bit]);
            last | u64::from(self.pass(repeated, &[]).always_repeats()) << bit
        });
        self.paths.is_probing = false;
        last
    }

    fn set_counters(&mut self, counters: &[Counter], rounds: [u64; 2]) {
        for counter in counters {
            let value = self.ranges.value(Integers::within(counter.over(rounds)));
            self.memory.write(counter.cell, value);
        }
    }
}
