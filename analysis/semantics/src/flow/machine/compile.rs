//! From typed IR to the machine's code, for one set of generic arguments.

use std::sync::Arc;

use carbon_builtins::Float;
use rustc_hash::FxHashMap;

use super::code::*;
use super::constants::{cells_of, from_constant};
use super::value::Value;
use crate::base::ir::{Body, Category, DestructionId, Expr, ExprId, ExprKind, ExprList, Objects, Stmt};
use crate::base::pool::{Head, Pool, Val};
use crate::flow::resolver::Target;
use crate::flow::shape::{Form, Shape};
use crate::flow::{Item, Resolver};

/// The machine recurses as deeply, on the native stack.
const MAX_DEPTH: u32 = carbon_diagnostics::depth_limit(4_000, 400);

/// The number of each expression or binding whose value is wanted.
pub(crate) type Watch = FxHashMap<Item, u32>;

pub(crate) fn parameter_count(body: &Body) -> u32 {
    let count = |kind| if let ExprKind::Parameter(index) = kind { index + 1 } else { 0 };
    body.exprs.iter().map(|expr| count(expr.kind)).max().unwrap_or(0)
}

/// The first `slots` slots hold the parameters. `None` if the code nests too deeply.
pub(crate) fn compile(
    resolver: &mut Resolver<'_>,
    body: &Body,
    statements: &[Stmt],
    slots: u32,
    args: &[Val],
    watch: &Watch,
) -> Option<Code> {
    let (kept, locals, bound, destructions, returned, depth, max_depth) = Default::default();
    let mut compiler =
        Compiler { resolver, body, args, watch, slots, locals, bound, kept, destructions, returned, depth, max_depth };
    let steps = compiler.block(statements);
    (compiler.max_depth < MAX_DEPTH).then_some(Code { steps, slots: compiler.slots, depth: compiler.max_depth })
}

struct Compiler<'a, 'db> {
    resolver: &'a mut Resolver<'db>,
    body: &'a Body,
    args: &'a [Val],
    watch: &'a Watch,
    slots: u32,
    /// The slots of the locals and of the `Once` expressions that have been reached.
    locals: FxHashMap<usize, u32>,
    kept: FxHashMap<ExprId, u32>,
    destructions: FxHashMap<DestructionId, Arc<Destruction>>,
    /// The locals that are in scope, in order.
    bound: Vec<usize>,
    /// The slot of the `returned var`, and whether that is an aggregate.
    returned: Option<(u32, bool)>,
    depth: u32,
    max_depth: u32,
}

const UNKNOWN: Node = Node::Value(Value::Unknown);

fn sequence(first: Node, then: Node) -> Node {
    match first {
        Node::Value(_) | Node::Slot(_) => then,
        Node::Sequence(mut nodes) => {
            nodes.pop_if(|last| matches!(last, Node::Value(_) | Node::Slot(_)));
            nodes.push(then);
            Node::Sequence(nodes)
        }
        first => Node::Sequence(vec![first, then]),
    }
}

/// What fills an object of this size with the aggregate that a node gives, in place if the node makes it.
fn in_place(node: Node, size: u32) -> Initializer {
    match node {
        Node::Object(initializer, _) => *initializer,
        Node::Sequence(mut effects) => {
            let last = effects.pop().unwrap_or(UNKNOWN);
            Initializer::After(effects, Box::new(in_place(last, size)))
        }
        node => Initializer::Copy(node, size),
    }
}

/// An aggregate inside a tuple's value is not copied.
fn as_view(initializer: Initializer) -> Initializer {
    match initializer {
        Initializer::Copy(node, size) => Initializer::View(node, size),
        Initializer::After(effects, last) => Initializer::After(effects, Box::new(as_view(*last))),
        fresh => fresh,
    }
}

fn load(reference: Node) -> Node {
    match reference {
        Node::Slot(slot) => Node::LoadSlot(slot),
        reference => Node::Load(Box::new(reference)),
    }
}

impl Compiler<'_, '_> {
    fn nested<T>(&mut self, otherwise: T, action: impl FnOnce(&mut Self) -> T) -> T {
        self.depth += 1;
        self.max_depth = self.max_depth.max(self.depth);
        let result = if self.depth < MAX_DEPTH { action(self) } else { otherwise };
        self.depth -= 1;
        result
    }

