//! The survey: one pass over a body's IR that bounds every integer, on all paths at once.
//!
//! Each body is surveyed as soon as it is checked, so this must be cheap. It never runs a loop or a call. It reports
//! what is certain, and says where the [machine](super::machine) should look for more.

mod arithmetic;
mod calls;
mod casts;
mod conditions;
mod endless;
mod expressions;
mod fact;
mod findings;
mod inputs;
mod loops;
mod memory;
mod state;
mod statements;
mod store;
mod suspicious;

use std::cmp::Ordering;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use self::calls::{Summaries, Traces};
use self::conditions::Tests;
pub(crate) use self::fact::Content;
use self::fact::{Cell, Fact, Location};
pub(crate) use self::findings::{Doubt, Finding, Follow, Input, Label, Seen, Suspicion};
use self::inputs::Inputs;
use self::loops::Loops;
use self::memory::StatementLog;
use self::store::Store;
use super::{Item, Resolver, Subject};
use crate::base::ir::{Body, ExprId, ExprKind};
use crate::base::pool::Val;
use crate::base::report::Report;
use crate::base::span::Span;

/// The survey recurses as deeply as the code nests, on the native stack.
const MAX_DEPTH: u32 = carbon_diagnostics::depth_limit(1_000, 200);
/// Loops take several passes, and nested ones multiply them. So the work is bounded by the size of the body.
const WORK_PER_EXPRESSION: usize = 100;
const WORK_FOR_ANY_BODY: usize = 100_000;

/// What the surveys of a body and of its callees share.
struct Context<'r, 'db> {
    resolver: &'r mut Resolver<'db>,
    summaries: Summaries,
    /// In expressions, in cells that are copied, and in objects that are forgotten.
    work_left: usize,
    depth: u32,
}

impl<'r, 'db> Context<'r, 'db> {
    fn new(resolver: &'r mut Resolver<'db>, body: &Body) -> Self {
        let work_left = WORK_FOR_ANY_BODY + WORK_PER_EXPRESSION * body.exprs.len();
        Context { resolver, summaries: Summaries::default(), work_left, depth: 0 }
    }

    #[inline]
    fn charge(&mut self, work: usize) {
        self.work_left = self.work_left.saturating_sub(work);
    }

    /// Once this holds, nothing that the survey finds can be trusted.
    #[inline]
    fn is_exhausted(&self) -> bool {
        self.work_left == 0
    }

    /// Goes one level deeper into the code. Gives `false` if the survey is over.
    #[inline]
    fn descend(&mut self) -> bool {
        self.charge(if self.depth < MAX_DEPTH { 1 } else { usize::MAX });
        self.depth += u32::from(!self.is_exhausted());
        !self.is_exhausted()
    }
}

/// What a local stands for.
#[derive(Clone, Copy)]
enum Binding {
    /// It is not in scope.
    None,
    /// A reference, a pointer or an aggregate. It is the same on every path.
    Location(Location),
    /// A value, which tests narrow, and the expression that gave it.
    Cell(Cell, ExprId),
}

struct Survey<'a, 'r, 'db> {
    context: &'a mut Context<'r, 'db>,
    subject: Subject<'a>,
    body: &'a Body,
    follow: Follow,
    watch: Option<&'a FxHashSet<Item>>,
    store: Store,
    bindings: Vec<Binding>,
    /// The objects that expressions have made, which a later pass over a loop makes again.
    objects: FxHashMap<ExprId, Location>,
    /// The results of the `Once` expressions that have been reached.
    kept: FxHashMap<ExprId, Fact>,
    /// The latest types that were found to be no aggregates.
    scalar_types: [Val; 2],
    /// Some constant has operands that must run, as in `Make().Size`.
    has_hidden_effects: bool,
    /// The warnings about constants, which only count if they can run.
    constant_warnings: Vec<Report>,
    /// The divisors that have one sign where they are used.
    signed_divisors: Vec<(ExprId, Ordering)>,
    inputs: Inputs,
    tests: Tests,
    loops: Loops,
    statement: StatementLog,
    traces: Traces,
    findings: Vec<Finding>,
    /// It ends as soon as one of them asks for another survey.
    may_end_early: bool,
    /// How many of them have been looked at for that.
    settled_findings: usize,
}

