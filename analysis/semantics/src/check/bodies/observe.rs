//! The operands of `observe`.

use carbon_syntax::ast;

use super::Checker;
use crate::base::pool::{Head, Val, Vals};
use crate::base::span::Span;
use crate::check::generics::facet::FacetType;

impl<'a> Checker<'_, 'a> {
    /// A list of the operands that are equal, and a `Requirement` for each of them and each interface.
    pub(crate) fn observations(&mut self, decl: ast::ObserveDecl<'a>, span: Span) -> Vec<Val> {
        let operand = |checker: &mut Self, written| {
            let value = checker.optional_expr(written, span);
            checker.builder.constant_value(value).unwrap_or_else(|| checker.builder.as_type(value))
        };
        let mut equal = Vals::from_slice(&[operand(self, decl.subject())]);
        let mut interfaces = Vals::new();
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
}
