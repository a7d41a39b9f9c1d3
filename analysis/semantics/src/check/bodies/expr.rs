//! Expressions.

use carbon_syntax::ast::{self, Expr, FormCategory};

use super::Checker;
use super::chain::MAX_RECURSIVE_LEN;
use crate::base::ir::ExprId;
use crate::base::kinds;
use crate::base::pool::{FormKind, Head, Val};
use crate::base::span::Span;
use crate::check::operations::category::Goal;
use crate::check::operations::ir::ExprIds;
use crate::check::recording::facts::Target;
use crate::check::solver::checking::Checking;

impl<'a> Checker<'_, 'a> {
    /// A missing expression is erroneous. The parser has reported it.
    #[inline]
    pub(crate) fn optional_expr(&mut self, written: Option<Expr<'a>>, around: Span) -> ExprId {
        match written {
            Some(written) => self.expr(written),
            None => self.builder.error(around),
        }
    }

    pub(crate) fn type_expr(&mut self, written: Option<Expr<'a>>) -> Val {
        let value = self.optional_expr(written, self.here());
        self.builder.as_type(value)
    }

    /// A constant form, as after `:?` and `->?`.
    pub(crate) fn form_expr(&mut self, written: Option<Expr<'a>>) -> Val {
        let source = self.optional_expr(written, self.here());
        let span = self.builder.at(source).span;
        let form = self.builder.convert(source, Val::FORM, Goal::Value, span);
        self.builder.constant_value(form).unwrap_or_else(|| {
            report!(self, FormExprEvaluationFailure, span, "a form must be a constant");
            Val::ERROR
        })
    }

    pub(super) fn condition(&mut self, written: Option<Expr<'a>>, span: Span) -> ExprId {
        let value = self.optional_expr(written, span);
        self.builder.convert(value, Val::BOOL, Goal::Value, span)
    }

    pub(crate) fn expr(&mut self, written: Expr<'a>) -> ExprId {
        self.expr_with_target(written).0
    }

    pub(super) fn expr_with_target(&mut self, written: Expr<'a>) -> (ExprId, Target) {
        let span = Span::from(written.range());
        let outer = self.set_here(span);
        let (id, target) = match written {
            Expr::Name(name) => self.unqualified_name(name.name(), span),
            Expr::Member(member) => self.member(member, span),
            Expr::Designator(designator) => self.designator(designator, span),
            Expr::Literal(literal) => (self.literal_expr(literal, span), Target::Expression),
            Expr::Paren(paren) => (self.optional_expr(paren.expr(), span), Target::Expression),
            Expr::Binary(binary) if span.end - span.start <= MAX_RECURSIVE_LEN => {
                let lhs = self.optional_expr(binary.lhs(), span);
                (self.binary(lhs, binary, span), Target::Expression)
            }
            _ => (self.rarer_expr(written, span), Target::Expression),
        };
        self.set_here(outer);
        self.finish_expr(written, id, target, span);
        (id, target)
    }

    #[inline]
    pub(super) fn finish_expr(&mut self, written: Expr<'a>, id: ExprId, target: Target, span: Span) {
        self.record(|recording| recording.expr(written, id, target));
        self.builder.body.ir.exprs[id.0 as usize].span = span;
    }

    /// Apart, so that the commonest expressions don't pay for its large frame.
    #[inline(never)]
    fn rarer_expr(&mut self, written: Expr<'a>, span: Span) -> ExprId {
        match written {
            Expr::Binary(binary) => self.long_chain(binary),
            Expr::Prefix(prefix) => self.prefix(prefix, span),
            Expr::Call(call) => {
                let callee = self.optional_expr(call.callee(), span);
                let args: ExprIds = call.args().map(|arg| self.expr(arg)).collect();
                let callee = self.meant_callee(call, &args).unwrap_or(callee);
                // Half-typed arguments shouldn't also be counted wrong.
                let is_malformed = call.r_paren().is_none() || call.args().any(|arg| matches!(arg, Expr::Error(_)));
                if is_malformed { self.builder.error(span) } else { self.builder.call(callee, &args, span) }
            }
            Expr::CompoundMember(access) => {
                let object = self.object(access.object(), access.is_arrow(), span);
                let member = self.optional_expr(access.member(), span);
                self.builder.compound_member_access(object, member, span)
            }
            Expr::Index(index) => self.index(index, span),
            Expr::If(conditional) => self.if_expr(conditional, span),
            Expr::Tuple(tuple) => {
                let elements: ExprIds = tuple.elements().map(|element| self.expr(element)).collect();
                self.builder.tuple_literal(&elements, span)
            }
            Expr::StructLiteral(literal) => self.struct_literal(literal, span),
            Expr::StructType(ty) => self.struct_type(ty, span),
            Expr::Array(array) => self.array(array, span),
            Expr::PointerType(pointer) => {
                let pointee = self.type_expr(pointer.pointee());
                self.builder.constant(self.pool.of(Head::Pointer, &[pointee]), span)
            }
            Expr::Form(form) => self.form_literal(form, span),
            Expr::Where(constrained) => self.where_expr(constrained, span),
            Expr::Typeof(query) => self.type_of_expr(query, span),
            Expr::Lambda(lambda) => self.declaring().lambda(lambda, span),
            Expr::PositionalParam(_) => self.unsupported_expr(span, "a positional parameter"),
            Expr::Error(_)
            | Expr::Name(_)
            | Expr::Member(_)
            | Expr::Designator(_)
            | Expr::Literal(_)
            | Expr::Paren(_) => self.builder.error(span),
        }
    }

    pub(crate) fn unsupported_expr(&mut self, span: Span, what: &str) -> ExprId {
        self.unsupported(span, what);
        self.pass_over_code();
        self.builder.error(span)
    }

    /// Some code is passed over, so a binding may have uses that were not seen.
    pub(crate) fn pass_over_code(&mut self) {
        if let Some(function) = &mut self.builder.body.function {
            function.is_partly_unchecked = true;
        }
    }

    /// `typeof(F())` is the type of the call, which is checked but never made.
    fn type_of_expr(&mut self, written: ast::TypeofExpr<'a>, span: Span) -> ExprId {
        // In 2026-06, `typeof` is an ordinary name, which the user may have declared.
        if !self.features().has_typeof
            && let Some(name) = written.keyword().and_then(ast::Name::new)
        {
            let (callee, _) = self.unqualified_name(name, name.range().into());
            let operand = self.optional_expr(written.operand(), span);
            return self.builder.call(callee, &[operand], span);
        }
        let objects = self.builder.body.objects.len();
        let calls = self.builder.solver.obligations.calls.len();
        let cpp_calls = self.builder.solver.obligations.cpp_calls.len();
        let obstacle = self.builder.body.ir.obstacle;
        let mut operand = ExprId(0);
        // The operand never runs.
        self.collect(|checker| {
            checker.destroying_after(|checker| operand = checker.optional_expr(written.operand(), span))
        });
        self.builder.body.objects.truncate(objects);
        self.builder.solver.obligations.calls.truncate(calls);
        self.builder.solver.obligations.cpp_calls.truncate(cpp_calls);
        self.builder.body.ir.obstacle = obstacle;
        self.builder.constant(self.builder.type_at(operand), span)
    }

    /// What stands before a `.`. In `p->x`, that is `*p`.
    pub(crate) fn object(&mut self, written: Option<Expr<'a>>, is_arrow: bool, span: Span) -> ExprId {
        let object = self.optional_expr(written, span);
        match written {
            Some(written) if is_arrow => {
                let arrow = Span { start: Span::from(written.range()).end, end: span.end };
                self.dereference(object, kinds::ArrowOperatorOfNonPointer, "->", arrow)
            }
            _ => object,
        }
    }

    /// `a.name`, `p->name` or `t.0`.
    #[inline(never)]
    pub(crate) fn member(&mut self, written: ast::MemberExpr<'a>, span: Span) -> (ExprId, Target) {
        let object = self.object(written.object(), written.is_arrow(), span);
        if let Some(index) = written.tuple_index() {
            let index = self.builder.constant(self.int_literal(index.text()), span);
            return (self.builder.tuple_index(object, index, span), Target::Expression);
        }
        match written.name() {
            Some(name) => self.member_access(object, self.name(name), span),
            None => (self.builder.error(span), Target::Expression),
        }
    }

    /// `form(ref i32)`
    fn form_literal(&mut self, written: ast::FormExpr<'a>, span: Span) -> ExprId {
        let ty = self.type_expr(written.ty());
        let kind = match written.category() {
            _ if ty.is_error() => return self.builder.error(span),
            Some(FormCategory::Ref) => FormKind::Ref,
            Some(FormCategory::Var) => FormKind::Var,
            Some(FormCategory::Val) => FormKind::Value,
            None => return self.builder.error(span),
        };
        self.builder.constant(self.pool.form(kind, &[ty]), span)
    }
}
