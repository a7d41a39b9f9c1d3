//! What the tokens before the cursor say about the word that is being typed.

use carbon_semantics::pool::Name;
use carbon_semantics::{Db, File, unit};
use carbon_syntax::SyntaxKind::{self, *};
use carbon_syntax::ast::{self, AstNode, Modifier};
use carbon_syntax::{Node, TextRange, TextSize, TokenAt};

use crate::edit::line_start;
use crate::tokens::{with_tree_at, without_raw_prefix, word_at};

pub(super) struct Context<'db> {
    pub db: &'db dyn Db,
    pub file: File,
    pub text: &'db str,
    /// All of the word, on both sides of the cursor.
    pub word: TextRange,
    /// Its part before the cursor.
    pub typed: &'db str,
    pub position: Position,
    /// The names that the `let` or `var` around the cursor declares, which its initializer can't use.
    pub being_initialized: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Position {
    /// The start of a declaration in a file.
    TopLevel,
    /// The start of a declaration in a type or an impl.
    Member,
    Statement,
    Operand,
    AfterOperand,
    /// After `.` or `->`.
    AfterPeriod,
    /// Where a method's `self` would stand.
    Receiver,
    /// A name that is being declared.
    NewName,
    /// Directly after `import`.
    Import,
    /// After the package in an import or in a `package` declaration.
    AfterPackage,
    LibraryName {
        package: Name,
    },
    /// In the string after `import Cpp library`.
    HeaderName,
    BuiltinName,
}

