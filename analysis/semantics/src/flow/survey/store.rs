//! The objects that the survey tracks, and what their cells hold on the current path.
//!
//! An object is *shared* if code out of sight can reach it: it came from outside, or its address has gone there. What
//! is known of shared objects is forgotten at each call, and at each store through an unknown pointer.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::fact::{Cell, Content, Evidence, Fact, Formed, Int, Location, Source};
use super::state::State;
use crate::flow::domain::{Bounds, Integers, KnownBits};
use crate::flow::machine::trial::Inlet;
use crate::flow::shape::Shape;

pub(super) struct Object {
    pub cells: Range<Cell>,
    pub shape: Arc<Shape>,
    /// Where its first value comes from, unless the function makes it.
    pub inlet: Option<Inlet>,
    /// It outlives the function. A `var` parameter doesn't.
    pub is_outside: bool,
    is_shared: bool,
}

/// A use of memory inside a loop.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Access {
    /// By a condition.
    Read { cell: Cell, is_through_pointer: bool },
    /// A condition reads what is not tracked, or makes a call.
    Opaque,
    /// With the constant that it adds to the cell, if it only does that.
    Write(Cell, Option<Content>),
}

pub(super) struct Store {
    pub state: State,
    objects: Vec<Object>,
    shared: SmallVec<[u32; 4]>,
    cell_count: Cell,
    /// How many stores there have been.
    version: u32,
    /// The objects that it has gone through to forget them, since [`Store::take_work`].
    work: usize,
    /// `None` outside the loops that may never end.
    pub accesses: Option<Vec<Access>>,
    /// The cells that have been logged as forgotten since the latest round began. Once is enough.
    pub forgotten: FxHashSet<Cell>,
}

impl Store {
    pub fn new() -> Store {
        let (objects, shared, cell_count, version, work, accesses, forgotten) = Default::default();
        Store { state: State::at_start(), objects, shared, cell_count, version, work, accesses, forgotten }
    }

    pub fn version(&self) -> u32 {
        self.version
    }

