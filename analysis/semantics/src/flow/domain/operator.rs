//! A builtin at certain types, and what it makes of sets of integers.

use carbon_builtins::lowering::{BinaryOp, BitOp, Conversion, UnaryOp};
use carbon_builtins::{Lowering, ScalarFunction, ScalarType};

use super::{Bounds, Integers, KnownBits};

pub(crate) struct Operator {
    /// For an update in place, this and `evaluate` are of the builtin that computes the new value.
    pub lowering: Lowering,
    pub evaluate: Option<ScalarFunction>,
    /// The first operand is a reference, which gets the result.
    pub assigns: bool,
    pub operand_types: Vec<Option<ScalarType>>,
    pub result_type: ScalarType,
    /// The ranges of the types of the first two operands, if they are integers of at most 64 bits.
    pub operand_bounds: [Option<Bounds>; 2],
    /// The same for the result.
    pub result_bounds: Option<Bounds>,
}

pub(crate) fn divides(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::SignedDiv | BinaryOp::UnsignedDiv | BinaryOp::SignedRem | BinaryOp::UnsignedRem)
}

pub(crate) fn shifts(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight)
}

impl Operator {
    pub fn binary_op(&self) -> Option<BinaryOp> {
        if let Lowering::Binary(op) = self.lowering { Some(op) } else { None }
    }

    /// A result that its type can't hold is a fault. In an unsigned type, or after a shift, it wraps around.
    pub fn can_overflow(&self) -> bool {
        use BinaryOp::{Add, Mul, SignedDiv, Sub};
        matches!(self.lowering, Lowering::Binary(Add | Sub | Mul | SignedDiv) | Lowering::Unary(UnaryOp::Negate))
            && matches!(self.result_type, ScalarType::Int(ty) if ty.is_signed())
    }

    /// The range of the results, as if the type had no limits. Divisors of zero and distances beyond the width have
    /// no result. A unary operator ignores `rhs`.
    pub fn exact_bounds(&self, lhs: Bounds, rhs: Bounds) -> Option<Bounds> {
        let whole = self.result_bounds?;
        match self.lowering {
            // A division can be declared to read the bits of its operands with the other signedness.
            Lowering::Binary(BinaryOp::SignedDiv | BinaryOp::SignedRem) if !whole.is_signed() => None,
            Lowering::Binary(BinaryOp::UnsignedDiv | BinaryOp::UnsignedRem) if whole.is_signed() => None,
            Lowering::Binary(op) if shifts(op) => binary_bounds(op, lhs, rhs.overlap(Bounds::below(whole.width()))?),
            Lowering::Binary(op) => binary_bounds(op, lhs, rhs),
            Lowering::Unary(UnaryOp::Negate) => binary_bounds(BinaryOp::Sub, Bounds::exactly(0), lhs),
            Lowering::Unary(UnaryOp::Complement) => binary_bounds(BinaryOp::Sub, Bounds::exactly(whole.wrap(-1)), lhs),
            Lowering::Convert(Conversion::IntToInt) => Some(lhs),
            Lowering::Bits(BitOp::CountLeadingZeros | BitOp::CountTrailingZeros | BitOp::CountOnes) => {
                Some(Bounds::below(self.operand_bounds[0]?.width() + 1))
            }
            _ => None,
        }
    }

    /// The results, given their [`Operator::exact_bounds`]. An overflow wraps around, as it does in compiled code.
    pub fn results(&self, lhs: &Integers, rhs: &Integers, exact: Option<Bounds>) -> Option<Integers> {
        let whole = self.result_bounds?;
        let bounds = match exact {
            Some(exact) if whole.covers(exact) => exact,
            Some(exact) => whole.wrap_all(exact),
            None => whole,
        };
        Integers::new(bounds, self.exact_bits(lhs, rhs, whole).wrapped(whole))
    }

