//! Calls, the budgets that bound them, and the globals that they read.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::code::{Call, Code};
use super::compile::{Watch, compile};
use super::control::Exit;
use super::state::{Fault, Frame};
use super::value::Value;
use super::{Evaluated, Machine, Stopped};
use crate::base::db::{Db, File};
use crate::base::entity::VariableKind;
use crate::base::ir::Stmt;
use crate::base::pool::EntityId;
use crate::check::file_initializer;
use crate::flow::Stop;
use crate::flow::exact::Exact;
use crate::flow::faults::fault_in_call;
use crate::flow::resolver::Callee;
use crate::flow::shape::Shape;

/// How deeply the nodes of all running functions may nest, which bounds the native stack.
const MAX_NESTING: u32 = carbon_diagnostics::depth_limit(MAX_PROGRAM_NESTING, 1_500);
/// In a browser, a program has a worker to itself, and may use up its stack.
const MAX_PROGRAM_NESTING: u32 = 150_000;

/// The statement of a file's initializers that sets each global.
#[salsa::tracked]
pub(crate) fn initializer_positions(db: &dyn Db, file: File) -> FxHashMap<EntityId, usize> {
    let statements = file_initializer(db, file).ir.statements.iter().enumerate();
    let global =
        |(at, it): (usize, &Stmt)| if let Stmt::InitGlobal { global, .. } = *it { Some((global, at)) } else { None };
    statements.filter_map(global).collect()
}

impl Machine<'_, '_> {
    /// Counts a call or a round of a loop in a callee.
    #[inline]
    pub(super) fn tick(&mut self) -> Evaluated<()> {
        self.meter.charge(1);
        if self.meter.is_review_due() { self.review() } else { Ok(()) }
    }

    #[cold]
    fn review(&mut self) -> Evaluated<()> {
        self.resolver.checker.db.unwind_if_revision_cancelled();
        self.console.iter_mut().for_each(|console| console.flush());
        if let Some(allowance) = self.meter.review() {
            self.give_up(format!("it is still running after {allowance} steps"))?;
        } else if self.is_out_of_memory(0) {
            self.out_of_memory()?;
        }
        Ok(())
    }

    /// `object` is for a result that is an aggregate. Gives `None` for a call of the subject's that can't be followed.
    pub(super) fn call(&mut self, call: &Call, object: Value) -> Evaluated<Option<Value>> {
        let mut arguments = SmallVec::<[Value; 4]>::new();
        for argument in &call.arguments {
            arguments.push(self.evaluate(&argument.node)?);
        }
        if self.frame.depth > 0 {
            return self.enter(call, &arguments, object).map(Some);
        }
        // A callee stops at the first condition that it can't decide, so ranges help only with `Core`'s operators.
        let is_useless = |argument: &Value| match argument {
            Value::Range(_) => !call.callee.is_core_operator,
            _ => *argument == Value::Unknown,
        };
        let is_hopeless =
            !call.callee.function.is_concrete() || !arguments.is_empty() && arguments.iter().all(is_useless);
        let earlier_stop = self.stop.take();
        if !is_hopeless && let Some(result) = self.attempt(|it| it.enter(call, &arguments, object)) {
            self.stop = earlier_stop;
            self.note_returned_float(call.site, result);
            return Ok(Some(result));
        }
        if !is_hopeless
            && self.findings.are_wanted
            && let (Some(fault), Some(stop)) = (self.fault.take(), self.stop.clone())
            && !self.is_callees_own(&fault, &stop)
        {
            let report = fault_in_call(self.pool, fault.failure.kind, call.site.span, stop.reason, &stop.chain);
            self.warn_of_fault(call.site.id, report);
        }
        if arguments.iter().any(|argument| !argument.is_known()) {
            self.stop = earlier_stop;
        }
        if !self.paths.is_probing {
            self.lose_arguments(call, &arguments);
        }
        Ok(None)
    }

    fn lose_arguments(&mut self, call: &Call, arguments: &[Value]) {
        for (argument, &value) in call.arguments.iter().zip(arguments) {
            match argument.aggregate_size {
                Some(size) => self.memory.lose_contents(value, size),
                None => self.memory.lose(value),
            }
        }
    }

