//! What is at a position or in an expression, with every value that can be proved.

use carbon_builtins::Float;
use carbon_syntax::{TextRange, TextSize};
use rustc_hash::{FxHashMap, FxHashSet};

pub use super::among_locals::evaluate_among_locals;
use crate::base::db::{Db, File};
use crate::base::diagnostic::Diagnostic;
use crate::base::ir::{Body, ExprId, ExprKind, Stmt};
use crate::base::pool::{EntityId, Head, Val};
use crate::base::span::{Origin, Span};
use crate::check::{self, Callee, CheckedBody, Solver, checked_body, file_declarations, file_initializer, functions};
pub use crate::flow::{Bounds, Budget, Integers, KnownBits, Overflow, Precision, Stop};
use crate::flow::{Follow, Item, Observed, Owner, Seen, Subject, initializer_positions, obligations_in, unwrapped};
use crate::inspect::{self, Meaning, Target};

/// A generic that calls itself with ever larger types has no end of specifics.
const MAX_SPECIFICS_VISITED: usize = 10_000;
/// A hover runs the body once for each of so many.
const MAX_SPECIFICS_RUN: usize = 8;
/// In expressions. Running such a body costs several surveys, so a hover first asks one if there can be a value.
const LONG_BODY: usize = 5_000;

/// A name or an expression, with what can be proved about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Occurrence {
    /// Where it stands in its file.
    pub range: TextRange,
    /// Its value is the one that it has whenever it runs.
    pub meaning: Meaning,
    /// The function that it calls, whether by name or as an operator or a conversion.
    pub call: Option<Val>,
    /// What it is converted to.
    pub conversion: Option<Conversion>,
    /// Why its value is not known, if a run has met a reason.
    pub stopped: Option<Stop>,
    /// For an integer whose value is not known, what it can be here, if that is less than its type allows.
    pub integers: Option<Integers>,
    /// For an operator on integers.
    pub overflow: Option<Overflow>,
    /// For a known float.
    pub precision: Option<Precision>,
    /// In a generic function, what it is in each specific that the program uses.
    pub specifics: Vec<(Val, Meaning)>,
}

impl Occurrence {
    /// Nothing is known of it but its meaning.
    pub fn new(range: TextRange, meaning: Meaning) -> Occurrence {
        Occurrence {
            range,
            meaning,
            call: None,
            conversion: None,
            stopped: None,
            integers: None,
            overflow: None,
            precision: None,
            specifics: Vec::new(),
        }
    }
}

/// How much is worked out about an occurrence. Each takes in those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    /// Its value, if that is known.
    Values,
    /// Otherwise, its range.
    Ranges,
    /// Whether it can overflow and how precise it is, with the budget of a hover.
    Everything,
}

/// An implicit conversion through an impl.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conversion {
    /// The type of the result.
    pub ty: Val,
    /// The result, if it is known.
    pub value: Option<Val>,
    /// The function that converts.
    pub function: Val,
}

/// What [`evaluate`] has found.
#[derive(Default)]
pub struct Evaluation {
    /// `None` if the expression has an error.
    pub meaning: Option<Meaning>,
    /// Why it has no value.
    pub stopped: Option<Stop>,
    /// The steps that running it took.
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
    let mut described = describe_all(db, file, &[occurrence], Effort::Everything).pop()?;
    if let Some((Some(function), item)) = item_of(db, file, &occurrence) {
        described.specifics = in_specifics(db, file, function, item, described.meaning);
    }
    Some(described)
}

