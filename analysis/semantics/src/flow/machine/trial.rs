//! Running a function with chosen inputs, to see whether something really happens at one place in it.

use carbon_builtins::lowering::BinaryOp;
use carbon_diagnostics::Kind;

use super::code::{Code, Operation};
use super::value::Value;
use super::{Evaluated, Machine, Stopped};
use crate::base::ir::ExprId;
use crate::base::pool::EntityId;
use crate::flow::domain::Bounds;
use crate::flow::faults::Failure;

/// What a trial looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    /// The operation fails in this way. Any other fault would be due to a guess for which the code gives no reason.
    Fault(Failure),
    /// The same for this operation or call in the function that is called.
    FaultInCallee(Failure, ExprId),
    /// The exact result of the operation is outside these bounds.
    Exceeds(Bounds),
    /// The division leaves a remainder.
    Remainder,
    /// The variable is read without having a value. It must be watched.
    Unformed,
}

/// An event that a trial has seen.
#[derive(Clone)]
pub(crate) enum Sighting {
    Fault { kind: &'static Kind, message: String, chain: Vec<EntityId> },
    Operands([i128; 2]),
    Unformed,
}

/// Where a function gets a value from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Inlet {
    Parameter(u32),
    Global(EntityId),
    /// The result of this call of a function that can't be run.
    Call(ExprId),
}

#[derive(Clone)]
pub(crate) enum Given {
    Value(Value),
    /// A new object with these cells, which the inlet refers or points to.
    Object(Vec<Value>),
}

pub(super) struct Trial {
    site: ExprId,
    event: Event,
    results: Vec<(ExprId, Value)>,
    sighting: Option<Sighting>,
}

/// The depth of the function on trial, which runs as a callee does: without guessing at any condition.
const TRIAL_DEPTH: u32 = 1;

impl Machine<'_, '_> {
    /// What is not given is unknown. Also gives the steps that it took.
    pub(crate) fn run_trial(
        mut self,
        code: &Code,
        inputs: Vec<(Inlet, Given)>,
        site: ExprId,
        event: Event,
    ) -> (Option<Sighting>, u64) {
        let mut arguments = Vec::new();
        let mut results = Vec::new();
        for (inlet, given) in inputs {
            let value = self.materialize(given);
            match inlet {
                Inlet::Parameter(index) => {
                    arguments.resize(arguments.len().max(index as usize + 1), Value::Unknown);
                    arguments[index as usize] = value;
                }
                Inlet::Global(global) => _ = self.globals.values.insert(global, value),
                Inlet::Call(call) => results.push((call, value)),
            }
        }
        self.trial = Some(Trial { site, event, results, sighting: None });
        self.frame.depth = TRIAL_DEPTH;
        self.attempt(|machine| machine.run(code, &arguments, Value::Unknown));
        let mut sighting = self.trial.take().and_then(|trial| trial.sighting);
        if let (Some(fault), Some(stop)) = (self.fault.take(), self.stop.take())
            && fault.sites.last() == Some(&site)
            && match event {
                Event::Fault(failure) => failure == fault.failure,
                Event::FaultInCallee(failure, inner) => {
                    failure == fault.failure && fault.sites.ends_with(&[inner, site])
                }
                _ => false,
            }
        {
            self.frame.depth = 0;
            if !self.is_callees_own(&fault, &stop) {
                sighting = Some(Sighting::Fault { kind: fault.failure.kind, message: stop.reason, chain: stop.chain });
            }
        }
        (sighting, self.meter.steps())
    }

    fn materialize(&mut self, given: Given) -> Value {
        match given {
            Given::Value(value) => value,
            Given::Object(cells) => {
                self.meter.charge(cells.len() as u64 / 8);
                let start = self.memory.allocate(cells.len() as u32);
                (start..).zip(cells).for_each(|(address, cell)| self.memory.write(address, cell));
                Value::Place(start)
            }
        }
    }

    fn trial_at(&mut self, site: ExprId) -> Option<&mut Trial> {
        self.trial.as_mut().filter(|trial| trial.site == site && self.frame.depth == TRIAL_DEPTH)
    }

    /// Ends the trial if the operation is the event.
    #[cold]
    pub(super) fn watch_operation(&mut self, operation: &Operation, lhs: Value, rhs: Value) -> Evaluated<()> {
        let (Some(trial), Some(lhs), Some(rhs)) = (self.trial_at(operation.site.id), lhs.int(), rhs.int()) else {
            return Ok(());
        };
        let operator = &operation.operator;
        let is_seen = match (trial.event, operator.binary_op()) {
            (Event::Exceeds(bounds), Some(BinaryOp::And)) => !bounds.contains(lhs & rhs),
            (Event::Exceeds(bounds), Some(BinaryOp::Mul)) => lhs.checked_mul(rhs).is_none_or(|it| !bounds.contains(it)),
            (Event::Exceeds(bounds), _) => {
                operator.exact_bounds(Bounds::exactly(lhs), Bounds::exactly(rhs)).is_some_and(|it| !bounds.covers(it))
            }
            (Event::Remainder, _) => rhs != 0 && lhs % rhs != 0,
            _ => false,
        };
        if is_seen {
            trial.sighting = Some(Sighting::Operands([lhs, rhs]));
            return Err(Stopped);
        }
        Ok(())
    }

    /// Ends the trial if the watched reference is the event.
    pub(super) fn watch_variable(&mut self, site: ExprId, reference: Value) -> Evaluated<()> {
        let is_unformed = matches!(reference, Value::Place(address) if self.memory.is_unformed(address));
        match self.trial_at(site) {
            Some(trial) if is_unformed && trial.event == Event::Unformed => {
                trial.sighting = Some(Sighting::Unformed);
                Err(Stopped)
            }
            _ => Ok(()),
        }
    }

    /// The result that the trial gives a call that can't be run.
    pub(super) fn given_result(&self, call: ExprId) -> Option<Value> {
        let trial = self.trial.as_ref().filter(|_| self.frame.depth == TRIAL_DEPTH)?;
        trial.results.iter().find(|(given, _)| *given == call).map(|&(_, value)| value)
    }
}
