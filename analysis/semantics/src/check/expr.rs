//! Expressions.

use carbon_syntax::ast::{self, BinaryOp, Expr, FormCategory, PrefixOp};

use super::Checker;
use super::builder::ExprIds;
use super::chain::MAX_RECURSIVE_LEN;
use super::convert::Goal;
use super::operator::{arithmetic_interface, comparison_function};
use crate::base::entity::{Definition, Inheritance};
use crate::base::ir::{Category, ExprId, ExprKind, Stmt};
use crate::base::pool::{FormKind, Head, Name, Val};
use crate::base::span::Span;
use crate::check::recording::facts::Target;

impl<'a> Checker<'a> {
    /// A missing expression is erroneous. The parser has reported it.
    #[inline]
    pub(super) fn optional_expr(&mut self, written: Option<Expr<'a>>, around: Span) -> ExprId {
        match written {
            Some(written) => self.expr(written),
            None => self.error(around),
        }
    }

    pub(super) fn type_expr(&mut self, written: Option<Expr<'a>>) -> Val {
        let value = self.optional_expr(written, self.here);
        self.as_type(value)
    }

    /// A constant form, as after `:?` and `->?`.
    pub(super) fn form_expr(&mut self, written: Option<Expr<'a>>) -> Val {
        let source = self.optional_expr(written, self.here);
        let span = self.at(source).span;
        let form = self.convert(source, Val::FORM, Goal::Value, span);
        self.constant_value(form).unwrap_or_else(|| {
            report!(self, FormExprEvaluationFailure, span, "a form must be a constant");
            Val::ERROR
        })
    }

    pub(super) fn condition(&mut self, written: Option<Expr<'a>>, span: Span) -> ExprId {
        let value = self.optional_expr(written, span);
        self.convert(value, Val::BOOL, Goal::Value, span)
    }

    pub(super) fn expr(&mut self, written: Expr<'a>) -> ExprId {
        self.expr_with_target(written).0
    }

    pub(super) fn expr_with_target(&mut self, written: Expr<'a>) -> (ExprId, Target) {
        let span = Span::from(written.range());
        let outer = std::mem::replace(&mut self.here, span);
        let (id, target) = match written {
            Expr::Name(name) => self.unqualified_name(name.name(), span),
            Expr::Member(member) => self.member(member, span),
            Expr::Designator(designator) => self.designator(designator, span),
            _ => (self.unnamed_expr(written, span), Target::Expression),
        };
        self.here = outer;
        self.finish_expr(written, id, target, span);
        (id, target)
    }

    #[inline]
    pub(super) fn finish_expr(&mut self, written: Expr<'a>, id: ExprId, target: Target, span: Span) {
        self.record_expr(written, id, target);
        self.body.ir.exprs[id.0 as usize].span = span;
    }

