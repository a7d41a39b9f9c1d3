//! Declarations.

use text_size::TextRange;

use super::pattern::DefaultPhase;
use super::{
    expr::{expr, expr_in},
    foreign, function, list, old,
    packaging::{self, FileState},
    pattern::{self, pattern},
    precedence::Level,
};
use crate::{
    Dialect, Respelling, SyntaxError,
    SyntaxKind::{self, *},
    ast::Modifier,
    kinds::*,
    parser::Parser,
    respell,
};

/// What a declaration stands in. An interface reads `let` and `var` in its own way, and only an impl has `where` declarations.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    File,
    Class,
    Interface,
    Impl,
    /// Among statements.
    Block,
    Other,
}

pub(super) fn declaration(p: &mut Parser<'_>, scope: Scope, state: &mut FileState) {
    let mark = p.start();
    let start = p.position();
    if p.eat(Semi) || p.eat(Directive) || foreign::declarations::visibility(p) {
        return p.finish(mark, EmptyDecl);
    }
    p.stop_kind = ExpectedDeclSemi;
    if let Some(kind) = foreign::type_first::specified_declaration(p, scope) {
        state.end_imports();
        return p.finish(mark, kind);
    }
    modifiers(p);
    if p.nth(1) == ImplKw && p.at_word("external") {
        old::external(p);
    }
    if !matches!(p.kind(), PackageKw | LibraryKw | ImportKw | ErrorToken) {
        state.end_imports();
    }
    let kind = match p.kind() {
        PackageKw | LibraryKw => packaging::package_or_library(p, start, state),
        ImportKw => packaging::import(p, start, state),
        ExportKw => packaging::export(p, start, state),
        FnKw => function::function(p, start),
        LetKw if scope == Scope::Interface => associated_constant(p),
        VarKw if scope == Scope::Interface => unrecognized(p, "a member of an interface, which cannot be a `var`"),
        LetKw | VarKw => variable(p, scope),
        ClassKw => type_definition(p, ClassDecl, Scope::Class),
        InterfaceKw => type_definition(p, InterfaceDecl, Scope::Interface),
        ConstraintKw => type_definition(p, ConstraintDecl, Scope::Other),
        ImplKw => impl_decl(p),
        ChoiceKw => {
            p.bump();
            choice(p)
        }
        NamespaceKw => simple(p, NamespaceDecl, namespace),
        AliasKw => simple(p, AliasDecl, alias),
        AdaptKw => simple(p, AdaptDecl, expr),
        BaseKw => simple(p, BaseDecl, base),
        RequireKw => simple(p, RequireDecl, require),
        ObserveKw => simple(p, ObserveDecl, observe),
        InlineKw => simple(p, InlineCppDecl, inline_cpp),
        FriendKw => {
            p.needs_nightly(UnrecognizedDecl, "`friend`");
            simple(p, FriendDecl, |p| _ = p.expect_name(ExpectedIdentifierForFriend, "the name of the friend"))
        }
        WhereKw if scope == Scope::Impl || at_where_assignment(p) => {
            p.needs_nightly(UnrecognizedDecl, "a `where` declaration");
            simple(p, WhereDecl, where_assignment)
        }
        Ident if p.token().contextual == Some(MatchFirstKw) => match_first(p),
        Ident if p.nth(1) == Ident && p.at_word("adapter") => type_definition(p, ClassDecl, Scope::Class),
        Ident if p.nth(1) == LBracket && p.at_word("destructor") => old::destructor(p),
        _ => {
            // Among statements, the compiler reads on as if this were an expression.
            let kind = if scope == Scope::Block && p.position() == start { ExpectedExprSemi } else { UnrecognizedDecl };
            foreign::declarations::declaration(p, scope, kind).unwrap_or_else(|| unrecognized(p, "a declaration"))
        }
    };
    p.finish(mark, kind);
    if let Some(error) = p.old_receiver.take()
        && kind == FunctionDecl
    {
        p.fix_from_last_node(error, respell::old_receiver);
    }
}

