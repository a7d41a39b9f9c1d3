//! Running a whole program, with input, output and globals that change.

use carbon_builtins::lowering::RuntimeCall;
use carbon_builtins::{IBig, ScalarType, Value as Operand};

use super::code::Index;
use super::compile::{Watch, compile};
use super::state::Fault;
use super::value::{Address, ExactId, Value};
use super::{Evaluated, Machine, Stopped};
use crate::base::db::{Db, File};
use crate::base::entity::VariableKind;
use crate::base::pool::{EntityId, Val};
use crate::base::span::FileRange;
use crate::check::{Instantiator, file_initializer, location, needed_declarations};
use crate::flow::shape::{Form, Shape};
use crate::flow::{Budget, Resolver, Stop};

/// A program runs until it ends or is cancelled.
const BUDGET: Budget = Budget {
    attempt: u64::MAX / 8,
    focus: 0,
    total: u64::MAX / 8,
    depth: 10_000,
    cells: 1 << 24,
    follows_precision: false,
};

/// The standard streams of an interpreted program. An error stops the program, and says why.
pub trait Console {
    /// The next byte of the input, or `None` at its end.
    fn read(&mut self) -> Result<Option<u8>, String>;

    /// Adds to the output.
    fn write(&mut self, bytes: &[u8]) -> Result<(), String>;

    /// Called every few thousand steps, so that output can be shown while the program computes.
    fn flush(&mut self);
}

/// Why a program did not reach its end.
pub struct Halt {
    /// The reason, and the calls that were under way.
    pub stop: Stop,
    /// The innermost place outside `Core`: the operation that failed, or else the name of its function.
    pub place: Option<FileRange>,
}

/// Runs the initializers of `files` in order, and then `entry`, which `home` defines. Gives the exit status.
/// Where compiled code would have undefined behaviour, this stops.
pub fn interpret(
    db: &dyn Db,
    files: &[File],
    home: File,
    entry: EntityId,
    console: &mut dyn Console,
) -> Result<u8, Halt> {
    let mut resolver = Resolver::new(db, home);
    resolver.runs_program = true;
    let mut machine = Machine::new(&mut resolver, BUDGET);
    machine.console = Some(console);
    machine.meter.start_attempt();
    // At depth 0, the machine would go on past what it can't know.
    machine.frame.depth = 1;
    files.iter().for_each(|&file| machine.allocate_variables(file));
    let outcome = files.iter().try_for_each(|&file| machine.initialize_file(file)).and_then(|()| machine.start(entry));
    let Ok(status) = outcome else {
        let mut stop = machine.stop.take().unwrap_or(Stop { reason: "it stopped".to_owned(), chain: Vec::new() });
        let place = place_of(db, files, &stop.chain, machine.fault.as_ref());
        stop.chain.reverse();
        return Err(Halt { stop, place });
    };
    Ok(status)
}

/// `chain` has the innermost call first, as the fault has its sites.
fn place_of(db: &dyn Db, files: &[File], chain: &[EntityId], fault: Option<&Fault>) -> Option<FileRange> {
    let depth = chain.iter().position(|function| !function.is_in_core())?;
    let operation = fault.and_then(|fault| {
        let code = files.iter().find_map(|&file| Instantiator::new(db, file).code(chain[depth]))?;
        let span = code.body().exprs.get(fault.sites.get(depth)?.0 as usize)?.span;
        Some(FileRange { file: code.file, range: code.range(db, span) })
    });
    operation.or_else(|| location(db, chain[depth]).map(|it| FileRange { file: it.file, range: it.name }))
}

impl Machine<'_, '_> {
    /// Each starts as zero, as in compiled code.
    fn allocate_variables(&mut self, file: File) {
        for &global in &needed_declarations(self.resolver.checker.db, file).globals {
            let variable = self.resolver.checker.variable(global).map(|it| (it.kind, it.ty));
            if let Some((VariableKind::Storage, ty)) = variable {
                let shape = self.resolver.shape(ty);
                if !self.is_out_of_memory(shape.size as usize) {
                    let start = self.memory.allocate(shape.size);
                    self.zero_what_is_unformed(start, &shape);
                    self.globals.values.insert(global, Value::Place(start));
                }
            }
        }
    }

