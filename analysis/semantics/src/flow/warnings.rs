//! A body's warnings: what the survey is sure of, what a run of the machine adds, and the doubts that have a witness.

use rustc_hash::FxHashSet;

use super::machine::compile::{Watch, compile, parameter_count};
use super::machine::trial::Event;
use super::survey::{Doubt, Finding, Follow, Results, survey};
use super::witness::Search;
use super::{Budget, Item, Resolver, Subject, wording};
use crate::base::db::Db;
use crate::base::kinds;
use crate::base::report::Report;

impl Subject<'_> {
    /// Starts with a survey that follows these calls, and follows more if that would tell more.
    pub(crate) fn warnings(self, db: &dyn Db, follow: Follow) -> Vec<Report> {
        let mut resolver = Resolver::new(db, self.file);
        let mut results = survey(&mut resolver, self, follow, None);
        if results.findings.iter().any(|finding| matches!(finding, Finding::WantsSurvey(more) if *more > follow)) {
            results = survey(&mut resolver, self, Follow::AllCalls, None);
        }
        let Results { findings, inputs, .. } = results;

        let mut reports = Vec::new();
        if findings.iter().any(|finding| matches!(finding, Finding::WantsRun)) {
            reports = self.warnings_of_run(&mut resolver);
        }
        let mut doubts = Vec::new();
        for finding in findings {
            match finding {
                Finding::Warning(report) | Finding::Fault(.., report) => reports.push(*report),
                Finding::Doubt(doubt) => doubts.push(*doubt),
                _ => {}
            }
        }
        let mut seen = FxHashSet::default();
        reports.retain(|report| seen.insert((report.span, report.kind.code)));
        // Once a variable has been reported, its later reads add nothing.
        let mut unformed = FxHashSet::default();
        let mut is_news = |report: &Report| {
            let is_unformed = [kinds::UnformedRead, kinds::MaybeUnformed].contains(&report.kind);
            !is_unformed || unformed.insert(report.span.map(|span| self.text(db, span)))
        };
        reports.retain(&mut is_news);

        let watched = |doubt: &Doubt| (doubt.event == Event::Unformed).then_some((Item::Expr(doubt.site), 0));
        let watch: Watch = doubts.iter().filter_map(watched).collect();
        let body = self.body;
        if !doubts.is_empty()
            && let Some(code) = compile(&mut resolver, body, &body.statements, parameter_count(body), &[], &watch)
        {
            let mut search = Search::new(db.pool(), body, &code, &inputs);
            for doubt in &doubts {
                let is_reported =
                    |span| reports.iter().any(|it: &Report| it.span == Some(span) && it.kind.is_on_by_default());
                if !is_reported(doubt.span) && !is_reported(body[doubt.site].span) {
                    let witness = search.find(&mut resolver, doubt);
                    reports.extend(witness.and_then(|it| wording::report(db, self, doubt, &it)).filter(&mut is_news));
                }
            }
        }
        reports
    }

    fn warnings_of_run(self, resolver: &mut Resolver<'_>) -> Vec<Report> {
        let outcome =
            self.run(resolver, &self.body.statements, &Watch::default(), Budget::TYPING, |it| it.want_warnings());
        let mut reports = outcome.map(|outcome| outcome.reports).unwrap_or_default();
        reports
            .retain(|(id, report)| report.kind != kinds::ValueChangingCast || !resolver.takes_a_piece(self.body, *id));
        reports.into_iter().map(|(_, report)| report).collect()
    }
}
