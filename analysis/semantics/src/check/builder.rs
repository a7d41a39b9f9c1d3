//! Building the typed IR of the body being checked.

use smallvec::SmallVec;

use super::destruction::Cleanups;
use super::{Checker, Obligations};
use crate::base::ir::{Body, Category, Expr, ExprId, ExprKind, ExprList, Stmt};
use crate::base::pool::{EntityId, FormKind, Head, Val};
use crate::base::span::Span;

pub(super) type ExprIds = SmallVec<[ExprId; 4]>;

#[derive(Default)]
pub(super) struct BodyBuilder {
    /// Its statements are those of the innermost open block.
    pub ir: Body,
    pub obligations: Obligations,
    /// `None` outside any function.
    pub function: Option<FunctionState>,
    /// How many functions enclose the code.
    pub nesting: u32,
    pub is_unreachable: bool,
    pub loops: u32,
    /// The code is inside a requirement of a `where`.
    pub in_requirement: bool,
    /// The types of the variables and temporaries that the next exit from the function must be able to destroy.
    pub objects: Vec<(Val, Span)>,
    pub cleanups: Cleanups,
    /// The latest call that may change an object.
    pub last_call: Option<ExprId>,
    /// Where the operands start that must run although what they lead to is a constant.
    pub hidden_effects: Vec<i32>,
    /// As in [`InterfaceDefinition::observed`](crate::base::entity::InterfaceDefinition::observed).
    pub observed: Vec<Val>,
    /// Some generic binding stands for a known type, whose values also have the members of the binding's facet type.
    pub has_known_facets: bool,
}

/// How much of a body had been built at some moment.
pub(super) struct Extent {
    lengths: [usize; 6],
    last_call: Option<ExprId>,
}

impl BodyBuilder {
    pub(super) fn extent(&self) -> Extent {
        let (Body { exprs, lists, locals, statements, .. }, cleanups) = (&self.ir, self.cleanups.count());
        let lengths = [exprs.len(), lists.len(), locals.len(), statements.len(), self.objects.len(), cleanups];
        Extent { lengths, last_call: self.last_call }
    }

    /// Drops the code that has been built since.
    pub(super) fn cut_back(&mut self, Extent { lengths, last_call }: Extent) {
        let [exprs, lists, locals, statements, objects, cleanups] = lengths;
        self.ir.truncate(exprs, lists);
        self.ir.locals.truncate(locals);
        self.ir.statements.truncate(statements);
        self.objects.truncate(objects);
        self.cleanups.forget_from(cleanups);
        self.last_call = last_call;
    }
}

#[derive(Clone, Copy)]
pub(super) struct FunctionState {
    pub entity: EntityId,
    pub result: Option<Val>,
    /// The kind of its result form, while the type in that is still to be deduced.
    pub deducing: Option<FormKind>,
    /// The bindings before this one belong to enclosing declarations.
    pub first_binding: usize,
    /// With a syntax error, what looks missing or unused may just be unreadable.
    pub has_syntax_errors: bool,
}

