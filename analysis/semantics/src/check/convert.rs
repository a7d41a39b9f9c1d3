//! Conversions of type and of category.

use carbon_diagnostics::Kind;

use super::builder::ExprIds;
use super::complete::Holding;
use super::facet::Unmet;
use super::operator::Operation;
use super::{Checker, FacetType};
use crate::base::ir::{Category, Expr, ExprId, ExprKind};
use crate::base::kinds;
use crate::base::pool::{Head, Name, Val, Vals};
use crate::base::span::Span;

/// What a conversion must give, besides the type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    Value,
    ValueOrRef,
    DurableRef,
    /// The argument of a `ref` parameter, which must say `ref` unless it is `self` or an operand.
    RefParam {
        needs_tag: bool,
    },
    Init,
    As,
    UnsafeAs,
    Discard,
}

impl Goal {
    pub(super) fn is_explicit(self) -> bool {
        matches!(self, Goal::As | Goal::UnsafeAs)
    }

    fn accepts(self, category: Category) -> bool {
        match self {
            Goal::Value => category == Category::Value,
            Goal::ValueOrRef => category == Category::Value || category.is_ref(),
            Goal::DurableRef => category == Category::DurableRef,
            Goal::RefParam { .. } => category.is_ref(),
            Goal::Init => category == Category::Init,
            Goal::As | Goal::UnsafeAs => true,
            Goal::Discard => !matches!(category, Category::Mixed | Category::Init),
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Qualifiers {
    pub is_const: bool,
    pub partial: bool,
    pub maybe_unformed: bool,
}

impl Qualifiers {
    fn without(self, other: Qualifiers) -> Qualifiers {
        Qualifiers {
            is_const: self.is_const && !other.is_const,
            partial: self.partial && !other.partial,
            maybe_unformed: self.maybe_unformed && !other.maybe_unformed,
        }
    }
}

impl Checker<'_> {
    /// Errors are reported at `span`, except those that are about the source alone.
    #[inline]
    pub(super) fn convert(&mut self, source: ExprId, ty: Val, goal: Goal, span: Span) -> ExprId {
        let expr = &self.body.ir[source];
        let is_plain = !matches!(expr.kind, ExprKind::RefTag(_)) && goal != Goal::RefParam { needs_tag: true };
        if expr.ty == ty && is_plain && goal.accepts(expr.category) && *self.pool.head(ty) != Head::Singleton {
            return source;
        }
        self.convert_fully(source, ty, goal, span)
    }

    fn convert_fully(&mut self, mut source: ExprId, ty: Val, goal: Goal, span: Span) -> ExprId {
        self.record_conversion(source, ty, span);
        let expr = self.at(source);
        if expr.ty.is_error() || ty.is_error() || !self.require_value(source) {
            return self.error(expr.span);
        }
        match (expr.kind, goal) {
            (ExprKind::RefTag(inner), Goal::RefParam { .. }) => source = inner,
            (ExprKind::RefTag(_), _) => source = self.without_ref_tag(source),
            (_, Goal::RefParam { needs_tag: true }) => {
                report!(self, RefParamNoRefTag, expr.span, "the argument of a `ref` parameter must be marked `ref`");
            }
            _ => {}
        }
        if expr.ty == ty && goal.accepts(expr.category) {
            return source;
        }
        let mut holding = Holding::Copy;
        if !self.pool.is_type_of_types(ty) {
            let kind = match goal {
                Goal::Value => kinds::IncompleteTypeInValueConversion,
                _ => kinds::IncompleteTypeInConversion,
            };
            match self.require_complete(ty, kind, "the result of this conversion", span) {
                Some(facts) => holding = facts.holding,
                None => return self.error(expr.span),
            }
        }
        if expr.ty != ty || expr.category == Category::Mixed {
            source = match self.convert_by_language(source, ty, goal, span) {
                Some(converted) => converted,
                None => {
                    let converted = self.convert_by_interface(source, ty, goal, span);
                    // `n as i64` is a value, which has no object to change and must be copied to initialize one.
                    let is_value = goal.is_explicit() && matches!(holding, Holding::Empty | Holding::Copy);
                    match self.at(converted).category {
                        Category::Init if is_value => {
                            self.recategorize(converted, ExprKind::ValueOfInit, Category::Value)
                        }
                        _ => converted,
                    }
                }
            };
        }
        self.adjust_category(source, goal, holding, span)
    }

    /// Reports a `ref` where no `ref` parameter takes it, as in `ref n = 1;`.
    pub(super) fn without_ref_tag(&mut self, id: ExprId) -> ExprId {
        let Expr { kind: ExprKind::RefTag(inner), span, .. } = self.at(id) else { return id };
        report!(self, RefTagNoRefParam, span, "`ref` is only for the argument of a `ref` parameter");
        inner
    }

    /// Namespaces, functions and unbound fields are names of things, not values.
    pub(super) fn require_value(&mut self, source: ExprId) -> bool {
        let expr = self.at(source);
        let (Head::Singleton, &[named]) = self.pool.term(expr.ty) else { return true };
        let what = match self.pool.head(named) {
            _ if matches!(expr.kind, ExprKind::BoundMethod { .. }) => return true,
            Head::Namespace(_) => "a namespace",
            &Head::Function(function) if function.is_cpp() => return true,
            &Head::Function(function) if self.pool.key(function).name != Name::Lambda => "a function",
            Head::Field { .. } => "a field with no object",
            _ => return true,
        };
        report!(self, UseOfNonExprAsValue, expr.span, "`{}` is {what}, not a value", self.show(named));
        false
    }

    pub(super) fn convert_category(&mut self, source: ExprId, goal: Goal) -> ExprId {
        let expr = self.at(source);
        self.convert(source, expr.ty, goal, expr.span)
    }

    fn adjust_category(&mut self, mut id: ExprId, goal: Goal, holding: Holding, span: Span) -> ExprId {
        let expr = self.at(id);
        if expr.ty.is_error() || goal.accepts(expr.category) {
            return id;
        }
        if expr.category == Category::Init {
            let is_held_by_value = matches!(holding, Holding::Empty | Holding::Copy);
            match goal {
                Goal::Value | Goal::ValueOrRef | Goal::Discard if is_held_by_value => {
                    return self.recategorize(id, ExprKind::ValueOfInit, Category::Value);
                }
                _ => id = self.materialize(id, Category::EphemeralRef, expr.span),
            }
        }
        match goal {
            _ if goal.accepts(self.at(id).category) => id,
            Goal::DurableRef => {
                report!(
                    self,
                    ConversionFailureNonRefToRef,
                    span,
                    "a durable reference is needed here, such as a variable"
                );
                self.error(expr.span)
            }
            Goal::RefParam { .. } => {
                report!(
                    self,
                    ValueForRefParam,
                    span,
                    "this is a value, which can't be changed through a `ref` parameter"
                );
                self.explain_bare_var_self();
                self.error(expr.span)
            }
            Goal::Init => self.copy(id),
            _ if expr.category == Category::DurableRef
                && let Some(value) = self.value_by_elements(id, span) =>
            {
                value
            }
            _ => {
                // An object that is to be destroyed is no constant, but its value still is.
                let constant = if expr.category == Category::Init { expr.constant } else { self.constant_value(id) };
                self.push(Expr { kind: ExprKind::Load(id), category: Category::Value, constant, ..self.at(id) })
            }
        }
    }

    /// The value of a tuple or struct is read element by element, so after `let old: (i32, i32) = pos;` a change of
    /// `pos` leaves `old` as it was. That of a class or an array goes on referring to the object.
    fn value_by_elements(&mut self, object: ExprId, span: Span) -> Option<ExprId> {
        let ty = self.type_at(object);
        let foundation = match self.pool.head(ty) {
            Head::TupleType | Head::StructType => ty,
            Head::Class(class) if !class.is_in_core() => match self.unqualified(ty, true) {
                (foundation, qualifiers) if qualifiers == Qualifiers::default() => foundation,
                _ => return None,
            },
            _ => return None,
        };
        self.pool.element_types(foundation).filter(|elements| !elements.is_empty())?;
        let plain = self.retype(object, foundation);
        let value = self.convert_aggregate(plain, foundation, Goal::Value).unwrap_or_else(|| self.error(span));
        Some(if self.type_at(value).is_error() { value } else { self.retype(value, ty) })
    }

    /// The same for a tuple or struct inside the value of a class or an array, as in `let old: (i32, i32) = self.pos;`.
    pub(super) fn part_of_value(&mut self, part: ExprId) -> ExprId {
        let expr = self.at(part);
        let count = self.pool.element_types(expr.ty).map_or(0, |elements| elements.len());
        if expr.category != Category::Value || expr.constant.is_some() || count == 0 {
            return part;
        }
        let elements = self.elements_of(part);
        let read = |checker: &mut Self| elements.iter().map(|&it| checker.part_of_value(it)).collect::<ExprIds>();
        let Some(elements) = self.unfolding(count, read) else { return self.error(expr.span) };
        let elements = self.list(&elements);
        self.add(ExprKind::Aggregate(elements), expr.ty, Category::Value, expr.span)
    }

    /// Gives an initializing expression an object to initialize, which the function must destroy.
    pub(super) fn materialize(&mut self, init: ExprId, category: Category, span: Span) -> ExprId {
        let ty = self.type_at(init);
        if ty.is_error() {
            return init;
        }
        if self.body.function.is_some() {
            self.body.objects.push((ty, span));
            self.body.ir.has_errors |= !ty.is_universal() && self.doubts_destructors();
            if self.may_have_destructor(ty) {
                return self.object_to_destroy(init, category, span);
            }
        }
        match category {
            Category::DurableRef => self.add(ExprKind::Storage(init), ty, category, span),
            _ => self.recategorize(init, ExprKind::Storage, category),
        }
    }

    /// Initializes an object from a value or a reference.
    fn copy(&mut self, source: ExprId) -> ExprId {
        let expr = self.at(source);
        let operation = Operation { interface: Name::Copy, function: Name::Op, self_type: expr.ty, argument: None };
        let foundation = match self.pool.head(expr.ty) {
            Head::Singleton if self.is_lambda_type(expr.ty) => {
                let value = self.convert_category(source, Goal::Value);
                return self.recategorize(value, ExprKind::InitFromValue, Category::Init);
            }
            Head::Class(_) if self.scalar_type(expr.ty).is_none() => self.unqualified(expr.ty, true).0,
            _ => expr.ty,
        };
        let describe = |checker: &Self| format!("a value of type `{}` can't be copied", checker.show(expr.ty));
        self.wrapping(kinds::CopyOfUncopyableType, expr.span, describe, |checker| {
            if matches!(checker.pool.head(foundation), Head::TupleType | Head::StructType) {
                let plain = checker.retype(source, foundation);
                let copy = checker.convert_aggregate(plain, foundation, Goal::Init).unwrap_or(plain);
                return checker.retype(copy, expr.ty);
            }
            let copy = checker.apply(operation, &[source], expr.span);
            checker.expect_result(copy, expr.ty, expr.span)
        })
    }

    /// An impl's function may return another type than its interface promises, or return it by reference.
    fn expect_result(&mut self, result: ExprId, ty: Val, span: Span) -> ExprId {
        let expr = self.at(result);
        if expr.ty == ty || expr.ty.is_error() {
            return result;
        }
        self.nested(|checker| checker.convert(result, ty, Goal::Init, span)).unwrap_or_else(|| self.error(span))
    }

    fn convert_by_interface(&mut self, source: ExprId, ty: Val, goal: Goal, span: Span) -> ExprId {
        let from = self.type_at(source);
        if let Some(postponed) = self.postponed_conversion(source, ty, goal, span) {
            return postponed;
        }
        if (from.is_symbolic() || ty.is_symbolic()) && self.is_observed_equal(from, ty) {
            return self.retype(source, ty);
        }
        let (interface, how) = match goal {
            Goal::As => (Name::As, "with `as`"),
            Goal::UnsafeAs => (Name::UnsafeAs, "with `unsafe as`"),
            _ => (Name::ImplicitAs, "implicitly"),
        };
        let operation = Operation { interface, function: Name::Convert, self_type: from, argument: Some(ty) };
        if (self.pool.mentions_cpp(from) || self.pool.mentions_cpp(ty))
            && !self.is_available(operation)
            && let Some(converted) = self.convert_by_cpp(source, ty, goal, span)
        {
            return converted;
        }
        let to_type = self.pool.is_type_of_types(ty);
        let kind: &'static Kind =
            if to_type { kinds::ConversionFailureNonTypeToFacet } else { kinds::ConversionFailure };
        let describe = |checker: &Self| match ty {
            Val::TYPE => format!("a type is needed here, but this is a value of type `{}`", checker.show(from)),
            _ => format!("`{}` can't be converted to `{}` {how}", checker.show(from), checker.show(ty)),
        };
        let Some(function) = self.resolve_or_report(operation, span, Some((kind, &describe))) else {
            let mut stronger = [(Name::As, "as"), (Name::UnsafeAs, "unsafe as")].into_iter();
            let works = |&(other, _): &(Name, _)| self.is_available(Operation { interface: other, ..operation });
            if let Some((_, words)) = stronger.find(works) {
                let note = format!("`{words} {}` converts it explicitly", self.show(ty));
                self.reports.last_mut().map(|report| report.note(note));
            }
            return self.error(span);
        };
        let result = self.call_operator(function, &[source], span);
        if !goal.is_explicit() {
            self.body.ir.implicit_conversions.push((source, result));
        }
        self.expect_result(result, ty, span)
    }

    /// The conversions that need no impl. `None` if none applies.
    fn convert_by_language(&mut self, source: ExprId, ty: Val, goal: Goal, span: Span) -> Option<ExprId> {
        let from = self.type_at(source);
        if self.pool.is_type_of_types(ty) {
            return self.convert_to_facet(source, ty, goal, span);
        }
        // The commonest conversion by far, and never one of the language's own unless to an adapter.
        if from == Val::INT_LITERAL && !goal.is_explicit() && matches!(self.pool.head(ty), Head::Class(_)) {
            return None;
        }
        if from != ty
            && let Some(converted) = self.convert_compatible(source, ty, goal)
        {
            return Some(converted);
        }
        if self.cpp_class(ty).is_some() {
            return None;
        }
        self.convert_aggregate(source, ty, goal).or_else(|| self.convert_pointer(source, ty, goal))
    }

    /// A type without its qualifiers, and with `through_adapters` also without its adapters.
    pub(crate) fn unqualified(&mut self, mut ty: Val, through_adapters: bool) -> (Val, Qualifiers) {
        let mut qualifiers = Qualifiers::default();
        loop {
            let (head, operands) = self.pool.term(ty);
            match head {
                Head::Const => qualifiers.is_const = true,
                Head::Partial => qualifiers.partial = true,
                Head::MaybeUnformed => qualifiers.maybe_unformed = true,
                Head::Class(_) if through_adapters => match self.adapted_by(ty) {
                    Some(adapted) => {
                        ty = adapted;
                        continue;
                    }
                    None => return (ty, qualifiers),
                },
                _ => return (ty, qualifiers),
            }
            ty = operands[0];
        }
    }

    /// The base classes on the way from `derived` to `base`, ending with `base`.
    fn path_to_base(&mut self, mut derived: Val, base: Val) -> Option<Vals> {
        let mut path = Vals::new();
        while derived != base {
            derived = self.base_of(derived)?;
            path.push(derived);
        }
        Some(path)
    }

    fn base_subobject(&mut self, object: ExprId, path: &[Val]) -> ExprId {
        path.iter().fold(object, |base, &ty| {
            let expr = self.at(base);
            self.add(ExprKind::Element { base, index: 0 }, ty, expr.category, expr.span)
        })
    }

    /// Changes of qualifier, conversions to a base class, and with `as`, between adapters.
    fn convert_compatible(&mut self, mut source: ExprId, ty: Val, goal: Goal) -> Option<ExprId> {
        let expr = self.at(source);
        let (from, from_qualifiers) = self.unqualified(expr.ty, goal.is_explicit());
        let (to, to_qualifiers) = self.unqualified(ty, goal.is_explicit());
        let path = self.path_to_base(from, to)?;
        let (added, removed) = (to_qualifiers.without(from_qualifiers), from_qualifiers.without(to_qualifiers));
        let (is_unsafe, is_init) = (goal == Goal::UnsafeAs, expr.category == Category::Init);
        let stays_ref = expr.category.is_ref() && !matches!(goal, Goal::Value | Goal::Init);
        if removed.is_const && stays_ref && !is_unsafe
            || removed.partial && !is_init && !is_unsafe && path.is_empty()
            || removed.maybe_unformed && (!is_unsafe || is_init)
            || added.maybe_unformed && !expr.category.is_ref()
        {
            return None;
        }
        if expr.category == Category::Mixed {
            source = self.convert_category(source, if goal == Goal::Init { goal } else { Goal::Value });
        }
        if !path.is_empty() {
            source = self.convert_category(source, Goal::ValueOrRef);
            source = self.retype(source, from);
            source = self.base_subobject(source, &path);
            // The base of a value is an object to the compiler, so a value can call a `ref self` method that it inherits.
            if self.at(source).category == Category::Value
                && (matches!(goal, Goal::RefParam { .. }) || goal.is_explicit())
            {
                source = self.push(Expr { category: Category::EphemeralRef, ..self.at(source) });
            }
        }
        Some(self.retype(source, ty))
    }

    fn convert_pointer(&mut self, source: ExprId, ty: Val, goal: Goal) -> Option<ExprId> {
        let expr = self.at(source);
        let ((Head::Pointer, &[from_pointee]), (Head::Pointer, &[to_pointee])) =
            (self.pool.term(expr.ty), self.pool.term(ty))
        else {
            return None;
        };
        let (from, from_qualifiers) = self.unqualified(from_pointee, true);
        let (to, to_qualifiers) = self.unqualified(to_pointee, true);
        let path = self.path_to_base(from, to)?;
        let mut removed = from_qualifiers.without(to_qualifiers);
        removed.partial &= path.is_empty();
        if removed != Qualifiers::default() && goal != Goal::UnsafeAs
            || path.is_empty() && from_qualifiers == to_qualifiers
        {
            return None;
        }
        if path.is_empty() {
            return Some(self.retype(source, ty));
        }
        let pointer = self.convert_category(source, Goal::Value);
        let object = self.add(ExprKind::Deref(pointer), from, Category::DurableRef, expr.span);
        let base = self.base_subobject(object, &path);
        Some(self.add(ExprKind::AddressOf(base), ty, Category::Value, expr.span))
    }

    fn convert_to_facet(&mut self, source: ExprId, target: Val, goal: Goal, span: Span) -> Option<ExprId> {
        let expr = self.at(source);
        let constant = self.constant_value(source);
        let ty = match (self.pool.head(expr.ty), constant) {
            (Head::Type | Head::Facet { .. }, Some(ty)) => ty,
            (Head::Type | Head::Facet { .. }, None) => {
                if target != Val::TYPE {
                    self.unsupported(span, "converting a type that is not a constant to a facet type");
                    return Some(self.error(span));
                }
                let value = self.convert_category(source, Goal::Value);
                return Some(self.retype(value, target));
            }
            (Head::TupleType, Some(_)) => {
                let elements = self.elements_of(source);
                let outer = std::mem::replace(&mut self.here, span);
                let types: Option<Vals> = self.unfolding(elements.len(), |checker| {
                    elements.iter().map(|&element| checker.as_type_at(element, span)).collect()
                });
                self.here = outer;
                types.map_or(Val::ERROR, |types| self.pool.of(Head::TupleType, &types))
            }
            (Head::StructType, Some(_)) if expr.ty == Val::EMPTY_STRUCT_TYPE => expr.ty,
            _ => return None,
        };
        let outer = std::mem::replace(&mut self.here, span);
        // Where a requirement spells out the facet type, a `.Self` in it is that of the enclosing `where`.
        let holds_as_written = goal.is_explicit() && self.body.in_requirement && {
            let parts = FacetType::of(self.pool, target);
            !parts.has_where() && parts.extended.iter().all(|&interface| self.lookup_impl(ty, interface).is_some())
        };
        let verdict = if holds_as_written { Ok(()) } else { self.satisfies(ty, target) };
        self.here = outer;
        let Err(unmet) = verdict else { return Some(self.constant_of_type(ty, target, expr.span)) };
        let kind = match unmet {
            Unmet::Undefined(_) => kinds::ImplLookupInUnidentifiedFacetType,
            _ if self.pool.is_facet_type(expr.ty) || self.pool.is_facet_type(self.pool.type_of(ty)) => {
                kinds::ConversionFailureFacetToFacet
            }
            _ => kinds::ConversionFailureTypeToFacet,
        };
        let (shown, wanted, why) = (self.show(ty), self.show(target), self.explain_unmet(unmet));
        let message = format!("`{shown}` does not implement `{wanted}`");
        let report = self.report(kind, span, message);
        if report.message != why {
            report.note(why);
        }
        if let Unmet::Impl(ty, interface) = unmet {
            self.explain_missing_impl(ty, interface);
        }
        Some(self.error(span))
    }

    /// The type that an expression in a type's position stands for.
    pub(super) fn as_type(&mut self, source: ExprId) -> Val {
        self.as_type_at(source, self.at(source).span)
    }

    fn as_type_at(&mut self, source: ExprId, span: Span) -> Val {
        let converted = self.convert(source, Val::TYPE, Goal::Value, span);
        self.constant_value(converted).unwrap_or_else(|| {
            report!(
                self,
                TypeExprEvaluationFailure,
                span,
                "a type must be a constant, and this one is only known at run time"
            );
            Val::ERROR
        })
    }
}
