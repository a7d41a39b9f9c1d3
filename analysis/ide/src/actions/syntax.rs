//! Actions that need only the syntax.

use carbon_builtins::parse_int;
use carbon_semantics::kinds::{AssignmentToNonAssignable, ValueForRefParam};
use carbon_syntax::ast::{AstNode, BinaryExpr, BinaryOp, Expr, ExprStmt};
use carbon_syntax::kinds::{
    BinaryOperatorRequiresWhitespace, ExpectedDeclSemi, ExpectedDeclSemiOrDefinition, ExpectedExprSemi,
    ExpectedStatementSemi,
};
use carbon_syntax::{Source, SyntaxKind, TextRange, TextSize, literal};

use super::{Action, ActionKind, Problem};
use crate::edit::Edit;
use crate::tokens::{with_token_at, word_at};

/// Nobody reads a longer literal, and converting one takes time.
const MAX_DIGITS: usize = 1024;
const MAX_SHOWN: usize = 40;

fn titled(verb: &str, code: &str) -> String {
    let code = Vec::from_iter(code.split_whitespace()).join(" ");
    let ellipsis = if code.len() > MAX_SHOWN { "…" } else { "" };
    format!("{verb} `{}{ellipsis}`", &code[..code.floor_char_boundary(MAX_SHOWN)])
}

fn group(text: &str, range: TextRange) -> Action {
    Action::fix(titled("Add parentheses around", &text[range]), Edit::parenthesize(range))
}

/// Offers both readings of two operators of which neither comes first.
pub(super) fn group_operands(Problem { db, file, text, range, .. }: Problem<'_>) -> Vec<Action> {
    let groups = with_token_at(file.source(db), range.start(), |found, in_file| {
        let whole = BinaryExpr::cast(found.ancestors[0])?;
        let shared = match whole.lhs()? {
            Expr::Binary(left) => left.rhs(),
            Expr::Prefix(left) => left.operand(),
            _ => None,
        };
        let right = shared.zip(whole.rhs()).map(|(shared, last)| shared.range().cover(last.range()));
        Some([Some(whole.lhs()?.range()), right].into_iter().flatten().map(in_file).collect::<Vec<_>>())
    });
    groups.into_iter().flatten().map(|range| group(text, range)).collect()
}

pub(super) fn group_prefix(Problem { db, file, text, range, .. }: Problem<'_>) -> Option<Action> {
    with_token_at(file.source(db), range.start(), |found, in_file| {
        Some(group(text, in_file(Expr::cast(found.ancestors[0])?.range())))
    })
}

/// Adds a missing `;`. The last expression of a block may instead be meant as the result, as it would be in Rust.
pub(super) fn end_statement(Problem { db, file, diagnostic, .. }: Problem<'_>) -> Vec<Action> {
    let kinds = [
        ExpectedDeclSemi,
        ExpectedDeclSemiOrDefinition,
        ExpectedExprSemi,
        ExpectedStatementSemi,
        BinaryOperatorRequiresWhitespace,
    ];
    let Some(last) = diagnostic.missing_after.filter(|_| kinds.contains(&diagnostic.kind)) else { return Vec::new() };
    let semicolon = Edit::replace(TextRange::empty(last.end()), ";");
    let result = with_token_at(file.source(db), last.start(), |found, in_file| {
        let depth = found.ancestors.iter().position(|node| node.kind() == SyntaxKind::ExprStmt)?;
        let statement = found.ancestors[depth];
        let block = found.ancestors.get(depth + 1)?;
        let is_assignment = |it: BinaryExpr<'_>| matches!(it.op(), BinaryOp::Assign | BinaryOp::CompoundAssign(_));
        let has_value = !matches!(ExprStmt::cast(statement)?.expr()?, Expr::Binary(it) if is_assignment(it));
        (has_value && block.children().next_back() == Some(statement)).then(|| in_file(statement.range()))
    });
    let returning = |result: TextRange| {
        let keyword = Edit::replace(TextRange::empty(result.start()), "return ");
        Action::fix("Return this value", vec![keyword, semicolon.clone()])
    };
    [Action::fix("Add `;`", vec![semicolon.clone()])].into_iter().chain(result.map(returning)).collect()
}

/// For a method that changes its object. Its other declarations must change too, so this is no safe fix.
pub(super) fn take_self_by_reference(Problem { file, text, diagnostic, .. }: Problem<'_>) -> Option<Action> {
    let is_of_change = [AssignmentToNonAssignable, ValueForRefParam].contains(&diagnostic.kind);
    let receiver = diagnostic.labels.iter().find(|it| is_of_change && it.file == file && &text[it.range] == "self")?;
    Some(Action::fix("Write `ref self`", vec![Edit::insert(receiver.range.start(), "ref ")]))
}

pub(super) fn change_base(source: &Source, offset: TextSize) -> Vec<Action> {
    let word = word_at(source.text(), offset);
    let written = &source.text()[word];
    let is_integer = written.starts_with(|first: char| first.is_ascii_digit())
        && with_token_at(source, word.start(), |found, _| {
            Some(found.token.kind() == SyntaxKind::IntLiteral && found.ancestors[0].kind() == SyntaxKind::LiteralExpr)
        }) == Some(true);
    let Some(int) = is_integer.then(|| literal::int(written)).filter(|int| int.digits.len() <= MAX_DIGITS) else {
        return Vec::new();
    };
    let Some(value) = parse_int(int.radix, &int.digits) else { return Vec::new() };
    let forms = [
        (10, "decimal", format!("{value}")),
        (16, "hexadecimal", format!("0x{value:X}")),
        (2, "binary", format!("0b{value:b}")),
    ];
    let action = |(_, base, text): (u32, &str, String)| Action {
        file: None,
        title: titled(&format!("Write in {base}:"), &text),
        kind: ActionKind::Rewrite,
        edits: vec![Edit::replace(word, text)],
    };
    forms.into_iter().filter(|form| form.0 != int.radix).map(action).collect()
}
