//! Declarations that begin with their type, as in C++: `int x = 1;`, `int Add(int a, int b)`.

use carbon_diagnostics::Kind;
use text_size::TextRange;

use super::expressions::is_path_separator;
use crate::{
    Respelling,
    SyntaxKind::{self, *},
    foreign_types::{is_integer_keyword, number_type},
    grammar::{
        decl::Scope,
        expr::expr,
        function::{self, BodyUse},
        pattern,
    },
    kinds::*,
    parser::Parser,
};

/// A longer name or run of `*`s is not taken for a type, which bounds the depth of its tree.
const MAX_TOKENS: usize = 16;

/// The tokens of a type that stands before a name: a base with a `const` on either side, and then `*`s or a `&`.
pub struct LeadingType {
    specifier: Option<Specifier>,
    is_const: bool,
    /// `int const`
    is_const_last: bool,
    base: Base,
    base_len: usize,
    stars: usize,
    /// `int* const`
    is_const_pointer: bool,
    is_reference: bool,
}

/// A word before the type, as in `static int count;`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Specifier {
    Static,
    Inline,
    Constexpr,
}

impl Specifier {
    fn at(p: &Parser<'_>) -> Option<Self> {
        match p.kind() {
            StaticKw => Some(Specifier::Static),
            InlineKw => Some(Specifier::Inline),
            _ => p.at_word("constexpr").then_some(Specifier::Constexpr),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Base {
    /// `int` or `unsigned long`
    Number,
    Void,
    /// `i32` or `bool`
    Keyword,
    /// `Point` or `std::string`
    Name,
}

impl LeadingType {
    /// The number of its tokens, which is how far ahead the declared name is.
    fn len(&self) -> usize {
        let words = [self.specifier.is_some(), self.is_const, self.is_const_pointer, self.is_reference];
        self.base_len + self.stars + words.into_iter().map(usize::from).sum::<usize>()
    }

    /// A `const` is part of a pointer's type. Otherwise it makes the binding a value.
    fn is_value(&self) -> bool {
        self.is_const && self.stars == 0
    }

    fn is_unchangeable(&self) -> bool {
        self.is_value() || self.is_const_pointer || self.specifier == Some(Specifier::Constexpr)
    }

    /// The compiler reads the type as an expression, and stops at the name unless a `*` or `&` is badly spaced.
    fn first_error(&self, p: &Parser<'_>, at_name: &'static Kind) -> &'static Kind {
        let after_base = usize::from(self.is_const) + self.base_len;
        let star = p.nth_token(after_base);
        let is_one_word = (self.base != Base::Number || self.base_len == 1) && !self.is_const_last;
        let has_path = (0..after_base).any(|n| p.nth(n) == Colon);
        match self.stars {
            _ if !is_one_word || has_path => at_name,
            0 if self.is_reference => BinaryOperatorRequiresWhitespace,
            1 if star.space_before => BinaryOperatorRequiresWhitespace,
            2.. if star.space_before => UnaryOperatorHasWhitespace,
            _ => at_name,
        }
    }
}

/// The type that begins here, if a name follows it on the same line.
fn leading_type(p: &Parser<'_>) -> Option<LeadingType> {
    let specifier = Specifier::at(p);
    let is_const = p.nth(usize::from(specifier.is_some())) == ConstKw;
    let first = usize::from(specifier.is_some()) + usize::from(is_const);
    let word = |n: usize| p.slice(p.nth_token(n).range());
    let mut end = first + 1;
    let base = match p.nth(first) {
        SizedTypeLiteral | BoolKw | CharKw | StrKw | AutoKw | SelfTypeKw => Base::Keyword,
        Ident if word(first) == "void" => Base::Void,
        Ident if p.nth(end) != Period && number_type(word(first)).is_some() => {
            while is_integer_keyword(word(first)) && is_integer_keyword(word(end)) {
                end += 1;
            }
            end += usize::from((word(end - 1), word(end)) == ("long", "double") && end == first + 1);
            Base::Number
        }
        Ident | CoreKw | CppKw => {
            while let Some(len) = separator_len(p, end) {
                end += len + 1;
            }
            // A word in lower case is more likely a keyword that is misspelt, as in `retrun x;`.
            let is_type = word(end - 1).starts_with(char::is_uppercase) || p.nth(first + 1) == Colon;
            is_type.then_some(Base::Name)?
        }
        _ => return None,
    };
    let base_len = end - first;
    let is_const_last = !is_const && p.nth(end) == ConstKw;
    end += usize::from(is_const_last);
    let stars = (end..MAX_TOKENS).take_while(|&n| p.nth(n) == Star).count();
    let is_const_pointer = stars > 0 && p.nth(end + stars) == ConstKw;
    let is_reference = p.nth(end + stars) == Amp;
    let is_const = is_const || is_const_last;
    let ty = LeadingType { specifier, is_const, is_const_last, base, base_len, stars, is_const_pointer, is_reference };
    let name = p.nth_token(ty.len());
    // `a * b` and `a&b` are expressions.
    let is_infix = ty.len() == end + 1 && p.nth_token(end).space_before == name.space_before;
    let is_usable = end < MAX_TOKENS && (base != Base::Void || (stars == 0 && p.nth(ty.len() + 1) == LParen));
    (name.kind == Ident && !is_infix && is_usable && p.on_one_line(ty.len() + 1)).then_some(ty)
}

fn separator_len(p: &Parser<'_>, n: usize) -> Option<usize> {
    if p.nth(n) == Period && p.nth(n + 1) == Ident { Some(1) } else { is_path_separator(p, n).then_some(2) }
}

/// Rules out most code by its second token.
#[inline]
fn may_begin_here(p: &Parser<'_>) -> bool {
    matches!(p.nth(1), Ident | CharKw | ConstKw | Star | Amp | Period | Colon)
        || p.at(ConstKw)
        || Specifier::at(p).is_some()
}

/// The type of a parameter or of a loop's variable.
#[inline]
pub fn at_binding(p: &Parser<'_>) -> Option<LeadingType> {
    let ty = may_begin_here(p).then(|| leading_type(p))??;
    (ty.specifier.is_none() && matches!(p.nth(ty.len() + 1), Comma | RParen | Eq | Colon | InKw)).then_some(ty)
}

/// The type of a variable or a function.
#[inline]
pub fn at_declaration(p: &Parser<'_>, scope: Scope) -> Option<LeadingType> {
    let ty = may_begin_here(p).then(|| leading_type(p))??;
    let is_declaration = match p.nth(ty.len() + 1) {
        Eq | Semi if scope == Scope::Interface => false,
        Eq => true,
        Comma | LBracket => scope != Scope::Interface && ty.base != Base::Name,
        // `Total *n;` lacks a space.
        Semi => ty.base != Base::Name || p.nth_token(ty.len()).space_before,
        LBrace => scope != Scope::Interface && ty.base != Base::Name && p.nth(p.past(ty.len() + 1)) == Semi,
        LParen if scope != Scope::Block => {
            let after = p.past(ty.len() + 1);
            matches!(p.nth(after + usize::from(p.nth(after) == ConstKw)), LBrace | Semi)
        }
        _ => false,
    };
    is_declaration.then_some(ty)
}

/// Takes a type, and gives its spelling in Carbon.
fn type_node(p: &mut Parser<'_>, ty: &LeadingType) -> String {
    let is_const_type = ty.is_const && !ty.is_value();
    let take_const = |p: &mut Parser<'_>| p.bump_respelled(1, if is_const_type { ConstKw } else { Surplus });
    if ty.specifier.is_some() {
        p.bump_respelled(1, Surplus);
    }
    let mark = p.start();
    if ty.is_const && !ty.is_const_last {
        take_const(p);
    }
    let base = p.start();
    let written = p.slice(p.ahead(ty.base_len));
    let mut spelling = written.replace("::", ".");
    if ty.base == Base::Number {
        number_type(written).unwrap_or(written).clone_into(&mut spelling);
        p.bump_respelled(ty.base_len, SizedTypeLiteral);
        p.finish(base, LiteralExpr);
    } else {
        let end = p.position() + ty.base_len;
        p.bump_leaf(if ty.base == Base::Keyword && !p.at(SelfTypeKw) { LiteralExpr } else { NameExpr });
        while p.position() < end {
            p.bump_respelled(separator_len(p, 0).unwrap_or(1), Period);
            p.bump_as(Ident);
            p.finish(base, MemberExpr);
        }
    }
    if ty.is_const_last {
        take_const(p);
    }
    if is_const_type {
        p.finish(mark, PrefixExpr);
        spelling.insert_str(0, "const ");
    }
    for _ in 0..ty.stars {
        p.bump();
        p.finish(mark, PointerTypeExpr);
        spelling.push('*');
    }
    if ty.is_const_pointer {
        p.bump_respelled(1, Surplus);
    }
    spelling
}

/// Takes the contents of a binding, and gives its spelling in Carbon.
fn binding_contents(p: &mut Parser<'_>, ty: &LeadingType) -> String {
    let spelling = type_node(p, ty);
    let is_ref = ty.is_reference && !ty.is_value();
    if ty.is_reference {
        p.bump_respelled(1, if is_ref { RefKw } else { Surplus });
    }
    let name = p.text();
    p.imply(Colon);
    p.bump();
    format!("{}{name}: {spelling}", if is_ref { "ref " } else { "" })
}

pub fn binding_node(p: &mut Parser<'_>, ty: &LeadingType) -> String {
    let mark = p.start();
    let spelling = binding_contents(p, ty);
    p.finish(mark, BindingPattern);
    spelling
}

fn report(p: &mut Parser<'_>, kind: &'static Kind, range: TextRange, spelling: String) {
    let message = format!("a name comes before its type in Carbon; write `{}`", spelling.trim_end());
    p.misspelling(kind, range, message, Respelling::write(range, spelling));
}

/// `int x` as a parameter or as a loop's variable.
#[cold]
pub fn binding(p: &mut Parser<'_>, ty: &LeadingType) -> SyntaxKind {
    let kind = ty.first_error(p, p.stop_kind);
    let mut range = p.ahead(ty.len() + 1);
    let is_in_loop = p.stop_kind == ExpectedIn;
    let mut spelling = binding_contents(p, ty);
    if is_in_loop && p.at(Colon) {
        range = range.cover(p.here());
        spelling += if p.nth_token(1).space_before { " in" } else { " in " };
        p.bump_respelled(1, Surplus);
    }
    report(p, kind, range, spelling);
    BindingPattern
}

/// Takes a declaration that begins with `static` or `inline`, which mean something else in Carbon, and a type.
#[inline]
pub fn specified_declaration(p: &mut Parser<'_>, scope: Scope) -> Option<SyntaxKind> {
    let kind = match p.kind() {
        StaticKw => UnrecognizedDecl,
        InlineKw => ExpectedCppAfterInline,
        _ => return None,
    };
    let ty = at_declaration(p, scope)?;
    // A class's `static var` is Carbon's too, so there the word stays a modifier.
    let is_static_field = p.at(StaticKw) && scope == Scope::Class && p.nth(ty.len() + 1) != LParen;
    (!is_static_field).then(|| declaration(p, &ty, scope, kind))
}

/// A variable or a function. `at_name` is the compiler's error if it gets as far as the name.
#[cold]
pub fn declaration(p: &mut Parser<'_>, ty: &LeadingType, scope: Scope, at_name: &'static Kind) -> SyntaxKind {
    let stops_early = at_name == UnrecognizedDecl || ty.specifier.is_some();
    let kind = if stops_early { at_name } else { ty.first_error(p, at_name) };
    match p.nth(ty.len() + 1) {
        LParen => function(p, ty, kind, scope),
        next if matches!(next, LBracket | LBrace) || has_more_declarators(p, ty) => unconvertible(p, ty, kind),
        _ => variable(p, ty, kind, scope),
    }
}

fn variable(p: &mut Parser<'_>, ty: &LeadingType, kind: &'static Kind, scope: Scope) -> SyntaxKind {
    let range = p.ahead(ty.len() + 1);
    let has_value = p.nth(ty.len() + 1) == Eq;
    let is_let = has_value && (ty.is_unchangeable() || ty.is_reference);
    p.imply(if is_let { LetKw } else { VarKw });
    let binding = binding_node(p, ty);
    let spelling = format!("{} {binding}", if is_let { "let" } else { "var" });
    if ty.specifier == Some(Specifier::Static) && scope == Scope::Block && !is_let {
        let advice = format!("no local outlasts its call in Carbon; declare `{spelling}` outside the function");
        p.error_at(kind, range, advice);
    } else if ty.is_reference && ty.is_value() {
        let advice = format!("write `let {binding}` for the value, or `let ref {binding}` to see later changes");
        p.error_at(kind, range, format!("a name comes before its type in Carbon; {advice}"));
    } else if ty.base == Base::Name && !has_value && scope == Scope::Block {
        // This may as well be a call without its parentheses, as in `Print x;`.
        p.error_at(kind, range, format!("to declare a variable in Carbon, write `{spelling};`"));
    } else {
        report(p, kind, range, spelling);
    }
    if p.eat(Eq) {
        expr(p);
    }
    p.end_construct(ExpectedDeclSemi);
    if is_let { LetDecl } else { VarDecl }
}

fn has_more_declarators(p: &Parser<'_>, ty: &LeadingType) -> bool {
    p.find_ahead(ty.len(), |kind| kind == Comma).is_some_and(|comma| matches!(p.nth(comma + 1), Ident | Star | Amp))
}

/// `int a = 1, b = 2;`, `int a[3];` or `int a{1};`, whose parts no tree can hold in Carbon's order.
fn unconvertible(p: &mut Parser<'_>, ty: &LeadingType, kind: &'static Kind) -> SyntaxKind {
    let range = p.ahead(ty.len() + 1);
    p.imply(VarKw);
    let skipped = p.start();
    let spelling = type_node(p, ty);
    p.eat(Amp);
    p.finish(skipped, Skipped);
    let name = p.text();
    let advice = if p.nth(1) == LBracket {
        let length = if p.nth(3) == RBracket { p.slice(p.nth_token(2).range()) } else { "length" };
        format!("an array's length is part of its type in Carbon; write `var {name}: array({spelling}, {length})`")
    } else if p.nth(1) == LBrace {
        format!("a first value follows `=` in Carbon; write `var {name}: {spelling} = value;`")
    } else {
        format!("each variable has a declaration of its own in Carbon, as in `var {name}: {spelling};`")
    };
    p.advise(kind, range, advice);
    declarator(p)
}

/// Whether the declaration before has ended at a comma, and this is the `b` of `int a, b;`.
#[inline]
pub fn at_further_declarator(p: &Parser<'_>) -> bool {
    matches!(p.previous().kind, Comma | Star | Amp) && p.at(Ident) && matches!(p.nth(1), Eq | Comma | Semi | LBracket)
}

#[cold]
pub fn further_declarator(p: &mut Parser<'_>) -> SyntaxKind {
    p.imply(VarKw);
    declarator(p)
}

/// Declares a variable of no known type, so that its uses get no error.
fn declarator(p: &mut Parser<'_>) -> SyntaxKind {
    let binding = p.start();
    p.bump();
    p.imply_after(Colon);
    p.missing(ErrorExpr);
    p.finish(binding, BindingPattern);
    p.skip_until(|p| matches!(p.kind(), Comma | Semi) || p.at_dedent());
    if p.at(Comma) {
        let stars = (1..MAX_TOKENS).take_while(|&n| matches!(p.nth(n), Star | Amp)).count();
        p.bump_respelled(1 + stars, Semi);
    } else {
        p.eat(Semi);
    }
    VarDecl
}

/// `int Add(int a, int b) { ... }`
fn function(p: &mut Parser<'_>, ty: &LeadingType, kind: &'static Kind, scope: Scope) -> SyntaxKind {
    let start = p.checkpoint();
    let head = p.ahead(ty.len() + 1);
    p.imply(FnKw);
    let mut result = String::new();
    if ty.base == Base::Void {
        p.bump_respelled(ty.len(), Surplus);
    } else {
        let clause = p.start();
        p.imply(Arrow);
        result = format!(" -> {}", type_node(p, ty));
        p.finish(clause, ReturnClause);
        if ty.is_reference {
            p.bump_respelled(1, Surplus);
        }
    }
    let name = if p.at_word("main") && scope == Scope::File { "Run" } else { p.text() };
    let mark = p.start();
    let name_end = p.here().end();
    p.bump();
    if p.nth_is_word(1, "void") && p.nth(2) == RParen && !p.nth_token(2).is_synthetic() {
        let params = p.start();
        let void = p.nth_token(1).range();
        p.misspelling(kind, void, "a function without parameters has `()`", Respelling::remove(void, "void"));
        [LParen, Surplus, RParen].into_iter().for_each(|kind| p.bump_respelled(1, kind));
        p.finish(params, ExplicitParams);
    } else {
        pattern::explicit_params(p, pattern::DefaultPhase::Runtime);
    }
    p.finish(mark, NamePart);
    p.finish(mark, DeclName);

    let introducer = if ty.specifier == Some(Specifier::Constexpr) { "eval fn" } else { "fn" };
    if p.at(ConstKw) {
        let advice =
            format!("a method that only reads has `self` first in Carbon; write `fn {name}(self, ...){result}`");
        p.error_at(kind, head, advice);
        p.bump_respelled(1, Surplus);
    } else if p.is_sound_since(start) && !ty.is_reference {
        let range = p.since(start.position);
        let params = p.absorb_fixes(start, TextRange::new(name_end, range.end()));
        let fix = Respelling::write(range, format!("{introducer} {name}{params}{result}"));
        let message = format!("a function begins with `fn` in Carbon; write `{}`", fix.replacement);
        p.misspelling(kind, head, message, fix);
    } else {
        p.error_at(kind, head, format!("a function begins with `fn` in Carbon; write `fn {name}(...){result}`"));
    }
    function::definition(p, if result == " -> auto" { BodyUse::InOutline } else { BodyUse::Apart });
    FunctionDecl
}
