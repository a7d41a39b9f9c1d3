//! Reading, writing and initializing objects, and the mistakes that show there: a variable without a value, and a read
//! of what the same statement has just changed.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::Survey;
use super::expressions::scalar_constant;
use super::fact::{Cell, Content, Fact, Formed, Location, Source};
use super::findings::{Finding, Follow, Suspicion};
use super::store::Access;
use crate::base::ir::{Category, ExprId, ExprKind, ExprList};
use crate::base::kinds;
use crate::base::pool::{Head, Val};
use crate::base::report::Report;
use crate::base::span::Span;
use crate::flow::machine::trial::Event;
use crate::flow::shape::{Form, Part, Shape};
use crate::flow::written::unwrapped;

/// An object with more cells is not tracked, because each branch copies them.
const MAX_OBJECT_CELLS: u32 = 64;
/// Only the machine reads a larger constant.
const MAX_CONSTANT_SIZE: u32 = 64;

/// What has happened so far in the current statement.
#[derive(Default)]
pub(super) struct StatementLog {
    pub changes: SmallVec<[Change; 2]>,
    /// The variable without a value that it has read.
    unformed: Option<Cell>,
    /// The latest sum of a variable and a constant: the operation, the variable and what is added.
    pub step: Option<(ExprId, Cell, Content)>,
}

impl StatementLog {
    #[inline]
    pub fn clear(&mut self) {
        self.changes.clear();
        self.unformed = None;
    }
}

#[derive(Clone)]
pub(super) enum Change {
    /// A call, which stands here, may have changed these cells.
    ByCall(Range<Cell>, Span),
    /// An assignment has stored this part of its target.
    InPlace(Location),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Target {
    New,
    /// Its old value can still be read while it is overwritten.
    Assigned,
}

impl Location {
    pub(super) fn part(self, whole: &Shape, part: &Part) -> Location {
        Location {
            cell: self.cell + part.summary_offset,
            offset: self.offset.map(|offset| offset + part.offset),
            is_summary: self.is_summary || matches!(whole.form, Form::Array { .. }),
            ..self
        }
    }

    /// For the first element of a new array, which replaces what its cells held.
    fn as_first_of(self, whole: Location) -> Location {
        Location { is_summary: whole.is_summary, ..self }
    }
}

impl Survey<'_, '_, '_> {
    /// An erroneous statement is missing from the IR, and might have changed any object.
    pub(super) fn is_trackable(&self, shape: &Shape) -> bool {
        shape.summary_size <= MAX_OBJECT_CELLS && self.body.has_code()
    }

    /// The object that an expression makes.
    pub(super) fn object_for(&mut self, id: ExprId, shape: Arc<Shape>) -> Option<Location> {
        if !self.is_trackable(&shape) {
            None
        } else if self.loops.is_inside() {
            Some(*self.objects.entry(id).or_insert_with(|| self.store.new_object(shape, None)))
        } else {
            Some(self.store.new_object(shape, None))
        }
    }

    /// A new object for `id`, which `init` initializes.
    pub(super) fn storage(&mut self, id: ExprId, init: ExprId) -> Fact {
        let shape = self.shape(self.body[id].ty);
        if let (ExprKind::Literal(parts) | ExprKind::Aggregate(parts), false) =
            (self.body[id].kind, shape.is_aggregate())
        {
            self.body[parts].iter().for_each(|&part| self.initialize(part, None, Target::New));
            return Fact::INPUT;
        }
        let object = self.object_for(id, shape);
        self.initialize(init, object, Target::New);
        object.map_or(Fact::INPUT, Fact::at)
    }

    /// The scalar that a reference leads to. `id` is the expression that names it.
    pub(super) fn load(&mut self, id: ExprId, reference: &Fact) -> Fact {
        let Content::Location(location) = reference.content else {
            self.note_opaque_test();
            return Fact::unknown(reference.source);
        };
        let mut fact = *self.store.state.get(location.cell);
        fact.source = fact.source.with(reference.source);
        fact.home = (!location.is_summary).then_some(location.cell);
        if self.tests.is_in_condition && self.store.accesses.is_some() {
            let is_through_pointer = self.is_through_pointer(id);
            self.store.log(Access::Read { cell: location.cell, is_through_pointer });
        }
        if self.follow != Follow::Nothing {
            self.note_read(id, location);
        }
        if !self.statement.changes.is_empty() {
            self.check_order(id, location);
        }
        if fact.formed != Formed::Yes {
            self.read_unformed(id, location, fact.formed);
            return Fact::unknown(Source::INPUT);
        }
        fact
    }

