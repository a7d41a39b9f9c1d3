//! Where entities and reports are in their files.

use carbon_syntax::TextRange;

use super::queries::declarations_with;
use crate::base::db::{Db, File};
use crate::base::diagnostic::{Diagnostic, Fix, Label};
use crate::base::pool::EntityId;
use crate::base::report::{Anchor, Report};
use crate::base::span::Origin;

/// Where an entity is declared, in file offsets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    /// The file of the declaration.
    pub file: File,
    /// Its name alone.
    pub name: TextRange,
    /// The whole of its first declaration there.
    pub declaration: TextRange,
    /// Its definition, if that is in this file.
    pub definition: Option<TextRange>,
}

/// The first declaration of anything but a namespace.
pub fn location(db: &dyn Db, entity: EntityId) -> Option<Location> {
    location_in(db, db.pool().key(entity).file?, entity)
}

/// The entity's first declaration in `file`.
pub fn location_in(db: &dyn Db, file: File, entity: EntityId) -> Option<Location> {
    let site = declarations_with(db, file, entity).sites.get(&entity)?;
    let range = |span| Origin::Outline(0).range(db, file, span);
    let name = range(site.name);
    let declaration = range(site.declaration);
    let definition = site.definition.map(range);
    Some(Location { file, name, declaration, definition })
}

impl Origin {
    pub(crate) fn locate(self, db: &dyn Db, file: File, report: &Report) -> Diagnostic {
        let label = |(place, text): &(Anchor, String)| {
            let (file, range) = match *place {
                Anchor::Span(span) => (file, self.range(db, file, span)),
                Anchor::Entity(entity) => location(db, entity).map(|location| (location.file, location.name))?,
            };
            Some(Label { file, range, text: text.clone() })
        };
        let edit = |Fix { title, range, replacement }| Fix { title, range: self.range(db, file, range), replacement };
        Diagnostic {
            kind: report.kind,
            range: report
                .span
                .map(|span| if report.is_in_outline { Origin::Outline(0) } else { self }.range(db, file, span)),
            message: report.message.clone(),
            labels: report.labels.iter().filter_map(label).collect(),
            notes: report.notes.clone(),
            detail: report.detail,
            in_header: None,
            missing_after: report.missing_after.map(|span| self.range(db, file, span)),
            fix: report.fix.clone().map(edit),
            suggestion: report.suggestion.clone().map(edit),
        }
    }
}
