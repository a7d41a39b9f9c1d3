//! What the machine knows of one value.

use carbon_builtins::FloatFormat;
use rustc_hash::FxHashMap;

use crate::base::pool::Val;
use crate::flow::domain::{Bounds, Integers};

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
    /// What a variable holds before it is assigned. It reads as unknown.
    Unformed,
    Int(i64),
    /// An integer above the greatest `i64`.
    Large(u64),
    /// An integer within these [`Ranges`].
    Range(u32),
    Bool(bool),
    /// A float of at most 64 bits.
    Float {
        format: FloatFormat,
        exact: ExactId,
        bits: u64,
    },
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
        !matches!(self, Value::Unknown | Value::Unformed | Value::Range(_))
    }
}

/// Which of a run's exact values a float stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ExactId(pub u32);

impl ExactId {
    /// It stands for just what it stores.
    pub const ITSELF: ExactId = ExactId(u32::MAX);
    /// What it stands for is not known.
    pub const LOST: ExactId = ExactId(u32::MAX - 1);
}

/// The sets that [`Value::Range`] numbers.
#[derive(Default)]
pub(crate) struct Ranges {
    all: Vec<Integers>,
    numbers: FxHashMap<Integers, u32>,
}

impl Ranges {
    const MAX_COUNT: usize = 1 << 16;

    pub fn value(&mut self, set: Integers) -> Value {
        if let Some(int) = set.single() {
            return Value::from_int(int).unwrap_or(Value::Unknown);
        }
        if self.all.len() == Self::MAX_COUNT {
            return Value::Unknown;
        }
        Value::Range(*self.numbers.entry(set).or_insert_with(|| {
            self.all.push(set);
            self.all.len() as u32 - 1
        }))
    }

    pub fn integers(&self, value: Value) -> Option<Integers> {
        match value {
            Value::Range(number) => Some(self.all[number as usize]),
            _ => value.int().map(Integers::exactly),
        }
    }

    pub fn bounds(&self, value: Value) -> Option<Bounds> {
        Some(self.integers(value)?.bounds)
    }

    /// What is known of a value of the type whose range is `whole`, if it has one.
    pub fn within(&self, value: Value, whole: Option<Bounds>) -> Option<Integers> {
        self.integers(value).or_else(|| whole.map(Integers::within))
    }

    /// A value that covers both.
    pub fn join(&mut self, one: Value, other: Value) -> Value {
        match (one, other, self.integers(one), self.integers(other)) {
            _ if one == other => one,
            (Value::Untracked, ..) => one,
            (Value::Float { format, bits, .. }, Value::Float { bits: other_bits, .. }, ..) if bits == other_bits => {
                Value::Float { format, exact: ExactId::LOST, bits }
            }
            (.., Some(wide), Some(narrow)) if wide.covers(&narrow) => one,
            (.., Some(one), Some(other)) => self.value(one.join(&other)),
            _ => Value::Unknown,
        }
    }
}
