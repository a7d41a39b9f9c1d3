//! The interpreter: its state, and the evaluation of expressions.

mod arithmetic;
mod calls;
pub(super) mod code;
pub(super) mod compile;
pub(super) mod constants;
mod control;
mod loops;
mod memory;
mod meter;
mod precision;
pub(super) mod program;
mod state;
pub(super) mod trial;
pub(super) mod value;

use carbon_diagnostics::Kind;
use rustc_hash::FxHashMap;

pub(crate) use self::calls::initializer_positions;
use self::code::{Code, Index, Initializer, Node, Observer, Site};
use self::constants::WideValues;
use self::control::Exit;
use self::memory::Memory;
use self::meter::Meter;
use self::precision::ExactValues;
use self::program::Console;
use self::state::{Fault, Findings, Frame, Globals, PathState};
use self::trial::Trial;
use self::value::{Ranges, Value};
use crate::base::db::File;
use crate::base::ir::ExprId;
use crate::base::kinds;
use crate::base::pool::Pool;
use crate::base::report::Report;
use crate::flow::faults::{Failure, out_of_bounds, valid_indexes};
use crate::flow::{Budget, Observed, Resolver, Stop};

/// A callee can't go on. [`Machine::stop`] says why.
pub(crate) struct Stopped;

pub(crate) type Evaluated<T = Value> = Result<T, Stopped>;

pub(crate) struct Machine<'a, 'db> {
    resolver: &'a mut Resolver<'db>,
    pool: &'db Pool,
    memory: Memory,
    ranges: Ranges,
    wide: WideValues,
    globals: Globals,
    frame: Frame,
    meter: Meter,
    paths: PathState,
    /// Why the latest value is not known.
    stop: Option<Stop>,
    /// The fault that `stop` tells of, if it tells of one.
    fault: Option<Fault>,
    findings: Findings,
    observations: FxHashMap<u32, Observed>,
    /// `None` unless the precision of floats is wanted.
    exact: Option<ExactValues>,
    trial: Option<Trial>,
    /// Only a whole program has one.
    console: Option<&'a mut dyn Console>,
}

/// What a run leaves behind.
pub(crate) struct Outcome {
    /// Each with the expression that it is about.
    pub reports: Vec<(ExprId, Report)>,
    /// By the number of the observer.
    pub observations: FxHashMap<u32, Observed>,
    pub steps: u64,
}

impl<'a, 'db> Machine<'a, 'db> {
    pub fn new(resolver: &'a mut Resolver<'db>, budget: Budget) -> Self {
        Machine {
            pool: resolver.pool,
            resolver,
            memory: Memory::default(),
            ranges: Ranges::default(),
            wide: WideValues::default(),
            globals: Globals::default(),
            frame: Frame::SUBJECT,
            meter: Meter::new(budget),
            paths: PathState::default(),
            stop: None,
            fault: None,
            findings: Findings::default(),
            observations: FxHashMap::default(),
            exact: None,
            trial: None,
            console: None,
        }
    }

    /// Makes it report what certainly goes wrong.
    pub fn want_warnings(&mut self) {
        self.findings.are_wanted = true;
        self.want_precision();
    }

    /// Makes it follow the exact values of floats.
    pub fn want_precision(&mut self) {
        self.exact = Some(ExactValues::default());
    }

    /// The subject is the initializers of this file.
    pub fn initialize_globals_of(&mut self, file: File) {
        self.globals.initializing = Some((file, 0));
    }

    pub fn run_subject(mut self, code: &Code) -> Outcome {
        self.memory.push_slots(code.slots);
        self.paths.subject_slots = code.slots;
        _ = self.block(&code.steps);
        let mut reports = self.findings.reports;
        reports.extend(self.exact.into_iter().flat_map(ExactValues::into_reports));
        Outcome { reports, observations: self.observations, steps: self.meter.steps() }
    }

    /// Stops a callee. The subject goes on with an unknown value.
    #[cold]
    fn give_up(&mut self, reason: impl Into<String>) -> Evaluated {
        self.stop = Some(Stop { reason: reason.into(), chain: Vec::new() });
        if self.frame.depth == 0 { Ok(Value::Unknown) } else { Err(Stopped) }
    }

    /// The operation has no value.
    #[cold]
    fn fail(&mut self, failure: Failure, site: Site, message: String) -> Evaluated {
        self.fault = Some(Fault { failure, sites: vec![site.id], callee: None });
        if self.frame.depth == 0 {
            self.warn_of_fault(site.id, Report::new(failure.kind, Some(site.span), message.clone()));
        }
        self.give_up(message)
    }

