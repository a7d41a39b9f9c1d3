//! The headers of impls.

use carbon_syntax::SyntaxKind;
use carbon_syntax::ast::{self, Modifier};

use super::DeclarationPass;
use super::match_first::Block;
use super::redeclaration::spelling;
use crate::base::entity::{Definition, Impl};
use crate::base::kinds;
use crate::base::pool::{EntityId, EntityKind, Head, Name, Val};
use crate::base::span::Span;
use crate::check::bodies::modifiers::Modifiers;
use crate::check::bodies::pattern::Site;
use crate::check::generics::deduce::Deduction;
use crate::check::generics::facet::{FacetType, Identified};
use crate::check::recording::facts::LocalKind;
use crate::check::scopes::{Binding, BindingState, Home, NamedScope};
use crate::check::solver::checking::Checking;

/// An impl's header as it was written.
pub(crate) struct Written {
    home: Home,
    /// The class that the impl stands directly inside.
    class: Option<NamedScope>,
    enclosing: Val,
    pub self_type: Val,
    pub facet_type: Val,
    pub at_constraint: Span,
    pub span: Span,
}

impl<'a> DeclarationPass<'_, '_, 'a> {
    /// `impl forall [T:! type] Box(T) as I { .. }`. Lookup finds it from its header on, even inside its own braces.
    pub(super) fn impl_decl(&mut self, decl: ast::ImplDecl<'a>, block: Option<&mut Block>, span: Span) {
        let modifiers = self.checker.modifiers(decl.modifiers(), &[Modifier::Extend, Modifier::Final], "impl");
        let depth = self.checker.scopes.depth();
        let header_span = Span { end: decl.constraint().map_or(span, |it| it.range().into()).end, ..span };
        let written = self.enter_impl_header(decl, header_span);
        let mut identified = self.identify_impl(&written);
        if let Some(at_extend) = modifiers.span(Modifier::Extend) {
            let is_valid = self.check_extend(decl, &written, at_extend) && identified.is_some();
            let extended = if is_valid { written.facet_type } else { Val::ERROR };
            if let Some(class) = written.class {
                let names = self.names_offered_by(extended);
                self.amend_class(class.entity, |class| class.extended.add(extended, names.as_deref()));
            }
            if !is_valid {
                identified = None;
            }
        }
        let (entity, mut header) = self.declare_impl(decl, &written, identified, &modifiers, block.is_some());
        if let Some((block, header)) = block.zip(header.as_mut()) {
            self.add_to_block(block, header, modifiers.span(Modifier::Final), header_span);
        }
        self.checker.record(|recording| recording.impl_keyword(decl, entity));
        let Some(body) = decl.body() else {
            self.draft_mut().promised.extend(header.map(|_| (entity, header_span)));
            return self.checker.scopes.truncate(depth);
        };
        self.note_definition_site(entity, span);
        self.deferring_bodies(depth, |pass| pass.define_impl(entity, header, &written, body));
    }

    fn enter_impl_header(&mut self, decl: ast::ImplDecl<'a>, span: Span) -> Written {
        let home = self.checker.current_home();
        let class = self.checker.directly_inside(EntityKind::Class);
        let enclosing = self.checker.generic_params();
        self.checker.scopes.push(None);
        if let Some(params) = decl.forall_params() {
            self.param_list(params.patterns(), Site::TypeParam);
        }
        let self_type = match (class, decl.as_token()) {
            _ if decl.has_self_type() => self.checker.type_expr(decl.self_type()),
            (Some(class), _) => class.self_type.unwrap_or(Val::ERROR),
            (None, Some(keyword)) => {
                report!(self, ImplAsOutsideClass, keyword.range(), "outside a class, `impl` needs a type before `as`");
                Val::ERROR
            }
            (None, None) => Val::ERROR,
        };
        let state = BindingState::Constant(self_type);
        self.checker.scopes.add(Binding::new(
            Name::SelfType,
            LocalKind::Alias,
            self.pool.type_of(self_type),
            state,
            Span::default(),
        ));
        let facet_type = self.checker.type_expr(decl.constraint());
        let at_constraint = decl.constraint().map_or(span, |written| written.range().into());
        Written { home, class, enclosing, self_type, facet_type, at_constraint, span }
    }

