//! What a run has found, in numbers.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use carbon_diagnostics::Severity;
use carbon_semantics::kinds::CppUnavailable;
use carbon_workspace::findings::Finding;
use carbon_workspace::kinds;
use carbon_workspace::project::Verdict;

use crate::cli::{ERRORS_FOUND, FAILURE, SUCCESS, Status, counted};

#[derive(Default)]
pub struct Tally {
    files: usize,
    by_code: BTreeMap<(Severity, &'static str), usize>,
    expected_errors: usize,
    fixable: usize,
    pub fixed: usize,
    /// A file could not be written or read, or its C++ could not.
    pub has_failed: bool,
}

impl Tally {
    pub fn add(&mut self, verdict: &Verdict, can_be_fixed: bool) {
        let is_unreadable = verdict.findings.iter().any(|finding| finding.diagnostic.kind == kinds::UnreadableFile);
        let lacks_cpp = verdict.findings.iter().any(|finding| finding.diagnostic.kind == CppUnavailable);
        self.has_failed |= is_unreadable || lacks_cpp;
        self.files += usize::from(!is_unreadable);
        self.expected_errors += verdict.expected_errors;
        for Finding { diagnostic, severity } in &verdict.findings {
            *self.by_code.entry((*severity, diagnostic.kind.code)).or_default() += 1;
            self.fixable += usize::from(can_be_fixed && diagnostic.fix.is_some());
        }
    }

    fn count(&self, severity: Severity) -> usize {
        self.by_code.iter().filter(|((other, _), _)| *other == severity).map(|(_, count)| count).sum()
    }

    /// A line for each code, the most frequent first.
    pub fn table(&self) -> String {
        let mut rows: Vec<_> = self.by_code.iter().collect();
        rows.sort_by_key(|&(_, count)| Reverse(count));
        let width = rows.first().map_or(0, |(_, count)| count.to_string().len());
        rows.iter()
            .map(|((severity, code), count)| format!("{count:>width$}  {:7}  {code}\n", severity.as_str()))
            .collect()
    }

    pub fn summary(&self) -> String {
        let errors = self.count(Severity::Error);
        let warnings = self.count(Severity::Warning);
        let [files, errors, warnings] =
            [(self.files, "file"), (errors, "error"), (warnings, "warning")].map(|(count, noun)| counted(count, noun));
        let remarks = [
            (self.expected_errors, format!("; {} expected by tests", counted(self.expected_errors, "more error"))),
            (self.fixed, format!("; {} fixed", self.fixed)),
            (self.fixable, format!("; `--fix` can mend {}", self.fixable)),
        ];
        let remarks: String = remarks.into_iter().filter(|(count, _)| *count > 0).map(|(_, remark)| remark).collect();
        format!("checked {files}: {errors}, {warnings}{remarks}")
    }

    pub fn status(&self) -> Status {
        match self.count(Severity::Error) {
            _ if self.has_failed => FAILURE,
            0 => SUCCESS,
            _ => ERRORS_FOUND,
        }
    }
}
