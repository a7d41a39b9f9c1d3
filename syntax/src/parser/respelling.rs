//! What it takes to read a spelling that is not today's as if it were.

use carbon_diagnostics::Kind;
use text_size::TextRange;

use super::Parser;
use crate::{Respelling, SyntaxError, SyntaxKind};

/// A point in the parse, to look back to.
#[derive(Clone, Copy)]
pub(crate) struct Checkpoint {
    pub position: usize,
    errors: usize,
}

impl Parser<'_> {
    /// Reports a spelling that no dialect has, and that the tree holds as it was meant.
    #[cold]
    pub fn misspelling(&mut self, kind: &'static Kind, range: TextRange, message: impl Into<String>, fix: Respelling) {
        self.push_error(SyntaxError::new(kind, range, message).fixed_by(fix));
    }

    /// Makes the fix of the token at `operator` also put parentheses around the tokens from `first` up to here.
    /// All of them have been parsed since `start`.
    #[cold]
    pub fn parenthesize_in_fix(&mut self, operator: usize, start: Checkpoint, first: usize) {
        let at = self.tokens[operator].range().start();
        let index = self.errors.iter().rposition(|error| error.range.start() == at);
        let Some(index) = index.filter(|_| self.is_sound_since(start)) else { return };
        let Some(fix) = self.errors[index].respelling() else { return };
        let group = self.since(first);
        let range = group.cover(fix.range);
        let before = self.slice(TextRange::new(range.start(), fix.range.start()));
        let after = self.slice(TextRange::new(fix.range.end(), range.end()));
        let replacement = if first > operator {
            format!("{}({})", fix.replacement.trim_end().to_owned() + gap_after(&fix.replacement), after.trim_start())
        } else {
            format!("({})", [before, &fix.replacement, after].concat().trim_start())
        };
        self.errors[index] = self.errors[index].clone().fixed_by(Respelling { range, replacement, ..fix });
    }

    /// Reports a construct of another language that has no ready counterpart, and silences what follows from it.
    #[cold]
    pub fn advise(&mut self, kind: &'static Kind, range: TextRange, advice: impl Into<String>) {
        if !std::mem::replace(&mut self.quiet, true) {
            self.error_at(kind, range, advice);
        }
    }

    /// Whether the last error begins at the current token.
    pub fn is_reported(&self) -> bool {
        self.errors.last().is_some_and(|error| error.range.start() == self.here().start())
    }

    /// The range of the next `count` tokens.
    pub fn ahead(&self, count: usize) -> TextRange {
        self.here().cover(self.nth_token(count - 1).range())
    }

    /// The range from the token at `position` to the last one that was taken.
    pub fn since(&self, position: usize) -> TextRange {
        self.tokens[position].range().cover(self.previous().range())
    }

    /// Whether the next `count` tokens stand on one line.
    pub fn on_one_line(&self, count: usize) -> bool {
        (1..count).all(|n| !self.nth_token(n).first_on_line)
    }

    /// Whether this symbol stands twice with nothing between, as in `&&`, from the `n`th token on.
    #[inline]
    pub fn nth_is_doubled(&self, n: usize, symbol: SyntaxKind) -> bool {
        self.nth(n) == symbol && self.nth(n + 1) == symbol && !self.nth_token(n + 1).space_before
    }

    /// How far ahead the token is that follows the `n`th one, or its closer if that is an opening bracket.
    #[inline]
    pub fn past(&self, n: usize) -> usize {
        let token = self.nth_token(n);
        1 + if token.kind.is_opening_bracket() { token.partner as usize - self.position } else { n }
    }

    /// How far ahead the first token is that `is_wanted`, in this statement and outside any further brackets.
    pub fn find_ahead(&self, from: usize, is_wanted: impl Fn(SyntaxKind) -> bool) -> Option<usize> {
        /// Keeps a run of failing searches from taking quadratic time.
        const MAX_STEPS: usize = 200;
        let mut n = from;
        for _ in 0..MAX_STEPS {
            match self.nth(n) {
                kind if is_wanted(kind) => return Some(n),
                kind if kind.is_closing_bracket() || matches!(kind, SyntaxKind::Semi | SyntaxKind::Eof) => break,
                _ => n = self.past(n),
            }
        }
        None
    }

    /// Takes the next `count` tokens as one of another kind, such as `&&` as `and`.
    #[cold]
    pub fn bump_respelled(&mut self, count: usize, kind: SyntaxKind) {
        self.builder.token(kind, self.ahead(count));
        self.advance(count);
    }

    /// Adds a token without text, which Carbon's spelling would have before the current one.
    #[cold]
    pub fn imply(&mut self, kind: SyntaxKind) {
        self.builder.token(kind, TextRange::empty(self.token().range().start()));
    }

    /// Like [`Parser::imply`], directly after the last token.
    #[cold]
    pub fn imply_after(&mut self, kind: SyntaxKind) {
        self.builder.empty_token(kind);
    }

    #[inline]
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { position: self.position, errors: self.errors.len() }
    }

    /// Whether all that was parsed since `start` has a meaning.
    pub fn is_sound_since(&self, start: Checkpoint) -> bool {
        let is_whole = !self.quiet && !self.tokens_since(start.position).iter().any(|token| token.is_synthetic());
        is_whole && self.errors[start.errors..].iter().all(|error| error.fix.is_some() || error.only_in.is_some())
    }

    /// Withdraws the errors since `start` that have a fix within `range`, and gives its text with those fixes made.
    pub fn absorb_fixes(&mut self, start: Checkpoint, range: TextRange) -> String {
        let mut fixed = String::new();
        let mut copied = range.start();
        for error in self.errors.split_off(start.errors) {
            let is_inside = |fix: &Respelling| copied <= fix.range.start() && fix.range.end() <= range.end();
            match error.respelling().filter(|fix| error.only_in.is_none() && is_inside(fix)) {
                Some(fix) => {
                    fixed.extend([self.slice(TextRange::new(copied, fix.range.start())), &fix.replacement]);
                    copied = fix.range.end();
                }
                None => self.errors.push(error),
            }
        }
        fixed + self.slice(TextRange::new(copied, range.end()))
    }
}

/// A keyword keeps its distance from a parenthesis, and a symbol doesn't.
fn gap_after(operator: &str) -> &'static str {
    if operator.contains(char::is_alphabetic) { " " } else { "" }
}
