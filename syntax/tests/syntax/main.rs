mod errors;
mod habits;
mod literals;
mod sources;
mod views;

use carbon_syntax::{Dialect, SyntaxError};

const VALID_2026_06: &str = include_str!("../../../testdata/syntax/valid_2026_06.carbon");
const VALID_NIGHTLY: &str = include_str!("../../../testdata/syntax/valid_nightly.carbon");
const MISTAKES: &str = include_str!("../../../testdata/syntax/mistakes.carbon");
const FIXTURES: [&str; 3] = [VALID_2026_06, VALID_NIGHTLY, MISTAKES];

/// The line, from 0, and code of each error of a dialect.
fn located(text: &str, errors: &[SyntaxError], dialect: Dialect) -> Vec<(usize, &'static str)> {
    let line = |error: &SyntaxError| text[..error.range.start().into()].matches('\n').count();
    errors.iter().filter(|error| error.applies_to(dialect)).map(|error| (line(error), error.kind.code)).collect()
}
