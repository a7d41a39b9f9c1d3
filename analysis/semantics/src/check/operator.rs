//! Operations that the language hands to interfaces of `Core`, and the other names that it looks up there.

use carbon_diagnostics::Kind;
use carbon_syntax::ast::{ArithmeticOp, ComparisonOp};

use super::lookup::Found;
use super::{Checker, FacetType};
use crate::base::entity::Member;
use crate::base::ir::ExprId;
use crate::base::kinds;
use crate::base::pool::{Head, Name, Val};
use crate::base::span::Span;
use crate::check::declarations::{Answer, Question};

/// The function `self_type.(Core.interface(argument).function)`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Operation {
    pub interface: Name,
    pub function: Name,
    pub self_type: Val,
    pub argument: Option<Val>,
}

#[derive(Clone, Copy)]
pub(super) enum Resolution {
    /// A `Function`, or an error that has been reported.
    Found(Val),
    /// The type doesn't implement this interface.
    Missing(Val),
}

/// The kind and the wording to report in place of a failed lookup.
type Wrapper<'w, 'a> = (&'static Kind, &'w dyn Fn(&Checker<'a>) -> String);

pub(super) fn arithmetic_interface(operator: ArithmeticOp, is_assignment: bool) -> Name {
    let (plain, assignment) = match operator {
        ArithmeticOp::Add => (Name::AddWith, Name::AddAssignWith),
        ArithmeticOp::Sub => (Name::SubWith, Name::SubAssignWith),
        ArithmeticOp::Mul => (Name::MulWith, Name::MulAssignWith),
        ArithmeticOp::Div => (Name::DivWith, Name::DivAssignWith),
        ArithmeticOp::Mod => (Name::ModWith, Name::ModAssignWith),
        ArithmeticOp::BitAnd => (Name::BitAndWith, Name::BitAndAssignWith),
        ArithmeticOp::BitOr => (Name::BitOrWith, Name::BitOrAssignWith),
        ArithmeticOp::BitXor => (Name::BitXorWith, Name::BitXorAssignWith),
        ArithmeticOp::Shl => (Name::LeftShiftWith, Name::LeftShiftAssignWith),
        ArithmeticOp::Shr => (Name::RightShiftWith, Name::RightShiftAssignWith),
    };
    if is_assignment { assignment } else { plain }
}

/// The interface and its function. `<=>` has none yet.
pub(super) fn comparison_function(operator: ComparisonOp) -> Option<(Name, Name)> {
    Some(match operator {
        ComparisonOp::Eq => (Name::EqWith, Name::Equal),
        ComparisonOp::NotEq => (Name::EqWith, Name::NotEqual),
        ComparisonOp::Less => (Name::OrderedWith, Name::Less),
        ComparisonOp::LessEq => (Name::OrderedWith, Name::LessOrEquivalent),
        ComparisonOp::Greater => (Name::OrderedWith, Name::Greater),
        ComparisonOp::GreaterEq => (Name::OrderedWith, Name::GreaterOrEquivalent),
        ComparisonOp::ThreeWay => return None,
    })
}

impl<'a> Checker<'a> {
    /// A name of the `Core` package, whatever the local names are.
    fn core_member(&mut self, name: Name, span: Span) -> Option<Member> {
        let core = self.pool.namespace(None, Name::CorePackage);
        if let Some(member) = self.prelude_member(core, name) {
            return Some(member);
        }
        // What follows depends on this file's imports, so other files can't share it.
        self.taint += u32::from(self.unit.prelude.is_some());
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
    pub(super) fn optional_core_value(&mut self, name: Name) -> Option<Val> {
        let find = |checker: &mut Self| {
            let core = checker.pool.namespace(None, Name::CorePackage);
            let member = match checker.unit.prelude {
                Some(_) => checker.prelude_member(core, name),
                None => checker.own_member(core, name),
            };
            Some(member?.value)
        };
        self.memoized(|memo| &mut memo.optional_names, name, true, find)
    }

    /// `Core.name`, or `Core.name(argument)`.
    pub(super) fn core_value(&mut self, name: Name, argument: Option<Val>, span: Span) -> ExprId {
        let Some(member) = self.core_member(name, span) else { return self.error(span) };
        let named = self.member_expr(member, span);
        let Some(argument) = argument else { return named };
        let argument = self.constant(argument, span);
        self.call(named, &[argument], span)
    }

    /// The type `Core.name`, or `Core.name(width)`.
    pub(super) fn core_type(&mut self, name: Name, width: Option<u64>, span: Span) -> Val {
        self.memoized(
            |memo| &mut memo.core_types,
            (name, width),
            true,
            |checker| {
                let width = width.map(|width| checker.pool.int(width, Val::INT_LITERAL));
                let named = checker.core_value(name, width, span);
                checker.as_type(named)
            },
        )
    }

    /// The facet type `Core.name`, or `Core.name(argument)`.
    pub(super) fn core_facet_type(&mut self, name: Name, argument: Option<Val>, span: Span) -> Val {
        let named = self.core_value(name, argument, span);
        self.as_type(named)
    }

    #[inline]
    fn resolve(&mut self, operation: Operation, span: Span) -> Resolution {
        let is_universal = operation.self_type.is_universal() && operation.argument.is_none_or(Val::is_universal);
        self.memoized(
            |memo| &mut memo.operations,
            operation,
            is_universal,
            |checker| {
                let outer = std::mem::replace(&mut checker.here, span);
                let resolution = checker.compute_resolution(operation, span);
                checker.here = outer;
                resolution
            },
        )
    }

    fn compute_resolution(&mut self, operation: Operation, span: Span) -> Resolution {
        let Operation { interface, function, self_type, argument } = operation;
        if [Some(self_type), argument].into_iter().flatten().any(|ty| ty.is_error() || self.allows_anything(ty)) {
            return Resolution::Found(Val::ERROR);
        }
        let facet_type = self.core_facet_type(interface, argument, span);
        if facet_type.is_error() {
            return Resolution::Found(Val::ERROR);
        }
        let scopes = self.scopes_of_facet(&FacetType::of(self.pool, facet_type), Some(self_type));
        let member = match self.find_member(&scopes, Some(self_type), function, span) {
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

    pub(super) fn is_available(&mut self, operation: Operation) -> bool {
        let resolution = self.silently(|checker| checker.resolve(operation, checker.here));
        matches!(resolution, Some(Resolution::Found(function)) if !function.is_error())
    }

    /// The function that carries out an operation, or `None` after an error.
    #[inline]
    pub(super) fn resolve_or_report(
        &mut self,
        operation: Operation,
        span: Span,
        wrapper: Option<Wrapper<'_, 'a>>,
    ) -> Option<Val> {
        let resolve = |checker: &mut Self| match checker.resolve(operation, span) {
            Resolution::Found(function) => (!function.is_error()).then_some(function),
            Resolution::Missing(interface) => {
                checker.report_missing_impl(operation.self_type, interface, span);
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
    fn suggest_common_type(&mut self, operation: Operation) {
        let (left, Some(right)) = (operation.self_type, operation.argument) else { return };
        let is_literal = [Val::INT_LITERAL, Val::FLOAT_LITERAL].contains(&left);
        let (common, side) = if is_literal { (right, "left") } else { (left, "right") };
        if [left, right].into_iter().all(|ty| self.scalar_type(ty).is_some())
            && self.is_available(Operation { self_type: common, argument: Some(common), ..operation })
        {
            let note = format!("it works if the {side} operand is converted to `{}`", self.show(common));
            self.reports.last_mut().map(|report| report.note(note));
        }
    }

    #[cold]
    pub(super) fn report_missing_impl(&mut self, ty: Val, interface: Val, span: Span) {
        let message = format!("`{}` does not implement `{}`", self.show(ty), self.show(interface));
        self.report(kinds::MissingImplInMemberAccess, span, message);
        self.explain_missing_impl(ty, interface);
    }

    pub(super) fn apply(&mut self, operation: Operation, operands: &[ExprId], span: Span) -> ExprId {
        if operation.argument.into_iter().chain([operation.self_type]).any(|ty| self.cpp_class(ty).is_some()) {
            (self.body.ir.has_errors, self.body.ir.uses_cpp) = (true, true);
            // C++'s operators come first, and need nothing of `Core`.
            if self.optional_core_value(operation.interface).is_none() {
                return self.error(span);
            }
        }
        let reported = self.reports.len();
        if let Some(function) = self.resolve_or_report(operation, span, None) {
            return self.call_operator(function, operands, span);
        }
        if self.reports.len() > reported {
            self.suggest_common_type(operation);
        }
        self.error(span)
    }

    pub(super) fn unary_operator(&mut self, interface: Name, function: Name, operand: ExprId, span: Span) -> ExprId {
        let operation = Operation { interface, function, self_type: self.type_at(operand), argument: None };
        self.apply(operation, &[operand], span)
    }

    pub(super) fn binary_operator(
        &mut self,
        interface: Name,
        function: Name,
        operands: [ExprId; 2],
        span: Span,
    ) -> ExprId {
        let [self_type, argument] = operands.map(|operand| self.type_at(operand));
        self.apply(Operation { interface, function, self_type, argument: Some(argument) }, &operands, span)
    }
}
