//! Text to tokens. Trivia is checked here but not recorded: it is whatever lies between two tokens.

mod directive;
pub(crate) mod number;
mod skim;
pub(crate) mod string;
mod tables;
mod trivia;
mod window;

use carbon_diagnostics::Kind;
use text_size::TextRange;

use self::tables::{Class, class_of, is_word_byte};
pub(crate) use self::trivia::split_trivia;
use self::window::Window;
use crate::{Dialect, Respelling, SyntaxError, SyntaxKind, kinds::*};

pub(crate) const MAX_TOKENS: usize = 1 << 23;
pub(crate) const BYTE_ORDER_MARK: &str = "\u{feff}";
const MAX_WIDTH_DIGITS: usize = 18;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lexeme {
    pub kind: SyntaxKind,
    /// The nightly keyword that this identifier spells.
    pub contextual: Option<SyntaxKind>,
    pub space_before: bool,
    pub first_on_line: bool,
    pub start: u32,
    pub end: u32,
    /// For an opening bracket, the index of its closer.
    pub partner: u32,
}

impl Lexeme {
    pub fn range(&self) -> TextRange {
        TextRange::new(self.start.into(), self.end.into())
    }

    /// Whether this is a closing bracket that recovery made up.
    pub fn is_synthetic(&self) -> bool {
        self.start == self.end && self.kind != SyntaxKind::Eof
    }
}

pub(crate) struct Lexed {
    /// Ends with `Eof`.
    pub tokens: Vec<Lexeme>,
    pub errors: Vec<SyntaxError>,
    /// Their errors wait for the tree, as the compiler's kind for each depends on what it stands in.
    pub has_block_comments: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    File,
    /// Part of a file, in which dump ranges need not pair up.
    Body,
}

pub(crate) fn lex(text: &str, scope: Scope) -> Lexed {
    lex_with(text, scope, |_, _| {})
}

/// Lexes a file, but leaves out what is between the braces of most functions. Also gives where each such `{` starts.
pub(crate) fn lex_skimming(text: &str) -> (Lexed, Vec<u32>) {
    let mut skimmer = skim::Skimmer::default();
    (lex_with(text, Scope::File, |lexer, token| skimmer.follow(lexer, token)), skimmer.skimmed)
}

