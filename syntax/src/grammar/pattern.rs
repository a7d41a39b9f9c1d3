//! Patterns and parameter lists.

use super::{
    at_next_construct,
    expr::{expr, expr_in},
    foreign, list, old,
    precedence::Level,
    primary,
};
use crate::{
    Dialect, Respelling, SyntaxError,
    SyntaxKind::{self, *},
    ast::{BindingColon, PrefixOp},
    kinds::*,
    parser::Parser,
};

/// What surrounds a pattern.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    /// A binding without a phase word is generic here in the nightly dialect.
    generic_by_default: bool,
    in_var: bool,
    in_unused: bool,
    in_list: bool,
    in_params: bool,
    in_loop_header: bool,
    /// A value follows from which a bare name could take its type.
    has_value: bool,
}

impl Context {
    const PLAIN: Context = Context {
        generic_by_default: false,
        in_var: false,
        in_unused: false,
        in_list: false,
        in_params: false,
        in_loop_header: false,
        has_value: false,
    };
    pub const VAR: Context = Context { in_var: true, ..Context::PLAIN };
    pub const LOOP: Context = Context { in_loop_header: true, has_value: true, ..Context::PLAIN };

    pub fn before_value(self) -> Context {
        Context { has_value: true, ..self }
    }
}

/// When a parameter that has no word for its phase gets its value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DefaultPhase {
    /// Like the `T` of `class Box(T: type)`.
    Generic,
    /// Like the `n` of `fn Square(n: i32)`.
    Runtime,
}

/// `[patterns]`, if there is a `[`.
pub(super) fn implicit_params(p: &mut Parser<'_>) {
    if p.at(LBracket) {
        params(p, ImplicitParams, DefaultPhase::Generic);
    }
}

/// `(patterns)`, if there is a `(`.
pub(super) fn explicit_params(p: &mut Parser<'_>, phase: DefaultPhase) {
    if p.at(LParen) {
        params(p, ExplicitParams, phase);
    }
}

fn params(p: &mut Parser<'_>, kind: SyntaxKind, phase: DefaultPhase) {
    let mark = p.start();
    let generic_by_default = phase == DefaultPhase::Generic;
    let context = Context { generic_by_default, in_params: true, in_list: true, ..Context::default() };
    list(p, ErrorPattern, |p| list_element(p, context));
    p.finish(mark, kind);
}

/// A pattern, which at any depth of a parameter list may have a default value.
fn list_element(p: &mut Parser<'_>, context: Context) {
    let mark = p.start();
    let start = p.position();
    pattern(p, context);
    if context.in_params && p.at(Eq) && p.position() > start {
        p.needs_nightly(UnexpectedTokenAfterListElement, "a default value");
        p.bump();
        if p.at(Underscore) {
            p.bump_leaf(NameExpr);
        } else {
            expr(p);
        }
        p.finish(mark, DefaultValuePattern);
    }
}

/// Always adds exactly one node.
pub(super) fn pattern(p: &mut Parser<'_>, context: Context) {
    p.nested(ErrorPattern, |p| {
        let mark = p.start();
        let kind = pattern_contents(p, context);
        p.finish(mark, kind);
    });
}

fn pattern_contents(p: &mut Parser<'_>, context: Context) -> SyntaxKind {
    let in_list = Context { in_list: true, ..context };
    match p.kind() {
        kind if kind.is_word() && is_colon(p.nth(1)) && !foreign::expressions::is_path_separator(p, 1) => {
            binding(p, context)
        }
        TemplateKw | RefKw | SelfValueKw => binding(p, context),
        Ident if phase_word(p).is_some() || old::at_addr(p) => binding(p, context),
        LParen => {
            if list(p, ErrorPattern, |p| list_element(p, in_list)) {
                ParenPattern
            } else {
                TuplePattern
            }
        }
        LBrace if at_struct_pattern(p) => struct_pattern(p, in_list),
        VarKw if context.in_list || !context.in_var || !at_next_construct(p) => {
            if context.in_var {
                p.error(NestedVar, "`var` is nested within another `var`");
            }
            p.bump();
            pattern(p, Context { in_var: true, generic_by_default: false, ..context });
            VarPattern
        }
        UnusedKw => {
            if context.in_unused {
                p.error(NestedUnused, "`unused` is nested within another `unused`");
            }
            p.bump();
            pattern(p, Context { in_unused: true, ..context });
            UnusedPattern
        }
        _ if context.in_params
            && let Some(kind) = foreign::declarations::mutable_parameter(p) =>
        {
            kind
        }
        _ if (context.in_params || context.in_loop_header)
            && let Some(ty) = foreign::type_first::at_binding(p) =>
        {
            foreign::type_first::binding(p, &ty)
        }
        Ident if context.has_value && foreign::declarations::at_untyped_name(p) => {
            foreign::declarations::untyped_name(p)
        }
        // The compiler takes the first colon of `Color::Red` for that of a binding.
        _ if p.nth(1) == Colon => p.stopping_with(ExpectedExpr, |p| expr_pattern(p, context)),
        _ => expr_pattern(p, context),
    }
}

