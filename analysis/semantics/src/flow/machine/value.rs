//! What the machine knows of one value.

use std::fmt;

use carbon_builtins::{FloatFormat, IntType};
use rustc_hash::FxHashMap;

use crate::base::pool::Val;

/// The number of a cell of memory.
pub(crate) type Address = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    /// As a pointer or a reference, it leads to no object that is still tracked.
    Unknown,
    /// Only in memory: code that the machine can't follow may change this cell.
    Untracked,
    /// Only in memory: this cell shows an older one, as the value of `(object, 1)` goes on referring to the object.
    Alias(Address),
    Int(i64),
    /// An integer above the greatest `i64`.
    Large(u64),
    /// An integer within these [`Ranges`].
    Range(u32),
    Bool(bool),
    /// The bits of a float of at most 64 bits.
    Float(FloatFormat, u64),
    /// Any other number or character, among the machine's wide values.
    Wide(u32),
    /// A type, a literal, the bytes of a string, or the class that an object was made as.
    Constant(Val),
    /// A pointer, a reference, or the value of an aggregate.
    Place(Address),
    Null,
}

impl Value {
    #[inline]
    pub fn from_int(int: i128) -> Option<Value> {
        i64::try_from(int).map(Value::Int).or_else(|_| u64::try_from(int).map(Value::Large)).ok()
    }

    #[inline]
    pub fn int(self) -> Option<i128> {
        match self {
            Value::Int(int) => Some(int.into()),
            Value::Large(int) => Some(int.into()),
            _ => None,
        }
    }

    pub fn is_known(self) -> bool {
        !matches!(self, Value::Unknown | Value::Range(_))
    }
}

/// An inclusive range of integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bounds {
    pub least: i128,
    pub greatest: i128,
}

impl Bounds {
    pub fn exactly(int: i128) -> Bounds {
        Bounds { least: int, greatest: int }
    }

    /// `None` for a type of more than 64 bits, whose values only the builtin registry computes with.
    pub fn of_type(ty: IntType) -> Option<Bounds> {
        let IntType::Sized { signed, width: width @ ..=64 } = ty else { return None };
        let limit = 1 << (width - u32::from(signed));
        Some(Bounds { least: if signed { -limit } else { 0 }, greatest: limit - 1 })
    }

    #[inline]
    pub fn contains(self, int: i128) -> bool {
        self.least <= int && int <= self.greatest
    }

    pub fn covers(self, other: Bounds) -> bool {
        self.contains(other.least) && self.contains(other.greatest)
    }

    pub fn hull(self, other: Bounds) -> Bounds {
        Bounds { least: self.least.min(other.least), greatest: self.greatest.max(other.greatest) }
    }

    pub fn overlap(self, other: Bounds) -> Option<Bounds> {
        let least = self.least.max(other.least);
        let greatest = self.greatest.min(other.greatest);
        (least <= greatest).then_some(Bounds { least, greatest })
    }

    /// The integer with the same low bits in the type whose range this is.
    #[inline]
    pub fn wrap(self, int: i128) -> i128 {
        (int.wrapping_sub(self.least) & (self.greatest - self.least)) + self.least
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Bounds { least, greatest } = self;
        if least == greatest { write!(f, "{least}") } else { write!(f, "{least} to {greatest}") }
    }
}

/// Where a range comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cause {
    /// A type, a mask, a remainder or a shift. Comparing against what it rules out is a mistake.
    Arithmetic,
    /// The paths that lead here. Code often tests again what those imply.
    Control,
}

#[derive(Default)]
pub(crate) struct Ranges {
    all: Vec<(Bounds, Cause)>,
    numbers: FxHashMap<(Bounds, Cause), u32>,
}

impl Ranges {
    const MAX_COUNT: usize = 1 << 16;

    pub fn value(&mut self, bounds: Bounds, cause: Cause) -> Value {
        if bounds.least == bounds.greatest {
            return Value::from_int(bounds.least).unwrap_or(Value::Unknown);
        }
        if self.all.len() == Self::MAX_COUNT {
            return Value::Unknown;
        }
        Value::Range(*self.numbers.entry((bounds, cause)).or_insert_with(|| {
            self.all.push((bounds, cause));
            self.all.len() as u32 - 1
        }))
    }

    pub fn bounds(&self, value: Value) -> Option<Bounds> {
        match value {
            Value::Range(number) => Some(self.all[number as usize].0),
            _ => value.int().map(Bounds::exactly),
        }
    }

    /// What is known of a value of the type whose range is `whole`.
    pub fn bounds_within(&self, value: Value, whole: Bounds) -> Bounds {
        self.bounds(value).unwrap_or(whole)
    }

    pub fn cause(&self, values: &[Value]) -> Cause {
        let by_control =
            |value: &Value| matches!(*value, Value::Range(it) if self.all[it as usize].1 == Cause::Control);
        if values.iter().any(by_control) { Cause::Control } else { Cause::Arithmetic }
    }

    /// Whether all that `narrow` may be, `wide` may be too.
    pub fn covers(&self, wide: Value, narrow: Value) -> bool {
        let by_bounds = || Some(self.bounds(wide)?.covers(self.bounds(narrow)?));
        wide == narrow || matches!(wide, Value::Unknown | Value::Untracked) || by_bounds() == Some(true)
    }

    /// A value that covers both.
    pub fn join(&mut self, one: Value, other: Value) -> Value {
        match (self.bounds(one), self.bounds(other)) {
            _ if self.covers(one, other) => one,
            (Some(one), Some(other)) => self.value(one.hull(other), Cause::Control),
            _ => Value::Unknown,
        }
    }
}
