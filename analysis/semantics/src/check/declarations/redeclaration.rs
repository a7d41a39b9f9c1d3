//! Declaring something again: whether the declarations agree, and whether this one may be here.

use carbon_syntax::{SyntaxKind, Token, ast};

use super::DeclarationPass;
use super::name::{DeclaredName, Params};
use crate::base::entity::{Ownership, ParamDefault};
use crate::base::kinds;
use crate::base::pool::{EntityId, EntityKind, FormKind, Name, Val};
use crate::base::span::Span;
use crate::check::bodies::defaults::DefaultValue;
use crate::check::bodies::pattern::{Pattern, PatternKind};
use crate::check::env::name_table::Provenance;
use crate::check::scopes::Home;
use crate::check::solver::checking::Checking;

pub(crate) enum Merge {
    /// The name is new, or is that of another kind of entity.
    New,
    Same(EntityId),
    /// It is at odds with the earlier declaration, so it is an entity of its own that no name leads to.
    Nameless,
}

impl<'a> DeclarationPass<'_, '_, 'a> {
    /// `agrees` compares, and reports on, whatever else this kind of entity must repeat.
    pub(super) fn merge(
        &mut self,
        name: &DeclaredName<'a>,
        kind: EntityKind,
        is_definition: bool,
        span: Span,
        agrees: impl FnOnce(&mut Self, EntityId) -> bool,
    ) -> Merge {
        let ownership = name.params.header.ownership;
        let earlier =
            self.declared_in(name.home, name.name).filter(|(member, _)| self.pool.key(member.entity).kind == kind);
        if ownership == Ownership::Extern
            && self.unit.is_impl
            && earlier.is_none_or(|(_, origin)| origin == Provenance::Imported)
        {
            report!(
                self,
                ExternRequiresDeclInApiFile,
                span,
                "an `extern` entity must be declared in its library's API file"
            );
        }
        let Some((member, origin)) = earlier else { return Merge::New };
        if origin != Provenance::Here && matches!(kind, EntityKind::Interface | EntityKind::Constraint) {
            return Merge::New;
        }
        let entity = member.entity;
        self.checker.record(|recording| recording.member(name.span, member));
        if !self.same_params(&name.params, entity, span) || !agrees(self, entity) {
            return Merge::Nameless;
        }
        let is_defined = self.definition_so_far(entity).is_some();
        let origin = if self.draft().output.sites.contains_key(&entity) { Provenance::Here } else { origin };
        let earlier_ownership = match self.header(entity).map_or(Ownership::Plain, |header| header.ownership) {
            // This library has already declared what another library said it would.
            Ownership::ExternLibrary(_)
                if origin != Provenance::Imported && self.pool.key(entity).file != Some(self.file) =>
            {
                Ownership::Extern
            }
            ownership => ownership,
        };
        let is_mismatch = (ownership == Ownership::Plain) != (earlier_ownership == Ownership::Plain);
        let own_library = Ownership::ExternLibrary(self.unit.library.name.unwrap_or(Name::Unnamed));
        let refusal = match origin {
            Provenance::Here if !is_definition => Some((kinds::RedeclRedundant, "is already declared")),
            Provenance::Here | Provenance::Api if is_defined && is_definition => {
                Some((kinds::RedeclRedef, "is already defined"))
            }
            Provenance::Api if is_defined => Some((kinds::RedeclRedundant, "is already defined")),
            _ if is_mismatch => {
                Some((kinds::RedeclExternMismatch, "must be `extern` in all of its declarations, or in none"))
            }
            Provenance::Here | Provenance::Api => None,
            _ => match (earlier_ownership, ownership) {
                (Ownership::ExternLibrary(_), _) if earlier_ownership == own_library => None,
                (Ownership::ExternLibrary(_), _) => {
                    Some((kinds::ExternLibraryIncorrect, "is owned by another library than this one"))
                }
                (_, Ownership::ExternLibrary(_)) => Some((
                    kinds::ExternLibraryInImporter,
                    "is imported from its owner, so `extern library` is too late",
                )),
                _ => Some((kinds::RedeclRedundant, "is already declared by an imported library")),
            },
        };
        if let Some((kind, problem)) = refusal {
            self.report(kind, span, format!("`{}` {problem}", self.pool.text(name.name)))
                .label(entity, "the earlier declaration");
        }
        if is_defined && is_definition {
            return Merge::Nameless;
        }
        self.note_site(entity, name.span, span);
        if ownership == Ownership::Extern {
            self.draft_mut().output.not_owned.shift_remove(&entity);
        }
        if let (Home::Named(scope), Provenance::Imported) = (name.home, origin) {
            self.draft_mut().output.members.set_origin((scope, name.name), Provenance::Here);
            self.export(scope, name.name);
        }
        Merge::Same(entity)
    }

