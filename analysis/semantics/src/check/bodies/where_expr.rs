//! `where` expressions, and the designators inside them.

use carbon_syntax::ast::{self, NameKind, Requirement};

use super::Checker;
use crate::base::ir::ExprId;
use crate::base::kinds;
use crate::base::pool::{EntityKind, Head, Val};
use crate::base::span::Span;
use crate::check::generics::facet::FacetType;
use crate::check::operations::category::Goal;
use crate::check::recording::facts::Target;

impl<'a> Checker<'_, 'a> {
    /// The type of `.Self`: the extended part of the innermost facet type under construction.
    fn period_self_type(&mut self, span: Span) -> Option<Val> {
        let Some(parts) = self.builder.solver.premises.wheres.last() else {
            report!(
                self,
                NameNotFound,
                span,
                "`.Self` exists only after `where` and in the type of a generic parameter"
            );
            return None;
        };
        Some(if parts.extended.is_empty() {
            Val::TYPE
        } else {
            self.builder.solver.facet_type(FacetType::extending(&parts.extended), span)
        })
    }

    /// `.Self`, or `.Element` for `.Self.Element`.
    pub(super) fn designator(&mut self, written: ast::DesignatorExpr<'a>, span: Span) -> (ExprId, Target) {
        let Some((name, ty)) = written.name().and_then(|name| Some((name, self.period_self_type(span)?))) else {
            return (self.builder.error(span), Target::Expression);
        };
        let period_self = self.builder.constant_of_type(Val::PERIOD_SELF, ty, span);
        if name.kind() == NameKind::SelfType {
            return (period_self, Target::Expression);
        }
        if ty == Val::TYPE {
            report!(self, MemberNameNotFound, span, "`.Self` has no member `{}` here", name.text());
            return (self.builder.error(span), Target::Expression);
        }
        self.member_access(period_self, self.name(name), span)
    }

    /// `I where .T = i32 and .Self impls J`
    pub(super) fn where_expr(&mut self, written: ast::WhereExpr<'a>, span: Span) -> ExprId {
        let base = self.optional_expr(written.base(), span);
        let mut base_type = self.builder.as_type(base);
        if !base_type.is_error() && !self.pool.is_type_of_types(base_type) {
            report!(
                self,
                WhereOnNonFacetType,
                self.builder.at(base).span,
                "`where` constrains a facet type, and `{}` is not one",
                self.show(base_type)
            );
            base_type = Val::ERROR;
        }
        if base_type.is_error() {
            self.pass_over_code();
            return self.builder.error(span);
        }
        let ty = self.constrained(FacetType::of(self.pool, base_type), written.requirements(), span);
        self.builder.constant(ty, span)
    }

    /// The facet type that has the requirements on top of `base`.
    fn constrained(&mut self, base: FacetType, written: impl Iterator<Item = Requirement<'a>>, span: Span) -> Val {
        let is_nested = std::mem::replace(&mut self.builder.body.in_requirement, true);
        self.builder.solver.premises.wheres.push(base);
        let mut is_sound = true;
        for requirement in written {
            let added = match requirement {
                Requirement::Rewrite(rewrite) => self.rewrite_requirement(rewrite),
                Requirement::Impls(impls) => self.impls_requirement(impls),
                Requirement::Equal(equal) => self.equality_requirement(equal),
                Requirement::Error(_) => None,
            };
            is_sound &= added.is_some();
            let parts = self.builder.solver.premises.wheres.pop().unwrap_or_default();
            self.builder.solver.premises.wheres.push(parts.unite(added.unwrap_or_default()));
        }
        let parts = self.builder.solver.premises.wheres.pop().unwrap_or_default();
        self.builder.body.in_requirement = is_nested;
        if is_nested {
            report!(self, NestedWhereInsideWhere, span, "a `where` can't stand inside a requirement of another");
        }
        if is_sound && !is_nested { self.builder.solver.facet_type(parts, span) } else { Val::ERROR }
    }

    /// The value of a requirement's operand, unless it is erroneous or holds a `where` of its own.
    fn requirement_operand(&mut self, value: Val, span: Span) -> Option<Val> {
        let mut has_where = false;
        self.pool.walk(value, &mut |part, head| {
            has_where |= matches!(head, Head::Facet { .. }) && FacetType::of(self.pool, part).has_where();
            !has_where
        });
        if has_where {
            report!(
                self,
                NestedWhereInsideWhere,
                span,
                "`{}` has a `where`, so it can't stand inside a requirement",
                self.show(value)
            );
        }
        (!has_where && !value.is_error()).then_some(value)
    }

    /// `.Element = i32`
    fn rewrite_requirement(&mut self, written: ast::RewriteRequirement<'a>) -> Option<FacetType> {
        let target = written.designator().and_then(|designator| self.rewritten_member(designator));
        let source = self.optional_expr(written.value(), written.range().into());
        let span = self.builder.at(source).span;
        let (&Head::Associated(member), &[interface]) = self.pool.term(target?) else { return None };
        let ty = match self.pool.key(member).kind {
            EntityKind::AssociatedConstant => self.builder.solver.associated_type(Val::PERIOD_SELF, interface, member),
            _ => self.builder.type_at(source),
        };
        // A conversion to a type that is not known yet waits for an impl declaration.
        let converted = match ty {
            _ if self.pool.key(member).kind == EntityKind::Function => source,
            _ if self.builder.type_at(source).is_singleton_type() && !ty.is_concrete() => source,
            _ if ty.is_concrete() && !self.pool.contains(ty, Val::PERIOD_SELF) => {
                self.builder.convert(source, ty, Goal::Value, span)
            }
            _ if self.pool.is_facet_type(ty) => self.builder.convert(source, Val::TYPE, Goal::Value, span),
            _ => self.builder.convert_category(source, Goal::Value),
        };
        let Some(value) = self.builder.constant_value(converted) else {
            report!(self, EvalRequiresConstantValue, span, "the value of an associated constant must be a constant");
            return None;
        };
        let value = self.requirement_operand(value, span)?;
        let rewrite = self.pool.of(Head::Rewrite(member), &[interface, value]);
        Some(FacetType { rewrites: [rewrite].into_iter().collect(), ..FacetType::default() })
    }

    /// What the left side of a rewrite names. Unlike other designators, it is not replaced by its value.
    fn rewritten_member(&mut self, written: ast::DesignatorExpr<'a>) -> Option<Val> {
        let span = written.range().into();
        let name = self.name(written.name()?);
        let ty = self.period_self_type(span)?;
        if ty == Val::TYPE {
            report!(self, QualifiedExprUnsupported, span, "`type` has no members");
            return None;
        }
        let scopes = self.builder.solver.facet_scopes(
            ty,
            Some(Val::PERIOD_SELF),
            kinds::IncompleteTypeInMemberAccessOfFacet,
            span,
        )?;
        let member = self.require_member(&scopes, Some(Val::PERIOD_SELF), ty, name, span)?;
        self.record(|recording| recording.rewritten(written, member));
        let (&Head::Associated(_), &[interface]) = self.pool.term(member.value) else { return None };
        if self.builder.solver.lookup_impl(Val::PERIOD_SELF, interface).is_none() {
            self.builder.solver.report_missing_impl(Val::PERIOD_SELF, interface, span);
            return None;
        }
        Some(member.value)
    }

    /// Checks what follows `impls`.
    pub(super) fn require_facet_type(&mut self, ty: Val, span: Span) -> Option<()> {
        if ty.is_error() || self.pool.is_type_of_types(ty) {
            return Some(());
        }
        report!(self, ImplsOnNonFacetType, span, "`impls` needs a facet type, and `{}` is not one", self.show(ty));
        None
    }

    /// `.Element impls Core.Copy`. One side must mention `.Self`.
    fn impls_requirement(&mut self, written: ast::ImplsRequirement<'a>) -> Option<FacetType> {
        let pool = self.pool;
        let span = Span::from(written.range());
        let [left, right] = [written.lhs(), written.rhs()].map(|side| self.optional_expr(side, span));
        let ty = self.builder.as_type(left);
        let facet_type = self.builder.as_type(right);
        self.require_facet_type(facet_type, self.builder.at(right).span)?;
        let ty = self.requirement_operand(ty, self.builder.at(left).span)?;
        let interfaces =
            FacetType::of(pool, self.requirement_operand(facet_type, self.builder.at(right).span)?).extended;
        if ty == Val::PERIOD_SELF {
            return Some(FacetType { required: interfaces, ..FacetType::default() });
        }
        if !ty.has_period_self() && (interfaces.is_empty() || !interfaces.iter().all(|it| it.has_period_self())) {
            return self.lacks_designator(span);
        }
        let others = interfaces.iter().map(|&interface| pool.of(Head::Requirement, &[ty, interface])).collect();
        Some(FacetType { others, ..FacetType::default() })
    }

    /// `.Element == T`. The compiler records only that there is one.
    fn equality_requirement(&mut self, written: ast::EqualRequirement<'a>) -> Option<FacetType> {
        let span = Span::from(written.range());
        let sides = [written.lhs(), written.rhs()].map(|side| self.optional_expr(side, span));
        let mut has_designator = false;
        for side in sides {
            if let Some(value) = self.builder.constant_value(side) {
                has_designator |= self.requirement_operand(value, self.builder.at(side).span)?.has_period_self();
            }
        }
        if has_designator {
            Some(FacetType { has_equality: true, ..FacetType::default() })
        } else {
            self.lacks_designator(span)
        }
    }

    fn lacks_designator(&mut self, span: Span) -> Option<FacetType> {
        report!(self, WhereWithoutDesignator, span, "this requirement says nothing about `.Self`");
        None
    }
}
