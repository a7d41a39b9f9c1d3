//! What an impl gives the members of its interface.

use std::sync::Arc;

use carbon_syntax::ast::{self, Decl};

use super::DeclarationPass;
use super::impls::Written;
use crate::base::entity::{Definition, Impl, InterfaceDefinition};
use crate::base::kinds;
use crate::base::pool::{EntityId, EntityKind, Head, Val, Vals};
use crate::base::span::Span;
use crate::check::generics::facet::Unmet;
use crate::check::operations::category::Goal;
use crate::check::scopes::{Home, NamedScope};
use crate::check::solver::checking::Checking;

impl<'a> DeclarationPass<'_, '_, 'a> {
    /// Those of the rewrites that are about this type and interface.
    pub(super) fn impl_constants(
        &mut self,
        rewrites: &[(Val, Val)],
        self_type: Val,
        interface: Val,
        span: Span,
    ) -> Val {
        let mut constants = Vals::new();
        for &(ty, rewrite) in rewrites {
            let (&Head::Rewrite(member), &[rewritten, value]) = self.pool.term(rewrite) else { continue };
            if ty != self_type || self.solver().replace_period_self(rewritten, ty) != interface {
                continue;
            }
            if !self.is_given_by_where(member, span) {
                continue;
            }
            let value = self.solver().replace_period_self(value, ty);
            constants.push(self.pool.of(Head::Rewrite(member), &[interface, value]));
        }
        self.pool.list(&constants)
    }

    /// In `impl C as I where .N = 1`, the `1` becomes a value of the type that `I` declares for `N`.
    pub(super) fn convert_constants(&mut self, header: &Impl, span: Span) -> Val {
        let pool = self.pool;
        let convert = |&rewrite: &Val| {
            let (&Head::Rewrite(member), &[interface, value]) = pool.term(rewrite) else { return rewrite };
            let ty = self.solver().associated_type(header.self_type, interface, member);
            let converted = self
                .solver()
                .convert_constant(value, ty, span)
                .unwrap_or_else(|| self.report_not_constant(member, ty, span));
            if converted.is_error() && !value.is_error() && self.names_sibling(ty, header) {
                self.note_limitation(
                    "doesn't know an impl's other constants here",
                    "make the other one a parameter of the interface",
                );
            }
            pool.of(Head::Rewrite(member), &[interface, converted])
        };
        pool.list(&pool.operands(header.constants).iter().map(convert).collect::<Vals>())
    }

    /// Whether the type of a constant holds another one of the impl, unresolved: `let V:! type; let R:! I(V);`.
    fn names_sibling(&self, ty: Val, header: &Impl) -> bool {
        let mut is_found = false;
        self.pool.walk(ty, &mut |part, head| {
            is_found |=
                matches!(head, Head::Access(_)) && self.pool.operands(part) == [header.self_type, header.interface];
            !is_found
        });
        is_found && self.features().has_june_limitations
    }

    pub(super) fn define_impl(
        &mut self,
        entity: EntityId,
        header: Option<Impl>,
        written: &Written,
        body: ast::DeclBlock<'a>,
    ) {
        let definition = header.and_then(|header| self.begin_impl_definition(&header, written));
        let checked = match definition.as_deref() {
            Some(Definition::Interface(interface)) => header.zip(Some(interface)),
            _ => None,
        };
        let has_where = body.decls().any(|decl| matches!(decl, Decl::Where(_)));
        if let Some((header, interface)) = checked
            && !has_where
        {
            self.complete_constants(header, interface, written.span);
        }
        self.draft_mut().open_definitions.insert(entity, Arc::new(Definition::Impl(Vec::new())));
        let implements = Some(header.map_or(Val::ERROR, |header| header.interface));
        self.checker.scopes.push(Some(NamedScope {
            entity,
            params: self.checker.generic_params(),
            self_type: Some(written.self_type),
            implements,
        }));
        self.within_impl(entity, |pass| {
            pass.decls(body.decls(), body.range().into());
            pass.set_here(written.span);
            let Some((header, interface)) = checked else { return };
            if has_where {
                pass.complete_constants(
                    pass.current_header(header.interface, entity).unwrap_or(header),
                    interface,
                    written.span,
                );
            }
            if pass.features().checks_all_requires {
                pass.require_rest_of_constraint(&header, written);
            }
            let pool = pass.pool;
            let functions = interface.members.iter().filter(|&&member| pool.key(member).kind == EntityKind::Function);
            let functions = functions
                .map(|&member| (member, pass.impl_function_for(&header, interface, member, written.span)))
                .collect();
            pass.amend(entity, |definition| *definition = Definition::Impl(functions));
        });
        self.close_definition(entity);
    }

