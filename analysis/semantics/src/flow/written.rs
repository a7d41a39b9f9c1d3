//! Reading in the IR how the code was written, where that shows what its author meant.

use std::sync::Arc;

use carbon_builtins::Lowering;
use carbon_builtins::lowering::{BinaryOp, UnaryOp};

use super::Resolver;
use super::domain::{Bounds, Operator, is_equality};
use super::resolver::Target;
use crate::base::ir::{Body, Expr, ExprId, ExprKind};
use crate::base::pool::Val;
use crate::base::span::Span;

/// The expression that this one only changes the category of, or puts effects before.
pub(crate) fn unwrapped(body: &Body, mut id: ExprId) -> ExprId {
    loop {
        id = match body[id].kind {
            ExprKind::Load(inner) | ExprKind::ValueOfInit(inner) | ExprKind::InitFromValue(inner) => inner,
            ExprKind::Storage(inner) | ExprKind::StorageAt { init: inner, .. } | ExprKind::Once(inner) => inner,
            ExprKind::Sequence { then, .. } => then,
            _ => return id,
        }
    }
}

/// The text that a conversion stands for. An implicit one has the span of whatever asks for it, such as a `return`.
pub(super) fn written_conversion(body: &Body, conversion: ExprId) -> ExprId {
    let is_implicit = body.implicit_conversions.iter().any(|&(_, result)| unwrapped(body, result) == conversion);
    match body.operands(conversion).first() {
        Some(&operand) if is_implicit => unwrapped(body, operand),
        _ => conversion,
    }
}

/// Whether two expressions spell the same constant, name, field or element.
pub(super) fn are_alike(body: &Body, one: ExprId, other: ExprId) -> bool {
    if let (Some(one), Some(other)) = (body[one].constant, body[other].constant) {
        return one == other;
    }
    match (body[unwrapped(body, one)].kind, body[unwrapped(body, other)].kind) {
        (ExprKind::Element { base, index }, ExprKind::Element { base: other, index: other_index }) => {
            index == other_index && are_alike(body, base, other)
        }
        (ExprKind::Index { base, index }, ExprKind::Index { base: other, index: other_index }) => {
            are_alike(body, base, other) && are_alike(body, index, other_index)
        }
        (ExprKind::Deref(one), ExprKind::Deref(other)) => are_alike(body, one, other),
        (one @ (ExprKind::Local(_) | ExprKind::Global(_)), other) => one == other,
        _ => false,
    }
}

/// An operator with two operands, in the IR.
#[derive(Clone, Copy)]
pub(super) struct Binary {
    pub id: ExprId,
    pub op: BinaryOp,
    pub lhs: ExprId,
    pub rhs: ExprId,
}

impl Resolver<'_> {
    fn as_operator<'b>(&mut self, body: &'b Body, id: ExprId) -> Option<(Arc<Operator>, &'b [ExprId])> {
        let id = unwrapped(body, id);
        let ExprKind::Call { function, args } = body[id].kind else { return None };
        let Target::Operator(operator) = self.target_of_call(body, id, function, &[]) else { return None };
        Some((operator, &body[args]))
    }

    pub(super) fn as_binary(&mut self, body: &Body, id: ExprId) -> Option<Binary> {
        let (operator, &[lhs, rhs]) = self.as_operator(body, id)? else { return None };
        Some(Binary { id: unwrapped(body, id), op: operator.binary_op()?, lhs, rhs })
    }

    /// Whether the body somewhere has this value on the left of one of these operators.
    pub(super) fn is_left_of(&mut self, body: &Body, value: ExprId, ops: &[BinaryOp]) -> bool {
        body.exprs.iter().zip((0..).map(ExprId)).any(|(expr, id)| {
            let ExprKind::Call { args, .. } = expr.kind else { return false };
            body[args].first().is_some_and(|&lhs| are_alike(body, lhs, value))
                && self.as_binary(body, id).is_some_and(|binary| ops.contains(&binary.op))
        })
    }

    /// Code that also takes the remainder, as in `n / 10 * 16 + n % 10`, wants a whole quotient.
    pub(super) fn uses_remainder(&mut self, body: &Body, quotient: Binary) -> bool {
        self.is_left_of(body, quotient.lhs, &[BinaryOp::SignedRem, BinaryOp::UnsignedRem])
    }

    /// The `n` of `-n`.
    pub(super) fn negated_operand(&mut self, body: &Body, id: ExprId) -> Option<ExprId> {
        let (operator, &[operand]) = self.as_operator(body, id)? else { return None };
        (operator.lowering == Lowering::Unary(UnaryOp::Negate)).then_some(operand)
    }

    /// Whether a comparison of `value` is one half of a test such as `c >= 0 and c <= 31`, whose other half decides.
    pub(super) fn is_half_of_range_test(&mut self, body: &Body, half: ExprId, value: ExprId, whole: Bounds) -> bool {
        let encloses = |outer: Span, inner: Span| outer.start <= inner.start && inner.end <= outer.end;
        let is_around = |it: &&Expr| {
            matches!(it.kind, ExprKind::If { .. }) && it.ty == Val::BOOL && encloses(it.span, body[half].span)
        };
        let Some(test) = body.exprs.iter().rfind(is_around) else { return false };
        let pool = self.pool;
        let is_inner_limit = |limit: ExprId| {
            let known = body[limit].constant.and_then(|it| i128::try_from(pool.as_int(it)?).ok());
            known.is_none_or(|limit| whole.least < limit && limit < whole.greatest)
        };
        let mut others = body.exprs.iter().zip((0..).map(ExprId));
        others.any(|(expr, id)| {
            encloses(test.span, expr.span)
                && unwrapped(body, id) != half
                && matches!(self.as_operator(body, id), Some((operator, &[lhs, rhs]))
                    if matches!(operator.lowering, Lowering::IntCompare(it) if !is_equality(it))
                        && [(lhs, rhs), (rhs, lhs)].iter().any(|&(own, limit)| are_alike(body, own, value) && is_inner_limit(limit)))
        })
    }

    /// Whether a conversion takes one piece of a value that is being split, as in `Put(n as u8); Put((n >> 8) as u8);`.
    pub(super) fn takes_a_piece(&mut self, body: &Body, conversion: ExprId) -> bool {
        use BinaryOp::{Or, ShiftRight, SignedDiv, UnsignedDiv};
        let Some(&operand) = body.operands(conversion).first() else { return false };
        let value = match self.as_binary(body, operand) {
            Some(Binary { op: ShiftRight, .. }) => return true,
            // A varint's byte is `(n | 0x80) as u8`.
            Some(Binary { op: Or, lhs, .. }) => lhs,
            _ => operand,
        };
        self.is_left_of(body, value, &[ShiftRight, SignedDiv, UnsignedDiv])
    }
}
