//! Builtins on numbers: whether the machine might warn of one, and what it might know afterwards.

use carbon_builtins::lowering::{BinaryOp, Conversion};
use carbon_builtins::{Lowering, ScalarType};

use super::knowledge::Knowledge::{self, *};
use super::{Binding, Scout};
use crate::base::ir::{ExprId, ExprKind};
use crate::base::pool::Head;
use crate::flow::machine::arithmetic::{can_overflow, decide, divides, exact_bounds};
use crate::flow::machine::code::Operator;
use crate::flow::machine::value::Bounds;
use crate::flow::resolver::Target;

/// In a loop, `a < b` may take a value off each range in every round. The machine's budget ends that long before this.
const LOOP_MARGIN: i128 = 1 << 20;

impl Scout<'_, '_> {
    pub(super) fn operation(&mut self, operator: &Operator, args: &[ExprId]) -> Knowledge {
        let variable = self.number_variable(args[0]).filter(|_| operator.assigns);
        let first = if variable.is_some() { Nothing } else { self.expr(args[0]) };
        if first == EachRound && can_only_lose_digits(operator) {
            return Anything;
        }
        let (first, rhs) = (first.lasting(), args.get(1).map(|&arg| self.expr(arg).lasting()));
        let lhs = variable.map_or(first, |variable| self.locals[variable.index()].knowledge);
        let result = match (operator.lowering, rhs) {
            (Lowering::IntCompare(_), Some(rhs)) => self.comparison(operator, args, lhs, rhs),
            _ => {
                self.is_suspect |= self.may_warn(operator, args, lhs, rhs);
                result_of(operator, lhs, rhs)
            }
        };
        variable.into_iter().for_each(|variable| self.assign(variable, result));
        result
    }

    fn may_warn(&self, operator: &Operator, args: &[ExprId], lhs: Knowledge, rhs: Option<Knowledge>) -> bool {
        let may_be_exact = lhs.may_be_exact() && rhs.is_none_or(Knowledge::may_be_exact);
        let [lhs_whole, rhs_whole, whole] = operator.bounds;
        let (lhs_values, rhs_values) = (lhs.possible(lhs_whole), rhs.and_then(|it| it.possible(rhs_whole)));
        match (operator.lowering, operator.result_type) {
            (Lowering::Convert(Conversion::IntToInt), _) => {
                may_be_exact && !whole.zip(lhs_values.or(lhs_whole)).is_some_and(|(to, from)| to.covers(from))
            }
            (Lowering::Binary(BinaryOp::And | BinaryOp::Or | BinaryOp::Xor), _) => false,
            (Lowering::Binary(BinaryOp::ShiftLeft | BinaryOp::ShiftRight), ScalarType::Int(ty)) => {
                let valid = Bounds { least: 0, greatest: i128::from(ty.width()) - 1 };
                rhs != Some(Nothing) && rhs_values.and_then(|it| it.overlap(valid)).is_none()
            }
            // The least value divided by -1 overflows.
            (Lowering::Binary(op), _) if divides(op) => {
                rhs != Some(Nothing) && rhs_values.is_none_or(|it| it.least >= -1 && it.greatest <= 0)
            }
            (Lowering::Binary(BinaryOp::FloatDiv), _) if !may_be_exact => {
                let divisor = self.body[args[1]].constant.map(|it| self.resolver.pool.head(it));
                rhs != Some(Nothing) && !matches!(divisor, Some(Head::Float(float)) if !float.is_zero())
            }
            (lowering, ScalarType::Int(ty)) if can_overflow(lowering) && whole.is_some() => {
                let fits =
                    exact_bounds(operator, lhs_values, rhs_values).zip(whole).and_then(|(it, to)| it.overlap(to));
                ty.is_signed() && lhs != Nothing && rhs != Some(Nothing) && fits.is_none()
            }
            _ => may_be_exact,
        }
    }

