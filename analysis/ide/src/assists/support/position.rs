//! Where an expression stands in its statement, which decides whether it can be evaluated at another time.

use carbon_semantics::inspect::function_of;
use carbon_semantics::pool::{Val, View};
use carbon_syntax::ast::{ArithmeticOp, AstNode, BinaryExpr, BinaryOp, Expr, Stmt};
use carbon_syntax::{Node, SyntaxKind};

use super::code::{Code, with_parts};
use super::effects::Effects;
use crate::declaration::initialization;

pub(crate) struct Position<'c, 'a> {
    code: &'c Code<'a>,
    pub expr: Expr<'a>,
    /// The nodes between the expression and its statement, the innermost first.
    pub around: Vec<Node<'a>>,
    pub statement: Node<'a>,
    /// What holds the statement: a block, or the `else` of an `else if`.
    pub holder: Node<'a>,
}

impl<'c, 'a> Position<'c, 'a> {
    /// `None` outside the statements of the function, and in a lambda.
    pub(crate) fn of(code: &'c Code<'a>, expr: Expr<'a>) -> Option<Self> {
        let ancestors = code.ancestors(expr.range());
        let outer = &ancestors[ancestors.iter().position(|&node| node == expr.node())? + 1..];
        let index = outer.iter().position(|&node| Stmt::cast(node).is_some())?;
        let is_nested = |node: &Node<'_>| {
            node.kind() == SyntaxKind::LambdaExpr
                || node.kind() == SyntaxKind::FunctionDecl && *node != code.function.node()
        };
        if outer.iter().any(is_nested) {
            return None;
        }
        Some(Position {
            code,
            expr,
            around: outer[..index].to_vec(),
            statement: outer[index],
            holder: *outer.get(index + 1)?,
        })
    }

    /// Whether it is evaluated exactly once when its statement begins, so that it could stand before that.
    pub(crate) fn is_unconditional(&self) -> bool {
        let is_first =
            |node: Node<'_>| node.children().next().is_some_and(|it| it.range().contains_range(self.expr.range()));
        let always_reaches = |&node: &Node<'a>| match Expr::cast(node) {
            Some(Expr::Binary(it)) if matches!(it.op(), BinaryOp::And | BinaryOp::Or) => is_first(node),
            Some(Expr::If(_)) => is_first(node),
            Some(_) => true,
            None => node.kind() == SyntaxKind::StructField,
        };
        self.holder.kind() == SyntaxKind::Block
            && self.statement.kind() != SyntaxKind::WhileStmt
            && self.around.iter().all(always_reaches)
    }

    /// What else the statement does before the expression's value has been used.
    pub(crate) fn surroundings(&self) -> Effects {
        let code = self.code;
        let range = self.expr.range();
        // What takes a copy runs after it was made. But a view, or an operand of a tuple that is built in place as in
        // `t = (t.1, t.0)`, can be read at any time.
        let is_copied =
            |expr: Option<Expr<'a>>| expr.and_then(|it| code.type_of(it)).is_some_and(|ty| code.is_copied(ty));
        let is_view = !is_copied(Some(self.expr));
        let overlaps = |node: &Node<'a>| match BinaryExpr::cast(*node) {
            Some(binary) if binary.op() == BinaryOp::Assign => !is_copied(binary.lhs()),
            _ => is_view,
        };
        let whole = match self.around.last() {
            _ if is_view && self.statement.kind() == SyntaxKind::ForStmt => self.statement,
            Some(&outermost) => outermost,
            None => return Effects::default(),
        };
        let beside = with_parts(whole).filter(|node| !range.contains_range(node.range()));
        code.effects_of(beside.filter(|node| !node.range().contains_range(range) || overlaps(node)))
    }

    /// Whether it makes no difference when, within its statement, the expression is evaluated.
    pub(crate) fn is_independent(&self) -> bool {
        !self.code.effects(self.expr.node()).conflicts_with(&self.surroundings())
    }

    /// The operator that the expression is an operand of, and its other operand.
    pub(crate) fn other_operand(&self) -> Option<(BinaryOp, Expr<'a>)> {
        let binary = BinaryExpr::cast(*self.around.first()?)?;
        let other = if binary.lhs() == Some(self.expr) { binary.rhs() } else { binary.lhs() };
        Some((binary.op(), other?))
    }

    /// The type that a literal would take on here: `u8` for the `1` of `byte + 1`.
    pub(crate) fn type_for_literal(&self) -> Option<Val> {
        match self.other_operand() {
            Some((BinaryOp::Arithmetic(ArithmeticOp::Shl | ArithmeticOp::Shr), _)) => None,
            Some((BinaryOp::Arithmetic(_) | BinaryOp::Comparison(_) | BinaryOp::CompoundAssign(_), other)) => {
                self.code.type_of(other)
            }
            _ => self.expected_type(),
        }
    }

    /// The type that the expression is converted to, where that doesn't depend on the expression.
    pub(crate) fn expected_type(&self) -> Option<Val> {
        let code = self.code;
        let has_auto = |node: Node<'_>| node.tokens().any(|it| it.kind() == SyntaxKind::AutoKw);
        let is_fixed = match self.around.first().copied().and_then(Expr::cast) {
            Some(Expr::Binary(it)) => it.op() == BinaryOp::Assign && it.rhs() == Some(self.expr),
            Some(Expr::Call(call)) => code.callee(call).is_some_and(|callee| {
                !callee.is_cpp() && function_of(code.db, callee).is_some_and(|it| it.header.implicit.is_none())
            }),
            None if self.around.is_empty() => match initialization(self.statement) {
                Some((pattern, _)) => !has_auto(pattern.node()),
                None => {
                    self.statement.kind() == SyntaxKind::ReturnStmt
                        && code.function.return_clause().is_some_and(|it| !has_auto(it.node()))
                }
            },
            _ => false,
        };
        // The checker notes only the conversions that change a type.
        code.expected_type(self.expr.range()).or_else(|| is_fixed.then(|| code.type_of(self.expr))?)
    }

    /// The type of a binding that could hold the expression. `None` for a type, a function, or the lack of a result.
    pub(crate) fn type_for_binding(&self) -> Option<Val> {
        let pool = self.code.db.pool();
        let is_literal = |ty| pool.parts(ty).into_iter().any(|part| matches!(pool.view(part), View::LiteralType));
        let own = self.code.type_of(self.expr)?;
        let ty = match (pool.view(own), self.expr) {
            (View::LiteralType, _) => self.type_for_literal()?,
            (_, Expr::Tuple(_) | Expr::StructLiteral(_)) => self.code.expected_type(self.expr.range()).unwrap_or(own),
            _ => own,
        };
        let holds_value = match pool.view(ty) {
            View::Class { .. } | View::Array { .. } | View::Pointer { .. } => true,
            View::TupleType { elements: [] } | View::TypeOf { .. } => false,
            View::Other => ty.is_symbolic(),
            _ => !pool.is_type_of_types(ty) && !is_literal(ty),
        };
        (holds_value && !self.code.has_destructor(ty)).then_some(ty)
    }
}