    /// A fault is one if any round of a loop is sure to have it.
    fn warn_of_fault(&mut self, id: ExprId, mut report: Report) {
        if self.paths.is_in_doubt {
            self.findings.has_withheld |= self.findings.are_wanted;
        } else if self.findings.are_wanted {
            if let Some(round) = self.paths.round {
                report.note(format!("this happens in round {} of the loop", round + 1));
            }
            self.findings.reports.push((id, report));
        }
    }

    /// Loops lose digits and bits on purpose, so any other warning must hold in every round.
    fn warn(&mut self, kind: &'static Kind, site: Site, message: String) {
        if self.paths.round.is_some() {
            self.findings.has_withheld = true;
        } else {
            self.findings.reports.push((site.id, Report::new(kind, Some(site.span), message)));
        }
    }

    fn wants_warnings(&self) -> bool {
        self.findings.are_wanted && self.frame.depth == 0
    }

    fn is_out_of_memory(&self, more: usize) -> bool {
        self.memory.usage() + self.wide.cells() + more > self.meter.budget().cells
    }

    fn out_of_memory(&mut self) -> Evaluated {
        self.give_up(format!("it needs room for more than {} numbers", self.meter.budget().cells))
    }

    #[inline]
    fn load(&self, reference: Value) -> Value {
        if let Value::Place(address) = reference { self.memory.read(address) } else { Value::Unknown }
    }

    #[inline]
    fn store(&mut self, reference: Value, value: Value) {
        match reference {
            Value::Place(address) => self.memory.write(address, value),
            _ => self.memory.lose(value),
        }
    }

    fn copy(&mut self, source: Value, target: Value, size: u32) {
        if matches!((source, target), (Value::Place(_), _) | (_, Value::Place(_))) {
            self.meter.charge(u64::from(size / 8));
            self.memory.copy(source, target, size);
        }
    }

    /// The commonest nodes need no call.
    #[inline(always)]
    fn evaluate(&mut self, node: &Node) -> Evaluated {
        match *node {
            Node::Value(value) => Ok(value),
            Node::Slot(slot) => Ok(self.memory.slot(self.frame.slots + slot)),
            Node::LoadSlot(slot) => Ok(self.load(self.memory.slot(self.frame.slots + slot))),
            Node::Operation(ref operation) => self.operate(operation),
            _ => self.evaluate_other(node),
        }
    }

    fn evaluate_other(&mut self, node: &Node) -> Evaluated {
        Ok(match node {
            Node::Value(_) | Node::Slot(_) | Node::LoadSlot(_) | Node::Operation(_) => self.evaluate(node)?,
            Node::Rounded(float, exact) => self.rounded(*float, exact.as_ref()),
            Node::Keep(slot, inner) => {
                let value = self.evaluate(inner)?;
                self.memory.bind(self.frame.slots + slot, value);
                value
            }
            Node::Load(reference) => {
                let reference = self.evaluate(reference)?;
                self.load(reference)
            }
            Node::Offset(whole, offset) => moved(self.evaluate(whole)?, *offset),
            Node::Index(index) => self.index(index)?,
            Node::Object(initializer, size) => {
                let object = self.allocate(*size)?;
                self.initialize(initializer, object)?
            }
            Node::ResultObject(initializer) => self.initialize(initializer, self.frame.result)?,
            Node::Lose(inner) => {
                let value = self.evaluate(inner)?;
                self.memory.lose(value);
                Value::Unknown
            }
            Node::Global(global, shape) => self.global(*global, shape)?,
            Node::ObjectAt(place, initializer) => {
                let object = self.evaluate(place)?;
                self.initialize(initializer, object)?
            }
            Node::PointerOffset(operands, size) => {
                let pointer = self.evaluate(&operands[0])?;
                let count = self.evaluate(&operands[1])?;
                let cells = count.int().zip(*size).map(|(count, size)| count * i128::from(size));
                self.memory.moved_within_object(pointer, cells, self.console.is_some())
            }
            Node::Sequence(nodes) => nodes.iter().try_fold(Value::Unknown, |_, node| self.evaluate(node))?,
            Node::Call(call) => self.call(call, Value::Unknown)?.unwrap_or(Value::Unknown),
            Node::Not(operand) => match self.evaluate(operand)? {
                Value::Bool(truth) => Value::Bool(!truth),
                _ => Value::Unknown,
            },
            Node::If(branch, aggregate_size) => match self.evaluate(&branch.condition)? {
                Value::Bool(truth) => self.evaluate(if truth { &branch.then } else { &branch.otherwise })?,
                _ => {
                    let result = self.allocate(1)?;
                    let flow = self.fork(&branch.condition, |machine, truth| {
                        let value = machine.evaluate(if truth { &branch.then } else { &branch.otherwise })?;
                        match *aggregate_size {
                            Some(size) => machine.memory.lose_contents(value, size),
                            None => machine.store(result, value),
                        }
                        Ok(())
                    });
                    if matches!(flow, Err(Exit::Stopped)) { return Err(Stopped) } else { self.load(result) }
                }
            },
            Node::Observe(inner, observer) if self.trial.is_some() => {
                let reference = self.evaluate(inner)?;
                self.watch_variable(observer.expr, reference)?;
                reference
            }
            Node::Observe(inner, observer) => {
                let was_in_focus = self.meter.enter_focus();
                self.stop = None;
                let value = self.evaluate(inner)?;
                self.meter.leave_focus(was_in_focus);
                self.observe(observer, value);
                value
            }
        })
    }