    /// The requirements of the impl's facet type, if that extends exactly one interface.
    fn identify_impl(&mut self, &Written { self_type, facet_type, span, .. }: &Written) -> Option<Identified> {
        if facet_type.is_error() || self_type.is_error() {
            return None;
        }
        if !self.pool.is_facet_type(facet_type) {
            report!(
                self,
                ImplAsNonFacetType,
                span,
                "`impl` needs an interface after `as`, not `{}`",
                self.show(facet_type)
            );
            return None;
        }
        let identified = self.solver().identify(facet_type, self_type, kinds::ImplOfUnidentifiedFacetType, span)?;
        if let Some(constraint) = identified.undefined {
            report!(
                self,
                ImplOfUnidentifiedFacetType,
                span,
                "`{}` is not defined yet",
                self.pool.show_entity(constraint)
            )
            .label(constraint, "declared here");
            return None;
        }
        if identified.extended.len() != 1 {
            report!(
                self,
                ImplOfNotOneInterface,
                span,
                "an impl is for one interface, and `{}` has {}",
                self.show(facet_type),
                identified.extended.len()
            );
            return None;
        }
        Some(identified).filter(|identified| !identified.extended[0].is_error())
    }

    /// `extend impl as I` makes the names of `I` members of the class around it.
    fn check_extend(&mut self, decl: ast::ImplDecl<'a>, written: &Written, at_extend: Span) -> bool {
        let Some(class) = written.class else {
            if !written.self_type.is_error() {
                report!(self, ExtendImplOutsideClass, written.span, "`extend impl` must stand directly inside a class");
            }
            return false;
        };
        if decl.has_self_type() && !written.self_type.is_error() {
            report!(
                self,
                ExtendImplSelfAs,
                at_extend,
                "`extend impl` is for the class itself, so it takes no type before `as`"
            );
        }
        if decl.forall_params().is_some() {
            report!(self, ExtendImplForall, at_extend, "`extend impl` can't have `forall` parameters");
            return false;
        }
        class.self_type == Some(written.self_type)
            && self
                .solver()
                .require_complete(written.facet_type, kinds::ExtendImplAsIncomplete, "this `extend impl`", written.span)
                .is_some()
    }

    /// Known only for one interface that extends nothing itself.
    fn names_offered_by(&self, facet_type: Val) -> Option<Vec<Name>> {
        let parts = self.pool.is_facet_type(facet_type).then(|| FacetType::of(self.pool, facet_type))?;
        let [interface] = parts.extended[..] else { return None };
        let Head::Interface(interface) = *self.pool.head(interface) else { return None };
        let Definition::Interface(definition) = &*self.definition(interface)? else { return None };
        definition.extended().next().is_none().then(|| definition.names.clone())
    }

    /// The header's tokens, which are the impl's name.
    pub(super) fn impl_name(&self, decl: ast::ImplDecl<'a>) -> Name {
        let self_type = decl
            .self_type()
            .filter(|written| written.node().tokens().any(|token| token.kind() != SyntaxKind::SelfTypeKw));
        let parts = [
            decl.forall_params().map(|it| it.node()),
            self_type.map(|it| it.node()),
            decl.constraint().map(|it| it.node()),
        ];
        let mut text = String::with_capacity(128);
        for part in parts {
            part.into_iter().flat_map(|node| node.tokens()).for_each(|token| text.extend([spelling(token), " "]));
            text.push('|');
        }
        self.pool.name(&text)
    }

