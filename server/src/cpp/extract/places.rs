//! Clang's locations as places in headers and fragments.

use std::collections::HashMap;

use carbon_cpp::{Place, Source};
use clang::source::{File, SourceLocation};
use clang::{EntityKind, TranslationUnit};
use indexmap::IndexSet;

use super::source;

pub struct Places<'tu> {
    main: Option<File<'tu>>,
    /// The line of the main file at which each fragment starts.
    starts: Vec<u32>,
    headers: IndexSet<File<'tu>>,
    /// The fragment that first led to each header.
    causes: HashMap<File<'tu>, u32>,
}

impl<'tu> Places<'tu> {
    pub fn new(parsed: &'tu TranslationUnit<'tu>, main: &source::Source, fragments: &[String]) -> Self {
        let advance = |line: &mut u32, text: &String| {
            Some(std::mem::replace(line, *line + 1 + text.matches('\n').count() as u32))
        };
        let starts = fragments.iter().scan(main.first_fragment_line, advance).collect();
        let mut places =
            Places { main: parsed.get_file(&main.path), starts, headers: IndexSet::new(), causes: HashMap::new() };
        for directive in parsed.get_entity().get_children() {
            if let (EntityKind::InclusionDirective, Some(location)) = (directive.get_kind(), directive.get_location())
                && let Some(header) = directive.get_file()
            {
                let (_, cause) = places.with_fragment(location);
                places.headers.insert(header);
                places.causes.entry(header).or_insert(cause.unwrap_or_default());
            }
        }
        places
    }

    /// Also gives the fragment that is to blame for it.
    pub fn with_fragment(&mut self, location: SourceLocation<'tu>) -> (Option<Place>, Option<u32>) {
        let at = location.get_expansion_location();
        let Some(file) = at.file else { return (None, None) };
        if Some(file) != self.main {
            let source = Source::Header(self.headers.insert_full(file).0 as u32);
            let place = Place { source, line: at.line, column: at.column };
            return (Some(place), Some(self.causes.get(&file).copied().unwrap_or_default()));
        }
        let Some(index) = self.starts.partition_point(|&start| start <= at.line).checked_sub(1) else {
            return (None, None);
        };
        let (source, line) = (Source::Fragment(index as u32), at.line - self.starts[index] + 1);
        (Some(Place { source, line, column: at.column }), Some(index as u32))
    }

    pub fn into_files(self) -> Vec<String> {
        // Clang gives a path as it was found, which may pass through `..` and links.
        let path = |file: &File| {
            let found: std::path::PathBuf = file.get_path().components().collect();
            let climbs = found.components().any(|it| it == std::path::Component::ParentDir) || found.is_relative();
            found.canonicalize().ok().filter(|_| climbs).unwrap_or(found).to_string_lossy().into_owned()
        };
        self.headers.iter().map(path).collect()
    }
}
