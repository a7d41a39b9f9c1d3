//! What is at a position or in an expression, with every value that can be proved.

use carbon_syntax::{TextRange, TextSize};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::db::{Db, File};
use crate::base::diagnostic::Diagnostic;
use crate::base::ir::{Body, ExprId, ExprKind, Stmt};
use crate::base::pool::{EntityId, Val};
use crate::base::span::{Origin, Span};
use crate::check::{self, Callee, CheckedBody, Solver, checked_body, file_declarations, file_initializer, functions};
pub use crate::flow::{Budget, Stop};
use crate::flow::{Item, Observed, Subject, initializer_positions, obligations_in};
use crate::inspect::{self, Meaning, Target};

/// A generic that calls itself with ever larger types has no end of specifics.
const MAX_SPECIFICS_VISITED: usize = 10_000;
/// A hover runs the body once for each of so many.
const MAX_SPECIFICS_RUN: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Occurrence {
    pub range: TextRange,
    /// Its value is the one that it has whenever it runs.
    pub meaning: Meaning,
    /// The function that it calls, whether by name or as an operator or a conversion.
    pub call: Option<Val>,
    pub conversion: Option<Conversion>,
    pub stopped: Option<Stop>,
    /// In a generic function, what it is in each specific that the program uses.
    pub specifics: Vec<(Val, Meaning)>,
}

impl Occurrence {
    pub fn new(range: TextRange, meaning: Meaning) -> Occurrence {
        Occurrence { range, meaning, call: None, conversion: None, stopped: None, specifics: Vec::new() }
    }
}

/// An implicit conversion through an impl.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conversion {
    pub ty: Val,
    pub value: Option<Val>,
    pub function: Val,
}

#[derive(Default)]
pub struct Evaluation {
    /// `None` if the expression has an error.
    pub meaning: Option<Meaning>,
    pub stopped: Option<Stop>,
    pub steps: u64,
    /// Their ranges are in the expression, and they have no labels.
    pub diagnostics: Vec<Diagnostic>,
}

/// See [`inspect::occurrence_at`].
pub fn occurrence_at(db: &dyn Db, file: File, offset: TextSize) -> Option<Occurrence> {
    describe(db, file, inspect::occurrence_at(db, file, offset)?)
}

/// Gives one occurrence the budget of a hover.
pub fn describe(db: &dyn Db, file: File, occurrence: inspect::Occurrence) -> Option<Occurrence> {
    let mut described = describe_all(db, file, &[occurrence], Budget::HOVER).pop()?;
    if let Some((Some(function), item)) = item_of(db, file, &occurrence) {
        described.specifics = in_specifics(db, file, function, item, described.meaning);
    }
    Some(described)
}

/// See [`inspect::occurrences_in`]. These have no specifics.
pub fn occurrences_in(db: &dyn Db, file: File, range: TextRange) -> Vec<Occurrence> {
    describe_all(db, file, &inspect::occurrences_in(db, file, range), Budget::HINTS)
}

/// The function whose IR holds an occurrence, if any does, and where. A global's name stands for its initializer.
fn item_of(db: &dyn Db, file: File, occurrence: &inspect::Occurrence) -> Option<(Option<EntityId>, Item)> {
    match (occurrence.node, occurrence.meaning.target) {
        // The declaration pass drops the IR of what is no initializer.
        (Some(inspect::Node { function: None, item: inspect::Item::Expr(id) }), _) => {
            let span = file_initializer(db, file).ir.exprs.get(id.0 as usize)?.span;
            Origin::Outline(0).range(db, file, span).contains_range(occurrence.range).then_some((None, Item::Expr(id)))
        }
        (Some(inspect::Node { function, item: inspect::Item::Expr(id) }), _) => Some((function, Item::Expr(id))),
        (Some(inspect::Node { function, item: inspect::Item::Local(id) }), _) => Some((function, Item::Local(id))),
        (None, Target::Entity(global)) => {
            let position = *initializer_positions(db, file).get(&global)?;
            match file_initializer(db, file).ir.statements[position] {
                Stmt::InitGlobal { value, .. } => Some((None, Item::Expr(value))),
                _ => None,
            }
        }
        _ => None,
    }
}

fn body_of(db: &dyn Db, file: File, function: Option<EntityId>) -> Option<&CheckedBody> {
    let Some(function) = function else { return Some(file_initializer(db, file)) };
    let kept = inspect::kept_record(db, file, function).map(|record| &record.checked);
    kept.or_else(|| checked_body(db, file, function).map(|body| &**body))
}

