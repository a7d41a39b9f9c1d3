//! Operators on numbers: their results, how far the code vouches for the ends of those, and what can go wrong.

use std::cmp::Ordering;

use carbon_builtins::lowering::{BinaryOp, Comparison, Conversion};
use carbon_builtins::{Lowering, ScalarType};

use super::Survey;
use super::conditions::{Compared, Reinterpretation};
use super::fact::{Content, Evidence, Fact, Int, Maker, Source};
use super::findings::{Finding, Follow, Suspicion};
use crate::base::ir::ExprId;
use crate::base::kinds;
use crate::flow::Item;
use crate::flow::domain::{Bounds, Integers, Operator, divides, is_equality, shifts};
use crate::flow::faults::{Failure, certain_fault};
use crate::flow::lossy::FLOAT_DIVISION_BY_ZERO;
use crate::flow::machine::trial::Event;
use crate::flow::written::are_alike;

/// A use of an operator, with what is known of its operands. A unary one has 0 for the second.
#[derive(Clone, Copy)]
pub(super) struct Operation<'a> {
    pub id: ExprId,
    pub operator: &'a Operator,
    pub args: &'a [ExprId],
    pub lhs: &'a Fact,
    pub rhs: &'a Fact,
}

impl Operation<'_> {
    fn source(&self) -> Source {
        self.lhs.source.with(self.rhs.source)
    }

    /// `n * k` is not free, because a run may find that `k` is 0.
    fn is_free(&self) -> bool {
        let loses_nothing = matches!(self.operator.binary_op(), Some(BinaryOp::Add | BinaryOp::Sub | BinaryOp::Xor));
        (self.lhs.is_free() || self.rhs.is_free())
            && (loses_nothing || self.lhs.is_free_or_known() && self.rhs.is_free_or_known())
    }

    /// It makes a float of an integer whose every value that float holds, as `i as f64` does of a loop's counter.
    fn is_exact_conversion(&self) -> bool {
        let (ScalarType::Float(format), Some(int)) = (self.operator.result_type, self.lhs.int()) else { return false };
        let limit = 1 << format.precision();
        Bounds { least: -limit, greatest: limit }.covers(int.bounds())
    }

    /// An input that is only added, or combined with another input, is the commonest case, and teaches nothing.
    fn is_plain(&self) -> bool {
        use BinaryOp::{Add, And, Mul, Or, Sub, Xor};
        match (self.operator.binary_op(), self.lhs.int(), self.rhs.int()) {
            (Some(Add | Sub | Mul | And | Or | Xor), None, None) => true,
            (Some(Add | Sub | Xor), lhs, rhs) => lhs.is_none() || rhs.is_none(),
            _ => false,
        }
    }
}

/// The evidence for the low and the high end of the exact results.
fn evidence(operator: &Operator, lhs: &Int, rhs: &Int, exact: Bounds) -> (Evidence, Evidence) {
    let is_constant = |int: &Int| int.set.single().is_some();
    let as_mask = |evidence: Evidence| if evidence.exists() { Evidence::Mask } else { Evidence::None };
    match operator.binary_op() {
        Some(BinaryOp::And) => {
            let sides = [lhs, rhs].into_iter().filter(|side| side.bounds().least >= 0);
            let tightest = sides.filter(|side| side.bounds().greatest == exact.greatest);
            let high = tightest.map(|side| if is_constant(side) { as_mask(side.high) } else { side.high }).max();
            let low = [lhs, rhs].into_iter().filter(|side| is_constant(side)).map(|side| as_mask(side.low)).max();
            (low.unwrap_or(Evidence::None), high.unwrap_or(Evidence::None))
        }
        Some(BinaryOp::SignedRem | BinaryOp::UnsignedRem) if exact != lhs.bounds() => {
            // That `n % 8` is negative for a negative `n` is a matter of `n`'s type.
            let low = if exact.least == 0 { as_mask(rhs.high) } else { lhs.low };
            (low, if exact.greatest == lhs.bounds().greatest { lhs.high } else { as_mask(rhs.high) })
        }
        Some(BinaryOp::SignedRem | BinaryOp::UnsignedRem) => (lhs.low, lhs.high),
        // `w >> 28` takes out a field, while `i >> 5` only divides.
        Some(BinaryOp::ShiftRight)
            if !lhs.high.exists()
                && lhs.bounds().least == 0
                && is_constant(rhs)
                && 2 * exact.width() <= lhs.bounds().width() =>
        {
            (Evidence::None, Evidence::Mask)
        }
        _ if matches!(operator.lowering, Lowering::Bits(_)) => (Evidence::None, Evidence::None),
        _ => {
            let ends = |int: &Int| [(int.bounds().least, int.low), (int.bounds().greatest, int.high)];
            let mut low = Evidence::None;
            let mut high = Evidence::None;
            for (lhs, lhs_evidence) in ends(lhs).into_iter().filter(|end| end.1.exists()) {
                for (rhs, rhs_evidence) in ends(rhs).into_iter().filter(|end| end.1.exists()) {
                    let corner = operator.exact_bounds(Bounds::exactly(lhs), Bounds::exactly(rhs));
                    let evidence = lhs_evidence.and(rhs_evidence);
                    if corner.is_some_and(|corner| corner.least == exact.least) {
                        low = low.max(evidence);
                    }
                    if corner.is_some_and(|corner| corner.greatest == exact.greatest) {
                        high = high.max(evidence);
                    }
                }
            }
            (low, high)
        }
    }
}

