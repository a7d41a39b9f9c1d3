//! A quick look at a body that can rule out warnings, so that the machine needn't run. Most bodies compute with their
//! parameters only, and so cost no more than this.
//!
//! The machine warns only of what holds for every value that it thinks possible. So the scout keeps, for each
//! expression, values that the machine can't exclude, and a body is suspect unless those show each operation to be fine.

mod knowledge;
mod operations;

use carbon_builtins::ScalarType;
use rustc_hash::FxHashMap;

use self::knowledge::Knowledge::{self, *};
use super::Resolver;
use super::machine::constants::from_constant;
use super::machine::value::Bounds;
use super::resolver::Target;
use crate::base::db::{Db, File};
use crate::base::ir::{Body, ExprId, ExprKind, LocalId, Stmt};
use crate::base::pool::Val;

/// A body whose loops still teach something new after so many passes is suspect.
const MAX_PASSES: u32 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// It stands for a value or a reference.
    Name,
    Parameter,
    /// A variable that holds a number, and that has so far only been read and assigned by its name.
    Number,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Binding {
    role: Role,
    knowledge: Knowledge,
    /// The margin for tests in loops has been taken off its range.
    has_margin: bool,
    /// How many loops are around its declaration.
    loops: u32,
}

impl Binding {
    fn or(self, value: Knowledge) -> Binding {
        Binding { knowledge: self.knowledge.or(value), has_margin: self.has_margin && value == Nothing, ..self }
    }
}

struct Scout<'a, 'db> {
    resolver: Resolver<'db>,
    body: &'a Body,
    locals: Vec<Binding>,
    /// The operands of the `Once` expressions that have been reached.
    kept: FxHashMap<ExprId, Knowledge>,
    /// The blocks and the loops around the statement.
    nesting: u32,
    loops: u32,
    /// A round of a loop has changed what the next begins with.
    is_unsettled: bool,
    is_suspect: bool,
}

pub(crate) fn may_have_warnings(db: &dyn Db, file: File, body: &Body) -> bool {
    let mut scout = Scout {
        resolver: Resolver::new(db, file),
        body,
        locals: vec![Binding { role: Role::Name, knowledge: Anything, has_margin: false, loops: 0 }; body.locals.len()],
        kept: FxHashMap::default(),
        nesting: 0,
        loops: 0,
        is_unsettled: false,
        // The machine runs what leads to a constant, as in `Make(1 / n).Size`, and the scout stops at constants.
        is_suspect: body.exprs.iter().any(|it| matches!(it.kind, ExprKind::Sequence { .. }) && it.constant.is_some()),
    };
    scout.block(&body.statements);
    scout.is_suspect || scout.resolver.lossy_constants(body).next().is_some()
}

impl Scout<'_, '_> {
    fn block(&mut self, statements: &[Stmt]) {
        self.nesting += 1;
        for statement in statements {
            match *statement {
                _ if self.is_suspect => break,
                Stmt::Discard(value)
                | Stmt::InitGlobal { value, .. }
                | Stmt::Return(Some(value))
                | Stmt::Destroy(value) => _ = self.expr(value),
                Stmt::Bind { local, value } => self.bind(local, value),
                Stmt::Assign { target, init } => {
                    let variable = self.target(target);
                    let value = self.expr(init);
                    variable.into_iter().for_each(|variable| self.assign(variable, value));
                }
                Stmt::If { condition, ref then, ref otherwise } => {
                    self.expr(condition);
                    self.block(then);
                    self.block(otherwise);
                }
                Stmt::Loop { ref header, condition, ref body } => self.repeat(header, condition, body),
                Stmt::Reserve(_) | Stmt::Break | Stmt::Continue | Stmt::Return(None) | Stmt::ReturnVar => {}
            }
        }
        self.nesting -= 1;
    }

