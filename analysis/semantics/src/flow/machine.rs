//! The machine's state, and the evaluation of expressions.

use carbon_builtins::Value as Operand;
use carbon_diagnostics::Kind;
use rustc_hash::FxHashMap;

use super::code::{Code, Index, Initializer, Node, Observer};
use super::control::{Exit, Paths};
use super::memory::Memory;
use super::value::{Address, Bounds, Ranges, Value};
use super::{Budget, Observed, Resolver, Stop};
use crate::base::db::File;
use crate::base::kinds;
use crate::base::pool::{EntityId, Pool};
use crate::base::report::Report;
use crate::base::span::Span;

/// A callee can't go on. [`Machine::stop`] says why.
pub(super) struct Stopped;

pub(super) type Evaluated<T = Value> = Result<T, Stopped>;

pub(super) struct Machine<'db> {
    pub resolver: Resolver<'db>,
    pub pool: &'db Pool,
    pub memory: Memory,
    pub ranges: Ranges,
    pub wide: Vec<Operand>,
    pub wide_cells: usize,
    pub globals: FxHashMap<EntityId, Value>,
    /// The file and the statement of the initializer that is running. Later globals have no value yet.
    pub initializing: Option<(File, usize)>,

    /// The first slot of the running function.
    pub frame: Address,
    /// The object for its result, and then the result.
    pub result: Value,
    /// 0 in the subject, which is the only body that may take both sides of a condition.
    pub depth: u32,
    /// Estimates the use of the native stack, in nodes.
    pub nesting: u32,

    pub budget: Budget,
    pub steps: u64,
    /// What the subject's current call was given, and the step at which that runs out.
    pub allowance: (u64, u64),
    /// The step at which to look at the budget and for a cancellation.
    pub next_review: u64,
    pub is_in_focus: bool,
    pub stop: Option<Stop>,
    /// The kind of the warning that the stop would be in the subject.
    pub fault: Option<&'static Kind>,

    pub subject_slots: Address,
    pub loops: Vec<Paths>,
    /// How many paths have left a block early, and how many of those have left the subject.
    pub exits: u32,
    pub returns: u32,
    /// The round of the innermost loop that is being unrolled. Values then hold for that round only.
    pub round: Option<u64>,
    /// This round might not get here.
    pub is_in_doubt: bool,
    /// A warning was held back, because it is not certain from one round.
    pub has_withheld: bool,
    /// Only a loop's condition is wanted, and the state is thrown away.
    pub is_probing: bool,

    pub warns: bool,
    pub findings: Vec<Report>,
    pub observations: FxHashMap<u32, Observed>,
    pub is_ruled_out: Vec<bool>,
}

impl<'db> Machine<'db> {
    pub fn new(resolver: Resolver<'db>, budget: Budget, warns: bool) -> Self {
        Machine {
            pool: resolver.pool,
            resolver,
            memory: Memory::default(),
            ranges: Ranges::default(),
            wide: Vec::new(),
            wide_cells: 0,
            globals: FxHashMap::default(),
            initializing: None,
            frame: 0,
            result: Value::Unknown,
            depth: 0,
            nesting: 0,
            budget,
            steps: 0,
            allowance: (0, 0),
            next_review: 0,
            is_in_focus: false,
            stop: None,
            fault: None,
            subject_slots: 0,
            loops: Vec::new(),
            exits: 0,
            returns: 0,
            round: None,
            is_in_doubt: false,
            has_withheld: false,
            is_probing: false,
            warns,
            findings: Vec::new(),
            observations: FxHashMap::default(),
            is_ruled_out: Vec::new(),
        }
    }

    pub fn run_subject(&mut self, code: &Code) {
        self.memory.push_slots(code.slots);
        self.subject_slots = code.slots;
        _ = self.block(&code.steps);
    }

    /// Stops a callee. The subject goes on with an unknown value.
    #[cold]
    pub fn give_up(&mut self, reason: impl Into<String>) -> Evaluated {
        self.stop = Some(Stop { reason: reason.into(), chain: Vec::new() });
        if self.depth == 0 { Ok(Value::Unknown) } else { Err(Stopped) }
    }

    /// The operation has no value.
    #[cold]
    pub fn fail(&mut self, kind: &'static Kind, span: Span, message: String) -> Evaluated {
        self.fault = Some(kind);
        if self.depth == 0 {
            self.warn_of_fault(kind, span, message.clone());
        }
        self.give_up(message)
    }

    /// A fault is one if any round of a loop is sure to have it.
    pub fn warn_of_fault(&mut self, kind: &'static Kind, span: Span, message: String) {
        if self.is_in_doubt {
            self.has_withheld |= self.warns;
        } else if self.warns {
            let report = self.findings.push_mut(Report::new(kind, Some(span), message));
            report.notes.extend(self.round.map(|round| format!("this happens in round {} of the loop", round + 1)));
        }
    }

    /// Loops lose digits and bits on purpose, so any other warning must hold in every round.
    pub fn warn(&mut self, kind: &'static Kind, span: Span, message: String) {
        if self.round.is_some() {
            self.has_withheld = true;
        } else {
            self.findings.push(Report::new(kind, Some(span), message));
        }
    }