fn describe_all(db: &dyn Db, file: File, occurrences: &[inspect::Occurrence], budget: Budget) -> Vec<Occurrence> {
    let mut by_function = FxHashMap::<_, Vec<_>>::default();
    let mut described = Vec::new();
    for occurrence @ &inspect::Occurrence { range, meaning, node } in occurrences {
        if let Some((function, item)) = item_of(db, file, occurrence) {
            by_function.entry(function).or_default().push((described.len(), item, node.is_some()));
        }
        described.push(Occurrence::new(range, meaning));
    }
    for (function, members) in by_function {
        let Some(body) = body_of(db, file, function).map(|body| &body.ir) else { continue };
        let successors = Successors::of(body);
        // Each wanted item is the value of an occurrence, or that of its conversion.
        let (mut items, mut owners) = (Vec::new(), Vec::new());
        for (index, mut item, is_written) in members {
            let occurrence = &mut described[index];
            if let (Item::Expr(id), true) = (item, is_written) {
                let Some(id) = successors.in_finished_body(id) else { continue };
                (item, occurrence.call) = (Item::Expr(id), called(body, id));
                if let Some(&(call, function)) = successors.conversions.get(&unwrapped(body, id)) {
                    let (ty, value) = (body[call].ty, body[call].constant);
                    occurrence.conversion = Some(Conversion { ty, value, function });
                    items.extend(value.is_none().then_some(Item::Expr(call)));
                    owners.extend(value.is_none().then_some((index, true)));
                }
            }
            if occurrence.meaning.value.is_none() {
                items.push(item);
                owners.push((index, false));
            }
        }
        if items.is_empty() {
            continue;
        }
        let subject = Subject { file, body, args: &[], is_initializer: function.is_none() };
        for ((index, is_conversion), observed) in owners.into_iter().zip(subject.observe(db, &items, budget).0) {
            let occurrence = &mut described[index];
            match (observed, occurrence.conversion.as_mut().filter(|_| is_conversion)) {
                (Observed::Always(value), Some(conversion)) => conversion.value = Some(value),
                (Observed::Always(value), None) => occurrence.meaning.value = Some(value),
                (Observed::Unknown(stop), None) => occurrence.stopped = stop,
                _ => {}
            }
        }
    }
    described
}

/// The expression that this one only changes the category of.
fn unwrapped(body: &Body, id: ExprId) -> ExprId {
    match body[id].kind {
        ExprKind::Load(inner) | ExprKind::ValueOfInit(inner) | ExprKind::Once(inner) => unwrapped(body, inner),
        ExprKind::Storage(inner) | ExprKind::StorageAt { init: inner, .. } => unwrapped(body, inner),
        _ => id,
    }
}

fn called(body: &Body, id: ExprId) -> Option<Val> {
    let call = body.result_of(unwrapped(body, id));
    if let ExprKind::Call { function, .. } = body[call].kind { Some(function) } else { None }
}

/// What the checker made of the expressions that were written.
struct Successors<'a> {
    body: &'a Body,
    /// The call that converts each implicitly, and its function.
    conversions: FxHashMap<ExprId, (ExprId, Val)>,
    /// By span and type.
    aggregates: FxHashMap<(Span, Val), ExprId>,
}

impl<'a> Successors<'a> {
    fn of(body: &'a Body) -> Self {
        let mut successors = Successors { body, conversions: FxHashMap::default(), aggregates: FxHashMap::default() };
        for (expr, id) in body.exprs.iter().zip((0..).map(ExprId)) {
            if let ExprKind::Aggregate(_) = expr.kind {
                successors.aggregates.insert((expr.span, expr.ty), id);
            }
        }
        for &(source, result) in &body.implicit_conversions {
            if let Some(function) = called(body, result) {
                successors.conversions.entry(unwrapped(body, source)).or_insert((result, function));
            }
        }
        successors
    }

    /// A tuple or struct literal is replaced when it is converted.
    fn in_finished_body(&self, id: ExprId) -> Option<ExprId> {
        let expr = self.body.exprs.get(id.0 as usize)?;
        let is_literal = matches!(expr.kind, ExprKind::Literal(_));
        Some(self.aggregates.get(&(expr.span, expr.ty)).copied().filter(|_| is_literal).unwrap_or(id))
    }
}

