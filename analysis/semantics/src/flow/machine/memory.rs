//! The machine's memory: a stack of cells whose changes can be undone.
//!
//! An object is tracked until its address reaches something unknown. From then on it reads as unknown, so that code
//! which the machine can't follow never has to be accounted for.

use rustc_hash::FxHashMap;

use super::value::{Address, Ranges, Value};

const FIRST_STATIC: Address = 1 << 31;

#[derive(Default)]
pub(super) struct Memory {
    cells: Vec<Value>,
    /// The values of global constants. They never change, and their addresses begin at `FIRST_STATIC`.
    statics: Vec<Value>,
    /// The start and the end of each object, in order.
    objects: Vec<(Address, Address)>,
    /// So many of the first objects are known to be no longer tracked.
    lost_objects: usize,
    /// The earlier values of the cells that have been written.
    trail: Vec<(Address, Value)>,
    /// Only the cells below this are in the trail. The others are newer than the latest checkpoint.
    floor: Address,
    /// The lowest object that has stopped being tracked since the latest watch began.
    lowest_lost: Option<Address>,
}

/// A state to return to. Each is closed before the one that came before it.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    trail: usize,
    pub top: Address,
    outer_floor: Address,
}

/// The cells that differ from a checkpoint.
pub(super) type Changes = FxHashMap<Address, Value>;

impl Memory {
    #[inline]
    pub fn top(&self) -> Address {
        self.cells.len() as Address
    }

    /// In cells.
    #[inline]
    pub fn usage(&self) -> usize {
        self.cells.len() + self.statics.len() + self.trail.len()
    }

    pub fn add_static(&mut self, cells: Vec<Value>) -> Address {
        let start = FIRST_STATIC + self.statics.len() as Address;
        self.statics.extend(cells);
        start
    }

    /// Cells that nothing can point to.
    #[inline]
    pub fn push_slots(&mut self, count: u32) -> Address {
        let start = self.top();
        self.cells.resize((start + count) as usize, Value::Unknown);
        start
    }

    #[inline]
    pub fn allocate(&mut self, size: u32) -> Address {
        let start = self.push_slots(size);
        self.objects.push((start, start + size));
        start
    }

    #[inline]
    pub fn release(&mut self, top: Address) {
        self.cells.truncate(top as usize);
        while self.objects.last().is_some_and(|&(start, _)| start >= top) {
            self.objects.pop();
            self.lost_objects = self.lost_objects.min(self.objects.len());
        }
    }

    pub fn is_released(&self, address: Address) -> bool {
        (self.top()..FIRST_STATIC).contains(&address)
    }

    #[inline]
    pub fn slot(&self, address: Address) -> Value {
        self.cells[address as usize]
    }

    /// Needs no undoing, because a name is bound before each use.
    #[inline]
    pub fn bind(&mut self, address: Address, value: Value) {
        self.cells[address as usize] = value;
    }

    /// A dangling pointer may lead past the top.
    #[inline]
    pub fn read(&self, address: Address) -> Value {
        match self.cells.get(address as usize) {
            Some(Value::Untracked | Value::Unformed) => Value::Unknown,
            Some(&Value::Alias(older)) => self.read_alias(older),
            Some(&value) => value,
            None => self.statics.get(address.wrapping_sub(FIRST_STATIC) as usize).copied().unwrap_or(Value::Unknown),
        }
    }

    pub fn is_unformed(&self, address: Address) -> bool {
        self.cells.get(address as usize) == Some(&Value::Unformed)
    }

    #[cold]
    fn read_alias(&self, address: Address) -> Value {
        self.read(address)
    }

    #[cold]
    fn write_alias(&mut self, address: Address, value: Value) {
        self.write(address, value);
    }

    #[inline]
    pub fn write(&mut self, address: Address, value: Value) {
        match self.cells.get_mut(address as usize) {
            None | Some(Value::Untracked) => self.lose(value),
            Some(&mut Value::Alias(older)) => self.write_alias(older, value),
            Some(cell) => {
                if address < self.floor {
                    self.trail.push((address, *cell));
                }
                *cell = value;
            }
        }
    }

    pub fn copy(&mut self, source: Value, target: Value, size: u32) {
        match (source, target) {
            (Value::Place(source), Value::Place(target)) => {
                (0..size).for_each(|offset| self.write(target + offset, self.read(source + offset)));
            }
            (_, Value::Place(target)) => (0..size).for_each(|offset| self.write(target + offset, Value::Unknown)),
            _ => self.lose_contents(source, size),
        }
    }

    /// Makes a new object's cells show those of the source. A source that is newer still can't change any more.
    pub fn view(&mut self, source: Value, target: Value, size: u32) {
        let (Value::Place(from), Value::Place(to)) = (source, target) else { return self.copy(source, target, size) };
        if from + size > to {
            return self.copy(source, target, size);
        }
        for offset in 0..size {
            let cell = from + offset;
            let oldest = if let Value::Alias(older) = self.cells[cell as usize] { older } else { cell };
            self.write(to + offset, Value::Alias(oldest));
        }
    }