    pub fn wants_warnings(&self) -> bool {
        self.warns && self.depth == 0
    }

    pub fn is_out_of_memory(&self, more: usize) -> bool {
        self.memory.usage() + self.wide_cells + more > self.budget.cells
    }

    pub fn out_of_memory(&mut self) -> Evaluated {
        self.give_up(format!("it needs room for more than {} numbers", self.budget.cells))
    }

    #[inline]
    pub fn load(&self, reference: Value) -> Value {
        if let Value::Place(address) = reference { self.memory.read(address) } else { Value::Unknown }
    }

    #[inline]
    pub fn store(&mut self, reference: Value, value: Value) {
        match reference {
            Value::Place(address) => self.memory.write(address, value),
            _ => self.memory.lose(value),
        }
    }

    pub fn copy(&mut self, source: Value, target: Value, size: u32) {
        if matches!((source, target), (Value::Place(_), _) | (_, Value::Place(_))) {
            self.steps += u64::from(size / 8);
            self.memory.copy(source, target, size);
        }
    }

    /// The commonest nodes need no call.
    #[inline(always)]
    pub fn evaluate(&mut self, node: &Node) -> Evaluated {
        match *node {
            Node::Value(value) => Ok(value),
            Node::Slot(slot) => Ok(self.memory.slot(self.frame + slot)),
            Node::LoadSlot(slot) => Ok(self.load(self.memory.slot(self.frame + slot))),
            Node::Operation(ref operation) => self.operate(operation),
            _ => self.evaluate_other(node),
        }
    }

    fn evaluate_other(&mut self, node: &Node) -> Evaluated {
        Ok(match node {
            Node::Value(_) | Node::Slot(_) | Node::LoadSlot(_) | Node::Operation(_) => self.evaluate(node)?,
            Node::Keep(slot, inner) => {
                let value = self.evaluate(inner)?;
                self.memory.bind(self.frame + slot, value);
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
            Node::ResultObject(initializer) => self.initialize(initializer, self.result)?,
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
                let (pointer, count) = (self.evaluate(&operands[0])?, self.evaluate(&operands[1])?);
                let cells = count.int().zip(*size).map(|(count, size)| count * i128::from(size));
                self.memory.moved_within_object(pointer, cells)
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
            Node::Observe(inner, observer) => {
                let was_in_focus = std::mem::replace(&mut self.is_in_focus, true);
                self.stop = None;
                let value = self.evaluate(inner)?;
                self.is_in_focus = was_in_focus;
                self.observe(observer, value);
                value
            }
            Node::Reach(places) => {
                self.is_ruled_out[places.clone()].fill(false);
                Value::Unknown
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
    pub fn initialize(&mut self, initializer: &Initializer, object: Value) -> Evaluated {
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
                self.steps += u64::from(size / 8);
                self.memory.view(source, object, *size);
            }
            Initializer::Cells(cells) => {
                if let Value::Place(start) = object {
                    self.steps += cells.len() as u64 / 8;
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
        self.steps += 1;
        let (array, index) = (self.evaluate(&node.array)?, self.evaluate(&node.index)?);
        let length = node.length.map_or(i128::MAX, i128::from);
        if let (Value::Int(position), Some(stride)) = (index, node.stride)
            && (0..length).contains(&position.into())
        {
            let element = moved(array, position as u32 * stride);
            return Ok(if node.loads { self.load(element) } else { element });
        }
        if !node.loads {
            self.memory.lose(array);
        }
        match self.ranges.bounds(index) {
            Some(bounds) if bounds.overlap(Bounds { least: 0, greatest: length - 1 }).is_none() => {
                let ty = self.pool.show(node.array_type);
                let last = node.length.filter(|&it| it > 0).map(|it| format!(", whose last index is {}", it - 1));
                let message = format!("index {bounds} is out of bounds for `{ty}`{}", last.unwrap_or_default());
                self.fail(kinds::IndexOutOfBounds, node.span, message)
            }
            _ => Ok(Value::Unknown),
        }
    }

    pub fn observe(&mut self, observer: &Observer, value: Value) {
        const MAX_SIZE: u32 = 1 << 17;
        let earlier = match self.observations.get(&observer.number) {
            Some(Observed::Unknown(_)) => return,
            Some(&Observed::Always(constant)) => Some(constant),
            _ => None,
        };
        let shape = &observer.shape;
        let value = if observer.is_reference && !shape.is_aggregate() { self.load(value) } else { value };
        let is_affordable = shape.size <= 16 || shape.size <= MAX_SIZE && self.attempt_allowance() > 0;
        let constant = is_affordable.then(|| self.export(value, shape)).flatten();
        self.steps += u64::from(constant.map_or(0, |_| shape.size));
        let observed = match constant {
            Some(constant) if earlier.is_none_or(|earlier| earlier == constant) => Observed::Always(constant),
            _ => Observed::Unknown(self.stop.clone().filter(|_| constant.is_none())),
        };
        self.observations.insert(observer.number, observed);
    }
}

#[inline]
fn moved(place: Value, offset: u32) -> Value {
    if let Value::Place(address) = place { Value::Place(address + offset) } else { Value::Unknown }
}
