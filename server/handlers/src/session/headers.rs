//! The C++ files that the editor has open. They get no answers, but their unsaved text counts for the Carbon files.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use carbon_workspace::files;
use ls_types::TextDocumentContentChangeEvent;

use super::Session;
use crate::text::Text;

#[derive(Default)]
pub(super) struct Headers {
    open: HashMap<PathBuf, Text>,
    /// Those whose text differed from the disk's when it was last edited. Any other is read from there, and so keeps
    /// the benefit of the cache.
    pub unsaved: BTreeMap<String, Arc<str>>,
}

impl Session {
    pub(super) fn open_header(&mut self, path: PathBuf, contents: &str) {
        self.headers.open.insert(path.clone(), Text::new(contents, self.configuration.client.encoding));
        self.take_header(&path);
    }

    pub(super) fn edit_header(&mut self, path: &Path, changes: &[TextDocumentContentChangeEvent]) {
        if let Some(text) = self.headers.open.get_mut(path) {
            changes.iter().for_each(|change| text.apply(change));
            self.take_header(path);
        }
    }

    pub(super) fn close_header(&mut self, path: &Path) {
        if self.headers.open.remove(path).is_some() {
            self.take_header(path);
        }
    }

    fn take_header(&mut self, path: &Path) {
        let is_unsaved = |text: &Arc<str>| files::read(&*self.host, path).ok().is_none_or(|saved| saved.text != *text);
        let name = path.to_string_lossy().into_owned();
        let text = self.headers.open.get(path).map(Text::contents).filter(is_unsaved);
        if self.headers.unsaved.get(&name) == text.as_ref() {
            return;
        }
        self.headers.unsaved.remove(&name);
        self.headers.unsaved.extend(text.map(|text| (name, text)));
        for workspace in self.projects.keys().cloned().collect::<Vec<_>>() {
            let unsaved = self.headers.unsaved.clone();
            self.update_project(&workspace, |project| project.set_unsaved_headers(unsaved));
        }
        self.documents.values_mut().for_each(|document| document.checked_outlines.clear());
        self.refresh_decorations();
    }
}