fn is_colon(kind: SyntaxKind) -> bool {
    BindingColon::from_token(kind).is_some()
}

fn expr_pattern(p: &mut Parser<'_>, context: Context) -> SyntaxKind {
    let kind = p.kind();
    let starts_expr = primary::is_leaf(kind)
        || PrefixOp::from_token(kind).is_some()
        || matches!(kind, Period | LBrace | ArrayKw | FormKw | FnKw | IfKw | PackageKw | ErrorToken);
    if !starts_expr || at_next_construct(p) {
        p.expected(ExpectedPattern, "a pattern such as `name: Type`");
    } else {
        if kind == LBrace && p.nth(1) == Period && p.nth(3) == Colon {
            let message = "`{` begins a struct pattern in the nightly dialect, whose fields are `.name = pattern`";
            p.error_in(Dialect::Nightly, ExpectedStructPatternDesignatedField, message);
        }
        expr_in(p, if context.in_list { Level::If } else { Level::Comparison });
        if !is_colon(p.kind()) {
            return ExprPattern;
        }
        p.expected(ExpectedBindingName, "only a name before the colon of a binding");
    }
    if is_colon(p.kind()) {
        p.bump();
        expr(p);
    }
    ErrorPattern
}

/// The phase word that the current token acts as.
fn phase_word(p: &Parser<'_>) -> Option<SyntaxKind> {
    match p.token().contextual {
        Some(word @ (GenericKw | RuntimeKw)) => {
            matches!(p.nth(1), Ident | SelfValueKw | Underscore | RefKw | UnusedKw).then_some(word)
        }
        _ => (p.at(TemplateKw) && !is_colon(p.nth(1))).then_some(TemplateKw),
    }
}

/// `phase ref name: Type`
fn binding(p: &mut Parser<'_>, context: Context) -> SyntaxKind {
    let phase = phase_word(p);
    let phase_range = p.here();
    if let Some(word) = phase {
        check_phase_word(p, word, context);
        p.bump_as(word);
    }
    let ref_range = (p.at(RefKw) && !is_colon(p.nth(1))).then(|| p.here());
    if ref_range.is_some() {
        if context.in_var {
            p.error(RefInsideVar, "a `ref` binding cannot be inside `var`");
        }
        p.bump();
    }
    if p.at(UnusedKw) && !is_colon(p.nth(1)) {
        let message = "`unused` must come before the binding's other modifiers";
        p.error_in(Dialect::V2026_06, ExpectedBindingPattern, message);
        p.error_in(Dialect::Nightly, UnusedAfterBindingModifier, message);
        p.bump();
    }

    let mut is_self = p.at(SelfValueKw);
    let name_range = p.here();
    if context.in_params && old::at_me(p) || old::at_addr(p) {
        old::receiver(p);
        is_self = true;
    } else if matches!(p.kind(), Ident | SelfValueKw | Underscore) {
        p.check_name(ExpectedBindingPattern);
        p.bump();
    } else if p.kind().is_word() && is_colon(p.nth(1)) {
        p.error(
            ExpectedBindingPattern,
            format!("`{0}` is a reserved word; write `r#{0}` to use it as a name", p.text()),
        );
        p.bump_as(Ident);
    } else {
        p.expected(ExpectedBindingPattern, "the name of the binding");
        return ErrorPattern;
    }
    let Some(colon) = BindingColon::from_token(p.kind()) else {
        if is_self && phase.is_none() {
            return BindingPattern;
        }
        p.expected(ExpectedBindingPattern, "`:` and the type of the binding");
        return ErrorPattern;
    };

    let by_position = context.generic_by_default && !is_self && phase.is_none() && colon == BindingColon::Plain;
    p.generics_by_position += u32::from(by_position);
    let is_runtime = colon == BindingColon::Plain && !matches!(phase, Some(TemplateKw | GenericKw));
    match (phase, colon) {
        (_, BindingColon::Generic) => {
            let needs_word = phase.is_none() && (is_self || !context.generic_by_default);
            old::generic_colon(p, ExpectedExpr, needs_word.then_some(name_range));
        }
        (Some(TemplateKw), BindingColon::Plain) => {
            let message = "`template` needs `:!` in the 2026-06 dialect";
            p.error_in(Dialect::V2026_06, ExpectedGenericBindingPatternAfterTemplate, message);
        }
        (Some(TemplateKw), BindingColon::Form) => {
            p.error_at(ExpectedGenericBindingPatternAfterTemplate, phase_range, "a `:?` binding cannot be `template`");
        }
        _ => {}
    }
    let not_runtime = "only a runtime binding can be `ref`";
    match ref_range {
        Some(range) if !is_runtime => p.error_at(ExpectedRuntimeBindingPatternAfterRef, range, not_runtime),
        Some(_) if by_position => p.error_in(Dialect::Nightly, ExpectedRuntimeBindingPatternAfterRef, not_runtime),
        _ => {}
    }
    p.bump();
    let outer = std::mem::replace(&mut p.in_binding_type, true);
    expr(p);
    p.in_binding_type = outer;
    if context.in_var && !is_runtime {
        p.error(NonRegularBindingInVarDecl, "only a runtime binding can be inside `var`");
    }
    BindingPattern
}

