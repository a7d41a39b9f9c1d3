//! Conversions of category, which keep the type: reading a value, making a temporary, and copying.

use super::Builder;
use super::ir::ExprIds;
use crate::base::ir::{Category, Expr, ExprId, ExprKind, Obstacle};
use crate::base::kinds;
use crate::base::pool::{Head, Name, Val};
use crate::base::span::Span;
use crate::check::cpp;
use crate::check::env::Env;
use crate::check::generics::complete::Holding;
use crate::check::generics::core::Operation;
use crate::check::generics::types::Qualifiers;
use crate::check::solver::checking::Checking;

/// What a conversion must give, besides the type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    Value,
    ValueOrRef,
    DurableRef,
    /// The argument of a `ref` parameter, which must say `ref` unless it is `self` or an operand.
    RefParam {
        needs_tag: bool,
    },
    Init,
    As,
    UnsafeAs,
    Discard,
}

impl Goal {
    pub(crate) fn is_explicit(self) -> bool {
        matches!(self, Goal::As | Goal::UnsafeAs)
    }

    pub(super) fn accepts(self, category: Category) -> bool {
        match self {
            Goal::Value => category == Category::Value,
            Goal::ValueOrRef => category == Category::Value || category.is_ref(),
            Goal::DurableRef => category == Category::DurableRef,
            Goal::RefParam { .. } => category.is_ref(),
            Goal::Init => category == Category::Init,
            Goal::As | Goal::UnsafeAs => true,
            Goal::Discard => !matches!(category, Category::Mixed | Category::Init),
        }
    }
}

impl Builder<'_, '_> {
    pub(crate) fn convert_category(&mut self, source: ExprId, goal: Goal) -> ExprId {
        let expr = self.at(source);
        self.convert(source, expr.ty, goal, expr.span)
    }

    /// `let n: i32 = v;` reads the variable, `var m: i32 = n;` copies the value, and `Make().F()` needs a temporary.
    pub(super) fn adjust_category(&mut self, mut id: ExprId, goal: Goal, holding: Holding, span: Span) -> ExprId {
        let expr = self.at(id);
        if expr.ty.is_error() || goal.accepts(expr.category) {
            return id;
        }
        if expr.category == Category::Init {
            let is_held_by_value = holding.is_copy();
            match goal {
                Goal::Value | Goal::ValueOrRef | Goal::Discard if is_held_by_value => {
                    return self.recategorize(id, ExprKind::ValueOfInit, Category::Value);
                }
                _ => id = self.materialize(id, Category::EphemeralRef, expr.span),
            }
        }
        match goal {
            _ if goal.accepts(self.at(id).category) => id,
            Goal::DurableRef => {
                report!(
                    self,
                    ConversionFailureNonRefToRef,
                    span,
                    "a durable reference is needed here, such as a variable"
                );
                self.error(expr.span)
            }
            Goal::RefParam { .. } => {
                report!(
                    self,
                    ValueForRefParam,
                    span,
                    "this is a value, which can't be changed through a `ref` parameter"
                );
                self.explain_bare_var_self();
                self.error(expr.span)
            }
            Goal::Init => self.copy(id),
            _ if expr.category == Category::DurableRef
                && let Some(value) = self.value_by_elements(id, span) =>
            {
                value
            }
            _ => {
                // An object that is to be destroyed is no constant, but its value still is.
                let constant = if expr.category == Category::Init { expr.constant } else { self.constant_value(id) };
                self.push(Expr { kind: ExprKind::Load(id), category: Category::Value, constant, ..self.at(id) })
            }
        }
    }

    /// The value of a tuple or struct is read element by element, so after `let old: (i32, i32) = pos;` a change of
    /// `pos` leaves `old` as it was. That of a class or an array goes on referring to the object.
    fn value_by_elements(&mut self, object: ExprId, span: Span) -> Option<ExprId> {
        let ty = self.type_at(object);
        let foundation = match self.pool.head(ty) {
            Head::TupleType | Head::StructType => ty,
            Head::Class(class) if !class.is_in_core() => match self.solver.foundation(ty) {
                (foundation, qualifiers) if qualifiers == Qualifiers::default() => foundation,
                _ => return None,
            },
            _ => return None,
        };
        self.read_elements(object, foundation, span)
    }

