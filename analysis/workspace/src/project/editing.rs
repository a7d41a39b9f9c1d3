//! How a project follows an editor and the disk over time.

use std::collections::BTreeMap;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use carbon_cpp::Overlay;
use carbon_lir::Target;
use carbon_semantics::File;
use carbon_semantics::salsa::plumbing::current_revision;

use super::core::declares_core;
use super::document::{Document, Role};
use super::search::read_discovered;
use super::{Core, Project, Text};
use crate::host::{Clang, Host};
use crate::scope::{Excludes, Workspace};

/// Where a project's closed files come from.
pub struct FileSources {
    /// `None` until it is scanned.
    pub workspace: Option<(Workspace, Excludes)>,
    /// The one in use.
    pub core: Core,
    required: Vec<PathBuf>,
    /// The required files, and the places where the open tests look for what they include.
    pub named: Vec<PathBuf>,
}

/// What [`FileSources::read`] has found, for [`Project::take_changes`].
pub struct FileChanges {
    texts: Vec<Text>,
    gone: HashSet<PathBuf>,
}

impl FileSources {
    /// Reads those of `paths` that belong to the project. It needs no access to that, so edits can go on.
    pub fn read(
        &self,
        host: &dyn Host,
        mut paths: HashSet<PathBuf>,
        is_in_workspace: impl Fn(&PathBuf) -> bool,
        is_in_core_folder: impl Fn(&PathBuf) -> bool,
    ) -> FileChanges {
        let is_own = |path: &PathBuf| is_in_workspace(path) || self.required.contains(path);
        let listed = paths.iter().filter(|path| (is_own(path) || is_in_core_folder(path)) && host.is_file(path));
        let mut texts = read_discovered(host, &listed.cloned().collect::<Vec<_>>(), &self.core);
        texts.retain(|(path, text)| is_own(path) || declares_core(text));
        texts.iter().for_each(|(path, _)| _ = paths.remove(path));
        FileChanges { texts, gone: paths }
    }
}

impl FileChanges {
    /// Whether no file was read or found missing.
    pub fn is_empty(&self) -> bool {
        self.texts.is_empty() && self.gone.is_empty()
    }
}

impl Project {
    /// What the checker sees of the open documents.
    pub fn open_files(&self) -> Vec<File> {
        self.open.iter().flat_map(|path| self.documents[path].files()).collect()
    }

    /// From now on the document has the editor's text, whatever the disk holds.
    pub fn edit(&mut self, path: &Path, text: Arc<str>) {
        self.set_texts([(path.to_owned(), text)]);
        self.mark_open(path);
        if self.clang.forget_passing_failures() {
            self.read_cpp_again();
        }
    }

    fn mark_open(&mut self, path: &Path) {
        if self.open.insert(path.to_owned()) && self.host.is_file(path) {
            self.saved.insert(path.to_owned());
        }
        self.election.note_edit(path);
        let document = &self.documents[path];
        document.files().chain([document.whole]).for_each(|file| file.update_is_open(&mut self.db, true));
    }

    /// From now on the document has the host's text, or is gone if the project would not have read it.
    pub fn close(&mut self, path: &Path) {
        let Some(document) = self.documents.get(path) else { return };
        document.whole.update_is_open(&mut self.db, false);
        document.whole.update_is_deleted(&mut self.db, false);
        self.open.shift_remove(path);
        self.saved.remove(path);
        let sources = self.file_sources();
        let lists = |(workspace, excludes): &(Workspace, Excludes)| self.host.lists(workspace, excludes, path);
        let core = self.core.folder().map(|folder| (Workspace::tree(folder), Excludes::default()));
        let paths = HashSet::from([path.to_owned()]);
        let changes =
            sources.read(&*self.host, paths, |_| sources.workspace.iter().any(lists), |_| core.iter().any(lists));
        self.take_changes(changes);
        self.election.call();
    }

    /// In the editor, a project has one workspace.
    pub fn file_sources(&self) -> FileSources {
        let workspace = self.scanned.first().map(|workspace| (workspace.clone(), self.settings.excludes.clone()));
        let required = self.settings.required_files.clone();
        let mut named = required.clone();
        for path in &self.open {
            if let Role::Test(test) = &self.documents[path].role {
                named.extend(test.include_places.concat());
            }
        }
        FileSources { workspace, core: self.core.clone(), required, named }
    }

