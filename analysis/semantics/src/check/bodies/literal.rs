//! Literals of numbers, strings, types, tuples and structs.

use carbon_builtins::{IBig, IntType, Real, ScalarType, parse_int};
use carbon_syntax::ast::{self, LiteralKind};
use carbon_syntax::literal::{self, SizedTypeKind};
use rustc_hash::FxHashMap;

use super::Checker;
use crate::base::ir::ExprId;
use crate::base::kinds;
use crate::base::pool::{Head, Name, Val};
use crate::base::span::Span;
use crate::check::operations::category::Goal;
use crate::check::operations::ir::ExprIds;
use crate::check::solver::checking::Checking;

impl<'a> Checker<'_, 'a> {
    pub(super) fn literal_expr(&mut self, written: ast::LiteralExpr<'a>, span: Span) -> ExprId {
        let pool = self.pool;
        let text = written.token().text();
        let kind = written.kind();
        let value = match kind {
            LiteralKind::Int => self.int_literal(text),
            LiteralKind::Real => {
                let real = literal::real(text);
                let (whole, fraction) = real.mantissa.split_at(real.mantissa.len() - real.fraction_digits as usize);
                let exponent =
                    if real.exponent_is_negative { format!("-{}", real.exponent).into() } else { real.exponent };
                let value = Real::parse(real.radix, whole, fraction, &exponent);
                value.map_or(Val::ERROR, |value| pool.make(Head::Real(Box::new(value)), &[], Val::FLOAT_LITERAL))
            }
            LiteralKind::Char => pool.make(Head::Char(literal::char(text)), &[], Val::CHAR_LITERAL),
            LiteralKind::String => self.string_literal(&literal::string(text), span),
            LiteralKind::Bool(value) => Val::from_bool(value),
            LiteralKind::SizedType => self.sized_type(text, span),
            LiteralKind::BoolType => self.builder.solver.core_type(Name::Bool, None, span),
            LiteralKind::CharType => self.builder.solver.core_type(Name::Char, None, span),
            LiteralKind::StrType => self.builder.solver.core_type(Name::String, None, span),
            LiteralKind::TypeType => Val::TYPE,
            LiteralKind::Auto => {
                self.unsupported(span, "`auto` in this place");
                Val::ERROR
            }
        };
        let literal = self.builder.constant(value, span);
        if matches!(kind, LiteralKind::Int | LiteralKind::Real)
            && let Some(ty) = literal::suffix_type(text)
        {
            let ty = self.sized_type(&ty, span);
            return self.builder.convert(literal, ty, Goal::As, span);
        }
        literal
    }

    pub(super) fn int_literal(&self, text: &str) -> Val {
        if let Ok(small) = text.parse::<u64>() {
            return self.pool.int(small, Val::INT_LITERAL);
        }
        let int = literal::int(text);
        parse_int(int.radix, &int.digits).map_or(Val::ERROR, |value| self.pool.int(value, Val::INT_LITERAL))
    }

    /// `i32` is `Core.Int(32)`, so its meaning is up to the `Core` in use.
    pub(super) fn sized_type(&mut self, text: &str, span: Span) -> Val {
        let (kind, width) = literal::sized_type(text);
        let name = match kind {
            SizedTypeKind::Signed => Name::Int,
            SizedTypeKind::Unsigned => Name::UInt,
            SizedTypeKind::Float => Name::Float,
        };
        if name != Name::Float && width % 8 != 0 {
            let note = format!("`Core.{}({width})` takes any width", self.pool.text(name));
            report!(self, IntWidthNotMultipleOf8, span, "the width in `{text}` is not a multiple of 8").note(note);
        }
        self.builder.solver.core_type(name, Some(width), span)
    }

    /// `"text"` is a `Core.String`, which the language fills in directly.
    fn string_literal(&mut self, bytes: &[u8], span: Span) -> Val {
        let ty = self.builder.solver.core_type(Name::String, None, span);
        if ty.is_error()
            || self
                .builder
                .solver
                .require_complete(ty, kinds::StringLiteralTypeIncomplete, "a string literal", span)
                .is_none()
        {
            return Val::ERROR;
        }
        match self.string_length_type(ty) {
            Some(length) if length.contains(&IBig::from(bytes.len())) => {
                return self.pool.make(Head::String(Box::new(bytes.into())), &[], ty);
            }
            Some(length) => {
                _ = report!(self, StringLiteralTooLong, span, "the length of this string doesn't fit in `{length}`")
            }
            None if self
                .builder
                .solver
                .field_types(ty)
                .is_some_and(|fields| fields.into_iter().any(|it| self.builder.solver.is_unchecked(it))) => {}
            None => {
                _ = report!(
                    self,
                    StringLiteralTypeUnexpected,
                    span,
                    "`Core.String` must have just a pointer to bytes and then a length"
                )
            }
        }
        Val::ERROR
    }

    /// The type of the length in a string class of the shape that literals need.
    fn string_length_type(&mut self, string: Val) -> Option<IntType> {
        let [pointer, length] = self.builder.solver.field_types(string)?[..] else { return None };
        let (Head::Pointer, &[byte]) = self.pool.term(pointer) else { return None };
        match (self.builder.solver.scalar_type(byte)?, self.builder.solver.scalar_type(length)?) {
            (ScalarType::Int(IntType::Sized { width: 8, .. }), ScalarType::Int(length @ IntType::Sized { .. })) => {
                Some(length)
            }
            _ => None,
        }
    }

    /// The names and expressions of a struct's fields, or `None` if one is malformed or repeated.
    pub(crate) fn struct_fields(
        &mut self,
        fields: impl Iterator<Item = ast::StructField<'a>>,
    ) -> Option<(Vec<Name>, ExprIds)> {
        let mut names = Vec::new();
        let mut values = ExprIds::new();
        let mut places: FxHashMap<Name, Span> = FxHashMap::default();
        let mut is_sound = true;
        for field in fields {
            values.push(self.optional_expr(field.value(), field.range().into()));
            let Some(written) = field.name() else {
                is_sound = false;
                continue;
            };
            let name = *names.push_mut(self.name(written));
            if let Some(earlier) = places.insert(name, written.range().into())
                && is_sound
            {
                report!(
                    self,
                    StructNameDuplicate,
                    written.range(),
                    "this struct already has a field `{}`",
                    written.text()
                )
                .label(earlier, "the first one");
                is_sound = false;
            }
        }
        is_sound.then_some((names, values))
    }

    pub(super) fn struct_literal(&mut self, written: ast::StructLiteralExpr<'a>, span: Span) -> ExprId {
        let Some((names, values)) = self.struct_fields(written.fields()) else { return self.builder.error(span) };
        let ty = self.pool.struct_type(names.into_iter().zip(values.iter().map(|&value| self.builder.type_at(value))));
        self.builder.literal(&values, ty, span)
    }

    pub(super) fn struct_type(&mut self, written: ast::StructTypeExpr<'a>, span: Span) -> ExprId {
        let Some((names, values)) = self.struct_fields(written.fields()) else { return self.builder.error(span) };
        let types: Vec<_> = values.into_iter().map(|value| self.builder.as_type(value)).collect();
        self.builder.constant(self.pool.struct_type(names.into_iter().zip(types)), span)
    }
}