    /// Stops tracking what the value points to, and what can be reached from there.
    #[inline]
    pub fn lose(&mut self, value: Value) {
        if let Value::Place(address) = value {
            self.lose_object(address);
        }
    }

    /// The same for the pointers inside an aggregate, which itself stays as it is.
    pub fn lose_contents(&mut self, aggregate: Value, size: u32) {
        if let Value::Place(start) = aggregate {
            (start..start + size).for_each(|address| self.lose(self.read(address)));
        }
    }

    /// A pointer that is moved out of its object, or by an unknown distance, may lead to any part of it.
    /// With `may_reach_end`, it can be just past the object, as that of an empty slice is.
    pub fn moved_within_object(&mut self, pointer: Value, cells: Option<i128>, may_reach_end: bool) -> Value {
        let Value::Place(address) = pointer else { return Value::Unknown };
        let moved = cells.and_then(|cells| Address::try_from(i128::from(address) + cells).ok());
        match moved.zip(self.object_at(address)) {
            Some((moved, (start, end))) if (start..end + Address::from(may_reach_end)).contains(&moved) => {
                Value::Place(moved)
            }
            _ => {
                self.lose_object(address);
                Value::Unknown
            }
        }
    }

    fn object_at(&self, address: Address) -> Option<(Address, Address)> {
        let after = self.objects.partition_point(|&(start, _)| start <= address);
        self.objects[..after].last().copied().filter(|&(_, end)| address < end)
    }

    fn lose_object(&mut self, address: Address) {
        let mut pending = vec![address];
        while let Some(address) = pending.pop() {
            let Some((start, end)) = self.object_at(address) else { continue };
            if self.cells[address as usize] == Value::Untracked {
                continue;
            }
            self.lowest_lost = Some(self.lowest_lost.map_or(start, |lowest| lowest.min(start)));
            for cell in &mut self.cells[start as usize..end as usize] {
                if let Value::Place(inner) | Value::Alias(inner) = std::mem::replace(cell, Value::Untracked) {
                    pending.push(inner);
                }
            }
        }
    }

    pub fn lose_everything(&mut self) {
        for index in std::mem::replace(&mut self.lost_objects, self.objects.len())..self.objects.len() {
            self.lose_object(self.objects[index].0);
        }
    }

    /// Runs of code are nested, so each puts back what it was given with [`Memory::end_watch`].
    pub fn watch_losses(&mut self) -> Option<Address> {
        self.lowest_lost.take()
    }

    /// Whether an object below `top` has been lost since the watch began.
    pub fn end_watch(&mut self, outer: Option<Address>, top: Address) -> bool {
        let inner = self.lowest_lost;
        self.lowest_lost = inner.into_iter().chain(outer).min();
        inner.is_some_and(|lowest| lowest < top)
    }

    pub fn checkpoint(&mut self) -> Checkpoint {
        let top = self.top();
        Checkpoint { trail: self.trail.len(), top, outer_floor: std::mem::replace(&mut self.floor, top) }
    }

    /// Keeps what has changed.
    pub fn close(&mut self, checkpoint: Checkpoint) {
        self.floor = checkpoint.outer_floor;
        if self.floor == 0 {
            self.trail.clear();
        }
    }

    pub fn changes(&self, checkpoint: Checkpoint) -> Changes {
        let written = self.trail[checkpoint.trail..].iter().filter(|&&(address, _)| address < checkpoint.top);
        written.map(|&(address, _)| (address, self.read(address))).collect()
    }

    /// Returns to the checkpoint, which stays open. What is no longer tracked stays so.
    pub fn undo(&mut self, checkpoint: Checkpoint) {
        self.floor = 0;
        while self.trail.len() > checkpoint.trail {
            if let Some((address, earlier)) = self.trail.pop().filter(|&(address, _)| address < checkpoint.top) {
                self.write(address, earlier);
            }
        }
        self.floor = checkpoint.top;
        self.release(checkpoint.top);
    }

    /// Moves from a checkpoint's state to one that covers each of the paths that set out from it.
    pub fn merge(&mut self, paths: &[Changes], ranges: &mut Ranges) {
        let mut addresses: Vec<_> = paths.iter().flat_map(Changes::keys).copied().collect();
        addresses.sort_unstable();
        addresses.dedup();
        for address in addresses {
            let unchanged = self.read(address);
            let mut values = paths.iter().map(|path| path.get(&address).copied().unwrap_or(unchanged));
            let first = values.next().unwrap_or(unchanged);
            let joined = values.fold(first, |one, other| self.join(one, other, ranges));
            self.write(address, joined);
        }
    }

    pub fn join(&mut self, one: Value, other: Value, ranges: &mut Ranges) -> Value {
        if one != other {
            self.lose(one);
            self.lose(other);
        }
        ranges.join(one, other)
    }
}