    /// Gives no header for an impl that takes no part in lookup.
    fn declare_impl(
        &mut self,
        decl: ast::ImplDecl<'a>,
        written: &Written,
        identified: Option<Identified>,
        modifiers: &Modifiers<'a>,
        is_in_block: bool,
    ) -> (EntityId, Option<Impl>) {
        let pool = self.pool;
        let span = written.span;
        let name = self.impl_name(decl);
        let separate =
            |pass: &mut Self| pass.new_entity(written.home, EntityKind::Impl, name, written.enclosing, span, span);
        let Some((identified, interface)) =
            identified.and_then(|it| it.extended.first().copied().map(|interface| (it, interface)))
        else {
            return (separate(self), None);
        };
        let Head::Interface(interface_entity) = *pool.head(interface) else { return (separate(self), None) };
        let parent = if let Home::Named(scope) = written.home {
            Some(scope)
        } else {
            self.checker.builder.body.function.map(|it| it.entity)
        };
        let is_same = |other: &Impl| {
            let key = pool.key(other.entity);
            let is_local =
                |parent: Option<EntityId>| parent.is_some_and(|parent| pool.key(parent).kind == EntityKind::Function);
            (other.self_type, other.interface, key.name) == (written.self_type, interface, name)
                && (key.parent == parent || is_in_block || is_local(key.parent) && is_local(parent))
        };
        if let Some(earlier) = self.applicable_impls(written.self_type, interface).into_iter().find(is_same) {
            let (kind, problem) = match self.checker.kind_of_home(written.home) {
                _ if pool.key(earlier.entity).file != Some(self.file) => {
                    (kinds::RedeclImportedImpl, "is already declared in another file")
                }
                // A `match_first` may name an impl wherever that is defined.
                _ if is_in_block && (decl.body().is_none() || self.definition_so_far(earlier.entity).is_none()) => {
                    return (earlier.entity, Some(earlier));
                }
                Some(EntityKind::Namespace | EntityKind::Class) if self.definition_so_far(earlier.entity).is_some() => {
                    (kinds::ImplRedefinition, "is already defined")
                }
                Some(EntityKind::Namespace | EntityKind::Class) => {
                    self.draft_mut()
                        .impls
                        .iter_mut()
                        .filter(|it| it.0.entity == earlier.entity)
                        .for_each(|it| it.1 = span);
                    return (earlier.entity, Some(earlier));
                }
                _ => (kinds::ImplDeclInInvalidScope, "can only be declared again in a class or a namespace"),
            };
            self.report(kind, span, format!("this impl {problem}")).label(earlier.entity, "the earlier declaration");
            return (separate(self), None);
        }

        let entity = separate(self);
        let generic_params = self.checker.generic_params();
        let mut deduction = Deduction::new(pool, generic_params, &[]);
        [written.self_type, interface].into_iter().for_each(|part| deduction.unify(part, part));
        if !deduction.is_complete() {
            if !pool.operands(generic_params).contains(&Val::ERROR) {
                let at = decl.forall_params().map_or(span, |params| params.range().into());
                report!(
                    self,
                    ImplUnusedBinding,
                    at,
                    "a generic parameter of this impl can't be deduced from its type and interface"
                );
            }
            return (entity, None);
        }
        let constants = self.impl_constants(&identified.rewrites, written.self_type, interface, written.at_constraint);
        let mut header = Impl {
            entity,
            generic_params,
            self_type: written.self_type,
            interface,
            constants,
            is_final: modifiers.has(Modifier::Final) && !is_in_block,
            block: None,
        };
        if !identified.has_equality {
            // The type of one constant can mention another, which is known only once lookup finds the impl.
            let converts_first = self.features().has_june_limitations;
            if converts_first {
                header.constants = self.convert_constants(&header, written.at_constraint);
            }
            let moment = self.tick();
            self.draft_mut().output.impls.entry(interface_entity).or_default().push(pool, moment, header);
            if !converts_first {
                self.within_impl(entity, |pass| {
                    header.constants = pass.convert_constants(&header, written.at_constraint)
                });
            }
        }
        self.draft_mut().impls.push((header, span));
        self.update_impl(&header);
        (entity, Some(header))
    }

    /// Replaces the header of one of this file's impls.
    pub(super) fn update_impl(&mut self, header: &Impl) {
        let interface = self.pool.head(header.interface).entity();
        let draft = self.draft_mut();
        let visible = interface.and_then(|interface| draft.output.impls.get_mut(&interface));
        let visible = visible.into_iter().flat_map(|table| &mut table.entries);
        let is_same = |other: &&mut Impl| other.entity == header.entity;
        let copies =
            [visible.map(|it| &mut it.1).rfind(is_same), draft.impls.iter_mut().map(|it| &mut it.0).rfind(is_same)];
        copies.into_iter().flatten().for_each(|copy| *copy = *header);
        self.solver().forget_answers();
    }

    pub(super) fn within_impl(&mut self, entity: EntityId, action: impl FnOnce(&mut Self)) {
        self.solver().premises.enclosing_impls.push(entity);
        self.solver().forget_answers();
        action(self);
        self.solver().premises.enclosing_impls.pop();
        self.solver().forget_answers();
    }
}