    /// Checks what the interface demands before any member is seen, and gives its definition.
    fn begin_impl_definition(&mut self, header: &Impl, written: &Written) -> Option<Arc<Definition>> {
        let pool = self.pool;
        let span = written.span;
        self.solver().require_complete(
            written.facet_type,
            kinds::ImplAsIncompleteFacetTypeDefinition,
            "this impl",
            span,
        )?;
        let (head, args) = pool.term(header.interface);
        let definition = self.definition(head.entity()?)?;
        let Definition::Interface(interface) = &*definition else { return None };
        let args = [args, &[header.self_type]].concat();
        self.set_here(span);
        for require in &interface.requires {
            let (ty, facet_type) = self.resolving(header.interface, span, |pass| {
                (pass.solver().substitute(require.ty, &args), pass.solver().substitute(require.facet_type, &args))
            });
            if let Err(unmet) = self.solver().satisfies(ty, facet_type) {
                let why = self.solver().explain_unmet(unmet);
                let kind = match self.features().checks_all_requires {
                    true => kinds::InterfaceRequireImplsNotImplemented,
                    false => kinds::RequireImplsNotImplemented,
                };
                let [interface, ty, facet_type] = [header.interface, ty, facet_type].map(|it| self.show(it));
                self.report(kind, span, format!("`{interface}` requires that `{ty}` implements `{facet_type}`"))
                    .note(why);
                self.draft_mut().impls.retain(|it| it.0.entity != header.entity);
                break;
            }
        }
        Some(definition)
    }

    fn current_header(&self, interface: Val, entity: EntityId) -> Option<Impl> {
        let impls = self.draft().output.impls.get(&self.pool.head(interface).entity()?)?;
        impls.entries.iter().rev().map(|it| it.1).find(|header| header.entity == entity)
    }

    /// `where Name = value;` in the body of an impl gives a value as a `where` in its header does.
    pub(super) fn where_decl(&mut self, decl: ast::WhereDecl<'a>, span: Span) {
        self.checker.modifiers(Decl::Where(decl).modifiers(), &[], "where");
        let source = self.checker.optional_expr(decl.value(), span);
        let Some(scope) = self.checker.directly_inside(EntityKind::Impl) else {
            report!(
                self,
                WhereAssignmentInWrongScope,
                span,
                "a `where` declaration must stand directly inside an impl"
            );
            return;
        };
        let header = scope.implements.and_then(|interface| self.current_header(interface, scope.entity));
        let Some((mut header, written)) = header.zip(decl.name()) else { return };
        let Some(member) = self.assigned_constant(header.interface, written, span) else { return };
        let pool = self.pool;
        let ty = self.solver().associated_type(header.self_type, header.interface, member);
        let converted = self.checker.builder.convert(source, ty, Goal::Value, self.checker.builder.at(source).span);
        let value = self
            .checker
            .builder
            .constant_value(converted)
            .unwrap_or_else(|| self.report_not_constant(member, ty, span));
        let constants = pool.operands(header.constants);
        let rewrite = pool.of(Head::Rewrite(member), &[header.interface, value]);
        match constants.iter().find(|&&it| pool.head(it).entity() == Some(member)) {
            Some(&earlier) if earlier == rewrite || rewrite.is_error() => {}
            Some(&earlier) => {
                let name = written.text();
                let earlier = self.show(pool.operands(earlier)[1]);
                report!(
                    self,
                    AssociatedConstantGivenDifferentValues,
                    span,
                    "`{name}` already has the value `{earlier}`"
                );
            }
            None => {
                header.constants = pool.list(&[constants, &[rewrite]].concat());
                self.update_impl(&header);
            }
        }
    }

    /// The associated constant that a `where` declaration names. One of an extended interface belongs to another impl.
    fn assigned_constant(&mut self, interface: Val, written: ast::Name<'a>, span: Span) -> Option<EntityId> {
        let entity = self.pool.head(interface).entity()?;
        let name = written.text();
        // That it has no members yet has been reported.
        self.definition(entity)?;
        let member = self.own_member(entity, self.name(written));
        member
            .into_iter()
            .for_each(|member| self.checker.record(|recording| recording.named_use(written.range().into(), member)));
        let constant = member.and_then(|member| match self.pool.term(member.value) {
            (&Head::Associated(constant), &[of]) if self.pool.head(of).entity() == Some(entity) => Some(constant),
            _ => None,
        });
        if constant.is_none() {
            report!(
                self,
                WhereAssignmentNameNotFound,
                span,
                "`{}` has no associated constant `{name}`",
                self.show(interface)
            );
        }
        constant.filter(|&constant| self.is_given_by_where(constant, span))
    }

    fn is_given_by_where(&mut self, member: EntityId, span: Span) -> bool {
        let name = self.pool.entity_name(member);
        let is_function = self.pool.key(member).kind == EntityKind::Function;
        if is_function {
            report!(
                self,
                RewriteForAssociatedFunction,
                span,
                "`{name}` is a function, so it is defined in the impl's body"
            );
        }
        !is_function
    }

