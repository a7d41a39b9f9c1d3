//! The mapping of types and constants, in both directions.

use carbon_builtins::{Float, FloatFormat, IBig};
use carbon_cpp::{Answer, Class, Constant, Meaning, Named, Question, Scope, Type};

use super::export::exported_class;
use super::{Mentions, ask, report_unsupported};
use crate::base::cpp::Item;
use crate::base::pool::{EntityKind, Head, Name, Pool, Val};
use crate::base::span::Span;
use crate::check::bodies::Checker;
use crate::check::env::Env;
use crate::check::solver::Solver;
use crate::check::solver::checking::Checking;

/// The classes in `Core.CppCompat`.
const COMPATIBILITY_TYPES: [(&str, Type); 6] = [
    ("VoidBase", Type::Void),
    ("NullptrT", Type::NullPointer),
    ("Long32", Type::SecondInt { is_signed: true, bits: 32 }),
    ("ULong32", Type::SecondInt { is_signed: false, bits: 32 }),
    ("LongLong64", Type::SecondInt { is_signed: true, bits: 64 }),
    ("ULongLong64", Type::SecondInt { is_signed: false, bits: 64 }),
];

/// The Carbon type for a type of C++. It is erroneous, with no report, if the `Core` in use has nothing for it.
pub(super) fn import(solver: &mut Solver, ty: &Type, known: &Mentions, span: Span) -> Val {
    if let Some(spelling) = ty.unsupported_part() {
        report_unsupported(solver, &format!("the C++ type `{spelling}`"), span);
        return Val::ERROR;
    }
    solver.silently(|solver| import_parts(solver, ty, known, span)).unwrap_or(Val::ERROR)
}

fn import_parts(solver: &mut Solver, ty: &Type, known: &Mentions, span: Span) -> Val {
    let pool = solver.pool;
    match *ty {
        Type::Unsupported(_) => Val::ERROR,
        Type::Void | Type::NullPointer | Type::SecondInt { .. } => {
            let name = COMPATIBILITY_TYPES.iter().find(|(_, own)| own == ty).map_or("", |(name, _)| name);
            let mut scratch = Checker::new(solver, None);
            let namespace = scratch.builder.core_value(Name::CppCompat, None, span);
            let (named, _) = scratch.member_access(namespace, pool.name(name), span);
            scratch.builder.as_type(named)
        }
        Type::Bool => Val::BOOL,
        Type::Char => solver.core_type(Name::Char, None, span),
        Type::StringView => solver.core_type(Name::String, None, span),
        Type::Int { is_signed, bits } => {
            solver.core_type(if is_signed { Name::Int } else { Name::UInt }, Some(bits.into()), span)
        }
        Type::Float { bits } => solver.core_type(Name::Float, Some(bits.into()), span),
        Type::Const(ref inner) => pool.const_of(import_parts(solver, inner, known, span)),
        Type::Array(ref element, length) => {
            let operands = [import_parts(solver, element, known, span), pool.int(length, Val::INT_LITERAL)];
            let class = solver.optional_core_value(Name::Array).and_then(|name| pool.head(name).entity());
            pool.of(class.map_or(Head::Array, Head::Class), &operands)
        }
        // That of a variable or a field.
        Type::Reference { ref to, .. } => {
            pool.const_of(pool.of(Head::Pointer, &[import_parts(solver, to, known, span)]))
        }
        Type::Pointer { ref to, is_nullable } => match pool.of(Head::Pointer, &[import_parts(solver, to, known, span)])
        {
            pointer if pointer.is_error() || !is_nullable => pointer,
            pointer => solver.scratch(|builder| {
                let optional = builder.core_value(Name::Optional, Some(pointer), span);
                builder.as_type(optional)
            }),
        },
        Type::Class(ref class) => import_class(pool, class, known),
    }
}

/// One of Carbon's own comes back as itself.
pub(super) fn import_class(pool: &Pool, class: &Class, known: &Mentions) -> Val {
    let mut exports = Vec::new();
    let candidates = if class.spelling.contains("Carbon::") { &known.0[..] } else { &[] };
    for &own in candidates {
        let spelling = exported_class(pool, own).spelling;
        if spelling == class.spelling {
            return own;
        }
        if mentions_path(&class.spelling, spelling.trim_start_matches(':')) {
            exports.push((spelling, own));
        }
    }
    exports.sort_by(|a, b| a.0.cmp(&b.0));
    exports.dedup();
    let item = Item::Class { class: class.clone(), exports: exports.into_iter().map(|(_, own)| own).collect() };
    let root = pool.namespace(None, Name::CppPackage);
    pool.of(Head::Class(pool.cpp_entity(root, EntityKind::Class, pool.name(&class.name), Some(item))), &[])
}

