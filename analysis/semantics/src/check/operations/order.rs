//! The compiler's order of evaluation. It runs all the operands of a call or a literal, and only then reads and converts
//! each: `n + Bump(ref n)` adds the new `n`. In the IR a conversion encloses its operand, so where that would make a
//! difference, the operands are evaluated ahead and kept.

use super::Builder;
use super::aggregate::Part;
use super::category::Goal;
use super::ir::ExprIds;
use crate::base::ir::{Category, Expr, ExprId, ExprKind};
use crate::base::pool::{FormKind, Head, Val};
use crate::base::span::Span;

/// The operands that are to be evaluated ahead, and have not been given their place in the IR yet.
#[derive(Default)]
pub(crate) struct Ahead {
    operands: ExprIds,
    /// They are the elements of an object, so one that is initialized in place must not be moved.
    fills_object: bool,
    has_met_in_place: bool,
}

impl Builder<'_, '_> {
    /// Replaces the arguments of a call if a later one may change what an earlier one is yet to read.
    #[inline]
    pub(super) fn arguments_ahead(&mut self, forms: &[Val], args: &mut [ExprId]) -> Option<Ahead> {
        let is_exposed = |(&form, &argument): (&Val, &ExprId)| {
            self.is_followed_by_call(argument) && self.is_read_late(form, argument)
        };
        forms.iter().zip(&*args).any(is_exposed).then(|| self.keep_arguments(forms, args))
    }

    #[cold]
    fn keep_arguments(&mut self, forms: &[Val], args: &mut [ExprId]) -> Ahead {
        let mut ahead = Ahead::default();
        for (&form, argument) in forms.iter().zip(args) {
            let Expr { ty, category, .. } = self.at(*argument);
            // It gets its temporary first, so that the object needn't move.
            if category == Category::Init && form == self.pool.form(FormKind::Value, &[ty]) {
                *argument = self.convert_category(*argument, Goal::ValueOrRef);
            }
            *argument = self.keep(*argument, &mut ahead);
        }
        ahead
    }

    /// Evaluates here the elements of a literal that a pattern takes apart, as in `let (a: i32, b: i32) = (n, Bump())`.
    pub(crate) fn elements_ahead(&mut self, source: ExprId) -> ExprId {
        if !matches!(self.at(source).kind, ExprKind::Literal(_)) || !self.is_followed_by_call(source) {
            return source;
        }
        let mut ahead = Ahead::default();
        let kept = self.keep(source, &mut ahead);
        if let Some(effects) = self.effects_of(&mut ahead, self.at(source).span) {
            self.discard(effects);
        }
        kept
    }

    /// Sorts the parts of a literal as they are stored, and gives what must run before the part at some position.
    ///
    /// The object may be one that the parts read, as in `t = (t.1, t.0)`. A call that initializes a part in place does
    /// so at once. The other parts are stored once all are computed, in the order of the type.
    pub(super) fn parts_ahead(&mut self, parts: &mut Vec<Part>) -> (usize, Ahead) {
        let mut ahead = Ahead { fills_object: true, ..Ahead::default() };
        let mut at_once = Vec::new();
        let mut later = Vec::new();
        for (position, ty, source) in parts.drain(..) {
            let part = (position, ty, self.keep(source, &mut ahead));
            if std::mem::take(&mut ahead.has_met_in_place) { at_once.push(part) } else { later.push(part) }
        }
        later.sort_by_key(|&(position, ..)| position);
        let first_later = at_once.len();
        parts.extend(at_once.into_iter().chain(later));
        (first_later, ahead)
    }

    /// `then`, after the operands that are waiting.
    pub(super) fn after_ahead(&mut self, ahead: &mut Ahead, then: ExprId) -> ExprId {
        let expr = self.at(then);
        match self.effects_of(ahead, expr.span) {
            Some(effects) if !expr.ty.is_error() => self.after(effects, then),
            _ => then,
        }
    }

    fn effects_of(&mut self, ahead: &mut Ahead, span: Span) -> Option<ExprId> {
        let operands = Some(std::mem::take(&mut ahead.operands)).filter(|operands| !operands.is_empty())?;
        let operands = self.list(&operands);
        Some(self.add(ExprKind::Effects(operands), Val::UNIT_TYPE, Category::Value, span))
    }

    /// Expressions are numbered in the order of their ends.
    #[inline]
    pub(super) fn is_followed_by_call(&self, mut id: ExprId) -> bool {
        while let ExprKind::Literal(list) = self.body.ir[id].kind {
            let Some(&first) = self.body.ir[list].first() else { return false };
            id = first;
        }
        self.body.last_call.is_some_and(|call| call.0 > id.0)
    }

    fn is_read_late(&self, form: Val, argument: ExprId) -> bool {
        let Expr { ty, category, .. } = self.at(argument);
        let is_passed_as_it_is = match self.pool.term(form) {
            (Head::Form(FormKind::Ref | FormKind::Generic), _) => true,
            (Head::Form(FormKind::Value), &[wanted]) => {
                wanted == ty && matches!(category, Category::Value | Category::Init)
            }
            _ => false,
        };
        !is_passed_as_it_is && self.constant_value(argument).is_none()
    }

    /// An expression with the same result, of which all that can have an effect or be affected is in `ahead`.
    fn keep(&mut self, id: ExprId, ahead: &mut Ahead) -> ExprId {
        let expr = self.at(id);
        let kind = match expr.kind {
            _ if expr.constant.is_some() || self.is_fixed(id) || expr.ty.is_singleton_type() => {
                return id;
            }
            ExprKind::Literal(elements) => {
                let kept: ExprIds = self.items(elements).into_iter().map(|it| self.keep(it, ahead)).collect();
                ExprKind::Literal(self.list(&kept))
            }
            ExprKind::RefTag(inner) => ExprKind::RefTag(self.keep(inner, ahead)),
            _ if ahead.fills_object && self.is_initialized_in_place(expr) => {
                ahead.has_met_in_place = true;
                return self.after_ahead(ahead, id);
            }
            _ => {
                let kept = self.once(id);
                ahead.operands.push(kept);
                return kept;
            }
        };
        self.push(Expr { kind, ..expr })
    }

    /// It gives the same value, or refers to the same object, whenever it is evaluated.
    fn is_fixed(&self, id: ExprId) -> bool {
        let expr = &self.body.ir[id];
        match expr.kind {
            ExprKind::Local(_) | ExprKind::Parameter(_) | ExprKind::Global(_) | ExprKind::Once(_) => true,
            ExprKind::Element { base, .. } => expr.category.is_ref() && self.is_fixed(base),
            _ => false,
        }
    }

    fn is_initialized_in_place(&mut self, expr: Expr) -> bool {
        expr.category == Category::Init && self.solver.holding(expr.ty).is_some_and(|holding| !holding.is_copy())
    }
}
