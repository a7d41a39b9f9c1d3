//! What the grammar is written in: a token cursor, tree building, error reporting and recovery.

mod respelling;

use carbon_diagnostics::{Kind, depth_limit};
use text_size::TextRange;

pub(crate) use self::respelling::Checkpoint;
use crate::{
    Dialect, Node, Respelling, SyntaxError,
    SyntaxKind::{self, *},
    arena::Arena,
    builder::{Builder, Mark},
    kinds::{ExpectedDeclSemi, NestingTooDeep},
    lexer::{Lexeme, end_of_text, line_indent},
};

/// How deep constructs may nest. Walking a tree recurses, so each thing that deepens it draws on one budget.
pub const MAX_DEPTH: u32 = depth_limit(1000, 100);
/// How long a chain such as `a + b + c` may be.
pub const MAX_OPERATORS: u32 = depth_limit(100_000, 600);
/// How long an `else if` chain may be.
pub const MAX_BRANCHES: u32 = depth_limit(20_000, 200);

const BUDGET: u32 = MAX_OPERATORS;
pub(crate) const LEVEL_COST: u32 = BUDGET / MAX_DEPTH;
pub(crate) const OPERATOR_COST: u32 = BUDGET / MAX_OPERATORS;
const BRANCH_COST: u32 = BUDGET / MAX_BRANCHES;

pub(crate) struct Parser<'a> {
    text: &'a str,
    /// Ends with `Eof`, and its brackets nest properly.
    tokens: &'a [Lexeme],
    position: usize,
    /// The one at that position.
    token: &'a Lexeme,
    builder: Builder<'a>,
    errors: Vec<SyntaxError>,
    /// The current statement or declaration has had its error, so more would only be consequences.
    pub quiet: bool,
    /// The index of the first token of the current statement or declaration.
    construct_start: usize,
    depth: u32,
    /// The depth that the current expression's tree reaches, which grows as operators wrap it.
    deepest: u32,
    /// Whether the current outermost construct was reported as too deep.
    too_deep: bool,
    /// The tokens of each function body that was left out; `None` where bodies are to be parsed.
    pub cut_bodies: Option<Vec<&'a [Lexeme]>>,
    /// How many bindings are generic by their position alone.
    pub generics_by_position: u32,
    /// The index of the error about an `addr` or `me` in the current signature, whose fix reaches into the body.
    pub old_receiver: Option<usize>,
    /// The compiler's error for a token that can't continue the current expression, such as the `?` of `a ? b : c`.
    pub stop_kind: &'static Kind,
    pub in_binding_type: bool,
}