    fn unnamed_expr(&mut self, written: Expr<'a>, span: Span) -> ExprId {
        match written {
            Expr::Literal(literal) => self.literal_expr(literal, span),
            Expr::Paren(paren) => self.optional_expr(paren.expr(), span),
            Expr::Binary(binary) if span.end - span.start > MAX_RECURSIVE_LEN => self.long_chain(binary),
            Expr::Binary(binary) => {
                let lhs = self.optional_expr(binary.lhs(), span);
                self.binary(lhs, binary, span)
            }
            Expr::Prefix(prefix) => self.prefix(prefix, span),
            Expr::Call(call) => {
                let callee = self.optional_expr(call.callee(), span);
                let args: ExprIds = call.args().map(|arg| self.expr(arg)).collect();
                // Half-typed arguments shouldn't also be counted wrong.
                let is_malformed = call.r_paren().is_none() || call.args().any(|arg| matches!(arg, Expr::Error(_)));
                if is_malformed { self.error(span) } else { self.call(callee, &args, span) }
            }
            Expr::CompoundMember(access) => {
                let object = self.object(access.object(), access.is_arrow(), span);
                let member = self.optional_expr(access.member(), span);
                self.compound_member_access(object, member, span)
            }
            Expr::Index(index) => self.index(index, span),
            Expr::If(conditional) => self.if_expr(conditional, span),
            Expr::Tuple(tuple) => {
                let elements: ExprIds = tuple.elements().map(|element| self.expr(element)).collect();
                self.tuple_literal(&elements, span)
            }
            Expr::StructLiteral(literal) => self.struct_literal(literal, span),
            Expr::StructType(ty) => self.struct_type(ty, span),
            Expr::Array(array) => self.array(array, span),
            Expr::PointerType(pointer) => {
                let pointee = self.type_expr(pointer.pointee());
                self.constant(self.pool.of(Head::Pointer, &[pointee]), span)
            }
            Expr::Form(form) => self.form_literal(form, span),
            Expr::Where(constrained) => self.where_expr(constrained, span),
            Expr::Typeof(query) => self.type_of_expr(query, span),
            Expr::Lambda(lambda) => self.lambda(lambda, span),
            Expr::PositionalParam(_) => self.unsupported_expr(span, "a positional parameter"),
            Expr::Error(_) | Expr::Name(_) | Expr::Member(_) | Expr::Designator(_) => self.error(span),
        }
    }

    pub(super) fn unsupported_expr(&mut self, span: Span, what: &str) -> ExprId {
        self.unsupported(span, what);
        self.give_up_on_usage();
        self.error(span)
    }

    /// Some code is passed over, so a binding may have uses that were not seen.
    pub(super) fn give_up_on_usage(&mut self) {
        if let Some(function) = &mut self.body.function {
            function.has_syntax_errors = true;
        }
    }

    fn type_of_expr(&mut self, written: ast::TypeofExpr<'a>, span: Span) -> ExprId {
        let name = written.keyword().and_then(ast::Name::new).filter(|_| !self.features().has_typeof);
        let callee = name.map(|name| self.unqualified_name(name, name.range().into()).0);
        if let Some(callee) = callee {
            let operand = self.optional_expr(written.operand(), span);
            return self.call(callee, &[operand], span);
        }
        let (objects, calls) = (self.body.objects.len(), self.body.obligations.calls.len());
        let (had_errors, mut operand) = (self.body.ir.has_errors, ExprId(0));
        // The operand never runs.
        self.collect(|checker| checker.destroying_after(|it| operand = it.optional_expr(written.operand(), span)));
        self.body.objects.truncate(objects);
        self.body.obligations.calls.truncate(calls);
        self.body.ir.has_errors = had_errors;
        self.constant(self.type_at(operand), span)
    }

    fn object(&mut self, written: Option<Expr<'a>>, is_arrow: bool, span: Span) -> ExprId {
        let object = self.optional_expr(written, span);
        let Some(written) = written.filter(|_| is_arrow) else { return object };
        let after = Span::from(written.range()).end;
        self.dereference(object, true, Span { start: after, end: span.end })
    }

    fn member(&mut self, written: ast::MemberExpr<'a>, span: Span) -> (ExprId, Target) {
        let object = self.object(written.object(), written.is_arrow(), span);
        if let Some(index) = written.tuple_index() {
            let index = self.constant(self.int_literal(index.text()), span);
            return (self.tuple_index(object, index, span), Target::Expression);
        }
        match written.name() {
            Some(name) => self.member_access(object, self.name(name), span),
            None => (self.error(span), Target::Expression),
        }
    }

    fn dereference(&mut self, operand: ExprId, is_arrow: bool, span: Span) -> ExprId {
        let pointer = self.convert_category(operand, Goal::Value);
        let ty = self.type_at(pointer);
        let unqualified = if *self.pool.head(ty) == Head::Const { self.pool.operands(ty)[0] } else { ty };
        match self.pool.term(unqualified) {
            (Head::Pointer, &[pointee]) => {
                return self.add(ExprKind::Deref(pointer), pointee, Category::DurableRef, span);
            }
            (Head::Error, _) => {}
            _ if is_arrow => {
                _ = report!(self, ArrowOperatorOfNonPointer, span, "`->` needs a pointer, not `{}`", self.show(ty))
            }
            _ => _ = report!(self, DerefOfNonPointer, span, "`*` needs a pointer, not `{}`", self.show(ty)),
        }
        self.error(span)
    }