    /// Notes a declaration without a definition. One in an impl file can't be defined anywhere else.
    pub(super) fn note_forward_declaration(&mut self, entity: EntityId, ownership: Ownership, span: Span) {
        match ownership {
            Ownership::Plain if self.unit.is_impl && self.definition_so_far(entity).is_none() => {
                self.draft_mut().promised.push((entity, span))
            }
            Ownership::ExternLibrary(_) => _ = self.draft_mut().output.not_owned.insert(entity, ownership),
            _ => {}
        }
    }

    pub(super) fn report_missing_definition(&mut self, entity: EntityId, span: Span) {
        match self.pool.key(entity).kind {
            EntityKind::Impl => report!(self, ImplMissingDefinition, span, "this impl is never defined in this file"),
            _ => report!(
                self,
                MissingDefinitionInImpl,
                span,
                "`{}` is never defined in this file",
                self.pool.entity_name(entity)
            ),
        };
    }

    /// Reports the first difference between these parameters and those of the entity's first declaration.
    pub(super) fn same_params(&mut self, new: &Params<'a>, entity: EntityId, span: Span) -> bool {
        let earlier = self.header(entity);
        let (implicit, explicit) = earlier.as_ref().map_or((None, None), |header| (header.implicit, header.explicit));
        let mut names =
            earlier.iter().flat_map(|header| header.names.iter().copied()).zip(new.header.names.iter().copied());
        let lists = [
            ("[...]", implicit, new.header.implicit, &new.implicit),
            ("(...)", explicit, new.header.explicit, &new.explicit),
        ];
        let has_error = |list: Option<Val>| list.is_some_and(|list| self.pool.contains(list, Val::ERROR));
        if lists.iter().any(|&(_, old, new, _)| has_error(old) || has_error(new)) {
            return false;
        }
        for (brackets, old, forms, patterns) in lists {
            let old_forms = self.pool.operands(old.unwrap_or(Val::EMPTY_LIST));
            let report = if old.is_some() != forms.is_some() {
                report!(self, RedeclParamListDiffers, span, "only one of the declarations has a `{brackets}` list")
            } else if old_forms.len() != patterns.len() {
                report!(
                    self,
                    RedeclParamCountDiffers,
                    span,
                    "this `{brackets}` list has {} parameters, but had {}",
                    patterns.len(),
                    old_forms.len()
                )
            } else if old_forms.iter().zip(patterns).all(|(&old, new)| self.same_param(old, new, &mut names, entity)) {
                continue;
            } else {
                return false;
            };
            report.label(entity, "the earlier declaration");
            return false;
        }
        let defaults = earlier.as_ref().map_or(&[][..], |header| &header.defaults);
        if let Some(param) = with_other_default(defaults, &new.explicit) {
            report!(
                self,
                RedeclParamDiffers,
                param.span,
                "this parameter must repeat its default value, or lack of one"
            )
            .label(entity, "the earlier declaration");
        }
        self.same_spelling(new, entity)
    }

