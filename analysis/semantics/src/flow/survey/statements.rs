//! Statements, and those that are mistakes in themselves: unreachable, without effect, or returning a local's address.

use super::fact::{Content, Fact, Source};
use super::findings::Finding;
use super::memory::Target;
use super::{Binding, Survey};
use crate::base::ir::{Body, Category, ExprId, ExprKind, LocalId, Stmt};
use crate::base::kinds;
use crate::base::pool::{Name, Val};
use crate::base::span::Span;
use crate::flow::resolver::Target as Called;
use crate::flow::written::unwrapped;
use crate::flow::{Item, Owner};

/// At a jump, the destructors of older objects count as one call that may do anything.
const MAX_DESTRUCTIONS: usize = 8;

/// The first expression of a statement that the user wrote.
fn written_span(body: &Body, statement: &Stmt) -> Option<Span> {
    match *statement {
        Stmt::Discard(it) | Stmt::Return(Some(it), _) | Stmt::Bind { value: it, .. } => Some(body[it].span),
        Stmt::InitGlobal { value: it, .. } | Stmt::If { condition: it, .. } => Some(body[it].span),
        Stmt::Loop { condition: it, .. } => Some(body[it].span),
        Stmt::Assign { target, init } => Some(body[target].span.to(body[init].span)),
        Stmt::Reserve(_)
        | Stmt::Destroy(_)
        | Stmt::DestroyAll(_)
        | Stmt::Break(_)
        | Stmt::Continue(_)
        | Stmt::Return(None, _)
        | Stmt::ReturnVar(_) => None,
    }
}

/// Each statement, with those that are nested in it.
pub(super) fn nested(statements: &[Stmt]) -> impl Iterator<Item = &Stmt> {
    let mut pending: Vec<_> = statements.iter().collect();
    std::iter::from_fn(move || {
        let statement = pending.pop()?;
        if let Stmt::If { then: first, otherwise: second, .. } | Stmt::Loop { header: first, body: second, .. } =
            statement
        {
            pending.extend(first.iter().chain(second));
        }
        Some(statement)
    })
}

fn extent(body: &Body, statements: &[Stmt]) -> Option<Span> {
    let spans = nested(statements).flat_map(|statement| match *statement {
        // The span of a variable's storage is that of its pattern.
        Stmt::Bind { value, .. } => [Some(body[value].span), body.operands(value).last().map(|&it| body[it].span)],
        _ => [written_span(body, statement), None],
    });
    spans.flatten().reduce(|one, other| Span { start: one.start.min(other.start), end: one.end.max(other.end) })
}

/// Whether it jumps away whatever its conditions are. One that they rule out is often switched off on purpose.
fn always_jumps(statement: &Stmt) -> bool {
    match statement {
        Stmt::Break(_) | Stmt::Continue(_) | Stmt::Return(..) | Stmt::ReturnVar(_) => true,
        Stmt::If { then, otherwise, .. } => then.iter().any(always_jumps) && otherwise.iter().any(always_jumps),
        _ => false,
    }
}

