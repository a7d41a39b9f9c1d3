//! Building the typed IR of the body being checked.

use smallvec::SmallVec;

use super::Builder;
use super::category::Goal;
use super::destruction::Cleanups;
use crate::base::ir::{Body, Category, Expr, ExprId, ExprKind, ExprList, Local, LocalId, Obstacle, Stmt};
use crate::base::pool::{EntityId, FormKind, Name, Val};
use crate::base::span::Span;
use crate::check::solver::checking::Checking;

pub(crate) type ExprIds = SmallVec<[ExprId; 4]>;

/// A body while it is being built.
#[derive(Default)]
pub(crate) struct OpenBody {
    /// Its statements are those of the innermost open block.
    pub ir: Body,
    /// `None` outside any function.
    pub function: Option<FunctionState>,
    /// How many functions enclose the code.
    pub nesting: u32,
    /// Outside a function, the place that its first expression will have in the file's initializer.
    pub first_expr: u32,
    /// The global `let`s whose initializers have turned out to be constants.
    pub known_values: Vec<(EntityId, Val)>,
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
    /// The function is written `fn F(var self)`, which the 2026-06 compiler takes for a value.
    pub has_bare_var_self: bool,
    /// Some generic binding stands for a known type, whose values also have the members of the binding's facet type.
    pub has_known_facets: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct FunctionState {
    pub entity: EntityId,
    pub result: Option<Val>,
    /// The kind of its result form, while the type in that is still to be deduced.
    pub deducing: Option<FormKind>,
    /// The bindings before this one belong to enclosing declarations.
    pub first_binding: usize,
    /// Some of its code is passed over, for a syntax error or as unsupported. So a `return` or a use of a binding that
    /// seems to be missing may be in that part.
    pub is_partly_unchecked: bool,
}

impl FunctionState {
    pub(crate) fn without_result(entity: EntityId) -> FunctionState {
        FunctionState { entity, result: None, deducing: None, first_binding: 0, is_partly_unchecked: false }
    }
}

impl Builder<'_, '_> {
    #[inline]
    pub(crate) fn at(&self, id: ExprId) -> Expr {
        self.body.ir[id]
    }

    #[inline]
    pub(crate) fn type_at(&self, id: ExprId) -> Val {
        self.body.ir[id].ty
    }

    #[inline]
    pub(crate) fn push(&mut self, expr: Expr) -> ExprId {
        self.body.ir.exprs.push(expr);
        ExprId(self.body.ir.exprs.len() as u32 - 1)
    }

    /// Adds an expression that is not a constant.
    #[inline]
    pub(crate) fn add(&mut self, kind: ExprKind, ty: Val, category: Category, span: Span) -> ExprId {
        self.add_folded(kind, ty, category, None, span)
    }

    #[inline]
    pub(crate) fn add_folded(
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

    pub(crate) fn error(&mut self, span: Span) -> ExprId {
        self.body.ir.obstruct(Obstacle::Errors);
        let ty = Val::ERROR;
        let constant = Some(Val::ERROR);
        self.push(Expr { kind: ExprKind::Error, ty, category: Category::DurableRef, constant, span })
    }

    pub(crate) fn constant_of_type(&mut self, value: Val, ty: Val, span: Span) -> ExprId {
        self.add_folded(ExprKind::Constant, ty, Category::Value, Some(value), span)
    }

    pub(crate) fn constant(&mut self, value: Val, span: Span) -> ExprId {
        self.constant_of_type(value, self.pool.type_of(value), span)
    }

    /// The expression's value, where that is a constant. The name of a global variable has none.
    pub(crate) fn constant_value(&self, id: ExprId) -> Option<Val> {
        self.body.ir[id].constant_value(self.pool)
    }

    /// Wraps an expression in a node that changes only its category.
    #[inline]
    pub(crate) fn recategorize(&mut self, id: ExprId, kind: fn(ExprId) -> ExprKind, category: Category) -> ExprId {
        let constant = self.constant_value(id);
        self.push(Expr { kind: kind(id), category, constant, ..self.at(id) })
    }

    pub(crate) fn retype(&mut self, id: ExprId, ty: Val) -> ExprId {
        let expr = self.at(id);
        if expr.ty == ty {
            return id;
        }
        let constant = self.constant_value(id).map(|value| self.solver.retyped_constant(value, ty));
        self.add_folded(ExprKind::Retype(id), ty, expr.category, constant, expr.span)
    }

    /// Makes an expression safe to use several times.
    pub(crate) fn once(&mut self, id: ExprId) -> ExprId {
        let expr = self.at(id);
        match expr.kind {
            ExprKind::Constant | ExprKind::Local(_) | ExprKind::Parameter(_) | ExprKind::Once(_) => id,
            _ => self.push(Expr { kind: ExprKind::Once(id), ..expr }),
        }
    }

    /// `then`, after the effects of `first` if it can have any.
    pub(crate) fn after(&mut self, first: ExprId, then: ExprId) -> ExprId {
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

    pub(crate) fn list(&mut self, items: &[ExprId]) -> ExprList {
        let start = self.body.ir.lists.len() as u32;
        // For so few, a loop beats the call that `extend_from_slice` makes.
        items.iter().for_each(|&item| self.body.ir.lists.push(item));
        ExprList { start, len: items.len() as u32 }
    }

    pub(crate) fn items(&self, list: ExprList) -> ExprIds {
        ExprIds::from_slice(&self.body.ir[list])
    }

    pub(crate) fn emit(&mut self, statement: Stmt) {
        self.body.ir.statements.push(statement);
    }

    /// Starts a block of statements, and gives those of the enclosing one for [`Self::close_block`].
    pub(crate) fn open_block(&mut self) -> Vec<Stmt> {
        std::mem::take(&mut self.body.ir.statements)
    }

    /// Gives the statements that were emitted since the block was opened.
    pub(crate) fn close_block(&mut self, enclosing: Vec<Stmt>) -> Vec<Stmt> {
        std::mem::replace(&mut self.body.ir.statements, enclosing)
    }

    pub(crate) fn add_local(&mut self, name: Name, value: ExprId) -> LocalId {
        let local = LocalId(self.body.ir.locals.len() as u32);
        self.body.ir.locals.push(Local { name, ty: self.type_at(value) });
        self.emit(Stmt::Bind { local, value });
        local
    }

    pub(crate) fn discard(&mut self, value: ExprId) {
        let Expr { ty, span, .. } = self.at(value);
        if self.solver.is_postponed(ty) && !self.solver.allows_anything(ty) {
            self.unsupported(span, "discarding a member of a template's parameter");
        }
        let value = self.convert_category(value, Goal::Discard);
        if self.must_run(value) {
            self.emit(Stmt::Discard(value));
        }
    }

    pub(crate) fn jump(&mut self, statement: Stmt) {
        self.emit(statement);
        self.body.is_unreachable = true;
    }

    /// Evaluates an expression here, and gives one that names its result, as a value or a reference.
    pub(crate) fn named_result(&mut self, value: ExprId) -> ExprId {
        let value = self.convert_category(value, Goal::ValueOrRef);
        let expr = self.at(value);
        let local = self.add_local(Name::Unnamed, value);
        self.add(ExprKind::Local(local), expr.ty, expr.category, expr.span)
    }
}
