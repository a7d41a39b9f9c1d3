//! Operations that have a value, but hardly the one that was meant. None has a fix, because only the author knows
//! whether the number or its type is wrong.

use carbon_builtins::lowering::{BinaryOp, Conversion};
use carbon_builtins::{Abbreviated, Base, Float, IBig, IntType, Lowering, Real, Value as Operand};
use carbon_diagnostics::Kind;

use super::Resolver;
use super::resolver::Target;
use crate::base::ir::{Body, Expr, ExprId, ExprKind};
use crate::base::kinds;
use crate::base::pool::{Head, Val};
use crate::base::report::Report;

pub(super) fn symbol(op: BinaryOp) -> &'static str {
    match op {
        BinaryOp::Add | BinaryOp::FloatAdd => "+",
        BinaryOp::Sub | BinaryOp::FloatSub => "-",
        BinaryOp::Mul | BinaryOp::FloatMul => "*",
        BinaryOp::SignedDiv | BinaryOp::UnsignedDiv | BinaryOp::FloatDiv => "/",
        BinaryOp::SignedRem | BinaryOp::UnsignedRem => "%",
        BinaryOp::And => "&",
        BinaryOp::Or => "|",
        BinaryOp::Xor => "^",
        BinaryOp::ShiftLeft => "<<",
        BinaryOp::ShiftRight => ">>",
    }
}

fn is_finite(float: Float) -> bool {
    !float.is_nan() && !float.is_infinite()
}

fn whole_value(float: Float) -> Option<IBig> {
    Some(float.to_real()?.to_int(IntType::Literal)?.value)
}

/// The exact value, or if that is very long, enough of it to differ from a literal of so many digits.
fn stored_value(float: Float, written_digits: usize) -> Option<String> {
    const MAX_EXACT_DIGITS: usize = 30;
    let digits = MAX_EXACT_DIGITS.max(written_digits);
    let rounded = float.to_digits(digits)?;
    let is_exact = significant_digits(&float.to_digits(usize::MAX)?).len() <= digits;
    Some(if is_exact { rounded.to_string() } else { format!("about {rounded}") })
}

fn significant_digits(decimal: &Real) -> String {
    decimal.mantissa.to_string().trim_start_matches('-').trim_end_matches('0').to_owned()
}

pub(super) fn loss(lowering: Lowering, operands: &[Operand], result: &Operand) -> Option<(&'static Kind, String)> {
    match (operands, result) {
        ([Operand::Int(source, from)], Operand::Int(int, to))
            if lowering == Lowering::Convert(Conversion::IntToInt) =>
        {
            let message = || format!("`{to}` can't hold the `{from}` {}, which becomes {result}", operands[0]);
            (source != int).then(|| (kinds::ValueChangingCast, message()))
        }
        ([source @ Operand::Int(int, _)], &Operand::Float(float)) if matches!(lowering, Lowering::Convert(_)) => {
            let stored = whole_value(float).filter(|stored| stored != int)?;
            Some((
                kinds::PrecisionLoss,
                format!("`{}` can't hold {source}, which becomes {}", float.format, Abbreviated(&stored)),
            ))
        }
        (&[Operand::Float(source)], &Operand::Float(float)) if source.format != float.format => {
            let is_lost = is_finite(source) && !source.is_zero() && (float.is_infinite() || float.is_zero());
            is_lost.then(|| (kinds::FloatNarrowing, narrowing(source.spelled(), float)))
        }
        (&[Operand::Float(lhs), Operand::Float(rhs)], &Operand::Float(float)) if is_finite(lhs) && is_finite(rhs) => {
            let Lowering::Binary(op) = lowering else { return None };
            if !is_finite(float) {
                let what = if float.is_nan() { "a NaN" } else { infinity(float) };
                return Some((
                    kinds::NonFiniteResult,
                    format!("`{} {} {}` is {what} in `{}`", lhs.spelled(), symbol(op), rhs.spelled(), float.format),
                ));
            }
            let addend = match op {
                BinaryOp::FloatAdd => rhs,
                BinaryOp::FloatSub => -rhs,
                _ => return None,
            };
            let (kept, lost) = if float == lhs { (lhs, rhs) } else { (rhs, lhs) };
            let is_absorbed = (float == lhs || float == addend) && !lhs.is_zero() && !rhs.is_zero();
            let message = || {
                let [lost, kept] = [lost, kept].map(Float::spelled);
                format!("{lost} has no effect beside {kept}, because `{}` has too few digits", float.format)
            };
            is_absorbed.then(|| (kinds::AbsorbedAddend, message()))
        }
        _ => None,
    }
}

