//! A file's text, and its split into an outline and function bodies.

use std::{
    fmt,
    ops::Deref,
    sync::{Arc, OnceLock},
};

use text_size::{TextLen, TextRange, TextSize};

use crate::{
    BodyTree, DialectSpellings, Outline, SyntaxError, SyntaxKind, ast, block_comments, brackets, grammar, kinds,
    lexer::{self, Lexed, Lexeme, Scope},
    parse_body,
    parser::Parser,
};

const PLACEHOLDER_LEN: TextSize = TextSize::new(2);

/// One version of a file. A clone is cheap, and the file is split only when a method needs that.
#[derive(Clone)]
pub struct Source(Arc<Version>);

struct Version {
    text: Arc<str>,
    split: OnceLock<Split>,
}

struct Split {
    /// Empty after [`Source::outline_for_one_use`], until it is needed again.
    outline: OnceLock<Outline>,
    outline_errors: Arc<[SyntaxError]>,
    bodies: Vec<Body>,
    outline_spellings: DialectSpellings,
    /// Whether the brackets pair up without recovery, which looks at the indentation inside bodies.
    balanced: bool,
    edited_body: Option<usize>,
}

/// A function body that was cut out of the outline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Body {
    /// The text that was cut out.
    pub text: BodyText,
    /// Where the text stands in the file.
    pub range: TextRange,
    /// Where its placeholder starts in the outline.
    pub outline_offset: TextSize,
    spellings: DialectSpellings,
}

/// A body from its `{` to its `}`. Two are equal if their texts are.
#[derive(Clone)]
pub struct BodyText {
    /// That of the whole file, or just its own.
    text: Arc<str>,
    range: TextRange,
    /// Only the body that was edited last keeps its tree, because each keystroke brings many requests about it.
    tree: Option<Arc<OnceLock<BodyTree>>>,
}

impl BodyText {
    /// A body that has not been parsed.
    pub fn new(text: impl Into<Arc<str>>) -> Self {
        let text = text.into();
        BodyText { range: TextRange::up_to(text.text_len()), text, tree: None }
    }

    /// The same, for keeping: it doesn't keep its version of the whole file alive.
    pub fn detached(self) -> Self {
        if self.len() == self.text.len() { self } else { BodyText::new(&*self) }
    }

    /// Its tree, with ranges that count from the start of the body.
    pub fn parse(&self) -> BodyTree {
        let parse = || parse_body(self);
        self.tree.as_ref().map_or_else(parse, |tree| tree.get_or_init(parse).clone())
    }
}

impl Deref for BodyText {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text[self.range]
    }
}

impl fmt::Debug for BodyText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        str::fmt(self, f)
    }
}

impl PartialEq for BodyText {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(&**self, &**other) || **self == **other
    }
}

impl Eq for BodyText {}

impl Source {
    /// Takes the text of a file, which is not split until that is needed.
    pub fn new(text: impl Into<Arc<str>>) -> Self {
        Source(Arc::new(Version { text: text.into(), split: OnceLock::new() }))
    }

    /// The next version of this file. After an edit within one body it shares the outline and the other bodies.
    pub fn with_text(&self, text: impl Into<Arc<str>>) -> Self {
        let text = text.into();
        if text == self.0.text {
            return self.clone();
        }
        let split = self.0.split.get().and_then(|split| split.after_body_edit(&self.0.text, &text));
        Source(Arc::new(Version { text, split: split.map_or_else(OnceLock::new, OnceLock::from) }))
    }

    /// The index of the body to which [`Source::with_text`] has found its change confined.
    pub fn edited_body(&self) -> Option<usize> {
        self.0.split.get()?.edited_body
    }

    /// The whole text of the file.
    pub fn text(&self) -> &Arc<str> {
        &self.0.text
    }

    /// The file's tree without its function bodies.
    pub fn outline(&self) -> &Outline {
        self.split().outline.get_or_init(|| Split::new(&self.0.text).take_outline())
    }

    /// The same, but not kept unless the file has been split already. Trees take more memory than their text.
    pub fn outline_for_one_use(&self) -> Outline {
        let mut fresh = None;
        self.0.split.get_or_init(|| {
            let mut split = Split::new(&self.0.text);
            fresh = Some(split.take_outline());
            split
        });
        fresh.unwrap_or_else(|| self.outline().clone())
    }

    /// Those of [`Source::outline`], which this doesn't need.
    pub fn outline_errors(&self) -> &[SyntaxError] {
        &self.split().outline_errors
    }

    /// The bodies that were cut out, in source order.
    pub fn bodies(&self) -> &[Body] {
        &self.split().bodies
    }

    /// The index of the body that a placeholder of this version's outline stands for.
    pub fn body_of_placeholder(&self, placeholder: ast::BodyPlaceholder<'_>) -> Option<usize> {
        self.body_at_outline_offset(placeholder.range().start())
    }

