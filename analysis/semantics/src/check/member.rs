//! Member access: `a.name`, `a.(member)` and `a.0`.

use super::convert::Goal;
use super::impl_lookup::Witness;
use super::lookup::{Found, Scope, ScopeList};
use super::scope::BindingState;
use super::{Checker, FacetType};
use crate::base::entity::{Definition, Impl, Member};
use crate::base::ir::{Category, ExprId, ExprKind};
use crate::base::kinds;
use crate::base::pool::{EntityId, EntityKind, Head, Name, Postponed, Val, Vals};
use crate::base::span::Span;
use crate::check::recording::facts::Target;

impl<'a> Checker<'a> {
    pub(super) fn member_access(&mut self, base: ExprId, name: Name, span: Span) -> (ExprId, Target) {
        self.probe_object(base, name, span);
        let found = self.named_member(base, name, span);
        found.unwrap_or_else(|| (self.error(span), Target::Expression))
    }

    fn named_member(&mut self, base: ExprId, name: Name, span: Span) -> Option<(ExprId, Target)> {
        let (pool, expr) = (self.pool, self.at(base));
        if expr.ty.is_error() {
            return None;
        }
        let constant = self.constant_value(base);
        if expr.ty.is_template() {
            let ty = pool.of(Head::Postponed(Postponed::Member(name)), &[expr.ty]);
            return Some((self.postponed(ty, ty, span), Target::Expression));
        }
        if let Some(constant) = constant.filter(|&it| it.is_template() && self.scope_of(it).is_none()) {
            if self.features().instantiates_templates {
                return None;
            }
            let ty = pool.of(Head::Postponed(Postponed::Member(name)), &[expr.ty, constant]);
            return Some((self.postponed(ty, ty, span), Target::Expression));
        }
        // A known type has its own members as well as those of the facet type that it was bound as.
        let is_own = |ty: Val| pool.is_facet_type(expr.ty) && matches!(pool.head(ty), Head::Class(_));
        let is_own = self.body.has_known_facets
            && constant.is_some_and(|ty| is_own(ty) && self.facet_scopes_with(expr.ty, ty, name, span).is_none());
        if let Some(constant) = constant
            && let Some((scopes, self_type)) =
                self.scopes_of_constant(constant, if is_own { Val::TYPE } else { expr.ty }, span)
        {
            let member = self.require_member(&scopes?, self_type, constant, name, span)?;
            return Some((self.member_of_type(member, self_type, span), Target::Entity(member.entity)));
        }
        if !self.require_value(base) {
            return None;
        }
        self.require_complete(expr.ty, kinds::IncompleteTypeInMemberAccess, "this object", span)?;
        let object = self.convert_category(base, Goal::ValueOrRef);
        let (ty, _) = self.unqualified(expr.ty, false);
        let scopes = match pool.head(ty) {
            _ if self.body.has_known_facets
                && let Some(scopes) = self.scopes_of_known_facet(ty, name, span) =>
            {
                scopes
            }
            Head::Class(_) => self.scope_of(ty).into_iter().collect(),
            Head::StructType if ty == expr.ty => {
                return Some((self.struct_field(object, name, span)?, Target::Expression));
            }
            _ if pool.is_facet_type(pool.type_of(ty)) => {
                self.facet_scopes(pool.type_of(ty), Some(ty), kinds::QualifiedExprInIncompleteFacetTypeScope, span)?
            }
            _ => {
                let report = report!(
                    self,
                    QualifiedExprUnsupported,
                    span,
                    "a value of type `{}` has no members",
                    self.show(expr.ty)
                );
                if *pool.head(ty) == Head::Pointer {
                    report.note("`->` reaches the members of what a pointer points to");
                }
                return None;
            }
        };
        let member = self.require_member(&scopes, Some(ty), ty, name, span)?;
        let named = self.member_of_type(member, Some(ty), span);
        let bound = self.bind_to_object(object, named, span).unwrap_or_else(|| self.after(object, named));
        Some((bound, Target::Entity(member.entity)))
    }

