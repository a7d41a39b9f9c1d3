//! Lexer, parser and lossless syntax tree for Carbon.
//!
//! One grammar takes every [`Dialect`], and a [`SyntaxError`] says in which of them it is an error. Trees are
//! read through the [`Node`] and [`Token`] cursors and the typed views in [`ast`]. A [`Source`] splits a
//! file into an [`Outline`] and function bodies, so that a body is parsed only when it is needed.

#![warn(missing_docs)]

mod arena;
pub mod ast;
mod block_comments;
mod brackets;
mod builder;
mod cursor;
mod error;
pub mod foreign_types;
pub mod format;
mod grammar;
mod header;
mod kind;
pub mod kinds;
mod lexer;
pub mod literal;
mod parser;
pub mod respell;
mod source;
mod tree;

pub use cursor::{Element, Elements, Node, Token, TokenAt};
pub use error::{AnchoredFix, Dialect, DialectSpellings, Respelling, SyntaxError};
pub use header::{Header, Import, LibraryRef, PackageRef, Packaging, parse_header};
pub use kind::SyntaxKind;
pub use kinds::KINDS;
pub use parser::{MAX_BRANCHES, MAX_DEPTH, MAX_OPERATORS};
pub use source::{Body, BodyText, Source};
pub use text_size::{TextRange, TextSize};
pub use tree::{BodyTree, ExprTree, FileTree, Outline, lex_errors, parse_body, parse_file};
