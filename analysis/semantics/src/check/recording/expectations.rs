//! The type that each expression is wanted as. It is passed on to the parts of a tuple or struct even where one of
//! them is erroneous, because that is the state of code that is being typed.

use carbon_syntax::ast::{self, Expr};

use super::Recording;
use super::facts::{Candidate, CandidateSource, Candidates, Expectation, Meaning, Role, Symbol, Target};
use super::names::Referent;
use crate::base::ir::ExprId;
use crate::base::pool::{EntityKind, Head, Name, Val};
use crate::base::span::Span;
use crate::check::operations::Builder;
use crate::check::scopes::Scopes;
use crate::check::solver::Solver;
use crate::check::solver::checking::Checking;

#[derive(Clone, Copy)]
pub(crate) enum Part {
    Parenthesized(Span),
    Element(Span),
    Field { name: Name, designator: Span, value: Option<Span> },
}

impl Builder<'_, '_> {
    #[inline]
    pub(crate) fn record_conversion(&mut self, source: ExprId, ty: Val, span: Span) {
        let Builder { recorder, solver, body, .. } = self;
        if let Some(recorder) = recorder
            && body.ir[source].ty != ty
        {
            // What is expected of an expression doesn't depend on the names in scope.
            Recording { recorder, solver, body, scopes: &Scopes::default() }.expect(body.ir[source].span, ty, span);
        }
    }
}

impl Recording<'_, '_> {
    pub(super) fn record_parts_of(&mut self, written: Expr<'_>, meaning: Meaning) {
        let span = Span::from(written.range());
        let span_of = |expr: Expr<'_>| Span::from(expr.range());
        let parts = match written {
            Expr::Paren(paren) => paren.expr().map(span_of).map(Part::Parenthesized).into_iter().collect(),
            Expr::Tuple(tuple) => tuple.elements().map(span_of).map(Part::Element).collect(),
            Expr::StructLiteral(literal) => {
                let part = |field: ast::StructField<'_>| {
                    let name = field.name()?;
                    let value = field.value().map(span_of);
                    Some(Part::Field { name: self.name(name), designator: name.range().into(), value })
                };
                literal.fields().filter_map(part).collect()
            }
            Expr::Call(call) if meaning.ty.is_error() => return self.expect_arguments(call),
            Expr::Binary(binary) if meaning.ty.is_error() => {
                if let Some((left, right)) = self.meaning_of_part(binary.lhs()).zip(binary.rhs()) {
                    self.expect(span_of(right), left.ty, span_of(right));
                }
                return;
            }
            _ => return,
        };
        self.recorder.compounds.insert(span, parts);
    }

    /// A call that is unfinished, or has too few arguments, never gets as far as converting them.
    fn expect_arguments(&mut self, call: ast::CallExpr<'_>) {
        let Some(callee) = self.meaning_of_part(call.callee()) else { return };
        let (Head::Singleton, &[function]) = self.pool.term(callee.ty) else { return };
        let Some(Some(signature)) = self.solver.silently(|solver| solver.signature(function, call.range().into()))
        else {
            return;
        };
        // A method that is bound to an object is no constant.
        let bound = usize::from(signature.has_self && callee.value.is_none());
        for (&form, argument) in self.pool.operands(signature.params).iter().skip(bound).zip(call.args()) {
            let span = argument.range().into();
            self.expect(span, self.pool.type_of_form(form), span);
        }
    }

    #[cold]
    pub(crate) fn expect(&mut self, expression: Span, ty: Val, reported_at: Span) {
        if ty.is_error() {
            return;
        }
        self.recorder.expectations.entry(expression).or_insert(Expectation { ty, expression, reported_at });
        let Some(parts) = self.recorder.compounds.remove(&expression) else { return };
        let (ty, _) = self.unqualified(ty);
        for (position, &part) in parts.iter().enumerate() {
            match (part, self.pool.term(ty)) {
                (Part::Parenthesized(inner), _) => self.expect(inner, ty, inner),
                (Part::Element(element), (Head::Array, &[ty, _])) => self.expect(element, ty, expression),
                (Part::Element(element), (Head::TupleType, types)) if position < types.len() => {
                    self.expect(element, types[position], expression);
                }
                _ => {}
            }
        }
        if matches!(parts.first(), Some(Part::Field { .. })) {
            self.expect_fields(&parts, ty, expression);
        }
    }

    fn expect_fields(&mut self, parts: &[Part], ty: Val, literal: Span) {
        let mut fields = fields_of(self.solver, ty);
        let mut is_marked = false;
        for &part in parts {
            let Part::Field { name, designator, value } = part else { continue };
            is_marked |= self.is_marker(name);
            let Some(position) = fields.iter().position(|field| field.name == name) else { continue };
            let meaning = fields.remove(position).meaning;
            let symbol = match meaning.target {
                Target::Entity(field) => Symbol::Entity(field),
                _ => Symbol::StructField { ty, name },
            };
            self.record_name(designator, Referent::Symbol(symbol), Role::Write, meaning);
            if let Some(value) = value {
                self.expect(value, meaning.ty, literal);
            }
        }
        if is_marked {
            self.offer(Candidates::new(CandidateSource::Designators, fields));
        }
    }
}

/// The fields of a class or a struct type, in order.
pub(crate) fn fields_of(solver: &mut Solver<'_>, ty: Val) -> Vec<Candidate> {
    let field = |name, ty, target| Candidate { name, meaning: Meaning { ty, value: None, target } };
    let Head::Class(class) = *solver.pool.head(ty) else {
        return solver.pool.struct_fields(ty).map(|(name, ty)| field(name, ty, Target::Expression)).collect();
    };
    let Some(definition) = solver.class_definition(class) else { return Vec::new() };
    let types = solver.silently(|it| it.field_types(ty)).flatten().unwrap_or_default();
    let entity = |name| {
        let member = solver.own_member(class, name)?;
        (solver.pool.key(member.entity).kind == EntityKind::Field).then_some(member.entity)
    };
    let fields = definition.fields.iter().zip(types);
    fields.filter_map(|(it, ty)| Some(field(it.name, ty, Target::Entity(entity(it.name)?)))).collect()
}
