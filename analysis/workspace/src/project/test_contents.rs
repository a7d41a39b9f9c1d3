//! Reads a test file's parts, and the files that it includes.

use std::collections::{HashMap, HashSet};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use carbon_syntax::{Header, Source, TextRange, parse_header};
use parking_lot::Mutex;

use super::file_name;
use super::test_format::{Layout, NAME_PLACEHOLDER, Part};
use crate::host::Host;
use crate::{files, scope};

/// Stands between a document's path and a part's name, in the path of the part's file. No real path holds `//`.
pub(super) const PART_SEPARATOR: &str = "// --- ";

/// Each part holds blanks for all that precedes it, so the parts of a document can be much larger than it is.
const MAX_SIZE_OF_PARTS: usize = 256 << 20;

/// A file that a test's program is to have.
#[derive(Clone)]
pub(super) struct Member {
    pub name: String,
    pub source: Source,
    pub header: Header,
}

impl Member {
    fn part(path: &Path, document: &str, part: &Part) -> Member {
        let source = Source::new(part.text(document));
        let mut header = parse_header(source.text());
        // The placeholder stays in the text, so that offsets stay the document's.
        let own_library = header.packaging.iter_mut().map(|packaging| &mut packaging.library);
        let libraries = own_library.chain(header.imports.iter_mut().map(|import| &mut import.library));
        for library in libraries.filter_map(|library| library.as_mut()?.name.as_mut()) {
            *library = library.replace(NAME_PLACEHOLDER, part.test_name());
        }
        Member { name: format!("{}{PART_SEPARATOR}{}", file_name(path), part.name), source, header }
    }
}

/// What one file holds, without the files that it includes.
struct Unpacked {
    layout: Layout,
    members: Vec<Member>,
    headers: Vec<(String, Arc<str>)>,
    /// For each of the layout's includes, where to look, and the first of those places that has a file.
    searches: Vec<(Arc<[PathBuf]>, Option<PathBuf>)>,
}

impl Unpacked {
    fn new(host: &dyn Host, path: &Path, text: &str) -> Result<Unpacked, TooLarge> {
        let layout = Layout::read(&path.file_name().unwrap_or_default().to_string_lossy(), text);
        add_size(0, &layout)?;
        let search = |(written, _): &(String, _)| {
            let places = include_places(path, Path::new(written));
            let found = places.iter().find(|it| host.is_file(it)).cloned();
            (places.into(), found)
        };
        Ok(Unpacked {
            members: layout.parts.iter().map(|part| Member::part(path, text, part)).collect(),
            headers: layout.headers.iter().map(|part| (part.name.clone(), text[part.range.clone()].into())).collect(),
            searches: layout.includes.iter().map(search).collect(),
            layout,
        })
    }
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("it has too many parts for its size; split the test")]
pub(super) struct TooLarge;

fn add_size(size: usize, layout: &Layout) -> Result<usize, TooLarge> {
    let size = size + layout.parts.iter().map(|part| part.range.end).sum::<usize>();
    if size <= MAX_SIZE_OF_PARTS { Ok(size) } else { Err(TooLarge) }
}

/// Reads some tests, and each file that they include once. It needs no database, so threads can share it.
pub(super) struct TestReader<'a> {
    host: &'a dyn Host,
    included: Mutex<HashMap<PathBuf, Included>>,
}

/// `None` if the file cannot be read.
type Included = Option<Result<Arc<Unpacked>, TooLarge>>;

impl<'a> TestReader<'a> {
    pub fn new(host: &'a dyn Host) -> Self {
        TestReader { host, included: Mutex::default() }
    }

    pub fn read(&self, path: &Path, text: &str) -> Result<Contents, TooLarge> {
        let test = Unpacked::new(self.host, path, text)?;
        let mut contents = Contents::default();
        contents.add(self, path, &test, None)?;
        Ok(Contents { layout: test.layout, ..contents })
    }

    fn included(&self, path: &Path) -> Included {
        let read = || Some(Unpacked::new(self.host, path, &files::read(self.host, path).ok()?.text).map(Arc::new));
        self.included.lock().entry(path.to_owned()).or_insert_with(read).clone()
    }
}

/// All that a test brings along.
#[derive(Default)]
pub(super) struct Contents {
    pub layout: Layout,
    /// Its own parts come first.
    pub members: Vec<Member>,
    size: usize,
    /// Each with its name.
    pub headers: Vec<(String, Arc<str>)>,
    pub clang_arguments: Vec<String>,
    pub has_custom_core: bool,
    pub lacks_prelude: bool,
    included: HashSet<PathBuf>,
    pub include_places: Vec<Arc<[PathBuf]>>,
    /// The test's own line that leads to a file that cannot be read, and the path of that file.
    pub missing: Vec<(TextRange, String)>,
}

impl Contents {
    fn add(
        &mut self,
        reader: &TestReader<'_>,
        path: &Path,
        file: &Unpacked,
        included_by: Option<TextRange>,
    ) -> Result<(), TooLarge> {
        let layout = &file.layout;
        self.size = add_size(self.size, layout)?;
        self.members.extend_from_slice(&file.members);
        self.headers.extend_from_slice(&file.headers);
        self.clang_arguments.extend_from_slice(&layout.clang_arguments);
        self.has_custom_core |= layout.has_custom_core;
        self.lacks_prelude |= layout.lacks_prelude;
        self.included.insert(path.to_owned());
        for ((written, range), (places, found)) in layout.includes.iter().zip(&file.searches) {
            let line = included_by.unwrap_or(*range);
            self.include_places.push(places.clone());
            if found.as_ref().is_some_and(|found| self.included.contains(found)) {
                continue;
            }
            match found.as_ref().and_then(|found| Some((reader.included(found)?, found))) {
                Some((included, found)) => self.add(reader, found, &*included?, Some(line))?,
                None => self.missing.push((line, written.clone())),
            }
        }
        Ok(())
    }
}

/// Where the file that an `INCLUDE-FILE` line names may be, the nearest first.
pub fn include_places(includer: &Path, written: &Path) -> Vec<PathBuf> {
    let is_plain = scope::is_carbon(written) && written.components().all(|part| matches!(part, Component::Normal(_)));
    let folders = scope::ancestors(includer).skip(1).filter(|folder| is_plain && folder.has_root());
    folders.map(|folder| folder.join(written)).collect()
}
