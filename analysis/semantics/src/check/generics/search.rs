//! Looking for a name in a namespace, class or interface, and in all that it extends.

use smallvec::SmallVec;

use super::facet::FacetType;
use crate::base::entity::{Access, Definition, Member};
use crate::base::kinds;
use crate::base::pool::{EntityId, EntityKind, Head, Name, Val, Vals};
use crate::base::report::{Anchor, Subject};
use crate::base::span::Span;
use crate::check::cpp;
use crate::check::env::declarations::{Answer, Question};
use crate::check::env::members::{Scope, ScopeList};
use crate::check::scopes::{Frame, NamedScope};
use crate::check::solver::Solver;
use crate::check::solver::checking::Checking;

pub(crate) enum Found {
    /// With the scope's arguments substituted.
    Member(Member),
    Nothing,
    /// It may be in a scope that can't be seen into, or the lookup has failed with an error.
    Unknown,
}

/// The code from which a member is named, which decides whether it may be `private` or `protected`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Vantage<'v> {
    pub frames: &'v [Frame],
    pub function: Option<EntityId>,
}

impl Vantage<'_> {
    /// The namespaces, types and impls around the code, outermost first.
    pub(crate) fn enclosing(self) -> impl DoubleEndedIterator<Item = EntityId> {
        self.frames.iter().filter_map(|frame| Some(frame.named?.entity))
    }
}

struct Search<'v> {
    name: Name,
    span: Span,
    self_type: Option<Val>,
    /// The class through which the name is accessed. Unqualified lookup has none, and may use its own scopes freely.
    through: Option<(EntityId, Vantage<'v>)>,
    found: SmallVec<[Member; 1]>,
    forbidden: Option<Member>,
    overriding: Option<Member>,
    is_unknown: bool,
}

impl<'a> Solver<'a> {
    pub(crate) fn find_from_inside(&mut self, named: NamedScope, name: Name, span: Span) -> Found {
        let scope = Scope { entity: named.entity, args: self.pool.operands(named.params) };
        match (self.search(&[scope], named.self_type, None, name, span), named.implements) {
            (Found::Nothing, Some(interface)) => match self.scope_of(interface) {
                Some(scope) => self.search(&[scope], named.self_type, None, name, span),
                None => Found::Unknown,
            },
            (found, _) => found,
        }
    }

