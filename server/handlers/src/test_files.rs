//! The parts, includes and expected output of the toolchain's test files, in the protocol's terms.

use std::path::PathBuf;

use carbon_semantics::FileRange;
use carbon_semantics::cpp::HeaderPlace;
use carbon_syntax::TextRange;
use carbon_workspace::test_files::{Division, Name};
use ls_types::*;

use crate::locator::Locator;
use crate::snapshot::Snapshot;
use crate::uri::uri_of;

pub fn links(snapshot: &Snapshot) -> Vec<DocumentLink> {
    let includes = snapshot.test_file().into_iter().flat_map(|test| test.includes(&*snapshot.host));
    let link = |(range, path): (TextRange, PathBuf)| {
        let target = Some(uri_of(&path)?);
        Some(DocumentLink { range: snapshot.text.range(range), target, tooltip: None, data: None })
    };
    includes.filter_map(link).collect()
}

/// Of a name in SemIR, or in a part that holds C++.
pub fn hover(snapshot: &Snapshot, position: Position) -> Option<carbon_ide::Hover> {
    name_at(snapshot, position).and_then(|name| name.hover()).or_else(|| Some(cpp_name_at(snapshot, position)?.0))
}

fn cpp_name_at(snapshot: &Snapshot, position: Position) -> Option<(carbon_ide::Hover, Option<HeaderPlace>)> {
    let (range, place) = snapshot.test_file()?.word_in_cpp_part(snapshot.text.offset(position))?;
    carbon_ide::cpp_name_at(&snapshot.db, &snapshot.files(), &place, range)
}

/// From an `INCLUDE-FILE` line, since not every editor follows links, or from a name in C++ or in SemIR.
pub fn jump(snapshot: &Snapshot, position: Position) -> Option<Location> {
    let is_at_cursor = |link: &DocumentLink| (link.range.start..=link.range.end).contains(&position);
    match links(snapshot).into_iter().find(is_at_cursor) {
        Some(link) => Some(Location::new(link.target?, Range::default())),
        None if let Some((_, declared)) = cpp_name_at(snapshot, position) => {
            Locator::new(snapshot).in_header(&declared?)
        }
        None => {
            let range = name_at(snapshot, position)?.target()?;
            Locator::new(snapshot).location(FileRange { file: snapshot.document.as_ref()?.whole, range })
        }
    }
}

pub fn references(snapshot: &Snapshot, position: Position, with_declarations: bool) -> Option<Vec<Location>> {
    let name = name_at(snapshot, position)?;
    let uri = Locator::new(snapshot).uri(snapshot.document.as_ref()?.whole)?;
    let definition = name.definition.map(|definition| definition.range);
    let wanted = name.mentions.iter().filter(|mention| with_declarations || Some(mention.range) != definition);
    Some(wanted.map(|mention| Location::new(uri.clone(), snapshot.text.range(mention.range))).collect())
}

pub fn highlights(snapshot: &Snapshot, position: Position) -> Option<Vec<DocumentHighlight>> {
    let ranges = name_at(snapshot, position)?.mentions.into_iter().map(|it| snapshot.text.range(it.range));
    Some(ranges.map(|range| DocumentHighlight { range, kind: None }).collect())
}

fn name_at(snapshot: &Snapshot, position: Position) -> Option<Name<'_>> {
    snapshot.test_file()?.name_at(snapshot.text.offset(position))
}

/// Puts a test's `symbols`, which are in order, under the parts that hold them, and adds its expected output.
pub fn within_splits(snapshot: &Snapshot, symbols: Vec<DocumentSymbol>) -> Vec<DocumentSymbol> {
    let Some(test) = snapshot.test_file() else { return symbols };
    let mut symbols = symbols.into_iter().peekable();
    let mut outline = Vec::new();
    for split in test.splits() {
        let mut part = symbol_of(snapshot, &split, split.name.to_owned());
        while let Some(child) = symbols.next_if(|symbol| symbol.range.start < part.range.end) {
            // An unfinished declaration can reach into the blank lines after it.
            part.range.end = part.range.end.max(child.range.end);
            part.children.get_or_insert_default().push(child);
        }
        outline.push(part);
    }
    outline.extend(symbols);
    outline.extend(test.outputs().iter().map(|it| symbol_of(snapshot, it, format!("output for {}", it.name))));
    outline
}

#[expect(deprecated, reason = "the field must be given")]
fn symbol_of(snapshot: &Snapshot, division: &Division<'_>, name: String) -> DocumentSymbol {
    DocumentSymbol {
        name,
        detail: None,
        kind: SymbolKind::FILE,
        tags: None,
        deprecated: None,
        range: snapshot.text.range(division.range),
        selection_range: snapshot.text.range(division.heading),
        children: None,
    }
}