/// The occurrences that have exactly these ranges. They have no specifics.
pub fn occurrences_at(db: &dyn Db, file: File, ranges: &FxHashSet<TextRange>, effort: Effort) -> Vec<Occurrence> {
    let Some(around) = ranges.iter().copied().reduce(TextRange::cover) else { return Vec::new() };
    let mut found = inspect::occurrences_in(db, file, around);
    found.retain(|it| ranges.contains(&it.range));
    describe_all(db, file, &found, effort)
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

/// An occurrence, by its position among those that are being described, and the item of a body that it stands for.
struct Member {
    position: usize,
    item: Item,
    /// It is that item, and not a global's name that stands for its initializer.
    is_written: bool,
}

fn describe_all(db: &dyn Db, file: File, occurrences: &[inspect::Occurrence], effort: Effort) -> Vec<Occurrence> {
    let mut by_function = FxHashMap::<_, Vec<_>>::default();
    let mut described = Vec::new();
    for occurrence @ &inspect::Occurrence { range, meaning, node } in occurrences {
        if let Some((function, item)) = item_of(db, file, occurrence) {
            let member = Member { position: described.len(), item, is_written: node.is_some() };
            by_function.entry(function).or_default().push(member);
        }
        described.push(Occurrence::new(range, meaning));
    }
    for (function, mut members) in by_function {
        let Some(body) = body_of(db, file, function).map(|body| &body.ir) else { continue };
        let subject = Subject { file, body, args: &[], owner: Owner::of(function) };
        let mut wanted = add_calls(db, body, &mut members, &mut described, effort);
        let mut ranges = None;
        if effort == Effort::Everything && body.exprs.len() > LONG_BODY {
            let seen = ranges.insert(subject.ranges(db, &Vec::from_iter(wanted.iter().map(|&(item, ..)| item))));
            wanted.retain(|(item, ..)| !seen.get(item).is_some_and(|seen| seen.is_free));
        }
        add_values(db, subject, wanted, &mut described, effort);
        if effort >= Effort::Ranges {
            add_ranges(db, subject, &members, ranges, &mut described, effort);
        }
    }
    described
}

/// What an item's value would be to an occurrence.
enum Wanted {
    Value,
    Conversion,
}

fn as_float(db: &dyn Db, value: Val) -> Option<Float> {
    if let Head::Float(float) = db.pool().head(value) { Some(**float) } else { None }
}

/// Moves each member to what the checker has made of it. Gives the items to run, each with its occurrence's position.
fn add_calls(
    db: &dyn Db,
    body: &Body,
    members: &mut [Member],
    described: &mut [Occurrence],
    effort: Effort,
) -> Vec<(Item, usize, Wanted)> {
    let successors = Successors::of(body);
    let mut wanted = Vec::new();
    for member in members {
        let occurrence = &mut described[member.position];
        if let (Item::Expr(id), true) = (member.item, member.is_written) {
            let Some(id) = successors.in_finished_body(id) else { continue };
            member.item = Item::Expr(id);
            occurrence.call = called(body, id);
            if let Some(&(call, function)) = successors.conversions.get(&unwrapped(body, id)) {
                let value = body[call].constant;
                occurrence.conversion = Some(Conversion { ty: body[call].ty, value, function });
                if value.is_none() {
                    wanted.push((Item::Expr(call), member.position, Wanted::Conversion));
                }
            }
        }
        if occurrence.meaning.value.is_none_or(|value| effort == Effort::Everything && as_float(db, value).is_some()) {
            wanted.push((member.item, member.position, Wanted::Value));
        }
    }
    wanted
}

fn add_values(
    db: &dyn Db,
    subject: Subject<'_>,
    wanted: Vec<(Item, usize, Wanted)>,
    described: &mut [Occurrence],
    effort: Effort,
) {
    if wanted.is_empty() {
        return;
    }
    let items: Vec<_> = wanted.iter().map(|&(item, ..)| item).collect();
    let budget = if effort == Effort::Everything { Budget::HOVER } else { Budget::HINTS };
    for ((_, position, wanted), observed) in wanted.into_iter().zip(subject.observe(db, &items, budget).0) {
        let occurrence = &mut described[position];
        match (observed, wanted) {
            (Observed::Always(value, _), Wanted::Conversion) => {
                occurrence.conversion.iter_mut().for_each(|conversion| conversion.value = Some(value));
            }
            (Observed::Always(value, exact), Wanted::Value) => {
                occurrence.meaning.value = Some(value);
                occurrence.precision =
                    exact.zip(as_float(db, value)).and_then(|(exact, float)| exact.precision_of(float));
            }
            (Observed::Unknown(stop), Wanted::Value) => occurrence.stopped = stop,
            _ => {}
        }
    }
}

fn add_ranges(
    db: &dyn Db,
    subject: Subject<'_>,
    members: &[Member],
    known: Option<FxHashMap<Item, Seen>>,
    described: &mut [Occurrence],
    effort: Effort,
) {
    let is_in_body = |item| !matches!(item, Item::Expr(id) if id.0 as usize >= subject.body.exprs.len());
    let is_open = |member: &&Member| described[member.position].meaning.value.is_none() && is_in_body(member.item);
    let open: Vec<_> = members.iter().filter(is_open).collect();
    let ranges = known.unwrap_or_else(|| subject.ranges(db, &Vec::from_iter(open.iter().map(|member| member.item))));
    for member in open {
        let occurrence = &mut described[member.position];
        occurrence.integers = ranges.get(&member.item).and_then(|seen| seen.integers);
        if let (Item::Expr(id), Effort::Everything, true) = (member.item, effort, member.is_written) {
            occurrence.overflow = subject.overflow(db, id);
        }
    }
}

fn called(body: &Body, id: ExprId) -> Option<Val> {
    let call = unwrapped(body, id);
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
        let observed = || match (Subject { file, body: &body.ir, args, owner: Owner::Function(function) })
            .observe(db, &[item], budget)
            .0[..]
        {
            [Observed::Always(value, _)] => Some(value),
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

/// Checks an expression as if it stood in a function at the end of `file`, and runs it if it is no constant.
pub fn evaluate(db: &dyn Db, file: File, expression: &str, budget: Budget) -> Evaluation {
    let (mut meaning, mut reports, body) = check::lone_expression(db, file, expression);
    let subject = Subject { file, body: &body, args: &[], owner: Owner::Expression(expression) };
    let (mut stopped, mut steps) = (None, 0);
    if let (Some(meaning @ Meaning { value: None, .. }), Some(&Stmt::Discard(id))) =
        (&mut meaning, body.statements.last())
    {
        let observed;
        (observed, steps) = subject.observe(db, &[Item::Expr(id)], budget);
        match observed.into_iter().next() {
            Some(Observed::Always(value, _)) => meaning.value = Some(value),
            Some(Observed::Unknown(stop)) => stopped = stop,
            _ => {}
        }
    }
    if meaning.is_some() && stopped.is_none() {
        let warnings = subject.warnings(db, Follow::TellingCalls);
        reports.extend(warnings.into_iter().filter(|report| report.kind.is_on_by_default()));
    }
    let at = |offset: i32| TextSize::new(offset.clamp(0, expression.len() as i32) as u32);
    let diagnostics = reports.into_iter().map(|report| {
        let range = report.span.map(|span| TextRange::new(at(span.start), at(span.end)));
        Diagnostic { notes: report.notes, ..Diagnostic::new(report.kind, range, report.message) }
    });
    Evaluation { meaning, stopped, steps, diagnostics: diagnostics.collect() }
}