    fn prefix(&mut self, written: ast::PrefixExpr<'a>, span: Span) -> ExprId {
        let operand = self.optional_expr(written.operand(), span);
        let expr = self.at(operand);
        match written.op() {
            PrefixOp::Negate => self.unary_operator(Name::Negate, Name::Op, operand, span),
            PrefixOp::Complement => self.unary_operator(Name::BitComplement, Name::Op, operand, span),
            PrefixOp::Increment => self.unary_operator(Name::Inc, Name::Op, operand, span),
            PrefixOp::Decrement => self.unary_operator(Name::Dec, Name::Op, operand, span),
            PrefixOp::Deref => self.dereference(operand, false, span),
            PrefixOp::AddressOf => {
                let ty = self.pool.of(Head::Pointer, &[expr.ty]);
                if expr.category != Category::DurableRef || matches!(expr.kind, ExprKind::RefTag(_)) {
                    report!(self, AddrOfNonRef, span, "only a variable or another durable reference has an address");
                    self.explain_bare_var_self();
                    return self.error(span);
                }
                let constant = expr.constant.map(|global| self.pool.make(Head::AddressOf, &[global], ty));
                self.add_folded(ExprKind::AddressOf(operand), ty, Category::Value, constant, span)
            }
            PrefixOp::Not => {
                let value = self.convert(operand, Val::BOOL, Goal::Value, span);
                let constant = self.truth(value).map(|truth| Val::from_bool(!truth));
                self.add_folded(ExprKind::Not(value), self.type_at(value), Category::Value, constant, span)
            }
            PrefixOp::Const => {
                let ty = self.as_type(operand);
                let mut inner = written.operand();
                while let Some(Expr::Paren(paren)) = inner {
                    inner = paren.expr();
                }
                if matches!(inner, Some(Expr::Prefix(prefix)) if prefix.op() == PrefixOp::Const) {
                    report!(self, RepeatedConst, span, "a second `const` has no effect");
                }
                self.constant(self.pool.const_of(ty), span)
            }
            PrefixOp::Partial => {
                let ty = self.as_type(operand);
                if !ty.is_error() && self.inheritance_of(ty).is_none_or(|it| it == Inheritance::Final) {
                    report!(
                        self,
                        PartialOnFinal,
                        span,
                        "`partial` needs a `base` or `abstract` class, not `{}`",
                        self.show(ty)
                    );
                }
                self.constant(self.pool.of(Head::Partial, &[ty]), span)
            }
            PrefixOp::Ref => self.add(ExprKind::RefTag(operand), expr.ty, expr.category, span),
            PrefixOp::Expand => self.unsupported_expr(span, "`expand`"),
        }
    }

    pub(super) fn inheritance_of(&self, ty: Val) -> Option<Inheritance> {
        let Head::Class(class) = *self.pool.head(ty) else { return None };
        match self.definition_so_far(class).as_deref() {
            Some(Definition::Class(definition)) => Some(definition.inheritance),
            _ => None,
        }
    }

    fn truth(&self, id: ExprId) -> Option<bool> {
        self.at(id).constant.filter(|&value| value == Val::TRUE || value == Val::FALSE).map(|value| value == Val::TRUE)
    }

