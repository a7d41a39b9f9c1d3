//! The parts of a type, in terms of its arguments: its qualifiers, base, adapted type and fields.

use crate::base::entity::ClassDefinition;
use crate::base::pool::{Head, Name, Pool, Val, Vals};
use crate::check::env::Env;
use crate::check::queries::struct_fields_by_name;
use crate::check::solver::Solver;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Qualifiers {
    pub is_const: bool,
    pub partial: bool,
    pub maybe_unformed: bool,
}

impl Qualifiers {
    /// Adds those that stand around `ty`, and gives the type inside them.
    fn strip(&mut self, pool: &Pool, mut ty: Val) -> Val {
        loop {
            let (head, operands) = pool.term(ty);
            match head {
                Head::Const => self.is_const = true,
                Head::Partial => self.partial = true,
                Head::MaybeUnformed => self.maybe_unformed = true,
                _ => return ty,
            }
            ty = operands[0];
        }
    }

    pub(crate) fn without(self, other: Qualifiers) -> Qualifiers {
        Qualifiers {
            is_const: self.is_const && !other.is_const,
            partial: self.partial && !other.partial,
            maybe_unformed: self.maybe_unformed && !other.maybe_unformed,
        }
    }
}

impl Solver<'_> {
    /// The type that `ty` is at bottom, without qualifiers and adapters, and the qualifiers that were on the way.
    pub(crate) fn foundation(&mut self, ty: Val) -> (Val, Qualifiers) {
        let mut qualifiers = Qualifiers::default();
        let mut ty = qualifiers.strip(self.pool, ty);
        while let Some(adapted) = self.adapted_by(ty) {
            ty = qualifiers.strip(self.pool, adapted);
        }
        (ty, qualifiers)
    }

    /// The base classes on the way from `derived` to `base`, ending with `base`.
    pub(crate) fn path_to_base(&mut self, mut derived: Val, base: Val) -> Option<Vals> {
        let mut path = Vals::new();
        while derived != base {
            derived = self.base_of(derived)?;
            path.push(derived);
        }
        Some(path)
    }

    /// Reads a type from the definition of the class `ty`, in terms of the arguments of `ty`.
    fn class_part(&mut self, ty: Val, part: impl FnOnce(&ClassDefinition) -> Option<Val>) -> Option<Val> {
        let (&Head::Class(class), args) = self.pool.term(ty) else { return None };
        let generic = part(&*self.class_definition(class)?)?;
        Some(self.substitute(generic, args))
    }

    pub(crate) fn base_of(&mut self, ty: Val) -> Option<Val> {
        self.class_part(ty, |definition| definition.base)
    }

    pub(crate) fn adapted_by(&mut self, ty: Val) -> Option<Val> {
        self.class_part(ty, |definition| definition.adapted)
    }

    /// The types of a class's fields, its base first.
    pub(crate) fn field_types(&mut self, ty: Val) -> Option<Vec<Val>> {
        let (&Head::Class(class), args) = self.pool.term(ty) else { return None };
        Some(self.class_definition(class)?.fields.iter().map(|field| self.substitute(field.ty, args)).collect())
    }
}

impl Env<'_> {
    /// A type without its qualifiers, and those.
    pub(crate) fn unqualified(&self, ty: Val) -> (Val, Qualifiers) {
        let mut qualifiers = Qualifiers::default();
        (qualifiers.strip(self.pool, ty), qualifiers)
    }

    /// The position and type of a field of a struct type.
    pub(crate) fn struct_field_named(&self, ty: Val, name: Name) -> Option<(u32, Val)> {
        const SCANNED_FIELDS: usize = 32;
        if self.pool.operands(ty).len() > SCANNED_FIELDS {
            return struct_fields_by_name(self.db, self.file.program(self.db), ty).get(&name).copied();
        }
        (0..)
            .zip(self.pool.struct_fields(ty))
            .find_map(|(position, (field, ty))| (field == name).then_some((position, ty)))
    }

    pub(crate) fn pointee(&self, ty: Val) -> Option<Val> {
        match self.pool.term(self.unqualified(ty).0) {
            (Head::Pointer, &[pointee]) => Some(pointee),
            _ => None,
        }
    }
}