fn in_specifics(db: &dyn Db, file: File, function: EntityId, item: Item, generic: Meaning) -> Vec<(Val, Meaning)> {
    let (pool, mut solver) = (db.pool(), Solver::after_file(db, file));
    let is_generic = solver.header(function).is_some_and(|header| header.generic_params != Val::EMPTY_LIST);
    let Some(body) = is_generic.then(|| body_of(db, file, Some(function))).flatten() else { return Vec::new() };
    let budget = Budget { focus: Budget::HOVER.focus / MAX_SPECIFICS_RUN as u64, ..Budget::HOVER };
    let describe = |(number, specific): (usize, Val)| {
        let args = pool.operands(specific);
        let observed =
            || match (Subject { file, body: &body.ir, args, is_initializer: false }).observe(db, &[item], budget).0[..]
            {
                [Observed::Always(value)] => Some(value),
                _ => None,
            };
        let constant = generic.value.map(|value| solver.substitute(value, args));
        let value = constant.or_else(|| (number < MAX_SPECIFICS_RUN).then(observed).flatten());
        (specific, Meaning { ty: solver.substitute(generic.ty, args), value, ..generic })
    };
    specifics_in_use(db, file, function).into_iter().enumerate().map(describe).collect()
}

/// The concrete `Function` terms with which the program calls a generic function of `file`, directly or through other
/// generics. They are in the order of their files and calls.
pub fn specifics_in_use(db: &dyn Db, file: File, function: EntityId) -> Vec<Val> {
    let pool = db.pool();
    let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
    for user in inspect::dependents(db, file) {
        let mut solver = Solver::after_file(db, user);
        let calls_of =
            |solver: &Solver<'_>, caller| solver.obligations_of(caller).map(|it| it.calls).unwrap_or_default();
        let in_functions = functions(db, user)
            .iter()
            .filter_map(|&caller| obligations_in(db, user, caller))
            .flat_map(|it| it.calls.iter().copied());
        let declarations = file_declarations(db, user);
        let deferred = declarations.deferred().filter_map(|(global, _)| obligations_in(db, user, global));
        let in_initializers =
            [&declarations.obligations].into_iter().chain(deferred).flat_map(|it| it.calls.iter().copied());
        let mut pending: Vec<_> = in_initializers.chain(in_functions).map(|(call, _)| call).rev().collect();
        while let Some(call) = pending.pop().filter(|_| seen.len() < MAX_SPECIFICS_VISITED) {
            let Some(Callee::Function(call)) = call.is_concrete().then(|| solver.callee(call)).flatten() else {
                continue;
            };
            let (head, args) = pool.term(call);
            let Some(callee) = head.entity().filter(|_| seen.insert(call)) else { continue };
            found.extend((callee == function).then_some(call));
            let calls = calls_of(&solver, callee);
            pending.extend(calls.into_iter().rev().map(|(inner, _)| solver.substitute(inner, args)));
        }
    }
    found
}

/// The codes of the warnings that running each function of a file gives. Diagnostics must have exactly these, although
/// they run only the bodies that look suspect.
pub fn warnings_of_every_body(db: &dyn Db, file: File) -> Vec<&'static str> {
    let bodies = functions(db, file).iter().filter_map(|&function| checked_body(db, file, function));
    let warnings =
        bodies.flat_map(|body| Subject { file, body: &body.ir, args: &[], is_initializer: false }.warnings(db));
    warnings.map(|report| report.kind.code).collect()
}

/// Checks an expression as if it stood in a function at the end of `file`, and runs it if it is no constant.
pub fn evaluate(db: &dyn Db, file: File, expression: &str, budget: Budget) -> Evaluation {
    let (mut meaning, mut reports, body) = check::lone_expression(db, file, expression);
    let subject = Subject { file, body: &body, args: &[], is_initializer: false };
    let (mut stopped, mut steps) = (None, 0);
    if let (Some(meaning @ Meaning { value: None, .. }), Some(&Stmt::Discard(id))) =
        (&mut meaning, body.statements.last())
    {
        let observed;
        (observed, steps) = subject.observe(db, &[Item::Expr(id)], budget);
        match observed.into_iter().next() {
            Some(Observed::Always(value)) => meaning.value = Some(value),
            Some(Observed::Unknown(stop)) => stopped = stop,
            _ => {}
        }
    }
    if meaning.is_some() && stopped.is_none() {
        reports.extend(subject.warnings(db));
    }
    let at = |offset: i32| TextSize::new(offset.clamp(0, expression.len() as i32) as u32);
    let diagnostics = reports.into_iter().map(|report| {
        let range = report.span.map(|span| TextRange::new(at(span.start), at(span.end)));
        Diagnostic { notes: report.notes, ..Diagnostic::new(report.kind, range, report.message) }
    });
    Evaluation { meaning, stopped, steps, diagnostics: diagnostics.collect() }
}
