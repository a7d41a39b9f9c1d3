//! Bringing the names of imported libraries into the file's scopes.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::DeclarationPass;
use crate::base::db::{Db, File};
use crate::base::entity::{Member, Ownership};
use crate::base::kinds;
use crate::base::libraries::{Import, imports, reachable, unit};
use crate::base::pool::{EntityId, EntityKind, Name};
use crate::base::prelude::prelude;
use crate::check::env::exports::Key;
use crate::check::env::name_table::{Entry, Provenance, SharedImport};
use crate::check::queries::needed_declarations;
use crate::check::solver::checking::Checking;

/// A lookup that misses asks each shared import, and each pair of them is compared once.
const MAX_SHARED_IMPORTS: usize = 32;
/// Fewer are cheaper to copy.
const MIN_SHARED_NAMES: usize = 128;

/// The names that mean different things in two libraries.
#[salsa::tracked(returns(deref))]
fn rival_names(db: &dyn Db, one: File, other: File) -> Vec<Key> {
    let mut both = [one, other].map(|file| &needed_declarations(db, file).exports);
    both.sort_by_key(|exports| exports.count());
    let differs = |&(key, member): &(Key, Member)| both[1].find(key).is_some_and(|(_, it)| it.entity != member.entity);
    both[0].iter().filter(differs).map(|(key, _)| key).collect()
}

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
        let to_share = self.imports_to_share(&imports.imports);
        for (position, written) in imports.imports.iter().enumerate() {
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
            let library = needed_declarations(self.db, file);
            if library.unknown_packages.contains(&package) {
                self.draft_mut().output.unknown_packages.insert(package);
            }
            let is_foreign = package != root;
            let is_passed_on = import.is_export && !is_foreign;
            if is_passed_on {
                self.draft_mut().output.not_owned.extend(&library.not_owned);
            }
            let db = self.db;
            let members = &mut self.draft_mut().output.members;
            let to_copy = if to_share.contains(&position) {
                let rivals = Vec::from_iter(members.shared_files().map(|earlier| rival_names(db, earlier, file)));
                let shared = SharedImport { file, exports: library.exports.clone(), is_exported: is_passed_on };
                members.share(shared, rivals.into_iter().flatten().copied())
            } else {
                members.reserve(library.exports.count());
                library.exports.iter().collect()
            };
            for ((scope, name), member) in to_copy {
                // Only what is in the table can clash.
                if let Some(earlier) = scope.is_in_core().then(|| self.prelude_member(scope, name)).flatten() {
                    self.import_name(scope, name, earlier, import, true);
                }
                self.import_name(scope, name, member, import, is_foreign);
            }
        }
    }

    /// The positions of the imports whose names are not copied. Those of `Core` must each be compared with the prelude's.
    fn imports_to_share(&self, imports: &[Import]) -> Vec<usize> {
        let size = |(position, import): (usize, &Import)| {
            let exports =
                &needed_declarations(self.db, import.file.filter(|&file| self.unit.prelude != Some(file))?).exports;
            (!exports.has_names_of_core).then(|| (exports.count(), position))
        };
        let mut sizes: Vec<_> = imports.iter().enumerate().filter_map(size).collect();
        sizes.sort_unstable_by_key(|&it| Reverse(it));
        let inherited = self.draft().output.members.shared_files().len();
        let mut chosen = Vec::new();
        let mut has_exported = false;
        for (count, position) in sizes {
            let number = inherited + chosen.len();
            let is_worth_it = number == 0 || number < MAX_SHARED_IMPORTS && count >= MIN_SHARED_NAMES;
            let is_export = imports[position].is_export;
            if is_worth_it && !(is_export && has_exported) {
                has_exported |= is_export;
                chosen.push(position);
            }
        }
        chosen
    }

    /// An impl file sees all that its API file sees.
    fn import_api(&mut self, api: File) {
        let api = needed_declarations(self.db, api);
        self.draft_mut().output.unknown_packages.extend(&api.unknown_packages);
        self.draft_mut().output.members =
            api.members.for_impl_file(|scope| self.pool.key(scope).kind == EntityKind::Namespace);
    }

    fn import_name(&mut self, scope: EntityId, name: Name, member: Member, import: &Import, is_foreign: bool) {
        let members = &mut self.draft_mut().output.members;
        match members.get((scope, name)).map(|entry| entry.member.entity) {
            None => members.insert((scope, name), Entry::imported(member)),
            Some(earlier) if earlier == member.entity => {}
            // Names of another package may clash as long as nobody asks for them.
            Some(_) if is_foreign => {
                members.set_origin((scope, name), Provenance::Ambiguous(member.entity, import.span))
            }
            Some(earlier) => {
                let message = format!("two imports declare `{}`", self.pool.text(name));
                let report = self.report(kinds::NameDeclDuplicate, self.here(), message);
                report.label(member.entity, "this declaration").label(earlier, "clashes with this one").span =
                    import.span;
                if import.is_export {
                    self.draft_mut().output.members.pass_on_despite_clash((scope, name), member);
                }
                return;
            }
        }
        if import.is_export && !is_foreign {
            self.export(scope, name);
        }
    }

    /// Lets importers see a member of a namespace, and the namespaces around it.
    pub(super) fn export(&mut self, scope: EntityId, name: Name) {
        let key = self.pool.key(scope);
        if self.draft_mut().output.members.export((scope, name))
            && let Some(parent) = key.parent
        {
            self.export(parent, key.name);
        }
    }

    /// The compiler asks for no owner of a function that reaches a file through `export F;`.
    fn may_arrive_by_name(&self, function: EntityId) -> bool {
        let files = reachable(self.file, |file| imports(self.db, file).dependencies());
        let mut others = files[1..].iter().filter(|&&file| !unit(self.db, file).root.is_in_core());
        others.any(|&file| needed_declarations(self.db, file).exported_by_name.contains(&function))
    }

    /// An imported `extern library` declaration that names this library must get its owner here, or in the API file.
    pub(super) fn require_owning_declarations(&mut self) {
        let Some(own) = self.unit.library.name else { return };
        let db = self.db;
        let package = self.unit.library.package;
        let mut reported = FxHashSet::default();
        let api = self.unit.api.map(|api| needed_declarations(db, api));
        for import in imports(db, self.file).imports.iter().filter(|it| it.library.package == package) {
            for (&entity, &owner) in import.file.iter().flat_map(|&file| &needed_declarations(db, file).not_owned) {
                if Ownership::ExternLibrary(own) == owner
                    && !self.draft().output.sites.contains_key(&entity)
                    && api.is_none_or(|api| !api.sites.contains_key(&entity))
                    && reported.insert(entity)
                    && !self.may_arrive_by_name(entity)
                {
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
