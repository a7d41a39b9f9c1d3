//! A function's result, as it is written or deduced from its body.

use std::sync::Arc;

use carbon_syntax::ast::{self, Expr, PrefixOp};

use crate::base::entity::Entity;
use crate::base::pool::{EntityId, FormKind, Val};
use crate::base::span::Span;
use crate::check::Checker;
use crate::check::auto::is_auto;
use crate::check::features::Construct;

impl<'a> Checker<'a> {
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
                let form = self.form_expr(written);
                return (Some(if form.is_error() { self.pool.form(FormKind::Var, &[form]) } else { form }), false);
            }
            Some(Expr::Prefix(prefix)) if prefix.op() == PrefixOp::Ref => (FormKind::Ref, prefix.operand()),
            written => (FormKind::Var, written),
        };
        let is_auto =
            is_auto(written) && matches!(body, Some(ast::FunctionBody::Block(_) | ast::FunctionBody::Terse(_)));
        let ty = if is_auto { Val::ERROR } else { self.type_expr(written) };
        (Some(self.pool.form(kind, &[ty])), is_auto && self.supports(Construct::DeducedReturn, clause.range().into()))
    }

    pub(in crate::check) fn settle_result(&mut self, entity: EntityId, result: Option<Val>) {
        self.pass.undeduced.remove(&entity);
        self.local_memo.invalidate();
        let Some(Entity::Function(function)) = self.pass.output.entities.get_mut(&entity).map(Arc::make_mut) else {
            return;
        };
        function.result = result;
        let (function, key) = (function.clone(), self.pool.key(entity));
        if key.parent.is_some_and(|scope| self.is_entry_point(scope, key.name)) {
            self.check_entry_point(&function, self.pass.output.sites[&entity].declaration);
        }
    }

    /// Makes sure that a function's result is known, by checking its body ahead of its turn if need be.
    #[inline]
    pub(in crate::check) fn require_deduced_result(&mut self, function: Val, span: Span) -> Option<()> {
        if self.pass.undeduced.is_empty() {
            return Some(());
        }
        let entity = self.pool.head(function).entity()?;
        let Some(pending) = self.pass.undeduced.get_mut(&entity) else { return Some(()) };
        // The bodies of a class's functions come after all its declarations.
        let Some(body) = pending.take_if(|_| self.body.function.is_some()) else {
            let name = self.pool.entity_name(entity);
            report!(
                self,
                CallBeforeReturnTypeDeduced,
                span,
                "`{name}` is called before its body has given its return type"
            )
            .note("write the type after `->`");
            return None;
        };
        let mut scopes = body.context.scopes.clone();
        scopes.truncate(scopes.depth() - 1);
        let scopes = std::mem::replace(&mut self.scopes, scopes);
        let (wheres, reports) = (std::mem::take(&mut self.wheres), std::mem::take(&mut self.reports));
        let (waiting, here) = (self.pass.waiting.take(), self.here);
        let outcome = self.nested(|checker| checker.start_body(body));
        (self.scopes, self.wheres, self.pass.waiting, self.here) = (scopes, wheres, waiting, here);
        // They are the body's own, and no cause of whatever the caller may report.
        self.pass.output.reports.extend(std::mem::replace(&mut self.reports, reports));
        outcome
    }
}