    #[inline]
    fn allocate(&mut self, size: u32) -> Evaluated {
        if size > 64 && self.is_out_of_memory(size as usize) {
            return self.out_of_memory();
        }
        Ok(Value::Place(self.memory.allocate(size)))
    }

    /// Gives the object.
    fn initialize(&mut self, initializer: &Initializer, object: Value) -> Evaluated {
        match initializer {
            Initializer::Cell(node) => {
                let value = self.evaluate(node)?;
                self.store(object, value);
            }
            Initializer::Copy(node, size) => {
                let source = self.evaluate(node)?;
                self.copy(source, object, *size);
            }
            Initializer::View(node, size) => {
                let source = self.evaluate(node)?;
                self.meter.charge(u64::from(size / 8));
                self.memory.view(source, object, *size);
            }
            Initializer::Cells(cells) => {
                if let Value::Place(start) = object {
                    self.meter.charge(cells.len() as u64 / 8);
                    (start..).zip(cells).for_each(|(address, &cell)| self.memory.write(address, cell));
                }
            }
            Initializer::Parts(parts) => {
                for (offset, part) in parts {
                    self.initialize(part, moved(object, *offset))?;
                }
            }
            Initializer::Call(call, size) => {
                if self.call(call, object)?.is_none() {
                    self.copy(Value::Unknown, object, *size);
                }
            }
            Initializer::After(effects, initializer) => {
                effects.iter().try_for_each(|node| self.evaluate(node).map(drop))?;
                self.initialize(initializer, object)?;
            }
        }
        Ok(object)
    }

    fn index(&mut self, node: &Index) -> Evaluated {
        self.meter.charge(1);
        let array = self.evaluate(&node.array)?;
        let index = self.evaluate(&node.index)?;
        let valid = valid_indexes(node.length);
        if let (Value::Int(position), Some(stride)) = (index, node.stride)
            && valid.contains(position.into())
        {
            let element = moved(array, position as u32 * stride);
            return Ok(if node.loads { self.load(element) } else { element });
        }
        if !node.loads {
            self.memory.lose(array);
        }
        match self.ranges.bounds(index) {
            Some(bounds) if bounds.overlap(valid).is_none() => {
                let message = out_of_bounds(self.pool, node.array_type, node.length, bounds);
                self.fail(Failure::outside(kinds::IndexOutOfBounds, bounds), node.site, message)
            }
            _ => self.index_no_element(node),
        }
    }

    fn observe(&mut self, observer: &Observer, value: Value) {
        const MAX_SIZE: u32 = 1 << 17;
        let earlier = self.observations.get(&observer.number).cloned().unwrap_or_default();
        if let Observed::Unknown(_) = earlier {
            return;
        }
        let shape = &observer.shape;
        let value = if observer.is_reference && !shape.is_aggregate() { self.load(value) } else { value };
        let is_affordable = shape.size <= 16 || shape.size <= MAX_SIZE && self.meter.allowance() > 0;
        let constant = is_affordable.then(|| self.export(value, shape)).flatten();
        self.meter.charge(u64::from(constant.map_or(0, |_| shape.size)));
        let exact = self.exact.as_ref().and_then(|table| match self.operand(value, None)? {
            float @ carbon_builtins::Value::Float(_) => table.exact(value, &float),
            _ => None,
        });
        let observed = match (constant, earlier) {
            (None, _) => Observed::Unknown(self.stop.clone()),
            (Some(constant), Observed::NeverRuns) => Observed::Always(constant, exact),
            (Some(constant), Observed::Always(earlier, earlier_exact)) if earlier == constant => {
                Observed::Always(constant, exact.filter(|exact| Some(exact) == earlier_exact.as_ref()))
            }
            _ => Observed::Unknown(None),
        };
        self.observations.insert(observer.number, observed);
    }
}

#[inline]
fn moved(place: Value, offset: u32) -> Value {
    if let Value::Place(address) = place { Value::Place(address + offset) } else { Value::Unknown }
}
