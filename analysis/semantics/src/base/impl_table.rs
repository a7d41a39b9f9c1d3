//! The impls of one interface, indexed so that a lookup passes over those of other types and other arguments.

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use crate::base::entity::Impl;
use crate::base::pool::{EntityId, Head, Pool, Val};

/// A table of fewer impls is scanned.
const MIN_INDEXED: usize = 32;

/// As much of a type or an argument as tells it apart from most others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Shape {
    Concrete(Val, Option<EntityId>),
    /// A class with symbolic arguments.
    Class(EntityId),
    Unknown,
}

/// The shapes of an impl's type, and of its interface's first argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shapes([Shape; 2]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Query {
    pub shapes: Shapes,
    /// It also wants the impls that would apply only once its own parameters have arguments.
    pub wants_rivals: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Bucket {
    Exactly(Val),
    ConcreteOf(EntityId),
    SymbolicOf(EntityId),
    Unknown,
}

type Buckets = SmallVec<[Bucket; 3]>;

impl Shapes {
    pub(crate) fn of(pool: &Pool, self_type: Val, interface: Val) -> Shapes {
        let shape = |val: Val| {
            let class = if let Head::Class(class) = *pool.head(val) { Some(class) } else { None };
            if val.is_concrete() { Shape::Concrete(val, class) } else { class.map_or(Shape::Unknown, Shape::Class) }
        };
        Shapes([shape(self_type), pool.operands(interface).first().map_or(Shape::Unknown, |&first| shape(first))])
    }
}

impl Shape {
    fn homes(self) -> Buckets {
        match self {
            Shape::Concrete(val, class) => {
                class.map(Bucket::ConcreteOf).into_iter().chain([Bucket::Exactly(val)]).collect()
            }
            Shape::Class(class) => smallvec![Bucket::SymbolicOf(class)],
            Shape::Unknown => smallvec![Bucket::Unknown],
        }
    }

    /// Where the impls are that a query of this shape wants. `None` for everywhere.
    fn wanted(self, wants_rivals: bool) -> Option<Buckets> {
        let (concrete, class) = match self {
            Shape::Concrete(val, class) => (Some(Bucket::Exactly(val)), class),
            Shape::Class(class) => (wants_rivals.then_some(Bucket::ConcreteOf(class)), Some(class)),
            Shape::Unknown if wants_rivals => return None,
            Shape::Unknown => (None, None),
        };
        Some([concrete, class.map(Bucket::SymbolicOf), Some(Bucket::Unknown)].into_iter().flatten().collect())
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct ImplTable<T> {
    /// In the order of their declarations. An impl's type and interface never change.
    pub entries: Vec<(T, Impl)>,
    shapes: Vec<Shapes>,
    /// Positions in `entries`, by which of the two shapes is in which bucket.
    index: FxHashMap<(usize, Bucket), SmallVec<[u32; 2]>>,
}

impl<T> Default for ImplTable<T> {
    fn default() -> Self {
        ImplTable { entries: Vec::new(), shapes: Vec::new(), index: FxHashMap::default() }
    }
}

impl<T> ImplTable<T> {
    pub(crate) fn push(&mut self, pool: &Pool, tag: T, header: Impl) {
        self.entries.push((tag, header));
        self.shapes.push(Shapes::of(pool, header.self_type, header.interface));
        let count = self.shapes.len();
        if count >= MIN_INDEXED {
            for position in if count == MIN_INDEXED { 0 } else { count - 1 }..count {
                for (side, shape) in self.shapes[position].0.into_iter().enumerate() {
                    for home in shape.homes() {
                        self.index.entry((side, home)).or_default().push(position as u32);
                    }
                }
            }
        }
    }

    /// In order, those whose shapes suit the query.
    pub(crate) fn select(&self, query: Query) -> impl Iterator<Item = &(T, Impl)> {
        let wanted = query.shapes.0.map(|shape| shape.wanted(query.wants_rivals));
        let lists = |side: usize| -> Option<SmallVec<[_; 3]>> {
            if self.index.is_empty() {
                return None;
            }
            let buckets = wanted[side].as_ref()?;
            Some(buckets.iter().filter_map(|&bucket| self.index.get(&(side, bucket))).collect())
        };
        let shortest = (0..2).filter_map(lists).min_by_key(|lists| lists.iter().map(|it| it.len()).sum::<usize>());
        let mut positions: SmallVec<[u32; MIN_INDEXED]> = match shortest {
            Some(lists) => lists.into_iter().flatten().copied().collect(),
            None => (0..self.entries.len() as u32).collect(),
        };
        let suits = |(shape, wanted): (&Shape, &Option<Buckets>)| {
            wanted.as_ref().is_none_or(|buckets| shape.homes().iter().any(|home| buckets.contains(home)))
        };
        positions.retain(|position| self.shapes[*position as usize].0.iter().zip(&wanted).all(suits));
        positions.sort_unstable();
        positions.into_iter().map(|position| &self.entries[position as usize])
    }
}
