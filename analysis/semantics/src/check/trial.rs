//! Checking a text that a file doesn't have yet. A refactoring asks this, so that it need not know the rules itself.

use std::sync::Arc;

use carbon_diagnostics::Kind;
use carbon_syntax::{BodyText, Source};

use super::bodies::function_body::body_in;
use super::declaration_pass;
use super::env::Env;
use super::env::declarations::{Declarations, FunctionBody};
use super::queries::{BodyInput, file_declarations};
use crate::base::db::{Db, File};
use crate::base::pool::EntityId;

/// The kinds of the errors and the checker's warnings that `file` would have more of, if `text` were its text. Its
/// imports must be the same. Only its declarations and the bodies that differ are checked.
pub fn faults_added_by(db: &dyn Db, file: File, text: Arc<str>) -> Vec<&'static Kind> {
    let old = file.source(db);
    let new = old.with_text(text);
    let old_declarations = file_declarations(db, file);
    let redone = (new.outline() != old.outline()).then(|| declaration_pass(db, file, new.outline(), None));
    let new_declarations = redone.as_ref().unwrap_or(old_declarations);

    let old = Version { source: old, declarations: old_declarations };
    let new = Version { source: &new, declarations: new_declarations };
    let mut faults = new.faults(db, file, old);
    if !faults.is_empty() {
        for known in old.faults(db, file, new) {
            if let Some(index) = faults.iter().position(|&fault| fault == known) {
                faults.remove(index);
            }
        }
    }
    faults
}

#[derive(Clone, Copy)]
struct Version<'a> {
    source: &'a Source,
    declarations: &'a Declarations,
}

impl<'a> Version<'a> {
    fn text_of(self, function: EntityId) -> Option<&'a BodyText> {
        let index = self.declarations.bodies.get(&function)?.cut_index(self.source)?;
        Some(&self.source.bodies()[index].text)
    }

    /// Those of the declarations, and of the bodies that are not the same in `other`.
    fn faults(self, db: &dyn Db, file: File, other: Version<'_>) -> Vec<&'static Kind> {
        let dialect = file.program(db).options(db).dialect;
        let syntax_errors = self.source.outline().errors().iter().filter(|error| error.applies_to(dialect));
        let mut faults: Vec<_> = syntax_errors.map(|error| error.kind).collect();
        faults.extend(self.declarations.reports.iter().map(|report| report.kind));
        for (&function, body) in &self.declarations.bodies {
            let text = self.text_of(function);
            if let FunctionBody::Deferred { context, .. } = body
                && text != other.text_of(function)
            {
                let input = BodyInput { context: context.clone(), text: text.cloned() };
                let (_, reports) = body_in(&Env::supposing(db, file, self.declarations, function), &input, None);
                faults.extend(reports.iter().map(|report| report.kind));
            }
        }
        faults
    }
}
