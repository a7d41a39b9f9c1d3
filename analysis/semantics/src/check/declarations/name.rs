//! Declared names: their qualifiers and parameters, and adding them to a scope.

use carbon_syntax::ast;

use super::DeclarationPass;
use crate::base::entity::{Access, Definition, Header, Member, Ownership};
use crate::base::pool::{EntityId, EntityKey, EntityKind, Name, Val, Vals};
use crate::base::report::Subject;
use crate::base::span::Span;
use crate::check::bodies::pattern::{Pattern, PatternContext, Site};
use crate::check::env::declarations::{Answer, DeclarationSite, Question};
use crate::check::env::name_table::{Entry, Provenance};
use crate::check::scopes::{Home, NamedScope};
use crate::check::solver::checking::Checking;

/// Whose parameters a name has. Those of a type must all be generic.
#[derive(Clone, Copy)]
pub(super) enum ParamsOf {
    Function,
    Type,
}

/// A declared name whose parameters are in scope, until the frames from `depth` on are closed.
pub(crate) struct DeclaredName<'a> {
    pub name: Name,
    pub span: Span,
    pub home: Home,
    pub is_qualified: bool,
    pub depth: usize,
    pub first_binding: usize,
    /// A list of the generic parameters of enclosing declarations.
    pub enclosing: Val,
    pub params: Params<'a>,
}

pub(crate) struct Params<'a> {
    pub header: Header,
    pub implicit: Vec<Pattern>,
    pub explicit: Vec<Pattern>,
    pub has_self: bool,
    pub written: Option<ast::NamePart<'a>>,
}

