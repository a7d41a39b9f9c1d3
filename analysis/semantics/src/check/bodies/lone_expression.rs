//! An expression that stands in no file, as one that a user asks to have evaluated.

use carbon_syntax::{BodyTree, ast, parse_body};

use super::Checker;
use crate::base::db::{Db, File};
use crate::base::ir::{Body, Stmt};
use crate::base::report::Report;
use crate::base::span::Span;
use crate::check::operations::category::Goal;
use crate::check::operations::ir::FunctionState;
use crate::check::recording::facts::Meaning;
use crate::check::recording::meaning_of;
use crate::check::scopes::NamedScope;
use crate::check::solver::Solver;
use crate::check::solver::checking::Checking;

/// Checks an expression that is in no file. The reports' spans are offsets in it. Unless it is a constant or the name
/// of something that is no value, the last statement of the IR discards it as a value or a reference.
pub(crate) fn lone_expression(db: &dyn Db, file: File, expression: &str) -> (Option<Meaning>, Vec<Report>, Body) {
    let tree = parse_body(&format!("{OPENING}{expression}\n);}}"));
    let mut solver = Solver::after_file(db, file);
    solver.premises.is_in_function = true;
    let root = solver.unit.root;
    let mut checker = Checker::new(&mut solver, None);
    checker.scopes.push(Some(NamedScope::namespace(root)));
    checker.builder.body.function = Some(FunctionState::without_result(root));
    checker.pass_over_code();
    let meaning = parsed_expression(&mut checker, &tree, expression.len()).map(|it| discard_result(&mut checker, it));

    let unwrapped = |span: Span| span.shifted(-(OPENING.len() as i32));
    let mut ir = checker.builder.body.ir;
    ir.exprs.iter_mut().for_each(|expr| expr.span = unwrapped(expr.span));
    let mut reports = solver.reports.take_all();
    for report in &mut reports {
        report.span = if report.is_in_outline { None } else { report.span.map(unwrapped) };
    }
    let is_sound = |meaning: &Meaning| !meaning.ty.is_error() && !reports.iter().any(Report::is_error);
    (meaning.filter(is_sound), reports, ir)
}

/// What makes the expression a body, so that it can be parsed.
const OPENING: &str = "{(";

fn parsed_expression<'a>(checker: &mut Checker<'_, 'a>, tree: &'a BodyTree, length: usize) -> Option<ast::Expr<'a>> {
    if let Some(error) = tree.errors().iter().find(|error| error.applies_to(checker.dialect)) {
        // The user has not written what closes the expression here.
        let is_past_end = usize::from(error.range.start()) > OPENING.len() + length;
        let message = if is_past_end { "the expression is unfinished".to_owned() } else { error.message.clone() };
        checker.report(error.kind, error.range.into(), message);
        return None;
    }
    let statements: Vec<_> = tree.block().statements().collect();
    let [ast::Stmt::Expr(statement)] = statements[..] else {
        checker.report(carbon_syntax::kinds::ExpectedExpr, Span::default(), "expected one expression".to_owned());
        return None;
    };
    match statement.expr()? {
        whole @ ast::Expr::Paren(paren) => paren.expr().or(Some(whole)),
        whole => Some(whole),
    }
}

fn discard_result<'a>(checker: &mut Checker<'_, 'a>, written: ast::Expr<'a>) -> Meaning {
    let (id, target) = checker.expr_with_target(written);
    let meaning = meaning_of(&checker.builder, &checker.builder.body, &checker.scopes, id, target);
    if meaning.value.is_none() && !meaning.ty.is_singleton_type() {
        let value = checker.builder.convert_category(id, Goal::ValueOrRef);
        checker.builder.emit(Stmt::Discard(value));
    }
    meaning
}
