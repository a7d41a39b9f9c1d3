//! What `observe` declarations say of symbolic types. It is taken on trust.

use crate::base::entity::Definition;
use crate::base::pool::{Head, Val};
use crate::check::solver::Solver;

impl Solver<'_> {
    pub(crate) fn is_observed_equal(&mut self, a: Val, b: Val) -> bool {
        let pool = self.pool;
        self.is_observed(
            [a, b],
            |fact| matches!(pool.term(fact), (Head::List, all) if all.contains(&a) && all.contains(&b)),
        )
    }

    pub(super) fn is_observed_impl(&mut self, ty: Val, interface: Val) -> bool {
        let pool = self.pool;
        self.is_observed([ty, interface], |fact| pool.term(fact) == (&Head::Requirement, &[ty, interface][..]))
    }

    /// Asks this function, and the interfaces whose associated constants are among `parts`.
    fn is_observed(&mut self, parts: [Val; 2], is_wanted: impl Fn(Val) -> bool) -> bool {
        let pool = self.pool;
        self.premises.observed.iter().any(|&fact| is_wanted(fact))
            || parts.iter().any(|&part| matches!(pool.head(part), Head::Access(_)))
                && self.any_required(&parts, |solver, ty, interface| {
                    let definition = pool.head(interface).entity().and_then(|it| solver.definition(it));
                    let Some(Definition::Interface(definition)) = definition.as_deref() else { return false };
                    let args = || [pool.operands(interface), &[ty]].concat();
                    definition.observed.iter().any(|&fact| is_wanted(solver.substitute(fact, &args())))
                })
    }
}
