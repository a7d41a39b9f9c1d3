//! What every layer of the checker can do: report, and run an action under a rule for its reports or under a limit.

use std::ops::Deref;

use carbon_builtins::Fault;
use carbon_diagnostics::Kind;

use super::Solver;
use super::reports::{Mark, Reports};
use crate::base::kinds;
use crate::base::pool::Val;
use crate::base::report::{Report, Subject, Suggestion};
use crate::base::span::Span;
use crate::check::env::Env;
use crate::check::env::features::Construct;

/// Each action gets the layer that started it.
pub(crate) trait Checking<'a>: Deref<Target = Env<'a>> + Sized {
    fn solver(&mut self) -> &mut Solver<'a>;

    fn reports(&self) -> &Reports;

    fn reports_mut<'s>(&'s mut self) -> &'s mut Reports
    where
        'a: 's,
    {
        &mut self.solver().reports
    }

    /// Where to report a fault that has no syntax of its own.
    fn here(&self) -> Span {
        self.reports().here
    }

    /// Gives the place that it replaces.
    fn set_here(&mut self, span: Span) -> Span {
        std::mem::replace(&mut self.reports_mut().here, span)
    }

    /// Usually called through `report!`.
    #[cold]
    fn report<'s>(&'s mut self, kind: &'static Kind, span: Span, message: String) -> &'s mut Report
    where
        'a: 's,
    {
        self.reports_mut().push(Report::new(kind, Some(span), message))
    }

    fn report_fault(&mut self, fault: Fault, span: Span) {
        self.report(fault.kind, span, fault.message);
    }

    /// Reports what the official compiler parses but can't check yet.
    fn unsupported(&mut self, span: Span, what: &str) {
        self.report(carbon_builtins::kinds::SemanticsTodo, span, format!("{what} is not supported yet"));
    }

    /// Whether the dialect checks this construct. If not, it is reported.
    fn supports(&mut self, construct: Construct, span: Span) -> bool {
        let is_unchecked = self.features().unchecked.contains(&construct);
        if is_unchecked {
            let message = format!("{} needs the nightly dialect", construct.description());
            self.report(carbon_builtins::kinds::SemanticsTodo, span, message);
        }
        !is_unchecked
    }

    /// Adds to the latest report that the language allows the code, and how to get round the compiler's refusal.
    fn note_limitation(&mut self, what: &str, way_round: &str) {
        let note = format!("this is a limitation of the 2026-06 compiler, which {what}; {way_round}");
        self.reports_mut().note_latest(note);
    }

    /// The candidate that `name` is most likely a misspelling of.
    fn suggestion<'s, Names: Iterator<Item = &'s str>>(
        &self,
        name: &str,
        candidates: impl FnOnce() -> Names,
    ) -> Option<Suggestion> {
        let candidates = self.reports().want_suggestions().then(candidates)?;
        carbon_diagnostics::spelling::near_miss(name, candidates)
            .map(|candidate| Suggestion::new(self.pool, name, candidate))
    }

    /// Runs `action`, and reports each error of it as a failure of the operation that `describe` words.
    #[inline(always)]
    fn wrapping<T>(
        &mut self,
        kind: &'static Kind,
        span: Span,
        describe: impl FnOnce(&Env<'a>) -> String,
        action: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let mark = self.reports().mark();
        let result = action(self);
        if self.reports().any_since(mark) {
            self.reword_since(mark, kind, span, describe);
        }
        result
    }

    #[cold]
    #[inline(never)]
    fn reword_since(&mut self, mark: Mark, kind: &'static Kind, span: Span, describe: impl FnOnce(&Env<'a>) -> String) {
        let message = describe(self);
        self.reports_mut().reword(mark, kind, span, &message);
    }

    /// Runs the substitutions that form `specific`. What fails in them is reported at its first use only.
    #[inline]
    fn resolving<T>(&mut self, specific: Val, span: Span, action: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.reports().mark();
        let describe = |env: &Env<'_>| format!("`{}` is not valid with these arguments", env.show(specific));
        let result = self.wrapping(kinds::ResolvingSpecificHere, span, describe, action);
        for report in self.reports_mut().since_mut(mark) {
            report.subject = Some(Subject::Specific(specific));
        }
        result
    }

    /// Runs `action` without its diagnostics. Gives `None` if it had any errors.
    fn silently<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let mark = self.reports().mark();
        let result = action(self);
        let has_errors = self.reports_mut().silence(mark);
        (!has_errors).then_some(result)
    }

    /// Runs one level of a recursion that a generic can make endless. Gives `None` past a limit.
    #[inline]
    fn nested<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if let Some(message) = self.solver().limits.count_level() {
            self.give_up(message);
        }
        if !self.solver().limits.enter() {
            self.reports_mut().taint();
            return None;
        }
        let result = action(self);
        self.solver().limits.leave();
        Some(result)
    }

    /// Like `nested`, for work on each of `count` elements of a value. Terms share their parts, so a few aliases can
    /// spell a tuple of more elements than memory holds.
    fn unfolding<T>(&mut self, count: usize, action: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.nested(|layer| {
            layer.solver().limits.count_elements(count);
            action(layer)
        })
    }

    /// Reports a limit, and ends the recursion that is under way.
    #[cold]
    fn give_up(&mut self, message: String) {
        if self.solver().limits.begin_unwinding() {
            self.report(kinds::NestingLimit, self.here(), message);
        }
    }
}
