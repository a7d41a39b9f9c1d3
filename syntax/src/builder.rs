//! Builds a tree bottom-up from a stack of children.

use text_size::{TextRange, TextSize};

use crate::{
    SyntaxKind,
    arena::{Arena, Families, Slot},
};

/// Where a node will start. One mark can be finished again and again, to wrap what it made before.
#[derive(Clone, Copy)]
pub(crate) struct Mark(usize);

/// It takes offsets of the whole text. Those of the tree leave out what has been cut.
pub(crate) struct Builder<'a> {
    text: &'a str,
    /// The elements that have no parent yet.
    stack: Vec<Slot>,
    families: Families,
    /// The tree's text up to the end of the last cut.
    before_cut: String,
    /// The length of all cuts.
    removed: TextSize,
}

impl<'a> Builder<'a> {
    pub fn new(text: &'a str, token_count: usize) -> Self {
        let families = Families::for_tokens(token_count);
        Builder { text, stack: Vec::with_capacity(64), families, before_cut: String::new(), removed: 0.into() }
    }

    #[inline]
    pub fn mark(&self) -> Mark {
        Mark(self.stack.len())
    }

    #[inline]
    fn in_tree(&self, range: TextRange) -> TextRange {
        TextRange::new(range.start() - self.removed, range.end() - self.removed)
    }

    /// Where the last element ends in the tree.
    #[inline]
    fn end(&self) -> TextSize {
        self.stack.last().map_or(0.into(), |last| last.range().end())
    }

    #[inline]
    pub fn token(&mut self, kind: SyntaxKind, range: TextRange) {
        self.stack.push(Slot::token(kind, self.in_tree(range)));
    }

    /// Adds a token without text, directly after the last element.
    #[cold]
    pub fn empty_token(&mut self, kind: SyntaxKind) {
        self.stack.push(Slot::token(kind, TextRange::empty(self.end())));
    }

    /// Adds a node that holds one token.
    #[inline]
    pub fn leaf(&mut self, node: SyntaxKind, token: SyntaxKind, range: TextRange) {
        self.stack.push(Slot::leaf(node, token, self.in_tree(range)));
    }

    /// Leaves text out of the tree, after the last element.
    pub fn cut(&mut self, range: TextRange) {
        self.before_cut.push_str(&self.text[self.end_of_cut()..range.start().into()]);
        self.removed += range.len();
    }

    fn end_of_cut(&self) -> usize {
        self.before_cut.len() + usize::from(self.removed)
    }

    /// Wraps what was added since `mark`.
    #[inline]
    pub fn finish(&mut self, mark: Mark, kind: SyntaxKind) {
        let children = &self.stack[mark.0..];
        let end = self.end();
        let range = TextRange::new(children.first().map_or(end, |first| first.range().start()), end);
        let node = self.families.add(kind, range, children);
        self.stack.truncate(mark.0);
        self.stack.push(node);
    }

    /// The node that was finished last, in offsets of the whole text, if it holds no cut and nothing has followed it.
    pub fn last_node(&self) -> Option<Arena> {
        let node = *self.stack.last().filter(|last| last.is_node())?;
        let range = node.range() + self.removed;
        let is_whole = usize::from(range.start()) >= self.end_of_cut();
        is_whole.then(|| self.families.extract(node, &self.text[range], range.start()))
    }

    pub fn finish_root(mut self, kind: SyntaxKind) -> Arena {
        let text = [&self.before_cut, &self.text[self.end_of_cut()..]].concat();
        let root = self.families.add(kind, TextRange::up_to(TextSize::of(&text)), &self.stack);
        Arena { text: text.into(), root, families: self.families }
    }
}
