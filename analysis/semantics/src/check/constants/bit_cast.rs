//! `bit_cast` on the checker's types and constants. The rule itself is in the registry's crate.

use carbon_builtins::{ScalarType, Types, Value, bit_cast};

use crate::base::pool::{Head, Val};
use crate::base::span::Span;
use crate::check::solver::Solver;
use crate::check::solver::checking::Checking;

impl Solver<'_> {
    /// The scalars of `to`. `None` if the cast is invalid, which is reported, or if that can't be told yet.
    pub(crate) fn check_bit_cast(&mut self, from: Val, to: Val, span: Span) -> Option<Vec<ScalarType>> {
        if [from, to].iter().any(|ty| ty.is_error() || !ty.is_concrete()) {
            return None;
        }
        bit_cast::check(self, from, to).map_err(|fault| self.report_fault(fault, span)).ok()
    }

    pub(super) fn fold_bit_cast(&mut self, operand: Val, to: Val, span: Span) -> Option<Val> {
        if !operand.is_concrete() || !to.is_concrete() {
            return None;
        }
        let Some(wanted) = self.check_bit_cast(self.pool.type_of(operand), to, span) else { return Some(Val::ERROR) };
        let mut pending = vec![operand];
        let mut given = Vec::new();
        while let Some(value) = pending.pop() {
            match self.pool.term(value) {
                (Head::Aggregate, elements) => pending.extend(elements.iter().rev()),
                _ => given.push(self.operand(value)?),
            }
        }
        self.constant_of_scalars(to, &mut bit_cast::apply(&given, &wanted)?.into_iter())
    }

    fn constant_of_scalars(&mut self, ty: Val, scalars: &mut impl Iterator<Item = Value>) -> Option<Val> {
        let Some(runs) = self.elements(ty) else { return Some(self.pool.make(scalars.next()?.into(), &[], ty)) };
        let types = runs.into_iter().flat_map(|(element, length)| std::iter::repeat_n(element, length as usize));
        let elements: Vec<_> =
            types.map(|element| self.constant_of_scalars(element, scalars)).collect::<Option<_>>()?;
        Some(self.pool.make(Head::Aggregate, &elements, ty))
    }
}
