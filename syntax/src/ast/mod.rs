//! Typed views of syntax nodes.
//!
//! A view is a `Copy` wrapper of a [`Node`]. An accessor gives `None` for a part that is missing or malformed, and the
//! parser has then reported an error unless the part is optional. Lists yield an `Error` variant for such an element.
//! Each view's documentation shows its form, with the names of the accessors in the place of its parts.

use text_size::TextRange;

use crate::{Element, Node, SyntaxKind, Token};

/// A typed view of a node, or an enum of such views.
pub trait AstNode<'a>: Copy {
    /// The view of `node`, or `None` if that is of another kind.
    fn cast(node: Node<'a>) -> Option<Self>;
}

/// Declares a view per node kind of the same name. Its accessors take these forms:
///
/// - `f: child(T)`, `f: child(T, n)`: the first or `n`th child of that type.
/// - `f: after(Token, T)`, `f: before(Token, T)`: the first such child after or before a token.
/// - `f: children(T)`, `f: children(T, n)`: all such children, or all but the first `n`.
/// - `f: token(Token)`, `f: has(Token)`: a direct child token, or whether there is one.
/// - `f: name()`: the first direct child token that is a word.
macro_rules! views {
    ($($(#[$doc:meta])* $name:ident { $($(#[$method_doc:meta])* $method:ident: $form:ident $args:tt),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name<'a>(pub(super) Node<'a>);

        impl<'a> AstNode<'a> for $name<'a> {
            #[inline]
            fn cast(node: Node<'a>) -> Option<Self> {
                (node.kind() == SyntaxKind::$name).then_some(Self(node))
            }
        }

        impl<'a> $name<'a> {
            /// The node that this is a view of.
            #[inline]
            pub fn node(self) -> Node<'a> {
                self.0
            }

            /// The text that it covers.
            #[inline]
            pub fn range(self) -> TextRange {
                self.0.range()
            }

            $(accessor! { $(#[$method_doc])* $method $form $args })*
        }
    )*};
}

macro_rules! accessor {
    ($(#[$doc:meta])* $method:ident child($view:ident $(, $index:literal)?)) => {
        $(#[$doc])*
        #[doc = concat!("\n\nIts `", stringify!($method), "` part, unless that is absent or malformed.")]
        #[inline]
        pub fn $method(self) -> Option<$view<'a>> {
            well_formed(self.0.children(), [$($index,)? 0][0])
        }
    };
    ($(#[$doc:meta])* $method:ident after($token:ident, $view:ident)) => {
        $(#[$doc])*
        #[doc = concat!("\n\nIts `", stringify!($method), "` part, unless that is absent or malformed.")]
        #[inline]
        pub fn $method(self) -> Option<$view<'a>> {
            let after = self.0.elements().skip_while(|element| element.kind() != SyntaxKind::$token);
            well_formed(after.filter_map(Element::as_node), 0)
        }
    };
    ($(#[$doc:meta])* $method:ident before($token:ident, $view:ident)) => {
        $(#[$doc])*
        #[doc = concat!("\n\nIts `", stringify!($method), "` part, unless that is absent or malformed.")]
        #[inline]
        pub fn $method(self) -> Option<$view<'a>> {
            well_formed(children_before(self.0, SyntaxKind::$token), 0)
        }
    };
    ($(#[$doc:meta])* $method:ident children($view:ident $(, $skipped:literal)?)) => {
        $(#[$doc])*
        #[doc = concat!("\n\nIts `", stringify!($method), "`, in source order.")]
        #[inline]
        pub fn $method(self) -> impl Iterator<Item = $view<'a>> + Clone {
            self.0.children().filter_map($view::cast)$(.skip($skipped))?
        }
    };
    ($(#[$doc:meta])* $method:ident token($token:ident)) => {
        $(#[$doc])*
        #[doc = concat!("\n\nIts [`SyntaxKind::", stringify!($token), "`] token, if that is written.")]
        #[inline]
        pub fn $method(self) -> Option<Token<'a>> {
            self.0.child_token(SyntaxKind::$token)
        }
    };
    ($(#[$doc:meta])* $method:ident has($token:ident)) => {
        $(#[$doc])*
        #[doc = concat!("\n\nWhether it has a [`SyntaxKind::", stringify!($token), "`] token.")]
        #[inline]
        pub fn $method(self) -> bool {
            self.0.child_token(SyntaxKind::$token).is_some()
        }
    };
    ($(#[$doc:meta])* $method:ident name()) => {
        $(#[$doc])*
        #[doc = "\n\nThe name that is written in it."]
        #[inline]
        pub fn $method(self) -> Option<Name<'a>> {
            self.0.child_tokens().find_map(Name::new)
        }
    };
}

/// Declares an enum of views.
macro_rules! view_enum {
    ($(#[$doc:meta])* $name:ident { $($variant:ident($view:ident),)* } $(or $nested:ident)?) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name<'a> {
            $(#[doc = concat!("Any [`", stringify!($nested), "`].")] $nested($nested<'a>),)?
            $(#[doc = concat!("See [`", stringify!($view), "`].")] $variant($view<'a>),)*
        }

        impl<'a> AstNode<'a> for $name<'a> {
            #[inline(always)]
            fn cast(node: Node<'a>) -> Option<Self> {
                match node.kind() {
                    $(SyntaxKind::$view => Some(Self::$variant($view(node))),)*
                    _ => None$(.or($nested::cast(node).map(Self::$nested)))?,
                }
            }
        }

        impl<'a> $name<'a> {
            /// The node that this is a view of.
            #[inline]
            pub fn node(self) -> Node<'a> {
                match self {
                    $(Self::$nested(view) => view.node(),)?
                    $(Self::$variant(view) => view.node(),)*
                }
            }

            /// The text that it covers.
            #[inline]
            pub fn range(self) -> TextRange {
                self.node().range()
            }
        }
    };
}

mod decl;
mod expr;
mod name;
mod operator;
mod pattern;
mod stmt;

pub use decl::*;
pub use expr::*;
pub use name::*;
pub use operator::*;
pub use pattern::*;
pub use stmt::*;

/// The `index`th `T` among `nodes`. Error nodes count, so that a missing part does not shift the others.
#[inline(always)]
fn well_formed<'a, T: AstNode<'a>>(nodes: impl Iterator<Item = Node<'a>>, index: usize) -> Option<T> {
    let (node, view) = nodes.filter_map(|node| Some((node, T::cast(node)?))).nth(index)?;
    (!node.kind().is_error()).then_some(view)
}

#[inline]
fn children_before(node: Node<'_>, token: SyntaxKind) -> impl Iterator<Item = Node<'_>> {
    node.elements().take_while(move |element| element.kind() != token).filter_map(Element::as_node)
}

/// The first token of a node that the parser always begins with one.
#[inline]
fn leading_token(node: Node<'_>) -> Token<'_> {
    node.child_tokens().next().expect("the node is only built around a token")
}
