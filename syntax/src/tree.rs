//! Parsed trees, and the functions that make them.

use std::sync::Arc;

use rowan::GreenNode;

use crate::{
    Node, SyntaxError,
    ast::{self, AstNode},
    block_comments, brackets, grammar,
    lexer::{self, Scope},
    parser::Parser,
};

#[derive(Debug, PartialEq, Eq)]
struct Parsed {
    green: GreenNode,
    errors: Vec<SyntaxError>,
    is_deep: bool,
}

impl Drop for Parsed {
    fn drop(&mut self) {
        if !self.is_deep {
            return;
        }
        // Each node's children are held while it is freed, so nothing recurses.
        let leaf = GreenNode::new(self.green.kind(), []);
        let mut pending = vec![std::mem::replace(&mut self.green, leaf)];
        while let Some(node) = pending.pop() {
            pending.extend(node.children().filter_map(|child| child.into_node()).map(ToOwned::to_owned));
        }
    }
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
            pub(crate) fn new(green: GreenNode, is_deep: bool, mut errors: Vec<SyntaxError>) -> Self {
                errors.sort_by_key(|error| error.range.start());
                Self(Arc::new(Parsed { green, errors, is_deep }))
            }

            /// The root, as an untyped node.
            pub fn node(&self) -> Node<'_> {
                Node::new(&self.0.green, 0.into())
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
    /// A tree of just that expression.
    pub fn detach(&self, expr: ast::Expr<'_>) -> ExprTree {
        ExprTree::new(expr.node().green().to_owned(), self.0.is_deep, Vec::new())
    }
}

/// Parses a file, bodies and all.
pub fn parse_file(text: &str) -> FileTree {
    let mut lexed = lexer::lex(text, Scope::File);
    brackets::pair_in_file(text, &mut lexed);
    let output = grammar::file(Parser::new(text, &lexed.tokens));
    lexed.errors.extend(output.errors);
    if lexed.has_block_comments {
        lexed.errors.extend(block_comments::errors(&output.green));
    }
    FileTree::new(output.green, output.is_deep, lexed.errors)
}

/// Parses the text of a [`Body`](crate::Body), from its `{` to its `}`.
pub fn parse_body(text: &str) -> BodyTree {
    let mut lexed = lexer::lex(text, Scope::Body);
    brackets::pair_in_body(text, &mut lexed);
    let output = grammar::body(Parser::new(text, &lexed.tokens));
    lexed.errors.extend(output.errors);
    if lexed.has_block_comments {
        lexed.errors.extend(block_comments::errors(&output.green));
    }
    BodyTree::new(output.green, output.is_deep, lexed.errors)
}

/// The lexical and bracket errors of a file, in source order.
pub fn lex_errors(text: &str) -> Vec<SyntaxError> {
    let mut lexed = lexer::lex(text, Scope::File);
    brackets::pair_in_file(text, &mut lexed);
    lexed.errors.sort_by_key(|error| error.range.start());
    lexed.errors
}