impl Survey<'_, '_, '_> {
    pub(super) fn block(&mut self, statements: &[Stmt]) {
        if !self.store.state.is_reached {
            return self.note_dead(|body| extent(body, statements));
        }
        if !self.context.descend() {
            return;
        }
        for (position, statement) in statements.iter().enumerate() {
            self.statement.clear();
            self.statement(statement);
            self.context.charge(self.store.take_work());
            if self.context.is_exhausted() {
                break;
            }
            if !self.store.state.is_reached {
                let rest = &statements[position + 1..];
                self.check_unreachable(statement, rest);
                self.note_dead(|body| extent(body, rest));
                break;
            }
            if self.may_end_early && self.context.depth == 1 && self.yields_to_another() {
                break;
            }
        }
        self.context.depth -= 1;
    }

    pub(super) fn note_dead(&mut self, span: impl FnOnce(&Body) -> Option<Span>) {
        if !self.constant_warnings.is_empty() {
            self.findings.extend(span(self.body).map(Finding::Dead));
        }
    }

    fn check_unreachable(&mut self, last: &Stmt, rest: &[Stmt]) {
        let body = self.body;
        let Some((next, span)) = rest.iter().find_map(|it| Some((it, written_span(body, it)?))) else { return };
        let why = match (last, next) {
            _ if !body.has_code() => return,
            (Stmt::If { .. }, _) if always_jumps(last) => "each branch before it jumps away",
            _ if always_jumps(last) => "the statement before it jumps away",
            // The compiler asks for a `return` even after `while (true)`.
            (_, Stmt::Return(..)) => return,
            (_, Stmt::Bind { local, .. }) if body.locals[local.index()].name == Name::Unnamed => return,
            (Stmt::Loop { condition, body: inside, .. }, _)
                if body[*condition].constant == Some(Val::TRUE)
                    && !nested(inside).any(|it| matches!(it, Stmt::Break(_))) =>
            {
                "the loop before it has no `break`"
            }
            _ => return,
        };
        self.store.state.is_reached = true;
        self.warn(kinds::UnreachableCode, span, |_| format!("this never runs, because {why}"));
        self.store.state.is_reached = false;
    }

    fn statement(&mut self, statement: &Stmt) {
        match *statement {
            Stmt::Discard(value) => self.discard(value),
            Stmt::Bind { local, value } => self.bind(local, value),
            Stmt::InitGlobal { value, .. } => {
                let fact = self.expr(value);
                self.store.share(&fact);
            }
            Stmt::Reserve(_) => {}
            Stmt::Destroy(call) => {
                let ty = self.concrete(self.body[self.body.operands(call)[0]].ty);
                if self.context.resolver.checker.may_have_destructor(ty) {
                    self.expr(call);
                }
            }
            Stmt::DestroyAll(objects) => {
                let mut destructions = self.body.destructions(objects);
                destructions.by_ref().take(MAX_DESTRUCTIONS).for_each(|(_, statements)| self.block(statements));
                if destructions.next().is_some() {
                    self.traces.has_effects = true;
                    self.store.forget_shared(Source::INPUT);
                }
            }
            Stmt::Assign { target, init } => {
                // The target is observed once it has its new value.
                let findings = self.findings.len();
                let reference = self.expr(target);
                if self.findings.len() > findings {
                    self.findings.pop_if(|last| matches!(last, Finding::Seen(item, _) if *item == Item::Expr(target)));
                }
                self.initialize(init, reference.location(), Target::Assigned);
                self.observe(Item::Expr(target), target, &reference);
            }
            Stmt::If { condition, ref then, ref otherwise } => {
                let on_false = self.test(condition);
                self.block(then);
                let after_then = std::mem::replace(&mut self.store.state, on_false);
                self.block(otherwise);
                self.store.merge(after_then);
            }
            Stmt::Loop { ref header, condition, ref body } => self.repeat(header, condition, body),
            Stmt::Break(_) => self.break_loop(),
            Stmt::Continue(_) => self.continue_loop(),
            Stmt::Return(None, _) => self.leave_function(None),
            Stmt::Return(Some(value), _) if self.traces.wants_outcomes && self.body[value].ty == Val::BOOL => {
                self.return_outcome(value);
            }
            Stmt::Return(Some(value), _) => {
                let fact = self.expr(value);
                self.check_dangling(value, &fact);
                self.leave_function(Some(fact));
            }
            Stmt::ReturnVar(_) => {
                let result = self.traces.returned_var.map(|(id, object)| match self.aggregate(id) {
                    Some(_) => object,
                    None => self.load(id, &object),
                });
                self.leave_function(result);
            }
        }
    }

    fn bind(&mut self, local: LocalId, value: ExprId) {
        let fact = self.expr(value);
        self.observe(Item::Local(local), value, &fact);
        if let Content::Location(location) = fact.content {
            self.bindings[local.index()] = Binding::Location(location);
            return;
        }
        let cell = self.bind_value(local, value, fact);
        if let ExprKind::Parameter(index) = self.body[value].kind
            && !self.body[value].category.is_ref()
        {
            self.note_parameter(index, local, cell);
        }
    }

    pub(super) fn bind_value(&mut self, local: LocalId, value: ExprId, fact: Fact) -> super::Cell {
        let binding = &mut self.bindings[local.index()];
        let cell = if let Binding::Cell(cell, _) = *binding { cell } else { self.store.new_cell() };
        *binding = Binding::Cell(cell, value);
        *self.store.state.get_mut(cell) = Fact { home: None, ..fact };
        cell
    }

    fn discard(&mut self, value: ExprId) {
        self.expr(value);
        let expr = &self.body[value];
        if expr.ty != Val::UNIT_TYPE
            && matches!(self.subject.owner, Owner::Function(_))
            && self.body.has_code()
            && self.is_only_for_its_value(value)
        {
            let message = match self.body[unwrapped(self.body, value)].kind {
                ExprKind::BoundMethod { .. } => "this names a method, and doesn't call it; add `()`",
                _ => "this statement computes a value, and does nothing with it",
            };
            self.warn(kinds::NoEffect, expr.span, |_| message.to_owned());
        }
    }

    /// Whether the outermost operation of an expression that has just been surveyed has no effect.
    fn is_only_for_its_value(&mut self, id: ExprId) -> bool {
        let id = unwrapped(self.body, id);
        match self.body[id].kind {
            ExprKind::Local(_) | ExprKind::Global(_) | ExprKind::Not(_) | ExprKind::BoundMethod { .. } => true,
            ExprKind::Element { .. } | ExprKind::Index { .. } | ExprKind::Deref(_) | ExprKind::AddressOf(_) => true,
            ExprKind::If { then, otherwise, .. } => [then, otherwise]
                .into_iter()
                .all(|arm| self.body[arm].constant.is_some() || self.is_only_for_its_value(arm)),
            ExprKind::Call { function, .. } => {
                match self.context.resolver.target_of_call(self.body, id, function, self.subject.args) {
                    Called::Operator(operator) => !operator.assigns,
                    Called::Call(callee) if callee.entity.is_in_core() => {
                        callee.is_core_operator && function.is_universal()
                    }
                    // An object may be made for its destructor.
                    Called::Call(_) => {
                        self.aggregate(id).is_none()
                            && self.follows_all_calls()
                            && self.traces.last_pure_call == Some(id)
                    }
                    _ => false,
                }
            }
            _ => false,
        }
    }

    /// Whether a pointer or a reference leads into an object that ends with the function. A `returned var` doesn't.
    pub(super) fn dangles(&self, pointer: &Fact) -> bool {
        let result = self.traces.returned_var.and_then(|(_, object)| object.location());
        pointer.location().is_some_and(|it| {
            !self.store.object(it).is_outside && result.is_none_or(|result| result.object != it.object)
        })
    }

    fn check_dangling(&mut self, value: ExprId, result: &Fact) {
        let expr = &self.body[value];
        let is_dangling = match (result.location(), expr.category, self.aggregate(value)) {
            // A conditional expression is the maker of its value only if that may be the address of a local.
            (None, _, None) => {
                result.maker.is_some_and(|maker| matches!(self.body[maker.id].kind, ExprKind::If { .. }))
            }
            (None, ..) | (_, Category::EphemeralRef, _) => false,
            (_, Category::DurableRef, _) | (.., None) => self.dangles(result),
            (Some(location), _, Some(shape)) => {
                (location.cell..location.cell + shape.summary_size).any(|cell| self.dangles(self.store.state.get(cell)))
            }
        };
        if is_dangling {
            self.warn(kinds::DanglingAddress, expr.span, |_| {
                "this returns the address of a local variable, which is gone once the function has returned".to_owned()
            });
        }
    }
}