    /// The scopes of a generic binding that stands for `ty`, if they have the member.
    fn scopes_of_known_facet(&mut self, ty: Val, name: Name, span: Span) -> Option<ScopeList<'a>> {
        let bindings = self.scopes.bindings.iter().filter(|it| it.state == BindingState::Constant(ty));
        let facet_types: Vals = bindings.map(|binding| binding.ty).collect();
        facet_types.into_iter().find_map(|facet_type| self.facet_scopes_with(facet_type, ty, name, span))
    }

    fn facet_scopes_with(&mut self, facet_type: Val, ty: Val, name: Name, span: Span) -> Option<ScopeList<'a>> {
        let scopes = self.scopes_of_facet(&FacetType::of(self.pool, facet_type), Some(ty));
        let found = self.silently(|checker| checker.find_member(&scopes, Some(ty), name, span));
        matches!(found, Some(Found::Member(_))).then_some(scopes)
    }

    /// Where the members of a namespace, type or facet are, and the type for which to look up impls. The scopes are
    /// `None` after an error.
    fn scopes_of_constant(
        &mut self,
        constant: Val,
        ty: Val,
        span: Span,
    ) -> Option<(Option<ScopeList<'a>>, Option<Val>)> {
        let pool = self.pool;
        let facet_type = [ty, pool.stored_type(constant)].into_iter().find(|&ty| pool.is_facet_type(ty));
        if let Some(facet_type) = facet_type.filter(|_| pool.is_type_of_types(ty)) {
            let scopes =
                self.facet_scopes(facet_type, Some(constant), kinds::IncompleteTypeInMemberAccessOfFacet, span);
            return Some((scopes, Some(constant)));
        }
        let (constant, _) = self.unqualified(constant, false);
        match pool.head(constant) {
            Head::Namespace(_) => Some((Some(self.scope_of(constant).into_iter().collect()), None)),
            Head::Class(_) => {
                let is_complete = self
                    .require_complete(constant, kinds::QualifiedExprInIncompleteClassScope, "this scope", span)
                    .is_some();
                let scope = self
                    .scope_of(constant)
                    .filter(|scope| is_complete || self.definition_so_far(scope.entity).is_some());
                Some((scope.map(|scope| [scope].into_iter().collect()), Some(constant)))
            }
            Head::Facet { .. } => {
                Some((self.facet_scopes(constant, None, kinds::QualifiedExprInIncompleteFacetTypeScope, span), None))
            }
            _ => None,
        }
    }

    pub(super) fn facet_scopes(
        &mut self,
        facet_type: Val,
        self_type: Option<Val>,
        if_incomplete: &'static carbon_diagnostics::Kind,
        span: Span,
    ) -> Option<ScopeList<'a>> {
        self.require_complete(facet_type, if_incomplete, "this scope", span)?;
        Some(self.scopes_of_facet(&FacetType::of(self.pool, facet_type), self_type))
    }

    /// `owner` is what the scopes belong to, for the message.
    pub(super) fn require_member(
        &mut self,
        scopes: &[Scope<'a>],
        self_type: Option<Val>,
        owner: Val,
        name: Name,
        span: Span,
    ) -> Option<Member> {
        self.probe_members(scopes, self_type, name, span);
        match self.find_member(scopes, self_type, name, span) {
            Found::Member(member) => return Some(member),
            Found::Unknown => return None,
            Found::Nothing if scopes.iter().any(|scope| self.may_be_declared(scope.entity, name)) => return None,
            Found::Nothing => {}
        }
        let pool = self.pool;
        let is_plain = |scope: &Scope<'_>| {
            scope.args.is_empty() && matches!(pool.key(scope.entity).kind, EntityKind::Namespace | EntityKind::Class)
        };
        let kind = match scopes {
            [scope] if is_plain(scope) => kinds::MemberNameNotFoundInInstScope,
            [_] => kinds::MemberNameNotFoundInSpecificScope,
            _ => kinds::MemberNameNotFound,
        };
        let members = || scopes.iter().flat_map(|scope| self.member_names(scope.entity)).map(|name| pool.text(name));
        let suggestion = self.suggestion(pool.text(name), members);
        let message = format!("`{}` has no member `{}`", self.show(owner), pool.text(name));
        self.report(kind, span, message).notes.extend(suggestion);
        None
    }

    fn struct_field(&mut self, object: ExprId, name: Name, span: Span) -> Option<ExprId> {
        let (pool, ty) = (self.pool, self.type_at(object));
        let Some(((_, field_type), index)) = pool.struct_fields(ty).zip(0..).find(|((field, _), _)| *field == name)
        else {
            let suggestion =
                self.suggestion(pool.text(name), || pool.struct_fields(ty).map(|(name, _)| pool.text(name)));
            report!(self, QualifiedExprNameNotFound, span, "`{}` has no field `{}`", self.show(ty), pool.text(name))
                .notes
                .extend(suggestion);
            return None;
        };
        Some(self.element(object, index, field_type, span))
    }

    /// A member as an expression. One of an interface is that of the impl for `self_type`, if there is such a type.
    pub(super) fn member_of_type(&mut self, member: Member, self_type: Option<Val>, span: Span) -> ExprId {
        match (self.pool.term(member.value), self_type) {
            ((&Head::Associated(member), &[interface]), Some(ty)) => self.impl_member(ty, interface, member, span),
            _ => self.member_expr(member, span),
        }
    }

    fn impl_member(&mut self, self_type: Val, interface: Val, member: EntityId, span: Span) -> ExprId {
        let outer = std::mem::replace(&mut self.here, span);
        let value = self.associated_value(self_type, interface, member);
        self.here = outer;
        let Some((value, ty)) = value else {
            self.report_missing_impl(self_type, interface, span);
            return self.error(span);
        };
        self.constant_of_type(value, ty, span)
    }

    /// The value and the type of `self_type.(interface.member)`, or `None` if there is no impl.
    pub(super) fn associated_value(&mut self, self_type: Val, interface: Val, member: EntityId) -> Option<(Val, Val)> {
        let witness = self.lookup_impl(self_type, interface)?;
        if witness == Witness::Unknown {
            return Some((Val::ERROR, Val::ERROR));
        }
        if self.pool.key(member).kind == EntityKind::AssociatedConstant {
            return Some((
                self.access(self_type, interface, member),
                self.associated_type(self_type, interface, member),
            ));
        }
        let function = match witness {
            Witness::Impl { header, args } => self.impl_function(&header, args, member),
            _ => self.pool.of(Head::Function(member), &[self.pool.operands(interface), &[self_type]].concat()),
        };
        Some((function, self.pool.type_of(function)))
    }

    fn impl_function(&mut self, header: &Impl, args: Val, member: EntityId) -> Val {
        match self.definition(header.entity).as_deref() {
            Some(Definition::Impl(functions)) => {
                let function = functions.iter().find(|(declared, _)| *declared == member);
                function.map_or(Val::ERROR, |&(_, function)| self.substitute(function, self.pool.operands(args)))
            }
            _ => self.used_before_set(header.entity, member),
        }
    }

    /// The interface that declares `function`.
    pub(crate) fn interface_of(&self, function: EntityId) -> Option<EntityId> {
        self.pool.key(function).parent.filter(|&parent| self.pool.key(parent).kind == EntityKind::Interface)
    }

    /// Replaces a function of an interface by that of the impl for its `Self`, where that is known. Any other function
    /// stays as it is. `None` if there is no impl.
    pub(crate) fn resolve_interface_function(&mut self, function: Val) -> Option<Val> {
        let pool = self.pool;
        let (&Head::Function(entity), args) = pool.term(function) else { return None };
        let Some(interface) = self.interface_of(entity) else { return Some(function) };
        let (enclosing, own) = args.split_at(pool.key(entity).enclosing_params as usize);
        let (&self_type, interface_args) = enclosing.split_last()?;
        let (resolved, _) =
            self.associated_value(self_type, pool.of(Head::Interface(interface), interface_args), entity)?;
        let (head @ Head::Function(_), enclosing) = pool.term(resolved) else { return None };
        Some(pool.of(head.clone(), &[enclosing, own].concat()))
    }

    /// Binds a field or method to an object. `None` if `member` is neither.
    fn bind_to_object(&mut self, object: ExprId, member: ExprId, span: Span) -> Option<ExprId> {
        let pool = self.pool;
        let expr = self.at(member);
        let named = expr.constant?;
        match pool.term(named) {
            (&Head::Field { entity, .. }, &[_, ty]) if entity.is_cpp() => Some(self.cpp_field(object, ty, span)),
            (&Head::Function(entity), _) if entity.is_cpp() || self.function(entity)?.has_self => {
                Some(self.add(ExprKind::BoundMethod { object, function: named }, expr.ty, Category::Value, span))
            }
            (&Head::Field { entity, index }, &[mut class, mut ty]) => {
                let (_, qualifiers) = self.unqualified(self.type_at(object), false);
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

    pub(super) fn compound_member_access(&mut self, base: ExprId, member: ExprId, span: Span) -> ExprId {
        let (base_type, named) = (self.type_at(base), self.at(member));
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
                let facet_type = self.facet_type_of_interface(interface);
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

    pub(super) fn tuple_index(&mut self, base: ExprId, index: ExprId, span: Span) -> ExprId {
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
