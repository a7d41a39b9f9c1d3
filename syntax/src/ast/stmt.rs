//! Statements.

use super::*;

view_enum! {
    /// A statement. A declaration in a function is one too.
    Stmt {
        Expr(ExprStmt),
        If(IfStmt),
        While(WhileStmt),
        For(ForStmt),
        Break(BreakStmt),
        Continue(ContinueStmt),
        Return(ReturnStmt),
        Match(MatchStmt),
        PackExpansion(PackExpansionStmt),
        Error(ErrorStmt),
    } or Decl
}

view_enum! {
    /// What follows `else`.
    ElseBranch {
        If(IfStmt),
        Block(Block),
    }
}

views! {
    /// `{ statements }`, or the one statement that was written without its braces.
    Block { statements: children(Stmt), l_brace: token(LBrace), r_brace: token(RBrace) }
    /// `expr;`
    ExprStmt { expr: child(Expr) }
    /// `if (condition) then_block else_clause`
    IfStmt { condition: child(Expr), then_block: child(Block), else_clause: child(ElseClause) }
    /// `else branch`
    ElseClause { branch: child(ElseBranch) }
    /// `while (condition) body`
    WhileStmt { condition: child(Expr), body: child(Block) }
    /// `for (pattern in iterable) body`
    ForStmt { pattern: child(Pattern), iterable: child(Expr), body: child(Block) }
    /// `break;`
    BreakStmt {}
    /// `continue;`
    ContinueStmt {}
    /// `return;`, `return value;` or `return var;`
    ReturnStmt { value: child(Expr), var_token: token(VarKw) }
    /// `match (scrutinee) { cases default }`
    MatchStmt { scrutinee: child(Expr), cases: children(MatchCase), default: child(MatchDefault) }
    /// `case pattern guard => body`
    MatchCase { pattern: child(Pattern), guard: child(MatchGuard), body: child(Block) }
    /// `if (condition)`, after the pattern of a `case`.
    MatchGuard { condition: child(Expr) }
    /// `default => body`
    MatchDefault { body: child(Block) }
    /// `... statement`
    PackExpansionStmt { statement: child(Stmt) }
    /// Text that is no statement.
    ErrorStmt {}
}

impl<'a> IfStmt<'a> {
    /// The block or the `if` after `else`.
    pub fn else_branch(self) -> Option<ElseBranch<'a>> {
        self.else_clause()?.branch()
    }
}

impl ReturnStmt<'_> {
    /// Whether an expression, even a malformed one, follows `return`.
    pub fn has_value(self) -> bool {
        self.0.children().any(|node| Expr::cast(node).is_some())
    }
}
