//! `let` and `var` declarations.

use std::sync::Arc;

use carbon_syntax::ast::{self, Modifier};

use super::modifiers::Modifiers;
use super::name::Home;
use crate::base::entity::{Access, Entity, Member, Variable, VariableKind};
use crate::base::ir::{Category, ExprId};
use crate::base::pool::{EntityId, EntityKind, Head, Name, Val};
use crate::base::span::Span;
use crate::check::Checker;
use crate::check::convert::Goal;
use crate::check::operator::Operation;
use crate::check::pattern::{Pattern, PatternContext, PatternKind, Site};

impl<'a> Checker<'a> {
    fn binding_site(&mut self, modifiers: &mut Modifiers<'a>) -> Site {
        let scope = self.kind_of_home(self.current_home());
        self.check_access_modifiers(modifiers, scope);
        self.check_interface_modifiers(modifiers, scope);
        if scope.is_some() { Site::Global(modifiers.access()) } else { Site::Local }
    }

    pub(super) fn let_decl(&mut self, decl: ast::LetDecl<'a>, span: Span) {
        let allowed = [Modifier::Private, Modifier::Protected, Modifier::Default, Modifier::Final];
        let mut modifiers = self.modifiers(decl.modifiers(), &allowed, "let");
        let site = self.binding_site(&mut modifiers);
        if self.directly_inside(EntityKind::Class).is_some() && self.refuse_struct_pattern(decl.pattern()) {
            return;
        }
        let (context, ahead) = self.context_for(decl.pattern(), decl.initializer(), site, span);
        let pattern = self.pattern(decl.pattern(), context);
        let is_finished = decl.node().last_token().is_some_and(|last| last.text() == ";");
        if !decl.has_initializer() && is_finished && !decl.node().has_error() {
            report!(self, ExpectedInitializerAfterLet, span.last(), "a `let` needs `=` and a value");
        }
        let value = ahead.unwrap_or_else(|| self.initializer(&pattern, decl.initializer(), span));
        self.match_pattern(&pattern, value);
    }

    pub(super) fn var_decl(&mut self, decl: ast::VarDecl<'a>, span: Span) {
        let mut modifiers =
            self.modifiers(decl.modifiers(), &[Modifier::Private, Modifier::Protected, Modifier::Static], "var");
        let site = self.binding_site(&mut modifiers);
        if let Some(class) = self.directly_inside(EntityKind::Class).filter(|_| !modifiers.has(Modifier::Static)) {
            return self.field_decl(class.entity, decl, modifiers.access(), span);
        }
        let keyword = ast::Decl::Var(decl).introducer().map_or(span, |keyword| keyword.range().into());
        let pattern_span = keyword.to(decl.pattern().map_or(keyword, |pattern| pattern.range().into()));
        let (context, ahead) = self.context_for(decl.pattern(), decl.initializer(), site, span);
        let reported = self.reports.len();
        let pattern = self.var_pattern(decl.pattern(), context, pattern_span);
        if ahead.is_some() && !decl.has_initializer() && self.reports.len() == reported {
            report!(
                self,
                ExpectedInitializerAfterAutoTypedVar,
                span.last(),
                "`auto` needs `=` and a value to take its type from"
            );
        }
        if let Some(returned) = decl.returned_token() {
            self.mark_returned(&pattern, returned.range().into());
        }
        let value = match ahead {
            Some(value) => value,
            None if decl.has_initializer() => self.initializer(&pattern, decl.initializer(), span),
            None => self.default_value(self.pool.type_of_form(pattern.form), span),
        };
        self.match_pattern(&pattern, value);
    }

    /// The context of a declaration's pattern, and the initializer if the pattern needs its type.
    fn context_for(
        &mut self,
        pattern: Option<ast::Pattern<'a>>,
        initializer: Option<ast::Expr<'a>>,
        site: Site,
        span: Span,
    ) -> (PatternContext, Option<ExprId>) {
        let ahead = self.has_auto(pattern).then(|| self.initializer_ahead(pattern, initializer, site, span));
        (PatternContext { matched: ahead.map(|value| self.type_at(value)), ..site.into() }, ahead)
    }