impl<'db> Context<'db> {
    pub(super) fn at(db: &'db dyn Db, file: File, offset: TextSize) -> Option<Context<'db>> {
        let source = file.source(db);
        let text: &str = source.text();
        let context = |word: TextRange, position| {
            let typed = without_raw_prefix(&text[TextRange::new(word.start(), offset)]);
            let being_initialized = with_tree_at(source, word.start(), being_initialized).unwrap_or_default();
            Context { db, file, text, word, typed, position, being_initialized }
        };
        // A string that is not closed yet is no string to the lexer, so this goes by the text.
        let line = &text[TextRange::new(line_start(text, offset), offset)];
        if let Some((before, inside)) =
            line.split_once('"').filter(|(before, inside)| !inside.contains('"') && !before.contains("//"))
        {
            let quote = line_start(text, offset) + TextSize::of(before);
            let position = with_tree_at(source, quote, |tree, quote| string_position(db, file, tree, quote))?;
            // A header's name is completed folder by folder.
            let inside = if position == Position::HeaderName { inside.rsplit(['/', '<']).next()? } else { inside };
            return Some(context(TextRange::new(offset - TextSize::of(inside), offset), position));
        }
        let word = word_at(text, offset);
        if text[word].starts_with(|first: char| first.is_ascii_digit()) {
            return None;
        }
        let starts_line = text[TextRange::new(line_start(text, word.start()), word.start())].trim().is_empty();
        // The tree must be that of what precedes the word, which may be a body's `{` or `}`.
        let position = match source.body_at_file_offset(word.start()).map(|index| source.bodies()[index].range.start())
        {
            Some(start) if start == word.start() => Position::AfterOperand,
            _ => with_tree_at(source, word.start(), |tree, start| word_position(tree, start, starts_line))?,
        };
        // Whatever is before a colon is being declared.
        let is_declared = position == Position::Receiver && text[word.end().into()..].starts_with(':');
        Some(context(word, if is_declared { Position::NewName } else { position }))
    }
}

fn being_initialized(tree: Node<'_>, start: TextSize) -> Option<Vec<String>> {
    let previous = tree.token_before(start).filter(|it| it.token.kind() != Semi)?;
    let mut around = previous.ancestors.into_iter().take_while(|node| node.kind() != Block);
    let declaration = around.find(|node| matches!(node.kind(), LetDecl | VarDecl))?;
    let equals = declaration.child_token(Eq).filter(|equals| equals.range().end() <= start)?;
    let bindings = declaration.descendants().filter_map(ast::BindingPattern::cast);
    let names = bindings.filter(|it| it.range().end() <= equals.range().start()).filter_map(ast::BindingPattern::name);
    Some(names.map(|name| name.text().to_owned()).collect())
}

/// Whether the token is the `(` of a method's parameters, or a `ref` just after that.
fn precedes_receiver(token: &TokenAt<'_>) -> bool {
    let Some(depth) = token.ancestors.iter().position(|node| node.kind() == ExplicitParams) else { return false };
    let is_first = token.ancestors[depth].tokens().take(2).any(|it| it.range() == token.token.range());
    let outer = |steps: usize| token.ancestors.get(depth + steps).copied();
    let is_function = outer(3).is_some_and(|node| node.kind() == FunctionDecl);
    let is_qualified = outer(2).is_some_and(|name| name.children().count() > 1);
    is_first && is_function && (is_qualified || outer(4).is_some_and(|node| node.kind() == DeclBlock))
}

fn string_position(db: &dyn Db, file: File, tree: Node<'_>, quote: TextSize) -> Option<Position> {
    let previous = tree.token_before(quote)?;
    match previous.token.kind() {
        Eq if matches!(previous.ancestors[0].kind(), BuiltinBody | FunctionDecl) => Some(Position::BuiltinName),
        LibraryKw => {
            let before = tree.token_before(previous.token.range().start()).map(|it| it.token);
            let package = match before.map(|token| (token.kind(), token.text())) {
                Some((CoreKw, _)) => Name::CorePackage,
                Some((CppKw, _)) => return Some(Position::HeaderName),
                Some((Ident, name)) => db.pool().name(without_raw_prefix(name)),
                _ => unit(db, file).library.package,
            };
            Some(Position::LibraryName { package })
        }
        _ => None,
    }
}

fn word_position(tree: Node<'_>, start: TextSize, starts_line: bool) -> Option<Position> {
    let adjacent = start.checked_sub(1.into()).and_then(|offset| tree.token_at(offset)).map(|it| it.token);
    if adjacent.is_some_and(|it| matches!(it.kind(), Comment | StringLiteral | CharLiteral | ErrorToken)) {
        return None;
    }
    let Some(previous) = tree.token_before(start) else { return Some(Position::TopLevel) };
    let kind = previous.token.kind();
    let parent = previous.ancestors[0].kind();
    let holds_patterns = matches!(parent, ExplicitParams | ImplicitParams | TuplePattern | ParenPattern | ForStmt);
    let is_in_name = previous.ancestors.iter().take(2).any(|node| node.kind() == DeclName);
    let closes_block = kind == RBrace && matches!(parent, Block | DeclBlock | BodyPlaceholder | ChoiceDecl | MatchStmt);
    Some(match kind {
        Period if is_in_name => Position::NewName,
        Period => Position::AfterPeriod,
        Arrow if parent != ReturnClause => Position::AfterPeriod,
        LBrace | Comma if parent == ChoiceDecl => Position::NewName,
        LBrace if matches!(parent, Block | DeclBlock) => start_within(&previous, 0),
        Semi | ElseKw if parent != IfExpr => start_within(&previous, 0),
        _ if closes_block => start_within(&previous, 1),
        ImportKw => Position::Import,
        Ident | CoreKw | CppKw if matches!(parent, ImportDecl | PackageDecl) && !starts_line => Position::AfterPackage,
        FnKw | ClassKw | InterfaceKw | ConstraintKw | ChoiceKw | NamespaceKw | AliasKw | PackageKw | LibraryKw => {
            Position::NewName
        }
        LParen | RefKw if precedes_receiver(&previous) => Position::Receiver,
        LetKw | VarKw | UnusedKw | TemplateKw | GenericKw | RuntimeKw => Position::NewName,
        RefKw if matches!(parent, BindingPattern | ErrorPattern) => Position::NewName,
        LParen | LBracket | Comma if holds_patterns => Position::NewName,
        _ if kind != ImplKw && Modifier::from_keyword(kind).is_some() && parent != MemberExpr => {
            start_within(&previous, 0)
        }
        // The line above lacks only its `;`.
        _ if ends_operand(kind) && starts_line => start_within(&previous, 0),
        _ if ends_operand(kind) => Position::AfterOperand,
        _ => Position::Operand,
    })
}

fn ends_operand(kind: SyntaxKind) -> bool {
    kind.is_closing_bracket()
        || carbon_syntax::ast::LiteralKind::from_token(kind).is_some()
        || matches!(kind, Ident | SelfValueKw | SelfTypeKw)
}

/// The start of a statement or declaration, in the innermost block around a token but for `skipped` nodes.
fn start_within(token: &TokenAt<'_>, skipped: usize) -> Position {
    let position = |node: &Node<'_>| match node.kind() {
        Block => Some(Position::Statement),
        DeclBlock => Some(Position::Member),
        _ => None,
    };
    token.ancestors.iter().skip(skipped).find_map(position).unwrap_or(Position::TopLevel)
}