    /// What it allocates is never released.
    fn initialize_file(&mut self, file: File) -> Evaluated<()> {
        let body = &file_initializer(self.resolver.checker.db, file).ir;
        let Some(code) = compile(self.resolver, body, &body.statements, 0, &[], &Watch::default()) else {
            return self.give_up("an initializer nests too deeply").map(drop);
        };
        self.frame.slots = self.memory.push_slots(code.slots);
        self.block(&code.steps).map_err(|_| Stopped)
    }

    fn start(&mut self, entry: EntityId) -> Evaluated<u8> {
        let checker = &self.resolver.checker;
        let has_status = checker.result_of(checker.function(entry).and_then(|it| it.result)).0 != Val::UNIT_TYPE;
        let result = match self.resolver.code(self.pool.function(entry, &[])) {
            // For `argc`, if it has that parameter.
            Some(code) => self.run(&code, &[Value::Int(1)], Value::Unknown),
            None => self.give_up("it has no body that can be run"),
        };
        let status = result.and_then(|result| match result.int() {
            None if has_status => self.give_up("it returns a value that is not known").map(|_| 0),
            status => Ok(status.unwrap_or(0) as u8),
        });
        status.inspect_err(|_| self.stop.iter_mut().for_each(|stop| stop.chain.push(entry)))
    }

    pub(super) fn define_global(&mut self, global: EntityId, value: Value, shape: &Shape) {
        let Some(&Value::Place(start)) = self.globals.values.get(&global) else {
            self.globals.values.insert(global, value);
            return;
        };
        match shape.aggregate_size() {
            Some(size) => self.memory.copy(value, Value::Place(start), size),
            None => self.memory.write(start, value),
        }
        self.zero_what_is_unformed(start, shape);
    }

    fn zero_what_is_unformed(&mut self, start: Address, shape: &Shape) {
        let zero = match shape.form {
            Form::Record { .. } | Form::Array { .. } => {
                return shape.parts().for_each(|part| self.zero_what_is_unformed(start + part.offset, &part.shape));
            }
            Form::Scalar(ScalarType::Int(ty)) => self.result(Operand::int(IBig::ZERO, ty)),
            Form::Scalar(ScalarType::Float(format)) => Value::Float { format, exact: ExactId::ITSELF, bits: 0 },
            Form::Scalar(ScalarType::Bool) => Value::Bool(false),
            Form::Handle => Value::Null,
            _ => return,
        };
        if self.memory.read(start) == Value::Unknown {
            self.memory.write(start, zero);
        }
    }

    /// A program stops where it would change what is no object. The analysis of a function goes on.
    #[cold]
    pub(super) fn assign_to_no_object(&mut self, target: Value) -> Evaluated {
        match target {
            _ if self.console.is_none() => Ok(Value::Unknown),
            Value::Null => self.give_up("it assigns through a null pointer"),
            _ => self.give_up("it assigns to a place that is not known"),
        }
    }

    /// Likewise where it can't tell which element of an array is meant.
    #[cold]
    pub(super) fn index_no_element(&mut self, node: &Index) -> Evaluated {
        match node.stride {
            _ if self.console.is_none() => Ok(Value::Unknown),
            None => self.give_up(format!("`{}` is too large for the interpreter", self.pool.show(node.array_type))),
            Some(_) => self.give_up("it uses an index that is not known"),
        }
    }

    /// Does what the C library does for a builtin of input or output.
    #[cold]
    pub(super) fn use_console(&mut self, call: RuntimeCall, arguments: &[Value]) -> Evaluated {
        let operand = arguments.first().and_then(|argument| argument.int());
        let Some(console) = &mut self.console else { return Ok(Value::Unknown) };
        let result = match (call.symbol, operand) {
            ("getchar", _) => console.read().map(|byte| Value::Int(byte.map_or(-1, i64::from))),
            ("putchar", Some(byte)) => console.write(&[byte as u8]).map(|()| Value::Int((byte as u8).into())),
            ("printf", Some(int)) => console.write(format!("{}\n", int as i32).as_bytes()).map(|()| Value::Unknown),
            (_, None) => Err("it prints a value that is not known".to_owned()),
            (symbol, _) => Err(format!("the interpreter has no `{symbol}`")),
        };
        result.or_else(|reason| self.give_up(reason))
    }
}
