//! Patterns.

use super::*;

view_enum! {
    /// What binds names to the parts of a value: in a parameter list, after `let` or `var`, or after `case`.
    Pattern {
        Binding(BindingPattern),
        Paren(ParenPattern),
        Tuple(TuplePattern),
        Struct(StructPattern),
        Var(VarPattern),
        Unused(UnusedPattern),
        DefaultValue(DefaultValuePattern),
        Expr(ExprPattern),
        Error(ErrorPattern),
    }
}

views! {
    /// `template ref name: ty`, or `self` or `ref self` without a type.
    BindingPattern { ref_token: token(RefKw), ty: child(Expr) }
    /// One pattern in parentheses, without a comma.
    ParenPattern { pattern: child(Pattern) }
    /// `(elements)`, as in `(x: i32, y: i32)`.
    TuplePattern { elements: children(Pattern) }
    /// `{.a = x: i32, b: i32, _}`. Braces that are not empty and bind nothing are an [`ExprPattern`].
    StructPattern { fields: children(StructPatternField), rest_token: token(Underscore) }
    /// `.designator = pattern`, or just `pattern`.
    StructPatternField {
        /// The name in `.name = pattern`. `None` in the short form, where the binding names the field.
        designator: name(),
        pattern: child(Pattern),
    }
    /// `var pattern`, which gives what it matches storage of its own.
    VarPattern { pattern: child(Pattern) }
    /// `unused pattern`, whose names must not be used.
    UnusedPattern { pattern: child(Pattern) }
    /// `pattern = value` in a parameter list. The value `_` is a [`NameExpr`].
    DefaultValuePattern { pattern: child(Pattern), value: child(Expr) }
    /// An `expr` that the value must equal, like the `0` of `case 0`.
    ExprPattern { expr: child(Expr) }
    /// A pattern that is malformed or missing.
    ErrorPattern {}
}

/// The word before a binding that says when it gets its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PhaseWord {
    /// `template T: type`: at compile time, and code that uses it is checked for each value.
    Template,
    /// `generic T: type`: at compile time, and code that uses it is checked once.
    Generic,
    /// `runtime n: i32`: when the program runs.
    Runtime,
}

/// What stands between the name and the type of a binding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BindingColon {
    /// `:`
    Plain,
    /// `:!`
    Generic,
    /// `:?`
    Form,
}

impl BindingColon {
    pub(crate) fn from_token(kind: SyntaxKind) -> Option<Self> {
        match kind {
            SyntaxKind::Colon => Some(Self::Plain),
            SyntaxKind::ColonExclaim => Some(Self::Generic),
            SyntaxKind::ColonQuestion => Some(Self::Form),
            _ => None,
        }
    }
}

impl<'a> Pattern<'a> {
    /// The binding that this is, under any `unused` and `var`.
    pub fn sole_binding(self) -> Option<BindingPattern<'a>> {
        match self {
            Pattern::Binding(binding) => Some(binding),
            Pattern::Unused(inner) => inner.pattern()?.sole_binding(),
            Pattern::Var(inner) => inner.pattern()?.sole_binding(),
            _ => None,
        }
    }

    /// Whether it binds `self`, under any `unused` and `var`.
    pub fn is_receiver(self) -> bool {
        self.sole_binding().is_some_and(BindingPattern::is_receiver)
    }
}

impl<'a> BindingPattern<'a> {
    /// Whether it binds `self`, or the `me` that was once written for that.
    pub fn is_receiver(self) -> bool {
        self.name().is_some_and(|name| matches!(name.token().kind(), SyntaxKind::SelfValueKw | SyntaxKind::OldSelf))
    }

    /// Whether it is the old `addr self: Self*`, which takes a reference and binds its address.
    pub fn is_addr(self) -> bool {
        self.0.child_token(SyntaxKind::OldKeyword).is_some()
    }

    /// Whether it is a bare name, as in `let x = 1;`. Its type is then an `auto` without text.
    pub fn lacks_type(self) -> bool {
        self.ty().is_some_and(|ty| ty.range().is_empty())
    }

    /// Whether it lacks a type and has an array of Rust's as its value, as in `let v = [1, 2];`.
    pub fn is_meant_as_array(self) -> bool {
        self.0.child_tokens().any(|token| token.kind() == SyntaxKind::LBracket)
    }

    /// An identifier, `self` or `_`.
    pub fn name(self) -> Option<Name<'a>> {
        use SyntaxKind::{Ident, OldSelf, SelfValueKw, Underscore};
        let is_name = |token: &Token<'_>| matches!(token.kind(), Ident | SelfValueKw | Underscore | OldSelf);
        self.0.child_tokens().find(is_name).and_then(Name::new)
    }

    /// Whether it is written with `ref`, and so names an object and not a value.
    pub fn is_ref(self) -> bool {
        self.ref_token().is_some()
    }

    /// `None` if the binding's position decides its phase.
    pub fn phase_word(self) -> Option<PhaseWord> {
        match self.0.child_tokens().next()?.kind() {
            SyntaxKind::TemplateKw => Some(PhaseWord::Template),
            SyntaxKind::GenericKw => Some(PhaseWord::Generic),
            SyntaxKind::RuntimeKw => Some(PhaseWord::Runtime),
            _ => None,
        }
    }

    /// `None` for a `self` without a type, and for a binding that lacks its colon.
    pub fn colon(self) -> Option<BindingColon> {
        self.0.child_tokens().find_map(|token| BindingColon::from_token(token.kind()))
    }
}
