//! Where the objects that code makes come to their end.

use super::Checker;
use crate::base::ir::{ExprId, Stmt};

impl Checker<'_, '_> {
    /// Checks an operand that may be skipped at run time.
    pub(super) fn skippable(&mut self, check: impl FnOnce(&mut Self) -> ExprId) -> ExprId {
        let first = self.builder.body.cleanups.count();
        let operand = check(self);
        self.builder.guard_objects(first, operand)
    }

    /// Checks code, and then destroys the objects that it has made.
    #[inline]
    pub(super) fn destroying_after(&mut self, check: impl FnOnce(&mut Self)) {
        let first = self.builder.body.cleanups.count();
        check(self);
        self.builder.destroy_from(first);
        self.builder.body.cleanups.forget_from(first);
    }

    /// Checks a condition, and gives the statements that must run before it.
    pub(super) fn tested(&mut self, check: impl FnOnce(&mut Self) -> ExprId) -> (Vec<Stmt>, ExprId) {
        let first = self.builder.body.cleanups.count();
        let mut condition = ExprId(0);
        let before = self.collect(|checker| {
            checker.destroying_after(|checker| {
                condition = check(checker);
                if checker.builder.body.cleanups.count() > first {
                    condition = checker.builder.named_result(condition);
                }
            });
        });
        (before, condition)
    }
}
