//! `Copy` cursors into a tree. They know no parent, and so allocate nothing.

use std::{fmt, ptr, slice};

use text_size::{TextRange, TextSize};

use crate::{
    SyntaxKind,
    arena::{Arena, Slot},
    lexer::split_trivia,
};

/// A node of a tree. Only a root begins or ends with trivia.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    arena: &'a Arena,
    slot: &'a Slot,
}

/// A word, a literal, a symbol or trivia.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    arena: &'a Arena,
    range: TextRange,
    kind: SyntaxKind,
}

/// A child of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element<'a> {
    /// A child that has children itself.
    Node(Node<'a>),
    /// A leaf.
    Token(Token<'a>),
}

/// A token with the nodes around it.
#[derive(Clone, Debug)]
pub struct TokenAt<'a> {
    /// The token that was found.
    pub token: Token<'a>,
    /// The token's parent first, and the node that was searched last.
    pub ancestors: Vec<Node<'a>>,
}

impl<'a> Node<'a> {
    pub(crate) fn root(arena: &'a Arena) -> Self {
        Node { arena, slot: &arena.root }
    }

    /// A tree of just this node, with offsets that count from `start`.
    pub(crate) fn extract(self, start: TextSize) -> Arena {
        self.arena.families.extract(*self.slot, self.text(), start)
    }

    /// Which construct it is.
    #[inline]
    pub fn kind(self) -> SyntaxKind {
        self.slot.kind
    }

    /// Where it is written.
    #[inline]
    pub fn range(self) -> TextRange {
        self.slot.range()
    }

    /// Its source text.
    pub fn text(self) -> &'a str {
        self.arena.slice(self.range())
    }

    #[inline(always)]
    fn slots(self) -> &'a [Slot] {
        self.arena.families.children(self.slot)
    }

    /// The direct children, nodes and tokens, without trivia.
    #[inline]
    pub fn elements(self) -> Elements<'a> {
        Elements { arena: self.arena, slots: self.slots().iter(), are_of_leaf: self.slot.is_leaf() }
    }

    /// The direct child nodes.
    #[inline]
    pub fn children(self) -> impl DoubleEndedIterator<Item = Node<'a>> + Clone {
        self.elements().filter_map(Element::as_node)
    }

    /// The direct child tokens, without trivia.
    #[inline]
    pub fn child_tokens(self) -> impl DoubleEndedIterator<Item = Token<'a>> + Clone {
        self.elements().filter_map(Element::as_token)
    }

    /// The first direct child token of that kind.
    #[inline]
    pub fn child_token(self, kind: SyntaxKind) -> Option<Token<'a>> {
        self.child_tokens().find(|token| token.kind == kind)
    }

    /// All the tokens below this node in order, without trivia.
    pub fn tokens(self) -> impl Iterator<Item = Token<'a>> + Clone {
        self.walk().filter_map(Element::as_token)
    }

    /// All the tokens below this node in order. Their texts add up to the node's.
    pub fn tokens_with_trivia(self) -> impl Iterator<Item = Token<'a>> + Clone {
        let mut covered = self.range().start();
        self.tokens().map(Some).chain([None]).flat_map(move |token| {
            let next = token.map_or(TextRange::empty(self.range().end()), Token::range);
            let gap = TextRange::new(std::mem::replace(&mut covered, next.end()), next.start());
            self.trivia_in(gap).chain(token)
        })
    }

    /// `gap` must be all that lies between two tokens.
    fn trivia_in(self, gap: TextRange) -> impl Iterator<Item = Token<'a>> + Clone {
        let pieces = split_trivia(self.arena.slice(gap));
        pieces.map(move |(kind, range)| Token { arena: self.arena, range: range + gap.start(), kind })
    }

    /// All the nodes below this one, each before its children.
    pub fn descendants(self) -> impl Iterator<Item = Node<'a>> + Clone {
        self.walk().filter_map(Element::as_node)
    }

    fn walk(self) -> Walk<'a> {
        Walk { current: self.elements(), outer: Vec::new() }
    }

    /// The first token below this node, trivia aside.
    pub fn first_token(self) -> Option<Token<'a>> {
        self.elements().find_map(|element| match element {
            Element::Node(node) => node.first_token(),
            Element::Token(token) => Some(token),
        })
    }

    /// The last token below this node, trivia aside.
    pub fn last_token(self) -> Option<Token<'a>> {
        self.elements().rev().find_map(|element| match element {
            Element::Node(node) => node.last_token(),
            Element::Token(token) => Some(token),
        })
    }

    /// Whether this node is or holds a malformed, missing or skipped part. A missing `;` or bracket does not count.
    pub fn has_error(self) -> bool {
        self.kind().is_error() || self.walk().any(|element| element.kind().is_error())
    }

    /// The token, trivia included, that holds the byte at `offset`.
    pub fn token_at(self, offset: TextSize) -> Option<TokenAt<'a>> {
        let mut ancestors = vec![self];
        loop {
            match ancestors.last()?.element_at(offset)? {
                Element::Node(node) => ancestors.push(node),
                Element::Token(token) => {
                    ancestors.reverse();
                    return Some(TokenAt { token, ancestors });
                }
            }
        }
    }

    /// The child or the trivia that holds the byte at `offset`.
    fn element_at(self, offset: TextSize) -> Option<Element<'a>> {
        if !self.range().contains(offset) {
            return None;
        }
        let (before, rest) = self.split_children(offset);
        match rest.first() {
            Some(slot) if slot.range().contains(offset) => Some(Element::new(self.arena, slot, self.slot.is_leaf())),
            _ => self.trivia_between(before, rest).find(|token| token.range.contains(offset)).map(Element::Token),
        }
    }

    /// The children that end by `offset`, and the others.
    fn split_children(self, offset: TextSize) -> (&'a [Slot], &'a [Slot]) {
        let slots = self.slots();
        slots.split_at(slots.partition_point(|slot| slot.range().end() <= offset))
    }

    fn trivia_between(self, before: &[Slot], after: &[Slot]) -> impl Iterator<Item = Token<'a>> + use<'a> {
        let start = before.last().map_or(self.range().start(), |slot| slot.range().end());
        let end = after.first().map_or(self.range().end(), |slot| slot.range().start());
        self.trivia_in(TextRange::new(start, end))
    }

    /// The last token, trivia aside, that starts before `offset`.
    pub fn token_before(self, offset: TextSize) -> Option<TokenAt<'a>> {
        let mut found = self.token_at(offset.min(self.range().end()).checked_sub(1.into())?)?;
        if found.token.kind.is_trivia() {
            let (earlier, _) = found.ancestors[0].split_children(found.token.range.start());
            let previous = earlier.iter().rfind(|slot| !slot.range().is_empty())?;
            found = self.token_at(previous.range().end() - TextSize::new(1))?;
        }
        Some(found)
    }

    /// The comment lines directly above the declaration or statement that starts at `start`, somewhere below this
    /// node. Each is without its `//` and one space. A blank line ends them, and `//@` directives are left out.
    pub fn comments_before(self, start: TextSize) -> Vec<&'a str> {
        let found = start.checked_sub(1.into()).and_then(|offset| self.token_at(offset));
        let Some(found) = found.filter(|found| found.token.kind.is_trivia()) else { return Vec::new() };
        let (before, after) = found.ancestors[0].split_children(found.token.range.start());
        let earlier = found.ancestors[0].trivia_between(before, after).take_while(|it| it.range.start() < start);
        let mut trivia = Vec::from_iter(earlier).into_iter().rev().peekable();
        let mut lines = Vec::new();
        while trivia.next().is_some_and(|space| space.text().matches('\n').count() == 1) {
            let Some(comment) = trivia.next_if(|token| token.kind == SyntaxKind::Comment) else { break };
            let starts_line = |before: &Token<'_>| before.text().contains('\n') || before.range.start() == 0.into();
            if comment.range.start() > 0.into() && !trivia.peek().is_some_and(starts_line) {
                break;
            }
            let line = comment.text()[2..].trim_end();
            if !line.starts_with('@') {
                lines.push(line.strip_prefix(' ').unwrap_or(line));
            }
        }
        lines.reverse();
        lines
    }
}

