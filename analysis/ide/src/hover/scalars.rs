//! The details of numbers, characters and strings.

use carbon_builtins::{Float, FloatFields, IBig, IntType, Real, RoundingError, ScalarType};
use carbon_semantics::pool::{Val, View};

use super::{Describer, counted};

/// Wider numbers are shown in decimal only, which is abbreviated.
const MAX_HEX_BITS: u32 = 256;
const MAX_BINARY_BITS: u32 = 64;
/// The limits of wider types are shown as powers of two.
const MAX_DECIMAL_RANGE_BITS: u32 = 64;

impl Describer<'_> {
    pub(super) fn scalar_type(&mut self, ty: Val) -> Option<ScalarType> {
        let ty = self.values.underlying(ty);
        self.values.types.scalar_type(ty)
    }

    /// `written` gives the number in the source that the value stands for.
    pub(super) fn scalar(&mut self, ty: Val, value: Option<Val>, written: impl FnOnce() -> Option<Real>) {
        let pool = self.pool;
        let scalar_type = self.scalar_type(ty);
        match value.map(|value| pool.view(value)) {
            Some(View::Int(int)) => {
                if let Some(binary) = binary(int, scalar_type) {
                    self.add("binary", binary);
                }
            }
            Some(View::Float(float)) => self.float(*float, written()),
            Some(View::Char(character)) => {
                self.add("code point", format!("U+{:04X}", u32::from(character)));
                let bytes: Vec<_> = character.to_string().bytes().map(|byte| format!("0x{byte:02X}")).collect();
                self.add("UTF-8", bytes.join(" "));
            }
            Some(View::String(bytes)) => self.add("length", string_length(bytes)),
            _ => {}
        }
        self.range(ty);
    }

    pub(super) fn range(&mut self, ty: Val) {
        let Some(ScalarType::Int(IntType::Sized { signed, width })) = self.scalar_type(ty) else { return };
        let power = width - u32::from(signed);
        let (limit, greatest) = match width {
            ..=MAX_DECIMAL_RANGE_BITS => ((1_u128 << power).to_string(), ((1_u128 << power) - 1).to_string()),
            _ => (format!("2^{power}"), format!("2^{power} - 1")),
        };
        self.add("range", if signed { format!("-{limit} to {greatest}") } else { format!("0 to {greatest}") });
    }

    pub(super) fn float(&mut self, float: Float, written: Option<Real>) {
        if let Some(exact) = float.exact_decimal() {
            self.add("exact", exact);
        }
        if let Some(RoundingError { absolute, ulps }) = written.and_then(|written| float.error_from(&written)) {
            let plus = if absolute.mantissa > IBig::ZERO { "+" } else { "" };
            let text = match ulps {
                _ if absolute.mantissa.is_zero() => "none: the literal is stored exactly".to_owned(),
                Some(ulps) => format!("{plus}{absolute} ({plus}{ulps} ULP) from the literal"),
                None => format!("{plus}{absolute}: all of the literal"),
            };
            self.add("error", text);
        }
        let FloatFields { is_negative, exponent, power, fraction } = float.fields();
        let meaning = match power {
            None => String::new(),
            Some(_) if float.is_zero() => String::new(),
            Some(power) if exponent == 0 => format!(" (subnormal, 2^{power})"),
            Some(power) => format!(" (2^{power})"),
        };
        let sign = u8::from(is_negative);
        let digits = float.format.width() as usize / 4;
        self.add("bits", format!("0x{:0digits$X}", float.bits));
        self.add("fields", format!("sign {sign}, exponent {exponent}{meaning}, fraction {fraction:#X}"));
    }
}

/// A negative number of a sized type is shown as its bits. `None` if those, or the magnitude, exceed `max_width`.
fn as_stored(value: &IBig, ty: Option<ScalarType>, max_width: u32) -> Option<IBig> {
    let value = match ty {
        Some(ScalarType::Int(ty @ IntType::Sized { .. })) if ty.width() <= max_width => {
            IntType::unsigned(ty.width()).wrap(value.clone())
        }
        _ => value.clone(),
    };
    let limit = IBig::ONE << max_width as usize;
    (-&limit < value && value < limit).then_some(value)
}

pub(super) fn hexadecimal(value: &IBig, ty: Option<ScalarType>) -> Option<String> {
    as_stored(value, ty, MAX_HEX_BITS).map(|value| format!("{value:#X}"))
}

/// In groups of four, with no more leading zeros than fill a group of the type's bits.
fn binary(value: &IBig, ty: Option<ScalarType>) -> Option<String> {
    let value = as_stored(value, ty, MAX_BINARY_BITS)?;
    let sign = if value < IBig::ZERO { "-" } else { "" };
    let magnitude = value.into_parts().1;
    let digits = format!("{magnitude:b}");
    let type_width = if let Some(ScalarType::Int(ty)) = ty { ty.width() as usize } else { usize::MAX };
    let digits = format!("{digits:0>width$}", width = digits.len().next_multiple_of(4).min(type_width));
    let groups: Vec<_> = digits.as_bytes().rchunks(4).rev().map(String::from_utf8_lossy).collect();
    Some(format!("{sign}0b{}", groups.join("_")))
}

fn string_length(bytes: &[u8]) -> String {
    let size = counted(bytes.len() as u64, "byte");
    match str::from_utf8(bytes) {
        Ok(text) if text.is_ascii() => size,
        Ok(text) => format!("{size}, {}", counted(text.chars().count() as u64, "code point")),
        Err(_) => format!("{size}, not valid UTF-8"),
    }
}
