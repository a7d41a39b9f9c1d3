//! How a project follows an editor and the disk over time.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use carbon_semantics::File;

use super::{Project, Text, read_discovered};
use crate::cpp::Headers;
use crate::disk::{self, Excludes, Workspace};

impl Project {
    pub fn open_files(&self) -> Vec<File> {
        self.open.iter().flat_map(|path| self.documents[path].files()).collect()
    }

    /// From now on the document has the editor's text, whatever the disk holds.
    pub fn edit(&mut self, path: &Path, text: Arc<str>) {
        self.set_texts([(path.to_owned(), text)]);
        self.mark_open(path);
        if self.headers.forget_passing_failures() {
            self.read_cpp_again();
        }
    }

    fn mark_open(&mut self, path: &Path) {
        self.open.insert(path.to_owned());
        let document = &self.documents[path];
        document.files().chain([document.whole]).for_each(|file| file.update_is_open(&mut self.db, true));
    }

    pub fn close(&mut self, path: &Path) {
        let Some(document) = self.documents.get(path) else { return };
        document.whole.update_is_open(&mut self.db, false);
        self.open.shift_remove(path);
        let holds_it =
            |(workspace, excludes): &(Workspace, Excludes)| path.starts_with(&workspace.root) && !excludes.cover(path);
        let paths = HashSet::from([path.to_owned()]);
        let is_required = self.settings.required_files.iter().any(|required| required == path);
        if is_required || (disk::is_carbon(path) && self.sources().iter().any(holds_it)) {
            self.reload(paths);
        } else if !self.core_paths.iter().any(|known| known == path) {
            self.remove(&paths);
        }
    }

    /// Where its closed files were read from.
    pub fn sources(&self) -> Vec<(Workspace, Excludes)> {
        let core = self.core.folder().map(|folder| (Workspace::tree(folder), Excludes::default()));
        self.scanned.iter().map(|workspace| (workspace.clone(), self.settings.excludes.clone())).chain(core).collect()
    }

    /// Catches up with files or whole folders that were created, changed or deleted.
    pub fn refresh(&mut self, changed: &[PathBuf]) {
        let touched: HashSet<_> = changed.iter().map(PathBuf::as_path).collect();
        let is_stale = |path: &&PathBuf| !self.open.contains(*path) && path.ancestors().any(|it| touched.contains(it));
        self.reload(self.documents.keys().filter(is_stale).cloned().collect());
        if changed.iter().any(|path| !self.documents.contains_key(path) && path.exists()) {
            let listed = self.sources().into_iter().flat_map(|(source, excludes)| source.list(&excludes).files);
            self.add_discovered(listed.chain(self.settings.required_files.iter().cloned()).collect());
        }
        // What a test includes may be among them.
        let tests = self.open.iter().filter(|path| self.documents[*path].is_test());
        self.set_texts(tests.map(|path| self.text_of(path)).collect::<Vec<_>>());
    }

    pub fn headers(&self) -> &Arc<Headers> {
        &self.headers
    }

    /// Call it when the headers have forgotten something.
    pub fn read_cpp_again(&mut self) {
        self.program.read_cpp_with(&mut self.db, self.headers.reader(None));
        self.twins.get_mut().clear();
    }

    fn text_of(&self, path: &Path) -> Text {
        (path.to_owned(), self.documents[path].whole.source(&self.db).text().clone())
    }

    fn reload(&mut self, mut paths: HashSet<PathBuf>) {
        let texts = read_discovered(paths.iter().cloned().collect(), &self.core);
        texts.iter().for_each(|(path, _)| _ = paths.remove(path));
        self.set_texts(texts);
        self.remove(&paths);
    }

    /// The same texts in a new database, without all that earlier versions left in the pool.
    pub fn renewed(&self) -> Project {
        let mut project =
            Project::empty(self.dialect(), self.settings.clone(), self.core.clone(), self.headers.clone());
        project.scanned.clone_from(&self.scanned);
        project.core_paths.clone_from(&self.core_paths);
        project.set_documents(self.documents.iter().map(|(path, document)| {
            (path.clone(), document.refusal().map_or_else(|| Ok(self.text_of(path).1), |reason| Err(reason.to_owned())))
        }));
        self.open.iter().for_each(|path| project.mark_open(path));
        project
    }
}
