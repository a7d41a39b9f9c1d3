//! Struct patterns.

use carbon_syntax::ast;
use rustc_hash::FxHashMap;

use super::Checker;
use super::pattern::{Pattern, PatternContext, PatternKind};
use crate::base::ir::ExprId;
use crate::base::pool::{FormKind, Head, Name, Val};
use crate::base::span::Span;
use crate::check::env::features::Construct;
use crate::check::operations::category::Goal;
use crate::check::solver::checking::Checking;

impl<'a> Checker<'_, 'a> {
    pub(super) fn struct_pattern(
        &mut self,
        written: ast::StructPattern<'a>,
        context: PatternContext,
        span: Span,
    ) -> Pattern {
        let mut is_sound = self.supports(Construct::StructPattern, span);
        if is_sound && written.rest_token().is_some() {
            self.unsupported(span, "`_` for the other fields of a struct pattern");
            is_sound = false;
        }
        let context = PatternContext { is_first: false, under_tuple: true, ..context };
        let mut fields = Vec::new();
        let mut types = Vec::new();
        let mut places = FxHashMap::<Name, Span>::default();
        for field in written.fields() {
            let name = field.designator().or_else(|| field.pattern()?.sole_binding()?.name());
            let context = self.for_field(context, name.map(|name| self.name(name)));
            let pattern = fields.push_mut(self.pattern(field.pattern(), context));
            let Some(name) = name else {
                is_sound = false;
                continue;
            };
            types.push((self.name(name), self.pool.type_of_form(pattern.form)));
            if let Some(earlier) = places.insert(self.name(name), name.range().into()) {
                report!(
                    self,
                    StructPatternNameDuplicate,
                    name.range(),
                    "this pattern already matches `.{}`",
                    name.text()
                )
                .label(earlier, "here");
                is_sound = false;
            }
        }
        let ty = if is_sound { self.pool.struct_type(types) } else { Val::ERROR };
        Pattern::new(PatternKind::Struct(fields), self.pool.form(FormKind::Value, &[ty]), span)
    }

    /// Matches the fields in the order of the source, which is that of evaluation.
    pub(super) fn match_struct(&mut self, fields: &[Pattern], ty: Val, mut source: ExprId) {
        let span = self.builder.at(source).span;
        source = self.builder.elements_ahead(source);
        if ty.is_error() || *self.pool.head(self.builder.type_at(source)) != Head::StructType {
            source = self.builder.convert(source, ty, Goal::ValueOrRef, span);
        }
        let Some(order) = self.pair_fields(ty, self.builder.type_at(source), span) else {
            let error = self.builder.error(span);
            return fields.iter().for_each(|field| self.match_pattern(field, error));
        };
        if fields.is_empty() {
            return self.builder.discard(source);
        }
        for (position, element) in order.into_iter().zip(self.builder.elements_of(source)) {
            self.match_pattern(&fields[position], element);
        }
    }

    /// For each field of the source, its position in the pattern.
    fn pair_fields(&mut self, pattern: Val, source: Val, span: Span) -> Option<Vec<usize>> {
        let pool = self.pool;
        if source.is_error() {
            return None;
        }
        let mut unmatched: FxHashMap<_, _> = pool.struct_fields(pattern).map(|(name, _)| name).zip(0..).collect();
        let order: Vec<_> = pool.struct_fields(source).map(|(name, _)| unmatched.remove(&name).ok_or(name)).collect();
        if let Some((name, _)) = pool.struct_fields(pattern).find(|(name, _)| unmatched.contains_key(name)) {
            let suggestion = self.suggestion(pool.text(name), || pool.struct_fields(source).map(|it| pool.text(it.0)));
            report!(
                self,
                StructPatternNoMatchingField,
                span,
                "`{}` has no field `{}`",
                self.show(source),
                pool.text(name)
            )
            .suggest(suggestion);
            return None;
        }
        let unhandled = |name| {
            report!(
                self,
                StructPatternUnhandledField,
                span,
                "the pattern doesn't match the field `{}`",
                pool.text(name)
            )
            .note(format!("`.{} = _: Type` ignores it", pool.text(name)));
        };
        order.into_iter().collect::<Result<_, _>>().map_err(unhandled).ok()
    }
}
