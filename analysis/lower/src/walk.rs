//! The shape of the typed IR as a tree.

use carbon_semantics::ir::{Body, ExprId, Stmt};
use rustc_hash::FxHashSet;

/// A statement's own expressions, and its blocks with their names.
pub(crate) fn parts(statement: &Stmt) -> (Vec<ExprId>, Vec<(&'static str, &[Stmt])>) {
    match *statement {
        Stmt::Discard(value) | Stmt::Destroy(value) | Stmt::Bind { value, .. } | Stmt::InitGlobal { value, .. } => {
            (vec![value], Vec::new())
        }
        Stmt::Assign { target, init } => (vec![target, init], Vec::new()),
        Stmt::If { condition, ref then, ref otherwise } => (vec![condition], vec![("then", then), ("else", otherwise)]),
        Stmt::Loop { ref header, condition, ref body } => {
            (vec![condition], vec![("before each test", header), ("do", body)])
        }
        Stmt::Return(result, _) => (result.into_iter().collect(), Vec::new()),
        Stmt::Reserve(_) | Stmt::DestroyAll(_) | Stmt::Break(_) | Stmt::Continue(_) | Stmt::ReturnVar(_) => {
            (Vec::new(), Vec::new())
        }
    }
}

/// Every expression once, each after its operands.
pub(crate) fn expressions(body: &Body) -> Vec<ExprId> {
    fn add(body: &Body, id: ExprId, seen: &mut FxHashSet<ExprId>, into: &mut Vec<ExprId>) {
        if seen.insert(id) {
            body.operands(id).into_iter().for_each(|operand| add(body, operand, seen, into));
            into.push(id);
        }
    }
    let mut pending = Vec::from_iter(body.destroying_statements().chain(body.statements.iter().rev()));
    let mut seen = FxHashSet::default();
    let mut all = Vec::new();
    while let Some(statement) = pending.pop() {
        let (own, blocks) = parts(statement);
        own.into_iter().for_each(|id| add(body, id, &mut seen, &mut all));
        pending.extend(blocks.into_iter().flat_map(|(_, block)| block).rev());
    }
    all
}
