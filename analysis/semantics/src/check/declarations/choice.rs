//! Choice types. Each is a class whose one field says which alternative it holds.

use carbon_syntax::ast::{self, Modifier};

use super::DeclarationPass;
use super::name::ParamsOf;
use super::redeclaration::Merge;
use crate::base::entity::{Access, Field, FieldDefault, Inheritance, VariableKind};
use crate::base::pool::{EntityKind, Head, Name, Val};
use crate::base::span::Span;
use crate::check::solver::checking::Checking;

impl<'a> DeclarationPass<'_, '_, 'a> {
    /// `choice Color { Red, Green }` is a class with a tag of the fewest bits, and a constant for each alternative.
    pub(super) fn choice_decl(&mut self, decl: ast::ChoiceDecl<'a>, span: Span) {
        let access = self.checker.modifiers(decl.modifiers(), Modifier::ALL, "choice").access();
        let name = self.enter_name(decl.name(), ParamsOf::Type);
        let choice = self.declare_type(&name, EntityKind::Class, Merge::New, access, span);
        let ty = self.open_class(choice, Inheritance::Final, span);
        let alternatives: Vec<_> =
            decl.alternatives().map(|it| it.name().map_or(Name::Unnamed, |name| self.name(name))).collect();
        let count = alternatives.len();
        let bits = count.next_power_of_two().ilog2();
        let tag_type =
            if count < 2 { Val::UNIT_TYPE } else { self.solver().core_type(Name::UInt, Some(bits.into()), span) };
        let tag = Field { name: self.pool.name("\0tag"), ty: tag_type, default: FieldDefault::None };
        self.amend_class(choice, |class| {
            class.fields.push(tag);
            class.alternatives = alternatives;
        });
        self.close_class(ty);
        for (number, alternative) in decl.alternatives().enumerate() {
            let Some(written) = alternative.name() else { continue };
            let mut ty = ty;
            if let Some(params) = alternative.params() {
                self.unsupported(params.range().into(), "an alternative with parameters");
                ty = Val::ERROR;
            }
            let name = self.name(written);
            let at_name = written.range().into();
            let constant =
                self.declare_global(name, ty, VariableKind::Value, Access::Public, at_name, alternative.range().into());
            let tag = if count < 2 { Val::UNIT } else { self.pool.int(number, tag_type) };
            self.set_known_value(constant, self.pool.make(Head::Aggregate, &[tag], ty));
        }
        self.checker.scopes.truncate(name.depth);
    }
}
