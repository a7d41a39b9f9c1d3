//! Interfaces and named constraints, with their associated constants and `require` declarations.

use std::sync::Arc;

use carbon_syntax::ast::{self, Decl, Modifier};

use super::DeclarationPass;
use super::name::ParamsOf;
use crate::base::entity::{Definition, Entity, InterfaceDefinition, MemberDefault, Require};
use crate::base::kinds;
use crate::base::pool::{EntityId, EntityKind, Head, Name, Val};
use crate::base::span::Span;
use crate::check::env::features::Construct;
use crate::check::generics::facet::FacetType;
use crate::check::operations::category::Goal;
use crate::check::scopes::{Home, NamedScope};
use crate::check::solver::checking::Checking;

impl<'a> DeclarationPass<'_, '_, 'a> {
    pub(super) fn interface_decl(&mut self, decl: Decl<'a>, body: Option<ast::DeclBlock<'a>>, span: Span) {
        let (kind, what) = match decl {
            Decl::Interface(_) => (EntityKind::Interface, "interface"),
            _ => (EntityKind::Constraint, "constraint"),
        };
        let mut modifiers = self.checker.modifiers(decl.modifiers(), &[Modifier::Private, Modifier::Protected], what);
        let name = self.enter_name(decl.name(), ParamsOf::Type);
        self.checker.check_access_modifiers(&mut modifiers, self.checker.kind_of_home(name.home));
        let merge = self.merge(&name, kind, body.is_some(), span, |_, _| true);
        let entity = self.declare_type(&name, kind, merge, modifiers.access(), span);
        let Some(body) = body else { return self.checker.scopes.truncate(name.depth) };
        self.note_definition_site(entity, span);
        self.deferring_bodies(name.depth, |pass| {
            let self_param = pass.enter_interface_scope(entity);
            let definition = InterfaceDefinition {
                self_param,
                members: Vec::new(),
                names: Vec::new(),
                requires: Vec::new(),
                defaults: Vec::new(),
                observed: Vec::new(),
                has_rejected_extension: false,
            };
            pass.draft_mut().open_definitions.insert(entity, Arc::new(Definition::Interface(definition)));
            pass.decls(body.decls(), body.range().into());
            pass.close_definition(entity);
        });
    }

    /// Opens the scope of an interface or constraint whose parameters are in scope, and gives its `Self`.
    pub(super) fn enter_interface_scope(&mut self, entity: EntityId) -> Val {
        let params = self.checker.generic_params();
        let args = self.pool.operands(params);
        let facet_type = self.solver().type_named(entity, args);
        self.checker.scopes.push(None);
        let self_param = self.checker.add_generic_param(Name::SelfType, facet_type, false);
        self.checker
            .enter_type_scope(NamedScope { entity, params, self_type: Some(self_param), implements: None }, facet_type);
        self_param
    }

    pub(super) fn amend_interface(&mut self, interface: EntityId, change: impl FnOnce(&mut InterfaceDefinition)) {
        self.amend(interface, |definition| {
            if let Definition::Interface(definition) = definition {
                change(definition);
            }
        });
    }

    pub(super) fn add_member_default(&mut self, default: MemberDefault) {
        if let Some(interface) = self.pool.key(default.member).parent {
            self.amend_interface(interface, |definition| definition.defaults.push(default));
        }
    }

    pub(super) fn observe_decl(&mut self, decl: ast::ObserveDecl<'a>, span: Span) {
        self.checker.modifiers(decl.modifiers(), &[], "observe");
        if !self.supports(Construct::Observe, span) {
            return self.checker.pass_over_code();
        }
        let observed = self.checker.observations(decl, span);
        match self.checker.current_home() {
            Home::Block(_) => self.solver().premises.observed.extend(observed),
            Home::Named(scope)
                if matches!(self.pool.key(scope).kind, EntityKind::Interface | EntityKind::Constraint) =>
            {
                self.amend_interface(scope, |definition| definition.observed.extend(observed));
            }
            _ => _ = report!(self, ObserveInWrongScope, span, "`observe` belongs in an interface or a function"),
        }
        self.solver().forget_answers();
    }

    /// If `scope` is the interface being defined, makes `member` one of its associated entities and gives its value.
    pub(super) fn add_associated(&mut self, scope: EntityId, member: EntityId) -> Option<Val> {
        if self.pool.key(scope).kind != EntityKind::Interface {
            return None;
        }
        let named = self.checker.scopes.frames.iter().rev().find_map(|frame| frame.named)?;
        self.amend_interface(scope, |definition| definition.members.push(member));
        let interface = self.pool.of(Head::Interface(scope), self.pool.operands(named.params));
        Some(self.pool.of(Head::Associated(member), &[interface]))
    }

