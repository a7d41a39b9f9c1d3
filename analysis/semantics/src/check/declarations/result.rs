//! A function's result, as it is written or deduced from its body.

use std::sync::Arc;

use carbon_syntax::ast::{self, Expr, PrefixOp};

use super::DeclarationPass;
use crate::base::entity::Entity;
use crate::base::pool::{EntityId, FormKind, Val};
use crate::base::span::Span;
use crate::check::bodies::auto::is_auto;
use crate::check::env::draft::PendingBody;
use crate::check::env::features::Construct;
use crate::check::solver::checking::Checking;

impl<'a> DeclarationPass<'_, '_, 'a> {
    /// The result form, and whether the body is to give it its type. Until then that is erroneous.
    pub(super) fn written_result(
        &mut self,
        clause: Option<ast::ReturnClause<'a>>,
        body: Option<ast::FunctionBody<'a>>,
    ) -> (Option<Val>, bool) {
        let terse =
            if let Some(ast::FunctionBody::Terse(terse)) = body { Some(Span::from(terse.range())) } else { None };
        let is_supported = terse.is_some_and(|span| self.supports(Construct::DeducedReturn, span));
        let Some(clause) = clause else {
            return (terse.map(|_| self.pool.form(FormKind::Var, &[Val::ERROR])), is_supported);
        };
        if is_supported {
            report!(self, ReturnTypeInTerseFunction, clause.range(), "a body after `=>` gives the return type itself")
                .note("remove the return type, or write the body as `{ return ...; }`");
        }
        let (kind, written) = match clause.ty() {
            written if clause.is_form() => {
                let form = self.checker.form_expr(written);
                return (Some(if form.is_error() { self.pool.form(FormKind::Var, &[form]) } else { form }), false);
            }
            Some(Expr::Prefix(prefix)) if prefix.op() == PrefixOp::Ref => (FormKind::Ref, prefix.operand()),
            written => (FormKind::Var, written),
        };
        let is_auto =
            is_auto(written) && matches!(body, Some(ast::FunctionBody::Block(_) | ast::FunctionBody::Terse(_)));
        let ty = if is_auto { Val::ERROR } else { self.checker.type_expr(written) };
        (Some(self.pool.form(kind, &[ty])), is_auto && self.supports(Construct::DeducedReturn, clause.range().into()))
    }

    pub(crate) fn settle_result(&mut self, entity: EntityId, result: Option<Val>) {
        self.draft_mut().undeduced.remove(&entity);
        self.solver().forget_answers();
        let Some(Entity::Function(function)) = self.draft_mut().output.entities.get_mut(&entity).map(Arc::make_mut)
        else {
            return;
        };
        function.result = result;
        let function = function.clone();
        let key = self.pool.key(entity);
        if key.parent.is_some_and(|scope| self.is_entry_point(scope, key.name)) {
            self.check_entry_point(&function, self.draft().output.sites[&entity].declaration);
        }
    }

    /// Checks a body ahead of its turn, in the scopes that it was declared in.
    pub(crate) fn check_ahead(&mut self, body: PendingBody<'a>) {
        self.checker.scopes.reopen(&body.context.scopes);
        let signature = self.checker.scopes.depth() - 1;
        self.checker.scopes.truncate(signature);
        let waiting = self.draft_mut().waiting.take();
        let here = self.here();
        let mark = self.reports().mark();
        self.start_body(body);
        self.draft_mut().waiting = waiting;
        self.set_here(here);
        // They are the body's own, and no cause of whatever the caller may report.
        let reports = self.reports_mut().take_since(mark);
        self.draft_mut().output.reports.extend(reports);
    }
}