    fn same_param(
        &mut self,
        old: Val,
        new: &Pattern,
        names: &mut dyn Iterator<Item = (Name, Name)>,
        entity: EntityId,
    ) -> bool {
        let pool = self.pool;
        let is_same_kind = pool.form_kind(old) == pool.form_kind(new.form);
        if let (PatternKind::Tuple(elements), true) =
            (&new.kind, is_same_kind && pool.operands(old).len() == pool.operands(new.form).len())
        {
            return pool.operands(old).iter().zip(elements).all(|(&old, new)| self.same_param(old, new, names, entity));
        }
        let is_same_name = names.take(new.binding_count()).fold(true, |same, (old, new)| same && old == new);
        let old_type = pool.type_of_form(old);
        let new_type = pool.type_of_form(new.form);
        let report = if is_same_kind && is_same_name && old == new.form {
            return true;
        } else if is_same_kind && old_type != new_type && pool.form_kind(old) != Some(FormKind::Tuple) {
            report!(
                self,
                RedeclParamDiffersType,
                new.span,
                "this parameter has the type `{}`, but had `{}`",
                self.show(new_type),
                self.show(old_type)
            )
        } else {
            report!(self, RedeclParamDiffers, new.span, "this parameter had another name or form")
        };
        report.label(entity, "the earlier declaration");
        false
    }

    /// The tokens must agree too: `fn F(n: i32);` is not defined by `fn F(n: Core.Int(32)) {}`.
    fn same_spelling(&mut self, new: &Params<'a>, entity: EntityId) -> bool {
        let (Some(&old), Some(new)) = (self.draft().spellings.get(&entity), new.written) else { return true };
        let mut old_tokens = param_tokens(old);
        let Some(token) = param_tokens(new).find(|&token| old_tokens.next().map(spelling) != Some(spelling(token)))
        else {
            return true;
        };
        report!(
            self,
            RedeclParamSyntaxDiffers,
            token.range(),
            "parameters must be spelled as in the earlier declaration"
        )
        .label(entity, "the earlier declaration");
        false
    }
}

/// The first parameter whose default is not that of the first declaration.
fn with_other_default<'p>(earlier: &[ParamDefault], params: &'p [Pattern]) -> Option<&'p Pattern> {
    params.iter().enumerate().find_map(|(position, param)| {
        let (value, elements) = earlier.get(position).map_or((None, &[][..]), |it| (it.value, &it.elements));
        let is_same = match (value, param.default) {
            (Some(old), Some(DefaultValue::Given(new))) => old == new || old.is_error() || new.is_error(),
            (old, new) => old.is_some() == new.is_some() || old == Some(Val::ERROR),
        };
        match &param.kind {
            PatternKind::Tuple(inner) if is_same => with_other_default(elements, inner),
            _ => (!is_same).then_some(param),
        }
    })
}

/// The tokens of a name's parameter lists that a redeclaration must repeat. Default values are not among them, and
/// the phases of the bindings have been compared already.
fn param_tokens(part: ast::NamePart<'_>) -> impl Iterator<Item = Token<'_>> {
    use SyntaxKind::{Comma, Eq, GenericKw, UnusedKw};
    let defaults = part.node().descendants().filter_map(<ast::DefaultValuePattern as ast::AstNode>::cast);
    let mut defaults: Vec<_> =
        defaults.filter_map(|it| Some(it.node().child_token(Eq)?.range().cover(it.value()?.range()))).collect();
    defaults.sort_by_key(|range| std::cmp::Reverse(range.start()));
    part.node().tokens().skip(1).filter(move |token| {
        while defaults.pop_if(|range| range.end() <= token.range().start()).is_some() {}
        !matches!(token.kind(), UnusedKw | GenericKw | Comma)
            && !defaults.last().is_some_and(|it| it.contains_range(token.range()))
    })
}

/// A token's text, the same in both dialects.
pub(crate) fn spelling(token: Token<'_>) -> &str {
    if token.kind() == SyntaxKind::ColonExclaim { ":" } else { token.kind().fixed_text().unwrap_or(token.text()) }
}
