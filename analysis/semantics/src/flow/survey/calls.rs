//! Calls. A callee is surveyed with what is known of its arguments, and the summary of that is remembered.

use std::rc::Rc;

use carbon_builtins::ScalarType;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::conditions::Predicate;
use super::fact::{Content, Evidence, Fact, Formed, Int, Location, Source};
use super::findings::{Finding, Follow, Suspicion};
use super::memory::Change;
use super::state::State;
use super::{Binding, Survey};
use crate::base::ir::{Category, ExprId, ExprKind};
use crate::base::pool::{Name, Val};
use crate::flow::domain::{Bounds, Integers};
use crate::flow::faults::Failure;
use crate::flow::machine::trial::{Event, Inlet};
use crate::flow::resolver::{Callee, Model, Target};
use crate::flow::shape::Form;
use crate::flow::verdict::is_sensitive;
use crate::flow::written::unwrapped;
use crate::flow::{Owner, Subject};

/// How deeply surveys of callees nest.
const MAX_CALL_DEPTH: u32 = 4;
/// The work that all the callees of one body may take.
const WORK_FOR_CALLEES: usize = 50_000;

/// What a function does that its callers see.
#[derive(Default)]
pub(super) struct Traces {
    /// Covers all that it returns. `None` while it hasn't.
    result: Option<Fact>,
    /// It is a callee, so the paths on which it returns `false` and `true` are wanted.
    pub wants_outcomes: bool,
    outcomes: [State; 2],
    /// The cells that it stores to, by parameter.
    writes: SmallVec<[(u32, u32); 2]>,
    pub has_effects: bool,
    pub is_sensitive: bool,
    /// The expression that makes its `returned var`, and the object.
    pub returned_var: Option<(ExprId, Fact)>,
    pub last_pure_call: Option<ExprId>,
    pub has_divided: bool,
}

impl Traces {
    pub fn note_write(&mut self, inlet: Option<Inlet>, offset: u32) {
        self.has_effects = true;
        if let Some(Inlet::Parameter(index)) = inlet
            && !self.writes.contains(&(index, offset))
        {
            self.writes.push((index, offset));
        }
    }
}

/// What a call with certain arguments comes to.
struct Summary {
    /// `None` if it never returns.
    result: Option<Fact>,
    /// What holds of each parameter if it returns `false`, and if it returns `true`.
    outcomes: [SmallVec<[(u32, Int); 1]>; 2],
    writes: SmallVec<[(u32, u32); 2]>,
    has_effects: bool,
    /// The operations in it that have no value, or have none at a value that is admitted.
    faults: Vec<(ExprId, Failure)>,
    wants_run: bool,
}

/// What of an argument goes into a callee.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Argument {
    int: Option<Int>,
    truth: Option<bool>,
    source: Source,
    is_free: bool,
}

pub(super) struct Summaries {
    /// `None` if the function can't be surveyed, or is being surveyed.
    all: FxHashMap<(Val, Vec<Argument>), Option<Rc<Summary>>>,
    depth: u32,
    work_left: usize,
}

impl Default for Summaries {
    fn default() -> Self {
        Summaries { all: FxHashMap::default(), depth: 0, work_left: WORK_FOR_CALLEES }
    }
}

/// How much a call's arguments tell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Told {
    Nothing,
    /// A mask bounds a number.
    Masked,
    /// A number is known, or a guard bounds it.
    Number,
    /// Some of an object is known, which only the machine can pass on.
    Object,
}