pub(crate) struct Output<'a> {
    pub arena: Arena,
    pub errors: Vec<SyntaxError>,
    pub cut_bodies: Vec<&'a [Lexeme]>,
    pub generics_by_position: u32,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, tokens: &'a [Lexeme]) -> Self {
        Parser {
            text,
            tokens,
            position: 0,
            token: &tokens[0],
            builder: Builder::new(text, tokens.len()),
            errors: Vec::new(),
            quiet: false,
            construct_start: 0,
            depth: 0,
            deepest: 0,
            too_deep: false,
            cut_bodies: None,
            generics_by_position: 0,
            old_receiver: None,
            stop_kind: ExpectedDeclSemi,
            in_binding_type: false,
        }
    }

    #[inline]
    pub fn position(&self) -> usize {
        self.position
    }

    #[inline]
    pub fn token(&self) -> &'a Lexeme {
        self.token
    }

    #[inline]
    fn advance(&mut self, count: usize) {
        self.token = self.nth_token(count);
        self.position += count;
    }

    #[inline]
    pub fn nth_token(&self, n: usize) -> &'a Lexeme {
        &self.tokens[(self.position + n).min(self.tokens.len() - 1)]
    }

    #[inline]
    pub fn previous(&self) -> &'a Lexeme {
        &self.tokens[self.position.saturating_sub(1)]
    }

    #[inline]
    pub fn kind(&self) -> SyntaxKind {
        self.token().kind
    }

    #[inline]
    pub fn nth(&self, n: usize) -> SyntaxKind {
        self.nth_token(n).kind
    }

    #[inline]
    pub fn at(&self, kind: SyntaxKind) -> bool {
        self.kind() == kind
    }

    /// Whether the enclosing brackets, or the text, end here.
    #[inline]
    pub fn at_end(&self) -> bool {
        self.kind().is_closing_bracket() || self.at(Eof)
    }

    /// The tokens from the current opening bracket to its closer.
    pub fn group(&self) -> &'a [Lexeme] {
        &self.tokens[self.position..=self.token().partner as usize]
    }

    /// The token after the closer of the current opening bracket.
    pub fn after_group(&self) -> SyntaxKind {
        self.tokens[self.token().partner as usize + 1].kind
    }

    pub fn tokens_since(&self, position: usize) -> &'a [Lexeme] {
        &self.tokens[position..self.position]
    }

    /// The tokens of the current statement or declaration that have been taken.
    pub fn construct_so_far(&self) -> &'a [Lexeme] {
        self.tokens_since(self.construct_start)
    }

    #[inline]
    pub fn text(&self) -> &'a str {
        &self.text[self.token().range()]
    }

    /// Whether the current token is this identifier.
    pub fn at_word(&self, word: &str) -> bool {
        self.nth_is_word(0, word)
    }

    pub fn nth_is_word(&self, n: usize, word: &str) -> bool {
        self.nth(n) == Ident && self.slice(self.nth_token(n).range()) == word
    }

    pub fn slice(&self, range: TextRange) -> &'a str {
        &self.text[range]
    }

    #[inline]
    pub fn bump(&mut self) {
        self.bump_as(self.kind());
    }

    #[inline]
    pub fn bump_as(&mut self, kind: SyntaxKind) {
        let token = self.token();
        if !token.is_synthetic() {
            self.builder.token(kind, token.range());
        }
        self.advance(1);
    }

    /// Makes a node of the current token alone.
    #[inline]
    pub fn bump_leaf(&mut self, node: SyntaxKind) {
        self.builder.leaf(node, self.kind(), self.token().range());
        self.advance(1);
    }

    #[inline]
    pub fn eat(&mut self, kind: SyntaxKind) -> bool {
        let found = self.at(kind);
        if found {
            self.bump();
        }
        found
    }

    /// Takes a token, or reports that it is missing.
    #[inline]
    pub fn expect(&mut self, token: SyntaxKind, kind: &'static Kind, expected: &str) -> bool {
        let found = self.eat(token);
        if !found {
            self.expected(kind, expected);
        }
        found
    }

    /// Takes an identifier, or reports that it is missing.
    pub fn expect_name(&mut self, kind: &'static Kind, expected: &str) -> bool {
        self.check_name(kind);
        self.expect(Ident, kind, expected)
    }

    /// Reports the current token, which is about to be used as a name, if the nightly dialect reserves it.
    #[inline]
    pub fn check_name(&mut self, kind: &'static Kind) {
        if self.token().contextual.is_some() {
            self.reserved_name(kind);
        }
    }

    #[cold]
    fn reserved_name(&mut self, kind: &'static Kind) {
        let name = self.text();
        let range = self.here();
        let error =
            SyntaxError::new(kind, range, format!("`{name}` is a keyword in the nightly dialect; write `r#{name}`"));
        self.push_error(error.restricted_to(Dialect::Nightly).fixed_by(Respelling::write(range, format!("r#{name}"))));
    }

    /// Replaces the current block by a placeholder.
    pub fn cut_out_block(&mut self) {
        let mark = self.start();
        let block = self.group();
        self.bump();
        self.advance(block.len() - 2);
        self.builder.cut(TextRange::new(block[0].range().end(), self.token().range().start()));
        self.bump();
        self.finish(mark, BodyPlaceholder);
        self.cut_bodies.get_or_insert_default().push(block);
    }

    #[inline]
    pub fn start(&self) -> Mark {
        self.builder.mark()
    }

    pub fn finish(&mut self, mark: Mark, kind: SyntaxKind) {
        self.builder.finish(mark, kind);
    }

    /// Adds an empty error node, which keeps the place of a part that is missing.
    pub fn missing(&mut self, kind: SyntaxKind) {
        self.finish(self.start(), kind);
    }

    pub fn finish_root(self, kind: SyntaxKind) -> Output<'a> {
        Output {
            arena: self.builder.finish_root(kind),
            errors: self.errors,
            cut_bodies: self.cut_bodies.unwrap_or_default(),
            generics_by_position: self.generics_by_position,
        }
    }

    /// Parses a statement or declaration, the unit within which one error silences the next.
    #[inline]
    pub fn construct(&mut self, error_node: SyntaxKind, parse: impl FnOnce(&mut Self)) {
        let outer = (self.construct_start, self.quiet, self.stop_kind);
        (self.construct_start, self.quiet) = (self.position, false);
        self.nested(error_node, parse);
        (self.construct_start, self.quiet, self.stop_kind) = outer;
        self.too_deep &= self.depth > 0;
    }

    /// Parses with another [`Parser::stop_kind`].
    #[inline]
    pub fn stopping_with<T>(&mut self, kind: &'static Kind, parse: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.stop_kind, kind);
        let result = parse(self);
        self.stop_kind = outer;
        result
    }

    /// Parses one level deeper, or makes an `error_node` of what is too deep.
    #[inline]
    pub fn nested(&mut self, error_node: SyntaxKind, parse: impl FnOnce(&mut Self)) {
        if self.depth >= BUDGET {
            return self.give_up(self.start(), error_node);
        }
        let deepest_sibling = self.deepest;
        self.depth += LEVEL_COST;
        self.deepest = self.depth;
        parse(self);
        self.depth -= LEVEL_COST;
        self.deepest = self.deepest.max(deepest_sibling);
    }

    /// Begins the `if` of an `else if`, unless the chain is too long. [`Parser::leave_branches`] ends it.
    pub fn enter_branch(&mut self) -> bool {
        let fits = self.depth < BUDGET;
        if fits {
            self.depth += BRANCH_COST;
            (self.construct_start, self.quiet) = (self.position, false);
        }
        fits
    }

    pub fn leave_branches(&mut self, count: usize) {
        self.depth -= count as u32 * BRANCH_COST;
    }

    /// Accounts for one more node around the expression at `mark`. If that is too deep, ends it as an error.
    #[inline]
    pub fn can_wrap(&mut self, mark: Mark, cost: u32) -> bool {
        let fits = self.deepest < BUDGET;
        if fits {
            self.deepest += cost;
        } else {
            self.give_up(mark, ErrorExpr);
        }
        fits
    }

    #[cold]
    fn give_up(&mut self, mark: Mark, error_node: SyntaxKind) {
        if !std::mem::replace(&mut self.too_deep, true) {
            let message = format!(
                "the code nests more than {MAX_DEPTH} levels deep, or chains more than {MAX_OPERATORS} operators or \
                 {MAX_BRANCHES} branches; split it into smaller parts"
            );
            self.error(NestingTooDeep, message);
        }
        self.quiet = true;
        let takes_all = matches!(error_node, ErrorDecl | ErrorStmt);
        while !self.at_end() && (takes_all || !self.at(Semi)) {
            self.bump_group();
        }
        self.finish(mark, error_node);
    }

    /// The current token's range, for an error.
    pub fn here(&self) -> TextRange {
        if self.at(Eof) { end_of_text(self.text) } else { self.token().range() }
    }

    /// Reports an error that leaves the tree well formed.
    #[cold]
    pub fn error_at(&mut self, kind: &'static Kind, range: TextRange, message: impl Into<String>) {
        self.errors.push(SyntaxError::new(kind, range, message));
    }

    #[cold]
    pub fn error(&mut self, kind: &'static Kind, message: impl Into<String>) {
        self.error_at(kind, self.here(), message);
    }

    #[cold]
    pub fn error_in(&mut self, dialect: Dialect, kind: &'static Kind, message: impl Into<String>) {
        self.errors.push(SyntaxError::new(kind, self.here(), message).restricted_to(dialect));
    }

    /// Adds an error, and gives its index.
    #[cold]
    pub fn push_error(&mut self, error: SyntaxError) -> usize {
        self.errors.push(error);
        self.errors.len() - 1
    }

    /// Gives the error at `index` a fix that is made from the node that was just finished.
    #[cold]
    pub fn fix_from_last_node(&mut self, index: usize, fix: impl FnOnce(Node<'_>) -> Option<Respelling>) {
        if let Some(fix) = self.builder.last_node().and_then(|arena| fix(Node::root(&arena)))
            && fix.range.start() <= self.errors[index].range.start()
        {
            self.errors[index] = self.errors[index].clone().fixed_by(fix);
        }
    }

    /// Reports the syntax that begins here in the 2026-06 dialect, under the kind which that compiler gives it.
    #[cold]
    pub fn needs_nightly(&mut self, kind: &'static Kind, what: &str) {
        self.error_in(Dialect::V2026_06, kind, format!("{what} needs the nightly dialect"));
    }

    /// Reports that the current token is not what the grammar needs, unless an earlier error explains that.
    #[cold]
    pub fn expected(&mut self, kind: &'static Kind, expected: &str) {
        let explained = self.at(ErrorToken) || self.token().is_synthetic() || self.previous().is_synthetic();
        if std::mem::replace(&mut self.quiet, true) || explained {
            return;
        }
        let stops_here = self.token().first_on_line || self.at(Eof) || (self.at(RBrace) && expected == "`;`");
        let last = self.previous();
        let error = if stops_here && self.position > self.construct_start && last.range().end() <= self.here().start() {
            // A longer phrase says by itself what it would follow.
            let is_short = !expected.contains(' ') || expected == "an expression";
            let place = if is_short { format!(" after {}", self.describe(last)) } else { String::new() };
            // Reports keep the compiler's line, so that they can be compared with its own.
            let range = if self.at(RBrace) && !self.token().first_on_line { last.range() } else { self.here() };
            SyntaxError::new(kind, range, format!("expected {expected}{place}")).missing_after_token(last.range())
        } else {
            SyntaxError::new(kind, self.here(), format!("expected {expected}, found {}", self.describe(self.token())))
        };
        self.errors.push(error);
    }

    fn describe(&self, token: &Lexeme) -> String {
        const MAX_QUOTED_LEN: usize = 40;
        let text = self.slice(token.range());
        match token.kind {
            Eof => "the end of the file".into(),
            StringLiteral => "a string".into(),
            CharLiteral => "a character literal".into(),
            _ if text.len() > MAX_QUOTED_LEN => format!("`{}...`", &text[..text.floor_char_boundary(MAX_QUOTED_LEN)]),
            _ => format!("`{text}`"),
        }
    }

    /// Whether the current token begins a line that is indented no deeper than the current construct.
    pub fn at_dedent(&self) -> bool {
        let indent = |token: &Lexeme| line_indent(self.text, token.start as usize);
        self.token().first_on_line
            && self.position > self.construct_start
            && indent(self.token()) <= indent(&self.tokens[self.construct_start])
    }

    /// Takes a token, or a whole bracketed group.
    pub fn bump_group(&mut self) {
        let count = if self.kind().is_opening_bracket() { self.group().len() } else { 1 };
        (0..count).for_each(|_| self.bump());
    }

    /// Puts tokens in a `Skipped` node, up to where `stop` holds or the enclosing brackets end.
    #[cold]
    pub fn skip_until(&mut self, stop: impl Fn(&Self) -> bool) {
        let mark = self.start();
        let start = self.position;
        while !self.at_end() && !stop(self) {
            self.bump_group();
        }
        if self.position > start {
            self.finish(mark, Skipped);
        }
    }

    /// Skips what is left of the current statement or declaration.
    #[cold]
    pub fn skip_construct(&mut self) {
        self.skip_until(|p| p.at(Semi) || p.at_dedent());
        self.eat(Semi);
    }

    /// Takes the `;` that ends a construct, or reports it and skips to the next one.
    #[inline]
    pub fn end_construct(&mut self, kind: &'static Kind) {
        if !self.expect(Semi, kind, "`;`") {
            self.skip_construct();
        }
    }

    /// Takes the closer of the enclosing brackets, reporting and skipping whatever comes before it.
    pub fn close(&mut self, kind: &'static Kind, expected: &str) {
        if !self.at_end() {
            self.expected(kind, expected);
            self.skip_until(|_| false);
        }
        self.bump();
    }
}
