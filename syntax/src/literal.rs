//! The values of literals. Each function takes the text of a token of its kind; text that the lexer refused is an
//! error token, and has no value.

use std::borrow::Cow;

use crate::foreign_types;
use crate::lexer::number::{self, NumberParts};
use crate::lexer::string::Quoted;

/// An integer literal: `0xFF_00` has the radix 16 and the digits `FF00`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Int<'a> {
    /// 2, 8, 10 or 16.
    pub radix: u32,
    /// Without the radix prefix and separators.
    pub digits: Cow<'a, str>,
}

/// The value is `mantissa / radix^fraction_digits * base^exponent`, where the base is 10 for radix 10 and else 2.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Real<'a> {
    /// The radix of the mantissa.
    pub radix: u32,
    /// The digits on both sides of the point, without separators.
    pub mantissa: String,
    /// How many of the mantissa's digits follow the point.
    pub fraction_digits: u32,
    /// Decimal digits without separators; `0` if no exponent is written.
    pub exponent: Cow<'a, str>,
    /// Whether the exponent has a `-`, as in `1.0e-3`.
    pub exponent_is_negative: bool,
}

/// What the letter of a sized type literal stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SizedTypeKind {
    /// `i32`
    Signed,
    /// `u32`
    Unsigned,
    /// `f32`
    Float,
}

/// Takes apart the text of an `IntLiteral` token.
pub fn int(text: &str) -> Int<'_> {
    let parts = NumberParts::new(text);
    let digits = &text[parts.integer];
    if !digits.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'A'..=b'F' | b'_'))
        && let Some(foreign) = number::respell(text)
    {
        return Int { radix: parts.radix, digits: int(&foreign.spelling).digits.into_owned().into() };
    }
    Int { radix: parts.radix, digits: without_separators(digits) }
}

/// The type that the suffix of another language gives a number, as `i64` in `1i64`. `-128i8` stays a literal.
pub fn suffix_type(text: &str) -> Option<String> {
    text.bytes()
        .any(|byte| b"uUlLifF".contains(&byte))
        .then(|| number::respell(text).filter(|it| !it.fits_only_negated())?.ty)?
}

/// Takes apart the text of a `RealLiteral` token.
pub fn real(text: &str) -> Real<'_> {
    let is_plain = |digits: &str| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    if !text.split_once('.').is_some_and(|(whole, fraction)| is_plain(whole) && is_plain(fraction))
        && let Some(foreign) = number::respell(text)
    {
        let value = real(&foreign.spelling);
        return Real { exponent: value.exponent.into_owned().into(), ..value };
    }
    let parts = NumberParts::new(text);
    let fraction = without_separators(parts.fraction.map_or("", |range| &text[range]));
    Real {
        radix: parts.radix,
        mantissa: without_separators(&text[parts.integer]).into_owned() + &fraction,
        fraction_digits: fraction.len() as u32,
        exponent: without_separators(parts.exponent.map_or("0", |range| &text[range])),
        exponent_is_negative: text.contains('-'),
    }
}

/// The bytes of a string literal, which `\x` escapes can make invalid as UTF-8.
pub fn string(text: &str) -> Cow<'_, [u8]> {
    Quoted::scan(text, 0).map_or(Cow::Borrowed(&[]), |literal| literal.value(&mut Vec::new()))
}

/// The code point of a character literal.
pub fn char(text: &str) -> char {
    String::from_utf8_lossy(&string(text)).chars().next().unwrap_or(char::REPLACEMENT_CHARACTER)
}

/// The kind and bit width of `i32`, `u8`, `f64` and the like.
pub fn sized_type(text: &str) -> (SizedTypeKind, u64) {
    let is_carbon = text.as_bytes().get(1).is_some_and(u8::is_ascii_digit);
    let text = if is_carbon { text } else { foreign_types::number_type(text).unwrap_or(text) };
    let kind = match text.as_bytes().first() {
        Some(b'u') => SizedTypeKind::Unsigned,
        Some(b'f') => SizedTypeKind::Float,
        _ => SizedTypeKind::Signed,
    };
    (kind, text.get(1..).and_then(|width| width.parse().ok()).unwrap_or(0))
}

fn without_separators(digits: &str) -> Cow<'_, str> {
    if digits.contains('_') { digits.replace('_', "").into() } else { digits.into() }
}