    fn comparison(&mut self, operator: &Operator, args: &[ExprId], lhs: Knowledge, rhs: Knowledge) -> Knowledge {
        let Lowering::IntCompare(comparison) = operator.lowering else { return Anything };
        let sides = lhs.possible(operator.bounds[0]).zip(rhs.possible(operator.bounds[1]));
        self.is_suspect |= match sides {
            Some((lhs, rhs)) => decide(comparison, lhs, rhs).is_some(),
            // Only a limit of the type decides a comparison with an unknown value, and only a literal one is a mistake.
            None => {
                let is_open = |own: Knowledge, other: ExprId| own == Nothing && self.body[other].constant.is_none();
                !is_open(lhs, args[1]) && !is_open(rhs, args[0])
            }
        };
        self.narrow([args[0], args[1]], sides);
        Anything
    }

    /// A test of names and constants narrows the names. Each outcome keeps the inside of what both sides may be.
    fn narrow(&mut self, operands: [ExprId; 2], sides: Option<(Bounds, Bounds)>) {
        let body = self.body;
        let operands = operands.map(|it| if body[it].constant.is_some() { None } else { Some(self.unwrapped(it)) });
        if operands.iter().flatten().any(|&it| matches!(body[it].kind, ExprKind::Call { .. })) {
            return;
        }
        // The machine keeps nothing of what is behind an unknown reference.
        let names = operands.map(|operand| match body[operand?].kind {
            ExprKind::Local(name) if !body[operand?].category.is_ref() => Some(name),
            _ => self.number_variable(operand?),
        });
        let margin = match self.loops {
            0 => 1,
            _ if names.iter().all(|name| name.is_some_and(|it| self.locals[it.index()].has_margin)) => 0,
            _ => LOOP_MARGIN,
        };
        let shared = sides.and_then(|(lhs, rhs)| lhs.overlap(rhs)).filter(|it| it.greatest - it.least >= 2 * margin);
        let inside = shared.map(|it| Bounds { least: it.least + margin, greatest: it.greatest - margin });
        for name in names.into_iter().flatten() {
            let (knowledge, has_margin) = (inside.map_or(Anything, Covers), self.loops > 0);
            self.update(name, Binding { knowledge, has_margin, ..self.locals[name.index()] });
        }
    }

    /// The expression without the steps that leave its value as it is.
    fn unwrapped(&mut self, id: ExprId) -> ExprId {
        let body = self.body;
        match body[id].kind {
            ExprKind::Retype(inner) | ExprKind::ValueOfInit(inner) | ExprKind::InitFromValue(inner) => {
                self.unwrapped(inner)
            }
            ExprKind::Load(inner) => self.unwrapped(inner),
            ExprKind::Call { function, args } if body[args].len() == 1 => {
                match self.callee(id, function, &body[args]) {
                    Target::Identity => self.unwrapped(body[args][0]),
                    _ => id,
                }
            }
            _ => id,
        }
    }
}

/// In a loop, the machine warns of that only if it happens in every round.
fn can_only_lose_digits(operator: &Operator) -> bool {
    let is_from_small_int = matches!(operator.lowering, Lowering::Convert(_)) && operator.bounds[0].is_some();
    is_from_small_int
        && match operator.result_type {
            ScalarType::Float(format) => format.width() >= 32,
            _ => operator.lowering == Lowering::Convert(Conversion::IntToInt),
        }
}

fn result_of(operator: &Operator, lhs: Knowledge, rhs: Option<Knowledge>) -> Knowledge {
    let has_unknown = lhs == Nothing || rhs == Some(Nothing);
    let Some(whole) = operator.bounds[2] else {
        let is_bool = operator.result_type == ScalarType::Bool;
        return if has_unknown && !is_bool { Nothing } else { Anything };
    };
    let (lhs_values, rhs_values) =
        (lhs.possible(operator.bounds[0]), rhs.and_then(|it| it.possible(operator.bounds[1])));
    if lhs == Anything || rhs == Some(Anything) || lhs.may_be_exact() && rhs.is_none_or(Knowledge::may_be_exact) {
        let stays_unknown =
            matches!(operator.lowering, Lowering::Binary(BinaryOp::Add | BinaryOp::Sub | BinaryOp::Or | BinaryOp::Xor));
        return if has_unknown && stays_unknown { Nothing } else { Anything };
    }
    exact_bounds(operator, lhs_values, rhs_values).filter(|&it| it != whole && whole.covers(it)).map_or(Nothing, Covers)
}
