//! What destroying an object comes to: the destructor of its type, and then those of its parts, the last one first.

use std::sync::Arc;

use super::builder::FunctionState;
use super::convert::Goal;
use super::impl_lookup::{Witness, can_overlap};
use super::{CheckedBody, Checker, FacetType};
use crate::base::db::{Db, File};
use crate::base::entity::Impl;
use crate::base::ir::{Category, ExprId, ExprKind, Stmt};
use crate::base::pool::{Head, Name, Val, Vals};
use crate::base::span::Span;

/// The body of `SubobjectDestroy.Op` for one concrete type, as the end of `file` sees that type.
#[salsa::tracked]
fn parts_destructor(db: &dyn Db, file: File, function: Val) -> Option<Arc<CheckedBody>> {
    let (&Head::Function(entity), &[ty]) = db.pool().term(function) else { return None };
    let mut checker = Checker::after_file(db, file);
    let span = checker.declarations_of(db.pool().key(entity).file?).sites.get(&entity)?.name;
    checker.body.function =
        Some(FunctionState { entity, result: None, deducing: None, first_binding: 0, has_syntax_errors: false });
    let object = checker.add(ExprKind::Parameter(0), ty, Category::DurableRef, span);
    checker.destroy_parts(object, span);
    Some(Arc::new(CheckedBody { ir: std::mem::take(&mut checker.body.ir), ..CheckedBody::default() }))
}

impl Checker<'_> {
    /// Whether destroying an object of this type runs any code. For a symbolic type, whether it does in some specific.
    pub(crate) fn may_have_destructor(&mut self, ty: Val) -> bool {
        self.optional_core_value(Name::SelfDestruct).is_some()
            && self.memoized(
                |memo| &mut memo.destructors,
                ty,
                ty.is_universal(),
                |checker| checker.has_own_destructor(ty) || checker.has_parts_to_destroy(ty),
            )
    }

    /// The code that the language supplies for a concrete `Function` term, if it has any.
    pub(crate) fn supplied_body(&mut self, function: Val) -> Option<Arc<CheckedBody>> {
        let (&Head::Function(entity), &[ty]) = self.pool.term(function) else { return None };
        let is_for_parts = self.pool.core_name(self.interface_of(entity)?) == Some(Name::SubobjectDestroy);
        let has_code = is_for_parts && ty.is_concrete() && self.has_parts_to_destroy(ty);
        has_code.then(|| parts_destructor(self.db, self.file, function).clone())?
    }

    fn has_own_destructor(&mut self, ty: Val) -> bool {
        let Some(facet_type) = self.optional_core_value(Name::DestroyImpl) else { return false };
        let [interface] = FacetType::of(self.pool, facet_type).extended[..] else { return false };
        let pool = self.pool;
        // `Core` may give every type an impl that does nothing.
        let is_own = |header: &Impl| !header.entity.is_in_core() || !pool.head(header.self_type).is_opaque();
        if !ty.is_concrete() {
            let applies = |header: &Impl| is_own(header) && can_overlap(pool, header.self_type, ty);
            return pool.head(ty).is_opaque() || self.rival_impls(ty, interface).iter().any(applies);
        }
        let witness = self.silently(|checker| checker.written_impl(ty, interface)).flatten();
        matches!(witness, Some(Witness::Impl { header, .. }) if is_own(&header))
    }

    fn has_parts_to_destroy(&mut self, ty: Val) -> bool {
        let any = |checker: &mut Self| checker.part_types(ty).into_iter().any(|it| checker.may_have_destructor(it));
        self.silently(|checker| checker.nested(any)).flatten().unwrap_or(false)
    }

    /// Nobody knows whether a `MaybeUnformed` holds a value, so it has none.
    fn part_types(&mut self, ty: Val) -> Vals {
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

    fn destroy_parts(&mut self, object: ExprId, span: Span) {
        let ty = self.type_at(object);
        let parts = self.part_types(ty);
        match (self.pool.term(ty), &parts[..]) {
            ((Head::Array, &[element, length]), [_]) => self.destroy_elements(object, element, length, span),
            // The class may be abstract, which `SelfDestruct` would refuse.
            ((Head::Const | Head::Partial, _), &[plain]) => {
                let plain = self.retype(object, plain);
                if self.has_own_destructor(self.type_at(plain)) {
                    let call = self.unary_operator(Name::DestroyImpl, Name::Op, plain, span);
                    self.discard(call);
                }
                self.destroy_parts(plain, span);
            }
            (_, &[adapted]) if self.adapted_by(ty).is_some() => {
                let adapted = self.retype(object, adapted);
                self.destroy(adapted);
            }
            _ => {
                for (index, &part) in parts.iter().enumerate().rev() {
                    let part = self.element(object, index as u32, part, span);
                    self.destroy(part);
                }
            }
        }
    }

    /// `var index: i32 = length; while (index > 0) { --index; SelfDestruct(ref array[index]); }`
    fn destroy_elements(&mut self, array: ExprId, element: Val, length: Val, span: Span) {
        let int = self.core_type(Name::Int, Some(32), span);
        let [length, zero] = [length, self.pool.int(0, Val::INT_LITERAL)].map(|it| self.constant(it, span));
        let init = self.convert(length, int, Goal::Init, span);
        let counter = self.materialize(init, Category::DurableRef, span);
        let counter = self.named_result(counter);
        let is_positive = self.binary_operator(Name::OrderedWith, Name::Greater, [counter, zero], span);
        let condition = self.convert_category(is_positive, Goal::Value);
        let body = self.collect(|checker| {
            let step = checker.unary_operator(Name::Dec, Name::Op, counter, span);
            checker.discard(step);
            let index = checker.convert_category(counter, Goal::Value);
            let object = checker.add(ExprKind::Index { base: array, index }, element, Category::DurableRef, span);
            checker.destroy(object);
        });
        self.emit(Stmt::Loop { header: Vec::new(), condition, body });
    }
}
