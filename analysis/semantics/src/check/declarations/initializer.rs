//! The initializers of globals. Each is a body of its own, and the file's initializer is all of them in order.
//!
//! No declaration can depend on the value of a `let` or `var`. So in an open file the pass leaves an initializer to a
//! query of its own, as it does the body of a function, and an edit of another declaration doesn't check it again.

use std::sync::Arc;

use carbon_syntax::{ExprTree, SyntaxKind, ast};

use super::DeclarationPass;
use crate::base::db::{Db, File};
use crate::base::ir::{Body, Obstacle};
use crate::base::pool::{EntityId, Val};
use crate::base::report::Report;
use crate::base::span::Span;
use crate::check::bodies::Checker;
use crate::check::bodies::context::CheckedBody;
use crate::check::bodies::pattern::Pattern;
use crate::check::env::Env;
use crate::check::env::declarations::DeferredInitializer;
use crate::check::operations::ir::OpenBody;
use crate::check::queries::needed_declarations;
use crate::check::scopes::NamedScope;
use crate::check::solver::Solver;
use crate::check::solver::checking::Checking;
use crate::check::solver::reports::Mark;

/// A part of a file's initializer.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Initializer {
    /// Those of one or more declarations in a row, which the pass has checked.
    Checked(Arc<CheckedBody>),
    /// That of this global, which is checked on its own.
    Deferred(EntityId),
}

/// All that the check of an initializer needs. Its spans count from the start of the expression.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct InitializerInput {
    pattern: Pattern,
    tree: ExprTree,
}

#[derive(PartialEq, Eq)]
pub(crate) struct CheckedInitializer {
    pub body: CheckedBody,
    pub reports: Vec<Report>,
    /// The value of a `let`, if that is a constant.
    pub known_value: Option<Val>,
}

#[salsa::tracked]
fn initializer_input(db: &dyn Db, file: File, global: EntityId) -> Option<InitializerInput> {
    Some(needed_declarations(db, file).deferred_initializers.get(&global)?.input.clone())
}

/// `None` if the pass has checked it.
#[salsa::tracked]
pub(crate) fn checked_initializer(db: &dyn Db, file: File, global: EntityId) -> Option<CheckedInitializer> {
    let InitializerInput { pattern, tree } = initializer_input(db, file, global).as_ref()?;
    let mut solver = Solver::new(Env::of_body(db, file, Some(global)));
    let mut checker = Checker::new(&mut solver, None);
    checker.scopes.push(Some(NamedScope::namespace(checker.unit.root)));
    checker.set_here(pattern.span);
    let value = checker.expr(tree.expr());
    checker.match_pattern(pattern, value);
    let OpenBody { mut ir, known_values, .. } = checker.builder.body;
    if solver.reports.since(Mark::START).iter().any(Report::is_fault) {
        ir.obstruct(Obstacle::Errors);
    }
    Some(CheckedInitializer {
        body: CheckedBody { ir, obligations: solver.obligations, ..CheckedBody::default() },
        reports: solver.reports.take_all(),
        known_value: known_values.first().map(|&(_, value)| value),
    })
}

/// The statements that initialize a file's globals, in outline offsets.
#[salsa::tracked]
pub(crate) fn file_initializer(db: &dyn Db, file: File) -> Arc<CheckedBody> {
    let declarations = needed_declarations(db, file);
    if let [Initializer::Checked(whole)] = &declarations.initializers[..] {
        return whole.clone();
    }
    let mut ir = Body::default();
    for part in &declarations.initializers {
        match *part {
            Initializer::Checked(ref body) => ir.append(&body.ir, 0),
            Initializer::Deferred(global) => {
                let checked = checked_initializer(db, file, global).as_ref().expect("the pass has deferred it");
                ir.append(&checked.body.ir, declarations.deferred_initializers[&global].offset as i32);
            }
        }
    }
    Arc::new(CheckedBody { ir, ..CheckedBody::default() })
}

impl<'a> DeclarationPass<'_, '_, 'a> {
    /// Checks a `let` or `var` that stands outside any function, with a body of its own for the initializer.
    pub(super) fn with_own_body(&mut self, decl: ast::Decl<'a>) {
        // A recorder is told of each expression by its place in the whole.
        let first_expr = match self.draft().output.initializers.last() {
            Some(Initializer::Checked(earlier)) => earlier.ir.exprs.len() as u32,
            _ => 0,
        };
        let outer = std::mem::replace(&mut self.checker.builder.body, OpenBody { first_expr, ..OpenBody::default() });
        let first_report = self.reports().mark();
        self.decl(decl);
        let mut body = std::mem::replace(&mut self.checker.builder.body, outer);
        if self.reports().since(first_report).iter().any(Report::is_fault) {
            body.ir.obstruct(Obstacle::Errors);
        }
        for &(global, value) in &body.known_values {
            self.set_known_value(global, value);
        }
        let is_field_without_default =
            matches!(decl, ast::Decl::Var(it) if !it.has_initializer()) && body.ir.statements.is_empty();
        if body.ir.exprs.is_empty() || is_field_without_default {
            return;
        }
        let parts = &mut self.draft_mut().output.initializers;
        if !matches!(parts.last(), Some(Initializer::Checked(_))) {
            parts.push(Initializer::Checked(Arc::default()));
        }
        if let Some(Initializer::Checked(earlier)) = parts.last_mut() {
            Arc::make_mut(earlier).ir.append(&body.ir, 0);
        }
    }

    pub(crate) fn initialize_global(&mut self, pattern: &Pattern, written: Option<ast::Expr<'a>>, span: Span) {
        // The pattern's types are no part of the initializer's body, wherever that is checked.
        self.checker.builder.body.ir.clear();
        self.checker.builder.body.last_call = None;
        if !written.is_some_and(|written| self.defer_initializer(pattern, written)) {
            let outer = std::mem::replace(&mut self.draft_mut().is_in_initializer, true);
            self.checker.match_initializer(pattern, written, span);
            self.draft_mut().is_in_initializer = outer;
        }
    }

    /// Leaves an initializer to a query of its own, and tells whether it could.
    fn defer_initializer(&mut self, pattern: &Pattern, written: ast::Expr<'a>) -> bool {
        let (Some(global), Some(_)) = (pattern.sole_global(), self.draft().outline) else { return false };
        // For a closed file the query costs more than it saves. Inside a class, code sees definitions that have not
        // ended, and a lambda declares a function; only the pass can deal with those.
        if !self.file.is_open(self.db)
            || self.checker.builder.recorder.is_some()
            || self.checker.scopes.depth() > 1
            || written.node().tokens().any(|token| token.kind() == SyntaxKind::FnKw)
        {
            return false;
        }
        let offset = Span::from(written.range()).start;
        let mut pattern = pattern.clone();
        pattern.change_all(&mut |part| part.span = part.span.shifted(-offset));
        let input = InitializerInput { pattern, tree: ExprTree::detach(written) };
        let draft = self.draft_mut();
        let deferred = DeferredInitializer { input, moment: draft.now, offset: offset as u32 };
        draft.output.deferred_initializers.insert(global, deferred);
        draft.output.initializers.push(Initializer::Deferred(global));
        true
    }
}
