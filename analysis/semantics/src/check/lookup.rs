//! Name lookup: outward through the lexical scopes, and into namespaces, classes and interfaces.

use carbon_syntax::ast::{self, NameKind};
use smallvec::SmallVec;

use super::scope::{BindingState, NamedScope};
use super::{Checker, FacetType, View};
use crate::base::entity::{Access, Definition, Member, VariableKind};
use crate::base::ir::{Category, ExprId, ExprKind};
use crate::base::pool::{EntityId, EntityKind, Head, Name, Val};
use crate::base::report::{Place, Subject};
use crate::base::span::Span;
use crate::check::declarations::{Answer, Question};
use crate::check::recording::facts::Target;

/// A namespace, or a class, interface or constraint with its arguments.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub entity: EntityId,
    pub args: &'a [Val],
}

pub(super) type ScopeList<'a> = SmallVec<[Scope<'a>; 2]>;

pub(super) enum Found {
    /// With the scope's arguments substituted.
    Member(Member),
    Nothing,
    /// It may be in a scope that can't be seen into, or the lookup has failed with an error.
    Unknown,
}

struct Search {
    name: Name,
    span: Span,
    self_type: Option<Val>,
    /// The class through which the name is accessed. Unqualified lookup has none, and may use its own scopes freely.
    through: Option<EntityId>,
    found: SmallVec<[Member; 1]>,
    forbidden: Option<Member>,
    overriding: Option<Member>,
    is_unknown: bool,
}

impl<'a> Checker<'a> {
    pub(super) fn name(&self, name: ast::Name<'_>) -> Name {
        match name.kind() {
            NameKind::Identifier | NameKind::Package => self.pool.name(name.text()),
            NameKind::SelfValue => Name::SelfValue,
            NameKind::SelfType => Name::SelfType,
            NameKind::Base => Name::Base,
            NameKind::Core => Name::CorePackage,
            NameKind::Cpp => Name::CppPackage,
            NameKind::Underscore => Name::Underscore,
        }
    }

    /// Whether a failed import may have hidden names of this namespace.
    pub(super) fn is_unknown(&self, namespace: EntityId) -> bool {
        let package = self.pool.ancestors(namespace).last().unwrap_or(namespace);
        self.ask(self.file, Question::IsUnknownPackage(package)) == Answer::Yes
    }

    pub(super) fn unqualified_name(&mut self, written: ast::Name<'_>, span: Span) -> (ExprId, Target) {
        let name = self.name(written);
        if written.kind() == NameKind::Package || name == Name::CorePackage && self.unit.root.is_in_core() {
            let package = self.constant(self.pool.of(Head::Namespace(self.unit.root), &[]), span);
            return (package, Target::Entity(self.unit.root));
        }
        let (mut is_unknown, first_report) = (false, self.reports.len());
        let nearest = self.scopes.nearest(name);
        for depth in (0..self.scopes.depth()).rev() {
            if let Some(index) = nearest.filter(|&index| index >= self.scopes.frames[depth].first_binding) {
                return (
                    self.binding_expr(index, span),
                    Target::Local { name, kind: self.scopes.bindings[index].kind },
                );
            }
            let frame = &self.scopes.frames[depth];
            let found = match frame.named {
                Some(named) => self.find_from_inside(named, name, span),
                None => frame.members.iter().find(|it| it.0 == name).map_or(Found::Nothing, |it| Found::Member(it.1)),
            };
            match found {
                Found::Member(member) => {
                    // The compiler counts this as a mention of a parameter that the member hides.
                    nearest.into_iter().for_each(|hidden| self.scopes.bindings[hidden].is_mentioned = true);
                    let self_type = self.scopes.frames[depth].named.and_then(|named| named.self_type);
                    return (self.member_of_type(member, self_type, span), Target::Entity(member.entity));
                }
                Found::Unknown => is_unknown = true,
                Found::Nothing => {}
            }
        }
        // A name that is declared further down has been reported, and is the user's own.
        if !is_unknown
            && self.reports.len() == first_report
            && let Some(meant) = self.old_name(name, span)
        {
            return (meant, Target::Expression);
        }
        if written.text() == "slice" && self.features().has_slice && self.optional_core_value(Name::Slice).is_some() {
            return (self.core_value(Name::Slice, None, span), Target::Expression);
        }
        if !is_unknown && !self.may_be_declared(self.unit.root, name) {
            let (pool, text) = (self.pool, self.pool.text(name));
            let suggestion =
                self.suggestion(text, || self.names_for_suggestions().into_iter().map(|name| pool.text(name)));
            report!(self, NameNotFound, span, "nothing named `{text}` is in scope").notes.extend(suggestion);
        }
        (self.error(span), Target::Expression)
    }

