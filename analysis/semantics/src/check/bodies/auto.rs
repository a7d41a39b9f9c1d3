//! `auto` in a binding, which takes the type of its part of the initializer: `let (n: auto, ok: bool) = Parse();`

use carbon_syntax::ast::{self, AstNode, Expr, LiteralKind};

use super::Checker;
use super::pattern::{PatternContext, Site};
use crate::base::ir::ExprId;
use crate::base::pool::{Head, Name, Val};
use crate::base::span::Span;
use crate::check::recording::facts::LocalKind;
use crate::check::scopes::{Binding, BindingState};

pub(crate) fn is_auto(written: Option<Expr<'_>>) -> bool {
    matches!(written, Some(Expr::Literal(literal)) if literal.kind() == LiteralKind::Auto)
}

fn bindings(pattern: Option<ast::Pattern<'_>>) -> impl Iterator<Item = ast::BindingPattern<'_>> {
    let inner = |pattern| match pattern {
        ast::Pattern::Binding(_) => None,
        _ => Some(pattern.node().descendants().filter_map(ast::BindingPattern::cast)),
    };
    let own = pattern.and_then(|pattern| ast::BindingPattern::cast(pattern.node()));
    own.into_iter().chain(pattern.and_then(inner).into_iter().flatten())
}

impl<'a> Checker<'_, 'a> {
    /// Whether the pattern can't be checked before what it is matched against.
    pub(super) fn has_auto(&self, pattern: Option<ast::Pattern<'a>>) -> bool {
        bindings(pattern).any(|binding| is_auto(binding.ty()))
    }

    /// Checks an initializer ahead of its pattern. The pattern's names hide others there all the same.
    pub(super) fn initializer_ahead(
        &mut self,
        pattern: Option<ast::Pattern<'a>>,
        written: Option<Expr<'a>>,
        site: Site,
        span: Span,
    ) -> ExprId {
        if site != Site::Local {
            return self.optional_expr(written, span);
        }
        let depth = self.scopes.depth();
        self.scopes.push(None);
        for name in bindings(pattern).filter_map(|binding| binding.name()) {
            let at = name.range().into();
            self.scopes.add(Binding::new(self.name(name), LocalKind::Let, Val::ERROR, BindingState::Pending, at));
        }
        let value = self.optional_expr(written, span);
        self.scopes.truncate(depth);
        value
    }

    /// The context of an element of a tuple pattern. What the value lacks is left for matching to report.
    pub(super) fn for_element(&self, context: PatternContext, position: usize) -> PatternContext {
        self.for_part(context, |ty| match self.pool.term(ty) {
            (Head::TupleType, elements) => elements.get(position).copied(),
            _ => None,
        })
    }

    pub(super) fn for_field(&self, context: PatternContext, name: Option<Name>) -> PatternContext {
        self.for_part(context, |ty| self.struct_field_named(ty, name?).map(|(_, ty)| ty))
    }

    fn for_part(&self, context: PatternContext, part: impl FnOnce(Val) -> Option<Val>) -> PatternContext {
        let matched = context.matched.map(|ty| if ty.is_error() { ty } else { part(ty).unwrap_or(Val::UNIT_TYPE) });
        PatternContext { matched, ..context }
    }
}
