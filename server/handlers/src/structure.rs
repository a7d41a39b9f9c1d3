//! Symbols, folding and selection ranges in the protocol's terms.

use carbon_ide::{Fold, FoldKind, FoundSymbol};
use carbon_semantics::unit;
use carbon_workspace::parallel;
use ls_types::*;

use crate::locator::Locator;
use crate::snapshot::Snapshot;
use crate::test_files;

/// An editor asks again after each letter, so a longer list would never be read.
const MAX_FOUND: usize = 256;

fn symbol_kind(kind: carbon_ide::SymbolKind) -> SymbolKind {
    use carbon_ide::SymbolKind::*;
    match kind {
        Namespace => SymbolKind::NAMESPACE,
        Class => SymbolKind::CLASS,
        Choice => SymbolKind::ENUM,
        Alternative => SymbolKind::ENUM_MEMBER,
        Interface => SymbolKind::INTERFACE,
        Impl => SymbolKind::OBJECT,
        Function => SymbolKind::FUNCTION,
        Method => SymbolKind::METHOD,
        Field => SymbolKind::FIELD,
        Variable => SymbolKind::VARIABLE,
        Constant => SymbolKind::CONSTANT,
        TypeParameter => SymbolKind::TYPE_PARAMETER,
    }
}

#[expect(deprecated, reason = "the field must be given")]
fn information(
    locator: &mut Locator<'_>,
    FoundSymbol { name, container, kind, place }: FoundSymbol,
) -> Option<SymbolInformation> {
    let location = locator.location(place)?;
    let container_name = (!container.is_empty()).then_some(container);
    Some(SymbolInformation { name, kind: symbol_kind(kind), tags: None, deprecated: None, location, container_name })
}

#[expect(deprecated, reason = "the field must be given")]
fn nested(snapshot: &Snapshot, symbol: carbon_ide::DocumentSymbol) -> DocumentSymbol {
    DocumentSymbol {
        name: symbol.name,
        detail: Some(symbol.detail),
        kind: symbol_kind(symbol.kind),
        tags: None,
        deprecated: None,
        range: snapshot.text.range(symbol.range),
        selection_range: snapshot.text.range(symbol.name_range),
        children: Some(symbol.children.into_iter().map(|child| nested(snapshot, child)).collect()),
    }
}

#[expect(deprecated, reason = "the field must be given")]
fn flatten(uri: &Uri, container: Option<&str>, symbol: DocumentSymbol, into: &mut Vec<SymbolInformation>) {
    into.push(SymbolInformation {
        name: symbol.name.clone(),
        kind: symbol.kind,
        tags: None,
        deprecated: None,
        location: Location::new(uri.clone(), symbol.range),
        container_name: container.map(str::to_owned),
    });
    symbol.children.into_iter().flatten().for_each(|child| flatten(uri, Some(&symbol.name), child, into));
}

pub fn document_symbols(snapshot: &Snapshot) -> DocumentSymbolResponse {
    let symbols = snapshot.files().into_iter().flat_map(|file| carbon_ide::document_symbols(&snapshot.db, file));
    let symbols = test_files::within_splits(snapshot, symbols.map(|symbol| nested(snapshot, symbol)).collect());
    if snapshot.client.takes_nested_symbols {
        return DocumentSymbolResponse::Nested(symbols);
    }
    let mut flat = Vec::new();
    if let Some(uri) = snapshot.document.as_ref().and_then(|document| Locator::new(snapshot).uri(document.whole)) {
        symbols.into_iter().for_each(|symbol| flatten(&uri, None, symbol, &mut flat));
    }
    DocumentSymbolResponse::Flat(flat)
}

pub fn workspace_symbols(snapshot: &Snapshot, query: &str) -> Vec<SymbolInformation> {
    let db = &snapshot.db;
    let mut files = snapshot.all_files();
    let mut locator = Locator::new(snapshot);
    files.sort_by_cached_key(|&file| (unit(db, file).root.is_in_core(), file.path(db)));
    parallel::map_files(&*snapshot.host, db, &files, |db, file| carbon_ide::index_file(db, file));
    let mut found = carbon_ide::workspace_symbols(db, &files, query, MAX_FOUND);
    // An editor matches the query against the name again.
    if query.contains('.') {
        for symbol in found.iter_mut().filter(|symbol| !symbol.container.is_empty()) {
            symbol.name = format!("{}.{}", std::mem::take(&mut symbol.container), symbol.name);
        }
    }
    found.into_iter().filter_map(|symbol| information(&mut locator, symbol)).collect()
}

pub fn folding_ranges(snapshot: &Snapshot) -> Vec<FoldingRange> {
    let convert = |Fold { range, kind }| {
        let Range { start, end } = snapshot.text.range(range);
        let kind = match kind {
            FoldKind::Comment => Some(FoldingRangeKind::Comment),
            FoldKind::Imports => Some(FoldingRangeKind::Imports),
            FoldKind::Code => None,
        };
        FoldingRange { start_line: start.line, end_line: end.line, kind, ..FoldingRange::default() }
    };
    let mut folds: Vec<_> = snapshot.files().iter().flat_map(|it| carbon_ide::folds(it.source(&snapshot.db))).collect();
    if let Some(test) = snapshot.test_file() {
        test.add_folds(&mut folds);
    }
    folds.into_iter().map(convert).collect()
}

pub fn selection_range(snapshot: &Snapshot, position: Position) -> SelectionRange {
    let ranges =
        snapshot.at(position).map(|(file, offset)| carbon_ide::enclosing_ranges(file.source(&snapshot.db), offset));
    let grow = |parent: Option<SelectionRange>, range| {
        Some(SelectionRange { range: snapshot.text.range(range), parent: parent.map(Box::new) })
    };
    let found = ranges.into_iter().flatten().rev().fold(None, grow);
    found.unwrap_or(SelectionRange { range: Range::new(position, position), parent: None })
}
