//! Long chains of operators, which are flat to the reader but nest to the left in the tree.

use carbon_syntax::ast::{BinaryExpr, Expr};

use super::Checker;
use crate::base::ir::ExprId;
use crate::base::span::Span;
use crate::check::operations::category::Goal;
use crate::check::recording::facts::Target;
use crate::check::solver::checking::Checking;

/// An expression of at most this many bytes can't nest deeply.
pub(super) const MAX_RECURSIVE_LEN: i32 = carbon_diagnostics::depth_limit(1024, 256) as i32;

const OPERATORS_PER_PIECE: usize = 128;

impl<'a> Checker<'_, 'a> {
    /// Checks a chain in a loop. Its IR is a sequence of pieces that each use the one before, so that whoever walks it
    /// needn't recurse once per operator.
    #[cold]
    pub(super) fn long_chain(&mut self, whole: BinaryExpr<'a>) -> ExprId {
        let inner = |link: &BinaryExpr<'a>| if let Some(Expr::Binary(lhs)) = link.lhs() { Some(lhs) } else { None };
        let links: Vec<_> = std::iter::successors(Some(whole), inner).collect();
        let mut value = self.optional_expr(links[links.len() - 1].lhs(), self.here());
        let mut pieces = Vec::new();
        for (remaining, &link) in links.iter().enumerate().rev() {
            let span = Span::from(link.range());
            self.set_here(span);
            value = self.binary(value, link, span);
            if remaining == 0 {
                break;
            }
            self.finish_expr(Expr::Binary(link), value, Target::Expression, span);
            if remaining % OPERATORS_PER_PIECE == 0 && self.builder.at(value).constant.is_none() {
                value = self.builder.convert_category(value, Goal::ValueOrRef);
                value = self.builder.once(value);
                pieces.push(value);
            }
        }
        pieces.into_iter().rfold(value, |rest, piece| self.builder.after(piece, rest))
    }
}
