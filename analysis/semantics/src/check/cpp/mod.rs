//! Uses of C++. Each becomes a question to Clang, and the answer is checked by Carbon's rules.
//!
//! Where the answer is unknown, so is the expression, and nothing is reported.

mod arguments;
mod calls;
mod classes;
mod export;
mod functions;
mod glue;
mod instantiation;
mod names;
mod types;
mod witnesses;

use std::sync::Arc;

use carbon_cpp::{Answer, Query, Question, Rejection, Source};

pub(crate) use self::calls::{call_name, conversion, is_callable_name, operator};
pub(crate) use self::classes::{
    class_of, definition_of, facts_of, inherits, is_empty_aggregate, is_enum, virtual_functions,
};
pub(crate) use self::export::Exporter;
pub(crate) use self::functions::{declaration_of, fold_call};
pub use self::glue::{Glue, thunk_symbol};
pub(crate) use self::glue::{entry_body, vtable_symbol};
pub(crate) use self::instantiation::{instantiate, note_call, note_object};
pub use self::names::{declaration_at, descriptions, needs_object};
pub(crate) use self::names::{field, find_member, offered_members, variable};
pub(crate) use self::witnesses::{destructor, uncopied, why_unsupplied, witness, witnessed};
use crate::base::cpp::{self, Item, SharedExposure};
use crate::base::pool::{EntityId, Pool, Val};
use crate::base::span::Span;
use crate::check::env::{Env, declarations};
use crate::check::solver::Solver;
use crate::check::solver::checking::Checking;

/// The Carbon classes that a question mentions, and that must be declared to Clang.
#[derive(Clone, Default)]
struct Mentions(Vec<Val>);

/// An answer, with the Carbon classes that it may mention.
struct Reply {
    answer: Arc<Answer>,
    known: Mentions,
}

impl Mentions {
    /// Those in the template arguments of a C++ class.
    fn of(pool: &Pool, scope: EntityId) -> Mentions {
        match pool.cpp_item(scope) {
            Some(Item::Class { exports, .. }) => Mentions(exports.clone()),
            _ => Mentions::default(),
        }
    }

    fn add(&mut self, class: Val) {
        if !self.0.contains(&class) {
            self.0.push(class);
        }
    }
}

fn exposure(env: &Env) -> Option<SharedExposure> {
    match env.ask(env.file, declarations::Question::Exposure) {
        declarations::Answer::Exposure(exposure) => Some(exposure),
        _ => None,
    }
}

fn ask(env: &Env, question: Question, mentions: &Mentions) -> Reply {
    if mentions.0.is_empty() {
        return ask_with(env, question, String::new(), Vec::new());
    }
    let mut solver = Solver::new(env.fork());
    let mut exporter = Exporter::new(&mut solver);
    mentions.0.iter().for_each(|&class| exporter.add_class(class));
    let (declarations, exports) = exporter.finish();
    ask_with(env, question, declarations, exports.classes)
}

/// `exports` is the C++ that declares `classes`.
fn ask_with(env: &Env, question: Question, exports: String, mut classes: Vec<Val>) -> Reply {
    let Some(exposure) = exposure(env) else {
        return Reply { answer: Arc::new(Answer::Unknown), known: Mentions(classes) };
    };
    classes.extend(&exposure.exports.classes);
    let query = Query { context: exposure.context.clone(), exports, question };
    Reply { answer: cpp::ask(env.db, env.file, &query), known: Mentions(classes) }
}

/// Reports an answer that is a refusal or a failure.
fn report_failure(solver: &mut Solver, answer: &Answer, span: Span) {
    match answer {
        Answer::Rejected(rejection) => report_rejection(solver, rejection, span),
        Answer::Unsupported(what) => report_unsupported(solver, what, span),
        Answer::Failed(reason) => _ = report!(solver, CppUnavailable, span, "this is not checked: {reason}"),
        _ => {}
    }
}

fn report_rejection(solver: &mut Solver, rejection: &Rejection, span: Span) {
    let report = report!(solver, CppInteropParseError, span, "{}", rejection.message);
    if let Some(place) = &rejection.place {
        report.note(match &place.source {
            Source::Header(path) => format!("in {path}:{}:{}", place.line, place.column),
            Source::Fragment(_) => format!("in line {} of the inline C++", place.line),
        });
    }
    report.notes.extend_from_slice(&rejection.notes);
}

/// A later compiler may well do it, so only the dialect of 2026-06 has an error.
fn report_unsupported(solver: &mut Solver, what: &str, span: Span) {
    if solver.features().has_june_limitations {
        solver.unsupported(span, what);
    }
}
