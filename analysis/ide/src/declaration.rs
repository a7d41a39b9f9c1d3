//! An entity's declaration as its author wrote it.

use std::borrow::Cow;

use carbon_semantics::pool::EntityId;
use carbon_semantics::{Db, location};
use carbon_syntax::ast::{AstNode, ChoiceDecl, Decl, Expr, FunctionBody, FunctionDecl, Name, Pattern};
use carbon_syntax::{Node, Source, SyntaxKind, TextSize, Token};

use crate::tokens::with_tree_at;

pub(crate) struct Written {
    /// Up to its body, on one line and without comments.
    pub header: String,
    /// The lines of the comment above it.
    pub comment: Vec<String>,
}

pub(crate) fn written(db: &dyn Db, entity: EntityId) -> Option<Written> {
    let location = location(db, entity)?;
    written_at(location.file.source(db), location.name.start())
}

/// The declaration whose name is at `offset`.
pub(crate) fn written_at(source: &Source, offset: TextSize) -> Option<Written> {
    with_declaration_at(source, offset, |root, node| {
        let comment = root.comments_before(node.range().start()).into_iter().map(str::to_owned).collect();
        Some(Written { header: header(node), comment })
    })
}

/// An entry for each of a function's explicit parameters, `self` included. A tuple pattern has no name.
pub(crate) fn parameter_names(db: &dyn Db, function: EntityId) -> Option<Vec<Option<String>>> {
    with_declaration(db, function, |_, node| {
        let parameters = FunctionDecl::cast(node)?.name()?.last_part()?.explicit_params()?;
        Some(parameters.patterns().map(|it| Some(bound_name(it)?.text().to_owned())).collect())
    })
}

/// The name of a pattern that binds its whole value.
pub(crate) fn bound_name(pattern: Pattern<'_>) -> Option<Name<'_>> {
    match pattern {
        Pattern::Binding(binding) => binding.name(),
        Pattern::Paren(it) => bound_name(it.pattern()?),
        Pattern::Var(it) => bound_name(it.pattern()?),
        Pattern::Unused(it) => bound_name(it.pattern()?),
        Pattern::DefaultValue(it) => bound_name(it.pattern()?),
        _ => None,
    }
}

/// The pattern and the initializer of a `let` or `var`.
pub(crate) fn initialization(node: Node<'_>) -> Option<(Pattern<'_>, Expr<'_>)> {
    match Decl::cast(node)? {
        Decl::Let(it) => it.pattern().zip(it.initializer()),
        Decl::Var(it) => it.pattern().zip(it.initializer()),
        _ => None,
    }
}

/// Each as it is written. `None` unless `class` is a choice.
pub(crate) fn alternatives(db: &dyn Db, class: EntityId) -> Option<Vec<String>> {
    with_declaration(db, class, |_, node| {
        Some(ChoiceDecl::cast(node)?.alternatives().map(|it| header(it.node())).collect())
    })
}

/// Calls `inspect` with the tree that holds the declaration, and with its node.
pub(crate) fn with_declaration<T>(
    db: &dyn Db,
    entity: EntityId,
    inspect: impl FnOnce(Node<'_>, Node<'_>) -> Option<T>,
) -> Option<T> {
    let location = location(db, entity)?;
    with_declaration_at(location.file.source(db), location.name.start(), inspect)
}

fn with_declaration_at<T>(
    source: &Source,
    offset: TextSize,
    inspect: impl FnOnce(Node<'_>, Node<'_>) -> Option<T>,
) -> Option<T> {
    let is_declaration = |node: &Node<'_>| node.kind() == SyntaxKind::ChoiceAlternative || Decl::cast(*node).is_some();
    with_tree_at(source, offset, |root, offset| {
        inspect(root, root.token_at(offset)?.ancestors.into_iter().find(is_declaration)?)
    })
}

/// A declaration up to its body, on one line and without comments.
pub(crate) fn header(declaration: Node<'_>) -> String {
    one_line(header_tokens(declaration), |token| token.text().into())
}

pub(crate) fn header_tokens(declaration: Node<'_>) -> impl Iterator<Item = Token<'_>> + Clone {
    let body =
        declaration.children().find(|&it| it.kind() == SyntaxKind::DeclBlock || FunctionBody::cast(it).is_some());
    let closer = declaration.child_tokens().find(|it| matches!(it.kind(), SyntaxKind::LBrace | SyntaxKind::Semi));
    let end = body.map(Node::range).or(closer.map(|it| it.range())).map_or(declaration.range().end(), |it| it.start());
    declaration.tokens().take_while(move |token| token.range().start() < end)
}

/// Joins tokens, each as `spell` gives it, with at most one space between two.
pub(crate) fn one_line<'a>(
    tokens: impl Iterator<Item = Token<'a>>,
    spell: impl Fn(Token<'a>) -> Cow<'a, str>,
) -> String {
    let mut text = String::new();
    let mut previous = None;
    for token in tokens {
        let is_spaced = previous.is_some_and(|previous_end| previous_end < token.range().start());
        if is_spaced && !text.ends_with(['(', '[']) && !token.kind().is_closing_bracket() {
            text.push(' ');
        }
        text.push_str(&spell(token));
        previous = Some(token.range().end());
    }
    text
}
