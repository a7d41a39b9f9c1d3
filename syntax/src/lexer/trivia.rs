//! Whitespace, comments and `//@` directives.

use text_size::TextRange;

use super::{BYTE_ORDER_MARK, Lexer, Scope, Window, end_of_text, span};
use crate::{Dialect, SyntaxError, SyntaxKind, block_comments, kinds::*};

impl Lexer<'_> {
    /// Moves to the next token, and says whether it is the first on its line.
    #[inline(never)]
    pub(super) fn skip_trivia(&mut self, mut first_on_line: bool) -> bool {
        loop {
            let (len, has_newline) = Window::at(self.text.as_bytes(), self.position).blanks();
            self.position += len;
            first_on_line |= has_newline;
            if len == Window::LEN {
                continue;
            }
            match self.byte(self.position) {
                b'\t' => {}
                b'\r' => self.carriage_return(),
                b'/' if self.byte(self.position + 1) == b'/' => {
                    self.comment(first_on_line);
                    continue;
                }
                b'/' if self.byte(self.position + 1) == b'*' => match self.block_comment() {
                    Some(comment) => {
                        first_on_line |= comment.contains('\n');
                        continue;
                    }
                    None => return first_on_line,
                },
                _ => return first_on_line,
            }
            self.position += 1;
        }
    }

    /// Moves past a `/* */` that is closed. No valid code holds `/*`, because `/` needs the same spacing on both sides.
    #[cold]
    fn block_comment(&mut self) -> Option<&str> {
        if !self.may_close_block_comment {
            return None;
        }
        let start = self.position;
        let len = block_comments::len(&self.text[start..], &mut self.may_nest_block_comments);
        self.may_close_block_comment = len.is_some();
        self.position += len?;
        self.has_block_comments = true;
        Some(&self.text[start..self.position])
    }

    fn carriage_return(&mut self) {
        let at = self.position;
        if self.byte(at + 1) == b'\n' {
            return;
        }
        if at > 0 && self.byte(at - 1) == b'\n' {
            self.error(UnsupportedLfCrLineEnding, at, at + 1, "the line ends in LF CR; use LF or CR LF");
        } else {
            self.error(UnsupportedCrLineEnding, at, at + 1, "the line ends in a lone CR; use LF or CR LF");
        }
    }

    #[inline(never)]
    fn comment(&mut self, first_on_line: bool) {
        let start = self.position;
        let end = self.end_of_line(start);
        self.position = end;
        let comment = &self.text[start..end];
        let has_space = matches!(comment.as_bytes().get(2), None | Some(b' ' | b'\t'));
        let missing_space = "`//` must be followed by a space";
        if !first_on_line {
            let message = "a comment follows code on its line, which needs the nightly dialect";
            self.error_in(Dialect::V2026_06, TrailingComment, start, start + comment.trim_end().len(), message);
            if !has_space {
                self.error_in(Dialect::Nightly, NoWhitespaceAfterCommentIntroducer, start, start + 2, missing_space);
            }
        } else if !has_space && !self.directive(start, end) {
            let is_next_line = |previous| self.text[previous + 1..start].bytes().all(|byte| b" \t".contains(&byte));
            if !self.bad_comment_end.is_some_and(is_next_line) {
                self.error(NoWhitespaceAfterCommentIntroducer, start, start + 2, missing_space);
            }
            self.bad_comment_end = Some(end);
        }
    }

    pub(super) fn end_of_line(&self, from: usize) -> usize {
        memchr::memchr(b'\n', &self.text.as_bytes()[from..]).map_or(self.text.len(), |len| from + len)
    }

    /// Says whether the comment is a directive.
    fn directive(&mut self, start: usize, end: usize) -> bool {
        let begins = match self.text.get(start..=end) {
            Some("//@include-in-dumps\n") => return true,
            Some("//@dump-sem-ir-begin\n") => true,
            Some("//@dump-sem-ir-end\n") => false,
            _ => return false,
        };
        if self.scope == Scope::File && begins == self.in_dump_range {
            if begins {
                self.error(DumpSemIRRangeMissingEnd, start, end, "the previous dump range is still open");
            } else {
                self.error(DumpSemIRRangeMissingBegin, start, end, "no dump range is open");
            }
        }
        self.in_dump_range = begins;
        true
    }

    pub(super) fn close_dump_range(&mut self) {
        if self.scope == Scope::File && self.in_dump_range {
            let message = "a dump range is still open; add `//@dump-sem-ir-end`";
            self.errors.push(SyntaxError::new(DumpSemIRRangeMissingEnd, end_of_text(self.text), message));
        }
    }
}

/// The comments and runs of whitespace in the text between two tokens.
pub(crate) fn split_trivia(text: &str) -> impl Iterator<Item = (SyntaxKind, TextRange)> + Clone {
    let mut may_nest = true;
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = &text[start..];
        let up_to = |byte| memchr::memchr(byte, rest.as_bytes()).unwrap_or(rest.len());
        let (kind, len) = match rest.as_bytes() {
            [] => return None,
            [b'/', b'*', ..] => (SyntaxKind::Comment, block_comments::len(rest, &mut may_nest).unwrap_or(rest.len())),
            [b'/', ..] => (SyntaxKind::Comment, rest[..up_to(b'\n')].trim_end_matches('\r').len()),
            _ if rest.starts_with(BYTE_ORDER_MARK) => (SyntaxKind::ByteOrderMark, BYTE_ORDER_MARK.len()),
            _ => (SyntaxKind::Whitespace, up_to(b'/')),
        };
        start += len;
        Some((kind, span(start - len, start)))
    })
}
