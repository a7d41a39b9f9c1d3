//! C++'s overload resolution, as far as it can be done without Clang.

use carbon_cpp::{Function, Type, Unit};

use crate::base::ir::{Category, Expr, ExprId, ExprKind};
use crate::base::pool::{Head, Name, Pool, Val};
use crate::check::operations::Builder;

/// How well an argument suits a parameter.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Exact,
    Promotion,
    Conversion,
    /// It may be anything from `Exact` to `None`.
    Unknown,
    None,
}

pub(crate) enum Resolution {
    /// A position in the overload set.
    Chosen(usize),
    NoneViable,
    Ambiguous,
    Unknown,
}

fn is_lvalue(expr: Expr) -> bool {
    expr.category == Category::DurableRef || matches!(expr.kind, ExprKind::RefTag(_))
}

pub(super) fn is_scalar(ty: &Type) -> bool {
    let (ty, _) = ty.without_const();
    ty.is_arithmetic() || matches!(ty, Type::Pointer { .. })
}

pub(super) fn takes_scalars(function: &Function) -> bool {
    function.parameters.iter().all(|it| is_scalar(&it.ty))
}

/// Whether a method can be called on an object. A value counts as `const`.
pub(super) fn receives(pool: &Pool, function: &Function, object: Expr) -> bool {
    let Some(receiver) = function.receiver.filter(|_| !function.is_template) else { return true };
    let is_const = object.category == Category::Value || *pool.head(object.ty) == Head::Const;
    let suits_qualifier = match receiver.is_rvalue {
        Some(true) => !is_lvalue(object),
        Some(false) => is_lvalue(object) || receiver.is_const,
        None => true,
    };
    suits_qualifier && (receiver.is_const || !is_const)
}

impl Builder<'_, '_> {
    pub(super) fn resolve_cpp_call(
        &mut self,
        unit: &Unit,
        set: &[&Function],
        object: Option<ExprId>,
        args: &[ExprId],
    ) -> Resolution {
        let mut viable = Vec::new();
        for (position, &function) in set.iter().enumerate().filter(|(_, function)| function.takes(args.len())) {
            let rank = |(index, &arg): (usize, &ExprId)| match function.parameters.get(index) {
                Some(parameter) => self.cpp_rank(unit, arg, &parameter.ty, true),
                None => Rank::Unknown,
            };
            let ranks: Vec<_> = args.iter().enumerate().map(rank).collect();
            let has_object = match object {
                Some(object) => receives(self.pool, function, self.at(object)),
                None => function.receiver.is_none() || function.is_template,
            };
            viable.extend((has_object && !ranks.contains(&Rank::None)).then_some((position, ranks)));
        }
        let is_plain =
            |position: usize| set[position].parameters.iter().all(|it| it.ty.without_const().0.is_arithmetic());
        // Against a rival that may be exact too, only a function with nothing to tell it apart by wins for certain.
        let beats = |(own, ranks): &(usize, Vec<Rank>), (other, others): &(usize, Vec<Rank>)| match () {
            _ if ranks.contains(&Rank::Unknown) => false,
            _ if others.contains(&Rank::Unknown) => {
                ranks.iter().all(|&it| it == Rank::Exact) && takes_scalars(set[*own]) && object.is_none()
            }
            _ => own != other && ranks != others && ranks.iter().zip(others).all(|(own, other)| own <= other),
        };
        let best = viable.iter().find(|&own| viable.iter().all(|other| own == other || beats(own, other)));
        let is_certain = |(position, ranks): &(usize, Vec<Rank>)| {
            is_plain(*position)
                && !set[*position].is_template
                && !ranks.contains(&Rank::Unknown)
                && set[*position].receiver.is_none()
        };
        match best {
            Some(&(position, _)) if !set[position].is_template => Resolution::Chosen(position),
            None if viable.is_empty() => Resolution::NoneViable,
            None if viable.iter().all(is_certain) && !args.is_empty() => Resolution::Ambiguous,
            _ => Resolution::Unknown,
        }
    }

