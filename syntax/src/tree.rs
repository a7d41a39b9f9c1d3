//! Parsed trees, and the functions that make them.

use std::sync::Arc;

use text_size::TextSize;

use crate::{
    Node, SyntaxError, SyntaxKind,
    arena::Arena,
    ast::{self, AstNode},
    block_comments, brackets, grammar,
    lexer::{self, Scope},
    parser::Parser,
};

#[derive(Debug, PartialEq, Eq)]
struct Parsed {
    arena: Arena,
    errors: Vec<SyntaxError>,
}

macro_rules! tree {
    ($(#[$doc:meta])* $name:ident, $root:ident: $view:ident) => {
        $(#[$doc])*
        ///
        /// A clone is cheap, and so is comparing a tree with its clone.
        // `Arc` compares pointers first when its content is `Eq`.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct $name(Arc<Parsed>);

        impl $name {
            pub(crate) fn new(arena: Arena, mut errors: Vec<SyntaxError>) -> Self {
                errors.sort_by_key(|error| error.range.start());
                Self(Arc::new(Parsed { arena, errors }))
            }

            /// The root, as an untyped node.
            pub fn node(&self) -> Node<'_> {
                Node::root(&self.0.arena)
            }

            /// The root, as its typed view.
            pub fn $root(&self) -> ast::$view<'_> {
                ast::$view::cast(self.node()).expect("the parser always builds this root")
            }

            /// The errors of all dialects, in source order.
            pub fn errors(&self) -> &[SyntaxError] {
                &self.0.errors
            }
        }
    };
}

tree! {
    /// A whole file.
    FileTree, file: File
}

tree! {
    /// A file in which each function body that no other declaration can depend on is replaced by `{}`, with the errors
    /// outside those bodies. Its offsets are those of the text so shortened.
    Outline, file: File
}

tree! {
    /// One function body. Its offsets count from its `{`.
    BodyTree, block: Block
}

tree! {
    /// An expression of an outline, which stays equal when it moves. Its offsets count from its start, and its errors
    /// stay with the outline.
    ExprTree, expr: Expr
}

impl Outline {
    /// How many nodes or tokens it has of each of these kinds.
    pub fn counts<const N: usize>(&self, kinds: [SyntaxKind; N]) -> [usize; N] {
        let mut counts = [0u32; 256];
        self.0.arena.families.kinds().for_each(|kind| counts[kind as usize] += 1);
        kinds.map(|kind| counts[kind as usize] as usize)
    }
}

impl FileTree {
    /// The same tree as part of a larger text, in which its own begins at `start`.
    pub fn starting_at(&self, start: TextSize) -> FileTree {
        let moved = |error: &SyntaxError| SyntaxError { range: error.range + start, ..error.clone() };
        FileTree::new(self.node().extract(start), self.errors().iter().map(moved).collect())
    }
}

impl ExprTree {
    /// A tree of just this expression.
    pub fn detach(expr: ast::Expr<'_>) -> ExprTree {
        ExprTree::new(expr.node().extract(0.into()), Vec::new())
    }
}

/// Parses a file, bodies and all.
pub fn parse_file(text: &str) -> FileTree {
    let mut lexed = lexer::lex(text, Scope::File);
    brackets::pair_in_file(text, &mut lexed);
    let output = grammar::file(Parser::new(text, &lexed.tokens));
    lexed.errors.extend(output.errors);
    if lexed.has_block_comments {
        lexed.errors.extend(block_comments::errors(&output.arena));
    }
    FileTree::new(output.arena, lexed.errors)
}

/// Parses the text of a [`Body`](crate::Body), from its `{` to its `}`.
pub fn parse_body(text: &str) -> BodyTree {
    let mut lexed = lexer::lex(text, Scope::Body);
    brackets::pair_in_body(text, &mut lexed);
    let output = grammar::body(Parser::new(text, &lexed.tokens));
    lexed.errors.extend(output.errors);
    if lexed.has_block_comments {
        lexed.errors.extend(block_comments::errors(&output.arena));
    }
    BodyTree::new(output.arena, lexed.errors)
}

/// The lexical and bracket errors of a file, in source order.
pub fn lex_errors(text: &str) -> Vec<SyntaxError> {
    let mut lexed = lexer::lex(text, Scope::File);
    brackets::pair_in_file(text, &mut lexed);
    lexed.errors.sort_by_key(|error| error.range.start());
    lexed.errors
}
