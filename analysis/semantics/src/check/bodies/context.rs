//! What the check of a body starts from, and what it gives.

use super::pattern::Pattern;
use crate::base::ir::Body;
use crate::base::pool::{EntityId, Val};
use crate::base::span::Span;
use crate::check::generics::obligations::Obligations;
use crate::check::scopes::SavedScopes;

/// All that a body needs to know of the declaration that it belongs to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BodyContext {
    pub function: EntityId,
    pub scopes: SavedScopes,
    /// The bindings from this one on are the function's own parameters.
    pub first_binding: usize,
    pub enclosing_impls: Vec<EntityId>,
    pub params: Vec<Pattern>,
    pub result: Option<Val>,
    /// The type in `result` is a placeholder, until the body has given one.
    pub deduces_result: bool,
    /// The return clause, or for a thunk, the function that it calls.
    pub span: Span,
    pub is_thunk: bool,
    pub has_syntax_errors: bool,
}

impl BodyContext {
    pub(crate) fn is_thunk(&self) -> bool {
        self.is_thunk
    }

    pub(crate) fn is_generic(&self) -> bool {
        !self.scopes.generic_params.is_empty()
    }

    pub(crate) fn is_template(&self) -> bool {
        self.scopes.generic_params.iter().any(|param| param.is_template())
    }

    /// Makes every span count from `origin`, so that the context stays equal when the declaration moves.
    pub(crate) fn rebase(&mut self, origin: i32) {
        self.span = self.span.shifted(-origin);
        self.params.iter_mut().for_each(|param| param.change_all(&mut |it| it.span = it.span.shifted(-origin)));
        for (index, binding) in self.scopes.bindings.iter_mut().enumerate() {
            let rebased = |span: Span| if index < self.first_binding { Span::default() } else { span.shifted(-origin) };
            binding.span = rebased(binding.span);
            binding.name_span = rebased(binding.name_span);
            binding.reachable_use = binding.reachable_use.map(rebased);
            if index < self.first_binding {
                binding.is_mentioned = false;
                binding.reachable_use = None;
            }
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct CheckedBody {
    pub ir: Body,
    pub obligations: Obligations,
    /// The result form, as written or deduced.
    pub result: Option<Val>,
    /// For a template that the declaration pass checked, what checking it again needs: its body's offset, too.
    pub template: Option<(BodyContext, i32)>,
}

impl CheckedBody {
    /// For one that is kept.
    pub fn compacted(self) -> CheckedBody {
        CheckedBody { ir: self.ir.compacted(), ..self }
    }
}
