//! Integer and real literals.

use std::ops::Range;

use super::{Lexer, span, tables::is_word_byte};
use crate::{Respelling, SyntaxError, SyntaxKind, kinds::*};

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

/// A number as C++ or Rust writes it.
pub(crate) struct ForeignNumber {
    /// The same number in Carbon.
    pub spelling: String,
    /// The same with the type of its suffix, without which `~0u` would be -1.
    pub expression: String,
    /// The type that its suffix names.
    pub ty: Option<String>,
    /// What Carbon does differently.
    pub rule: &'static str,
}

impl ForeignNumber {
    /// Whether this is the `128i8` of `-128i8`.
    pub fn fits_only_negated(&self) -> bool {
        let width = self.ty.as_deref().and_then(|ty| ty.strip_prefix('i')?.parse::<u32>().ok());
        let int = crate::literal::int(&self.spelling);
        width.is_some_and(|width| u128::from_str_radix(&int.digits, int.radix) == Ok(1 << (width - 1)))
    }
}

const FLOAT_SUFFIXES: [&str; 4] = ["f32", "f64", "f", "F"];
const INTEGER_SUFFIXES: [&str; 12] =
    ["i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128", "usize"];

/// Reads `1u32`, `1.5f`, `0xff`, `1e9`, `.5` or `1.`. `None` for a number of Carbon's, and for what is no number.
#[cold]
pub(crate) fn respell(text: &str) -> Option<ForeignNumber> {
    if text.contains('\'') {
        let separated = text.replace('\'', "_");
        let rule = "`_` separates digits";
        let plain = || ForeignNumber { spelling: separated.clone(), expression: separated.clone(), ty: None, rule };
        return if is_valid(&separated) { Some(plain()) } else { respell(&separated) };
    }
    let is_hex = text.starts_with("0x");
    let without = |suffixes: &[&str]| suffixes.iter().find_map(|suffix| text.strip_suffix(suffix));
    let float = if is_hex { None } else { without(&FLOAT_SUFFIXES) };
    let bare = float.or_else(|| without(&INTEGER_SUFFIXES)).unwrap_or(text.trim_end_matches(['u', 'U', 'l', 'L']));
    let has_suffix = bare.len() < text.len();
    let suffix = &text[bare.len()..];
    let bare = if has_suffix { bare.trim_end_matches('_') } else { bare };

    let (spelling, rule) = if is_hex {
        if bare.contains('.') {
            return None;
        }
        (format!("0x{}", bare.get(2..)?.to_ascii_uppercase()), "hexadecimal digits are upper case")
    } else {
        let (mantissa, exponent) = bare.split_at(bare.find(['e', 'E']).unwrap_or(bare.len()));
        let is_real = float.is_some() || !exponent.is_empty() || mantissa.contains('.');
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let [whole, fraction] = [whole, fraction].map(|digits| if digits.is_empty() { "0" } else { digits });
        let real = format!("{whole}.{fraction}{}", exponent.to_ascii_lowercase());
        let rule = "a real literal has digits on both sides of its point, and a small `e`";
        (if is_real { real } else { bare.to_owned() }, rule)
    };
    let rule = if has_suffix { "a literal has no suffix, as its use or an `as` gives it a type" } else { rule };
    (spelling != text && is_valid(&spelling)).then(|| {
        let ty = type_of_suffix(suffix, &spelling).map(str::to_owned);
        let expression = ty.as_ref().map_or_else(|| spelling.clone(), |ty| format!("({spelling} as {ty})"));
        ForeignNumber { spelling, expression, ty, rule }
    })
}

/// `long` and `usize` count as 64 bits. A `long double` has no type in Carbon.
fn type_of_suffix<'a>(suffix: &'a str, number: &str) -> Option<&'a str> {
    Some(match (suffix, suffix.contains(['u', 'U']), suffix.contains(['l', 'L'])) {
        ("", ..) => return None,
        (_, _, true) if number.contains('.') => return None,
        ("isize", ..) | (_, false, true) => "i64",
        ("usize", ..) | (_, true, true) => "u64",
        ("u" | "U", ..) => "u32",
        ("f" | "F", ..) => "f32",
        _ => suffix,
    })
}