    /// The index of the body whose placeholder starts at `offset`.
    pub fn body_at_outline_offset(&self, offset: TextSize) -> Option<usize> {
        self.bodies().binary_search_by_key(&offset, |body| body.outline_offset).ok()
    }

    /// The index of the body that holds the byte at `offset` of the file, its braces included.
    pub fn body_at_file_offset(&self, offset: TextSize) -> Option<usize> {
        body_holding(self.bodies(), offset)
    }

    /// The middle of a placeholder maps to just after the body's `{`.
    pub fn outline_to_file(&self, offset: TextSize) -> TextSize {
        let bodies = self.bodies();
        let Some(body) = bodies[..bodies.partition_point(|body| body.outline_offset < offset)].last() else {
            return offset;
        };
        match offset.checked_sub(body.outline_offset + PLACEHOLDER_LEN) {
            Some(distance) => body.range.end() + distance,
            None => body.range.start() + TextSize::new(1),
        }
    }

    /// Where a range of the outline is in the file.
    pub fn outline_range_to_file(&self, range: TextRange) -> TextRange {
        TextRange::new(self.outline_to_file(range.start()), self.outline_to_file(range.end()))
    }

    /// An offset between a body's braces maps to the middle of its placeholder.
    pub fn file_to_outline(&self, offset: TextSize) -> TextSize {
        file_to_outline(self.bodies(), offset)
    }

    /// The errors of the outline and of every body, in file offsets and source order. This parses all the bodies.
    pub fn errors(&self) -> Vec<SyntaxError> {
        let moved = |error: &SyntaxError, range| SyntaxError { range, ..error.clone() };
        let in_outline = self.outline_errors().iter();
        let mut errors: Vec<_> =
            in_outline.map(|error| moved(error, self.outline_range_to_file(error.range))).collect();
        for body in self.bodies() {
            let tree = body.text.parse();
            errors.extend(tree.errors().iter().map(|error| moved(error, error.range + body.range.start())));
        }
        errors.sort_by_key(|error| error.range.start());
        errors
    }

    /// Counts the spellings that only one dialect has, which tells what dialect the file is written in.
    pub fn dialect_spellings(&self) -> DialectSpellings {
        self.split().outline_spellings + self.bodies().iter().map(|body| body.spellings).sum()
    }

    fn split(&self) -> &Split {
        self.0.split.get_or_init(|| Split::new(&self.0.text))
    }
}

/// Sources are equal if their texts are.
impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.text == other.0.text
    }
}

impl Eq for Source {}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Source({} bytes)", self.0.text.len())
    }
}

impl Split {
    fn new(text: &Arc<str>) -> Self {
        Split::skimming(text).unwrap_or_else(|| Split::of_tokens(text, lexer::lex(text, Scope::File)))
    }

    /// `None` if the tokens in some body could have made a difference: to recovery, or because it isn't cut out.
    fn skimming(text: &Arc<str>) -> Option<Self> {
        let (lexed, skimmed) = (text.len() <= lexer::MAX_TOKENS).then(|| lexer::lex_skimming(text))?;
        let split = Split::of_tokens(text, lexed);
        let mut cut = split.bodies.iter().map(|body| u32::from(body.range.start()));
        let has_no_mistake = split.balanced && split.outline_errors.iter().all(|error| error.only_in.is_some());
        (skimmed.is_empty() || has_no_mistake && skimmed.iter().all(|&start| cut.any(|it| it == start)))
            .then_some(split)
    }

    fn of_tokens(text: &Arc<str>, mut lexed: Lexed) -> Self {
        let balanced = brackets::pair_in_file(text, &mut lexed);
        let mut parser = Parser::new(text, &lexed.tokens);
        parser.cut_bodies = Some(Vec::new());
        let mut output = grammar::file(parser);
        output.arena.families.shrink_to_fit();

        let mut removed = TextSize::new(0);
        let cut_out = |tokens: &[Lexeme]| {
            let range = tokens[0].range().cover(tokens[tokens.len() - 1].range());
            let outline_offset = range.start() - removed;
            removed += range.len() - PLACEHOLDER_LEN;
            Body {
                text: BodyText { text: text.clone(), range, tree: None },
                range,
                outline_offset,
                spellings: spellings_of_tokens(tokens),
            }
        };
        let mut bodies: Vec<_> = output.cut_bodies.into_iter().map(cut_out).collect();

        let mut errors = output.errors;
        for error in lexed.errors {
            match body_holding(&bodies, error.range.start()) {
                // Dump ranges pair up across bodies, so a body cannot report their errors by itself.
                Some(index) if !is_dump_range_error(&error) => {
                    let body = &mut bodies[index];
                    body.spellings = body.spellings + DialectSpellings::refused_in(&[error]);
                }
                _ => errors.push(error),
            }
        }
        for error in &mut errors {
            let [start, end] = [error.range.start(), error.range.end()].map(|offset| file_to_outline(&bodies, offset));
            error.range = TextRange::new(start, end);
        }
        if lexed.has_block_comments {
            errors.extend(block_comments::errors(&output.arena));
        }
        let positional = DialectSpellings { v2026_06: 0, nightly: output.generics_by_position };
        let outline_spellings = DialectSpellings::refused_in(&errors) + positional;
        let outline = Outline::new(output.arena, errors);
        let outline_errors = outline.errors().into();
        Split { outline: outline.into(), outline_errors, bodies, outline_spellings, balanced, edited_body: None }
    }

