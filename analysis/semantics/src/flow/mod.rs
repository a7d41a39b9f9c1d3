//! Known values: what can be proved about a body by running it with some values unknown.
//!
//! One machine does it all. In the body that it is asked about, it takes both sides of an unknown condition and
//! summarises the loops that it can't finish. A function that this body calls is run as an interpreter would run it,
//! and is given up at the first unknown condition or effect. `docs/guide/values.md` says what users get from it.

mod lossy;
mod machine;
mod resolver;
mod scout;
mod shape;
mod verdict;

use rustc_hash::FxHashSet;

use self::machine::compile::{Watch, compile, parameter_count};
pub(crate) use self::machine::initializer_positions;
use self::machine::{Machine, Outcome};
use self::resolver::Resolver;
use self::scout::may_have_warnings;
pub use self::verdict::prepare_body;
pub(crate) use self::verdict::{check_body, obligations_in, value_warnings};
use crate::base::db::{Db, File};
use crate::base::ir::{Body, ExprId, LocalId, Stmt};
use crate::base::pool::{EntityId, Val};
use crate::base::report::Report;

/// How much work a run may do. A step is a statement, a call or an operation on numbers.
#[derive(Clone, Copy)]
pub struct Budget {
    /// The steps for one call or one loop of the body.
    pub attempt: u64,
    /// The same inside an expression whose value is wanted.
    pub focus: u64,
    /// After this many steps, no more calls are followed or loops unrolled.
    pub total: u64,
    /// How deeply calls may nest.
    pub depth: u32,
    /// How many numbers may be in memory.
    pub cells: usize,
}

impl Budget {
    /// For warnings, which every keystroke waits for.
    pub const TYPING: Budget = Budget { attempt: 6_000, focus: 6_000, total: 60_000, depth: 64, cells: 1 << 14 };
    pub const HINTS: Budget = Budget { attempt: 200_000, focus: 200_000, total: 600_000, depth: 1_000, cells: 1 << 18 };
    pub const HOVER: Budget = Budget { focus: 20_000_000, depth: 10_000, cells: 1 << 23, ..Budget::HINTS };
    pub const COMMAND: Budget = Budget { focus: 1_000_000_000, cells: 1 << 25, ..Budget::HOVER };
}

/// Why a value is not known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stop {
    pub reason: String,
    /// The calls that were under way, the outermost first.
    pub chain: Vec<EntityId>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Item {
    Expr(ExprId),
    Local(LocalId),
}

#[derive(Clone, Default)]
pub(crate) enum Observed {
    #[default]
    NeverRuns,
    Always(Val),
    Unknown(Option<Stop>),
}

/// The body that a run is about.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub file: File,
    pub body: &'a Body,
    /// With none, a generic body stays generic.
    pub args: &'a [Val],
    pub is_initializer: bool,
}

impl Subject<'_> {
    /// `None` if the code nests too deeply.
    fn run(
        self,
        db: &dyn Db,
        statements: &[Stmt],
        watch: &Watch<'_>,
        budget: Budget,
        prepare: impl FnOnce(&mut Machine<'_, '_>),
    ) -> Option<Outcome> {
        let mut resolver = Resolver::new(db, self.file);
        let code = compile(&mut resolver, self.body, statements, parameter_count(self.body), self.args, watch)?;
        let mut machine = Machine::new(&mut resolver, budget);
        if self.is_initializer {
            machine.initialize_globals_of(self.file);
        }
        prepare(&mut machine);
        Some(machine.run_subject(&code))
    }

    /// What each item is whenever it runs, and how many steps it took to find that out.
    pub(crate) fn observe(self, db: &dyn Db, items: &[Item], budget: Budget) -> (Vec<Observed>, u64) {
        let watch = Watch { items: items.iter().copied().zip(0..).collect(), ..Watch::default() };
        let statements = &self.body.statements[..self.statements_that_hold(items)];
        let Some(outcome) = self.run(db, statements, &watch, budget, |_| {}) else {
            return (vec![Observed::Unknown(None); items.len()], 0);
        };
        let observed = |item| outcome.observations.get(&watch.items[item]).cloned().unwrap_or_default();
        (items.iter().map(observed).collect(), outcome.steps)
    }

    /// Expressions and locals are numbered in source order, so the statements after these hold none of the items.
    fn statements_that_hold(self, items: &[Item]) -> usize {
        let is_past_all = |statement: &Stmt| {
            let &Stmt::Bind { local, value } = statement else { return false };
            // The last item is the likeliest to settle it.
            items.iter().rev().all(|&item| match item {
                Item::Expr(id) => self.body[id].span.end < self.body[value].span.start && id.0 < value.0,
                Item::Local(it) => it.0 < local.0,
            })
        };
        let past = self.body.statements.iter().position(is_past_all);
        past.map_or(self.body.statements.len(), |position| position + 1)
    }

    pub(crate) fn warnings(self, db: &dyn Db) -> Vec<Report> {
        let mut reports: Vec<_> = Resolver::new(db, self.file).lossy_constants(self.body).collect();
        reports.sort_by_key(|report| report.span);
        let places: Vec<_> = reports.iter().filter_map(|report| report.span).collect();
        let watch = Watch { places: &places, is_in_code: vec![false; places.len()].into(), ..Watch::default() };
        let prepare = |machine: &mut Machine<'_, '_>| machine.want_warnings(watch.is_in_code.take());
        if let Some(outcome) = self.run(db, &self.body.statements, &watch, Budget::TYPING, prepare) {
            let mut is_ruled_out = outcome.is_ruled_out.into_iter();
            reports.retain(|_| is_ruled_out.next() != Some(true));
            reports.extend(outcome.reports);
        }
        let mut seen = FxHashSet::default();
        reports.retain(|report| seen.insert((report.span, report.kind.code)));
        reports
    }
}