    fn report_not_constant(&mut self, member: EntityId, ty: Val, span: Span) -> Val {
        let name = self.pool.entity_name(member);
        let ty = self.show(ty);
        let message = format!("the value of `{name}` is no constant once it is converted to `{ty}`");
        self.report(kinds::AssociatedConstantNotConstantAfterConversion, span, message);
        Val::ERROR
    }

    /// An impl of a named constraint gives one interface. The constraint's other requirements must hold by other impls.
    fn require_rest_of_constraint(&mut self, header: &Impl, written: &Written) {
        let facet_type = written.facet_type;
        let span = written.span;
        let Some(mut identified) =
            self.solver().identify(facet_type, header.self_type, kinds::ImplOfUnidentifiedFacetType, span)
        else {
            return;
        };
        // The impl gives these values itself, even where `match_first` prefers another.
        let pool = self.pool;
        let is_only_value = |rewrite: Val| {
            let given = pool.operands(header.constants).iter().filter(|&&it| pool.head(it) == pool.head(rewrite));
            given.eq([&rewrite])
        };
        identified.rewrites.retain(|&(ty, rewrite)| ty != header.self_type || !is_only_value(rewrite));
        let (kind, unmet) = match self.solver().meets(identified) {
            Err(unmet @ Unmet::Impl(..)) => (kinds::IdentifiedRequireImplsNotImplemented, unmet),
            Err(unmet @ Unmet::Rewrite { .. }) => (kinds::IdentifiedRequireImplsNotEquivalent, unmet),
            _ => return,
        };
        let message = format!(
            "`{}` does not meet the other requirements of `{}`",
            self.show(header.self_type),
            self.show(facet_type)
        );
        let why = self.solver().explain_unmet(unmet);
        self.report(kind, span, message).note(why);
    }

    /// What the interface provides for a member, in terms of the impl, and whether that is `final`.
    fn default_for(&mut self, header: &Impl, interface: &InterfaceDefinition, member: EntityId) -> Option<(Val, bool)> {
        let default = interface.defaults.iter().find(|default| default.member == member)?;
        let args = [self.pool.operands(header.interface), &[header.self_type]].concat();
        Some((self.solver().substitute(default.value, &args), default.is_final))
    }

    /// Gives the associated constants that have no value their defaults, or reports them.
    fn complete_constants(&mut self, mut header: Impl, interface: &InterfaceDefinition, span: Span) {
        let pool = self.pool;
        for &member in interface.members.iter().filter(|&&it| pool.key(it).kind != EntityKind::Function) {
            let constants = pool.operands(header.constants);
            if constants.iter().any(|&it| it.is_error() || pool.head(it).entity() == Some(member)) {
                continue;
            }
            if let Some((value, _)) = self.default_for(&header, interface, member) {
                let rewrite = pool.of(Head::Rewrite(member), &[header.interface, value]);
                header.constants = pool.list(&[constants, &[rewrite]].concat());
                self.update_impl(&header);
            } else {
                let name = pool.entity_name(member);
                report!(self, ImplAssociatedConstantNeedsValue, span, "this impl gives `{name}` no value")
                    .label(member, "declared here")
                    .note(format!("add `where .{name} = ...` to the interface"));
            }
        }
    }

    /// The impl's function for one of the interface, or a thunk if its signature only converts to that.
    fn impl_function_for(
        &mut self,
        header: &Impl,
        interface: &InterfaceDefinition,
        member: EntityId,
        span: Span,
    ) -> Val {
        let pool = self.pool;
        let name = self.pool.key(member).name;
        let found = self.declared_in(Home::Named(header.entity), name).map(|(found, _)| found);
        let at =
            found.and_then(|found| self.draft().output.sites.get(&found.entity)).map_or(span, |site| site.declaration);
        let default = self.default_for(header, interface, member);
        match found {
            None if let Some((function, _)) = default => return function,
            Some(_) if let Some((_, true)) = default => {
                report!(self, ImplFinalFunction, at, "`{}` is `final`, so no impl can replace it", pool.text(name))
            }
            Some(found) if pool.key(found.entity).kind == EntityKind::Function => {
                let enclosing = [pool.operands(header.interface), &[header.self_type]].concat();
                return self.fit_function(member, &enclosing, found.value, None);
            }
            Some(_) => {
                report!(self, ImplFunctionWithNonFunction, at, "`{}` must be declared as a function", pool.text(name))
            }
            None => report!(self, ImplMissingFunction, span, "this impl lacks the function `{}`", pool.text(name)),
        }
        .label(member, "the interface declares it here");
        Val::ERROR
    }
}
