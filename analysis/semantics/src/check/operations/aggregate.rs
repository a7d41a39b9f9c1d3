//! Conversions from tuples and structs, element by element.

use std::cell::LazyCell;

use rustc_hash::FxHashMap;

use super::Builder;
use super::category::Goal;
use super::ir::ExprIds;
use super::order::Ahead;
use crate::base::entity::{Field, FieldDefault, Inheritance};
use crate::base::ir::{Category, ExprId, ExprKind, Stmt};
use crate::base::kinds;
use crate::base::pool::{Head, Name, Val, Vals};
use crate::base::span::Span;
use crate::check::solver::checking::Checking;

/// One element of the target: its position, its type, and what it is made from.
pub(crate) type Part = (usize, Val, ExprId);

impl Builder<'_, '_> {
    /// A field or element of a value or reference. Those of a class are never constants.
    pub(super) fn element(&mut self, base: ExprId, index: u32, ty: Val, span: Span) -> ExprId {
        let expr = self.at(base);
        let is_plain = matches!(self.pool.head(expr.ty), Head::TupleType | Head::StructType);
        let constant = match self.constant_value(base) {
            Some(whole) if is_plain => Some(self.solver.element_constant(whole, index, ty)),
            _ => None,
        };
        self.add_folded(ExprKind::Element { base, index }, ty, expr.category, constant, span)
    }

    /// The elements of a tuple or struct. Those of a literal keep their own categories.
    pub(crate) fn elements_of(&mut self, source: ExprId) -> ExprIds {
        let expr = self.at(source);
        if let ExprKind::Literal(elements) = expr.kind {
            return self.items(elements);
        }
        let whole = self.convert_category(source, Goal::ValueOrRef);
        let whole = self.once(whole);
        let types = self.pool.element_types(expr.ty).unwrap_or_default();
        types.into_iter().zip(0..).map(|(ty, index)| self.element(whole, index, ty, expr.span)).collect()
    }

    /// A tuple or struct literal of type `ty`, not yet converted.
    pub(crate) fn literal(&mut self, elements: &[ExprId], ty: Val, span: Span) -> ExprId {
        let constants: Option<Vals> = elements.iter().map(|&element| self.constant_value(element)).collect();
        let constant = constants.map(|constants| self.pool.make(Head::Aggregate, &constants, ty));
        let elements = self.list(elements);
        self.add_folded(ExprKind::Literal(elements), ty, Category::Mixed, constant, span)
    }

    pub(crate) fn tuple_literal(&mut self, elements: &[ExprId], span: Span) -> ExprId {
        let types: Vals = elements.iter().map(|&element| self.type_at(element)).collect();
        self.literal(elements, self.pool.of(Head::TupleType, &types), span)
    }

