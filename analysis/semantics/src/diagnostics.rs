//! A file's diagnostics: the reports of its declaration pass, its bodies and its values, joined and located.

use std::collections::BTreeSet;

use carbon_syntax::{SyntaxError, TextRange};
use rustc_hash::FxHashMap;

use crate::base::cpp;
use crate::base::db::{Db, File};
use crate::base::diagnostic::Diagnostic;
use crate::base::kinds;
use crate::base::libraries::imports;
use crate::base::pool::EntityId;
use crate::base::report::Report;
use crate::base::span::Origin;
use crate::check::{Edition, FunctionBody, Obligations, Solver, checked_initializer, file_declarations};
use crate::flow::{check_body, obligations_in, value_warnings, verdict};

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
    let roster = roster(db, file);
    let typed = file.typed_bodies(db).iter().filter_map(|&index| roster.owners[index]);
    for position in roster.noteworthy.iter().copied().chain(typed).collect::<BTreeSet<_>>() {
        let function = declarations.functions[position];
        let body = &declarations.bodies[&function];
        let origin = body.origin(source);
        let obligations = match body {
            FunctionBody::Checked(body) => {
                add(origin, value_warnings(db, file, Some(function)));
                &body.obligations
            }
            FunctionBody::Deferred { .. } => {
                let verdict = verdict(db, file, function);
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
    let mut syntax_errors = source.outline_errors().to_vec();
    syntax_errors.iter_mut().for_each(|error| error.range = source.outline_range_to_file(error.range));
    for (body, _) in source.bodies().iter().zip(&roster.owners).filter(|(_, owner)| owner.is_none()) {
        let moved = |error: &SyntaxError| SyntaxError { range: error.range + body.range.start(), ..error.clone() };
        syntax_errors.extend(body.text.parse().errors().iter().map(moved));
    }
    located.extend(syntax_errors.iter().filter(|error| error.applies_to(dialect)).map(|error| (None, error.into())));

    if let Some((_, exposure)) = declarations.exposures.last() {
        located.extend(cpp::diagnostics(db, file, exposure).into_iter().map(|diagnostic| (None, diagnostic)));
    }

    // A closed file finds an early use only at the declaration, and an open one at once.
    located.sort_by_key(|(_, it)| (it.range.map(TextRange::start), it.kind == kinds::NameUseBeforeDecl));
    let mut first_places = FxHashMap::default();
    located.retain(|(subject, diagnostic)| {
        subject.is_none_or(|subject| *first_places.entry(subject).or_insert(diagnostic.range) == diagnostic.range)
    });
    let mut diagnostics: Vec<_> = located.into_iter().map(|(_, diagnostic)| diagnostic).collect();
    diagnostics.dedup();
    diagnostics
}

/// The functions of a file's settled version, by their positions. It spares a keystroke the quiet ones.
#[derive(PartialEq, Eq)]
struct Roster {
    /// Those that may add to the diagnostics.
    noteworthy: Vec<usize>,
    /// The function of each body that is cut out of the outline.
    owners: Vec<Option<usize>>,
}

#[salsa::tracked]
fn roster(db: &dyn Db, file: File) -> Roster {
    let source = file.settled(db);
    let declarations = file_declarations(db, file);
    let mut roster = Roster { noteworthy: Vec::new(), owners: vec![None; source.bodies().len()] };
    for (position, &function) in declarations.functions.iter().enumerate() {
        let body = &declarations.bodies[&function];
        if let Some(index) = body.cut_index(source) {
            roster.owners[index] = Some(position);
        }
        if matches!(body, FunctionBody::Checked(_)) || !check_body(db, file, function, Edition::Settled).is_quiet() {
            roster.noteworthy.push(position);
        }
    }
    roster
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