fn infinity(float: Float) -> &'static str {
    if float.is_negative() { "minus infinity" } else { "infinity" }
}

fn narrowing(source: String, float: Float) -> String {
    let result = if float.is_zero() { "zero" } else { infinity(float) };
    format!("`{}` can't hold {source}, which becomes {result}", float.format)
}

/// `is_written` says that the digits are the user's, and not the result of arithmetic on literals.
fn literal_loss(literal: &Real, float: Float, is_written: bool) -> Option<(&'static Kind, String)> {
    let shown = || Operand::Real(literal.clone()).to_string();
    if !is_finite(float) {
        return Some((kinds::FloatNarrowing, narrowing(shown(), float)));
    }
    if float.is_zero() {
        return (!literal.mantissa.is_zero()).then(|| (kinds::LiteralUnderflow, narrowing(shown(), float)));
    }
    if !is_written {
        return None;
    }
    let is_kept = match literal.base {
        Base::Two => !literal.to_float(float.format).inexact,
        Base::Ten => {
            // Any decimal of so few digits comes back from a normal float.
            let safe_digits = (f64::from(float.format.precision() - 1) * std::f64::consts::LOG10_2) as usize;
            let (digits, is_normal) = (significant_digits(literal), float.fields().exponent != 0);
            is_normal && digits.len() <= safe_digits || significant_digits(&float.to_digits(digits.len())?) == digits
        }
    };
    if is_kept {
        return None;
    }
    let stored = stored_value(float, significant_digits(literal).len())?;
    Some((
        kinds::ExcessDigits,
        format!("`{}` can't keep all the digits of {}; it holds {stored}", float.format, shown()),
    ))
}

impl Resolver<'_> {
    /// The warnings about the calls that the checker has folded.
    pub(super) fn lossy_constants(&mut self, body: &Body) -> impl Iterator<Item = Report> {
        body.exprs.iter().filter_map(|expr| match (expr.kind, expr.constant) {
            (ExprKind::Call { function, args }, Some(result)) => {
                self.lossy_call(body, function, &body[args], expr, result)
            }
            _ => None,
        })
    }

    fn lossy_call(&mut self, body: &Body, function: Val, args: &[ExprId], call: &Expr, result: Val) -> Option<Report> {
        let source = body[*args.first()?];
        // An integer literal is never cut short in silence.
        let may_lose = match self.pool.head(result) {
            Head::Float(_) => true,
            Head::Int(_) => args.len() == 1 && source.ty != Val::INT_LITERAL,
            _ => false,
        };
        let types = |_: &mut Self| (args.iter().map(|&arg| body[arg].ty).collect(), call.ty);
        let Target::Operator(operator) = may_lose.then(|| self.target(function, types))? else { return None };
        let result = self.checker.operand(result)?;
        let operands = args.iter().map(|&it| self.checker.operand(body[it].constant?)).collect::<Option<Vec<_>>>()?;
        let ((kind, message), span) = match (&operands[..], &result) {
            ([Operand::Real(literal)], &Operand::Float(float)) => {
                (literal_loss(literal, float, is_written(body, &source))?, source.span)
            }
            _ => (loss(operator.lowering, &operands, &result)?, call.span),
        };
        Some(Report::new(kind, Some(span), message))
    }
}

/// A literal, or its negation.
fn is_written(body: &Body, expr: &Expr) -> bool {
    match expr.kind {
        ExprKind::ValueOfInit(inner) => is_written(body, &body[inner]),
        ExprKind::Call { args, .. } => matches!(body[args], [only] if body[only].kind == ExprKind::Constant),
        kind => kind == ExprKind::Constant,
    }
}
