//! Expressions, other than operators and calls.

use std::sync::Arc;

use carbon_builtins::ScalarType;

use super::fact::{Content, Fact, Formed, Int, Location, Maker, Source};
use super::findings::{Finding, Seen};
use super::{Binding, Survey};
use crate::base::ir::{Expr, ExprId, ExprKind};
use crate::base::kinds;
use crate::base::pool::{Head, Pool, Val};
use crate::flow::Item;
use crate::flow::domain::Bounds;
use crate::flow::faults::{Failure, out_of_bounds, valid_indexes};
use crate::flow::shape::{Form, Shape};

/// What is known of a constant that fills one cell.
pub(super) fn scalar_constant(pool: &Pool, constant: Val) -> Fact {
    let content = match pool.head(constant) {
        Head::Int(int) => match i128::try_from(&**int) {
            Ok(int) if i64::try_from(int).is_ok() || u64::try_from(int).is_ok() => Content::Int(Int::exactly(int)),
            _ => Content::Unknown,
        },
        Head::Float(float) => Content::Float(**float),
        &Head::Bool(truth) => Content::Bool(truth),
        _ => return Fact::INPUT,
    };
    Fact::new(content, Source::CONSTANTS)
}

impl Survey<'_, '_, '_> {
    /// Without arguments, a generic body stays generic.
    #[inline]
    pub(super) fn concrete(&mut self, val: Val) -> Val {
        let args = self.subject.args;
        if args.is_empty() { val } else { self.context.resolver.checker.substitute(val, args) }
    }

    pub(super) fn shape(&mut self, ty: Val) -> Arc<Shape> {
        let ty = self.concrete(ty);
        self.context.resolver.shape(ty)
    }

    /// The shape of an expression, if it is an aggregate.
    #[inline]
    pub(super) fn aggregate(&mut self, id: ExprId) -> Option<Arc<Shape>> {
        let ty = self.body[id].ty;
        if self.scalar_types.contains(&ty) {
            return None;
        }
        let shape = self.shape(ty);
        if !shape.is_aggregate() {
            self.scalar_types = [ty, self.scalar_types[0]];
        }
        shape.is_aggregate().then_some(shape)
    }

    /// An expression of any category as a value.
    #[inline]
    pub(super) fn value(&mut self, id: ExprId) -> Fact {
        if !self.body[id].category.is_ref() {
            return self.expr(id);
        }
        let reference = self.expr(id);
        match self.aggregate(id) {
            None => self.load(id, &reference),
            Some(shape) if matches!(shape.form, Form::Record { is_copied: true, .. }) => {
                let copy = self.object_for(id, shape.clone());
                self.copy(id, &reference, copy, &shape);
                copy.map_or(Fact::INPUT, Fact::at)
            }
            Some(_) => reference,
        }
    }

    pub(super) fn expr(&mut self, mut id: ExprId) -> Fact {
        if let Expr { kind: ExprKind::ValueOfInit(inner), constant: None, .. } = self.body[id]
            && self.watch.is_none()
        {
            id = inner;
        }
        if !self.context.descend() {
            return Fact::INPUT;
        }
        let fact = match self.folded(id) {
            Some(constant) => self.constant(id, constant),
            None => self.computed(id),
        };
        self.context.depth -= 1;
        if self.watch.is_some() {
            self.observe(Item::Expr(id), id, &fact);
        }
        fact
    }

    /// Notes what a watched item is, given the result of the expression that it stands for.
    pub(super) fn observe(&mut self, item: Item, id: ExprId, fact: &Fact) {
        if self.watch.is_some_and(|watch| watch.contains(&item)) {
            let value = match fact.location() {
                Some(location) if self.body[id].category.is_ref() => self.store.state.get(location.cell),
                _ => fact,
            };
            let integers = value.int().filter(|_| value.formed == Formed::Yes).map(|int| int.set);
            self.note(Finding::Seen(item, Seen { integers, is_free: value.is_free() }));
        }
    }

    /// The expression's constant value, if that replaces evaluating it.
    #[inline]
    pub(super) fn folded(&mut self, id: ExprId) -> Option<Val> {
        let expr = &self.body[id];
        let constant = self.concrete(expr.constant?);
        match self.context.resolver.pool.head(constant) {
            Head::Global(_) => return None,
            Head::Call | Head::Element(_) if expr.kind != ExprKind::Constant => return None,
            _ if self.has_hidden_effects => self.effects_of_constant(id),
            _ => {}
        }
        Some(constant)
    }

    fn effects_of_constant(&mut self, id: ExprId) {
        match self.body[id].kind {
            ExprKind::Constant | ExprKind::If { .. } | ExprKind::Once(_) => {}
            _ if self.body[id].constant.is_none() => {}
            ExprKind::Sequence { first, then } => {
                self.expr(first);
                self.effects_of_constant(then);
            }
            _ => self.body.operands(id).into_iter().for_each(|operand| self.effects_of_constant(operand)),
        }
    }

    /// A constant in the category of an expression.
    #[inline(never)]
    pub(super) fn constant(&mut self, id: ExprId, constant: Val) -> Fact {
        let pool = self.context.resolver.pool;
        let is_aggregate = matches!(pool.head(constant), Head::Aggregate | Head::String(_));
        if !is_aggregate && !self.body[id].category.is_ref() {
            return scalar_constant(pool, constant);
        }
        let shape = self.shape(self.body[id].ty);
        if matches!(shape.form, Form::Empty | Form::Opaque) {
            return Fact::INPUT;
        }
        let object = self.object_for(id, shape.clone());
        object.inspect(|&object| self.fill_with_constant(object, &shape, constant));
        object.map_or(Fact::unknown(Source::CONSTANTS), Fact::at)
    }

    fn computed(&mut self, id: ExprId) -> Fact {
        let expr = &self.body[id];
        match expr.kind {
            ExprKind::Error => Fact::INPUT,
            ExprKind::Constant => match expr.constant.map(|constant| self.context.resolver.pool.head(constant)) {
                Some(&Head::Global(global)) => self.global(id, global),
                _ => Fact::INPUT,
            },
            ExprKind::Global(global) => self.global(id, global),
            ExprKind::Parameter(index) => self.parameter(id, index),
            ExprKind::Local(local) => match self.bindings[local.index()] {
                Binding::Location(location) => Fact::at(location),
                Binding::Cell(cell, _) => Fact { home: Some(cell), ..*self.store.state.get(cell) },
                Binding::None => Fact::INPUT,
            },
            ExprKind::BoundMethod { object, .. } => {
                let object = self.expr(object);
                self.store.share(&object);
                Fact::INPUT
            }
            ExprKind::RefTag(inner) | ExprKind::Placed { element: inner, .. } | ExprKind::AddressOf(inner) => {
                self.expr(inner)
            }
            ExprKind::Deref(inner)
            | ExprKind::Load(inner)
            | ExprKind::ValueOfInit(inner)
            | ExprKind::InitFromValue(inner) => self.value(inner),
            ExprKind::Literal(_) | ExprKind::Aggregate(_) => self.storage(id, id),
            ExprKind::Storage(init) => self.storage(id, init),
            ExprKind::ResultStorage(init) => {
                let object = self.storage(id, init);
                self.traces.returned_var = Some((id, object));
                object
            }
            ExprKind::StorageAt { place, init } => {
                let object = self.storage(id, init);
                self.bindings[place.index()] = object.location().map_or(Binding::None, Binding::Location);
                object
            }
            ExprKind::Element { base, index } => self.element(id, base, index),
            ExprKind::Index { base, index } => self.index(id, base, index),
            ExprKind::Retype(inner) => self.retyped(id, inner),
            ExprKind::Once(inner) => self.kept.get(&id).copied().unwrap_or_else(|| {
                let fact = Fact { home: None, ..self.expr(inner) };
                self.kept.insert(id, fact);
                fact
            }),
            ExprKind::Effects(operands) => {
                self.body[operands].iter().for_each(|&operand| _ = self.expr(operand));
                Fact::INPUT
            }
            ExprKind::Sequence { first, then } => {
                self.expr(first);
                self.expr(then)
            }
            ExprKind::Call { function, args } => self.call(id, function, &self.body[args]),
            ExprKind::Not(operand) => match self.value(operand) {
                Fact { content: Content::Bool(truth), source, .. } => Fact::new(Content::Bool(!truth), source),
                fact => Fact::unknown(fact.source),
            },
            ExprKind::If { condition, then, otherwise } => self.conditional(id, condition, then, otherwise),
        }
    }

    /// The part that a reference leads to, as the expression gives it: a scalar's value is read at once.
    fn part(&mut self, id: ExprId, reference: Fact) -> Fact {
        let is_read = !self.body[id].category.is_ref() && self.aggregate(id).is_none();
        if is_read { self.load(id, &reference) } else { reference }
    }

    #[inline(never)]
    fn element(&mut self, id: ExprId, base: ExprId, index: u32) -> Fact {
        let whole = self.expr(base);
        let location = whole.location().and_then(|whole| {
            let shape = self.shape(self.body[base].ty);
            Some(whole.part(&shape, &shape.part(index)?))
        });
        if location.is_none() {
            self.store.share(&whole);
        }
        self.part(id, Fact::new(location.map_or(Content::Unknown, Content::Location), whole.source))
    }

    #[inline(never)]
    fn index(&mut self, id: ExprId, base: ExprId, index: ExprId) -> Fact {
        let array = self.expr(base);
        let position = self.value(index);
        let shape = self.shape(self.body[base].ty);
        self.check_index(id, index, &shape, &position);
        let location = match (array.location(), &shape.form) {
            (Some(array), Form::Array { element, length }) => {
                let known = position.single().filter(|&it| Bounds::below(*length).contains(it));
                let offset = array.offset.zip(known).map(|(start, it)| start + it as u32 * element.size);
                Some(Location { offset, is_summary: true, ..array })
            }
            _ => None,
        };
        if location.is_none() {
            self.store.share(&array);
        }
        let source = array.source.with(position.source);
        self.part(id, Fact::new(location.map_or(Content::Unknown, Content::Location), source))
    }

    fn check_index(&mut self, id: ExprId, index: ExprId, array: &Shape, position: &Fact) {
        let length = self.context.resolver.array_length(array.ty);
        let valid = valid_indexes(length);
        let span = self.body[index].span;
        match position.int() {
            Some(int) if valid.covers(int.bounds()) => return,
            Some(int) if valid.overlap(int.bounds()).is_none() => {
                let message = out_of_bounds(self.context.resolver.pool, array.ty, length, int.bounds());
                return self.fault(id, Failure::outside(kinds::IndexOutOfBounds, int.bounds()), span, message);
            }
            Some(int) => self.doubt_ends(id, kinds::IndexOutOfBounds, span, int, valid),
            None => {}
        }
        self.may_be_invalid(position);
    }

    #[inline(never)]
    fn retyped(&mut self, id: ExprId, inner: ExprId) -> Fact {
        let fact = self.expr(inner);
        if fact.content == Content::Unknown {
            return fact;
        }
        let [from, to] = [inner, id].map(|it| self.shape(self.body[it].ty));
        let layout = |shape: &Shape| -> (Option<u32>, u32, Option<ScalarType>) {
            (shape.aggregate_size(), shape.summary_size, shape.scalar())
        };
        if layout(&from) == layout(&to) {
            return fact;
        }
        self.store.share(&fact);
        Fact::INPUT
    }

    #[inline(never)]
    fn conditional(&mut self, id: ExprId, condition: ExprId, then: ExprId, otherwise: ExprId) -> Fact {
        let on_false = self.test(condition);
        let first = self.arm(then);
        let after_first = std::mem::replace(&mut self.store.state, on_false);
        let second = self.arm(otherwise);
        self.store.merge(after_first);
        match (first, second) {
            (Some(mut first), Some(second)) => {
                let may_dangle = self.dangles(&first) || self.dangles(&second);
                self.store.join_facts(&mut first, &second);
                if may_dangle {
                    first.maker = Some(Maker { id, may_lose: false });
                }
                first
            }
            (only, None) | (None, only) => only.map_or(Fact::INPUT, |only| Fact { home: None, ..only }),
        }
    }

    /// `None` if it never runs.
    fn arm(&mut self, id: ExprId) -> Option<Fact> {
        if !self.store.state.is_reached {
            self.note_dead(|body| Some(body[id].span));
            return None;
        }
        let mut fact = self.value(id);
        if let Content::Int(int) = &mut fact.content {
            int.is_contextual = true;
        }
        Some(fact)
    }
}
