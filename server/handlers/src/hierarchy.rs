//! The type hierarchy in the protocol's terms.

use carbon_ide::HierarchyItem;
use ls_types::{Location, Position, SymbolKind, TypeHierarchyItem};

use crate::locator::Locator;
use crate::snapshot::Snapshot;

fn items(snapshot: &Snapshot, found: Vec<HierarchyItem>) -> Vec<TypeHierarchyItem> {
    let mut locator = Locator::new(snapshot);
    let convert = |HierarchyItem { name, is_class, header, place, whole }| {
        let Location { uri, range: selection_range } = locator.location(place)?;
        let kind = if is_class { SymbolKind::CLASS } else { SymbolKind::INTERFACE };
        let range = locator.range(place.file, whole);
        Some(TypeHierarchyItem {
            name,
            kind,
            tags: None,
            detail: Some(header),
            uri,
            range,
            selection_range,
            data: None,
        })
    };
    found.into_iter().filter_map(convert).collect()
}

pub fn prepare(snapshot: &Snapshot, position: Position) -> Option<Vec<TypeHierarchyItem>> {
    let (file, offset) = snapshot.at(position)?;
    Some(items(snapshot, vec![carbon_ide::hierarchy_item_at(&snapshot.db, file, offset)?]))
}

pub fn supertypes(snapshot: &Snapshot, position: Position) -> Option<Vec<TypeHierarchyItem>> {
    let (file, offset) = snapshot.at(position)?;
    Some(items(snapshot, carbon_ide::supertypes(&snapshot.db, snapshot, file, offset)))
}

pub fn subtypes(snapshot: &Snapshot, position: Position) -> Option<Vec<TypeHierarchyItem>> {
    let (file, offset) = snapshot.at(position)?;
    Some(items(snapshot, carbon_ide::subtypes(&snapshot.db, snapshot, file, offset)))
}