    /// `None` if the source is no tuple or struct, or can't become the target in this way.
    pub(super) fn convert_aggregate(&mut self, source: ExprId, ty: Val, goal: Goal) -> Option<ExprId> {
        let expr = self.at(source);
        let target = self.unqualified(ty);
        let is_literal = matches!(expr.kind, ExprKind::Literal(_));
        let by_goal = if goal == Goal::Init { Goal::Init } else { Goal::Value };
        let mut built = ty;
        let (parts, goal) = match (self.pool.head(expr.ty), self.pool.term(target.0)) {
            _ if target.1.maybe_unformed => return None,
            (Head::TupleType, (Head::TupleType, types)) if target.0 == ty => (self.tuple_parts(source, types), by_goal),
            (Head::TupleType, _) if let Some((element, bound)) = self.pool.array_parts(ty) => {
                built = self.pool.of(Head::Array, &[element, bound]);
                (self.array_parts(source, element, bound, is_literal), Goal::Init)
            }
            (Head::StructType, (Head::StructType, _)) if target.0 == ty => {
                let field = |(name, ty)| Field { name, ty, default: FieldDefault::None };
                let fields: Vec<_> = self.pool.struct_fields(ty).map(field).collect();
                (self.struct_parts(source, ty, &fields, is_literal), by_goal)
            }
            (Head::StructType, (&Head::Class(class), args)) => {
                let definition = self.class_definition(class).filter(|definition| definition.adapted.is_none())?;
                if definition.inheritance == Inheritance::Abstract && !target.1.partial {
                    report!(
                        self,
                        AbstractTypeInInit,
                        expr.span,
                        "`{}` is abstract, so it has no objects of its own",
                        self.show(ty)
                    )
                    .label(class, "this class is abstract");
                }
                let mut fields = definition.fields.clone();
                for field in &mut fields {
                    field.ty = self.solver.substitute(field.ty, args);
                    if field.name == Name::Base {
                        field.ty = self.pool.of(Head::Partial, &[field.ty]);
                    }
                    if let FieldDefault::Constant(default) = &mut field.default {
                        *default = self.solver.substitute(*default, args);
                    }
                }
                let is_sound = fields.iter().all(|field| !field.ty.is_error());
                (is_sound.then(|| self.struct_parts(source, ty, &fields, is_literal)).flatten(), Goal::Init)
            }
            _ => return None,
        };
        let result = parts.and_then(|mut parts| {
            let is_order_seen = expr.constant.is_none() && (goal == Goal::Init || self.is_followed_by_call(source));
            let ahead = (is_literal && is_order_seen && parts.len() > 1).then(|| self.parts_ahead(&mut parts));
            let assemble = |builder: &mut Self| builder.assemble(&parts, ahead, built, goal, expr.span);
            if is_literal { assemble(self) } else { self.unfolding(parts.len(), assemble).flatten() }
        });
        let is_stored_at_run_time = goal == Goal::Init && result.is_some_and(|it| self.at(it).constant.is_none());
        if is_stored_at_run_time && self.features().has_june_limitations {
            self.warn_of_misplaced_fields(source, target.0);
        }
        let result = result.map(|it| self.retype(it, ty));
        Some(match result {
            Some(result) if !is_literal && self.pool.operands(expr.ty).is_empty() => self.after(source, result),
            Some(result) => result,
            None => self.error(expr.span),
        })
    }

    /// The 2026-06 compiler's build of `var p: Point = {.y = n, .x = 0};` has `n` in `x`.
    fn warn_of_misplaced_fields(&mut self, source: ExprId, ty: Val) {
        let pool = self.pool;
        let expr = self.at(source);
        let declared: Vec<_> = match pool.head(ty) {
            _ if *pool.head(expr.ty) != Head::StructType => return,
            &Head::Class(class) => {
                self.class_definition(class).iter().flat_map(|it| &it.fields).map(|it| it.name).collect()
            }
            _ => pool.struct_fields(ty).map(|(name, _)| name).collect(),
        };
        if let Some(((given, _), overwritten)) =
            pool.struct_fields(expr.ty).zip(declared).find(|(it, name)| it.0 != *name)
        {
            let given = pool.text(given);
            let overwritten = pool.text(overwritten);
            report!(
                self,
                MisplacedFields,
                expr.span,
                "the 2026-06 compiler stores `.{given}` in the place of `.{overwritten}`"
            )
            .note(format!("give all the fields in the order of `{}`", pool.show(ty)));
        }
    }

    fn tuple_parts(&mut self, source: ExprId, types: &[Val]) -> Option<Vec<Part>> {
        let elements = self.elements_of(source);
        let span = self.at(source).span;
        if elements.len() != types.len() {
            let given = elements.len();
            let wanted = types.len();
            report!(
                self,
                TupleInitElementCountMismatch,
                span,
                "this tuple has {given} elements, but {wanted} are needed"
            );
            return None;
        }
        Some(elements.into_iter().enumerate().map(|(position, element)| (position, types[position], element)).collect())
    }

    /// `var a: array(i32, 2) = (1, 2);`
    pub(crate) fn array_parts(
        &mut self,
        source: ExprId,
        element: Val,
        bound: Val,
        is_literal: bool,
    ) -> Option<Vec<Part>> {
        let elements = self.elements_of(source);
        let span = self.at(source).span;
        let Some(length) = self.pool.as_int(bound) else {
            if bound.is_template() && self.features().instantiates_templates {
                return None;
            }
            report!(
                self,
                ArrayInitDependentBound,
                span,
                "an array whose length `{}` is generic can't be given elements",
                self.show(bound)
            );
            return None;
        };
        if *length != elements.len().into() {
            let kind = match is_literal && !elements.is_empty() {
                true => kinds::ArrayInitFromLiteralArgCountMismatch,
                false => kinds::ArrayInitFromExprArgCountMismatch,
            };
            self.report(kind, span, format!("this tuple has {} elements, but the array has {length}", elements.len()));
            return None;
        }
        Some(elements.into_iter().enumerate().map(|(position, source)| (position, element, source)).collect())
    }

