//! What hovers and hints ask of a body: values, ranges, and whether an operator can overflow.

use carbon_builtins::Lowering;
use carbon_builtins::lowering::{BinaryOp, UnaryOp};
use rustc_hash::{FxHashMap, FxHashSet};

use super::exact::Exact;
use super::machine::compile::{Watch, compile, parameter_count};
use super::machine::trial::Sighting;
use super::resolver::Target;
use super::survey::{Finding, Follow, Seen, Suspicion, survey};
use super::witness::Search;
use super::written::unwrapped;
use super::{Budget, Item, Resolver, Stop, Subject};
use crate::base::db::Db;
use crate::base::ir::{ExprId, ExprKind, Stmt};
use crate::base::pool::Val;

#[derive(Clone, Default)]
pub(crate) enum Observed {
    #[default]
    NeverRuns,
    /// For a float, also what it would be without rounding, if that was asked for and is known.
    Always(Val, Option<Exact>),
    Unknown(Option<Stop>),
}

/// Whether the result of an operator on integers always fits in its type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Overflow {
    /// It does.
    Never,
    /// It doesn't for these operands, which a run of the function has reached.
    With {
        /// The operation, such as `2147483647 + 1`.
        operation: String,
        /// The result wraps around, which is no fault.
        wraps: bool,
    },
    /// Neither could be shown.
    Undecided,
}

impl Subject<'_> {
    /// What each item is whenever it runs, and how many steps it took to find that out.
    pub(crate) fn observe(self, db: &dyn Db, items: &[Item], budget: Budget) -> (Vec<Observed>, u64) {
        let watch: Watch = items.iter().copied().zip(0..).collect();
        let statements = &self.body.statements[..self.statements_that_hold(items)];
        let mut resolver = Resolver::new(db, self.file);
        let is_float = |resolver: &mut Resolver<'_>, item: &Item| {
            matches!(resolver.shape(self.type_of(*item)).scalar(), Some(carbon_builtins::ScalarType::Float(_)))
        };
        let wants_precision = budget.follows_precision && items.iter().any(|item| is_float(&mut resolver, item));
        let outcome = self.run(&mut resolver, statements, &watch, budget, |machine| {
            if wants_precision {
                machine.want_precision();
            }
        });
        let Some(outcome) = outcome else { return (vec![Observed::Unknown(None); items.len()], 0) };
        let observed = |item| outcome.observations.get(&watch[item]).cloned().unwrap_or_default();
        (items.iter().map(observed).collect(), outcome.steps)
    }

    fn type_of(self, item: Item) -> Val {
        match item {
            Item::Expr(id) => self.body[id].ty,
            Item::Local(local) => self.body.locals[local.index()].ty,
        }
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

    /// What the items that are integers can be.
    pub(crate) fn ranges(self, db: &dyn Db, items: &[Item]) -> FxHashMap<Item, Seen> {
        let mut resolver = Resolver::new(db, self.file);
        let watch: FxHashSet<_> =
            items.iter().copied().filter(|&item| resolver.shape(self.type_of(item)).bounds().is_some()).collect();
        if watch.is_empty() {
            return FxHashMap::default();
        }
        let mut seen = FxHashMap::<Item, Seen>::default();
        for finding in survey(&mut resolver, self, Follow::AllCalls, Some(&watch)).findings {
            if let Finding::Seen(item, once) = finding {
                let all = seen.entry(item).or_insert(once);
                all.integers = all.integers.zip(once.integers).map(|(all, once)| all.join(&once));
                all.is_free &= once.is_free;
            }
        }
        seen
    }

    /// `None` unless the expression is an operator that could overflow, and can run.
    pub(crate) fn overflow(self, db: &dyn Db, id: ExprId) -> Option<Overflow> {
        use BinaryOp::{Add, Mul, ShiftLeft, SignedDiv, Sub};
        let body = self.body;
        let id = unwrapped(body, id);
        let (ExprKind::Call { function, .. }, None) = (body[id].kind, body[id].constant) else { return None };
        let mut resolver = Resolver::new(db, self.file);
        let Target::Operator(operator) = resolver.target_of_call(body, id, function, &[]) else { return None };
        let (Lowering::Binary(Add | Sub | Mul | SignedDiv | ShiftLeft) | Lowering::Unary(UnaryOp::Negate), Some(_)) =
            (operator.lowering, operator.result_bounds)
        else {
            return None;
        };
        let watch = FxHashSet::from_iter([Item::Expr(id)]);
        let results = survey(&mut resolver, self, Follow::AllCalls, Some(&watch));
        let mut overflow = None;
        for finding in &results.findings {
            match finding {
                Finding::Seen(..) => overflow = Some(Overflow::Never),
                Finding::Doubt(doubt) if matches!(doubt.suspicion, Suspicion::Overflow) => {
                    let code =
                        compile(&mut resolver, body, &body.statements, parameter_count(body), &[], &Watch::default())?;
                    let witness = Search::new(db.pool(), body, &code, &results.inputs).find(&mut resolver, doubt);
                    let Some(Sighting::Operands([lhs, rhs])) = witness.map(|witness| witness.sighting) else {
                        return Some(Overflow::Undecided);
                    };
                    let operation = match operator.binary_op() {
                        Some(op) => format!("{lhs} {} {rhs}", super::faults::symbol(op)),
                        None => format!("-({lhs})"),
                    };
                    return Some(Overflow::With { operation, wraps: !operator.can_overflow() });
                }
                _ => {}
            }
        }
        // A body with errors raises no doubts.
        overflow.filter(|_| body.has_code())
    }
}