    /// The outermost loop is gone through until nothing changes.
    fn repeat(&mut self, header: &[Stmt], condition: ExprId, body: &[Stmt]) {
        let is_outermost = self.loops == 0;
        self.loops += 1;
        for _ in 0..MAX_PASSES {
            if is_outermost {
                self.is_unsettled = false;
                self.kept.clear();
            }
            self.block(header);
            self.expr(condition);
            self.block(body);
            if !is_outermost || !self.is_unsettled {
                break;
            }
        }
        self.loops -= 1;
        self.is_suspect |= is_outermost && self.is_unsettled;
    }

    fn bind(&mut self, local: LocalId, value: ExprId) {
        let (role, knowledge) = match self.body[value].kind {
            ExprKind::Parameter(_) => (Role::Parameter, Nothing),
            ExprKind::Storage(init) if self.is_number(value) => (Role::Number, self.expr(init).lasting()),
            _ => match self.expr(value) {
                Nothing if self.may_be_known(value) => (Role::Name, Anything),
                knowledge => (Role::Name, knowledge),
            },
        };
        let binding = &mut self.locals[local.index()];
        *binding = match binding.loops {
            0 => Binding { role, knowledge, has_margin: false, loops: self.loops },
            // What an inner loop has done to it in an earlier pass still holds.
            _ => binding.or(knowledge),
        };
    }

    fn is_number(&mut self, id: ExprId) -> bool {
        matches!(self.resolver.shape(self.body[id].ty).scalar(), Some(ScalarType::Int(_) | ScalarType::Float(_)))
    }

    fn update(&mut self, local: LocalId, updated: Binding) {
        let binding = &mut self.locals[local.index()];
        self.is_unsettled |= updated != *binding && self.loops > binding.loops;
        *binding = updated;
    }

    fn number_variable(&self, id: ExprId) -> Option<LocalId> {
        let ExprKind::Local(local) = self.body[id].kind else { return None };
        (self.locals[local.index()].role == Role::Number).then_some(local)
    }

    /// The number variable that a place is. Any other place is either not tracked, or may hold anything.
    fn target(&mut self, place: ExprId) -> Option<LocalId> {
        let variable = self.number_variable(place);
        if variable.is_none() {
            self.expr(place);
        }
        variable
    }

    fn assign(&mut self, variable: LocalId, value: Knowledge) {
        let binding @ Binding { role: Role::Number, .. } = self.locals[variable.index()] else { return };
        let always_runs = self.nesting == 1 && self.loops == 0;
        let earlier = if always_runs { Binding { knowledge: Nothing, has_margin: false, ..binding } } else { binding };
        self.update(variable, earlier.or(value));
    }

    /// What a reference leads to.
    fn load(&mut self, reference: ExprId) -> Knowledge {
        match self.number_variable(reference) {
            Some(variable) => self.locals[variable.index()].knowledge,
            None => self.expr(reference),
        }
    }

