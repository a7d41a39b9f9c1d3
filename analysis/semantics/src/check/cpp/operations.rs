//! Conversions, operators and impls of C++ classes. Only Clang could choose among their operators and constructors,
//! so one is taken to exist unless the class plainly has none.

use carbon_cpp::{Access, DeclId, Function, Unit};

use super::overloads::Rank;
use crate::base::ir::{Category, ExprId};
use crate::base::pool::{Head, Name, Val};
use crate::base::span::Span;
use crate::check::env::Env;
use crate::check::operations::Builder;
use crate::check::operations::category::Goal;
use crate::check::solver::Solver;

/// Beside those whose names end in `With`.
const INTERFACES: [&str; 10] = [
    "Copy",
    "Default",
    "Inc",
    "Dec",
    "Negate",
    "BitComplement",
    "Iterate",
    "CppUnsafeDeref",
    "CppRangeForIterate",
    "Ordered",
];

fn constructors(unit: &Unit, class: DeclId) -> impl Iterator<Item = Option<&Function>> {
    let own = unit[class].scope().and_then(|scope| scope.members.get(&unit[class].name));
    let usable = own.into_iter().flatten().map(|&id| &unit[id]).filter(|it| it.access == Access::Public);
    usable.map(|decl| decl.function()).filter(|function| !function.is_some_and(|it| it.is_deleted))
}

impl Env<'_> {
    /// Whether C++ has a say in this interface of `Core`.
    pub(crate) fn is_cpp_query(&self, self_type: Val, interface: Val) -> bool {
        let (head, args) = self.pool.term(interface);
        let is_decided = |name| self.pool.text(name).ends_with("With") || INTERFACES.contains(&self.pool.text(name));
        args.iter().chain([&self_type]).any(|&ty| self.cpp_class(ty).is_some())
            && head.entity().and_then(|interface| self.pool.core_name(interface)).is_some_and(is_decided)
    }

    pub(crate) fn cpp_may_implement(&self, self_type: Val, interface: Val) -> bool {
        let name = self.pool.head(interface).entity().map_or("", |interface| self.pool.entity_name(interface));
        let Some((unit, id)) = self.closed_cpp_class(self_type) else { return true };
        match (name, unit[id].class()) {
            ("Copy" | "Default", Some(class)) if !class.is_complete => false,
            ("Copy", Some(class)) => !class.cannot_be_copied,
            // A protected one serves derived classes.
            ("Default", Some(_)) => {
                unit.lookup(id, &unit[id].name).found.iter().any(|&it| unit[it].function().is_none_or(|it| it.takes(0)))
            }
            _ => true,
        }
    }

    /// `as_base` tells whether the object is part of one of a derived class.
    pub(crate) fn cpp_may_destroy(&self, class: Val, as_base: bool) -> bool {
        let destructor = self.closed_cpp_class(class).and_then(|(unit, id)| Some(unit[id].class()?.destructor));
        destructor.is_none_or(|access| access == Access::Public || as_base && access == Access::Protected)
    }

    /// Of a pointer, or of a `Core.Optional` of one.
    pub(super) fn cpp_pointee(&self, ty: Val) -> Option<Val> {
        match self.pool.term(ty) {
            (Head::Pointer, &[pointee]) => Some(pointee),
            (&Head::Class(class), &[inner]) if self.pool.core_name(class) == Some(Name::Optional) => {
                self.cpp_pointee(inner)
            }
            _ => None,
        }
    }
}

impl Solver<'_> {
    /// One of several bases, or an instance of a template under another spelling. Also within pointers and the like.
    fn may_be_same_object(&mut self, from: Val, to: Val) -> bool {
        let is_open = |solver: &Self, ty| {
            let mut is_open = false;
            solver.pool.walk(ty, &mut |part, _| {
                is_open |= solver.cpp_class(part).is_some() && solver.closed_cpp_class(part).is_none();
                !is_open
            });
            is_open
        };
        let (mut derived, base) = (self.innermost_pointee(from), self.innermost_pointee(to));
        while let Some(next) = self.base_of(derived).filter(|_| self.cpp_class(derived).is_none()) {
            derived = next;
        }
        let is_among_bases = match (self.closed_cpp_class(derived), self.closed_cpp_class(base)) {
            (Some((unit, derived)), Some((_, base))) => unit.scopes_from(derived)[1..].iter().any(|it| it.0 == base),
            (None, Some(_)) => self.cpp_class(derived).is_some(),
            _ => false,
        };
        is_among_bases || is_open(self, from) && is_open(self, to)
    }

    fn innermost_pointee(&mut self, ty: Val) -> Val {
        let (ty, _) = self.unqualified(ty);
        self.cpp_pointee(ty).map_or(ty, |pointee| self.unqualified(pointee).0)
    }
}

impl Builder<'_, '_> {
    /// A conversion that C++ may be able to make. `None` leaves it to Carbon's rules.
    pub(crate) fn convert_by_cpp(&mut self, source: ExprId, ty: Val, goal: Goal, span: Span) -> Option<ExprId> {
        let from = self.type_at(source);
        let category = match goal {
            _ if self.solver.may_be_same_object(from, ty) => {
                let source = self.convert_category(source, if goal == Goal::Init { goal } else { Goal::ValueOrRef });
                self.at(source).category
            }
            _ if self.cpp_may_convert(source, ty, matches!(goal, Goal::As | Goal::UnsafeAs)) => Category::Init,
            _ => return None,
        };
        Some(self.opaque_cpp(ty, category, span))
    }

    /// By a constructor or a conversion function.
    pub(super) fn cpp_may_convert(&mut self, source: ExprId, ty: Val, is_explicit: bool) -> bool {
        let from = self.type_at(source);
        let is_allowed = |function: &Function| is_explicit || !function.is_explicit;
        if self.cpp_class(from).is_some() {
            let Some((unit, id)) = self.closed_cpp_class(from) else { return true };
            let classes = unit.scopes_from(id).into_iter().filter_map(|(id, _)| unit[id].class());
            let mut conversions = classes.flat_map(|class| &class.conversions).map(|&id| &unit[id]);
            let object = self.at(source);
            let suits =
                |it: &Function| !it.is_deleted && is_allowed(it) && super::overloads::receives(self.pool, it, object);
            let is_opaque_enum = unit[id].class().is_none() && is_explicit && self.solver.adapted_by(from).is_none();
            if is_opaque_enum || conversions.any(|it| it.access == Access::Public && it.function().is_none_or(suits)) {
                return true;
            }
        }
        if self.cpp_class(ty).is_none() {
            return false;
        }
        let Some((unit, id)) = self.closed_cpp_class(ty) else { return true };
        let Some(class) = unit[id].class() else { return is_explicit && self.solver.adapted_by(ty).is_none() };
        match self.pool.head(from) {
            Head::StructType => !class.has_constructors,
            Head::TupleType => class.has_constructors,
            _ => constructors(unit, id).any(|constructor| {
                let Some(it) = constructor else { return true };
                let first = it.parameters.first().map(|parameter| &parameter.ty);
                is_allowed(it)
                    && it.takes(1)
                    && first.is_none_or(|ty| self.cpp_rank(unit, source, ty, false) != Rank::None)
            }),
        }
    }
}
