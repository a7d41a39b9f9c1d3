//! What `observe` declarations say of symbolic types. It is taken on trust.

use carbon_syntax::ast;

use super::{Checker, FacetType};
use crate::base::entity::Definition;
use crate::base::pool::{Head, Val, Vals};
use crate::base::span::Span;

impl<'a> Checker<'a> {
    /// A list of the operands that are equal, and a `Requirement` for each of them and each interface.
    pub(super) fn observations(&mut self, decl: ast::ObserveDecl<'a>, span: Span) -> Vec<Val> {
        let operand = |checker: &mut Self, written| {
            let value = checker.optional_expr(written, span);
            checker.constant_value(value).unwrap_or_else(|| checker.as_type(value))
        };
        let (mut equal, mut interfaces) = (Vals::from_slice(&[operand(self, decl.subject())]), Vals::new());
        for clause in decl.clauses() {
            if clause.is_impls() {
                let facet_type = self.type_expr(clause.operand());
                self.require_facet_type(facet_type, clause.operand().map_or(span, |it| it.range().into()));
                interfaces.extend(FacetType::of(self.pool, facet_type).extended);
            } else {
                equal.push(operand(self, clause.operand()));
            }
        }
        let pool = self.pool;
        let requirements =
            equal.iter().flat_map(|&ty| interfaces.iter().map(move |&it| pool.of(Head::Requirement, &[ty, it])));
        requirements.chain([pool.list(&equal)]).collect()
    }

    pub(super) fn is_observed_equal(&mut self, a: Val, b: Val) -> bool {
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
        self.body.observed.iter().any(|&fact| is_wanted(fact))
            || parts.iter().any(|&part| matches!(pool.head(part), Head::Access(_)))
                && self.any_required(&parts, |checker, ty, interface| {
                    let definition = pool.head(interface).entity().and_then(|it| checker.definition(it));
                    let Some(Definition::Interface(definition)) = definition.as_deref() else { return false };
                    let args = || [pool.operands(interface), &[ty]].concat();
                    definition.observed.iter().any(|&fact| is_wanted(checker.substitute(fact, &args())))
                })
    }
}
