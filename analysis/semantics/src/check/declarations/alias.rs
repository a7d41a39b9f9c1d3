//! Declarations that only name things: `alias`, `namespace` and `export`.

use carbon_syntax::ast::{self, Modifier};

use super::DeclarationPass;
use crate::base::entity::Member;
use crate::base::pool::{EntityKind, Val};
use crate::base::span::Span;
use crate::check::env::name_table::Provenance;
use crate::check::recording::facts::LocalKind;
use crate::check::scopes::{Binding, BindingState, Home};

impl<'a> DeclarationPass<'_, '_, 'a> {
    /// `alias Meters = f64;` names any constant. In a block it is a binding, and elsewhere an entity.
    pub(super) fn alias_decl(&mut self, decl: ast::AliasDecl<'a>, span: Span) {
        let access =
            self.checker.modifiers(decl.modifiers(), &[Modifier::Private, Modifier::Protected], "alias").access();
        let name = self.enter_plain_name(decl.name(), "alias");
        let target = self.checker.optional_expr(decl.target(), span);
        let target = self.checker.builder.at(target);
        let (ty, value) = target.constant.map_or((Val::ERROR, Val::ERROR), |value| (target.ty, value));
        if target.constant.is_none() {
            report!(
                self,
                AliasRequiresConstantValue,
                target.span,
                "an alias names a constant, and this is only known at run time"
            );
        }
        self.checker.scopes.truncate(name.depth);
        if let Home::Block(_) = name.home {
            let binding = Binding::new(name.name, LocalKind::Alias, ty, BindingState::Constant(value), name.span);
            let index =
                self.checker.add_binding(Binding { is_watched: !self.checker.builder.body.is_unreachable, ..binding });
            return self.checker.record(|recording| recording.binding(index));
        }
        let entity = self.entity_for(&name, EntityKind::Alias, span);
        self.declare(&name, Member { entity, ty, value, access, is_override: false });
    }

    /// A namespace may be declared again, here or in another library of the package.
    pub(super) fn namespace_decl(&mut self, decl: ast::NamespaceDecl<'a>, span: Span) {
        self.checker.modifiers(decl.modifiers(), &[], "namespace");
        let name = self.enter_plain_name(decl.name(), "namespace");
        self.checker.scopes.truncate(name.depth);
        if self.checker.kind_of_home(name.home) != Some(EntityKind::Namespace) {
            report!(
                self,
                NamespaceDeclNotAtTopLevel,
                span,
                "a namespace can only be declared in a file or in another namespace"
            );
        }
        let parent = match name.home {
            Home::Named(parent) => parent,
            _ => self.checker.builder.body.function.map_or(self.unit.root, |function| function.entity),
        };
        let member = self.namespace_member(self.pool.namespace(Some(parent), name.name));
        self.note_site(member.entity, name.span, span);
        if self.declared_in(name.home, name.name).is_some_and(|(earlier, _)| earlier.entity == member.entity) {
            self.checker.record(|recording| recording.member(name.span, member));
            self.export(parent, name.name);
        } else {
            self.declare(&name, member);
        }
    }

    /// `export Point;` passes on one imported name to this library's importers.
    pub(super) fn export_decl(&mut self, decl: ast::ExportDecl<'a>, span: Span) {
        self.checker.modifiers(decl.modifiers(), &[], "export");
        let name = self.enter_plain_name(decl.name(), "export");
        self.checker.scopes.truncate(name.depth);
        let text = self.pool.text(name.name);
        let entry = match name.home {
            Home::Named(scope) => self.draft().output.members.get((scope, name.name)).map(|entry| (scope, entry)),
            Home::Block(_) => None,
            Home::Nowhere => return,
        };
        match entry {
            None if self.is_unknown(self.unit.root) => {}
            None => _ = report!(self, NameNotFound, name.span, "nothing named `{text}` is imported"),
            Some((_, entry))
                if entry.origin != Provenance::Imported
                    || self.pool.key(entry.member.entity).kind == EntityKind::Namespace =>
            {
                report!(
                    self,
                    ExportNotImportedEntity,
                    span,
                    "`export` passes on an imported entity, and `{text}` is not one"
                );
            }
            Some((scope, entry)) => {
                if !self.draft_mut().output.exported_by_name.insert(entry.member.entity) {
                    report!(self, ExportRedundant, span, "`{text}` is already exported");
                }
                self.checker.record(|recording| recording.named_use(name.span, entry.member));
                self.export(scope, name.name);
            }
        }
    }
}