    fn take_outline(&mut self) -> Outline {
        self.outline.take().expect("a new split has its outline")
    }

    /// The split of `new`, if it differs from `old` inside one body only and nothing outside that body can tell.
    fn after_body_edit(&self, old: &str, new: &str) -> Option<Self> {
        if !self.balanced || old.len().max(new.len()) > lexer::MAX_TOKENS {
            return None;
        }
        let unchanged = TextSize::new(common_prefix_len(old.as_bytes(), new.as_bytes()) as u32);
        let index = body_holding(&self.bodies, unchanged)?;
        let edited = &self.bodies[index];
        let end = new.strip_suffix(&old[usize::from(edited.range.end())..])?.len();
        let text = new.get(usize::from(edited.range.start())..end)?;

        // Recovery after a mistake later on the closing line goes by that line's indentation.
        let same_indent = lexer::line_indent(old, edited.range.end().into()) == lexer::line_indent(new, end);
        // Dump ranges and block comments pair up across bodies.
        let reaches_out = |text: &str| ["//@", "/*", "*/"].iter().any(|mark| text.contains(mark));
        if !same_indent || reaches_out(text) || reaches_out(&edited.text) {
            return None;
        }
        let mut lexed = lexer::lex(text, Scope::Body);
        let tokens = lexed.tokens.split_last_mut()?.1;
        let is_one_block = brackets::pair_strictly(tokens)
            && tokens.first()?.kind == SyntaxKind::LBrace
            && tokens[0].start == 0
            && tokens[tokens[0].partner as usize].end as usize == text.len();
        if !is_one_block || grammar::declares_entities(tokens) {
            return None;
        }

        let mut bodies = self.bodies.clone();
        bodies.iter_mut().for_each(|body| body.text.tree = None);
        bodies[index] = Body {
            text: BodyText { tree: Some(Arc::default()), ..BodyText::new(text) },
            range: TextRange::at(edited.range.start(), text.text_len()),
            outline_offset: edited.outline_offset,
            spellings: spellings_of_tokens(tokens) + DialectSpellings::refused_in(&lexed.errors),
        };
        for body in &mut bodies[index + 1..] {
            body.range = body.range + text.text_len() - edited.range.len();
        }
        let (outline, outline_errors) = (self.outline.clone(), self.outline_errors.clone());
        Some(Split { outline, outline_errors, bodies, edited_body: Some(index), ..*self })
    }
}

fn is_dump_range_error(error: &SyntaxError) -> bool {
    error.kind == kinds::DumpSemIRRangeMissingBegin || error.kind == kinds::DumpSemIRRangeMissingEnd
}

/// The spellings that show without parsing: `:!`, and a nightly keyword before a name or as the name of a binding.
fn spellings_of_tokens(tokens: &[Lexeme]) -> DialectSpellings {
    let mut spellings = DialectSpellings::default();
    for pair in tokens.windows(2) {
        spellings.v2026_06 += u32::from(pair[0].kind == SyntaxKind::ColonExclaim);
        spellings.v2026_06 += u32::from(pair[0].contextual.is_some() && pair[1].kind == SyntaxKind::Colon);
        spellings.nightly += u32::from(pair[0].contextual.is_some() && pair[1].kind == SyntaxKind::Ident);
    }
    spellings
}

fn body_holding(bodies: &[Body], offset: TextSize) -> Option<usize> {
    let index = bodies.partition_point(|body| body.range.end() <= offset);
    bodies.get(index)?.range.contains(offset).then_some(index)
}

fn file_to_outline(bodies: &[Body], offset: TextSize) -> TextSize {
    let Some(body) = bodies[..bodies.partition_point(|body| body.range.start() < offset)].last() else {
        return offset;
    };
    match offset.checked_sub(body.range.end()) {
        Some(distance) => body.outline_offset + PLACEHOLDER_LEN + distance,
        None => body.outline_offset + TextSize::new(1),
    }
}

fn common_prefix_len(a: &[u8], b: &[u8]) -> usize {
    // Whole chunks compare many bytes at a time.
    const CHUNK: usize = 256;
    let skipped = CHUNK * a.chunks_exact(CHUNK).zip(b.chunks_exact(CHUNK)).take_while(|(a, b)| a == b).count();
    skipped + a[skipped..].iter().zip(&b[skipped..]).take_while(|(a, b)| a == b).count()
}
