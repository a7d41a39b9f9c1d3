//! Following, beside each known float, the exact result of the same arithmetic.

use std::sync::Arc;

use carbon_builtins::{Float, Lowering, Value as Operand};

use super::Machine;
use super::code::{Operation, Site};
use super::value::{ExactId, Value};
use crate::base::ir::ExprId;
use crate::base::kinds;
use crate::base::report::Report;
use crate::flow::exact::Exact;

/// After so many, a run's floats go without their exact values.
const MAX_EXACT_VALUES: usize = 1 << 16;

struct Entry {
    exact: Arc<Exact>,
    /// The number of the first cancellation that the value comes from.
    cancellation: Option<usize>,
}

struct Cancellation {
    message: String,
    /// Where it shows in the subject, once that is known.
    site: Option<Site>,
    /// A comparison of the result, as in `Abs(a - b) < tolerance`, asks only whether it is small.
    is_compared: bool,
}

#[derive(Default)]
pub(super) struct ExactValues {
    entries: Vec<Entry>,
    cancellations: Vec<Cancellation>,
}

impl ExactValues {
    /// Makes a float stand for a number.
    fn attach(&mut self, float: Value, exact: Option<Arc<Exact>>, cancellation: Option<usize>) -> Value {
        let Value::Float { format, bits, .. } = float else { return float };
        let exact = match exact {
            Some(exact) if self.entries.len() < MAX_EXACT_VALUES => {
                self.entries.push(Entry { exact, cancellation });
                ExactId(self.entries.len() as u32 - 1)
            }
            _ => ExactId::LOST,
        };
        Value::Float { format, exact, bits }
    }

    fn entry(&self, value: Value) -> Option<&Entry> {
        let Value::Float { exact, .. } = value else { return None };
        self.entries.get(exact.0 as usize)
    }

    /// What a known number stands for. `operand` is the number as it is stored.
    pub fn exact(&self, value: Value, operand: &Operand) -> Option<Exact> {
        match (self.entry(value), value) {
            (Some(entry), _) => Some(Exact::clone(&entry.exact)),
            (None, Value::Float { exact: ExactId::LOST, .. } | Value::Wide(_)) => None,
            _ => Exact::of(operand),
        }
    }

    pub fn into_reports(self) -> impl Iterator<Item = (ExprId, Report)> {
        self.cancellations.into_iter().filter(|it| !it.is_compared).filter_map(
            |Cancellation { message, site, .. }| {
                site.map(|site| (site.id, Report::new(kinds::Cancellation, Some(site.span), message)))
            },
        )
    }
}

impl Machine<'_, '_> {
    /// A constant that has been rounded from this number.
    pub(super) fn rounded(&mut self, float: Value, exact: Option<&Arc<Exact>>) -> Value {
        match &mut self.exact {
            Some(values) => values.attach(float, exact.cloned(), None),
            None => float,
        }
    }

    /// Gives the result of an operation its exact value.
    pub(super) fn follow_precision(
        &mut self,
        operation: &Operation,
        values: &[Value],
        operands: &[Operand],
        result: Value,
    ) -> Value {
        let site = self.shows_at(operation.site);
        let (Some(table), Value::Float { format, bits, .. }) = (&mut self.exact, result) else { return result };
        if table.entries.len() == MAX_EXACT_VALUES {
            return table.attach(result, None, None);
        }
        let lowering = operation.operator.lowering;
        let mut cancellation = values.iter().find_map(|&value| table.entry(value)?.cancellation);
        let sources: Option<Vec<_>> = values.iter().zip(operands).map(|(&value, it)| table.exact(value, it)).collect();
        let exact = sources.as_ref().and_then(|sources| Exact::apply(lowering, sources));
        if let (Some(exact), Some(sources), None) = (&exact, &sources, cancellation)
            && self.findings.are_wanted
            && let Some(message) = exact.cancellation(lowering, operands, sources, Float { format, bits: bits.into() })
        {
            cancellation = Some(table.cancellations.len());
            table.cancellations.push(Cancellation { message, site, is_compared: false });
        }
        table.attach(result, exact.map(Arc::new), cancellation)
    }

    /// A cancellation is reported outside the subject's loops, which may well converge to it.
    fn shows_at(&self, site: Site) -> Option<Site> {
        (self.frame.depth == 0 && self.paths.loops.is_empty()).then_some(site)
    }

    pub(super) fn note_comparison(&mut self, lowering: Lowering, values: &[Value]) {
        let (Some(table), Lowering::FloatCompare(_)) = (&mut self.exact, lowering) else { return };
        for &value in values {
            if let Some(number) = table.entry(value).and_then(|entry| entry.cancellation) {
                table.cancellations[number].is_compared = true;
            }
        }
    }

    /// A cancellation in a callee shows at the call, if it has left the result far off.
    pub(super) fn note_returned_float(&mut self, call: Site, result: Value) {
        let site = self.shows_at(call);
        let (Some(table), Value::Float { format, bits, .. }) = (&mut self.exact, result) else { return };
        if let Some(&Entry { ref exact, cancellation: Some(number) }) = table.entry(result)
            && exact.is_far_from(Float { format, bits: bits.into() })
        {
            let cancellation = &mut table.cancellations[number];
            cancellation.site = cancellation.site.or(site);
        }
    }
}
