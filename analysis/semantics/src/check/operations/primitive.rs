//! Operations that come to one builtin on scalars, as `a + b` and `n += 1` do for the numbers of `Core`.
//!
//! Most of a body is made of them. All that a call checks of its callee holds for each use, so it is worked out once.

use carbon_builtins::Lowering;

use super::Builder;
use super::category::Goal;
use crate::base::ir::{Category, Expr, ExprId, ExprKind};
use crate::base::pool::{FormKind, Head, Val};
use crate::base::span::Span;
use crate::check::generics::complete::Holding;
use crate::check::generics::core::Operation;
use crate::check::generics::signature::Signature;
use crate::check::solver::Solver;
use crate::check::solver::checking::Checking;
use crate::check::solver::memo::Remembering;

#[derive(Clone, Copy)]
pub(crate) struct Primitive {
    /// The builtin, which a thunk may lead to.
    function: Val,
    /// The types of the operands, as the operation's own function takes them.
    taken: [Option<Val>; 2],
    /// The same for the builtin. In `n + 1`, the thunk converts the literal.
    converted: [Option<Val>; 2],
    result: Val,
    /// The first operand is passed by `ref`.
    assigns: bool,
    is_compile_time_only: bool,
}

impl Primitive {
    #[inline(always)]
    fn goal(self, position: usize) -> Goal {
        if position == 0 && self.assigns { Goal::RefParam { needs_tag: false } } else { Goal::Value }
    }
}

impl Solver<'_> {
    #[inline(always)]
    fn primitive(&mut self, operation: Operation, span: Span) -> Option<Primitive> {
        let find = |solver: &mut Self| solver.silently(|solver| solver.find_primitive(operation, span)).flatten();
        operation.is_universal().then(|| self.memoized(|memo| &mut memo.primitives, operation, true, find))?
    }

    fn find_primitive(&mut self, operation: Operation, span: Span) -> Option<Primitive> {
        let found = self.resolve_or_report(operation, span, None)?;
        let own = self.signature(found, span)?;
        let function = own.forwards_to.unwrap_or(found);
        let signature = self.signature(function, span)?;
        let (taken, assigns) = self.scalar_parameters(&own)?;
        let (converted, also_assigns) = self.scalar_parameters(&signature)?;
        let (result, category) = signature.gives;
        let is_primitive = signature.builtin?.get().lowering != Lowering::BitCast
            && (assigns, own.has_self, own.gives) == (also_assigns, signature.has_self, signature.gives)
            && taken.map(|ty| ty.is_some()) == converted.map(|ty| ty.is_some())
            && category == Category::Init
            && (result == Val::UNIT_TYPE || self.is_plain_scalar(result));
        let is_compile_time_only = signature.is_compile_time_only;
        is_primitive.then_some(Primitive { function, taken, converted, result, assigns, is_compile_time_only })
    }

    /// The types of one or two parameters, and whether the first is a `ref`.
    fn scalar_parameters(&mut self, signature: &Signature) -> Option<([Option<Val>; 2], bool)> {
        let forms = self.pool.operands(signature.params);
        if signature.undeduced.is_some() || signature.has_defaults || !signature.entity.is_in_core() || forms.len() > 2
        {
            return None;
        }
        let assigns = self.pool.form_kind(*forms.first()?) == Some(FormKind::Ref);
        let mut types = [None; 2];
        for (position, &form) in forms.iter().enumerate() {
            let kind = if assigns && position == 0 { FormKind::Ref } else { FormKind::Value };
            let ty = self.pool.type_of_form(form);
            types[position] =
                Some((*self.pool.head(form) == Head::Form(kind) && self.is_plain_scalar(ty)).then_some(ty)?);
        }
        Some((types, assigns))
    }

    fn is_plain_scalar(&mut self, ty: Val) -> bool {
        let facts = self.scalar_type(ty).and_then(|_| self.type_facts(ty));
        facts == Some(Holding::Copy.into())
    }
}

impl Builder<'_, '_> {
    /// `None` if the operation is no primitive, or if these operands need all that a call does.
    #[inline(always)]
    pub(super) fn apply_primitive<const N: usize>(
        &mut self,
        operation: Operation,
        mut operands: [ExprId; N],
        span: Span,
    ) -> Option<ExprId> {
        let primitive = self.solver.primitive(operation, span)?;
        let is_plain = |position: usize| {
            let expr = &self.body.ir[operands[position]];
            // `n + Bump(ref n)` reads `n` only after the call.
            let is_read = primitive.goal(position) == Goal::Value && expr.category.is_ref();
            Some(expr.ty) == primitive.taken[position]
                && !matches!(expr.kind, ExprKind::RefTag(_))
                && !(is_read && self.is_followed_by_call(operands[position]))
        };
        let is_constant = |&operand: &ExprId| self.value_argument(operand).is_some();
        let takes_so_many = primitive.taken.get(N).is_none_or(Option::is_none);
        if !(takes_so_many && (0..N).all(is_plain))
            || primitive.is_compile_time_only && !operands.iter().all(is_constant)
        {
            return None;
        }
        for (position, operand) in operands.iter_mut().enumerate() {
            let Expr { category, span, .. } = self.body.ir[*operand];
            if !primitive.goal(position).accepts(category) {
                *operand = self.adjust_category(*operand, primitive.goal(position), Holding::Copy, span);
            }
        }
        if primitive.converted != primitive.taken {
            return Some(self.call_converting(primitive, operands, span));
        }
        Some(self.call_primitive(primitive, &operands, span))
    }

    #[inline(never)]
    fn call_converting<const N: usize>(
        &mut self,
        primitive: Primitive,
        mut operands: [ExprId; N],
        span: Span,
    ) -> ExprId {
        for (position, (operand, ty)) in operands.iter_mut().zip(primitive.converted.into_iter().flatten()).enumerate()
        {
            *operand = self.convert(*operand, ty, primitive.goal(position), self.body.ir[*operand].span);
        }
        self.call_primitive(primitive, &operands, span)
    }

    #[inline(always)]
    fn call_primitive(&mut self, primitive: Primitive, operands: &[ExprId], span: Span) -> ExprId {
        let Primitive { function, result: ty, .. } = primitive;
        if operands.iter().any(|&operand| self.type_at(operand).is_error()) {
            return self.error(span);
        }
        let are_constants = operands.iter().all(|&operand| self.value_argument(operand).is_some());
        let constant = if are_constants { self.fold_operands(function, operands, ty, span) } else { None };
        let args = self.list(operands);
        self.push(Expr { kind: ExprKind::Call { function, args }, ty, category: Category::Init, constant, span })
    }
}