    fn expr(&mut self, id: ExprId) -> Knowledge {
        let (body, expr) = (self.body, &self.body[id]);
        if let Some(constant) = expr.constant.filter(|it| it.is_concrete() && !expr.category.is_ref()) {
            let int = from_constant(self.resolver.pool, constant).int();
            return int.map_or(Anything, |int| Covers(Bounds::exactly(int)));
        }
        match expr.kind {
            ExprKind::Error | ExprKind::Parameter(_) => Nothing,
            ExprKind::Global(_) if expr.category.is_ref() => Nothing,
            ExprKind::Global(_) | ExprKind::Constant => Anything,
            ExprKind::Local(local) => {
                // From here on, it can be changed under another name.
                if self.number_variable(id).is_some() {
                    self.update(local, Binding { role: Role::Name, knowledge: Anything, ..self.locals[local.index()] });
                }
                self.locals[local.index()].knowledge
            }
            ExprKind::Load(inner) | ExprKind::InitFromValue(inner) | ExprKind::ValueOfInit(inner) => self.load(inner),
            ExprKind::RefTag(inner) | ExprKind::Placed { element: inner, .. } | ExprKind::Retype(inner) => {
                self.expr(inner)
            }
            ExprKind::Element { base: inner, .. } | ExprKind::Deref(inner) | ExprKind::AddressOf(inner) => {
                if self.expr(inner) == Nothing { Nothing } else { Anything }
            }
            ExprKind::Once(inner) => self.kept.get(&id).copied().unwrap_or_else(|| {
                let knowledge = self.expr(inner);
                self.kept.insert(id, knowledge);
                knowledge
            }),
            ExprKind::Index { base, index } => self.index(base, index),
            ExprKind::Sequence { first, then } => {
                self.expr(first);
                self.expr(then)
            }
            ExprKind::If { condition, then, otherwise } => {
                self.expr(condition);
                self.nesting += 1;
                let either = self.expr(then).or(self.expr(otherwise));
                self.nesting -= 1;
                either
            }
            ExprKind::Effects(operands) => {
                // These are read afterwards, so naming one changes nothing.
                body[operands].iter().for_each(|&operand| _ = self.load(operand));
                Anything
            }
            ExprKind::Call { function, args } => self.call(id, function, &body[args]),
            ExprKind::BoundMethod { .. }
            | ExprKind::Storage(_)
            | ExprKind::StorageAt { .. }
            | ExprKind::ResultStorage(_)
            | ExprKind::Not(_)
            | ExprKind::Literal(_)
            | ExprKind::Aggregate(_) => {
                body.operands(id).into_iter().for_each(|operand| _ = self.expr(operand));
                Anything
            }
        }
    }

    fn index(&mut self, base: ExprId, index: ExprId) -> Knowledge {
        let (array, position) = (self.expr(base), self.expr(index));
        if position != Nothing {
            let length = self.resolver.array_length(self.body[base].ty).map_or(i128::MAX, i128::from);
            let valid = Bounds { least: 0, greatest: length - 1 };
            self.is_suspect |= position.possible(None).and_then(|it| it.overlap(valid)).is_none();
        }
        if array == Nothing { Nothing } else { Anything }
    }

    fn callee(&mut self, id: ExprId, function: Val, args: &[ExprId]) -> Target {
        let body = self.body;
        self.resolver.target(function, |_| (args.iter().map(|&arg| body[arg].ty).collect(), body[id].ty))
    }

    fn call(&mut self, id: ExprId, function: Val, args: &[ExprId]) -> Knowledge {
        match self.callee(id, function, args) {
            Target::Operator(operator) if matches!(args.len(), 1 | 2) => self.operation(&operator, args),
            Target::Identity if args.len() == 1 => self.load(args[0]),
            Target::Call(callee) => {
                // The machine doesn't follow a call if it knows none of the arguments.
                let mut is_useless = |arg| match self.expr(arg) {
                    Nothing => !self.may_be_known(arg),
                    knowledge => !knowledge.may_be_exact() && !callee.is_core_operator,
                };
                let unknown = args.iter().filter(|&&arg| is_useless(arg)).count();
                let is_followed = function.is_concrete() && (args.is_empty() || unknown < args.len());
                self.is_suspect |= is_followed && callee.is_core_operator;
                match is_followed {
                    true if callee.gives_element && self.loops > 0 => EachRound,
                    true => Anything,
                    false => Nothing,
                }
            }
            // What destroys a number doesn't keep a reference to it.
            Target::Fixed(_) => {
                args.iter().for_each(|&arg| _ = self.load(arg));
                Anything
            }
            _ => {
                args.iter().for_each(|&arg| _ = self.expr(arg));
                Anything
            }
        }
    }

    /// What the scout doesn't follow: the machine knows a `bool` that has been tested, and where a copy of an
    /// aggregate is.
    fn may_be_known(&mut self, id: ExprId) -> bool {
        let (expr, shape) = (self.body[id], self.resolver.shape(self.body[id].ty));
        let is_parameter = matches!(expr.kind, ExprKind::Local(it) if self.locals[it.index()].role == Role::Parameter);
        shape.scalar() == Some(ScalarType::Bool) || shape.is_aggregate() && !is_parameter && !expr.category.is_ref()
    }
}