    /// The parts are in the order of the source, followed by the defaults.
    fn struct_parts(&mut self, source: ExprId, ty: Val, fields: &[Field], is_literal: bool) -> Option<Vec<Part>> {
        let pool = self.pool;
        let expr = self.at(source);
        let mut parts = Vec::with_capacity(fields.len());
        let mut is_given = vec![false; fields.len()];
        let positions = LazyCell::new(|| {
            fields.iter().enumerate().rev().map(|(at, field)| (field.name, at)).collect::<FxHashMap<_, _>>()
        });
        for ((name, _), element) in pool.struct_fields(expr.ty).zip(self.elements_of(source)) {
            let in_order = Some(parts.len()).filter(|&at| fields.get(at).is_some_and(|field| field.name == name));
            let Some(position) = in_order.or_else(|| positions.get(&name).copied()) else {
                let kind = match is_literal {
                    true => kinds::StructInitUnexpectedFieldInLiteral,
                    false => kinds::StructInitUnexpectedFieldInConversion,
                };
                let message = format!("`{}` has no field `{}`", self.show(ty), pool.text(name));
                let suggestion = self.suggestion(pool.text(name), || fields.iter().map(|field| pool.text(field.name)));
                self.report(kind, expr.span, message).suggest(suggestion);
                return None;
            };
            is_given[position] = true;
            parts.push((position, fields[position].ty, element));
        }
        for (position, field) in fields.iter().enumerate().filter(|&(position, _)| !is_given[position]) {
            match field.default {
                FieldDefault::Constant(default) if is_literal => {
                    let init = self.add_folded(ExprKind::Constant, field.ty, Category::Init, Some(default), expr.span);
                    parts.push((position, field.ty, init));
                }
                FieldDefault::NotConstant if is_literal => {
                    self.unsupported(expr.span, "a field default that is not a constant");
                    return None;
                }
                _ => {
                    let kind = match is_literal {
                        true => kinds::StructInitMissingFieldInLiteral,
                        false => kinds::StructInitMissingFieldInConversion,
                    };
                    let message = format!("the field `{}` of `{}` gets no value", pool.text(field.name), self.show(ty));
                    self.report(kind, expr.span, message);
                    return None;
                }
            }
        }
        Some(parts)
    }

    /// Converts each part, and makes the whole, which is a constant if they all are.
    fn assemble(
        &mut self,
        parts: &[Part],
        mut ahead: Option<(usize, Ahead)>,
        ty: Val,
        goal: Goal,
        span: Span,
    ) -> Option<ExprId> {
        let is_reordered = parts.iter().enumerate().any(|(order, part)| order != part.0);
        let mut constants = Some(vec![Val::ERROR; parts.len()]);
        let mut elements = ExprIds::new();
        for &(position, element_type, source) in parts {
            let mut element = self.convert(source, element_type, goal, span);
            if let Some((_, ahead)) = ahead.as_mut().filter(|(position, _)| *position == elements.len()) {
                element = self.after_ahead(ahead, element);
            }
            let expr = self.at(element);
            if expr.ty.is_error() {
                return None;
            }
            match (&mut constants, expr.constant) {
                (Some(constants), Some(constant)) => constants[position] = constant,
                _ => constants = None,
            }
            if is_reordered {
                let kind = ExprKind::Placed { index: position as u32, element };
                element = self.add(kind, expr.ty, expr.category, expr.span);
            }
            elements.push(element);
        }
        let category = if goal == Goal::Init { Category::Init } else { Category::Value };
        let constant = constants.map(|constants| self.pool.make(Head::Aggregate, &constants, ty));
        let elements = self.list(&elements);
        Some(self.add_folded(ExprKind::Aggregate(elements), ty, category, constant, span))
    }

    /// The elements of what a tuple pattern of type `ty` is matched against. `span` is for a wrong count.
    pub(crate) fn destructure(&mut self, source: ExprId, count: usize, ty: Val, span: Span) -> Option<ExprIds> {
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
}
