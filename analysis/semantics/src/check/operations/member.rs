//! A member, once it is found, as an expression: bound to its object, or taken from an impl.

use super::Builder;
use super::category::Goal;
use crate::base::entity::{Member, VariableKind};
use crate::base::ir::{Category, ExprId, ExprKind};
use crate::base::pool::{EntityId, Head, Name, Val};
use crate::base::span::Span;
use crate::check::cpp;
use crate::check::solver::checking::Checking;

impl Builder<'_, '_> {
    pub(super) fn member_expr(&mut self, member: Member, span: Span) -> ExprId {
        self.named_value(member.value, member.ty, span)
    }

    pub(crate) fn named_value(&mut self, value: Val, ty: Val, span: Span) -> ExprId {
        let Head::Global(global) = *self.pool.head(value) else { return self.constant_of_type(value, ty, span) };
        if global.is_cpp() {
            return cpp::variable(self, global, ty, span);
        }
        let kind = self.variable(global).map(|variable| variable.kind);
        let category = if kind == Some(VariableKind::Value) { Category::Value } else { Category::DurableRef };
        let constant = (kind == Some(VariableKind::Storage)).then_some(value);
        self.add_folded(ExprKind::Global(global), ty, category, constant, span)
    }

    pub(crate) fn struct_field(&mut self, object: ExprId, name: Name, span: Span) -> Option<ExprId> {
        let pool = self.pool;
        let ty = self.type_at(object);
        let Some((index, field_type)) = self.struct_field_named(ty, name) else {
            let suggestion =
                self.suggestion(pool.text(name), || pool.struct_fields(ty).map(|(name, _)| pool.text(name)));
            report!(self, QualifiedExprNameNotFound, span, "`{}` has no field `{}`", self.show(ty), pool.text(name))
                .suggest(suggestion);
            return None;
        };
        Some(self.element(object, index, field_type, span))
    }

    /// A member as an expression. One of an interface is that of the impl for `self_type`, if there is such a type.
    pub(crate) fn member_of_type(&mut self, member: Member, self_type: Option<Val>, span: Span) -> ExprId {
        match (self.pool.term(member.value), self_type) {
            ((&Head::Associated(member), &[interface]), Some(ty)) => self.impl_member(ty, interface, member, span),
            _ => self.member_expr(member, span),
        }
    }

    fn impl_member(&mut self, self_type: Val, interface: Val, member: EntityId, span: Span) -> ExprId {
        let outer = self.set_here(span);
        let value = self.solver.associated_value(self_type, interface, member);
        self.set_here(outer);
        let Some((value, ty)) = value else {
            self.solver.report_missing_impl(self_type, interface, span);
            return self.error(span);
        };
        match cpp::uncopied(self.pool, value) {
            Some(function) => self.constant(function, span),
            None => self.constant_of_type(value, ty, span),
        }
    }

    /// Binds a field or method to an object. `None` if `member` is neither.
    pub(crate) fn bind_to_object(&mut self, object: ExprId, member: ExprId, span: Span) -> Option<ExprId> {
        let pool = self.pool;
        let expr = self.at(member);
        let named = expr.constant?;
        match pool.term(named) {
            (&Head::Field { entity, .. }, _) if entity.is_cpp() => Some(cpp::field(self, object, named, span)),
            (&Head::Function(entity), _) if cpp::is_callable_name(pool, entity) || self.function(entity)?.has_self => {
                Some(self.add(ExprKind::BoundMethod { object, function: named }, expr.ty, Category::Value, span))
            }
            (&Head::Field { entity, index }, &[mut class, mut ty]) => {
                let (_, qualifiers) = self.unqualified(self.type_at(object));
                if qualifiers.partial {
                    class = pool.of(Head::Partial, &[class]);
                    if pool.key(entity).name == Name::Base {
                        ty = pool.of(Head::Partial, &[ty]);
                    }
                }
                if qualifiers.maybe_unformed {
                    [class, ty] = [class, ty].map(|ty| pool.of(Head::MaybeUnformed, &[ty]));
                }
                if qualifiers.is_const {
                    [class, ty] = [class, ty].map(|ty| pool.const_of(ty));
                }
                let object = self.convert(object, class, Goal::ValueOrRef, span);
                let field =
                    if self.type_at(object).is_error() { object } else { self.element(object, index, ty, span) };
                Some(self.part_of_value(field))
            }
            _ => None,
        }
    }

    /// `a.(I.F)` names the member in full, so `I` need not be among the names of the type of `a`.
    pub(crate) fn compound_member_access(&mut self, base: ExprId, member: ExprId, span: Span) -> ExprId {
        let base_type = self.type_at(base);
        let named = self.at(member);
        if base_type.is_error() || named.ty.is_error() {
            return self.error(span);
        }
        // In `require Self.(Item) impls I;`, the bare `Item` already stands for that of `Self`.
        if let Some((Head::Access(_), &[of, _])) = named.constant.map(|named| self.pool.term(named))
            && self.constant_value(base) == Some(of)
            && self.features().checks_all_requires
        {
            return member;
        }
        let mut bound = member;
        if let Some((&Head::Associated(entity), &[interface])) = named.constant.map(|named| self.pool.term(named)) {
            if !self.function(entity).is_some_and(|function| function.has_self) {
                let facet_type = self.solver.facet_type_of_interface(interface);
                let goal = if self.body.in_requirement { Goal::As } else { Goal::Value };
                let facet = self.convert(base, facet_type, goal, span);
                return match self.constant_value(facet) {
                    Some(ty) => self.impl_member(ty, interface, entity, span),
                    None => {
                        self.unsupported(span, "a member of a facet that is not a constant");
                        self.error(span)
                    }
                };
            }
            bound = self.impl_member(base_type, interface, entity, span);
            if self.type_at(bound).is_error() {
                return bound;
            }
        }
        if let Some(bound) = self.bind_to_object(base, bound, span) {
            return bound;
        }
        if *self.pool.head(base_type) == Head::TupleType {
            return self.tuple_index(base, member, span);
        }
        report!(
            self,
            CompoundMemberAccessDoesNotUseBase,
            span,
            "this member is no field or method, so the object before it has no part to play"
        );
        bound
    }

    /// `t.0`, or `t.(N)` for a constant `N`.
    pub(crate) fn tuple_index(&mut self, base: ExprId, index: ExprId, span: Span) -> ExprId {
        let tuple = self.convert_category(base, Goal::ValueOrRef);
        let ty = self.type_at(tuple);
        let (Head::TupleType, elements) = self.pool.term(ty) else {
            if !ty.is_error() {
                report!(
                    self,
                    TupleIndexOnANonTupleType,
                    span,
                    "`{}` is not a tuple, so it has no numbered elements",
                    self.show(ty)
                );
            }
            return self.error(span);
        };
        let index = match self.at(index).constant {
            Some(_) => self.convert(index, Val::INT_LITERAL, Goal::Value, self.at(index).span),
            None => index,
        };
        let constant = self.constant_value(index);
        match constant.and_then(|index| self.pool.as_int(index)) {
            _ if constant == Some(Val::ERROR) => {}
            None => _ = report!(self, TupleIndexNotConstant, span, "a tuple's index must be a constant"),
            Some(index) => match u32::try_from(index).ok().filter(|&index| (index as usize) < elements.len()) {
                Some(index) => return self.element(tuple, index, elements[index as usize], span),
                None => {
                    _ = report!(
                        self,
                        TupleIndexOutOfBounds,
                        span,
                        "`{}` has no element {}",
                        self.show(ty),
                        carbon_builtins::Abbreviated(index)
                    )
                }
            },
        }
        self.error(span)
    }
}
