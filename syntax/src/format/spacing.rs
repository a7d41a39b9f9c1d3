//! Whether a space stands between two tokens of one line.

use crate::SyntaxKind::{self, *};

/// A token in its place in the tree.
#[derive(Clone, Copy)]
pub struct Placed {
    pub kind: SyntaxKind,
    pub parent: SyntaxKind,
    pub starts_parent: bool,
}

/// Its braces hold declarations, statements, cases or alternatives, and not fields.
pub fn has_block_braces(node: SyntaxKind) -> bool {
    matches!(node, Block | DeclBlock | MatchStmt | ChoiceDecl)
}

/// Its parentheses hold a condition.
pub fn has_condition(node: SyntaxKind) -> bool {
    matches!(node, IfStmt | WhileStmt | ForStmt | MatchStmt | MatchGuard)
}

fn is_member_access(token: Placed) -> bool {
    matches!(token.kind, Period | Arrow) && matches!(token.parent, MemberExpr | CompoundMemberExpr | DeclName)
}

pub fn has_space(left: Placed, right: Placed) -> bool {
    match (left.kind, right.kind) {
        (LBrace, RBrace) => false,
        (LBrace, _) => has_block_braces(left.parent),
        (_, RBrace) => has_block_braces(right.parent),
        (LParen | LBracket | Period, _) | (_, RParen | RBracket | Comma | Semi) => false,
        // Rust's `&self`, whose error is the checker's.
        (Surplus, SelfValueKw) => false,
        (_, Colon | ColonExclaim | ColonQuestion) => false,
        // `1.x` would be one token.
        (IntLiteral, Period) if left.parent == LiteralExpr => true,
        _ if is_member_access(left) || is_member_access(right) => false,
        (operator, _) if operator.is_symbol() && left.parent == PrefixExpr => false,
        (_, Star) if right.parent == PointerTypeExpr => false,
        (_, LParen | LBracket) if matches!(right.parent, ImplicitParams | ExplicitParams) => {
            matches!(left.kind, FnKw | ForallKw)
        }
        (_, LParen | LBracket) => right.starts_parent || has_condition(right.parent),
        _ => true,
    }
}
