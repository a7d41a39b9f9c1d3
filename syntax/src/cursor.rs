//! `Copy` cursors into a green tree. Unlike rowan's red tree they know no parent, and so allocate nothing.

use std::{fmt, ptr};

use rowan::{GreenNodeData, GreenTokenData, NodeOrToken};
use text_size::{TextRange, TextSize};

use crate::SyntaxKind;

/// A node at a position. Only a `File` begins or ends with trivia.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    green: &'a GreenNodeData,
    offset: TextSize,
    kind: SyntaxKind,
}

/// A token at a position: a word, a literal, a symbol or trivia.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    green: &'a GreenTokenData,
    offset: TextSize,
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
    #[inline]
    pub(crate) fn new(green: &'a GreenNodeData, offset: TextSize) -> Self {
        Node { green, offset, kind: SyntaxKind::from_raw(green.kind()) }
    }

    pub(crate) fn green(self) -> &'a GreenNodeData {
        self.green
    }

    /// The same node in a larger text, of which its own begins at `offset`.
    pub fn starting_at(self, offset: TextSize) -> Self {
        Node { offset, ..self }
    }

    /// Which construct it is.
    #[inline]
    pub fn kind(self) -> SyntaxKind {
        self.kind
    }

    /// The text that it covers.
    #[inline]
    pub fn range(self) -> TextRange {
        TextRange::at(self.offset, self.green.text_len())
    }

    /// The direct children, nodes and tokens, trivia included.
    #[inline]
    pub fn elements(self) -> Elements<'a> {
        Elements { green: self.green.children(), range: self.range() }
    }

    /// The direct child nodes.
    #[inline]
    pub fn children(self) -> impl DoubleEndedIterator<Item = Node<'a>> + Clone {
        self.elements().filter_map(Element::as_node)
    }

    /// The direct child tokens, without trivia.
    #[inline]
    pub fn child_tokens(self) -> impl DoubleEndedIterator<Item = Token<'a>> + Clone {
        self.elements().filter_map(Element::as_token).filter(|token| !token.kind.is_trivia())
    }

    /// The first direct child token of that kind.
    #[inline]
    pub fn child_token(self, kind: SyntaxKind) -> Option<Token<'a>> {
        self.child_tokens().find(|token| token.kind == kind)
    }

    /// All the tokens below this node in order, without trivia.
    pub fn tokens(self) -> impl Iterator<Item = Token<'a>> + Clone {
        self.tokens_with_trivia().filter(|token| !token.kind.is_trivia())
    }

    /// All the tokens below this node in order. Their texts add up to the node's.
    pub fn tokens_with_trivia(self) -> Tokens<'a> {
        Tokens(self.walk())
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
            Element::Token(token) => Some(token).filter(|token| !token.kind.is_trivia()),
        })
    }

    /// The last token below this node, trivia aside.
    pub fn last_token(self) -> Option<Token<'a>> {
        self.elements().rev().find_map(|element| match element {
            Element::Node(node) => node.last_token(),
            Element::Token(token) => Some(token).filter(|token| !token.kind.is_trivia()),
        })
    }

    /// Whether this node is or holds a malformed, missing or skipped part. A missing `;` or bracket does not count.
    pub fn has_error(self) -> bool {
        self.kind.is_error() || self.walk().any(|element| element.kind().is_error())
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

    fn element_at(self, offset: TextSize) -> Option<Element<'a>> {
        const MAX_SCANNED: usize = 64;
        if self.green.children().len() <= MAX_SCANNED {
            return self.elements().find(|element| element.range().contains(offset));
        }
        // Only rowan's red tree offers a binary search.
        let byte = TextRange::at(offset.checked_sub(self.offset)?, TextSize::new(1));
        let found = rowan::cursor::SyntaxNode::new_root(self.green.to_owned()).child_or_token_at_range(byte)?;
        Some(Element::new(self.green.children().nth(found.index())?, self.offset + found.text_range().start()))
    }

    /// The last token, trivia aside, that starts before `offset`.
    pub fn token_before(self, offset: TextSize) -> Option<TokenAt<'a>> {
        let mut found = self.token_at(offset.min(self.range().end()).checked_sub(1.into())?)?;
        if found.token.kind.is_trivia() {
            let mut earlier = found.ancestors[0].elements().rev().filter(|element| element.range().start() < offset);
            let previous = earlier.find(|element| !element.kind().is_trivia() && !element.range().is_empty())?;
            found = self.token_at(previous.range().end() - TextSize::new(1))?;
        }
        Some(found)
    }

    /// The comment lines directly above the declaration or statement that starts at `start`, somewhere below this
    /// node. Each is without its `//` and one space. A blank line ends them, and `//@` directives are left out.
    pub fn comments_before(self, start: TextSize) -> Vec<&'a str> {
        let Some(found) = start.checked_sub(1.into()).and_then(|offset| self.token_at(offset)) else {
            return Vec::new();
        };
        let earlier = found.ancestors[0].elements().rev().skip_while(|element| element.range().start() >= start);
        let mut trivia = earlier.map_while(Element::as_token).take_while(|token| token.kind.is_trivia()).peekable();
        let mut lines = Vec::new();
        while trivia.next().is_some_and(|space| space.text().matches('\n').count() == 1) {
            let Some(comment) = trivia.next_if(|token| token.kind == SyntaxKind::Comment) else { break };
            let starts_line = |before: &Token<'_>| before.text().contains('\n') || before.offset == 0.into();
            if comment.offset > 0.into() && !trivia.peek().is_some_and(starts_line) {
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
        TextRange::at(self.offset, self.green.text_len())
    }

    /// Its spelling in the source.
    #[inline]
    pub fn text(self) -> &'a str {
        self.green.text()
    }
}