    pub(super) fn mention(&mut self, index: usize, span: Span) {
        let binding = &mut self.scopes.bindings[index];
        binding.is_mentioned = true;
        if !self.body.is_unreachable {
            binding.reachable_use.get_or_insert(span);
        }
    }

    fn binding_expr(&mut self, index: usize, span: Span) -> ExprId {
        self.mention(index, span);
        let binding = &self.scopes.bindings[index];
        let (name, ty) = (binding.name, binding.ty);
        match binding.state {
            BindingState::Constant(value) => self.named_value(value, ty, span),
            BindingState::Bound { local, category, nesting, .. } if nesting == self.body.nesting => {
                self.add(ExprKind::Local(local), ty, category, span)
            }
            BindingState::Declared(category) => self.add(ExprKind::Error, ty, category, span),
            // The compiler accepts a use of an enclosing function's local, but there is no code for it.
            BindingState::Bound { category, .. } => {
                self.body.ir.has_errors = true;
                self.add(ExprKind::Error, ty, category, span)
            }
            BindingState::Pending => {
                report!(
                    self,
                    UsedBeforeInitialization,
                    span,
                    "`{}` is used in its own initializer",
                    self.pool.text(name)
                );
                self.error(span)
            }
        }
    }

    pub(super) fn member_expr(&mut self, member: Member, span: Span) -> ExprId {
        self.named_value(member.value, member.ty, span)
    }

    pub(super) fn named_value(&mut self, value: Val, ty: Val, span: Span) -> ExprId {
        let Head::Global(global) = *self.pool.head(value) else { return self.constant_of_type(value, ty, span) };
        if global.is_cpp() {
            return self.cpp_variable(global, ty, span);
        }
        let kind = self.variable(global).map(|variable| variable.kind);
        let category = if kind == Some(VariableKind::Value) { Category::Value } else { Category::DurableRef };
        let constant = (kind == Some(VariableKind::Storage)).then_some(value);
        self.add_folded(ExprKind::Global(global), ty, category, constant, span)
    }

    pub(super) fn find_from_inside(&mut self, named: NamedScope, name: Name, span: Span) -> Found {
        let scope = Scope { entity: named.entity, args: self.pool.operands(named.params) };
        match (self.search(&[scope], named.self_type, None, name, span), named.implements) {
            (Found::Nothing, Some(interface)) => match self.scope_of(interface) {
                Some(scope) => self.search(&[scope], named.self_type, None, name, span),
                None => Found::Unknown,
            },
            (found, _) => found,
        }
    }

