//! What is proved about a number at one place: its range and bits, whether it can overflow, and its rounding error.

use carbon_builtins::{IBig, IntType, ScalarType};
use carbon_semantics::known::{KnownBits, Occurrence, Overflow, Precision};

use super::Describer;

/// The bits of a type of this width in groups of four, with `?` for each that is not known.
fn pattern(bits: KnownBits, width: u32) -> String {
    let mut text = "0b".to_owned();
    for position in (0..width).rev() {
        text.push(match (bits.zeros >> position & 1, bits.ones >> position & 1) {
            (1, _) => '0',
            (_, 1) => '1',
            _ => '?',
        });
        if position % 4 == 0 && position > 0 {
            text.push('_');
        }
    }
    text
}

impl Describer<'_> {
    /// Replaces the range of the type.
    pub(super) fn proven_range(&mut self, occurrence: &Occurrence) {
        let Some(ScalarType::Int(IntType::Sized { width, .. })) = self.scalar_type(occurrence.meaning.ty) else {
            return;
        };
        if let Some(integers) = occurrence.integers {
            self.facts.retain(|fact| fact.label != "range");
            self.add("range", integers.bounds.to_string());
            if integers.bits.known() << (64 - width) != 0 {
                self.add("bits", pattern(integers.bits, width));
            }
        }
        match &occurrence.overflow {
            Some(Overflow::Never) => self.add("overflow", "can't overflow"),
            Some(Overflow::With { operation, wraps: true }) => {
                self.add("overflow", format!("wraps around at {operation}"))
            }
            Some(Overflow::With { operation, wraps: false }) => {
                self.add("overflow", format!("overflows at {operation}"))
            }
            Some(Overflow::Undecided) => self.add("overflow", "not ruled out, but no input was found that causes one"),
            None => {}
        }
    }

    /// A literal has its error already.
    pub(super) fn precision(&mut self, occurrence: &Occurrence) {
        let Some(Precision { exact, is_cut_short, error, ulps }) = &occurrence.precision else { return };
        if self.facts.iter().any(|fact| fact.label == "error") {
            return;
        }
        if error.mantissa.is_zero() {
            return self.add("error", "none: nothing has been lost to rounding");
        }
        let plus = if error.mantissa > IBig::ZERO { "+" } else { "" };
        self.add("unrounded", format!("{}{exact}", if *is_cut_short { "about " } else { "" }));
        self.add("error", format!("{plus}{error} ({plus}{ulps} ULP) so far"));
    }
}
