//! The warning that a doubt becomes once it has a witness, and the edit that it suggests.

use carbon_builtins::IBig;
use carbon_builtins::lowering::BinaryOp;

use super::Subject;
use super::faults::{fault_in_call, symbol};
use super::machine::trial::Sighting;
use super::survey::{Doubt, Label, Suspicion};
use super::witness::Witness;
use super::written::{Binary, unwrapped, written_conversion};
use crate::base::db::Db;
use crate::base::diagnostic::Fix;
use crate::base::ir::ExprId;
use crate::base::kinds;
use crate::base::pool::Name;
use crate::base::report::Report;
use crate::base::span::Span;

/// Whether one pair of parentheses encloses all of the text.
fn is_parenthesized(text: &str) -> bool {
    let mut depth = 0;
    let closes_first = |character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        depth == 0
    };
    text.starts_with('(') && text.chars().position(closes_first) == Some(text.chars().count() - 1)
}

/// Whether no operator stands outside the text's brackets, so that it can be any operand.
fn is_atom(text: &str) -> bool {
    let mut depth = 0;
    text.chars().all(|character| {
        depth += i32::from("([".contains(character)) - i32::from(")]".contains(character));
        depth > 0 || character.is_alphanumeric() || "_.)]".contains(character)
    })
}

struct Writer<'a> {
    db: &'a dyn Db,
    subject: Subject<'a>,
}

impl Writer<'_> {
    fn text(&self, id: ExprId) -> String {
        self.subject.text(self.db, self.subject.body[id].span)
    }

    fn operand(&self, id: ExprId) -> String {
        let text = self.text(id);
        if is_atom(&text) { text } else { format!("({text})") }
    }

    fn type_of(&self, id: ExprId) -> String {
        self.db.pool().show(self.subject.body[id].ty)
    }

    /// An edit that puts an expression with a binary operator in the place of another.
    fn replace(&self, id: ExprId, title: String, replacement: String) -> Fix<Span> {
        let range = self.subject.body[id].span;
        let before = self.subject.text(self.db, Span { start: (range.start - 2).max(0), end: range.start });
        let after = self.subject.text(self.db, Span { start: range.end, end: range.end + 1 });
        let stands_alone =
            before.trim_end().ends_with(['=', '(', '[', ',', 'n']) && after.starts_with([';', ')', ']', ',']);
        let is_bare = stands_alone && !is_parenthesized(&self.text(id));
        Fix { title, range, replacement: if is_bare { replacement } else { format!("({replacement})") } }
    }

    /// Moves a conversion from an operation's result to its operands.
    fn convert_first(&self, inner: Binary, conversion: ExprId) -> Option<Fix<Span>> {
        let body = self.subject.body;
        if unwrapped(body, *body.operands(conversion).first()?) != inner.id {
            return None;
        }
        let ty = self.type_of(conversion);
        let [lhs, rhs] = [inner.lhs, inner.rhs].map(|operand| format!("({} as {ty})", self.operand(operand)));
        Some(self.replace(
            written_conversion(body, conversion),
            format!("Convert the operands to `{ty}` first"),
            format!("{lhs} {} {rhs}", symbol(inner.op)),
        ))
    }

    fn midpoint(&self, sum: Binary, half: ExprId) -> Option<Fix<Span>> {
        let body = self.subject.body;
        let [low, high] = [sum.lhs, sum.rhs].map(|operand| self.text(operand));
        let is_name = |text: &str| text.chars().all(|it| it.is_alphanumeric() || "_.".contains(it));
        if unwrapped(body, *body.operands(half).first()?) != sum.id || !is_name(&low) || !is_name(&high) {
            return None;
        }
        let replacement = format!("{low} + ({high} - {low}) / 2");
        Some(self.replace(half, format!("Write `{replacement}`"), replacement))
    }

    fn multiply_first(&self, quotient: Binary, product: Binary) -> Fix<Span> {
        let factor = if unwrapped(self.subject.body, product.lhs) == quotient.id { product.rhs } else { product.lhs };
        let [dividend, factor, divisor] = [quotient.lhs, factor, quotient.rhs].map(|operand| self.operand(operand));
        self.replace(
            product.id,
            "Multiply first, if the product fits".to_owned(),
            format!("{dividend} * {factor} / {divisor}"),
        )
    }

    /// The opening of a message, such as "with `i` = 8, ".
    fn inputs(&self, witness: &Witness<'_>) -> String {
        let pool = self.db.pool();
        let mut parts: Vec<_> = (witness.inputs.iter())
            .map(|(input, value)| match input.label {
                Label::Name(Name::SelfValue) => format!("`self` = {value}"),
                Label::Name(name) => format!("`{}` = {value}", pool.text(name)),
                Label::Text(span) => format!("`{}` = {value}", self.subject.text(self.db, span)),
            })
            .collect();
        match parts.pop() {
            None => String::new(),
            Some(only) if parts.is_empty() => format!("with {only}, "),
            Some(last) => format!("with {} and {last}, ", parts.join(", ")),
        }
    }
}