impl Checker<'_> {
    #[inline]
    pub(super) fn at(&self, id: ExprId) -> Expr {
        self.body.ir[id]
    }

    #[inline]
    pub(super) fn type_at(&self, id: ExprId) -> Val {
        self.body.ir[id].ty
    }

    #[inline]
    pub(super) fn push(&mut self, expr: Expr) -> ExprId {
        self.body.ir.exprs.push(expr);
        ExprId(self.body.ir.exprs.len() as u32 - 1)
    }

    /// Adds an expression that is not a constant.
    #[inline]
    pub(super) fn add(&mut self, kind: ExprKind, ty: Val, category: Category, span: Span) -> ExprId {
        self.add_folded(kind, ty, category, None, span)
    }

    #[inline]
    pub(super) fn add_folded(
        &mut self,
        kind: ExprKind,
        ty: Val,
        category: Category,
        constant: Option<Val>,
        span: Span,
    ) -> ExprId {
        if ty.is_error() || constant == Some(Val::ERROR) {
            return self.error(span);
        }
        self.push(Expr { kind, ty, category, constant, span })
    }

    pub(super) fn error(&mut self, span: Span) -> ExprId {
        self.body.ir.has_errors = true;
        let (ty, constant) = (Val::ERROR, Some(Val::ERROR));
        self.push(Expr { kind: ExprKind::Error, ty, category: Category::DurableRef, constant, span })
    }

    pub(super) fn constant_of_type(&mut self, value: Val, ty: Val, span: Span) -> ExprId {
        self.add_folded(ExprKind::Constant, ty, Category::Value, Some(value), span)
    }

    pub(super) fn constant(&mut self, value: Val, span: Span) -> ExprId {
        self.constant_of_type(value, self.pool.type_of(value), span)
    }

    /// The expression's value, where that is a constant. The name of a global variable has none.
    pub(super) fn constant_value(&self, id: ExprId) -> Option<Val> {
        let expr = &self.body.ir[id];
        expr.constant.filter(|&value| !expr.category.is_ref() || !matches!(self.pool.head(value), Head::Global(_)))
    }

    /// Wraps an expression in a node that changes only its category.
    #[inline]
    pub(super) fn recategorize(&mut self, id: ExprId, kind: fn(ExprId) -> ExprKind, category: Category) -> ExprId {
        let constant = self.constant_value(id);
        self.push(Expr { kind: kind(id), category, constant, ..self.at(id) })
    }

    pub(super) fn retype(&mut self, id: ExprId, ty: Val) -> ExprId {
        let expr = self.at(id);
        if expr.ty == ty {
            return id;
        }
        let constant = self.constant_value(id).map(|value| self.retyped_constant(value, ty));
        self.add_folded(ExprKind::Retype(id), ty, expr.category, constant, expr.span)
    }

    /// Makes an expression safe to use several times.
    pub(super) fn once(&mut self, id: ExprId) -> ExprId {
        let expr = self.at(id);
        match expr.kind {
            ExprKind::Constant | ExprKind::Local(_) | ExprKind::Parameter(_) | ExprKind::Once(_) => id,
            _ => self.push(Expr { kind: ExprKind::Once(id), ..expr }),
        }
    }

    /// `then`, after the effects of `first` if it can have any.
    pub(super) fn after(&mut self, first: ExprId, then: ExprId) -> ExprId {
        let expr = self.at(first);
        if expr.constant.is_some() || matches!(expr.kind, ExprKind::Local(_) | ExprKind::Global(_)) {
            return then;
        }
        if self.at(then).constant.is_some() {
            self.body.hidden_effects.push(expr.span.start);
        }
        self.push(Expr { kind: ExprKind::Sequence { first, then }, ..self.at(then) })
    }

    /// Whether an expression must run, which even a constant must if a call led to it, as in `Make().Size`.
    pub(super) fn must_run(&self, id: ExprId) -> bool {
        let Expr { constant, span, .. } = self.at(id);
        let mut recent = self.body.hidden_effects.iter().rev().take_while(|&&start| start >= span.start);
        constant.is_none() || recent.any(|&start| start < span.end)
    }

    pub(super) fn list(&mut self, items: &[ExprId]) -> ExprList {
        let start = self.body.ir.lists.len() as u32;
        self.body.ir.lists.extend_from_slice(items);
        ExprList { start, len: items.len() as u32 }
    }

    pub(super) fn items(&self, list: ExprList) -> ExprIds {
        ExprIds::from_slice(&self.body.ir[list])
    }

    pub(super) fn emit(&mut self, statement: Stmt) {
        self.body.ir.statements.push(statement);
    }

    /// Collects the statements that `action` emits.
    pub(super) fn collect(&mut self, action: impl FnOnce(&mut Self)) -> Vec<Stmt> {
        let outer = std::mem::take(&mut self.body.ir.statements);
        action(self);
        std::mem::replace(&mut self.body.ir.statements, outer)
    }
}