#[inline(always)]
fn lex_with(text: &str, scope: Scope, mut after_token: impl FnMut(&mut Lexer<'_>, &Lexeme)) -> Lexed {
    let mut lexer = Lexer::new(text, scope);
    let mut tokens = Vec::with_capacity((text.len() / 3).min(MAX_TOKENS) + 2);
    loop {
        let mut token = lexer.next_token();
        if tokens.len() == MAX_TOKENS && token.kind != SyntaxKind::Eof {
            lexer.errors = vec![SyntaxError::new(TooManyTokens, token.range(), "the file has too many tokens")];
            lexer.position = text.len();
            // Only the line that names the library is parsed, for its importers.
            let kept = first_declaration_len(&tokens);
            let rest = tokens.get(kept).copied().unwrap_or(token);
            token = Lexeme { kind: SyntaxKind::ErrorToken, contextual: None, end: text.len() as u32, ..rest };
            tokens.truncate(kept);
        }
        tokens.push(token);
        after_token(&mut lexer, &token);
        if token.kind == SyntaxKind::Eof {
            lexer.close_dump_range();
            return Lexed { tokens, errors: lexer.errors, has_block_comments: lexer.has_block_comments };
        }
    }
}

/// The number of tokens up to the first `;`, or 0 if a bracket comes before it.
fn first_declaration_len(tokens: &[Lexeme]) -> usize {
    let mut unbracketed = tokens.iter().take_while(|token| !token.kind.is_opening_bracket());
    unbracketed.position(|token| token.kind == SyntaxKind::Semi).map_or(0, |last| last + 1)
}

/// The number of blanks that begin the line of `offset`.
pub(crate) fn line_indent(text: &str, offset: usize) -> usize {
    let line_start = memchr::memrchr(b'\n', &text.as_bytes()[..offset]).map_or(0, |newline| newline + 1);
    text.as_bytes()[line_start..].iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()
}

/// Where to report something at the end of the text: a final newline does not start a line.
pub(crate) fn end_of_text(text: &str) -> TextRange {
    let last_line = text.strip_suffix('\n').map_or(text, |line| line.strip_suffix('\r').unwrap_or(line));
    span(last_line.len(), last_line.len())
}

fn span(start: usize, end: usize) -> TextRange {
    TextRange::new((start as u32).into(), (end as u32).into())
}

pub(crate) struct Lexer<'a> {
    text: &'a str,
    position: usize,
    scope: Scope,
    previous: SyntaxKind,
    in_dump_range: bool,
    /// The end of the last comment without a space after its `//`.
    bad_comment_end: Option<usize>,
    has_block_comments: bool,
    /// False once a search for `*/` has reached the end of the text.
    may_close_block_comment: bool,
    /// The same for a comment that holds another.
    may_nest_block_comments: bool,
    errors: Vec<SyntaxError>,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, scope: Scope) -> Self {
        let mut lexer = Lexer {
            text,
            position: 0,
            scope,
            previous: SyntaxKind::Eof,
            in_dump_range: false,
            bad_comment_end: None,
            has_block_comments: false,
            may_close_block_comment: true,
            may_nest_block_comments: true,
            errors: Vec::new(),
        };
        if text.starts_with(BYTE_ORDER_MARK) {
            lexer.position = BYTE_ORDER_MARK.len();
            let message = "the file starts with a byte-order mark; save it as UTF-8 without one";
            let title = "Remove the byte-order mark".to_owned();
            let range = span(0, lexer.position);
            let fix = Respelling { title, range, replacement: String::new() };
            lexer.errors.push(SyntaxError::new(UnrecognizedCharacters, range, message).fixed_by(fix));
        }
        lexer
    }

    #[inline(always)]
    pub fn next_token(&mut self) -> Lexeme {
        let previous_end = self.position;
        // Most tokens follow one space or none, and which it is can't be predicted.
        self.position += usize::from(self.byte(previous_end) == b' ');
        let mut first_on_line = self.previous == SyntaxKind::Eof;
        if tables::may_begin_trivia(self.byte(self.position)) {
            first_on_line = self.skip_trivia(first_on_line);
        }
        let start = self.position;
        let space_before = start > previous_end;
        let mut contextual = None;
        let kind = match self.text.as_bytes().get(start).map(|&byte| class_of(byte)) {
            None => SyntaxKind::Eof,
            Some(Class::Letter) => self.word(&mut contextual),
            Some(Class::Symbol) => {
                let (kind, len) = tables::symbol(&self.text.as_bytes()[start..]);
                self.position += len;
                kind
            }
            Some(Class::Digit) => {
                let is_index = !space_before && matches!(self.previous, SyntaxKind::Period | SyntaxKind::Arrow);
                self.number(is_index)
            }
            Some(Class::Other) => self.quoted().unwrap_or_else(|| self.unusual(first_on_line)),
        };
        self.previous = kind;
        let start = start as u32;
        let end = self.position as u32;
        Lexeme { kind, contextual, space_before, first_on_line, start, end, partner: 0 }
    }

    /// The byte at `offset`, or 0 past the end.
    #[inline(always)]
    fn byte(&self, offset: usize) -> u8 {
        self.text.as_bytes().get(offset).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn end_of_run(&self, mut offset: usize, belongs: impl Fn(u8) -> bool) -> usize {
        while self.text.as_bytes().get(offset).is_some_and(|&byte| belongs(byte)) {
            offset += 1;
        }
        offset
    }

    #[inline(always)]
    fn word(&mut self, contextual: &mut Option<SyntaxKind>) -> SyntaxKind {
        let start = self.position;
        let window = Window::at(self.text.as_bytes(), start);
        let len = window.word_len();
        self.position = if len < Window::LEN { start + len } else { self.end_of_run(start + len, is_word_byte) };
        match window.first(2).to_le_bytes() {
            [b'r', b'#', ..] if class_of(self.byte(start + 2)) == Class::Letter => {
                self.position = self.end_of_run(start + 2, is_word_byte);
                return SyntaxKind::Ident;
            }
            // The second byte comes first, because few words have a digit there.
            [first, b'1'..=b'9', ..]
                if matches!(first, b'i' | b'u' | b'f')
                    && self.end_of_run(start + 2, |byte| byte.is_ascii_digit()) == self.position =>
            {
                return self.sized_type(start);
            }
            _ => {}
        }
        let kind = tables::kind_of_word(window, len);
        if kind.is_contextual_keyword() {
            *contextual = Some(kind);
            return SyntaxKind::Ident;
        }
        kind
    }

    fn sized_type(&mut self, start: usize) -> SyntaxKind {
        if self.position - start <= 1 + MAX_WIDTH_DIGITS {
            return SyntaxKind::SizedTypeLiteral;
        }
        let message = format!("the bit width has more than {MAX_WIDTH_DIGITS} digits");
        self.error(TooManyTypeBitWidthDigits, start, self.position, message);
        SyntaxKind::ErrorToken
    }

    /// A positional parameter, a preprocessor directive, or text that starts no token.
    #[cold]
    fn unusual(&mut self, first_on_line: bool) -> SyntaxKind {
        let start = self.position;
        if first_on_line && self.preprocessor_directive() {
            return SyntaxKind::Directive;
        }
        if self.byte(start) == b'$' && self.byte(start + 1).is_ascii_digit() {
            self.position = self.end_of_run(start + 1, |byte| byte.is_ascii_digit());
            let message = "positional parameters need the nightly dialect";
            self.error_in(Dialect::V2026_06, UnrecognizedCharacters, start, self.position, message);
            return SyntaxKind::PositionalParam;
        }
        let end = self.end_of_run(start + 1, |byte| class_of(byte) == Class::Other && !matches!(byte, b'\t' | b'\n'));
        self.position = start + self.text[start..end].trim_end_matches([' ', '\r']).len();
        let first = self.text[start..].chars().next().unwrap_or_default();
        let message = if first.is_ascii_graphic() && first != '`' {
            format!("the character `{first}` starts no token")
        } else {
            format!("the character U+{:04X} starts no token", u32::from(first))
        };
        self.error(UnrecognizedCharacters, start, self.position, message);
        SyntaxKind::ErrorToken
    }

    #[cold]
    fn error(&mut self, kind: &'static Kind, start: usize, end: usize, message: impl Into<String>) {
        self.errors.push(SyntaxError::new(kind, span(start, end), message));
    }

    #[cold]
    fn error_in(&mut self, dialect: Dialect, kind: &'static Kind, start: usize, end: usize, message: &str) {
        self.errors.push(SyntaxError::new(kind, span(start, end), message).restricted_to(dialect));
    }
}