    /// Whether a callee has its fault whatever the arguments. Then the warning belongs there, and not to each call.
    pub(super) fn is_callees_own(&mut self, fault: &Fault, stop: &Stop) -> bool {
        let ([.., in_callee, _], Some(callee)) = (&fault.sites[..], &fault.callee) else { return false };
        if stop.chain.iter().all(|function| function.is_in_core()) {
            return false;
        }
        let Some(code) = self.resolver.code(callee.function) else { return true };
        let stop = self.stop.take();
        self.frame.depth += 1;
        self.attempt(|machine| machine.run(&code, &[], Value::Unknown));
        self.frame.depth -= 1;
        self.stop = stop;
        self.fault.take().is_some_and(|again| again.sites.last() == Some(in_callee))
    }

    /// Runs code on the subject's behalf. If that stops, it leaves no trace in memory.
    pub(super) fn attempt(&mut self, run: impl FnOnce(&mut Self) -> Evaluated) -> Option<Value> {
        self.meter.start_attempt();
        self.fault = None;
        let start = self.memory.checkpoint();
        let result = run(self).ok();
        if result.is_none() {
            self.memory.undo(start);
            self.stop.iter_mut().for_each(|stop| stop.chain.reverse());
        }
        self.memory.close(start);
        result
    }

    fn enter(&mut self, call: &Call, arguments: &[Value], object: Value) -> Evaluated {
        let callee = &call.callee;
        if let Some(runtime_call) = callee.runtime_call.filter(|_| self.console.is_some()) {
            return self.use_console(runtime_call, arguments);
        }
        if (self.findings.are_wanted || self.trial.is_some())
            && let Some(result) = self.pass_over(call, arguments)
        {
            return Ok(result);
        }
        self.frame.depth += 1;
        let result = self.code_of(callee, arguments).and_then(|code| self.run(&code, arguments, object));
        self.frame.depth -= 1;
        if result.is_err() {
            self.stop.iter_mut().for_each(|stop| stop.chain.push(callee.entity));
            if let Some(fault) = &mut self.fault {
                fault.sites.push(call.site.id);
                fault.callee = Some(callee.clone());
            }
        }
        result
    }

    /// The search for a fault goes on past input and output. It does not go past any other call that can't be run and
    /// has no given result, because `if (i >= 8) { Abort(); }` may never return.
    fn pass_over(&mut self, call: &Call, arguments: &[Value]) -> Option<Value> {
        let result = match self.given_result(call.site.id) {
            Some(given) => given,
            None if call.callee.runtime_call.is_some() => Value::Unknown,
            None => return None,
        };
        self.lose_arguments(call, arguments);
        Some(result)
    }

    fn code_of(&mut self, callee: &Callee, arguments: &[Value]) -> Evaluated<Arc<Code>> {
        if let Some(code) = callee.code.get().and_then(|code| code.upgrade()) {
            return Ok(code);
        }
        self.tick()?;
        let function = match arguments.first().map(|&object| self.load(object)) {
            _ if !callee.is_virtual => Some(callee.function),
            Some(Value::Constant(class)) => self.resolver.overrider(class, callee.entity),
            _ => None,
        };
        if let Some(code) = function.and_then(|function| self.resolver.code(function)) {
            if !callee.is_virtual {
                callee.code.get_or_init(|| Arc::downgrade(&code));
            }
            return Ok(code);
        }
        let name = self.pool.show_entity(callee.entity);
        self.give_up(match function {
            None => format!("`{name}` is virtual, and the object's class is not known"),
            Some(_) if callee.runtime_call.is_some() => format!("`{name}` does input or output"),
            Some(_) if callee.entity.is_cpp() => format!("`{name}` is C++, which runs only in a compiled program"),
            Some(_) => format!("`{name}` has no body that can be run"),
        })?;
        Err(Stopped)
    }

