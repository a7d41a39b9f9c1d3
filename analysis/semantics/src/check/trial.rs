//! Checking a text that a file doesn't have yet. A refactoring asks this, so that it need not know the rules itself.

use std::ops::Range;
use std::sync::Arc;

use carbon_diagnostics::Kind;
use carbon_syntax::{Body, Source};

use super::bodies::function_body::body_in;
use super::declaration_pass;
use super::env::Env;
use super::env::declarations::{Declarations, FunctionBody};
use super::queries::{BodyInput, file_declarations};
use crate::base::db::{Db, File};

/// The kinds of the errors and the checker's warnings that `file` would have more of, if `text` were its text. Its
/// imports must be the same. Only its declarations and the bodies that differ are checked.
pub fn faults_added_by(db: &dyn Db, file: File, text: Arc<str>) -> Vec<&'static Kind> {
    let old = file.source(db);
    let new = old.with_text(text);
    let old_declarations = file_declarations(db, file);
    let redone = (new.outline() != old.outline()).then(|| declaration_pass(db, file, new.outline(), None));
    let new_declarations = redone.as_ref().unwrap_or(old_declarations);

    let (removed, added) = differing(old.bodies(), new.bodies());
    let mut faults = faults_in(db, file, &new, new_declarations, added);
    if !faults.is_empty() {
        for known in faults_in(db, file, old, old_declarations, removed) {
            if let Some(index) = faults.iter().position(|&fault| fault == known) {
                faults.remove(index);
            }
        }
    }
    faults
}

/// What is left of each list without the bodies that both begin and end with.
fn differing(old: &[Body], new: &[Body]) -> (Range<usize>, Range<usize>) {
    let is_same = |(old, new): &(&Body, &Body)| old.text == new.text;
    let start = old.iter().zip(new).take_while(is_same).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(is_same).count();
    (start..old.len() - end, start..new.len() - end)
}

fn faults_in(
    db: &dyn Db,
    file: File,
    source: &Source,
    declarations: &Declarations,
    bodies: Range<usize>,
) -> Vec<&'static Kind> {
    let dialect = file.program(db).options(db).dialect;
    let syntax_errors = source.outline().errors().iter().filter(|error| error.applies_to(dialect));
    let mut faults: Vec<_> = syntax_errors.map(|error| error.kind).collect();
    faults.extend(declarations.reports.iter().map(|report| report.kind));
    for (&function, body) in &declarations.bodies {
        let (FunctionBody::Deferred { context, .. }, Some(index)) = (body, body.cut_index(source)) else { continue };
        if bodies.contains(&index) {
            let input = BodyInput { context: context.clone(), text: Some(source.bodies()[index].text.clone()) };
            let (_, reports) = body_in(Env::supposing(db, file, declarations, function), &input, None);
            faults.extend(reports.iter().map(|report| report.kind));
        }
    }
    faults
}
