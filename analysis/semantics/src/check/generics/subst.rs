//! Substitution. It rebuilds terms through the same folding constructors that first made them, so it can report.

use rustc_hash::FxHashMap;

use super::facet::FacetType;
use crate::base::pool::{Head, Name, Val, Vals};
use crate::check::solver::Solver;
use crate::check::solver::checking::Checking;

impl Solver<'_> {
    /// Replaces each generic parameter by the argument at its index.
    #[inline]
    pub(crate) fn substitute(&mut self, val: Val, args: &[Val]) -> Val {
        if !val.is_symbolic() {
            return val;
        }
        self.transform(val, &mut |solver, val| match *solver.pool.head(val) {
            _ if !val.is_symbolic() => Some(val),
            Head::Param { index, .. } => args.get(index as usize).copied(),
            _ => None,
        })
    }

    pub(crate) fn replace_period_self(&mut self, val: Val, ty: Val) -> Val {
        self.transform(val, &mut |_, val| match val {
            Val::PERIOD_SELF => Some(ty),
            _ if !val.has_period_self() => Some(val),
            _ => None,
        })
    }

    /// Rebuilds a term from the top down. Where `replace` gives a value, that stands for the whole part.
    pub(super) fn transform(&mut self, val: Val, replace: &mut impl FnMut(&mut Self, Val) -> Option<Val>) -> Val {
        self.transform_part(val, replace, &mut FxHashMap::default())
    }

    fn transform_part(
        &mut self,
        val: Val,
        replace: &mut impl FnMut(&mut Self, Val) -> Option<Val>,
        done: &mut FxHashMap<Val, Val>,
    ) -> Val {
        if let Some(replacement) = done.get(&val).copied().or_else(|| replace(self, val)) {
            return replacement;
        }
        let (head, operands) = self.pool.term(val);
        // The `.Self` inside a facet type is its own.
        let wheres = matches!(head, Head::Facet { .. }).then(|| std::mem::take(&mut self.premises.wheres));
        let new_operands: Vals = operands.iter().map(|&operand| self.transform_part(operand, replace, done)).collect();
        let ty = self.pool.stored_type(val);
        let new_ty = if ty.is_concrete() { ty } else { self.transform_part(ty, replace, done) };
        let is_same = *new_operands == *operands && new_ty == ty && !matches!(head, Head::Access(_));
        let result = if is_same { val } else { self.rebuild(head, &new_operands, new_ty) };
        if let Some(wheres) = wheres {
            self.premises.wheres = wheres;
        }
        if self.pool.is_large(val) {
            done.insert(val, result);
        }
        result
    }

    fn rebuild(&mut self, head: &Head, operands: &[Val], ty: Val) -> Val {
        match (head, operands) {
            (Head::List, _) => self.pool.list(operands),
            (&Head::Form(kind), _) => self.pool.form(kind, operands),
            _ if ty.is_error() || operands.contains(&Val::ERROR) => Val::ERROR,
            (Head::Const, &[inner]) => self.pool.const_of(inner),
            (Head::Array, &[element, bound]) => self.array_type(element, bound, self.here()),
            (&Head::Class(class), &[element, bound]) if self.pool.core_name(class) == Some(Name::Array) => {
                let is_valid = !self.array_type(element, bound, self.here()).is_error();
                if is_valid { self.pool.of(Head::Class(class), operands) } else { Val::ERROR }
            }
            (Head::IntType { .. } | Head::FloatType, &[width]) => self.number_type(head.clone(), width, self.here()),
            (&Head::Postponed(operation), _) if !operands.iter().any(|&it| self.awaits_specific(it)) => {
                self.carry_out(operation, operands)
            }
            (Head::TypeOfForm, &[form]) => self.pool.type_of_form(form),
            (&Head::Facet { has_equality }, sets) => {
                self.facet_type(FacetType::from_sets(self.pool, sets, has_equality), self.here())
            }
            (&Head::Access(member), &[self_type, interface]) => self.access(self_type, interface, member),
            (Head::Call, [function, args @ ..]) => {
                let folded = self.fold_call(*function, args, ty, self.here());
                folded.unwrap_or_else(|| self.pool.make(Head::Call, operands, ty))
            }
            (&Head::Element(index), &[aggregate]) => self.element_constant(aggregate, index, ty),
            (Head::Retyped, &[value]) => self.retyped_constant(value, ty),
            _ => self.pool.make(head.clone(), operands, ty),
        }
    }

    pub(crate) fn element_constant(&mut self, aggregate: Val, index: u32, ty: Val) -> Val {
        match self.pool.term(aggregate) {
            (Head::Aggregate, elements) => elements.get(index as usize).copied().unwrap_or(Val::ERROR),
            _ => self.pool.make(Head::Element(index), &[aggregate], ty),
        }
    }

    /// The same value, as one of another type with the same representation.
    pub(crate) fn retyped_constant(&mut self, value: Val, ty: Val) -> Val {
        let (head, operands) = self.pool.term(value);
        match head {
            _ if self.pool.type_of(value) == ty => value,
            _ if self.pool.is_type_of_types(ty) && self.pool.is_type_of_types(self.pool.type_of(value)) => value,
            Head::Retyped => self.retyped_constant(operands[0], ty),
            Head::Bool(_) | Head::Int(_) | Head::Float(_) | Head::Real(_) | Head::Char(_) | Head::String(_) => {
                self.pool.make(head.clone(), &[], ty)
            }
            Head::Aggregate | Head::AddressOf => self.pool.make(head.clone(), operands, ty),
            _ => self.pool.make(Head::Retyped, &[value], ty),
        }
    }
}
