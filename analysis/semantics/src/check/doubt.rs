//! Declarations that can't be checked. A toolchain's `Core` may be newer than we are, and its user is in no position to
//! mend it. So a name or an impl that such a declaration might give is unknown, and its absence is no error.

use carbon_syntax::SyntaxKind;
use carbon_syntax::ast::Decl;

use super::Checker;
use super::impl_lookup::Witness;
use crate::base::db::{Db, File, outline};
use crate::base::libraries::{imports, reachable};
use crate::base::pool::{EntityId, Head, Name, Val};
use crate::base::span::Span;
use crate::check::declarations::{Answer, Question};
use crate::check::queries::file_declarations;

/// Looks at the files of `Core` that `file` imports, but checks only those that could matter.
#[salsa::tracked(returns(copy))]
fn is_doubtful_in_core(db: &dyn Db, file: File, name: Name) -> bool {
    let imported = reachable(file, |file| imports(db, file).imports.iter().filter_map(|it| it.file));
    let is_of_core = |file: &File| imports(db, *file).unit.root.is_in_core();
    let dialect = file.program(db).options(db).dialect;
    let may_matter = |&file: &File| {
        file.source(db).text().contains(db.pool().text(name))
            || outline(db, file).errors().iter().any(|error| error.applies_to(dialect))
    };
    imported.into_iter().filter(is_of_core).filter(may_matter).any(|file| file_declarations(db, file).doubts(name))
}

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
        // What it would have imported may have any name.
        if decl.node().tokens().any(|token| token.kind() == SyntaxKind::ImportKw) {
            self.pass.output.doubts_every_name |= self.unit.root.is_in_core();
        }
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
        !self.unit.root.is_in_core() && is_doubtful_in_core(self.db, self.file, name)
    }

    /// Whether `Core` may have a way to destroy objects that we can't read. Then there is no code for a body with one.
    pub(super) fn doubts_destructors(&mut self) -> bool {
        if !self.features().may_have_destructors {
            return false;
        }
        let core = self.pool.namespace(None, Name::CorePackage);
        let is_lost = |name| self.optional_core_value(name).is_none() && self.may_be_declared(core, name);
        [Name::SelfDestruct, Name::DestroyImpl].into_iter().any(is_lost)
    }

    /// Whether a type's representation is lost to an error, as that of `i32` is if its builtin has a new name.
    pub(super) fn is_unchecked(&mut self, ty: Val) -> bool {
        let pointee = if let (Head::Pointer, &[pointee]) = self.pool.term(ty) { pointee } else { ty };
        self.unqualified(pointee, true).0.is_error()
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