fn check_phase_word(p: &mut Parser<'_>, word: SyntaxKind, context: Context) {
    if word == TemplateKw {
        return;
    }
    p.needs_nightly(ExpectedBindingPattern, &format!("`{}`", p.text()));
    let is_self = p.nth(1) == SelfValueKw || (p.nth(1) == RefKw && p.nth(2) == SelfValueKw);
    if (word == GenericKw) == (context.generic_by_default && !is_self) {
        let kind = if word == GenericKw { RedundantGenericModifier } else { RedundantRuntimeModifier };
        let error =
            SyntaxError::new(kind, p.here(), format!("a binding here is `{}` already; remove the word", p.text()));
        let fix = Respelling::remove(old::with_space_after(p), p.text());
        p.push_error(error.restricted_to(Dialect::Nightly).fixed_by(fix));
    }
}

/// Braces that bind nothing are an expression, as they are in the 2026-06 dialect.
fn at_struct_pattern(p: &Parser<'_>) -> bool {
    let group = p.group();
    let binds = |tokens: &[crate::lexer::Lexeme]| {
        matches!(tokens[1].kind, Underscore | VarKw | UnusedKw)
            || (is_colon(tokens[2].kind) && tokens[0].kind != Period)
    };
    let mut before_lambda = group.windows(3).take_while(|tokens| !matches!(tokens[1].kind, FnKw | FormKw));
    if group.len() == 2 {
        !matches!(p.after_group(), Period | AsKw | Star)
    } else {
        p.nth(1) != Period || before_lambda.any(binds)
    }
}

/// `{.name = pattern, name: Type, _}`
fn struct_pattern(p: &mut Parser<'_>, context: Context) -> SyntaxKind {
    if p.nth(1) != RBrace {
        p.needs_nightly(ExpectedStructLiteralField, "a struct pattern");
    }
    list(p, StructPatternField, |p| {
        if p.at(Underscore) && !is_colon(p.nth(1)) {
            p.bump();
            if !p.at_end() && (p.kind(), p.nth(1)) != (Comma, RBrace) {
                p.expected(ExpectedCloseAfterUnderscore, "`}` after `_`");
                p.skip_until(|_| false);
            }
            return;
        }
        let mark = p.start();
        if !p.eat(Period) {
            short_field(p, context);
        } else if p.expect_name(ExpectedStructPatternDesignatedField, "a field name")
            && p.expect(Eq, ExpectedStructPatternDesignatedField, "`=` and the field's pattern")
        {
            pattern(p, context);
        }
        p.finish(mark, StructPatternField);
    });
    StructPattern
}

/// A binding that also names its field.
fn short_field(p: &mut Parser<'_>, context: Context) {
    let modifiers = (0..).take_while(|&n| matches!(p.nth(n), VarKw | UnusedKw | RefKw | TemplateKw)).count();
    let fault = match p.nth(modifiers) {
        Underscore => AnonymousBindingInStructPattern,
        LParen => NestedTuplePatternInStructPatternShortField,
        LBrace => NestedStructPatternStructPatternShortField,
        kind if kind.is_word() && (is_colon(p.nth(modifiers + 1)) || p.nth_token(modifiers).contextual.is_some()) => {
            return pattern(p, context);
        }
        _ => ExpectedBindingPattern,
    };
    p.expected(fault, "`name: Type` or `.name = pattern`");
    p.skip_until(|p| p.at(Comma));
}
