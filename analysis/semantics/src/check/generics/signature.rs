//! What a function takes and gives, for the arguments of its generic parameters.

use carbon_builtins::BuiltinId;

use crate::base::entity::{Definition, EvaluationMode, ParamDefault};
use crate::base::ir::Category;
use crate::base::pool::{EntityId, EntityKind, FormKind, Head, Val};
use crate::base::span::Span;
use crate::check::solver::Solver;
use crate::check::solver::checking::Checking;
use crate::check::solver::memo::Remembering;

/// What a call needs to know of a `Function` term.
#[derive(Clone, Copy)]
pub(crate) struct Signature {
    pub entity: EntityId,
    /// A list of forms.
    pub params: Val,
    pub result: Option<Val>,
    /// The type and category of a call.
    pub gives: (Val, Category),
    /// Each parameter takes one operand: none is generic, or a tuple pattern.
    pub is_flat: bool,
    pub has_self: bool,
    pub has_defaults: bool,
    /// The function's generic parameters, if the term lacks arguments for some. Then nothing is substituted yet.
    pub undeduced: Option<Val>,
    pub builtin: Option<BuiltinId>,
    pub is_unknown_builtin: bool,
    pub evaluation: EvaluationMode,
    pub is_compile_time_only: bool,
    pub forwards_to: Option<Val>,
}

impl Solver<'_> {
    #[inline(always)]
    pub(crate) fn signature(&mut self, function: Val, span: Span) -> Option<Signature> {
        self.memoized(
            |memo| &mut memo.signatures,
            function,
            function.is_universal(),
            |solver| solver.resolving(function, span, |solver| solver.compute_signature(function)),
        )
    }

    fn compute_signature(&mut self, function: Val) -> Option<Signature> {
        let (&Head::Function(entity), args) = self.pool.term(function) else { return None };
        let declared = self.function(entity)?;
        let generic_params = declared.header.generic_params;
        let mut signature = Signature {
            entity,
            params: declared.params(),
            result: declared.result,
            gives: (Val::ERROR, Category::Value),
            is_flat: false,
            has_self: declared.has_self,
            has_defaults: !declared.header.defaults.is_empty(),
            undeduced: (args.len() < self.pool.operands(generic_params).len()).then_some(generic_params),
            builtin: None,
            is_unknown_builtin: false,
            evaluation: declared.evaluation,
            is_compile_time_only: declared.evaluation == EvaluationMode::MustEval,
            forwards_to: None,
        };
        if signature.undeduced.is_some() {
            return Some(signature);
        }
        signature.params = self.substitute(signature.params, args);
        signature.result = signature.result.map(|form| self.substitute(form, args));
        signature.gives = self.result_of(signature.result);
        let is_flat = |&form: &Val| !matches!(self.pool.form_kind(form), Some(FormKind::Generic | FormKind::Tuple));
        signature.is_flat = self.pool.operands(signature.params).iter().all(is_flat);
        signature.forwards_to = declared.forwards_to.map(|target| self.substitute(target, args));
        match self.builtin_definition(entity).as_deref() {
            Some(&Definition::Builtin(builtin)) => {
                signature.builtin = Some(builtin);
                signature.is_compile_time_only |= self.is_compile_time_only(builtin, &signature);
            }
            definition => signature.is_unknown_builtin = definition == Some(&Definition::UnknownBuiltin),
        }
        Some(signature)
    }

    pub(crate) fn type_named(&mut self, entity: EntityId, args: &[Val]) -> Val {
        match self.pool.key(entity).kind {
            EntityKind::Interface => self.facet_type_of_interface(self.pool.of(Head::Interface(entity), args)),
            EntityKind::Constraint => self.facet_type_of_interface(self.pool.of(Head::Constraint(entity), args)),
            _ => self.pool.of(Head::Class(entity), args),
        }
    }

    pub(crate) fn substitute_defaults(&mut self, defaults: &[ParamDefault], args: &[Val]) -> Box<[ParamDefault]> {
        let substitute = |default: &ParamDefault| ParamDefault {
            value: default.value.map(|value| self.substitute(value, args)),
            elements: self.substitute_defaults(&default.elements, args),
        };
        defaults.iter().map(substitute).collect()
    }
}
