//! Fixes for old spellings that change several places of a function, and the comments that no fix may lose.

use text_size::{TextRange, TextSize};

use crate::{
    Node, Respelling, SyntaxKind,
    ast::{self, AstNode, Expr, Pattern, PrefixOp},
    block_comments::words_of_line,
    lexer::{self, Scope},
    parse_file,
};

type Edit = (TextRange, String);

/// The comments of the code `old` that the code `new` lacks, in order.
pub fn lost_comments<'a>(old: &'a str, new: &str) -> Vec<&'a str> {
    let mut lost = comments(old);
    let mut kept = comments(new);
    lost.retain(|comment| {
        let words = words_of_line(comment);
        let index = kept.iter().position(|it| words_of_line(it) == words);
        index.map(|index| kept.remove(index)).is_none() && (comment.starts_with("//") || !words.is_empty())
    });
    lost
}

fn comments(code: &str) -> Vec<&str> {
    if !code.contains("//") && !code.contains("/*") {
        return Vec::new();
    }
    let mut end = 0;
    let gap_before = |token: &lexer::Lexeme| {
        code.get(std::mem::replace(&mut end, token.end as usize)..token.start as usize).unwrap_or_default()
    };
    let mut gaps: Vec<_> = lexer::lex(code, Scope::Body).tokens.iter().map(gap_before).collect();
    gaps.extend(code.get(end..));
    gaps.into_iter().flat_map(str::lines).map(str::trim).filter(|line| !line.is_empty()).collect()
}

/// Moves `self` from `[...]` to the front of `(...)`.
pub fn implicit_self(part: ast::NamePart<'_>) -> Option<Respelling> {
    receiver(part, part.node())
}

/// Like [`implicit_self`] for a function with `addr` or `me`, whose uses change too.
pub(crate) fn old_receiver(function: Node<'_>) -> Option<Respelling> {
    receiver(ast::FunctionDecl::cast(function)?.name()?.last_part()?, function)
}

/// The text of a function, with its last parameter changed from a pointer to a reference.
pub fn last_parameter_by_reference(function: &str) -> Option<String> {
    let tree = parse_file(function);
    let function = ast::FunctionDecl::cast(tree.node().children().next()?)?;
    let binding = function.name()?.last_part()?.explicit_params()?.patterns().last()?.sole_binding()?;
    let (name, Expr::PointerType(pointer)) = (binding.name()?, binding.ty()?) else { return None };
    let mut edits = vec![
        (TextRange::empty(name.range().start()), "ref ".to_owned()),
        (TextRange::new(pointer.pointee()?.range().end(), pointer.range().end()), String::new()),
    ];
    let was_pointer = true;
    edits.extend(uses(function.node(), binding, name.text(), was_pointer)?);
    Some(apply(tree.node(), tree.node().range(), edits))
}

fn receiver(part: ast::NamePart<'_>, scope: Node<'_>) -> Option<Respelling> {
    let implicit: Vec<_> = part.implicit_params().into_iter().flat_map(ast::ImplicitParams::patterns).collect();
    let explicit = part.explicit_params();
    let mut all = implicit.iter().copied().chain(explicit.into_iter().flat_map(ast::ExplicitParams::patterns));
    let pattern = all.find(|pattern| pattern.is_receiver())?;
    let binding = pattern.sole_binding()?;
    let spelling = spell_receiver(pattern)?;

    let mut edits = uses(scope, binding, "self", binding.is_addr())?;
    let text = scope.to_string();
    let base = scope.range().start();
    // The comments in and around the receiver move with it.
    let in_place_of = |removed: TextRange| {
        let comments = lost_comments(&text[removed - base], &spelling);
        let line_break = format!("{}    ", crate::format::line_ending(&text));
        let lines: String = comments.iter().map(|comment| format!("{line_break}{comment}")).collect();
        if comments.is_empty() { spelling.clone() } else { format!("{lines}{line_break}{spelling}") }
    };
    match implicit.iter().position(|&other| other == pattern) {
        None => edits.push((pattern.range(), in_place_of(pattern.range()))),
        Some(position) => {
            let list = part.implicit_params()?.range();
            let removed = match (implicit.get(position + 1), position.checked_sub(1)) {
                (Some(next), _) => {
                    // A comment after the comma is about the next parameter.
                    let mut commas = part.implicit_params()?.node().child_tokens();
                    let comma = commas.find(|it| it.range().start() >= pattern.range().end())?.range();
                    let has_comment = text[TextRange::new(comma.end(), next.range().start()) - base].contains("//");
                    TextRange::new(
                        pattern.range().start(),
                        if has_comment { comma.end() } else { next.range().start() },
                    )
                }
                (None, Some(previous)) => TextRange::new(implicit[previous].range().end(), pattern.range().end()),
                (None, None) => {
                    TextRange::new(part.name()?.range().end(), explicit.map_or(list.end(), |it| it.range().start()))
                }
            };
            let moved = in_place_of(removed);
            edits.push((removed, String::new()));
            edits.push(match explicit.map(|it| (it.range().start() + TextSize::of('('), it.patterns().next())) {
                Some((start, None)) => (TextRange::empty(start), moved),
                Some((start, Some(first))) => match TextRange::new(start, first.range().start()) {
                    gap if text[gap - base].contains("//") => (TextRange::empty(start), format!("{moved},")),
                    gap => (TextRange::empty(gap.end()), format!("{moved}, ")),
                },
                None => (TextRange::empty(list.end()), format!("({moved})")),
            });
        }
    }
    let range = edits.iter().map(|edit| edit.0).reduce(TextRange::cover)?;
    Some(Respelling {
        title: format!("Write `{spelling}` first in `(...)`"),
        range,
        replacement: apply(scope, range, edits),
    })
}