    fn new_slot(&mut self) -> u32 {
        self.slots += 1;
        self.slots - 1
    }

    /// Without arguments, a generic body stays generic.
    fn concrete(&mut self, val: Val) -> Val {
        if self.args.is_empty() { val } else { self.resolver.checker.substitute(val, self.args) }
    }

    fn shape(&mut self, id: ExprId) -> Arc<Shape> {
        let ty = self.concrete(self.body[id].ty);
        self.resolver.shape(ty)
    }

    fn observer(&mut self, item: Item, id: ExprId) -> Option<Observer> {
        let number = *self.watch.get(&item)?;
        Some(Observer { number, expr: id, shape: self.shape(id), is_reference: self.body[id].category.is_ref() })
    }

    fn observed(&mut self, item: Item, id: ExprId, node: Node) -> Node {
        match self.observer(item, id) {
            Some(observer) => Node::Observe(Box::new(node), observer),
            None => node,
        }
    }

    /// A name can outlive its block in the 2026-06 dialect, but its object doesn't.
    fn scoped<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> T {
        let first = self.bound.len();
        let result = action(self);
        self.bound.drain(first..).for_each(|local| _ = self.locals.remove(&local));
        result
    }

    fn block(&mut self, statements: &[Stmt]) -> Vec<Step> {
        self.nested(Vec::new(), |it| statements.iter().filter_map(|statement| it.statement(statement)).collect())
    }

    fn statement(&mut self, statement: &Stmt) -> Option<Step> {
        Some(match *statement {
            Stmt::Discard(value) => Step::Run(self.expr(value)),
            Stmt::Bind { local, value } => {
                let node = self.expr(value);
                let node = self.observed(Item::Local(local), value, node);
                let slot = match (&node, self.body[value].kind) {
                    (&Node::Slot(parameter), ExprKind::Parameter(_)) => {
                        self.locals.insert(local.index(), parameter);
                        return None;
                    }
                    _ => self.new_slot(),
                };
                self.locals.insert(local.index(), slot);
                self.bound.push(local.index());
                Step::Bind(slot, node)
            }
            Stmt::Reserve(local) => {
                let ty = self.concrete(self.body.locals[local.index()].ty);
                self.resolver.checker.may_have_destructor(ty).then_some(())?;
                let slot = self.new_slot();
                let size = self.resolver.shape(ty).size;
                self.locals.insert(local.index(), slot);
                self.bound.push(local.index());
                Step::Bind(slot, self.variable(Node::Object(Box::new(Initializer::Parts(Vec::new())), size)))
            }
            Stmt::Destroy(call) => {
                let ty = self.concrete(self.body[self.body.operands(call)[0]].ty);
                self.resolver.checker.may_have_destructor(ty).then(|| Step::Run(self.expr(call)))?
            }
            Stmt::DestroyAll(objects) => Step::DestroyAll(self.destruction(objects.newest), objects.count),
            Stmt::InitGlobal { global, value } => Step::SetGlobal(global, self.expr(value), self.shape(value)),
            Stmt::Assign { target, init } => Step::Assign(Box::new(Assignment {
                observer: self.observer(Item::Expr(target), target),
                target: self.unobserved(target),
                value: self.initializer(init),
            })),
            Stmt::If { condition, ref then, ref otherwise } => Step::If(Box::new(Branch {
                condition: self.value(condition),
                then: self.scoped(|it| it.block(then)),
                otherwise: self.scoped(|it| it.block(otherwise)),
            })),
            Stmt::Loop { ref header, condition, ref body } => Step::Loop(self.scoped(|it| {
                Box::new(Loop { header: it.block(header), condition: it.value(condition), body: it.block(body) })
            })),
            Stmt::Break(_) => Step::Break,
            Stmt::Continue(_) => Step::Continue,
            Stmt::Return(Some(value), _) if self.body[value].category == Category::Init => match self.shape(value) {
                shape if shape.is_aggregate() => Step::Return(Node::ResultObject(Box::new(self.initializer(value)))),
                _ => Step::Return(self.expr(value)),
            },
            Stmt::Return(value, _) => Step::Return(value.map_or(UNKNOWN, |value| self.expr(value))),
            Stmt::ReturnVar(_) => Step::Return(match self.returned {
                Some((slot, true)) => Node::Slot(slot),
                Some((slot, false)) => Node::LoadSlot(slot),
                None => UNKNOWN,
            }),
        })
    }

