//! Errors in the templates that calls instantiate. As in C++, they are looked for at the end of the file, all at once.

use carbon_cpp::{Answer, Question, Rejection, Thunk};
use rustc_hash::FxHashMap;

use super::classes::plain_class;
use super::functions::function_of;
use super::{Mentions, ask, destructor, report_failure, report_rejection};
use crate::base::db::{Db, File};
use crate::base::pool::Val;
use crate::base::report::Report;
use crate::base::span::{Origin, Span};
use crate::check::solver::Solver;
use crate::check::solver::checking::Checking;

/// Leaves the call of a function for the end of the file, if it is C++ that may have something to instantiate.
pub(crate) fn note_call(solver: &mut Solver, function: Val, span: Span) {
    if function_of(solver.pool, function).is_some_and(|it| !it.callee.is_direct && it.file == solver.file) {
        solver.obligations.cpp_calls.push((function, span));
    }
}

/// The same for the destructor of an object of type `ty`.
pub(crate) fn note_object(solver: &mut Solver, ty: Val, span: Span) {
    if plain_class(solver.pool, ty).is_some()
        && let Some(function) = solver.silently(|solver| destructor(solver, ty)).flatten()
    {
        note_call(solver, function, span);
    }
}

/// The reports about a file's calls, each with the origin of its span.
pub(crate) fn instantiate(db: &dyn Db, file: File, calls: &[(Origin, Val, Span)]) -> Vec<(Origin, Vec<Report>)> {
    let pool = db.pool();
    let functions = || calls.iter().filter_map(|&(origin, it, span)| Some((origin, function_of(pool, it)?, span)));
    let mut mentions = Mentions::default();
    let mut positions = FxHashMap::<&Thunk, usize>::default();
    let mut thunks = Vec::new();
    for (_, function, _) in functions() {
        positions.entry(&function.callee.thunk).or_insert_with(|| {
            function.exports.iter().for_each(|&class| mentions.add(class));
            thunks.push(function.callee.thunk.clone());
            thunks.len() - 1
        });
    }
    let Some(&(first_origin, _, first_span)) = calls.first() else { return Vec::new() };
    let mut solver = Solver::after_file(db, file);
    let reply = ask(&solver, Question::Instantiate(thunks), &mentions);
    let Answer::Instantiated(errors) = &*reply.answer else {
        report_failure(&mut solver, &reply.answer, first_span);
        return vec![(first_origin, solver.reports.take_all())];
    };
    let mut reported: Vec<&Rejection> = Vec::new();
    let mut found = Vec::new();
    for (origin, function, span) in functions() {
        let Some(Some(error)) = errors.get(positions[&function.callee.thunk]) else { continue };
        // Like the compiler, say it only for the first use of a template.
        if !reported.contains(&error) {
            reported.push(error);
            let message = format!("a template of C++ fails with these types: {}", error.message);
            report_rejection(&mut solver, &Rejection { message, ..error.clone() }, span);
            found.push((origin, solver.reports.take_all()));
        }
    }
    found
}
