//! Bringing the names of imported libraries into the file's scopes.

use std::collections::hash_map::Entry as Slot;

use super::DeclarationPass;
use crate::base::db::File;
use crate::base::entity::{Member, Ownership};
use crate::base::kinds;
use crate::base::libraries::{Import, imports};
use crate::base::pool::{EntityId, EntityKind, Name};
use crate::base::prelude::prelude;
use crate::check::env::declarations::{Entry, Moment, Provenance};
use crate::check::queries::file_declarations;
use crate::check::solver::checking::Checking;

impl DeclarationPass<'_, '_, '_> {
    pub(super) fn import_libraries(&mut self) {
        let imports = imports(self.db, self.file);
        let root = self.unit.root;
        if imports.lacks_api {
            self.draft_mut().output.unknown_packages.insert(root);
        }
        if let Some(api) = self.unit.api {
            self.import_api(api);
        }
        for written in &imports.imports {
            // The compiler takes a package's libraries together, so it reports a clash at the first of them.
            let first =
                imports.imports.iter().find(|it| it.library.package == written.library.package && it.span.is_some());
            let import = &Import { span: first.and_then(|first| first.span), ..*written };
            let package = self.pool.namespace(None, import.library.package);
            if package != root {
                self.import_name(root, import.library.package, self.namespace_member(package), import, false);
            }
            let Some(file) = import.file else {
                self.draft_mut().output.unknown_packages.insert(package);
                continue;
            };
            // Its names are looked up on demand.
            if self.unit.prelude == Some(file) {
                if prelude(self.db, file).is_incomplete {
                    self.draft_mut().output.unknown_packages.insert(package);
                }
                continue;
            }
            let library = file_declarations(self.db, file);
            if library.unknown_packages.contains(&package) {
                self.draft_mut().output.unknown_packages.insert(package);
            }
            self.draft_mut().output.members.reserve(library.exports.len());
            for key @ &(scope, name) in &library.exports {
                // Only what is in the table can clash.
                if let Some(earlier) = scope.is_in_core().then(|| self.prelude_member(scope, name)).flatten() {
                    self.import_name(scope, name, earlier, import, true);
                }
                self.import_name(scope, name, library.members[key].member, import, package != root);
            }
        }
    }

    /// An impl file sees all that its API file sees.
    fn import_api(&mut self, api: File) {
        let api = file_declarations(self.db, api);
        self.draft_mut().output.unknown_packages.extend(&api.unknown_packages);
        for (&(scope, name), entry) in &api.members {
            if self.pool.key(scope).kind == EntityKind::Namespace {
                let origin = if entry.origin == Provenance::Here { Provenance::Api } else { entry.origin };
                let entry = Entry { member: entry.member, since: Moment::default(), origin, is_exported: false };
                self.draft_mut().output.members.insert((scope, name), entry);
            }
        }
    }

    fn import_name(&mut self, scope: EntityId, name: Name, member: Member, import: &Import, is_foreign: bool) {
        match self.draft_mut().output.members.entry((scope, name)) {
            Slot::Vacant(slot) => {
                slot.insert(Entry {
                    member,
                    since: Moment::default(),
                    origin: Provenance::Imported,
                    is_exported: false,
                });
            }
            Slot::Occupied(slot) if slot.get().member.entity == member.entity => {}
            // Names of another package may clash as long as nobody asks for them.
            Slot::Occupied(mut slot) if is_foreign => {
                slot.get_mut().origin = Provenance::Ambiguous(member.entity, import.span)
            }
            Slot::Occupied(slot) => {
                let earlier = slot.get().member.entity;
                let message = format!("two imports declare `{}`", self.pool.text(name));
                let report = self.report(kinds::NameDeclDuplicate, self.here(), message);
                report.label(member.entity, "this declaration").label(earlier, "clashes with this one").span =
                    import.span;
                return;
            }
        }
        if import.is_export && !is_foreign {
            self.export(scope, name);
        }
    }

    /// Lets importers see a member of a namespace, and the namespaces around it.
    pub(super) fn export(&mut self, scope: EntityId, name: Name) {
        let Some(entry) = self.draft_mut().output.members.get_mut(&(scope, name)).filter(|entry| !entry.is_exported)
        else {
            return;
        };
        entry.is_exported = true;
        let key = self.pool.key(scope);
        if let Some(parent) = key.parent {
            self.export(parent, key.name);
        }
        self.draft_mut().output.exports.push((scope, name));
    }

    /// An imported `extern library` declaration that names this library must get its owner here.
    pub(super) fn require_owning_declarations(&mut self) {
        if self.unit.is_impl {
            return;
        }
        let Some(own) = self.unit.library.name else { return };
        let db = self.db;
        let package = self.unit.library.package;
        for import in imports(db, self.file).imports.iter().filter(|it| it.library.package == package) {
            for &(entity, owner) in import.file.iter().flat_map(|&file| &file_declarations(db, file).not_owned) {
                if Ownership::ExternLibrary(own) == owner && !self.draft().output.sites.contains_key(&entity) {
                    let message = format!(
                        "this library must declare `{}`, which names it as the owner",
                        self.pool.show_entity(entity)
                    );
                    let report = self.report(kinds::MissingOwningDeclarationInApi, self.here(), message);
                    report.label(entity, "the `extern library` declaration").span = import.span;
                }
            }
        }
    }
}