    pub(crate) fn scopes_of_facet(&mut self, parts: &FacetType, self_type: Option<Val>) -> ScopeList<'a> {
        let scope = |&interface: &Val| {
            let interface = self_type.map_or(interface, |ty| self.replace_period_self(interface, ty));
            self.scope_of(interface)
        };
        parts.extended.iter().filter_map(scope).collect()
    }

    /// Qualified lookup.
    pub(crate) fn find_member(
        &mut self,
        scopes: &[Scope<'a>],
        self_type: Option<Val>,
        name: Name,
        vantage: Vantage<'_>,
        span: Span,
    ) -> Found {
        self.search(scopes, self_type, scopes.first().map(|scope| (scope.entity, vantage)), name, span)
    }

    fn search(
        &mut self,
        scopes: &[Scope<'a>],
        self_type: Option<Val>,
        through: Option<(EntityId, Vantage<'_>)>,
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

    /// A class's own member hides an inherited one, but for an `override`, which leads to the base's function.
    fn search_scope(&mut self, scope: Scope<'a>, is_inherited: bool, search: &mut Search<'_>) {
        let kind = self.pool.key(scope.entity).kind;
        if scope.entity.is_cpp() {
            match cpp::find_member(self, scope.entity, search.name, search.span) {
                Found::Member(member)
                    if self.may_access(member.access, is_inherited, search.through)
                        || member.access == Access::Protected
                            && search
                                .through
                                .is_some_and(|(_, it)| cpp::inherits(self, it.enclosing(), scope.entity)) =>
                {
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
        for extended in self.extended_scopes(scope, search.self_type, Some(search.name)) {
            match extended {
                Some(extended) => {
                    let is_cut_short = self.nested(|solver| solver.search_scope(extended, true, search)).is_none();
                    search.is_unknown |= is_cut_short;
                }
                None => search.is_unknown = true,
            }
        }
    }

    /// The arguments for the parameters that a scope's members can mention.
    fn inner_args(&self, scope: Scope<'a>, self_type: Option<Val>) -> SmallVec<[Val; 4]> {
        let has_self = matches!(self.pool.key(scope.entity).kind, EntityKind::Interface | EntityKind::Constraint);
        scope.args.iter().copied().chain(if has_self { self_type } else { None }).collect()
    }

    fn specialize(&mut self, member: Member, scope: Scope<'a>, search: &Search<'_>) -> Member {
        if !member.ty.is_symbolic() && !member.value.is_symbolic() {
            return member;
        }
        let args = self.inner_args(scope, search.self_type);
        self.resolving(member.value, search.span, |solver| Member {
            ty: solver.substitute(member.ty, &args),
            value: solver.substitute(member.value, &args),
            ..member
        })
    }

    /// The scopes whose names `scope` inherits, with `None` for one that can't be seen into. Those that lack the
    /// `wanted` name may be left out.
    pub(crate) fn extended_scopes(
        &mut self,
        scope: Scope<'a>,
        self_type: Option<Val>,
        wanted: Option<Name>,
    ) -> Vec<Option<Scope<'a>>> {
        let extended: Vals = match (self.definition_so_far(scope.entity).as_deref(), wanted) {
            (Some(Definition::Class(class)), Some(name)) => class.extended.offering(name).collect(),
            (Some(Definition::Class(class)), None) => class.extended.all().into(),
            (Some(Definition::Interface(interface)), _) => interface.extended().collect(),
            _ => Vals::new(),
        };
        let args = self.inner_args(scope, self_type);
        let mut scopes = Vec::new();
        for generic in extended {
            let ty = self.substitute(generic, &args);
            let (ty, _) = self.unqualified(ty);
            if self.pool.is_facet_type(ty) {
                scopes.extend(self.scopes_of_facet(&FacetType::of(self.pool, ty), self_type).into_iter().map(Some));
            } else if ty.is_error() || ty.is_template() || self.scope_of(ty).is_some() {
                scopes.push(self.scope_of(ty));
            }
        }
        scopes
    }

    /// A `private` member is for its class, and a `protected` one also for a class that extends it directly.
    fn may_access(&mut self, access: Access, is_inherited: bool, through: Option<(EntityId, Vantage<'_>)>) -> bool {
        if access == Access::Public || access == Access::Private && is_inherited {
            return access == Access::Public;
        }
        let Some((through, vantage)) = through else { return true };
        if self.is_friend_of(through, vantage) {
            return true;
        }
        let Some(own) = vantage.enclosing().rfind(|&entity| self.pool.key(entity).kind == EntityKind::Class) else {
            return false;
        };
        let is_parent = |ty: Option<Val>| ty.is_some_and(|ty| self.pool.head(ty).entity() == Some(through));
        own == through
            || access == Access::Protected
                && matches!(self.definition_so_far(own).as_deref(), Some(Definition::Class(it)) if is_parent(it.base) || is_parent(it.adapted))
    }

    /// Whether the code is inside a function or class that `class` names as a friend.
    fn is_friend_of(&self, class: EntityId, vantage: Vantage<'_>) -> bool {
        let definition = self.definition_so_far(class);
        let Some(Definition::Class(definition)) = definition.as_deref() else { return false };
        let functions = vantage.function.into_iter().flat_map(|it| self.pool.ancestors(it).chain([it]));
        !definition.friends.is_empty()
            && vantage.enclosing().chain(functions).any(|entity| definition.friends.contains(&entity))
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
            _ => self.env.poison(scope, name, span),
        }
        None
    }

    pub(crate) fn report_use_before_declaration(
        &mut self,
        scope: EntityId,
        name: Name,
        usage: Span,
        declaration: Anchor,
    ) {
        report!(self, NameUseBeforeDecl, usage, "`{}` is looked up before its declaration", self.pool.text(name))
            .label(declaration, "declared later, here")
            .subject = Some(Subject::Name(scope, name));
    }

    /// Where the members of a namespace, type or facet are, and the type for which to look up impls. The scopes are
    /// `None` after an error.
    pub(crate) fn scopes_of_constant(
        &mut self,
        constant: Val,
        ty: Val,
        span: Span,
    ) -> Option<(Option<ScopeList<'a>>, Option<Val>)> {
        let pool = self.pool;
        let facet_type = [ty, pool.stored_type(constant)].into_iter().find(|&ty| pool.is_facet_type(ty));
        if let Some(facet_type) = facet_type
            && pool.is_type_of_types(ty)
        {
            let scopes =
                self.facet_scopes(facet_type, Some(constant), kinds::IncompleteTypeInMemberAccessOfFacet, span);
            return Some((scopes, Some(constant)));
        }
        let (constant, _) = self.unqualified(constant);
        match pool.head(constant) {
            Head::Namespace(_) => Some((Some(self.scope_of(constant).into_iter().collect()), None)),
            Head::Class(_) => {
                let is_complete = self
                    .require_complete(constant, kinds::QualifiedExprInIncompleteClassScope, "this scope", span)
                    .is_some();
                let scope = self
                    .scope_of(constant)
                    .filter(|scope| is_complete || self.definition_so_far(scope.entity).is_some());
                Some((scope.map(|scope| [scope].into_iter().collect()), Some(constant)))
            }
            Head::Facet { .. } => {
                Some((self.facet_scopes(constant, None, kinds::QualifiedExprInIncompleteFacetTypeScope, span), None))
            }
            _ => None,
        }
    }

    pub(crate) fn facet_scopes(
        &mut self,
        facet_type: Val,
        self_type: Option<Val>,
        if_incomplete: &'static carbon_diagnostics::Kind,
        span: Span,
    ) -> Option<ScopeList<'a>> {
        self.require_complete(facet_type, if_incomplete, "this scope", span)?;
        Some(self.scopes_of_facet(&FacetType::of(self.pool, facet_type), self_type))
    }
}
