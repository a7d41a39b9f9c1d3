//! The names that could stand at a position. The code is checked with a marker in that place, so that it parses as it
//! will once the name is finished.

use carbon_syntax::{BodyText, Source, TextRange};

use super::Candidates;
use super::recorded::function_of_body;
use crate::base::db::{Db, File};
use crate::check::{self, BodyInput, Recorder, body_input};

/// An identifier that no program is likely to hold.
const MARKER: &str = "c0mplet1on_";

/// What could replace `word`. Where the checker can't tell, as in code that doesn't parse, it gives the names in scope.
pub fn candidates_at(db: &dyn Db, file: File, word: TextRange) -> Option<Candidates> {
    let source = file.source(db);
    let body = source.body_at_file_offset(word.start()).filter(|&it| source.bodies()[it].range.start() < word.start());
    let input = body.and_then(|index| body_input(db, file, function_of_body(db, file, index)?));
    let (text, start) = match body {
        Some(index) => (source.bodies()[index].text.to_string(), word.start() - source.bodies()[index].range.start()),
        None => (source.outline().node().to_string(), source.file_to_outline(word.start())),
    };
    let before = text.get(..start.into())?;
    let after = text.get((start + word.len()).into()..)?;
    let check = |ending: &str, probe: Option<i32>| {
        let mut recorder = Recorder::default();
        let marked = [before, MARKER, ending, after].concat();
        recorder.marker = Some(db.pool().name(MARKER));
        recorder.probe = probe;
        if body.is_some() {
            let input = BodyInput { context: input.as_ref()?.context.clone(), text: Some(BodyText::new(marked)) };
            check::deferred_body(db, file, &input, Some(&mut recorder));
        } else {
            check::declaration_pass(db, file, Source::new(marked).outline(), Some(&mut recorder));
        }
        let expected = recorder.marked.and_then(|span| recorder.expectations.get(&span)).map(|it| it.ty);
        Some(Candidates { expected, ..recorder.candidates? })
    };
    check("", None).or_else(|| match before.ends_with('.') {
        // A requirement of a `where` is not checked until it has its operator.
        true => check(" impls type", None),
        false => check("", Some(u32::from(start) as i32)),
    })
}
