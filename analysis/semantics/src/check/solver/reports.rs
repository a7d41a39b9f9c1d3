//! The reports of one check.

use carbon_diagnostics::Kind;

use crate::base::kinds;
use crate::base::report::Report;
use crate::base::span::Span;

/// Each suggestion looks at every name in scope, so a flood of errors gets none.
const MAX_REPORTS_WITH_SUGGESTIONS: usize = 20;

#[derive(Default)]
pub(crate) struct Reports {
    all: Vec<Report>,
    /// Where to report a fault that has no syntax of its own, as in a substitution.
    pub here: Span,
    /// Counts the events after which a result must not be remembered.
    taint: u32,
    /// The check is for a recorder's sake, so nobody will read the messages.
    pub are_unread: bool,
}

/// A point in the sequence of reports.
#[derive(Clone, Copy)]
pub(crate) struct Mark(usize);

impl Mark {
    pub(crate) const START: Mark = Mark(0);
}

impl Reports {
    #[cold]
    pub(crate) fn push(&mut self, report: Report) -> &mut Report {
        self.taint();
        self.all.push_mut(report)
    }

    /// Keeps the answers that are being computed from being remembered.
    pub(crate) fn taint(&mut self) {
        self.taint += 1;
    }

    pub(crate) fn taint_count(&self) -> u32 {
        self.taint
    }

    pub(crate) fn mark(&self) -> Mark {
        Mark(self.all.len())
    }

    pub(crate) fn any_since(&self, mark: Mark) -> bool {
        self.all.len() > mark.0
    }

    pub(crate) fn since(&self, mark: Mark) -> &[Report] {
        &self.all[mark.0..]
    }

    pub(crate) fn since_mut(&mut self, mark: Mark) -> &mut [Report] {
        &mut self.all[mark.0..]
    }

    /// Removes and gives those since `mark` that `is_withdrawn` picks.
    pub(crate) fn withdraw(&mut self, mark: Mark, is_withdrawn: impl Fn(&Report) -> bool) -> Vec<Report> {
        self.all.extract_if(mark.0.., |report| is_withdrawn(report)).collect()
    }

    pub(crate) fn take_since(&mut self, mark: Mark) -> Vec<Report> {
        self.all.split_off(mark.0)
    }

    pub(crate) fn take_all(&mut self) -> Vec<Report> {
        std::mem::take(&mut self.all)
    }

    pub(crate) fn latest(&mut self) -> Option<&mut Report> {
        self.all.last_mut()
    }

    pub(crate) fn note_latest(&mut self, note: impl Into<String>) {
        if let Some(report) = self.latest() {
            report.note(note);
        }
    }

    /// Turns each error since `mark` into one of `kind`, whose first note is the message that it had.
    #[cold]
    pub(super) fn reword(&mut self, mark: Mark, kind: &'static Kind, span: Span, message: &str) {
        // These have causes that lie outside the operation.
        let keeps_its_kind =
            [kinds::NameUseBeforeDecl, kinds::CoreNotFound, kinds::NestingLimit, kinds::CppInteropParseError];
        for report in self.since_mut(mark) {
            if report.is_error() && !keeps_its_kind.contains(&report.kind) {
                let cause = std::mem::replace(&mut report.message, message.to_owned());
                report.notes.insert(0, cause);
                report.kind = kind;
                report.span = Some(span);
                report.is_in_outline = false;
            }
        }
    }

    /// Drops the reports since `mark`, and tells whether there was an error among them.
    pub(super) fn silence(&mut self, mark: Mark) -> bool {
        let has_errors = self.since(mark).iter().any(Report::is_error);
        if self.any_since(mark) {
            // A search that was cut short has no answer, whoever asked.
            self.withdraw(mark, |report| report.kind != kinds::ImplLookupCycle && report.kind != kinds::NestingLimit);
        }
        has_errors
    }

    pub(super) fn want_suggestions(&self) -> bool {
        !self.are_unread && self.all.len() <= MAX_REPORTS_WITH_SUGGESTIONS
    }
}
