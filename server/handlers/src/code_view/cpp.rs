//! The places of the C++ that is inlined into a view.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use carbon_cpp::Source;
use carbon_lir::CppLine;
use carbon_semantics::{File, cpp};
use carbon_syntax::{TextRange, TextSize};
use carbon_workspace::files;
use carbon_workspace::host::Host;
use ls_types::Uri;

use super::view::Located;
use crate::locator::Locator;
use crate::snapshot::Snapshot;
use crate::text::{Encoding, Text};
use crate::uri::uri_of;

type Document = Option<Arc<(Uri, Text)>>;

/// It needs no snapshot.
pub(super) struct CppLocator {
    viewed: Document,
    /// Those of the viewed file.
    fragments: Vec<TextRange>,
    encoding: Encoding,
    /// By path, with the range of each line.
    headers: HashMap<String, (Document, Vec<TextRange>)>,
}

impl CppLocator {
    pub fn new(snapshot: &Snapshot, file: File) -> CppLocator {
        let fragments = cpp::fragment_ranges(&snapshot.db, file);
        let viewed = if fragments.is_empty() { None } else { Locator::new(snapshot).document(file).map(Arc::new) };
        CppLocator { viewed, fragments, encoding: snapshot.client.encoding, headers: HashMap::new() }
    }

    /// `source` is the text of the viewed file.
    pub fn locate(&mut self, host: &dyn Host, source: &str, CppLine { file, line }: &CppLine) -> Option<Located> {
        if let Some(index) = Source::fragment_named(file) {
            let range = cpp::line_of_fragment(source, *self.fragments.get(index as usize)?, *line);
            return Some(Located { document: self.viewed.clone(), range, is_in_viewed_file: false });
        }
        let read = || {
            let text = files::read(host, Path::new(file)).ok()?.text;
            let document = Arc::new((uri_of(Path::new(file))?, Text::of_closed_file(&text, self.encoding)));
            Some((Some(document), line_ranges(&text)))
        };
        let (document, lines) = self.headers.entry(file.clone()).or_insert_with(|| read().unwrap_or_default());
        let range = *lines.get(line.checked_sub(1)? as usize)?;
        Some(Located { document: document.clone(), range, is_in_viewed_file: false })
    }
}

/// Without the space around each.
fn line_ranges(text: &str) -> Vec<TextRange> {
    let trimmed = |start: &mut TextSize, line: &str| {
        let range =
            TextRange::at(*start + TextSize::of(line) - TextSize::of(line.trim_start()), TextSize::of(line.trim()));
        *start += TextSize::of(line);
        Some(range)
    };
    text.split_inclusive('\n').scan(TextSize::default(), trimmed).collect()
}
