//! `/* */`, which Carbon does not have. The lexer takes one for a comment all the same, so that it costs one error.

use carbon_diagnostics::Kind;
use text_size::{TextLen, TextRange, TextSize};

use crate::{
    Node, Respelling, SyntaxError,
    SyntaxKind::*,
    arena::Arena,
    ast::{AstNode, Expr},
    kinds::*,
};

/// An error for each block comment of a tree.
#[cold]
pub(crate) fn errors(arena: &Arena) -> Vec<SyntaxError> {
    let root = Node::root(arena);
    let comments = root.tokens_with_trivia().filter(|token| token.kind() == Comment && token.text().starts_with("/*"));
    let error = |range: TextRange| {
        let message = "Carbon has no `/* */`; write `//` comments on lines of their own";
        SyntaxError::new(kind_at(root, range.start()), range, message).fixed_by(line_comments(root.text(), range))
    };
    comments.map(|comment| error(comment.range())).collect()
}

/// The length of the comment that begins the text, if it is closed. Rust's comments nest. Those of C++ don't, and then
/// the marks don't pair up, which clears `may_nest` so that the text is not searched again.
pub(crate) fn len(text: &str, may_nest: &mut bool) -> Option<usize> {
    let flat = text["/*".len()..].find("*/")? + "/**/".len();
    if !*may_nest || !text["/*".len()..flat].contains("/*") {
        return Some(flat);
    }
    let mut depth = 1;
    let mut len = "/*".len();
    while depth > 0 {
        let Some(mark) = text.as_bytes().get(len..len + 2) else {
            *may_nest = false;
            return Some(flat);
        };
        let step = i32::from(mark == b"/*") - i32::from(mark == b"*/");
        depth += step;
        len += if step == 0 { 1 } else { 2 };
    }
    Some(len)
}

/// What a line of a comment says, without the marks around it.
pub(crate) fn words_of_line(line: &str) -> &str {
    let line = line.trim();
    let line = line.strip_suffix("*/").map_or(line, |rest| rest.trim_end_matches('*'));
    line.trim_start_matches(['/', '*']).trim()
}

/// The compiler sees a `/` there, and says what it wanted in its place.
fn kind_at(root: Node<'_>, offset: TextSize) -> &'static Kind {
    let previous = root.token_before(offset);
    let ends_operand = |node: &Node<'_>| Expr::cast(*node).is_some() && node.range().end() <= offset;
    if previous.as_ref().is_some_and(|previous| previous.ancestors.iter().any(ends_operand)) {
        return BinaryOperatorRequiresWhitespace;
    }
    let previous = previous.map_or(Eof, |previous| previous.token.kind());
    let parent = root.token_at(offset).map_or(File, |found| found.ancestors[0].kind());
    match (parent, previous) {
        (File | DeclBlock, _) => UnrecognizedDecl,
        (ExplicitParams | ImplicitParams | TuplePattern, _) | (_, LetKw | VarKw) => ExpectedPattern,
        (ChoiceDecl, LBrace | Comma) => ExpectedChoiceAlternativeName,
        (ChoiceDecl, _) => UnexpectedTokenAfterListElement,
        (FunctionDecl | ClassDecl | InterfaceDecl, _) => ExpectedDeclSemiOrDefinition,
        (IfStmt | WhileStmt | ForStmt, RParen) | (ElseClause, _) => ExpectedCodeBlock,
        (StructLiteralExpr | StructTypeExpr, _) => ExpectedStructLiteralField,
        _ => ExpectedExpr,
    }
}

/// Rewrites the comment at `range`. One that follows code moves above its line, as the 2026-06 dialect demands.
fn line_comments(text: &str, range: TextRange) -> Respelling {
    const BLANKS: [char; 2] = [' ', '\t'];
    let before = &text[..range.start().into()];
    let after = &text[range.end().into()..];
    let line = before.rsplit('\n').next().unwrap_or_default();
    let code = line.trim_start_matches(BLANKS);
    let indent = &line[..line.len() - code.len()];
    let line_break = format!("{}{indent}", crate::format::line_ending(text));

    let words = Vec::from_iter(text[range].lines().map(words_of_line)).join("\n");
    let lines: Vec<_> = words.trim().split('\n').map(|words| format!("// {words}").trim_end().to_owned()).collect();
    let comment = lines.join(&line_break);

    let rest = after.trim_start_matches(BLANKS);
    let end = range.end() + after.text_len() - rest.text_len();
    let ends_line = rest.is_empty() || rest.starts_with(['\r', '\n']);
    // The text may begin in mid-line, and the line within a string, a comment or a body that was cut out.
    let has_whole_line = line.len() < before.len() && !["{}", "'''", "*/"].iter().any(|mark| code.contains(mark));
    let (start, replacement) = if code.is_empty() {
        (range.start(), if ends_line { comment } else { comment + &line_break })
    } else if has_whole_line {
        let kept = code.trim_end_matches(BLANKS);
        let is_tight = ends_line || kept.ends_with(['(', '[']) || rest.starts_with([')', ']', ',', ';']);
        (range.start() - code.text_len(), format!("{comment}{line_break}{kept}{}", if is_tight { "" } else { " " }))
    } else {
        let blanks = code.text_len() - code.trim_end_matches(BLANKS).text_len();
        (range.start() - blanks, format!("{line_break}{comment}{}", if ends_line { "" } else { &line_break }))
    };
    Respelling { title: "Write `//` comments".to_owned(), range: TextRange::new(start, end), replacement }
}
