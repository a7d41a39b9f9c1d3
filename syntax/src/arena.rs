//! How a tree is stored: all its nodes and tokens in one array, with no pointers and no trivia.
//!
//! So building one is a push for each element, and comparing, copying or freeing one never recurses.

use std::ops::Range;

use text_size::{TextRange, TextSize};

use crate::SyntaxKind;

/// A node or a token. Slots are most of the memory of a workspace, so they have no padding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, packed)]
pub(crate) struct Slot {
    range: TextRange,
    /// Nodes are numbered from 1, each after all that are below it. A token has 0. A leaf, which is a node of just one
    /// token, has [`LEAF`] and the kind of that.
    number: u32,
    pub kind: SyntaxKind,
}

const LEAF: u32 = !0xFF;

impl Slot {
    #[inline]
    pub fn token(kind: SyntaxKind, range: TextRange) -> Slot {
        Slot { kind, range, number: 0 }
    }

    #[inline]
    pub fn leaf(kind: SyntaxKind, token: SyntaxKind, range: TextRange) -> Slot {
        Slot { kind, range, number: LEAF | token as u32 }
    }

    #[inline]
    pub fn range(&self) -> TextRange {
        self.range
    }

    #[inline]
    pub fn is_node(&self) -> bool {
        self.number != 0
    }

    #[inline]
    pub fn is_leaf(&self) -> bool {
        self.number >= LEAF
    }

    /// It must be a leaf.
    #[inline]
    pub fn kind_of_token(&self) -> SyntaxKind {
        SyntaxKind::ALL[(self.number & !LEAF) as usize]
    }

    fn has_family(&self) -> bool {
        self.is_node() && !self.is_leaf()
    }
}

/// The children of every node.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Families {
    /// Those of the first node, then those of the second, and so on.
    slots: Vec<Slot>,
    /// By a node's number, where its children end.
    ends: Vec<u32>,
}

impl Families {
    pub fn for_tokens(count: usize) -> Self {
        let mut ends = Vec::with_capacity(count);
        ends.push(0);
        Families { slots: Vec::with_capacity(count + count / 2), ends }
    }

    /// Makes the next node.
    #[inline]
    pub fn add(&mut self, kind: SyntaxKind, range: TextRange, children: &[Slot]) -> Slot {
        self.slots.extend_from_slice(children);
        self.ends.push(self.slots.len() as u32);
        Slot { kind, range, number: self.ends.len() as u32 - 1 }
    }

    /// `node` must be one. A leaf stands for its own token.
    #[inline(always)]
    pub fn children<'a>(&'a self, node: &'a Slot) -> &'a [Slot] {
        if node.is_leaf() { std::slice::from_ref(node) } else { &self.slots[self.slots_of(node.number, node.number)] }
    }

    #[inline]
    fn slots_of(&self, first_node: u32, last_node: u32) -> Range<usize> {
        self.ends[first_node as usize - 1] as usize..self.ends[last_node as usize] as usize
    }

    /// A tree of just `node`, whose text is `text`, with offsets that count from `start`.
    pub fn extract(&self, node: Slot, text: &str, start: TextSize) -> Arena {
        if node.is_leaf() {
            let root = Slot { range: node.range() - node.range().start() + start, ..node };
            return Arena { text: text.into(), root, families: Families::for_tokens(0) };
        }
        let first_below = |node: &Slot| self.children(node).iter().copied().find(Slot::has_family);
        let first = std::iter::successors(Some(node), first_below).last().unwrap_or(node).number;
        let slots = self.slots_of(first, node.number);
        let moved = |slot: &Slot| Slot {
            kind: slot.kind,
            range: slot.range() - node.range().start() + start,
            number: if slot.has_family() { slot.number - first + 1 } else { slot.number },
        };
        let ends = self.ends[first as usize - 1..=node.number as usize].iter().map(|end| end - slots.start as u32);
        let families = Families { ends: ends.collect(), slots: self.slots[slots].iter().map(moved).collect() };
        Arena { text: text.into(), root: moved(&node), families }
    }

    pub fn kinds(&self) -> impl Iterator<Item = SyntaxKind> {
        self.slots.iter().map(|slot| slot.kind)
    }

    /// For a tree that is kept.
    pub fn shrink_to_fit(&mut self) {
        self.slots.shrink_to_fit();
        self.ends.shrink_to_fit();
    }
}

/// A tree. What lies between its tokens in the text is trivia.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Arena {
    /// All that the root covers.
    pub text: Box<str>,
    pub root: Slot,
    pub families: Families,
}

impl Arena {
    #[inline]
    pub fn slice(&self, range: TextRange) -> &str {
        let start = u32::from(self.root.range().start()) as usize;
        &self.text[usize::from(range.start()) - start..usize::from(range.end()) - start]
    }
}