fn is_valid(number: &str) -> bool {
    let mut lexer = Lexer::new(number, super::Scope::Body);
    lexer.position = number.len();
    lexer.check_number(0, number.len()).is_some() && lexer.errors.is_empty()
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
        let first_error = self.errors.len();
        match self.check_number(start, end) {
            None if is_index => {
                self.explain_bare_fraction(start, first_error);
                SyntaxKind::ErrorToken
            }
            None => self.foreign_number(start, first_error),
            Some(()) if is_real => SyntaxKind::RealLiteral,
            Some(()) if self.byte(end) == b'\'' && !is_index => self.separated_number(start),
            Some(()) => SyntaxKind::IntLiteral,
        }
    }

    /// C++'s `1'000`. To the compiler, a character literal begins at the quote.
    #[cold]
    fn separated_number(&mut self, start: usize) -> SyntaxKind {
        let quote = self.position;
        let end = self.end_of_run(quote, |byte| is_word_byte(byte) || byte == b'\'');
        let Some(ForeignNumber { expression, rule, .. }) = respell(&self.text[start..end]) else {
            return SyntaxKind::IntLiteral;
        };
        let kind = if self.text[quote + 1..end].contains('\'') { CharLiteralOverflow } else { UnterminatedString };
        let range = span(start, end);
        let error = SyntaxError::new(kind, range, format!("{rule}; write `{expression}`"));
        self.errors.push(error.fixed_by(Respelling::write(range, expression)));
        self.position = end;
        SyntaxKind::IntLiteral
    }

    /// Gives Carbon's spelling in the error about the `5f` of `.5f`, which was taken for a tuple's index.
    #[cold]
    fn explain_bare_fraction(&mut self, start: usize, first_error: usize) {
        let follows_operand = self.text[..start - 1].ends_with(|c: char| c.is_alphanumeric() || "_)]".contains(c));
        if !follows_operand
            && let Some(ForeignNumber { expression, rule, .. }) = respell(&self.text[start - 1..self.position])
        {
            self.errors[first_error].message = format!("{rule}; write `{expression}`");
        }
    }

    /// Replaces the errors about a number that C++ or Rust would take by one that gives Carbon's spelling.
    #[cold]
    fn foreign_number(&mut self, start: usize, first_error: usize) -> SyntaxKind {
        // The exponent of `1e-9` has a sign, at which a number without a point has ended.
        let is_signed = self.byte(self.position - 1) == b'e' && matches!(self.byte(self.position), b'+' | b'-');
        let ends = [is_signed.then(|| self.end_of_run(self.position + 1, is_word_byte)), Some(self.position)];
        let mut readings = ends.into_iter().flatten().filter_map(|end| Some((end, respell(&self.text[start..end])?)));
        let Some((end, number)) = readings.next() else { return SyntaxKind::ErrorToken };
        let kind = if number.spelling.contains('.') { SyntaxKind::RealLiteral } else { SyntaxKind::IntLiteral };
        let fix = match &number.ty {
            Some(ty) if number.fits_only_negated() && self.text[..start].ends_with('-') => {
                Respelling::write(span(start - 1, end), format!("(-{} as {ty})", number.spelling))
            }
            _ => Respelling::write(span(start, end), number.expression),
        };
        let message = format!("{}; write `{}`", number.rule, fix.replacement);
        let error = SyntaxError::new(self.errors[first_error].kind, span(start, end), message);
        self.errors.truncate(first_error);
        self.errors.push(error.fixed_by(fix));
        self.position = end;
        kind
    }

    /// `None` after an error that leaves the literal without a value.
    fn check_number(&mut self, start: usize, end: usize) -> Option<()> {
        let text = &self.text[start..end];
        if text.len() <= MAX_DIGITS
            && matches!(text.as_bytes(), [b'1'..=b'9', rest @ ..] if rest.iter().all(u8::is_ascii_digit))
        {
            return Some(());
        }
        self.check_parts(start, end)
    }

    #[inline(never)]
    fn check_parts(&mut self, start: usize, end: usize) -> Option<()> {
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
