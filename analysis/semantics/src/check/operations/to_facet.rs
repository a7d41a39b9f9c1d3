//! Conversions of a type to `type` or to a facet type, as of `i32` in `fn F(T:! Core.Copy); F(i32);`.

use super::Builder;
use super::category::Goal;
use crate::base::ir::ExprId;
use crate::base::kinds;
use crate::base::pool::{Head, Val, Vals};
use crate::base::span::Span;
use crate::check::generics::facet::{FacetType, Unmet};
use crate::check::solver::checking::Checking;

impl Builder<'_, '_> {
    /// `(i32, bool)` and `{}` become types here. A type must then meet the requirements of the target.
    pub(super) fn convert_to_facet(&mut self, source: ExprId, target: Val, goal: Goal, span: Span) -> Option<ExprId> {
        let expr = self.at(source);
        let constant = self.constant_value(source);
        let ty = match (self.pool.head(expr.ty), constant) {
            (Head::Type | Head::Facet { .. }, Some(ty)) => ty,
            (Head::Type | Head::Facet { .. }, None) => {
                if target != Val::TYPE {
                    self.unsupported(span, "converting a type that is not a constant to a facet type");
                    return Some(self.error(span));
                }
                let value = self.convert_category(source, Goal::Value);
                return Some(self.retype(value, target));
            }
            (Head::TupleType, Some(_)) => {
                let elements = self.elements_of(source);
                let outer = self.set_here(span);
                let types: Option<Vals> = self.unfolding(elements.len(), |builder| {
                    elements.iter().map(|&element| builder.as_type_at(element, span)).collect()
                });
                self.set_here(outer);
                types.map_or(Val::ERROR, |types| self.pool.of(Head::TupleType, &types))
            }
            (Head::StructType, Some(_)) if expr.ty == Val::EMPTY_STRUCT_TYPE => expr.ty,
            _ => return None,
        };
        let outer = self.set_here(span);
        let is_in_requirement = goal.is_explicit() && self.body.in_requirement;
        let verdict = if is_in_requirement && self.holds_for_enclosing_self(ty, target) {
            Ok(())
        } else {
            self.solver.satisfies(ty, target)
        };
        self.set_here(outer);
        let Err(unmet) = verdict else { return Some(self.constant_of_type(ty, target, expr.span)) };
        let kind = match unmet {
            Unmet::Undefined(_) => kinds::ImplLookupInUnidentifiedFacetType,
            _ if self.pool.is_facet_type(expr.ty) || self.pool.is_facet_type(self.pool.type_of(ty)) => {
                kinds::ConversionFailureFacetToFacet
            }
            _ => kinds::ConversionFailureTypeToFacet,
        };
        let shown = self.show(ty);
        let wanted = self.show(target);
        let why = self.solver.explain_unmet(unmet);
        let message = format!("`{shown}` does not implement `{wanted}`");
        let report = self.report(kind, span, message);
        if report.message != why {
            report.note(why);
        }
        if let Unmet::Impl(ty, interface) = unmet {
            self.solver.explain_missing_impl(ty, interface);
        }
        Some(self.error(span))
    }

    /// Inside a `where`, a `.Self` in the target of an `as` is the type that the `where` constrains, and not the one being
    /// converted. So in `T:! I where Key impls Hash(.Self) and .K = (Key as Hash(.Self))`, the cast asks for `Hash(T)`.
    fn holds_for_enclosing_self(&mut self, ty: Val, target: Val) -> bool {
        let parts = FacetType::of(self.pool, target);
        !parts.has_where() && parts.extended.iter().all(|&interface| self.solver.lookup_impl(ty, interface).is_some())
    }

    /// The type that an expression in a type's position stands for.
    pub(crate) fn as_type(&mut self, source: ExprId) -> Val {
        self.as_type_at(source, self.at(source).span)
    }

    fn as_type_at(&mut self, source: ExprId, span: Span) -> Val {
        let converted = self.convert(source, Val::TYPE, Goal::Value, span);
        self.constant_value(converted).unwrap_or_else(|| {
            report!(
                self,
                TypeExprEvaluationFailure,
                span,
                "a type must be a constant, and this one is only known at run time"
            );
            Val::ERROR
        })
    }
}
