//! Whether destroying an object of a type runs any code.

use std::sync::Arc;

use super::facet::FacetType;
use super::impl_lookup::Witness;
use crate::base::entity::Impl;
use crate::base::pool::{Head, Name, Val, Vals};
use crate::check::bodies::context::CheckedBody;
use crate::check::cpp;
use crate::check::env::impls::can_overlap;
use crate::check::operations::subobjects::parts_destructor;
use crate::check::solver::Solver;
use crate::check::solver::checking::Checking;
use crate::check::solver::memo::Remembering;

impl Solver<'_> {
    /// Whether `Core` may have a way to destroy objects that we can't read. Then there is no code for a body with one.
    pub(crate) fn doubts_destructors(&mut self) -> bool {
        if !self.features().may_have_destructors {
            return false;
        }
        let core = self.pool.namespace(None, Name::CorePackage);
        let is_lost = |name| self.optional_core_value(name).is_none() && self.may_be_declared(core, name);
        [Name::SelfDestruct, Name::DestroyImpl].into_iter().any(is_lost)
    }

    /// Whether destroying an object of this type runs any code. For a symbolic type, whether it does in some specific.
    pub(crate) fn may_have_destructor(&mut self, ty: Val) -> bool {
        self.optional_core_value(Name::SelfDestruct).is_some()
            && self.memoized(
                |memo| &mut memo.destructors,
                ty,
                ty.is_universal(),
                |solver| solver.has_own_destructor(ty) || solver.has_parts_to_destroy(ty),
            )
    }

    /// The code that the language supplies for a concrete `Function` term, if it has any.
    pub(crate) fn supplied_body(&mut self, function: Val) -> Option<Arc<CheckedBody>> {
        let (&Head::Function(entity), &[ty]) = self.pool.term(function) else { return None };
        let is_for_parts = self.pool.core_name(self.interface_of(entity)?) == Some(Name::SubobjectDestroy);
        let has_code = is_for_parts && ty.is_concrete() && self.has_parts_to_destroy(ty);
        has_code.then(|| parts_destructor(self.db, self.file, function).clone())?
    }

    pub(crate) fn has_own_destructor(&mut self, ty: Val) -> bool {
        let Some(facet_type) = self.optional_core_value(Name::DestroyImpl) else { return false };
        let [interface] = FacetType::of(self.pool, facet_type).extended[..] else { return false };
        let pool = self.pool;
        if pool.head(ty).entity().is_some_and(|class| class.is_cpp()) {
            return self.silently(|solver| cpp::destructor(solver, ty)).flatten().is_some();
        }
        // `Core` may give every type an impl that does nothing.
        let is_own = |header: &Impl| !header.entity.is_in_core() || !pool.head(header.self_type).is_opaque();
        if !ty.is_concrete() {
            let applies = |header: &Impl| is_own(header) && can_overlap(pool, header.self_type, ty);
            return pool.head(ty).is_opaque() || self.rival_impls(ty, interface).iter().any(applies);
        }
        let witness = self.silently(|solver| solver.written_impl(ty, interface)).flatten();
        matches!(witness, Some(Witness::Impl { header, .. }) if is_own(&header))
    }

    fn has_parts_to_destroy(&mut self, ty: Val) -> bool {
        let any = |solver: &mut Self| solver.part_types(ty).into_iter().any(|it| solver.may_have_destructor(it));
        self.silently(|solver| solver.nested(any)).flatten().unwrap_or(false)
    }

    /// Nobody knows whether a `MaybeUnformed` holds a value, so it has none.
    pub(crate) fn part_types(&mut self, ty: Val) -> Vals {
        match self.pool.term(ty) {
            (Head::Array, &[_, bound]) if self.pool.as_int(bound).is_some_and(|it| it.is_zero()) => Vals::new(),
            (Head::Array | Head::Const | Head::Partial, &[inner, ..]) => Vals::from_slice(&[inner]),
            (&Head::Class(class), _) if !class.is_cpp() => {
                let mut parts = Vals::from_vec(self.field_types(ty).unwrap_or_default());
                if self.base_of(ty).is_some() {
                    parts[0] = self.pool.of(Head::Partial, &[parts[0]]);
                }
                parts.extend(self.adapted_by(ty));
                parts
            }
            _ => self.pool.element_types(ty).unwrap_or_default(),
        }
    }
}
