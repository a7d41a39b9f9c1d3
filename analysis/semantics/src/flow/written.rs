//! Reading in the IR how the code was written, where that shows what its author meant.

use carbon_builtins::lowering::BinaryOp;

use super::Resolver;
use super::resolver::Target;
use crate::base::ir::{Body, ExprId, ExprKind};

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
    pub(super) fn as_binary(&mut self, body: &Body, id: ExprId) -> Option<Binary> {
        let id = unwrapped(body, id);
        let ExprKind::Call { function, args } = body[id].kind else { return None };
        let &[lhs, rhs] = &body[args] else { return None };
        let Target::Operator(operator) = self.target_of_call(body, id, function, &[]) else { return None };
        Some(Binary { id, op: operator.binary_op()?, lhs, rhs })
    }

    /// Whether the body somewhere has this value on the left of one of these operators.
    pub(super) fn is_left_of(&mut self, body: &Body, value: ExprId, ops: &[BinaryOp]) -> bool {
        body.exprs.iter().zip((0..).map(ExprId)).any(|(expr, id)| {
            let ExprKind::Call { args, .. } = expr.kind else { return false };
            body[args].first().is_some_and(|&lhs| are_alike(body, lhs, value))
                && self.as_binary(body, id).is_some_and(|binary| ops.contains(&binary.op))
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
