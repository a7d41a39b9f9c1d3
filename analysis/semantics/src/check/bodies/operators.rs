//! Prefix and infix operators, and `if` as an expression.

use carbon_diagnostics::Kind;
use carbon_syntax::ast::{self, ArithmeticOp, BinaryOp, ComparisonOp, Expr, PrefixOp};

use super::Checker;
use crate::base::entity::Inheritance;
use crate::base::ir::{Category, ExprId, ExprKind, Stmt};
use crate::base::kinds;
use crate::base::pool::{Head, Name, Val};
use crate::base::span::Span;
use crate::check::operations::category::Goal;
use crate::check::solver::checking::Checking;

impl<'a> Checker<'_, 'a> {
    pub(super) fn dereference(
        &mut self,
        operand: ExprId,
        if_no_pointer: &'static Kind,
        operator: &str,
        span: Span,
    ) -> ExprId {
        let pointer = self.builder.convert_category(operand, Goal::Value);
        let ty = self.builder.type_at(pointer);
        let unqualified = if *self.pool.head(ty) == Head::Const { self.pool.operands(ty)[0] } else { ty };
        match self.pool.term(unqualified) {
            (Head::Pointer, &[pointee]) => {
                return self.builder.add(ExprKind::Deref(pointer), pointee, Category::DurableRef, span);
            }
            (Head::Error, _) => {}
            _ => _ = self.report(if_no_pointer, span, format!("`{operator}` needs a pointer, not `{}`", self.show(ty))),
        }
        self.builder.error(span)
    }

    /// `-a`, `*p`, `&v`, `not b`, `ref v`, and the qualifiers `const T` and `partial T`.
    #[inline(never)]
    pub(super) fn prefix(&mut self, written: ast::PrefixExpr<'a>, span: Span) -> ExprId {
        let operand = self.optional_expr(written.operand(), span);
        let expr = self.builder.at(operand);
        let first_report = self.reports_mut().mark();
        match written.op() {
            PrefixOp::Negate => self.builder.unary_operator(Name::Negate, Name::Op, operand, span),
            PrefixOp::Complement => self.builder.unary_operator(Name::BitComplement, Name::Op, operand, span),
            PrefixOp::Increment => self.builder.unary_operator(Name::Inc, Name::Op, operand, span),
            PrefixOp::Decrement => self.builder.unary_operator(Name::Dec, Name::Op, operand, span),
            PrefixOp::Deref => self.dereference(operand, kinds::DerefOfNonPointer, "*", span),
            PrefixOp::AddressOf => {
                let ty = self.pool.of(Head::Pointer, &[expr.ty]);
                if expr.category != Category::DurableRef || matches!(expr.kind, ExprKind::RefTag(_)) {
                    report!(self, AddrOfNonRef, span, "only a variable or another durable reference has an address");
                    self.builder.explain_bare_var_self();
                    self.explain_prefix(PrefixOp::AddressOf, expr.ty, first_report);
                    return self.builder.error(span);
                }
                // A constant of C++ has a value, but is no global.
                let global = expr.constant.filter(|&it| matches!(self.pool.head(it), Head::Global(_)));
                let constant = global.map(|global| self.pool.make(Head::AddressOf, &[global], ty));
                self.builder.add_folded(ExprKind::AddressOf(operand), ty, Category::Value, constant, span)
            }
            PrefixOp::Not => {
                let value = self.builder.convert(operand, Val::BOOL, Goal::Value, span);
                if expr.ty != Val::BOOL {
                    self.explain_prefix(PrefixOp::Not, expr.ty, first_report);
                }
                let constant = self.truth(value).map(|truth| Val::from_bool(!truth));
                self.builder.add_folded(
                    ExprKind::Not(value),
                    self.builder.type_at(value),
                    Category::Value,
                    constant,
                    span,
                )
            }
            PrefixOp::Const => {
                let ty = self.builder.as_type(operand);
                let mut inner = written.operand();
                while let Some(Expr::Paren(paren)) = inner {
                    inner = paren.expr();
                }
                if matches!(inner, Some(Expr::Prefix(prefix)) if prefix.op() == PrefixOp::Const) {
                    report!(self, RepeatedConst, span, "a second `const` has no effect");
                }
                self.builder.constant(self.pool.const_of(ty), span)
            }
            PrefixOp::Partial => {
                let ty = self.builder.as_type(operand);
                if !ty.is_error() && self.inheritance_of(ty).is_none_or(|it| it == Inheritance::Final) {
                    report!(
                        self,
                        PartialOnFinal,
                        span,
                        "`partial` needs a `base` or `abstract` class, not `{}`",
                        self.show(ty)
                    );
                }
                self.builder.constant(self.pool.of(Head::Partial, &[ty]), span)
            }
            PrefixOp::Ref => self.builder.add(ExprKind::RefTag(operand), expr.ty, expr.category, span),
            PrefixOp::Expand => self.unsupported_expr(span, "`expand`"),
        }
    }

    fn truth(&self, id: ExprId) -> Option<bool> {
        self.builder
            .at(id)
            .constant
            .filter(|&value| value == Val::TRUE || value == Val::FALSE)
            .map(|value| value == Val::TRUE)
    }

    /// `a and b` is `if a then b else false`. Assignment and `as` are the language's own, and the rest go to `Core`.
    pub(super) fn binary(&mut self, lhs: ExprId, written: ast::BinaryExpr<'a>, span: Span) -> ExprId {
        let op = written.op();
        if let BinaryOp::And | BinaryOp::Or = op {
            let left = self.builder.convert(lhs, Val::BOOL, Goal::Value, span);
            let right = self.skippable(|checker| checker.condition(written.rhs(), span));
            let decided = self.builder.constant(Val::from_bool(op == BinaryOp::Or), span);
            let arms = if op == BinaryOp::And { [right, decided] } else { [decided, right] };
            return self.conditional(left, arms, span);
        }
        let lhs = self.builder.without_ref_tag(lhs);
        let operands = [lhs, self.optional_expr(written.rhs(), span)];
        match op {
            BinaryOp::Arithmetic(op) => {
                let (interface, _) = arithmetic_interfaces(op);
                self.builder.binary_operator(interface, Name::Op, operands, span)
            }
            BinaryOp::CompoundAssign(op) => {
                let (_, interface) = arithmetic_interfaces(op);
                self.builder.binary_operator(interface, Name::Op, operands, span)
            }
            BinaryOp::Comparison(op) => match comparison_function(op) {
                Some((interface, function)) => self.builder.binary_operator(interface, function, operands, span),
                None => self.unsupported_expr(span, "`<=>`"),
            },
            BinaryOp::And | BinaryOp::Or => unreachable!("their second operand is checked apart"),
            BinaryOp::As | BinaryOp::UnsafeAs => {
                let ty = self.builder.as_type(operands[1]);
                self.builder.convert(operands[0], ty, if op == BinaryOp::As { Goal::As } else { Goal::UnsafeAs }, span)
            }
            BinaryOp::Assign => self.assignment(operands, span),
        }
    }

    /// `v = e` initializes `v` anew. There is no interface for it.
    #[inline(never)]
    fn assignment(&mut self, [target, source]: [ExprId; 2], span: Span) -> ExprId {
        let expr = self.builder.at(target);
        if *self.pool.head(expr.ty) == Head::Const {
            report!(self, AssignmentToNonAssignable, expr.span, "this can't be assigned to, because it is `const`");
        } else if expr.category != Category::DurableRef {
            report!(self, AssignmentToNonAssignable, expr.span, "this can't be assigned to, because it is no variable");
            self.builder.explain_bare_var_self();
        }
        let init = self.builder.convert(source, expr.ty, Goal::Init, span);
        self.builder.emit(Stmt::Assign { target, init });
        self.builder.constant(Val::UNIT, span)
    }

    /// The first arm decides the type, so `if c then 1 else n` is an `i32` whatever `n` is.
    pub(super) fn if_expr(&mut self, written: ast::IfExpr<'a>, span: Span) -> ExprId {
        let condition = self.condition(written.condition(), span);
        let then = self.skippable(|checker| {
            let then = checker.optional_expr(written.then_expr(), span);
            let ty = match checker.builder.type_at(then) {
                Val::INT_LITERAL => checker.builder.solver.core_type(Name::Int, Some(32), span),
                ty => ty,
            };
            checker.builder.convert(then, ty, Goal::Value, span)
        });
        let otherwise = self.skippable(|checker| {
            let otherwise = checker.optional_expr(written.else_expr(), span);
            checker.builder.convert(otherwise, checker.builder.type_at(then), Goal::Value, span)
        });
        self.conditional(condition, [then, otherwise], span)
    }

    #[inline(never)]
    fn conditional(&mut self, condition: ExprId, [then, otherwise]: [ExprId; 2], span: Span) -> ExprId {
        if self.builder.body.function.is_none() {
            return self.unsupported_expr(span, "`if`, `and` or `or` outside a function's body");
        }
        if [condition, then, otherwise].iter().any(|&operand| self.builder.type_at(operand).is_error()) {
            return self.builder.error(span);
        }
        let constant =
            self.truth(condition).and_then(|truth| self.builder.at(if truth { then } else { otherwise }).constant);
        self.builder.add_folded(
            ExprKind::If { condition, then, otherwise },
            self.builder.type_at(then),
            Category::Value,
            constant,
            span,
        )
    }
}

/// The interfaces for `a + b` and for `a += b`.
fn arithmetic_interfaces(operator: ArithmeticOp) -> (Name, Name) {
    match operator {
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
    }
}

/// The interface and its function. `<=>` has none yet.
fn comparison_function(operator: ComparisonOp) -> Option<(Name, Name)> {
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
