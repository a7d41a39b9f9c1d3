//! Pairs brackets before parsing.
//!
//! Where they don't balance, indentation decides which one is at fault. A stray closer becomes an error token and an
//! unclosed opener gets an empty closer, so the parser only ever sees proper nesting.

use crate::{
    SyntaxError,
    SyntaxKind::{self, *},
    kinds::{UnmatchedClosing, UnmatchedOpening},
    lexer::{Lexed, Lexeme, line_indent},
};

/// Sets each opener's partner, and says whether the brackets were balanced as written.
pub(crate) fn pair_in_file(text: &str, lexed: &mut Lexed) -> bool {
    let balanced = pair_strictly(&mut lexed.tokens);
    if !balanced {
        repair(text, lexed);
        pair_strictly(&mut lexed.tokens);
    }
    balanced
}

/// Like [`pair_in_file`], but a first `{` and a last `}` belong together whatever lies between them.
pub(crate) fn pair_in_body(text: &str, lexed: &mut Lexed) {
    let count = lexed.tokens.len();
    let &[open @ Lexeme { kind: LBrace, .. }, .., close @ Lexeme { kind: RBrace, .. }, eof] = &lexed.tokens[..] else {
        pair_in_file(text, lexed);
        return;
    };
    if pair_strictly(&mut lexed.tokens) && lexed.tokens[0].partner as usize == count - 2 {
        return;
    }
    lexed.tokens.splice(count - 2.., [eof]);
    lexed.tokens.remove(0);
    repair(text, lexed);
    lexed.tokens.insert(0, open);
    lexed.tokens.insert(lexed.tokens.len() - 1, close);
    pair_strictly(&mut lexed.tokens);
}

/// Sets each opener's partner, or returns false.
pub(crate) fn pair_strictly(tokens: &mut [Lexeme]) -> bool {
    let mut open = Vec::with_capacity(16);
    for index in 0..tokens.len() {
        let kind = tokens[index].kind;
        if kind.is_opening_bracket() {
            open.push(index);
        } else if kind.is_closing_bracket() {
            match open.pop() {
                Some(opener) if closer_of(tokens[opener].kind) == kind => tokens[opener].partner = index as u32,
                _ => return false,
            }
        }
    }
    open.is_empty()
}

pub(crate) fn closer_of(opener: SyntaxKind) -> SyntaxKind {
    match opener {
        LParen => RParen,
        LBracket => RBracket,
        _ => RBrace,
    }
}

/// Braces come first, because they carry the file's structure and confine the other brackets.
#[cold]
fn repair(text: &str, lexed: &mut Lexed) {
    let mut run = |pass: fn(&mut Repair<'_>)| {
        let mut repair = Repair { indents: indents(text, &lexed.tokens), lexed, missing: Vec::new() };
        pass(&mut repair);
        repair.insert_closers();
    };
    run(|repair| repair.braces());
    run(|repair| repair.parens_and_squares());
}

/// For each token, the indentation of its line.
fn indents(text: &str, tokens: &[Lexeme]) -> Vec<usize> {
    let mut indent = 0;
    let of_token = |token: &Lexeme| {
        if token.first_on_line {
            indent = line_indent(text, token.start as usize);
        }
        indent
    };
    tokens.iter().map(of_token).collect()
}

struct Repair<'a> {
    lexed: &'a mut Lexed,
    indents: Vec<usize>,
    /// The index of each unclosed opener, and of the token that its closer goes before. Inner brackets come first.
    missing: Vec<(usize, usize)>,
}

#[derive(Clone, Copy)]
struct OpenBrace {
    index: usize,
    /// The indentation of the statement or declaration that it belongs to.
    indent: usize,
    /// The closer that plain counting gives it, if the layout agrees.
    trusted_closer: Option<usize>,
}