/// The rest of a declaration whose introducer is another language's word for the keyword `meant`.
pub(super) fn after_introducer(p: &mut Parser<'_>, meant: SyntaxKind) -> SyntaxKind {
    match meant {
        ClassKw => named_type(p, ClassDecl, Scope::Class, None),
        InterfaceKw => named_type(p, InterfaceDecl, Scope::Interface, None),
        ChoiceKw => choice(p),
        AliasKw => {
            alias(p);
            p.end_construct(ExpectedDeclSemi);
            AliasDecl
        }
        _ => {
            pattern(p, pattern::Context::default());
            initializer_and_end(p);
            LetDecl
        }
    }
}

fn unrecognized(p: &mut Parser<'_>, expected: &str) -> SyntaxKind {
    p.expected(UnrecognizedDecl, expected);
    if p.at(ErrorToken) && is_introducer(p.nth(1)) {
        p.bump();
    } else {
        p.skip_construct();
    }
    ErrorDecl
}

/// The introducers before which `base`, `export`, `extend` and `impl` are modifiers.
fn is_introducer(kind: SyntaxKind) -> bool {
    matches!(
        kind,
        AdaptKw
            | AliasKw
            | ClassKw
            | ConstraintKw
            | FnKw
            | ImportKw
            | InlineKw
            | InterfaceKw
            | LetKw
            | LibraryKw
            | NamespaceKw
            | RequireKw
            | VarKw
    )
}

fn at_modifier(p: &Parser<'_>) -> bool {
    match p.kind() {
        BaseKw | ExportKw | ExtendKw | ImplKw => {
            let next = p.nth(1);
            Modifier::from_keyword(next).is_some() || is_introducer(next) || (next == PackageKw && p.nth(2) != Period)
        }
        kind => Modifier::from_keyword(kind).is_some(),
    }
}

fn modifiers(p: &mut Parser<'_>) {
    let mark = p.start();
    let start = p.position();
    while at_modifier(p) {
        let is_extern = p.at(ExternKw);
        p.bump();
        if is_extern && p.at(LibraryKw) {
            packaging::library_or_default(p);
        }
    }
    if p.position() > start {
        p.finish(mark, Modifiers);
    }
}

/// `Outer(params).Inner[params](params)`. `phase` is that of the last explicit parameters.
pub(super) fn name(p: &mut Parser<'_>, phase: DefaultPhase) {
    if !p.at(Ident) {
        return p.expected(ExpectedDeclName, "a name to declare");
    }
    let mark = p.start();
    loop {
        let part = p.start();
        if p.expect_name(ExpectedDeclNameAfterPeriod, "a name after `.`") {
            pattern::implicit_params(p);
            let is_qualifier = p.at(LParen) && p.after_group() == Period;
            pattern::explicit_params(p, if is_qualifier { DefaultPhase::Generic } else { phase });
        }
        p.finish(part, NamePart);
        if p.at(Less) && p.stop_kind == ExpectedDeclSemiOrDefinition {
            foreign::declarations::angle_brackets(p);
        }
        if foreign::expressions::is_path_separator(p, 0) {
            foreign::expressions::path_separator(p);
        } else if !p.eat(Period) {
            return p.finish(mark, DeclName);
        }
    }
}

/// An introducer, `contents` and `;`.
fn simple(p: &mut Parser<'_>, kind: SyntaxKind, contents: fn(&mut Parser<'_>)) -> SyntaxKind {
    p.bump();
    contents(p);
    p.end_construct(ExpectedDeclSemi);
    kind
}

fn namespace(p: &mut Parser<'_>) {
    name(p, DefaultPhase::Runtime);
    if p.at(LBrace) {
        let advice = "a namespace has no braces in Carbon; write `namespace N;`, and then `fn N.F()`";
        p.advise(ExpectedDeclSemi, p.here(), advice);
    }
}

fn alias(p: &mut Parser<'_>) {
    name(p, DefaultPhase::Generic);
    if p.expect(Eq, ExpectedAliasInitializer, "`=` and the alias's target") {
        expr(p);
    }
}

fn base(p: &mut Parser<'_>) {
    if p.expect(Colon, ExpectedAfterBase, "`:` or `class` after `base`") {
        expr(p);
    }
}