    fn is_through_pointer(&self, id: ExprId) -> bool {
        match self.body[id].kind {
            ExprKind::Element { base, .. } | ExprKind::Index { base, .. } => self.is_through_pointer(base),
            kind => !matches!(kind, ExprKind::Local(_)),
        }
    }

    #[cold]
    fn read_unformed(&mut self, id: ExprId, location: Location, formed: Formed) {
        let span = self.body[id].span;
        if formed == Formed::OnSomePaths {
            if !location.is_summary {
                self.doubt(Suspicion::Unformed, id, Event::Unformed, span, None);
            }
            return;
        }
        self.statement.unformed = Some(location.cell);
        if self.spells_out() && self.store.state.is_reached {
            let name = self.subject.text(self.context.resolver.checker.db, span);
            let mut report =
                Report::new(kinds::UnformedRead, Some(span), format!("`{name}` is read before it has a value"));
            report.note("a `var` without an initializer holds whatever was in its memory");
            self.note_even_in_first_round(Finding::Warning(Box::new(report)));
        }
    }

    #[cold]
    fn check_order(&mut self, id: ExprId, location: Location) {
        let span = self.body[id].span;
        let is_surprise = |change: &&Change| match change {
            Change::ByCall(cells, call) => {
                cells.contains(&location.cell) && !location.is_summary && call.start >= span.end
            }
            Change::InPlace(part) => (part.object, part.offset) == (location.object, location.offset),
        };
        let why = match self.statement.changes.iter().find(is_surprise).cloned() {
            None => return,
            Some(Change::InPlace(_)) => "this assignment has overwritten it",
            // Only the callee can tell whether it changes what it is given.
            Some(Change::ByCall(..)) if self.follows_all_calls() => "the call to its right has changed it",
            Some(_) => return,
        };
        self.warn(kinds::OrderDependent, span, |survey| {
            let name = survey.subject.text(survey.context.resolver.checker.db, span);
            format!("`{name}` is read only after {why}; copy the old value to a `let` first")
        });
    }

    /// Stores a scalar in an object that exists already, or in one that is not tracked.
    pub(super) fn assign(&mut self, target: Option<Location>, mut fact: Fact, step: Option<Content>) {
        let Some(location) = target else {
            self.store.share(&fact);
            return self.store_out_of_sight();
        };
        // `sum += x` gives no value to a variable that had none.
        if self.statement.unformed == Some(location.cell) && !location.is_summary {
            fact = Fact::UNFORMED;
        }
        let object = self.store.object(location);
        if object.is_outside {
            self.traces.note_write(object.inlet, location.cell - object.cells.start);
        }
        self.store.write(location, fact, step);
    }

    fn store_out_of_sight(&mut self) {
        self.traces.has_effects = true;
        self.store.forget_shared(Source::INPUT);
    }

    /// Stores the result of an expression in an object, which is `None` if it is not tracked.
    pub(super) fn initialize(&mut self, id: ExprId, object: Option<Location>, target: Target) {
        let Some(shape) = self.aggregate(id) else {
            let fact = self.value(id);
            return match (object, target) {
                (None, Target::New) => self.store.share(&fact),
                (Some(object), Target::New) => self.store.write(object, fact, None),
                (_, Target::Assigned) => {
                    let step = self.statement.step.filter(|&(sum, cell, _)| {
                        sum == unwrapped(self.body, id) && Some(cell) == object.map(|it| it.cell)
                    });
                    self.assign(object, fact, step.map(|(.., step)| step));
                }
            };
        };
        match (self.body[id].kind, self.body[id].constant) {
            (ExprKind::Aggregate(parts) | ExprKind::Literal(parts), None) => {
                self.initialize_parts(id, parts, &shape, object, target);
            }
            (ExprKind::Placed { element, .. }, None) => self.initialize(element, object, target),
            (ExprKind::Sequence { first, then }, None) => {
                self.expr(first);
                self.initialize(then, object, target);
            }
            (ExprKind::Aggregate(_) | ExprKind::Literal(_), Some(_)) if self.folded(id).is_none() => {
                self.copy(id, &Fact::INPUT, object, &shape);
            }
            _ => {
                let source = self.expr(id);
                if object.is_none() && target == Target::Assigned {
                    self.store_out_of_sight();
                }
                self.copy(id, &source, object, &shape);
            }
        }
    }