    /// `may_construct` is false inside a user-defined conversion, of which C++ allows only one.
    pub(super) fn cpp_rank(&mut self, unit: &Unit, arg: ExprId, parameter: &Type, may_construct: bool) -> Rank {
        let expr = self.at(arg);
        let (target, needs_object) = match parameter {
            Type::Reference { to, is_rvalue } => (&**to, Some(*is_rvalue)),
            _ => (parameter, None),
        };
        let ((target, takes_const), (from, qualifiers)) = (target.without_const(), self.unqualified(expr.ty));
        let rank = self.cpp_value_rank(unit, arg, from, target, may_construct);
        let is_const = qualifiers.is_const || expr.category == Category::Value && self.cpp_class(from).is_some();
        let is_related = rank == Rank::Exact || rank == Rank::Conversion && matches!(target, Type::Named(_));
        let is_refused = match needs_object {
            _ if rank == Rank::Unknown => false,
            Some(false) => !(takes_const || is_related && is_lvalue(expr) && !is_const),
            Some(true) => is_related && (is_lvalue(expr) || is_const && !takes_const),
            None => {
                let needs_copy = is_related && (is_lvalue(expr) || is_const);
                needs_copy
                    && matches!(*target, Type::Named(id) if unit[id].class().is_some_and(|it| it.cannot_be_copied))
            }
        };
        if is_refused { Rank::None } else { rank }
    }

    fn cpp_value_rank(&mut self, unit: &Unit, arg: ExprId, from: Val, target: &Type, may_construct: bool) -> Rank {
        let (to, number) = (self.solver.cpp_type(unit, target), self.cpp_number_type(arg, from));
        let is_closed = self.closed_cpp_class(from).is_some();
        let is_simple = number.is_some() || is_closed || self.cpp_pointee(from).is_some();
        match target {
            _ if to.is_error() || from.is_error() => Rank::Unknown,
            _ if from == to || number.as_ref() == Some(target) => Rank::Exact,
            _ if target.is_arithmetic()
                && let Some(number) = number =>
            {
                match (number, target) {
                    (
                        Type::Bool | Type::Char | Type::Int { bits: ..32, .. },
                        Type::Int { is_signed: true, bits: 32 },
                    )
                    | (Type::Float { bits: 32 }, Type::Float { bits: 64 }) => Rank::Promotion,
                    _ => Rank::Conversion,
                }
            }
            Type::Pointer { to: pointee, .. } if let Some(given) = self.cpp_pointee(from) => {
                let ((pointee, takes_const), (given, qualifiers)) = (pointee.without_const(), self.unqualified(given));
                match () {
                    _ if qualifiers.is_const && !takes_const => Rank::None,
                    _ if qualifiers.is_const == takes_const && self.solver.cpp_type(unit, pointee) == given => {
                        Rank::Exact
                    }
                    _ => Rank::Unknown,
                }
            }
            _ if target.is_arithmetic() && from == self.solver.cpp_type(unit, &Type::Void) => Rank::None,
            _ if !is_simple
                || *target == Type::Bool
                || self.at(arg).constant.is_some() && self.cpp_pointee(to).is_some() =>
            {
                Rank::Unknown
            }
            &Type::Named(base)
                if self
                    .closed_cpp_class(from)
                    .is_some_and(|(_, it)| unit.scopes_from(it).iter().any(|it| it.0 == base)) =>
            {
                Rank::Conversion
            }
            // An unscoped enum converts to a number.
            _ if is_closed && self.solver.adapted_by(from).is_some() && target.is_arithmetic() => Rank::Unknown,
            Type::StringView | Type::Array(..) | Type::NullPointer => Rank::Unknown,
            _ if may_construct && self.cpp_may_convert(arg, to, false) => Rank::Unknown,
            _ => Rank::None,
        }
    }

    /// The arithmetic type that C++ sees an argument as. It may be one that C++ lacks.
    pub(super) fn cpp_number_type(&mut self, arg: ExprId, ty: Val) -> Option<Type> {
        let (pool, constant) = (self.pool, self.constant_value(arg));
        let (head, operands) = pool.term(ty);
        let bits = operands.first().and_then(|&width| u32::try_from(pool.as_int(width)?).ok());
        Some(match *head {
            Head::BoolType => Type::Bool,
            Head::CharLiteralType => Type::Char,
            Head::FloatLiteralType => Type::Float { bits: 64 },
            Head::IntLiteralType => {
                let value = pool.as_int(constant?)?;
                let fits = [
                    (32, i32::try_from(value).is_ok()),
                    (64, i64::try_from(value).is_ok()),
                    (128, i128::try_from(value).is_ok()),
                ];
                Type::Int { is_signed: true, bits: fits.iter().find(|it| it.1).map_or(u32::MAX, |it| it.0) }
            }
            Head::Class(class) => match pool.core_name(class)? {
                Name::Char => Type::Char,
                Name::Int => Type::Int { is_signed: true, bits: bits? },
                Name::UInt => Type::Int { is_signed: false, bits: bits? },
                Name::Float => Type::Float { bits: bits? },
                _ => return None,
            },
            _ => return None,
        })
    }
}
