//! Unqualified names, which are looked up outward through the lexical scopes.

use carbon_syntax::ast::{self, NameKind};

use super::Checker;
use crate::base::ir::{ExprId, ExprKind, Obstacle};
use crate::base::pool::{Head, Name};
use crate::base::span::Span;
use crate::check::generics::search::Found;
use crate::check::recording::facts::Target;
use crate::check::scopes::{BindingState, Frame};
use crate::check::solver::checking::Checking;

impl Checker<'_, '_> {
    /// The innermost scope wins. In a class, that includes the names of what it extends: with `extend base: B;`, a
    /// method can call `F()` for `B.F()`.
    pub(crate) fn unqualified_name(&mut self, written: ast::Name<'_>, span: Span) -> (ExprId, Target) {
        let name = self.name(written);
        if written.kind() == NameKind::Package || name == Name::CorePackage && self.unit.root.is_in_core() {
            let package = self.builder.constant(self.pool.of(Head::Namespace(self.unit.root), &[]), span);
            return (package, Target::Entity(self.unit.root));
        }
        let nearest = self.scopes.nearest(name);
        let is_in = |frame: &Frame| nearest.is_some_and(|index| index >= frame.first_binding);
        // Only a frame that has members can hide a binding.
        let decisive = self.scopes.frames.iter().rfind(|it| is_in(it) || it.named.is_some() || !it.members.is_empty());
        match nearest {
            Some(index) if decisive.is_some_and(is_in) => self.binding_named(name, index, span),
            _ => self.search_frames(written, name, nearest, span),
        }
    }

    #[inline]
    fn binding_named(&mut self, name: Name, index: usize, span: Span) -> (ExprId, Target) {
        (self.binding_expr(index, span), Target::Local { name, kind: self.scopes.bindings[index].kind })
    }

    /// `nearest` is the innermost binding of the name.
    #[inline(never)]
    fn search_frames(
        &mut self,
        written: ast::Name<'_>,
        name: Name,
        nearest: Option<usize>,
        span: Span,
    ) -> (ExprId, Target) {
        let mut is_unknown = false;
        let first_report = self.reports().mark();
        for depth in (0..self.scopes.depth()).rev() {
            if let Some(index) = nearest.filter(|&index| index >= self.scopes.frames[depth].first_binding) {
                return self.binding_named(name, index, span);
            }
            let frame = &self.scopes.frames[depth];
            let found = match frame.named {
                Some(named) => self.builder.solver.find_from_inside(named, name, span),
                None => frame.members.get(&name).copied().map_or(Found::Nothing, Found::Member),
            };
            match found {
                Found::Member(member) => {
                    // The compiler counts this as a mention of a parameter that the member hides.
                    nearest.into_iter().for_each(|hidden| self.scopes.bindings[hidden].is_mentioned = true);
                    let self_type = self.scopes.frames[depth].named.and_then(|named| named.self_type);
                    return (self.builder.member_of_type(member, self_type, span), Target::Entity(member.entity));
                }
                Found::Unknown => is_unknown = true,
                Found::Nothing => {}
            }
        }
        // A name that is declared further down has been reported, and is the user's own.
        if !is_unknown
            && !self.reports().any_since(first_report)
            && let Some(meant) = self.old_name(name, span)
        {
            return (meant, Target::Expression);
        }
        if written.text() == "slice"
            && self.features().has_slice
            && self.builder.solver.optional_core_value(Name::Slice).is_some()
        {
            return (self.builder.core_value(Name::Slice, None, span), Target::Expression);
        }
        if !is_unknown && !self.may_be_declared(self.unit.root, name) {
            let pool = self.pool;
            let text = self.pool.text(name);
            let suggestion =
                self.suggestion(text, || self.names_for_suggestions().into_iter().map(|name| pool.text(name)));
            report!(self, NameNotFound, span, "nothing named `{text}` is in scope").suggest(suggestion);
        }
        (self.builder.error(span), Target::Expression)
    }

    /// Notes a use of a binding. One after a `return` spares it the warning, but doesn't contradict `unused`.
    pub(super) fn mention(&mut self, index: usize, span: Span) {
        let binding = &mut self.scopes.bindings[index];
        binding.is_mentioned = true;
        if !self.builder.body.is_unreachable {
            binding.reachable_use.get_or_insert(span);
        }
    }

    fn binding_expr(&mut self, index: usize, span: Span) -> ExprId {
        self.mention(index, span);
        let binding = &self.scopes.bindings[index];
        let name = binding.name;
        let ty = binding.ty;
        match binding.state {
            BindingState::Constant(value) => self.builder.named_value(value, ty, span),
            BindingState::Bound { local, category, nesting, .. } if nesting == self.builder.body.nesting => {
                self.builder.add(ExprKind::Local(local), ty, category, span)
            }
            BindingState::Declared(category) => self.builder.add(ExprKind::Error, ty, category, span),
            // The compiler accepts a use of an enclosing function's local, but there is no code for it.
            BindingState::Bound { category, .. } => {
                self.builder.body.ir.obstruct(Obstacle::Capture);
                self.builder.add(ExprKind::Error, ty, category, span)
            }
            BindingState::Pending => {
                report!(
                    self,
                    UsedBeforeInitialization,
                    span,
                    "`{}` is used in its own initializer",
                    self.pool.text(name)
                );
                self.builder.error(span)
            }
        }
    }

    fn names_for_suggestions(&self) -> Vec<Name> {
        const MAX_NAMES: usize = 5_000;
        if self.has_more_names_than(MAX_NAMES) {
            return Vec::new();
        }
        let mut names: Vec<_> = self.scopes.bindings.iter().map(|binding| binding.name).collect();
        for frame in &self.scopes.frames {
            match frame.named {
                Some(named) => names.extend(self.members_of(named.entity).into_iter().map(|(name, _)| name)),
                None => names.extend(frame.members.keys()),
            }
        }
        names
    }
}
