//! The Carbon types that stand for those of C++.

use std::sync::Arc;

use carbon_cpp::{DeclId, ScopeKind, Type, Unit};

use crate::base::cpp;
use crate::base::db::{Db, File};
use crate::base::entity::{ClassDefinition, Definition, Inheritance};
use crate::base::ir::ExprId;
use crate::base::pool::{EntityId, Head, Name, Val, Vals};
use crate::check::bodies::Checker;
use crate::check::env::Env;
use crate::check::operations::Builder;
use crate::check::solver::Solver;
use crate::check::solver::checking::Checking;

/// It has no fields, because its layout is C++'s affair. `None` for a class that is only declared.
#[salsa::tracked]
pub(crate) fn cpp_class_definition(db: &dyn Db, file: File, class: EntityId) -> Option<Arc<Definition>> {
    // The file's own declaration pass may be the one that asks, and this checker needs nothing of it.
    let mut checker = Solver::new(Env::before_file(db, file));
    let mut definition = ClassDefinition { inheritance: Inheritance::Base, ..ClassDefinition::default() };
    if let Some((unit, id)) = checker.cpp_scope(class) {
        let scope = unit[id].scope()?;
        match &scope.kind {
            ScopeKind::Class(class) if !class.is_complete && !unit.is_partial => return None,
            ScopeKind::Class(class) => {
                definition.inheritance = match (class.is_final, class.is_abstract) {
                    (true, _) => Inheritance::Final,
                    (_, true) => Inheritance::Abstract,
                    _ => Inheritance::Base,
                };
                // Conversions to the others are let through one by one.
                let sole_base = Some(&scope.extends[..]).filter(|bases| bases.len() == 1 && !scope.is_open);
                definition.base = sole_base.map(|bases| checker.cpp_type(unit, &Type::Named(bases[0])));
            }
            ScopeKind::Enum { underlying } => {
                definition.inheritance = Inheritance::Final;
                let integer = match *underlying {
                    Type::SecondInt { is_signed, bits } => Type::Int { is_signed, bits },
                    Type::Bool | Type::Char => Type::Unknown,
                    ref other => other.clone(),
                };
                definition.adapted = Some(checker.cpp_type(unit, &integer)).filter(|ty| !ty.is_error());
            }
            ScopeKind::Namespace | ScopeKind::ClassTemplate => {}
        }
    }
    Some(Arc::new(Definition::Class(definition)))
}

impl<'a> Env<'a> {
    /// The C++ class or enum that a type is, qualifiers aside.
    pub(crate) fn cpp_class(&self, ty: Val) -> Option<EntityId> {
        match self.pool.term(ty) {
            _ if ty.is_universal() => None,
            (Head::Const | Head::Partial | Head::MaybeUnformed, &[inner]) => self.cpp_class(inner),
            (&Head::Class(class), _) => class.is_cpp().then_some(class),
            _ => None,
        }
    }

    /// Like [`Self::cpp_class`], if all of it is known.
    pub(super) fn closed_cpp_class(&self, ty: Val) -> Option<(&'a Unit, DeclId)> {
        self.cpp_scope(self.cpp_class(ty)?).filter(|&(unit, id)| !unit.is_open(id) && !unit.is_partial)
    }
}

impl Solver<'_> {
    /// Erroneous, with no report, for one that is unknown or that the `Core` in use has nothing for.
    pub(super) fn cpp_type(&mut self, unit: &Unit, ty: &Type) -> Val {
        self.silently(|solver| solver.map_cpp_type(unit, ty)).unwrap_or(Val::ERROR)
    }

    /// That of a variable or field.
    pub(super) fn cpp_object_type(&mut self, unit: &Unit, ty: &Type) -> Val {
        let Type::Reference { to, .. } = ty else { return self.cpp_type(unit, ty) };
        self.cpp_type(unit, &Type::Const(Box::new(Type::Pointer { to: to.clone(), is_nullable: false })))
    }

    fn map_cpp_type(&mut self, unit: &Unit, ty: &Type) -> Val {
        let (pool, span) = (self.pool, self.here());
        match *ty {
            Type::Unknown | Type::Unsupported | Type::Reference { .. } => Val::ERROR,
            Type::Void => self.compatibility_type("VoidBase"),
            Type::NullPointer => self.compatibility_type("NullptrT"),
            Type::Bool => self.core_type(Name::Bool, None, span),
            Type::Char => self.core_type(Name::Char, None, span),
            Type::StringView => self.core_type(Name::String, None, span),
            Type::Int { is_signed, bits } => {
                self.core_type(if is_signed { Name::Int } else { Name::UInt }, Some(bits.into()), span)
            }
            Type::Float { bits } => self.core_type(Name::Float, Some(bits.into()), span),
            Type::SecondInt { is_signed, bits } => self.compatibility_type(&format!(
                "{}{}",
                if is_signed { "" } else { "U" },
                if bits == 32 { "Long32" } else { "LongLong64" }
            )),
            Type::Const(ref inner) => pool.const_of(self.map_cpp_type(unit, inner)),
            Type::Array(ref element, length) => {
                let (element, length) = (self.map_cpp_type(unit, element), pool.int(length, Val::INT_LITERAL));
                let head = self.optional_core_value(Name::Array).and_then(|name| pool.head(name).entity());
                pool.of(head.map_or(Head::Array, Head::Class), &[element, length])
            }
            Type::Pointer { ref to, is_nullable } => match pool.of(Head::Pointer, &[self.map_cpp_type(unit, to)]) {
                pointer if pointer.is_error() || !is_nullable => pointer,
                pointer => self.core_type_with(Name::Optional, Some(pointer), span),
            },
            Type::Named(id) => pool.of(Head::Class(cpp::entity_of_scope(pool, unit, id)), &[]),
        }
    }

    fn compatibility_type(&mut self, name: &str) -> Val {
        let span = self.here();
        let mut scratch = Checker::new(self, None);
        let namespace = scratch.builder.core_value(Name::CppCompat, None, span);
        let (named, _) = scratch.member_access(namespace, scratch.pool.name(name), span);
        scratch.builder.as_type(named)
    }

    /// Whether it is a C++ class, or has one among its bases.
    pub(crate) fn derives_from_cpp(&mut self, class: Option<Val>) -> bool {
        let classes: Vec<_> = std::iter::successors(class, |&class| self.base_of(class)).collect();
        classes.into_iter().any(|class| self.cpp_class(class).is_some())
    }
}

impl Builder<'_, '_> {
    /// Only Clang could check the arguments of a class template, or tell what the instance holds.
    pub(crate) fn cpp_instance(&mut self, template: EntityId, args: &[ExprId]) -> Val {
        let constants: Option<Vals> = args.iter().map(|&arg| self.constant_value(arg)).collect();
        constants.map_or(Val::ERROR, |constants| self.pool.of(Head::Class(template), &constants))
    }
}
