//! Finds the files that the named or open ones import.

use std::collections::HashSet;
use std::path::PathBuf;

use carbon_semantics::inspect::header_of;
use carbon_semantics::{File, files_to_link, has_missing_imports, imports_only_neighbours, unit};
use carbon_syntax::Outline;
use carbon_syntax::ast::{Decl, ImplDecl};

use super::test_format::{begins_as_test, is_test};
use super::{Core, Project, Text, dialect};
use crate::host::Host;
use crate::scope::Workspace;
use crate::{files, parallel};

impl Project {
    /// Whether searching the file's workspace could resolve one of its imports.
    pub fn needs_workspace(&self, file: File) -> bool {
        !file.program(&self.db).options(&self.db).whole_program && has_missing_imports(&self.db, file)
    }

    /// Whether [`Project::scan`] has nothing left to add.
    pub fn has_scanned(&self, workspace: &Workspace) -> bool {
        self.scanned.contains(workspace)
    }

    /// Adds the files of a workspace, once.
    pub fn scan(&mut self, workspace: &Workspace) {
        if !self.has_scanned(workspace) {
            self.scan_listed(workspace, self.host.list(workspace, &self.settings.excludes).files);
        }
    }

    /// For a caller that has listed the workspace's files already.
    pub fn scan_listed(&mut self, workspace: &Workspace, files: Vec<PathBuf>) {
        if !self.has_scanned(workspace) {
            self.scanned.push(workspace.clone());
            self.add_discovered(files);
            self.election.call();
        }
    }

    /// Reads those of a workspace's files that it doesn't have.
    pub fn add_discovered(&mut self, mut paths: Vec<PathBuf>) {
        paths.retain(|path| !self.documents.contains_key(path));
        let texts = read_discovered(&*self.host, &paths, &self.core);
        self.set_texts(texts);
    }

    /// Whether no other folder can change what is found in `roots`, once all the files beside them have been added.
    pub fn is_self_contained(&self, roots: &[File]) -> bool {
        let db = &self.db;
        let (core, own): (Vec<_>, Vec<_>) =
            files_to_link(db, &self.own_files(roots)).into_iter().partition(|&it| unit(db, it).root.is_in_core());
        // An impl file elsewhere has a vote, unless a `Core` from the disk decides.
        let has_dialect = self.settings.language.dialect().is_some()
            || self.core != Core::Bundled
                && dialect::majority(&*self.host, core.iter().map(|it| it.source(db))).is_some();
        // A library may have a rival anywhere, and warnings follow calls into impl files.
        has_dialect
            && roots.iter().all(|&file| header_of(db, file).packaging.is_none())
            && own.iter().all(|&it| imports_only_neighbours(db, it) && defines_its_functions(it.source(db).outline()))
    }
}

/// Whether each function has a body, as `F` has in `class C { fn F(); } fn C.F() {}`.
fn defines_its_functions(outline: &Outline) -> bool {
    let mut undefined = HashSet::new();
    let mut scopes = vec![(Vec::new(), Vec::from_iter(outline.file().decls()))];
    let mut defined = Vec::new();
    while let Some((scope, declarations)) = scopes.pop() {
        for declaration in declarations {
            let parts = declaration.name().into_iter().flat_map(|name| name.parts()).filter_map(|part| part.name());
            let path: Vec<_> = scope.iter().copied().chain(parts.map(|name| name.text())).collect();
            match declaration {
                Decl::Function(function) if function.body().is_some() => defined.push(path),
                Decl::Function(_) => _ = undefined.insert(path),
                Decl::Class(class) => scopes.extend(class.body().map(|body| (path, body.decls().collect()))),
                Decl::Impl(implementation) if !has_all_bodies(implementation) => return false,
                _ => {}
            }
        }
    }
    defined.iter().for_each(|path| _ = undefined.remove(path));
    undefined.is_empty()
}

fn has_all_bodies(implementation: ImplDecl<'_>) -> bool {
    let lacks_body = |member| matches!(member, Decl::Function(function) if function.body().is_none());
    implementation.body().is_some_and(|body| !body.decls().any(lacks_body))
}

/// Passes over tests, a second `Core`, and unreadable files, which then show as missing imports.
pub(super) fn read_discovered(host: &dyn Host, paths: &[PathBuf], core: &Core) -> Vec<Text> {
    const USUAL_HEAD: usize = 1024;
    let read = |path: &PathBuf| {
        let start = host.read_start(path, USUAL_HEAD).ok()?;
        let text = match start.len() {
            ..USUAL_HEAD => files::Contents::decode(&start).ok()?.text,
            // Tests are long, and say at once what they are. A file of `Core` may say so too, but would be a rival.
            _ if *core != Core::OwnFiles && begins_as_test(&start) => return None,
            _ => files::read(host, path).ok()?.text,
        };
        (!is_test(&text) && !core.has_rival(path, &text)).then(|| (path.clone(), text))
    };
    parallel::map(host, paths, read).into_iter().flatten().collect()
}