    /// With those of all older objects, which a later jump may need.
    fn destruction(&mut self, newest: DestructionId) -> Arc<Destruction> {
        let body = self.body;
        let from = |newest| body.destructions(Objects { newest, count: u32::MAX });
        let new = Vec::from_iter(from(newest).take_while(|(id, _)| !self.destructions.contains_key(id)));
        for (id, statements) in new.into_iter().rev() {
            let older = from(id).nth(1).map(|(older, _)| self.destructions[&older].clone());
            let steps = self.block(statements);
            self.destructions.insert(id, Arc::new(Destruction { steps, older }));
        }
        self.destructions[&newest].clone()
    }

    /// An expression of any category as a value.
    fn value(&mut self, id: ExprId) -> Node {
        let node = self.expr(id);
        if !self.body[id].category.is_ref() {
            return node;
        }
        let shape = self.shape(id);
        match (&shape.form, node) {
            (Form::Record { is_copied: true, .. }, node) => {
                Node::Object(Box::new(Initializer::Copy(node, shape.size)), shape.size)
            }
            (Form::Record { .. } | Form::Array { .. }, node) => node,
            (Form::Scalar(_), Node::Index(index)) => Node::Index(Box::new(Index { loads: true, ..*index })),
            (_, node) => load(node),
        }
    }

    fn expr(&mut self, id: ExprId) -> Node {
        let node = self.unobserved(id);
        self.observed(Item::Expr(id), id, node)
    }

    fn unobserved(&mut self, id: ExprId) -> Node {
        self.nested(UNKNOWN, |compiler| match compiler.constant(id) {
            Some(constant) => {
                let pool = compiler.resolver.pool;
                let effects = compiler.effects_of_constant(id);
                let shape = compiler.shape(id);
                let node = match shape.is_aggregate() || compiler.body[id].category.is_ref() {
                    true => Node::Object(Box::new(Initializer::Cells(cells_of(pool, constant, &shape))), shape.size),
                    false => compiler.scalar(id, from_constant(pool, constant)),
                };
                sequence(effects, node)
            }
            None => compiler.computed(id),
        })
    }

    fn scalar(&mut self, id: ExprId, value: Value) -> Node {
        let Value::Float { format, bits, .. } = value else { return Node::Value(value) };
        match self.resolver.exact_constant(self.body, id) {
            Some(exact) if exact.is_stored_as(Float { format, bits: bits.into() }) => Node::Value(value),
            exact => Node::Rounded(value, exact.map(Arc::new)),
        }
    }

    /// The expression's value, if that replaces evaluating it.
    fn constant(&mut self, id: ExprId) -> Option<Val> {
        let constant = self.concrete(self.body[id].constant?);
        match self.resolver.pool.head(constant) {
            Head::Global(_) => None,
            Head::Call | Head::Element(_) if self.body[id].kind != ExprKind::Constant => None,
            _ if self.resolver.runs_program && holds_address(self.resolver.pool, constant) => None,
            _ => Some(constant),
        }
    }

    /// What must run although an expression is a constant.
    fn effects_of_constant(&mut self, id: ExprId) -> Node {
        match self.body[id].kind {
            ExprKind::Constant | ExprKind::If { .. } | ExprKind::Once(_) => UNKNOWN,
            _ if self.body[id].constant.is_none() => UNKNOWN,
            ExprKind::Sequence { first, then } => sequence(self.expr(first), self.effects_of_constant(then)),
            _ => self.body.operands(id).into_iter().fold(UNKNOWN, |all, it| match self.effects_of_constant(it) {
                Node::Value(_) => all,
                effects => sequence(all, effects),
            }),
        }
    }

    fn effects(&mut self, operands: &[ExprId]) -> Node {
        operands.iter().fold(UNKNOWN, |effects, &operand| sequence(effects, self.expr(operand)))
    }