    /// The files that it takes to be on the disk: the closed ones, and the open ones that have been saved.
    pub fn stored_files(&self) -> Vec<PathBuf> {
        let is_stored = |path: &&PathBuf| path.has_root() && (!self.open.contains(*path) || self.saved.contains(*path));
        self.documents.keys().filter(is_stored).cloned().collect()
    }

    /// Tells whether they make any difference.
    pub fn take_changes(&mut self, FileChanges { mut texts, mut gone }: FileChanges) -> bool {
        let revision = current_revision(&self.db);
        self.note_deletions(texts.iter().map(|(path, _)| path).chain(&gone));
        texts.retain(|(path, _)| !self.open.contains(path));
        gone.retain(|path| !self.open.contains(path) && self.documents.contains_key(path));
        for (path, text) in &texts {
            if self.core.folder().is_some() && declares_core(text) && !self.core_paths.contains(path) {
                self.core_paths.push(path.clone());
            }
        }
        self.set_texts(texts);
        self.remove(&gone);
        // What a test includes may be among them.
        let tests = self.open.iter().filter(|path| self.documents[*path].is_test());
        self.set_texts(tests.map(|path| self.text_of(path)).collect::<Vec<_>>());
        let has_changed =
            current_revision(&self.db) != revision || self.open.iter().any(|it| self.documents[it].is_test());
        if has_changed {
            self.election.call();
        }
        has_changed
    }

    /// An open document that was deleted is still checked, but no build would find it.
    fn note_deletions<'a>(&mut self, changed: impl Iterator<Item = &'a PathBuf>) {
        for path in changed.filter(|path| self.open.contains(*path)) {
            let exists = self.host.is_file(path);
            self.saved.extend(exists.then(|| path.clone()));
            self.documents[path].whole.update_is_deleted(&mut self.db, !exists && self.saved.contains(path));
        }
    }

    /// What reads its C++.
    pub fn clang(&self) -> &Arc<dyn Clang> {
        &self.clang
    }

    /// Call it when the headers have forgotten something.
    pub fn read_cpp_again(&mut self) {
        self.read_cpp_with(None);
        self.twins.get_mut().clear();
    }

    pub(super) fn read_cpp_with(&mut self, target: Option<&Target>) {
        let of_test =
            |document: &Document| if let Role::Test(test) = &document.role { Some(test.program) } else { None };
        for program in self.documents.values().filter_map(of_test).chain([self.program]).collect::<Vec<_>>() {
            program.read_cpp_with(&mut self.db, self.clang.clone().reader(target.cloned()));
        }
    }

    /// The texts of the headers that differ in the editor from the disk, by path.
    pub fn set_unsaved_headers(&mut self, headers: BTreeMap<String, Arc<str>>) {
        self.program.update_cpp_overlay(&mut self.db, Overlay { headers, ..Overlay::default() });
    }

    fn text_of(&self, path: &Path) -> Text {
        (path.to_owned(), self.documents[path].whole.source(&self.db).text().clone())
    }

    /// The same texts in a new database, without all that earlier versions left in the pool.
    pub fn renewed(&self) -> Project {
        let mut project = Project::empty(
            self.host.clone(),
            self.dialect(),
            self.settings.clone(),
            self.core.clone(),
            self.clang.clone(),
        );
        project.scanned.clone_from(&self.scanned);
        project.saved.clone_from(&self.saved);
        project.core_paths.clone_from(&self.core_paths);
        project.set_documents(self.documents.iter().map(|(path, document)| {
            (path.clone(), document.refusal().map_or_else(|| Ok(self.text_of(path).1), |reason| Err(reason.to_owned())))
        }));
        for path in &self.open {
            project.mark_open(path);
            let is_deleted = self.documents[path].whole.is_deleted(&self.db);
            project.documents[path].whole.update_is_deleted(&mut project.db, is_deleted);
        }
        project
    }
}