    fn initializer(&mut self, pattern: &Pattern, written: Option<ast::Expr<'a>>, span: Span) -> ExprId {
        self.table(pattern, written).unwrap_or_else(|| self.optional_expr(written, span))
    }

    /// What initializes a variable that has no initializer.
    fn default_value(&mut self, ty: Val, span: Span) -> ExprId {
        let operation =
            Operation { interface: Name::DefaultOrUnformed, function: Name::Op, self_type: ty, argument: None };
        if ty.is_error() || self.is_available(operation) {
            return self.apply(operation, &[], span);
        }
        let (facet_type, ty) = (self.core_facet_type(operation.interface, None, span), self.constant(ty, span));
        let first = self.reports.len();
        self.convert(ty, facet_type, Goal::Value, span);
        self.reports[first..]
            .iter_mut()
            .for_each(|report| _ = report.note("a variable of this type needs an initializer"));
        self.error(span)
    }

    fn mark_returned(&mut self, pattern: &Pattern, keyword: Span) {
        let PatternKind::Var(inner) = &pattern.kind else { return };
        let PatternKind::Local(index) = inner.kind else {
            return self.unsupported(pattern.span, "this pattern after `returned var`");
        };
        let Some(form) = self.result_given(Some(self.scopes.bindings[index].ty), keyword) else {
            report!(self, ReturnedVarWithNoReturnType, keyword, "`returned var` needs a function with a return type");
            return;
        };
        let ((result, category), ty) = (self.result_of(Some(form)), self.scopes.bindings[index].ty);
        if category != Category::Init {
            report!(self, ReturnedVarNotInit, keyword, "`returned var` needs a function that initializes its result");
        } else if ty != result && !ty.is_error() && !result.is_error() {
            report!(
                self,
                ReturnedVarWrongType,
                inner.span,
                "a `returned var` must have the return type `{}`, not `{}`",
                self.show(result),
                self.show(ty)
            );
        }
        if let Some(earlier) = self.returned_var().map(|earlier| self.scopes.bindings[earlier].name_span) {
            report!(self, ReturnedVarShadowed, inner.span, "another `returned var` is still in scope")
                .label(earlier, "the other one");
        }
        self.scopes.returned.push(index);
        self.scopes.bindings[index].is_mentioned = true;
    }

    /// Declares a binding in the enclosing namespace, class or impl.
    pub(in crate::check) fn declare_global(
        &mut self,
        name: Name,
        ty: Val,
        kind: VariableKind,
        access: Access,
        name_span: Span,
        span: Span,
    ) -> EntityId {
        let home = self.current_home();
        let entity = self.new_entity(home, EntityKind::Variable, name, self.generic_params(), name_span, span);
        self.pass
            .output
            .entities
            .insert(entity, Arc::new(Entity::Variable(Variable { ty, kind, access, known_value: None })));
        self.pass.output.globals.push(entity);
        let member = Member { entity, ty, value: self.pool.of(Head::Global(entity), &[]), access, is_override: false };
        let is_nameless = name == Name::Underscore || name == Name::Unnamed;
        self.add_member(if is_nameless { Home::Nowhere } else { home }, name, name_span, member);
        entity
    }

    pub(in crate::check) fn set_known_value(&mut self, global: EntityId, value: Val) {
        let Some(Entity::Variable(variable)) = self.pass.output.entities.get_mut(&global).map(Arc::make_mut) else {
            return;
        };
        variable.known_value = Some(value);
        let (ty, access) = (variable.ty, variable.access);
        let member =
            Member { entity: global, ty, value: self.pool.of(Head::Global(global), &[]), access, is_override: false };
        self.record_member(self.pass.output.sites[&global].name, member);
    }
}
