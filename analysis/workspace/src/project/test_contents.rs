//! Reads a test file's parts, and the files that it includes.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use carbon_syntax::{Header, Source, TextRange, parse_header};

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
    pub include_places: Vec<PathBuf>,
    /// The test's own line that leads to a file that cannot be read, and the path of that file.
    pub missing: Vec<(TextRange, String)>,
}

impl Contents {
    /// It needs no database, so many tests can be read at once.
    pub fn read(host: &dyn Host, path: &Path, text: &str) -> Result<Contents> {
        let mut contents = Contents::default();
        contents.layout = contents.add(host, path, text, None)?;
        Ok(contents)
    }

    fn add(&mut self, host: &dyn Host, path: &Path, text: &str, included_by: Option<TextRange>) -> Result<Layout> {
        let layout = Layout::read(&path.file_name().unwrap_or_default().to_string_lossy(), text);
        self.size += layout.parts.iter().map(|part| part.range.end).sum::<usize>();
        ensure!(self.size <= MAX_SIZE_OF_PARTS, "it has too many parts for its size; split the test");
        self.members.extend(layout.parts.iter().map(|part| Member::part(path, text, part)));
        self.headers.extend(layout.headers.iter().map(|part| (part.name.clone(), text[part.range.clone()].into())));
        self.clang_arguments.extend_from_slice(&layout.clang_arguments);
        self.has_custom_core |= layout.has_custom_core;
        self.lacks_prelude |= layout.lacks_prelude;
        self.included.insert(path.to_owned());
        for (written, range) in &layout.includes {
            let places = include_places(path, Path::new(written));
            let found = places.iter().find(|it| host.is_file(it)).cloned();
            let line = included_by.unwrap_or(*range);
            self.include_places.extend(places);
            if found.as_ref().is_some_and(|found| self.included.contains(found)) {
                continue;
            }
            match found.and_then(|found| Some((files::read(host, &found).ok()?, found))) {
                Some((contents, found)) => _ = self.add(host, &found, &contents.text, Some(line))?,
                None => self.missing.push((line, written.clone())),
            }
        }
        Ok(layout)
    }
}

/// Where the file that an `INCLUDE-FILE` line names may be, the nearest first.
pub fn include_places(includer: &Path, written: &Path) -> Vec<PathBuf> {
    let is_plain = scope::is_carbon(written) && written.components().all(|part| matches!(part, Component::Normal(_)));
    let folders = scope::ancestors(includer).skip(1).filter(|folder| is_plain && folder.has_root());
    folders.map(|folder| folder.join(written)).collect()
}
