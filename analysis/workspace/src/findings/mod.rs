//! Decides which diagnostics the user sees, and how severe they are. The editor and `check` both report through this.

mod comments;
mod imports;
mod instructions;
mod invisible;
mod phase;

use carbon_diagnostics::Severity;
use carbon_semantics::{Database, Diagnostic, File, Fix};
use carbon_syntax::kinds::UnsupportedCrLineEnding;
use carbon_syntax::respell::lost_comments;
use carbon_syntax::{Source, TextRange};

use self::comments::AllowComments;
pub use self::phase::Phase;
use crate::config::Config;
use crate::levels::Levels;

/// A diagnostic that the user is to see.
pub struct Finding {
    /// What is wrong, and where.
    pub diagnostic: Diagnostic,
    /// That of its kind, unless the user has given the kind a level.
    pub severity: Severity,
}

/// All that there is to say of a file, before the user's choices apply.
pub fn diagnostics(db: &Database, file: File, config: &Config) -> Vec<Diagnostic> {
    let mut found = carbon_semantics::diagnostics(db, file).to_vec();
    if found.iter().all(|diagnostic| diagnostic.kind.severity != Severity::Error) {
        found.extend(instructions::mismatches(db, file, config));
        found.extend(imports::unused(db, file));
    }
    found.extend(instructions::immediate_warnings(db, file, config));
    found
}

/// Applies the file's `allow` comments and the levels. The result is in source order.
pub fn select(source: &Source, mut diagnostics: Vec<Diagnostic>, levels: &Levels) -> Vec<Finding> {
    let mut comments = AllowComments::of(source);
    diagnostics.append(&mut comments.mistakes);
    if let Some(hides_code) = invisible::lone_cr_in_comment(source) {
        // A fix would not take the hidden code into account.
        diagnostics.iter_mut().for_each(|diagnostic| diagnostic.fix = None);
        diagnostics.push(hides_code);
    }
    diagnostics.sort_by_key(|diagnostic| diagnostic.range.map(TextRange::start));
    withhold_marks_in_foreign_code(&mut diagnostics);
    // A file that is saved with CR endings has one fault, not one a line.
    let mut is_first_cr = true;
    diagnostics.retain(|diagnostic| diagnostic.kind != UnsupportedCrLineEnding || std::mem::take(&mut is_first_cr));
    let select = |mut diagnostic: Diagnostic| {
        if comments.silence(&diagnostic) {
            return None;
        }
        let severity = levels.severity(diagnostic.kind)?;
        if severity == Severity::Error && diagnostic.kind.severity != Severity::Error {
            diagnostic.notes.push("the compiler accepts this, but the level of this warning is `deny`".to_owned());
        }
        let loses_comment = |fix: &mut Fix| !lost_comments(&source.text()[fix.range], &fix.replacement).is_empty();
        diagnostic.fix.take_if(loses_comment);
        diagnostic.suggestion.take_if(loses_comment);
        invisible::blame_what_follows_slashes(source.text(), &mut diagnostic);
        Some(Finding { diagnostic, severity })
    };
    diagnostics.into_iter().filter_map(select).collect()
}

/// `int k = 1;` must become Carbon before `k` can be marked: `unused int k = 1;` is no language's.
fn withhold_marks_in_foreign_code(diagnostics: &mut [Diagnostic]) {
    let errors = diagnostics.iter().filter(|it| it.kind.severity == Severity::Error);
    let rewritten: Vec<_> = errors.filter_map(|it| Some(it.fix.as_ref()?.range)).collect();
    for diagnostic in diagnostics.iter_mut().filter(|it| it.kind == carbon_semantics::kinds::UnusedBinding) {
        diagnostic.fix.take_if(|fix| rewritten.iter().any(|range| range.contains(fix.range.start())));
    }
}