    fn exact_bits(&self, lhs: &Integers, rhs: &Integers, whole: Bounds) -> KnownBits {
        let distance = || rhs.single().filter(|&it| Bounds::below(whole.width()).contains(it)).map(|it| it as u32);
        match self.lowering {
            Lowering::Binary(BinaryOp::Add) => lhs.bits + rhs.bits,
            Lowering::Binary(BinaryOp::Sub) => lhs.bits - rhs.bits,
            Lowering::Binary(BinaryOp::Mul) => {
                KnownBits::multiple_of_power(lhs.bits.trailing_zeros() + rhs.bits.trailing_zeros())
            }
            Lowering::Binary(BinaryOp::And) => lhs.bits & rhs.bits,
            Lowering::Binary(BinaryOp::Or) => lhs.bits | rhs.bits,
            Lowering::Binary(BinaryOp::Xor) => lhs.bits ^ rhs.bits,
            Lowering::Binary(BinaryOp::ShiftLeft) => match distance() {
                Some(distance) => lhs.bits.shifted_left(distance),
                None => KnownBits::multiple_of_power(lhs.bits.trailing_zeros()),
            },
            Lowering::Binary(BinaryOp::ShiftRight) => {
                distance().map_or(KnownBits::NONE, |distance| lhs.bits.shifted_right(distance, whole))
            }
            Lowering::Unary(UnaryOp::Negate) => KnownBits::exactly(0) - lhs.bits,
            Lowering::Unary(UnaryOp::Complement) => !lhs.bits,
            Lowering::Convert(Conversion::IntToInt) => lhs.bits,
            _ => KnownBits::NONE,
        }
    }
}

/// For a function that is monotonic in each operand.
fn over_corners(lhs: Bounds, rhs: Bounds, apply: impl Fn(i128, i128) -> i128) -> Bounds {
    let along = |lhs| Bounds::exactly(apply(lhs, rhs.least)).hull(Bounds::exactly(apply(lhs, rhs.greatest)));
    along(lhs.least).hull(along(lhs.greatest))
}

/// The distances of a shift must be valid.
fn binary_bounds(op: BinaryOp, lhs: Bounds, rhs: Bounds) -> Option<Bounds> {
    Some(match op {
        BinaryOp::Add => Bounds { least: lhs.least + rhs.least, greatest: lhs.greatest + rhs.greatest },
        BinaryOp::Sub => Bounds { least: lhs.least - rhs.greatest, greatest: lhs.greatest - rhs.least },
        BinaryOp::Mul => {
            // Only two large `u64`s have a product beyond `i128`.
            lhs.greatest.checked_mul(rhs.greatest)?;
            over_corners(lhs, rhs, |lhs, rhs| lhs * rhs)
        }
        BinaryOp::SignedDiv | BinaryOp::UnsignedDiv => {
            let signs = [Bounds { least: i128::MIN, greatest: -1 }, Bounds { least: 1, greatest: i128::MAX }];
            let divisors = signs.into_iter().filter_map(|sign| rhs.overlap(sign));
            divisors.map(|rhs| over_corners(lhs, rhs, |lhs, rhs| lhs / rhs)).reduce(Bounds::hull)?
        }
        BinaryOp::SignedRem | BinaryOp::UnsignedRem => {
            let limit = rhs.least.abs().max(rhs.greatest.abs()) - 1;
            match (lhs.single(), rhs.single()) {
                (_, Some(0)) => return None,
                (Some(lhs), Some(rhs)) => Bounds::exactly(lhs % rhs),
                _ if lhs.least >= 0 && lhs.greatest < rhs.least => lhs,
                _ => Bounds { least: lhs.least.clamp(-limit, 0), greatest: lhs.greatest.clamp(0, limit) },
            }
        }
        BinaryOp::And => {
            let natural = [lhs, rhs].into_iter().filter(|side| side.least >= 0);
            Bounds { least: 0, greatest: natural.map(|side| side.greatest).min()? }
        }
        BinaryOp::ShiftLeft => over_corners(lhs, rhs, |lhs, rhs| lhs << rhs),
        BinaryOp::ShiftRight => over_corners(lhs, rhs, |lhs, rhs| lhs >> rhs),
        // The bits say all there is to say of `|` and `^`.
        _ => return None,
    })
}