fn mentions_path(text: &str, path: &str) -> bool {
    let continues = |rest: &str| rest.starts_with(|it: char| it.is_alphanumeric() || it == '_');
    text.match_indices(path).any(|(offset, _)| !continues(&text[offset + path.len()..]))
}

/// The C++ type for a Carbon type, if there is one.
pub(super) fn export(env: &Env, ty: Val, mentions: &mut Mentions) -> Option<Type> {
    let pool = env.pool;
    let mut inner = |ty| export(env, ty, mentions).map(Box::new);
    if let Some((element, bound)) = pool.array_parts(ty) {
        return Some(Type::Array(inner(element)?, u64::try_from(pool.as_int(bound)?).ok()?));
    }
    let (&Head::Class(class), args) = pool.term(ty) else {
        return match pool.term(ty) {
            (Head::BoolType, _) => Some(Type::Bool),
            (Head::CharLiteralType, _) => Some(Type::Char),
            (Head::FloatLiteralType, _) => Some(Type::Float { bits: 64 }),
            (Head::Const, &[plain]) => Some(Type::Const(inner(plain)?)),
            (Head::Partial, &[plain]) => inner(plain).map(|plain| *plain),
            (Head::Pointer, &[pointee]) => Some(Type::Pointer { to: inner(pointee)?, is_nullable: false }),
            _ => None,
        };
    };
    let width = |widths: &[u32]| u32::try_from(pool.as_int(*args.first()?)?).ok().filter(|it| widths.contains(it));
    match (pool.core_name(class), args) {
        (Some(name @ (Name::Int | Name::UInt)), _) => {
            Some(Type::Int { is_signed: name == Name::Int, bits: width(&[8, 16, 32, 64, 128])? })
        }
        (Some(Name::Float), _) => Some(Type::Float { bits: width(&[16, 32, 64, 128])? }),
        (Some(Name::Char), _) => Some(Type::Char),
        (Some(Name::String), _) => has_string_view(env).then_some(Type::StringView),
        (Some(Name::Optional), &[pointer]) if let (Head::Pointer, &[pointee]) = pool.term(pointer) => {
            Some(Type::Pointer { to: inner(pointee)?, is_nullable: true })
        }
        _ if let Some(Item::Class { class, exports }) = pool.cpp_item(class) => {
            exports.iter().for_each(|&own| mentions.add(own));
            Some(Type::Class(class.clone()))
        }
        _ if class.is_in_core()
            && let Some((_, ty)) = COMPATIBILITY_TYPES.iter().find(|(name, _)| *name == pool.entity_name(class)) =>
        {
            Some(ty.clone())
        }
        (_, []) => {
            mentions.add(ty);
            Some(Type::Class(exported_class(pool, ty)))
        }
        _ => None,
    }
}

fn has_string_view(env: &Env) -> bool {
    let question = Question::Lookup(Scope::Namespace("::std".to_owned()), "string_view".to_owned());
    match &*ask(env, question, &Mentions::default()).answer {
        Answer::Named(Named { meaning, .. }) => matches!(meaning, Meaning::Type(_)),
        answer => *answer != Answer::Nothing,
    }
}

/// `written` is the constant's type in C++, and `ty` that in Carbon.
pub(super) fn import_constant(pool: &Pool, constant: &Constant, written: &Type, ty: Val) -> Option<Val> {
    let head = match (constant, written.without_const()) {
        (&Constant::Int(value), Type::Bool) => Head::Bool(value != 0),
        // Carbon's `char` is unsigned.
        (&Constant::Int(value), Type::Char) => Head::Int(IBig::from(value as u8).into()),
        (&Constant::Int(value), Type::Int { is_signed: false, bits: 128 }) => {
            Head::Int(IBig::from(value as u128).into())
        }
        (&Constant::Int(value), _) => Head::Int(IBig::from(value).into()),
        (&Constant::Float(double), &Type::Float { bits }) => {
            let double = Float { format: FloatFormat::F64, bits: double.into() };
            Head::Float(Box::new(double.convert(FloatFormat::from_width(bits)?).value))
        }
        (Constant::String(bytes), _) => Head::String(Box::new(bytes[..].into())),
        _ => return None,
    };
    Some(pool.make(head, &[], ty))
}

pub(super) fn export_constant(pool: &Pool, value: Val) -> Option<Constant> {
    Some(match pool.head(value) {
        &Head::Bool(value) => Constant::Int(value.into()),
        &Head::Char(value) => Constant::Int(u32::from(value).into()),
        Head::Int(value) => {
            Constant::Int(i128::try_from(&**value).or_else(|_| u128::try_from(&**value).map(|wide| wide as i128)).ok()?)
        }
        Head::Float(value) if value.format.width() <= 64 => {
            Constant::Float(value.convert(FloatFormat::F64).value.bits as u64)
        }
        _ => return None,
    })
}
