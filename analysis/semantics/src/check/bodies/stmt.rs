//! Statements.

use carbon_syntax::SyntaxKind;
use carbon_syntax::ast::{self, ElseBranch};
use smallvec::SmallVec;

use super::Checker;
use super::pattern::{PatternContext, Site};
use crate::base::ir::{Category, ExprId, ExprKind, Stmt};
use crate::base::pool::{FormKind, Head, Name, Val};
use crate::base::span::Span;
use crate::check::generics::core::Operation;
use crate::check::operations::category::Goal;
use crate::check::solver::checking::Checking;

impl<'a> Checker<'_, 'a> {
    /// Checks the statements of a block, in the innermost scope.
    pub(crate) fn statements(&mut self, block: ast::Block<'a>) {
        let span = Span::from(block.range());
        let mut position = span.start;
        for statement in block.statements() {
            let at = Span::from(statement.range());
            self.set_here(at);
            self.record(|recording| recording.gap(Span { start: position, end: at.end }));
            position = at.end + 1;
            self.statement(statement);
        }
        self.record(|recording| recording.gap(Span { start: position, end: span.end }));
    }

    pub(crate) fn block(&mut self, block: Option<ast::Block<'a>>) {
        let Some(block) = block else { return };
        self.scopes.push(None);
        self.destroying_after(|checker| checker.statements(block));
        // Just the innermost scope, which after a `for` of the 2026-06 dialect is that loop's.
        self.leave_scopes(self.scopes.depth() - 1);
    }

    fn statement(&mut self, statement: ast::Stmt<'a>) {
        let span = Span::from(statement.range());
        match statement {
            ast::Stmt::Expr(statement) => self.destroying_after(|checker| {
                let first = checker.reports().mark();
                let value = checker.optional_expr(statement.expr(), span);
                if checker.reports().any_since(first) {
                    checker.blame_plain_self(super::habits::changed_by(statement.expr()), first);
                }
                checker.builder.discard(value);
            }),
            ast::Stmt::Decl(ast::Decl::Let(binding)) => self.let_decl(binding, span),
            ast::Stmt::Decl(ast::Decl::Var(variable)) => self.var_decl(variable, span),
            ast::Stmt::Decl(decl) => self.declaring().decl(decl),
            ast::Stmt::If(statement) => self.if_statement(statement),
            ast::Stmt::While(statement) => {
                let at = header_span(statement.node(), statement.condition());
                let (header, condition) = self.tested(|checker| checker.condition(statement.condition(), at));
                let body = self.loop_body(|checker| checker.block(statement.body()));
                self.builder.emit(Stmt::Loop { header, condition, body });
            }
            ast::Stmt::For(statement) => self.destroying_after(|checker| checker.for_statement(statement)),
            ast::Stmt::Break(_) => {
                if self.builder.body.loops == 0 {
                    report!(self, BreakOutsideLoop, span, "`break` is outside any loop");
                }
                self.leave_round(Stmt::Break(span));
            }
            ast::Stmt::Continue(_) => {
                if self.builder.body.loops == 0 {
                    report!(self, ContinueOutsideLoop, span, "`continue` is outside any loop");
                }
                self.leave_round(Stmt::Continue(span));
            }
            ast::Stmt::Return(statement) => self.destroying_after(|checker| checker.return_statement(statement, span)),
            ast::Stmt::Match(_) => self.unsupported_statement(span, "`match`"),
            ast::Stmt::PackExpansion(_) => self.unsupported_statement(span, "`...`"),
            ast::Stmt::Error(_) => {}
        }
    }

    fn unsupported_statement(&mut self, span: Span, what: &str) {
        self.unsupported(span, what);
        self.pass_over_code();
    }

    fn leave_round(&mut self, jump: Stmt) {
        self.builder.destroy_and_jump(self.builder.body.cleanups.outside_loop, jump);
    }

    /// A chain of `else if` nests in the IR, but is checked in a loop.
    fn if_statement(&mut self, mut statement: ast::IfStmt<'a>) {
        let was_unreachable = self.builder.body.is_unreachable;
        let mut all_diverge = true;
        let mut branches = SmallVec::<[_; 2]>::new();
        let mut otherwise = loop {
            let at = header_span(statement.node(), statement.condition());
            let test = self.tested(|checker| checker.condition(statement.condition(), at));
            branches.push((test, self.collect(|checker| checker.block(statement.then_block()))));
            all_diverge &= std::mem::replace(&mut self.builder.body.is_unreachable, was_unreachable);
            match statement.else_branch() {
                Some(ElseBranch::If(next)) => statement = next,
                Some(ElseBranch::Block(block)) => break self.collect(|checker| checker.block(Some(block))),
                None => break Vec::new(),
            }
        };
        self.builder.body.is_unreachable &= all_diverge;
        while let Some(((mut before, condition), then)) = branches.pop() {
            let chain = Stmt::If { condition, then, otherwise };
            if branches.is_empty() {
                self.builder.body.ir.statements.append(&mut before);
                return self.builder.emit(chain);
            }
            before.push(chain);
            otherwise = before;
        }
    }

    fn loop_body(&mut self, check: impl FnOnce(&mut Self)) -> Vec<Stmt> {
        let was_unreachable = self.builder.body.is_unreachable;
        let alive = self.builder.body.cleanups.count();
        let outer = std::mem::replace(&mut self.builder.body.cleanups.outside_loop, alive);
        self.builder.body.loops += 1;
        let body = self.collect(|checker| checker.destroying_after(check));
        self.builder.body.loops -= 1;
        self.builder.body.cleanups.outside_loop = outer;
        self.builder.body.is_unreachable = was_unreachable;
        body
    }

    /// `for (x: T in range) { .. }` is `var cursor = range.NewCursor();` and then a loop that binds `x` for as long as
    /// `range.Next(cursor)` has a value.
    fn for_statement(&mut self, statement: ast::ForStmt<'a>) {
        let depth = self.scopes.depth();
        let span = header_span(statement.node(), statement.iterable());
        self.scopes.push(None);
        let is_deduced = self.has_auto(statement.pattern());
        let pattern = (!is_deduced).then(|| self.pattern(statement.pattern(), Site::Local.into()));
        let range = self.optional_expr(statement.iterable(), span);
        let range = self.builder.named_result(range);
        let start = self.builder.unary_operator(Name::Iterate, Name::NewCursor, range, span);
        let start = self.builder.convert_category(start, Goal::Init);
        let cursor = self.builder.materialize(start, Category::DurableRef, span);
        let cursor = self.builder.named_result(cursor);
        let mut header = Vec::new();
        let mut condition = cursor;
        let body = self.loop_body(|checker| {
            let mut next = cursor;
            header = checker.collect(|checker| {
                let step = checker.next_element(range, cursor, span);
                next = checker.builder.named_result(step);
                let before;
                (before, condition) = checker.tested(|checker| {
                    let has_value = checker.call_method(next, Name::HasValue, span);
                    checker.builder.convert(has_value, Val::BOOL, Goal::Value, span)
                });
                checker.builder.body.ir.statements.extend(before);
            });
            // What `Next` returned must also be destroyed when it is empty, so then the test moves into the body.
            if checker.builder.body.cleanups.count() > checker.builder.body.cleanups.outside_loop {
                let otherwise = checker.collect(|checker| {
                    checker.builder.destroy_from(checker.builder.body.cleanups.outside_loop);
                    checker.builder.emit(Stmt::Break(span));
                });
                checker.builder.emit(Stmt::If { condition, then: Vec::new(), otherwise });
                condition = checker.builder.constant(Val::TRUE, span);
            }
            let element = checker.call_method(next, Name::Get, span);
            let pattern = pattern.unwrap_or_else(|| {
                checker.pattern(
                    statement.pattern(),
                    PatternContext::deducing(Site::Local, checker.builder.type_at(element)),
                )
            });
            checker.match_pattern(&pattern, element);
            checker.block(statement.body());
        });
        self.builder.emit(Stmt::Loop { header, condition, body });
        if self.features().closes_for_scope {
            self.leave_scopes(depth);
        }
    }

    /// Calls `Next` with the cursor, or with its address where the `Core` in use asks for that.
    fn next_element(&mut self, range: ExprId, cursor: ExprId, span: Span) -> ExprId {
        let operation = Operation {
            interface: Name::Iterate,
            function: Name::Next,
            self_type: self.builder.type_at(range),
            argument: None,
        };
        let function = (!self.builder.type_at(cursor).is_error())
            .then(|| self.builder.solver.resolve_or_report(operation, span, None))
            .flatten();
        let Some((function, signature)) =
            function.and_then(|function| Some((function, self.builder.signature_for_call(function, span)?)))
        else {
            return self.builder.error(span);
        };
        let cursor = match self.pool.operands(signature.params).last().and_then(|&form| self.pool.form_kind(form)) {
            Some(FormKind::Ref) => cursor,
            _ => self.builder.add(
                ExprKind::AddressOf(cursor),
                self.pool.of(Head::Pointer, &[self.builder.type_at(cursor)]),
                Category::Value,
                span,
            ),
        };
        self.builder.call_operator(function, &[range, cursor], span)
    }

    fn call_method(&mut self, object: ExprId, name: Name, span: Span) -> ExprId {
        let (method, _) = self.member_access(object, name, span);
        self.builder.call(method, &[], span)
    }
}

/// From the `(` of a statement to the end of the expression in it.
fn header_span(statement: carbon_syntax::Node<'_>, expr: Option<ast::Expr<'_>>) -> Span {
    let last = Span::from(expr.map_or(statement.range(), |expr| expr.range()));
    statement.child_token(SyntaxKind::LParen).map_or(last, |open| Span::from(open.range()).to(last))
}