fn require(p: &mut Parser<'_>) {
    if !p.at(ImplsKw) {
        expr_in(p, Level::Where);
    }
    if p.expect(ImplsKw, RequireExpectedImpls, "`impls`") {
        expr(p);
    }
}

pub(super) fn at_where_assignment(p: &Parser<'_>) -> bool {
    p.at(WhereKw) && (p.nth(1), p.nth(2)) == (Ident, Eq)
}

/// `Name = value`, after `where`.
fn where_assignment(p: &mut Parser<'_>) {
    if p.at(Period) && p.nth(1) == Ident {
        let range = p.here().cover(p.nth_token(1).range());
        let name = p.slice(p.nth_token(1).range()).to_owned();
        let error =
            SyntaxError::new(ExpectedDeclName, range, format!("in an impl's body, write `{name}` without the `.`"));
        p.push_error(error.fixed_by(Respelling::write(range, name)));
        p.bump();
    }
    if p.expect_name(ExpectedDeclName, "the name of an associated constant")
        && p.expect(Eq, ExpectedRequirementOperator, "`=` and the constant's value")
    {
        expr(p);
    }
}

fn observe(p: &mut Parser<'_>) {
    expr_in(p, Level::Where);
    if !matches!(p.kind(), EqEq | ImplsKw) {
        p.expected(ExpectedObserveOperator, "`==` or `impls`");
    }
    while matches!(p.kind(), EqEq | ImplsKw) {
        let mark = p.start();
        let position = if p.at(EqEq) { Level::Where } else { Level::If };
        p.bump();
        expr_in(p, position);
        p.finish(mark, ObserveClause);
    }
}

fn inline_cpp(p: &mut Parser<'_>) {
    if p.expect(CppKw, ExpectedCppAfterInline, "`Cpp` after `inline`") {
        p.expect(StringLiteral, ExpectedStringAfterInlineCpp, "a string of C++ code");
    }
}

/// `let pattern = value;` or `var pattern = value;`
pub(super) fn variable(p: &mut Parser<'_>, scope: Scope) -> SyntaxKind {
    let is_let_mut = foreign::declarations::at_let_mut(p);
    let is_var = p.at(VarKw) || is_let_mut;
    let (kind, context) = if is_var { (VarDecl, pattern::Context::VAR) } else { (LetDecl, Default::default()) };
    if is_let_mut {
        foreign::declarations::let_mut(p);
    } else {
        p.bump();
    }
    pattern(p, if matches!(scope, Scope::Block | Scope::File) { context.before_value() } else { context });
    initializer_and_end(p);
    kind
}

fn initializer_and_end(p: &mut Parser<'_>) {
    if p.eat(Eq) {
        expr(p);
    }
    p.end_construct(ExpectedDeclSemi);
}

/// `let Name: Type = default;`
fn associated_constant(p: &mut Parser<'_>) -> SyntaxKind {
    p.bump();
    let phase = p.token().contextual.filter(|word| matches!(word, GenericKw | RuntimeKw));
    if let Some(word) = phase.or(p.at(TemplateKw).then_some(TemplateKw))
        && p.nth(1) == Ident
    {
        let message = format!("an associated constant cannot be `{}`", p.text());
        p.error_in(Dialect::V2026_06, ExpectedAssociatedConstantIdentifier, &message);
        p.error_in(Dialect::Nightly, PhaseKeywordInAssociatedConstant, message);
        p.bump_as(word);
    }
    if !p.expect_name(ExpectedAssociatedConstantIdentifier, "the name of the associated constant") {
        p.skip_construct();
        return AssociatedConstantDecl;
    }
    if p.at(ColonExclaim) {
        old::generic_colon(p, ExpectedAssociatedConstantColon, None);
    } else {
        p.error_in(Dialect::V2026_06, ExpectedAssociatedConstantColonExclaim, "expected `:!` and the constant's type");
        if !p.at(Colon) {
            p.error_in(Dialect::Nightly, ExpectedAssociatedConstantColon, "expected `:` and the constant's type");
            p.skip_construct();
            return AssociatedConstantDecl;
        }
    }
    p.bump();
    expr(p);
    initializer_and_end(p);
    AssociatedConstantDecl
}

