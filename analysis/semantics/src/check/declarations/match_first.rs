//! `match_first` blocks, whose impls are tried in the order in which they stand.

use carbon_syntax::ast::{self, Decl, Modifier};

use super::DeclarationPass;
use crate::base::entity::Impl;
use crate::base::pool::{EntityId, EntityKind};
use crate::base::span::Span;
use crate::check::solver::checking::Checking;

pub(crate) struct Block {
    is_final: bool,
    first: Option<EntityId>,
    count: u32,
}

impl<'a> DeclarationPass<'_, '_, 'a> {
    pub(super) fn match_first_decl(&mut self, decl: ast::MatchFirstDecl<'a>, span: Span) {
        let is_final = self.checker.modifiers(decl.modifiers(), &[Modifier::Final], "match_first").has(Modifier::Final);
        if matches!(
            self.checker.kind_of_home(self.checker.current_home()),
            Some(EntityKind::Interface | EntityKind::Constraint)
        ) {
            self.report_misplaced_block(span);
        }
        let mut block = Block { is_final, first: None, count: 0 };
        for member in decl.body().into_iter().flat_map(ast::DeclBlock::decls) {
            self.set_here(member.range().into());
            match member {
                Decl::Impl(implementation) => self.impl_decl(implementation, Some(&mut block), self.here()),
                Decl::MatchFirst(_) => {
                    self.report_misplaced_block(self.here());
                    self.decl(member);
                }
                _ => self.member_decl(member),
            }
        }
    }

    fn report_misplaced_block(&mut self, span: Span) {
        report!(self, MatchFirstInWrongScope, span, "`match_first` belongs directly in a file, a class or a function");
    }

    pub(super) fn add_to_block(&mut self, block: &mut Block, header: &mut Impl, at_final: Option<Span>, span: Span) {
        if let Some(at_final) = at_final {
            report!(self, FinalImplInMatchFirst, at_final, "an impl of a `match_first` can't be `final` by itself")
                .note("`final match_first` makes them all final");
        }
        match header.block {
            Some((first, _)) if block.first == Some(first) => {}
            Some(_) => {
                report!(self, ImplInTwoMatchFirst, span, "this impl is already in another `match_first`")
                    .label(header.entity, "its first declaration");
            }
            None => {
                header.block = Some((*block.first.get_or_insert(header.entity), block.count));
                header.is_final |= block.is_final;
                block.count += 1;
                self.update_impl(header);
            }
        }
    }
}
