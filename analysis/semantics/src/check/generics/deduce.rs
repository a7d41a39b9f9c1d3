//! Deduction of generic arguments, for calls and for impl matching.

use smallvec::{SmallVec, smallvec};

use super::facet::Unmet;
use crate::base::entity::Impl;
use crate::base::ir::ExprId;
use crate::base::pool::{Head, Pool, Val, Vals};
use crate::base::span::Span;
use crate::check::operations::category::Goal;
use crate::check::solver::Solver;
use crate::check::solver::checking::Checking;

#[derive(Clone, Copy)]
pub(crate) enum Slot {
    Empty,
    /// Fixed by an enclosing scope.
    Given(Val),
    Deduced(Val),
    /// The argument of an explicit generic parameter.
    Written(ExprId),
}

pub(crate) struct Deduction<'a> {
    pool: &'a Pool,
    pub params: &'a [Val],
    pub slots: SmallVec<[Slot; 4]>,
    /// The first parameter to get two values, and those values.
    pub conflict: Option<(Val, Val, Val)>,
}

impl<'a> Deduction<'a> {
    pub(crate) fn new(pool: &'a Pool, params: Val, given: &[Val]) -> Self {
        let params = pool.operands(params);
        let mut slots = smallvec![Slot::Empty; params.len()];
        slots.iter_mut().zip(given).for_each(|(slot, &value)| *slot = Slot::Given(value));
        Deduction { pool, params, slots, conflict: None }
    }

    /// Deduces what it can from the shape of `argument`. A difference in shape is no error.
    pub(crate) fn unify(&mut self, pattern: Val, argument: Val) {
        if !pattern.is_symbolic() {
            return;
        }
        let pool = self.pool;
        let (head, operands) = pool.term(pattern);
        let (argument_head, argument_operands) = pool.term(argument);
        match *head {
            Head::Param { index, .. } => match self.slots.get(index as usize) {
                Some(Slot::Empty) => {
                    self.slots[index as usize] = Slot::Deduced(argument);
                    self.unify(pool.type_of(pattern), pool.type_of(argument));
                }
                Some(&Slot::Deduced(earlier)) if earlier != argument && !earlier.is_error() && !argument.is_error() => {
                    self.conflict.get_or_insert((pattern, earlier, argument));
                }
                _ => {}
            },
            Head::Facet { .. } => {}
            _ if head.is_opaque() => {}
            Head::Aggregate if *pool.head(pool.type_of(pattern)) != Head::TupleType => {}
            _ if argument.is_error() => operands.iter().for_each(|&operand| self.unify(operand, argument)),
            _ if head == argument_head && operands.len() == argument_operands.len() => {
                let same_field = |(&a, &b): (&Val, &Val)| pool.head(a) == pool.head(b);
                if *head != Head::StructType || operands.iter().zip(argument_operands).all(same_field) {
                    operands
                        .iter()
                        .zip(argument_operands)
                        .for_each(|(&pattern, &argument)| self.unify(pattern, argument));
                }
            }
            _ => {}
        }
    }

    pub(crate) fn is_complete(&self) -> bool {
        !self.slots.iter().any(|slot| matches!(slot, Slot::Empty))
    }
}

pub(crate) enum Mismatch {
    Shape,
    Unmet(Unmet),
}

impl Solver<'_> {
    /// The arguments with which an impl is exactly the query, as a list.
    pub(super) fn match_impl(&mut self, header: &Impl, self_type: Val, interface: Val) -> Result<Val, Mismatch> {
        let mut deduction = Deduction::new(self.pool, header.generic_params, &[]);
        deduction.unify(header.self_type, self_type);
        deduction.unify(header.interface, interface);
        if deduction.conflict.is_some() {
            return Err(Mismatch::Shape);
        }
        let attempt = self.silently(|solver| {
            let mut args = Vals::new();
            for (&param, slot) in deduction.params.iter().zip(&deduction.slots) {
                let Slot::Deduced(value) = *slot else { return Err(Mismatch::Shape) };
                let ty = solver.substitute(solver.pool.type_of(param), &args);
                let value_type = solver.pool.type_of(value);
                args.push(if solver.pool.is_type_of_types(ty) && solver.pool.is_type_of_types(value_type) {
                    solver.satisfies(value, ty).map_err(Mismatch::Unmet)?;
                    value
                } else {
                    solver.convert_constant(value, ty, solver.here()).ok_or(Mismatch::Shape)?
                });
            }
            let is_equal = solver.substitute(header.self_type, &args) == self_type
                && solver.substitute(header.interface, &args) == interface;
            if is_equal { Ok(solver.pool.list(&args)) } else { Err(Mismatch::Shape) }
        });
        attempt.unwrap_or(Err(Mismatch::Shape))
    }

    /// Converts a constant implicitly. Gives `None` if the result is not a constant.
    pub(crate) fn convert_constant(&mut self, value: Val, ty: Val, span: Span) -> Option<Val> {
        if self.pool.type_of(value) == ty {
            return Some(value);
        }
        self.scratch(|builder| {
            let source = builder.constant(value, span);
            let converted = builder.convert(source, ty, Goal::Value, span);
            builder.constant_value(converted)
        })
    }
}
