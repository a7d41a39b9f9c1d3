//! Lowers the statements of one body.

mod bit_cast;
mod builtin;
mod call;
mod checks;
mod cpp;
mod debug;
mod exits;
mod expression;
mod operand;
mod shader;

use std::rc::Rc;

use carbon_lir::{self as lir, BlockId, BodyBuilder, Constant, Value};
use carbon_semantics::entity::VariableKind;
use carbon_semantics::ir::{Body, ExprId, ExprKind, LocalId, Obstacle, Stmt};
use carbon_semantics::pool::{EntityId, Val};
use carbon_semantics::{FunctionCode, Span, unit};
use carbon_syntax::TextRange;
use rustc_hash::FxHashMap;

use self::operand::Operand;
use crate::abi::Abi;
use crate::function::Instance;
use crate::lowerer::Lowerer;
use crate::repr::Repr;
use crate::{Instrumentation, LowerError, Result};

struct BodyLowerer<'a, 'db> {
    module: &'a mut Lowerer<'db>,
    code: &'a FunctionCode,
    body: &'a Body,
    abi: &'a Abi,
    /// The generic arguments.
    args: &'db [Val],
    builder: BodyBuilder,
    parameters: Vec<Operand>,
    locals: Vec<Option<Operand>>,
    evaluated: FxHashMap<ExprId, Operand>,
    loops: Vec<Loop>,
    exits: exits::Exits,
    /// The objects that a file's initializers make are never destroyed.
    is_function: bool,
    /// That of the expression that is being lowered.
    span: Span,
    /// The source of the instructions that are being made.
    range: TextRange,
    debugging: Option<debug::Debugging>,
    marking: Option<checks::Marking>,
}

#[derive(Clone, Copy)]
struct Loop {
    header: BlockId,
    exit: BlockId,
}

/// With no instance, the code is a file's initializers.
pub(crate) fn lower_body(
    module: &mut Lowerer<'_>,
    code: &FunctionCode,
    abi: &Abi,
    instance: Option<&Instance>,
) -> Result<lir::Body> {
    let body = code.body();
    if !body.has_code() && body.uses_cpp {
        return Err(LowerError::new("it has errors, or uses C++ that is unknown or that the compiler doesn't support"));
    } else if let Some(obstacle) = body.obstacle {
        return Err(LowerError::new(match obstacle {
            Obstacle::Capture => "it uses a local of the function around it, for which there is no code",
            Obstacle::AwaitsSpecific => "an operation in it depends on a generic argument in a way that has no code",
            Obstacle::UnknownDestructor => {
                "it makes an object, and this `Core` is too new for its destructors to be read"
            }
            Obstacle::Errors => {
                "it has errors, or uses a declaration that has, such as one that is too new in a toolchain's `Core`"
            }
        }));
    }
    let mut lowerer = BodyLowerer {
        args: instance.map_or(&[], |instance| module.pool.args(instance.function)),
        module,
        code,
        body,
        abi,
        builder: BodyBuilder::new(&abi.signature),
        parameters: Vec::new(),
        locals: vec![None; body.locals.len()],
        evaluated: FxHashMap::default(),
        loops: Vec::new(),
        exits: exits::Exits::default(),
        is_function: instance.is_some(),
        span: Span::default(),
        range: TextRange::default(),
        debugging: None,
        marking: None,
    };
    lowerer.receive_parameters(instance.map_or(&[], |instance| &instance.literals))?;
    lowerer.instrument(instance.map(|instance| instance.function))?;
    lowerer.statements(&body.statements)?;
    if abi.result.is_none() {
        lowerer.exit(None)?;
    }
    Ok(lir::Body { debug: lowerer.debugging.map(|it| Box::new(it.info)), ..lowerer.builder.finish() })
}