    fn computed(&mut self, id: ExprId) -> Node {
        let expr = self.body[id];
        match expr.kind {
            ExprKind::Error => UNKNOWN,
            ExprKind::Constant => match expr.constant.map(|constant| self.resolver.pool.head(constant)) {
                Some(&Head::Global(global)) => Node::Global(global, self.shape(id)),
                _ => UNKNOWN,
            },
            ExprKind::Global(global) => Node::Global(global, self.shape(id)),
            ExprKind::Local(local) => self.locals.get(&local.index()).map_or(UNKNOWN, |&slot| Node::Slot(slot)),
            ExprKind::Parameter(index) => Node::Slot(index),
            ExprKind::BoundMethod { object, .. } => sequence(self.expr(object), UNKNOWN),
            ExprKind::RefTag(inner) | ExprKind::Placed { element: inner, .. } | ExprKind::AddressOf(inner) => {
                self.expr(inner)
            }
            ExprKind::Deref(inner)
            | ExprKind::Load(inner)
            | ExprKind::ValueOfInit(inner)
            | ExprKind::InitFromValue(inner) => self.value(inner),
            ExprKind::Literal(elements) | ExprKind::Aggregate(elements) => match self.shape(id).aggregate_size() {
                Some(size) => Node::Object(Box::new(self.parts(id, elements)), size),
                None => self.lose_all(elements),
            },
            ExprKind::Element { base, index } => match (self.shape(base).part(index), self.expr(base)) {
                (Some(part), whole) => {
                    let place = if part.offset == 0 { whole } else { Node::Offset(Box::new(whole), part.offset) };
                    if expr.category.is_ref() || part.shape.is_aggregate() { place } else { load(place) }
                }
                (None, whole) => Node::Lose(Box::new(whole)),
            },
            ExprKind::Index { base, index } => self.index(id, base, index),
            ExprKind::Storage(init) => self.storage(id, init),
            ExprKind::StorageAt { place, init } => match self.locals.get(&place.index()) {
                Some(&slot) => Node::ObjectAt(Box::new(Node::Slot(slot)), Box::new(self.initializer(init))),
                None => self.storage(id, init),
            },
            ExprKind::Effects(operands) => self.effects(&self.body[operands]),
            ExprKind::ResultStorage(init) => {
                let is_aggregate = self.shape(id).is_aggregate();
                let object = match is_aggregate && self.body.has_code() {
                    true => Node::ResultObject(Box::new(self.initializer(init))),
                    false => self.storage(id, init),
                };
                let slot = self.new_slot();
                self.returned = Some((slot, is_aggregate));
                Node::Keep(slot, Box::new(object))
            }
            ExprKind::Retype(inner) => {
                let from = self.shape(inner);
                let to = self.shape(id);
                if to.is_dynamic() && expr.category == Category::Init {
                    Node::Object(Box::new(self.completed(inner, &to)), to.size)
                } else if from.aggregate_size() == to.aggregate_size() {
                    self.expr(inner)
                } else {
                    Node::Lose(Box::new(self.expr(inner)))
                }
            }
            ExprKind::Once(inner) => self.kept.get(&id).copied().map(Node::Slot).unwrap_or_else(|| {
                let slot = self.new_slot();
                self.kept.insert(id, slot);
                Node::Keep(slot, Box::new(self.expr(inner)))
            }),
            ExprKind::Sequence { first, then } => sequence(self.expr(first), self.expr(then)),
            ExprKind::Call { function, args } => self.call(id, function, args),
            ExprKind::Not(operand) => Node::Not(Box::new(self.value(operand))),
            ExprKind::If { condition, then, otherwise } => {
                let [condition, then, otherwise] = [condition, then, otherwise].map(|it| self.value(it));
                Node::If(Box::new(Branch { condition, then, otherwise }), self.shape(id).aggregate_size())
            }
        }
    }

    fn lose_all(&mut self, elements: ExprList) -> Node {
        let lost = self.body[elements].iter().map(|&it| (0, Initializer::Cell(Node::Lose(Box::new(self.expr(it))))));
        load(Node::Object(Box::new(Initializer::Parts(lost.collect())), 1))
    }

    fn storage(&mut self, id: ExprId, init: ExprId) -> Node {
        let object = Node::Object(Box::new(self.initializer(init)), self.shape(id).size);
        if self.body[id].category == Category::DurableRef { self.variable(object) } else { object }
    }

    /// An erroneous statement is missing from the IR, and might have changed any variable.
    fn variable(&self, object: Node) -> Node {
        if !self.body.has_code() { Node::Lose(Box::new(object)) } else { object }
    }

