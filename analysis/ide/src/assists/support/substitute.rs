//! Putting one expression in the place of another, with the conversion and the parentheses that it needs there.

use carbon_semantics::pool::{Val, View};
use carbon_syntax::ast::{ArithmeticOp, AstNode, BinaryOp, Expr, PrefixOp};

use super::code::Code;
use super::position::Position;

/// How tightly an expression holds together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Binding {
    /// It needs parentheses beside any operator: `a and b`, `x as T`.
    Loose,
    Comparison,
    /// `a & b` or `a % b`, which can be compared, but not mixed with `+`.
    Isolated,
    Sum,
    Product,
    /// `-x` or `*p`
    Prefix,
    Postfix,
}

impl Binding {
    pub(crate) fn of(expr: Expr<'_>) -> Binding {
        match expr {
            Expr::Binary(binary) => match binary.op() {
                BinaryOp::Arithmetic(ArithmeticOp::Add | ArithmeticOp::Sub) => Binding::Sum,
                BinaryOp::Arithmetic(ArithmeticOp::Mul | ArithmeticOp::Div) => Binding::Product,
                BinaryOp::Arithmetic(_) => Binding::Isolated,
                BinaryOp::Comparison(_) => Binding::Comparison,
                _ => Binding::Loose,
            },
            Expr::Prefix(prefix) if prefix.op() == PrefixOp::Not => Binding::Comparison,
            Expr::Prefix(_) => Binding::Prefix,
            Expr::If(_) | Expr::Lambda(_) | Expr::Where(_) | Expr::PointerType(_) => Binding::Loose,
            _ => Binding::Postfix,
        }
    }

    /// The least that can stand for `operand` of `parent` without parentheses.
    fn needed(parent: Expr<'_>, operand: Expr<'_>) -> Binding {
        let is_first = parent.range().start() == operand.range().start();
        match parent {
            Expr::Binary(binary) => match (binary.op(), Binding::of(parent)) {
                (BinaryOp::Assign | BinaryOp::CompoundAssign(_), _) => Binding::Loose,
                (BinaryOp::And | BinaryOp::Or, _) => Binding::Comparison,
                (_, Binding::Comparison) => Binding::Isolated,
                (_, own @ (Binding::Sum | Binding::Product)) if is_first => own,
                (_, Binding::Sum) => Binding::Product,
                _ => Binding::Prefix,
            },
            Expr::Prefix(prefix) if prefix.op() == PrefixOp::Ref => Binding::Prefix,
            Expr::Prefix(_) => Binding::Postfix,
            Expr::Member(_) | Expr::CompoundMember(_) | Expr::Call(_) | Expr::Index(_) if is_first => Binding::Postfix,
            _ => Binding::Loose,
        }
    }
}

/// An expression that is to take the place of others.
pub(crate) struct Substitute {
    pub text: String,
    pub binding: Binding,
    /// Its own type.
    pub from: Val,
    /// The type of what it replaces.
    pub to: Val,
}

impl Substitute {
    pub(crate) fn of(code: &Code<'_>, expr: Expr<'_>, to: Val) -> Option<Substitute> {
        let text = code.text[expr.range()].to_owned();
        Some(Substitute { text, binding: Binding::of(expr), from: code.type_of(expr)?, to })
    }

    /// What to write at `position` of `code`, for a reader in `home`. `stays_typed` tells whether another operand
    /// keeps its type, or may become a literal too.
    pub(crate) fn text_at(
        &self,
        code: &Code<'_>,
        position: &Position<'_, '_>,
        home: &Code<'_>,
        stays_typed: impl Fn(Expr<'_>) -> bool,
    ) -> String {
        let is_literal = matches!(code.db.pool().view(self.from), View::LiteralType);
        // After `let n: u8 = 200;`, `n + n` wraps, and `200 + 200` would not.
        let converts_anyway = match position.other_operand() {
            Some((op, other)) if is_literal && op != BinaryOp::Assign => {
                stays_typed(other) && position.type_for_literal() == Some(self.to)
            }
            _ => position.expected_type() == Some(self.to),
        };
        let within = |binding, needed, text: String| if binding < needed { format!("({text})") } else { text };
        let mut binding = self.binding;
        let mut text = self.text.clone();
        if self.from != self.to && !converts_anyway {
            text = format!("{} as {}", within(binding, Binding::Prefix, text), home.spell(self.to));
            binding = Binding::Loose;
        }
        let parent = position.around.first().copied().and_then(Expr::cast);
        within(binding, parent.map_or(Binding::Loose, |parent| Binding::needed(parent, position.expr)), text)
    }
}