pub(crate) struct Results {
    pub findings: Vec<Finding>,
    pub inputs: Vec<Input>,
    /// An input reaches an index, a divisor, the distance of a shift or a narrowing conversion, as far as it has looked.
    pub is_sensitive: bool,
}

/// Surveys a body, and notes what it sees of the watched items. It ends early if it wants one that follows more calls.
pub(super) fn survey(
    resolver: &mut Resolver<'_>,
    subject: Subject<'_>,
    follow: Follow,
    watch: Option<&FxHashSet<Item>>,
) -> Results {
    let mut context = Context::new(resolver, subject.body);
    Survey { watch, may_end_early: true, ..Survey::new(&mut context, subject, follow, SmallVec::new()) }.run()
}

/// One that follows no call, and doesn't end early.
pub(super) fn survey_to_the_end(resolver: &mut Resolver<'_>, subject: Subject<'_>) -> Results {
    Survey::new(&mut Context::new(resolver, subject.body), subject, Follow::Nothing, SmallVec::new()).run()
}

impl<'a, 'r, 'db> Survey<'a, 'r, 'db> {
    /// A callee is given what is known of its arguments.
    fn new(
        context: &'a mut Context<'r, 'db>,
        subject: Subject<'a>,
        follow: Follow,
        arguments: SmallVec<[Fact; 2]>,
    ) -> Self {
        let body = subject.body;
        Survey {
            context,
            subject,
            body,
            follow,
            watch: None,
            store: Store::new(),
            bindings: vec![Binding::None; body.locals.len()],
            objects: FxHashMap::default(),
            kept: FxHashMap::default(),
            scalar_types: [Val::BOOL; 2],
            has_hidden_effects: true,
            constant_warnings: Vec::new(),
            signed_divisors: Vec::new(),
            inputs: Inputs::new(arguments),
            tests: Tests::default(),
            loops: Loops::default(),
            statement: StatementLog::default(),
            traces: Traces::default(),
            findings: Vec::new(),
            may_end_early: false,
            settled_findings: 0,
        }
    }

    fn run(mut self) -> Results {
        self.check_constants();
        self.block(&self.body.statements);
        self.into_results()
    }

    /// Whether another survey will replace this one. Ask between the outermost statements, where no finding is taken back.
    fn yields_to_another(&mut self) -> bool {
        let new = &self.findings[self.settled_findings..];
        self.settled_findings = self.findings.len();
        new.iter().any(|finding| matches!(finding, Finding::WantsSurvey(_)))
    }

    /// Looks at what the checker has folded, which includes the constants in types.
    fn check_constants(&mut self) {
        self.has_hidden_effects = false;
        for (expr, id) in self.body.exprs.iter().zip((0..).map(ExprId)) {
            match (expr.constant, expr.kind) {
                (Some(_), ExprKind::Sequence { .. }) => self.has_hidden_effects = true,
                (Some(_), ExprKind::Call { .. }) => {
                    self.constant_warnings.extend(self.context.resolver.lossy_constant(self.body, id));
                }
                _ => {}
            }
        }
    }

    fn into_results(mut self) -> Results {
        self.drop_doubts_of_sign_tests();
        let mut findings = std::mem::take(&mut self.loops.certain_findings);
        findings.append(&mut self.findings);
        if self.context.is_exhausted() {
            findings = vec![Finding::WantsRun];
        }
        for report in self.constant_warnings {
            let is_in = |dead: &Span| report.span.is_some_and(|it| dead.contains(it.start) && dead.contains(it.end));
            if !findings.iter().any(|finding| matches!(finding, Finding::Dead(dead) if is_in(dead))) {
                findings.push(Finding::Warning(Box::new(report)));
            }
        }
        Results { findings, inputs: self.inputs.into_list(), is_sensitive: self.traces.is_sensitive }
    }
}