    /// `let Element:! type;` in an interface.
    pub(super) fn associated_constant_decl(&mut self, decl: ast::AssociatedConstantDecl<'a>, span: Span) {
        let home = self.checker.current_home();
        let allowed = [Modifier::Private, Modifier::Protected, Modifier::Default, Modifier::Final];
        let mut modifiers = self.checker.modifiers(decl.modifiers(), &allowed, "let");
        self.checker.check_access_modifiers(&mut modifiers, self.checker.kind_of_home(home));
        self.checker.check_interface_modifiers(&mut modifiers, self.checker.kind_of_home(home));
        self.solver().premises.wheres.push(FacetType::default());
        let ty = self.checker.type_expr(decl.ty());
        self.solver().premises.wheres.pop();
        let (Some(written), Home::Named(interface)) = (decl.name(), home) else { return };
        let name = self.name(written);
        let at_name = written.range().into();
        let entity =
            self.new_entity(home, EntityKind::AssociatedConstant, name, self.checker.generic_params(), at_name, span);
        self.draft_mut().output.entities.insert(entity, Arc::new(Entity::AssociatedConstant { ty }));
        let value = self.add_associated(interface, entity).unwrap_or(Val::ERROR);
        self.add_member(home, name, at_name, self.member_with_value(entity, value, modifiers.access()));
        if let Some(written) = decl.initializer() {
            let default = self.checker.expr(written);
            let default = self.checker.builder.convert(default, ty, Goal::Value, written.range().into());
            let is_final = modifiers.has(Modifier::Final);
            if let Some(value) = self.checker.builder.constant_value(default)
                && (is_final || modifiers.has(Modifier::Default))
            {
                self.add_member_default(MemberDefault { member: entity, value, is_final });
            }
        }
    }

    /// `require impls J;` in `I` means that whoever implements `I` must implement `J`.
    pub(super) fn require_decl(&mut self, decl: ast::RequireDecl<'a>, span: Span) {
        let extend = self.checker.modifiers(decl.modifiers(), &[Modifier::Extend], "require").has(Modifier::Extend);
        let Some(scope) = self
            .checker
            .directly_inside(EntityKind::Interface)
            .or(self.checker.directly_inside(EntityKind::Constraint))
        else {
            report!(
                self,
                RequireInWrongScope,
                span,
                "`require` must stand directly inside an interface or a constraint"
            );
            decl.self_type().into_iter().chain(decl.constraint()).for_each(|written| _ = self.checker.expr(written));
            return;
        };
        let self_param = scope.self_type.unwrap_or(Val::ERROR);
        let mut ty = if decl.has_self_type() { self.checker.type_expr(decl.self_type()) } else { self_param };
        if let Some(written) = decl.self_type()
            && extend
            && !ty.is_error()
        {
            report!(
                self,
                RequireImplsExtendWithExplicitSelf,
                written.range(),
                "`extend require` is about `Self`, so it takes no type"
            );
            ty = Val::ERROR;
        }
        let constraint = self.checker.optional_expr(decl.constraint(), span);
        let facet_type =
            self.checker.builder.constant_value(constraint).unwrap_or_else(|| self.checker.builder.as_type(constraint));
        let at_constraint = decl.constraint().map_or(span, |written| written.range().into());
        if !self.check_require(scope.entity, self_param, ty, facet_type, at_constraint, span) {
            return self.amend_interface(scope.entity, |definition| definition.has_rejected_extension |= extend);
        }
        if extend
            && self
                .solver()
                .require_complete(
                    facet_type,
                    kinds::RequireImplsIncompleteFacetType,
                    "this `extend require`",
                    at_constraint,
                )
                .is_none()
        {
            return;
        }
        if FacetType::of(self.pool, facet_type).has_equality
            && self.pool.key(scope.entity).kind == EntityKind::Constraint
        {
            self.unsupported(at_constraint, "`==` in the `require` of a named constraint");
        }
        self.amend_interface(scope.entity, |definition| definition.requires.push(Require { ty, facet_type, extend }));
    }

    /// A `require` must say something about `Self`: `require i32 impls J;` doesn't.
    fn check_require(
        &mut self,
        scope: EntityId,
        self_param: Val,
        ty: Val,
        facet_type: Val,
        at_constraint: Span,
        span: Span,
    ) -> bool {
        let pool = self.pool;
        if ty.is_error() || facet_type.is_error() {
            return false;
        }
        if !pool.is_facet_type(facet_type) {
            report!(
                self,
                RequireImplsMissingFacetType,
                at_constraint,
                "`require` needs an interface or a constraint, not `{}`",
                self.show(facet_type)
            );
            return false;
        }
        let Some(identified) =
            self.solver().identify(facet_type, ty, kinds::RequireImplsUnidentifiedFacetType, at_constraint)
        else {
            return false;
        };
        // In 2026-06, an associated constant hides what it is computed from.
        let sees_through_constants = self.features().checks_all_requires;
        let shows_self = |val: Val| {
            let mut is_found = false;
            pool.walk(val, &mut |part, head| {
                is_found |= part == self_param;
                sees_through_constants || !matches!(head, Head::Access(_))
            });
            is_found
        };
        match identified.undefined {
            Some(constraint) if constraint == scope => {
                report!(
                    self,
                    RequireImplsReferenceCycle,
                    at_constraint,
                    "`{}` can't require itself",
                    pool.entity_name(scope)
                );
            }
            Some(constraint) => {
                report!(
                    self,
                    RequireImplsUnidentifiedFacetType,
                    at_constraint,
                    "`{}` is not defined yet",
                    pool.show_entity(constraint)
                )
                .label(constraint, "declared here");
            }
            None if shows_self(ty) => return true,
            None if identified.pairs.is_empty() => {
                report!(self, RequireImplsMissingSelfEmptyFacetType, span, "this `require` says nothing about `Self`");
            }
            None => {
                let has_self = |&&(ty, interface): &&(Val, Val)| shows_self(ty) || shows_self(interface);
                let Some(&(ty, interface)) = identified.pairs.iter().find(|pair| !has_self(pair)) else { return true };
                report!(
                    self,
                    RequireImplsMissingSelf,
                    span,
                    "`{} impls {}` says nothing about `Self`",
                    self.show(ty),
                    self.show(interface)
                );
            }
        }
        false
    }
}