    #[inline(never)]
    fn read_elements(&mut self, object: ExprId, foundation: Val, span: Span) -> Option<ExprId> {
        let ty = self.type_at(object);
        self.pool.element_types(foundation).filter(|elements| !elements.is_empty())?;
        let plain = self.retype(object, foundation);
        let value = self.convert_aggregate(plain, foundation, Goal::Value).unwrap_or_else(|| self.error(span));
        Some(if self.type_at(value).is_error() { value } else { self.retype(value, ty) })
    }

    /// The same for a tuple or struct inside the value of a class or an array, as in `let old: (i32, i32) = self.pos;`.
    pub(crate) fn part_of_value(&mut self, part: ExprId) -> ExprId {
        let expr = self.at(part);
        let count = self.pool.element_types(expr.ty).map_or(0, |elements| elements.len());
        if expr.category != Category::Value || expr.constant.is_some() || count == 0 {
            return part;
        }
        let elements = self.elements_of(part);
        let read = |builder: &mut Self| elements.iter().map(|&it| builder.part_of_value(it)).collect::<ExprIds>();
        let Some(elements) = self.unfolding(count, read) else { return self.error(expr.span) };
        let elements = self.list(&elements);
        self.add(ExprKind::Aggregate(elements), expr.ty, Category::Value, expr.span)
    }

    /// Gives an initializing expression an object to initialize, which the function must destroy.
    #[inline(never)]
    pub(crate) fn materialize(&mut self, init: ExprId, category: Category, span: Span) -> ExprId {
        let ty = self.type_at(init);
        if ty.is_error() {
            return init;
        }
        if self.body.function.is_some() {
            self.body.objects.push((ty, span));
            if !ty.is_universal() {
                cpp::note_object(self.solver, ty, span);
            }
            if !ty.is_universal() && self.solver.doubts_destructors() {
                self.body.ir.obstruct(Obstacle::UnknownDestructor);
            }
            if self.solver.may_have_destructor(ty) {
                return self.object_to_destroy(init, category, span);
            }
        }
        match category {
            Category::DurableRef => self.add(ExprKind::Storage(init), ty, category, span),
            _ => self.recategorize(init, ExprKind::Storage, category),
        }
    }

    /// Initializes an object from a value or a reference.
    #[inline(never)]
    fn copy(&mut self, source: ExprId) -> ExprId {
        let expr = self.at(source);
        let operation = Operation { interface: Name::Copy, function: Name::Op, self_type: expr.ty, argument: None };
        let foundation = match self.pool.head(expr.ty) {
            _ if self.is_lambda_type(expr.ty) || cpp::is_enum(self.pool, expr.ty) => {
                let value = self.convert_category(source, Goal::Value);
                return self.recategorize(value, ExprKind::InitFromValue, Category::Init);
            }
            Head::Class(_) if self.solver.scalar_type(expr.ty).is_none() => self.solver.foundation(expr.ty).0,
            _ => expr.ty,
        };
        let describe = |env: &Env<'_>| format!("a value of type `{}` can't be copied", env.show(expr.ty));
        self.wrapping(kinds::CopyOfUncopyableType, expr.span, describe, |builder| {
            if matches!(builder.pool.head(foundation), Head::TupleType | Head::StructType) {
                let plain = builder.retype(source, foundation);
                let copy = builder.convert_aggregate(plain, foundation, Goal::Init).unwrap_or(plain);
                return builder.retype(copy, expr.ty);
            }
            let copy = builder.apply_to_one(operation, source, expr.span);
            builder.expect_result(copy, expr.ty, expr.span)
        })
    }

    /// Adds to the latest report, which is about a value that can't be changed.
    pub(crate) fn explain_bare_var_self(&mut self) {
        if self.body.has_bare_var_self {
            self.note_limitation("takes a bare `var self` for a value", "write `var self: Self` to change it");
        }
    }
}
