//! Whether a type is complete, and what follows for how its values are held.

use carbon_builtins::ScalarType;
use carbon_diagnostics::Kind;

use super::facet::FacetType;
use crate::base::entity::{Definition, Inheritance};
use crate::base::kinds;
use crate::base::pool::{EntityId, Head, Val};
use crate::base::span::Span;
use crate::check::env::Env;
use crate::check::solver::Solver;
use crate::check::solver::checking::Checking;
use crate::check::solver::memo::Remembering;

/// How a value of a type relates to an object of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Holding {
    /// There is nothing to hold.
    Empty,
    /// A value is a copy of the object.
    Copy,
    /// A value refers to an object, or to the values of its elements.
    Indirect,
    /// It depends on a generic parameter.
    Dependent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TypeFacts {
    pub holding: Holding,
    /// An abstract class that the type is or contains.
    pub abstract_class: Option<EntityId>,
}

impl Holding {
    /// Whether a value stays as it is when the object that it was read from changes.
    pub(crate) fn is_copy(self) -> bool {
        matches!(self, Holding::Empty | Holding::Copy)
    }
}

impl From<Holding> for TypeFacts {
    fn from(holding: Holding) -> Self {
        TypeFacts { holding, abstract_class: None }
    }
}

impl Solver<'_> {
    /// Reports an incomplete type as `kind`. The `role` says what has the type, as in "a parameter".
    #[inline]
    pub(crate) fn require_complete(
        &mut self,
        ty: Val,
        kind: &'static Kind,
        role: &str,
        span: Span,
    ) -> Option<TypeFacts> {
        if ty.is_symbolic() {
            self.obligations.demand_complete(ty);
        }
        let describe = |env: &Env<'_>| format!("{role} has the incomplete type `{}`", env.show(ty));
        self.wrapping(kind, span, describe, |solver| solver.type_facts(ty))
    }

    /// Like `require_complete`, and reports an abstract type as `abstract_kind`.
    pub(crate) fn require_concrete(
        &mut self,
        ty: Val,
        [incomplete_kind, abstract_kind]: [&'static Kind; 2],
        role: &str,
        span: Span,
    ) -> bool {
        self.require_complete(ty, incomplete_kind, role, span)
            .is_some_and(|facts| self.require_not_abstract(ty, facts, abstract_kind, role, span))
    }

    pub(crate) fn require_not_abstract(
        &mut self,
        ty: Val,
        facts: TypeFacts,
        kind: &'static Kind,
        role: &str,
        span: Span,
    ) -> bool {
        if let Some(class) = facts.abstract_class {
            let message = format!("{role} has the abstract type `{}`", self.show(ty));
            self.report(kind, span, message).label(class, "this class is abstract");
        }
        facts.abstract_class.is_none()
    }

    /// Gives `None` for an incomplete type, and reports the cause for the caller to reword.
    #[inline]
    pub(crate) fn type_facts(&mut self, ty: Val) -> Option<TypeFacts> {
        self.memoized(
            |memo| &mut memo.facts,
            ty,
            ty.is_universal(),
            |solver| solver.nested(|solver| solver.compute_facts(ty)).flatten(),
        )
    }

    /// How the values of a type are held, if it is complete. Lowering and the analysis of values also go by this.
    pub(crate) fn holding(&mut self, ty: Val) -> Option<Holding> {
        Some(self.silently(|solver| solver.type_facts(ty))??.holding)
    }

    fn compute_facts(&mut self, ty: Val) -> Option<TypeFacts> {
        let (head, operands) = self.pool.term(ty);
        let holding = match *head {
            Head::Const => return self.type_facts(operands[0]),
            Head::Partial => self.type_facts(operands[0])?.holding,
            Head::MaybeUnformed => match self.type_facts(operands[0])?.holding {
                // A value must keep every bit of the object, formed or not, and that of a `bool` keeps one.
                _ if self.scalar_type(operands[0]) == Some(ScalarType::Bool) => Holding::Indirect,
                holding => holding,
            },
            Head::Array => {
                self.type_facts(operands[0])?;
                Holding::Indirect
            }
            Head::TupleType | Head::StructType => {
                let mut facts = TypeFacts::from(Holding::Empty);
                for (position, element) in self.pool.element_types(ty)?.into_iter().enumerate() {
                    let element = self.type_facts(element)?;
                    facts.abstract_class = facts.abstract_class.or(element.abstract_class);
                    facts.holding = if position == 0 { element.holding } else { Holding::Indirect };
                }
                return Some(facts);
            }
            Head::Class(class) => return self.class_facts(ty, class),
            Head::Facet { .. } => {
                for interface in FacetType::of(self.pool, ty).extended {
                    self.complete_interface(interface)?;
                }
                Holding::Copy
            }
            Head::Singleton => Holding::Empty,
            _ if head.is_opaque() => Holding::Dependent,
            _ => Holding::Copy,
        };
        Some(holding.into())
    }

    /// `class C;` is incomplete. So is `Box(C)`, if it has a field of type `C`.
    fn class_facts(&mut self, ty: Val, class: EntityId) -> Option<TypeFacts> {
        let Some(definition) = self.class_definition(class) else {
            self.report_undefined(class);
            return None;
        };
        let first = self.reports.mark();
        let mut facts = TypeFacts::from(Holding::Indirect);
        if let Some(adapted) = self.adapted_by(ty) {
            facts.holding = self.type_facts(adapted)?.holding;
        }
        // Where there are no arguments, the definition has checked the fields.
        if !self.pool.operands(ty).is_empty() {
            for field in self.field_types(ty)? {
                self.type_facts(field)?;
            }
        }
        facts.abstract_class = (definition.inheritance == Inheritance::Abstract).then_some(class);
        (!self.reports.any_since(first)).then_some(facts)
    }

    fn complete_interface(&mut self, interface: Val) -> Option<()> {
        let (head, args) = self.pool.term(interface);
        let entity = head.entity()?;
        let definition = self.definition(entity);
        let Some(Definition::Interface(definition)) = definition.as_deref() else {
            self.report_undefined(entity);
            return None;
        };
        let first = self.reports.mark();
        if !args.is_empty() {
            for require in definition.requires.iter().filter(|require| require.extend) {
                let extended = self.substitute(require.facet_type, args);
                self.type_facts(extended)?;
            }
        }
        (!self.reports.any_since(first)).then_some(())
    }

    fn report_undefined(&mut self, entity: EntityId) {
        let name = self.pool.show_entity(entity);
        let message = if self.open_definition(entity).is_some() {
            format!("`{name}` is incomplete until the end of its definition")
        } else {
            format!("`{name}` is declared, but not defined before this point")
        };
        self.report(kinds::IncompleteTypeInConversion, self.here(), message).label(entity, "its declaration");
    }
}
