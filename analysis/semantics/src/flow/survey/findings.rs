//! What a survey brings back: warnings that are certain, and questions for the machine.

use std::sync::Arc;

use carbon_builtins::ScalarType;
use carbon_diagnostics::Kind;

use super::Survey;
use super::fact::{Cell, Int};
use super::state::State;
use crate::base::ir::ExprId;
use crate::base::pool::{EntityId, Name};
use crate::base::report::Report;
use crate::base::span::Span;
use crate::flow::Item;
use crate::flow::domain::{Bounds, Integers};
use crate::flow::faults::Failure;
use crate::flow::machine::trial::{Event, Inlet};
use crate::flow::shape::Shape;
use crate::flow::written::Binary;

/// What a survey knows of a watched item.
#[derive(Clone, Copy)]
pub(crate) struct Seen {
    /// What it can be, if more is known than its type says.
    pub integers: Option<Integers>,
    /// It changes with a parameter, so it has no one value.
    pub is_free: bool,
}

/// Which calls a survey looks into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Follow {
    /// So it depends on no other body. It only finds out whether there is anything to report.
    Nothing,
    /// Those with an argument that is known, or whose range the code states.
    TellingCalls,
    AllCalls,
}

/// What a witness would show.
#[derive(Clone, Copy)]
pub(crate) enum Suspicion {
    /// At a value that a guard, a mask or a clamp admits.
    Fault,
    /// A sum of known numbers overflows, perhaps after more rounds than a run has time for.
    LongSum,
    LossyCast {
        to: ScalarType,
        whole: Bounds,
    },
    WidenedLate {
        inner: Binary,
        conversion: ExprId,
    },
    Midpoint {
        sum: Binary,
        half: ExprId,
    },
    DividedFirst {
        quotient: Binary,
        product: Binary,
        /// What the quotient is multiplied by, if that is known.
        factor: Option<i128>,
    },
    IntegerQuotient {
        quotient: Binary,
        conversion: ExprId,
    },
    WideMask {
        mask: Binary,
        to: ScalarType,
        whole: Bounds,
    },
    Unformed,
    /// For a hover.
    Overflow,
}

/// Something that may happen. It is reported only if the machine finds inputs with which it does.
pub(crate) struct Doubt {
    pub suspicion: Suspicion,
    /// Where the machine is to look, and for what.
    pub site: ExprId,
    pub event: Event,
    /// Where the warning would be.
    pub span: Span,
    /// What holds there, from which a witness is guessed.
    pub state: State,
    /// The values of the operand in doubt that would show it.
    pub hints: Option<Bounds>,
}

/// A value that a function gets from outside, and that a witness may choose.
pub(crate) struct Input {
    pub inlet: Inlet,
    /// The object that the inlet leads to, and which of its summary's cells this is. `None` for the inlet itself.
    pub part: Option<(Arc<Shape>, u32)>,
    pub cell: Option<Cell>,
    pub ty: ScalarType,
    pub label: Label,
}

/// How a message names an input.
#[derive(Clone, Copy)]
pub(crate) enum Label {
    Name(Name),
    /// The text that first reads it.
    Text(Span),
}

pub(crate) enum Finding {
    Warning(Box<Report>),
    /// Also a warning, of an operation that has no value.
    Fault(ExprId, Failure, Box<Report>),
    Doubt(Box<Doubt>),
    /// Running the body would tell more: something depends only on values that the machine can compute.
    WantsRun,
    /// A survey that follows these calls would tell more.
    WantsSurvey(Follow),
    /// The same for a call with a masked argument, if this function [is sensitive](super::Results::is_sensitive).
    WantsSurveyIfSensitive(EntityId),
    /// This code never runs.
    Dead(Span),
    /// A watched item has run.
    Seen(Item, Seen),
}

impl Survey<'_, '_, '_> {
    pub(super) fn note(&mut self, finding: Finding) {
        if self.store.state.is_reached {
            self.findings.push(finding);
        }
    }

    /// Whether findings are to be spelled out. Otherwise this notes that there is one.
    pub(super) fn spells_out(&mut self) -> bool {
        if self.follow == Follow::Nothing {
            self.note(Finding::WantsSurvey(Follow::TellingCalls));
        }
        self.follow != Follow::Nothing
    }

    pub(super) fn warn(&mut self, kind: &'static Kind, span: Span, message: impl FnOnce(&Self) -> String) {
        if self.spells_out() {
            let report = Report::new(kind, Some(span), message(self));
            self.note(Finding::Warning(Box::new(report)));
        }
    }

    pub(super) fn fault(&mut self, id: ExprId, failure: Failure, span: Span, message: String) {
        if self.spells_out() {
            self.note(Finding::Fault(id, failure, Box::new(Report::new(failure.kind, Some(span), message))));
            // It can name the operands, and the round of a loop.
            self.note(Finding::WantsRun);
        }
    }

    pub(super) fn doubt(
        &mut self,
        suspicion: Suspicion,
        site: ExprId,
        event: Event,
        span: Span,
        hints: Option<Bounds>,
    ) {
        // A guard may be missing from the IR of a body that has errors.
        if self.body.has_code() && self.spells_out() {
            let state = self.store.state.clone();
            self.context.charge(state.size());
            self.note(Finding::Doubt(Box::new(Doubt { suspicion, site, event, span, state, hints })));
        }
    }

    /// Has doubts about each end of a value that is outside `valid`, and that the code itself admits.
    pub(super) fn doubt_ends(&mut self, id: ExprId, kind: &'static Kind, span: Span, value: &Int, valid: Bounds) {
        let bounds = value.bounds();
        let ends = [(bounds.greatest, value.high), (bounds.least, value.low)];
        for (end, _) in ends.into_iter().filter(|&(end, evidence)| evidence.exists() && !valid.contains(end)) {
            let failure = Failure::outside(kind, Bounds::exactly(end));
            self.doubt(Suspicion::Fault, id, Event::Fault(failure), span, Some(bounds));
        }
    }

    /// Asks for a survey that follows all calls, unless this is one. Gives whether it is.
    pub(super) fn follows_all_calls(&mut self) -> bool {
        if self.follow != Follow::AllCalls {
            self.note(Finding::WantsSurvey(Follow::AllCalls));
        }
        self.follow == Follow::AllCalls
    }
}