    pub fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.work)
    }

    pub fn shared_count(&self) -> usize {
        self.shared.len()
    }

    pub fn object(&self, location: Location) -> &Object {
        &self.objects[location.object as usize]
    }

    /// For a name, which is no object.
    pub fn new_cell(&mut self) -> Cell {
        self.cell_count += 1;
        self.cell_count - 1
    }

    /// An object of the function's own, which only a `var` parameter has an inlet for.
    pub fn new_object(&mut self, shape: Arc<Shape>, inlet: Option<Inlet>) -> Location {
        let cell = self.cell_count;
        self.cell_count += shape.summary_size;
        self.objects.push(Object { cells: cell..self.cell_count, shape, inlet, is_outside: false, is_shared: false });
        Location { object: self.objects.len() as u32 - 1, cell, offset: Some(0), is_summary: false }
    }

    pub fn new_outside_object(&mut self, shape: Arc<Shape>, inlet: Inlet) -> Location {
        let location = self.new_object(shape, Some(inlet));
        self.objects[location.object as usize].is_outside = true;
        self.share(&Fact::at(location));
        location
    }

    pub fn log(&mut self, access: Access) {
        if let Some(accesses) = &mut self.accesses {
            accesses.push(access);
        }
    }

    /// Gives up knowing who uses a pointer.
    #[inline]
    pub fn share(&mut self, pointer: &Fact) {
        if let Content::Location(location) = pointer.content
            && !std::mem::replace(&mut self.objects[location.object as usize].is_shared, true)
        {
            self.shared.push(location.object);
        }
    }

    /// The same for the pointers inside an aggregate, which itself stays as it is.
    pub fn share_contents(&mut self, aggregate: &Fact) {
        for cell in aggregate.location().map_or(0..0, |location| self.object(location).cells.clone()) {
            let content = *self.state.get(cell);
            self.share(&content);
        }
    }

    /// Stores a scalar. `step` is the constant that this adds to it, if it only does that.
    pub fn write(&mut self, location: Location, mut fact: Fact, step: Option<Content>) {
        // `*p` and `*q` may be the same object.
        if self.object(location).is_outside {
            self.forget(Source::INPUT, |object, number| object.is_outside && number != location.object);
        }
        fact.home = None;
        if location.is_summary {
            let old = *self.state.get(location.cell);
            self.join_facts(&mut fact, &old);
            if let Content::Int(int) = &mut fact.content {
                int.low = Evidence::None;
                int.high = Evidence::None;
            }
        }
        self.log(Access::Write(location.cell, step));
        self.set(location.cell, fact);
    }

    fn set(&mut self, cell: Cell, fact: Fact) {
        self.version += 1;
        self.state.is_idle = false;
        *self.state.get_mut(cell) = fact;
    }

    /// Code out of sight may have stored anything, made from `source`, in each shared object.
    pub fn forget_shared(&mut self, source: Source) {
        self.state.is_idle = false;
        self.forget(source, |_, _| true);
    }

    fn forget(&mut self, source: Source, is_affected: impl Fn(&Object, u32) -> bool) {
        // The list grows by what its objects point to.
        let mut position = 0;
        while let Some(&number) = self.shared.get(position) {
            position += 1;
            let object = &self.objects[number as usize];
            for cell in if is_affected(object, number) { object.cells.clone() } else { 0..0 } {
                let old = *self.state.get(cell);
                self.share(&old);
                self.set(cell, Fact::unknown(old.source.with(source)));
                if self.accesses.is_some() && self.forgotten.insert(cell) {
                    self.log(Access::Write(cell, None));
                }
            }
        }
        self.work += self.shared.len();
    }

    /// Makes `fact` cover `other`.
    #[inline]
    pub fn join_facts(&mut self, fact: &mut Fact, other: &Fact) {
        if (fact.location().is_some() || other.location().is_some()) && fact.content != other.content {
            self.share(fact);
            self.share(other);
        }
        fact.join(other);
    }

    /// Makes `state` cover the other path too.
    pub fn join(&mut self, state: &mut State, other: State) {
        if !other.is_reached {
            return;
        }
        if !state.is_reached {
            *state = other;
            return;
        }
        let common = state.size().min(other.size());
        let longer = if state.size() > common { &*state } else { &other };
        (common..longer.size()).for_each(|dropped| self.share(longer.get(dropped as Cell)));
        state.truncate(common);
        state.apart_from(&other).for_each(|(cell, fact)| self.join_facts(fact, other.get(cell)));
        state.is_idle &= other.is_idle;
    }

    /// Makes the current path cover the other too.
    pub fn merge(&mut self, other: State) {
        let mut state = self.leave();
        self.join(&mut state, other);
        self.state = state;
    }

    /// Ends the current path, and gives what held on it.
    pub fn leave(&mut self) -> State {
        std::mem::take(&mut self.state)
    }

    /// Makes the head of a loop cover what a round leads to, with room for later rounds. Gives whether it had to change.
    pub fn widen(&mut self, head: &mut State, next: &State, pass: u32) -> bool {
        /// Bits can take 64 passes to settle.
        const PASSES_WITH_BITS: u32 = 3;
        let mut has_changed = false;
        for (cell, fact) in head.apart_from(next) {
            let old = *fact;
            self.join_facts(fact, next.get(cell));
            match (&old.content, &mut fact.content) {
                (Content::Int(before), Content::Int(after)) if before.set != after.set => {
                    let bits = if pass < PASSES_WITH_BITS { after.set.bits.trailing() } else { KnownBits::NONE };
                    let widened = self.type_bounds(cell).and_then(|whole| widened(before, after, bits, whole));
                    fact.content = widened.map_or(Content::Unknown, Content::Int);
                    has_changed = true;
                }
                (Content::Int(_), Content::Int(_)) | (Content::Unknown, _) => {}
                (before, after) => has_changed |= before != after,
            }
            has_changed |= old.source.is_input != fact.source.is_input;
            has_changed |= old.follows_parameter != fact.follows_parameter;
            has_changed |= old.formed != fact.formed && old.formed == Formed::No;
        }
        has_changed
    }

    /// The range of the type of a variable's cell.
    fn type_bounds(&self, cell: Cell) -> Option<Bounds> {
        let after = self.objects.partition_point(|object| object.cells.start <= cell);
        let object = self.objects[..after].last().filter(|object| object.cells.contains(&cell))?;
        object.shape.leaf(cell - object.cells.start).bounds()
    }
}

/// Moves each end that has grown to the end of the type. `None` if that leaves nothing known.
fn widened(before: &Int, after: &Int, bits: KnownBits, whole: Bounds) -> Option<Int> {
    let mut int = *after;
    let mut bounds = after.bounds();
    if bounds.least < before.bounds().least {
        bounds.least = whole.least;
        int.low = Evidence::None;
    }
    if bounds.greatest > before.bounds().greatest {
        bounds.greatest = whole.greatest;
        int.high = Evidence::None;
    }
    int.set = Integers::new(bounds, bits)?;
    (int.set != Integers::within(whole)).then_some(int)
}
