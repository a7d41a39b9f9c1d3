//! Operations that the language hands to interfaces of `Core`: `a + b` is `a.(Core.AddWith(B).Op)(b)`.

use super::Builder;
use crate::base::ir::ExprId;
use crate::base::pool::{Name, Val};
use crate::base::span::Span;
use crate::check::cpp;
use crate::check::generics::core::Operation;
use crate::check::solver::checking::Checking;

impl Builder<'_, '_> {
    /// `Core.name`, or `Core.name(argument)`.
    pub(crate) fn core_value(&mut self, name: Name, argument: Option<Val>, span: Span) -> ExprId {
        let Some(member) = self.solver.core_member(name, span) else { return self.error(span) };
        let named = self.member_expr(member, span);
        let Some(argument) = argument else { return named };
        let argument = self.constant(argument, span);
        self.call(named, &[argument], span)
    }

    /// Calls the function of an operation, or reports that the type has none.
    pub(crate) fn apply(&mut self, operation: Operation, operands: &[ExprId], span: Span) -> ExprId {
        if !operation.is_universal()
            && let Some(function) = cpp::operator(self, operation, operands, span)
        {
            return self.call_operator(function, operands, span);
        }
        let reported = self.reports().mark();
        if let Some(function) = self.solver.resolve_or_report(operation, span, None) {
            return self.call_operator(function, operands, span);
        }
        if self.reports().any_since(reported) {
            self.solver.suggest_common_type(operation);
        }
        self.error(span)
    }

    pub(crate) fn unary_operator(&mut self, interface: Name, function: Name, operand: ExprId, span: Span) -> ExprId {
        let operation = Operation { interface, function, self_type: self.type_at(operand), argument: None };
        self.apply_to_one(operation, operand, span)
    }

    pub(super) fn apply_to_one(&mut self, operation: Operation, operand: ExprId, span: Span) -> ExprId {
        self.apply_primitive(operation, [operand], span).unwrap_or_else(|| self.apply(operation, &[operand], span))
    }

    pub(crate) fn binary_operator(
        &mut self,
        interface: Name,
        function: Name,
        operands: [ExprId; 2],
        span: Span,
    ) -> ExprId {
        let [self_type, argument] = operands.map(|operand| self.type_at(operand));
        let operation = Operation { interface, function, self_type, argument: Some(argument) };
        self.apply_primitive(operation, operands, span).unwrap_or_else(|| self.apply(operation, &operands, span))
    }

    /// `a[i]` is `a.(Core.IndexWith(I).At)(i)`, unless the type can give a reference to the element.
    pub(crate) fn index_by_interface(&mut self, operands: [ExprId; 2], span: Span) -> ExprId {
        let [self_type, subscript] = operands.map(|operand| self.type_at(operand));
        let indirect =
            Operation { interface: Name::IndirectIndexWith, function: Name::Ref, self_type, argument: Some(subscript) };
        if self.solver.optional_core_value(indirect.interface).is_some() && self.solver.is_available(indirect) {
            return self.apply(indirect, &operands, span);
        }
        self.binary_operator(Name::IndexWith, Name::At, operands, span)
    }
}
