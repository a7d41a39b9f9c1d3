//! Look-up tables, computed at compile time from the spellings in [`SyntaxKind`].

use super::window::Window;
use crate::SyntaxKind;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    /// A letter or `_`.
    Letter,
    Digit,
    Symbol,
    Other,
}

/// Whether whitespace or a comment may begin with a byte.
static MAY_BEGIN_TRIVIA: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < table.len() {
        table[byte] = matches!(byte as u8, b' ' | b'\t' | b'\n' | b'\r' | b'/');
        byte += 1;
    }
    table
};

const fn spelling(kind: SyntaxKind) -> &'static [u8] {
    match kind.fixed_text() {
        Some(text) => text.as_bytes(),
        None => b"",
    }
}

/// The symbols that begin with one byte.
#[derive(Clone, Copy)]
struct Symbols {
    single: Option<SyntaxKind>,
    longer: [SyntaxKind; 6],
    longer_count: u8,
}

static SYMBOLS: [Symbols; 256] = {
    let mut table = [Symbols { single: None, longer: [SyntaxKind::Eof; 6], longer_count: 0 }; 256];
    let mut index = 0;
    while index < SyntaxKind::SYMBOLS.len() {
        let kind = SyntaxKind::SYMBOLS[index];
        let entry = &mut table[spelling(kind)[0] as usize];
        if spelling(kind).len() == 1 {
            entry.single = Some(kind);
        } else {
            entry.longer[entry.longer_count as usize] = kind;
            entry.longer_count += 1;
        }
        index += 1;
    }
    table
};

static CLASSES: [Class; 256] = {
    let mut table = [Class::Other; 256];
    let mut byte = 0;
    while byte < table.len() {
        table[byte] = match byte as u8 {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => Class::Letter,
            b'0'..=b'9' => Class::Digit,
            _ if SYMBOLS[byte].single.is_some() => Class::Symbol,
            _ => Class::Other,
        };
        byte += 1;
    }
    table
};

/// The bytes of a word as a number. One of more than 16 is cut short, and so is no keyword's.
type Packed = u128;

const fn packed(word: &[u8]) -> Packed {
    let mut bytes = [0; 16];
    bytes.split_at_mut(word.len()).0.copy_from_slice(word);
    Packed::from_le_bytes(bytes)
}

const SLOT_BITS: u32 = 10;

const fn keyword_slot(word: Packed, multiplier: u64) -> usize {
    ((word as u64 ^ (word >> 64) as u64).wrapping_mul(multiplier) >> (64 - SLOT_BITS)) as usize
}

/// A perfect hash table, so that telling a keyword from a name takes no branch.
struct Keywords {
    multiplier: u64,
    /// `Ident` where there is none.
    slots: [SyntaxKind; 1 << SLOT_BITS],
    /// By kind.
    spellings: [Packed; 256],
}

static KEYWORDS: Keywords = {
    let mut multiplier = 0x9E37_79B9_7F4A_7C15u64;
    'search: loop {
        multiplier = multiplier.wrapping_mul(0xD134_2543_DE82_EF95);
        let mut table = Keywords { multiplier, slots: [SyntaxKind::Ident; 1 << SLOT_BITS], spellings: [0; 256] };
        let mut index = 0;
        while index < SyntaxKind::ALL.len() {
            let kind = SyntaxKind::ALL[index];
            if kind.is_keyword() {
                table.spellings[kind as usize] = packed(spelling(kind));
                let slot = &mut table.slots[keyword_slot(packed(spelling(kind)), multiplier)];
                if slot.is_keyword() {
                    continue 'search;
                }
                *slot = kind;
            }
            index += 1;
        }
        break table;
    }
};

#[inline(always)]
pub(super) fn may_begin_trivia(byte: u8) -> bool {
    MAY_BEGIN_TRIVIA[usize::from(byte)]
}

#[inline(always)]
pub(super) fn class_of(byte: u8) -> Class {
    CLASSES[usize::from(byte)]
}

#[inline(always)]
pub(super) fn is_word_byte(byte: u8) -> bool {
    matches!(class_of(byte), Class::Letter | Class::Digit)
}

/// The kind of the word that is the first `len` bytes of a window: a keyword's, or `Ident`.
#[inline(always)]
pub(super) fn kind_of_word(window: Window, len: usize) -> SyntaxKind {
    let word = window.first(len);
    let kind = KEYWORDS.slots[keyword_slot(word, KEYWORDS.multiplier)];
    std::hint::select_unpredictable(KEYWORDS.spellings[kind as usize] == word, kind, SyntaxKind::Ident)
}

/// The longest symbol that begins `text`, whose first byte is of [`Class::Symbol`], and its length.
#[inline(always)]
pub(super) fn symbol(text: &[u8]) -> (SyntaxKind, usize) {
    let symbols = &SYMBOLS[usize::from(text[0])];
    let mut longest = (symbols.single.unwrap_or(SyntaxKind::ErrorToken), 1);
    if symbols.longer_count > 0 && text.get(1).is_some_and(|&next| class_of(next) == Class::Symbol) {
        for &kind in &symbols.longer[..usize::from(symbols.longer_count)] {
            if spelling(kind).len() > longest.1 && text.starts_with(spelling(kind)) {
                longest = (kind, spelling(kind).len());
            }
        }
    }
    longest
}
