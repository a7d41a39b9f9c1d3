//! Statements, and conditions whose value is not known.

use carbon_builtins::Lowering;

use super::code::{Destruction, Node, Operation, Step};
use super::memory::Changes;
use super::state::PathState;
use super::value::{Address, Value};
use super::{Machine, Stopped};
use crate::flow::domain::{mirrored, negated};

/// Why a block did not run to its end.
#[derive(Clone, Copy)]
pub(super) enum Exit {
    Break,
    Continue,
    Return,
    /// Each path through it has left, and has been noted.
    Diverged,
    Stopped,
}

pub(super) type Flow = Result<(), Exit>;

impl From<Stopped> for Exit {
    fn from(_: Stopped) -> Exit {
        Exit::Stopped
    }
}

impl Machine<'_, '_> {
    pub(super) fn block(&mut self, steps: &[Step]) -> Flow {
        for step in steps {
            self.meter.charge(1);
            match step {
                Step::Run(node) => _ = self.evaluate(node)?,
                Step::Bind(slot, node) => {
                    let value = self.evaluate(node)?;
                    self.memory.bind(self.frame.slots + slot, value);
                }
                Step::SetGlobal(global, node, shape) => {
                    let value = self.evaluate(node)?;
                    self.set_global(*global, value, shape);
                }
                Step::Assign(assignment) => {
                    let target = self.evaluate(&assignment.target)?;
                    self.initialize(&assignment.value, target)?;
                    if !matches!(target, Value::Place(_)) {
                        self.assign_to_no_object(target)?;
                    }
                    if let Some(observer) = &assignment.observer {
                        self.stop = None;
                        self.observe(observer, target);
                    }
                }
                Step::If(branch) => self.branch(&branch.condition, |machine, truth| {
                    machine.block(if truth { &branch.then } else { &branch.otherwise })
                })?,
                Step::Loop(repeated) if self.frame.depth == 0 => self.analyse_loop(repeated)?,
                Step::Loop(repeated) => self.run_loop(repeated)?,
                Step::DestroyAll(newest, count) => self.destroy_all(newest, *count)?,
                Step::Break => return Err(Exit::Break),
                Step::Continue => return Err(Exit::Continue),
                Step::Return(node) => {
                    let result = self.evaluate(node)?;
                    if self.frame.depth > 0 {
                        self.frame.result = result;
                    }
                    return Err(Exit::Return);
                }
            }
        }
        Ok(())
    }

