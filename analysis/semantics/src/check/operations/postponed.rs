//! Operations that wait for the argument of a `template` parameter, and so have no code in the generic body.

use super::Builder;
use super::category::Goal;
use crate::base::ir::{Category, ExprId, ExprKind, Obstacle};
use crate::base::pool::{Head, Postponed, Val, Vals};
use crate::base::span::Span;

impl Builder<'_, '_> {
    /// A value of type `ty`, given that each specific will evaluate `check`. There is no code for it.
    pub(crate) fn postponed(&mut self, check: Val, ty: Val, span: Span) -> ExprId {
        self.body.ir.obstruct(Obstacle::AwaitsSpecific);
        self.constant(check, span);
        self.add(ExprKind::Error, ty, Category::Init, span)
    }

    /// The result of a conversion, if it waits for a specific.
    pub(super) fn postponed_conversion(&mut self, source: ExprId, ty: Val, goal: Goal, span: Span) -> Option<ExprId> {
        let from = self.type_at(source);
        let constant = self.constant_value(source);
        let awaits_type = [from, ty].into_iter().any(|it| it.is_symbolic() && self.solver.awaits_specific(it));
        let waits = match self.features().instantiates_templates {
            true => awaits_type,
            // So with `template N:! i32`, the length in `array(i32, N)` is no constant.
            false => goal == Goal::Value && (awaits_type || constant.is_some_and(Val::is_template)),
        };
        if !waits {
            return None;
        }
        let operands: Vals = [from, ty].into_iter().chain(constant).collect();
        let check = self.pool.of(Head::Postponed(Postponed::Conversion), &operands);
        let result = self.postponed(if goal.is_explicit() { Val::ERROR } else { check }, ty, span);
        Some(if goal == Goal::Value {
            self.recategorize(result, ExprKind::ValueOfInit, Category::Value)
        } else {
            result
        })
    }
}
