//! What a test keeps out of its verdict, for the editor to show quietly.

use std::collections::HashSet;

use carbon_diagnostics::{Kind, Severity};
use carbon_semantics::{Database, Diagnostic};

use super::document::{Document, Role};
use super::expectations::Expectation;
use super::test_program::Found;
use crate::config::Config;
use crate::findings::Finding;
use crate::kinds;

impl Document {
    /// The diagnostics that a test expects, those of its `fail_` parts that it doesn't, and the expectations that
    /// nothing meets. None has a fix, since the test may be about that very mistake.
    pub fn test_hints(&self, db: &Database, config: &Config) -> Vec<Finding> {
        let Role::Test(test) = &self.role else { return Vec::new() };
        let mut hints = Vec::new();
        let mut met = HashSet::new();
        let found = test.found(db, self.whole, |file| carbon_semantics::diagnostics(db, file).to_vec());
        for Found { diagnostic, announcements, is_in_failing_part } in found {
            if !announcements.is_empty() {
                hints.push(explained(diagnostic, "expected"));
            } else if is_in_failing_part && is_the_compilers(diagnostic.kind) {
                hints.push(explained(diagnostic, "no `CHECK:STDERR` line expects this"));
            }
            met.extend(announcements);
        }
        if config.levels.severity(kinds::UnmetExpectation).is_some() {
            let expectations = test.layout.expectations.all.iter().enumerate();
            hints.extend(expectations.filter(|(number, _)| !met.contains(number)).filter_map(|(_, it)| unmet(it)));
        }
        hints.into_iter().map(|diagnostic| Finding { diagnostic, severity: Severity::Hint }).collect()
    }
}

/// The codes that are ours alone are in lower case.
fn is_the_compilers(kind: &Kind) -> bool {
    kind.code.starts_with(char::is_uppercase)
}

fn explained(mut diagnostic: Diagnostic, standing: &str) -> Diagnostic {
    diagnostic.message = format!("{standing}: {}", diagnostic.message);
    diagnostic.notes.extend(diagnostic.kind.explanation().split("\n\n").next().map(|first| first.replace('\n', " ")));
    diagnostic.fix = None;
    diagnostic
}

/// `None` for a code that we never report, such as those of the compiler's driver.
fn unmet(Expectation { code, range }: &Expectation) -> Option<Diagnostic> {
    let is_known = kinds::all().iter().any(|kind| kind.code == code);
    is_known.then(|| kinds::diagnostic(kinds::UnmetExpectation, *range, format!("`{code}` is expected, but not found")))
}
