//! Conversions that keep the object: of qualifiers, to a base class and between adapters.

use super::Builder;
use super::category::Goal;
use crate::base::ir::{Category, Expr, ExprId, ExprKind};
use crate::base::pool::{Head, Val};
use crate::check::generics::types::Qualifiers;

impl Builder<'_, '_> {
    fn base_subobject(&mut self, object: ExprId, path: &[Val]) -> ExprId {
        path.iter().fold(object, |base, &ty| {
            let expr = self.at(base);
            self.add(ExprKind::Element { base, index: 0 }, ty, expr.category, expr.span)
        })
    }

    /// Changes of qualifier, conversions to a base class, and with `as`, between adapters.
    pub(super) fn convert_compatible(&mut self, mut source: ExprId, ty: Val, goal: Goal) -> Option<ExprId> {
        let expr = self.at(source);
        let [(from, from_qualifiers), (to, to_qualifiers)] =
            [expr.ty, ty].map(|ty| if goal.is_explicit() { self.solver.foundation(ty) } else { self.unqualified(ty) });
        let path = self.solver.path_to_base(from, to)?;
        let added = to_qualifiers.without(from_qualifiers);
        let removed = from_qualifiers.without(to_qualifiers);
        let is_unsafe = goal == Goal::UnsafeAs;
        let is_init = expr.category == Category::Init;
        let stays_ref = expr.category.is_ref() && !matches!(goal, Goal::Value | Goal::Init);
        if removed.is_const && stays_ref && !is_unsafe
            || removed.partial && !is_init && !is_unsafe && path.is_empty()
            || removed.maybe_unformed && (!is_unsafe || is_init)
            || added.maybe_unformed && !expr.category.is_ref()
        {
            return None;
        }
        if expr.category == Category::Mixed {
            source = self.convert_category(source, if goal == Goal::Init { goal } else { Goal::Value });
        }
        if !path.is_empty() {
            source = self.convert_category(source, Goal::ValueOrRef);
            source = self.retype(source, from);
            source = self.base_subobject(source, &path);
            // The base of a value is an object to the compiler, so a value can call a `ref self` method that it inherits.
            if self.at(source).category == Category::Value
                && (matches!(goal, Goal::RefParam { .. }) || goal.is_explicit())
            {
                source = self.push(Expr { category: Category::EphemeralRef, ..self.at(source) });
            }
        }
        Some(self.retype(source, ty))
    }

    /// `Derived*` converts to `Base*`, and `T*` to `const T*`. Dropping a qualifier needs `unsafe as`.
    pub(super) fn convert_pointer(&mut self, source: ExprId, ty: Val, goal: Goal) -> Option<ExprId> {
        let expr = self.at(source);
        let ((Head::Pointer, &[from_pointee]), (Head::Pointer, &[to_pointee])) =
            (self.pool.term(expr.ty), self.pool.term(ty))
        else {
            return None;
        };
        let (from, from_qualifiers) = self.solver.foundation(from_pointee);
        let (to, to_qualifiers) = self.solver.foundation(to_pointee);
        let path = self.solver.path_to_base(from, to)?;
        let mut removed = from_qualifiers.without(to_qualifiers);
        removed.partial &= path.is_empty();
        if removed != Qualifiers::default() && goal != Goal::UnsafeAs
            || path.is_empty() && from_qualifiers == to_qualifiers
        {
            return None;
        }
        if path.is_empty() {
            return Some(self.retype(source, ty));
        }
        let pointer = self.convert_category(source, Goal::Value);
        let object = self.add(ExprKind::Deref(pointer), from, Category::DurableRef, expr.span);
        let base = self.base_subobject(object, &path);
        Some(self.add(ExprKind::AddressOf(base), ty, Category::Value, expr.span))
    }
}
