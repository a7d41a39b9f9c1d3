//! Leaving a function, and deducing its result from the first value that it returns.

use carbon_syntax::ast;

use super::Checker;
use super::convert::Goal;
use super::operator::Operation;
use crate::base::ir::{Category, ExprId, Stmt};
use crate::base::pool::{Name, Val};
use crate::base::span::Span;

impl<'a> Checker<'a> {
    /// Gives the function's result form. One that is still to be deduced gets the type `returned`, or no result.
    pub(super) fn result_given(&mut self, returned: Option<Val>, span: Span) -> Option<Val> {
        let function = self.body.function.as_mut()?;
        let Some(kind) = function.deducing.take() else { return function.result };
        function.result = returned.map(|ty| self.pool.form(kind, &[ty]));
        self.check_result_type(span);
        let function = self.body.function?;
        let postponed = returned.filter(|ty| ty.is_error()).and_then(|_| self.postponed_result(function.entity));
        self.settle_result(function.entity, postponed.map(|ty| self.pool.form(kind, &[ty])).or(function.result));
        function.result
    }

    /// `span` is the closing brace.
    pub(super) fn end_of_body(&mut self, span: Span) {
        match self.result_given(None, span) {
            _ if self.body.is_unreachable => {}
            None => {
                self.require_destructors();
                self.destroy_from(0);
            }
            Some(_) if self.body.function.is_some_and(|function| function.has_syntax_errors) => {}
            Some(_) => {
                _ = report!(self, MissingReturnStatement, span, "the function can end here without returning a value")
            }
        }
    }

    pub(super) fn terse_body(&mut self, written: ast::TerseBody<'a>) {
        let value = self.optional_expr(written.expr(), written.range().into());
        let span = self.at(value).span;
        let result =
            self.result_given(Some(self.type_at(value)), span).map(|form| self.convert_result(value, form, span));
        self.require_destructors();
        self.destroy_and_return(Stmt::Return(result));
    }

    /// The index of the `returned var` of this function that is in scope.
    pub(super) fn returned_var(&self) -> Option<usize> {
        let first = self.body.function?.first_binding;
        self.scopes.returned.last().copied().filter(|&index| index >= first)
    }

    pub(super) fn return_statement(&mut self, statement: ast::ReturnStmt<'a>, span: Span) {
        let mut jump = Stmt::Return(None);
        if statement.var_token().is_some() {
            if let Some(index) = self.returned_var() {
                self.mention(index, span);
            } else {
                report!(self, ReturnVarWithNoReturnedVar, span, "`return var;` needs a `returned var` in scope");
            }
            jump = Stmt::ReturnVar;
        } else if statement.has_value() {
            let value = self.optional_expr(statement.value(), span);
            match (self.result_given(Some(self.type_at(value)), span), self.returned_var()) {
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
                (Some(form), None) => jump = Stmt::Return(Some(self.convert_result(value, form, span))),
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
        self.require_destructors();
        self.destroy_and_return(jump);
    }

    pub(super) fn convert_result(&mut self, value: ExprId, form: Val, span: Span) -> ExprId {
        let (ty, category) = self.result_of(Some(form));
        let goal = match category {
            Category::Init => Goal::Init,
            Category::DurableRef => Goal::DurableRef,
            Category::Value => Goal::Value,
            _ => Goal::As,
        };
        self.convert(value, ty, goal, span)
    }

    /// Each object that the function has made so far must have a type that can be destroyed.
    pub(super) fn require_destructors(&mut self) {
        for (ty, span) in std::mem::take(&mut self.body.objects) {
            let has_parts = self.optional_core_value(Name::SubobjectDestroy).is_some();
            let interface = if has_parts { Name::SubobjectDestroy } else { Name::Destroy };
            let operation = Operation { interface, function: Name::Op, self_type: ty, argument: None };
            let reported = self.reports.len();
            self.resolve_or_report(operation, span, None);
            if self.reports.len() > reported {
                self.explain_indestructible(ty);
            }
        }
    }
}
