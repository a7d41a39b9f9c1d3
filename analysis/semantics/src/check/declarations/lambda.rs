//! Lambdas. Each is a function without a name, and a constant of a type of its own.

use std::sync::Arc;

use carbon_syntax::ast;

use super::DeclarationPass;
use super::name::DeclaredName;
use crate::base::entity::{Definition, Entity, Function};
use crate::base::ir::ExprId;
use crate::base::pool::{EntityKind, Head, Name};
use crate::base::span::Span;
use crate::check::bodies::pattern::Site;
use crate::check::env::draft::BodySource;
use crate::check::env::features::Construct;
use crate::check::scopes::Home;
use crate::check::solver::checking::Checking;

impl<'a> DeclarationPass<'_, '_, 'a> {
    pub(crate) fn lambda(&mut self, written: ast::LambdaExpr<'a>, span: Span) -> ExprId {
        let is_checked = written.body().is_some() && self.supports(Construct::Lambda, span);
        let (Some(body), true) = (written.body(), is_checked) else {
            self.checker.pass_over_code();
            return self.checker.builder.error(span);
        };
        // A body that holds `fn` is part of the outline, so this is an expression on its own.
        if !self.is_declaring() {
            return self.checker.unsupported_expr(span, "a lambda outside any file");
        }
        let depth = self.checker.scopes.depth();
        let first_binding = self.checker.scopes.bindings.len();
        let enclosing = self.checker.generic_params();
        let sites = [Site::Implicit, Site::Lambda];
        let params = self.enter_param_lists(written.implicit_params(), written.explicit_params(), None, sites);
        let home = Home::Nowhere;
        let keyword = written.node().first_token().map_or(span, |it| it.range().into());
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
        self.checker.require_given_defaults(&name.params.explicit);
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
        self.draft_mut().output.entities.insert(entity, Arc::new(Entity::Function(function)));
        self.note_definition_site(entity, span);
        self.define(entity, Arc::new(Definition::Body));
        let body = self.leave_signature(entity, name, result, written.return_clause(), BodySource::Inline(body), span);
        self.start_body(body);
        self.checker.builder.constant(self.pool.of(Head::Function(entity), self.pool.operands(enclosing)), span)
    }
}
