//! Integer and real literals.

use std::ops::Range;

use super::{Lexer, tables::is_word_byte};
use crate::{SyntaxKind, kinds::*};

pub(super) const MAX_DIGITS: usize = 10_000;

/// Where the digit runs lie in the text of a number, valid or not.
pub(crate) struct NumberParts {
    pub radix: u32,
    pub integer: Range<usize>,
    pub fraction: Option<Range<usize>>,
    /// Without its sign. The marker is the byte after the fraction.
    pub exponent: Option<Range<usize>>,
}

impl NumberParts {
    pub fn new(text: &str) -> Self {
        let (radix, digits_start) = match text.as_bytes() {
            [b'0', b'x', ..] => (16, 2),
            [b'0', b'o', ..] => (8, 2),
            [b'0', b'b', ..] => (2, 2),
            _ => (10, 0),
        };
        let Some(point) = text.find('.') else {
            return NumberParts { radix, integer: digits_start..text.len(), fraction: None, exponent: None };
        };
        let sign = text.find(['+', '-']);
        let marker =
            text[..sign.unwrap_or(text.len())].rfind(|c: char| c.is_ascii_lowercase()).filter(|&at| at > point);
        NumberParts {
            radix,
            integer: digits_start..point,
            fraction: Some(point + 1..marker.unwrap_or(text.len())),
            exponent: marker.map(|marker| sign.unwrap_or(marker) + 1..text.len()),
        }
    }
}

/// Whether a run of digits may have `_` in it: `1_000.5` is valid, and `1.000_5` is not.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Separators {
    Allowed,
    Refused,
}

impl Lexer<'_> {
    /// A tuple index takes no fraction, so that `t.0.1` is two indexes.
    pub(super) fn number(&mut self, is_index: bool) -> SyntaxKind {
        let start = self.position;
        let mut end = self.end_of_run(start, is_word_byte);
        let continues = |lexer: &Self, end: usize| lexer.byte(end + 1).is_ascii_alphanumeric();
        let is_real = !is_index && self.byte(end) == b'.' && continues(self, end);
        if is_real {
            end = self.end_of_run(end + 1, is_word_byte);
            if matches!(self.byte(end), b'+' | b'-') && self.byte(end - 1).is_ascii_lowercase() && continues(self, end)
            {
                end = self.end_of_run(end + 1, is_word_byte);
            }
        }
        self.position = end;
        match self.check_number(start, end) {
            None => SyntaxKind::ErrorToken,
            Some(()) if is_real => SyntaxKind::RealLiteral,
            Some(()) => SyntaxKind::IntLiteral,
        }
    }

    /// `None` after an error that leaves the literal without a value.
    fn check_number(&mut self, start: usize, end: usize) -> Option<()> {
        let text = &self.text[start..end];
        let NumberParts { radix, integer, fraction, exponent } = NumberParts::new(text);
        if radix == 10 && integer.len() > 1 && text.starts_with('0') {
            self.error(UnknownBaseSpecifier, start, end, "a leading `0` must begin `0x`, `0o` or `0b`");
            return None;
        }
        self.check_digits(start, integer, radix, Separators::Allowed)?;
        let Some(fraction) = fraction else { return Some(()) };
        if radix < 10 {
            self.error(InvalidRealLiteralRadix, start, end, "a real literal must be decimal or hexadecimal");
        }
        let marker = start + fraction.end;
        self.check_digits(start, fraction, radix, Separators::Refused)?;
        let Some(exponent) = exponent else { return Some(()) };
        let expected = if radix == 10 { 'e' } else { 'p' };
        if char::from(self.byte(marker)) != expected {
            self.error(
                WrongRealLiteralExponent,
                marker,
                marker + 1,
                format!("the exponent must begin with `{expected}`"),
            );
            return None;
        }
        self.check_digits(start, exponent, 10, Separators::Allowed)
    }

    fn check_digits(&mut self, literal: usize, run: Range<usize>, radix: u32, separators: Separators) -> Option<()> {
        let start = literal + run.start;
        let end = literal + run.end;
        let mut digits = 0;
        for at in start..end {
            let character = char::from(self.byte(at));
            if character == '_' {
                if separators == Separators::Refused || at == start || at + 1 == end || self.byte(at - 1) == b'_' {
                    let message = "`_` may only stand between two digits, and not in a fraction";
                    self.error(InvalidDigitSeparator, at, at + 1, message);
                }
            } else if character.is_digit(radix) && !character.is_ascii_lowercase() {
                digits += 1;
            } else {
                let hint = if character.is_digit(radix) { "; write hexadecimal digits in upper case" } else { "" };
                self.error(InvalidDigit, at, at + 1, format!("`{character}` is not a digit in base {radix}{hint}"));
                return None;
            }
        }
        if digits == 0 {
            self.error(EmptyDigitSequence, literal, self.position, "part of the number has no digits");
            return None;
        }
        if end - start > MAX_DIGITS {
            self.error(TooManyDigits, start, end, format!("the number has more than {MAX_DIGITS} digits"));
            return None;
        }
        Some(())
    }
}
