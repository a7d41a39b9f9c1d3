//! Adding bindings to the scopes, and reporting the unused ones when a scope ends.

use super::Checker;
use crate::base::diagnostic::Fix;
use crate::base::pool::{EntityKind, Head, Name, Val};
use crate::base::report::Anchor;
use crate::base::span::Span;
use crate::check::recording::facts::LocalKind;
use crate::check::scopes::{Binding, BindingState, Home, NamedScope};
use crate::check::solver::checking::Checking;
use crate::check::solver::reports::Mark;

impl Checker<'_, '_> {
    pub(crate) fn current_home(&self) -> Home {
        self.scopes.innermost().named.map_or(Home::Block(self.scopes.depth() - 1), |named| Home::Named(named.entity))
    }

    /// `None` for a block.
    pub(crate) fn kind_of_home(&self, home: Home) -> Option<EntityKind> {
        match home {
            Home::Named(scope) => Some(self.pool.key(scope).kind),
            Home::Block(_) => None,
            Home::Nowhere => Some(EntityKind::Namespace),
        }
    }

    /// The entity of this kind that directly encloses the code.
    pub(crate) fn directly_inside(&self, kind: EntityKind) -> Option<NamedScope> {
        self.scopes.innermost().named.filter(|named| self.pool.key(named.entity).kind == kind)
    }

    pub(crate) fn report_duplicate(&mut self, name: Name, span: Span, earlier: Anchor) {
        report!(self, NameDeclDuplicate, span, "`{}` is already declared in this scope", self.pool.text(name))
            .label(earlier, "the first declaration");
    }

    pub(crate) fn generic_params(&self) -> Val {
        self.pool.list(&self.scopes.generic_params)
    }

    pub(crate) fn add_generic_param(&mut self, name: Name, ty: Val, template: bool) -> Val {
        let index = self.scopes.generic_params.len() as u32;
        *self.scopes.generic_params.push_mut(self.pool.make(Head::Param { index, name, template }, &[], ty))
    }

    /// Opens a scope in which `Self` is a constant of type `ty`.
    pub(crate) fn enter_type_scope(&mut self, scope: NamedScope, ty: Val) {
        let state = BindingState::Constant(scope.self_type.unwrap_or(Val::ERROR));
        self.scopes.push(Some(scope));
        self.scopes.add(Binding::new(Name::SelfType, LocalKind::Alias, ty, state, Span::default()));
    }

    /// Adds a binding to the innermost frame, and gives its index. A duplicate is added under no name.
    pub(crate) fn add_binding(&mut self, mut binding: Binding) -> usize {
        let name = binding.name;
        let depth = self.scopes.depth() - 1;
        let earlier = self.scopes.named_in(depth, name);
        let earlier = earlier
            .map(|it| it.name_span.into())
            .or_else(|| self.scopes.innermost().members.get(&name).map(|member| member.entity.into()));
        if name == Name::Underscore || earlier.is_some() {
            if let Some(earlier) = earlier {
                self.report_duplicate(name, binding.name_span, earlier);
            }
            binding.name = Name::Unnamed;
            binding.is_watched = false;
        }
        self.scopes.add(binding)
    }

    /// Closes the frames from `depth` on, and reports the bindings whose use is at odds with their marking.
    pub(super) fn leave_scopes(&mut self, depth: usize) {
        let first = self.scopes.frames.get(depth).map_or(self.scopes.bindings.len(), |frame| frame.first_binding);
        let is_readable = self.builder.body.function.is_some_and(|function| !function.is_partly_unchecked);
        for index in first..self.scopes.bindings.len() {
            let Binding { name, name_span, span, is_marked_unused, is_mentioned, reachable_use, .. } =
                self.scopes.bindings[index];
            if !is_readable || !self.scopes.bindings[index].is_watched || name == Name::Unnamed {
                continue;
            }
            let name = self.pool.text(name);
            let is_pattern = self.scopes.bindings[index].kind != LocalKind::Alias;
            if let Some(usage) = reachable_use
                && is_marked_unused
            {
                report!(self, UnusedButUsed, span, "`{name}` is marked `unused`, but is used")
                    .label(usage, "used here");
            } else if !is_marked_unused && !is_mentioned {
                // The use may be misspelt.
                let mut later = self
                    .reports()
                    .since(Mark::START)
                    .iter()
                    .filter(|it| it.span.is_some_and(|at| at.start >= span.start));
                let has_fix =
                    is_pattern && !later.any(|it| it.kind == crate::base::kinds::NameNotFound && it.fix.is_none());
                report!(self, UnusedBinding, name_span, "`{name}` is never used")
                    .note("mark it `unused` if that is meant")
                    .fix = has_fix.then(|| Fix {
                    title: format!("Mark `{name}` as `unused`"),
                    range: Span { end: span.start, ..span },
                    replacement: "unused ".to_owned(),
                });
            }
        }
        self.scopes.truncate(depth);
    }
}