    pub(super) fn scope_of(&self, val: Val) -> Option<Scope<'a>> {
        match self.pool.term(val) {
            (
                &(Head::Namespace(entity) | Head::Class(entity) | Head::Interface(entity) | Head::Constraint(entity)),
                args,
            ) => Some(Scope { entity, args }),
            _ => None,
        }
    }

    pub(super) fn scopes_of_facet(&mut self, parts: &FacetType, self_type: Option<Val>) -> ScopeList<'a> {
        let scope = |&interface: &Val| {
            let interface = self_type.map_or(interface, |ty| self.replace_period_self(interface, ty));
            self.scope_of(interface)
        };
        parts.extended.iter().filter_map(scope).collect()
    }

    /// Qualified lookup.
    pub(super) fn find_member(
        &mut self,
        scopes: &[Scope<'a>],
        self_type: Option<Val>,
        name: Name,
        span: Span,
    ) -> Found {
        self.search(scopes, self_type, scopes.first().map(|scope| scope.entity), name, span)
    }

    fn search(
        &mut self,
        scopes: &[Scope<'a>],
        self_type: Option<Val>,
        through: Option<EntityId>,
        name: Name,
        span: Span,
    ) -> Found {
        let mut search = Search {
            name,
            span,
            self_type,
            through,
            found: SmallVec::new(),
            forbidden: None,
            overriding: None,
            is_unknown: false,
        };
        scopes.iter().for_each(|&scope| self.search_scope(scope, false, &mut search));
        let text = || self.pool.text(name);
        match (&search.found[..], search.overriding, search.forbidden) {
            (&[member], ..) | (&[], Some(member), _) => return Found::Member(member),
            (&[], None, None) if search.is_unknown => {}
            (&[], None, None) => return Found::Nothing,
            (&[], None, Some(member)) => {
                let access = if member.access == Access::Private { "private" } else { "protected" };
                report!(self, ClassInvalidMemberAccess, span, "`{}` is {access}", text())
                    .label(member.entity, "declared here");
            }
            (found, ..) => {
                let mut entities: Vec<_> = found.iter().map(|member| member.entity).collect();
                entities.sort_by_cached_key(|&entity| self.pool.show_entity(entity));
                let report = report!(
                    self,
                    NameAmbiguousDueToExtend,
                    span,
                    "`{}` is found in more than one extended scope",
                    text()
                );
                entities.into_iter().for_each(|entity| _ = report.label(entity, "it could be this"));
            }
        }
        Found::Unknown
    }

    fn search_scope(&mut self, scope: Scope<'a>, is_inherited: bool, search: &mut Search) {
        let kind = self.pool.key(scope.entity).kind;
        if scope.entity.is_cpp() {
            match self.cpp_member(scope.entity, search.name) {
                Found::Member(member) if self.may_access(member.access, is_inherited, search.through) => {
                    search.found.push(member)
                }
                Found::Member(member) => search.forbidden = Some(member),
                Found::Unknown => search.is_unknown = true,
                Found::Nothing => {}
            }
            return;
        }
        if let Some(member) = self.declared_member(scope.entity, search.name, search.span) {
            if kind == EntityKind::Class && !self.may_access(member.access, is_inherited, search.through) {
                search.forbidden.get_or_insert(member);
            } else {
                let member = self.specialize(member, scope, search);
                if !member.is_override {
                    return search.found.push(member);
                }
                search.overriding.get_or_insert(member);
            }
        }
        if kind == EntityKind::Namespace {
            search.is_unknown |= self.is_unknown(scope.entity);
            return;
        }
        for extended in self.extended_scopes(scope, search.self_type) {
            match extended {
                Some(extended) => {
                    let is_cut_short = self.nested(|checker| checker.search_scope(extended, true, search)).is_none();
                    search.is_unknown |= is_cut_short;
                }
                None => search.is_unknown = true,
            }
        }
    }

    /// The arguments for the parameters that a scope's members can mention.
    fn inner_args(&self, scope: Scope<'a>, self_type: Option<Val>) -> SmallVec<[Val; 4]> {
        let has_self = matches!(self.pool.key(scope.entity).kind, EntityKind::Interface | EntityKind::Constraint);
        scope.args.iter().copied().chain(self_type.filter(|_| has_self)).collect()
    }

    fn specialize(&mut self, member: Member, scope: Scope<'a>, search: &Search) -> Member {
        if !member.ty.is_symbolic() && !member.value.is_symbolic() {
            return member;
        }
        let args = self.inner_args(scope, search.self_type);
        self.resolving(member.value, search.span, |checker| Member {
            ty: checker.substitute(member.ty, &args),
            value: checker.substitute(member.value, &args),
            ..member
        })
    }

    /// The scopes whose names `scope` inherits, with `None` for one that can't be seen into.
    pub(super) fn extended_scopes(&mut self, scope: Scope<'a>, self_type: Option<Val>) -> Vec<Option<Scope<'a>>> {
        let extended = match self.definition_so_far(scope.entity).as_deref() {
            Some(Definition::Class(class)) => class.extended.clone(),
            Some(Definition::Interface(interface)) => {
                let extended = interface.requires.iter().filter(|require| require.extend).map(|it| it.facet_type);
                extended.chain(interface.has_errors.then_some(Val::ERROR)).collect()
            }
            _ => Vec::new(),
        };
        let args = self.inner_args(scope, self_type);
        let mut scopes = Vec::new();
        for generic in extended {
            let ty = self.substitute(generic, &args);
            let (ty, _) = self.unqualified(ty, false);
            if self.pool.is_facet_type(ty) {
                scopes.extend(self.scopes_of_facet(&FacetType::of(self.pool, ty), self_type).into_iter().map(Some));
            } else if ty.is_error() || ty.is_template() || self.scope_of(ty).is_some() {
                scopes.push(self.scope_of(ty));
            }
        }
        scopes
    }

    fn may_access(&mut self, access: Access, is_inherited: bool, through: Option<EntityId>) -> bool {
        if access == Access::Public || access == Access::Private && is_inherited {
            return access == Access::Public;
        }
        let Some(through) = through else { return true };
        if self.is_friend_of(through) {
            return true;
        }
        let classes = self.scopes.frames.iter().filter_map(|frame| Some(frame.named?.entity));
        let Some(own) = classes.rev().find(|&entity| self.pool.key(entity).kind == EntityKind::Class) else {
            return false;
        };
        let is_parent = |ty: Option<Val>| ty.is_some_and(|ty| self.pool.head(ty).entity() == Some(through));
        own == through
            || access == Access::Protected
                && matches!(self.definition_so_far(own).as_deref(), Some(Definition::Class(it)) if is_parent(it.base) || is_parent(it.adapted))
    }

    /// Whether the code is inside a function or class that `class` names as a friend.
    fn is_friend_of(&self, class: EntityId) -> bool {
        let definition = self.definition_so_far(class);
        let Some(Definition::Class(definition)) = definition.as_deref() else { return false };
        let named = self.scopes.frames.iter().filter_map(|frame| Some(frame.named?.entity));
        let functions = self.body.function.iter().flat_map(|it| self.pool.ancestors(it.entity).chain([it.entity]));
        !definition.friends.is_empty() && named.chain(functions).any(|entity| definition.friends.contains(&entity))
    }

    /// A scope's own member. A miss reserves the name, because declaring it later would change what this code means.
    fn declared_member(&mut self, scope: EntityId, name: Name, span: Span) -> Option<Member> {
        match self.ask_about(scope, Question::Member(scope, name)) {
            Answer::Member(member) => return Some(member),
            _ if self.pool.key(scope).kind == EntityKind::Impl => {}
            Answer::Ambiguous(member, other, import) => {
                report!(self, NameDeclDuplicate, span, "two imported libraries declare `{}`", self.pool.text(name))
                    .label(member.entity, "one declaration")
                    .label(other, "another")
                    .label(span, "it is used here")
                    .move_to_outline(import)
                    .subject = Some(Subject::Name(scope, name));
                return Some(member);
            }
            Answer::DeclaredLater(entity) => self.report_use_before_declaration(scope, name, span, entity.into()),
            _ if matches!(self.view, View::Building) => _ = self.pass.poisoned.entry((scope, name)).or_insert(span),
            _ => {}
        }
        None
    }

    pub(super) fn report_use_before_declaration(
        &mut self,
        scope: EntityId,
        name: Name,
        usage: Span,
        declaration: Place,
    ) {
        report!(self, NameUseBeforeDecl, usage, "`{}` is looked up before its declaration", self.pool.text(name))
            .label(declaration, "declared later, here")
            .subject = Some(Subject::Name(scope, name));
    }
}