impl<'a> Token<'a> {
    /// Which token it is.
    #[inline]
    pub fn kind(self) -> SyntaxKind {
        self.kind
    }

    /// Where it is written.
    #[inline]
    pub fn range(self) -> TextRange {
        self.range
    }

    /// Its spelling in the source.
    #[inline]
    pub fn text(self) -> &'a str {
        self.arena.slice(self.range)
    }
}

impl<'a> Element<'a> {
    /// The kind of the node or token.
    #[inline]
    pub fn kind(self) -> SyntaxKind {
        match self {
            Element::Node(node) => node.kind(),
            Element::Token(token) => token.kind,
        }
    }

    /// The text that it covers.
    #[inline]
    pub fn range(self) -> TextRange {
        match self {
            Element::Node(node) => node.range(),
            Element::Token(token) => token.range(),
        }
    }

    /// `None` for a token.
    #[inline]
    pub fn as_node(self) -> Option<Node<'a>> {
        if let Element::Node(node) = self { Some(node) } else { None }
    }

    /// `None` for a node.
    #[inline]
    pub fn as_token(self) -> Option<Token<'a>> {
        if let Element::Token(token) = self { Some(token) } else { None }
    }

    #[inline(always)]
    fn new(arena: &'a Arena, slot: &'a Slot, is_of_leaf: bool) -> Self {
        if is_of_leaf {
            Element::Token(Token { arena, range: slot.range(), kind: slot.kind_of_token() })
        } else if slot.is_node() {
            Element::Node(Node { arena, slot })
        } else {
            Element::Token(Token { arena, range: slot.range(), kind: slot.kind })
        }
    }
}

/// The direct children of a node.
#[derive(Clone)]
pub struct Elements<'a> {
    arena: &'a Arena,
    slots: slice::Iter<'a, Slot>,
    are_of_leaf: bool,
}

impl<'a> Iterator for Elements<'a> {
    type Item = Element<'a>;

    #[inline]
    fn next(&mut self) -> Option<Element<'a>> {
        Some(Element::new(self.arena, self.slots.next()?, self.are_of_leaf))
    }
}

impl DoubleEndedIterator for Elements<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        Some(Element::new(self.arena, self.slots.next_back()?, self.are_of_leaf))
    }
}

/// The elements below a node, in preorder.
#[derive(Clone)]
struct Walk<'a> {
    current: Elements<'a>,
    outer: Vec<Elements<'a>>,
}

impl<'a> Iterator for Walk<'a> {
    type Item = Element<'a>;

    fn next(&mut self) -> Option<Element<'a>> {
        loop {
            let Some(element) = self.current.next() else {
                self.current = self.outer.pop()?;
                continue;
            };
            if let Element::Node(node) = element {
                self.outer.push(std::mem::replace(&mut self.current, node.elements()));
            }
            return Some(element);
        }
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.slot, other.slot)
    }
}

impl Eq for Node<'_> {}

impl PartialEq for Token<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.kind, self.range) == (other.kind, other.range) && ptr::eq(self.arena, other.arena)
    }
}

impl Eq for Token<'_> {}

/// The node's source text.
impl fmt::Display for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text())
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}@{:?}", self.kind(), self.range())
    }
}

impl fmt::Debug for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}@{:?} {:?}", self.kind, self.range(), self.text())
    }
}
