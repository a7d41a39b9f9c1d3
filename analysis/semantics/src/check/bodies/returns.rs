//! Leaving a function, and deducing its result from the first value that it returns.

use carbon_syntax::ast;

use super::Checker;
use crate::base::ir::Stmt;
use crate::base::pool::Val;
use crate::base::span::Span;

impl<'a> Checker<'_, 'a> {
    /// Gives the function's result form. One that is still to be deduced gets the type `returned`, or no result.
    pub(super) fn result_given(&mut self, returned: Option<Val>, span: Span) -> Option<Val> {
        let pool = self.pool;
        let function = self.builder.body.function.as_mut()?;
        let Some(kind) = function.deducing.take() else { return function.result };
        function.result = returned.map(|ty| pool.form(kind, &[ty]));
        self.check_result_type(span);
        let function = self.builder.body.function?;
        let postponed =
            returned.filter(|ty| ty.is_error()).and_then(|_| self.builder.solver.postponed_result(function.entity));
        self.declaring().settle_result(function.entity, postponed.map(|ty| pool.form(kind, &[ty])).or(function.result));
        function.result
    }

    /// `span` is the closing brace.
    pub(super) fn end_of_body(&mut self, span: Span) {
        match self.result_given(None, span) {
            _ if self.builder.body.is_unreachable => {}
            None => {
                self.builder.require_destructors();
                self.builder.destroy_from(0);
            }
            Some(_) if self.builder.body.function.is_some_and(|function| function.is_partly_unchecked) => {}
            Some(_) => {
                _ = report!(self, MissingReturnStatement, span, "the function can end here without returning a value")
            }
        }
    }

    /// `fn Twice(n: i32) => n * 2;`
    pub(super) fn terse_body(&mut self, written: ast::TerseBody<'a>) {
        let value = self.optional_expr(written.expr(), written.range().into());
        let span = self.builder.at(value).span;
        let result = self
            .result_given(Some(self.builder.type_at(value)), span)
            .map(|form| self.builder.convert_result(value, form, span));
        self.builder.require_destructors();
        self.builder.destroy_and_return(Stmt::Return(result, span));
    }

    /// The index of the `returned var` of this function that is in scope.
    pub(super) fn returned_var(&self) -> Option<usize> {
        let first = self.builder.body.function?.first_binding;
        self.scopes.returned.last().copied().filter(|&index| index >= first)
    }

    /// `return;`, `return e;` or `return var;`
    pub(super) fn return_statement(&mut self, statement: ast::ReturnStmt<'a>, span: Span) {
        let mut jump = Stmt::Return(None, span);
        if statement.var_token().is_some() {
            if let Some(index) = self.returned_var() {
                self.mention(index, span);
            } else {
                report!(self, ReturnVarWithNoReturnedVar, span, "`return var;` needs a `returned var` in scope");
            }
            jump = Stmt::ReturnVar(span);
        } else if statement.has_value() {
            let value = self.optional_expr(statement.value(), span);
            match (self.result_given(Some(self.builder.type_at(value)), span), self.returned_var()) {
                _ if statement.value().is_none() => {}
                (None, _) => {
                    _ = report!(
                        self,
                        ReturnStatementDisallowExpr,
                        span,
                        "this function has no return type, so it can't return a value"
                    )
                }
                (_, Some(index)) => {
                    let declared = self.scopes.bindings[index].name_span;
                    report!(
                        self,
                        ReturnExprWithReturnedVar,
                        span,
                        "with a `returned var` in scope, only `return var;` can return"
                    )
                    .label(declared, "the `returned var`");
                }
                (Some(form), None) => jump = Stmt::Return(Some(self.builder.convert_result(value, form, span)), span),
            }
        } else if let Some(form) = self.result_given(None, span) {
            report!(
                self,
                ReturnStatementMissingExpr,
                span,
                "this function must return a value of type `{}`",
                self.show(self.pool.type_of_form(form))
            );
        }
        self.builder.require_destructors();
        self.builder.destroy_and_return(jump);
    }
}
