//! Carbon's arguments as C++ sees them.

use carbon_builtins::FloatFormat;
use carbon_cpp::{Argument, Constant, Target, TemplateArgument, Type};

use super::functions::function_of;
use super::types::{export, export_constant};
use super::{Mentions, report_unsupported};
use crate::base::cpp::{self, Item};
use crate::base::ir::{Category, ExprId, ExprKind};
use crate::base::pool::{Head, Name, Val};
use crate::base::span::Span;
use crate::check::operations::Builder;
use crate::check::operations::category::Goal;
use crate::check::solver::checking::Checking;

/// `None` after an error.
pub(super) fn arguments(builder: &mut Builder, args: &[ExprId], mentions: &mut Mentions) -> Option<Vec<Argument>> {
    args.iter().map(|&arg| argument(builder, arg, mentions)).collect()
}

pub(super) fn argument(builder: &mut Builder, arg: ExprId, mentions: &mut Mentions) -> Option<Argument> {
    let expr = builder.at(arg);
    match expr.kind {
        _ if expr.ty.is_error() => None,
        ExprKind::RefTag(inner) => argument(builder, inner, mentions),
        ExprKind::Literal(list) => {
            let elements = builder.items(list);
            let elements = arguments(builder, &elements, mentions)?;
            list_of(builder, expr.ty, elements, expr.span)
        }
        _ => of_type(builder, expr.ty, expr.category, builder.constant_value(arg), expr.span, mentions),
    }
}

pub(super) fn of_type(
    builder: &mut Builder,
    ty: Val,
    category: Category,
    constant: Option<Val>,
    span: Span,
    mentions: &mut Mentions,
) -> Option<Argument> {
    let pool = builder.pool;
    if let Some(types) = pool.element_types(ty) {
        let values = constant.filter(|&it| *pool.head(it) == Head::Aggregate).map_or(&[][..], |it| pool.operands(it));
        let element =
            |(index, &ty)| of_type(builder, ty, category, values.get::<usize>(index).copied(), span, mentions);
        let elements = types.iter().enumerate().map(element).collect::<Option<_>>()?;
        return list_of(builder, ty, elements, span);
    }
    let written = match constant.and_then(|value| pool.as_int(value)) {
        Some(value) if ty == Val::INT_LITERAL => match i128::try_from(value) {
            Ok(value) => Some(type_of_literal(value)),
            Err(_) => {
                report!(builder, IntTooLargeForCppType, span, "no integer type of C++ can hold this literal");
                None
            }
        },
        _ => export(builder, ty, mentions),
    };
    let Some(written) = written else {
        let report =
            report!(builder, CppCallArgTypeNotSupported, span, "C++ has no type for this `{}`", builder.show(ty));
        if pool.head(ty).entity().is_some_and(|class| pool.core_name(class) == Some(Name::String)) {
            report.note("a `str` is a `std::string_view`, so `<string_view>` must be imported");
        }
        return None;
    };
    let is_record = written == Type::StringView || matches!(&written, Type::Class(class) if !class.is_enum);
    Some(match category {
        Category::DurableRef => Argument::Lvalue(written),
        Category::Value if is_record => Argument::Rvalue(Type::Const(Box::new(written))),
        _ => Argument::Rvalue(written),
    })
}

/// The first of `i32`, `i64` and `i128` that holds it.
fn type_of_literal(value: i128) -> Type {
    let fits = |&bits: &u32| matches!(value >> (bits - 1), 0 | -1);
    Type::Int { is_signed: true, bits: [32, 64].into_iter().find(fits).unwrap_or(128) }
}

/// A tuple or a struct of type `ty`.
fn list_of(builder: &mut Builder, ty: Val, elements: Vec<Argument>, span: Span) -> Option<Argument> {
    let pool = builder.pool;
    if *pool.head(ty) == Head::TupleType {
        return Some(Argument::List(elements));
    }
    if let Some((name, _)) = pool.struct_fields(ty).find(|&(name, _)| name != pool.name(pool.text(name))) {
        report!(builder, CppCallFieldNameNotSupported, span, "C++ has no name for the field `{}`", pool.text(name));
        return None;
    }
    let names = pool.struct_fields(ty).map(|(name, _)| pool.text(name).to_owned());
    Some(Argument::Designated(names.zip(elements).collect()))
}

/// In a call of a function, all arguments up to the last of these are template arguments.
pub(super) fn is_template_argument(builder: &Builder, arg: ExprId) -> bool {
    let pool = builder.pool;
    let ty = builder.type_at(arg);
    pool.is_type_of_types(ty)
        || matches!(pool.term(ty), (Head::Singleton, &[named]) if matches!(pool.head(named), Head::GenericName(_)))
}

/// `None` after an error.
pub(super) fn template_arguments(
    builder: &mut Builder,
    args: &[ExprId],
    mentions: &mut Mentions,
) -> Option<Vec<TemplateArgument>> {
    let mut convert = |&arg: &ExprId| {
        let converted = template_argument(builder, arg, mentions);
        let expr = builder.at(arg);
        if converted.is_none() && !expr.ty.is_error() && expr.constant != Some(Val::ERROR) {
            report_unsupported(builder.solver, "this argument of a C++ template", expr.span);
        }
        converted
    };
    args.iter().map(&mut convert).collect()
}

fn template_argument(builder: &mut Builder, arg: ExprId, mentions: &mut Mentions) -> Option<TemplateArgument> {
    let pool = builder.pool;
    let expr = builder.at(arg);
    let value = builder.constant_value(arg)?;
    if let (Head::AddressOf, &[global]) = pool.term(value)
        && let &Item::Variable { accessor, .. } = pool.cpp_item(pool.head(global).entity()?)?
        && let Target::Expression(variable) = &function_of(pool, accessor)?.callee.thunk.target
    {
        return Some(TemplateArgument::Address(variable.clone()));
    }
    match pool.head(value) {
        _ if pool.is_type_of_types(expr.ty) => export(builder, value, mentions).map(TemplateArgument::Type),
        &Head::GenericName(template) if template.is_cpp() => {
            let scope = pool.key(template).parent?;
            Mentions::of(pool, scope).0.into_iter().for_each(|class| mentions.add(class));
            Some(TemplateArgument::Template(cpp::scope_of(pool, scope)?, pool.entity_name(template).to_owned()))
        }
        Head::Real(_) => {
            let double = builder.solver.core_type(Name::Float, Some(FloatFormat::F64.width().into()), expr.span);
            let converted = builder.silently(|builder| builder.convert(arg, double, Goal::Value, expr.span))?;
            Some(TemplateArgument::Value(
                Type::Float { bits: 64 },
                export_constant(pool, builder.constant_value(converted)?)?,
            ))
        }
        _ => match export_constant(pool, value)? {
            Constant::Int(value) if expr.ty == Val::INT_LITERAL => {
                Some(TemplateArgument::Value(type_of_literal(value), Constant::Int(value)))
            }
            constant => Some(TemplateArgument::Value(export(builder, expr.ty, mentions)?, constant)),
        },
    }
}
