//! What the survey knows of one value.

use carbon_builtins::Float;

use crate::base::ir::ExprId;
use crate::flow::domain::{Bounds, Integers};

/// The number of a name, a variable or a field. All the elements of an array share their cells.
pub(crate) type Cell = u32;

/// What in the code says that one end of a range can be reached. The end of a bare type has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Evidence {
    None,
    Constant,
    /// `n & 0x1FF`, `n % 9` or `n >> 28`.
    Mask,
    /// `if (n <= 8)`, which also makes a clamp.
    Guard,
    /// The condition of a loop.
    Loop,
}

impl Evidence {
    pub fn exists(self) -> bool {
        self != Evidence::None
    }

    /// For an end that is reached only if two others are.
    pub fn and(self, other: Evidence) -> Evidence {
        if self.exists() && other.exists() { self.max(other) } else { Evidence::None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Int {
    pub set: Integers,
    pub low: Evidence,
    pub high: Evidence,
    /// It holds because of the paths that lead here, or of what a callee does today. Code often tests that again.
    pub is_contextual: bool,
}

impl Int {
    pub fn exactly(int: i128) -> Int {
        Int { set: Integers::exactly(int), low: Evidence::Constant, high: Evidence::Constant, is_contextual: false }
    }

    /// Any value of a type.
    pub fn any(whole: Bounds) -> Int {
        Int { set: Integers::within(whole), low: Evidence::None, high: Evidence::None, is_contextual: false }
    }

    pub fn bounds(&self) -> Bounds {
        self.set.bounds
    }

    fn join(&self, other: &Int) -> Int {
        let set = self.set.join(&other.set);
        let low = |it: &Int| if it.bounds().least == set.bounds.least { it.low } else { Evidence::None };
        let high = |it: &Int| if it.bounds().greatest == set.bounds.greatest { it.high } else { Evidence::None };
        let is_contextual = self.is_contextual || other.is_contextual || self.set != other.set;
        Int { set, low: low(self).max(low(other)), high: high(self).max(high(other)), is_contextual }
    }
}

/// A part of an object that the survey tracks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Location {
    pub object: u32,
    /// Its first cell.
    pub cell: Cell,
    /// Where it is in its object, in the machine's cells. `None` behind an index that is not known.
    pub offset: Option<u32>,
    /// It is in an array, so its cells also stand for the other elements.
    pub is_summary: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    /// As a pointer or a reference, it leads to no object that the function has kept to itself.
    Unknown,
    Int(Int),
    Bool(bool),
    Float(Float),
    /// A pointer, a reference, or the value of an aggregate.
    Location(Location),
}

/// What a value is computed from, besides constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Source {
    /// A parameter, or anything else that the function doesn't decide. The machine can compute any other value.
    pub is_input: bool,
    /// A call that the survey has not followed.
    pub is_call: bool,
}

impl Source {
    pub const CONSTANTS: Source = Source { is_input: false, is_call: false };
    pub const INPUT: Source = Source { is_input: true, is_call: false };
    pub const CALL: Source = Source { is_input: false, is_call: true };

    pub fn with(self, other: Source) -> Source {
        Source { is_input: self.is_input | other.is_input, is_call: self.is_call | other.is_call }
    }
}

/// Whether a variable has been given a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Formed {
    Yes,
    OnSomePaths,
    No,
}

/// The operation that a value is the result of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Maker {
    pub id: ExprId,
    /// It may have wrapped around, or dropped a remainder.
    pub may_lose: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fact {
    pub content: Content,
    pub source: Source,
    pub formed: Formed,
    pub maker: Option<Maker>,
    /// The cell that it has just been read from, which a test of it narrows.
    pub home: Option<Cell>,
    /// On every path it is an integer that is computed from a parameter, as `n / 2 + F(3)` is. Only a survey that
    /// watches items keeps track of this.
    pub follows_parameter: bool,
}

impl Fact {
    pub const INPUT: Fact = Fact::unknown(Source::INPUT);
    pub const UNFORMED: Fact = Fact { formed: Formed::No, ..Fact::unknown(Source::CONSTANTS) };

    pub const fn new(content: Content, source: Source) -> Fact {
        Fact { content, source, formed: Formed::Yes, maker: None, home: None, follows_parameter: false }
    }

    pub const fn unknown(source: Source) -> Fact {
        Fact::new(Content::Unknown, source)
    }

    pub fn at(location: Location) -> Fact {
        Fact::new(Content::Location(location), Source::CONSTANTS)
    }

    /// What another function sees of it.
    pub fn passed_as(&self, content: Content) -> Fact {
        Fact { follows_parameter: self.is_free(), ..Fact::new(content, self.source) }
    }

    pub fn location(&self) -> Option<Location> {
        if let Content::Location(location) = self.content { Some(location) } else { None }
    }

    pub fn int(&self) -> Option<&Int> {
        if let Content::Int(int) = &self.content { Some(int) } else { None }
    }

    /// What is known of a value of the type whose range is `whole`, if it has one.
    pub fn int_within(&self, whole: Option<Bounds>) -> Option<Int> {
        self.int().copied().or_else(|| whole.map(Int::any))
    }

    pub fn single(&self) -> Option<i128> {
        self.int()?.set.single()
    }

    /// It changes with a parameter. After `n == 5`, `n` no longer does.
    pub fn is_free(&self) -> bool {
        self.follows_parameter && self.single().is_none()
    }

    /// Whether running the code could tell no more of it.
    pub fn is_free_or_known(&self) -> bool {
        self.follows_parameter || self.single().is_some()
    }

    /// Makes it cover the other too. The caller sees to the locations that this forgets.
    pub fn join(&mut self, other: &Fact) {
        match (&mut self.content, &other.content) {
            (Content::Unknown, _) => {}
            (Content::Int(one), Content::Int(other)) => *one = one.join(other),
            (one, other) if one == other => {}
            (one, _) => *one = Content::Unknown,
        }
        self.source = self.source.with(other.source);
        self.home = None;
        self.follows_parameter &= other.follows_parameter;
        if self.formed != other.formed {
            self.formed = Formed::OnSomePaths;
        }
        if self.maker != other.maker {
            self.maker = None;
        }
    }
}
