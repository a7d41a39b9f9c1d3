//! Fitting a function to the signature that an interface or a base class declares for it.

use std::sync::Arc;

use super::DeclarationPass;
use crate::base::entity::{Definition, Dispatch, Entity, Function, Header};
use crate::base::pool::{EntityId, EntityKind, Head, Val, Vals};
use crate::check::bodies::context::BodyContext;
use crate::check::env::draft::{BodySource, PendingBody};
use crate::check::solver::checking::Checking;

impl DeclarationPass<'_, '_, '_> {
    /// A function with the signature of `declaration` that does what `target` does: `target` itself, or else a thunk.
    ///
    /// `enclosing` holds the arguments for the declaration's enclosing parameters. An override gives its own type as
    /// `self_type`, which replaces that of the declaration's `self`.
    pub(super) fn fit_function(
        &mut self,
        declaration: EntityId,
        enclosing: &[Val],
        target: Val,
        self_type: Option<Val>,
    ) -> Val {
        let pool = self.pool;
        let (&Head::Function(target_entity), target_enclosing) = pool.term(target) else { return Val::ERROR };
        let (Some(declared), Some(actual)) = (self.function(declaration), self.function(target_entity)) else {
            return Val::ERROR;
        };
        let span = self.draft().output.sites.get(&target_entity).map_or(self.here(), |site| site.declaration);
        let own_params = |function: &Function, skipped: usize| {
            pool.operands(function.header.generic_params).get(skipped..).unwrap_or_default()
        };
        let declared_own = own_params(&declared, enclosing.len());
        let actual_own = own_params(&actual, target_enclosing.len());

        // The declaration's own parameters are numbered again, to follow those in scope here.
        let mut args = Vals::from_slice(enclosing);
        let mut params = Vals::from_slice(&self.checker.scopes.generic_params);
        for (position, &param) in declared_own.iter().enumerate() {
            let Head::Param { mut name, template, .. } = *pool.head(param) else { return Val::ERROR };
            if let Some(&Head::Param { name: actual_name, .. }) =
                actual_own.get(position).map(|&param| pool.head(param))
            {
                name = actual_name;
            }
            let ty = self.solver().substitute(pool.type_of(param), &args);
            args.push(pool.make(Head::Param { index: params.len() as u32, name, template }, &[], ty));
            params.extend(args.last().copied());
        }
        let mut forms = Vals::from_slice(pool.operands(self.solver().substitute(declared.params(), &args)));
        if let (Some(self_type), Some(form)) = (self_type, forms.first_mut()) {
            *form = pool.form_kind(*form).map_or(*form, |kind| pool.form(kind, &[self_type]));
        }
        let implicit = declared.header.implicit.map(|forms| self.solver().substitute(forms, &args));
        let header = Header {
            generic_params: pool.list(&params),
            implicit,
            explicit: Some(pool.list(&forms)),
            defaults: self.solver().substitute_defaults(&declared.header.defaults, &args),
            ..declared.header.clone()
        };
        let result = declared.result.map(|form| self.solver().substitute(form, &args));
        if (header.generic_params, header.explicit, result, declared.has_self, declared.evaluation)
            == (actual.header.generic_params, actual.header.explicit, actual.result, actual.has_self, actual.evaluation)
            && (header.defaults.is_empty() || header.defaults == actual.header.defaults)
            || self.is_old_next(declaration, &forms, target_entity, span)
        {
            return target;
        }
        if let (None, Some(form)) = (result, actual.result)
            && !self.draft().undeduced.contains_key(&target_entity)
        {
            if !pool.type_of_form(form).is_error() {
                report!(
                    self,
                    FunctionRedeclReturnTypeDiffers,
                    span,
                    "`{}` must return nothing",
                    pool.entity_name(target_entity)
                )
                .label(declaration, "as this declaration says");
            }
            return Val::ERROR;
        }

        let function =
            Function { header, result, dispatch: Dispatch::Static, forwards_to: Some(target), ..declared.clone() };
        let thunk = self.new_entity(
            self.checker.current_home(),
            EntityKind::Thunk,
            pool.key(declaration).name,
            self.checker.generic_params(),
            span,
            span,
        );
        self.draft_mut().output.entities.insert(thunk, Arc::new(Entity::Function(function)));
        self.define(thunk, Arc::new(Definition::Body));
        let mut scopes = self.checker.scopes.save(0);
        scopes.generic_params = params.to_vec();
        let context = BodyContext {
            function: thunk,
            first_binding: scopes.bindings.len(),
            scopes,
            enclosing_impls: self.solver().premises.enclosing_impls.clone(),
            params: Vec::new(),
            result,
            deduces_result: false,
            span,
            is_thunk: true,
            has_syntax_errors: false,
        };
        self.schedule_body(PendingBody { context, source: BodySource::Later(span.start) });
        pool.of(Head::Function(thunk), &self.checker.scopes.generic_params)
    }
}