impl<'a> DeclarationPass<'_, '_, 'a> {
    /// Resolves the qualifiers and checks the parameters of a name.
    pub(super) fn enter_name(&mut self, written: Option<ast::DeclName<'a>>, owner: ParamsOf) -> DeclaredName<'a> {
        let depth = self.checker.scopes.depth();
        let first_binding = self.checker.scopes.bindings.len();
        let mut home = self.checker.current_home();
        let mut is_qualified = false;
        for part in written.into_iter().flat_map(ast::DeclName::qualifiers) {
            home = self.enter_qualifier(home, part);
            is_qualified = true;
        }
        let last = written.and_then(ast::DeclName::last_part);
        let enclosing = self.checker.generic_params();
        let params = self.enter_params(last, owner);
        let (name, span) = match last.and_then(ast::NamePart::name) {
            Some(name) => (self.name(name), name.range().into()),
            None => {
                home = Home::Nowhere;
                (Name::Unnamed, self.here())
            }
        };
        DeclaredName { name, span, home, is_qualified, depth, first_binding, enclosing, params }
    }

    /// Like `enter_name`, for a declaration that takes no parameters.
    pub(super) fn enter_plain_name(&mut self, written: Option<ast::DeclName<'a>>, what: &str) -> DeclaredName<'a> {
        let name = self.enter_name(written, ParamsOf::Function);
        let lists = name.params.written.map(|part| (part.implicit_params(), part.explicit_params()));
        if let Some(list) =
            lists.and_then(|(implicit, explicit)| implicit.map(|it| it.range()).or(explicit.map(|it| it.range())))
        {
            report!(self, UnexpectedDeclNameParams, list, "the name in `{what}` takes no parameters");
        }
        name
    }

    fn enter_params(&mut self, written: Option<ast::NamePart<'a>>, owner: ParamsOf) -> Params<'a> {
        let sites = match owner {
            ParamsOf::Function => [Site::Implicit, Site::Explicit],
            ParamsOf::Type => [Site::TypeParam; 2],
        };
        let (implicit, explicit) =
            written.map_or((None, None), |part| (part.implicit_params(), part.explicit_params()));
        let receiver = match (written, owner) {
            (Some(part), ParamsOf::Function) => self.receiver_in_brackets(part),
            _ => None,
        };
        Params { written, ..self.enter_param_lists(implicit, explicit, receiver, sites) }
    }

    /// `receiver` is written in the first list, and is taken as the first pattern of the second.
    pub(super) fn enter_param_lists(
        &mut self,
        implicit: Option<ast::ImplicitParams<'a>>,
        explicit: Option<ast::ExplicitParams<'a>>,
        receiver: Option<ast::Pattern<'a>>,
        [in_brackets, in_parens]: [Site; 2],
    ) -> Params<'a> {
        self.checker.scopes.push(None);
        let first_binding = self.checker.scopes.bindings.len();
        let implicit = implicit
            .map(|list| self.param_list(list.patterns().filter(|&pattern| Some(pattern) != receiver), in_brackets))
            .filter(|params| receiver.is_none() || !params.is_empty());
        let written = receiver.into_iter().chain(explicit.into_iter().flat_map(ast::ExplicitParams::patterns));
        let has_self = receiver.is_some() || explicit.and_then(|list| list.patterns().next()).is_some_and(is_receiver);
        let explicit = (explicit.is_some() || has_self).then(|| self.param_list(written, in_parens));
        let forms = |params: &Vec<Pattern>| self.pool.list(&params.iter().map(|param| param.form).collect::<Vals>());
        let header = Header {
            generic_params: self.checker.generic_params(),
            implicit: implicit.as_ref().map(forms),
            explicit: explicit.as_ref().map(forms),
            names: self.checker.scopes.bindings[first_binding..].iter().map(|binding| binding.name).collect(),
            defaults: self.checker.defaults_of(explicit.as_deref().unwrap_or_default()),
            ownership: Ownership::Plain,
        };
        let implicit = implicit.unwrap_or_default();
        let explicit = explicit.unwrap_or_default();
        Params { header, implicit, explicit, has_self, written: None }
    }

    pub(super) fn param_list(&mut self, written: impl Iterator<Item = ast::Pattern<'a>>, site: Site) -> Vec<Pattern> {
        let context = |position| PatternContext { is_first: position == 0, ..site.into() };
        written.enumerate().map(|(position, pattern)| self.checker.pattern(Some(pattern), context(position))).collect()
    }

    /// `fn Box(T:! type).Get(self)` goes back into the scope of `Box`, whose parameters it must repeat.
    fn enter_qualifier(&mut self, home: Home, part: ast::NamePart<'a>) -> Home {
        let params = self.enter_params(Some(part), ParamsOf::Type);
        let scope = match part.name() {
            Some(name) if home != Home::Nowhere => self.qualifier_scope(home, name, &params),
            _ => None,
        };
        let Some(scope) = scope else {
            // What the body would have found in the scope is unknown, not missing.
            self.checker.enter_type_scope(
                NamedScope { implements: Some(Val::ERROR), ..NamedScope::namespace(self.unit.root) },
                Val::ERROR,
            );
            return Home::Nowhere;
        };
        match self.definition(scope).as_deref() {
            Some(Definition::Interface(_)) => _ = self.enter_interface_scope(scope),
            Some(_) => _ = self.enter_class_scope(scope),
            None => self.checker.scopes.push(Some(NamedScope::namespace(scope))),
        }
        Home::Named(scope)
    }

    fn qualifier_scope(&mut self, home: Home, written: ast::Name<'a>, params: &Params<'a>) -> Option<EntityId> {
        let name = self.name(written);
        let text = written.text();
        let span = Span::from(written.range());
        let Some((member, origin)) = self.declared_in(home, name) else {
            if !matches!(home, Home::Named(scope) if self.pool.key(scope).kind == EntityKind::Namespace && self.is_unknown(scope))
            {
                report!(self, NameNotFound, span, "this scope declares nothing named `{text}`");
            }
            return None;
        };
        self.checker.record(|recording| recording.named_use(span, member));
        let entity = member.entity;
        let key = self.pool.key(member.entity);
        let is_ours = matches!(origin, Provenance::Here | Provenance::Api);
        let is_type = matches!(key.kind, EntityKind::Class | EntityKind::Interface);
        let is_only_in_api = origin == Provenance::Api && !self.draft().output.sites.contains_key(&entity);
        if is_type && is_only_in_api && self.features().has_june_limitations {
            report!(self, QualifiedNameInNonScope, span, "the members of `{text}` can't be defined in an impl file")
                .label(entity, "it is defined here");
            self.note_limitation("doesn't look into the API file's types here", "move this definition to the API file");
        }
        match key.kind {
            EntityKind::Namespace if self.pool.ancestors(entity).last().unwrap_or(entity) != self.unit.root => {
                report!(
                    self,
                    QualifiedDeclOutsidePackage,
                    span,
                    "nothing can be added to `{text}`, which belongs to another package"
                )
                .subject = Some(Subject::Name(entity, Name::Unnamed));
            }
            EntityKind::Namespace => return self.same_params(params, entity, span).then_some(entity),
            EntityKind::Class | EntityKind::Interface if is_ours && !self.same_params(params, entity, span) => {}
            EntityKind::Class | EntityKind::Interface if is_ours && self.definition(entity).is_some() => {
                return Some(entity);
            }
            EntityKind::Class if is_ours => {
                report!(
                    self,
                    QualifiedDeclInIncompleteClassScope,
                    span,
                    "`{text}` is incomplete here, so it has no members to declare"
                )
                .label(entity, "declared here");
            }
            EntityKind::Interface if is_ours => {
                report!(
                    self,
                    QualifiedDeclInUndefinedInterfaceScope,
                    span,
                    "`{text}` is incomplete here, so it has no members to declare"
                )
                .label(entity, "declared here");
            }
            _ => {
                report!(
                    self,
                    QualifiedNameInNonScope,
                    span,
                    "`{text}` is no namespace, nor a class or interface of this library"
                )
                .label(entity, "declared here");
            }
        }
        None
    }

    /// What the scope itself already declares under this name.
    pub(super) fn declared_in(&self, home: Home, name: Name) -> Option<(Member, Provenance)> {
        match home {
            Home::Named(scope) => {
                self.draft().output.members.get((scope, name)).map(|entry| (entry.member, entry.origin)).or_else(|| {
                    let api = self.pool.key(scope).file.filter(|&file| file != self.file)?;
                    let Answer::Member(member) = self.ask(api, Question::Member(scope, name)) else { return None };
                    Some((member, Provenance::Api))
                })
            }
            Home::Block(depth) => {
                self.checker.scopes.frames[depth].members.get(&name).map(|&it| (it, Provenance::Here))
            }
            Home::Nowhere => None,
        }
    }

    /// Makes the id of a new entity, and notes where it is declared.
    pub(super) fn new_entity(
        &mut self,
        home: Home,
        kind: EntityKind,
        name: Name,
        enclosing: Val,
        name_span: Span,
        span: Span,
    ) -> EntityId {
        let parent = match home {
            Home::Named(scope) => scope,
            _ => self.checker.builder.body.function.map_or(self.unit.root, |function| function.entity),
        };
        let enclosing_params = self.pool.operands(enclosing).len() as u32;
        let mut key =
            EntityKey { file: Some(self.file), parent: Some(parent), kind, name, disambiguator: 0, enclosing_params };
        let mut entity = self.pool.entity(key);
        if self.draft().output.sites.contains_key(&entity) {
            key.disambiguator = *self.draft_mut().namesakes.entry(entity).and_modify(|count| *count += 1).or_insert(1);
            entity = self.pool.entity(key);
        }
        self.note_site(entity, name_span, span);
        let ranks = &mut self.draft_mut().output.interface_ranks;
        ranks.extend((kind == EntityKind::Interface).then_some((entity, ranks.len())));
        entity
    }

    pub(super) fn note_site(&mut self, entity: EntityId, name: Span, declaration: Span) {
        self.draft_mut().output.sites.entry(entity).or_insert(DeclarationSite { name, declaration, definition: None });
    }

    pub(super) fn note_definition_site(&mut self, entity: EntityId, span: Span) {
        self.draft_mut().output.sites.entry(entity).and_modify(|site| site.definition = Some(span));
    }

    pub(super) fn entity_for(&mut self, name: &DeclaredName<'a>, kind: EntityKind, span: Span) -> EntityId {
        let entity = self.new_entity(name.home, kind, name.name, name.enclosing, name.span, span);
        self.draft_mut().spellings.extend(name.params.written.map(|written| (entity, written)));
        entity
    }

    pub(super) fn declare(&mut self, name: &DeclaredName<'a>, member: Member) {
        if name.is_qualified
            && self.checker.kind_of_home(name.home) != Some(EntityKind::Namespace)
            && self.declared_in(name.home, name.name).is_none()
        {
            report!(
                self,
                QualifiedDeclOutsideScopeEntity,
                name.span,
                "`{}` is not declared inside the type that it is qualified with",
                self.pool.text(name.name)
            );
        }
        self.add_member(name.home, name.name, name.span, member);
    }

    /// Adds a name to a scope, unless it is taken.
    pub(super) fn add_member(&mut self, home: Home, name: Name, span: Span, member: Member) {
        self.checker.record(|recording| recording.member(span, member));
        if let Some((earlier, _)) = self.declared_in(home, name) {
            return self.checker.report_duplicate(name, span, earlier.entity.into());
        }
        match home {
            Home::Named(scope) => {
                if let Some(&usage) = self.draft().poisoned.get(&(scope, name)) {
                    self.solver().report_use_before_declaration(scope, name, usage, span.into());
                    if self.pool.key(member.entity).kind != EntityKind::Function {
                        return;
                    }
                }
                if let Some(&usage) = self.draft().missed_by_initializers.get(&(scope, name)) {
                    self.solver().report_use_before_declaration(scope, name, usage, span.into());
                }
                if self.pool.key(scope).kind == EntityKind::Interface {
                    self.amend_interface(scope, |definition| definition.names.push(name));
                }
                let entry = Entry::new(member, self.tick(), Provenance::Here);
                self.draft_mut().output.members.insert((scope, name), entry);
                if member.access != Access::Private && self.pool.key(scope).kind == EntityKind::Namespace {
                    self.export(scope, name);
                }
            }
            Home::Block(depth) => match self.checker.scopes.named_in(depth, name) {
                Some(earlier) => self.checker.report_duplicate(name, span, earlier.name_span.into()),
                None => _ = self.checker.scopes.frames[depth].members.insert(name, member),
            },
            Home::Nowhere => {}
        }
    }
}

fn is_receiver(pattern: ast::Pattern<'_>) -> bool {
    match pattern {
        ast::Pattern::Paren(inner) => inner.pattern().is_some_and(is_receiver),
        ast::Pattern::DefaultValue(inner) => inner.pattern().is_some_and(is_receiver),
        _ => pattern.is_receiver(),
    }
}