/// What would be known without the paths that lead here.
fn out_of_context(int: &Int, whole: Option<Bounds>) -> Integers {
    whole.filter(|_| int.is_contextual).map_or(int.set, Integers::within)
}

impl Survey<'_, '_, '_> {
    /// A call of a builtin on scalars. `second` stands in for a second operand that the call doesn't have.
    pub(super) fn operate(&mut self, id: ExprId, operator: &Operator, args: &[ExprId], second: i128) -> Fact {
        let Some(&first) = args.first() else { return Fact::INPUT };
        let mut lhs = self.expr(first);
        let version = self.store.version();
        let rhs = match args.get(1) {
            Some(&second) => self.expr(second),
            None => Fact::new(Content::Int(Int::exactly(second)), Source::CONSTANTS),
        };
        if version != self.store.version() {
            lhs.home = None;
        }
        if !operator.assigns {
            let operation = Operation { id, operator, args, lhs: &lhs, rhs: &rhs };
            if self.store.accesses.is_some() {
                self.statement.step = lhs.home.zip(step(&operation)).map(|(cell, step)| (id, cell, step));
            }
            return self.result_of(&operation);
        }
        let old = self.load(first, &lhs);
        let operation = Operation { id, operator, args, lhs: &old, rhs: &rhs };
        let new = Fact { maker: None, ..self.result_of(&operation) };
        let step = if self.store.accesses.is_some() { step(&operation) } else { None };
        self.assign(lhs.location(), new, step);
        Fact::INPUT
    }

    fn result_of(&mut self, operation: &Operation<'_>) -> Fact {
        let &Operation { id, operator, lhs, rhs, .. } = operation;
        let source = operation.source();
        let made = |content, may_lose| Fact { maker: Some(Maker { id, may_lose }), ..Fact::new(content, source) };
        match (operator.lowering, operator.result_bounds) {
            (Lowering::IntCompare(comparison) | Lowering::FloatCompare(comparison), _) => {
                self.compare(operation, comparison)
            }
            (Lowering::Binary(op), Some(_)) if source.is_input && self.watch.is_none() && operation.is_plain() => {
                self.check_order_of_operators(operation, op);
                let may_lose = matches!(op, BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul);
                Fact { follows_parameter: operation.is_free(), ..made(Content::Unknown, may_lose) }
            }
            (_, Some(whole))
                if let Some(left) = lhs.int_within(operator.operand_bounds[0])
                    && let Some(right) = rhs.int_within(operator.operand_bounds[1]) =>
            {
                let Some((result, may_lose)) = self.integer_result(operation, &left, &right, whole) else {
                    return Fact::INPUT;
                };
                let content =
                    if result.set == Integers::within(whole) { Content::Unknown } else { Content::Int(result) };
                let is_same_value = operator.lowering == Lowering::Convert(Conversion::IntToInt) && !may_lose;
                if let (Lowering::Convert(_), Some(cell), Some(from)) =
                    (operator.lowering, lhs.home, operator.operand_bounds[0])
                    && may_lose
                    && self.tests.is_in_condition
                    && from.width() <= whole.width()
                {
                    let version = self.store.version();
                    self.tests.last_reinterpretation = Some(Reinterpretation { id, version, cell, value: left, whole });
                }
                let follows_parameter = operation.is_free();
                Fact { home: lhs.home.filter(|_| is_same_value), follows_parameter, ..made(content, may_lose) }
            }
            _ => {
                self.check_other(operation);
                made(Content::Unknown, false)
            }
        }
    }

    /// Floats, wide integers and strings, whose values only the machine computes.
    fn check_other(&mut self, operation: &Operation<'_>) {
        let &Operation { id, operator, lhs, rhs, .. } = operation;
        let span = self.body[id].span;
        if !self.source_of_argument(lhs).with(rhs.source).is_input && !operation.is_exact_conversion() {
            self.note(Finding::WantsRun);
        } else if let Some((failure, message)) = certain_fault(operator, None, rhs.int().map(Int::bounds)) {
            self.fault(id, failure, span, message);
        }
        match (operator.lowering, rhs.content) {
            (Lowering::Binary(BinaryOp::FloatDiv), Content::Float(divisor)) if divisor.is_zero() => {
                self.warn(kinds::NonFiniteResult, span, |_| FLOAT_DIVISION_BY_ZERO.to_owned());
            }
            (Lowering::Binary(op), _) if divides(op) || shifts(op) => self.may_be_invalid(rhs),
            (Lowering::Convert(Conversion::IntToFloat), _) => self.check_made_float(operation),
            (Lowering::Convert(Conversion::IntToInt), _) => self.check_widening(operation),
            (Lowering::StringByte, _) => self.check_string_index(id, lhs, rhs),
            _ => {}
        }
    }

    /// Only the machine knows how long a string is.
    pub(super) fn check_string_index(&mut self, id: ExprId, string: &Fact, index: &Fact) {
        if let Some(int) = index.int()
            && !self.source_of_argument(string).is_input
        {
            self.doubt_ends(id, kinds::IndexOutOfBounds, self.body[id].span, int, Bounds::exactly(0));
        }
    }

    /// An operand that only some values are valid for is not known to have one of them.
    pub(super) fn may_be_invalid(&mut self, operand: &Fact) {
        self.traces.is_sensitive |= operand.source.is_input;
        if operand.source.is_call && self.follows_all_calls() || !operand.source.is_input {
            self.note(Finding::WantsRun);
        }
    }

    /// The result, and whether it may differ from the exact one. `None` after a certain fault.
    fn integer_result(
        &mut self,
        operation: &Operation<'_>,
        lhs: &Int,
        rhs: &Int,
        whole: Bounds,
    ) -> Option<(Int, bool)> {
        let &Operation { id, operator, .. } = operation;
        let span = self.body[id].span;
        let exact = operator.exact_bounds(lhs.bounds(), rhs.bounds());
        let fits = exact.is_some_and(|exact| whole.covers(exact));
        if !fits && self.watch.is_some_and(|watch| watch.contains(&Item::Expr(id))) {
            self.doubt(Suspicion::Overflow, id, Event::Exceeds(whole), span, None);
        }
        if !fits && let Some((failure, message)) = certain_fault(operator, Some(lhs.bounds()), Some(rhs.bounds())) {
            self.fault(id, failure, span, message);
            return None;
        }
        let set = operator.results(&lhs.set, &rhs.set, exact)?;
        let (low, high) = match (exact, operator.binary_op()) {
            (_, Some(BinaryOp::Or | BinaryOp::Xor)) if set.bounds.least >= 0 => {
                (lhs.low.and(rhs.low), lhs.high.and(rhs.high))
            }
            (Some(exact), _) => evidence(operator, lhs, rhs, exact),
            (None, _) => (Evidence::None, Evidence::None),
        };
        let is_contextual = (lhs.is_contextual || rhs.is_contextual) && {
            let [lhs, rhs] = [(lhs, 0), (rhs, 1)].map(|(int, side)| out_of_context(int, operator.operand_bounds[side]));
            operator.results(&lhs, &rhs, operator.exact_bounds(lhs.bounds, rhs.bounds)) != Some(set)
        };
        let mut result = Int { set, low, high, is_contextual };
        let op = operator.binary_op();
        let is_bitwise = matches!(op, Some(BinaryOp::And | BinaryOp::Or | BinaryOp::Xor));
        let may_wrap = !fits && !is_bitwise;
        if may_wrap {
            if let Some(exact) = exact.filter(|_| operator.can_overflow()) {
                self.may_overflow(operation, &Int { set: Integers { bounds: exact, ..set }, ..result }, whole);
            }
            let evidence = if set.single().is_some() { lhs.low.and(rhs.low) } else { Evidence::None };
            result.low = evidence;
            result.high = evidence;
        }
        match op {
            Some(op) if divides(op) => self.check_divisor(operation, rhs),
            Some(op) if shifts(op) => self.check_distance(operation, rhs, whole),
            None if operator.lowering == Lowering::Convert(Conversion::IntToInt) => {
                self.check_cast(operation, lhs, &result, whole);
            }
            _ => {}
        }
        op.inspect(|&op| self.check_order_of_operators(operation, op));
        if result.set.single() == Some(0) && !is_contextual {
            self.check_always_zero(operation, lhs, rhs);
        }
        let drops_remainder = matches!(op, Some(BinaryOp::SignedDiv | BinaryOp::UnsignedDiv))
            && exact.is_some()
            && match (lhs.set.single(), rhs.set.single()) {
                (Some(lhs), Some(rhs)) => lhs % rhs != 0,
                (lhs, rhs) => lhs != Some(0) && rhs != Some(1),
            };
        Some((result, may_wrap || drops_remainder))
    }

    fn may_overflow(&mut self, operation: &Operation<'_>, exact: &Int, whole: Bounds) {
        if !operation.source().is_input {
            self.note(Finding::WantsRun);
            if operation.operator.binary_op() == Some(BinaryOp::Add)
                && let Some(addend) = operation.rhs.int().filter(|addend| addend.high.exists())
                && self.loops.repetitions() > 1
                && addend.bounds().greatest.saturating_mul(self.loops.repetitions()) > whole.greatest
            {
                let event = Event::Fault(Failure { kind: kinds::SignedOverflow, is_below: false });
                self.doubt(Suspicion::LongSum, operation.id, event, self.body[operation.id].span, None);
            }
        }
        self.doubt_ends(operation.id, kinds::SignedOverflow, self.body[operation.id].span, exact, whole);
    }

    fn check_divisor(&mut self, operation: &Operation<'_>, divisor: &Int) {
        let Bounds { least, greatest } = divisor.bounds();
        if self.follow != Follow::Nothing {
            self.note_sign_of_divisor(operation.args[1], divisor);
        }
        if !divisor.set.contains(0) {
            return;
        }
        let is_admitted = match (least, greatest) {
            (0, _) => divisor.low.exists(),
            (_, 0) => divisor.high.exists(),
            _ => divisor.low.and(divisor.high).exists() || divisor.high == Evidence::Mask,
        };
        if is_admitted {
            let span = self.body[operation.id].span;
            self.doubt(
                Suspicion::Fault,
                operation.id,
                Event::Fault(Failure::DIVISION_BY_ZERO),
                span,
                Some(divisor.bounds()),
            );
        }
        self.may_be_invalid(operation.rhs);
    }

    fn note_sign_of_divisor(&mut self, written: ExprId, divisor: &Int) {
        let Bounds { least, greatest } = divisor.bounds();
        match self.context.resolver.negated_operand(self.body, written) {
            Some(operand) => self.signed_divisors.push((operand, Ordering::Less)),
            None if least > 0 || greatest < 0 => self.signed_divisors.push((written, least.cmp(&0))),
            None => {}
        }
    }

    /// `if (b < 0) { return -a / -b; } return a / b;` tells the signs apart, and says nothing of 0.
    pub(super) fn drop_doubts_of_sign_tests(&mut self) {
        let Survey { body, signed_divisors, findings, .. } = self;
        findings.retain(|finding| {
            let Finding::Doubt(doubt) = finding else { return true };
            let is_of_divisor = doubt.event == Event::Fault(Failure::DIVISION_BY_ZERO);
            let (true, Some(values)) = (is_of_divisor, doubt.hints) else { return true };
            let other_sign = 0.cmp(&(values.least + values.greatest));
            let divisor = body.operands(doubt.site)[1];
            let is_one_sided = values.least == 0 || values.greatest == 0;
            !(is_one_sided
                && signed_divisors.iter().any(|&(it, sign)| sign == other_sign && are_alike(body, it, divisor)))
        });
    }

    fn check_distance(&mut self, operation: &Operation<'_>, distance: &Int, whole: Bounds) {
        let valid = Bounds::below(whole.width());
        if !valid.covers(distance.bounds()) {
            self.doubt_ends(operation.id, kinds::ShiftOutOfRange, self.body[operation.id].span, distance, valid);
            self.may_be_invalid(operation.rhs);
        }
    }

    fn check_always_zero(&mut self, operation: &Operation<'_>, lhs: &Int, rhs: &Int) {
        let varies = |int: &Int| int.set.single().is_none();
        let is_zero = |int: &Int| int.set.single() == Some(0);
        let why = match (operation.operator.lowering, operation.operator.result_type) {
            // A flag may well be defined as 0.
            (Lowering::Binary(BinaryOp::And), _) if (varies(lhs) || varies(rhs)) && !is_zero(lhs) && !is_zero(rhs) => {
                "the two sides have no bit in common".to_owned()
            }
            (Lowering::Binary(op), _) if shifts(op) && varies(lhs) => {
                "the shift drops every bit that can be set".to_owned()
            }
            (Lowering::Convert(_), ty @ ScalarType::Int(_)) if varies(lhs) => {
                format!("every bit that can be set is beyond those that `{ty}` keeps")
            }
            _ => return,
        };
        self.warn(kinds::AlwaysZero, self.body[operation.id].span, |_| format!("this is always 0: {why}"));
    }

    fn compare(&mut self, operation: &Operation<'_>, comparison: Comparison) -> Fact {
        let &Operation { id, operator, lhs, rhs, .. } = operation;
        let whole = operator.operand_bounds;
        if self.tests.is_in_condition {
            let reinterpreted = self.tests.last_reinterpretation.filter(|it| it.version == self.store.version());
            self.tests.last_comparison =
                Some(Compared { id, comparison, operands: [*lhs, *rhs], whole, reinterpreted });
        }
        let outcome = match (lhs.content, rhs.content) {
            _ if matches!(operator.lowering, Lowering::FloatCompare(_)) => {
                self.check_float_equality(operation, comparison);
                None
            }
            (Content::Unknown, Content::Unknown) => None,
            (Content::Bool(lhs), Content::Bool(rhs)) => Some(comparison.holds(Some(lhs.cmp(&rhs)))),
            _ => lhs.int_within(whole[0]).zip(rhs.int_within(whole[1])).and_then(|(lhs, rhs)| {
                let outcome = lhs.set.decide(comparison, &rhs.set)?;
                self.check_decided(operation, comparison, [lhs, rhs]);
                Some(outcome)
            }),
        };
        Fact::new(outcome.map_or(Content::Unknown, Content::Bool), operation.source())
    }

    /// A comparison has only one outcome here. That is a mistake if types and arithmetic alone decide it.
    fn check_decided(&mut self, operation: &Operation<'_>, comparison: Comparison, sides: [Int; 2]) {
        let Operation { id, operator, args, .. } = *operation;
        let sets = [0, 1].map(|side| out_of_context(&sides[side], operator.operand_bounds[side]));
        let Some(outcome) = sets[0].decide(comparison, &sets[1]) else { return };
        let is_equality = is_equality(comparison);
        // A name for a limit may well be set to where it has no effect.
        let is_named_limit = |side: usize| sets[side].single().is_some() && self.body[args[side]].constant.is_none();
        if sets.iter().all(|set| set.single().is_some()) || !is_equality && (is_named_limit(0) || is_named_limit(1)) {
            return;
        }
        // `c >= 0` on a `u8` spells out the end of a range. `c < 0` would be the same test, negated.
        for (own, limit) in [(0, 1), (1, 0)] {
            if let (Some(whole), Some(limit)) = (operator.operand_bounds[own], sets[limit].single())
                && !is_equality
                && [whole.least, whole.greatest].contains(&limit)
                && self.context.resolver.is_half_of_range_test(self.body, id, args[own], whole)
            {
                return;
            }
        }
        self.warn(kinds::ConstantComparison, self.body[id].span, |_| {
            let [lhs, rhs] = sets.map(|set| set.bits);
            let differing = lhs.zeros & rhs.ones | lhs.ones & rhs.zeros;
            if is_equality && sets[0].bounds.overlap(sets[1].bounds).is_some() {
                let bit = differing.trailing_zeros();
                let left = lhs.ones.unbounded_shr(bit) & 1;
                return format!(
                    "this is always `{outcome}`: bit {bit} is {left} on the left side, and {} on the right",
                    1 - left
                );
            }
            let describe = |side: usize| {
                let bounds = sets[side].bounds;
                let ty = operator.operand_types[side].filter(|_| Some(bounds) == operator.operand_bounds[side]);
                let ty = ty.map(|ty| format!("a `{ty}`, ")).unwrap_or_default();
                let from = if bounds.single().is_none() { "from " } else { "" };
                format!("the {} side is {ty}{from}{bounds}", ["left", "right"][side])
            };
            format!("this is always `{outcome}`: {}, and {}", describe(0), describe(1))
        });
    }
}

/// The constant that an operation adds to its first operand.
fn step(operation: &Operation<'_>) -> Option<Content> {
    Some(match (operation.operator.binary_op()?, operation.rhs.content) {
        (BinaryOp::Add, _) => Content::Int(Int::exactly(operation.rhs.single()?)),
        (BinaryOp::Sub, _) => Content::Int(Int::exactly(-operation.rhs.single()?)),
        (BinaryOp::FloatAdd, Content::Float(step)) => Content::Float(step),
        (BinaryOp::FloatSub, Content::Float(step)) => Content::Float(-step),
        _ => return None,
    })
}