impl Survey<'_, '_, '_> {
    pub(super) fn call(&mut self, id: ExprId, function: Val, args: &[ExprId]) -> Fact {
        match self.context.resolver.target_of_call(self.body, id, function, self.subject.args) {
            Target::Operator(operator) if matches!(args.len(), 1 | 2) => self.operate(id, &operator, args, 0),
            Target::Identity if let &[operand] = args => {
                let fact = self.value(operand);
                // A pointer to another type doesn't lead to the same cells.
                if fact.location().is_none() || self.body[operand].ty == self.body[id].ty {
                    return fact;
                }
                self.store.share(&fact);
                Fact::INPUT
            }
            Target::Unformed => match self.shape(self.body[id].ty).form {
                Form::Empty | Form::Opaque => Fact::INPUT,
                _ => Fact::UNFORMED,
            },
            Target::Call(callee) => {
                self.modelled(id, &callee, args).unwrap_or_else(|| self.call_function(id, &callee, args))
            }
            // What destroys a number doesn't keep a reference to it.
            Target::Fixed(_) => {
                args.iter().for_each(|&arg| _ = self.expr(arg));
                Fact::INPUT
            }
            _ => {
                for &arg in args {
                    let fact = self.expr(arg);
                    self.store.share(&fact);
                }
                Fact::INPUT
            }
        }
    }

    /// A function of `Core` whose meaning is known. `None` if nothing has been surveyed yet.
    fn modelled(&mut self, id: ExprId, callee: &Callee, args: &[ExprId]) -> Option<Fact> {
        match (callee.model.as_ref()?, args) {
            (Model::Operator(operator), [_]) => Some(self.operate(id, operator, args, i128::from(operator.assigns))),
            (&Model::Range { is_inclusive }, [start @ .., end]) => {
                let shape = self.aggregate(id).filter(|shape| shape.summary_size == 2)?;
                let whole = shape.leaf(1).bounds()?;
                let zero = Fact::new(Content::Int(Int::exactly(0)), Source::CONSTANTS);
                let start = start.first().map_or(zero, |&start| self.expr(start));
                let mut end = self.expr(*end);
                if let (Content::Int(int), true) = (&mut end.content, is_inclusive) {
                    let Bounds { least, greatest } = int.bounds();
                    int.set = Integers::within(whole.wrap_all(Bounds { least: least + 1, greatest: greatest + 1 }));
                    if greatest == whole.greatest {
                        end.content = Content::Unknown;
                    }
                }
                let Some(range) = self.object_for(id, shape) else { return Some(Fact::INPUT) };
                self.store.write(range, start, None);
                self.store.write(Location { cell: range.cell + 1, ..range }, end, None);
                Some(Fact::at(range))
            }
            (Model::FirstInRange, &[range]) => {
                let range = self.expr(range);
                Some(Fact::unknown(self.source_of_argument(&range)))
            }
            // A loop over a range has bound its element in place of the result of `Next`.
            (Model::Element, &[next]) => {
                let ExprKind::Local(next) = self.body[unwrapped(self.body, next)].kind else { return None };
                let Binding::Cell(cell, _) = self.bindings[next.index()] else { return None };
                let element = *self.store.state.get(cell);
                (self.body.locals[next.index()].name == Name::Unnamed && element.int().is_some()).then_some(element)
            }
            _ => None,
        }
    }

    /// What an argument is made from, counting the object that it leads to.
    pub(super) fn source_of_argument(&self, argument: &Fact) -> Source {
        let cells = argument.location().map_or(0..0, |location| self.store.object(location).cells.clone());
        cells.fold(argument.source, |source, cell| source.with(self.store.state.get(cell).source))
    }

    fn told_by(&self, argument: &Fact) -> Told {
        let is_known = |fact: &Fact| !fact.source.is_input && fact.formed == Formed::Yes && fact.location().is_none();
        match argument.content {
            Content::Location(location) => {
                let mut cells = self.store.object(location).cells.clone();
                if cells.any(|cell| is_known(self.store.state.get(cell))) { Told::Object } else { Told::Nothing }
            }
            _ if is_known(argument) => Told::Number,
            Content::Int(int) => match int.low.max(int.high) {
                Evidence::None => Told::Nothing,
                Evidence::Mask if int.set.single().is_none() => Told::Masked,
                _ => Told::Number,
            },
            _ => Told::Nothing,
        }
    }

    fn call_function(&mut self, id: ExprId, callee: &Callee, args: &[ExprId]) -> Fact {
        let version = self.store.version();
        let mut arguments: SmallVec<[Fact; 4]> = args.iter().map(|&arg| self.expr(arg)).collect();
        if version != self.store.version() {
            arguments.iter_mut().for_each(|argument| argument.home = None);
        }
        self.note_opaque_test();
        self.store.state.is_idle = false;
        let told = arguments.iter().map(|argument| self.told_by(argument)).max().unwrap_or(Told::Nothing);
        let source = arguments.iter().fold(Source::CALL, |all, argument| all.with(self.source_of_argument(argument)));
        if callee.runtime_call.is_some() {
            self.traces.has_effects = true;
            if self.follow != Follow::Nothing {
                self.note_unknown_result(id);
            }
            return Fact::INPUT;
        }
        let summary = if callee.entity.is_in_core() {
            self.check_core_operator(id, callee, &arguments, source);
            // So the range of `c - '0'` is known.
            let is_on_numbers = callee.is_core_operator && arguments.iter().all(|it| it.location().is_none());
            if is_on_numbers && self.follow == Follow::AllCalls { self.summary(callee, &arguments) } else { None }
        } else {
            self.follow_call(id, callee, &arguments, told)
        };
        self.pass_arguments(id, args, &arguments, summary.as_deref());
        if summary.as_ref().is_none_or(|summary| summary.has_effects) {
            self.traces.has_effects = true;
            self.store.forget_shared(source);
        } else {
            self.traces.last_pure_call = Some(id);
        }
        if self.tests.is_in_condition && self.body[id].ty == Val::BOOL {
            self.note_predicate(id, &arguments, summary.as_deref());
        }
        match summary.map(|summary| summary.result) {
            Some(Some(result)) if told == Told::Object => Fact { source: result.source.with(Source::CALL), ..result },
            Some(Some(result)) => result,
            Some(None) => {
                self.store.leave();
                Fact::INPUT
            }
            None => Fact::unknown(source),
        }
    }

    /// What goes wrong in one of `Core`'s operators, such as indexing a string, only the machine finds.
    fn check_core_operator(&mut self, id: ExprId, callee: &Callee, arguments: &[Fact], source: Source) {
        match arguments {
            _ if !callee.is_core_operator || arguments.is_empty() => {}
            _ if !source.is_input => self.note(Finding::WantsRun),
            [string, index] if string.location().is_some() => self.check_string_index(id, string, index),
            _ => {}
        }
    }

    /// Surveys the callee if that is worth it, and notes what may go wrong in it with these arguments.
    fn follow_call(&mut self, id: ExprId, callee: &Callee, arguments: &[Fact], told: Told) -> Option<Rc<Summary>> {
        if !callee.function.is_concrete() {
            return None;
        }
        let is_followed = match (self.follow, told) {
            (Follow::AllCalls, _) => true,
            (_, Told::Nothing) => false,
            (Follow::Nothing, Told::Masked) => {
                self.note(Finding::WantsSurveyIfSensitive(callee.entity));
                false
            }
            (_, Told::Masked) => is_sensitive(self.context.resolver.checker.db, callee.entity),
            _ => self.spells_out(),
        };
        if !is_followed {
            return None;
        }
        if self.context.resolver.body_of(callee.function).is_none() && !callee.is_virtual {
            self.note_unknown_result(id);
            return None;
        }
        let summary = self.summary(callee, arguments);
        if told != Told::Nothing {
            let may_fault = summary.as_ref().is_none_or(|it| it.wants_run || !it.faults.is_empty());
            if may_fault || told == Told::Object {
                self.note(Finding::WantsRun);
            }
            if let Some(summary) = summary.as_ref().filter(|summary| !summary.faults.is_empty())
                // A fault that it has without these arguments is reported there.
                && let Some(own) = self.summary(callee, &[])
            {
                let hints = arguments.iter().filter_map(Fact::int).map(Int::bounds).find(|it| it.single().is_none());
                for &(site, failure) in summary.faults.iter().filter(|fault| !own.faults.contains(fault)) {
                    self.doubt(Suspicion::Fault, id, Event::FaultInCallee(failure, site), self.body[id].span, hints);
                }
            }
        }
        summary
    }

    /// The callee may keep the addresses that it gets, and change what they lead to.
    fn pass_arguments(&mut self, id: ExprId, args: &[ExprId], arguments: &[Fact], summary: Option<&Summary>) {
        let span = self.body[id].span;
        for ((&arg, argument), index) in args.iter().zip(arguments).zip(0..) {
            let Some(location) = argument.location() else { continue };
            if self.body[arg].category == Category::Value && self.aggregate(arg).is_some() {
                self.store.share_contents(argument);
                continue;
            }
            self.store.share(argument);
            let object = self.store.object(location);
            let Some(summary) = summary else {
                let is_one_number = matches!(object.shape.scalar(), Some(ScalarType::Int(_) | ScalarType::Float(_)));
                if self.follow != Follow::AllCalls || is_one_number && self.body[arg].category.is_ref() {
                    self.statement.changes.push(Change::ByCall(object.cells.clone(), span));
                }
                continue;
            };
            for &(_, offset) in summary.writes.iter().filter(|(parameter, _)| *parameter == index) {
                let cell = location.cell + offset;
                self.statement.changes.push(Change::ByCall(cell..cell + 1, span));
                if object.is_outside {
                    self.traces.note_write(object.inlet, cell - object.cells.start);
                }
            }
        }
    }

    /// A call in a condition may be a guard, as in `if (IsValid(i))`.
    fn note_predicate(&mut self, id: ExprId, arguments: &[Fact], summary: Option<&Summary>) {
        let Some(summary) = summary.filter(|summary| !summary.has_effects) else {
            if self.follow != Follow::AllCalls {
                for cell in arguments.iter().filter_map(|argument| argument.home) {
                    self.store.state.get_mut(cell).source.is_call = true;
                }
            }
            return;
        };
        let outcomes = summary.outcomes.each_ref().map(|parameters| {
            parameters.iter().filter_map(|&(index, int)| Some((arguments.get(index as usize)?.home?, int))).collect()
        });
        self.tests.last_predicate = Some(Box::new(Predicate { id, outcomes }));
    }

    fn summary(&mut self, callee: &Callee, arguments: &[Fact]) -> Option<Rc<Summary>> {
        let passed = |fact: &Fact| {
            let truth = if let Content::Bool(truth) = fact.content { Some(truth) } else { None };
            Argument { int: fact.int().copied(), truth, source: fact.source, is_free: fact.is_free() }
        };
        let key = (callee.function, arguments.iter().map(passed).collect());
        let summaries = &mut self.context.summaries;
        if let Some(known) = summaries.all.get(&key) {
            return known.clone();
        }
        if callee.is_virtual || summaries.depth == MAX_CALL_DEPTH || summaries.work_left == 0 {
            return None;
        }
        summaries.all.insert(key.clone(), None);
        let summary = self.summarize(callee, arguments).map(Rc::new);
        self.context.summaries.all.insert(key, summary.clone());
        summary
    }

    fn summarize(&mut self, callee: &Callee, arguments: &[Fact]) -> Option<Summary> {
        let pool = self.context.resolver.pool;
        let checked = self.context.resolver.body_of(callee.function)?;
        let file = pool.key(callee.entity).file?;
        let subject = Subject {
            file,
            body: &checked.ir,
            args: pool.operands(callee.function),
            owner: Owner::Function(callee.entity),
        };
        let passed = |fact: &Fact| match fact.content {
            Content::Int(_) | Content::Bool(_) => fact.passed_as(fact.content),
            _ => fact.passed_as(Content::Unknown),
        };

        // Callees have an allowance of their own, so that a costly one doesn't spoil the survey of its caller.
        let is_outermost = self.context.summaries.depth == 0;
        let own_work = self.context.work_left;
        let nesting = self.context.depth;
        if is_outermost {
            self.context.work_left = self.context.summaries.work_left;
        }
        self.context.summaries.depth += 1;
        let mut survey = Survey::new(self.context, subject, self.follow, arguments.iter().map(passed).collect());
        survey.traces.wants_outcomes = true;
        survey.block(&subject.body.statements);
        if survey.store.state.is_reached {
            survey.leave_function(None);
        }
        let summary = (!survey.context.is_exhausted()).then(|| survey.into_summary());
        self.context.summaries.depth -= 1;
        self.context.depth = nesting;
        if is_outermost {
            self.context.summaries.work_left = std::mem::replace(&mut self.context.work_left, own_work);
        }
        summary
    }

    fn into_summary(mut self) -> Summary {
        self.drop_doubts_of_sign_tests();
        let outcomes = self.traces.outcomes.each_ref().map(|state| {
            self.inputs.parameters.iter().filter_map(|&(index, cell)| Some((index, *state.get(cell).int()?))).collect()
        });
        let fault = |finding: &Finding| match finding {
            &Finding::Fault(site, failure, _) => Some((site, failure)),
            Finding::Doubt(doubt) if let Event::Fault(failure) | Event::FaultInCallee(failure, _) = doubt.event => {
                Some((doubt.site, failure))
            }
            _ => None,
        };
        Summary {
            result: self.traces.result,
            outcomes,
            writes: self.traces.writes,
            has_effects: self.traces.has_effects,
            faults: self.findings.iter().filter_map(fault).collect(),
            wants_run: self.findings.iter().any(|finding| matches!(finding, Finding::WantsRun)),
        }
    }

    /// Ends the path with a `return`.
    pub(super) fn leave_function(&mut self, result: Option<Fact>) {
        let state = self.store.leave();
        if !state.is_reached {
            return;
        }
        self.loops.returns += 1;
        let result = result.map_or(Fact::INPUT, |result| match result.content {
            Content::Int(int) => result.passed_as(Content::Int(Int { is_contextual: true, ..int })),
            Content::Location(_) => Fact::unknown(Source::INPUT.with(Source::CALL)),
            content => result.passed_as(content),
        });
        self.traces.result.get_or_insert(result).join(&result);
        if self.traces.wants_outcomes {
            let outcomes = match result.content {
                Content::Bool(truth) => usize::from(truth)..usize::from(truth) + 1,
                _ => 0..2,
            };
            for outcome in &mut self.traces.outcomes[outcomes] {
                self.store.join(outcome, state.clone());
            }
        }
    }

    /// Returns a `bool`, on one path for each value.
    pub(super) fn return_outcome(&mut self, value: ExprId) {
        let on_false = self.test(value);
        self.leave_function(Some(Fact::new(Content::Bool(true), Source::INPUT)));
        self.store.state = on_false;
        self.leave_function(Some(Fact::new(Content::Bool(false), Source::INPUT)));
    }
}