/// The exact result of an operation that a trial has seen.
fn exact(op: BinaryOp, lhs: i128, rhs: i128) -> IBig {
    let lhs = IBig::from(lhs);
    match op {
        BinaryOp::Add => lhs + rhs,
        BinaryOp::Sub => lhs - rhs,
        BinaryOp::Mul => lhs * rhs,
        BinaryOp::ShiftLeft => lhs << rhs as usize,
        BinaryOp::ShiftRight => lhs >> rhs as usize,
        BinaryOp::And => lhs & IBig::from(rhs),
        BinaryOp::SignedRem | BinaryOp::UnsignedRem => lhs % IBig::from(rhs),
        _ => lhs / rhs,
    }
}

pub(super) fn report(db: &dyn Db, subject: Subject<'_>, doubt: &Doubt, witness: &Witness<'_>) -> Option<Report> {
    let writer = Writer { db, subject };
    let with = writer.inputs(witness);
    let [lhs, rhs] = match &witness.sighting {
        Sighting::Fault { kind, message, chain } => {
            let mut report = fault_in_call(db.pool(), kind, doubt.span, message.clone(), chain);
            report.message.insert_str(0, &with);
            return Some(report);
        }
        Sighting::Unformed => {
            let message = format!("{with}`{}` is read before it has a value", writer.text(doubt.site));
            return Some(Report::new(kinds::MaybeUnformed, Some(doubt.span), message));
        }
        &Sighting::Operands(operands) => operands,
    };
    let equation = |binary: Binary| format!("`{lhs} {} {rhs}` is {}", symbol(binary.op), exact(binary.op, lhs, rhs));
    let (kind, message, suggestion) = match doubt.suspicion {
        Suspicion::LossyCast { to, whole } => {
            (kinds::ValueChangingCast, format!("`{to}` can't hold {lhs}, which becomes {}", whole.wrap(lhs)), None)
        }
        Suspicion::WidenedLate { inner, conversion } => {
            let from = writer.type_of(inner.id);
            let to = writer.type_of(conversion);
            let message = format!("{}, which overflows `{from}` before it becomes `{to}`", equation(inner));
            (kinds::WidenedLate, message, writer.convert_first(inner, conversion))
        }
        Suspicion::Midpoint { sum, half } => {
            let message =
                format!("{}, which overflows `{}` before it is halved", equation(sum), writer.type_of(sum.id));
            (kinds::MidpointOverflow, message, writer.midpoint(sum, half))
        }
        // `x / size * 8` rounds down if `size` is 8.
        Suspicion::DividedFirst { factor, .. } if factor == Some(rhs) => return None,
        Suspicion::DividedFirst { quotient, product, .. } => {
            let message =
                format!("{}, and the remainder {} is lost before the multiplication", equation(quotient), lhs % rhs);
            (kinds::DividedFirst, message, Some(writer.multiply_first(quotient, product)))
        }
        Suspicion::IntegerQuotient { quotient, conversion } => {
            let message = format!("{}, and has lost its fraction before it becomes a float", equation(quotient));
            (kinds::IntegerQuotient, message, writer.convert_first(quotient, conversion))
        }
        Suspicion::WideMask { mask, to, whole } => {
            let kept = whole.wrap(exact(mask.op, lhs, rhs).try_into().ok()?);
            (kinds::WideMask, format!("{}, which becomes {kept} in `{to}`", equation(mask)), None)
        }
        Suspicion::Fault | Suspicion::LongSum | Suspicion::Unformed | Suspicion::Overflow => return None,
    };
    Some(Report { suggestion, ..Report::new(kind, Some(doubt.span), with + &message) })
}