fn type_definition(p: &mut Parser<'_>, kind: SyntaxKind, scope: Scope) -> SyntaxKind {
    let adapter = p.at(Ident).then(|| p.here());
    p.bump_as(if adapter.is_some() { OldKeyword } else { p.kind() });
    named_type(p, kind, scope, adapter)
}

fn named_type(p: &mut Parser<'_>, kind: SyntaxKind, scope: Scope, adapter: Option<TextRange>) -> SyntaxKind {
    p.stop_kind = ExpectedDeclSemiOrDefinition;
    name(p, DefaultPhase::Generic);
    if kind == ClassDecl && (adapter.is_some() || p.at_word("extends")) {
        old::class_relation(p, adapter);
    } else if kind == ClassDecl && p.at(Colon) {
        foreign::declarations::base_clause(p);
    }
    semi_or_members(p, scope);
    kind
}

fn semi_or_members(p: &mut Parser<'_>, scope: Scope) {
    if !p.at(Semi) && !p.at(LBrace) {
        p.expected(ExpectedDeclSemiOrDefinition, "`;` or `{`");
        p.skip_until(|p| p.at(Semi) || p.at(LBrace) || p.at_dedent());
    }
    if !p.eat(Semi) && p.at(LBrace) {
        members(p, scope);
    }
}

/// `{ declarations }`
fn members(p: &mut Parser<'_>, scope: Scope) {
    let mark = p.start();
    let mut state = FileState::nested();
    p.bump();
    while !p.at_end() {
        p.construct(ErrorDecl, |p| declaration(p, scope, &mut state));
    }
    p.bump();
    p.finish(mark, DeclBlock);
}

/// `impl forall [params] Type as Constraint { ... }`
fn impl_decl(p: &mut Parser<'_>) -> SyntaxKind {
    p.bump();
    if p.eat(ForallKw) {
        if !p.at(LBracket) {
            p.expected(ImplExpectedAfterForall, "`[` after `forall`");
        }
        pattern::implicit_params(p);
    }
    if !p.at(AsKw) {
        p.stopping_with(ImplExpectedAs, |p| expr_in(p, Level::As));
    }
    if matches!(p.kind(), ForKw | LBrace) {
        foreign::declarations::impl_without_as(p);
    }
    p.stop_kind = ExpectedDeclSemiOrDefinition;
    if p.expect(AsKw, ImplExpectedAs, "`as` and the interface to implement") {
        expr(p);
    }
    semi_or_members(p, Scope::Impl);
    ImplDecl
}

/// Whether a statement begins with `match_first {`.
pub(super) fn at_match_first(p: &Parser<'_>) -> bool {
    p.token().contextual == Some(MatchFirstKw) && p.nth(1) == LBrace
}

fn match_first(p: &mut Parser<'_>) -> SyntaxKind {
    p.needs_nightly(UnrecognizedDecl, "`match_first`");
    p.bump_as(MatchFirstKw);
    if p.at(LBrace) {
        members(p, Scope::Other);
    } else {
        p.expected(ExpectedCurlyBraceAfter, "`{` after `match_first`");
        p.skip_construct();
    }
    MatchFirstDecl
}

/// `Name { Alternative, Alternative(params) }`, after `choice`.
fn choice(p: &mut Parser<'_>) -> SyntaxKind {
    name(p, DefaultPhase::Generic);
    if !p.at(LBrace) {
        p.expected(ExpectedChoiceDefinition, "`{` and the alternatives");
        p.skip_construct();
        return ChoiceDecl;
    }
    list(p, ChoiceAlternative, |p| {
        let mark = p.start();
        if p.expect_name(ExpectedChoiceAlternativeName, "the name of an alternative") {
            pattern::explicit_params(p, DefaultPhase::Runtime);
            if p.at(Eq) {
                foreign::declarations::enumerator_value(p);
            }
        } else {
            p.skip_until(|p| p.at(Comma));
        }
        p.finish(mark, ChoiceAlternative);
    });
    ChoiceDecl
}
