//! A file's diagnostics: the reports of its declaration pass, its bodies and its values, joined and located.

use carbon_syntax::{SyntaxError, TextRange};
use rustc_hash::FxHashMap;

use crate::base::cpp;
use crate::base::db::{Db, File};
use crate::base::diagnostic::Diagnostic;
use crate::base::libraries::imports;
use crate::base::pool::EntityId;
use crate::base::report::Report;
use crate::base::span::Origin;
use crate::check::{FunctionBody, Obligations, Solver, checked_initializer, file_declarations};
use crate::flow::{check_body, obligations_in, value_warnings};

/// All of a file's diagnostics, in source order.
pub fn diagnostics(db: &dyn Db, file: File) -> &[Diagnostic] {
    file_diagnostics(db, file)
}

#[salsa::tracked(returns(deref))]
fn file_diagnostics(db: &dyn Db, file: File) -> Vec<Diagnostic> {
    let source = file.source(db);
    let declarations = file_declarations(db, file);
    let mut located = Vec::new();
    let mut add = |origin: Origin, reports: &[Report]| {
        located.extend(reports.iter().map(|report| (report.subject, origin.locate(db, file, report))));
    };
    let mut cpp_calls = Vec::new();
    let mut gather = |origin: Origin, obligations: &Obligations| {
        cpp_calls.extend(obligations.cpp_calls.iter().map(|&(function, span)| (origin, function, span)));
    };
    gather(Origin::Outline(0), &declarations.obligations);
    add(Origin::Outline(0), &imports(db, file).reports);
    add(Origin::Outline(0), &declarations.reports);
    if declarations.obligations.are_due() {
        add(Origin::Outline(0), check_obligations(db, file, None));
    }
    for (global, offset) in declarations.deferred() {
        let Some(initializer) = checked_initializer(db, file, global) else { continue };
        add(Origin::Outline(offset), &initializer.reports);
        gather(Origin::Outline(offset), &initializer.body.obligations);
        if initializer.body.obligations.are_due() {
            add(Origin::Outline(offset), check_obligations(db, file, Some(global)));
        }
    }
    add(Origin::Outline(0), value_warnings(db, file, None));
    let mut is_checked = vec![false; source.bodies().len()];
    for &function in &declarations.functions {
        let body = &declarations.bodies[&function];
        let origin = body.origin(source);
        if let Some(index) = body.cut_index(source) {
            is_checked[index] = true;
        }
        let obligations = match body {
            FunctionBody::Checked(body) => {
                add(origin, value_warnings(db, file, Some(function)));
                &body.obligations
            }
            FunctionBody::Deferred { .. } => {
                let verdict = check_body(db, file, function);
                add(origin, &verdict.reports);
                if verdict.follow_up.is_due() {
                    add(origin, value_warnings(db, file, Some(function)));
                }
                &verdict.obligations
            }
        };
        gather(origin, obligations);
        if obligations.are_due() {
            add(origin, check_obligations(db, file, Some(function)));
        }
    }
    for (origin, reports) in crate::check::cpp::instantiate(db, file, &cpp_calls) {
        add(origin, &reports);
    }

    // Some bodies belong to no function that the declaration pass could make sense of.
    let dialect = file.program(db).options(db).dialect;
    let mut syntax_errors = source.outline().errors().to_vec();
    syntax_errors.iter_mut().for_each(|error| error.range = source.outline_range_to_file(error.range));
    for (body, _) in source.bodies().iter().zip(is_checked).filter(|(_, is_checked)| !is_checked) {
        let moved = |error: &SyntaxError| SyntaxError { range: error.range + body.range.start(), ..error.clone() };
        syntax_errors.extend(body.text.parse().errors().iter().map(moved));
    }
    located.extend(syntax_errors.iter().filter(|error| error.applies_to(dialect)).map(|error| (None, error.into())));

    if let Some((_, exposure)) = declarations.exposures.last() {
        located.extend(cpp::diagnostics(db, file, exposure).into_iter().map(|diagnostic| (None, diagnostic)));
    }

    located.sort_by_key(|(_, diagnostic)| diagnostic.range.map(TextRange::start));
    let mut first_places = FxHashMap::default();
    located.retain(|(subject, diagnostic)| {
        subject.is_none_or(|subject| *first_places.entry(subject).or_insert(diagnostic.range) == diagnostic.range)
    });
    let mut diagnostics: Vec<_> = located.into_iter().map(|(_, diagnostic)| diagnostic).collect();
    diagnostics.dedup();
    diagnostics
}

/// What only the end of the file can tell of a body. With no function or global, it is about the declarations.
#[salsa::tracked(returns(deref))]
fn check_obligations(db: &dyn Db, file: File, function: Option<EntityId>) -> Vec<Report> {
    let mut solver = Solver::after_file(db, file);
    match function {
        None => solver.discharge(&file_declarations(db, file).obligations),
        Some(function) => {
            if let Some(obligations) = obligations_in(db, file, function) {
                solver.discharge(obligations);
            }
        }
    }
    solver.reports.take_all()
}