impl BodyLowerer<'_, '_> {
    /// `function` is `None` for a file's initializers.
    fn instrument(&mut self, function: Option<Val>) -> Result<()> {
        let Instrumentation { checks, debug_info, .. } = self.module.instrumentation;
        if !checks && !debug_info {
            return Ok(());
        }
        let entity = function.map(|function| self.module.entity_of(function)).transpose()?;
        if self.module.is_plumbing(entity.unwrap_or_else(|| unit(self.module.db, self.code.file).root)) {
            return function.filter(|_| checks).map_or(Ok(()), |function| self.check_slice_index(function));
        }
        let header = entity.and_then(|entity| self.module.header_range(self.code.file, entity)).unwrap_or_default();
        if debug_info {
            self.start_debugging(function, header)?;
        }
        if checks {
            self.start_marking(function, header);
        }
        Ok(())
    }

    fn type_of(&mut self, id: ExprId) -> Result<Val> {
        self.module.substitute(self.body[id].ty, self.args)
    }

    fn repr_of(&mut self, id: ExprId) -> Result<Rc<Repr>> {
        let ty = self.type_of(id)?;
        self.module.repr(ty)
    }

    fn range_of(&self, id: ExprId) -> TextRange {
        self.code.range(self.module.db, self.body[id].span)
    }

    /// Gives the instructions that follow the expression's position, and returns the one that they had.
    fn move_to(&mut self, id: ExprId) -> Option<lir::Position> {
        self.move_to_range(self.range_of(id))
    }

    fn move_to_range(&mut self, range: TextRange) -> Option<lir::Position> {
        self.range = range;
        let position = self.debug_position(range).unwrap_or_else(|| self.module.position(self.code.file, range));
        self.builder.set_position(Some(position))
    }

    fn at<T>(&mut self, id: ExprId, action: impl FnOnce(&mut Self) -> T) -> T {
        let range = self.range;
        let outer = self.move_to(id);
        let result = action(self);
        self.range = range;
        self.builder.set_position(outer);
        result
    }

    fn statements(&mut self, statements: &[Stmt]) -> Result<()> {
        statements.iter().try_for_each(|statement| self.statement(statement))
    }

    fn block(&mut self, statements: &[Stmt]) -> Result<()> {
        self.in_scope(|this| this.statements(statements))
    }

    fn statement(&mut self, statement: &Stmt) -> Result<()> {
        match *statement {
            Stmt::Discard(id)
            | Stmt::Destroy(id)
            | Stmt::Bind { value: id, .. }
            | Stmt::InitGlobal { value: id, .. }
            | Stmt::Assign { target: id, .. }
            | Stmt::If { condition: id, .. }
            | Stmt::Loop { condition: id, .. }
            | Stmt::Return(Some(id), _) => _ = self.move_to(id),
            Stmt::Break(span) | Stmt::Continue(span) | Stmt::Return(None, span) | Stmt::ReturnVar(span) => {
                self.move_to_range(self.code.range(self.module.db, span));
            }
            Stmt::Reserve(_) | Stmt::DestroyAll(_) => {}
        }
        match *statement {
            Stmt::Discard(id) => self.evaluate(id).map(drop),
            Stmt::Bind { local, value } => self.bind(local, value),
            Stmt::InitGlobal { global, value } => self.initialize_global(global, value),
            Stmt::Reserve(local) => self.reserve(local),
            Stmt::Destroy(call) => {
                let ty = self.type_of(self.body.operands(call)[0])?;
                if self.module.instantiator.has_destructor(ty) { self.evaluate(call).map(drop) } else { Ok(()) }
            }
            Stmt::DestroyAll(objects) => self.destroy_all(objects),
            Stmt::Assign { target, init } => self.address(target).and_then(|address| self.initialize(init, &address)),
            Stmt::If { condition, ref then, ref otherwise } => self.branch(condition, then, otherwise),
            Stmt::Loop { ref header, condition, ref body } => {
                self.in_scope(|this| this.repeat(header, condition, body))
            }
            Stmt::Break(_) => self.leave(|it| it.exit),
            Stmt::Continue(_) => self.leave(|it| it.header),
            Stmt::Return(result, _) => self.return_expression(result),
            Stmt::ReturnVar(_) => self.return_var(),
        }
    }

