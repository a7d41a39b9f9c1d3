//! A large table of literals that initializes a global. It depends on `Core` alone, so in an open file it is checked by
//! a query of its own, which an edit of another declaration doesn't rerun.

use carbon_syntax::{SyntaxKind, TupleTree, ast};

use super::Checker;
use super::pattern::{Pattern, PatternKind};
use crate::base::db::{Db, File};
use crate::base::ir::{Body, ExprId};
use crate::base::pool::{FormKind, Val};
use crate::base::span::Span;
use crate::check::env::Env;
use crate::check::generics::obligations::Obligations;
use crate::check::operations::category::Goal;
use crate::check::solver::Solver;

/// A smaller table is checked about as quickly as it is compared and copied.
const MIN_BYTES: i32 = 4 << 10;

#[salsa::tracked]
struct Table<'db> {
    #[returns(copy)]
    file: File,
    #[tracked]
    tree: TupleTree,
    /// The type, the goal and the span of its conversion.
    #[tracked]
    #[returns(copy)]
    target: (Val, Goal, Span),
}

/// The last expression is the converted table. `None` if there is more to it than its IR, such as an error.
#[salsa::tracked(no_eq)]
fn checked_table<'db>(db: &'db dyn Db, table: Table<'db>) -> Option<Body> {
    use SyntaxKind::*;
    let tuple = table.tree(db).tuple();
    let (ty, goal, span) = table.target(db);
    let is_plain = |kind| {
        matches!(
            kind,
            IntLiteral | RealLiteral | CharLiteral | StringLiteral | TrueKw | FalseKw | Minus | Comma | LParen | RParen
        )
    };
    tuple.node().tokens().all(|token| is_plain(token.kind())).then_some(())?;
    let mut solver = Solver::new(Env::before_file(db, table.file(db)));
    let mut checker = Checker::new(&mut solver, None);
    let written = checker.expr(ast::Expr::Tuple(tuple));
    let converted = checker.builder.convert(written, ty, goal, span);
    let body = checker.builder.body;
    let is_all = solver.obligations == Obligations::default() && solver.reports.taint_count() == 0;
    (is_all && !body.ir.has_errors && converted.0 as usize + 1 == body.ir.exprs.len()).then_some(body.ir)
}

impl<'a> Checker<'_, 'a> {
    /// What checking `written` and converting it for `pattern` would give, with the same IR. `None` if it is no table.
    pub(super) fn table(&mut self, pattern: &Pattern, written: Option<ast::Expr<'a>>) -> Option<ExprId> {
        let ast::Expr::Tuple(tuple) = written? else { return None };
        let ty = self.pool.type_of_form(pattern.form);
        let span = Span::from(tuple.range());
        let (goal, at) = match pattern.kind {
            PatternKind::Var(_) => (Goal::Init, pattern.span),
            PatternKind::Global(_) if self.pool.form_kind(pattern.form) == Some(FormKind::Value) => (Goal::Value, span),
            _ => return None,
        };
        let is_own_work =
            self.builder.body.function.is_some() || self.builder.recorder.is_some() || self.unit.prelude.is_none();
        if is_own_work || span.end - span.start < MIN_BYTES || !ty.is_universal() || !self.file.is_open(self.db) {
            return None;
        }
        let target = (ty, goal, at.shifted(-span.start));
        let table = Table::new(self.db, self.file, self.draft.as_ref()?.outline?.detach(tuple), target);
        Some(self.builder.body.ir.append(checked_table(self.db, table).as_ref()?, span.start))
    }
}
