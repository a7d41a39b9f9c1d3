//! Noting the declarations that can't be checked, so that what they might declare is not missed elsewhere.

use carbon_syntax::SyntaxKind;
use carbon_syntax::ast::Decl;

use super::DeclarationPass;
use crate::base::span::Span;
use crate::check::solver::checking::Checking;
use crate::check::solver::reports::Mark;

impl<'a> DeclarationPass<'_, '_, 'a> {
    /// Notes the names in a declaration that has just been checked, if it was not understood. Outside `Core`, that goes
    /// only for what is no declaration at all, such as a field without `var`.
    pub(super) fn note_doubts(&mut self, decl: Decl<'a>, first_report: Mark) {
        let is_unreadable = matches!(decl, Decl::Error(_));
        if !is_unreadable && !self.unit.root.is_in_core() {
            return;
        }
        let mut head = Span::from(decl.range());
        let is_block = |kind| matches!(kind, SyntaxKind::DeclBlock | SyntaxKind::Block);
        if !self.reports().any_since(first_report) && !self.has_syntax_errors(head) && !is_unreadable {
            return;
        }
        // Its members answer for themselves.
        if let Some(block) = decl.node().children().find(|child| is_block(child.kind())) {
            head.end = Span::from(block.range()).start;
        }
        let mut faults = self.reports().since(first_report).iter().filter(|it| it.is_fault()).filter_map(|it| it.span);
        if !is_unreadable && !self.has_syntax_errors(head) && !faults.any(|at| head.contains(at.start)) {
            return;
        }
        let tokens = decl.node().tokens().take_while(|token| Span::from(token.range()).start < head.end);
        let moment = self.tick();
        for token in tokens.filter(|token| token.kind() == SyntaxKind::Ident) {
            let name = self.pool.name(token.text());
            self.draft_mut().output.doubtful_names.entry(name).or_insert(moment);
        }
        // What it would have imported may have any name.
        if decl.node().tokens().any(|token| token.kind() == SyntaxKind::ImportKw) {
            self.draft_mut().output.doubts_every_name |= self.unit.root.is_in_core();
        }
        let is_no_field = |kind| matches!(kind, SyntaxKind::FnKw | SyntaxKind::ImplKw);
        if is_unreadable && !decl.node().tokens().any(|token| is_no_field(token.kind())) {
            self.add_unreadable_field();
        }
    }
}
