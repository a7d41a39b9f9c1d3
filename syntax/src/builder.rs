//! Builds green trees bottom-up from a stack of children.

use std::cell::Cell;

use rowan::{GreenNode, GreenToken, NodeOrToken};

use crate::{SyntaxKind, lexer::BYTE_ORDER_MARK};

const CACHE_SLOTS: usize = 1 << 11;
const MAX_CACHED_LEN: usize = 40;

/// Elements that trees share. Each thread has its own, so that threads don't contend for reference counts.
struct Shared {
    space: GreenToken,
    /// By kind.
    fixed: Vec<Option<GreenToken>>,
    /// Recent tokens by the hash of their text, each with the leaf node that last wrapped it.
    recent: Vec<Option<(GreenToken, Option<GreenNode>)>>,
}

thread_local! {
    static SHARED: Cell<Option<Shared>> = const { Cell::new(None) };
}

impl Shared {
    fn new() -> Self {
        let fixed_token = |kind: &SyntaxKind| kind.fixed_text().map(|text| GreenToken::new(kind.to_raw(), text));
        Shared {
            space: GreenToken::new(SyntaxKind::Whitespace.to_raw(), " "),
            fixed: SyntaxKind::ALL.iter().map(fixed_token).collect(),
            recent: vec![None; CACHE_SLOTS],
        }
    }

    #[inline]
    fn recent(&mut self, kind: SyntaxKind, text: &str) -> &mut (GreenToken, Option<GreenNode>) {
        let hash = text.bytes().take(MAX_CACHED_LEN).fold(0u32, |hash, byte| hash.wrapping_mul(31) ^ u32::from(byte));
        let slot = &mut self.recent[(hash.wrapping_mul(0x9E37_79B1) >> 16) as usize % CACHE_SLOTS];
        slot.take_if(|(token, _)| token.kind() != kind.to_raw() || token.text() != text);
        slot.get_or_insert_with(|| (GreenToken::new(kind.to_raw(), text), None))
    }
}

/// Where a node will start. One mark can be finished again and again, to wrap what it made before.
#[derive(Clone, Copy)]
pub(crate) struct Mark(usize);

pub(crate) struct Builder {
    stack: Vec<NodeOrToken<GreenNode, GreenToken>>,
    shared: Shared,
}

impl Builder {
    pub fn new() -> Self {
        Builder { stack: Vec::with_capacity(64), shared: SHARED.take().unwrap_or_else(Shared::new) }
    }

    #[inline]
    pub fn mark(&self) -> Mark {
        Mark(self.stack.len())
    }

    #[inline]
    pub fn token(&mut self, kind: SyntaxKind, text: &str) {
        let token = match &self.shared.fixed[kind as usize] {
            Some(fixed) => fixed.clone(),
            None if text.len() > MAX_CACHED_LEN => GreenToken::new(kind.to_raw(), text),
            None => self.shared.recent(kind, text).0.clone(),
        };
        self.stack.push(token.into());
    }

    /// Adds a token whose text is not the usual one of its kind.
    #[cold]
    pub fn respelled_token(&mut self, kind: SyntaxKind, text: &str) {
        self.stack.push(GreenToken::new(kind.to_raw(), text).into());
    }

    /// Adds a node that holds one token.
    #[inline]
    pub fn leaf(&mut self, node: SyntaxKind, token: SyntaxKind, text: &str) {
        let wrap = |token: GreenToken| GreenNode::new(node.to_raw(), [token.into()]);
        let leaf = if text.len() > MAX_CACHED_LEN {
            wrap(GreenToken::new(token.to_raw(), text))
        } else {
            let (token, leaf) = self.shared.recent(token, text);
            leaf.take_if(|leaf| leaf.kind() != node.to_raw());
            leaf.get_or_insert_with(|| wrap(token.clone())).clone()
        };
        self.stack.push(leaf.into());
    }

    /// Adds the text between two tokens.
    #[inline]
    pub fn trivia(&mut self, text: &str) {
        match text {
            "" => {}
            " " => self.stack.push(self.shared.space.clone().into()),
            _ => self.longer_trivia(text),
        }
    }

    fn longer_trivia(&mut self, mut text: &str) {
        let mut may_nest = true;
        while !text.is_empty() {
            let (kind, len) = if text.starts_with("/*") {
                (SyntaxKind::Comment, crate::block_comments::len(text, &mut may_nest).unwrap_or(text.len()))
            } else if text.starts_with('/') {
                let line = text.split('\n').next().unwrap_or(text);
                (SyntaxKind::Comment, line.trim_end_matches('\r').len())
            } else if text.starts_with(BYTE_ORDER_MARK) {
                (SyntaxKind::ByteOrderMark, BYTE_ORDER_MARK.len())
            } else {
                (SyntaxKind::Whitespace, text.bytes().position(|byte| byte == b'/').unwrap_or(text.len()))
            };
            self.token(kind, &text[..len]);
            text = &text[len..];
        }
    }

    /// Wraps what was added since `mark`, leaving leading trivia outside.
    #[inline]
    pub fn finish(&mut self, mark: Mark, kind: SyntaxKind) {
        let is_trivia = |element: &&NodeOrToken<GreenNode, GreenToken>| {
            element.as_token().is_some_and(|token| SyntaxKind::from_raw(token.kind()).is_trivia())
        };
        let start = mark.0 + self.stack[mark.0..].iter().take_while(is_trivia).count();
        let node = GreenNode::new(kind.to_raw(), self.stack.drain(start..));
        self.stack.push(node.into());
    }

    /// The node that was finished last, if nothing has been added since.
    pub fn last_node(&self) -> Option<&GreenNode> {
        self.stack.last()?.as_node()
    }

    pub fn finish_root(self, kind: SyntaxKind) -> GreenNode {
        SHARED.set(Some(self.shared));
        GreenNode::new(kind.to_raw(), self.stack)
    }
}