impl Repair<'_> {
    fn braces(&mut self) {
        let (openers, mut surplus_closers, unclosed) = self.count_braces();
        if surplus_closers + unclosed == 0 {
            return;
        }
        let mut is_trusted_closer = vec![false; self.indents.len()];
        openers.iter().filter_map(|brace| brace.trusted_closer).for_each(|closer| is_trusted_closer[closer] = true);
        let mut openers = openers.into_iter();
        let mut open: Vec<OpenBrace> = Vec::new();
        for (index, is_trusted) in is_trusted_closer.into_iter().enumerate() {
            let token = self.lexed.tokens[index];
            let indent = self.indents[index];
            let is_past = |brace: &mut OpenBrace| {
                let dedents = token.first_on_line && indent < brace.indent + usize::from(token.kind != RBrace);
                brace.trusted_closer.is_none() && (token.kind == Eof || is_trusted || dedents)
            };
            while let Some(brace) = open.pop_if(is_past) {
                self.missing.push((brace.index, index));
            }
            match (token.kind, open.last()) {
                (LBrace, _) => open.extend(openers.next()),
                (RBrace, Some(brace))
                    if is_trusted
                        || (brace.trusted_closer.is_none()
                            && !(surplus_closers > 0 && self.is_early(brace, index))) =>
                {
                    open.pop();
                }
                (RBrace, _) => {
                    surplus_closers = surplus_closers.saturating_sub(1);
                    self.reject_closer(index);
                }
                _ => {}
            }
        }
    }

    /// Pairs braces by counting alone. Returns the openers, and how many closers and openers are left over.
    fn count_braces(&self) -> (Vec<OpenBrace>, usize, usize) {
        let mut openers: Vec<OpenBrace> = Vec::new();
        let mut open = Vec::new();
        let mut surplus_closers = 0;
        let mut statement_indent = usize::MAX;
        for (index, (token, &indent)) in self.lexed.tokens.iter().zip(&self.indents).enumerate() {
            statement_indent = statement_indent.min(indent);
            if token.kind == LBrace {
                open.push(openers.len());
                openers.push(OpenBrace { index, indent: statement_indent, trusted_closer: None });
            } else if token.kind == RBrace {
                match open.pop().map(|opener| &mut openers[opener]) {
                    Some(brace) if indent == brace.indent || indent == self.indents[brace.index] => {
                        brace.trusted_closer = Some(index);
                    }
                    Some(_) => {}
                    None => surplus_closers += 1,
                }
            }
            if matches!(token.kind, Semi | LBrace | RBrace) {
                statement_indent = usize::MAX;
            }
        }
        (openers, surplus_closers, open.len())
    }

    /// Whether the block of `brace` goes on after the line of `closer`.
    fn is_early(&self, brace: &OpenBrace, closer: usize) -> bool {
        const LOOKAHEAD: usize = 256;
        let tokens = &self.lexed.tokens;
        let next_line = (closer + 1..tokens.len()).take(LOOKAHEAD).find(|&index| tokens[index].first_on_line);
        self.indents[closer] > brace.indent
            && next_line
                .is_some_and(|next| self.indents[next] + usize::from(tokens[next].kind == RBrace) > brace.indent)
    }

    fn parens_and_squares(&mut self) {
        // For each opener, the index of the first token after its group.
        let mut group_ends = vec![0; self.indents.len()];
        // Each opener, with the kinds of bracket that a closer could reach from it.
        let mut open: Vec<(usize, u8)> = Vec::new();
        let bit = |closer| match closer {
            RParen => 1,
            RBracket => 2,
            _ => 4,
        };
        for index in 0..self.indents.len() {
            let kind = self.lexed.tokens[index].kind;
            let reachable = open.last().map_or(0, |top| top.1);
            match kind {
                LBrace => open.push((index, bit(RBrace))),
                LParen | LBracket => open.push((index, reachable | bit(closer_of(kind)))),
                RParen | RBracket if reachable & bit(kind) == 0 => self.reject_closer(index),
                RParen | RBracket | RBrace | Eof => {
                    while let Some((opener, _)) = open.pop() {
                        if closer_of(self.lexed.tokens[opener].kind) == kind {
                            group_ends[opener] = index + 1;
                            break;
                        }
                        group_ends[opener] = self.likely_end(opener, index, &group_ends);
                        self.missing.push((opener, group_ends[opener]));
                    }
                }
                _ => {}
            }
        }
    }

    /// The token before which an unclosed `(` or `[` was probably meant to end.
    fn likely_end(&self, opener: usize, limit: usize, group_ends: &[usize]) -> usize {
        let tokens = &self.lexed.tokens;
        let mut index = opener + 1;
        while index < limit {
            let token = &tokens[index];
            let opens_block = token.kind == LBrace
                && tokens[index + 1].kind != Period
                && !matches!(tokens[index - 1].kind, Comma | Colon | Eq);
            let dedents = token.first_on_line && self.indents[index] <= self.indents[opener];
            if token.kind == Semi || opens_block || dedents {
                break;
            }
            index = if token.kind.is_opening_bracket() { group_ends[index] } else { index + 1 };
        }
        index
    }

    fn reject_closer(&mut self, index: usize) {
        let token = &mut self.lexed.tokens[index];
        let message = format!("this `{}` closes nothing", token.kind.fixed_text().unwrap_or_default());
        self.lexed.errors.push(SyntaxError::new(UnmatchedClosing, token.range(), message));
        token.kind = ErrorToken;
    }

    fn insert_closers(mut self) {
        self.missing.sort_by_key(|&(_, before)| before);
        let written = std::mem::take(&mut self.lexed.tokens);
        let mut copied = 0;
        for (opener, before) in self.missing {
            let opener = written[opener];
            let message = format!("this `{}` is never closed", opener.kind.fixed_text().unwrap_or_default());
            self.lexed.errors.push(SyntaxError::new(UnmatchedOpening, opener.range(), message));
            self.lexed.tokens.extend(&written[copied..before]);
            copied = before;
            let kind = closer_of(opener.kind);
            let end = written[before - 1].end;
            self.lexed.tokens.push(Lexeme {
                kind,
                start: end,
                end,
                space_before: false,
                first_on_line: false,
                ..opener
            });
        }
        self.lexed.tokens.extend(&written[copied..]);
    }
}
