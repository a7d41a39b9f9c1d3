//! When objects are destroyed: a variable, and each temporary of its initializer, where its block is left, and any other
//! temporary at the end of its statement or condition. The newest goes first.
//!
//! Only a `Core` that has `SelfDestruct` has destructors. With any other, none of this adds to the IR.

use super::Builder;
use crate::base::ir::{Category, Destruction, DestructionId, ExprId, ExprKind, Local, LocalId, Objects, Stmt};
use crate::base::pool::{Head, Name, Val};
use crate::base::span::Span;
use crate::check::generics::core::Operation;
use crate::check::solver::checking::Checking;

/// The objects that are alive and may have a destructor, the oldest first.
#[derive(Default)]
pub(crate) struct Cleanups {
    pending: Vec<Cleanup>,
    /// How many of them outlive a round of the innermost loop.
    pub outside_loop: usize,
}

#[derive(Clone, Copy)]
struct Cleanup {
    object: LocalId,
    /// A `bool` object that tells whether it was made, as it need not be in `a and Make().Test()`.
    guard: Option<LocalId>,
    span: Span,
    /// It is made by the first jump out of its block, or out of one inside.
    at_jump: Option<DestructionId>,
}

impl Cleanups {
    pub(crate) fn count(&self) -> usize {
        self.pending.len()
    }

    pub(crate) fn forget_from(&mut self, first: usize) {
        self.pending.truncate(first);
    }
}

impl Builder<'_, '_> {
    /// Like `Storage`, and notes that the object is to be destroyed.
    pub(super) fn object_to_destroy(&mut self, init: ExprId, category: Category, span: Span) -> ExprId {
        let ty = self.type_at(init);
        // A constant need never be evaluated where it stands, so its object is made ahead.
        let (object, kind) = if self.must_run(init) {
            let place = LocalId(self.body.ir.locals.len() as u32);
            self.body.ir.locals.push(Local { name: Name::Unnamed, ty });
            self.emit(Stmt::Reserve(place));
            (place, ExprKind::StorageAt { place, init })
        } else {
            let storage = self.add(ExprKind::Storage(init), ty, category, span);
            let object = self.add_local(Name::Unnamed, storage);
            (object, ExprKind::Local(object))
        };
        self.body.cleanups.pending.push(Cleanup { object, guard: None, span, at_jump: None });
        self.add(kind, ty, category, span)
    }

    /// Destroys all the function's objects once its result is made, and returns.
    pub(crate) fn destroy_and_return(&mut self, mut jump: Stmt) {
        if let (&Stmt::Return(Some(result), span), 1..) = (&jump, self.body.cleanups.count()) {
            let expr = self.at(result);
            jump = if expr.category == Category::Init {
                let object = self.add(ExprKind::ResultStorage(result), expr.ty, Category::EphemeralRef, expr.span);
                self.emit(Stmt::Discard(object));
                Stmt::ReturnVar(span)
            } else {
                Stmt::Return(Some(self.named_result(result)), span)
            };
        }
        self.destroy_and_jump(0, jump);
    }

    /// Destroys the objects from the one at `first` on, in a way that later jumps share.
    pub(crate) fn destroy_and_jump(&mut self, first: usize, jump: Stmt) {
        let count = self.body.cleanups.count().saturating_sub(first) as u32;
        if count > 0 && !self.body.is_unreachable {
            let newest = self.newest_destruction();
            self.body.ir.statements.extend(newest.map(|newest| Stmt::DestroyAll(Objects { newest, count })));
        }
        self.jump(jump);
    }

    /// Makes those that the living objects still lack.
    fn newest_destruction(&mut self) -> Option<DestructionId> {
        let pending = &self.body.cleanups.pending;
        let last_known = pending.iter().rposition(|cleanup| cleanup.at_jump.is_some());
        let mut newest = last_known.and_then(|index| pending[index].at_jump);
        for index in last_known.map_or(0, |index| index + 1)..pending.len() {
            let enclosing = self.open_block();
            self.clean_up(index);
            let statements = self.close_block(enclosing);
            let id = DestructionId(self.body.ir.destructions.len() as u32);
            self.body.ir.destructions.push(Destruction { statements, older: newest.replace(id) });
            self.body.cleanups.pending[index].at_jump = newest;
        }
        newest
    }

    /// Destroys the objects from the one at `first` on. They stay alive on other paths.
    pub(crate) fn destroy_from(&mut self, first: usize) {
        if !self.body.is_unreachable {
            (first..self.body.cleanups.count()).rev().for_each(|index| self.clean_up(index));
        }
    }

    fn clean_up(&mut self, index: usize) {
        let Cleanup { object, guard, span, .. } = self.body.cleanups.pending[index];
        let ty = self.body.ir.locals[object.index()].ty;
        let object = self.add(ExprKind::Local(object), ty, Category::DurableRef, span);
        let Some(guard) = guard else { return self.destroy(object) };
        let guard = self.add(ExprKind::Local(guard), Val::BOOL, Category::EphemeralRef, span);
        let condition = self.recategorize(guard, ExprKind::Load, Category::Value);
        let enclosing = self.open_block();
        self.destroy(object);
        let then = self.close_block(enclosing);
        self.emit(Stmt::If { condition, then, otherwise: Vec::new() });
    }

    /// Calls `Core.SelfDestruct`. Whether the type allows that has been checked where the object was made.
    pub(super) fn destroy(&mut self, object: ExprId) {
        let expr = self.at(object);
        if self.solver.may_have_destructor(expr.ty)
            && let Some(function) = self.solver.optional_core_value(Name::SelfDestruct)
            && let head @ Head::Function(_) = self.pool.head(function)
        {
            let function = self.pool.of(head.clone(), &[expr.ty]);
            let args = self.list(&[object]);
            let call = self.add(ExprKind::Call { function, args }, Val::UNIT_TYPE, Category::Init, expr.span);
            self.emit(Stmt::Destroy(call));
        }
    }

    /// Makes `operand` set a flag, without which its objects, those from `first` on, are not destroyed.
    pub(crate) fn guard_objects(&mut self, first: usize, operand: ExprId) -> ExprId {
        if self.body.cleanups.pending[first..].iter().all(|cleanup| cleanup.guard.is_some()) {
            return operand;
        }
        let span = self.at(operand).span;
        let [unset, set] = [Val::FALSE, Val::TRUE]
            .map(|truth| self.add_folded(ExprKind::Constant, Val::BOOL, Category::Init, Some(truth), span));
        let storage = self.add(ExprKind::Storage(unset), Val::BOOL, Category::EphemeralRef, span);
        let place = self.add_local(Name::Unnamed, storage);
        self.body.cleanups.pending[first..].iter_mut().for_each(|cleanup| _ = cleanup.guard.get_or_insert(place));
        let setting = self.add(ExprKind::StorageAt { place, init: set }, Val::BOOL, Category::EphemeralRef, span);
        self.after(setting, operand)
    }

    /// Each object that the function has made so far must have a type that can be destroyed.
    pub(crate) fn require_destructors(&mut self) {
        for (ty, span) in std::mem::take(&mut self.body.objects) {
            let has_parts = self.solver.optional_core_value(Name::SubobjectDestroy).is_some();
            let interface = if has_parts { Name::SubobjectDestroy } else { Name::Destroy };
            let operation = Operation { interface, function: Name::Op, self_type: ty, argument: None };
            let reported = self.reports().mark();
            self.solver.resolve_or_report(operation, span, None);
            if self.reports().any_since(reported) {
                self.solver.explain_indestructible(ty);
            }
        }
    }
}
