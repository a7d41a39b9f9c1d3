//! Member access: `a.name`, `a.(member)` and `a.0`.

use super::Checker;
use crate::base::entity::Member;
use crate::base::ir::{Category, ExprId, ExprKind};
use crate::base::kinds;
use crate::base::pool::{EntityKind, Head, Name, Postponed, Val, Vals};
use crate::base::span::Span;
use crate::check::env::members::{Scope, ScopeList};
use crate::check::generics::facet::FacetType;
use crate::check::generics::search::{Found, Vantage};
use crate::check::operations::category::Goal;
use crate::check::recording::expectations::fields_of;
use crate::check::recording::facts::{CandidateSource, Candidates, Target};
use crate::check::scopes::BindingState;
use crate::check::solver::checking::Checking;

impl<'a> Checker<'_, 'a> {
    pub(crate) fn member_access(&mut self, base: ExprId, name: Name, span: Span) -> (ExprId, Target) {
        self.probe_object(base, name, span);
        let found = self.named_member(base, name, span);
        found.unwrap_or_else(|| (self.builder.error(span), Target::Expression))
    }

    /// `a.name` looks in `a` if that is a namespace or a type, as in `Point.Make()`, and else in the type of `a`.
    fn named_member(&mut self, base: ExprId, name: Name, span: Span) -> Option<(ExprId, Target)> {
        let pool = self.pool;
        let expr = self.builder.at(base);
        if expr.ty.is_error() {
            return None;
        }
        let constant = self.builder.constant_value(base);
        if expr.ty.is_template() {
            let ty = pool.of(Head::Postponed(Postponed::Member(name)), &[expr.ty]);
            return Some((self.builder.postponed(ty, ty, span), Target::Expression));
        }
        if let Some(constant) = constant.filter(|&it| it.is_template() && self.scope_of(it).is_none()) {
            if self.features().instantiates_templates {
                return None;
            }
            let ty = pool.of(Head::Postponed(Postponed::Member(name)), &[expr.ty, constant]);
            return Some((self.builder.postponed(ty, ty, span), Target::Expression));
        }
        // A known type has its own members as well as those of the facet type that it was bound as.
        let is_own = |ty: Val| pool.is_facet_type(expr.ty) && matches!(pool.head(ty), Head::Class(_));
        let is_own = self.builder.body.has_known_facets
            && constant.is_some_and(|ty| is_own(ty) && self.facet_scopes_with(expr.ty, ty, name, span).is_none());
        if let Some(constant) = constant
            && let Some((scopes, self_type)) =
                self.builder.solver.scopes_of_constant(constant, if is_own { Val::TYPE } else { expr.ty }, span)
        {
            let member = self.require_member(&scopes?, self_type, constant, name, span)?;
            return Some((self.builder.member_of_type(member, self_type, span), Target::Entity(member.entity)));
        }
        if !self.builder.require_value(base) {
            return None;
        }
        self.builder.solver.require_complete(expr.ty, kinds::IncompleteTypeInMemberAccess, "this object", span)?;
        let object = self.builder.convert_category(base, Goal::ValueOrRef);
        let (ty, _) = self.unqualified(expr.ty);
        let scopes = match pool.head(ty) {
            _ if self.builder.body.has_known_facets
                && let Some(scopes) = self.scopes_of_known_facet(ty, name, span) =>
            {
                scopes
            }
            Head::Class(_) => self.scope_of(ty).into_iter().collect(),
            Head::StructType if ty == expr.ty => {
                return Some((self.builder.struct_field(object, name, span)?, Target::Expression));
            }
            _ if pool.is_facet_type(pool.type_of(ty)) => self.builder.solver.facet_scopes(
                pool.type_of(ty),
                Some(ty),
                kinds::QualifiedExprInIncompleteFacetTypeScope,
                span,
            )?,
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
        let named = self.builder.member_of_type(member, Some(ty), span);
        let bound =
            self.builder.bind_to_object(object, named, span).unwrap_or_else(|| self.builder.after(object, named));
        Some((bound, Target::Entity(member.entity)))
    }

    /// The scopes of a generic binding that stands for `ty`, if they have the member.
    fn scopes_of_known_facet(&mut self, ty: Val, name: Name, span: Span) -> Option<ScopeList<'a>> {
        let bindings = self.scopes.bindings.iter().filter(|it| it.state == BindingState::Constant(ty));
        let facet_types: Vals = bindings.map(|binding| binding.ty).collect();
        facet_types.into_iter().find_map(|facet_type| self.facet_scopes_with(facet_type, ty, name, span))
    }

    fn facet_scopes_with(&mut self, facet_type: Val, ty: Val, name: Name, span: Span) -> Option<ScopeList<'a>> {
        let scopes = self.builder.solver.scopes_of_facet(&FacetType::of(self.pool, facet_type), Some(ty));
        let found = self.silently(|checker| checker.find_from_here(&scopes, Some(ty), name, span));
        matches!(found, Some(Found::Member(_))).then_some(scopes)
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
        self.record(|recording| recording.members(scopes, self_type, name, span));
        let found = self.find_from_here(scopes, self_type, name, span);
        self.builder.body.ir.uses_cpp |= scopes.iter().any(|scope| scope.entity.is_cpp());
        match found {
            Found::Member(member) => {
                self.builder.body.ir.uses_cpp |= member.entity.is_cpp();
                return Some(member);
            }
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
        self.report(kind, span, message).suggest(suggestion);
        None
    }

    fn find_from_here(&mut self, scopes: &[Scope<'a>], self_type: Option<Val>, name: Name, span: Span) -> Found {
        let vantage = Vantage { frames: &self.scopes.frames, function: self.builder.body.function.map(|it| it.entity) };
        self.builder.solver.find_member(scopes, self_type, name, vantage, span)
    }

    /// Covers the objects whose members are in no scope: structs, and pointers that lack their `->`.
    fn probe_object(&mut self, object: ExprId, name: Name, span: Span) {
        if self.builder.recorder.as_ref().is_none_or(|recorder| recorder.marker != Some(name)) {
            return;
        }
        let ty = self.builder.type_at(object);
        if *self.pool.head(ty) == Head::StructType {
            let fields = fields_of(self.solver(), ty);
            self.record(|recording| recording.offer(Candidates::new(CandidateSource::Members, fields)));
        } else if let Some(pointee) = self.pointee(ty).filter(|&it| *self.pool.head(it) != Head::Pointer) {
            let target = self.builder.add(ExprKind::Deref(object), pointee, Category::DurableRef, span);
            self.member_access(target, name, span);
            self.record(|recording| recording.reclassify(CandidateSource::MembersOfPointee));
        }
    }
}
