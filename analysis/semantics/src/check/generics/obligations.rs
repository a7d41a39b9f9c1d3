//! What a body leaves for the end of the file to verify, and what a generic body demands of each of its specifics.

use rustc_hash::FxHashSet;

use super::impl_lookup::Witness;
use crate::base::entity::{Dispatch, Impl};
use crate::base::ir::Body;
use crate::base::kinds;
use crate::base::pool::{EntityId, Head, Val};
use crate::base::report::Subject;
use crate::base::span::Span;
use crate::check::env::declarations::{Answer, Question};
use crate::check::queries::generic_obligations;
use crate::check::solver::Solver;
use crate::check::solver::checking::Checking;

/// How many specifics one call may lead to.
const MAX_SPECIFICS: usize = 20_000;

struct Specifics<'s> {
    seen: &'s mut FxHashSet<Val>,
    /// How many `seen` may hold.
    limit: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Obligations {
    /// Calls of generic functions, outside `Core`.
    pub calls: Vec<(Val, Span)>,
    /// Calls of C++, whose templates are instantiated for the whole file at once.
    pub cpp_calls: Vec<(Val, Span)>,
    pub choices: Vec<Choice>,
    /// The file's own impls, each at its latest declaration.
    pub impls: Vec<(Impl, Span)>,
    /// The body is wrong whatever its arguments, so no specific needs to say that again.
    pub has_faults: bool,
    /// Symbolic types that must be complete.
    complete: Vec<Val>,
    /// Symbolic constants that must evaluate.
    constants: Vec<Val>,
}

/// A lookup won by an impl that a later one could have outranked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    pub self_type: Val,
    pub interface: Val,
    pub winner: EntityId,
    pub span: Span,
}

impl Obligations {
    pub(crate) fn are_due(&self) -> bool {
        !(self.calls.is_empty() && self.choices.is_empty() && self.impls.is_empty())
    }

    pub(super) fn demand_complete(&mut self, ty: Val) {
        if !self.complete.contains(&ty) {
            self.complete.push(ty);
        }
    }

    pub(crate) fn note_constants(&mut self, body: &Body) {
        let mut seen = FxHashSet::default();
        let constants = body.exprs.iter().filter_map(|expr| expr.constant);
        self.constants = constants.filter(|&constant| constant.is_symbolic() && seen.insert(constant)).collect();
    }
}

impl Solver<'_> {
    pub(crate) fn obligations_of(&self, function: EntityId) -> Option<Obligations> {
        [Some(self.file), self.pool.key(function).file].into_iter().flatten().find_map(|file| {
            match self.ask(file, Question::CheckedBody(function)) {
                Answer::CheckedBody(body) => Some(body.obligations.clone()),
                _ => generic_obligations(self.db, file, function).clone(),
            }
        })
    }

    pub(crate) fn discharge(&mut self, obligations: &Obligations) {
        let mut seen = FxHashSet::default();
        for &(function, span) in &obligations.calls {
            self.set_here(span);
            if self.require_definition(function, span) {
                let mut specifics = Specifics { limit: seen.len() + MAX_SPECIFICS, seen: &mut seen };
                self.nested(|solver| solver.check_specific(function, span, &mut specifics));
            }
        }
        obligations.choices.iter().for_each(|choice| self.confirm_choice(choice));
        self.validate_impls(&obligations.impls);
    }

    /// Each file makes its own specifics, so `fn F[T:! type](x: T);` without a body can't be called.
    fn require_definition(&mut self, function: Val, span: Span) -> bool {
        let Head::Function(entity) = *self.pool.head(function) else { return false };
        let is_exempt = self.interface_of(entity).is_some()
            || self.function(entity).is_none_or(|it| it.dispatch == Dispatch::Abstract);
        let is_defined = self.definition(entity).is_some();
        if !is_exempt && !is_defined {
            report!(
                self,
                MissingGenericFunctionDefinition,
                span,
                "`{}` is generic, so this file must see its definition",
                self.pool.show_entity(entity)
            )
            .label(entity, "declared here");
        }
        is_defined && !is_exempt
    }

    /// Evaluates what the body of a concrete specific demands, and likewise for the specifics that it calls.
    fn check_specific(&mut self, function: Val, span: Span, specifics: &mut Specifics<'_>) {
        let (&Head::Function(entity), args) = self.pool.term(function) else { return };
        if !function.is_concrete() || args.is_empty() || entity.is_in_core() || !specifics.seen.insert(function) {
            return;
        }
        if specifics.seen.len() > specifics.limit {
            return self
                .give_up(format!("this call leads to more than {MAX_SPECIFICS} specifics of generic functions"));
        }
        let Some(generic) = self.obligations_of(entity) else { return };
        let is_instantiated = self.features().instantiates_templates && !generic.has_faults;
        let instantiation = is_instantiated.then(|| self.instantiation(function)).flatten();
        let demands = instantiation.map_or(&generic, |it| &it.body.obligations);
        let callees = self.resolving(function, span, |solver| {
            for error in instantiation.iter().flat_map(|it| &it.errors) {
                solver
                    .report(error.kind, span, error.message.clone())
                    .label(entity, "in this template")
                    .notes
                    .clone_from(&error.notes);
            }
            for &constant in &demands.constants {
                solver.substitute(constant, args);
            }
            for &ty in &demands.complete {
                let ty = solver.substitute(ty, args);
                solver.require_complete(ty, kinds::IncompleteTypeInConversion, "a value in it", span);
            }
            demands.calls.iter().map(|&(callee, _)| solver.substitute(callee, args)).collect::<Vec<_>>()
        });
        for callee in callees {
            if let Some(callee) = self.resolve_interface_function(callee) {
                self.signature(callee, span);
                self.nested(|solver| solver.check_specific(callee, span, specifics));
            }
        }
    }

    /// A use of `impl forall [T:! type] T as I` for `C` is an error if `impl C as I` follows it.
    fn confirm_choice(&mut self, &Choice { self_type, interface, winner, span }: &Choice) {
        let now = self.silently(|solver| solver.lookup_impl(self_type, interface)).flatten();
        if let Some(Witness::Impl { header, .. }) = now
            && header.entity != winner
        {
            let subject = Subject::Specific(self.pool.of(Head::Requirement, &[self_type, interface]));
            report!(
                self,
                PoisonedImplLookupConcreteResult,
                span,
                "a later impl changes how `{}` implements `{}`",
                self.show(self_type),
                self.show(interface)
            )
            .label(winner, "this impl is used here")
            .label(header.entity, "this one would win")
            .subject = Some(subject);
        }
    }
}