impl<'a> Element<'a> {
    /// The kind of the node or token.
    #[inline]
    pub fn kind(self) -> SyntaxKind {
        match self {
            Element::Node(node) => node.kind,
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

    #[inline]
    fn new(green: NodeOrToken<&'a GreenNodeData, &'a GreenTokenData>, offset: TextSize) -> Self {
        match green {
            NodeOrToken::Node(green) => Element::Node(Node::new(green, offset)),
            NodeOrToken::Token(green) => {
                Element::Token(Token { green, offset, kind: SyntaxKind::from_raw(green.kind()) })
            }
        }
    }
}

/// The direct children of a node.
#[derive(Clone)]
pub struct Elements<'a> {
    green: rowan::Children<'a>,
    /// What the children not yet yielded cover.
    range: TextRange,
}

impl<'a> Iterator for Elements<'a> {
    type Item = Element<'a>;

    #[inline]
    fn next(&mut self) -> Option<Element<'a>> {
        let element = Element::new(self.green.next()?, self.range.start());
        self.range = TextRange::new(element.range().end(), self.range.end());
        Some(element)
    }
}

impl DoubleEndedIterator for Elements<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        let green = self.green.next_back()?;
        self.range = TextRange::new(self.range.start(), self.range.end() - green.text_len());
        Some(Element::new(green, self.range.end()))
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

/// The tokens below a node, trivia included.
#[derive(Clone)]
pub struct Tokens<'a>(Walk<'a>);

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.0.find_map(Element::as_token)
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.offset == other.offset && ptr::eq(self.green, other.green)
    }
}

impl Eq for Node<'_> {}

impl PartialEq for Token<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.offset == other.offset && ptr::eq(self.green, other.green)
    }
}

impl Eq for Token<'_> {}

/// The node's source text.
impl fmt::Display for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tokens_with_trivia().try_for_each(|token| f.write_str(token.text()))
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}@{:?}", self.kind, self.range())
    }
}

impl fmt::Debug for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}@{:?} {:?}", self.kind, self.range(), self.text())
    }
}
