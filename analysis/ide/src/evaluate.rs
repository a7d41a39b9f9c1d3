//! The value of an expression that the user typed or selected.

use carbon_diagnostics::Severity;
use carbon_semantics::inspect::{Meaning, occurrences_in};
use carbon_semantics::known::{Budget, Evaluation, Stop, describe, evaluate, evaluate_among_locals};
use carbon_semantics::pool::{EntityId, Pool};
use carbon_semantics::{Db, File};
use carbon_syntax::{TextRange, TextSize};

use crate::values::Values;

/// Someone who asks for a value wants more of it than a hover has room for.
const ROOM: usize = 1 << 16;
/// A longer call chain is shown by its two ends.
const MAX_CHAIN: usize = 6;

/// An expression whose value is known.
pub struct Evaluated {
    /// The value, as Carbon would spell it.
    pub value: String,
    /// The type, as Carbon would spell it.
    pub ty: String,
    /// Both as the checker has them, for a caller that shows more than this text.
    pub meaning: Meaning,
}

/// The expression sees the names of the end of `file`.
pub fn evaluate_text(db: &dyn Db, file: File, expression: &str) -> Result<Evaluated, String> {
    result_of(db, file, evaluate(db, file, expression, Budget::COMMAND))
}

/// The expression also sees the locals at `offset`, with the values that they have before the statement there.
pub fn evaluate_text_at(db: &dyn Db, file: File, offset: TextSize, expression: &str) -> Result<Evaluated, String> {
    match evaluate_among_locals(db, file, offset, expression, Budget::COMMAND) {
        Some(evaluation) => result_of(db, file, evaluation),
        None => evaluate_text(db, file, expression),
    }
}

fn result_of(db: &dyn Db, file: File, evaluation: Evaluation) -> Result<Evaluated, String> {
    match evaluation.diagnostics.into_iter().find(|diagnostic| diagnostic.kind.severity == Severity::Error) {
        Some(error) => Err(error.message),
        None => evaluated(db, file, evaluation.meaning, evaluation.stopped.as_ref()),
    }
}

/// The selected expression where it stands. Other selected text, such as in a comment, counts as typed.
pub fn evaluate_range(db: &dyn Db, file: File, range: TextRange) -> Result<Evaluated, String> {
    let selected = &file.source(db).text()[range];
    let range = TextRange::at(range.end() - TextSize::of(selected.trim_start()), TextSize::of(selected.trim()));
    let found = occurrences_in(db, file, range).into_iter().find(|it| it.range == range && !it.meaning.ty.is_error());
    match found.and_then(|occurrence| describe(db, file, occurrence)) {
        Some(occurrence) => evaluated(db, file, Some(occurrence.meaning), occurrence.stopped.as_ref()),
        None => evaluate_text_at(db, file, range.start(), selected),
    }
}

/// The value, or why there is none.
pub fn evaluated(db: &dyn Db, file: File, meaning: Option<Meaning>, stop: Option<&Stop>) -> Result<Evaluated, String> {
    let meaning = meaning.filter(|meaning| !meaning.value.is_some_and(|value| value.is_error()));
    let meaning = meaning.ok_or("the expression uses a declaration that has errors")?;
    let ty = db.pool().show(meaning.ty);
    match (meaning.value, stop) {
        (Some(value), _) => {
            let value = Values::new(db, file).show(value, ROOM);
            Ok(Evaluated { value, ty, meaning })
        }
        (None, Some(Stop { reason, chain })) => {
            let calls =
                if chain.is_empty() { String::new() } else { format!(" (in {})", call_chain(db.pool(), chain)) };
            Err(format!("this `{ty}` has no known value: {reason}{calls}"))
        }
        (None, None) => Err(format!("the value of this `{ty}` is known only at run time")),
    }
}

/// A function that calls itself is named once, with a count.
pub(crate) fn call_chain(pool: &Pool, chain: &[EntityId]) -> String {
    let link = |run: &[EntityId]| match (pool.show_entity(run[0]), run.len()) {
        (name, 1) => name,
        (name, count) => format!("{name} (×{count})"),
    };
    let mut links: Vec<_> = chain.chunk_by(|outer, inner| outer == inner).map(link).collect();
    if links.len() > MAX_CHAIN {
        links.splice(MAX_CHAIN / 2..links.len() - MAX_CHAIN / 2, ["…".to_owned()]);
    }
    links.join(" → ")
}
