//! Matching a pattern against a value.

use super::Checker;
use super::pattern::{Pattern, PatternKind};
use crate::base::entity::{Access, VariableKind};
use crate::base::ir::{Category, ExprId, ExprKind, Obstacle, Stmt};
use crate::base::pool::{FormKind, Name};
use crate::base::span::Span;
use crate::check::operations::category::Goal;
use crate::check::scopes::BindingState;

impl Checker<'_, '_> {
    /// Converts the source as the pattern asks: `let n: i32` takes a value, `ref n: i32` a reference, and `var n: i32`
    /// a new object.
    pub(crate) fn match_pattern(&mut self, pattern: &Pattern, source: ExprId) {
        let ty = self.pool.type_of_form(pattern.form);
        let at_source = self.builder.at(source).span;
        match &pattern.kind {
            PatternKind::Local(_) | PatternKind::Global(_) => {
                let goal = if self.pool.form_kind(pattern.form) == Some(FormKind::Ref) {
                    Goal::DurableRef
                } else {
                    Goal::Value
                };
                let value = self.builder.convert(source, ty, goal, at_source);
                self.bind(pattern, value);
            }
            PatternKind::Var(inner) => {
                let init = self.builder.convert(source, ty, Goal::Init, pattern.span);
                self.initialize_storage(inner, init, pattern.span);
            }
            PatternKind::Tuple(patterns) => {
                let source = self.builder.elements_ahead(source);
                let elements = self.builder.destructure(source, patterns.len(), ty, pattern.span);
                for (position, pattern) in patterns.iter().enumerate() {
                    let element =
                        elements.as_ref().map_or_else(|| self.builder.error(at_source), |elements| elements[position]);
                    self.match_pattern(pattern, element);
                }
            }
            PatternKind::Struct(fields) => self.match_struct(fields, ty, source),
            PatternKind::Address(_) | PatternKind::Error => self.builder.body.ir.obstruct(Obstacle::Errors),
        }
    }

    /// Makes the object of a `var`, and matches the pattern under the `var` against it.
    fn initialize_storage(&mut self, inner: &Pattern, init: ExprId, span: Span) {
        let ty = self.builder.type_at(init);
        let storage = match inner.kind {
            PatternKind::Global(global) => return self.builder.emit(Stmt::InitGlobal { global, value: init }),
            PatternKind::Local(index) if self.scopes.returned.contains(&index) => {
                self.builder.add(ExprKind::ResultStorage(init), ty, Category::DurableRef, span)
            }
            _ if self.builder.body.function.is_some() => self.builder.materialize(init, Category::DurableRef, span),
            _ => {
                let global = self.declaring().declare_global(
                    Name::Underscore,
                    ty,
                    VariableKind::Storage,
                    Access::Private,
                    span,
                    span,
                );
                self.builder.emit(Stmt::InitGlobal { global, value: init });
                self.builder.add(ExprKind::Global(global), ty, Category::DurableRef, span)
            }
        };
        self.match_pattern(inner, storage);
    }

    /// Makes the name of a binding pattern stand for `value`, which has the right type and category.
    pub(super) fn bind(&mut self, pattern: &Pattern, value: ExprId) {
        let (category, _) = self.parameter_category(pattern.form);
        let known = self.builder.at(value).constant.filter(|known| category == Category::Value && !known.is_error());
        match pattern.kind {
            PatternKind::Local(index) => {
                let local = self.builder.add_local(self.scopes.bindings[index].name, value);
                self.scopes.bindings[index].state =
                    BindingState::Bound { local, category, nesting: self.builder.body.nesting, known };
                self.record(|recording| recording.binding(index));
            }
            PatternKind::Global(global) => match known {
                Some(known) => {
                    self.builder.body.known_values.push((global, known));
                    self.builder.discard(value);
                }
                None => self.builder.emit(Stmt::InitGlobal { global, value }),
            },
            _ => {}
        }
    }
}
