//! Old spellings of declarations. Each gets the compiler's error with a fix, and then the meaning that it once had.

use carbon_syntax::ast::{self, Modifier, ModifierUse, NameKind};
use carbon_syntax::respell;
use smallvec::SmallVec;

use super::DeclarationPass;
use crate::base::diagnostic::Fix;
use crate::base::entity::Definition;
use crate::base::pool::{EntityId, FormKind, Head, Name, Val};
use crate::base::span::{Origin, Span};
use crate::check::bodies::old_spellings::write;

impl<'a> DeclarationPass<'_, '_, 'a> {
    /// The `self` in a function's `[...]`, which is reported here unless the parser has seen to that.
    pub(super) fn receiver_in_brackets(&mut self, part: ast::NamePart<'a>) -> Option<ast::Pattern<'a>> {
        let receiver = part.implicit_params()?.patterns().find(|pattern| pattern.is_receiver())?;
        let binding = receiver.sole_binding()?;
        if !binding.is_addr() && binding.name()?.kind() == NameKind::SelfValue {
            report!(
                self,
                SelfInImplicitParamList,
                binding.range(),
                "`self` now comes first in `(...)`, as in `fn F(self)`"
            )
            .fix = respell::implicit_self(part).map(Fix::from);
        }
        Some(receiver)
    }

    /// A function's modifiers, with `override` for an `impl` in a derived class.
    pub(super) fn with_old_override(
        &mut self,
        written: impl Iterator<Item = ModifierUse<'a>>,
    ) -> smallvec::IntoIter<[ModifierUse<'a>; 2]> {
        let mut modifiers: SmallVec<[ModifierUse<'a>; 2]> = written.collect();
        for written in modifiers.iter_mut().filter(|written| written.modifier == Modifier::Impl) {
            let class = self.checker.scopes.innermost().named.and_then(|named| self.definition_so_far(named.entity));
            if matches!(class.as_deref(), Some(Definition::Class(class)) if class.base.is_some()) {
                report!(
                    self,
                    ModifierNotAllowedOnDeclaration,
                    written.range,
                    "`impl fn` is now written `override fn`"
                )
                .fix = write(written.range.into(), "override");
                written.modifier = Modifier::Override;
            }
        }
        modifiers.into_iter()
    }

    /// Reports a `Next` that takes a pointer to the cursor where `Core.Iterate` declares `forms` with a reference.
    pub(super) fn is_old_next(&mut self, declaration: EntityId, forms: &[Val], function: EntityId, span: Span) -> bool {
        let pool = self.pool;
        let (Name::Next, true, &[_, cursor]) = (pool.key(declaration).name, declaration.is_in_core(), forms) else {
            return false;
        };
        let pointer = pool.form(FormKind::Value, &[pool.of(Head::Pointer, &[pool.type_of_form(cursor)])]);
        let takes_pointer =
            self.function(function).is_some_and(|it| pool.operands(it.params()).get(1) == Some(&pointer));
        if !takes_pointer || pool.form_kind(cursor) != Some(FormKind::Ref) {
            return false;
        }
        // The fix reaches into the body, so until it is applied, each edit of the file reruns the declaration pass.
        let text = &self.file.source(self.db).text()[Origin::Outline(0).range(self.db, self.file, span)];
        let title = "Take the cursor by reference".to_owned();
        let fix = respell::last_parameter_by_reference(text).map(|replacement| Fix { title, range: span, replacement });
        let at = self.draft().output.sites.get(&function).map_or(span, |site| site.name);
        let cursor = self.show(pool.type_of_form(cursor));
        report!(
            self,
            ConversionFailure,
            at,
            "`Next` now takes its cursor by reference; write `ref cursor: {cursor}`"
        )
        .label(declaration, "the interface declares it here")
        .fix = fix;
        true
    }
}
