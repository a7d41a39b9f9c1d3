//! Declarations that can't be checked. A toolchain's `Core` may be newer than we are, and its user is in no position to
//! mend it. So a name or an impl that such a declaration might give is unknown, and its absence is no error.

use carbon_syntax::SyntaxKind;
use carbon_syntax::ast::Decl;

use super::Checker;
use super::impl_lookup::Witness;
use crate::db::File;
use crate::declarations::{Answer, Question};
use crate::diagnostic::Span;
use crate::libraries::{imports, reachable};
use crate::pool::{EntityId, Name, Val};

impl<'a> Checker<'a> {
    /// Notes the names in a declaration that has just been checked, if it was not understood. Outside `Core`, that goes
    /// only for what is no declaration at all, such as a field without `var`.
    pub(super) fn note_doubts(&mut self, decl: Decl<'a>, first_report: usize) {
        let is_unreadable = matches!(decl, Decl::Error(_));
        if !is_unreadable && !self.unit.root.is_in_core() {
            return;
        }
        let mut head = Span::from(decl.range());
        let is_block = |kind| matches!(kind, SyntaxKind::DeclBlock | SyntaxKind::Block);
        if self.reports.len() == first_report && !self.has_syntax_errors(head) && !is_unreadable {
            return;
        }
        // Its members answer for themselves.
        if let Some(block) = decl.node().children().find(|child| is_block(child.kind())) {
            head.end = Span::from(block.range()).start;
        }
        let mut faults = self.reports[first_report..].iter().filter(|it| it.is_fault()).filter_map(|it| it.span);
        if !is_unreadable && !self.has_syntax_errors(head) && !faults.any(|at| head.contains(at.start)) {
            return;
        }
        let tokens = decl.node().tokens().take_while(|token| Span::from(token.range()).start < head.end);
        let names = tokens.filter(|token| token.kind() == SyntaxKind::Ident).map(|token| self.pool.name(token.text()));
        self.pass.output.doubtful_names.extend(names);
        let is_no_field = |kind| matches!(kind, SyntaxKind::FnKw | SyntaxKind::ImplKw);
        if is_unreadable && !decl.node().tokens().any(|token| is_no_field(token.kind())) {
            self.add_unreadable_field();
        }
    }

    /// Whether a name that lookup has missed in `scope` may be there after all.
    #[cold]
    pub(super) fn may_be_declared(&self, scope: EntityId, name: Name) -> bool {
        if !scope.is_in_core() {
            return self.is_doubtful(self.pool.key(scope).file.unwrap_or(self.file), name);
        }
        let imported = reachable(self.file, |file| imports(self.db, file).imports.iter().filter_map(|it| it.file));
        let spells_it = |file: &File| file.source(self.db).text().contains(self.pool.text(name));
        let is_of_core = |file: &File| imports(self.db, *file).unit.root.is_in_core();
        imported.into_iter().filter(is_of_core).filter(spells_it).any(|file| self.is_doubtful(file, name))
    }

    /// The outcome of an impl lookup that has found nothing. A lookup inside another stays a failure, so that the outer
    /// one can still find an impl that is sure to apply.
    pub(super) fn doubt_failed_lookup(&mut self, self_type: Val, interface: Val) -> Option<Witness> {
        let entity = self.pool.head(interface).entity().filter(|entity| entity.is_in_core())?;
        let name = self.pool.key(entity).name;
        let is_of_core = |file: &File| imports(self.db, *file).unit.root.is_in_core();
        let mut files = self.files_of_query(self_type, interface).into_iter().filter(is_of_core);
        self.has_doubt |= files.any(|file| self.is_doubtful(file, name));
        self.taint += u32::from(self.has_doubt);
        (self.has_doubt && self.lookups.is_empty()).then_some(Witness::Unknown)
    }

    /// Whoever works on `Core` itself is to see all its errors.
    fn is_doubtful(&self, file: File, name: Name) -> bool {
        !self.unit.root.is_in_core() && self.ask(file, Question::IsDoubtful(name)) == Answer::Yes
    }
}
