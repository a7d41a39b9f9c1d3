//! Array types, and indexing.

use carbon_builtins::IBig;
use carbon_syntax::ast;

use super::Checker;
use crate::base::ir::{Category, ExprId, ExprKind};
use crate::base::pool::{Head, Name, Val};
use crate::base::span::Span;
use crate::check::operations::category::Goal;

impl<'a> Checker<'_, 'a> {
    /// `array(T, N)`
    pub(super) fn array(&mut self, written: ast::ArrayExpr<'a>, span: Span) -> ExprId {
        let element = self.type_expr(written.element_type());
        let length = self.optional_expr(written.length(), span);
        let at_length = self.builder.at(length).span;
        if self.builder.constant_value(length).is_none() {
            report!(self, InvalidArrayExpr, at_length, "an array's length must be a constant")
                .note("a `let` is none, but `alias Length = 3;` is");
            return self.builder.error(span);
        }
        let converted = self.builder.convert(length, Val::INT_LITERAL, Goal::Value, at_length);
        // A `const i32` is converted by a function that runs only at run time.
        let Some(bound) = self.builder.constant_value(converted) else {
            report!(self, TypeExprEvaluationFailure, span, "converting this array's length gives no constant");
            return self.builder.error(span);
        };
        let ty = self.array_type(element, bound, at_length);
        self.builder.constant(ty, span)
    }

    /// It is `Core.Array(T, N)` where the `Core` in use has that class, and else the primitive type.
    pub(super) fn array_type(&mut self, element: Val, bound: Val, span: Span) -> Val {
        let primitive = self.builder.solver.array_type(element, bound, span);
        match self.builder.solver.optional_core_value(Name::Array).map(|name| self.pool.head(name)) {
            Some(&Head::GenericName(class)) if !primitive.is_error() => {
                self.pool.of(Head::Class(class), &[element, bound])
            }
            _ => primitive,
        }
    }

    /// `a[i]` on an array is the language's own, with an `i32` index. Any other type needs `Core.IndexWith`.
    pub(crate) fn index(&mut self, written: ast::IndexExpr<'a>, span: Span) -> ExprId {
        let base = self.optional_expr(written.object(), span);
        let index = self.optional_expr(written.index(), span);
        let base = self.builder.convert_category(base, Goal::ValueOrRef);
        let expr = self.builder.at(base);
        let at_index = self.builder.at(index).span;
        let Some((element, bound)) = self.pool.array_parts(expr.ty) else {
            return self.builder.index_by_interface([base, index], span);
        };
        let index_type = self.builder.solver.core_type(Name::Int, Some(32), span);
        let index = self.builder.convert(index, index_type, Goal::Value, at_index);
        let position = self.builder.at(index).constant.and_then(|index| self.pool.as_int(index));
        if let (Some(position), Some(length)) = (position, self.pool.as_int(bound))
            && !(&IBig::ZERO..length).contains(&position)
        {
            report!(self, ArrayIndexOutOfBounds, at_index, "`{}` has no element {position}", self.show(expr.ty));
            return self.builder.error(span);
        }
        let base = self.builder.retype(base, self.pool.of(Head::Array, &[element, bound]));
        let result = self.builder.add(ExprKind::Index { base, index }, element, expr.category, span);
        match expr.category {
            Category::DurableRef => result,
            Category::Value => self.builder.part_of_value(result),
            _ => self.builder.convert_category(result, Goal::Value),
        }
    }
}