    pub(super) fn run(&mut self, code: &Code, arguments: &[Value], object: Value) -> Evaluated {
        self.tick()?;
        let max_nesting = if self.console.is_some() { MAX_PROGRAM_NESTING } else { MAX_NESTING };
        if self.frame.depth > self.meter.budget().depth || self.frame.nesting + code.depth > max_nesting {
            return self.give_up(format!("calls nest more than {} deep", self.frame.depth - 1));
        }
        let frame = self.memory.push_slots(code.slots);
        (frame..frame + code.slots).zip(arguments).for_each(|(slot, &argument)| self.memory.bind(slot, argument));
        let outer = self.frame;
        self.frame = Frame { slots: frame, result: object, depth: outer.depth, nesting: outer.nesting + code.depth };
        let flow = self.block(&code.steps);
        let result = std::mem::replace(&mut self.frame, outer).result;
        // A result in the form `val` may be in the callee's cells. In a program, they then last as long as the caller's.
        if self.console.is_none() || !matches!(result, Value::Place(at) if (frame..self.memory.top()).contains(&at)) {
            self.memory.release(frame);
        }
        match (flow, result) {
            (Err(Exit::Stopped), _) => Err(Stopped),
            (_, Value::Place(address)) if self.memory.is_released(address) => Ok(Value::Unknown),
            _ => Ok(result),
        }
    }

    pub(super) fn global(&mut self, global: EntityId, shape: &Shape) -> Evaluated {
        if !self.globals.values.contains_key(&global) {
            let checker = &mut self.resolver.checker;
            match checker.variable(global).map(|variable| (variable.kind, checker.known_value(global))) {
                Some((_, Some(constant))) => {
                    let mut value = self.import(constant, shape);
                    if let (Value::Float { .. }, Some(_)) = (value, &self.exact) {
                        let exact = self.exact_initializer(global);
                        value = self.rounded(value, exact.map(Arc::new).as_ref());
                    }
                    self.globals.values.insert(global, value);
                }
                Some((VariableKind::Value, _)) if self.frame.depth == 0 => {
                    _ = self.attempt(|it| it.initialize_global(global))
                }
                Some((VariableKind::Value, _)) => _ = self.initialize_global(global)?,
                _ => {}
            }
        }
        match *self.globals.values.entry(global).or_insert(Value::Unknown) {
            Value::Unknown if self.frame.depth > 0 => self
                .give_up(format!("it uses the global `{}`, whose value is not known", self.pool.show_entity(global))),
            value => Ok(value),
        }
    }

    /// What a global that is known to be a constant would be without rounding.
    fn exact_initializer(&mut self, global: EntityId) -> Option<Exact> {
        let db = self.resolver.checker.db;
        let file = self.pool.key(global).file?;
        let body = &file_initializer(db, file).ir;
        let Stmt::InitGlobal { value, .. } = body.statements[*initializer_positions(db, file).get(&global)?] else {
            return None;
        };
        self.resolver.exact_constant(body, value)
    }

    fn initialize_global(&mut self, global: EntityId) -> Evaluated {
        let db = self.resolver.checker.db;
        let code = self.pool.key(global).file.and_then(|file| {
            let position = *initializer_positions(db, file).get(&global)?;
            if self.globals.initializing.is_some_and(|(running, at)| running == file && at <= position) {
                return None;
            }
            let body = &file_initializer(db, file).ir;
            let statement = &body.statements[position..=position];
            Some((compile(self.resolver, body, statement, 0, &[], &Watch::default())?, file, position))
        });
        let Some((code, file, position)) = code else { return Ok(Value::Unknown) };
        let outer = self.globals.initializing.replace((file, position));
        self.frame.depth += 1;
        let result = self.run(&code, &[], Value::Unknown);
        self.frame.depth -= 1;
        self.globals.initializing = outer;
        self.fault = None;
        result
    }

    /// A `var` may be changed by anything, so only a `let` keeps its value.
    pub(super) fn set_global(&mut self, global: EntityId, value: Value, shape: &Shape) {
        if self.console.is_some() {
            return self.define_global(global, value, shape);
        }
        let is_fixed = self.resolver.checker.variable(global).is_some_and(|it| it.kind == VariableKind::Value);
        let constant = is_fixed.then(|| self.export(value, shape)).flatten();
        let kept = match (constant, value) {
            (None, _) => Value::Unknown,
            // It keeps its exact value.
            (Some(_), Value::Float { .. }) => value,
            (Some(constant), _) => self.import(constant, shape),
        };
        self.memory.lose(value);
        self.globals.values.insert(global, kept);
    }
}
