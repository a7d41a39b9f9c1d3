//! Matching a pattern against a value.

use super::Checker;
use super::builder::ExprIds;
use super::convert::Goal;
use super::pattern::{Pattern, PatternKind};
use super::scope::BindingState;
use crate::base::entity::{Access, VariableKind};
use crate::base::ir::{Category, ExprId, ExprKind, Local, LocalId, Stmt};
use crate::base::pool::{FormKind, Head, Name, Val};
use crate::base::span::Span;

impl Checker<'_> {
    /// The elements of what a tuple pattern of type `ty` is matched against. `span` is for a wrong count.
    pub(super) fn destructure(&mut self, source: ExprId, count: usize, ty: Val, span: Span) -> Option<ExprIds> {
        let expr = self.at(source);
        if matches!(expr.kind, ExprKind::Literal(_)) && *self.pool.head(expr.ty) == Head::TupleType {
            let elements = self.elements_of(source);
            if elements.len() != count {
                report!(
                    self,
                    TuplePatternSizeDoesntMatchLiteral,
                    span,
                    "the pattern has {count} elements, but the tuple has {}",
                    elements.len()
                );
            }
            return (elements.len() == count).then_some(elements);
        }
        let tuple = self.convert(source, ty, Goal::ValueOrRef, expr.span);
        if count == 0 {
            self.emit(Stmt::Discard(tuple));
        }
        (!self.type_at(tuple).is_error()).then(|| self.elements_of(tuple))
    }

    pub(super) fn match_pattern(&mut self, pattern: &Pattern, source: ExprId) {
        let (ty, at_source) = (self.pool.type_of_form(pattern.form), self.at(source).span);
        match &pattern.kind {
            PatternKind::Local(_) | PatternKind::Global(_) => {
                let goal = if self.pool.form_kind(pattern.form) == Some(FormKind::Ref) {
                    Goal::DurableRef
                } else {
                    Goal::Value
                };
                let value = self.convert(source, ty, goal, at_source);
                self.bind(pattern, value);
            }
            PatternKind::Var(inner) => {
                let init = self.convert(source, ty, Goal::Init, pattern.span);
                self.initialize_storage(inner, init, pattern.span);
            }
            PatternKind::Tuple(patterns) => {
                let source = self.elements_ahead(source);
                let elements = self.destructure(source, patterns.len(), ty, pattern.span);
                for (position, pattern) in patterns.iter().enumerate() {
                    let element =
                        elements.as_ref().map_or_else(|| self.error(at_source), |elements| elements[position]);
                    self.match_pattern(pattern, element);
                }
            }
            PatternKind::Struct(fields) => self.match_struct(fields, ty, source),
            PatternKind::Address(_) | PatternKind::Error => self.body.ir.has_errors = true,
        }
    }

    /// Makes the object of a `var`, and matches the pattern under the `var` against it.
    fn initialize_storage(&mut self, inner: &Pattern, init: ExprId, span: Span) {
        let ty = self.type_at(init);
        let storage = match inner.kind {
            PatternKind::Global(global) => return self.emit(Stmt::InitGlobal { global, value: init }),
            PatternKind::Local(index) if self.scopes.returned.contains(&index) => {
                self.add(ExprKind::ResultStorage(init), ty, Category::DurableRef, span)
            }
            _ if self.body.function.is_some() => self.materialize(init, Category::DurableRef, span),
            _ => {
                let global =
                    self.declare_global(Name::Underscore, ty, VariableKind::Storage, Access::Private, span, span);
                self.emit(Stmt::InitGlobal { global, value: init });
                self.add(ExprKind::Global(global), ty, Category::DurableRef, span)
            }
        };
        self.match_pattern(inner, storage);
    }

    pub(super) fn add_local(&mut self, name: Name, value: ExprId) -> LocalId {
        let local = LocalId(self.body.ir.locals.len() as u32);
        self.body.ir.locals.push(Local { name, ty: self.type_at(value) });
        self.emit(Stmt::Bind { local, value });
        local
    }

    /// Makes the name of a binding pattern stand for `value`, which has the right type and category.
    pub(super) fn bind(&mut self, pattern: &Pattern, value: ExprId) {
        let (category, _) = self.parameter_category(pattern.form);
        let known = self.at(value).constant.filter(|known| category == Category::Value && !known.is_error());
        match pattern.kind {
            PatternKind::Local(index) => {
                let local = self.add_local(self.scopes.bindings[index].name, value);
                self.scopes.bindings[index].state =
                    BindingState::Bound { local, category, nesting: self.body.nesting, known };
                self.record_binding(index);
            }
            PatternKind::Global(global) => match known {
                Some(known) => {
                    self.set_known_value(global, known);
                    self.discard(value);
                }
                None => self.emit(Stmt::InitGlobal { global, value }),
            },
            _ => {}
        }
    }

    /// The category and type with which a function sees a parameter of this form.
    pub(super) fn parameter_category(&self, form: Val) -> (Category, Val) {
        match self.result_of(Some(form)) {
            (ty, Category::Init) => (Category::DurableRef, ty),
            (ty, category) => (category, ty),
        }
    }
}