fn spell_receiver(pattern: Pattern<'_>) -> Option<String> {
    let binding = pattern.sole_binding()?;
    let name = binding.name()?.range();
    let words = pattern.node().tokens().take_while(|token| token.range() != name);
    let mut text: String = words
        .flat_map(|word| [if word.kind() == SyntaxKind::OldKeyword { "ref" } else { word.text() }, " "])
        .chain(["self"])
        .collect();
    let ty = match binding.ty() {
        Some(Expr::PointerType(pointer)) if binding.is_addr() => pointer.pointee(),
        _ if binding.is_addr() || binding.node().has_error() => return None,
        ty => ty,
    };
    let colon = binding.node().child_tokens().find(|token| ast::BindingColon::from_token(token.kind()).is_some());
    if let Some((ty, colon)) = ty.map(|ty| ty.node().to_string()).zip(colon)
        && (ty != "Self" || colon.kind() != SyntaxKind::Colon || binding.phase_word().is_some())
    {
        text += &format!("{} {ty}", colon.text());
    }
    Some(text)
}

/// The edits that rename each use of a parameter, and if it `was_pointer`, make it the object that it pointed to.
/// `None` if some of the function does not parse, or if it takes the checker to tell which names are uses.
fn uses(function: Node<'_>, parameter: ast::BindingPattern<'_>, new: &str, was_pointer: bool) -> Option<Vec<Edit>> {
    let old = parameter.name()?;
    let text = function.to_string();
    let base = function.range().start();
    if !was_pointer && old.text() == new {
        return Some(Vec::new());
    }
    if function.has_error() {
        return None;
    }
    let is_use = |expr: Option<Expr<'_>>| matches!(expr, Some(Expr::Name(it)) if is_same(it.name(), old));
    let is_pointee = |expr: Option<Expr<'_>>| {
        was_pointer && matches!(expr, Some(Expr::Prefix(it)) if it.op() == PrefixOp::Deref && is_use(it.operand()))
    };
    // Those of `return(*self)` part two words.
    let can_lose_parentheses = |range: TextRange| {
        let range = range - base;
        let is_in_word = |it: char| it.is_alphanumeric() || it == '_';
        !text[range].contains("//")
            && !text[..range.start().into()].ends_with(is_in_word)
            && !text[range.end().into()..].starts_with(is_in_word)
    };
    let mut edits = Vec::new();
    let mut pending: Vec<_> = function.children().collect();
    while let Some(node) = pending.pop() {
        let expr = Expr::cast(node);
        let is_access = matches!(expr, Some(Expr::Member(_) | Expr::CompoundMember(_)));
        let object =
            node.children().next().and_then(Expr::cast).filter(|&it| was_pointer && is_access && is_use(Some(it)));
        if let Some(object) = object {
            match node.child_token(SyntaxKind::Arrow) {
                Some(arrow) => edits.extend([(object.range(), new.to_owned()), (arrow.range(), ".".to_owned())]),
                None => edits.push((object.range(), format!("(&{new})"))),
            }
            pending.extend(node.children().skip(1));
        } else if is_pointee(expr)
            || matches!(expr, Some(Expr::Paren(it)) if is_pointee(it.expr()) && can_lose_parentheses(node.range()))
        {
            edits.push((node.range(), new.to_owned()));
        } else if is_use(expr) {
            edits.push((node.range(), format!("{}{new}", if was_pointer { "&" } else { "" })));
        } else if node.kind() == SyntaxKind::Block {
            pending.extend(node.children().take_while(|&statement| !hides(statement, old)));
        } else if node != parameter.node() && declares(node, old) {
            return None;
        } else if node.kind() != SyntaxKind::FunctionDecl {
            pending.extend(node.children());
        }
    }
    Some(edits)
}

fn is_same(a: ast::Name<'_>, b: ast::Name<'_>) -> bool {
    (a.text(), a.kind()) == (b.text(), b.kind())
}

fn declares(node: Node<'_>, name: ast::Name<'_>) -> bool {
    let of_binding = ast::BindingPattern::cast(node).and_then(|binding| binding.name());
    of_binding.or_else(|| ast::NamePart::cast(node)?.name()).is_some_and(|declared| is_same(declared, name))
}

/// Whether a statement gives the name another meaning for the rest of its block, as `let me: i32 = 1;` does.
fn hides(statement: Node<'_>, name: ast::Name<'_>) -> bool {
    let Some(decl) = ast::Decl::cast(statement) else { return false };
    let mut patterns: Vec<_> = statement.children().filter_map(Pattern::cast).collect();
    while let Some(pattern) = patterns.pop() {
        if declares(pattern.node(), name) {
            return true;
        }
        patterns.extend(pattern.node().children().filter_map(Pattern::cast));
    }
    decl.name().and_then(ast::DeclName::last_part).is_some_and(|part| declares(part.node(), name))
}

/// The text of `range` after `edits`, which lie within it. One inside another, as in `addr self: self*`, is dropped.
fn apply(scope: Node<'_>, range: TextRange, mut edits: Vec<Edit>) -> String {
    let text = scope.to_string();
    let base = scope.range().start();
    edits.sort_by_key(|(range, _)| (range.start(), range.end()));
    let mut result = String::new();
    let mut copied = range.start();
    for (edited, replacement) in edits {
        if edited.start() < copied {
            continue;
        }
        result.extend([&text[TextRange::new(copied, edited.start()) - base], &replacement]);
        copied = edited.end();
    }
    result + &text[TextRange::new(copied, range.end()) - base]
}
