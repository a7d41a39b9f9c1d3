//! Reporting, rewording and withholding diagnostics.

use carbon_builtins::Fault;
use carbon_diagnostics::Kind;

use super::Checker;
use crate::base::kinds;
use crate::base::report::Report;
use crate::base::span::Span;

/// How deep substitutions, impl lookups and completions may nest. The official compiler has no limit, and crashes.
pub(super) const MAX_DEPTH: u32 = 400;
/// How many of them one operation may lead to, since a search can be shallow and still branch without end.
const MAX_WORK: u32 = 1_000_000;
const MAX_REPORTS_WITH_SUGGESTIONS: usize = 20;

impl Checker<'_> {
    #[cold]
    pub(super) fn report(&mut self, kind: &'static Kind, span: Span, message: String) -> &mut Report {
        self.taint += 1;
        self.reports.push_mut(Report::new(kind, Some(span), message))
    }

    pub(super) fn report_fault(&mut self, fault: Fault, span: Span) {
        self.report(fault.kind, span, fault.message);
    }

    /// Reports what the official compiler parses but can't check yet.
    pub(super) fn unsupported(&mut self, span: Span, what: &str) {
        self.report(carbon_builtins::kinds::SemanticsTodo, span, format!("{what} is not supported yet"));
    }

    /// Adds to the latest report that the language allows the code, and how to get round the compiler's refusal.
    pub(super) fn note_limitation(&mut self, what: &str, way_round: &str) {
        let note = format!("this is a limitation of the 2026-06 compiler, which {what}; {way_round}");
        self.reports.last_mut().map(|report| report.note(note));
    }

    /// Runs `action`, and reports each error of it as a failure of the operation that `describe` words.
    #[inline]
    pub(super) fn wrapping<T>(
        &mut self,
        kind: &'static Kind,
        span: Span,
        describe: impl FnOnce(&Self) -> String,
        action: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let first = self.reports.len();
        let result = action(self);
        if self.reports.len() > first {
            let message = describe(self);
            for report in self.reports[first..].iter_mut().filter(|report| is_wrappable(report)) {
                let cause = std::mem::replace(&mut report.message, message.clone());
                report.notes.insert(0, cause);
                (report.kind, report.span, report.is_in_outline) = (kind, Some(span), false);
            }
        }
        result
    }

    /// Runs `action` without its diagnostics. Gives `None` if it had any errors.
    pub(crate) fn silently<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let first = self.reports.len();
        let result = action(self);
        let failed = self.reports[first..].iter().any(Report::is_error);
        let kept: Vec<_> = self.reports.drain(first..).filter(|report| is_never_silent(report.kind)).collect();
        self.reports.extend(kept);
        (!failed).then_some(result)
    }

    /// Runs one level of a recursion that a generic can make endless. Gives `None` past the limit.
    #[inline]
    pub(crate) fn nested<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> Option<T> {
        // Compile-time calls count their own steps.
        self.work = if self.depth == 0 { 0 } else { self.work + u32::from(self.eval_depth == 0) };
        if self.depth >= MAX_DEPTH {
            self.give_up(format!("generics, types or base classes nest more than {MAX_DEPTH} levels deep here"));
        } else if self.work > MAX_WORK {
            self.give_up(format!("this needs more than {MAX_WORK} lookups, substitutions and conversions"));
        }
        if self.is_unwinding {
            self.taint += 1;
            return None;
        }
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        let result = action(self);
        self.depth -= 1;
        self.is_unwinding &= self.depth > 0;
        Some(result)
    }

    /// Like `nested`, for work on each of `count` elements of a value. Terms share their parts, so a few aliases can
    /// spell a tuple of more elements than memory holds.
    pub(super) fn unfolding<T>(&mut self, count: usize, action: impl FnOnce(&mut Self) -> T) -> Option<T> {
        const WORK_PER_ELEMENT: u32 = 3;
        self.nested(|checker| {
            checker.work += WORK_PER_ELEMENT * count as u32;
            action(checker)
        })
    }

    /// Reports a limit, and ends the recursion that is under way.
    #[cold]
    pub(super) fn give_up(&mut self, message: String) {
        if !std::mem::replace(&mut self.is_unwinding, true) {
            self.report(kinds::NestingLimit, self.here, message);
        }
    }

    /// The candidate that `name` is most likely a misspelling of, as a note.
    pub(super) fn suggestion<'s, Names: Iterator<Item = &'s str>>(
        &self,
        name: &str,
        candidates: impl FnOnce() -> Names,
    ) -> Option<String> {
        // Nobody reads the reports of a recorded check, and each suggestion looks at every name.
        let candidates =
            (self.recorder.is_none() && self.reports.len() <= MAX_REPORTS_WITH_SUGGESTIONS).then(candidates)?;
        let limit = name.len().div_ceil(3).min(name.len().saturating_sub(1));
        let distance = |candidate: &str| {
            if candidate.eq_ignore_ascii_case(name) { 0 } else { strsim::osa_distance(candidate, name) }
        };
        let may_be_near = |&candidate: &&str| candidate != name && candidate.len().abs_diff(name.len()) <= limit;
        let near = candidates.filter(may_be_near).map(|candidate| (distance(candidate), candidate));
        near.filter(|&(distance, _)| distance <= limit)
            .min()
            .map(|(_, candidate)| format!("did you mean `{candidate}`?"))
    }
}

fn is_never_silent(kind: &Kind) -> bool {
    kind == kinds::ImplLookupCycle || kind == kinds::NestingLimit
}

fn is_wrappable(report: &Report) -> bool {
    report.is_error() && ![kinds::NameUseBeforeDecl, kinds::CoreNotFound, kinds::NestingLimit].contains(&report.kind)
}
