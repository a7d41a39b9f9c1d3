//! Array types, and indexing.

use carbon_builtins::IBig;
use carbon_syntax::ast;

use super::Checker;
use super::convert::Goal;
use super::operator::Operation;
use crate::base::ir::{Category, ExprId, ExprKind};
use crate::base::pool::{Head, Name, Val};
use crate::base::span::Span;

impl<'a> Checker<'a> {
    /// `array(T, N)` is `Core.Array(T, N)` where the `Core` in use has that class, and else the primitive type.
    pub(super) fn array(&mut self, written: ast::ArrayExpr<'a>, span: Span) -> ExprId {
        let element = self.type_expr(written.element_type());
        let length = self.optional_expr(written.length(), span);
        let at_length = self.at(length).span;
        let bound = self.constant_value(length).and_then(|_| {
            let converted = self.convert(length, Val::INT_LITERAL, Goal::Value, at_length);
            self.constant_value(converted)
        });
        let Some(bound) = bound else {
            report!(self, InvalidArrayExpr, at_length, "an array's length must be a constant");
            return self.error(span);
        };
        let primitive = self.array_type(element, bound, at_length);
        let ty = match self.optional_core_value(Name::Array).map(|name| self.pool.head(name)) {
            Some(&Head::GenericName(class)) if !primitive.is_error() => {
                self.pool.of(Head::Class(class), &[element, bound])
            }
            _ => primitive,
        };
        self.constant(ty, span)
    }

    /// The primitive array type.
    pub(super) fn array_type(&mut self, element: Val, bound: Val, span: Span) -> Val {
        match self.pool.as_int(bound) {
            Some(length) if *length < IBig::ZERO => {
                report!(self, ArrayBoundNegative, span, "an array can't have {} elements", self.show(bound));
            }
            Some(length) if u64::try_from(length).is_err() => {
                report!(self, ArrayBoundTooLarge, span, "the array bound {} doesn't fit in 64 bits", self.show(bound));
            }
            _ => return self.pool.of(Head::Array, &[element, bound]),
        }
        Val::ERROR
    }

    pub(super) fn index(&mut self, written: ast::IndexExpr<'a>, span: Span) -> ExprId {
        let base = self.optional_expr(written.object(), span);
        let index = self.optional_expr(written.index(), span);
        let base = self.convert_category(base, Goal::ValueOrRef);
        let (expr, at_index) = (self.at(base), self.at(index).span);
        let Some((element, bound)) = self.pool.array_parts(expr.ty) else {
            return self.index_by_interface([base, index], span);
        };
        let index_type = self.core_type(Name::Int, Some(32), span);
        let index = self.convert(index, index_type, Goal::Value, at_index);
        let position = self.at(index).constant.and_then(|index| self.pool.as_int(index));
        if let (Some(position), Some(length)) = (position, self.pool.as_int(bound))
            && !(&IBig::ZERO..length).contains(&position)
        {
            report!(self, ArrayIndexOutOfBounds, at_index, "`{}` has no element {position}", self.show(expr.ty));
            return self.error(span);
        }
        let base = self.retype(base, self.pool.of(Head::Array, &[element, bound]));
        let result = self.add(ExprKind::Index { base, index }, element, expr.category, span);
        match expr.category {
            Category::DurableRef => result,
            Category::Value => self.part_of_value(result),
            _ => self.convert_category(result, Goal::Value),
        }
    }

    fn index_by_interface(&mut self, operands: [ExprId; 2], span: Span) -> ExprId {
        let [self_type, subscript] = operands.map(|operand| self.type_at(operand));
        let indirect =
            Operation { interface: Name::IndirectIndexWith, function: Name::Ref, self_type, argument: Some(subscript) };
        if self.optional_core_value(indirect.interface).is_some() && self.is_available(indirect) {
            return self.apply(indirect, &operands, span);
        }
        self.binary_operator(Name::IndexWith, Name::At, operands, span)
    }
}
