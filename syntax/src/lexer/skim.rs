//! Passes over a function's body without making its tokens. The outline needs only its end, and it is lexed when it is
//! checked. A body with anything that could matter outside it is left to the lexer.

use super::tables::{is_word_byte, kind_of_word};
use super::{Lexeme, Lexer, Scope, Window};
use crate::SyntaxKind;
use crate::grammar::ENTITY_KEYWORDS;

/// Whether a word may declare an entity, or tell the dialect.
fn is_telling(word: SyntaxKind) -> bool {
    ENTITY_KEYWORDS.contains(&word) || word.is_contextual_keyword()
}

/// The first two bytes of each such word.
const BEGINNINGS: [[u8; 2]; ENTITY_KEYWORDS.len() + SyntaxKind::CONTEXTUAL_KEYWORDS.len()] = {
    let mut pairs = [[0; 2]; _];
    let mut index = 0;
    while index < pairs.len() {
        let word = match index.checked_sub(ENTITY_KEYWORDS.len()) {
            Some(index) => SyntaxKind::CONTEXTUAL_KEYWORDS[index],
            None => ENTITY_KEYWORDS[index],
        };
        pairs[index] =
            *word.fixed_text().expect("it is a keyword").as_bytes().first_chunk().expect("none is one letter");
        index += 1;
    }
    pairs
};

/// Guesses from the tokens so far which `{` begins a body that the parser will cut out.
#[derive(Default)]
pub(super) struct Skimmer {
    signature: Signature,
    /// Counted only inside a function's body or a struct, where nothing is cut out.
    open_braces: u32,
    /// Where the `{` of each body is that has been passed over.
    pub skimmed: Vec<u32>,
}

#[derive(Default)]
struct Signature {
    has_begun: bool,
    /// The declarations after it can depend on its body.
    is_unusual: bool,
    open_brackets: u32,
    is_after_arrow: bool,
}

impl Skimmer {
    /// Looks at the token that the lexer has just made.
    #[inline(always)]
    pub fn follow(&mut self, lexer: &mut Lexer<'_>, token: &Lexeme) {
        use SyntaxKind::*;
        if self.open_braces > 0 {
            self.open_braces = self.open_braces + u32::from(token.kind == LBrace) - u32::from(token.kind == RBrace);
            return;
        }
        let signature = &mut self.signature;
        let is_after_arrow = std::mem::replace(&mut signature.is_after_arrow, token.kind == Arrow);
        signature.has_begun |= token.kind == FnKw;
        signature.is_unusual |= matches!(token.kind, EvalKw | MustevalKw | AutoKw | FatArrow | Eq);
        signature.open_brackets += u32::from(matches!(token.kind, LParen | LBracket));
        signature.open_brackets =
            signature.open_brackets.saturating_sub(matches!(token.kind, RParen | RBracket).into());
        match token.kind {
            // `fn F(point: {.x: i32}) -> {.x: i32}`
            LBrace if signature.open_brackets > 0 || is_after_arrow => self.open_braces = 1,
            LBrace if signature.has_begun => self.enter_body(lexer, token),
            LBrace | RBrace | Semi => self.signature = Signature::default(),
            _ => {}
        }
    }

    #[inline(never)]
    fn enter_body(&mut self, lexer: &mut Lexer<'_>, brace: &Lexeme) {
        self.open_braces = 1;
        if !std::mem::take(&mut self.signature).is_unusual
            && let Some(end) = end_of_plain_block(lexer.text, lexer.position)
        {
            self.skimmed.push(brace.start);
            // The `}` must know whether it begins its line.
            lexer.position += lexer.text[lexer.position..end].trim_ascii_end().len();
        }
    }
}

/// Where the `}` is that closes the block whose contents begin at `start`.
fn end_of_plain_block(text: &str, start: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut depth = 0u32;
    let mut at = start;
    loop {
        let window = Window::at(bytes, at);
        let plain = window.plain_len().min(window.len_before(&BEGINNINGS, Window::at(bytes, bytes.len().min(at + 1))));
        at += plain;
        if plain == Window::LEN {
            continue;
        }
        match *bytes.get(at)? {
            b'}' if depth == 0 => return Some(at),
            b'}' => depth -= 1,
            // `struct Point {` declares an entity.
            b'{' if follows_name(&text[..at]) => return None,
            b'{' => depth += 1,
            b'/' if !matches!(bytes.get(at + 1), Some(b'/' | b'*')) => {}
            b'/' if text[at..].starts_with("// ") && text[..at].trim_end_matches(' ').ends_with('\n') => {
                at += memchr::memchr(b'\n', &bytes[at..])?;
            }
            b'"' | b'\'' if !is_word_byte(bytes[at - 1]) => {
                let mut lexer = Lexer { text, position: at, ..Lexer::new("", Scope::Body) };
                lexer.quoted().filter(|_| lexer.errors.is_empty())?;
                at = lexer.position - 1;
            }
            b'a'..=b'z' if !is_word_byte(bytes[at - 1]) => {
                let word = Window::at(bytes, at);
                (!is_telling(kind_of_word(word, word.word_len()))).then_some(())?;
            }
            b'!' if bytes[at - 1] == b':' => return None,
            b'a'..=b'z' | b'!' | b'\t' | b'\r' => {}
            _ => return None,
        }
        at += 1;
    }
}

/// Whether a `{` after this text may follow a word other than `else`. At the start of a line, a comment may be between.
fn follows_name(before: &str) -> bool {
    let ends_in_word = |text: &str| text.bytes().next_back().is_some_and(is_word_byte);
    let before = before.trim_end_matches([' ', '\t', '\r']);
    before.ends_with('\n') || before.strip_suffix("else").map_or(ends_in_word(before), ends_in_word)
}