    fn bind(&mut self, local: LocalId, id: ExprId) -> Result<()> {
        let expr = self.body[id];
        let name = self.module.pool.text(self.body.locals[local.index()].name);
        let operand = match expr.kind {
            ExprKind::Storage(init) if expr.constant.is_none() => self.storage(name, id, init)?,
            ExprKind::StorageAt { place, init } => self.storage_at(name, id, place, init)?,
            _ => self.settled(id)?,
        };
        if let (ExprKind::Parameter(_) | ExprKind::ValueOfInit(_), Operand::Packed(value) | Operand::Reference(value)) =
            (expr.kind, &operand)
        {
            self.builder.name(value, name);
        }
        self.declare(local, id, &operand)?;
        self.locals[local.index()] = Some(operand);
        Ok(())
    }

    fn initialize_global(&mut self, global: EntityId, mut id: ExprId) -> Result<()> {
        if !self.module.has_storage(global)? {
            return Ok(());
        }
        let storage = Value::from(self.module.variable_storage(global)?);
        if self.module.variable(global)?.kind == VariableKind::Reference {
            let address = self.address(id)?;
            self.builder.store(storage, address, self.module.pointer_size);
            return Ok(());
        }
        // The global is the temporary behind a value, so that pointers into it stay valid.
        if let ExprKind::Load(source) = self.body[id].kind
            && let ExprKind::Storage(init) = self.body[source].kind
        {
            id = init;
        }
        self.initialize(id, &storage)
    }

    /// An object that has no destructor in this specific gets its storage where it is made, as any other does.
    fn reserve(&mut self, local: LocalId) -> Result<()> {
        let ty = self.module.substitute(self.body.locals[local.index()].ty, self.args)?;
        if self.module.instantiator.has_destructor(ty) {
            let layout = self.module.repr(ty)?.layout.clone();
            self.locals[local.index()] = Some(Operand::Reference(self.builder.slot("object", layout)));
        }
        Ok(())
    }

    fn branch(&mut self, condition: ExprId, then: &[Stmt], otherwise: &[Stmt]) -> Result<()> {
        let condition = self.packed(condition)?;
        // Leaving out the other branch lets a generic end its own recursion.
        if let Some(holds) = known_truth(&condition) {
            return self.block(if holds { then } else { otherwise });
        }
        let if_true = self.builder.block("if.then");
        let if_false = (!otherwise.is_empty()).then(|| self.builder.block("if.else"));
        let done = self.builder.block("if.done");
        self.builder.branch(condition, if_true, if_false.unwrap_or(done));
        for (block, statements) in [(Some(if_true), then), (if_false, otherwise)] {
            if let Some(block) = block {
                self.builder.switch_to(block);
                self.block(statements)?;
                self.builder.jump(done);
            }
        }
        self.builder.switch_to(done);
        Ok(())
    }

    fn repeat(&mut self, header: &[Stmt], condition: ExprId, body: &[Stmt]) -> Result<()> {
        let keyword = if header.is_empty() { "while" } else { "for" };
        let [start, inside, exit] =
            ["cond", "body", "done"].map(|part| self.builder.block(&format!("{keyword}.{part}")));
        self.builder.jump(start);
        self.builder.switch_to(start);
        self.statements(header)?;
        let holds = self.packed(condition)?;
        self.builder.branch(holds, inside, exit);
        self.builder.switch_to(inside);
        self.loops.push(Loop { header: start, exit });
        self.block(body)?;
        self.loops.pop();
        self.move_to(condition);
        self.builder.jump(start);
        self.builder.switch_to(exit);
        Ok(())
    }

    fn leave(&mut self, destination: fn(&Loop) -> BlockId) -> Result<()> {
        let innermost = self.loops.last().ok_or_else(|| LowerError::new("a jump is outside any loop"))?;
        self.jump_out(destination(innermost))
    }
}

fn known_truth(condition: &Value) -> Option<bool> {
    [true, false].into_iter().find(|&truth| *condition == Constant::bool(truth).into())
}
