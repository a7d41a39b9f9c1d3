//! The names that the language looks up in `Core`, and the functions that carry out its operations.

use std::hash::{Hash, Hasher};

use carbon_diagnostics::Kind;

use super::facet::FacetType;
use super::search::{Found, Vantage};
use crate::base::entity::Member;
use crate::base::kinds;
use crate::base::pool::{Head, Name, Val};
use crate::base::span::Span;
use crate::check::env::Env;
use crate::check::env::declarations::{Answer, Question};
use crate::check::solver::Solver;
use crate::check::solver::checking::Checking;
use crate::check::solver::memo::Remembering;

/// The function `self_type.(Core.interface(argument).function)`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Operation {
    pub interface: Name,
    pub function: Name,
    pub self_type: Val,
    pub argument: Option<Val>,
}

impl Operation {
    /// It mentions nothing outside `Core`.
    pub fn is_universal(self) -> bool {
        self.self_type.is_universal() && self.argument.is_none_or(Val::is_universal)
    }
}

/// Few interfaces have several functions, and each field that is hashed delays every operator.
impl Hash for Operation {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.interface, self.self_type, self.argument.unwrap_or(Val::ERROR)).hash(hasher);
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Resolution {
    /// A `Function`, or an error that has been reported.
    Found(Val),
    /// The type doesn't implement this interface.
    Missing(Val),
}

