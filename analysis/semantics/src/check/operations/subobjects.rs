//! What destroying an object comes to: the destructor of its type, and then those of its parts, the last one first.

use std::sync::Arc;

use super::Builder;
use super::category::Goal;
use super::ir::FunctionState;
use crate::base::db::{Db, File};
use crate::base::ir::{Category, ExprId, ExprKind, Stmt};
use crate::base::pool::{Head, Name, Val};
use crate::base::span::Span;
use crate::check::bodies::context::CheckedBody;
use crate::check::solver::Solver;

/// The body of `SubobjectDestroy.Op` for one concrete type, as the end of `file` sees that type.
#[salsa::tracked]
pub(crate) fn parts_destructor(db: &dyn Db, file: File, function: Val) -> Option<Arc<CheckedBody>> {
    let (&Head::Function(entity), &[ty]) = db.pool().term(function) else { return None };
    let mut solver = Solver::after_file(db, file);
    let span = solver.declarations_of(db.pool().key(entity).file?).sites.get(&entity)?.name;
    let mut builder = Builder::new(&mut solver, None);
    builder.body.function = Some(FunctionState::without_result(entity));
    let object = builder.add(ExprKind::Parameter(0), ty, Category::DurableRef, span);
    builder.destroy_parts(object, span);
    Some(Arc::new(CheckedBody { ir: builder.body.ir, ..CheckedBody::default() }))
}

impl Builder<'_, '_> {
    fn destroy_parts(&mut self, object: ExprId, span: Span) {
        let ty = self.type_at(object);
        let parts = self.solver.part_types(ty);
        match (self.pool.term(ty), &parts[..]) {
            ((Head::Array, &[element, length]), [_]) => self.destroy_elements(object, element, length, span),
            // The class may be abstract, which `SelfDestruct` would refuse.
            ((Head::Const | Head::Partial, _), &[plain]) => {
                let plain = self.retype(object, plain);
                if self.solver.has_own_destructor(self.type_at(plain)) {
                    let call = self.unary_operator(Name::DestroyImpl, Name::Op, plain, span);
                    self.discard(call);
                }
                self.destroy_parts(plain, span);
            }
            (_, &[adapted]) if self.solver.adapted_by(ty).is_some() => {
                let adapted = self.retype(object, adapted);
                self.destroy(adapted);
            }
            _ => {
                for (index, &part) in parts.iter().enumerate().rev() {
                    let part = self.element(object, index as u32, part, span);
                    self.destroy(part);
                }
            }
        }
    }

    /// `var index: i32 = length; while (index > 0) { --index; SelfDestruct(ref array[index]); }`
    fn destroy_elements(&mut self, array: ExprId, element: Val, length: Val, span: Span) {
        let int = self.solver.core_type(Name::Int, Some(32), span);
        let [length, zero] = [length, self.pool.int(0, Val::INT_LITERAL)].map(|it| self.constant(it, span));
        let init = self.convert(length, int, Goal::Init, span);
        let counter = self.materialize(init, Category::DurableRef, span);
        let counter = self.named_result(counter);
        let is_positive = self.binary_operator(Name::OrderedWith, Name::Greater, [counter, zero], span);
        let condition = self.convert_category(is_positive, Goal::Value);
        let enclosing = self.open_block();
        let step = self.unary_operator(Name::Dec, Name::Op, counter, span);
        self.discard(step);
        let index = self.convert_category(counter, Goal::Value);
        let object = self.add(ExprKind::Index { base: array, index }, element, Category::DurableRef, span);
        self.destroy(object);
        let body = self.close_block(enclosing);
        self.emit(Stmt::Loop { header: Vec::new(), condition, body });
    }
}
