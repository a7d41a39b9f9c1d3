//! Lambdas. Each is a function without a name, and a constant of a type of its own.

use std::sync::Arc;

use carbon_syntax::ast;

use super::name::{DeclaredName, Home};
use super::{BodySource, PendingBody};
use crate::base::entity::{Definition, Entity, Function};
use crate::base::ir::ExprId;
use crate::base::pool::{EntityKind, Head, Name, Val};
use crate::base::span::Span;
use crate::check::features::Construct;
use crate::check::pattern::Site;
use crate::check::{Checker, View};

impl<'a> Checker<'a> {
    pub(in crate::check) fn lambda(&mut self, written: ast::LambdaExpr<'a>, span: Span) -> ExprId {
        let Some(body) = written.body().filter(|_| self.supports(Construct::Lambda, span)) else {
            self.give_up_on_usage();
            return self.error(span);
        };
        // A body that holds `fn` is part of the outline, so this is an expression on its own.
        if !matches!(self.view, View::Building) {
            return self.unsupported_expr(span, "a lambda outside any file");
        }
        let (depth, first_binding, enclosing) =
            (self.scopes.depth(), self.scopes.bindings.len(), self.generic_params());
        let sites = [Site::Implicit, Site::Lambda];
        let params = self.enter_param_lists(written.implicit_params(), written.explicit_params(), None, sites);
        let (home, keyword) = (Home::Nowhere, written.node().first_token().map_or(span, |it| it.range().into()));
        let mut name = DeclaredName {
            name: Name::Lambda,
            span: keyword,
            home,
            is_qualified: false,
            depth,
            first_binding,
            enclosing,
            params,
        };
        self.require_param_list(&mut name, span);
        self.require_given_defaults(&name.params.explicit);
        let result = self.written_result(written.return_clause(), Some(body));
        let function = Function {
            header: name.params.header.clone(),
            has_self: false,
            result: result.0,
            dispatch: Default::default(),
            evaluation: Default::default(),
            access: Default::default(),
            forwards_to: None,
        };
        let entity = self.entity_for(&name, EntityKind::Function, span);
        self.pass.output.entities.insert(entity, Arc::new(Entity::Function(function)));
        self.note_definition_site(entity, span);
        self.define(entity, Arc::new(Definition::Body));
        let context = self.leave_signature(entity, name, result, written.return_clause(), span);
        let wheres = std::mem::take(&mut self.wheres);
        self.start_body(PendingBody { context, source: BodySource::Inline(body) });
        self.wheres = wheres;
        self.constant(self.pool.of(Head::Function(entity), self.pool.operands(enclosing)), span)
    }

    pub(in crate::check) fn is_lambda_type(&self, ty: Val) -> bool {
        let (Head::Singleton, &[value]) = self.pool.term(ty) else { return false };
        self.pool.head(value).entity().is_some_and(|entity| self.pool.key(entity).name == Name::Lambda)
    }
}