/// The kind and the wording to report in place of a failed lookup.
type Wrapper<'w, 'a> = (&'static Kind, &'w dyn Fn(&Env<'a>) -> String);

impl<'a> Solver<'a> {
    /// A name of the `Core` package, whatever the local names are.
    pub(crate) fn core_member(&mut self, name: Name, span: Span) -> Option<Member> {
        let core = self.pool.namespace(None, Name::CorePackage);
        if let Some(member) = self.prelude_member(core, name) {
            return Some(member);
        }
        // What follows depends on this file's imports, so other files can't share it.
        if self.unit.prelude.is_some() {
            self.reports.taint();
        }
        let text = self.pool.text(name);
        if self.unit.root != core
            && self.ask(self.file, Question::Member(self.unit.root, Name::CorePackage)) == Answer::No
        {
            report!(self, CoreNotFound, span, "this needs `Core.{text}`, but the package `Core` is not imported");
            return None;
        }
        match self.ask(self.file, Question::Member(core, name)) {
            Answer::Member(member) | Answer::Ambiguous(member, ..) => return Some(member),
            _ if self.is_unknown(core) || self.may_be_declared(core, name) => {}
            _ => _ = report!(self, CoreNameNotFound, span, "this needs `Core.{text}`, which is not declared"),
        }
        None
    }

    /// The value of a name that only some versions of `Core` declare.
    pub(crate) fn optional_core_value(&mut self, name: Name) -> Option<Val> {
        let find = |solver: &mut Self| {
            let core = solver.pool.namespace(None, Name::CorePackage);
            let member = match solver.unit.prelude {
                Some(_) => solver.prelude_member(core, name),
                None => solver.own_member(core, name),
            };
            Some(member?.value)
        };
        self.memoized(|memo| &mut memo.optional_names, name, true, find)
    }

    /// The type `Core.name`, or `Core.name(width)`.
    pub(crate) fn core_type(&mut self, name: Name, width: Option<u64>, span: Span) -> Val {
        self.memoized(
            |memo| &mut memo.core_types,
            (name, width),
            true,
            |solver| {
                let width = width.map(|width| solver.pool.int(width, Val::INT_LITERAL));
                solver.core_type_with(name, width, span)
            },
        )
    }

    /// The type or facet type `Core.name`, or `Core.name(argument)`.
    pub(crate) fn core_type_with(&mut self, name: Name, argument: Option<Val>, span: Span) -> Val {
        self.scratch(|builder| {
            let named = builder.core_value(name, argument, span);
            builder.as_type(named)
        })
    }

    #[inline]
    fn resolve(&mut self, operation: Operation, span: Span) -> Resolution {
        self.memoized(
            |memo| &mut memo.operations,
            operation,
            operation.is_universal(),
            |solver| {
                let outer = solver.set_here(span);
                let resolution = solver.compute_resolution(operation, span);
                solver.set_here(outer);
                resolution
            },
        )
    }

    /// Looks up `Core.AddWith(B).Op` for the type `A`.
    fn compute_resolution(&mut self, operation: Operation, span: Span) -> Resolution {
        let Operation { interface, function, self_type, argument } = operation;
        if [Some(self_type), argument].into_iter().flatten().any(|ty| ty.is_error() || self.allows_anything(ty)) {
            return Resolution::Found(Val::ERROR);
        }
        let facet_type = self.core_type_with(interface, argument, span);
        if facet_type.is_error() {
            return Resolution::Found(Val::ERROR);
        }
        let scopes = self.scopes_of_facet(&FacetType::of(self.pool, facet_type), Some(self_type));
        let member = match self.find_member(&scopes, Some(self_type), function, Vantage::default(), span) {
            Found::Member(member) => member,
            Found::Unknown => return Resolution::Found(Val::ERROR),
            Found::Nothing if scopes.iter().any(|it| self.may_be_declared(it.entity, function)) => {
                return Resolution::Found(Val::ERROR);
            }
            Found::Nothing => {
                report!(
                    self,
                    MemberNameNotFoundInSpecificScope,
                    span,
                    "`{}` has no member `{}`",
                    self.show(facet_type),
                    self.pool.text(function)
                );
                return Resolution::Found(Val::ERROR);
            }
        };
        let (&Head::Associated(member), &[interface]) = self.pool.term(member.value) else {
            return Resolution::Found(member.value);
        };
        match self.associated_value(self_type, interface, member) {
            Some((function, _)) => Resolution::Found(function),
            None => Resolution::Missing(interface),
        }
    }

    pub(crate) fn is_available(&mut self, operation: Operation) -> bool {
        let resolution = self.silently(|solver| solver.resolve(operation, solver.here()));
        matches!(resolution, Some(Resolution::Found(function)) if !function.is_error())
    }

    /// The function that carries out an operation, or `None` after an error.
    #[inline]
    pub(crate) fn resolve_or_report(
        &mut self,
        operation: Operation,
        span: Span,
        wrapper: Option<Wrapper<'_, 'a>>,
    ) -> Option<Val> {
        let resolve = |solver: &mut Self| match solver.resolve(operation, span) {
            Resolution::Found(function) => (!function.is_error()).then_some(function),
            Resolution::Missing(interface) => {
                solver.report_missing_impl(operation.self_type, interface, span);
                None
            }
        };
        match wrapper {
            Some((kind, describe)) => self.wrapping(kind, span, describe, resolve),
            None => resolve(self),
        }
    }

    /// `Core` has few operators for numbers of two types, and none for a float and a literal.
    #[cold]
    pub(crate) fn suggest_common_type(&mut self, operation: Operation) {
        let (left, Some(right)) = (operation.self_type, operation.argument) else { return };
        let is_literal = [Val::INT_LITERAL, Val::FLOAT_LITERAL].contains(&left);
        let (common, side) = if is_literal { (right, "left") } else { (left, "right") };
        if [left, right].into_iter().all(|ty| self.scalar_type(ty).is_some())
            && self.is_available(Operation { self_type: common, argument: Some(common), ..operation })
        {
            let note = format!("it works if the {side} operand is converted to `{}`", self.show(common));
            self.reports.note_latest(note);
        }
    }

    #[cold]
    pub(crate) fn report_missing_impl(&mut self, ty: Val, interface: Val, span: Span) {
        let message = format!("`{}` does not implement `{}`", self.show(ty), self.show(interface));
        self.report(kinds::MissingImplInMemberAccess, span, message);
        self.explain_missing_impl(ty, interface);
    }
}
