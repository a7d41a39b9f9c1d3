//! An expression that a user types, evaluated as if it stood among the statements of a function.

use carbon_syntax::ast::{self, AstNode};
use carbon_syntax::{BodyText, TextSize, parse_body};

use super::known::Evaluation;
use super::recorded::function_of_body;
use super::{Item, Meaning, Target};
use crate::base::db::{Db, File};
use crate::base::diagnostic::Diagnostic;
use crate::base::span::Span;
use crate::check::{self, BodyInput, Recorder, body_input};
use crate::flow::{self, Budget, Observed, Owner, Subject};

/// Checks and runs the body around `offset`, with the expression as a statement before the one there. `None` if the
/// expression names no local, so that it does not matter whether that place is ever reached.
pub fn evaluate_among_locals(
    db: &dyn Db,
    file: File,
    offset: TextSize,
    expression: &str,
    budget: Budget,
) -> Option<Evaluation> {
    let source = file.source(db);
    let index = source.body_at_file_offset(offset)?;
    let body = &source.bodies()[index];
    let function = function_of_body(db, file, index)?;
    let context = body_input(db, file, function)?.context;
    if !parse_body(&format!("{{({expression}\n);}}")).errors().is_empty() {
        return None;
    }
    let (before, after) = body.text.split_at(start_of_statement(&body.text, offset - body.range.start())?.into());
    let text = format!("{before}({expression}\n);{after}");
    let start = before.len() as i32 + 1;
    let written = Span { start, end: start + expression.len() as i32 };

    let mut recorder = Recorder::default();
    let input = BodyInput { context, text: Some(BodyText::new(text)) };
    let (checked, reports) = check::deferred_body(db, file, &input, Some(&mut recorder));
    let is_inside = |span: Span| written.contains(span.start) && written.contains(span.end);
    let parts = || recorder.occurrences.iter().filter(|it| is_inside(it.range));
    if !parts().any(|it| matches!(it.meaning.target, Target::Local { .. })) {
        return None;
    }
    let errors = reports.into_iter().filter(|report| report.is_error() && report.span.is_some_and(is_inside));
    let diagnostics = errors.map(|report| Diagnostic::new(report.kind, None, report.message)).collect();
    let whole = parts().max_by_key(|it| it.range.end - it.range.start)?;
    let mut evaluation = Evaluation { meaning: Some(whole.meaning), diagnostics, ..Evaluation::default() };
    if let (None, Some(Item::Expr(id))) = (whole.meaning.value, whole.node.map(|node| node.item)) {
        let subject = Subject { file, body: &checked.ir, args: &[], owner: Owner::Function(function) };
        match subject.observe(db, &[flow::Item::Expr(id)], budget).0.pop() {
            Some(Observed::Always(value, _)) => {
                evaluation.meaning = Some(Meaning { value: Some(value), ..whole.meaning })
            }
            Some(Observed::Unknown(stop)) => evaluation.stopped = stop,
            _ => {}
        }
    }
    Some(evaluation)
}

/// Where the statement starts that holds `offset` or follows it, in the innermost block. After the last, that is `}`.
fn start_of_statement(body: &BodyText, offset: TextSize) -> Option<TextSize> {
    let tree = body.parse();
    let mut blocks = tree.node().token_at(offset)?.ancestors.into_iter().filter_map(ast::Block::cast);
    let block = blocks.find(|block| block.l_brace().is_some())?;
    let next = block.statements().map(ast::Stmt::range).find(|range| offset < range.end());
    next.or(block.r_brace().map(|brace| brace.range())).map(|range| range.start())
}