    fn destroy_all(&mut self, newest: &Destruction, count: u32) -> Flow {
        for destruction in std::iter::successors(Some(newest), |it| it.older.as_deref()).take(count as usize) {
            // The subject's calls are no longer followed.
            if self.frame.depth == 0 && self.meter.is_far_over_budget() {
                self.memory.lose_everything();
                break;
            }
            self.block(&destruction.steps)?;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn branch(&mut self, condition: &Node, mut arm: impl FnMut(&mut Self, bool) -> Flow) -> Flow {
        match self.evaluate(condition)? {
            Value::Bool(truth) => arm(self, truth),
            _ => self.fork(condition, arm),
        }
    }

    /// Runs both arms, and leaves a state that covers those that reach their end.
    #[cold]
    pub(super) fn fork(&mut self, condition: &Node, mut arm: impl FnMut(&mut Self, bool) -> Flow) -> Flow {
        if self.frame.depth > 0 {
            self.give_up("it branches on a value that is not known")?;
        }
        let start = self.memory.checkpoint();
        let PathState { exits, is_in_doubt: was_in_doubt, .. } = self.paths;
        let is_plain = is_plain_test(condition);
        let mut paths = Vec::new();
        for truth in [true, false] {
            self.paths.is_in_doubt = was_in_doubt || self.paths.round.is_some();
            if is_plain {
                self.assume(condition, truth);
            }
            match arm(self, truth) {
                Ok(()) => paths.push(self.memory.changes(start)),
                Err(exit) => self.leave(exit),
            }
            self.memory.undo(start);
        }
        self.memory.close(start);
        self.merge(&paths);
        self.paths.is_in_doubt = was_in_doubt || self.paths.round.is_some() && self.paths.exits != exits;
        if paths.is_empty() { Err(Exit::Diverged) } else { Ok(()) }
    }

    pub(super) fn merge(&mut self, paths: &[Changes]) {
        self.meter.charge(paths.iter().map(|path| 4 + path.len() as u64).sum::<u64>());
        self.memory.merge(paths, &mut self.ranges);
    }

    /// Notes where the current path of the subject goes.
    pub(super) fn leave(&mut self, exit: Exit) {
        self.paths.exits += 1;
        match (exit, self.paths.loops.last_mut()) {
            (Exit::Break, Some(paths)) => paths.leaving.push(self.memory.changes(paths.start)),
            (Exit::Continue, Some(paths)) => paths.repeating.push(self.memory.changes(paths.start)),
            (Exit::Diverged, _) => {}
            _ => self.paths.returns += 1,
        }
    }

    /// Narrows the names in a plain test to the values that give it this outcome.
    fn assume(&mut self, condition: &Node, truth: bool) {
        match unobserved(condition) {
            Node::Not(operand) => self.assume(operand, !truth),
            Node::If(branch, _) => match (unobserved(&branch.then), unobserved(&branch.otherwise), truth) {
                (rest, Node::Value(Value::Bool(false)), true) | (Node::Value(Value::Bool(true)), rest, false) => {
                    self.assume(&branch.condition, truth);
                    self.assume(rest, truth);
                }
                _ => {}
            },
            Node::Operation(operation) => _ = self.assume_comparison(operation, truth),
            name => self.cell_of(name).into_iter().for_each(|cell| self.memory.write(cell, Value::Bool(truth))),
        }
    }

    fn assume_comparison(&mut self, operation: &Operation, truth: bool) -> Option<()> {
        let Lowering::IntCompare(comparison) = operation.operator.lowering else { return None };
        let comparison = if truth { comparison } else { negated(comparison) };
        let cells = [0, 1].map(|side| self.cell_of(unobserved(&operation.operands[side])));
        let [lhs, rhs] = [0, 1].map(|side| {
            let value = match unobserved(&operation.operands[side]) {
                &Node::Value(value) => value,
                _ => cells[side].map_or(Value::Unknown, |cell| self.memory.read(cell)),
            };
            self.ranges.within(value, operation.operator.operand_bounds[side])
        });
        for (cell, own, comparison, other) in
            [(cells[0], lhs?, comparison, rhs?), (cells[1], rhs?, mirrored(comparison), lhs?)]
        {
            if let Some(cell) = cell
                && let Some(narrowed) = own.satisfying(comparison, &other).filter(|&narrowed| narrowed != own)
            {
                let value = self.ranges.value(narrowed);
                self.memory.write(cell, value);
            }
        }
        Some(())
    }

    /// Where the value of a name is kept.
    fn cell_of(&self, name: &Node) -> Option<Address> {
        let slot = self.frame.slots + name_slot(name)?;
        match (name, self.memory.slot(slot)) {
            (Node::Slot(_), _) => Some(slot),
            (_, Value::Place(address)) => Some(address),
            _ => None,
        }
    }
}

fn unobserved(node: &Node) -> &Node {
    if let Node::Observe(inner, _) = node { unobserved(inner) } else { node }
}

fn name_slot(node: &Node) -> Option<u32> {
    match unobserved(node) {
        &Node::Slot(slot) | &Node::LoadSlot(slot) => Some(slot),
        Node::Load(reference) => {
            if let &Node::Slot(slot) = unobserved(reference) {
                Some(slot)
            } else {
                None
            }
        }
        _ => None,
    }
}

/// It only compares names and constants, so they still have the values that it saw.
fn is_plain_test(node: &Node) -> bool {
    let is_leaf = |node: &Node| matches!(unobserved(node), Node::Value(_)) || name_slot(node).is_some();
    match unobserved(node) {
        Node::Not(operand) => is_plain_test(operand),
        Node::If(branch, _) => [&branch.condition, &branch.then, &branch.otherwise].into_iter().all(is_plain_test),
        Node::Operation(operation) => !operation.operator.assigns && operation.operands.iter().all(is_leaf),
        node => is_leaf(node),
    }
}