    pub(super) fn binary(&mut self, lhs: ExprId, written: ast::BinaryExpr<'a>, span: Span) -> ExprId {
        if let op @ (BinaryOp::And | BinaryOp::Or) = written.op() {
            let left = self.convert(lhs, Val::BOOL, Goal::Value, span);
            let right = self.skippable(|checker| checker.condition(written.rhs(), span));
            let decided = self.constant(Val::from_bool(op == BinaryOp::Or), span);
            let arms = if op == BinaryOp::And { [right, decided] } else { [decided, right] };
            return self.conditional(left, arms, span);
        }
        let lhs = self.without_ref_tag(lhs);
        let operands = [lhs, self.optional_expr(written.rhs(), span)];
        match written.op() {
            BinaryOp::Arithmetic(op) => self.binary_operator(arithmetic_interface(op, false), Name::Op, operands, span),
            BinaryOp::CompoundAssign(op) => {
                self.binary_operator(arithmetic_interface(op, true), Name::Op, operands, span)
            }
            BinaryOp::Comparison(op) => match comparison_function(op) {
                Some((interface, function)) => self.binary_operator(interface, function, operands, span),
                None => self.unsupported_expr(span, "`<=>`"),
            },
            BinaryOp::And | BinaryOp::Or => unreachable!("their second operand is checked apart"),
            op @ (BinaryOp::As | BinaryOp::UnsafeAs) => {
                let ty = self.as_type(operands[1]);
                self.convert(operands[0], ty, if op == BinaryOp::As { Goal::As } else { Goal::UnsafeAs }, span)
            }
            BinaryOp::Assign => self.assignment(operands, span),
        }
    }

    fn assignment(&mut self, [target, source]: [ExprId; 2], span: Span) -> ExprId {
        let expr = self.at(target);
        if *self.pool.head(expr.ty) == Head::Const {
            report!(self, AssignmentToNonAssignable, expr.span, "this can't be assigned to, because it is `const`");
        } else if expr.category != Category::DurableRef {
            report!(self, AssignmentToNonAssignable, expr.span, "this can't be assigned to, because it is no variable");
            self.explain_bare_var_self();
        }
        let init = self.convert(source, expr.ty, Goal::Init, span);
        self.emit(Stmt::Assign { target, init });
        self.constant(Val::UNIT, span)
    }

    fn if_expr(&mut self, written: ast::IfExpr<'a>, span: Span) -> ExprId {
        let condition = self.condition(written.condition(), span);
        let then = self.skippable(|checker| {
            let then = checker.optional_expr(written.then_expr(), span);
            let ty = match checker.type_at(then) {
                Val::INT_LITERAL => checker.core_type(Name::Int, Some(32), span),
                ty => ty,
            };
            checker.convert(then, ty, Goal::Value, span)
        });
        let otherwise = self.skippable(|checker| {
            let otherwise = checker.optional_expr(written.else_expr(), span);
            checker.convert(otherwise, checker.type_at(then), Goal::Value, span)
        });
        self.conditional(condition, [then, otherwise], span)
    }

    fn conditional(&mut self, condition: ExprId, [then, otherwise]: [ExprId; 2], span: Span) -> ExprId {
        if self.body.function.is_none() {
            return self.unsupported_expr(span, "`if`, `and` or `or` outside a function's body");
        }
        if [condition, then, otherwise].iter().any(|&operand| self.type_at(operand).is_error()) {
            return self.error(span);
        }
        let constant = self.truth(condition).and_then(|truth| self.at(if truth { then } else { otherwise }).constant);
        self.add_folded(
            ExprKind::If { condition, then, otherwise },
            self.type_at(then),
            Category::Value,
            constant,
            span,
        )
    }

    fn form_literal(&mut self, written: ast::FormExpr<'a>, span: Span) -> ExprId {
        let ty = self.type_expr(written.ty());
        let kind = match written.category() {
            _ if ty.is_error() => return self.error(span),
            Some(FormCategory::Ref) => FormKind::Ref,
            Some(FormCategory::Var) => FormKind::Var,
            Some(FormCategory::Val) => FormKind::Value,
            None => return self.error(span),
        };
        self.constant(self.pool.form(kind, &[ty]), span)
    }
}
