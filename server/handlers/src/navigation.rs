//! Jumps, references, calls and renaming in the protocol's terms.

use carbon_ide::{Call, Callable};
use carbon_semantics::cpp::Written;
use carbon_semantics::inspect::Role;
use carbon_semantics::{File, FileRange};
use carbon_syntax::TextSize;
use carbon_workspace::project::is_bundled;
use ls_types::*;

use crate::locator::Locator;
use crate::snapshot::Snapshot;
use crate::{core_copy, test_files};

pub type Jump = fn(&Snapshot, File, TextSize) -> Vec<FileRange>;

pub fn jump(snapshot: &Snapshot, position: Position, find: Jump) -> Option<GotoDefinitionResponse> {
    if let Some(location) = test_files::jump(snapshot, position) {
        return Some(GotoDefinitionResponse::Array(vec![location]));
    }
    let (file, offset) = snapshot.at(position)?;
    let mut locator = Locator::new(snapshot);
    let locate = |written| match written {
        Written::InHeader(place) => locator.in_header(&place),
        Written::Inline(range) => locator.location(FileRange { file, range }),
    };
    let mut locations: Vec<_> =
        carbon_ide::cpp_places_at(&snapshot.db, file, offset).into_iter().filter_map(locate).collect();
    if locations.is_empty() {
        locations.extend(find(snapshot, file, offset).into_iter().filter_map(|place| locator.location(place)));
    }
    Some(GotoDefinitionResponse::Array(locations))
}

pub fn references(snapshot: &Snapshot, position: Position, with_declarations: bool) -> Option<Vec<Location>> {
    if let Some(locations) = test_files::references(snapshot, position, with_declarations) {
        return Some(locations);
    }
    let (file, offset) = snapshot.at(position)?;
    let mut locator = Locator::new(snapshot);
    let mut locations = Vec::new();
    for (file, references) in carbon_ide::references(&snapshot.db, snapshot, file, offset) {
        let wanted = references.iter().filter(|it| with_declarations || it.role != Role::Declaration);
        locations.extend(wanted.filter_map(|it| locator.location(FileRange { file, range: it.range })));
    }
    Some(locations)
}

pub fn highlights(snapshot: &Snapshot, position: Position) -> Option<Vec<DocumentHighlight>> {
    if let Some(highlights) = test_files::highlights(snapshot, position) {
        return Some(highlights);
    }
    let (file, offset) = snapshot.at(position)?;
    let highlights = carbon_ide::references_in_file(&snapshot.db, file, offset).into_iter().map(|reference| {
        let kind = match reference.role {
            Role::Write => DocumentHighlightKind::WRITE,
            Role::Read => DocumentHighlightKind::READ,
            Role::Declaration | Role::Implied => DocumentHighlightKind::TEXT,
        };
        DocumentHighlight { range: snapshot.text.range(reference.range), kind: Some(kind) }
    });
    Some(highlights.collect())
}

fn item(
    locator: &mut Locator<'_>,
    Callable { name, is_method, header, place, whole }: Callable,
) -> Option<CallHierarchyItem> {
    let Location { uri, range: selection_range } = locator.location(place)?;
    let kind = if is_method { SymbolKind::METHOD } else { SymbolKind::FUNCTION };
    let range = locator.range(place.file, whole);
    Some(CallHierarchyItem { name, kind, tags: None, detail: Some(header), uri, range, selection_range, data: None })
}

pub fn callable(snapshot: &Snapshot, position: Position) -> Option<Vec<CallHierarchyItem>> {
    let (file, offset) = snapshot.at(position)?;
    Some(vec![item(&mut Locator::new(snapshot), carbon_ide::callable_at(&snapshot.db, file, offset)?)?])
}

pub fn incoming_calls(snapshot: &Snapshot, position: Position) -> Option<Vec<CallHierarchyIncomingCall>> {
    let (file, offset) = snapshot.at(position)?;
    let mut locator = Locator::new(snapshot);
    let convert = |Call { other, sites }| {
        let from_ranges = sites.into_iter().map(|site| locator.range(other.place.file, site)).collect();
        Some(CallHierarchyIncomingCall { from: item(&mut locator, other)?, from_ranges })
    };
    Some(carbon_ide::incoming_calls(&snapshot.db, snapshot, file, offset).into_iter().filter_map(convert).collect())
}

pub fn outgoing_calls(snapshot: &Snapshot, position: Position) -> Option<Vec<CallHierarchyOutgoingCall>> {
    let (file, offset) = snapshot.at(position)?;
    let mut locator = Locator::new(snapshot);
    let convert = |Call { other, sites }| {
        let from_ranges = sites.into_iter().map(|site| snapshot.text.range(site)).collect();
        Some(CallHierarchyOutgoingCall { to: item(&mut locator, other)?, from_ranges })
    };
    Some(carbon_ide::outgoing_calls(&snapshot.db, file, offset).into_iter().filter_map(convert).collect())
}

fn editable_at(snapshot: &Snapshot, position: Position) -> Result<(File, TextSize), String> {
    let (file, offset) = snapshot.at(position).ok_or("there is no Carbon code at the cursor")?;
    let is_copy = core_copy::path_in_copy(&*snapshot.host, file.path(&snapshot.db).as_ref()).is_some();
    if is_copy || is_bundled(&snapshot.db, file) {
        return Err("the bundled `Core` is read-only".to_owned());
    }
    Ok((file, offset))
}

pub fn prepare_rename(snapshot: &Snapshot, position: Position) -> Result<PrepareRenameResponse, String> {
    let (file, offset) = editable_at(snapshot, position)?;
    Ok(PrepareRenameResponse::Range(snapshot.text.range(carbon_ide::renameable_at(&snapshot.db, file, offset)?)))
}

pub fn rename(snapshot: &Snapshot, position: Position, new_name: &str) -> Result<WorkspaceEdit, String> {
    let (file, offset) = editable_at(snapshot, position)?;
    Ok(Locator::new(snapshot).workspace_edit(carbon_ide::rename(&snapshot.db, snapshot, file, offset, new_name)?))
}
