//! The passes that list a file's [lazy impls](crate::check::env::lazy_impls), and that declare one of them.

use carbon_syntax::Outline;
use carbon_syntax::ast::{self, AstNode, Decl, Expr};

use super::{DeclarationPass, run_pass};
use crate::base::db::{Db, File, outline};
use crate::base::pool::{EntityId, EntityKey, EntityKind};
use crate::base::span::Span;
use crate::check::env::declarations::{Answer, Declarations, Question};
use crate::check::env::lazy_impls::{Extent, LazyImpl, LazyImpls};
use crate::check::scopes::NamedScope;

/// `None` if another of the file's declarations needs one of them. So it is after a syntax error, which can leave one
/// impl inside another.
pub(crate) fn pass_with_lazy_impls(db: &dyn Db, file: File, outline: &Outline) -> Option<Declarations> {
    let dialect = file.program(db).options(db).dialect;
    if outline.errors().iter().any(|error| error.applies_to(dialect)) {
        return None;
    }
    let mut declarations = run_pass(db, file, None, |pass| {
        pass.draft_mut().output.extent = Extent::AllBut(Box::new(LazyImpls::for_pass()));
        pass.check_file(outline);
    });
    if let Extent::AllBut(lazy) = std::mem::take(&mut declarations.extent) {
        declarations.extent = lazy.end_pass()?;
    }
    Some(declarations)
}

pub(crate) fn pass_of_lazy_impl(db: &dyn Db, file: File, LazyImpl { moment, start }: LazyImpl) -> Declarations {
    let outline = outline(db, file);
    let decl = outline.node().token_at(start).and_then(|at| at.ancestors.into_iter().find_map(Decl::cast));
    run_pass(db, file, None, |pass| {
        let draft = pass.draft_mut();
        (draft.outline, draft.now, draft.output.extent) = (Some(outline), moment, Extent::Impl(moment));
        pass.checker.scopes.push(Some(NamedScope::namespace(pass.unit.root)));
        pass.decls(decl.into_iter(), Span::default());
    })
}

impl<'a> DeclarationPass<'_, '_, 'a> {
    /// Only lists a declaration of the file, if it is an impl that can wait. Tells whether it is.
    pub(super) fn list_if_lazy(&mut self, decl: Decl<'a>) -> bool {
        let (Decl::Impl(implementation), Extent::AllBut(_)) = (decl, &self.draft().output.extent) else { return false };
        let interface = self.plain_interface(implementation).filter(|_| implementation.body().is_some());
        // Lookup must see an interface's impls in order, so none or all are lazy. A later one that is not looks up
        // the earlier ones, and so makes this pass fail.
        let Some(interface) = interface.filter(|it| !self.draft().output.impls.contains_key(it)) else { return false };
        let entity = self.pool.entity(EntityKey {
            file: Some(self.file),
            parent: Some(self.unit.root),
            kind: EntityKind::Impl,
            name: self.impl_name(implementation),
            disambiguator: 0,
            enclosing_params: 0,
        });
        let (name, lazy) =
            (self.pool.key(interface).name, LazyImpl { moment: self.draft().now, start: decl.range().start() });
        let Extent::AllBut(list) = &mut self.draft_mut().output.extent else { return false };
        let is_listed = list.add(entity, name, lazy);
        self.tick();
        is_listed
    }

    /// The `I` of `impl T as I(U) where .N = 1`, if that is the name of an interface itself.
    fn plain_interface(&self, implementation: ast::ImplDecl<'a>) -> Option<EntityId> {
        let mut written = implementation.constraint()?;
        let name = loop {
            written = match written {
                Expr::Where(it) => it.base()?,
                Expr::Call(it) => it.callee()?,
                Expr::Name(it) => break self.pool.name(it.node().text()),
                _ => return None,
            };
        };
        let Answer::Member(member) = self.ask(self.file, Question::Member(self.unit.root, name)) else { return None };
        let key = self.pool.key(member.entity);
        (key.kind == EntityKind::Interface && key.name == name).then_some(member.entity)
    }
}