    fn initialize_parts(
        &mut self,
        id: ExprId,
        parts: ExprList,
        shape: &Shape,
        object: Option<Location>,
        target: Target,
    ) {
        for (&element, order) in self.body[parts].iter().zip(0..) {
            let index = if let ExprKind::Placed { index, .. } = self.body[element].kind { index } else { order };
            let Some(part) = shape.part(index) else { continue };
            let location = object.map(|object| match object.part(shape, &part) {
                first if order == 0 && target == Target::New => first.as_first_of(object),
                location => location,
            });
            // An aggregate inside a tuple's value is not copied, and shows later changes.
            if self.body[id].category == Category::Value && part.shape.is_aggregate() {
                let shown = self.expr(element);
                self.store.share(&shown);
                self.copy(element, &Fact::INPUT, location, &part.shape);
                continue;
            }
            self.initialize(element, location, target);
            if let (Some(location @ Location { offset: Some(_), .. }), Target::Assigned) = (location, target)
                && !self.is_copy_of_own_part(element, index)
            {
                self.statement.changes.push(Change::InPlace(location));
            }
        }
    }

    /// The first part of `t = (t.0, t.0)` changes nothing.
    fn is_copy_of_own_part(&self, mut id: ExprId, position: u32) -> bool {
        loop {
            id = match self.body[unwrapped(self.body, id)].kind {
                ExprKind::Placed { element, .. } => element,
                ExprKind::Call { args, .. } if let [copied] = self.body[args] => copied,
                ExprKind::Element { index, .. } => return index == position,
                ExprKind::Index { index, .. } => {
                    let constant = self.body[index].constant.and_then(|it| self.context.resolver.pool.as_int(it));
                    return constant == Some(&position.into());
                }
                _ => return false,
            }
        }
    }

    /// Copies the aggregate that `id` has given.
    pub(super) fn copy(&mut self, id: ExprId, source: &Fact, object: Option<Location>, shape: &Shape) {
        let Some(object) = object else { return self.store.share_contents(source) };
        if let Some(from) = source.location().filter(|_| !self.statement.changes.is_empty()) {
            self.check_order(id, from);
        }
        for offset in 0..shape.summary_size {
            let fact = match source.location() {
                Some(from) => *self.store.state.get(from.cell + offset),
                None if matches!(shape.leaf(offset).form, Form::Scalar(_) | Form::Handle) => *source,
                None => Fact::INPUT,
            };
            self.assign(Some(Location { cell: object.cell + offset, ..object }), fact, None);
        }
    }

    pub(super) fn fill_with_constant(&mut self, object: Location, shape: &Shape, constant: Val) {
        let pool = self.context.resolver.pool;
        match pool.term(constant) {
            _ if !shape.is_aggregate() => self.store.write(object, scalar_constant(pool, constant), None),
            (Head::Aggregate, elements) if shape.size <= MAX_CONSTANT_SIZE && !elements.is_empty() => {
                for (order, (part, &element)) in shape.parts().zip(elements).enumerate() {
                    let location = object.part(shape, &part);
                    let location = if order == 0 { location.as_first_of(object) } else { location };
                    self.fill_with_constant(location, &part.shape, element);
                }
            }
            _ => {
                for cell in object.cell..object.cell + shape.summary_size {
                    self.store.write(Location { cell, ..object }, Fact::unknown(Source::CONSTANTS), None);
                }
            }
        }
    }
}
