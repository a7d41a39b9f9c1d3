//! What the editor shows of C++ declarations.

use carbon_cpp::Description;
use carbon_semantics::inspect::{Symbol, Target, occurrence_at, reference_at};
use carbon_semantics::pool::EntityId;
use carbon_semantics::{Db, File, cpp};
use carbon_syntax::{TextRange, TextSize};

use crate::declaration::Written;
use crate::hover::Hover;
use crate::signature::SignatureHelp;

const MAX_OVERLOADS_SHOWN: usize = 6;

/// An overload set has a line for each function.
pub(crate) fn written(db: &dyn Db, file: File, entity: EntityId) -> Option<Written> {
    let descriptions = cpp::descriptions(db, file, entity);
    let comment = descriptions.first()?.comment.lines().map(str::to_owned).collect();
    let mut lines: Vec<_> = descriptions.iter().take(MAX_OVERLOADS_SHOWN).map(|it| it.text.clone()).collect();
    lines.extend(
        (descriptions.len() > lines.len()).then(|| format!("// and {} more", descriptions.len() - MAX_OVERLOADS_SHOWN)),
    );
    Some(Written { header: lines.join("\n"), comment })
}

/// Those of an overload set.
pub(crate) fn signatures(db: &dyn Db, file: File, set: EntityId, active: usize) -> Vec<SignatureHelp> {
    let name = db.pool().entity_name(set);
    let help = |Description { text: label, parameters: written, comment, .. }| {
        let mut parameters = Vec::new();
        let mut searched = label.find(&format!("{name}(")).map_or(0, |at| at + name.len());
        for parameter in &written {
            let Some(start) = label[searched..].find(parameter).map(|at| searched + at) else { break };
            searched = start + parameter.len();
            parameters.push(start..searched);
        }
        SignatureHelp { label, documentation: comment, parameters, active }
    };
    cpp::descriptions(db, file, set).into_iter().map(help).collect()
}

/// Where the C++ name at `offset` is declared, or the header that the import there names.
pub fn cpp_places_at(db: &dyn Db, file: File, offset: TextSize) -> Vec<cpp::Written> {
    if let Some(header) = cpp::header_imported_at(db, file, offset) {
        return vec![cpp::Written::InHeader(header)];
    }
    let Some(reference) = cpp::unit(db, file).and_then(|_| reference_at(db, file, offset)) else { return Vec::new() };
    let Symbol::Entity(named) = reference.symbol else { return Vec::new() };
    // In a call, the name of an overload set means the function that is chosen.
    let entity = match occurrence_at(db, file, offset).map(|occurrence| occurrence.meaning.target) {
        Some(Target::Entity(chosen)) if named.is_cpp() && chosen.is_cpp() => chosen,
        _ => named,
    };
    cpp::descriptions(db, file, entity).into_iter().filter_map(|it| cpp::locate(db, file, it.place?)).collect()
}

/// What the word at a place in a header names, as the first of `files` that includes the header sees it.
/// `range` is that of the word in the editor.
pub fn cpp_name_at(
    db: &dyn Db,
    files: &[File],
    place: &cpp::HeaderPlace,
    range: TextRange,
) -> Option<(Hover, Option<cpp::HeaderPlace>)> {
    let (file, found) = files.iter().find_map(|&file| Some((file, cpp::declaration_at(db, file, place)?)))?;
    let comment = found.comment.lines().map(str::to_owned).collect();
    let declared = match found.place.and_then(|place| cpp::locate(db, file, place)) {
        Some(cpp::Written::InHeader(place)) => Some(place),
        _ => None,
    };
    Some((
        Hover { range, cpp: Some(found.text), code: String::new(), comment, facts: Vec::new(), documentation: None },
        declared,
    ))
}