    fn initializer(&mut self, id: ExprId) -> Initializer {
        match (self.shape(id).aggregate_size(), self.value(id)) {
            (None, node) => Initializer::Cell(node),
            (Some(size), node) => in_place(node, size),
        }
    }

    fn parts(&mut self, id: ExprId, elements: ExprList) -> Initializer {
        let shape = self.shape(id);
        let mut parts = Vec::new();
        for (&element, order) in self.body[elements].iter().zip(0..) {
            let index = if let ExprKind::Placed { index, .. } = self.body[element].kind { index } else { order };
            let Some(part) = shape.part(index) else { continue };
            let initializer = self.initializer(element);
            let is_value = self.body[id].category == Category::Value;
            parts.push((part.offset, if is_value { as_view(initializer) } else { initializer }));
        }
        parts.extend(shape.is_dynamic().then(|| class_cell(&shape)));
        Initializer::Parts(parts)
    }

    /// An object that was made as a `partial` class gets its class only now.
    fn completed(&mut self, inner: ExprId, shape: &Shape) -> Initializer {
        Initializer::Parts(vec![(0, self.initializer(inner)), class_cell(shape)])
    }

    fn index(&mut self, id: ExprId, base: ExprId, index: ExprId) -> Node {
        let shape = self.shape(base);
        let site = Site { id, span: self.body[index].span };
        let array_type = shape.ty;
        let length = self.resolver.array_length(array_type);
        let stride = if let Form::Array { element, .. } = &shape.form { Some(element.size) } else { None };
        let array = self.expr(base);
        let index = self.value(index);
        let mut node = Index { array, index, array_type, length, stride, loads: false, site };
        match self.shape(id) {
            element if self.body[id].category.is_ref() || element.is_aggregate() => {}
            element if element.scalar().is_some() => node.loads = true,
            _ => return load(Node::Index(Box::new(node))),
        }
        Node::Index(Box::new(node))
    }

    fn call(&mut self, id: ExprId, function: Val, args: ExprList) -> Node {
        let body = self.body;
        let args = &body[args];
        let site = Site { id, span: body[id].span };
        match self.resolver.target_of_call(body, id, function, self.args) {
            Target::Identity => args.first().map_or(UNKNOWN, |&operand| self.value(operand)),
            Target::Fixed(value) => sequence(self.effects(args), Node::Value(value)),
            Target::Unformed if self.shape(id).is_aggregate() => UNKNOWN,
            Target::Unformed => Node::Value(Value::Unformed),
            Target::PointerOffset(shape) => {
                let size = (!matches!(shape.form, Form::Opaque)).then_some(shape.size);
                Node::PointerOffset(Box::new([self.value(args[0]), self.value(args[1])]), size)
            }
            // The checker has tried this, and has reported what kept it from a result.
            Target::Operator(_) if self.args.is_empty() && args.iter().all(|&arg| is_concrete_value(&body[arg])) => {
                UNKNOWN
            }
            Target::Operator(operator) => {
                let operands = args.iter().map(|&arg| self.expr(arg)).collect();
                Node::Operation(Box::new(Operation { operator, operands, site }))
            }
            Target::Call(callee) => {
                let argument = |&arg: &ExprId| Argument {
                    aggregate_size: self.shape(arg).aggregate_size().filter(|_| body[arg].category == Category::Value),
                    node: self.expr(arg),
                };
                let call = Box::new(Call { callee, arguments: args.iter().map(argument).collect(), site });
                match self.shape(id).aggregate_size().filter(|_| body[id].category == Category::Init) {
                    Some(size) => Node::Object(Box::new(Initializer::Call(call, size)), size),
                    None => Node::Call(call),
                }
            }
        }
    }
}

fn holds_address(pool: &Pool, constant: Val) -> bool {
    match pool.term(constant) {
        (Head::AddressOf | Head::Global(_), _) => true,
        (Head::Aggregate | Head::Retyped, parts) => parts.iter().any(|&part| holds_address(pool, part)),
        _ => false,
    }
}

fn is_concrete_value(expr: &Expr) -> bool {
    expr.category == Category::Value && expr.constant.is_some_and(Val::is_concrete)
}

fn class_cell(shape: &Shape) -> (u32, Initializer) {
    (0, Initializer::Cell(Node::Value(Value::Constant(shape.ty))))
}
