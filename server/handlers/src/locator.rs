//! Places in any file of a program, in the protocol's terms.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use carbon_ide::Edit;
use carbon_semantics::cpp::HeaderPlace;
use carbon_semantics::{File, FileRange};
use carbon_syntax::TextRange;
use carbon_workspace::files;
use carbon_workspace::project::{is_bundled, path_of};
use ls_types::{
    DocumentChanges, Location, OneOf, OptionalVersionedTextDocumentIdentifier, Range, TextDocumentEdit, TextEdit, Uri,
    WorkspaceEdit,
};

use crate::core_copy;
use crate::snapshot::Snapshot;
use crate::text::Text;
use crate::uri::uri_of;

pub struct Locator<'a> {
    snapshot: &'a Snapshot,
    texts: HashMap<File, Text>,
    uris: HashMap<File, Option<Uri>>,
    core_folder: Option<Option<PathBuf>>,
}

impl<'a> Locator<'a> {
    pub fn new(snapshot: &'a Snapshot) -> Locator<'a> {
        let texts = snapshot.files().iter().map(|&file| (file, snapshot.text.clone())).collect();
        let uris = snapshot.open.iter().map(|(&file, (uri, _))| (file, Some(uri.clone()))).collect();
        Locator { snapshot, texts, uris, core_folder: None }
    }

    /// `None` for a file of the bundled `Core` if that can't be copied.
    pub fn uri(&mut self, file: File) -> Option<Uri> {
        let db = &self.snapshot.db;
        let mut path = || {
            if !is_bundled(db, file) {
                return Some(path_of(db, file).to_owned());
            }
            let copy = || {
                core_copy::folder_for(&*self.snapshot.host, db, file)
                    .inspect_err(|error| eprintln!("`Core` can't be shown: {error:#}"))
                    .ok()
            };
            Some(self.core_folder.get_or_insert_with(copy).as_ref()?.join(core_copy::relative_path(db, file)))
        };
        self.uris.entry(file).or_insert_with(|| uri_of(&path()?)).clone()
    }

    fn text(&mut self, file: File) -> &Text {
        let Snapshot { db, open, client, .. } = self.snapshot;
        let text = || {
            if open.contains_key(&file) {
                Text::new(file.source(db).text(), client.encoding)
            } else {
                Text::of_closed_file(file.source(db).text(), client.encoding)
            }
        };
        self.texts.entry(file).or_insert_with(text)
    }

    pub fn range(&mut self, file: File, range: TextRange) -> Range {
        self.text(file).range(range)
    }

    /// What it takes to locate the file's ranges once the snapshot is gone.
    pub fn document(&mut self, file: File) -> Option<(Uri, Text)> {
        Some((self.uri(file)?, self.text(file).clone()))
    }

    pub fn location(&mut self, FileRange { file, range }: FileRange) -> Option<Location> {
        Some(Location::new(self.uri(file)?, self.range(file, range)))
    }

    pub fn in_header(&mut self, HeaderPlace { path, line, column }: &HeaderPlace) -> Option<Location> {
        let in_test = self.snapshot.test_file().and_then(|test| test.in_cpp_part(Path::new(path), *line, *column));
        if let Some(place) = in_test {
            return self.location(place);
        }
        let text = files::read(&*self.snapshot.host, Path::new(path)).ok()?.text;
        let line_start: usize = text.split_inclusive('\n').take(line.saturating_sub(1) as usize).map(str::len).sum();
        let offset = text.floor_char_boundary(line_start + column.saturating_sub(1) as usize);
        let position = Text::of_closed_file(&text, self.snapshot.client.encoding).position(offset.try_into().ok()?);
        Some(Location::new(uri_of(Path::new(path))?, Range::new(position, position)))
    }

    pub fn text_edits(&mut self, file: File, edits: Vec<Edit>) -> Vec<TextEdit> {
        edits.into_iter().map(|edit| TextEdit::new(self.range(file, edit.range), edit.text)).collect()
    }

    /// It names the versions of open documents if the client takes that, which can then refuse a stale edit.
    pub fn workspace_edit(&mut self, changes: Vec<(File, Vec<Edit>)>) -> WorkspaceEdit {
        let mut documents: Vec<(OptionalVersionedTextDocumentIdentifier, Vec<TextEdit>)> = Vec::new();
        let mut positions = HashMap::new();
        for (file, edits) in changes {
            let (Some(uri), version) = (self.uri(file), self.snapshot.open.get(&file).map(|it| it.1)) else { continue };
            // The parts of a split test share their document.
            let position = *positions.entry(uri.as_str().to_owned()).or_insert(documents.len());
            if position == documents.len() {
                documents.push((OptionalVersionedTextDocumentIdentifier { uri, version }, Vec::new()));
            }
            documents[position].1.extend(self.text_edits(file, edits));
        }
        if !self.snapshot.client.takes_versioned_edits {
            return WorkspaceEdit::new(documents.into_iter().map(|(document, edits)| (document.uri, edits)).collect());
        }
        let versioned = |(text_document, edits): (_, Vec<_>)| TextDocumentEdit {
            text_document,
            edits: edits.into_iter().map(OneOf::Left).collect(),
        };
        let edits = DocumentChanges::Edits(documents.into_iter().map(versioned).collect());
        WorkspaceEdit { document_changes: Some(edits), ..WorkspaceEdit::default() }
    }
}
